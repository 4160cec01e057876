//! Draws a level as text, for `map` in play and for `draw` in a terminal.

use roomwright_core::{Error, Result};

use super::grid::Grid;
use crate::{
    model::{Direction, DoorState, MapId, RoomId, World},
    rules::State,
};

/// The most cells of a level that are drawn in a terminal.
const MAX_CELLS: usize = 250_000;

/// Draws rooms of one level as numbered boxes, with a legend. The player's room is marked, and labelled `here`.
pub(crate) fn draw(world: &World, state: &State, rooms: &[RoomId], here: &str) -> String {
    let grid = Grid::of(world, rooms);
    let digits = rooms.len().to_string().len();
    let pitch = digits + 4;
    let [columns, rows] = grid.size();
    let mut canvas = vec![vec![b' '; columns * pitch + 2]; rows * 2 + 1];
    let mut key = String::new();
    for (number, &room) in (1..).zip(rooms) {
        let [column, row] = grid.cell(world, room);
        let (left, line) = (column * pitch + 2, row * 2 + 1);
        let label = if room == state.room { format!("<{number:digits$}>") } else { format!("[{number:digits$}]") };
        canvas[line][left..left + label.len()].copy_from_slice(label.as_bytes());
        let mut notes: Vec<String> = (room == state.room).then(|| here.into()).into_iter().collect();
        for exit in world.exits_of(room).map(|exit| &world[exit]) {
            let mark = |plain| match exit.door.map(|door| state.door(door)) {
                Some(DoorState::Locked) => b'#',
                Some(DoorState::Closed) => b'+',
                _ => plain,
            };
            match exit.direction {
                Some(Direction::North) => canvas[line - 1][left + digits] = mark(b'|'),
                Some(Direction::South) => canvas[line + 1][left + digits] = mark(b'|'),
                Some(Direction::West) => canvas[line][left - 2..left].fill(mark(b'-')),
                Some(Direction::East) => canvas[line][left + digits + 2..][..2].fill(mark(b'-')),
                Some(way) => notes.push(way.to_string()),
                None => notes.push(format!("enter {}", world[exit.place].label.name)),
            }
        }
        let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(", ")) };
        key += &format!("{number:digits$} {}{notes}\n", world.room_label(room).name);
    }
    let lines: String = canvas.iter().map(|line| String::from_utf8_lossy(line).trim_end().to_owned() + "\n").collect();
    format!("{}\n\n{key}Doors: + closed, # locked.\n", lines.trim_matches('\n'))
}

/// Every level of every map.
pub(crate) fn draw_all(world: &World) -> Result<String> {
    let state = State::start(world);
    let level = |(map, level, rooms): (MapId, i32, Vec<RoomId>)| {
        let title = format!("{}, level {level}", world[map].name);
        if Grid::of(world, &rooms).size().iter().product::<usize>() > MAX_CELLS {
            return Err(Error::refused(format!(
                "{title} is too large for a terminal (over {MAX_CELLS} cells); give an output path that ends in .svg"
            )));
        }
        Ok(format!("{title}\n\n{}", draw(world, &state, &rooms, "start")))
    };
    Ok(world.levels().into_iter().map(level).collect::<Result<Vec<_>>>()?.join("\n"))
}
