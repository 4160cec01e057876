use std::sync::LazyLock;

use super::read_table;

/// An item that a layout places, by its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Collectable(pub u8);

#[derive(serde::Deserialize)]
struct ItemRow {
    name: Option<String>,
    is_major: bool,
}

static ITEMS: LazyLock<Vec<ItemRow>> = LazyLock::new(|| read_table(include_str!("../../data/items.csv")));

impl Collectable {
    /// The key that opens one locked door.
    pub const SMALL_KEY: Self = Self(0x08);
    /// What a palace's further item rooms hold.
    pub(crate) const LARGE_BAG: Self = Self(0x0C);
    /// The last item that the original game has; those after it are the Randomizer's.
    const LAST_ORIGINAL: Self = Self(0x15);

    /// Every item that has a name.
    pub fn every() -> impl Iterator<Item = Self> {
        (0..ITEMS.len() as u8).map(Self).filter(|item| item.name().is_some())
    }

    /// Its name; `None` for an id that is not to be used.
    pub fn name(self) -> Option<&'static str> {
        ITEMS.get(usize::from(self.0))?.name.as_deref()
    }

    /// Whether it makes its room an item room. Keys, bags, jars and lives do not.
    pub fn is_major(self) -> bool {
        ITEMS.get(usize::from(self.0)).is_none_or(|item| item.is_major)
    }

    /// Whether the game has it without the Randomizer's patches.
    pub fn is_original(self) -> bool {
        self.0 <= Self::LAST_ORIGINAL.0 && self.name().is_some()
    }
}
