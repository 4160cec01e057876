//! The bytes of a room's layout and enemies, after a palace has put its own item and boss in them.

use crate::{
    game::{Collectable, CommandKind, Enemy, Sideview},
    pool::{Room, RoomRole, model::enemies_in_palace},
};

/// The statue that marks a boss room's way outside.
const EXIT_STATUE: (usize, CommandKind) = (62, CommandKind::Object { y: 9, id: 0x09 });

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
