//! The panel as the game lays it out, and each map beside its minimap, in a picture or in characters.

pub(crate) mod diff;
pub(crate) mod map_picture;
pub(crate) mod map_text;
pub(crate) mod map_view;
mod markers;
mod panel;
mod sprites;
mod state;
mod text;
pub(crate) mod views;

use roomwright_core::scene::Scene;
pub use state::{PlayerState, Subset};

use crate::model::{Cell, Dungeon, Floor, FloorName, IconField, Minimap};

/// One floor as it is to be drawn.
pub(crate) struct Layer {
    /// The name of the file whose cells these are.
    pub name: String,
    pub map: Minimap,
}

/// A numbered note on a cell.
pub(crate) struct CellLabel {
    pub layer: usize,
    pub cell: Cell,
    pub kind: CellLabelKind,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CellLabelKind {
    Icon,
    Override,
    /// Something that the game does not draw, or a difference.
    Alert,
}

impl Dungeon {
    /// The panel as a player sees it in one state.
    pub fn draw(&self, state: &PlayerState) -> Scene {
        panel::scene(&self.name, &self.layers(state), state, None)
    }

    /// Like [`draw`](Self::draw), in box-drawing characters.
    pub fn draw_text(&self, state: &PlayerState) -> String {
        text::panel(&self.layers(state), None)
    }

    /// The files as they are written, with every icon and override labelled. With `variants`, the `_alt` files are
    /// drawn instead of their bases.
    pub fn draw_labelled(&self, variants: bool) -> Scene {
        let layers = self.written_layers(variants);
        draw_with_labels(&format!("{}{}", self.name, if variants { " (_alt)" } else { "" }), &layers, &labels(&layers))
    }

    /// Like [`draw_labelled`](Self::draw_labelled), in box-drawing characters.
    pub fn draw_labelled_text(&self, variants: bool) -> String {
        let layers = self.written_layers(variants);
        text::panel(&layers, Some(&labels(&layers)))
    }

    fn layers(&self, state: &PlayerState) -> Vec<Layer> {
        self.floors.iter().map(|floor| state.show(&self.name, floor)).collect()
    }

    fn written_layers(&self, variants: bool) -> Vec<Layer> {
        let layer = |floor: &Floor| {
            let variant = floor.variant.as_ref().filter(|_| variants);
            let mut map = variant.unwrap_or(&floor.map).clone();
            map.overrides.clone_from(&floor.map.overrides);
            Layer { name: FloorName::new(&self.name, floor.number).with_variant(variant.is_some()).to_string(), map }
        };
        self.floors.iter().map(layer).collect()
    }
}

fn draw_with_labels(title: &str, layers: &[Layer], labels: &[CellLabel]) -> Scene {
    panel::scene(title, layers, &PlayerState::default(), Some(labels))
}

fn labels(layers: &[Layer]) -> Vec<CellLabel> {
    let mut labels = Vec::new();
    for (layer, Layer { map, .. }) in layers.iter().enumerate() {
        for (cell, content) in map.contents().filter(|(_, content)| content.icon != IconField::None) {
            let is_drawn = map.icon(cell).is_some_and(|icon| icon.kind.is_known());
            let kind = if is_drawn { CellLabelKind::Icon } else { CellLabelKind::Alert };
            labels.push(CellLabel { layer, cell, kind, text: content.icon.to_string() });
        }
        for rule in map.overrides() {
            labels.push(CellLabel {
                layer,
                cell: rule.cell,
                kind: CellLabelKind::Override,
                text: format!("override {rule}"),
            });
        }
    }
    labels
}

impl CellLabel {
    /// "2,3", after the floor's name if there are several.
    fn place(&self, layers: &[Layer]) -> String {
        if layers.len() > 1 { format!("{} {}", layers[self.layer].name, self.cell) } else { self.cell.to_string() }
    }
}
