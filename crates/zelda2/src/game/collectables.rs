/// An item that a layout places, by its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Collectable(pub u8);

/// Whether a collectable can be a palace's item.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Worth {
    Major,
    Minor,
}

use Worth::{Major, Minor};

/// By id. An empty name marks an id that is not to be used.
const COLLECTABLES: [(&str, Worth); 0x25] = [
    ("candle", Major),
    ("glove", Major),
    ("raft", Major),
    ("boots", Major),
    ("flute", Major),
    ("cross", Major),
    ("hammer", Major),
    ("magic key", Major),
    ("small key", Minor),
    ("", Major),
    ("small bag", Minor),
    ("medium bag", Minor),
    ("large bag", Minor),
    ("largest bag", Minor),
    ("magic container", Major),
    ("heart container", Major),
    ("blue jar", Minor),
    ("red jar", Minor),
    ("extra life", Minor),
    ("child", Major),
    ("trophy", Major),
    ("medicine", Major),
    ("", Major),
    ("upstab", Major),
    ("downstab", Major),
    ("note", Major),
    ("mirror", Major),
    ("water", Major),
    ("shield spell", Major),
    ("jump spell", Major),
    ("life spell", Major),
    ("fairy spell", Major),
    ("fire spell", Major),
    ("reflect spell", Major),
    ("spell spell", Major),
    ("thunder spell", Major),
    ("dash spell", Major),
];

impl Collectable {
    /// The key that opens one locked door.
    pub const SMALL_KEY: Self = Self(0x08);
    /// What a palace's further item rooms hold.
    pub(crate) const LARGE_BAG: Self = Self(0x0C);
    /// The last one that the original game has; those after it are the Randomizer's.
    const LAST_ORIGINAL: Self = Self(0x15);

    /// Every one that has a name.
    pub fn every() -> impl Iterator<Item = Self> {
        (0..COLLECTABLES.len() as u8).map(Self).filter(|item| item.name().is_some())
    }

    /// Its name; `None` for an id that is not to be used.
    pub fn name(self) -> Option<&'static str> {
        COLLECTABLES.get(usize::from(self.0)).map(|(name, _)| *name).filter(|name| !name.is_empty())
    }

    /// Whether it makes its room an item room. Keys, bags, jars and lives do not.
    pub fn is_major(self) -> bool {
        COLLECTABLES.get(usize::from(self.0)).is_none_or(|(_, worth)| *worth == Major)
    }

    /// Whether the game has it without the Randomizer's patches.
    pub fn is_original(self) -> bool {
        self.0 <= Self::LAST_ORIGINAL.0 && self.name().is_some()
    }
}
