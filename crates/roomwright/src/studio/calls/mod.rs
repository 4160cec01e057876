//! What the page can ask for. Each call is a thin adapter over the library's verbs.

mod adventure;
mod conversion;
mod declarations;
mod editing;
mod findings;
mod pictures;
mod query;
mod stage;
mod state;
mod zelda2;

use roomwright_adventure::WrittenObject;
use roomwright_core::{Check, Filter, Finding, Result, Solution};
use roomwright_skyward::PlanEntry;
use roomwright_zelda2::pool::KnownRectangle;
use schemars::{JsonSchema, generate::SchemaSettings};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::{
    pictures::SvgPicture,
    query::{Query, SharedWorkspace, lock},
    state::State,
};
use super::{generator_cache::GeneratorOptions, workspace::Workspace};
use crate::Evidence;

/// Posted as `{"name": {…arguments}}`.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Call {
    /// The documents, what is unsaved, and the history.
    State {},
    /// The same, after a new look at the disk.
    Open {
        path: Option<String>,
    },
    Draw(Query),
    List(Query),
    Solve(Query),
    /// The rows that an edit would leave, without making it.
    ListAfter {
        edit: editing::Edit,
        filter: Filter,
    },
    Findings {
        query: Query,
        originals: Option<String>,
    },
    Declarations {},
    Explain {
        code: String,
    },
    Excerpt {
        file: String,
        line: usize,
    },
    Download {
        file: String,
    },
    Convert {
        query: Query,
        to: conversion::FileTarget,
        out: String,
    },

    Change(editing::Edit),
    Undo {},
    Redo {},
    Preview {},
    Save {},
    ForgetOriginals {},
    Discard {
        file: String,
    },

    Vocabulary {},
    Thumbnails {
        path: String,
        rooms: Vec<usize>,
    },
    Things {
        path: String,
        room: usize,
        known: Vec<KnownRectangle>,
    },
    Palette {
        palace: u8,
    },
    Statistics {
        path: String,
        options: GeneratorOptions,
        count: u64,
    },
    Palaces(Query),
    Patch(Query),
    PatchNotes(Query),
    /// The bytes of the ROM with this name, after the patch.
    PatchedRom {
        query: Query,
        name: String,
        rom: Vec<u8>,
    },
    Object {
        path: String,
        id: String,
    },
    Play {
        path: String,
        seed: u64,
        lines: Vec<String>,
        #[serde(default)]
        files: adventure::PlayFiles,
    },
    Entry(Query),
    Plan(Query),
    StageNames(Query),
    FlagUsers {
        query: Query,
        flag: String,
    },
    FreeFlags {
        query: Query,
        place: String,
        kind: String,
    },
}

pub enum Answer {
    Json(Vec<u8>),
    File(Vec<u8>),
}

/// The answers by the call's name. Calls that change something answer with `state`, `list` and `list-after` with rows
/// of a table, and `download`, `palaces`, `patch` and `patched-rom` with a file.
#[derive(JsonSchema)]
#[schemars(rename_all = "kebab-case")]
#[allow(dead_code, reason = "only its schema is used")]
struct Answers {
    state: State,
    draw: Vec<SvgPicture>,
    solve: Vec<Solution<Evidence>>,
    findings: Vec<Finding>,
    declarations: declarations::Declarations,
    explain: Check,
    excerpt: Vec<findings::SourceLine>,
    convert: conversion::Converted,
    preview: editing::Preview,
    vocabulary: zelda2::Vocabulary,
    thumbnails: Vec<Option<String>>,
    things: Vec<zelda2::RoomThing>,
    palette: Vec<zelda2::Brush>,
    statistics: zelda2::Statistics,
    patch_notes: Vec<String>,
    object: WrittenObject,
    play: adventure::Played,
    entry: Option<stage::EntryDetails>,
    plan: Vec<PlanEntry>,
    stage_names: stage::StageNames,
    flag_users: Vec<stage::FlagUser>,
    free_flags: stage::FreeFlags,
}

/// The JSON Schemas of the page's calls and of their answers, from which the page's types are generated.
pub fn api_schema() -> [Value; 2] {
    let settings = SchemaSettings::draft07;
    let calls = settings().for_deserialize().into_generator().into_root_schema_for::<Call>();
    let answers = settings().for_serialize().into_generator().into_root_schema_for::<Answers>();
    [calls.to_value(), answers.to_value()]
}

fn json(value: impl Serialize) -> Answer {
    Answer::Json(serde_json::to_vec(&value).expect("every answer has a form in JSON"))
}

pub fn run(shared: &SharedWorkspace, call: Call) -> Result<Answer> {
    let changing = |change: &dyn Fn(&mut Workspace) -> Result<()>| {
        let mut workspace = lock(shared);
        change(&mut workspace).map(|()| json(State::of(&workspace)))
    };
    Ok(match call {
        Call::State {} => json(State::of(&lock(shared))),
        Call::Open { path } => json(State::after_opening(&mut lock(shared), path.as_deref())?),
        Call::Draw(query) => json(pictures::as_svg(query.open(shared)?.draw()?)),
        Call::List(query) => Answer::Json(as_array(&query.open(shared)?.list_json(&query.filter)?)),
        Call::Solve(query) => json(query.open(shared)?.solve()?),
        Call::ListAfter { edit, filter } => Answer::Json(as_array(&edit.outcome(&lock(shared))?.list_json(&filter)?)),
        Call::Findings { query, originals } => json(findings::list(shared, &query, originals.as_deref())?),
        Call::Declarations {} => json(declarations::all()?),
        Call::Explain { code } => json(crate::explain(&code)?),
        Call::Excerpt { file, line } => json(findings::excerpt(&lock(shared), &file, line)?),
        Call::Download { file } => {
            let workspace = lock(shared);
            Answer::File(workspace.files().read(&workspace.resolve(&file)?)?)
        }
        Call::Convert { query, to, out } => json(conversion::to_one_file(shared, &query, to, &out)?),

        Call::Change(edit) => changing(&|workspace| edit.apply(workspace))?,
        Call::Undo {} => changing(&Workspace::undo)?,
        Call::Redo {} => changing(&Workspace::redo)?,
        Call::Preview {} => json(editing::preview(&lock(shared))),
        Call::Save {} => changing(&Workspace::save)?,
        Call::ForgetOriginals {} => changing(&Workspace::forget_originals)?,
        Call::Discard { file } => changing(&|workspace| workspace.discard(&workspace.resolve(&file)?))?,

        Call::Vocabulary {} => json(zelda2::vocabulary()),
        Call::Thumbnails { path, rooms } => json(zelda2::thumbnails(shared, &path, &rooms)?),
        Call::Things { path, room, known } => json(zelda2::things(shared, &path, room, &known)?),
        Call::Palette { palace } => json(zelda2::palette(palace)),
        Call::Statistics { path, options, count } => json(zelda2::statistics(shared, &path, &options, count)?),
        Call::Palaces(query) => Answer::File(query.palace_set(shared)?.to_json().into()),
        Call::Patch(query) => Answer::File(zelda2::patch(shared, &query)?),
        Call::PatchedRom { query, name, rom } => Answer::File(zelda2::patched_rom(shared, &query, &name, rom)?),
        Call::PatchNotes(query) => json(zelda2::patch_notes(shared, &query)?),
        Call::Object { path, id } => json(adventure::object(shared, &path, &id)?),
        Call::Play { path, seed, lines, files } => json(adventure::play(shared, &path, seed, &lines, files)?),
        Call::Entry(query) => json(stage::entry(shared, &query)?),
        Call::Plan(query) => json(stage::plan(shared, &query)?),
        Call::StageNames(query) => json(stage::names(shared, &query)?),
        Call::FlagUsers { query, flag } => json(stage::flag_users(shared, &query, &flag)?),
        Call::FreeFlags { query, place, kind } => json(stage::free_flags(shared, &query, &place, &kind)?),
    })
}

/// Lines of JSON as one list. A line end inside a value is always escaped.
fn as_array(lines: &[u8]) -> Vec<u8> {
    let items = lines.trim_ascii_end().iter().map(|&byte| if byte == b'\n' { b',' } else { byte });
    b"[".iter().copied().chain(items).chain(*b"]").collect()
}
