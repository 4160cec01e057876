//! The shared verbs, for pools.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use roomwright_core::{
    Assignment, Changes, Check, Condition, Difference, Error, Filter, Finding, Format, Input, Merged, Never,
    OnConflict, Probe, Result, Source, Verb, Verbs,
    checksum::{Comment, mark_generated},
    records::{self, AnyTable, RecordTable},
    report,
    scene::Drawing,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    checks,
    draw::{
        self,
        diff::{RoomChange, before_and_after},
    },
    edit,
    file::{ParsedPool, Pool, is_empty_list, is_pool, pools_in, text, upgrade},
    operations::PoolOperation,
    records::{PoolSelection, RoomTable, tables},
};

/// Room pools: the Randomizer's JSON, and the text form.
#[derive(Clone, Copy, Debug, Default)]
pub struct PoolFormat;

/// The options of [`PoolFormat`].
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct PoolOptions {
    /// Only this room; repeat for more
    #[schemars(title = "NAME|INDEX", extend("verbs" = [Verb::Draw, Verb::Export, Verb::List, Verb::Set, Verb::Edit]))]
    pub room: Vec<String>,
    /// Write this pool with the text's rooms in it: each replaces the room with its name, or is added
    #[schemars(title = "POOL", extend("verbs" = [Verb::Build]))]
    pub into: Option<PathBuf>,
    /// Replace the output file, whatever it holds
    #[schemars(extend("verbs" = [Verb::Build]))]
    pub replace: bool,
    /// Only the rooms that `list` selects with this condition; repeat for more conditions
    #[serde(rename = "where")]
    #[schemars(extend("verbs" = [Verb::Draw]))]
    pub conditions: Vec<Condition>,
}

type PoolInput = Input<PoolFormat>;

const EXAMPLE: &str = include_str!("../../data/example.rooms");

fn pool(input: &PoolInput) -> Result<&Pool> {
    input.model()?.without_errors()
}

/// Git gives an empty file for a version in which the pool does not exist.
fn pool_or_empty(input: &PoolInput) -> Result<&Pool> {
    static EMPTY: LazyLock<Pool> = LazyLock::new(|| Pool::read(Source::new("", "[]")).expect("it is a list"));
    let is_empty = || input.files().text(input.path()).is_ok_and(|source| source.text().trim().is_empty());
    pool(input).or_else(|error| if is_empty() { Ok(&EMPTY) } else { Err(error) })
}

fn rooms(input: &PoolInput) -> Result<RoomTable<'_>> {
    RoomTable::new(pool(input)?, &input.options().room)
}

/// The input itself or, for a folder, each pool directly in it.
fn pools(input: &PoolInput) -> Result<Vec<PoolInput>> {
    if !input.files().is_folder(input.path()) {
        return Ok(vec![input.clone()]);
    }
    let one = |path| Input::new(input.files(), path).with_options(input.options().clone());
    Ok(pools_in(input.files(), input.path())?.into_iter().map(one).collect())
}

/// Runs a verb on a pool, or on each pool of a folder.
fn each<T: Default + IntoIterator + Extend<T::Item>>(
    input: &PoolInput,
    verb: impl Fn(&PoolInput) -> Result<T>,
) -> Result<T> {
    let mut all = T::default();
    for one in pools(input)? {
        all.extend(verb(&one)?);
    }
    Ok(all)
}

/// Converts a pool to the other form at `out`. For a folder, it converts each pool that is not in that form already.
fn convert(
    input: &PoolInput,
    out: &Path,
    to_text: bool,
    verb: impl Fn(&Pool, &Path) -> Result<Changes>,
) -> Result<Changes> {
    let ending = if to_text { &text::ENDING[1..] } else { "json" };
    let (is_folder, mut changes) = (input.files().is_folder(input.path()), None::<Changes>);
    for one in pools(input)? {
        let in_folder = out.join(one.path().file_name().unwrap_or_default()).with_extension(ending);
        if !is_folder || pool(&one)?.text_form().is_some() != to_text {
            let out = if is_folder || input.files().names_folder(out) { &in_folder } else { out };
            changes.get_or_insert_default().extend(verb(pool(&one)?, out)?);
        }
    }
    changes.ok_or_else(|| Error::usage(format!("every pool in {} is in that form already", input.path().display())))
}

/// The rooms that a filter selects in each of two versions. A field may exist in only one of them.
fn versions<'a>(old: &'a PoolInput, new: &'a PoolInput, filter: &Filter) -> Result<[RoomTable<'a>; 2]> {
    let mut tables = [pool_or_empty(old)?, pool_or_empty(new)?].map(|pool| RoomTable { pool, chosen: None });
    let selections = match tables.each_ref().map(|table| PoolSelection::new(table, filter)) {
        [Err(_), Err(error)] => return Err(error),
        selections => selections,
    };
    for (table, selection) in tables.iter_mut().zip(selections) {
        table.chosen = Some(selection.iter().flat_map(PoolSelection::rooms).collect());
    }
    Ok(tables)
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

    fn checks(&self) -> Vec<&'static Check> {
        checks::all()
    }

    fn example(&self, folder: &Path) -> Result<Changes> {
        let rooms = Source::new(folder.join("my-rooms.rooms"), EXAMPLE);
        let built_in = Pool::read(Pool::built_in().source().clone())?;
        let mut changes = Changes::one(rooms.path(), EXAMPLE);
        changes.create(folder.join("pool.json"), edit::insert_rooms(&Pool::read(rooms)?, &built_in)?);
        Ok(changes)
    }
}

impl Verbs for PoolFormat {
    type Model = ParsedPool;
    type Options = PoolOptions;
    type Operation = PoolOperation;
    type Evidence = Never;

    fn parse(input: &PoolInput) -> Result<ParsedPool> {
        ParsedPool::open(input.files(), input.path())
    }

    fn tables(input: &PoolInput) -> Result<Vec<Box<dyn AnyTable + '_>>> {
        rooms(input).map(tables)
    }

    fn set(input: &PoolInput, filter: &Filter, assignments: &[Assignment]) -> Result<Changes> {
        // `requires` is listed as text, but `+=` and `-=` change the list behind it.
        let of_list = |one: &Assignment| match one.field.strip_prefix("requires") {
            Some(sign @ ("+" | "-")) => Assignment::new(format!("requirements{sign}"), &one.value),
            _ => one.clone(),
        };
        let (tables, assignments) = (Self::tables(input)?, Vec::from_iter(assignments.iter().map(of_list)));
        records::choose_for_set(&tables, filter, &assignments)?.set(filter, &assignments)
    }

    fn check(input: &PoolInput) -> Result<Vec<Finding>> {
        each(input, |one| Ok(one.model()?.check()))
    }

    fn check_against(input: &PoolInput, original: &PoolInput) -> Result<Vec<Finding>> {
        let (new, mut old) = (pools(input)?, pools(original)?);
        let is_one_each = new.len() == 1 && old.len() == 1;
        let (mut added, mut unpaired) = (Vec::new(), Vec::new());
        for one in &new {
            match old.iter().position(|other| is_one_each || other.path().file_name() == one.path().file_name()) {
                Some(at) => added.extend(one.model()?.check_against(old.remove(at).model()?)),
                None => unpaired.extend(one.model()?.check()),
            }
        }
        // A pool that is left over may be one of the others under a new file name.
        for other in &old {
            unpaired = report::only_new(unpaired, &other.model()?.check());
        }
        added.extend(unpaired);
        Ok(added)
    }

    fn draw(input: &PoolInput) -> Result<Drawing> {
        let (table, filter) = (rooms(input)?, Filter { table: None, conditions: input.options().conditions.clone() });
        match &PoolSelection::new(&table, &filter)?.rooms()[..] {
            [] if table.pool.rooms().is_empty() => Err(Error::refused("the pool has no room to draw")),
            [] => Err(filter.nothing_selected("room")),
            chosen => {
                Ok(draw::rooms(table.pool, chosen, &input.path().file_name().unwrap_or_default().to_string_lossy()))
            }
        }
    }

    fn edit(input: &PoolInput, operation: &PoolOperation, filter: &Filter) -> Result<Changes> {
        match (operation, rooms(input)) {
            // Every other verb refuses an old pool.
            (PoolOperation::Upgrade, Err(Error::Unreadable(errors))) => {
                let source = input.files().text(input.path())?;
                if text::holds_text_form(&source) { Err(Error::Unreadable(errors)) } else { upgrade(&source) }
            }
            (_, table) => operation.run(&table?, filter),
        }
    }

    fn fmt(input: &PoolInput) -> Result<Changes> {
        each(input, |one| {
            let (pool, mut changes) = (pool(one)?, Changes::new());
            changes
                .rewrite(pool.file(), &pool.text_form().map_or_else(|| pool.pretty_json(), |form| Ok(form.pretty()))?);
            Ok(changes)
        })
    }

    fn diff(old: &PoolInput, new: &PoolInput, filter: &Filter) -> Result<Vec<Difference>> {
        let [old, new] = versions(old, new, filter)?;
        records::diff(&old, &new, &Filter::default())
    }

    fn diff_to(old: &PoolInput, new: &PoolInput, filter: &Filter, out: &Path) -> Result<Changes> {
        let [old, new] = versions(old, new, filter)?;
        let mut changes = Vec::new();
        for pair in old.pair_with(&new).transpose()?.unwrap_or_default() {
            let details = old.describe(&new, &pair, &mut records::field_changes(&old, &new, &pair));
            changes.extend((!details.is_empty()).then_some(RoomChange { old: pair.0, new: pair.1, details }));
        }
        before_and_after(old.pool, new.pool, &changes).to_files(out, 1.0)
    }

    fn export(input: &PoolInput, out: &Path) -> Result<Changes> {
        convert(input, out, true, |pool, out| {
            // Half of a segmented room would not pass `check`.
            let linked = pool.linked_rooms();
            let with_other_halves =
                |rooms: BTreeSet<usize>| &rooms | &rooms.iter().filter_map(|&index| linked[index]).collect();
            let chosen = RoomTable::new(pool, &input.options().room)?.chosen.map(with_other_halves).map(Vec::from_iter);
            Ok(Changes::one(out, mark_generated(pool.export(chosen.as_deref())?, Comment::Hash)))
        })
    }

    fn build(input: &PoolInput, out: &Path, on_conflict: OnConflict) -> Result<Changes> {
        let (files, into, replace) = (input.files(), input.options().into.as_deref(), input.options().replace);
        convert(input, out, false, |pool, out| {
            edit::BuildRequest { files, pool, into, out, replace, on_conflict }.run()
        })
    }

    fn merge(base: &PoolInput, ours: &PoolInput, theirs: &PoolInput) -> Result<Merged> {
        edit::merge(pool_or_empty(base)?, pool(ours)?, pool(theirs)?)
    }
}
