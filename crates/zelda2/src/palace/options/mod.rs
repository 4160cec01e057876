//! What a player may ask of a set of palaces.

mod admission;
mod length;
mod settings_file;
mod table;
mod condition;

pub(crate) use admission::Exclusion;
pub use length::Length;
use roomwright_core::words;
use strum::{Display, VariantArray};
pub use table::{OPTIONS, OptionSpec};
pub use condition::FigureCondition;

use crate::{game::facts, palace::Style, pool::Group};

/// Everything that shapes a set, but the pool and the seed. [`set`](Self::set) takes each by its flag's name.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// Each palace's style.
    pub styles: [StyleChoice; 7],
    /// Whether a random style may be `vanilla` or `shuffled`.
    pub random_may_be_vanilla: bool,
    /// Each palace's length.
    pub lengths: [Length; 7],
    /// The groups whose rooms are used. Stubs always are.
    pub groups: Vec<Group>,
    /// Groups that each seed uses or not, by chance.
    pub maybe_groups: Vec<Group>,
    /// Tags that are let in although they are out by default, as `Expert` is.
    pub with_tags: Vec<String>,
    /// Tags whose rooms are left out.
    pub without_tags: Vec<String>,
    /// Whether any palace may ask for any ability that some palace may.
    pub blockers_anywhere: bool,
    /// Whether rooms may ask for Dash, as when it replaces Fire.
    pub dash: bool,
    /// What may stand twice in one palace.
    pub duplicates: Duplicates,
    /// Where a drop must lead.
    pub drops: DropRule,
    /// Where the end boss's room leads, in palaces 1 to 6.
    pub boss_exits: [BossExit; 6],
    /// How many item rooms palaces 1 to 6 have.
    pub item_rooms: [ItemRooms; 6],
    /// Thunderbird's part in the Great Palace.
    pub thunderbird: Thunderbird,
    /// The fewest steps from the Great Palace's entrance to Dark Link.
    pub dark_link_distance: DarkLinkDistance,
    /// Whether palaces must hold enough small keys.
    pub keys: KeyRule,
    /// Rooms that the set must hold, by name or by `pool_index`.
    pub include: Vec<String>,
    /// Conditions on palaces' figures.
    pub require: Vec<FigureCondition>,
    /// How many sound palaces may be built in search of one that meets `require`.
    pub budget: usize,
    /// Whether the set must fit an unmodified ROM.
    pub fit_rom: bool,
}

/// The groups that players choose among.
pub(crate) const SELECTABLE_GROUPS: [Group; 3] = [Group::Vanilla, Group::V4_0, Group::V5_0];

impl Default for Options {
    fn default() -> Self {
        Self {
            styles: [StyleChoice::Fixed(Style::default()); 7],
            random_may_be_vanilla: false,
            lengths: std::array::from_fn(|index| Length::Rooms(facts::PalaceFacts::of(index as u8 + 1).original_length())),
            groups: SELECTABLE_GROUPS.into(),
            maybe_groups: Vec::new(),
            with_tags: Vec::new(),
            without_tags: Vec::new(),
            blockers_anywhere: false,
            dash: false,
            duplicates: Duplicates::None,
            drops: DropRule::AnyExit,
            boss_exits: [BossExit::Overworld; 6],
            item_rooms: [ItemRooms::One; 6],
            thunderbird: Thunderbird::Required,
            dark_link_distance: DarkLinkDistance::Steps(0),
            keys: KeyRule::Any,
            include: Vec::new(),
            require: Vec::new(),
            budget: 5_000,
            fit_rom: false,
        }
    }
}

impl Options {
    /// Whether palaces must be finished with their own keys.
    pub(crate) fn needs_enough_keys(&self) -> bool {
        self.keys == KeyRule::Enough || self.fit_rom
    }

    /// Each list of groups that a seed may draw, the fullest last.
    pub(crate) fn group_choices(&self) -> impl Iterator<Item = Vec<Group>> {
        let subset = |bits: usize| {
            let is_in = |group: &Group| match self.maybe_groups.iter().position(|maybe| maybe == group) {
                Some(bit) => bits >> bit & 1 == 1,
                None => self.groups.contains(group),
            };
            SELECTABLE_GROUPS.into_iter().filter(is_in).collect::<Vec<Group>>()
        };
        let count = 1 << self.maybe_groups.len().min(SELECTABLE_GROUPS.len());
        (0..count).map(subset).filter(move |groups| !groups.is_empty() || count == 1)
    }

    /// What may stand twice in a palace. The ROM has room for too few layouts to fill the Great Palace without.
    pub(crate) fn duplicates_in(&self, palace_number: u8) -> Duplicates {
        if self.fit_rom && palace_number == crate::game::GREAT_PALACE { Duplicates::Rooms } else { self.duplicates }
    }
}

/// A style, or chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum StyleChoice {
    /// This one.
    #[strum(transparent)]
    Fixed(Style),
    /// One drawn for this palace.
    Random,
    /// One drawn for all the palaces that ask so.
    RandomAll,
}

impl StyleChoice {
    /// Every choice.
    pub fn all() -> Vec<Self> {
        Style::VARIANTS.iter().copied().map(Self::Fixed).chain([Self::Random, Self::RandomAll]).collect()
    }
}

/// What may stand twice in one palace. Stubs always may, and so may anything in the `mirror` style.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Duplicates {
    /// No layout.
    None,
    /// A layout, as another room of the pool with other enemies.
    Layouts,
    /// Any room.
    Rooms,
}

/// Where a drop must lead, whatever abilities the player has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum DropRule {
    /// To the entrance, or to an end boss with the outside behind it.
    AnyExit,
    /// To the entrance.
    Entrance,
    /// One of those two, for each palace.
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
    /// On into the palace.
    Palace,
    /// Either, drawn for this palace.
    Random,
    /// Either, drawn for all the palaces that ask so.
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
    /// From one up to what suits the palace's length.
    Random,
    /// The same, or none.
    RandomOrZero,
}

impl ItemRooms {
    /// The numbers that it allows in a palace of this style and length.
    pub(crate) fn range(self, style: Style, length: usize) -> std::ops::RangeInclusive<usize> {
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

/// Thunderbird's part in the Great Palace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Thunderbird {
    /// Every way to Dark Link passes it.
    Required,
    /// It is there, and may be off the way.
    Optional,
    /// It is not there.
    Removed,
    /// Required or optional.
    Random,
}

/// The fewest steps from the Great Palace's entrance to Dark Link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum DarkLinkDistance {
    /// This many.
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

/// Whether small keys are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray, Default)]
#[strum(serialize_all = "kebab-case")]
pub enum KeyRule {
    /// No: the player is taken to have Fairy or the magic key, as the Randomizer takes them to.
    #[default]
    Any,
    /// A palace must hold enough, whatever order they are spent in.
    Enough,
}

impl std::str::FromStr for KeyRule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        choose(text, Self::VARIANTS)
    }
}

/// A name as it is compared: lower case, with dashes between its words.
fn plain(name: &str) -> String {
    name.trim().to_lowercase().replace(['_', ' '], "-")
}

/// The choice that `text` names, however its case and its word breaks are written. The error is the remedy.
fn choose<T: Copy + std::fmt::Display>(text: &str, choices: &[T]) -> Result<T, String> {
    let names: Vec<String> = choices.iter().map(T::to_string).collect();
    let found = names.iter().position(|name| plain(name).replace('-', "") == plain(text).replace('-', ""));
    found.map(|index| choices[index]).ok_or_else(|| {
        let listed = || format!("use {}", words::list(&names, "or"));
        let closest = words::closest(text, names.iter().map(String::as_str).filter(|name| name.len() > 1));
        format!(
            "`{}` is no choice; {}",
            text.trim(),
            closest.map_or_else(listed, |name| format!("did you mean `{name}`?"))
        )
    })
}
