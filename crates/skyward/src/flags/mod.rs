//! Flags: how they are written, how far each reaches, and what is known to use it.

mod known;
mod scope;
mod usage;

use std::{fmt, ops::Range, str::FromStr};

pub use known::{Claim, KnownFlags};
pub use scope::{FlagQuery, Scope};
pub use usage::{CrossReference, Use};

use crate::spelling::parse_integer;

/// The highest story flag.
pub const LAST_STORY_FLAG: u16 = 1200;
const NO_STORY_FLAG: i64 = 0x7FF;

/// The numbers that a field holds one of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// Scene, temp and zone flags, which share one byte.
    Scene,
    /// Story flags.
    Story,
    /// Chest numbers.
    Chest,
    /// Item ids.
    Item,
}

impl FromStr for Space {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse().map(Kind::space)
    }
}

/// A kind of flag. Items are counted as one, since they are looked up and reserved alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// Saved, and shared by the stages with one flag index.
    Scene,
    /// Not saved, and kept for one stage.
    Temp,
    /// Not saved, and kept for one room.
    Zone,
    /// Saved, and shared by the whole game.
    Story,
    /// Whether a chest was opened; shared like a scene flag.
    Chest,
    /// An item's id.
    Item,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 6] = [Self::Scene, Self::Temp, Self::Zone, Self::Story, Self::Chest, Self::Item];

    /// Its name.
    pub fn name(self) -> &'static str {
        ["scene", "temp", "zone", "story", "chest", "item"][self as usize]
    }

    /// The numbers that fields store for it.
    pub fn numbers(self) -> Range<u16> {
        match self {
            Self::Scene | Self::Chest => 0..128,
            Self::Temp => 128..192,
            Self::Zone => 192..255,
            Self::Story => 0..LAST_STORY_FLAG + 1,
            Self::Item => 0..512,
        }
    }

    /// The numbers that it is among.
    pub fn space(self) -> Space {
        match self {
            Self::Scene | Self::Temp | Self::Zone => Space::Scene,
            Self::Story => Space::Story,
            Self::Chest => Space::Chest,
            Self::Item => Space::Item,
        }
    }
}

impl FromStr for Kind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let word = text.trim().to_lowercase();
        let word = word.trim_end_matches('s').trim_end_matches("flag").trim_end();
        let kind = Self::ALL.into_iter().find(|kind| kind.name() == word);
        kind.ok_or_else(|| format!("`{text}` is no kind of flag; use scene, temp, zone, story, chest or item"))
    }
}

/// What an entry does with a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// It sets the flag.
    Sets,
    /// It clears the flag.
    Clears,
    /// It reads the flag.
    Reads,
    /// It does both, often for others' sake.
    SetsAndReads,
    /// It remembers its own state in the flag: an item that was taken, a pot that was broken.
    Owns,
    /// What it does is not known.
    Uses,
    /// It gives the item.
    Gives,
}

impl Access {
    const NAMES: [(&str, Self); 7] = [
        ("sets", Self::Sets),
        ("clears", Self::Clears),
        ("reads", Self::Reads),
        ("sets-and-reads", Self::SetsAndReads),
        ("owns", Self::Owns),
        ("uses", Self::Uses),
        ("gives", Self::Gives),
    ];

    /// Whether the flag is known to be set.
    pub fn sets(self) -> bool {
        matches!(self, Self::Sets | Self::SetsAndReads | Self::Owns)
    }

    /// The verb for it.
    pub fn verb(self) -> &'static str {
        if self.sets() && self != Self::Sets { "sets and reads" } else { Self::NAMES[self as usize].0 }
    }
}

impl FromStr for Access {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        let names = || roomwright_core::words::list(Self::NAMES.map(|(name, _)| name), "or");
        found.map(|&(_, access)| access).ok_or_else(|| format!("`{text}` is no access; use {}", names()))
    }
}

/// One flag, without saying whose.
///
/// ```
/// use roomwright_skyward::flags::Flag;
///
/// let flag: Flag = "temp 0x1 01".parse().unwrap();
/// assert_eq!((flag.number, flag.to_string()), (128, "temp 0".to_owned()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Flag {
    /// Its kind.
    pub kind: Kind,
    /// The number that a field stores: temp flags start at 128, and zone flags at 192.
    pub number: u16,
}

impl Flag {
    /// The flag that a field's number stands for, unless that is "none".
    pub fn stored(space: Space, number: i64) -> Option<Self> {
        // An entrance keeps its story flag under five set bits.
        let number = if space == Space::Story && number < 0 { number & NO_STORY_FLAG } else { number };
        let kind = match (space, number) {
            (Space::Scene, 255) | (Space::Story, NO_STORY_FLAG) => return None,
            (Space::Scene, 128..192) => Kind::Temp,
            (Space::Scene, 192..255) => Kind::Zone,
            (Space::Scene, _) => Kind::Scene,
            (Space::Story, _) => Kind::Story,
            (Space::Chest, _) => Kind::Chest,
            (Space::Item, _) => Kind::Item,
        };
        Some(Self { kind, number: number.try_into().ok()? })
    }

    /// Whether the game has room for it.
    pub fn is_in_range(self) -> bool {
        self.kind.numbers().contains(&self.number)
    }

    fn within_kind(self) -> u16 {
        self.number - self.kind.numbers().start
    }

    /// A scene, temp or zone flag as the community writes it: its byte in memory and its mask, such as `0x3 40`.
    pub fn notation(self) -> Option<String> {
        let (byte, mask) = ((self.within_kind() >> 3) ^ 1, 1 << (self.within_kind() & 7));
        let prefix = if self.kind == Kind::Scene { String::new() } else { format!("{} ", self.kind.name()) };
        (self.kind.space() == Space::Scene).then(|| format!("{prefix}0x{byte:X} {mask:02X}"))
    }

    /// Reads a flag that must be of one space; a bare number is taken as one of it.
    pub(crate) fn parse_in(space: Space, text: &str) -> Result<Self, String> {
        let flag = Self::parse_or(space, text)?;
        let wrong = || format!("`{text}` is a {} flag, and this takes another kind", flag.kind.name());
        Some(flag).filter(|flag| flag.kind.space() == space).ok_or_else(wrong)
    }

    fn parse_or(space: Space, text: &str) -> Result<Self, String> {
        let text = text.trim();
        let misspelt = || match space {
            Space::Scene => format!("`{text}` is no flag; write 22, \"0x3 40\", \"temp 5\" or the like"),
            _ => format!("`{text}` is not a whole number, such as 22 or 0x16"),
        };
        let (word, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit()).ok_or_else(misspelt)?);
        let kind = match word.trim_end_matches([' ', '#', '=']) {
            "" if word.contains('#') => Some(Kind::Story),
            "" => None,
            word => Some(word.parse::<Kind>().map_err(|_| misspelt())?),
        };
        let space = kind.map_or(space, Kind::space);
        let start = i64::from(kind.map_or(0, |kind| kind.numbers().start));
        let hex = |digits: &str| u8::from_str_radix(digits.to_lowercase().trim_start_matches("0x"), 16).ok();
        let (number, kind) = match rest.split_whitespace().collect::<Vec<_>>()[..] {
            [number] => match parse_integer(number).map_err(|_| misspelt())? {
                // 130 can only be the stored number of temp flag 2.
                stored if stored >= start => (stored, kind.filter(|&kind| kind != Kind::Scene)),
                within => (start + within, kind),
            },
            [byte, mask] if space == Space::Scene => {
                let (byte, mask) =
                    hex(byte).zip(hex(mask)).filter(|(_, mask)| mask.is_power_of_two()).ok_or_else(misspelt)?;
                (start + i64::from(byte ^ 1) * 8 + i64::from(mask.trailing_zeros()), kind.or(Some(Kind::Scene)))
            }
            _ => return Err(misspelt()),
        };
        let flag =
            Self::stored(space, number).filter(|flag| flag.is_in_range() && kind.is_none_or(|own| own == flag.kind));
        flag.ok_or_else(|| {
            let hint = if kind.is_none() && space == Space::Scene && number > 255 {
                "; write a story flag as \"story 341\""
            } else {
                ""
            };
            format!("`{text}` is past the last flag of its kind{hint}")
        })
    }
}

/// `22`, `0x3 40`, `temp 5`, `zone 0x6 40`, `story 341`, `#341`, `chest 65` or `item 50`.
impl FromStr for Flag {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse_or(Space::Scene, text)
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.kind.name(), self.within_kind())
    }
}
