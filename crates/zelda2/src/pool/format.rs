use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use super::{
    file::{is_empty_list, is_pool, pools_in},
    records,
};
use roomwright_core::{
    Assignment, Changes, Check, Difference, Error, Filter, Finding, Format, Input, Operation, Probe, Result, Setting,
    Source, Table, Verb, report, scene::Drawing,
};

use super::{
    edit,
    file::{Pool, text},
    records::RoomSelection,
};

/// Room pools for the shared verbs: the Randomizer's JSON, and the text form.
#[derive(Debug)]
pub struct PoolFormat;

const SETTINGS: &[Setting] = &[
    Setting {
        name: "room",
        value: Some("NAME|INDEX"),
        verbs: &[Verb::Draw, Verb::Export, Verb::List, Verb::Set, Verb::Edit],
        help: "Only this room; repeat for more",
    },
    Setting {
        name: "of",
        value: Some("WHAT"),
        verbs: &[Verb::List, Verb::Set, Verb::Edit],
        help: "rooms (the default); the things, objects or enemies in them; or the kinds of thing there are",
    },
    Setting {
        name: "into",
        value: Some("POOL"),
        verbs: &[Verb::Build],
        help: "Write this pool with the text's rooms in it: in place of those with their names, or added",
    },
    Setting {
        name: "replace",
        value: None,
        verbs: &[Verb::Build],
        help: "Write over the pool at --out even if it has rooms that the text never had",
    },
    crate::pool::draw::WHERE_SETTING,
];

const EXAMPLE: &str = include_str!("../../data/example.rooms");

/// A pool's path, or those of a folder's pools.
fn paths(input: Input<'_>) -> Result<Vec<PathBuf>> {
    if input.files.is_folder(input.path) { pools_in(input.files, input.path) } else { Ok(vec![input.path.to_owned()]) }
}

/// Runs a verb on a pool, or on each pool of a folder.
fn each<T: Default + IntoIterator + Extend<T::Item>>(
    input: Input<'_>,
    verb: impl Fn(Input<'_>) -> Result<T>,
) -> Result<T> {
    let mut all = T::default();
    for path in paths(input)? {
        all.extend(verb(Input { path: &path, ..input })?);
    }
    Ok(all)
}

/// Turns a pool into the other form at `out` or, for a folder, each pool that is not in that form into a file in `out`.
fn convert(
    input: Input<'_>,
    out: &Path,
    to_text: bool,
    verb: impl Fn(&Pool, &Path) -> Result<Changes>,
) -> Result<Changes> {
    let ending = if to_text { &text::ENDING[1..] } else { "json" };
    let is_folder = input.files.is_folder(input.path);
    let changes = each(input, |one| match Pool::open(one)? {
        pool if is_folder && pool.text_form().is_some() == to_text => Ok(Changes::new()),
        pool if is_folder || input.files.names_folder(out) => {
            verb(&pool, &out.join(one.path.file_name().unwrap_or_default()).with_extension(ending))
        }
        pool => verb(&pool, out),
    })?;
    if changes.is_empty() {
        return Err(Error::usage(format!("every pool in {} is in that form already", input.path.display())));
    }
    Ok(changes)
}

/// Half a segmented room would not pass `check`.
fn with_other_halves(pool: &Pool, rooms: Vec<usize>) -> Vec<usize> {
    let linked = pool.linked_rooms();
    let whole: BTreeSet<usize> = rooms.into_iter().flat_map(|index| [Some(index), linked[index]]).flatten().collect();
    whole.into_iter().collect()
}

impl Format for PoolFormat {
    fn name(&self) -> &'static str {
        "pool"
    }

    fn noun(&self) -> &'static str {
        "a Zelda II room pool"
    }

    fn recognises(&self, probe: &Probe<'_>) -> bool {
        match probe.entries {
            Some(_) => pools_in(probe.files, probe.path).is_ok_and(|pools| !pools.is_empty()),
            None => is_pool(probe) || is_empty_list(probe),
        }
    }

    fn settings(&self) -> &'static [Setting] {
        SETTINGS
    }

    fn operations(&self) -> &'static [Operation] {
        edit::OPERATIONS
    }

    fn is_export(&self, probe: &Probe<'_>) -> bool {
        text::holds_text_form(&Source::new(probe.path, probe.text.as_str()))
    }

    fn checks(&self) -> Vec<&'static Check> {
        crate::pool::checks::all()
    }

    fn check(&self, input: Input<'_>) -> Result<Vec<Finding>> {
        each(input, |input| crate::pool::checks::check_pool(input.text()?))
    }

    fn check_against(&self, input: Input<'_>, original: Input<'_>) -> Result<Vec<Finding>> {
        let (new, mut old) = (paths(input)?, paths(original)?);
        let is_one_each = new.len() == 1 && old.len() == 1;
        let (mut added, mut unpaired) = (Vec::new(), Vec::new());
        for path in &new {
            let source = input.files.text(path)?;
            match old.iter().position(|own| is_one_each || own.file_name() == path.file_name()) {
                Some(at) => added
                    .extend(crate::pool::checks::check_pool_against(source, original.files.text(&old.remove(at))?)?),
                None => unpaired.extend(crate::pool::checks::check_pool(source)?),
            }
        }
        // A pool that is left over may be one of the others under a new file name.
        for path in &old {
            unpaired = report::only_new(unpaired, &self.check(Input { path, ..original })?);
        }
        added.extend(unpaired);
        Ok(added)
    }

    fn draw(&self, input: Input<'_>) -> Result<Drawing> {
        crate::pool::draw::pool(input)
    }

    fn list(&self, input: Input<'_>, filter: &Filter) -> Result<Table> {
        records::list(&RoomSelection::new(&Pool::open(input)?, filter, input.settings)?)
    }

    fn set(&self, input: Input<'_>, filter: &Filter, assignments: &[Assignment]) -> Result<Changes> {
        edit::set(&RoomSelection::new(&Pool::open(input)?, filter, input.settings)?, assignments)
    }

    fn edit(&self, input: Input<'_>, operation: &str, filter: &Filter, arguments: &[String]) -> Result<Changes> {
        if operation == "upgrade" && !text::holds_text_form(&input.text()?) {
            return super::file::upgrade(&input.text()?);
        }
        edit::run(&RoomSelection::new(&Pool::open(input)?, filter, input.settings)?, operation, arguments)
    }

    fn fmt(&self, input: Input<'_>) -> Result<Changes> {
        each(input, |input| {
            let (pool, mut changes) = (Pool::open(input)?, Changes::new());
            match pool.text_form() {
                Some(form) => changes.rewrite(form.source(), &form.tidy()),
                None => changes.rewrite(pool.source(), &pool.tidy_json()?),
            }
            Ok(changes)
        })
    }

    fn diff(&self, old: Input<'_>, new: Input<'_>) -> Result<Vec<Difference>> {
        Ok(records::diff(&Pool::open(old)?, &Pool::open(new)?)?.into_iter().map(|change| change.difference).collect())
    }

    fn diff_to(&self, old: Input<'_>, new: Input<'_>, out: &Path) -> Result<Changes> {
        let (old, new) = (Pool::open(old)?, Pool::open(new)?);
        super::draw::before_and_after(&old, &new, &records::diff(&old, &new)?).to_files(out, 1.0)
    }

    fn export(&self, input: Input<'_>, out: &Path) -> Result<Changes> {
        convert(input, out, true, |pool, out| {
            let chosen = pool.chosen(input.settings)?.map(|rooms| with_other_halves(pool, rooms));
            Ok(Changes::one(out, pool.export(chosen.as_deref())?))
        })
    }

    fn build(&self, input: Input<'_>, out: &Path) -> Result<Changes> {
        convert(input, out, false, |pool, out| edit::build(input, pool, out))
    }

    fn example(&self, folder: &Path) -> Result<Changes> {
        let rooms = Source::new(folder.join("my-rooms.rooms"), EXAMPLE);
        let whole = edit::merge(&Pool::read(rooms.clone())?, &Pool::read(Pool::built_in().source().clone())?)?;
        let mut changes = Changes::one(folder.join("pool.json"), whole.json_bytes());
        changes.write(rooms.path(), EXAMPLE);
        Ok(changes)
    }
}
