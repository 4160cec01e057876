//! The pool file: a JSON list of rooms.

mod built_in;
mod changes;
mod detect;
mod fingerprint;
mod keys;
mod legacy;
pub(crate) mod limits;
pub(crate) mod matching;
mod pretty;
mod read;
mod schema;
pub(crate) mod text;
mod write;

use std::{collections::HashMap, path::Path, sync::Arc};

pub(crate) use changes::{NewRoom, RoomChanges};
pub(crate) use detect::{is_empty_list, is_pool, pools_in};
pub(crate) use fingerprint::Fingerprint;
pub(crate) use keys::{HEX_KEYS, JSON_KEYS, UNDO_KEY, key_position};
pub use legacy::upgrade;
pub(crate) use matching::matches;
pub(crate) use read::require_within_limits;
use roomwright_core::{
    Check, Error, Files, Finding, Result, Source, Span, UNREADABLE,
    json::{self, extensions::Extension},
    words,
};
pub use schema::schema;
use text::TextForm;
pub(crate) use write::{RoomRecord, Spacing};

use crate::pool::model::Room;

/// Where one key and its value are in the file.
#[derive(Clone, Debug)]
pub(crate) struct PropertySpan {
    /// The key, with its quotes.
    pub key: Span,
    /// The value.
    pub value: Span,
}

/// Where one room is in the file.
#[derive(Clone, Debug)]
pub(crate) struct RecordSpan {
    /// From brace to brace.
    pub span: Span,
    /// Its keys in file order, unknown ones included.
    pub properties: Vec<PropertySpan>,
}

/// An error in a file, from a message whose remedy, if it has one, follows a semicolon.
fn unreadable(source: &Source, span: Span, message: &str) -> Finding {
    match message.split_once("; ") {
        Some((cause, remedy)) => UNREADABLE.at(source, span, cause).remedy(remedy),
        None => UNREADABLE.at(source, span, message),
    }
}

/// The error for a file that still has the conflict markers of a merge.
fn unresolved_conflict(source: &Source) -> Option<Finding> {
    let marker = source.lines().find(|line| source.text()[line.clone()].starts_with("<<<<<<<"))?;
    let finding = UNREADABLE.at(source, marker, "the file has an unresolved merge conflict");
    Some(
        finding.remedy("keep the lines above or below `=======`, and delete the other side and the three marker lines"),
    )
}

/// A room pool, with the text that it was read from.
#[derive(Clone, Debug)]
pub struct Pool {
    source: Source,
    rooms: Vec<Arc<Room>>,
    records: Vec<RecordSpan>,
    text_form: Option<Arc<TextForm>>,
}

/// A pool in which some rooms may be unreadable. A JSON field with an error keeps its default, so that indices stay
/// right.
#[derive(Clone, Debug)]
pub struct ParsedPool {
    pub(crate) pool: Pool,
    pub(crate) errors: Vec<Finding>,
}

impl ParsedPool {
    pub(crate) fn open(files: &Files, path: &Path) -> Result<Self> {
        if files.is_folder(path) {
            let remedy =
                pools_in(files, path)?.first().map_or(String::new(), |pool| format!(", such as {}", pool.display()));
            return Err(Error::usage(format!("{} is a folder; name one pool{remedy}", path.display())));
        }
        Self::read(files.text(path)?)
    }

    pub(crate) fn read(source: Source) -> Result<Self> {
        Self::read_either_form(source.clone()).map_err(|error| unresolved_conflict(&source).map_or(error, Error::from))
    }

    fn read_either_form(source: Source) -> Result<Self> {
        if text::holds_text_form(&source) {
            return TextForm::read(source).map(|pool| Self { pool, errors: Vec::new() });
        }
        let parsed = Self::read_json(source)?;
        legacy::recognise(&parsed.pool).map_or(Ok(parsed), |old_shape| Err(old_shape.into()))
    }

    /// The pool. The error lists every room that cannot be read.
    pub fn without_errors(&self) -> Result<&Pool> {
        if self.errors.is_empty() { Ok(&self.pool) } else { Err(Error::Unreadable(self.errors.clone())) }
    }

    fn into_pool(self) -> Result<Pool> {
        self.without_errors()?;
        Ok(self.pool)
    }
}

impl Pool {
    /// Reads the pool at a path.
    pub fn open(files: &Files, path: &Path) -> Result<Self> {
        ParsedPool::open(files, path)?.into_pool()
    }

    /// Reads a pool, as JSON or in the text form. The error lists every room that cannot be read.
    pub fn read(source: Source) -> Result<Self> {
        ParsedPool::read(source)?.into_pool()
    }

    /// The pool of the JSON that a text builds.
    fn built_from(json: Source, text_form: Arc<TextForm>) -> Result<Self> {
        let ParsedPool { pool, mut errors } = ParsedPool::read_json(json)?;
        let pool = Self { text_form: Some(text_form), ..pool };
        errors.extend(legacy::recognise(&pool));
        ParsedPool { errors: pool.in_original_file(errors), pool }.into_pool()
    }

    /// The file that it was read from, in either form.
    pub(crate) fn file(&self) -> &Source {
        self.text_form().map_or(&self.source, TextForm::source)
    }

    /// The comments of that file.
    pub(crate) fn comments(&self) -> Vec<&str> {
        let text = self.file().text();
        if self.text_form.is_some() {
            return text::comments(self.file());
        }
        let comments = json::extensions::find(&self.source).into_iter().filter(|(_, kind)| *kind == Extension::Comment);
        comments.map(|(span, _)| text[span].trim_end()).collect()
    }

    /// The white space of its JSON.
    pub(crate) fn spacing(&self) -> Result<Spacing<'_>> {
        Ok(Spacing::after(&self.source.text()[..self.inside()?.start]))
    }

    /// The text form that it was read from, unless it was read from JSON.
    pub(crate) fn text_form(&self) -> Option<&TextForm> {
        self.text_form.as_deref()
    }

    /// Its JSON: the file's, or what its text form builds.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The rooms; a room's index here is its `pool_index`.
    pub fn rooms(&self) -> &[Arc<Room>] {
        &self.rooms
    }

    /// Where a room is in the file.
    pub(crate) fn record_span(&self, index: usize) -> &RecordSpan {
        &self.records[index]
    }

    /// From the first record's start to the last one's end; just after the `[` of an empty pool.
    pub(crate) fn inside(&self) -> Result<Span> {
        match (self.records.first(), self.records.last()) {
            (Some(first), Some(last)) => Ok(first.span.start..last.span.end),
            _ => json::parse(&self.source).map(|root| json::span(&root).start + 1).map(|start| start..start),
        }
    }

    /// The room whose record holds an offset of the JSON.
    pub(crate) fn room_at(&self, offset: usize) -> Option<usize> {
        let index = self.records.partition_point(|record| record.span.end <= offset);
        self.records.get(index).filter(|record| record.span.start <= offset).map(|_| index)
    }

    /// The one room with a name or, failing that, with a `pool_index`.
    pub fn find(&self, name: &str) -> Result<usize> {
        let named = |same: fn(&str, &str) -> bool| -> Vec<usize> {
            (0..self.rooms.len()).filter(|&index| same(&self.rooms[index].name, name)).collect()
        };
        let exact = named(|own, name| own == name);
        let found =
            if exact.is_empty() { named(|own, name| own.trim().eq_ignore_ascii_case(name.trim())) } else { exact };
        match (found.as_slice(), name.trim().parse()) {
            ([index], _) => Ok(*index),
            ([], Ok(index)) if index < self.rooms.len() => Ok(index),
            ([], _) => Err(Error::refused(format!(
                "{} has no room `{name}`; {}",
                self.source.path().display(),
                self.suggest_room(name, "`list` shows the names and indices")
            ))),
            ([first, second, ..], _) => Err(Error::refused(format!(
                "{} of {} are called `{name}`; give a pool_index instead, such as {first} or {second}",
                words::count(found.len(), "room"),
                self.source.path().display()
            ))),
        }
    }

    /// A remedy for a name that no room has: the closest name, or else `otherwise`.
    pub(crate) fn suggest_room(&self, name: &str, otherwise: &str) -> String {
        let closest = words::closest(name, self.rooms.iter().map(|room| room.name.as_str()));
        closest.map_or(otherwise.into(), |closest| format!("did you mean `{closest}`?"))
    }

    /// A property's key as the file spells it.
    pub(crate) fn key(&self, property: &PropertySpan) -> &str {
        self.source.text()[property.key.clone()].trim_matches('"')
    }

    /// A room's property, whatever the letter case of its key. Of repeated keys, the last counts.
    pub(crate) fn property(&self, index: usize, key: &str) -> Option<&PropertySpan> {
        self.records[index].properties.iter().rfind(|property| self.key(property).trim().eq_ignore_ascii_case(key))
    }

    /// What messages call a room: its name, or its index when it has none.
    pub fn label(&self, index: usize) -> String {
        self.rooms[index].label(index)
    }

    /// A finding about a room, pointing at one of its keys, or at the room when it lacks that key.
    pub(crate) fn finding(
        &self,
        check: &'static Check,
        index: usize,
        key: &str,
        message: impl Into<String>,
    ) -> Finding {
        let start = self.records[index].span.start;
        let span =
            self.property(index, key).map_or(start..start + 1, |property| property.key.start..property.value.end);
        check.at(&self.source, span, message).subject(self.rooms[index].name.clone()).detail("pool_index", index)
    }

    /// For each room, the one that its `linkedRoomName` names. If several rooms have that name, the last counts.
    pub fn linked_rooms(&self) -> Vec<Option<usize>> {
        let by_name: HashMap<&str, usize> = self.rooms.iter().map(|room| room.name.as_str()).zip(0..).collect();
        self.rooms.iter().map(|room| by_name.get(room.linked_room_name.as_deref()?).copied()).collect()
    }

    /// For each room, whether it is enabled or is the second half of an enabled room.
    pub fn live_rooms(&self) -> Vec<bool> {
        let mut live: Vec<bool> = self.rooms.iter().map(|room| room.enabled).collect();
        for (room, linked) in self.rooms.iter().zip(self.linked_rooms()) {
            if let Some(second_half) = linked.filter(|_| room.enabled) {
                live[second_half] = true;
            }
        }
        live
    }
}
