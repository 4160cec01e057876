use std::{
    collections::{HashMap, HashSet},
    fmt::Write,
};

use super::{ENCODINGS, Labels, NEWLINES, OTHER_TILES, SIGNATURE, VERSION};
use crate::{
    Cell, Minimap, MinimapFile, Tile,
    draw::text::{BLOCK_WIDTH, room_block},
    file::spelling::{Slot, Spelling},
    model::Mark,
};

const WALLS: [char; 6] = ['+', '+', '+', '+', '-', '|'];
const HELP: &str = "\
# A cell is 5 characters by 3 lines, with a space between cells. A gap in the middle of a wall is an opening.
# ..... is filler, ^ the entrance's arrow, and a blank or _ draws nothing. A label in a cell is an icon.
# `roomwright build` turns this into the game's form.";

impl MinimapFile {
    /// The file as a picture in text, from which [`build`](Self::build) makes the same bytes.
    pub fn export(&self) -> String {
        self.export_with(&Labels::default())
    }

    /// The export in which each icon that `labels` has keeps its label.
    pub(super) fn export_with(&self, labels: &Labels) -> String {
        let map = &self.map;
        let mut lines = vec![format!("{SIGNATURE} {VERSION}\n{HELP}\n\noffset {},{}\n", map.offset.0, map.offset.1)];
        lines.extend(picture(map, labels));
        for rule in map.overrides() {
            let tile = rule.tile.sides().map_or_else(|| rule.tile.0.to_string(), |sides| sides.to_string());
            lines.push(format!("override {} {} {tile}", quoted(&rule.key), rule.cell));
        }
        let spelling = self.spelling_lines();
        if !spelling.is_empty() {
            lines.push("\n# How the file was spelled, so that it comes back byte for byte. Safe to remove.".into());
        }
        lines.extend(spelling);
        lines.join("\n").trim_end().to_owned() + "\n"
    }

    fn spelling_lines(&self) -> Vec<String> {
        let Spelling { newline, final_newline, odd } = &self.spelling;
        let mark = self.source.encode("");
        let encoding = ENCODINGS[1..].iter().filter(|(_, known)| *known == mark);
        let mut lines: Vec<String> = encoding.map(|(name, _)| format!("encoding {name}")).collect();
        lines.extend(NEWLINES[1..].iter().filter(|(_, end)| end == newline).map(|(name, _)| format!("newline {name}")));
        lines.extend(final_newline.then(|| "final-newline".into()));
        let mut bare = [("tiles", String::new()), ("icons", String::new())];
        for (slot, text) in odd {
            match (slot, text.as_str()) {
                (Slot::TileRowEnd(y), "") => write!(bare[0].1, " {y}").expect("a String takes any text"),
                (Slot::IconRowEnd(y), "") => write!(bare[1].1, " {y}").expect("a String takes any text"),
                _ => lines.push(format!("keep {slot} {}", serde_json::Value::from(text.as_str()))),
            }
        }
        lines.extend(
            bare.iter().filter(|(_, rows)| !rows.is_empty()).map(|(grid, rows)| format!("no-comma {grid}{rows}")),
        );
        lines
    }
}

/// The grid, then what its labels stand for.
fn picture(map: &Minimap, labels: &Labels) -> Vec<String> {
    let ruler: String = (0..map.size().0).map(|x| format!("{x:^BLOCK_WIDTH$} ")).collect();
    let mut lines = vec![format!("#{ruler}").trim_end().to_owned()];
    let (mut legend, mut long_tiles) = (Legend::new(labels), Vec::new());
    for (y, row) in map.rows().enumerate().filter(|(_, row)| !row.is_empty()) {
        let mut blocks = Vec::with_capacity(row.len());
        for (x, square) in row.iter().enumerate() {
            let label = legend.label(Cell::new(x as i32, y as i32), &square.mark);
            if !square.tile.is_known() {
                long_tiles.push(format!("tile {x},{y} {}", square.tile.0));
            }
            blocks.push(block(square.tile, &label));
        }
        for line in 0..3 {
            let cells: Vec<&str> = blocks.iter().map(|block| block[line].as_str()).collect();
            lines.push(format!("[{}]{}", cells.join(" "), if line == 1 { format!(" # {y}") } else { String::new() }));
        }
    }
    lines.push(String::new());
    lines.extend(legend.lines.into_iter().chain(long_tiles));
    lines
}

/// Hands out labels, and explains each once.
struct Legend<'a> {
    earlier: &'a Labels,
    by_meaning: HashMap<&'a Mark, &'a String>,
    /// How many new labels were tried.
    made: usize,
    explained: HashSet<String>,
    lines: Vec<String>,
}

impl<'a> Legend<'a> {
    fn new(earlier: &'a Labels) -> Self {
        let by_meaning = earlier.meanings.iter().map(|(label, mark)| (mark, label)).collect();
        Self { earlier, by_meaning, made: 0, explained: HashSet::new(), lines: Vec::new() }
    }

    fn label(&mut self, cell: Cell, mark: &Mark) -> String {
        let meaning = match mark {
            Mark::None => return String::new(),
            Mark::Icon(icon) => format!("{} {}", icon.kind, quoted(&icon.key)),
            Mark::Unread(text) => format!("unread {}", quoted(text)),
        };
        let own = self.earlier.by_cell.get(&cell).filter(|label| self.earlier.meanings[*label] == *mark);
        let label = own.or(self.by_meaning.get(mark).copied()).cloned().unwrap_or_else(|| self.new_label());
        if self.explained.insert(label.clone()) {
            self.lines.push(format!("{} = {meaning}", quoted(&label)));
        }
        label
    }

    /// Labels run a to z, then in three characters of base 52, which are enough for the largest grid twice over.
    fn new_label(&mut self) -> String {
        const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
        loop {
            let places: &[usize] = if self.made < 26 { &[1] } else { &[52 * 52, 52, 1] };
            let label: String = places.iter().map(|place| char::from(LETTERS[self.made / place % 52])).collect();
            self.made += 1;
            if !self.earlier.meanings.contains_key(&label) {
                return label;
            }
        }
    }
}

fn block(tile: Tile, label: &str) -> [String; 3] {
    if let Some(sides) = tile.sides() {
        return room_block(sides, label, WALLS);
    }
    let sign = usize::try_from(tile.0).ok().and_then(|number| OTHER_TILES.get(number)).unwrap_or(&"");
    let solid = sign.chars().next().filter(|_| sign.len() == BLOCK_WIDTH).unwrap_or(' ');
    let line = |text: &str| format!("{text:^BLOCK_WIDTH$}").replace(' ', &solid.to_string());
    [line(sign), line(label), line("")]
}

fn quoted(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter));
    if is_plain { word.into() } else { serde_json::Value::from(word).to_string() }
}
