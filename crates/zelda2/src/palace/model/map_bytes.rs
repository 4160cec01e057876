//! The bytes of a room's layout and enemies, after a palace has put its own item and boss in them.

use std::ops::RangeInclusive;

use roomwright_core::graph::Side;

use crate::{
    game::{Collectable, CommandKind, Enemy, Sideview, facts, rom_tables::PalaceInRom},
    pool::{Room, RoomRole, model::enemies_in_palace},
};

/// The statue that marks a boss room's way outside.
const EXIT_STATUE: (usize, CommandKind) = (62, CommandKind::Object { y: 9, id: 0x09 });

/// The length of a list of 11 enemies. One more crashes the game.
pub const MAX_ENEMY_BYTES: usize = 23;
/// The enemy ids of the bosses of palaces 1 to 6.
const BOSS_IDS: RangeInclusive<u8> = 0x20..=0x22;
/// The byte before a collectable's id in a layout.
const COLLECTABLE_MARK: u8 = 0x0F;

/// What a room's bytes depend on, besides its palace.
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
    /// A room's layout and enemies with its palace's own item and boss. The error says why they cannot be written.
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

/// Why a room cannot work in a palace of the patched ROM, although it may in the Randomizer's game.
///
/// The generator asks this for every room and palace, so the usual room is answered without decoding it.
pub fn rom_obstacle(room: &Room, palace_number: u8) -> Option<String> {
    if room.enemies.len() > MAX_ENEMY_BYTES && room.role() != RoomRole::Boss {
        return Some(format!("its {} enemies would crash the game", room.enemies.len() / 2));
    }
    if room.has_boss && !room.is_boss_room && !room.is_great() {
        let lacks_graphics =
            |enemy: &Enemy| BOSS_IDS.contains(&enemy.id) && !PalaceInRom::of(palace_number).bosses.contains(&enemy.id);
        if room.enemy_list().is_ok_and(|enemies| enemies.iter().any(lacks_graphics)) {
            return Some(format!("{} does not have the graphics of its mini-boss", facts::name(palace_number)));
        }
    }
    if room.pages() < 4 && room.exits().has(Side::Right) {
        let takes_last_byte = |side| room.exits().has(side) && room.connection_index(side) == room.pages() - 1;
        if room.pages() == 1 || takes_last_byte(Side::Up) || takes_last_byte(Side::Down) {
            return Some("its right exit needs a connection byte that another exit has".into());
        }
    }
    let is_new_item = |pair: &[u8]| pair[0] == COLLECTABLE_MARK && !Collectable(pair[1]).is_original();
    if !room.has_item && !room.sideview_data.windows(2).any(is_new_item) {
        return None;
    }
    let written = match layout(room, palace_number, MapContext::default()) {
        Ok(bytes) => Sideview::decode(&bytes).ok()?,
        Err(cause) => return Some(format!("its layout {cause}")),
    };
    written.commands.iter().find_map(|command| match command.kind {
        CommandKind::Collectable { id, .. } if !Collectable(id).is_original() => {
            Some(format!("it holds item {id:02X}, which only the Randomizer's game has"))
        }
        _ => None,
    })
}
