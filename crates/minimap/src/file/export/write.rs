use std::{
    collections::{HashMap, HashSet},
    fmt::Write,
};

use super::{
    BLOCK_WIDTH, ENCODINGS, Labels, NEWLINES, OTHER_TILES, SIGNATURE, VERSION, encoding_name, origin::Origin,
    room_block,
};
use crate::{
    file::{
        MinimapFile,
        formatting::{Formatting, TextPart},
    },
    model::{Cell, IconField, Minimap, Tile},
};

const WALLS: [char; 6] = ['+', '+', '+', '+', '-', '|'];
const HELP: &str = "\
# A cell is 5 characters by 3 lines, with a space between cells. A gap in the middle of a wall is an opening.
# ..... is filler, ^ the entrance's arrow, and a blank or _ draws nothing. A label in a cell is an icon.
# `roomwright build` turns this into the game's form.";

const ORIGIN_HELP: &str = "# The file as it was exported, so that `build` can keep later changes to it. Do not edit.";

impl MinimapFile {
    /// The file as a picture in text, from which [`build`](Self::build) makes the same bytes.
    pub fn export(&self) -> String {
        self.export_from(None)
    }

    pub(crate) fn export_from(&self, origin: Option<&Origin>) -> String {
        self.export_with(&Labels::default(), origin)
    }

    /// The export in which each icon that `labels` has keeps its label.
    pub(super) fn export_with(&self, labels: &Labels, origin: Option<&Origin>) -> String {
        let (map, version) = (&self.map, if origin.is_some() { VERSION } else { 1 });
        let mut lines = vec![format!("{SIGNATURE} {version}\n{HELP}\n\noffset {},{}\n", map.offset.0, map.offset.1)];
        lines.extend(picture(map, labels));
        for rule in map.overrides() {
            let tile = rule.tile.sides().map_or_else(|| rule.tile.0.to_string(), |sides| sides.to_string());
            lines.push(format!("override {} {} {tile}", quoted(&rule.key), rule.cell));
        }
        let formatting = self.formatting_lines();
        if !formatting.is_empty() {
            lines.push("\n# How the file was spelled, so that it comes back byte for byte. Safe to remove.".into());
        }
        lines.extend(formatting);
        let origin = origin.map(|origin| format!("\n{ORIGIN_HELP}\n{}\n", origin.line())).unwrap_or_default();
        format!("{}\n{origin}", lines.join("\n").trim_end())
    }

    fn formatting_lines(&self) -> Vec<String> {
        let Formatting { newline, final_newline, unusual } = &self.formatting;
        let encoding = Some(encoding_name(&self.source)).filter(|name| *name != ENCODINGS[0].0);
        let mut lines = Vec::from_iter(encoding.map(|name| format!("encoding {name}")));
        lines.extend(NEWLINES[1..].iter().filter(|(_, end)| end == newline).map(|(name, _)| format!("newline {name}")));
        lines.extend(final_newline.then(|| "final-newline".into()));
        let mut bare = [("tiles", String::new()), ("icons", String::new())];
        for (part, text) in unusual {
            match (part, text.as_str()) {
                (TextPart::TileRowEnd(y), "") => write!(bare[0].1, " {y}").expect("a String takes any text"),
                (TextPart::IconRowEnd(y), "") => write!(bare[1].1, " {y}").expect("a String takes any text"),
                _ => lines.push(format!("keep {part} {}", serde_json::Value::from(text.as_str()))),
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
        for (x, content) in row.iter().enumerate() {
            let label = legend.label(Cell::new(x as i32, y as i32), &content.icon);
            if !content.tile.is_known() {
                long_tiles.push(format!("tile {x},{y} {}", content.tile.0));
            }
            blocks.push(block(content.tile, &label));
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

/// Assigns labels to icons, and writes one legend line for each label.
struct Legend<'a> {
    earlier: &'a Labels,
    by_meaning: HashMap<&'a IconField, &'a String>,
    /// How many new labels were tried.
    made: usize,
    explained: HashSet<String>,
    lines: Vec<String>,
}

impl<'a> Legend<'a> {
    fn new(earlier: &'a Labels) -> Self {
        let by_meaning = earlier.meanings.iter().map(|(label, icon)| (icon, label)).collect();
        Self { earlier, by_meaning, made: 0, explained: HashSet::new(), lines: Vec::new() }
    }

    fn label(&mut self, cell: Cell, icon: &IconField) -> String {
        let meaning = match icon {
            IconField::None => return String::new(),
            IconField::Icon(icon) => format!("{} {}", icon.kind, quoted(&icon.key)),
            IconField::Unread(text) => format!("unread {}", quoted(text)),
        };
        let own = self.earlier.by_cell.get(&cell).filter(|label| self.earlier.meanings[*label] == *icon);
        let label = own.or(self.by_meaning.get(icon).copied()).cloned().unwrap_or_else(|| self.new_label());
        if self.explained.insert(label.clone()) {
            self.lines.push(format!("{} = {meaning}", quoted(&label)));
        }
        label
    }

    /// Labels run a to z, then in three characters of base 52, which are enough for the largest grid twice over.
    fn new_label(&mut self) -> String {
        const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
        loop {
            let spans: &[usize] = if self.made < 26 { &[1] } else { &[52 * 52, 52, 1] };
            let label: String = spans.iter().map(|place| char::from(LETTERS[self.made / place % 52])).collect();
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
