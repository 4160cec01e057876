//! The pixel art of `sprites.txt`, as symbols and patterns that are measured in tiles.

use std::{collections::HashMap, sync::LazyLock};

use roomwright_core::scene::{Colour, Node, Paint, Scene};

/// Pixels to a tile, in the art and in a picture at its own size.
pub(crate) const TILE: f32 = 8.0;

pub(crate) const BLACK: Colour = Colour(0x07070d);
pub(crate) const WHITE: Colour = Colour(0xf6f2e6);
pub(crate) const GREY: Colour = Colour(0xaab2c4);
pub(crate) const GOLD: Colour = Colour(0xffd45a);
pub(crate) const ORANGE: Colour = Colour(0xff922e);
pub(crate) const RED: Colour = Colour(0xe04136);
pub(crate) const BLUE: Colour = Colour(0x4b8bff);
pub(crate) const CYAN: Colour = Colour(0x86e3f5);
pub(crate) const VIOLET: Colour = Colour(0xa883f5);
pub(crate) const BROWN: Colour = Colour(0xa2683a);

const INKS: [(u8, Colour); 15] = [
    (b'k', BLACK),
    (b'w', WHITE),
    (b'g', GREY),
    (b'd', Colour(0x5d6478)),
    (b'y', GOLD),
    (b'o', ORANGE),
    (b'r', RED),
    (b'b', BLUE),
    (b'c', CYAN),
    (b'v', VIOLET),
    (b'm', BROWN),
    (b'M', Colour(0x6d4224)),
    (b'p', Colour(0xf7c39b)),
    (b'e', Colour(0x27408f)),
    (b'f', Colour(0x4379cf)),
];

static SHEET: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let lines: Vec<&str> =
        include_str!("../../../data/sprites.txt").lines().filter(|line| !line.starts_with('#')).collect();
    let mut sheet = HashMap::new();
    for (names, rows) in lines.split(|line| line.is_empty()).filter_map(<[_]>::split_first) {
        let mut rows: Vec<_> = rows.iter().map(|row| row.split_ascii_whitespace()).collect();
        for name in names.split_ascii_whitespace() {
            sheet.insert(name, rows.iter_mut().filter_map(Iterator::next).collect());
        }
    }
    sheet
});

/// One sprite of the sheet, in a tint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sprite(pub &'static str, pub Colour);

impl Sprite {
    /// Its width and height in tiles.
    pub fn size(self) -> (f32, f32) {
        let rows = &SHEET[self.0];
        (rows[0].len() as f32 / TILE, rows.len() as f32 / TILE)
    }

    /// A copy of it, with its top left at the origin.
    pub fn node(self, scene: &mut Scene) -> Node {
        scene.symbol(&format!("{}-{:x}", self.0, self.1.0), || self.pixels())
    }

    /// A paint that repeats it.
    pub fn paint(self, scene: &mut Scene) -> Paint {
        let (width, height) = self.size();
        scene.pattern(&format!("{}s-{:x}", self.0, self.1.0), width, height, || self.pixels())
    }

    fn pixels(self) -> Node {
        let tints = [(b'A', self.1), (b'H', self.1.mix(WHITE, 0.35)), (b'a', self.1.mix(BLACK, 0.42))];
        let rows = &SHEET[self.0];
        let is_used = |(letter, _): &(u8, Colour)| rows.iter().any(|row| row.as_bytes().contains(letter));
        let palette: Vec<(u8, Colour)> = tints.into_iter().chain(INKS).filter(is_used).collect();
        Node::pixels(rows, &palette).scaled(1.0 / TILE, 1.0 / TILE)
    }
}
