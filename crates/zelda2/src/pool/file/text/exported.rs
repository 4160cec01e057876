//! What the export of a whole pool records about that pool, so that `build` can tell who changed what.

use std::fmt::Write;

use roomwright_core::{Checksum, Result, Splice};

use super::{
    EXPORT_WORDS, TextForm,
    origin::{RoomHash, parse_hashes},
};
use crate::pool::file::{Fingerprint, Pool};

const FROM: &str = EXPORT_WORDS[0];
const ROOM: &str = EXPORT_WORDS[1];

/// The pool that a text was exported from or, after a `build` over that pool, what the text built then.
#[derive(Debug, Default)]
pub(crate) struct ExportedPool {
    /// The checksum of its JSON at the export, and then that of the latest build.
    pub checksums: Vec<Checksum>,
    pub rooms: Vec<Fingerprint>,
    /// Version 1 has only one hash for each room.
    pub room_hashes: Vec<RoomHash>,
}

impl ExportedPool {
    pub fn is_empty(&self) -> bool {
        self.checksums.is_empty() && self.rooms.is_empty() && self.room_hashes.is_empty()
    }

    pub(super) fn read_line(&mut self, word: &str, rest: &str) -> Result<(), String> {
        match word {
            FROM => self.checksums = parse_hashes(rest)?,
            ROOM => self.rooms.push(rest.parse()?),
            _ => self.room_hashes.extend(parse_hashes::<RoomHash>(rest)?),
        }
        Ok(())
    }
}

/// The lines that record a pool, without a final line end. `first` is the checksum of the pool at the export.
pub(super) fn exported_lines(first: Checksum, latest: Checksum, rooms: &[Fingerprint], newline: &str) -> String {
    let mut lines = if first == latest { format!("{FROM} {first}") } else { format!("{FROM} {first} {latest}") };
    rooms.iter().for_each(|room| write!(lines, "{newline}{ROOM} {room}").unwrap_or_default());
    lines
}

impl TextForm {
    /// The edits that make the text record `built`, which is the pool that it builds now.
    pub(crate) fn record_build(&self, built: &Pool, first: Checksum) -> Result<Vec<Splice>> {
        let (latest, newline) = (Checksum::of(built.source().bytes()), self.source.newline());
        let mut lines = Some(exported_lines(first, latest, &built.fingerprints()?, newline));
        let is_record = |head: &&_| EXPORT_WORDS.iter().any(|word| self.statement(head).is(word));
        let replace = |head: &roomwright_core::Span| match lines.take() {
            Some(lines) => Splice::new(head.clone(), lines),
            None => self.line_removal(head),
        };
        Ok(self
            .blocks
            .iter()
            .map(|block| &block.head)
            .filter(is_record)
            .map(replace)
            .chain(self.version_update())
            .collect())
    }
}
