//! The header and the two grids.

use roomwright_core::{Span, Splice, UNREADABLE, words};

use super::{Parser, checks::*, shorten};
use crate::{
    file::{
        formatting::TextPart,
        lines::{is_blank_or_comment, looks_like_override},
    },
    model::{Cell, IconField, MAX_SIDE, Tile, parse_integer},
};

const HEADER: [&str; 4] = ["x offset", "y offset", "width", "height"];
#[derive(Clone, Copy)]
enum Grid {
    Tiles,
    Icons,
}

impl<'a> Parser<'a> {
    pub(super) fn header(&mut self) -> Option<[i32; 4]> {
        let given = (0..self.lines.len()).filter(|&line| !self.line(line).is_some_and(is_blank_or_comment));
        let given: Vec<usize> = given.take(4).collect();
        let only_strays =
            given.len() == 4 && given.iter().all(|&line| self.line(line).and_then(parse_integer).is_some());
        let mut values = [0; 4];
        for (index, name) in HEADER.into_iter().enumerate() {
            while only_strays && self.next < given[index] {
                self.skip_stray(&format!("the {name}, and crashes"));
            }
            self.spans.header[index] = self.span(self.next);
            let Some(text) = self.line(self.next) else {
                let finding = self.finding(&SHORT_HEADER, self.next, format!("the file ends before its {name}"));
                self.findings.push(finding.remedy("the game draws nothing; add a grid, or remove the file"));
                break;
            };
            let is_size = index >= 2;
            let (check, problem) = match parse_integer(text) {
                None if text.trim().is_empty() => (&BAD_HEADER, "is blank, which crashes the game".into()),
                None => (&BAD_HEADER, format!("is `{}`, not a whole number, which crashes the game", shorten(text))),
                Some(..0) if is_size => (&BAD_HEADER, "is negative, which crashes the game".into()),
                Some(size) if is_size && size as usize > MAX_SIDE => {
                    (&UNREADABLE, format!("is {size}, over the limit of {MAX_SIDE}; the panel shows 10 cells"))
                }
                Some(value) => {
                    values[index] = value;
                    self.formatting.keep_number(TextPart::Header(index), text);
                    self.next += 1;
                    continue;
                }
            };
            let finding = self.finding(check, self.next, format!("the {name} {problem}"));
            self.fail(finding.remedy("the first four lines are the x offset, the y offset, the width and the height"));
            return None;
        }
        Some(values)
    }

    pub(super) fn tiles(&mut self, width: usize, height: usize) -> Option<Vec<Tile>> {
        let mut tiles = Vec::with_capacity(width * height);
        for y in 0..height {
            let is_stray = |line: &str| width > 0 && is_blank_or_comment(line) && (y == 0 || !line.trim().is_empty());
            while self.line(self.next).is_some_and(is_stray) {
                self.skip_stray("a row of tiles, and crashes");
            }
            for (cell, field, span) in self.row(Grid::Tiles, y, (width, height))? {
                let number = parse_integer(field);
                if number.is_none() {
                    let shown = if field.trim().is_empty() { "empty".into() } else { format!("`{}`", shorten(field)) };
                    let finding =
                        BAD_TILE.at(self.source, span.clone(), format!("the tile is {shown}, which crashes the game"));
                    self.fail(finding.subject(cell.to_string()).remedy("write a number from 0 to 20; 4 is filler"));
                }
                self.formatting.keep_number(TextPart::Tile(cell), field);
                self.spans.tiles.push(span);
                tiles.push(Tile(number.unwrap_or_default()));
            }
        }
        Some(tiles)
    }

    pub(super) fn first_separator(&mut self, width: usize, height: usize) -> Option<()> {
        let Some(line) = self.line(self.next) else { return Some(()) };
        let is_row = |index: usize| {
            self.line(index)
                .is_some_and(|line| !is_blank_or_comment(line) && line.split(',').take(width).count() == width)
        };
        let last = self.next + height;
        // A row of one field looks like the override count, so the next line decides.
        let last_is_count = width == 1 && self.line(last + 1).is_some_and(looks_like_override);
        let is_ignored =
            width * height == 0 || !is_row(self.next) || is_row(last) && !last_is_count && is_row(self.next + 1);
        let holds_tiles =
            line.split(',').take(width).any(|field| parse_integer(field).is_some_and(|number| number > 0));
        if !is_ignored && holds_tiles {
            let finding = self.finding(
                &WRONG_ROW_COUNT,
                self.next,
                format!("there are more rows of tiles than the height, {height}"),
            );
            self.fail(finding.remedy("increase the height, or remove a row; the arrow's row counts"));
            return None;
        }
        if !is_ignored && (self.next..last).all(is_row) {
            let message =
                "no line separates the icons from the tiles, so the game skips the first row of icons and crashes";
            self.insert_separator(message);
        } else {
            self.formatting.keep(TextPart::Separator(0), line, "");
            self.next += 1;
        }
        Some(())
    }

    fn insert_separator(&mut self, message: &str) {
        let (finding, at) = (self.finding(&MISSING_SEPARATOR, self.next, message), self.start_of(self.next));
        self.repair(finding, "insert a blank line", Splice::new(at..at, self.source.newline()));
    }

    pub(super) fn icons(&mut self, width: usize, height: usize) -> Option<Vec<IconField>> {
        let mut icons = Vec::with_capacity(width * height);
        for y in 0..height {
            while self.is_stray_among_icons(y, width, height) {
                self.skip_stray(if width == 1 { "a row of icons" } else { "a row of icons, and crashes" });
            }
            for (cell, field, span) in self.row(Grid::Icons, y, (width, height))? {
                let icon = IconField::read(field).unwrap_or_else(|| {
                    let message = format!("`{}` has no number before its dot, which crashes the game", shorten(field));
                    let finding = BAD_ICON_NUMBER.at(self.source, span.clone(), message).subject(cell.to_string());
                    self.fail(finding.remedy("write 1.KEY for a chest, or 3.KEY for the boss"));
                    IconField::None
                });
                self.formatting.keep(TextPart::Icon(cell), field, &icon.field());
                self.spans.icons.push(span);
                icons.push(icon);
            }
        }
        Some(icons)
    }

    fn is_stray_among_icons(&self, y: usize, width: usize, height: usize) -> bool {
        let Some(line) = self.line(self.next).filter(|line| is_blank_or_comment(line)) else { return false };
        if width == 1 {
            // A blank line is a valid row here, unless it pushes a real one out of the grid.
            let is_icon_row = |line: &str| line.contains('.') || line.trim().trim_end_matches(',') == "0";
            let is_count = self.line(self.next + height).and_then(parse_integer).is_some()
                && self.line(self.next + height - 1).is_some_and(is_blank_or_comment);
            return y == 0 && !is_count && self.line(self.next + height).is_some_and(is_icon_row);
        }
        line.split(',').take(width).count() < width && (y == 0 || !line.trim().is_empty())
    }

    /// The fields of one row of a grid; no fields if the row is too short.
    fn row(&mut self, grid: Grid, y: usize, (width, height): (usize, usize)) -> Option<Vec<(Cell, &'a str, Span)>> {
        let (noun, end, may_be_blank) = match grid {
            Grid::Tiles => ("tile", TextPart::TileRowEnd(y as i32), width == 0),
            Grid::Icons => ("icon", TextPart::IconRowEnd(y as i32), width <= 1),
        };
        let Some(line) = self.line(self.next).filter(|line| may_be_blank || !line.trim().is_empty()) else {
            let rows = words::count(y, "row");
            let message = format!("the {noun} grid has {rows} instead of {height}, which crashes the game");
            let finding = self.finding(&WRONG_ROW_COUNT, self.next, message);
            self.fail(finding.remedy("give each grid as many rows as the height, with no blank line between them"));
            return None;
        };
        let (start, mut length) = (self.start_of(self.next), 0);
        let mut fields = Vec::with_capacity(width);
        for (x, field) in line.split(',').take(width).enumerate() {
            let at = length + usize::from(x > 0);
            length = at + field.len();
            fields.push((Cell::new(x as i32, y as i32), field, start + at..start + length));
        }
        // The empty field after a trailing comma is valid as "no icon", but not as a tile.
        if matches!(grid, Grid::Tiles) && length == line.len() {
            fields.pop_if(|(_, last, _)| last.trim().is_empty());
        }
        if fields.len() < width {
            let message =
                format!("row {y} has {} instead of {width}, which crashes the game", words::count(fields.len(), noun));
            let finding = self.finding(&SHORT_ROW, self.next, message);
            self.fail(finding.remedy("give each row as many fields as the width, with commas between them"));
            fields.clear();
        } else if width > 0 {
            self.formatting.keep(end, &line[length..], ",");
            self.extra_fields(&line[length..], start + length, y, width);
        }
        self.next += 1;
        Some(fields)
    }

    fn extra_fields(&mut self, rest: &str, at: usize, y: usize, width: usize) {
        let is_value = |field: &str| field.split('.').next().and_then(parse_integer).is_some_and(|number| number > 0);
        if rest.split(',').any(is_value) {
            let message =
                format!("row {y} is longer than the width, {width}, so the game ignores `{}`", shorten(&rest[1..]));
            let finding = IGNORED_TEXT.at(self.source, at + 1..at + rest.len(), message);
            self.findings
                .push(finding.subject(format!("{width},{y}")).remedy("increase the width, or remove the extra fields"));
        }
    }
}
