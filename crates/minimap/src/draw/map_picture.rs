//! A map and its minimap side by side, with their rows at the same height.

use std::collections::HashMap;

use roomwright_core::{
    Severity,
    scene::{Anchor, Colour, Node, Path, Picture, Scene, shorten, text_width, theme},
};

use super::{
    Layer,
    map_view::{MapView, summary},
    markers, panel, sprites,
};
use crate::{
    file::paths::stem,
    game::{ObjectKind, Position, ROOM, Surface, TILE},
    model::{Cell, IconField},
};

/// A room in the game's pixels, which are the picture's too. A cell of the minimap is a square of the same height.
const ROOM_WIDTH: f32 = (ROOM.0 * TILE) as f32;
const ROOM_HEIGHT: f32 = (ROOM.1 * TILE) as f32;
const HALF_TILE: f32 = TILE as f32 / 2.0;
const MARGIN: f32 = 36.0;
const TOP: f32 = 92.0;
const LABEL_TEXT: f32 = 12.0;
/// How much wider a label is than plain text, with its bold letters and its outline.
const BOLD_WIDTH: f32 = 1.25;
const LEGEND_TEXT: f32 = 15.0;
const LEGEND_LINE: f32 = 26.0;
/// The least width, so that the legend fits under a small map.
const MIN_WIDTH: f32 = 900.0;
/// More labels than these would cover a room.
const MAX_LABELS_IN_CELL: usize = 6;

/// Where one half's cells are.
#[derive(Clone, Copy)]
struct Half {
    left: f32,
    cell_width: f32,
}

impl Half {
    fn corner(self, cell: Cell) -> (f32, f32) {
        (self.left + cell.x as f32 * self.cell_width, TOP + cell.y as f32 * ROOM_HEIGHT)
    }
}

pub(crate) fn picture(view: &MapView<'_>) -> Picture {
    let (name, title) = (stem(view.map.source.path()), view.map.file_name());
    Picture { name, title, caption: view.caption.clone(), scene: scene(view) }
}

fn scene(view: &MapView<'_>) -> Scene {
    let end = Cell::new(view.size.0, view.size.1);
    let map_half = Half { left: MARGIN, cell_width: ROOM_WIDTH };
    let minimap_half = Half { left: map_half.corner(end).0 + MARGIN, cell_width: ROOM_HEIGHT };
    let halves = &[map_half, minimap_half][..1 + usize::from(view.minimap.is_some())];
    let (right, bottom) = halves[halves.len() - 1].corner(end);
    let mut scene = Scene::new((right + MARGIN).max(MIN_WIDTH), bottom);
    scene.has_heading = true;
    let text_room = scene.width - 2.0 * MARGIN;
    scene.add(Node::text(MARGIN, 34.0, 22.0, shorten(&view.map.file_name(), 22.0, text_room)).bold());
    scene.add(Node::text(MARGIN, 58.0, 14.0, shorten(&view.caption, 14.0, text_room)).fill(theme::MUTED));

    add_terrain(&mut scene, view, map_half);
    if let Some(layer) = &view.minimap {
        add_minimap(&mut scene, view, layer, minimap_half);
    }
    halves.iter().for_each(|&half| add_grid(&mut scene, view, half));
    add_markers(&mut scene, view, map_half);
    add_legend(&mut scene, view);
    add_findings(&mut scene, view, halves);
    scene.height += LEGEND_LINE;
    scene
}

fn add_terrain(scene: &mut Scene, view: &MapView<'_>, half: Half) {
    let surfaces = |scene: &mut Scene, surface: Option<Surface>, colour| {
        for cell in view.cells().filter(|&cell| view.terrain.touches(cell)) {
            let covers =
                |x, y| view.terrain.surface(cell, x, y).is_some_and(|own| surface.is_none_or(|only| only == own));
            let (path, (x, y)) = (Path::cells(2 * ROOM.0 as usize, 2 * ROOM.1 as usize, covers), half.corner(cell));
            if !path.is_empty() {
                scene
                    .add(Node::path(path).fill(colour).crisp().scaled(HALF_TILE, HALF_TILE).at(x, y).ignores_pointer());
            }
        }
    };
    for cell in view.cells() {
        let (x, y) = half.corner(cell);
        let area = Node::rect(x, y, ROOM_WIDTH, ROOM_HEIGHT).fill(theme::PANEL).crisp();
        scene.add(match &view.minimap {
            Some(layer) => area.tooltip(format!("{} {cell}", layer.name)).key(panel::key(layer, cell)),
            None => area,
        });
    }
    surfaces(scene, None, markers::GROUND);
    for (kind, colour) in [(ObjectKind::Liquid, markers::LIQUID), (ObjectKind::Pit, markers::PIT)] {
        let mut path = Path::new();
        for (at, _) in view.hazards().filter(|(_, own)| *own == kind) {
            path.rect(at.x as f32, at.y as f32, TILE as f32, TILE as f32);
        }
        if !path.is_empty() {
            scene.add(Node::path(path).fill(colour).crisp().at(half.left, TOP).ignores_pointer());
        }
    }
    surfaces(scene, Some(Surface::Solid), markers::SOLID);
}

fn add_minimap(scene: &mut Scene, view: &MapView<'_>, layer: &Layer, half: Half) {
    let (columns, rows) = (layer.map.size().0.min(view.size.0 as usize), layer.map.size().1.min(view.size.1 as usize));
    scene.add(Node::rect(half.left, TOP, columns as f32 * ROOM_HEIGHT, rows as f32 * ROOM_HEIGHT).fill(sprites::PAPER));
    let (overrides, mut labels) = (layer.map.overrides_by_cell(), Vec::new());
    for (cell, content) in view.cells().filter_map(|cell| Some((cell, layer.map.content(cell)?))) {
        let ((x, y), zoom) = (half.corner(cell), ROOM_HEIGHT / 8.0);
        let node = panel::cell_node(scene, layer, cell, content);
        scene.add(node.scaled(zoom, zoom).at(x, y));
        let mut write = |text: &str, down: f32| labels.push(label(text, x + ROOM_HEIGHT / 2.0, y + down, ROOM_HEIGHT));
        match &content.icon {
            IconField::None => {}
            IconField::Icon(icon) => write(&icon.key, ROOM_HEIGHT - 20.0),
            IconField::Unread(text) => write(text, ROOM_HEIGHT - 20.0),
        }
        if let Some(rule) = overrides.get(&cell).and_then(|rules| rules.last()) {
            write(&format!("* {}", rule.key), 28.0);
        }
    }
    scene.nodes.extend(labels);
}

fn label(text: &str, x: f32, y: f32, width: f32) -> Node {
    let text = Node::text(x, y, LABEL_TEXT, shorten(text, LABEL_TEXT, width + 16.0));
    text.fill(sprites::INK).stroke(Colour(0xfffaf0), 3.5).bold().anchor(Anchor::Middle).ignores_pointer()
}

/// The lines between cells, and the numbers of the columns and rows.
fn add_grid(scene: &mut Scene, view: &MapView<'_>, half: Half) {
    let (mut lines, (right, bottom)) = (Path::new(), half.corner(Cell::new(view.size.0, view.size.1)));
    let mut number = |index: i32, count: i32, x: f32, y: f32| {
        if index < count && !view.map.is_side_room() {
            scene.add(Node::text(x, y, LEGEND_TEXT, index.to_string()).fill(theme::MUTED).anchor(Anchor::Middle));
        }
    };
    for column in 0..=view.size.0 {
        let (x, _) = half.corner(Cell::new(column, 0));
        lines.move_to(x, TOP).line_to(x, bottom);
        number(column, view.size.0, x + half.cell_width / 2.0, TOP - 8.0);
    }
    for row in 0..=view.size.1 {
        let (_, y) = half.corner(Cell::new(0, row));
        lines.move_to(half.left, y).line_to(right, y);
        number(row, view.size.1, half.left - MARGIN / 2.0, y + ROOM_HEIGHT / 2.0 + 5.0);
    }
    scene.add(Node::path(lines).stroke(theme::LINE, 1.0).crisp().ignores_pointer());
}

fn add_markers(scene: &mut Scene, view: &MapView<'_>, half: Half) {
    let centre = |at: Position| (half.left + at.x.max(0) as f32 + HALF_TILE, TOP + at.y.max(0) as f32 + HALF_TILE);
    for marker in &view.markers {
        let size = match marker.kind {
            ObjectKind::Boss => 32.0,
            ObjectKind::Chest | ObjectKind::Key => 24.0,
            _ => 16.0,
        };
        let mut nodes = vec![markers::node(scene, marker.kind, size)];
        if marker.holds_key && marker.kind == ObjectKind::Chest {
            nodes.push(markers::node(scene, ObjectKind::Key, 16.0).at(14.0, -6.0));
        }
        let ((x, y), cell) = (centre(marker.position), marker.position.cell());
        let node = Node::group(nodes).at(x, y).tooltip(&marker.tooltip);
        scene.add(match &view.minimap {
            Some(layer) => node.key(panel::key(layer, cell)),
            None => node,
        });
    }
    // Each label stays inside its cell, on a line that no other label there uses. Those of chests and bosses choose first.
    let mut written = HashMap::<Cell, Vec<(f32, &str)>>::new();
    for (marker, text) in view.markers.iter().rev().filter_map(|marker| Some((marker, marker.label.as_deref()?))) {
        let ((x, y), cell) = (centre(marker.position), marker.position.cell());
        let ((left, top), others) = (half.corner(cell), written.entry(cell).or_default());
        let is_free = |line: &f32| {
            (top + LABEL_TEXT..top + ROOM_HEIGHT).contains(line)
                && others.iter().all(|(other, _)| (other - line).abs() > LABEL_TEXT)
        };
        let line = [25.0, -16.0, 39.0, -30.0, 53.0, -44.0].into_iter().map(|down| y + down).find(is_free);
        let is_wanted = others.len() < MAX_LABELS_IN_CELL && others.iter().all(|(_, other)| *other != text);
        let Some(line) = line.filter(|_| is_wanted) else { continue };
        others.push((line, text));
        let reach = (BOLD_WIDTH * text_width(text, LABEL_TEXT)).min(ROOM_WIDTH) / 2.0;
        scene.add(label(text, x.max(left + reach).min(left + ROOM_WIDTH - reach), line, ROOM_WIDTH));
    }
}

fn add_legend(scene: &mut Scene, view: &MapView<'_>) {
    let shown = markers::STYLES.iter().filter(|style| view.markers.iter().any(|marker| marker.kind == style.0));
    let mut entries: Vec<(Node, &str)> = shown.map(|style| (markers::node(scene, style.0, 16.0), style.3)).collect();
    let swatch = |colour: Colour| Node::rect(-8.0, -8.0, 16.0, 16.0).fill(colour).stroke(theme::MUTED, 1.0);
    entries.push((swatch(markers::SOLID), "wall"));
    for (kind, colour, words) in
        [(ObjectKind::Liquid, markers::LIQUID, "water or lava"), (ObjectKind::Pit, markers::PIT, "pit")]
    {
        entries.extend(view.hazards().any(|(_, own)| own == kind).then(|| (swatch(colour), words)));
    }
    if view.minimap.as_ref().is_some_and(|layer| !layer.map.overrides().is_empty()) {
        entries.push((Node::text(-4.0, 7.0, LEGEND_TEXT, "*"), "override"));
    }
    let mut x = f32::INFINITY;
    for (picture, words) in entries {
        let width = 36.0 + text_width(words, LEGEND_TEXT);
        if x + width > scene.width - MARGIN {
            (x, scene.height) = (MARGIN, scene.height + LEGEND_LINE);
        }
        scene.add(picture.at(x + 8.0, scene.height));
        scene.add(Node::text(x + 22.0, scene.height + 5.0, LEGEND_TEXT, words).fill(theme::MUTED));
        x += width;
    }
    scene.height += LEGEND_LINE / 3.0;
}

/// Numbers each finding in its cell of both halves, and lists them under the legend.
fn add_findings(scene: &mut Scene, view: &MapView<'_>, halves: &[Half]) {
    let mut badges_in = HashMap::<Cell, usize>::new();
    for (number, (cell, finding)) in (1..).zip(&view.findings) {
        let colour = match finding.severity {
            Severity::Error => theme::BAD,
            Severity::Warning => theme::SERIES[1],
            Severity::Note => theme::SERIES[0],
        };
        let text = summary(finding).replace('`', "");
        if let Some(cell) = *cell {
            let earlier = badges_in.entry(cell).or_default();
            for half in halves {
                let (x, y) = half.corner(cell);
                if *earlier == 0 && finding.severity != Severity::Note {
                    let frame = Node::rect(x + 2.0, y + 2.0, half.cell_width - 4.0, ROOM_HEIGHT - 4.0);
                    scene.add(frame.stroke(colour, 4.0).ignores_pointer());
                }
                scene.add(
                    panel::badge(number, colour).at(x + 11.0, y + 11.0 + 21.0 * (*earlier % 6) as f32).tooltip(&text),
                );
            }
            *earlier += 1;
        }
        scene.height += LEGEND_LINE;
        let line = Node::text(20.0, 5.0, LEGEND_TEXT, shorten(&text, LEGEND_TEXT, scene.width - 2.0 * MARGIN));
        scene.add(Node::group([panel::badge(number, colour), line]).at(MARGIN + 8.0, scene.height).tooltip(text));
    }
}
