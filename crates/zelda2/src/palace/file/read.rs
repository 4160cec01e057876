use std::{cell::OnceCell, collections::HashMap, path::PathBuf, sync::Arc};

use roomwright_core::{
    Check, Error, Finding, Input, Place, Result, Setting, Source, Span, UNREADABLE, Verb,
    json::{self, ast::Value},
    words,
};

use super::{FORMAT, PalaceFile, PlacedFile, SetFile, VERSION};
use crate::{
    Options,
    game::facts,
    palace::model::{MAX_PLACED_ROOMS, Palace, PalaceSet, PlacedRoom},
    pool::{Pool, Room, require_within_limits},
};

/// Names the pool of a set that carries no records.
pub const POOL_SETTING: Setting = Setting {
    name: "pool",
    value: Some("POOL"),
    verbs: &[Verb::Check, Verb::Solve, Verb::Draw, Verb::List, Verb::Diff, Verb::Convert],
    help: "The pool that a --jsonl line was generated from",
};

/// More than seven are read, so that `check` can say which is there twice.
const MAX_PALACES: usize = 14;

/// A set, with the text that it came from.
pub(crate) struct StoredSet {
    pub set: PalaceSet,
    pub text: SetText,
}

/// One set's part of a file: all of it, or one line.
pub(crate) struct SetText {
    file: Source,
    part: Source,
    offset: usize,
    /// For each palace, the span of its number and of each room's name. Only findings need it.
    spans: OnceCell<Vec<(Span, Vec<Span>)>>,
}

impl PalaceSet {
    /// Reads the one set at a path. A `--jsonl` line needs the setting [`POOL_SETTING`].
    pub fn open(input: Input<'_>) -> Result<Self> {
        let mut sets = Vec::new();
        for_each_set(input, |stored| {
            sets.push(stored.set);
            let many = || {
                Error::usage(format!("{} holds several sets; put one line in a file of its own", input.path.display()))
            };
            if sets.len() > 1 { Err(many()) } else { Ok(()) }
        })?;
        Ok(sets.remove(0))
    }
}

/// Reads the sets at a path one by one, so that a long file of lines takes the memory of one. There is at least one.
pub(crate) fn for_each_set(input: Input<'_>, mut take: impl FnMut(StoredSet) -> Result<()>) -> Result<()> {
    let path = if input.files.is_folder(input.path) { input.path.join("palaces.json") } else { input.path.to_owned() };
    let file = input.files.text(&path)?;
    let pool = input.settings.get::<PathBuf>(POOL_SETTING.name)?.map(|path| Pool::open(Input::new(input.files, &path)));
    let mut pools = Pools { named: pool.transpose()?.map(with_hash), built_in: None };
    let is_set = |line: &Span| {
        file.text()[line.clone()].trim_start().starts_with('{') && file.text()[line.clone()].contains(FORMAT)
    };
    if file.lines().filter(is_set).nth(1).is_none() {
        return take(SetText::new(&file, file.clone(), 0).read(&mut pools)?);
    }
    let is_blank = |line: &str| line.is_empty() || line.starts_with("//");
    for line in file.lines().filter(|line| !is_blank(file.text()[line.clone()].trim())) {
        take(SetText::new(&file, Source::new(&path, &file.text()[line.clone()]), line.start).read(&mut pools)?)?;
    }
    Ok(())
}

/// Where the rooms of a set without records are looked up, each with its hash.
struct Pools {
    named: Option<(String, Pool)>,
    built_in: Option<(String, Pool)>,
}

fn with_hash(pool: Pool) -> (String, Pool) {
    (pool.hash(), pool)
}

type Records = HashMap<usize, Arc<Room>>;

impl SetText {
    fn new(file: &Source, part: Source, offset: usize) -> Self {
        Self { file: file.clone(), part, offset, spans: OnceCell::new() }
    }

    /// A finding about the set, one of its palaces (by its place in the list), or a room of that.
    pub fn finding(
        &self,
        check: &'static Check,
        palace: Option<usize>,
        room: Option<usize>,
        message: String,
    ) -> Finding {
        let spans =
            palace.and_then(|palace| self.spans.get_or_init(|| self.find_spans().unwrap_or_default()).get(palace));
        let span = spans.map(|(number, rooms)| room.and_then(|room| rooms.get(room)).unwrap_or(number).clone());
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

    /// Moves a finding from this part to its place in the whole file.
    fn in_file(&self, mut finding: Finding) -> Finding {
        if let Place::Text(_, span) = &finding.place {
            finding.place = Place::Text(self.file.clone(), span.start + self.offset..span.end + self.offset);
        }
        finding
    }

    fn placed<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| match error {
            Error::Unreadable(findings) => {
                Error::Unreadable(findings.into_iter().map(|found| self.in_file(found)).collect())
            }
            other => other,
        })
    }

    fn refuse(&self, palace: Option<usize>, room: Option<usize>, cause: String, remedy: &str) -> Error {
        self.finding(&UNREADABLE, palace, room, cause).remedy(remedy).into()
    }

    fn read(self, pools: &mut Pools) -> Result<StoredSet> {
        let stored = self.read_file()?;
        let has_records = stored.records_read.is_some();
        if !(1..=MAX_PALACES).contains(&stored.palaces.len()) {
            let cause = format!("the set has {}", words::count(stored.palaces.len(), "palace"));
            return Err(self.refuse(None, None, cause, "a set has seven; generate it again"));
        }
        let mut options = Options::default();
        for (name, value) in stored.options.iter() {
            let refuse =
                |problem| self.refuse(None, None, format!("option `{name}`: {problem}"), "mend it, or remove it");
            options.set_value(name, value).map_err(refuse)?;
        }
        let records = if has_records { self.placed(self.read_records())? } else { Records::new() };
        let pool = if has_records { None } else { Some(self.choose_pool(pools, stored.pool_hash.as_deref())?) };
        let record = |index: usize| pool.map_or(records.get(&index), |pool| pool.rooms().get(index));
        let palaces = stored.palaces.iter().enumerate().map(|(place, palace)| self.palace(place, palace, &record));
        let palaces = palaces.collect::<Result<Vec<Palace>>>()?;

        let pool_hash = stored.pool_hash.map(String::from);
        Ok(StoredSet { set: PalaceSet { seed: stored.seed, options: options.into(), pool_hash, palaces }, text: self })
    }

    /// Another format or version is named before anything else that is wrong.
    fn read_file(&self) -> Result<SetFile<'static>> {
        #[derive(serde::Deserialize)]
        struct Header {
            format: String,
            version: u32,
        }
        let stored: Result<SetFile<'_>> = json::deserialize(&self.part);
        let Header { format, version } = match &stored {
            Ok(stored) => Header { format: stored.format.to_string(), version: stored.version },
            Err(_) => self.placed(json::deserialize(&self.part))?,
        };
        if format != FORMAT {
            let cause = format!("its format is `{format}`");
            Err(self.refuse(None, None, cause, "a palace set's is `roomwright-palaces`"))
        } else if version != VERSION {
            let cause = format!("this set has version {version}, and this release reads version {VERSION}");
            Err(self.refuse(None, None, cause, "open it with a newer Roomwright"))
        } else {
            self.placed(stored)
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

    fn choose_pool<'a>(&self, pools: &'a mut Pools, wanted: Option<&str>) -> Result<&'a Pool> {
        let refuse = |cause: &str, remedy| Err(self.refuse(None, None, cause.into(), remedy));
        if let Some((hash, pool)) = &pools.named {
            let remedy = "name the pool as it was then; or, to read the set with today's rooms, remove its `pool_hash`";
            let is_other = wanted.is_some_and(|wanted| wanted != hash);
            return if is_other { refuse("the set was generated from another pool", remedy) } else { Ok(pool) };
        }
        match pools.built_in.get_or_insert_with(|| with_hash(Pool::built_in())) {
            (hash, pool) if Some(hash.as_str()) == wanted => Ok(pool),
            _ => refuse("the set does not carry its rooms' records", "name its pool with --pool POOL"),
        }
    }

    fn palace<'a>(
        &self,
        place: usize,
        stored: &PalaceFile<'_>,
        record: &impl Fn(usize) -> Option<&'a Arc<Room>>,
    ) -> Result<Palace> {
        let PalaceFile { number, style, ref rooms, .. } = *stored;
        if !facts::NUMBERS.contains(&number) {
            return Err(self.refuse(
                Some(place),
                None,
                format!("there is no palace {number}"),
                "number palaces from 1 to 7",
            ));
        }
        if !(1..=MAX_PLACED_ROOMS).contains(&rooms.len()) {
            let cause =
                format!("{} has {} entries, and may have 1 to {MAX_PLACED_ROOMS}", facts::name(number), rooms.len());
            return Err(self.refuse(Some(place), None, cause, "generate the set again"));
        }
        let placed = rooms.iter().enumerate().map(|(id, room)| {
            let PlacedFile { ref name, pool_index, map, at, left, right, up, down, mirrored } = *room;
            let refuse = |cause, remedy| self.refuse(Some(place), Some(id), cause, remedy);
            let links = [left, right, up, down];
            if let Some(to) = links.into_iter().flatten().find(|&to| to >= rooms.len()) {
                let cause = format!("`{name}` links to room {to}, and {} has {}", facts::name(number), rooms.len());
                return Err(refuse(cause, "links count from 0 in that palace's `rooms`"));
            }
            let remedy = "name the pool that the set was generated from, or mend the entry's `pool_index` or `name`";
            let record = record(pool_index)
                .ok_or_else(|| refuse(format!("there is no room {pool_index} for `{name}`"), remedy))?;
            if record.name != *name {
                return Err(refuse(
                    format!("room {pool_index} is `{}`, and the set says `{name}`", record.name),
                    remedy,
                ));
            }
            Ok(PlacedRoom {
                record: record.clone(),
                pool_index,
                map,
                at: at.map(|cell| cell.map(i32::from)),
                links,
                mirrored,
            })
        });
        Ok(Palace { number, style, rooms: placed.collect::<Result<_>>()? })
    }
}
