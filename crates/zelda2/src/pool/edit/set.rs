//! `set`: fields of rooms, or of the things in them.

use roomwright_core::{Assignment, Changes, Error, Result, words};
use serde_json::Value;

use super::{Edit, change_following};
use crate::{
    game::{EnemyTable, Sideview},
    pool::{
        checks::slip_for,
        model::{ATTRIBUTES, Room, RoomElement, RoomField},
        records::select::{Of, RoomSelection, SUMMARIES, unknown_keys},
    },
};

const THING_DETAILS: [&str; 9] = ["kind", "x", "y", "width", "height", "shape", "lift", "spawned", "line"];

/// Sets fields of the selected rooms or things. `tags+=A` and `tags-=A` add to a list and take from it.
pub fn set(selection: &RoomSelection<'_>, assignments: &[Assignment]) -> Result<Changes> {
    let mut edit = selection.pool.edit();
    if selection.of == Of::Rooms {
        let rooms = selection.some_rooms()?;
        assignments.iter().try_for_each(|assignment| set_rooms(&mut edit, &rooms, assignment))?;
    } else {
        let is_detail = |field: &str| THING_DETAILS.iter().any(|own| own.eq_ignore_ascii_case(field));
        if let Some(Assignment { field, .. }) = assignments.iter().find(|own| !is_detail(&own.field)) {
            return Err(Error::usage(format!(
                "a thing has no `{field}` to set; {}",
                words::suggest(field, THING_DETAILS)
            )));
        }
        edit.change_selected(selection, |thing, table| set_thing(thing, assignments, table).map(Some))?;
    }
    edit.finish()
}

fn set_thing(mut thing: RoomElement, assignments: &[Assignment], table: EnemyTable) -> Result<RoomElement, String> {
    for Assignment { field, value } in assignments {
        match field.to_ascii_lowercase().as_str() {
            "line" => thing = RoomElement::parse(value, table)?,
            "kind" => thing.rename(value, table)?,
            detail => thing.set(detail, value, table)?,
        }
    }
    Ok(thing)
}

fn set_rooms(edit: &mut Edit<'_>, rooms: &[usize], Assignment { field, value }: &Assignment) -> Result<()> {
    let (name, sign) =
        field.strip_suffix(['+', '-']).map_or((field.as_str(), None), |name| (name, field.chars().last()));
    let Some(attribute) = RoomField::named(name) else { return set_unknown_key(edit, rooms, field, value) };
    match rooms {
        _ if attribute.name != "name" => {}
        [index] if edit.pool.rooms()[*index].name == *value => {}
        [_] => edit.require_free(value)?,
        _ => {
            return Err(Error::usage(format!(
                "names are unique, and {} are selected; narrow it with --where",
                words::count(rooms.len(), "room")
            )));
        }
    }
    let value = if attribute.name == "linkedRoomName" && value == "null" { "" } else { value };
    if attribute.name == "linkedRoomName" && !value.trim().is_empty() {
        require_other_room(edit, rooms, value)?;
    }
    let change = |room: &mut Room| match sign {
        Some(sign) => change_list(attribute, room, value, sign == '+'),
        None if attribute.name == "exits" => change_following(room, |room| attribute.set(room, value)),
        None => attribute.set(room, value).and_then(|()| require_decodable(attribute, room)),
    };
    rooms
        .iter()
        .try_for_each(|&index| edit.change(index, |room| change(room).map_err(|cause| format!("{name}: {cause}"))))
}

/// The text form can hold bytes that cannot be decoded, since pools do; nobody means to set them.
fn require_decodable(attribute: &RoomField, room: &Room) -> Result<(), String> {
    let fault = match attribute.name {
        "sideviewData" => room.layout().err(),
        "enemies" => room.enemy_list().err(),
        "mirrorSideviewData" if !room.mirror_sideview_data.is_empty() => {
            Sideview::decode(&room.mirror_sideview_data).err()
        }
        _ => None,
    };
    fault.map_or(Ok(()), |fault| Err(format!("these bytes cannot be decoded: {fault}")))
}

fn require_other_room(edit: &Edit<'_>, rooms: &[usize], name: &str) -> Result<()> {
    let names = || edit.pool.rooms().iter().map(|room| room.name.as_str());
    if rooms.iter().any(|&index| edit.pool.rooms()[index].name == name) {
        return Err(Error::usage(format!("`{name}` cannot link to itself; name its other half")));
    } else if names().any(|own| own == name) {
        return Ok(());
    }
    let remedy = words::closest(name, names())
        .map_or("add it first, or use `edit … split`".into(), |closest| format!("did you mean `{closest}`?"));
    Err(Error::refused(format!("there is no room `{name}` to link to; {remedy}")))
}

fn change_list(attribute: &RoomField, room: &mut Room, value: &str, adds: bool) -> Result<(), String> {
    let mut given = room.clone();
    attribute.set(&mut given, value)?;
    let (Value::Array(mut items), Value::Array(given)) = (attribute.get(room), attribute.get(&given)) else {
        return Err("only a list can be added to or taken from".into());
    };
    let new: Vec<Value> = given.iter().filter(|item| adds && !items.contains(item)).cloned().collect();
    items.retain(|item| adds || !given.contains(item));
    items.extend(new);
    change_following(room, |room| attribute.set(room, &Value::from(items).to_string()))
}

/// A key without a meaning can be set only if the pool has it already, since a new one is most likely a slip.
fn set_unknown_key(edit: &mut Edit<'_>, rooms: &[usize], field: &str, value: &str) -> Result<()> {
    let Some(key) = unknown_keys(edit.pool).into_iter().find(|key| key.eq_ignore_ascii_case(field)) else {
        let is = |known: &[&str]| known.iter().any(|own| own.eq_ignore_ascii_case(field));
        return Err(Error::usage(match field {
            _ if is(&SUMMARIES) => format!("`{field}` follows from the room, and cannot be set"),
            _ if is(&THING_DETAILS) => {
                format!("`{field}` is a thing's; select one, such as with --where enemy=0 or --where command=3")
            }
            _ => format!(
                "a room has no field `{field}`; {}",
                words::suggest(field, ATTRIBUTES.iter().map(|own| own.name))
            ),
        }));
    };
    if let Some(meant) = slip_for(key) {
        return Err(Error::usage(format!(
            "the Randomizer ignores the key `{key}`, which this pool has by a slip; did you mean `{meant}`?"
        )));
    }
    let value: Value = serde_json::from_str(value).unwrap_or_else(|_| value.into());
    rooms
        .iter()
        .try_for_each(|&index| edit.entry(index).map(|entry| entry.unknown.extend([(key.into(), value.clone())])))
}

impl Edit<'_> {
    /// Changes what a room holds, as [`Room::things`] lists it.
    pub fn change_things(
        &mut self,
        index: usize,
        change: impl FnOnce(&mut Vec<RoomElement>, EnemyTable) -> Result<(), String>,
    ) -> Result<()> {
        let change = |room: &mut Room| {
            let before =
                room.things().map_err(|error| format!("its bytes cannot be decoded: {error}; `check` says more"))?;
            let mut things = before.clone();
            change(&mut things, room.enemy_table())?;
            let layout = |things: &[RoomElement]| -> Vec<RoomElement> {
                things.iter().filter(|thing| !thing.is_enemy()).copied().collect()
            };
            if layout(&things) != layout(&before) {
                room.set_layout(&things, layout(&before).is_sorted_by_key(|thing| thing.x))?;
            }
            room.set_enemies(&things)
        };
        self.change(index, |room| change_following(room, change))
    }

    /// Replaces each selected thing, or removes it for `None`.
    pub(super) fn change_selected(
        &mut self,
        selection: &RoomSelection<'_>,
        change: impl Fn(RoomElement, EnemyTable) -> Result<Option<RoomElement>, String>,
    ) -> Result<()> {
        let mut done = std::collections::HashSet::new();
        for (index, selected) in selection.things() {
            // The other half has the change already.
            if self.other_half(index).is_some_and(|other| done.contains(&other)) {
                continue;
            }
            done.insert(index);
            self.change_things(index, |things, table| {
                for at in selected.iter().rev().map(|own| own.at) {
                    let new = change(things[at], table)?;
                    things.splice(at..=at, new);
                }
                Ok(())
            })?;
        }
        if done.is_empty() { Err(selection.filter.nothing_selected("object or enemy")) } else { Ok(()) }
    }
}
