//! What `--where`, `--room` and `--of` choose.

use std::str::FromStr;

use roomwright_core::{Comparison, Condition, Error, Filter, Result, Row, Settings, words};
use serde_json::{Value, json};

use crate::{
    game::{CommandKind, EnemyTable},
    pool::{
        file::{Pool, field_named},
        model::{ATTRIBUTES, ElementKind, Room, RoomElement, RoomField},
    },
};

/// What the rows are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Of {
    Rooms,
    /// Objects and enemies.
    Things,
    /// All that a layout places.
    Objects,
    Enemies,
    Kinds,
}

impl FromStr for Of {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let all = [
            ("rooms", Self::Rooms),
            ("things", Self::Things),
            ("objects", Self::Objects),
            ("enemies", Self::Enemies),
            ("kinds", Self::Kinds),
        ];
        let found = all.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(typed.trim()));
        found.map(|(_, of)| of).ok_or_else(|| words::suggest(typed, all.map(|(name, _)| name)))
    }
}

/// The fields of a room that are worked out from it, and cannot be set.
pub(crate) const SUMMARIES: [&str; 5] = ["pool_index", "role", "requires", "holds", "needsPatches"];
/// The fields of a thing's row, beside its room's `pool_index` and `name`.
pub(crate) const THING_FIELDS: [&str; 13] =
    ["command", "enemy", "category", "kind", "x", "y", "width", "height", "shape", "lift", "spawned", "id", "line"];

/// A thing, with its place among [`Room::things`] and its row.
pub(crate) struct Selected {
    pub at: usize,
    pub row: Row,
}

/// The rooms, or the things in them, that a verb applies to.
#[derive(Debug)]
pub struct RoomSelection<'a> {
    pub(crate) pool: &'a Pool,
    pub(crate) filter: Filter,
    pub(crate) of: Of,
    chosen: Option<Vec<usize>>,
}

pub(crate) fn summary(room: &Room, index: usize, field: &str) -> Option<Value> {
    Some(match SUMMARIES.into_iter().find(|own| own.eq_ignore_ascii_case(field))? {
        "pool_index" => json!(index),
        "role" => json!(room.role()),
        "requires" => json!(room.requirements.cell()),
        "holds" => {
            let mut kinds: Vec<String> =
                room.things().into_iter().flatten().map(|thing| thing.kind.name(room.enemy_table())).collect();
            kinds.sort_unstable();
            kinds.dedup();
            json!(kinds)
        }
        _ => json!(!room.patch_needs().is_empty()),
    })
}

/// A thing's fields, less its place in the room's bytes.
pub(crate) fn describe(thing: &RoomElement, table: EnemyTable, row: &mut Row) {
    let mut add = |field: &str, value: Value| row.insert(field.into(), value);
    add("category", json!(thing.kind.category()));
    add("kind", json!(thing.kind.name(table)));
    add("x", json!(thing.x));
    add("y", json!(thing.kind.has_row().then_some(thing.y)));
    add("width", json!(thing.width));
    add("height", json!(thing.height));
    match thing.kind {
        ElementKind::Floor { .. } => add("shape", json!(thing.shape())),
        ElementKind::Elevator { lift } => add("lift", json!(lift)),
        ElementKind::Enemy { spawned, .. } => add("spawned", json!(spawned)),
        _ => None,
    };
    let id = match (thing.kind, thing.command(table == EnemyTable::Great)) {
        (ElementKind::Enemy { id, .. }, _)
        | (_, Some(CommandKind::Object { id, .. } | CommandKind::Collectable { id, .. })) => Some(id),
        (_, Some(CommandKind::Floor { code })) => Some(code),
        _ => None,
    };
    add("id", json!(id));
    add("line", json!(thing.line(table)));
}

fn is_about_things(condition: &Condition) -> bool {
    THING_FIELDS.iter().any(|field| field.eq_ignore_ascii_case(&condition.field))
}

/// A condition in the spelling of the rows, so that `drop-zone=yes` and `group=V4_4` find what they mean.
fn respelt(mut condition: Condition) -> Condition {
    let is_summary = SUMMARIES.iter().any(|own| own.eq_ignore_ascii_case(&condition.field));
    if let Some(attribute) = RoomField::named(&condition.field).filter(|_| !is_summary) {
        condition.field = attribute.name.into();
        let mut room = Room::blank("");
        let is_exact = matches!(condition.comparison, Comparison::Equal | Comparison::NotEqual);
        if is_exact && attribute.set(&mut room, &condition.value).is_ok() {
            match attribute.get(&room) {
                value @ (Value::Bool(_) | Value::Number(_) | Value::Null) => condition.value = value.to_string(),
                _ if ["group", "exits"].contains(&attribute.name) => {
                    condition.value = attribute.show(&room).replace("none", "")
                }
                _ => {}
            }
        }
    }
    condition
}

impl<'a> RoomSelection<'a> {
    /// Applies the `room` and `of` settings and a filter. A condition on a thing's own field selects things.
    pub fn new(pool: &'a Pool, filter: &Filter, settings: &Settings) -> Result<Self> {
        let of =
            settings.get("of")?.unwrap_or(if filter.0.iter().any(is_about_things) { Of::Things } else { Of::Rooms });
        if of == Of::Kinds {
            return Ok(Self { pool, filter: filter.clone(), of, chosen: None });
        }
        let filter = Filter(filter.0.iter().cloned().map(respelt).collect());
        let known = ATTRIBUTES.iter().map(|attribute| attribute.name).chain(SUMMARIES);
        let known = known.chain(THING_FIELDS.into_iter().filter(|_| of != Of::Rooms));
        filter
            .require_fields(known.clone())
            .or_else(|_| filter.require_fields(known.chain(unknown_keys(pool)).collect::<Vec<_>>()))?;
        Ok(Self { pool, filter, of, chosen: pool.chosen(settings)? })
    }

    /// Whether anything narrows it.
    pub(crate) fn is_narrowed(&self) -> bool {
        !self.filter.0.is_empty() || self.chosen.is_some()
    }

    fn room_value(&self, index: usize, field: &str) -> Option<Value> {
        let room = &self.pool.rooms()[index];
        summary(room, index, field).or_else(|| Some(RoomField::named(field)?.get(room))).or_else(|| {
            let entry = self.pool.entry(index).ok()?;
            entry.unknown.into_iter().find(|(key, _)| key.eq_ignore_ascii_case(field)).map(|(_, value)| value)
        })
    }

    /// The conditions on things, and those on rooms.
    fn filters(&self) -> [Filter; 2] {
        <[_; 2]>::from(self.filter.0.iter().cloned().partition(is_about_things)).map(Filter)
    }

    /// The rooms that meet the conditions on rooms.
    pub fn rooms(&self) -> Vec<usize> {
        let [_, filter] = self.filters();
        let is_chosen = |index: &usize| self.chosen.as_ref().is_none_or(|chosen| chosen.contains(index));
        let all = 0..self.pool.rooms().len();
        all.filter(is_chosen).filter(|&index| filter.accepts(|field| self.room_value(index, field))).collect()
    }

    /// Each room with selected things, and those things. Bytes that cannot be decoded have none.
    pub(crate) fn things(&self) -> impl Iterator<Item = (usize, Vec<Selected>)> {
        let [filter, _] = self.filters();
        let of_room = move |index: usize| {
            let room = &self.pool.rooms()[index];
            let layout =
                room.numbered_layout_things().into_iter().flatten().map(|(number, thing)| ("command", number, thing));
            let enemies = (0..)
                .zip(room.enemy_list().into_iter().flatten())
                .map(|(number, own)| ("enemy", number, RoomElement::of_enemy(own)));
            let selected = layout.chain(enemies).enumerate().filter_map(|(at, (place, number, thing))| {
                let fields = [("pool_index", json!(index)), ("name", json!(room.name)), (place, json!(number))];
                let mut row: Row = fields.into_iter().map(|(field, value)| (field.into(), value)).collect();
                describe(&thing, room.enemy_table(), &mut row);
                let is_wanted = self.of != if thing.is_enemy() { Of::Objects } else { Of::Enemies };
                (is_wanted && filter.accepts_row(&row)).then_some(Selected { at, row })
            });
            (index, selected.collect::<Vec<_>>())
        };
        self.rooms().into_iter().map(of_room).filter(|(_, selected)| !selected.is_empty())
    }

    /// The rooms, for an edit of whole rooms; an error if there is none.
    pub(crate) fn some_rooms(&self) -> Result<Vec<usize>> {
        let rooms = match self.of {
            Of::Kinds => return Err(Error::usage("the kinds are the game's, and cannot be changed".into())),
            Of::Rooms => self.rooms(),
            _ => self.things().map(|(index, _)| index).collect(),
        };
        if rooms.is_empty() { Err(self.filter.nothing_selected("room")) } else { Ok(rooms) }
    }
}

/// The keys without a meaning that some room has.
pub(crate) fn unknown_keys(pool: &Pool) -> std::collections::BTreeSet<&str> {
    let properties = (0..pool.rooms().len()).flat_map(|index| &pool.record(index).properties);
    properties.map(|property| pool.key(property)).filter(|key| field_named(key).is_none()).collect()
}
