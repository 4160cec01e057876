//! What the export of single rooms, an excerpt, records about their pool.

use std::{collections::BTreeSet, fmt, num::ParseIntError, ops::RangeInclusive, str::FromStr};

use roomwright_core::{Span, Splice};

use super::{
    INDENT, TextForm,
    lines::{Statement, quoted, split_quoted},
};
use crate::pool::{
    file::{Fingerprint, Pool, RoomRecord, fingerprint, limits::MAX_ROOMS},
    model::{Room, number},
};

/// A short hash of whole rooms, by which they are found again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RoomHash(u32);

impl RoomHash {
    fn hash(rooms: &impl serde::Serialize) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(&serde_json::to_vec(rooms).unwrap_or_default()) as u32)
    }

    pub fn of(room: &Room) -> Self {
        Self::hash(room)
    }
}

impl fmt::Display for RoomHash {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:08x}", self.0)
    }
}

impl FromStr for RoomHash {
    type Err = ParseIntError;

    fn from_str(digits: &str) -> Result<Self, ParseIntError> {
        u32::from_str_radix(digits, 16).map(Self)
    }
}

pub(super) fn parse_hashes<T: FromStr>(text: &str) -> Result<Vec<T>, String> {
    let parse = |word: &str| word.parse().map_err(|_| format!("`{word}` is not a hash that `export` wrote; delete it"));
    text.split_whitespace().map(parse).collect()
}

/// The indices that an excerpt's rooms had in their pool, as runs without a gap.
pub(crate) struct Excerpt(Vec<RangeInclusive<usize>>);

impl Excerpt {
    pub fn new(indices: impl Iterator<Item = usize>) -> Self {
        let indices = Vec::from_iter(BTreeSet::from_iter(indices));
        Self(indices.chunk_by(|one, next| one + 1 == *next).map(|run| run[0]..=run[run.len() - 1]).collect())
    }

    /// The hash of the nearest other rooms on either side of one of its indices.
    pub fn around(&self, pool: &Pool, index: usize) -> Option<RoomHash> {
        let run = self.0.get(self.0.partition_point(|run| *run.end() < index))?;
        let nearest = [run.start().checked_sub(1), run.end().checked_add(1)];
        let nearest = nearest.map(|index| pool.rooms().get(index?).map(|room| &**room));
        nearest.iter().any(Option::is_some).then(|| RoomHash::hash(&nearest))
    }
}

/// A `replaces` line: where a room of an excerpt was in its pool, and what it held.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub index: usize,
    pub name: String,
    /// The room at the export.
    pub hash: Option<RoomHash>,
    /// Its neighbours, by which it is found after it has changed.
    pub around: Option<RoomHash>,
    /// Its fields at the export, or at the latest build. Version 1 does not have them.
    pub fields: Option<Fingerprint>,
}

impl Origin {
    pub fn of(pool: &Pool, index: usize, excerpt: &Excerpt, record: &RoomRecord) -> Self {
        let (hash, around) = (Some(RoomHash::of(&record.room)), excerpt.around(pool, index));
        Self { index, name: record.room.name.clone(), hash, around, fields: Some(Fingerprint::of(record)) }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "replaces {} {}", self.index, quoted(&self.name))?;
        self.hash.iter().chain(&self.around).try_for_each(|hash| write!(formatter, " {hash}"))?;
        self.fields.iter().try_for_each(|fields| write!(formatter, " {fields}"))
    }
}

impl Statement<'_> {
    pub(super) fn origin(&self) -> Option<Result<Origin, String>> {
        self.is("replaces").then(|| {
            let (index, rest) = self.rest().split_once(char::is_whitespace).unwrap_or_default();
            let (index, (name, rest)) = (number(index, 0, MAX_ROOMS as i64)?, split_quoted(rest)?);
            let (hashes, fields) = rest.split_at(rest.find(fingerprint::PREFIX).unwrap_or(rest.len()));
            let (mut hashes, fields) =
                (parse_hashes(hashes)?.into_iter(), (!fields.is_empty()).then(|| fields.parse()));
            Ok(Origin { index, name, hash: hashes.next(), around: hashes.next(), fields: fields.transpose()? })
        })
    }
}

impl TextForm {
    fn origin_line(&self, room: usize) -> Option<(Span, Origin)> {
        let mut lines = self.blocks[self.room_blocks[room]].lines.iter().map(|line| self.statement(line));
        lines.find_map(|line| Some((line.span(), line.origin()?.ok()?)))
    }

    /// For each room, where it was in its pool, if it is from an excerpt.
    pub(crate) fn origins(&self) -> Vec<Option<Origin>> {
        (0..self.room_blocks.len()).map(|room| Some(self.origin_line(room)?.1)).collect()
    }

    /// The edits that give rooms, by their indices in the text, new `replaces` lines.
    pub(crate) fn record_rooms(&self, origins: &[(usize, Origin)]) -> Vec<Splice> {
        let record = |(room, origin): &(usize, Origin)| match self.origin_line(*room) {
            Some((span, _)) => Splice::new(span, origin.to_string()),
            None => {
                let end = self.line_of(&self.blocks[self.room_blocks[*room]].head).end;
                Splice::new(end..end, format!("{}{INDENT}{origin}", self.source.newline()))
            }
        };
        origins.iter().map(record).chain(self.version_update().filter(|_| !origins.is_empty())).collect()
    }
}
