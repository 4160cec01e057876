use std::borrow::Cow;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{Path, theme};

/// A colour as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub u32);

impl Colour {
    /// The colour `amount` (0 to 1) of the way to `other`.
    pub fn mix(self, other: Self, amount: f32) -> Self {
        let (from, to) = (self.0.to_be_bytes(), other.0.to_be_bytes());
        let channel =
            |index: usize| (f32::from(from[index]) * (1.0 - amount) + f32::from(to[index]) * amount).round() as u8;
        Self(u32::from_be_bytes(std::array::from_fn(channel)))
    }
}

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

/// Which part of a text stands at its position.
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
pub(super) struct Look {
    pub fill: Option<Paint>,
    pub stroke: Option<(Colour, f32)>,
    pub dash: Option<(f32, f32)>,
    pub opacity: Option<f32>,
    pub anchor: Anchor,
    pub bold: bool,
    pub crisp: bool,
    pub inert: bool,
    pub offset: Option<(f32, f32)>,
    pub rotation: Option<f32>,
    pub scale: Option<(f32, f32)>,
}

/// A shape, a text or a group. Shapes are unfilled until told otherwise, and a group's look passes to its members.
#[derive(Clone, Debug)]
#[must_use]
pub struct Node {
    pub(super) shape: Shape,
    pub(super) look: Look,
    pub(super) tooltip: Option<String>,
    pub(super) key: Option<String>,
}

/// About how wide a text of this size is drawn, erring on the wide side.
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
        Self { shape, look: Look::default(), tooltip: None, key: None }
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

    /// One line of text in the theme's colour, with its baseline at `y`. Whatever it holds stays text.
    pub fn text(x: f32, y: f32, size: f32, text: impl Into<String>) -> Self {
        Self::new(Shape::Text { x, y, size, text: text.into() }).fill(theme::TEXT)
    }

    /// Nodes that move and fade together.
    pub fn group(nodes: impl IntoIterator<Item = Node>) -> Self {
        Self::new(Shape::Group(nodes.into_iter().collect()))
    }

    /// Pixel art, a unit a pixel: each byte of each row is looked up in the palette, and any other is clear.
    pub fn pixels(rows: &[&str], palette: &[(u8, Colour)]) -> Self {
        let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        let layers = palette.iter().filter_map(|&(letter, colour)| {
            let path = Path::cells(width, rows.len(), |x, y| rows[y].as_bytes().get(x) == Some(&letter));
            (!path.is_empty()).then(|| Self::path(path).fill(colour))
        });
        Self::group(layers).crisp()
    }

    /// Fills it.
    pub fn fill(mut self, paint: impl Into<Paint>) -> Self {
        self.look.fill = Some(paint.into());
        self
    }

    /// Outlines it. A text's outline goes behind its letters, as a halo.
    pub fn stroke(mut self, colour: Colour, width: f32) -> Self {
        self.look.stroke = Some((colour, width));
        self
    }

    /// Breaks its outline into dashes.
    pub fn dashed(mut self, dash: f32, gap: f32) -> Self {
        self.look.dash = Some((dash, gap));
        self
    }

    /// Fades it: 0 is invisible, 1 opaque.
    pub fn opacity(mut self, opacity: f32) -> Self {
        self.look.opacity = Some(opacity);
        self
    }

    /// Aligns its text.
    pub fn anchor(mut self, anchor: Anchor) -> Self {
        self.look.anchor = anchor;
        self
    }

    /// Makes its text bold.
    pub fn bold(mut self) -> Self {
        self.look.bold = true;
        self
    }

    /// Leaves its edges unsmoothed, so that tiles meet without seams.
    pub fn crisp(mut self) -> Self {
        self.look.crisp = true;
        self
    }

    /// Lets the pointer reach what lies under it.
    pub fn inert(mut self) -> Self {
        self.look.inert = true;
        self
    }

    /// Moves its origin, after any scaling and turning.
    pub fn at(mut self, x: f32, y: f32) -> Self {
        self.look.offset = Some((x, y));
        self
    }

    /// Turns it clockwise about its origin, after any scaling.
    pub fn turned(mut self, degrees: f32) -> Self {
        self.look.rotation = Some(degrees);
        self
    }

    /// Scales it about its origin; a negative factor flips it.
    pub fn scaled(mut self, x: f32, y: f32) -> Self {
        self.look.scale = Some((x, y));
        self
    }

    /// What pointing at it shows; may have several lines.
    pub fn tooltip(mut self, text: impl Into<String>) -> Self {
        self.tooltip = Some(text.into());
        self
    }

    /// Names the room, cell or object that it stands for, as `data-key`, so that a page can select it.
    pub fn key(mut self, key: impl Into<String>) -> Self {
        self.key = Some(key.into());
        self
    }
}
