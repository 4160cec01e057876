//! Parses the game's form. It continues after an error, to report as many as it can.

pub(crate) mod checks;
mod grids;
mod overrides;

use roomwright_core::{Check, Error, Finding, Result, Source, Span, Splice, UNREADABLE};

use self::checks::STRAY_LINE;
use super::formatting::{Formatting, TextPart};
use crate::{
    limits,
    model::{CellContent, Minimap},
};

/// Far more than the largest grid and the most overrides need.
const MAX_LINES: usize = 20_000;

/// Where each value is in the text.
#[derive(Clone, Debug, Default)]
pub(super) struct Spans {
    pub header: [Span; 4],
    pub tiles: Vec<Span>,
    pub icons: Vec<Span>,
    pub overrides: Vec<Span>,
}

struct Parser<'a> {
    source: &'a Source,
    lines: Vec<Span>,
    /// The first line that has not been read.
    next: usize,
    formatting: Formatting,
    spans: Spans,
    findings: Vec<Finding>,
    /// Whether an error leaves the file's meaning unknown.
    broken: bool,
    /// Whether an error that crashes the game will be fixed when the file is written.
    repaired: bool,
}

pub(super) fn parse(source: &Source) -> Result<(Minimap, Formatting, Spans, Vec<Finding>)> {
    limits::MINIMAP.check_size(source)?;
    let lines: Vec<Span> = source.lines().take(MAX_LINES + 1).collect();
    if lines.len() > MAX_LINES {
        let message = format!("the file has more than {MAX_LINES} lines, the limit for a minimap");
        return Err(UNREADABLE.in_file(source.path(), message).remedy("check that this is the file you meant").into());
    }
    let (formatting, spans, findings) = (Formatting::of(source), Spans::default(), Vec::new());
    let mut parser = Parser { source, lines, next: 0, formatting, spans, findings, broken: false, repaired: false };
    let Some(map) = parser.minimap() else {
        // With the meaning unknown, no fix is safe.
        parser.findings.iter_mut().for_each(|finding| finding.fix = None);
        return Err(Error::Unreadable(parser.findings));
    };
    parser.keep_lines(&map);
    Ok((map, parser.formatting, parser.spans, parser.findings))
}

impl<'a> Parser<'a> {
    fn line(&self, index: usize) -> Option<&'a str> {
        self.lines.get(index).map(|span| &self.source.text()[span.clone()])
    }

    /// A line's span, or that of the last line where the file has ended.
    fn span(&self, index: usize) -> Span {
        self.lines.get(index).or(self.lines.last()).cloned().unwrap_or_default()
    }

    fn start_of(&self, index: usize) -> usize {
        self.lines.get(index).map_or(self.source.text().len(), |span| span.start)
    }

    fn finding(&self, check: &'static Check, line: usize, message: impl Into<String>) -> Finding {
        check.at(self.source, self.span(line), message)
    }

    fn fail(&mut self, finding: Finding) {
        self.broken = true;
        self.findings.push(finding);
    }

    fn repair(&mut self, finding: Finding, title: impl Into<String>, splice: Splice) {
        self.repaired = true;
        self.findings.push(finding.fix(title, self.source, [splice]));
    }

    /// Skips a blank line or a comment that the game would read as `expected`.
    fn skip_stray(&mut self, expected: &str) {
        let what =
            if self.line(self.next).is_some_and(|line| line.trim().is_empty()) { "blank line" } else { "comment" };
        let finding = self.finding(&STRAY_LINE, self.next, format!("the game reads this {what} as {expected}"));
        let whole_line = self.start_of(self.next)..self.start_of(self.next + 1);
        self.repair(finding, "remove the line", Splice::new(whole_line, ""));
        self.next += 1;
    }

    fn minimap(&mut self) -> Option<Minimap> {
        let [x, y, width, height] = self.header()?;
        let (width, height) = (width as usize, height as usize);
        let tiles = self.tiles(width, height)?;
        self.first_separator(width, height)?;
        let icons = self.icons(width, height)?;
        let overrides = overrides::read(self);
        let contents = tiles.into_iter().zip(icons).map(|(tile, icon)| CellContent { tile, icon });
        let mut map = (!self.broken).then(|| Minimap::from_contents(width, height, contents.collect()))?;
        (map.offset, map.overrides) = ((x, y), overrides);
        Some(map)
    }

    /// Records unusual line ends, unless a repair adds or removes lines.
    fn keep_lines(&mut self, map: &Minimap) {
        if self.repaired {
            return self.formatting.forget_lines_before_overrides();
        }
        if map.cells().next().is_none() {
            return self.formatting.keep_always(TextPart::Whole, self.source.text().into());
        }
        for line in 1..self.lines.len() + 1 {
            let end = &self.source.text()[self.lines[line - 1].end..self.start_of(line)];
            if !end.is_empty() {
                self.formatting.keep(TextPart::LineEnd(line), end, self.source.newline());
            }
        }
    }
}

/// Shortens text to quote it in a message.
fn shorten(text: &str) -> String {
    const MAX_BYTES: usize = 40;
    if text.len() > MAX_BYTES { format!("{}…", &text[..text.floor_char_boundary(MAX_BYTES)]) } else { text.into() }
}
