//! A map and its minimap side by side in characters, one for each tile.

use roomwright_core::words;

use super::{
    map_view::{MapView, summary},
    markers,
    text::block,
};
use crate::{
    file::{BLOCK_HEIGHT, BLOCK_WIDTH},
    game::{ObjectKind, Position, ROOM, Surface, TILE},
};

const ROOM_WIDTH: usize = ROOM.0 as usize;
const ROOM_HEIGHT: usize = ROOM.1 as usize;
/// The row of a room at which its cell of the minimap starts.
const BLOCK_TOP: usize = (ROOM_HEIGHT - BLOCK_HEIGHT) / 2;

pub(crate) fn text(view: &MapView<'_>) -> String {
    let columns = view.size.0 as usize;
    let numbers = |width: usize| (0..columns).map(|column| format!("{column:^width$}")).collect::<String>();
    let minimap_numbers = view.minimap.as_ref().map(|_| numbers(BLOCK_WIDTH)).unwrap_or_default();
    let mut lines =
        vec![words::one_line(&view.caption).into_owned(), format!("   {}  {minimap_numbers}", numbers(ROOM_WIDTH))];
    for (row, (tiles, cells)) in tiles(view).into_iter().zip(minimap(view)).enumerate() {
        let number = if row % ROOM_HEIGHT == BLOCK_TOP + 1 { (row / ROOM_HEIGHT).to_string() } else { String::new() };
        lines.push(format!("{number:>2} {}  {cells}", String::from_iter(tiles)));
    }
    let shown = markers::STYLES.iter().filter(|style| view.markers.iter().any(|marker| marker.kind == style.0));
    let legend = shown.map(|style| format!("{} {}", style.2, style.3)).chain(["█ wall, ~ water or lava, o pit".into()]);
    lines.push(legend.collect::<Vec<_>>().join(", "));
    for marker in view.markers.iter().rev().filter(|marker| marker.kind <= ObjectKind::Chest) {
        let key = words::one_line(marker.label.as_deref().unwrap_or_default());
        lines.push(format!("{}: {} {key}", marker.position.cell(), marker.kind.name()));
    }
    lines.extend(view.findings.iter().map(|(_, finding)| summary(finding)));
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

fn tiles(view: &MapView<'_>) -> Vec<Vec<char>> {
    let mut rows = vec![vec![' '; view.size.0 as usize * ROOM_WIDTH]; view.size.1 as usize * ROOM_HEIGHT];
    for cell in view.cells().filter(|&cell| view.terrain.touches(cell)) {
        for (x, y) in (0..ROOM_HEIGHT).flat_map(|y| (0..ROOM_WIDTH).map(move |x| (x, y))) {
            let quarters =
                [0, 1, 2, 3].map(|quarter| view.terrain.surface(cell, 2 * x + quarter % 2, 2 * y + quarter / 2));
            let solid = (0..4).filter(|&quarter| quarters[quarter] == Some(Surface::Solid)).map(|quarter| 1 << quarter);
            rows[cell.y as usize * ROOM_HEIGHT + y][cell.x as usize * ROOM_WIDTH + x] = match solid.sum::<usize>() {
                0 if quarters.contains(&Some(Surface::Ground)) => '·',
                solid => " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█".chars().nth(solid).unwrap_or('█'),
            };
        }
    }
    let mut write = |at: Position, character: char, covers: fn(char) -> bool| {
        let [x, y] = [at.x, at.y].map(|pixels| (pixels.max(0) / TILE) as usize);
        rows.get_mut(y)
            .and_then(|row| row.get_mut(x))
            .filter(|old| covers(**old))
            .into_iter()
            .for_each(|old| *old = character);
    };
    view.hazards().for_each(|(at, kind)| write(at, if kind == ObjectKind::Pit { 'o' } else { '~' }, |old| old == '·'));
    view.markers.iter().for_each(|marker| write(marker.position, markers::character(marker.kind), |_| true));
    rows
}

/// One line for each row of tiles.
fn minimap(view: &MapView<'_>) -> Vec<String> {
    let mut lines = vec![String::new(); view.size.1 as usize * ROOM_HEIGHT];
    let Some(layer) = &view.minimap else { return lines };
    let overrides = layer.map.overrides_by_cell();
    for (cell, content) in view.cells().filter_map(|cell| Some((cell, layer.map.content(cell)?))) {
        let parts = block(content, overrides.contains_key(&cell), Some(cell));
        for (line, part) in lines[cell.y as usize * ROOM_HEIGHT + BLOCK_TOP..].iter_mut().zip(parts) {
            *line += &part.replace('\0', " ");
        }
    }
    lines
}
