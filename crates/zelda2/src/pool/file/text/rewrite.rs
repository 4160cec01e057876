//! Edits to a text that keep its comments, and every line that is still right.

use std::{collections::BTreeMap, mem::discriminant};

use roomwright_core::{Result, Span, Splice};

use super::{
    INDENT, TextForm,
    export::{field_line, head_line, lines_over, unknown_line},
    lines::{Block, BlockKind, Statement},
    room_lines::{LineKind, RoomLines, RoomReader},
};
use crate::pool::{
    file::{Pool, RoomChanges, RoomRecord},
    model::{
        ROOM_FIELDS, Room, RoomElement, RoomField,
        elements::{take, unshared},
    },
};

/// A statement of a block that is being rewritten, with the place of the line that it is or replaces.
#[derive(Clone)]
struct Line<'a> {
    statement: Statement<'a>,
    place: Option<Span>,
    has_comment: bool,
}

impl Line<'_> {
    fn new(text: String) -> Self {
        Self { statement: Statement::new(text), place: None, has_comment: false }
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

impl<'a> BlockEdit<'a, '_> {
    fn finish(mut self, is_flipped: bool) -> Vec<Line<'a>> {
        if let Ok((name, template)) = self.lines[0].statement.room_head()
            && name != self.wanted.room.name
        {
            self.lines[0].statement = Statement::new(head_line(&self.wanted.room.name, template.as_deref()));
        }
        let old = self.lines.clone();
        if !(is_flipped && self.flip()) && self.change_lines().is_none() {
            self.replace_lines(&old);
        }
        self.lines
    }

    /// Adds or removes the line `mirrored`, so that flipping twice gives the same text. False if that does not work.
    fn flip(&mut self) -> bool {
        let (old, wanted) = (self.lines.clone(), &self.wanted.room);
        match self.lines.iter().position(|line| line.statement.is("mirrored")) {
            Some(at) => drop(self.lines.remove(at)),
            None => self.lines.push(Line::new("mirrored".into())),
        }
        let is_flipped = |edit: &Self| {
            edit.current().is_some_and(|now| now.room.exits() == wanted.exits() && now.room.looks_like(wanted))
        };
        // A room that is like a flipped room needs no change.
        is_flipped(self) || {
            self.lines = old;
            is_flipped(self)
        }
    }

    /// Removes a field's line if the room has the wanted value without it. Comments and role flags keep their lines.
    fn remove_if_default(&mut self, at: usize, field: &RoomField) -> bool {
        let wanted = field.get(&self.wanted.room);
        if self.lines[at].has_comment || field.derive.is_some() && wanted == true {
            return false;
        }
        let line = self.lines.remove(at);
        let is_default = self.current().is_some_and(|now| field.get(&now.room) == wanted);
        if !is_default {
            self.lines.insert(at, line);
        }
        is_default
    }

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
            let own = self.lines.iter().position(|own| own.statement.kind() == Some(LineKind::Field(index)));
            if field.get(&current.room) == field.get(wanted) {
                // With other exits, a derived field may no longer need its line.
                if let Some(at) = own.filter(|_| field.derive.is_some() && before.room.exits() != wanted.exits()) {
                    self.remove_if_default(at, field);
                }
            } else {
                let line = Line::new(field_line(field, wanted));
                match own {
                    Some(at) if self.remove_if_default(at, field) => {}
                    Some(at) => self.lines[at].statement = line.statement,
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
            let whole = is_element.then(|| RoomElement::parse(&line.statement.text, table).ok()).flatten();
            let pieces_of = |whole: RoomElement| whole.pieces(before.is_great()).unwrap_or_default();
            let mut pieces = whole.map(pieces_of).unwrap_or_default();
            let count = pieces.len();
            pieces.retain(|piece| !take(&mut removed, piece));
            let Some(whole) = whole.filter(|_| pieces.len() < count) else {
                lines.push(line);
                continue;
            };
            // An object of several commands stays one line if they all moved together.
            let mut moved = added.iter().map(|new| RoomElement { x: new.x, y: new.y, ..whole });
            let is_added = |moved: &RoomElement| {
                let (missing, _) = unshared(pieces_of(*moved), added.clone());
                pieces_of(*moved).len() == count && missing.is_empty()
            };
            if let Some(moved) = (count > 1 && pieces.is_empty()).then(|| moved.find(is_added)).flatten() {
                added = unshared(added, pieces_of(moved)).0;
                pieces.push(moved);
            } else {
                // What was moved or resized keeps its line, and so its comment.
                let successor = added.iter().position(|new| discriminant(&new.kind) == discriminant(&whole.kind));
                pieces.extend(successor.map(|at| added.remove(at)));
            }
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
    /// The edits that change, remove and add rooms. Rooms that are like a changed room stay as they were.
    pub(crate) fn splices<'a>(&'a self, pool: &Pool, changes: &RoomChanges) -> Result<Vec<Splice>> {
        let (mut reader, mut splices) = (RoomReader::new(self), Vec::new());
        let touched = self.with_copies(changes.changed.keys().map(|&index| self.room_blocks[index]));
        let mut added = BTreeMap::<Option<usize>, Vec<&RoomRecord>>::new();
        for new in &changes.added {
            added.entry(new.before.map(|index| self.room_blocks[index])).or_default().push(&new.record);
        }
        // The defaults that apply to a new room have to be read.
        let last_defaults = || self.blocks.iter().rposition(|block| block.kind == BlockKind::Defaults);
        let needed = added.keys().filter_map(|before| before.or_else(last_defaults));
        for at in self.with_sources(touched.iter().copied().chain(needed)) {
            let block = &self.blocks[at];
            if let Some(records) = added.get(&Some(at)) {
                splices.push(self.addition(self.blocks[..at].last(), records, &reader.defaults));
            }
            let line = |statement: Statement<'a>| Line {
                has_comment: self.source.text()[statement.span().end..self.line_of(&statement.span()).end]
                    .contains('#'),
                place: Some(statement.span()),
                statement,
            };
            let mut lines: Vec<Line<'_>> = self.statements(block).into_iter().map(line).collect();
            if let Some(index) = self.room_blocks.binary_search(&at).ok().filter(|_| touched.contains(&at)) {
                let wanted = changes.changed.get(&index).cloned().map_or_else(|| pool.record(index).map(Some), Ok)?;
                let Some(wanted) = wanted else {
                    splices.push(self.removal(block));
                    continue;
                };
                let edit = BlockEdit { reader: &reader, block: at, lines, wanted: &wanted };
                lines = edit.finish(changes.flipped.contains(&index));
                splices.extend(self.line_splices(block, &lines));
            }
            reader.take(at, &statements(&lines)).ok();
        }
        let last = self.blocks.iter().rfind(|block| block.kind != BlockKind::File).or(self.blocks.first());
        splices.extend(added.get(&None).map(|records| self.addition(last, records, &reader.defaults)));
        Ok(splices)
    }

    /// Puts rooms after a block, or else at the start of the text.
    fn addition(&self, previous: Option<&Block>, added: &[&RoomRecord], defaults: &RoomLines<'_>) -> Splice {
        let (newline, mut text) = (self.source.newline(), String::new());
        for record in added {
            text.extend([newline, newline, &head_line(&record.room.name, None)]);
            lines_over(record, defaults).iter().for_each(|line| text.extend([newline, INDENT, line]));
        }
        match previous.map(|block| self.line_of(block.lines.last().unwrap_or(&block.head)).end) {
            Some(end) => Splice::new(end..end, text),
            None => Splice::new(0..0, [text.trim_start(), newline, newline].concat()),
        }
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
        for Line { statement, place, .. } in lines {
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
        let removed = block.lines.iter().filter(|old| lines.iter().all(|line| line.place.as_ref() != Some(old)));
        splices.extend(removed.map(|old| self.line_removal(old)));
        splices
    }
}
