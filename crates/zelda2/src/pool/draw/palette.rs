//! The colours and brick patterns of each palace.

use roomwright_core::scene::{Colour, Node, Paint, Path, Scene};

use super::sprites::{BLACK, TILE, WHITE};

/// The colours of one palace.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Palette {
    pub brick: Colour,
    pub cloth: Colour,
}

/// Brick and cloth: for a room of any regular palace, and then for each of the seven.
const PALETTES: [(u32, u32); 8] = [
    (0x66759f, 0xb5384c),
    (0x7d8699, 0xb5384c),
    (0x3f8f9c, 0xc2563a),
    (0xb0603f, 0x2f7f86),
    (0x7d5fb5, 0x2f8f78),
    (0x548f58, 0xa83c62),
    (0xa84e68, 0x4560b8),
    (0xb08c42, 0x7a3fa8),
];

/// The night sky behind an outdoor room, from the top down.
pub(crate) const SKY: [Colour; 5] =
    [Colour(0x0e1533), Colour(0x121b40), Colour(0x19214b), Colour(0x242653), Colour(0x332a58)];

impl Palette {
    pub fn of(palace_number: Option<u8>) -> Self {
        let (brick, cloth) = *PALETTES.get(usize::from(palace_number.unwrap_or(0))).unwrap_or(&PALETTES[0]);
        Self { brick: Colour(brick), cloth: Colour(cloth) }
    }

    /// The lit edge of a floor.
    pub fn edge(self) -> Colour {
        self.brick.mix(WHITE, 0.5)
    }

    /// Carvings that stand in the background.
    pub fn carving(self) -> Colour {
        self.brick.mix(Colour(0x808698), 0.45).mix(BLACK, 0.25)
    }

    /// Walls, floors and ceilings.
    pub fn wall(self, scene: &mut Scene) -> Paint {
        masonry(scene, "wall", self.brick, 1.0, 0.36)
    }

    /// The far wall, in shadow.
    pub fn backdrop(self, scene: &mut Scene) -> Paint {
        masonry(scene, "far-wall", self.brick.mix(BLACK, 0.76), 2.0, 0.2)
    }
}

/// Four courses of bricks that are `size` tiles long, a few of them paler or darker.
fn masonry(scene: &mut Scene, name: &str, brick: Colour, size: f32, contrast: f32) -> Paint {
    const TONES: [[usize; 3]; 4] = [[0, 1, 0], [2, 0, 0], [0, 0, 1], [0, 2, 0]];
    scene.pattern(&format!("{name}-{:x}", brick.0), 3.0 * size, 2.0 * size, || {
        let (length, height) = (size * TILE, size * TILE / 2.0);
        let mut faces = [(); 3].map(|()| Path::new());
        for (course, tones) in TONES.iter().enumerate() {
            for place in 0..3 + course % 2 {
                let x = (place as f32 - (course % 2) as f32 / 2.0) * length;
                faces[tones[place % 3]].rect(x, course as f32 * height, length - 1.0, height - 1.0);
            }
        }
        let colours = [brick, brick.mix(WHITE, 0.1 / (size * size * size)), brick.mix(BLACK, 0.13)];
        let mortar = Node::rect(0.0, 0.0, 3.0 * length, 4.0 * height).fill(brick.mix(BLACK, contrast));
        let faces = faces.into_iter().zip(colours).map(|(path, colour)| Node::path(path).fill(colour));
        Node::group([mortar].into_iter().chain(faces)).scaled(1.0 / TILE, 1.0 / TILE)
    })
}
