//! What the page can ask for. Each call is a thin adapter over the library's verbs.

mod adventure;
mod editing;
mod findings;
mod pictures;
mod query;
mod stage;
mod state;
mod zelda2;

use roomwright_core::{Check, Finding, Result, Solution};
use schemars::{JsonSchema, generate::SchemaSettings};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::{
    pictures::SvgPicture,
    query::{GeneratorOptions, Query, SharedWorkspace, lock},
    state::State,
};
use super::workspace::Workspace;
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
    Findings(Query),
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

    Change(editing::Edit),
    Undo {},
    Redo {},
    Preview {},
    Save {},
    Discard {
        file: String,
    },

    Vocabulary {},
    Thumbnails {
        path: String,
        rooms: Vec<usize>,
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
    Play {
        path: String,
        seed: u64,
        lines: Vec<String>,
    },
    Entry(Query),
    Flag {
        path: String,
        flag: String,
    },
}

pub enum Answer {
    Json(Vec<u8>),
    File(Vec<u8>),
}

/// The answers that have a declared type, by the call's name.
#[derive(JsonSchema)]
#[allow(dead_code, reason = "only its schema is used")]
struct Answers {
    state: State,
    draw: Vec<SvgPicture>,
    solve: Vec<Solution<Evidence>>,
    findings: Vec<Finding>,
    explain: Check,
    preview: editing::Preview,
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
        Call::Findings(query) => json(findings::list(shared, &query)?),
        Call::Explain { code } => json(crate::explain(&code)?),
        Call::Excerpt { file, line } => json(findings::excerpt(&lock(shared), &file, line)?),
        Call::Download { file } => {
            let workspace = lock(shared);
            Answer::File(workspace.files().read(&workspace.resolve(&file)?)?)
        }

        Call::Change(edit) => changing(&|workspace| edit.apply(workspace))?,
        Call::Undo {} => changing(&Workspace::undo)?,
        Call::Redo {} => changing(&Workspace::redo)?,
        Call::Preview {} => json(editing::preview(&lock(shared))),
        Call::Save {} => changing(&Workspace::save)?,
        Call::Discard { file } => changing(&|workspace| workspace.discard(&workspace.resolve(&file)?))?,

        Call::Vocabulary {} => json(zelda2::vocabulary()?),
        Call::Thumbnails { path, rooms } => json(zelda2::thumbnails(shared, &path, &rooms)?),
        Call::Palette { palace } => json(zelda2::palette(palace)),
        Call::Statistics { path, options, count } => json(zelda2::statistics(shared, &path, &options, count)?),
        Call::Palaces(query) => Answer::File(zelda2::set_of(shared, &query)?.to_json().into()),
        Call::Patch(query) => Answer::File(zelda2::patch(shared, &query)?),
        Call::Play { path, seed, lines } => json(adventure::play(shared, &path, seed, &lines)?),
        Call::Entry(query) => json(stage::entry(shared, &query)?),
        Call::Flag { path, flag } => json(stage::flag(shared, &path, &flag)?),
    })
}

/// Lines of JSON as one list. A line end inside a value is always escaped.
fn as_array(lines: &[u8]) -> Vec<u8> {
    let items = lines.trim_ascii_end().iter().map(|&byte| if byte == b'\n' { b',' } else { byte });
    b"[".iter().copied().chain(items).chain(*b"]").collect()
}
