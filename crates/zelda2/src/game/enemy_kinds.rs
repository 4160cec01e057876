use std::sync::LazyLock;

use super::{GREAT_PALACE, read_table};

/// A group of palaces in which enemy ids mean the same. A regular room may be used with either of the first two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EnemyTable {
    /// Palaces 1, 2 and 5.
    First,
    /// Palaces 3, 4 and 6.
    Second,
    /// The Great Palace.
    Great,
}

/// How a kind of enemy behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EnemyClass {
    /// It walks or hops on the floor.
    Ground,
    /// It sends other enemies for as long as the player stays.
    Generator,
    /// A boss or a mini-boss.
    Boss,
    /// It flies, or is a fixture such as a crystal's slot.
    Other,
}

/// What an enemy id means in one [`EnemyTable`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EnemyKind {
    /// Its name, which no other id of its table has.
    pub name: &'static str,
    /// How it behaves.
    pub class: EnemyClass,
}

/// An id's name and class in each table.
type EnemyRow = [(String, Option<EnemyClass>); 3];

static KINDS: LazyLock<Vec<EnemyRow>> = LazyLock::new(|| read_table(include_str!("../../data/enemies.csv")));

impl EnemyTable {
    /// All three tables, in the order of the ROM's map tables.
    pub const ALL: [Self; 3] = [Self::First, Self::Second, Self::Great];

    /// The table of a palace numbered 1 to 7.
    pub const fn of_palace(number: u8) -> Self {
        match number {
            3 | 4 | 6 => Self::Second,
            GREAT_PALACE => Self::Great,
            _ => Self::First,
        }
    }

    /// What an id means here; `None` when nothing is known of it.
    pub fn kind(self, id: u8) -> Option<EnemyKind> {
        let (name, class) = &KINDS.get(usize::from(id))?[self as usize];
        class.map(|class| EnemyKind { name, class })
    }

    /// Each id that has a meaning here, with that meaning.
    pub fn kinds(self) -> impl Iterator<Item = (u8, EnemyKind)> {
        (0..KINDS.len() as u8).filter_map(move |id| Some((id, self.kind(id)?)))
    }

    /// Whether an id is of a class here.
    pub fn is(self, id: u8, class: EnemyClass) -> bool {
        self.kind(id).is_some_and(|kind| kind.class == class)
    }
}
