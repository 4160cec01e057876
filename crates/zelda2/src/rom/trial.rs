//! Puts one room right behind an entrance, so that its author can play it.

use std::sync::Arc;

use roomwright_core::{
    Error, Result,
    graph::{RoomId, Side},
    words,
};

use super::{
    patch::Patch,
    trial_start,
    write::{PatchWriter, refusal},
};
use crate::{
    game::{GREAT_PALACE, NUMBERS, Need, PalaceFacts, facts, rom_tables::Bank},
    palace::{Palace, PlacedRoom, Style, rom_obstacle},
    pool::{Exits, Pool, Room, RoomElement, RoomRole},
};

/// A palace of one room, behind a bare hall that has a way in for each of the room's own.
#[derive(Clone, Debug)]
pub struct RoomTrial {
    /// The patch. It replaces one palace and starts the game there. The other palaces stay as they are.
    pub patch: Patch,
    /// The number of that palace: the first that the room works in.
    pub palace: u8,
    /// The room's map number.
    pub map: u8,
    /// How to reach the room, and what the player has. Each note is one sentence.
    pub notes: Vec<String>,
}

const HALL: RoomId = RoomId(0);

impl RoomTrial {
    /// Makes the patch for a room of a pool.
    pub fn new(pool: &Pool, index: usize) -> Result<Self> {
        let mut indexes: Vec<usize> =
            [index].into_iter().chain(pool.linked_rooms()[index].filter(|&other| other != index)).collect();
        indexes.sort_by_key(|&half| !pool.rooms()[half].enabled);
        let halves: Vec<&Room> = indexes.iter().map(|&half| &*pool.rooms()[half]).collect();
        let (room, label) = (halves[0], pool.label(indexes[0]));
        let number = palace_for(room);

        // The game starts on the palace's first map, and continues there.
        let first_map = *PalaceFacts::of(number).original_maps().start();
        let (hall_map, map) = if room.is_entrance { (first_map + 1, first_map) } else { (first_map, first_map + 1) };
        let links = [None; 4];
        let place = |record, pool_index, map| PlacedRoom { record, pool_index, map, at: None, links, mirrored: false };
        let mut rooms = vec![place(Arc::default(), 0, hall_map)];
        rooms.extend(indexes.iter().map(|&half| place(pool.rooms()[half].clone(), half, map)));

        let (hall_exits, ways) = link_to_hall(&mut rooms);
        if ways.is_empty() && !room.is_entrance {
            return Err(Error::refused(format!("{label} has no way in; give it an exit, or make it a drop zone")));
        }
        rooms[HALL].record = Arc::new(hall(hall_exits, room).map_err(Error::refused)?);
        // A fall keeps the player's column, so it must not end in the hall, which may have a hole there.
        if let Some(above) = rooms.iter().skip(1).position(|half| half.exits().has_drop()) {
            rooms[above + 1].links[Side::Down as usize] = Some(RoomId(rooms.len()));
            let mut cellar = place(Arc::new(cellar(room).map_err(Error::refused)?), 0, first_map + 2);
            cellar.links[Side::Right as usize] = Some(HALL);
            rooms.push(cellar);
        }

        let palace = Palace { number, style: Style::Reconstructed, rooms };
        let mut writer = PatchWriter::default();
        writer.write(&[&palace], &Bank::replacing_only(number), room.is_great());
        trial_start::start_in(&mut writer.patch, number, first_map, &halves);
        let patch = writer
            .finish()
            .map_err(|fit_errors| refusal(&label, &fit_errors, "`check` explains what is wrong with the room"))?;
        Ok(Self { patch, palace: number, map, notes: notes(&halves, &label, number, &ways) })
    }
}

fn palace_for(room: &Room) -> u8 {
    let first_that_works = || (1..GREAT_PALACE).find(|&number| rom_obstacle(room, number).is_none());
    room.palace_number.filter(|own| NUMBERS.contains(own)).or_else(first_that_works).unwrap_or(1)
}

/// Links the halves, which follow the hall in `rooms`, with the hall. Returns the hall's exits, and how to take each.
fn link_to_hall(rooms: &mut [PlacedRoom]) -> (Exits, Vec<&'static str>) {
    let (mut hall_links, mut hall_exits, mut ways) = ([None; 4], Exits::NONE, Vec::new());
    for (at, half) in RoomId::enumerate(&mut *rooms).skip(1) {
        let exits = half.exits();
        exits.sides().for_each(|side| half.links[side as usize] = Some(HALL));
        // The hall's left edge is the way outside, unless a half has no other way in.
        let needs_left =
            !half.record.is_drop_zone && exits.sides().all(|side| side == Side::Right || !exits.has_two_way(side));
        let entries = exits.sides().filter(|&side| exits.has_two_way(side) && (side != Side::Right || needs_left));
        let fall = half.record.is_drop_zone.then_some((Side::Down, true));
        for (side, is_fall) in entries.map(|side| (side.opposite(), false)).chain(fall) {
            if !hall_exits.has(side) {
                hall_exits = if is_fall { hall_exits.with_drop() } else { hall_exits.with(side) };
                hall_links[side as usize] = Some(at);
                let way = ["walk back left", "walk right", "take the elevator up", "take the elevator down"];
                ways.push(if is_fall { "fall down the hole" } else { way[side as usize] });
            }
        }
    }
    rooms[HALL].links = hall_links;
    (hall_exits, ways)
}

fn hall(exits: Exits, room: &Room) -> Result<Room, String> {
    let parts = [
        (true, "floor 0 doorway"),
        (true, "floor 2 open 2-10"),
        (exits.has(Side::Right), "floor 62 doorway"),
        (!exits.has(Side::Right), "floor 62 wall"),
        (exits.has_drop(), "pit 23,11 2x2"),
        (exits.has(Side::Up), "pit 7,0 2x13"),
        (exits.has_elevator(), "elevator 7"),
        (exits.has(Side::Up) && !exits.has_two_way(Side::Down), "bricks 7,11 2x2"),
        (!exits.has(Side::Up) && exits.has_two_way(Side::Down), "pit 7,11 2x2"),
    ];
    let lines = parts.into_iter().filter(|(wanted, _)| *wanted).map(|(_, line)| line);
    let elevator_screen = if exits.has_elevator() { 0 } else { -1 };
    Ok(Room { is_entrance: !room.is_entrance, elevator_screen, ..bare_room("the hall", exits, lines, room)? })
}

/// Where a fall from the room ends: a level floor under an open ceiling.
fn cellar(room: &Room) -> Result<Room, String> {
    let lines = ["floor 0 wall", "floor 2 open 1-10 sky", "floor 62 doorway"];
    Ok(Room { is_drop_zone: true, ..bare_room("the cellar", Exits::NONE.with(Side::Right), lines, room)? })
}

/// A room without enemies, for the same kind of palace as `like`.
fn bare_room<'a>(
    name: &str,
    exits: Exits,
    lines: impl IntoIterator<Item = &'a str>,
    like: &Room,
) -> Result<Room, String> {
    let mut room = Room { palace_number: like.palace_number.filter(|_| like.is_great()), ..Room::blank(name) };
    let elements = lines.into_iter().map(|line| RoomElement::parse(line, room.enemy_table()));
    room.set_layout(&elements.collect::<Result<Vec<_>, _>>()?, true)?;
    room.set_exits(exits);
    Ok(room)
}

fn notes(halves: &[&Room], label: &str, palace_number: u8, ways: &[&str]) -> Vec<String> {
    let (room, palace, own) = (halves[0], facts::name(palace_number), PalaceFacts::of(palace_number));
    let mut notes = vec![if room.is_entrance {
        format!("Start a new game. It begins in {label}, as the entrance of {palace}.")
    } else {
        format!("Start a new game. It begins in a hall of {palace}; {} to reach {label}.", words::list(ways, "or"))
    }];
    notes.push(match halves.iter().any(|half| half.exits().has_drop()) {
        true => "The room's drop ends in a cellar. The cellar and the room's other exits lead to the hall.".into(),
        false => "The room's exits lead to the hall.".into(),
    });
    notes.push("You have every spell, and the items and sword moves that the room requires.".into());
    match (room.role(), &own.item) {
        (RoomRole::Boss, _) if !room.is_great() => notes.push(format!("The boss is that of {palace}, {}.", own.boss)),
        (RoomRole::Item, Some(item)) => notes.push(format!("The item is that of {palace}, the {item}.")),
        _ => {}
    }
    if halves.iter().any(|half| half.requirements.needs().any(|need| need == Need::DASH)) {
        notes.push("The room names Dash, which only the Randomizer's game has.".into());
    }
    notes
}
