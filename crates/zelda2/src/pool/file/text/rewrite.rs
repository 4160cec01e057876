//! Edits to a text that keep its comments, and every line that is still right.

use std::collections::BTreeMap;

use roomwright_core::{Result, Span, Splice};

use super::{
    TextForm,
    export::{INDENT, field_line, head_line, lines_over, unknown_line},
    lines::{Block, BlockKind, Statement},
    room_lines::{LineKind, RoomLines, RoomReader},
};
use crate::pool::{
    file::{Pool, RoomRecord},
    model::{
        ElementKind, ROOM_FIELDS, Room, RoomElement,
        elements::{take, unshared},
    },
};

/// A statement of a block that is being rewritten, with the place of the line that it is or replaces.
#[derive(Clone)]
struct Line<'a> {
    statement: Statement<'a>,
    place: Option<Span>,
}

impl Line<'_> {
    fn new(text: String) -> Self {
        Self { statement: Statement::new(text), place: None }
    }
}

fn statements<'a>(lines: &[Line<'a>]) -> Vec<Statement<'a>> {
    lines.iter().map(|line| line.statement.clone()).collect()
}

/// Whether two rooms differ at most in an order of commands that changes nothing.
fn is_same(one: &RoomRecord, other: &RoomRecord) -> bool {
    let same_layout = || {
        let same_elements =
            unshared(one.room.layout_elements().ok()?, other.room.layout_elements().ok()?) == Default::default();
        Some(
            same_elements
                && one.room.sideview_data[1..4] == other.room.sideview_data[1..4]
                && one.room.tiles() == other.room.tiles(),
        )
    };
    let rest = |record: &RoomRecord| Room { sideview_data: Vec::new(), ..record.room.clone() };
    one == other || rest(one) == rest(other) && one.unknown == other.unknown && same_layout() == Some(true)
}

/// The lines of a block, while they are changed to give another room.
struct BlockEdit<'a, 'reader> {
    reader: &'reader RoomReader<'a>,
    block: usize,
    lines: Vec<Line<'a>>,
    wanted: &'reader RoomRecord,
}

impl BlockEdit<'_, '_> {
    fn current(&self) -> Option<RoomRecord> {
        let (_, parsed, errors) = self.reader.room(self.block, &statements(&self.lines));
        errors.is_empty().then_some(parsed.record)
    }

    /// Where a new line goes: after the last line that `follows` accepts, or after the head.
    fn after_last(&self, follows: impl Fn(LineKind) -> bool) -> usize {
        self.lines.iter().rposition(|line| line.statement.kind().is_some_and(&follows)).unwrap_or(0) + 1
    }

    /// Changes the lines that differ; `None` if that does not give the room.
    fn change_lines(&mut self) -> Option<()> {
        let (before, wanted) = (self.current()?, &self.wanted.room);
        if before.room.palace_number == wanted.palace_number && before.room.elements() != wanted.elements() {
            self.change_elements(&before.room)?;
        }
        let mut current = self.current()?;
        let is_raw = |name| ["sideviewData", "enemies"].contains(&name);
        for (index, field) in
            ROOM_FIELDS.iter().enumerate().filter(|(_, own)| !own.word.is_empty() && !is_raw(own.name))
        {
            if field.get(&current.room) != field.get(wanted) {
                let line = Line::new(field_line(field, wanted));
                match self.lines.iter_mut().skip(1).find(|own| own.statement.kind() == Some(LineKind::Field(index))) {
                    Some(own) => own.statement = line.statement,
                    None => {
                        let at = self.after_last(|kind| match kind {
                            LineKind::Field(other) => other < index,
                            other => matches!(other, LineKind::Like | LineKind::Replaces),
                        });
                        self.lines.insert(at, line);
                    }
                }
                current = self.current()?;
            }
        }
        let unknown = &self.wanted.unknown;
        self.lines.retain(|Line { statement, .. }| {
            !statement.is("json") || statement.unknown_key().is_ok_and(|(key, value)| unknown.get(&key) == Some(&value))
        });
        let at = self.after_last(|kind| !matches!(kind, LineKind::Layout | LineKind::Enemy));
        let new = unknown.iter().filter(|(key, value)| current.unknown.get(*key) != Some(value));
        self.lines.splice(at..at, new.map(|(key, value)| Line::new(unknown_line(key, value))));
        is_same(&self.current()?, self.wanted).then_some(())
    }

    fn change_elements(&mut self, before: &Room) -> Option<()> {
        let (mut removed, mut added) = unshared(before.elements().ok()?, self.wanted.room.elements().ok()?);
        let table = before.enemy_table();
        let mut lines = Vec::with_capacity(self.lines.len());
        for line in std::mem::take(&mut self.lines) {
            let is_element =
                !lines.is_empty() && matches!(line.statement.kind(), Some(LineKind::Layout | LineKind::Enemy));
            let pieces = is_element
                .then(|| RoomElement::parse(&line.statement.text, table).ok()?.pieces(before.is_great()).ok());
            let mut pieces = pieces.flatten().unwrap_or_default();
            let (count, kind) =
                (pieces.len(), pieces.first().map(|piece| std::mem::discriminant::<ElementKind>(&piece.kind)));
            pieces.retain(|piece| !take(&mut removed, piece));
            if pieces.len() == count {
                lines.push(line);
                continue;
            }
            // What was moved or resized keeps its line, and so its comment.
            let successor = added.iter().position(|element| Some(std::mem::discriminant(&element.kind)) == kind);
            pieces.extend(successor.map(|at| added.remove(at)));
            let mut place = line.place;
            lines.extend(pieces.iter().map(|piece| Line { place: place.take(), ..Line::new(piece.line(table)) }));
        }
        self.lines = lines;
        for element in added {
            let at = self.after_last(|kind| element.is_enemy() || kind != LineKind::Enemy);
            self.lines.insert(at, Line::new(element.line(table)));
        }
        Some(())
    }

    /// Writes all lines of the room again. A line that comes out as it was keeps its place.
    fn replace_lines(&mut self, old: &[Line<'_>]) {
        let origin =
            old.iter().filter(|line| line.statement.is("replaces")).map(|line| line.statement.text.to_string());
        let fresh: Vec<String> = origin.chain(lines_over(self.wanted, &self.reader.defaults)).collect();
        self.lines.truncate(1);
        let mut rest = &old[1..];
        for text in fresh {
            let same = rest.iter().position(|line| line.statement.text == text);
            self.lines.push(Line { place: same.and_then(|at| rest[at].place.clone()), ..Line::new(text) });
            rest = &rest[same.map_or(0, |at| at + 1)..];
        }
    }
}

impl TextForm {
    /// The edits that make each room in `changed` what it maps to, or remove it for `None`, and add `added` at the end.
    /// Rooms that are like a changed one stay as they were.
    pub(crate) fn splices(
        &self,
        pool: &Pool,
        changed: &BTreeMap<usize, Option<RoomRecord>>,
        added: &[RoomRecord],
    ) -> Result<Vec<Splice>> {
        let (mut reader, mut splices) = (RoomReader::new(self), Vec::new());
        let touched = self.with_copies(changed.keys().map(|&index| self.room_blocks[index]));
        // Added rooms follow the last of the defaults.
        let last_defaults = || self.blocks.iter().rposition(|block| block.kind == BlockKind::Defaults);
        for at in self.with_sources(touched.iter().copied().chain(added.first().and_then(|_| last_defaults()))) {
            let block = &self.blocks[at];
            let mut lines: Vec<Line<'_>> = self
                .statements(block)
                .into_iter()
                .map(|statement| Line { place: Some(statement.span()), statement })
                .collect();
            if let Some(index) = self.room_blocks.binary_search(&at).ok().filter(|_| touched.contains(&at)) {
                let wanted = changed.get(&index).cloned().map_or_else(|| pool.record(index).map(Some), Ok)?;
                let Some(wanted) = wanted else {
                    splices.push(self.removal(block));
                    continue;
                };
                lines = rewritten(&reader, at, lines, &wanted);
                splices.extend(self.line_splices(block, &lines));
            }
            reader.take(at, &statements(&lines)).ok();
        }
        splices.extend((!added.is_empty()).then(|| self.addition(added, &reader.defaults)));
        Ok(splices)
    }

    /// Puts rooms after the last block.
    fn addition(&self, added: &[RoomRecord], defaults: &RoomLines<'_>) -> Splice {
        let last = self.blocks.iter().rfind(|block| block.kind != BlockKind::File).or(self.blocks.first());
        let end =
            last.map_or(self.source.text().len(), |block| self.line_of(block.lines.last().unwrap_or(&block.head)).end);
        let (newline, mut text) = (self.source.newline(), String::new());
        for record in added {
            text.extend([newline, newline, &head_line(&record.room.name, None)]);
            lines_over(record, defaults).iter().for_each(|line| text.extend([newline, INDENT, line]));
        }
        Splice::new(end..end, text)
    }

    /// The whole line that a statement is on, without its line end.
    fn line_of(&self, statement: &Span) -> Span {
        self.source.line_span(self.source.line_of(statement.start))
    }

    /// Takes out a block, and the blank lines before it.
    fn removal(&self, block: &Block) -> Splice {
        let start = self.source.text()[..block.head.start].trim_end().len();
        let start = if start == 0 { 0 } else { self.line_of(&(start - 1..start)).end };
        Splice::new(start..self.line_of(block.lines.last().unwrap_or(&block.head)).end, "")
    }

    fn line_splices(&self, block: &Block, lines: &[Line<'_>]) -> Vec<Splice> {
        let text = self.source.text();
        let indent = block.lines.first().map_or(INDENT, |first| &text[self.line_of(first).start..first.start]);
        let (mut splices, mut end) = (Vec::new(), 0);
        for Line { statement, place } in lines {
            match place {
                Some(place) => {
                    end = self.line_of(place).end;
                    splices.extend(
                        (text[place.clone()] != statement.text).then(|| Splice::new(place.clone(), &*statement.text)),
                    );
                }
                None => splices.push(Splice::new(end..end, [self.source.newline(), indent, &statement.text].concat())),
            }
        }
        for gone in block.lines.iter().filter(|old| lines.iter().all(|line| line.place.as_ref() != Some(old))) {
            let (line, above) = (self.line_of(gone), self.source.line_span(self.source.line_of(gone.start) - 1));
            splices.push(match text[gone.end..line.end].trim_start() {
                "" => Splice::new(above.end..line.end, ""),
                comment => Splice::new(gone.start..line.end - comment.len(), ""),
            });
        }
        splices
    }
}

fn rewritten<'a>(reader: &RoomReader<'a>, block: usize, mut old: Vec<Line<'a>>, wanted: &RoomRecord) -> Vec<Line<'a>> {
    if let Ok((name, pattern)) = old[0].statement.room_head()
        && name != wanted.room.name
    {
        old[0].statement = Statement::new(head_line(&wanted.room.name, pattern.as_deref()));
    }
    let mut rewriting = BlockEdit { reader, block, lines: old.clone(), wanted };
    if rewriting.change_lines().is_none() {
        rewriting.replace_lines(&old);
    }
    rewriting.lines
}
