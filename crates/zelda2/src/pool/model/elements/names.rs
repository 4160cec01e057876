use std::sync::LazyLock;

use roomwright_core::words;

use super::{ElementKind, RoomElement, ids_of};
use crate::{
    game::{Collectable, EnemyTable, Object, ObjectKind},
    pool::model::{
        by_name::{ByName, same_name},
        number,
    },
};

pub(super) const LIST_KINDS: &str = "use `list` with the option `table` set to `kinds` to see all names";

/// A name as one word: `red-iron-knuckle`.
pub fn slug(name: &str) -> String {
    name.to_ascii_lowercase().replace(' ', "-")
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

/// A regular room may use the names of either regular table; the room's own table comes first.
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

/// Parses an id, for a name that is not among `known`. The error suggests a name.
fn unnamed_id(
    typed: &str,
    noun: &str,
    most: u8,
    known: impl Iterator<Item = (u8, &'static str)>,
) -> Result<u8, String> {
    if typed.starts_with(|first: char| first.is_ascii_digit()) {
        return number(typed, 0, most.into());
    }
    let names: Vec<String> = known.map(|(_, name)| slug(name)).collect();
    let remedy = words::closest(typed, names.iter().map(String::as_str))
        .map_or(LIST_KINDS.into(), |name| format!("did you mean `{name}`?"));
    Err(format!("unknown {noun} `{typed}`; {remedy}"))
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

    /// Its name within its category; an id in hexadecimal if it has no name.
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
    /// The smallest element of the kind, at the top left.
    pub element: RoomElement,
    /// Whether it can be made larger.
    pub stretches: bool,
}

/// Every kind of element that a room of this table's palaces can hold.
pub fn catalogue(table: EnemyTable) -> Vec<ElementTemplate> {
    let great = table == EnemyTable::Great;
    let fixed = |kind| ElementTemplate { element: RoomElement::new(kind, 0, 0), stretches: false };
    let mut templates = vec![
        fixed(ElementKind::Floor { code: super::USUAL_FLOOR }),
        ElementTemplate { stretches: true, ..fixed(ElementKind::Lava) },
        fixed(ElementKind::Elevator { lift: 0 }),
    ];
    for object_kind in object_kinds(great).filter(|kind| *kind != ObjectKind::Unknown) {
        let kind = ElementKind::Object { kind: object_kind, form: None };
        if let Some((id, Object { width, height, .. })) = ids_of(object_kind, 0, great).next()
            && templates.iter().all(|template| template.element.kind != kind)
        {
            let element = RoomElement { width, height, ..RoomElement::new(kind, 0, 0) };
            templates.push(ElementTemplate { element, stretches: super::stretches(id, object_kind) });
        }
    }
    templates.extend(Collectable::every().map(|item| fixed(ElementKind::Item(item))));
    templates.extend(table.kinds().map(|(id, _)| fixed(ElementKind::Enemy { id, spawned: false })));
    templates
}

/// The usual spelling of a kind's name or id, in any palace.
pub(crate) fn kind_name(typed: &str) -> Result<String, String> {
    static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let named = |table| catalogue(table).into_iter().map(move |template| template.element.kind.name(table));
        let unlisted = ["skip", "special", "unknown-object"].map(String::from);
        EnemyTable::ALL.into_iter().flat_map(named).chain(unlisted).collect()
    });
    match NAMES.iter().find(|name| same_name(name, typed)) {
        Some(name) => Ok(name.clone()),
        None => unnamed_id(typed, "kind", u8::MAX, NAMES.iter().map(|name| (0, name.as_str())))
            .map(|id| format!("0x{id:02X}")),
    }
}
