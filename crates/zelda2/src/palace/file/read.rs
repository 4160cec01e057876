//! Reads palace sets, and finds the position in the file of each palace and room.

use std::{
    cell::OnceCell,
    collections::HashMap,
    path::Path,
    sync::{Arc, OnceLock},
};

use roomwright_core::{
    Check, Error, Files, Finding, Location, Result, Source, Span, UNREADABLE,
    graph::RoomId,
    json::{self, ast::Value},
    words,
};

use super::{FORMAT, PalaceFile, PlacedRoomFile, SetFile, VERSION};
use crate::{
    game::facts,
    palace::{
        model::{MAX_PLACED_ROOMS, Palace, PlacedRoom},
        options::Options,
        set::PalaceSet,
    },
    pool::{Pool, Room, require_within_limits},
};

/// More than seven are accepted, so that `check` can say which palace appears twice.
const MAX_PALACES: usize = 14;

/// A file of palace sets. One with a set on each line is parsed a line at a time, and only when a verb asks.
pub struct StoredSets {
    file: Source,
    /// The text of each set. There is at least one.
    spans: Vec<Span>,
    pools: Pools,
    first: PalaceSet,
}

/// One set's text: a whole file, or one line.
pub(in crate::palace) struct SetText {
    file: Source,
    part: Source,
    offset: usize,
    /// For each palace, the span of its number and of each room's name. Only findings need the spans.
    spans: OnceCell<Vec<(Span, Vec<Span>)>>,
}

impl PalaceSet {
    /// Reads a file that holds one set. A set without room records needs the `pool` that it was generated from,
    /// unless that is the built-in pool.
    pub fn open(files: &Files, path: &Path, pool: Option<&Path>) -> Result<Self> {
        StoredSets::open(files, path, pool)?.only().cloned()
    }
}

impl StoredSets {
    /// Finds the sets at a path, and reads the first.
    pub(in crate::palace) fn open(files: &Files, path: &Path, pool: Option<&Path>) -> Result<Self> {
        let file = files.text(&if files.is_folder(path) { path.join("palaces.json") } else { path.to_owned() })?;
        let named = pool.map(|path| Pool::open(files, path)).transpose()?;
        let pools = Pools { named: named.map(with_hash), built_in: OnceLock::new() };
        let text = |line: &Span| file.text()[line.clone()].trim();
        let is_set = |line: &Span| text(line).starts_with('{') && text(line).contains(FORMAT);
        let spans: Vec<Span> = match file.lines().filter(is_set).nth(1) {
            None => std::iter::once(0..file.text().len()).collect(),
            Some(_) => file.lines().filter(|line| !text(line).is_empty() && !text(line).starts_with("//")).collect(),
        };
        let first = SetText::new(&file, spans[0].clone()).read(&pools)?;
        Ok(Self { file, spans, pools, first })
    }

    /// The set of a file that must hold exactly one.
    pub fn only(&self) -> Result<&PalaceSet> {
        match self.spans.len() {
            1 => Ok(&self.first),
            _ => Err(Error::usage("the file holds several palace sets; copy one line into a separate file")),
        }
    }

    /// The first set.
    pub(in crate::palace) fn first(&self) -> &PalaceSet {
        &self.first
    }

    /// Reads each set in turn, and joins what `visit` makes of them.
    pub(in crate::palace) fn flat_map<T>(
        &self,
        mut visit: impl FnMut(&PalaceSet, &SetText) -> Result<Vec<T>>,
    ) -> Result<Vec<T>> {
        let mut all = Vec::new();
        for (index, span) in self.spans.iter().enumerate() {
            let text = SetText::new(&self.file, span.clone());
            let later = (index > 0).then(|| text.read(&self.pools)).transpose()?;
            all.append(&mut visit(later.as_ref().unwrap_or(&self.first), &text)?);
        }
        Ok(all)
    }
}

/// Where the rooms of a set without records are looked up, each with its hash.
struct Pools {
    named: Option<(String, Pool)>,
    built_in: OnceLock<(String, Pool)>,
}

fn with_hash(pool: Pool) -> (String, Pool) {
    (pool.hash(), pool)
}

type Records = HashMap<usize, Arc<Room>>;

impl SetText {
    fn new(file: &Source, span: Span) -> Self {
        let is_whole_file = span.len() == file.text().len();
        let part = if is_whole_file { file.clone() } else { Source::new(file.path(), &file.text()[span.clone()]) };
        Self { file: file.clone(), part, offset: span.start, spans: OnceCell::new() }
    }

    /// A finding about the set, about the palace at an index of its list, or about a room of that palace.
    pub fn finding(
        &self,
        check: &'static Check,
        palace: Option<usize>,
        room: Option<RoomId>,
        message: String,
    ) -> Finding {
        let spans =
            palace.and_then(|palace| self.spans.get_or_init(|| self.find_spans().unwrap_or_default()).get(palace));
        let span = spans.map(|(number, rooms)| room.and_then(|room| rooms.get(room.index())).unwrap_or(number).clone());
        self.in_file(check.at(&self.part, span.unwrap_or(0..1), message))
    }

    fn find_spans(&self) -> Option<Vec<(Span, Vec<Span>)>> {
        let span = |value: &Value<'_>, key| {
            value.as_object().and_then(|object| object.get(key)).map_or(json::span(value), json::span)
        };
        let root = json::parse(&self.part).ok()?;
        let palaces = root.as_object()?.get_array("palaces")?.elements.iter().map(|palace| {
            let rooms = palace.as_object()?.get_array("rooms")?.elements.iter().map(|room| span(room, "name"));
            Some((span(palace, "number"), rooms.collect()))
        });
        palaces.collect()
    }

    /// Moves a finding from this part to its position in the whole file.
    fn in_file(&self, mut finding: Finding) -> Finding {
        if let Location::Text(_, span) = &finding.location {
            finding.location = Location::Text(self.file.clone(), span.start + self.offset..span.end + self.offset);
        }
        finding
    }

    fn located<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| match error {
            Error::Unreadable(findings) => {
                Error::Unreadable(findings.into_iter().map(|found| self.in_file(found)).collect())
            }
            other => other,
        })
    }

    fn error(&self, cause: impl Into<String>, remedy: &str) -> Error {
        self.finding(&UNREADABLE, None, None, cause.into()).remedy(remedy).into()
    }

    fn read(&self, pools: &Pools) -> Result<PalaceSet> {
        let stored = self.read_file()?;
        let has_records = stored.records_read.is_some();
        if !(1..=MAX_PALACES).contains(&stored.palaces.len()) {
            let cause = format!("the set has {}", words::count(stored.palaces.len(), "palace"));
            return Err(self.error(cause, "a set must have seven palaces; generate the set again"));
        }
        let mut options = Options::default();
        for (name, value) in stored.options.iter() {
            let invalid = |error: Error| self.error(error.to_string(), "correct or remove this entry of `options`");
            options.set_value(name, value).map_err(invalid)?;
        }
        let records = if has_records { self.located(self.read_records())? } else { Records::new() };
        let pool = if has_records { None } else { Some(self.choose_pool(pools, stored.pool_hash.as_deref())?) };
        let record = |index: usize| pool.map_or(records.get(&index), |pool| pool.rooms().get(index));
        let palaces = stored.palaces.iter().enumerate().map(|(index, palace)| self.palace(index, palace, &record));
        let (palaces, pool_hash) = (palaces.collect::<Result<_>>()?, stored.pool_hash.map(String::from));
        Ok(PalaceSet { seed: stored.seed, options: options.into(), pool_hash, palaces })
    }

    /// A wrong format or version is reported before any other error.
    fn read_file(&self) -> Result<SetFile<'static>> {
        #[derive(serde::Deserialize)]
        struct Header {
            format: String,
            version: u32,
        }
        let stored: Result<SetFile<'_>> = json::deserialize(&self.part);
        let Header { format, version } = match &stored {
            Ok(stored) => Header { format: stored.format.to_string(), version: stored.version },
            Err(_) => self.located(json::deserialize(&self.part))?,
        };
        if format != FORMAT {
            Err(self
                .error(format!("the file's format is `{format}`"), "a palace set has the format `roomwright-palaces`"))
        } else if version != VERSION {
            let cause = format!("this set has version {version}, but this release reads version {VERSION}");
            Err(self.error(cause, "open the set with a newer Roomwright"))
        } else {
            self.located(stored)
        }
    }

    fn read_records(&self) -> Result<Records> {
        let root = json::parse(&self.part)?;
        let list = root.as_object().and_then(|set| set.get_array("records")).map_or(&[][..], |list| &list.elements);
        require_within_limits(&self.part, list)?;
        let (mut records, mut problems) = (Records::new(), Vec::new());
        for record in list {
            match record.as_object().and_then(|object| object.get_number("pool_index")?.value.parse().ok()) {
                Some(index) => drop(records.insert(index, Room::read(&self.part, record, index, &mut problems).into())),
                None => {
                    let finding = UNREADABLE.at(&self.part, json::span(record), "a record has no `pool_index`");
                    problems.push(finding.remedy("give it the `pool_index` of the rooms that use it"));
                }
            }
        }
        if problems.is_empty() { Ok(records) } else { Err(Error::Unreadable(problems)) }
    }

    fn choose_pool<'a>(&self, pools: &'a Pools, wanted: Option<&str>) -> Result<&'a Pool> {
        if let Some((hash, pool)) = &pools.named {
            let remedy = "use the original version of the pool, or remove `pool_hash` to read the set with this pool";
            let is_other = wanted.is_some_and(|wanted| wanted != hash);
            return if is_other {
                Err(self.error("the set was generated from another pool", remedy))
            } else {
                Ok(pool)
            };
        }
        match pools.built_in.get_or_init(|| with_hash(Pool::built_in())) {
            (hash, pool) if Some(hash.as_str()) == wanted => Ok(pool),
            _ => Err(self.error("the set does not contain its rooms' records", "name its pool with the option `pool`")),
        }
    }

    fn palace<'a>(
        &self,
        index: usize,
        stored: &PalaceFile<'_>,
        record: &impl Fn(usize) -> Option<&'a Arc<Room>>,
    ) -> Result<Palace> {
        let PalaceFile { number, style, ref rooms, .. } = *stored;
        let error =
            |room, cause, remedy| Error::from(self.finding(&UNREADABLE, Some(index), room, cause).remedy(remedy));
        if !facts::NUMBERS.contains(&number) {
            return Err(error(None, format!("there is no palace {number}"), "number the palaces from 1 to 7"));
        }
        let size = || format!("{} has {}", facts::name(number), words::count(rooms.len(), "room"));
        if !(1..=MAX_PLACED_ROOMS).contains(&rooms.len()) {
            let cause = format!("{}, but must have 1 to {MAX_PLACED_ROOMS}", size());
            return Err(error(None, cause, "generate the set again"));
        }
        let placed = RoomId::enumerate(rooms).map(|(id, room)| {
            let PlacedRoomFile { ref name, pool_index, map, at, left, right, up, down, mirrored } = *room;
            let (links, at) = ([left, right, up, down], at.map(|cell| cell.map(i32::from)));
            if let Some(to) = links.into_iter().flatten().find(|to| to.index() >= rooms.len()) {
                let cause = format!("`{name}` links to room {to}, but {}", size());
                return Err(error(Some(id), cause, "links count from 0 in that palace's `rooms`"));
            }
            let cause = match record(pool_index).cloned() {
                Some(record) if record.name == *name => {
                    return Ok(PlacedRoom { record, pool_index, map, at, links, mirrored });
                }
                Some(record) => {
                    format!("the pool's room {pool_index} is `{}`, but the set calls it `{name}`", record.name)
                }
                None => format!("the pool has no room {pool_index} for `{name}`"),
            };
            Err(error(
                Some(id),
                cause,
                "use the pool that the set was generated from, or correct `pool_index` or `name`",
            ))
        });
        Ok(Palace { number, style, rooms: placed.collect::<Result<_>>()? })
    }
}
