//! Writes a floor in the game's form, with the default formatting or that of the file it came from.

use std::{
    borrow::Cow,
    collections::{BTreeMap, HashMap},
    fmt,
};

use roomwright_core::Source;

use super::lines::{override_line, parse_override};
use crate::model::{Cell, CellContent, IconField, Minimap, parse_integer};

/// A part of a file that can be written in more than one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum TextPart {
    Header(usize),
    Tile(Cell),
    Icon(Cell),
    /// What follows a row's last field.
    TileRowEnd(i32),
    IconRowEnd(i32),
    Separator(usize),
    /// The lines before an override, for as long as there are that many: `Before(index, count)`.
    Before(usize, usize),
    Override(usize),
    /// The lines after the last override.
    Rest,
    /// The end of a line, counted from 1.
    LineEnd(usize),
    /// All of a file that has no cells.
    Whole,
}

impl fmt::Display for TextPart {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Header(line) => write!(formatter, "header {line}"),
            Self::Tile(cell) => write!(formatter, "tile {cell}"),
            Self::Icon(cell) => write!(formatter, "icon {cell}"),
            Self::TileRowEnd(y) => write!(formatter, "tile-row-end {y}"),
            Self::IconRowEnd(y) => write!(formatter, "icon-row-end {y}"),
            Self::Separator(index) => write!(formatter, "separator {index}"),
            Self::Before(index, count) => write!(formatter, "before-override {index},{count}"),
            Self::Override(index) => write!(formatter, "override {index}"),
            Self::Rest => write!(formatter, "rest 0"),
            Self::LineEnd(line) => write!(formatter, "line-end {line}"),
            Self::Whole => write!(formatter, "whole 0"),
        }
    }
}

impl TextPart {
    pub fn read(name: &str, place: &str) -> Option<Self> {
        let (number, cell) = (place.parse::<usize>().ok(), place.parse::<Cell>().ok());
        Some(match name {
            "header" => Self::Header(number?),
            "tile" => Self::Tile(cell?),
            "icon" => Self::Icon(cell?),
            "tile-row-end" => Self::TileRowEnd(parse_integer(place)?),
            "icon-row-end" => Self::IconRowEnd(parse_integer(place)?),
            "separator" => Self::Separator(number?),
            "before-override" => Self::Before(cell?.x.try_into().ok()?, cell?.y.try_into().ok()?),
            "override" => Self::Override(number?),
            "rest" => Self::Rest,
            "line-end" => Self::LineEnd(number?),
            "whole" => Self::Whole,
            _ => return None,
        })
    }
}

/// How a file differs from the layout that most of the game's files have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Formatting {
    pub newline: &'static str,
    pub final_newline: bool,
    pub unusual: BTreeMap<TextPart, String>,
}

impl Default for Formatting {
    fn default() -> Self {
        Self { newline: "\n", final_newline: false, unusual: BTreeMap::new() }
    }
}

impl Formatting {
    pub fn of(source: &Source) -> Self {
        Self {
            newline: source.newline(),
            final_newline: source.text().ends_with(['\r', '\n']),
            unusual: BTreeMap::new(),
        }
    }

    pub fn keep(&mut self, part: TextPart, text: &str, usual: &str) {
        if text != usual {
            self.keep_always(part, text.into());
        }
    }

    pub fn keep_number(&mut self, part: TextPart, text: &str) {
        let digits = text.strip_prefix('-').unwrap_or(text);
        if text != "0" && (digits.starts_with('0') || !digits.bytes().all(|byte| byte.is_ascii_digit())) {
            self.keep_always(part, text.into());
        }
    }

    pub fn keep_always(&mut self, part: TextPart, text: String) {
        self.unusual.insert(part, text);
    }

    pub fn forget_lines_before_overrides(&mut self) {
        self.unusual.retain(|part, _| !matches!(part, TextPart::Before(..)));
    }

    /// A copy that keeps only text with a meaning, such as notes.
    pub fn normalized(&self) -> Self {
        let says_something = |text: &str| text.contains(|letter: char| !letter.is_whitespace() && letter != ',');
        let mut normalized = self.clone();
        normalized.unusual.retain(|part, text| match part {
            TextPart::TileRowEnd(_) | TextPart::IconRowEnd(_) | TextPart::Separator(_) | TextPart::Rest => {
                says_something(text)
            }
            TextPart::Before(0, 0) => {
                self.unusual.get(&TextPart::Rest).is_some_and(|rest| says_something(rest))
                    || text.contains(char::is_alphabetic)
            }
            // A file without cells has no usual layout, and gets no header that it did not have.
            TextPart::Before(..) | TextPart::Whole => true,
            TextPart::Override(_) => text.split(',').skip(1).any(|field| parse_integer(field).is_none()),
            _ => false,
        });
        normalized
    }

    pub fn write(&self, map: &Minimap) -> String {
        if let Some(whole) = self.unusual.get(&TextPart::Whole).filter(|_| map.cells().next().is_none()) {
            return whole.clone();
        }
        let (width, height) = map.size();
        let header = [map.offset.0, map.offset.1, width as i32, height as i32];
        let mut lines: Vec<Cow<'_, str>> =
            header.into_iter().enumerate().map(|(line, value)| self.number(TextPart::Header(line), value)).collect();
        lines.extend(
            self.grid(map, TextPart::TileRowEnd, |cell, content| self.number(TextPart::Tile(cell), content.tile.0)),
        );
        lines.push(self.text(TextPart::Separator(0), "").into());
        lines.extend(self.grid(map, TextPart::IconRowEnd, |cell, content| {
            let kept = self
                .unusual
                .get(&TextPart::Icon(cell))
                .filter(|text| IconField::read(text).as_ref() == Some(&content.icon));
            kept.map_or_else(|| content.icon.field(), Cow::from)
        }));
        self.overrides(map, &mut lines);
        self.join(&lines)
    }

    fn text<'a>(&'a self, part: TextPart, usual: &'a str) -> &'a str {
        self.unusual.get(&part).map_or(usual, String::as_str)
    }

    fn number(&self, part: TextPart, value: i32) -> Cow<'_, str> {
        self.unusual
            .get(&part)
            .filter(|text| parse_integer(text) == Some(value))
            .map_or_else(|| value.to_string().into(), Cow::from)
    }

    fn grid<'a>(
        &'a self,
        map: &'a Minimap,
        end: fn(i32) -> TextPart,
        field: impl Fn(Cell, &'a CellContent) -> Cow<'a, str>,
    ) -> impl Iterator<Item = Cow<'a, str>> {
        let (dx, dy) = map.shifted;
        (0..).zip(map.rows()).map(move |(y, row): (i32, _)| {
            let y = y.saturating_sub(dy);
            let fields =
                (0..).zip(row).map(|(x, content): (i32, _)| field(Cell::new(x.saturating_sub(dx), y), content));
            (fields.collect::<Vec<_>>().join(",") + self.text(end(y), ",")).into()
        })
    }

    fn overrides<'a>(&'a self, map: &Minimap, lines: &mut Vec<Cow<'a, str>>) {
        let count = map.overrides().len();
        let kept = |part| self.text(part, "").split_terminator('\n').map(Cow::from);
        if !self.unusual.contains_key(&TextPart::Before(0, count))
            && (count > 0 || self.unusual.contains_key(&TextPart::Rest))
        {
            lines.extend([self.text(TextPart::Separator(1), "").into(), count.to_string().into()]);
        }
        let originals = self.unusual.range(TextPart::Override(0)..TextPart::Rest).map(|(_, text)| text);
        let originals: HashMap<_, _> = originals.filter_map(|text| Some((parse_override(text)?, text))).collect();
        let mut copies = HashMap::<_, usize>::new();
        map.overrides().iter().for_each(|rule| *copies.entry(rule).or_default() += 1);
        for (index, rule) in map.overrides().iter().enumerate() {
            lines.extend(kept(TextPart::Before(index, count)));
            let own =
                self.unusual.get(&TextPart::Override(index)).filter(|text| parse_override(text).as_ref() == Some(rule));
            let text = own.or_else(|| originals.get(rule).copied().filter(|_| copies[rule] == 1));
            lines.push(text.map_or_else(|| override_line(rule).into(), Cow::from));
        }
        lines.extend(kept(TextPart::Before(0, 0)).filter(|_| count == 0).chain(kept(TextPart::Rest)));
    }

    fn join(&self, lines: &[Cow<'_, str>]) -> String {
        let mut text = String::with_capacity(lines.iter().map(|line| line.len() + 2).sum());
        for (number, line) in (1..).zip(lines) {
            text += line;
            if number < lines.len() || self.final_newline {
                text += self.text(TextPart::LineEnd(number), self.newline);
            }
        }
        text
    }
}
