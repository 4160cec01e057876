//! What a palace should be in the game: each map's room and neighbours.

use std::{collections::BTreeMap, path::Path};

use roomwright_core::{Files, graph::Side};
use roomwright_playtest::{Entry, Game, original_rom, ram};
use roomwright_zelda2::{
    palace::Palace,
    pool::{Exits, Room},
    rom::Rom,
};

pub struct PalacePlan {
    pub number: u8,
    pub maps: BTreeMap<u8, MapPlan>,
}

/// One map. A segmented room has the exits of both halves.
pub struct MapPlan {
    pub room: Room,
    pub exits: Exits,
    /// The map on each side, in the order of [`Side::ALL`].
    pub links: [Option<u8>; 4],
}

impl PalacePlan {
    pub fn of(palace: &Palace) -> Self {
        let mut maps = BTreeMap::new();
        for placed in palace.rooms.iter().filter(|placed| placed.record.enabled) {
            let room = if placed.mirrored { placed.record.mirrored().unwrap() } else { Room::clone(&placed.record) };
            let halves = || palace.rooms.iter().filter(|half| half.map == placed.map);
            let links = Side::ALL.map(|side| halves().find_map(|half| Some(palace.rooms[half.link(side)?].map)));
            let exits = halves().fold(Exits::NONE, |exits, half| exits.union(half.exits()));
            maps.insert(placed.map, MapPlan { room, exits, links });
        }
        Self { number: palace.number, maps }
    }

    /// A palace of the unpatched game, which `game` must be in.
    pub fn original(number: u8, game: &Game) -> Self {
        let rom = Rom::open(&Files::memory().with("original.nes", original_rom()), Path::new("original.nes")).unwrap();
        let plan = |map: u8| {
            let room = rom.room(number, map).unwrap();
            let byte = |side| match side {
                Side::Left => 0,
                Side::Right => room.pages() - 1,
                Side::Down => room.drop_page(),
                Side::Up => 2,
            };
            let target = |side| game.peek(ram::CONNECTIONS + 4 * u16::from(map) + byte(side) as u16);
            let links = Side::ALL
                .map(|side| (room.exits().has(side) && target(side) < Room::NO_EXIT).then(|| target(side) / 4));
            (map, MapPlan { exits: room.exits(), links, room })
        };
        Self { number, maps: rom.maps_of(number).into_iter().map(plan).collect() }
    }
}

impl MapPlan {
    /// Coming in by a side that is not a drop.
    pub fn entry(&self, side: Side) -> Entry {
        let page = self.room.elevator_screen.max(0) as u8;
        match side {
            Side::Left => Entry::Left,
            Side::Right => Entry::Right { page: self.room.pages() as u8 - 1 },
            Side::Up => Entry::FromAbove { page },
            Side::Down => Entry::FromBelow { page },
        }
    }
}
