//! Draws a level as text, for `map` in play and for `draw` in a terminal.

use roomwright_core::{Error, Result};

use super::{grid::Grid, player_map::PlayerMap};
use crate::{
    model::{DoorState, MapId, RoomId, World},
    rules::State,
};

/// The most cells of a level that are drawn in a terminal.
const MAX_CELLS: usize = 250_000;

/// Draws rooms as numbered boxes, with a legend. The player's room is marked, and labelled `here`.
pub(crate) fn draw(PlayerMap { title, rooms }: &PlayerMap, here: &str) -> String {
    let digits = rooms.len().to_string().len();
    let pitch = digits + 4;
    let [columns, rows] = rooms.iter().fold([0; 2], |[x, y], room| [x.max(room.column + 1), y.max(room.row + 1)]);
    let mut canvas = vec![vec![b' '; columns * pitch + 2]; rows * 2 + 1];
    let mut key = String::new();
    for (number, room) in (1..).zip(rooms) {
        let (left, line) = (room.column * pitch + 2, room.row * 2 + 1);
        let right = left + digits + 2;
        let label = if room.is_here { format!("<{number:digits$}>") } else { format!("[{number:digits$}]") };
        canvas[line][left..right].copy_from_slice(label.as_bytes());
        let mut notes: Vec<&str> = room.is_here.then_some(here).into_iter().collect();
        for exit in &room.exits {
            let mark = |plain| match exit.door {
                Some(DoorState::Locked) => b'#',
                Some(DoorState::Closed) => b'+',
                _ => plain,
            };
            let beside = |y: i8| line.saturating_add_signed(y.into());
            match exit.step {
                Some([0, y]) => canvas[beside(y)][left + digits] = mark(b'|'),
                Some([x, 0]) => canvas[line][if x < 0 { left - 2 } else { right }..][..2].fill(mark(b'-')),
                Some([x, y]) => {
                    canvas[beside(y)][if x < 0 { left - 1 } else { right }] = mark(if x == y { b'\\' } else { b'/' })
                }
                None => notes.push(&exit.command),
            }
        }
        let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(", ")) };
        key += &format!("{number:digits$} {}{notes}\n", room.name);
    }
    let lines: String = canvas.iter().map(|line| String::from_utf8_lossy(line).trim_end().to_owned() + "\n").collect();
    format!("{title}\n\n{}\n\n{key}Doors: + closed, # locked.\n", lines.trim_matches('\n'))
}

/// Every level of every map.
pub(crate) fn draw_all(world: &World) -> Result<String> {
    let state = State::start(world);
    let level = |(map, level, rooms): (MapId, i32, Vec<RoomId>)| {
        if Grid::of(world, &rooms).size().iter().product::<usize>() > MAX_CELLS {
            return Err(Error::refused(format!(
                "{}, level {level} is too large for a terminal (over {MAX_CELLS} cells); \
                give an output path that ends in .svg",
                world[map].name
            )));
        }
        Ok(draw(&PlayerMap::of(world, &state, &rooms, |_| true), "start"))
    };
    Ok(world.levels().into_iter().map(level).collect::<Result<Vec<_>>>()?.join("\n"))
}
