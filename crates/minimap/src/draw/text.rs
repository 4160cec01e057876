//! The panel in characters.

use roomwright_core::words;

use super::{CellLabel, Layer};
use crate::{
    file::{BLOCK_HEIGHT, BLOCK_WIDTH, room_block},
    model::{
        Cell, CellContent, IconField, IconKind, Tile,
        panel::{PANEL, Rect, TILE},
    },
};

/// The walls for [`room_block`].
const BOX: [char; 6] = ['┌', '┐', '┘', '└', '─', '│'];

/// A cell's lines; a NUL lets an earlier floor show through. A room with nothing else to show may show its `place`.
pub(super) fn block(content: &CellContent, has_override: bool, place: Option<Cell>) -> [String; BLOCK_HEIGHT] {
    let sign = match &content.icon {
        IconField::None => "",
        IconField::Icon(icon) if icon.kind == IconKind::CHEST => "C",
        IconField::Icon(icon) if icon.kind == IconKind::OPEN_CHEST => "c",
        IconField::Icon(icon) if icon.kind == IconKind::BOSS => "B",
        _ => "?",
    };
    let label = [sign, if has_override { "*" } else { "" }].concat();
    if let Some(open) = content.tile.sides() {
        let place = place.map(|cell| cell.to_string()).filter(|place| label.is_empty() && place.len() <= 3);
        return room_block(open, &place.unwrap_or(label), BOX);
    }
    let (ground, top) = match content.tile {
        Tile::FILLER => ("░", ""),
        Tile::UNVISITED => ("▓", ""),
        Tile::ARROW => ("\0", "▲"),
        tile if tile.is_blank() => ("\0", ""),
        _ => ("?", ""),
    };
    [top, &label, ""].map(|text| format!("{text:^BLOCK_WIDTH$}").replace(' ', ground))
}

/// The floors where the game puts them, to the nearest character, and then the labels.
pub(super) fn panel(layers: &[Layer], labels: Option<&[CellLabel]>) -> String {
    let view = PANEL.grown(TILE);
    let (columns, rows) = position(view, view.right + TILE, view.bottom + TILE);
    let mut canvas = vec![vec![' '; columns]; rows];
    for Layer { map, .. } in layers {
        let overrides = map.overrides_by_cell();
        for (cell, content) in map.contents().filter(|(cell, _)| map.area_of(*cell).overlaps(PANEL)) {
            let area = map.area_of(cell);
            let (left, top) = position(view, area.left, area.top);
            let lines = block(content, overrides.contains_key(&cell), labels.map(|_| cell));
            for (row, line) in canvas[top..].iter_mut().zip(lines) {
                let letters = row[left..].iter_mut().zip(line.chars());
                letters.filter(|(_, new)| *new != '\0').for_each(|(old, new)| *old = new);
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

fn position(view: Rect, x: i64, y: i64) -> (usize, usize) {
    let scaled = |pixels: i64, characters: usize| ((pixels * characters as i64 + TILE / 2) / TILE) as usize;
    (scaled(x - view.left, BLOCK_WIDTH), scaled(y - view.top, BLOCK_HEIGHT))
}
