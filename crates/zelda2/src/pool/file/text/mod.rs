//! The text form of a pool: rooms as lines that a person can read and edit.

mod export;
mod exported;
mod inheritance;
mod json_layout;
mod lines;
mod locate;
mod origin;
mod pretty;
mod rewrite;
mod room_lines;

use std::{path::Path, sync::Arc};

use room_lines::RoomReader;

pub(crate) use exported::ExportedPool;
use inheritance::Inheritance;
use json_layout::JsonLayout;
pub(crate) use lines::comments;
use lines::{Block, BlockKind, Statement};
pub(crate) use origin::{Excerpt, Origin, RoomHash};
use roomwright_core::{Error, Finding, MAX_FILE_BYTES, Result, Source, Span, Splice, UNREADABLE};

use super::unreadable;
use crate::pool::{
    file::{
        Pool, RoomRecord,
        limits::{self, MAX_RECORD_BYTES, MAX_ROOMS},
    },
    model::number,
};

/// The ending of a pool's text.
pub const ENDING: &str = ".rooms";
/// The first word of a pool's text.
const MAGIC: &str = "roomwright-rooms";
/// The first words of the lines that describe the pool that a text was exported from: its checksum, one of its rooms
/// and, in version 1, all of its rooms.
const EXPORT_WORDS: [&str; 3] = ["exported-from", "exported-room", "exported-rooms"];
const VERSION: u32 = 2;
const INDENT: &str = "  ";
/// Reading stops here, since a text with more errors is not a pool, and each suggestion costs time.
const MAX_PROBLEMS: usize = 1000;

/// A pool's text, split into blocks.
#[derive(Debug)]
pub(crate) struct TextForm {
    source: Source,
    blocks: Vec<Block>,
    /// For each room, its block.
    room_blocks: Vec<usize>,
    /// For each block.
    inheritance: Vec<Inheritance>,
    json_layout: JsonLayout,
    pub exported: ExportedPool,
}

/// Whether a text is in this form, by its first line that is not a comment.
pub(crate) fn is_text_form(text: &str) -> bool {
    let first = text.split(['\r', '\n']).map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    let start: String = first.unwrap_or_default().chars().take(MAGIC.len()).flat_map(char::to_lowercase).collect();
    start == MAGIC || start.starts_with("room \"") || start.split_whitespace().next() == Some("defaults")
}

/// Whether a file is in this form: by its start or, unless that is JSON's, by its name.
pub(crate) fn holds_text_form(source: &Source) -> bool {
    !source.text().trim_start().starts_with(['[', '{']) && (is_text_form(source.text()) || has_ending(source.path()))
}

pub(crate) fn has_ending(path: &Path) -> bool {
    path.to_string_lossy().to_lowercase().ends_with(ENDING)
}

/// A pool without rooms, in the form that a path's ending asks for.
pub(crate) fn empty_pool_for(path: &Path) -> String {
    if has_ending(path) { format!("{MAGIC} {VERSION}\n") } else { "[]\n".into() }
}

impl TextForm {
    /// The text.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Reads a text as the pool that it builds. The error lists the lines that cannot be read.
    pub(crate) fn read(source: Source) -> Result<Pool> {
        let blocks = lines::blocks(&source);
        let room_blocks: Vec<usize> = (0..blocks.len()).filter(|&at| blocks[at].kind == BlockKind::Room).collect();
        if room_blocks.len() > MAX_ROOMS {
            return Err(limits::too_many_rooms(&source).into());
        }
        let (inheritance, json_layout, exported) = Default::default();
        let mut form = Self { source, blocks, room_blocks, inheritance, json_layout, exported };
        let mut problems = Vec::new();
        form.inheritance = form.find_inheritance();
        (form.json_layout, form.exported) = form.read_file_lines(&mut problems)?;
        let json = form.build_json(problems)?;
        Pool::built_from(json, Arc::new(form))
    }

    /// `problems` are those of the lines that belong to no room.
    fn build_json(&self, mut problems: Vec<Finding>) -> Result<Source> {
        let (mut reader, mut json) = (RoomReader::new(self), self.json_layout.json_builder());
        for (at, block) in self.blocks.iter().enumerate() {
            match reader.take(at, &self.statements(block)) {
                Ok(None) => {}
                Ok(Some(room)) => {
                    if json.add(&room)? > MAX_RECORD_BYTES {
                        return Err(limits::record_too_large(&self.source, block.head.clone()).into());
                    } else if json.len() as u64 > MAX_FILE_BYTES {
                        let message =
                            format!("its JSON would be larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
                        return Err(UNREADABLE.in_file(self.source.path(), message).remedy("split it").into());
                    }
                }
                Err(errors) => {
                    let name = self.statement(&block.head).room_head().map(|head| head.0).unwrap_or_default();
                    let subject = if block.kind == BlockKind::Room { name.as_str() } else { "" };
                    problems.extend(
                        errors
                            .into_iter()
                            .map(|(span, message)| unreadable(&self.source, span, &message).subject(subject)),
                    );
                }
            }
            if problems.len() >= MAX_PROBLEMS {
                problems.truncate(MAX_PROBLEMS);
                break;
            }
        }
        if problems.is_empty() { json.finish(self.source.path()) } else { Err(Error::Unreadable(problems)) }
    }

    /// Reads the lines that belong to no room.
    fn read_file_lines(&self, problems: &mut Vec<Finding>) -> Result<(JsonLayout, ExportedPool)> {
        let (mut json_layout, mut exported) = (JsonLayout::default(), ExportedPool::default());
        for block in self.blocks.iter().filter(|block| block.kind == BlockKind::File) {
            let statement = self.statement(&block.head);
            let read = match statement.word().to_ascii_lowercase().as_str() {
                MAGIC => match number::<u32>(statement.rest(), 1, u32::MAX.into()) {
                    Ok(later) if later > VERSION => {
                        let message = format!(
                            "this file has version {later}, but this Roomwright reads only up to version {VERSION}"
                        );
                        return Err(UNREADABLE
                            .at(&self.source, block.head.clone(), message)
                            .remedy("update Roomwright")
                            .into());
                    }
                    other => other.map(drop),
                },
                word if EXPORT_WORDS.contains(&word) => exported.read_line(word, statement.rest()),
                word => json_layout.read_line(word, statement.rest()),
            };
            problems.extend(read.err().map(|message| unreadable(&self.source, block.head.clone(), &message)));
            if problems.len() == MAX_PROBLEMS {
                break;
            }
        }
        Ok((json_layout, exported))
    }

    /// The edit that gives the first line the current version, for a text that gets lines of that version.
    fn version_update(&self) -> Option<Splice> {
        let head = self.blocks.iter().map(|block| &block.head).find(|head| self.statement(head).is(MAGIC))?;
        Some(Splice::new(head.clone(), format!("{MAGIC} {VERSION}")))
    }

    /// The whole line that a statement is on, without its line end.
    fn line_of(&self, statement: &Span) -> Span {
        self.source.line_span(self.source.line_of(statement.start))
    }

    /// Removes a statement that is not on the first line. Its line goes too, unless it has a comment.
    fn line_removal(&self, statement: &Span) -> Splice {
        let (line, above) = (self.line_of(statement), self.source.line_span(self.source.line_of(statement.start) - 1));
        match self.source.text()[statement.end..line.end].trim_start() {
            "" => Splice::new(above.end..line.end, ""),
            comment => Splice::new(statement.start..line.end - comment.len(), ""),
        }
    }

    fn statement(&self, span: &Span) -> Statement<'_> {
        Statement { text: self.source.text()[span.clone()].into(), start: span.start }
    }

    /// A block's head, and then its lines.
    fn statements(&self, block: &Block) -> Vec<Statement<'_>> {
        std::iter::once(&block.head).chain(&block.lines).map(|span| self.statement(span)).collect()
    }
}

/// A room as its block gives it.
struct ParsedRoom {
    record: RoomRecord,
    /// The name of its record's template.
    template: Option<String>,
}

impl Pool {
    /// The pool as the Randomizer reads it; for a pool that was exported and not edited, exactly the original bytes.
    pub fn json_bytes(&self) -> Vec<u8> {
        self.source().encode(self.source().text())
    }
}
