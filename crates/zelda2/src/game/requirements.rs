use std::{fmt, str::FromStr};

use roomwright_core::{
    graph::{Abilities, Requirement},
    words,
};
use serde::{Serialize, Serializer};

use super::InvalidRoomValue;

/// Every name that the Randomizer accepts. The first eight are the abilities, in the order of their bits.
const NAMES: [&str; 26] = [
    "JUMP",
    "FAIRY",
    "UPSTAB",
    "DOWNSTAB",
    "KEY",
    "DASH",
    "GLOVE",
    "REFLECT",
    "SPELL",
    "ONE_CONTAINER",
    "TWO_CONTAINERS",
    "THREE_CONTAINERS",
    "FOUR_CONTAINERS",
    "FIVE_CONTAINERS",
    "SIX_CONTAINERS",
    "SEVEN_CONTAINERS",
    "EIGHT_CONTAINERS",
    "TROPHY",
    "MEDICINE",
    "CHILD",
    "MIRROR",
    "WATER",
    "BOOTS",
    "FLUTE",
    "HAMMER",
    "BAGU_LETTER",
];

/// The eight abilities that proofs cover, in the order of their bits.
pub const ABILITIES: [Need; 8] =
    [Need::JUMP, Need::FAIRY, Need::UPSTAB, Need::DOWNSTAB, Need::KEY, Need::DASH, Need::GLOVE, Need::REFLECT];

/// One name in a room's requirements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Need(u8);

#[allow(missing_docs, reason = "each is the requirement of that name")]
impl Need {
    pub const JUMP: Self = Self(0);
    pub const FAIRY: Self = Self(1);
    pub const UPSTAB: Self = Self(2);
    pub const DOWNSTAB: Self = Self(3);
    pub const KEY: Self = Self(4);
    pub const DASH: Self = Self(5);
    pub const GLOVE: Self = Self(6);
    pub const REFLECT: Self = Self(7);
}

impl Need {
    /// Every name that the Randomizer accepts.
    pub fn every() -> impl Iterator<Item = Self> {
        (0..NAMES.len() as u8).map(Self)
    }

    /// Its name in the file.
    pub const fn name(self) -> &'static str {
        NAMES[self.0 as usize]
    }

    /// Whether it is one of the eight abilities.
    pub const fn is_ability(self) -> bool {
        (self.0 as usize) < ABILITIES.len()
    }

    /// An ability's bit in a set of [`Abilities`].
    pub(crate) const fn bit(self) -> usize {
        self.0 as usize
    }

    /// Its truth table; never met, unless it is an ability.
    pub const fn table(self) -> Requirement {
        if self.is_ability() { Requirement::ability(self.0 as usize) } else { Requirement::NEVER }
    }
}

impl FromStr for Need {
    type Err = InvalidRoomValue;

    fn from_str(name: &str) -> Result<Self, InvalidRoomValue> {
        Self::every().find(|need| need.name().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let remedy = words::closest(name, NAMES).map_or_else(
                || format!("use {}", words::list(ABILITIES, "or")),
                |closest| format!("did you mean `{closest}`?"),
            );
            InvalidRoomValue(format!("unknown requirement `{name}`; {remedy}"))
        })
    }
}

impl fmt::Display for Need {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl Serialize for Need {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// The set of those needs that are abilities.
pub const fn abilities_of(needs: &[Need]) -> Abilities {
    let (mut bits, mut rest) = (0, needs);
    while let [need, others @ ..] = rest {
        (bits, rest) = (bits | if need.is_ability() { 1 << need.0 } else { 0 }, others);
    }
    Abilities(bits)
}

/// The names in a set of abilities.
pub fn ability_names(abilities: Abilities) -> Vec<&'static str> {
    abilities.bits().map(|bit| NAMES[bit]).collect()
}

/// What the player needs to pass a room: every item of any one inner list. With no lists, nothing is needed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Requirements(pub Vec<Vec<Need>>);

impl Requirements {
    /// The truth table over the eight abilities.
    pub fn table(&self) -> Requirement {
        let all = |needs: &Vec<Need>| needs.iter().fold(Requirement::ALWAYS, |so_far, need| so_far & need.table());
        self.0.iter().map(all).reduce(|either, or| either | or).unwrap_or(Requirement::ALWAYS)
    }

    /// The shortest requirements for a truth table in which more abilities never hurt; `None` if nothing meets it.
    pub fn from_table(table: Requirement) -> Option<Self> {
        let sets = table.minimal_sets().into_iter().filter(|set| *set != Abilities::NONE);
        (!table.is_never()).then(|| Self(sets.map(|set| set.bits().map(|bit| ABILITIES[bit]).collect()).collect()))
    }

    /// As a table shows it: empty where there are none.
    pub(crate) fn cell(&self) -> String {
        if self.0.is_empty() { String::new() } else { self.to_string() }
    }

    /// Every name in it.
    pub fn needs(&self) -> impl Iterator<Item = Need> {
        self.0.iter().flatten().copied()
    }
}

/// As an expression in which `and` binds tighter than `or`: `FAIRY or JUMP and DASH`.
impl fmt::Display for Requirements {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = |needs: &Vec<Need>| match needs.as_slice() {
            [] => "nothing".into(),
            needs => needs.iter().map(|need| need.name()).collect::<Vec<_>>().join(" and "),
        };
        let choices: Vec<String> = self.0.iter().map(all).collect();
        formatter.pad(&if choices.is_empty() { "nothing".into() } else { choices.join(" or ") })
    }
}

impl Serialize for Requirements {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Choice<'a> {
            One(Need),
            All(&'a [Need]),
        }
        serializer.collect_seq(self.0.iter().map(|needs| match needs.as_slice() {
            [need] => Choice::One(*need),
            needs => Choice::All(needs),
        }))
    }
}
