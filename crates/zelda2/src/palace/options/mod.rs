//! The generator's options, which each palace set also records.

mod choices;
mod exclusion;
mod figure_condition;
mod length;
mod settings_file;
mod table;

pub use choices::{BossExit, DarkLinkDistance, DropRule, Duplicates, ItemRooms, KeyRule, StyleChoice, Thunderbird};
pub(crate) use exclusion::Exclusion;
pub use figure_condition::FigureCondition;
pub use length::Length;
pub use table::{OPTIONS, OptionSpec};

use roomwright_core::graph::Abilities;

use super::{model::Style, proof::Demands};
use crate::{
    game::{Need, PalaceFacts, abilities_of, facts},
    pool::Group,
};

/// Everything that determines a set, except the pool and the seed. [`set`](Self::set) sets an option by name.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// Each palace's style.
    pub styles: [StyleChoice; 7],
    /// Whether a random style may be `vanilla` or `shuffled`.
    pub random_may_be_vanilla: bool,
    /// Each palace's length.
    pub lengths: [Length; 7],
    /// The groups whose rooms are used. Stubs are always used.
    pub groups: Vec<Group>,
    /// Groups that each seed uses or omits at random.
    pub maybe_groups: Vec<Group>,
    /// Tags to allow that are excluded by default, such as `Expert`.
    pub with_tags: Vec<String>,
    /// Tags whose rooms are left out.
    pub without_tags: Vec<String>,
    /// Whether each palace may also require the abilities that other palaces may require.
    pub blockers_anywhere: bool,
    /// Whether rooms may require Dash, for games in which Dash replaces Fire.
    pub dash: bool,
    /// What may appear twice in one palace.
    pub duplicates: Duplicates,
    /// Where a drop must lead.
    pub drops: DropRule,
    /// Where the end boss's room leads, in palaces 1 to 6.
    pub boss_exits: [BossExit; 6],
    /// How many item rooms palaces 1 to 6 have.
    pub item_rooms: [ItemRooms; 6],
    /// Whether the Great Palace has Thunderbird, and whether the player must pass it.
    pub thunderbird: Thunderbird,
    /// The fewest steps from the Great Palace's entrance to Dark Link.
    pub dark_link_distance: DarkLinkDistance,
    /// Whether palaces must hold enough small keys. With `None`, all must but those made of the original rooms.
    pub keys: Option<KeyRule>,
    /// Rooms that the set must hold, by name or by `pool_index`.
    pub include: Vec<String>,
    /// Rooms that the set must not hold, by name or by `pool_index`.
    pub exclude: Vec<String>,
    /// Conditions on palaces' figures.
    pub require: Vec<FigureCondition>,
    /// How many sound palaces may be built in search of one that meets `require`.
    pub budget: usize,
    /// Whether the set must be one that can be written to the ROM.
    pub fit_rom: bool,
}

/// The groups that players choose among.
pub(crate) const SELECTABLE_GROUPS: [Group; 3] = [Group::Vanilla, Group::V4_0, Group::V5_0];

impl Default for Options {
    fn default() -> Self {
        Self {
            styles: [StyleChoice::Fixed(Style::default()); 7],
            random_may_be_vanilla: false,
            lengths: std::array::from_fn(|index| Length::Rooms(PalaceFacts::of(index as u8 + 1).original_length())),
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
            keys: None,
            include: Vec::new(),
            exclude: Vec::new(),
            require: Vec::new(),
            budget: 5_000,
            fit_rom: true,
        }
    }
}

impl Options {
    /// The rule for keys in a palace of this style. The original rooms have too few keys for any order of doors.
    pub fn key_rule(&self, style: Style) -> KeyRule {
        self.keys.unwrap_or(if style.uses_original_rooms() { KeyRule::Any } else { KeyRule::Enough })
    }

    /// The rule for keys, if it is the same in every style that a palace may get.
    fn common_key_rule(&self) -> Option<KeyRule> {
        let rule = |choice: &StyleChoice| match *choice {
            StyleChoice::Fixed(style) => Some(self.key_rule(style)),
            _ if self.random_may_be_vanilla => self.keys,
            _ => Some(self.key_rule(Style::default())),
        };
        rule(&self.styles[0]).filter(|&first| self.styles.iter().all(|choice| rule(choice) == Some(first)))
    }

    /// The same options, with the rule for keys spelled out where the styles decide it.
    pub(crate) fn with_explicit_keys(self) -> Self {
        Self { keys: self.common_key_rule(), ..self }
    }

    /// Whether a palace of this style may have traps.
    pub(crate) fn allows_traps(&self, style: Style) -> bool {
        style == Style::Vanilla || self.drops == DropRule::AnythingGoes
    }

    /// The abilities that a palace's rooms may require.
    fn blockers(&self, palace_number: u8) -> Abilities {
        let blockers =
            if self.blockers_anywhere { facts::all_blockers() } else { PalaceFacts::of(palace_number).blockers.0 };
        Abilities(blockers.0 | abilities_of(if self.dash { &[Need::DASH] } else { &[] }).0)
    }

    /// What a palace of this style may ask of the player.
    pub(crate) fn demands(&self, palace_number: u8, style: Style) -> Demands {
        Demands { blockers: self.blockers(palace_number), may_need_magic: self.key_rule(style) == KeyRule::Any }
    }

    /// Each list of groups that a seed may get. The longest list is last.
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
}
