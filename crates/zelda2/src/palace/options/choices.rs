//! The options that take one of a few named values.

use std::ops::RangeInclusive;

use roomwright_core::{records::is_same_name, words};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::palace::model::Style;

/// A fixed or a random style.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum StyleChoice {
    /// This style.
    #[strum(transparent)]
    Fixed(Style),
    /// A random style for this palace.
    Random,
    /// One random style, shared by all palaces with this choice.
    RandomAll,
}

impl StyleChoice {
    /// Every choice.
    pub fn all() -> Vec<Self> {
        Style::VARIANTS.iter().copied().map(Self::Fixed).chain([Self::Random, Self::RandomAll]).collect()
    }
}

/// What may appear twice in one palace. Stubs may always repeat, and so may any room in the `mirror` style.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Duplicates {
    /// Nothing: each layout appears once.
    None,
    /// A layout, if the two rooms have different enemies.
    Layouts,
    /// Any room.
    Rooms,
}

/// Where a drop must lead, whatever abilities the player has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum DropRule {
    /// To the entrance, or to an end boss whose room leads outside.
    AnyExit,
    /// To the entrance.
    Entrance,
    /// `AnyExit` or `Entrance`, at random for each palace.
    Random,
    /// Anywhere, traps included.
    AnythingGoes,
}

/// Where the end boss's room leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum BossExit {
    /// Outside.
    Overworld,
    /// To more rooms of the palace.
    Palace,
    /// Either exit, at random for this palace.
    Random,
    /// Either exit, at random, shared by all palaces with this choice.
    RandomAll,
}

/// How many item rooms a palace has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs, reason = "the names say it")]
pub enum ItemRooms {
    #[strum(serialize = "0")]
    Zero,
    #[strum(serialize = "1")]
    One,
    #[strum(serialize = "2")]
    Two,
    #[strum(serialize = "3")]
    Three,
    /// From 1 up to a limit that depends on the palace's length.
    Random,
    /// From 0 up to the same limit.
    RandomOrZero,
}

impl ItemRooms {
    /// The numbers that it allows in a palace of this style and length.
    pub(crate) fn range(self, style: Style, length: usize) -> RangeInclusive<usize> {
        let most = match (style, length) {
            (Style::Vanilla, _) | (_, ..16) => 1,
            (Style::Shuffled, _) | (_, ..26) => 2,
            _ => 3,
        };
        match self {
            Self::Random => 1..=most,
            Self::RandomOrZero => 0..=most,
            number => number as usize..=number as usize,
        }
    }
}

/// Whether the Great Palace has Thunderbird, and whether the player must pass it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Thunderbird {
    /// Every route to Dark Link passes Thunderbird.
    Required,
    /// Thunderbird is present, but a route may avoid it.
    Optional,
    /// Thunderbird is absent.
    Removed,
    /// Required or optional, at random.
    Random,
}

/// The fewest steps from the Great Palace's entrance to Dark Link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum DarkLinkDistance {
    /// This many steps.
    #[strum(to_string = "{0}")]
    Steps(usize),
    /// 20, or 16 in the `reconstructed` style.
    Max,
}

impl DarkLinkDistance {
    pub(crate) fn steps(self, style: Style) -> usize {
        match (self, style) {
            (Self::Steps(steps), _) => steps,
            (Self::Max, Style::Reconstructed) => 16,
            (Self::Max, _) => 20,
        }
    }
}

/// Whether a palace's own small keys must be enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum KeyRule {
    /// The way to an item or a boss may need the magic key, or Fairy at a door, as the Randomizer assumes.
    #[default]
    Any,
    /// A palace must hold enough keys, in whatever order the player uses them.
    Enough,
}

/// The choice that `text` names, in any letter case and with any word separators. The error is a suggestion.
pub(super) fn parse_choice<T: Copy + std::fmt::Display>(text: &str, choices: &[T]) -> Result<T, String> {
    let (names, typed): (Vec<String>, _) = (choices.iter().map(T::to_string).collect(), text.trim().replace(' ', ""));
    let found = names.iter().position(|name| is_same_name(name, &typed));
    // One digit is not a typo for another digit.
    let misspelled = if typed.len() > 1 { text } else { "" };
    found.map(|index| choices[index]).ok_or_else(|| words::suggest(misspelled, names.iter().map(String::as_str)))
}
