//! Edits by meaning: rooms and things added, copied, flipped, joined and removed.

use roomwright_core::{Changes, Error, Operation, Result, words};

use super::{Edit, change_following};
use crate::pool::{
    file::RoomRecord,
    model::{ElementKind, Exits, Group, Room, RoomElement, RoomField, elements::number},
    records::select::{Of, RoomSelection},
};

/// What `edit` can do to a pool. Rooms are selected with `--room` or `--where`, and things with `--where`.
pub const OPERATIONS: &[Operation] = &[
    Operation::new(
        "add-room",
        "NAME [PALACE]",
        "Add a bare corridor at the end of the pool; PALACE is 7 for the Great Palace",
    ),
    Operation::new("copy", "NEW_NAME", "Add a copy of the selected room"),
    Operation::new("mirror", "[NEW_NAME]", "Flip the selected rooms or, with a name, add a flipped copy of one"),
    Operation::new("remove-room", "", "Remove the selected rooms, each with its other half"),
    Operation::new(
        "add",
        "THING",
        "Place a thing in the selected rooms: bricks 10,8 4x2, enemy bot 30,9, floor 20 open 1-8",
    ),
    Operation::new("move", "RIGHT DOWN", "Move the selected things by so many columns and rows"),
    Operation::new("remove", "", "Remove the selected things"),
    Operation::new(
        "split",
        "NEW_NAME EXITS",
        "Make the selected room a segmented one, whose new second half takes these exits",
    ),
    Operation::new("join", "", "Make the halves of the selected segmented room one room again"),
    Operation::new("remove-key", "KEY", "Remove a key that has no meaning from the selected rooms"),
    Operation::new("upgrade", "", "Convert a pool of one of the Randomizer's oldest shapes to today's"),
];

/// Runs one of the [`OPERATIONS`].
pub fn run(selection: &RoomSelection<'_>, name: &str, arguments: &[String]) -> Result<Changes> {
    let mut edit = selection.pool.edit();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let hint = "with --room NAME or --where FIELD=VALUE";
    match (name, arguments.as_slice()) {
        ("upgrade", []) => {}
        ("add-room", [name, palace @ ..]) if palace.len() <= 1 => {
            add_room(&mut edit, name, palace.first().unwrap_or(&""))?
        }
        ("remove-key", [key]) => remove_key(&mut edit, &selection.some_rooms()?, key)?,
        ("remove" | "move", _) if selection.of == Of::Rooms => {
            let instead = if name == "remove" { ", or use `remove-room`" } else { "" };
            return Err(Error::usage(format!(
                "`{name}` is for things: add --where command=N, enemy=N or kind=NAME{instead}"
            )));
        }
        _ if !selection.is_narrowed()
            && selection.pool.rooms().len() > 1
            && !["add-room", "remove-key"].contains(&name) =>
        {
            return Err(Error::usage(format!("say which rooms `{name}` is for, {hint}")));
        }
        ("remove", []) => edit.change_selected(selection, |_, _| Ok(None))?,
        ("move", [right, down]) => {
            let [right, down] = [right, down].map(|steps| number(steps, -63..=63).map_err(Error::usage));
            let (right, down): (isize, isize) = (right?, down?);
            edit.change_selected(selection, |mut thing, table| {
                thing.set("x", &(thing.x as isize + right).to_string(), table)?;
                if thing.kind.has_row() {
                    thing.set("y", &(thing.y as isize + down).to_string(), table)?;
                }
                Ok(Some(thing))
            })?;
        }
        ("add", [_, ..]) => {
            for index in whole_rooms(&edit, selection)? {
                edit.change_things(index, |things, table| {
                    RoomElement::parse(&arguments.join(" "), table).map(|new| place(things, new))
                })?;
            }
        }
        ("remove-room", []) => {
            for index in selection.some_rooms()? {
                halves(&edit, index).into_iter().for_each(|half| edit.remove(half));
            }
        }
        ("mirror", []) => {
            for index in
                whole_rooms(&edit, selection)?.into_iter().flat_map(|index| halves(&edit, index)).collect::<Vec<_>>()
            {
                edit.entry(index)?.room = mirrored(&edit, index)?;
            }
        }
        ("copy" | "mirror", [new_name]) => copy(&mut edit, selection, new_name, name == "mirror")?,
        ("split", [new_name, exits @ ..]) if !exits.is_empty() => {
            split(&mut edit, selection, new_name, &exits.join(","))?
        }
        ("join", []) => whole_rooms(&edit, selection)?.into_iter().try_for_each(|index| join(&mut edit, index))?,
        _ => return Err(Operation::misused(OPERATIONS, name)),
    }
    edit.finish()
}

/// A room, or its two halves with the first one first.
fn halves(edit: &Edit<'_>, index: usize) -> Vec<usize> {
    let mut halves: Vec<usize> = [index].into_iter().chain(edit.other_half(index)).collect();
    halves.sort_by_key(|&half| (!edit.pool.rooms()[half].enabled, half));
    halves
}

/// The selected rooms, with each segmented room once, as its first half.
fn whole_rooms(edit: &Edit<'_>, selection: &RoomSelection<'_>) -> Result<Vec<usize>> {
    let rooms: std::collections::BTreeSet<usize> =
        selection.some_rooms()?.into_iter().map(|index| halves(edit, index)[0]).collect();
    Ok(rooms.into_iter().collect())
}

fn one_room(edit: &Edit<'_>, selection: &RoomSelection<'_>) -> Result<usize> {
    match whole_rooms(edit, selection)?[..] {
        [index] => Ok(index),
        ref many => Err(Error::usage(format!(
            "this is for one room, and {} are selected; name it with --room",
            words::count(many.len(), "room")
        ))),
    }
}

/// A column has one floor, so a new one takes the place of the old.
fn place(things: &mut Vec<RoomElement>, new: RoomElement) {
    let is_floor = |thing: &RoomElement| matches!(thing.kind, ElementKind::Floor { .. });
    match things.iter_mut().rfind(|own| is_floor(own) && is_floor(&new) && own.x == new.x) {
        Some(floor) => *floor = new,
        None => things.push(new),
    }
}

fn set_field(room: &mut Room, field: &str, value: &str) -> Result<()> {
    RoomField::named(field).map_or(Ok(()), |attribute| attribute.set(room, value)).map_err(Error::usage)
}

fn add_room(edit: &mut Edit<'_>, name: &str, palace: &str) -> Result<()> {
    edit.require_free(name)?;
    let mut room = Room::blank(name);
    set_field(&mut room, "palace", palace)?;
    set_field(&mut room, "exits", "left, right")?;
    let lines = ["floor 0 doorway", "floor 2 open 2-10", "floor 62 doorway"]
        .map(|line| RoomElement::parse(line, room.enemy_table()));
    lines
        .into_iter()
        .collect::<Result<Vec<_>, _>>()
        .and_then(|things| room.set_layout(&things, true))
        .map_err(Error::usage)?;
    edit.add(room.into(), None);
    Ok(())
}

fn remove_key(edit: &mut Edit<'_>, rooms: &[usize], key: &str) -> Result<()> {
    let pool = edit.pool;
    let having: Vec<usize> = rooms.iter().copied().filter(|&index| pool.property(index, key).is_some()).collect();
    if crate::pool::file::field_named(key).is_some() {
        return Err(Error::usage(format!("`{key}` has a meaning; change it with `set`")));
    } else if having.is_empty() {
        return Err(Error::refused(format!("no selected room has the key `{key}`")));
    }
    having.into_iter().try_for_each(|index| {
        edit.entry(index).map(|entry| entry.unknown.retain(|own, _| !own.eq_ignore_ascii_case(key)))
    })
}

fn mirrored(edit: &Edit<'_>, index: usize) -> Result<Room> {
    let room = &edit.pool.rooms()[index];
    let refusal = |cause: &dyn std::fmt::Display| {
        Error::refused(format!("{} cannot be flipped: {cause}", edit.pool.label(index)))
    };
    if let Some(obstacle) = room.mirror_obstacle() {
        return Err(refusal(&obstacle));
    }
    let mirrored = room.mirrored().map_err(|error| refusal(&error))?;
    // The label is for rooms of one layout, which this one no longer has.
    Ok(Room { duplicate_group: String::new(), ..mirrored })
}

fn copy(edit: &mut Edit<'_>, selection: &RoomSelection<'_>, name: &str, flipped: bool) -> Result<()> {
    let halves = halves(edit, one_room(edit, selection)?);
    let names = [name.to_owned(), format!("{name} (second half)")];
    for (place, &half) in halves.iter().enumerate() {
        edit.require_free(&names[place])?;
        let mut entry = edit.pool.entry(half)?;
        if flipped {
            entry.room = mirrored(edit, half)?;
        }
        let room = &mut entry.room;
        (room.name, room.linked_room_name) =
            (names[place].clone(), (halves.len() == 2).then(|| names[1 - place].clone()));
        // An original palace is found by these, and has no place for a copy.
        if room.group == Group::Vanilla {
            (room.group, room.map, room.memory_address) = (Group::V5_0, 0, 0);
        }
        edit.add(entry, Some(half));
    }
    Ok(())
}

fn split(edit: &mut Edit<'_>, selection: &RoomSelection<'_>, name: &str, exits: &str) -> Result<()> {
    let index = one_room(edit, selection)?;
    edit.require_free(name)?;
    let RoomRecord { room: first, unknown } = edit.pool.entry(index)?;
    let mut second = Room {
        name: name.into(),
        linked_room_name: Some(first.name.clone()),
        enabled: false,
        has_item: false,
        is_drop_zone: false,
        ..first.clone()
    };
    set_field(&mut second, "exits", exits)?;
    let kept = second.exits().sides().fold(first.exits(), Exits::without);
    let cause = match () {
        () if first.linked_room_name.is_some() => "is a segmented room already".into(),
        () if edit.pool.find(&first.name).is_err() || first.name.trim().is_empty() => {
            "needs a name of its own first".into()
        }
        () if second.exits() == Exits::NONE || kept.union(second.exits()) != first.exits() => {
            format!("has these exits to give: {}", first.exits())
        }
        () if kept == Exits::NONE => "would have no exit left".into(),
        () => {
            let room = &mut edit.entry(index)?.room;
            room.set_exits(kept);
            room.linked_room_name = Some(name.into());
            edit.add(RoomRecord { room: second, unknown }, Some(index));
            return Ok(());
        }
    };
    Err(Error::refused(format!("{} {cause}", edit.pool.label(index))))
}

fn join(edit: &mut Edit<'_>, index: usize) -> Result<()> {
    let pool = edit.pool;
    let other = edit
        .other_half(index)
        .ok_or_else(|| Error::refused(format!("{} is not a segmented room", pool.label(index))))?;
    let second = &pool.rooms()[other];
    edit.remove(other);
    let whole = |room: &mut Room| {
        room.set_exits(room.exits().union(second.exits()));
        (room.linked_room_name, room.is_drop_zone) = (None, room.is_drop_zone || second.is_drop_zone);
        if !second.requirements.0.is_empty() {
            let both = room.requirements.table() & second.requirements.table();
            room.requirements = crate::pool::model::Requirements::from_table(both)
                .ok_or("nothing meets the requirements of both halves")?;
        }
        Ok(())
    };
    change_following(&mut edit.entry(index)?.room, whole).map_err(Error::refused)
}
