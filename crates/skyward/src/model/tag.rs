use std::{fmt, str::FromStr};

use roomwright_core::words;

use super::ValueError;

/// The four bytes that name a section.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tag(pub [u8; 4]);

/// How a section's body is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BodyShape {
    /// Placed actors, each of this many bytes.
    Objects(usize),
    /// Other entries, each of this many bytes.
    Records(usize),
    /// Offsets, then the names that they point to.
    Names,
    /// For each room, an offset to a list of related rooms.
    RoomLists,
    /// The slots of the layers.
    Layers,
    /// Unknown: the body ends where the next part of the file starts.
    Unknown,
}

macro_rules! sections {
    ($($name:ident $bytes:literal $shape:expr, $meaning:literal;)*) => {
        impl Tag {
            $(#[doc = $meaning] pub const $name: Self = Self(*$bytes);)*

            /// Every known tag, in the order in which the game's files have them.
            pub const KNOWN: &[Self] = &[$(Self::$name),*];

            /// The tag's index in [`KNOWN`](Self::KNOWN).
            #[inline]
            pub(crate) fn rank(self) -> Option<usize> {
                #[allow(clippy::upper_case_acronyms, reason = "these are the tags")]
                enum Rank { $($name),* }
                match &self.0 { $($bytes => Some(Rank::$name as usize),)* _ => None }
            }

            /// How the section's body is laid out.
            #[inline]
            pub(crate) fn shape(self) -> BodyShape {
                use BodyShape::*;
                match &self.0 { $($bytes => $shape,)* _ => Unknown }
            }

        }
    };
}

sections! {
    LYSE b"LYSE" Records(4), "Which layer the story selects.";
    STIF b"STIF" Records(20), "The stage's settings, with its flag index.";
    RMPL b"RMPL" RoomLists, "The rooms related to each room.";
    PCAM b"PCAM" Records(36), "The stage's cameras.";
    LYLT b"LYLT" Records(4), "The cutscenes of layers.";
    OBJN b"OBJN" Names, "The actors to load.";
    ARCN b"ARCN" Names, "The resource archives to load.";
    FILE b"FILE" Records(4), "The room's settings.";
    SCEN b"SCEN" Records(40), "Exits.";
    CAM b"CAM " Records(44), "The room's cameras.";
    PATH b"PATH" Records(12), "Paths, as runs of `PNT ` or `BPNT`.";
    PNT b"PNT " Records(16), "The points of straight paths.";
    BPNT b"BPNT" Records(40), "The points of curved paths.";
    SPTH b"SPTH" Records(12), "Paths, as runs of `SPNT` or `SBPT`.";
    SPNT b"SPNT" Records(16), "The points of `SPTH`.";
    SBPT b"SBPT" Records(40), "The points of curved `SPTH` paths. The game reads them, but none of its files has any.";
    AREA b"AREA" Records(32), "Volumes.";
    EVNT b"EVNT" Records(56), "Events.";
    PLY b"PLY " Records(24), "Entrances.";
    OBJS b"OBJS" Objects(36), "Objects without a size.";
    OBJ b"OBJ " Objects(36), "Objects without a size.";
    SOBS b"SOBS" Objects(48), "Objects with a size.";
    SOBJ b"SOBJ" Objects(48), "Objects with a size.";
    STAS b"STAS" Objects(48), "Triggers.";
    DOOR b"DOOR" Objects(36), "Doors between rooms, which have no serial.";
    STAG b"STAG" Objects(48), "Triggers.";
    SNDT b"SNDT" Objects(48), "Sound triggers.";
    TBOX b"TBOX" Objects(36), "Objects without a size. The game reads them, but none of its files has any.";
    LAY b"LAY " Layers, "The layers.";
}

impl Tag {
    /// Whether the section's entries are objects.
    pub fn holds_objects(self) -> bool {
        matches!(self.shape(), BodyShape::Objects(_))
    }

    /// The size of each entry, if all entries have the same size.
    pub fn entry_size(self) -> Option<usize> {
        if let BodyShape::Objects(size) | BodyShape::Records(size) = self.shape() { Some(size) } else { None }
    }

    /// The tag without trailing spaces, or an empty string if the bytes are not text.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches(' ')
    }

    pub(super) fn comes_before(self, other: Self) -> bool {
        self.rank().zip(other.rank()).is_some_and(|(ours, theirs)| ours < theirs)
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.trim_ascii_end().escape_ascii().fmt(formatter)
    }
}

impl fmt::Debug for Tag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

roomwright_core::text_type!(Tag, "SECTION");

/// Parses a known tag, ignoring letter case and trailing spaces.
impl FromStr for Tag {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let known = Self::KNOWN.iter().find(|tag| tag.as_str().eq_ignore_ascii_case(text.trim()));
        let names = Self::KNOWN.iter().map(Self::as_str);
        known.copied().ok_or_else(|| format!("unknown section `{text}`; {}", words::suggest(text, names)).into())
    }
}
