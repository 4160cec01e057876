//! Invisible shapes over a room's commands and enemies, by which a page names and selects them.

use roomwright_core::scene::Node;

use super::{
    interior,
    sprites::{TILE, WHITE},
    view::{CAR_ROW, RoomView},
};
use crate::{
    game::{Collectable, Command, CommandKind, HEIGHT, LAVA_ROW, Object, Sideview},
    pool::model::Room,
};

pub(crate) fn of(room: &Room, pool_index: usize, view: &RoomView) -> Vec<Node> {
    // A background map's commands are in the picture, and are not the room's to edit.
    let own = Sideview::decode(&room.sideview_data).map(|layout| layout.commands).unwrap_or_default();
    let commands = own.into_iter().enumerate().filter_map(|(index, command)| {
        let (name, area) = describe(command, view.great)?;
        let state = match command.kind {
            _ if command.is_door(view.great) && view.starts_taken(command.x) => "\nstarts open",
            CommandKind::Collectable { .. } if view.starts_taken(command.x) => "\nstarts as taken",
            _ => "",
        };
        Some((format!("command={index}"), name + state, area))
    });
    let enemies = view.enemies.iter().enumerate().map(|(index, &(enemy, kind))| {
        let name = kind.map_or_else(|| format!("enemy {:02X}", enemy.id), |kind| kind.name.into());
        let spawned = match enemy.already_spawned {
            true => "\nmarked as already spawned",
            false if view.appears(index) => "",
            false => "\nnever appears: another enemy comes first in its column",
        };
        let name = format!("{name}\nat {}, {}{spawned}", enemy.x, enemy.y);
        (format!("enemy={index}"), name, interior::figure(view, enemy, kind).2)
    });
    let mut handles: Vec<_> = commands.chain(enemies).filter(|(.., [x, ..])| *x < view.width() as f32).collect();
    // Small elements go on top, so that none is hidden under a large one.
    handles.sort_by(|(.., a), (.., b)| (b[2] * b[3]).total_cmp(&(a[2] * a[3])));
    let handle = |(condition, name, [x, y, width, height]): (String, String, [f32; 4])| {
        let (width, height) = (width.min(view.width() as f32 - x), height.min(HEIGHT as f32 - y));
        let area = Node::rect(x * TILE, y * TILE, width * TILE, height * TILE).fill(WHITE).opacity(0.0);
        area.key(format!("pool_index={pool_index}&{condition}")).tooltip(name)
    };
    handles.into_iter().map(handle).collect()
}

/// A command's name and place, and its left, top, width and height in tiles.
fn describe(Command { x, kind }: Command, great: bool) -> Option<(String, [f32; 4])> {
    let lava_row = LAVA_ROW[usize::from(great)];
    let (name, y, width, height) = match kind {
        CommandKind::Object { y, id } => {
            let Object { kind, width, height } = Object::new(id, y, great);
            (format!("{}, {width} by {height}", kind.name()), y, width, height)
        }
        CommandKind::Collectable { y, id } => (Collectable(id).name().unwrap_or("unknown item").into(), y, 1, 1),
        CommandKind::Floor { code } => (format!("floor {code:02X}"), HEIGHT - 1, 1, 1),
        CommandKind::Lava { width } => (format!("lava, {width} wide"), lava_row, width, HEIGHT - lava_row),
        CommandKind::Elevator { lift } => ("elevator".into(), CAR_ROW - usize::from(lift / 2), 2, 3),
        CommandKind::PageSkip { .. } | CommandKind::Unknown { .. } => return None,
    };
    let has_row = matches!(kind, CommandKind::Object { .. } | CommandKind::Collectable { .. });
    let place = if has_row { format!("at {x}, {y}") } else { format!("at column {x}") };
    Some((format!("{name}\n{place}"), [x, y, width, height].map(|tiles| tiles as f32)))
}
