//! The panel as the game lays it out, in a picture or in characters.

mod art;
mod panel;
mod state;
pub(crate) mod text;

use roomwright_core::scene::Scene;
pub use state::{Selection, State};

use crate::{Cell, Dungeon, FloorName, Minimap, model::Mark};

/// One floor as it is to be drawn.
pub(crate) struct Layer {
    /// The name of the file whose cells these are.
    pub name: String,
    pub map: Minimap,
}

/// A numbered remark on a cell.
pub(crate) struct Label {
    pub layer: usize,
    pub cell: Cell,
    pub kind: LabelKind,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LabelKind {
    Icon,
    Override,
    /// Something that the game does not draw, or a difference.
    Alert,
}

impl Dungeon {
    /// The panel as a player sees it in one state.
    pub fn draw(&self, state: &State) -> Scene {
        panel::scene(&self.name, &self.layers(state), state, None)
    }

    /// The same in box-drawing characters.
    pub fn draw_text(&self, state: &State) -> String {
        text::panel(&self.layers(state), None)
    }

    /// The files as they are written, with every icon and override labelled. With `variants`, the `_alt` files stand
    /// in for their bases.
    pub fn draw_labelled(&self, variants: bool) -> Scene {
        let layers = self.written_layers(variants);
        draw_with_labels(&format!("{}{}", self.name, if variants { " (_alt)" } else { "" }), &layers, &labels(&layers))
    }

    /// The same in box-drawing characters.
    pub fn draw_labelled_text(&self, variants: bool) -> String {
        let layers = self.written_layers(variants);
        text::panel(&layers, Some(&labels(&layers)))
    }

    fn layers(&self, state: &State) -> Vec<Layer> {
        self.floors.iter().map(|floor| state.show(&self.name, floor)).collect()
    }

    pub(crate) fn written_layers(&self, variants: bool) -> Vec<Layer> {
        let layer = |floor: &crate::Floor| {
            let variant = floor.variant.as_ref().filter(|_| variants);
            let mut map = variant.unwrap_or(&floor.map).clone();
            map.overrides.clone_from(&floor.map.overrides);
            Layer { name: self.file_name(floor, variant.is_some()), map }
        };
        self.floors.iter().map(layer).collect()
    }

    fn file_name(&self, floor: &crate::Floor, variant: bool) -> String {
        FloorName::new(&self.name, floor.number).with_variant(variant).to_string()
    }
}

pub(crate) fn draw_with_labels(title: &str, layers: &[Layer], labels: &[Label]) -> Scene {
    panel::scene(title, layers, &State::default(), Some(labels))
}

fn labels(layers: &[Layer]) -> Vec<Label> {
    let mut labels = Vec::new();
    for (layer, Layer { map, .. }) in layers.iter().enumerate() {
        for (cell, square) in map.squares().filter(|(_, square)| square.mark != Mark::None) {
            let kind = if map.icon(cell).is_some_and(|icon| icon.kind.is_known()) {
                LabelKind::Icon
            } else {
                LabelKind::Alert
            };
            labels.push(Label { layer, cell, kind, text: square.mark.to_string() });
        }
        let rules = map.overrides().iter();
        labels.extend(rules.map(|rule| Label {
            layer,
            cell: rule.cell,
            kind: LabelKind::Override,
            text: format!("override {rule}"),
        }));
    }
    labels
}

impl Label {
    /// "2,3", after the floor's name if there are several.
    fn place(&self, layers: &[Layer]) -> String {
        if layers.len() > 1 { format!("{} {}", layers[self.layer].name, self.cell) } else { self.cell.to_string() }
    }
}
