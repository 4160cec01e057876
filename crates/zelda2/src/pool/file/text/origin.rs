//! What a text remembers of the pool that it was exported from.

use std::{
    collections::{BTreeSet, HashSet},
    fmt,
    ops::RangeInclusive,
    str::FromStr,
};

use super::{
    EXPORTED, TextForm,
    lines::{Statement, quoted, split_quoted},
};
use crate::pool::{
    file::{Pool, limits::MAX_ROOMS},
    model::{Room, number},
};

/// A short hash by which rooms are known again.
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
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let damaged = |_| format!("`{text}` is no mark that `export` wrote; delete it");
        u32::from_str_radix(text, 16).map(Self).map_err(damaged)
    }
}

pub(super) fn read_marks(text: &str) -> Result<Vec<RoomHash>, String> {
    text.split_whitespace().map(str::parse).collect()
}

/// The end of a whole pool's text.
pub(super) fn exported_lines(pool: &Pool) -> String {
    if pool.rooms().is_empty() {
        return String::new();
    }
    let marks: String = pool.rooms().iter().map(|room| format!(" {}", RoomHash::of(room))).collect();
    format!("\n# The rooms that were exported. `build` removes no others from a pool.\n{EXPORTED}{marks}\n")
}

/// The places that an excerpt's rooms had in their pool, as runs without a gap.
pub(crate) struct Excerpt(Vec<RangeInclusive<usize>>);

impl Excerpt {
    pub fn new(places: impl Iterator<Item = usize>) -> Self {
        let places = Vec::from_iter(BTreeSet::from_iter(places));
        Self(places.chunk_by(|one, next| one + 1 == *next).map(|run| run[0]..=run[run.len() - 1]).collect())
    }

    /// The mark of the nearest other rooms on either side of one of its places.
    pub fn around(&self, pool: &Pool, place: usize) -> Option<RoomHash> {
        let run = self.0.get(self.0.partition_point(|run| *run.end() < place))?;
        let nearest = [run.start().checked_sub(1), run.end().checked_add(1)];
        let nearest = nearest.map(|index| pool.rooms().get(index?).map(|room| &**room));
        nearest.iter().any(Option::is_some).then(|| RoomHash::hash(&nearest))
    }
}

/// Where a room of an excerpt was in its pool: a `replaces` line.
#[derive(Debug)]
pub(crate) struct Origin {
    pub place: usize,
    pub name: String,
    /// The room as it was.
    pub mark: Option<RoomHash>,
    /// Its neighbours, which show its place once an earlier build has changed the room.
    pub around: Option<RoomHash>,
}

impl Origin {
    pub fn of(pool: &Pool, place: usize, excerpt: &Excerpt) -> Self {
        let room = &pool.rooms()[place];
        let (mark, around) = (Some(RoomHash::of(room)), excerpt.around(pool, place));
        Self { place, name: room.name.clone(), mark, around }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "replaces {} {}", self.place, quoted(&self.name))?;
        self.mark.iter().chain(&self.around).try_for_each(|mark| write!(formatter, " {mark}"))
    }
}

impl Statement<'_> {
    pub(super) fn origin(&self) -> Option<Result<Origin, String>> {
        self.is("replaces").then(|| {
            let (place, rest) = self.rest().split_once(char::is_whitespace).unwrap_or_default();
            let (place, (name, marks)) = (number(place, 0, MAX_ROOMS as i64)?, split_quoted(rest)?);
            let mut marks = read_marks(marks)?.into_iter();
            Ok(Origin { place, name, mark: marks.next(), around: marks.next() })
        })
    }
}

impl TextForm {
    /// For each room, where it was in its pool, if it is from an excerpt.
    pub(crate) fn origins(&self) -> Vec<Option<Origin>> {
        let origin = |&block: &usize| self.statements(&self.blocks[block]).iter().find_map(|line| line.origin()?.ok());
        self.room_blocks.iter().map(origin).collect()
    }

    /// The rooms of the whole pool that it was exported from; none for any other text.
    pub(crate) fn exported(&self) -> HashSet<RoomHash> {
        let lines = self.blocks.iter().map(|block| self.statement(&block.head)).filter(|line| line.is(EXPORTED));
        lines.flat_map(|line| read_marks(line.rest()).unwrap_or_default()).collect()
    }
}
