use std::collections::HashMap;

use roomwright_core::scene::{Anchor, Colour, Node, Path, Scene, text_width, theme};

use super::{CellLabel, CellLabelKind, Layer, sprites, state::PlayerState};
use crate::model::{
    Cell, CellContent, IconField, IconKind, Tile,
    panel::{MAP_AREA, PANEL, Rect, TILE},
};

/// Picture pixels to one of the game's.
const ZOOM: f32 = 8.0;
/// Around the panel, in the game's pixels: enough for any cell that reaches into the panel.
const MARGIN: i64 = TILE - 1;
const VIEW: Rect = Rect { left: -MARGIN, top: -MARGIN, right: PANEL.right + MARGIN, bottom: PANEL.bottom + MARGIN };
const LEGEND_TEXT: f32 = 15.0;
const LEGEND_LINE: f32 = 26.0;
const MAX_LEGEND_LINES: usize = 200;

/// The panel, and beside it a legend if there are labels.
pub(super) fn scene(title: &str, layers: &[Layer], state: &PlayerState, labels: Option<&[CellLabel]>) -> Scene {
    let (width, height) = VIEW.size();
    let mut scene = Scene::new(width as f32 * ZOOM, height as f32 * ZOOM);
    let mut nodes = backdrop(state);
    for layer in layers {
        let in_view = layer.map.contents().filter(|(cell, _)| VIEW.contains(layer.map.area_of(*cell)));
        nodes.extend(in_view.map(|(cell, content)| {
            let area = layer.map.area_of(cell);
            cell_node(&mut scene, layer, cell, content).at(area.left as f32, area.top as f32)
        }));
    }
    scene.add(Node::group(nodes).scaled(ZOOM, ZOOM).at(MARGIN as f32 * ZOOM, MARGIN as f32 * ZOOM));
    scene.add(Node::text(pixel(28), pixel(12), 30.0, truncated(title, 21)).fill(sprites::INK).bold());
    scene.add(surround(labels.is_some()));
    if let Some(labels) = labels {
        add_guides(&mut scene, layers, labels);
        add_labels(&mut scene, layers, labels);
    }
    scene
}

/// From the panel's pixels to the picture's.
fn pixel(position: i64) -> f32 {
    (position + MARGIN) as f32 * ZOOM
}

fn truncated(text: &str, most: usize) -> String {
    if text.chars().count() > most { text.chars().take(most - 1).chain(['…']).collect() } else { text.into() }
}

fn backdrop(state: &PlayerState) -> Vec<Node> {
    let card = |top: i64, bottom: i64| {
        Node::rounded(0.0, top as f32, PANEL.right as f32, (bottom - top) as f32, 3.0).fill(sprites::PAPER)
    };
    let items = [(sprites::MAP, state.has_map, "map", 4.0), (sprites::COMPASS, state.has_compass, "compass", 15.0)];
    let items = items.into_iter().map(|(item, is_held, name, x)| {
        let item = sprites::sprite(item).at(x, 6.0);
        if is_held { item.tooltip(format!("has the {name}")) } else { item.opacity(0.15).tooltip(format!("no {name}")) }
    });
    [card(0, MAP_AREA.top - 2), card(MAP_AREA.top, MAP_AREA.bottom)].into_iter().chain(items).collect()
}

/// A cell, 8 units a side.
pub(super) fn cell_node(scene: &mut Scene, layer: &Layer, cell: Cell, content: &CellContent) -> Node {
    let tile = if content.tile.is_known() { content.tile } else { Tile(-1) };
    // The transparent square lets a pointer find the whole cell, not only its walls.
    let mut nodes = vec![scene.symbol(&format!("minimap-tile-{}", tile.0), || {
        Node::group([Node::rect(0.0, 0.0, 8.0, 8.0).fill(sprites::PAPER).opacity(0.0), sprites::tile(tile)])
    })];
    let mut tooltip = format!("{} {cell}: {}", layer.name, content.tile);
    if content.icon != IconField::None {
        let kind = layer.map.icon(cell).map(|icon| icon.kind).filter(|kind| kind.is_known()).unwrap_or(IconKind(0));
        nodes.push(scene.symbol(&format!("minimap-icon-{}", kind.0), || sprites::icon(kind)));
        tooltip += &format!("\n{}", content.icon);
    }
    Node::group(nodes).tooltip(tooltip).key(key(layer, cell))
}

pub(super) fn key(layer: &Layer, cell: Cell) -> String {
    format!("name={}&x={}&y={}", layer.name, cell.x, cell.y)
}

/// Hides what leaves the panel, as the game does, or only dims it.
fn surround(dim: bool) -> Node {
    let [left, top, right, bottom] = [PANEL.left, PANEL.top, PANEL.right, PANEL.bottom].map(pixel);
    let mut frame = Path::new();
    frame.rect(0.0, 0.0, pixel(VIEW.right), pixel(VIEW.bottom));
    frame.move_to(left, top).line_to(left, bottom).line_to(right, bottom).line_to(right, top).close();
    if dim { Node::path(frame).fill(theme::BACKGROUND).opacity(0.4) } else { Node::path(frame).fill(theme::BACKGROUND) }
}

fn colour(kind: CellLabelKind) -> Colour {
    match kind {
        CellLabelKind::Icon => theme::ACCENT,
        CellLabelKind::Override => theme::SERIES[0],
        CellLabelKind::Alert => theme::BAD,
    }
}

pub(super) fn badge(number: usize, colour: Colour) -> Node {
    let disc = Node::circle(0.0, 0.0, 10.5).fill(colour).stroke(theme::BACKGROUND, 1.5);
    let text = Node::text(0.0, 4.2, 12.0, number.to_string()).fill(theme::BACKGROUND).bold();
    Node::group([disc, text.anchor(Anchor::Middle)])
}

/// Each floor's column and row numbers, and a frame around each cell whose label is not for an icon.
fn add_guides(scene: &mut Scene, layers: &[Layer], labels: &[CellLabel]) {
    let size = TILE as f32 * ZOOM;
    for Layer { map, .. } in layers {
        let columns = (0..map.size().0 as i32).map(|x| (x, Cell::new(x, 0), size / 2.0, -4.0));
        let rows = (0..map.size().1 as i32).map(|y| (y, Cell::new(0, y), -8.0, size / 2.0 + 4.0));
        for (number, cell, dx, dy) in columns.chain(rows).filter(|(_, cell, ..)| VIEW.contains(map.area_of(*cell))) {
            let area = map.area_of(cell);
            let text = Node::text(pixel(area.left) + dx, pixel(area.top) + dy, 12.0, number.to_string());
            scene.add(text.fill(sprites::INK).stroke(sprites::PAPER, 3.0).anchor(Anchor::Middle));
        }
    }
    for label in labels.iter().take(MAX_LEGEND_LINES).filter(|label| label.kind != CellLabelKind::Icon) {
        let area = layers[label.layer].map.area_of(label.cell);
        if VIEW.contains(area) {
            let frame = Node::rect(pixel(area.left) + 3.0, pixel(area.top) + 3.0, size - 6.0, size - 6.0);
            scene.add(frame.stroke(colour(label.kind), 3.0).dashed(7.0, 4.0));
        }
    }
}

fn add_labels(scene: &mut Scene, layers: &[Layer], labels: &[CellLabel]) {
    let left = pixel(VIEW.right) + LEGEND_TEXT;
    let mut badges_in = HashMap::<_, usize>::new();
    let mut y = pixel(0) + LEGEND_LINE / 2.0;
    let write = |scene: &mut Scene, y: f32, text: String| {
        scene.width = scene.width.max(left + text_width(&text, LEGEND_TEXT) + 2.0 * LEGEND_LINE);
        scene.height = scene.height.max(y + 1.5 * LEGEND_LINE);
        Node::text(left + 20.0, y + 5.0, LEGEND_TEXT, text)
    };
    for (number, label) in (1..).zip(labels.iter().take(MAX_LEGEND_LINES)) {
        let layer = &layers[label.layer];
        let (area, key) = (layer.map.area_of(label.cell), key(layer, label.cell));
        if VIEW.contains(area) {
            let (x, y) = (pixel(area.left), pixel(area.top));
            let earlier = badges_in.entry((label.layer, label.cell)).or_default();
            let (dx, dy) = [(10.0, 10.0), (54.0, 10.0), (10.0, 54.0), (54.0, 54.0)][*earlier % 4];
            *earlier += 1;
            scene.add(badge(number, colour(label.kind)).at(x + dx, y + dy).tooltip(&label.text).key(&key));
        }
        let text = write(scene, y, format!("{}: {}", label.place(layers), truncated(&label.text.replace('`', ""), 80)));
        scene.add(Node::group([badge(number, colour(label.kind)).at(left, y), text]).key(key));
        y += LEGEND_LINE;
    }
    if labels.len() > MAX_LEGEND_LINES {
        let text = write(scene, y, format!("and {} more; `list` shows them all", labels.len() - MAX_LEGEND_LINES));
        scene.add(text.fill(theme::MUTED));
    }
}
