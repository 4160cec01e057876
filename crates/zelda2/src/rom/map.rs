//! One map as the game reads it.

use std::borrow::Cow;

use roomwright_core::graph::Side;

use crate::{
    game::{Collectable, CommandKind, Enemy, Sideview},
    pool::{Room, RoomRole, model::enemies_in_palace},
};

/// The statue that marks a boss room's way outside.
const EXIT_STATUE: (usize, CommandKind) = (62, CommandKind::Object { y: 9, id: 0x09 });

/// What a room's bytes depend on, beside its palace.
#[derive(Clone, Copy, Debug, Default)]
pub struct MapContext {
    /// Whether another room of the palace holds its item.
    pub item_is_taken: bool,
    /// Whether its right edge leads to another room.
    pub leads_on: bool,
}

#[derive(Debug)]
pub struct MapBytes {
    pub layout: Vec<u8>,
    pub enemies: Vec<u8>,
}

impl MapBytes {
    /// A room's layout and enemies with its palace's own item and boss. The error says what stands in the way.
    pub fn of(room: &Room, palace_number: u8, context: MapContext) -> Result<Self, String> {
        let layout = layout(room, palace_number, context).map_err(|cause| format!("its layout {cause}"))?;
        let enemies =
            room.enemy_list().and_then(|own| Enemy::encode_list(&enemies_in_palace(room, own, palace_number)));
        Ok(Self { layout, enemies: enemies.map_err(|error| format!("its enemies cannot be read: {error}"))? })
    }
}

fn layout(room: &Room, palace_number: u8, context: MapContext) -> Result<Vec<u8>, String> {
    let unreadable = |error| format!("cannot be read: {error}");
    let mut layout = Sideview::decode(&room.sideview_data).map_err(unreadable)?;
    // The six palaces' items are the first six collectables, in order.
    let item = if context.item_is_taken { Collectable::LARGE_BAG } else { Collectable(palace_number - 1) };
    let mut item = Some(item).filter(|_| room.role() == RoomRole::Item && !room.is_great());
    for command in &mut layout.commands {
        if let CommandKind::Collectable { id, .. } = &mut command.kind {
            *id = item.take_if(|_| Collectable(*id).is_major()).map_or(*id, |item| item.0);
            if !Collectable(*id).is_original() {
                return Err(format!("holds item {id:02X}, which the unmodified game lacks"));
            }
        }
    }
    if item.is_some() {
        return Err("has no major item for the palace's item to replace".into());
    }
    if room.role() == RoomRole::Boss && context.leads_on && !room.is_great() {
        layout.commands.retain(|command| (command.x, command.kind) != EXIT_STATUE);
    }
    layout.encode().map_err(unreadable)
}

/// The one or two records of a map, as they stand in the palace.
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
