//! Writing a floor, in the usual way or as a file spelled it.

use std::{borrow::Cow, collections::BTreeMap, fmt};

use roomwright_core::Source;

use super::{MinimapFile, overrides};
use crate::{
    Cell, Minimap,
    model::{Mark, Square, integer},
};

/// A part of a file that can be spelled in more than one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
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

impl fmt::Display for Slot {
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

impl Slot {
    pub fn read(name: &str, place: &str) -> Option<Self> {
        let (number, cell) = (place.parse::<usize>().ok(), place.parse::<Cell>().ok());
        Some(match name {
            "header" => Self::Header(number?),
            "tile" => Self::Tile(cell?),
            "icon" => Self::Icon(cell?),
            "tile-row-end" => Self::TileRowEnd(integer(place)?),
            "icon-row-end" => Self::IconRowEnd(integer(place)?),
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

/// How a file departs from the usual layout, which is that of most of the game's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Spelling {
    pub newline: &'static str,
    pub final_newline: bool,
    pub odd: BTreeMap<Slot, String>,
}

impl Default for Spelling {
    fn default() -> Self {
        Self { newline: "\n", final_newline: false, odd: BTreeMap::new() }
    }
}

impl Spelling {
    pub fn of(source: &Source) -> Self {
        Self { newline: source.newline(), final_newline: source.text().ends_with(['\r', '\n']), odd: BTreeMap::new() }
    }

    pub fn keep(&mut self, slot: Slot, text: &str, usual: &str) {
        if text != usual {
            self.keep_always(slot, text.into());
        }
    }

    pub fn keep_number(&mut self, slot: Slot, text: &str) {
        let digits = text.strip_prefix('-').unwrap_or(text);
        if text != "0" && (digits.starts_with('0') || !digits.bytes().all(|byte| byte.is_ascii_digit())) {
            self.keep_always(slot, text.into());
        }
    }

    pub fn keep_always(&mut self, slot: Slot, text: String) {
        self.odd.insert(slot, text);
    }

    pub fn forget_lines_before_overrides(&mut self) {
        self.odd.retain(|slot, _| !matches!(slot, Slot::Before(..)));
    }

    /// Without what is mere layout.
    pub fn tidied(&self) -> Self {
        let says_something = |text: &str| text.contains(|letter: char| !letter.is_whitespace() && letter != ',');
        let mut tidy = self.clone();
        tidy.odd.retain(|slot, text| match slot {
            Slot::TileRowEnd(_) | Slot::IconRowEnd(_) | Slot::Separator(_) | Slot::Rest => says_something(text),
            Slot::Before(0, 0) => {
                self.odd.get(&Slot::Rest).is_some_and(|rest| says_something(rest)) || text.contains(char::is_alphabetic)
            }
            // A file without cells has no usual layout, and gets no header that it did not have.
            Slot::Before(..) | Slot::Whole => true,
            Slot::Override(_) => text.split(',').skip(1).any(|field| integer(field).is_none()),
            _ => false,
        });
        tidy
    }

    /// The text of a floor. It loads in the game: a spelling that would spoil that is not used.
    pub fn write(&self, map: &Minimap) -> String {
        let read_back = |text: &str| {
            let file = MinimapFile::parse(Source::new("", text)).ok()?;
            (file.spelling.write_as_told(&file.map) == text).then_some(file.map)
        };
        let text = self.write_as_told(map);
        // An export cannot show how wide or tall a floor without cells is.
        let without_cells =
            |map: &Minimap| map.cells().next().is_none().then(|| (map.offset, map.overrides().to_vec()));
        let is_same =
            |written: Minimap| written == *map || map.size() == (0, 0) && without_cells(&written) == without_cells(map);
        if self.odd.is_empty() || read_back(&text).is_some_and(is_same) {
            return text;
        }
        Self { odd: BTreeMap::new(), ..*self }.write_as_told(map)
    }

    fn write_as_told(&self, map: &Minimap) -> String {
        if let Some(whole) = self.odd.get(&Slot::Whole).filter(|_| map.cells().next().is_none()) {
            return whole.clone();
        }
        let (width, height) = map.size();
        let header = [map.offset.0, map.offset.1, width as i32, height as i32];
        let mut lines: Vec<Cow<'_, str>> =
            header.into_iter().enumerate().map(|(line, value)| self.number(Slot::Header(line), value)).collect();
        lines.extend(self.grid(map, Slot::TileRowEnd, |cell, square| self.number(Slot::Tile(cell), square.tile.0)));
        lines.push(self.text(Slot::Separator(0), "").into());
        lines.extend(self.grid(map, Slot::IconRowEnd, |cell, square| {
            let kept = self.odd.get(&Slot::Icon(cell)).filter(|text| Mark::read(text).as_ref() == Some(&square.mark));
            kept.map_or_else(|| square.mark.field(), Cow::from)
        }));
        self.overrides(map, &mut lines);
        self.join(&lines)
    }

    fn text<'a>(&'a self, slot: Slot, usual: &'a str) -> &'a str {
        self.odd.get(&slot).map_or(usual, String::as_str)
    }

    fn number(&self, slot: Slot, value: i32) -> Cow<'_, str> {
        self.odd
            .get(&slot)
            .filter(|text| integer(text) == Some(value))
            .map_or_else(|| value.to_string().into(), Cow::from)
    }

    fn grid<'a>(
        &'a self,
        map: &'a Minimap,
        end: fn(i32) -> Slot,
        field: impl Fn(Cell, &'a Square) -> Cow<'a, str>,
    ) -> impl Iterator<Item = Cow<'a, str>> {
        let (dx, dy) = map.shifted;
        (0..).zip(map.rows()).map(move |(y, row): (i32, _)| {
            let y = y.saturating_sub(dy);
            let fields = (0..).zip(row).map(|(x, square): (i32, _)| field(Cell::new(x.saturating_sub(dx), y), square));
            (fields.collect::<Vec<_>>().join(",") + self.text(end(y), ",")).into()
        })
    }

    fn overrides<'a>(&'a self, map: &Minimap, lines: &mut Vec<Cow<'a, str>>) {
        let count = map.overrides().len();
        let kept = |slot| self.text(slot, "").split_terminator('\n').map(Cow::from);
        if !self.odd.contains_key(&Slot::Before(0, count)) && (count > 0 || self.odd.contains_key(&Slot::Rest)) {
            lines.extend([self.text(Slot::Separator(1), "").into(), count.to_string().into()]);
        }
        let spelled = self.odd.range(Slot::Override(0)..Slot::Rest).map(|(_, text)| text);
        let spelled: std::collections::HashMap<_, _> =
            spelled.filter_map(|text| Some((overrides::parse(text)?, text))).collect();
        for (index, rule) in map.overrides().iter().enumerate() {
            lines.extend(kept(Slot::Before(index, count)));
            let own = self.odd.get(&Slot::Override(index)).filter(|text| overrides::parse(text).as_ref() == Some(rule));
            let is_twin = || map.overrides().iter().filter(|other| *other == rule).count() > 1;
            let text = own.or_else(|| spelled.get(rule).copied().filter(|_| !is_twin()));
            lines.push(text.map_or_else(|| overrides::line(rule).into(), Cow::from));
        }
        lines.extend(kept(Slot::Before(0, 0)).filter(|_| count == 0).chain(kept(Slot::Rest)));
    }

    fn join(&self, lines: &[Cow<'_, str>]) -> String {
        let mut text = String::with_capacity(lines.iter().map(|line| line.len() + 2).sum());
        for (number, line) in (1..).zip(lines) {
            text += line;
            if number < lines.len() || self.final_newline {
                text += self.text(Slot::LineEnd(number), self.newline);
            }
        }
        text
    }
}
