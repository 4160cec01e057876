//! Tiles and icons, each 8 units a side.

use roomwright_core::scene::{Colour, Node, Path, theme};

use crate::model::{IconKind, Side, Tile};

pub(super) const PAPER: Colour = Colour(0xe8dcb5);
pub(super) const INK: Colour = Colour(0x2b2f45);
const PALETTE: [(u8, Colour); 9] = [
    (b'#', INK),
    (b'-', Colour(0x747b99)),
    (b'w', Colour(0xfffaf0)),
    (b'y', Colour(0xf2b632)),
    (b'b', Colour(0xb9692a)),
    (b'r', Colour(0xd23c3c)),
    (b'g', Colour(0x3fb56b)),
    (b'o', Colour(0xf08a3c)),
    (b'!', theme::BAD),
];

pub(super) type Sprite = [&'static str; 8];

const ARROW: Sprite = ["        ", "   ##   ", "  ####  ", " ###### ", "   ##   ", "   ##   ", "        ", "        "];
const UNVISITED: Sprite =
    ["########", "########", "##----##", "##----##", "##----##", "##----##", "########", "########"];
const UNKNOWN: Sprite =
    ["        ", " !    ! ", "  !  !  ", "   !!   ", "   !!   ", "  !  !  ", " !    ! ", "        "];
pub(super) const CHEST: Sprite =
    [" ###### ", "#bybbyb#", "#bybbyb#", "###ww###", "#bywwyb#", "#bybbyb#", "#bybbyb#", "########"];
const OPEN_CHEST: Sprite =
    [" ###### ", "#bybbyb#", "########", "#------#", "########", "#bywwyb#", "#bybbyb#", "########"];
pub(super) const BOSS: Sprite =
    ["r      r", "rr    rr", "rrrrrrrr", "rwwrrwwr", "rw#rr#wr", "rrrrrrrr", " r#ww#r ", "  rrrr  "];
pub(super) const MAP: Sprite =
    ["bbbbbbbb", "bwwwwwwb", "bw--wrwb", "bww-wwwb", "bww---wb", "bwwwwwwb", "bbbbbbbb", "        "];
pub(super) const COMPASS: Sprite =
    ["  bbbb  ", " bwwwwb ", "bwwwrrwb", "bwwrrrwb", "bw##rwwb", "bw##wwwb", " bwwwwb ", "  bbbb  "];

pub(super) fn sprite(rows: Sprite) -> Node {
    Node::pixels(&rows, &PALETTE)
}

pub(super) fn tile(tile: Tile) -> Node {
    let Some(open) = tile.sides() else {
        return match tile {
            Tile::ARROW => sprite(ARROW),
            Tile::UNVISITED => sprite(UNVISITED),
            Tile::FILLER => Node::rect(0.0, 0.0, 8.0, 8.0).fill(INK).crisp(),
            _ if tile.is_blank() => Node::group([]),
            _ => sprite(UNKNOWN),
        };
    };
    let is_wall = |x: usize, y: usize| {
        let walls =
            [(Side::North, y == 0, x), (Side::East, x == 7, y), (Side::South, y == 7, x), (Side::West, x == 0, y)];
        walls.into_iter().any(|(side, is_on, along)| is_on && !(open.has(side) && matches!(along, 3 | 4)))
    };
    Node::path(Path::cells(8, 8, is_wall)).fill(INK).crisp()
}

pub(super) fn icon(kind: IconKind) -> Node {
    let picture = match kind {
        IconKind::CHEST => CHEST,
        IconKind::OPEN_CHEST => OPEN_CHEST,
        IconKind::BOSS => BOSS,
        _ => UNKNOWN,
    };
    // Half the cell's size, so that the openings beside it stay clear.
    Node::group([sprite(picture).scaled(0.5, 0.5).at(2.0, 2.0)])
}
