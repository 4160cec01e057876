//! The picture-like text form.

pub(super) mod origin;
mod read;
mod update;
mod write;

use std::collections::BTreeMap;

use roomwright_core::Source;
pub(crate) use update::updated;

use crate::model::{Cell, IconField, Side, Sides};

/// The size of a cell in characters.
pub(crate) const BLOCK_WIDTH: usize = 5;
pub(crate) const BLOCK_HEIGHT: usize = 3;
const SIGNATURE: &str = "roomwright minimap";
/// Version 2 adds the `source` line. An export without that line is still written as version 1.
const VERSION: i32 = 2;
/// A cell, and the space after it.
const PITCH: usize = BLOCK_WIDTH + 1;
/// The first line of each cell that is not a room, by tile number.
const OTHER_TILES: [&str; 5] = ["", "^", "_", "?????", "....."];
const NEWLINES: [(&str, &str); 3] = [("lf", "\n"), ("crlf", "\r\n"), ("cr", "\r")];
const ENCODINGS: [(&str, &[u8]); 4] =
    [("utf-8", b""), ("utf-8-bom", b"\xef\xbb\xbf"), ("utf-16le", b"\xff\xfe"), ("utf-16be", b"\xfe\xff")];

/// The labels in a picture.
#[derive(Default)]
struct Labels {
    by_cell: BTreeMap<Cell, String>,
    meanings: BTreeMap<String, IconField>,
}

fn encoding_name(source: &Source) -> &'static str {
    let byte_order_mark = source.encode("");
    ENCODINGS.iter().find(|(_, known)| *known == byte_order_mark).unwrap_or(&ENCODINGS[0]).0
}

/// Whether text is an export.
pub(crate) fn is_export(text: &str) -> bool {
    let first = text.split(['\r', '\n']).map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    first.and_then(|line| line.get(..SIGNATURE.len())).is_some_and(|start| start.eq_ignore_ascii_case(SIGNATURE))
}

/// A room in characters. Rooms do not share walls, so a one-way opening is visible. `walls` has the corners clockwise
/// from the top left, then the horizontal wall and the vertical wall.
pub(crate) fn room_block(open: Sides, label: &str, walls: [char; 6]) -> [String; BLOCK_HEIGHT] {
    let [top_left, top_right, bottom_right, bottom_left, horizontal, vertical] = walls;
    let wall = |side, closed| if open.has(side) { ' ' } else { closed };
    [
        [top_left, horizontal, wall(Side::North, horizontal), horizontal, top_right].iter().collect(),
        format!("{}{label:^3}{}", wall(Side::West, vertical), wall(Side::East, vertical)),
        [bottom_left, horizontal, wall(Side::South, horizontal), horizontal, bottom_right].iter().collect(),
    ]
}
