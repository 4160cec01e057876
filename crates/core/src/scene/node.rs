use std::borrow::Cow;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{Colour, Path, theme};

/// What fills a shape.
#[derive(Clone, Debug)]
pub enum Paint {
    /// One colour.
    Colour(Colour),
    /// A tile from [`Scene::pattern`](super::Scene::pattern).
    Pattern(String),
}

impl From<Colour> for Paint {
    fn from(colour: Colour) -> Self {
        Self::Colour(colour)
    }
}

/// How a text is aligned to its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Anchor {
    #[default]
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Rect { x: f32, y: f32, width: f32, height: f32, radius: f32 },
    Circle { x: f32, y: f32, radius: f32 },
    Path(Path),
    Text { x: f32, y: f32, size: f32, text: String },
    Group(Vec<Node>),
    Copy(String),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Appearance {
    pub fill: Option<Paint>,
    pub stroke: Option<(Colour, f32)>,
    pub dash: Option<(f32, f32)>,
    pub opacity: Option<f32>,
    pub anchor: Anchor,
    pub bold: bool,
    pub crisp: bool,
    pub ignores_pointer: bool,
    pub offset: Option<(f32, f32)>,
    pub rotation: Option<f32>,
    pub scale: Option<(f32, f32)>,
}

/// A shape, a text or a group. Shapes have no fill by default, and members inherit their group's appearance.
#[derive(Clone, Debug)]
#[must_use]
pub struct Node {
    pub(super) shape: Shape,
    pub(super) appearance: Appearance,
    pub(super) tooltip: Option<String>,
    pub(super) key: Option<String>,
}

/// Estimates the width of a text at this font size. The estimate is too wide rather than too narrow.
pub fn text_width(text: &str, size: f32) -> f32 {
    text.width() as f32 * size * 0.6
}

/// The text, cut off with an ellipsis if at this size it would be wider than `width`.
pub fn shorten(text: &str, size: f32, width: f32) -> Cow<'_, str> {
    if text_width(text, size) <= width {
        return text.into();
    }
    let mut columns = width / text_width("m", size) - 1.0;
    let fits = |character: &char| {
        columns -= character.width().unwrap_or(1) as f32;
        columns >= 0.0
    };
    format!("{}…", text.chars().take_while(fits).collect::<String>().trim_end()).into()
}

impl Node {
    fn new(shape: Shape) -> Self {
        Self { shape, appearance: Appearance::default(), tooltip: None, key: None }
    }

    pub(super) fn copy_of(symbol: String) -> Self {
        Self::new(Shape::Copy(symbol))
    }

    /// A rectangle.
    pub fn rect(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::rounded(x, y, width, height, 0.0)
    }

    /// A rectangle with round corners.
    pub fn rounded(x: f32, y: f32, width: f32, height: f32, radius: f32) -> Self {
        Self::new(Shape::Rect { x, y, width, height, radius })
    }

    /// A circle.
    pub fn circle(x: f32, y: f32, radius: f32) -> Self {
        Self::new(Shape::Circle { x, y, radius })
    }

    /// An outline.
    pub fn path(path: Path) -> Self {
        Self::new(Shape::Path(path))
    }

    /// One line of text in the theme's colour, with its baseline at `y`. Markup in the text is escaped.
    pub fn text(x: f32, y: f32, size: f32, text: impl Into<String>) -> Self {
        Self::new(Shape::Text { x, y, size, text: text.into() }).fill(theme::TEXT)
    }

    /// Nodes that move and fade together.
    pub fn group(nodes: impl IntoIterator<Item = Node>) -> Self {
        Self::new(Shape::Group(nodes.into_iter().collect()))
    }

    /// Pixel art, one unit for each pixel. Each byte of a row is looked up in the palette; other bytes are transparent.
    pub fn pixels(rows: &[&str], palette: &[(u8, Colour)]) -> Self {
        let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        let layers = palette.iter().filter_map(|&(letter, colour)| {
            let path = Path::cells(width, rows.len(), |x, y| rows[y].as_bytes().get(x) == Some(&letter));
            (!path.is_empty()).then(|| Self::path(path).fill(colour))
        });
        Self::group(layers).crisp()
    }

    /// Sets the fill.
    pub fn fill(mut self, paint: impl Into<Paint>) -> Self {
        self.appearance.fill = Some(paint.into());
        self
    }

    /// Sets the outline. A text's outline goes behind its letters, as a halo.
    pub fn stroke(mut self, colour: Colour, width: f32) -> Self {
        self.appearance.stroke = Some((colour, width));
        self
    }

    /// Makes the outline dashed.
    pub fn dashed(mut self, dash: f32, gap: f32) -> Self {
        self.appearance.dash = Some((dash, gap));
        self
    }

    /// Sets the opacity: 0 is invisible, 1 opaque.
    pub fn opacity(mut self, opacity: f32) -> Self {
        self.appearance.opacity = Some(opacity);
        self
    }

    /// Aligns its text.
    pub fn anchor(mut self, anchor: Anchor) -> Self {
        self.appearance.anchor = anchor;
        self
    }

    /// Makes its text bold.
    pub fn bold(mut self) -> Self {
        self.appearance.bold = true;
        self
    }

    /// Turns off anti-aliasing, so that tiles meet without seams.
    pub fn crisp(mut self) -> Self {
        self.appearance.crisp = true;
        self
    }

    /// Lets pointer events pass through to the nodes below.
    pub fn ignores_pointer(mut self) -> Self {
        self.appearance.ignores_pointer = true;
        self
    }

    /// Moves its origin, after any scaling and rotation.
    pub fn at(mut self, x: f32, y: f32) -> Self {
        self.appearance.offset = Some((x, y));
        self
    }

    /// Rotates the node clockwise about its origin, after any scaling.
    pub fn rotated(mut self, degrees: f32) -> Self {
        self.appearance.rotation = Some(degrees);
        self
    }

    /// Scales the node about its origin; a negative factor flips it.
    pub fn scaled(mut self, x: f32, y: f32) -> Self {
        self.appearance.scale = Some((x, y));
        self
    }

    /// Sets the tooltip, which may have several lines.
    pub fn tooltip(mut self, text: impl Into<String>) -> Self {
        self.tooltip = Some(text.into());
        self
    }

    /// Names the room, cell or object that the node represents, as `data-key`, so that a page can select it.
    pub fn key(mut self, key: impl Into<String>) -> Self {
        self.key = Some(key.into());
        self
    }
}
