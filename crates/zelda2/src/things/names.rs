use roomwright_core::words;

use super::{Kind, Thing, ids_of, number};
use crate::bytes::{Collectable, EnemyTable, Object, ObjectKind};

/// A name as one word: `red-iron-knuckle`.
pub fn slug(name: &str) -> String {
    name.to_ascii_lowercase().replace(' ', "-")
}

/// Whether two names differ at most in letter case, spaces, hyphens and underscores.
pub fn same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| !matches!(byte, b' ' | b'-' | b'_')).map(|byte| byte.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

/// Each kind of object of regular palaces or of the Great Palace; some come more than once.
fn object_kinds(great: bool) -> impl Iterator<Item = ObjectKind> {
    (0..0x0F).chain((0x10..=0xF0).step_by(0x10)).map(move |id| Object::new(id, 0, great).kind)
}

pub(super) fn object_named(name: &str) -> Option<ObjectKind> {
    object_kinds(false).chain(object_kinds(true)).find(|kind| same_name(kind.name(), name))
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

fn id_named(typed: &str, noun: &str, most: u8, known: impl Iterator<Item = (u8, &'static str)>) -> Result<u8, String> {
    if typed.starts_with(|first: char| first.is_ascii_digit()) {
        return number(typed, 0..=most);
    }
    let mut passed = Vec::new();
    for (id, name) in known {
        if same_name(name, typed) {
            return Ok(id);
        }
        passed.push(name);
    }
    let names: Vec<String> = passed.into_iter().map(slug).collect();
    let remedy = words::closest(typed, names.iter().map(String::as_str))
        .map_or("`roomwright list POOL --of kinds` names them all".into(), |name| format!("did you mean `{name}`?"));
    Err(format!("there is no {noun} `{typed}`; {remedy}"))
}

pub(super) fn enemy_named(name: &str, table: EnemyTable) -> Result<u8, String> {
    let noun = if table == EnemyTable::Great { "Great Palace enemy" } else { "regular palace enemy" };
    id_named(name, noun, 0x3F, enemy_names(table))
}

pub(super) fn item_named(name: &str) -> Result<Collectable, String> {
    id_named(name, "item", u8::MAX, Collectable::every().filter_map(|item| Some((item.0, item.name()?))))
        .map(Collectable)
}

impl Kind {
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
pub struct Catalogued {
    /// The smallest one, at the top left.
    pub thing: Thing,
    /// Whether it can be made larger.
    pub stretches: bool,
}

/// Every kind of thing that a room of this table's palaces can hold.
pub fn catalogue(table: EnemyTable) -> Vec<Catalogued> {
    let great = table == EnemyTable::Great;
    let fixed = |kind| Catalogued { thing: Thing::new(kind, 0, 0), stretches: false };
    let mut entries = vec![
        fixed(Kind::Floor { code: super::USUAL_FLOOR }),
        Catalogued { stretches: true, ..fixed(Kind::Lava) },
        fixed(Kind::Elevator { lift: 0 }),
    ];
    for object_kind in object_kinds(great).filter(|kind| *kind != ObjectKind::Unknown) {
        let kind = Kind::Object { kind: object_kind, form: None };
        if let Some((id, Object { width, height, .. })) = ids_of(object_kind, 0, great).next()
            && entries.iter().all(|entry| entry.thing.kind != kind)
        {
            let thing = Thing { width, height, ..Thing::new(kind, 0, 0) };
            entries.push(Catalogued { thing, stretches: super::stretches(id, object_kind) });
        }
    }
    entries.extend(Collectable::every().map(|item| fixed(Kind::Item(item))));
    entries.extend(table.kinds().map(|(id, _)| fixed(Kind::Enemy { id, spawned: false })));
    entries
}
