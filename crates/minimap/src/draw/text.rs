//! The panel in characters.

use roomwright_core::words;

use super::{Label, Layer};
use crate::{
    Cell, IconKind, Side, Sides, Tile,
    model::{
        Mark, Square,
        panel::{Area, PANEL, TILE},
    },
};

pub(crate) const BLOCK_WIDTH: usize = 5;
const BLOCK_HEIGHT: usize = 3;
/// The corners clockwise from the top left, then a level wall and an upright one.
const BOX: [char; 6] = ['┌', '┐', '┘', '└', '─', '│'];

/// A room with its own four walls, so that an opening on one side alone shows.
pub(crate) fn room_block(open: Sides, label: &str, walls: [char; 6]) -> [String; BLOCK_HEIGHT] {
    let [top_left, top_right, bottom_right, bottom_left, level, upright] = walls;
    let wall = |side, closed| if open.has(side) { ' ' } else { closed };
    [
        [top_left, level, wall(Side::North, level), level, top_right].iter().collect(),
        format!("{}{label:^3}{}", wall(Side::West, upright), wall(Side::East, upright)),
        [bottom_left, level, wall(Side::South, level), level, bottom_right].iter().collect(),
    ]
}

/// A cell's lines; a NUL lets an earlier floor show through. A room with nothing else to show may show its `place`.
fn block(square: &Square, has_override: bool, place: Option<Cell>) -> [String; BLOCK_HEIGHT] {
    let sign = match &square.mark {
        Mark::None => "",
        Mark::Icon(icon) if icon.kind == IconKind::CHEST => "C",
        Mark::Icon(icon) if icon.kind == IconKind::OPEN_CHEST => "c",
        Mark::Icon(icon) if icon.kind == IconKind::BOSS => "B",
        _ => "?",
    };
    let label = [sign, if has_override { "*" } else { "" }].concat();
    if let Some(open) = square.tile.sides() {
        let place = place.map(|cell| cell.to_string()).filter(|place| label.is_empty() && place.len() <= 3);
        return room_block(open, &place.unwrap_or(label), BOX);
    }
    let (ground, top) = match square.tile {
        Tile::FILLER => ("░", ""),
        Tile::UNVISITED => ("▓", ""),
        Tile::ARROW => ("\0", "▲"),
        tile if tile.is_blank() => ("\0", ""),
        _ => ("?", ""),
    };
    [top, &label, ""].map(|text| format!("{text:^BLOCK_WIDTH$}").replace(' ', ground))
}

/// The floors where the game puts them, to the nearest character, and then the labels.
pub(super) fn panel(layers: &[Layer], labels: Option<&[Label]>) -> String {
    let view = PANEL.grown(TILE);
    let (columns, rows) = position(view, view.right + TILE, view.bottom + TILE);
    let mut canvas = vec![vec![' '; columns]; rows];
    for Layer { map, .. } in layers {
        for (cell, square) in map.squares().filter(|(cell, _)| map.area_of(*cell).meets(PANEL)) {
            let area = map.area_of(cell);
            let (left, top) = position(view, area.left, area.top);
            for (row, line) in canvas[top..].iter_mut().zip(block(
                square,
                map.overrides().iter().any(|rule| rule.cell == cell),
                labels.map(|_| cell),
            )) {
                row[left..]
                    .iter_mut()
                    .zip(line.chars())
                    .filter(|(_, new)| *new != '\0')
                    .for_each(|(old, new)| *old = new);
            }
        }
    }
    let indent = canvas.iter().filter_map(|row| row.iter().position(|&letter| letter != ' ')).min().unwrap_or(0);
    let lines: Vec<String> = canvas.iter().map(|row| String::from_iter(&row[indent..]).trim_end().into()).collect();
    let mut text = lines.join("\n").trim_matches('\n').to_owned() + "\n";
    let labels = labels.unwrap_or_default();
    if !labels.is_empty() {
        text.push('\n');
    }
    text.extend(labels.iter().map(|label| format!("{}: {}\n", label.place(layers), words::one_line(&label.text))));
    text
}

fn position(view: Area, x: i64, y: i64) -> (usize, usize) {
    let scaled = |pixels: i64, characters: usize| ((pixels * characters as i64 + TILE / 2) / TILE) as usize;
    (scaled(x - view.left, BLOCK_WIDTH), scaled(y - view.top, BLOCK_HEIGHT))
}
