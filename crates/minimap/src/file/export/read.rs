use std::{collections::BTreeMap, path::Path};

use roomwright_core::{Error, Result, Source, Span, UNREADABLE, words};

use super::{
    BLOCK_WIDTH, ENCODINGS, Labels, NEWLINES, OTHER_TILES, PITCH, SIGNATURE, VERSION, is_export, origin::Origin,
};
use crate::{
    file::{
        MinimapFile,
        formatting::{Formatting, TextPart},
        write_verified,
    },
    limits,
    model::{
        Cell, CellContent, Icon, IconField, IconKind, MAX_OVERRIDES, MAX_SIDE, Minimap, Override, Side, Sides, Tile,
        parse_integer,
    },
};

/// Enough for a label, a tile and two `keep` lines in each cell of the largest grid.
const MAX_LINES: usize = 400_000;
/// The longest line is `no-comma`, a grid's name and the number of each row.
const MAX_WORDS: usize = 2 + MAX_SIDE;
const DIRECTIVES: [&str; 9] =
    ["offset", "override", "tile", "newline", "final-newline", "encoding", "no-comma", "keep", "source"];

impl MinimapFile {
    /// Parses an export, and gives the file in the game's form at `path`.
    pub fn build(export: &Source, path: &Path) -> Result<Self> {
        read(export, path).map(|(file, _)| file)
    }
}

pub(super) fn read(export: &Source, path: &Path) -> Result<(MinimapFile, Labels)> {
    limits::EXPORT.check_size(export)?;
    let mut parts = ExportContent::default();
    for (count, span) in export.lines().enumerate() {
        if count == MAX_LINES {
            return Err(unreadable(export, span, format!("an export has at most {MAX_LINES} lines")));
        }
        parts.line(export.text()[span.clone()].trim(), &span).map_err(|message| unreadable(export, span, message))?;
    }
    let (map, labels) = parts.minimap().map_err(|(span, message)| unreadable(export, span, message))?;
    let text = write_verified(&parts.formatting, &map);
    let file = MinimapFile::parse(with_encoding(path, parts.byte_order_mark, &text)?)?;
    Ok((MinimapFile { origin: parts.origin, ..file }, labels))
}

fn with_encoding(path: &Path, byte_order_mark: &[u8], text: &str) -> Result<Source> {
    Ok(Source::decode(path, &Source::decode(path, byte_order_mark)?.encode(text))?)
}

fn missing_signature() -> String {
    format!("the first line must be `{SIGNATURE} {VERSION}`; use `export` to create such a file")
}

fn unreadable(export: &Source, span: Span, message: String) -> Error {
    UNREADABLE.at(export, span, message).into()
}

/// The words of a trimmed line, and its comment. A word in double quotes is a JSON string.
pub(super) fn split_words(mut line: &str) -> Result<(Vec<String>, &str), String> {
    let mut words = Vec::new();
    while !line.is_empty() && !line.starts_with('#') {
        if words.len() == MAX_WORDS {
            return Err(format!("this line has more than {MAX_WORDS} words; start a comment with #"));
        }
        let length = if line.starts_with('"') {
            let mut strings = serde_json::Deserializer::from_str(line).into_iter::<String>();
            words.push(
                strings
                    .next()
                    .and_then(Result::ok)
                    .ok_or("the quoted text is not closed, or has an invalid \\ escape")?,
            );
            strings.byte_offset()
        } else {
            let length = line
                .find(|letter: char| letter.is_whitespace() || letter == '=')
                .unwrap_or(line.len())
                .max(line.starts_with('=').into());
            words.push(line[..length].into());
            length
        };
        line = line[length..].trim_start();
    }
    Ok((words, line))
}

/// An export's lines, sorted by what they say.
#[derive(Default)]
struct ExportContent {
    has_signature: bool,
    offset: Option<Cell>,
    picture: Vec<(Span, Vec<char>)>,
    legend: BTreeMap<String, (Span, IconField)>,
    tiles: Vec<(Span, Cell, Tile)>,
    overrides: Vec<(Span, Override)>,
    formatting: Formatting,
    byte_order_mark: &'static [u8],
    origin: Option<(Origin, Span)>,
}

impl ExportContent {
    fn line(&mut self, line: &str, span: &Span) -> Result<(), String> {
        if let Some(row) = line.strip_prefix('[').filter(|_| self.has_signature) {
            let (row, _) = row.split_once(']').ok_or("this line of the picture does not end in `]`")?;
            if row.len() > MAX_SIDE * PITCH || self.picture.len() == MAX_SIDE * 3 {
                return Err(format!("the picture is over the limit of {MAX_SIDE} cells a side"));
            }
            self.picture.push((span.clone(), row.chars().collect()));
            return Ok(());
        }
        let (words, _) = split_words(line)?;
        let Some(first) = words.first() else { return Ok(()) };
        let (directive, rest) = (first.to_lowercase(), words[1..].iter().map(String::as_str).collect::<Vec<_>>());
        let cell = |text: &str| text.parse::<Cell>().map_err(|error| error.to_string());
        match (directive.as_str(), &rest[..]) {
            ("roomwright", [_, version]) if is_export(line) && matches!(parse_integer(version), Some(1..=VERSION)) => {
                self.has_signature = true
            }
            ("roomwright", [_, version]) if is_export(line) => {
                return Err(format!(
                    "this export has version {version}; update Roomwright, which reads up to {VERSION}"
                ));
            }
            _ if !self.has_signature => return Err(missing_signature()),
            (_, ["=", kind, key]) => {
                if self.legend.insert(first.clone(), (span.clone(), icon_field(kind, key)?)).is_some() {
                    return Err(format!("the label `{first}` is defined twice"));
                }
            }
            (_, ["=", ..]) => return Err("write LABEL = chest KEY, or LABEL = boss KEY".into()),
            ("offset", _) if self.offset.is_some() => return Err("the offset is given twice; remove one".into()),
            ("offset", numbers) => self.offset = Some(cell(&numbers.join(" "))?),
            ("tile", [at, tile]) => self.tiles.push((span.clone(), cell(at)?, any_tile(tile)?)),
            ("override", [key, at, tile]) if !key.contains([',', '\r', '\n']) => {
                self.overrides
                    .push((span.clone(), Override { key: (*key).into(), cell: cell(at)?, tile: any_tile(tile)? }));
            }
            ("override", _) => return Err("write override KEY X,Y SIDES, with no comma in the key".into()),
            ("newline", [name]) => self.formatting.newline = choose(&NEWLINES, name)?,
            ("encoding", [name]) => self.byte_order_mark = choose(&ENCODINGS, name)?,
            ("final-newline", []) => self.formatting.final_newline = true,
            ("no-comma", [grid, rows @ ..]) => {
                let end = choose::<fn(i32) -> TextPart>(
                    &[("tiles", TextPart::TileRowEnd), ("icons", TextPart::IconRowEnd)],
                    grid,
                )?;
                for row in rows {
                    self.formatting.keep_always(end(parse_integer(row).ok_or("expected row numbers")?), String::new());
                }
            }
            ("source", [location, encoding, text]) => {
                let location = location.parse().map_err(|_| "this `source` line is damaged; remove it")?;
                let content = with_encoding(Path::new(""), choose(&ENCODINGS, encoding)?, text);
                self.origin =
                    Some((Origin { location, content: content.map_err(|error| error.to_string())? }, span.clone()));
            }
            ("keep", [name, place, text]) => {
                let part = TextPart::read(name, place).ok_or("unknown part after `keep`; remove the line")?;
                self.formatting.keep_always(part, (*text).into());
            }
            (known, _) if DIRECTIVES.contains(&known) => {
                return Err(format!("`{known}` has too few or too many values"));
            }
            _ => return Err(format!("unknown keyword `{first}`; {}", words::suggest(first, DIRECTIVES))),
        }
        Ok(())
    }

    fn minimap(&self) -> Result<(Minimap, Labels), (Span, String)> {
        if !self.has_signature {
            return Err((0..0, missing_signature()));
        }
        let (mut map, labels) = self.grid()?;
        match self.offset {
            Some(Cell { x, y }) => map.offset = (x, y),
            None => map.centre(),
        }
        for (span, cell, tile) in &self.tiles {
            map.content_mut(*cell).ok_or_else(|| (span.clone(), format!("{cell} is outside the picture")))?.tile =
                *tile;
        }
        for (span, rule) in &self.overrides {
            if !map.contains(rule.cell) {
                let message = format!("{} is outside the picture, which would crash the game", rule.cell);
                return Err((span.clone(), message));
            }
            if map.overrides.len() == MAX_OVERRIDES {
                return Err((span.clone(), format!("a floor can have at most {MAX_OVERRIDES} overrides")));
            }
            map.overrides.push(rule.clone());
        }
        Ok((map, labels))
    }

    fn grid(&self) -> Result<(Minimap, Labels), (Span, String)> {
        let length = self.picture.first().map_or(BLOCK_WIDTH, |(_, line)| line.len());
        if let Some((span, line)) =
            self.picture.iter().find(|(_, line)| line.len() != length || length % PITCH != BLOCK_WIDTH)
        {
            let message = format!("this line has {} characters between its brackets", line.len());
            return Err((span.clone(), format!("{message}; every line needs 5 for each cell and 1 between cells")));
        }
        let (rows, left_over) = self.picture.as_chunks::<3>();
        if let Some((span, _)) = left_over.last() {
            return Err((span.clone(), "the picture ends within a row; each row is 3 lines".into()));
        }
        let width = if rows.is_empty() { 0 } else { length.div_ceil(PITCH) };
        let (mut contents, mut labels) = (Vec::new(), Labels::default());
        let mut key_bytes = 0;
        for (y, row) in rows.iter().enumerate() {
            for x in 0..width {
                let fail = |line: usize, message: String| (row[line].0.clone(), format!("cell {x},{y}: {message}"));
                let [top, middle, bottom] = row.each_ref().map(|(_, line)| &line[x * PITCH..][..BLOCK_WIDTH]);
                let tile = read_block(top, middle, bottom).map_err(|(line, message)| fail(line, message.into()))?;
                let label: String = middle[1..4].iter().filter(|letter| !" .?".contains(**letter)).collect();
                let icon = match self.legend.get(&label) {
                    Some((_, icon)) => icon.clone(),
                    None if label.is_empty() => IconField::None,
                    None => {
                        return Err(fail(1, format!("the label `{label}` is not defined; add `{label} = chest KEY`")));
                    }
                };
                // One label may be used in every cell.
                key_bytes += icon.field().len();
                if key_bytes > limits::MINIMAP.bytes() {
                    return Err(fail(1, "the icons' keys add up to more than a minimap may hold".into()));
                }
                if !label.is_empty() {
                    labels.meanings.entry(label.clone()).or_insert_with(|| icon.clone());
                    labels.by_cell.insert(Cell::new(x as i32, y as i32), label);
                }
                contents.push(CellContent { tile, icon });
            }
        }
        if let Some((label, (span, _))) = self.legend.iter().find(|(label, _)| !labels.meanings.contains_key(*label)) {
            return Err((
                span.clone(),
                format!("no cell has the label `{label}`; add it to a cell, or remove this line"),
            ));
        }
        Ok((Minimap::from_contents(width, rows.len(), contents), labels))
    }
}

/// A cell's tile, or the index of its invalid line and the reason.
fn read_block(top: &[char], middle: &[char], bottom: &[char]) -> Result<Tile, (usize, &'static str)> {
    if top[0] != '+' {
        let sign: String = top.iter().collect();
        let number = OTHER_TILES.iter().position(|known| *known == sign.trim());
        let tile = number.ok_or((0, "invalid tile; draw a room as +---+, filler as ....., or the arrow as ^"))?;
        let has_walls = middle.iter().chain(bottom).any(|letter| "+-|^".contains(*letter));
        return if has_walls {
            Err((1, "walls and arrows start on a cell's first line"))
        } else {
            Ok(Tile(tile as i32))
        };
    }
    let mut sides = Sides::NONE;
    for (side, line, letter) in
        [(Side::North, 0, top[2]), (Side::West, 1, middle[0]), (Side::East, 1, middle[4]), (Side::South, 2, bottom[2])]
    {
        if !" -|".contains(letter)
            || line != 1 && [top, bottom][line / 2].iter().step_by(4).any(|corner| *corner != '+')
        {
            return Err((line, "a room has + at its corners, and -, | or a gap in the middle of each wall"));
        }
        if line != 1 && letter != ' ' && [top, bottom][line / 2].contains(&' ') {
            return Err((line, "an opening is a gap in the middle of its wall, as in +- -+"));
        }
        sides = sides.with(side, letter == ' ');
    }
    Ok(Tile::room(sides))
}

/// What a label stands for. Mistakes that do not crash the game are accepted, so that every export can be built.
fn icon_field(kind: &str, key: &str) -> Result<IconField, String> {
    let icon = match IconKind::read(kind) {
        Some(kind) => IconField::Icon(Icon { kind, key: key.into() }),
        None if kind.eq_ignore_ascii_case("unread") => IconField::Unread(key.into()),
        None => return Err(format!("invalid icon `{kind}`: expected chest, open-chest or boss")),
    };
    let comes_back = !key.contains([',', '\r', '\n']) && IconField::read(&icon.field()).as_ref() == Some(&icon);
    if comes_back { Ok(icon) } else { Err(format!("invalid key `{key}`: it cannot have a comma or dot")) }
}

fn any_tile(text: &str) -> Result<Tile, String> {
    parse_integer(text)
        .map_or_else(|| text.parse().map_err(|error: Error| error.to_string()), |number| Ok(Tile(number)))
}

fn choose<T: Copy>(choices: &[(&str, T)], name: &str) -> Result<T, String> {
    let chosen = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| *value);
    chosen.ok_or_else(|| {
        format!("unknown value `{name}`; {}", words::suggest(name, choices.iter().map(|(known, _)| *known)))
    })
}
