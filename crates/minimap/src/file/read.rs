//! The header and the two grids.

use roomwright_core::{Check, Error, Finding, Result, Source, Span, Splice, UNREADABLE, words};

use super::{
    MinimapFile, Places, overrides,
    spelling::{Slot, Spelling},
};
use crate::{
    Cell, MAX_SIDE, Minimap, Tile,
    checks::syntax::*,
    limits,
    model::{Mark, Square, integer},
};

const HEADER: [&str; 4] = ["x offset", "y offset", "width", "height"];
/// Far more than the largest grid and the most overrides take.
const MAX_LINES: usize = 20_000;

/// Whether a line is blank or a comment.
pub(super) fn is_filling(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty() || line.starts_with('#') || line.starts_with("//")
}

#[derive(Clone, Copy)]
enum Grid {
    Tiles,
    Icons,
}

pub(super) struct Reader<'a> {
    pub source: &'a Source,
    pub lines: Vec<Span>,
    /// The first line that has not been read.
    pub next: usize,
    pub spelling: Spelling,
    pub places: Places,
    pub faults: Vec<Finding>,
    /// Whether a fault leaves the file's meaning unknown.
    pub broken: bool,
    /// Whether a fault crashes the game, and is left out when the file is written.
    pub mended: bool,
}

pub(super) fn read(source: Source) -> Result<MinimapFile> {
    limits::MINIMAP.admit(&source).map_err(|fault| *fault)?;
    let lines: Vec<Span> = source.lines().take(MAX_LINES + 1).collect();
    if lines.len() > MAX_LINES {
        let message = format!("the file has more than {MAX_LINES} lines, the limit for a minimap");
        return Err(UNREADABLE.in_file(source.path(), message).remedy("check that this is the file you meant").into());
    }
    let (spelling, places, faults) = (Spelling::of(&source), Places::default(), Vec::new());
    let mut reader = Reader { source: &source, lines, next: 0, spelling, places, faults, broken: false, mended: false };
    match reader.minimap() {
        Some(map) => {
            reader.keep_lines(&map);
            let Reader { spelling, places, faults, .. } = reader;
            Ok(MinimapFile { source, map, spelling, places, faults })
        }
        // With the meaning unknown, no fix is safe.
        None => Err(Error::Unreadable(reader.faults.into_iter().map(|fault| Finding { fix: None, ..fault }).collect())),
    }
}

impl<'a> Reader<'a> {
    pub fn line(&self, index: usize) -> Option<&'a str> {
        self.lines.get(index).map(|span| &self.source.text()[span.clone()])
    }

    /// A line's span, or that of the last line where the file has ended.
    pub fn span(&self, index: usize) -> Span {
        self.lines.get(index).or(self.lines.last()).cloned().unwrap_or_default()
    }

    pub fn start_of(&self, index: usize) -> usize {
        self.lines.get(index).map_or(self.source.text().len(), |span| span.start)
    }

    pub fn fault(&self, check: &'static Check, line: usize, message: impl Into<String>) -> Finding {
        check.at(self.source, self.span(line), message)
    }

    pub fn fail(&mut self, fault: Finding) {
        self.broken = true;
        self.faults.push(fault);
    }

    pub fn mend(&mut self, fault: Finding, title: impl Into<String>, splice: Splice) {
        self.mended = true;
        self.faults.push(fault.fix(title, self.source, [splice]));
    }

    /// Passes over a blank line or a comment that the game would take for `expected`.
    pub fn skip_stray(&mut self, expected: &str) {
        let what =
            if self.line(self.next).is_some_and(|line| line.trim().is_empty()) { "blank line" } else { "comment" };
        let fault = self.fault(&STRAY_LINE, self.next, format!("the game takes this {what} for {expected}"));
        let whole_line = self.start_of(self.next)..self.start_of(self.next + 1);
        self.mend(fault, "remove the line", Splice::new(whole_line, ""));
        self.next += 1;
    }

    fn minimap(&mut self) -> Option<Minimap> {
        let [x, y, width, height] = self.header()?;
        let (width, height) = (width as usize, height as usize);
        let tiles = self.tiles(width, height)?;
        self.first_separator(width, height)?;
        let marks = self.marks(width, height)?;
        let overrides = overrides::read(self);
        if self.broken {
            return None;
        }
        let squares = tiles.into_iter().zip(marks).map(|(tile, mark)| Square { tile, mark });
        let mut map = Minimap::from_squares(width, height, squares.collect());
        (map.offset, map.overrides) = ((x, y), overrides);
        Some(map)
    }

    fn header(&mut self) -> Option<[i32; 4]> {
        let given = (0..self.lines.len()).filter(|&line| !self.line(line).is_some_and(is_filling));
        let given: Vec<usize> = given.take(4).collect();
        let only_strays = given.len() == 4 && given.iter().all(|&line| self.line(line).and_then(integer).is_some());
        let mut values = [0; 4];
        for (index, name) in HEADER.into_iter().enumerate() {
            while only_strays && self.next < given[index] {
                self.skip_stray(&format!("the {name}, and crashes"));
            }
            self.places.header[index] = self.span(self.next);
            let Some(text) = self.line(self.next) else {
                let fault = self.fault(&SHORT_HEADER, self.next, format!("the file ends before its {name}"));
                self.faults.push(fault.remedy("the game reads a floor without cells; give it a grid, or remove it"));
                break;
            };
            let is_size = index >= 2;
            let (check, problem) = match integer(text) {
                None if text.trim().is_empty() => (&BAD_HEADER, "is blank, which crashes the game".into()),
                None => (&BAD_HEADER, format!("is `{}`, not a whole number, which crashes the game", brief(text))),
                Some(..0) if is_size => (&BAD_HEADER, "is negative, which crashes the game".into()),
                Some(size) if is_size && size as usize > MAX_SIDE => {
                    (&UNREADABLE, format!("is {size}, over the limit of {MAX_SIDE}; the panel shows 10 cells"))
                }
                Some(value) => {
                    values[index] = value;
                    self.spelling.keep_number(Slot::Header(index), text);
                    self.next += 1;
                    continue;
                }
            };
            let fault = self.fault(check, self.next, format!("the {name} {problem}"));
            self.fail(fault.remedy("the first four lines are the x offset, the y offset, the width and the height"));
            return None;
        }
        Some(values)
    }

    fn tiles(&mut self, width: usize, height: usize) -> Option<Vec<Tile>> {
        let mut tiles = Vec::with_capacity(width * height);
        for y in 0..height {
            let is_stray = |line: &str| width > 0 && is_filling(line) && (y == 0 || !line.trim().is_empty());
            while self.line(self.next).is_some_and(is_stray) {
                self.skip_stray("a row of tiles, and crashes");
            }
            for (cell, field, span) in self.row(Grid::Tiles, y, (width, height))? {
                let number = integer(field);
                if number.is_none() {
                    let shown = if field.trim().is_empty() { "empty".into() } else { format!("`{}`", brief(field)) };
                    let fault =
                        BAD_TILE.at(self.source, span.clone(), format!("the tile is {shown}, which crashes the game"));
                    self.fail(fault.subject(cell.to_string()).remedy("write a number from 0 to 20; 4 is filler"));
                }
                self.spelling.keep_number(Slot::Tile(cell), field);
                self.places.tiles.push(span);
                tiles.push(Tile(number.unwrap_or_default()));
            }
        }
        Some(tiles)
    }

    fn first_separator(&mut self, width: usize, height: usize) -> Option<()> {
        let Some(line) = self.line(self.next) else { return Some(()) };
        let is_row = |index: usize| {
            self.line(index).is_some_and(|line| !is_filling(line) && line.split(',').take(width).count() == width)
        };
        let last = self.next + height;
        // A row of one field looks like the override count, so what follows it has to tell.
        let last_is_count = width == 1 && self.line(last + 1).is_some_and(overrides::looks_like_override);
        let is_ignored =
            width * height == 0 || !is_row(self.next) || is_row(last) && !last_is_count && is_row(self.next + 1);
        let holds_tiles = line.split(',').take(width).any(|field| integer(field).is_some_and(|number| number > 0));
        if !is_ignored && holds_tiles {
            let fault = self.fault(
                &WRONG_ROW_COUNT,
                self.next,
                format!("there are more rows of tiles than the height, {height}"),
            );
            self.fail(fault.remedy("raise the height, or remove a row; the arrow's row counts"));
            return None;
        }
        if !is_ignored && (self.next..last).all(is_row) {
            let message =
                "no line separates the icons from the tiles, so the game loses the first row of icons and crashes";
            self.insert_separator(message);
        } else {
            self.spelling.keep(Slot::Separator(0), line, "");
            self.next += 1;
        }
        Some(())
    }

    fn insert_separator(&mut self, message: &str) {
        let (fault, at) = (self.fault(&MISSING_SEPARATOR, self.next, message), self.start_of(self.next));
        self.mend(fault, "insert a blank line", Splice::new(at..at, self.source.newline()));
    }

    fn marks(&mut self, width: usize, height: usize) -> Option<Vec<Mark>> {
        let mut marks = Vec::with_capacity(width * height);
        for y in 0..height {
            while self.is_stray_among_icons(y, width, height) {
                self.skip_stray(if width == 1 { "a row of icons" } else { "a row of icons, and crashes" });
            }
            for (cell, field, span) in self.row(Grid::Icons, y, (width, height))? {
                let mark = Mark::read(field).unwrap_or_else(|| {
                    let message = format!("`{}` has no number before its dot, which crashes the game", brief(field));
                    let fault = BAD_ICON_NUMBER.at(self.source, span.clone(), message).subject(cell.to_string());
                    self.fail(fault.remedy("write 1.KEY for a chest, or 3.KEY for the boss"));
                    Mark::None
                });
                self.spelling.keep(Slot::Icon(cell), field, &mark.field());
                self.places.icons.push(span);
                marks.push(mark);
            }
        }
        Some(marks)
    }

    fn is_stray_among_icons(&self, y: usize, width: usize, height: usize) -> bool {
        let Some(line) = self.line(self.next).filter(|line| is_filling(line)) else { return false };
        if width == 1 {
            // A blank line is a fair row here, unless it pushes a real one out of the grid.
            let is_icon_row = |line: &str| line.contains('.') || line.trim().trim_end_matches(',') == "0";
            let is_count = self.line(self.next + height).and_then(integer).is_some()
                && self.line(self.next + height - 1).is_some_and(is_filling);
            return y == 0 && !is_count && self.line(self.next + height).is_some_and(is_icon_row);
        }
        line.split(',').take(width).count() < width && (y == 0 || !line.trim().is_empty())
    }

    /// The fields of one row of a grid; none if it is short.
    fn row(&mut self, grid: Grid, y: usize, (width, height): (usize, usize)) -> Option<Vec<(Cell, &'a str, Span)>> {
        let (noun, end, may_be_blank) = match grid {
            Grid::Tiles => ("tile", Slot::TileRowEnd(y as i32), width == 0),
            Grid::Icons => ("icon", Slot::IconRowEnd(y as i32), width <= 1),
        };
        let Some(line) = self.line(self.next).filter(|line| may_be_blank || !line.trim().is_empty()) else {
            let rows = words::count(y, "row");
            let message = format!("the {noun}s end after {rows} of {height}, which crashes the game");
            let fault = self.fault(&WRONG_ROW_COUNT, self.next, message);
            self.fail(fault.remedy("each grid has as many rows as the height, with no blank line between them"));
            return None;
        };
        let (start, mut length) = (self.start_of(self.next), 0);
        let mut fields = Vec::with_capacity(width);
        for (x, field) in line.split(',').take(width).enumerate() {
            let at = length + usize::from(x > 0);
            length = at + field.len();
            fields.push((Cell::new(x as i32, y as i32), field, start + at..start + length));
        }
        // What follows a final comma will do as "no icon", but not as a tile.
        if matches!(grid, Grid::Tiles) && length == line.len() {
            fields.pop_if(|(_, last, _)| last.trim().is_empty());
        }
        if fields.len() < width {
            let message =
                format!("row {y} has {} of {width}, which crashes the game", words::count(fields.len(), noun));
            let fault = self.fault(&SHORT_ROW, self.next, message);
            self.fail(fault.remedy("give each row as many fields as the width, with commas between them"));
            fields.clear();
        } else if width > 0 {
            self.spelling.keep(end, &line[length..], ",");
            self.extra_fields(&line[length..], start + length, y, width);
        }
        self.next += 1;
        Some(fields)
    }

    fn extra_fields(&mut self, rest: &str, at: usize, y: usize, width: usize) {
        let is_value = |field: &str| field.split('.').next().and_then(integer).is_some_and(|number| number > 0);
        if rest.split(',').any(is_value) {
            let message =
                format!("row {y} goes on past the width, {width}, and the game ignores `{}`", brief(&rest[1..]));
            let fault = IGNORED_TEXT.at(self.source, at + 1..at + rest.len(), message);
            self.faults
                .push(fault.subject(format!("{width},{y}")).remedy("raise the width, or remove the extra fields"));
        }
    }

    /// Records what is odd about whole lines, unless some are to be added or dropped.
    fn keep_lines(&mut self, map: &Minimap) {
        if self.mended {
            return self.spelling.forget_lines_before_overrides();
        }
        if map.cells().next().is_none() {
            return self.spelling.keep_always(Slot::Whole, self.source.text().into());
        }
        for line in 1..self.lines.len() + 1 {
            let end = &self.source.text()[self.lines[line - 1].end..self.start_of(line)];
            if !end.is_empty() {
                self.spelling.keep(Slot::LineEnd(line), end, self.source.newline());
            }
        }
    }
}

/// Text short enough to quote.
pub(super) fn brief(text: &str) -> String {
    const MOST: usize = 40;
    if text.len() > MOST { format!("{}…", &text[..text.floor_char_boundary(MOST)]) } else { text.into() }
}
