//! Pictures, described once and written as SVG, PNG or a page.

mod colour;
mod drawing;
mod markup;
mod node;
mod page;
mod path;
mod picture;
mod png;
mod svg;
pub mod theme;

use std::collections::BTreeMap;

pub use colour::Colour;
pub use drawing::Drawing;
pub use node::{Anchor, Node, Paint, shorten, text_width};
pub use path::Path;
pub use picture::Picture;
pub use png::MAX_PNG_PIXELS;

/// One picture: nodes painted in order, with y downward.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Its width in pixels.
    pub width: f32,
    /// Its height in pixels.
    pub height: f32,
    /// The colour behind everything.
    pub background: Option<Colour>,
    /// What is painted.
    pub nodes: Vec<Node>,
    /// Whether it shows its own title and caption, so that a page does not repeat them.
    pub has_heading: bool,
    definitions: BTreeMap<String, Definition>,
}

#[derive(Clone, Debug)]
enum Definition {
    Symbol(Node),
    Pattern { width: f32, height: f32, tile: Node },
}

impl Scene {
    /// An empty picture on the theme's background.
    pub fn new(width: f32, height: f32) -> Self {
        Self { width, height, background: Some(theme::BACKGROUND), ..Self::default() }
    }

    /// Paints a node over the others.
    pub fn add(&mut self, node: Node) {
        self.nodes.push(node);
    }

    /// A copy of a shape that is stored once however often it is used.
    ///
    /// Pictures may share a page, so a name must always stand for the same shape.
    pub fn symbol(&mut self, name: &str, make: impl FnOnce() -> Node) -> Node {
        Node::copy_of(self.define(name, || Definition::Symbol(make())))
    }

    /// A paint that repeats a tile. Names work as for [`symbol`](Self::symbol).
    pub fn pattern(&mut self, name: &str, width: f32, height: f32, make: impl FnOnce() -> Node) -> Paint {
        Paint::Pattern(self.define(name, || Definition::Pattern { width, height, tile: make() }))
    }

    fn define(&mut self, name: &str, make: impl FnOnce() -> Definition) -> String {
        let id = name.replace(|character: char| !character.is_ascii_alphanumeric(), "-");
        if !self.definitions.contains_key(&id) {
            self.definitions.insert(id.clone(), make());
        }
        id
    }

    /// Turns another scene into a node of this scene, to be placed with [`Node::at`].
    pub fn embed(&mut self, other: Scene) -> Node {
        self.definitions.extend(other.definitions);
        let backdrop = other.background.map(|colour| Node::rect(0.0, 0.0, other.width, other.height).fill(colour));
        Node::group(backdrop.into_iter().chain(other.nodes))
    }
}
