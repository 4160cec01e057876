//! Computes a map's connection bytes.

use std::borrow::Cow;

use roomwright_core::graph::Side;

use crate::pool::Room;

/// The one or two records of a map, as they are placed in the palace.
#[derive(Debug)]
pub struct RomMap<'a> {
    pub number: u8,
    /// The enabled record, which gives the map its contents.
    pub room: Cow<'a, Room>,
    pub is_drop_zone: bool,
    /// The map that each side leads to, in the order of [`Side::ALL`].
    pub links: [Option<u8>; 4],
}

impl RomMap<'_> {
    /// Its four connection bytes, given a way to look the other maps up. The error says which exits collide.
    pub fn connections<'other>(&self, other: impl Fn(u8) -> Option<&'other Room>) -> Result<[u8; 4], String> {
        let room = &self.room;
        let neighbour = |side: Side| self.links[side as usize].and_then(|map| Some((map, other(map)?)));
        let byte = |side| {
            neighbour(side).map_or(Room::NO_EXIT, |(map, room)| {
                let page = match side {
                    Side::Left => room.pages() as u8 - 1,
                    Side::Right => 0,
                    Side::Up | Side::Down => room.elevator_screen.max(0) as u8,
                };
                4 * map + page
            })
        };
        let mut bytes = [Side::Left, Side::Down, Side::Up, Side::Right].map(byte);
        // A fall down the shaft leaves by the byte of the shaft's page.
        if let (true, page @ (0 | 2 | 3)) = (room.has_droppable_elevator, room.elevator_screen)
            && bytes[page as usize] == Room::NO_EXIT
        {
            if neighbour(Side::Down).is_some_and(|(_, below)| below.elevator_screen == page) {
                bytes[page as usize] = bytes[1];
            } else if neighbour(Side::Up).is_some() || self.is_drop_zone {
                bytes[page as usize] = 4 * self.number;
            }
        }
        if room.is_up_down_reversed {
            bytes.swap(1, 2);
        }
        // The right edge leads by the byte of the last page.
        let last_page = room.pages() - 1;
        if last_page < 3 && neighbour(Side::Right).is_some() {
            if last_page == 0 || bytes[last_page] != Room::NO_EXIT {
                let pages = roomwright_core::words::count(room.pages(), "page");
                return Err(format!("with {pages}, its right exit needs a connection byte that another exit has"));
            }
            (bytes[last_page], bytes[3]) = (bytes[3], 0xFF);
        }
        Ok(bytes)
    }
}
