//! Puts one room right behind an entrance, so that its author can play it.

use std::sync::Arc;

use roomwright_core::{
    Error, Result,
    graph::{RoomId, Side},
    words,
};

use super::{
    patch::Patch,
    write::{PatchWriter, refusal},
};
use crate::{
    game::{EnemyTable, GREAT_PALACE, rom_tables::Bank},
    palace::{Palace, PlacedRoom, Style},
    pool::{Exits, Pool, Room, RoomElement, RoomRole},
};

/// A palace of one room, behind a bare entrance hall that has a way in for each of the room's own.
#[derive(Clone, Debug)]
pub struct RoomTrial {
    /// The patch. It replaces one palace, and leaves the others alone.
    pub patch: Patch,
    /// How to reach the room, and what will differ from a randomized game. Each note is one sentence.
    pub notes: Vec<String>,
}

const HALL: RoomId = RoomId(0);

impl RoomTrial {
    /// Puts a room behind palace 1's entrance. A room of the Great Palace goes behind that palace's, since no other
    /// palace has its objects and enemies.
    pub fn new(pool: &Pool, index: usize) -> Result<Self> {
        let mut halves: Vec<usize> =
            [index].into_iter().chain(pool.linked_rooms()[index].filter(|&other| other != index)).collect();
        halves.sort_by_key(|&half| !pool.rooms()[half].enabled);
        let (room, label) = (&pool.rooms()[halves[0]], pool.label(halves[0]));
        let number = if room.is_great() { GREAT_PALACE } else { 1 };
        let links = [None; 4];
        let place = |record, pool_index, map| PlacedRoom { record, pool_index, map, at: None, links, mirrored: false };
        let mut rooms = vec![place(Arc::default(), 0, 0)];
        rooms.extend(halves.iter().map(|&half| place(pool.rooms()[half].clone(), half, 1)));

        let (mut hall_links, mut hall_exits, mut ways) = ([None; 4], Exits::NONE, Vec::new());
        for (at, half) in RoomId::enumerate(&mut rooms).skip(1) {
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
        if ways.is_empty() && !room.is_entrance {
            return Err(Error::refused(format!("{label} has no way in; give it an exit, or make it a drop zone")));
        }
        let is_fallen_into = rooms.iter().any(|half| half.exits().has_drop());
        let hall = hall(hall_exits, is_fallen_into, room).map_err(Error::refused)?;
        rooms[HALL] = PlacedRoom { links: hall_links, ..place(Arc::new(hall), 0, 0) };

        let palace = Palace { number, style: Style::Reconstructed, rooms };
        let mut writer = PatchWriter::default();
        writer.write(&[&palace], Bank::replacing_only(number), room.is_great());
        let patch = writer
            .finish()
            .map_err(|fit_errors| refusal(&label, &fit_errors, "`check` explains what is wrong with the room"))?;
        Ok(Self { patch, notes: notes(room, &label, &ways) })
    }
}

fn hall(exits: Exits, is_fallen_into: bool, room: &Room) -> Result<Room, String> {
    let parts = [
        (true, "floor 0 doorway"),
        (true, "floor 2 open 2-10"),
        (exits.has(Side::Right), "floor 62 doorway"),
        (!exits.has(Side::Right), "floor 62 wall"),
        (is_fallen_into, "floor 16 open 1-10 sky"),
        (is_fallen_into, "floor 48 open 2-10"),
        (exits.has_drop(), "pit 23,11 2x2"),
        (exits.has(Side::Up), "pit 7,0 2x13"),
        (exits.has_elevator(), "elevator 7"),
        (exits.has(Side::Up) && !exits.has_two_way(Side::Down), "bricks 7,11 2x2"),
        (!exits.has(Side::Up) && exits.has_two_way(Side::Down), "pit 7,11 2x2"),
    ];
    let mut hall = Room {
        palace_number: room.palace_number.filter(|_| room.is_great()),
        is_entrance: !room.is_entrance,
        elevator_screen: if exits.has_elevator() { 0 } else { -1 },
        ..Room::blank("the hall")
    };
    let lines =
        parts.iter().filter(|(wanted, _)| *wanted).map(|(_, line)| RoomElement::parse(line, hall.enemy_table()));
    hall.set_layout(&lines.collect::<Result<Vec<_>, _>>()?, true)?;
    hall.set_exits(exits);
    Ok(hall)
}

fn notes(room: &Room, label: &str, ways: &[&str]) -> Vec<String> {
    let palace = if room.is_great() { "the Great Palace" } else { "palace 1" };
    let mut notes = vec![if room.is_entrance {
        format!("Start a new game and enter {palace}: {label} is its entrance.")
    } else {
        let ways = words::list(ways, "or");
        format!("Start a new game, enter {palace}, and {ways} to reach {label}. Its exits lead back to the hall.")
    }];
    let others = [
        (
            room.is_great(),
            "Only the Great Palace has its objects and enemies, so the room cannot be placed in palace 1.",
        ),
        (room.role() == RoomRole::Boss && !room.is_great(), "Its boss will be palace 1's, Horsehead."),
        (room.role() == RoomRole::Item, "Its item will be palace 1's, the candle."),
        (
            room.enemy_table() == EnemyTable::Second,
            "The room is for palace 3, 4 or 6, so it will show palace 1's enemies with the same ids.",
        ),
    ];
    notes.extend(others.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.into()));
    if !room.requirements.0.is_empty() {
        notes.push(format!("Passing the room needs {}, which a new game lacks.", room.requirements));
    }
    notes.extend(room.patch_needs().iter().map(|need| format!("Without the Randomizer's code patches, {need}.")));
    notes
}
