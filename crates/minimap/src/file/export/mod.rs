//! The picture-like text form.

mod read;
mod update;
mod write;

use std::collections::BTreeMap;

pub(crate) use update::updated;

use crate::{Cell, draw::text::BLOCK_WIDTH, model::Mark};

/// The ending of an export's name, in a folder of them.
pub(crate) const EXPORT_ENDING: &str = "minimap";
const SIGNATURE: &str = "roomwright minimap";
const VERSION: i32 = 1;
/// A cell, and the space after it.
const PITCH: usize = BLOCK_WIDTH + 1;
/// The first line of each cell that is no room, by tile number.
const OTHER_TILES: [&str; 5] = ["", "^", "_", "?????", "....."];
const NEWLINES: [(&str, &str); 3] = [("lf", "\n"), ("crlf", "\r\n"), ("cr", "\r")];
const ENCODINGS: [(&str, &[u8]); 4] =
    [("utf-8", b""), ("utf-8-bom", b"\xef\xbb\xbf"), ("utf-16le", b"\xff\xfe"), ("utf-16be", b"\xfe\xff")];

/// The labels in a picture.
#[derive(Default)]
struct Labels {
    by_cell: BTreeMap<Cell, String>,
    meanings: BTreeMap<String, Mark>,
}

/// Whether text is an export.
pub(crate) fn is_export(text: &str) -> bool {
    let first = text.split(['\r', '\n']).map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    first.and_then(|line| line.get(..SIGNATURE.len())).is_some_and(|start| start.eq_ignore_ascii_case(SIGNATURE))
}
