use std::sync::LazyLock;

use roomwright_core::words;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{ids_of, number};
use crate::{
    game::{Collectable, EnemyTable, Object, ObjectKind},
    pool::model::{ElementKind, RoomElement},
};

/// A name as one word: `red-iron-knuckle`.
pub fn slug(name: &str) -> String {
    name.to_ascii_lowercase().replace(' ', "-")
}

/// A name without its letter case, spaces, hyphens and underscores.
type Letters = SmallVec<[u8; 24]>;

fn letters(name: &str) -> Letters {
    let mut letters = Letters::from_slice(name.as_bytes());
    letters.retain(|byte| !matches!(byte, b' ' | b'-' | b'_'));
    letters.make_ascii_lowercase();
    letters
}

/// Whether two names differ at most in letter case, spaces, hyphens and underscores.
pub fn same_name(one: &str, other: &str) -> bool {
    letters(one) == letters(other)
}

/// Values by name, as [`same_name`] compares names. Of two with one name, the first counts.
pub(crate) struct ByName<T>(FxHashMap<Letters, T>);

impl<T: Copy> ByName<T> {
    pub fn new<'a>(entries: impl IntoIterator<Item = (T, &'a str)>) -> Self {
        let mut values = FxHashMap::default();
        entries.into_iter().for_each(|(value, name)| _ = values.entry(letters(name)).or_insert(value));
        Self(values)
    }

    pub fn get(&self, name: &str) -> Option<T> {
        self.0.get(&letters(name)).copied()
    }
}

/// Each kind of object of regular palaces or of the Great Palace; some come more than once.
fn object_kinds(great: bool) -> impl Iterator<Item = ObjectKind> {
    (0..0x0F).chain((0x10..=0xF0).step_by(0x10)).map(move |id| Object::new(id, 0, great).kind)
}

pub(super) fn object_named(name: &str) -> Option<ObjectKind> {
    static KINDS: LazyLock<ByName<ObjectKind>> =
        LazyLock::new(|| ByName::new(object_kinds(false).chain(object_kinds(true)).map(|kind| (kind, kind.name()))));
    KINDS.get(name)
}

/// A regular room may use the names of either regular table; its own comes first.
fn enemy_names(table: EnemyTable) -> impl Iterator<Item = (u8, &'static str)> {
    let other = match table {
        EnemyTable::First => Some(EnemyTable::Second),
        EnemyTable::Second => Some(EnemyTable::First),
        EnemyTable::Great => None,
    };
    std::iter::once(table).chain(other).flat_map(EnemyTable::kinds).map(|(id, kind)| (id, kind.name))
}

fn item_names() -> impl Iterator<Item = (u8, &'static str)> {
    Collectable::every().filter_map(|item| Some((item.0, item.name()?)))
}

/// For a name that is none of the `known`: the id that it spells, or the remedy.
fn unnamed_id(
    typed: &str,
    noun: &str,
    most: u8,
    known: impl Iterator<Item = (u8, &'static str)>,
) -> Result<u8, String> {
    if typed.starts_with(|first: char| first.is_ascii_digit()) {
        return number(typed, 0..=most);
    }
    let names: Vec<String> = known.map(|(_, name)| slug(name)).collect();
    let remedy = words::closest(typed, names.iter().map(String::as_str))
        .map_or("`roomwright list POOL --of kinds` names them all".into(), |name| format!("did you mean `{name}`?"));
    Err(format!("there is no {noun} `{typed}`; {remedy}"))
}

pub(super) fn enemy_named(name: &str, table: EnemyTable) -> Result<u8, String> {
    static IDS: LazyLock<[ByName<u8>; 3]> =
        LazyLock::new(|| EnemyTable::ALL.map(|table| ByName::new(enemy_names(table))));
    let noun = if table == EnemyTable::Great { "Great Palace enemy" } else { "regular palace enemy" };
    IDS[table as usize].get(name).map_or_else(|| unnamed_id(name, noun, 0x3F, enemy_names(table)), Ok)
}

pub(super) fn item_named(name: &str) -> Result<Collectable, String> {
    static IDS: LazyLock<ByName<u8>> = LazyLock::new(|| ByName::new(item_names()));
    IDS.get(name).map_or_else(|| unnamed_id(name, "item", u8::MAX, item_names()), Ok).map(Collectable)
}

impl ElementKind {
    /// `floor`, `object`, `item`, `lava`, `elevator`, `skip`, `special` or `enemy`.
    pub fn category(self) -> &'static str {
        match self {
            Self::Floor { .. } => "floor",
            Self::Object { .. } => "object",
            Self::Item(_) => "item",
            Self::Lava => "lava",
            Self::Elevator { .. } => "elevator",
            Self::PageSkip { .. } => "skip",
            Self::Special { .. } => "special",
            Self::Enemy { .. } => "enemy",
        }
    }

    /// Its name within its category; an id in hexadecimal when it has no other.
    pub fn name(self, table: EnemyTable) -> String {
        let (id, name) = match self {
            Self::Object { kind, .. } => return slug(kind.name()),
            Self::Item(item) => (item.0, item.name()),
            Self::Enemy { id, .. } => (id, enemy_names(table).find(|(own, _)| *own == id).map(|(_, name)| name)),
            _ => return self.category().into(),
        };
        name.map_or_else(|| format!("0x{id:02X}"), slug)
    }
}

/// One entry of the [`catalogue`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ElementTemplate {
    /// The smallest one, at the top left.
    pub thing: RoomElement,
    /// Whether it can be made larger.
    pub stretches: bool,
}

/// Every kind of thing that a room of this table's palaces can hold.
pub fn catalogue(table: EnemyTable) -> Vec<ElementTemplate> {
    let great = table == EnemyTable::Great;
    let fixed = |kind| ElementTemplate { thing: RoomElement::new(kind, 0, 0), stretches: false };
    let mut entries = vec![
        fixed(ElementKind::Floor { code: super::USUAL_FLOOR }),
        ElementTemplate { stretches: true, ..fixed(ElementKind::Lava) },
        fixed(ElementKind::Elevator { lift: 0 }),
    ];
    for object_kind in object_kinds(great).filter(|kind| *kind != ObjectKind::Unknown) {
        let kind = ElementKind::Object { kind: object_kind, form: None };
        if let Some((id, Object { width, height, .. })) = ids_of(object_kind, 0, great).next()
            && entries.iter().all(|entry| entry.thing.kind != kind)
        {
            let thing = RoomElement { width, height, ..RoomElement::new(kind, 0, 0) };
            entries.push(ElementTemplate { thing, stretches: super::stretches(id, object_kind) });
        }
    }
    entries.extend(Collectable::every().map(|item| fixed(ElementKind::Item(item))));
    entries.extend(table.kinds().map(|(id, _)| fixed(ElementKind::Enemy { id, spawned: false })));
    entries
}
