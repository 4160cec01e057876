//! Flag numbers, their kinds, and the notations in which people write them.

use std::{fmt, ops::Range, str::FromStr};

use roomwright_core::words;
use serde::Deserialize;

use super::{ValueError, literals::parse_integer, names};

/// The highest story flag.
const LAST_STORY_FLAG: u16 = 1200;
const NO_STORY_FLAG: i64 = 0x7FF;
/// The bit of a `chestid` that the game does not read. It is set in all of the game's chests.
const UNREAD_CHEST_BIT: u16 = 64;
/// How many chests of a region the game can save as opened.
const SAVED_CHESTS: u16 = 32;

/// A range of flag numbers. Each flag field holds a number from one such range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FlagSpace {
    /// Scene, temp and zone flags, which share one byte.
    Scene,
    /// Story flags.
    Story,
    /// Chest numbers.
    Chest,
    /// Item ids.
    Item,
}

/// A kind of flag. Item ids count as a kind of flag, because they are looked up and reserved in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FlagKind {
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

impl FlagKind {
    /// Every kind.
    pub const ALL: [Self; 6] = [Self::Scene, Self::Temp, Self::Zone, Self::Story, Self::Chest, Self::Item];

    /// The kind's name.
    pub fn name(self) -> &'static str {
        ["scene", "temp", "zone", "story", "chest", "item"][self as usize]
    }

    /// The numbers that fields store for flags of this kind.
    pub fn numbers(self) -> Range<u16> {
        match self {
            Self::Scene => 0..128,
            Self::Chest => UNREAD_CHEST_BIT..UNREAD_CHEST_BIT + SAVED_CHESTS,
            Self::Temp => 128..192,
            Self::Zone => 192..255,
            Self::Story => 0..LAST_STORY_FLAG + 1,
            Self::Item => 0..512,
        }
    }

    /// The range of numbers that this kind belongs to.
    pub fn space(self) -> FlagSpace {
        match self {
            Self::Scene | Self::Temp | Self::Zone => FlagSpace::Scene,
            Self::Story => FlagSpace::Story,
            Self::Chest => FlagSpace::Chest,
            Self::Item => FlagSpace::Item,
        }
    }
}

impl FromStr for FlagKind {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let word = text.trim().to_lowercase();
        let word = word.trim_end_matches('s').trim_end_matches("flag").trim_end();
        let kind = Self::ALL.into_iter().find(|kind| kind.name() == word);
        kind.ok_or_else(|| {
            format!("invalid flag kind `{text}`: expected scene, temp, zone, story, chest or item").into()
        })
    }
}

/// What an entry does with a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FlagAccess {
    /// Sets the flag.
    Sets,
    /// Clears the flag.
    Clears,
    /// Reads the flag.
    Reads,
    /// Sets and reads the flag, which other entries often read too.
    SetsAndReads,
    /// Stores the entry's state in the flag, such as whether an item was taken or a pot was broken.
    Owns,
    /// Uses the flag in an unknown way.
    Uses,
    /// Gives the item.
    Gives,
}

impl FlagAccess {
    /// Whether the flag is known to be set.
    pub fn sets(self) -> bool {
        matches!(self, Self::Sets | Self::SetsAndReads | Self::Owns)
    }

    /// Whether the flag is known to be read.
    pub fn reads(self) -> bool {
        matches!(self, Self::Reads | Self::SetsAndReads | Self::Owns)
    }

    /// The access as a verb, for tables.
    pub fn verb(self) -> &'static str {
        ["sets", "clears", "reads", "sets and reads", "sets and reads", "uses", "gives"][self as usize]
    }
}

/// A flag's kind and number, without its scope.
///
/// ```
/// use roomwright_skyward::flags::Flag;
///
/// let flag: Flag = "temp 0x1 01".parse().unwrap();
/// assert_eq!((flag.number, flag.to_string()), (128, "temp 0".to_owned()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Flag {
    /// The flag's kind.
    pub kind: FlagKind,
    /// The number that a field stores: temp flags start at 128, zone flags at 192, and chests at 64.
    pub number: u16,
}

impl Flag {
    /// The flag that a field's number stands for, or `None` if the number means "none". Chests 1 and 65 are one flag,
    /// and a chest number that the game does not save is no flag.
    pub fn stored(space: FlagSpace, number: i64) -> Option<Self> {
        // An entrance stores its story flag in the low 11 bits, and sets the top five bits.
        let number = if space == FlagSpace::Story && number < 0 { number & NO_STORY_FLAG } else { number };
        let number = if space == FlagSpace::Chest { number | i64::from(UNREAD_CHEST_BIT) } else { number };
        let kind = match (space, number) {
            (FlagSpace::Chest, 96..128) => return None,
            (FlagSpace::Scene, 255) | (FlagSpace::Story, NO_STORY_FLAG) => return None,
            (FlagSpace::Scene, 128..192) => FlagKind::Temp,
            (FlagSpace::Scene, 192..255) => FlagKind::Zone,
            (FlagSpace::Scene, _) => FlagKind::Scene,
            (FlagSpace::Story, _) => FlagKind::Story,
            (FlagSpace::Chest, _) => FlagKind::Chest,
            (FlagSpace::Item, _) => FlagKind::Item,
        };
        Some(Self { kind, number: number.try_into().ok()? })
    }

    /// Whether the game has this flag.
    pub fn is_in_range(self) -> bool {
        self.kind.numbers().contains(&self.number)
    }

    fn within_kind(self) -> u16 {
        if self.kind == FlagKind::Chest { self.number } else { self.number - self.kind.numbers().start }
    }

    /// A scene, temp or zone flag as the community writes it: its byte in memory and its mask, such as `0x3 40`.
    pub fn notation(self) -> Option<String> {
        let (byte, mask) = ((self.within_kind() >> 3) ^ 1, 1 << (self.within_kind() & 7));
        let prefix = if self.kind == FlagKind::Scene { String::new() } else { format!("{} ", self.kind.name()) };
        (self.kind.space() == FlagSpace::Scene).then(|| format!("{prefix}0x{byte:X} {mask:02X}"))
    }

    /// An item's name.
    pub fn item_name(self) -> Option<&'static str> {
        (self.kind == FlagKind::Item).then(|| names::item_name(self.number)).flatten()
    }

    /// The item that a goddess chest of this id gives. Any other flag stays as it is.
    pub(crate) fn resolved(self) -> Self {
        let is_goddess_chest = self.number > u8::MAX.into() && self.item_name().is_some();
        if is_goddess_chest { Self { number: self.kind.numbers().end - 1 - self.number, ..self } } else { self }
    }

    /// Parses a flag that must belong to `space`. A plain number is a flag of that space.
    pub(crate) fn parse_in(space: FlagSpace, text: &str) -> Result<Self, String> {
        let flag = Self::parse_or(space, text)?;
        let wrong = || format!("`{text}` is a {} flag, but another kind of flag is needed here", flag.kind.name());
        Some(flag).filter(|flag| flag.kind.space() == space).ok_or_else(wrong)
    }

    fn parse_or(space: FlagSpace, text: &str) -> Result<Self, String> {
        let text = text.trim();
        let invalid = || match space {
            FlagSpace::Scene => format!("`{text}` is not a flag, such as 22, \"0x3 40\" or \"temp 5\""),
            FlagSpace::Item => unknown_item(text),
            _ => format!("`{text}` is not a whole number, such as 22 or 0x16"),
        };
        let after_item = text.split_once(' ').filter(|(word, _)| word.parse() == Ok(FlagKind::Item));
        let item = after_item.map(|(_, name)| name.trim()).or((space == FlagSpace::Item).then_some(text));
        if let Some(name) = item.filter(|name| !name.starts_with('#') && parse_integer(name).is_err()) {
            let number = names::item_id(name).ok_or_else(|| unknown_item(name))?;
            return Ok(Self { kind: FlagKind::Item, number });
        }
        let (word, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit()).ok_or_else(invalid)?);
        let kind = match word.trim_end_matches([' ', '#', '=']) {
            "" if word.contains('#') => Some(FlagKind::Story),
            "" => None,
            word => Some(word.parse::<FlagKind>().map_err(|_| invalid())?),
        };
        let space = kind.map_or(space, FlagKind::space);
        let start = i64::from(kind.filter(|_| space == FlagSpace::Scene).map_or(0, |kind| kind.numbers().start));
        let hex = |digits: &str| u8::from_str_radix(digits.to_lowercase().trim_start_matches("0x"), 16).ok();
        let (number, kind) = match rest.split_whitespace().collect::<Vec<_>>()[..] {
            [number] => match parse_integer(number).map_err(|_| invalid())? {
                // 130 can only be the stored number of temp flag 2.
                stored if stored >= start => (stored, kind.filter(|&kind| kind != FlagKind::Scene)),
                within => (start + within, kind),
            },
            [byte, mask] if space == FlagSpace::Scene => {
                let (byte, mask) =
                    hex(byte).zip(hex(mask)).filter(|(_, mask)| mask.is_power_of_two()).ok_or_else(invalid)?;
                (start + i64::from(byte ^ 1) * 8 + i64::from(mask.trailing_zeros()), kind.or(Some(FlagKind::Scene)))
            }
            _ => return Err(invalid()),
        };
        let flag =
            Self::stored(space, number).filter(|flag| flag.is_in_range() && kind.is_none_or(|own| own == flag.kind));
        if flag.is_none() && space == FlagSpace::Chest {
            return Err(format!("`{text}` is not a saved chest number: those are 64 to 95, also written 0 to 31"));
        }
        let may_be_story = kind.is_none() && space == FlagSpace::Scene && number > 255;
        let hint = if may_be_story { "; write a story flag as \"story 341\"" } else { "" };
        flag.ok_or_else(|| format!("`{text}` is above the highest flag of its kind{hint}"))
    }
}

fn unknown_item(name: &str) -> String {
    let closest = words::closest(name, names::items().map(|(_, name)| name));
    let remedy =
        closest.map_or("give an id, or a name such as \"Heart Piece\"".into(), |own| format!("did you mean `{own}`?"));
    format!("there is no item `{name}`; {remedy}")
}

/// `22`, `0x3 40`, `temp 5`, `zone 0x6 40`, `story 341`, `#341`, `chest 65`, `item 50` or `item Heart Piece`.
impl FromStr for Flag {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        Ok(Self::parse_or(FlagSpace::Scene, text)?)
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.kind.name(), self.within_kind())
    }
}
