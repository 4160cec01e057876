use super::GREAT_PALACE;

/// The palaces that give enemy ids one meaning. A regular room may land in either of the first two.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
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

use EnemyClass::{Boss, Generator, Ground, Other};

type Entry = Option<EnemyKind>;

const fn kind(name: &'static str, class: EnemyClass) -> Entry {
    Some(EnemyKind { name, class })
}

const fn everywhere(entry: Entry) -> [Entry; 3] {
    [entry; 3]
}

const fn regular_and_great(regular: Entry, great: Entry) -> [Entry; 3] {
    [regular, regular, great]
}

/// By id, then by table.
const KINDS: [[Entry; 3]; 0x24] = [
    everywhere(kind("fairy", Other)),
    everywhere(kind("item sprite", Other)),
    everywhere(kind("locked door", Other)),
    everywhere(kind("Myu", Ground)),
    everywhere(kind("Bot", Ground)),
    [kind("hidden jar", Other), kind("jar or Iron Knuckle", Other), kind("jar or Fokka", Other)],
    regular_and_great(kind("slow Bubble", Other), kind("orange Moa", Other)),
    regular_and_great(kind("orange Moa", Other), kind("Ache", Other)),
    regular_and_great(kind("falling blocks", Other), None),
    regular_and_great(kind("falling block", Other), None),
    [kind("dragon head generator", Generator), kind("unhorsed Rebonack", Boss), kind("Acheman", Other)],
    regular_and_great(kind("Tinsuit generator", Generator), kind("Bubble generator", Generator)),
    regular_and_great(kind("Tinsuit", Ground), kind("rock generator", Generator)),
    regular_and_great(kind("dripper", Other), kind("red Deeler", Other)),
    regular_and_great(kind("fast Bubble", Other), kind("blue Deeler", Other)),
    [
        kind("Bago-Bago generator", Generator),
        kind("dragon head generator", Generator),
        kind("fire Bago-Bago generator", Generator),
    ],
    [kind("Bago-Bago", Other), kind("flame", Other), kind("fire Bago-Bago", Other)],
    everywhere(kind("still Rope", Ground)),
    [kind("moving Rope", Ground), None, kind("moving Rope", Ground)],
    everywhere(kind("elevator", Other)),
    regular_and_great(kind("crystal slot", Other), kind("slow Bubble", Other)),
    regular_and_great(kind("crystal", Other), kind("fast Bubble", Other)),
    regular_and_great(kind("right shooter", Other), kind("dragon head generator", Generator)),
    regular_and_great(kind("left shooter", Other), kind("big Bubble", Other)),
    regular_and_great(kind("orange Iron Knuckle", Ground), kind("orange Fokka", Ground)),
    regular_and_great(kind("red Iron Knuckle", Ground), kind("red Fokka", Ground)),
    regular_and_great(kind("blue Iron Knuckle", Ground), kind("blue Fokka", Ground)),
    regular_and_great(kind("wolf head generator", Generator), None),
    regular_and_great(kind("wolf head", Other), None),
    [kind("Mago", Ground), kind("Wizard", Ground), kind("Fokkeru", Ground)],
    [kind("Guma", Ground), kind("Doomknocker", Ground), kind("King Bot", Other)],
    regular_and_great(kind("red Stalfos", Ground), None),
    [kind("Horsehead", Boss), kind("Rebonack", Boss), kind("barrier", Other)],
    [kind("Helmethead", Boss), kind("Barba", Boss), None],
    [kind("floating helmet", Other), kind("Carock", Boss), kind("Thunderbird", Boss)],
    regular_and_great(kind("blue Stalfos", Ground), kind("Dark Link", Boss)),
];

impl EnemyTable {
    /// The three, in the order of the ROM's map tables.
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
        KINDS.get(usize::from(id))?[self as usize]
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
