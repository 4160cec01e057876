//! What the page can ask for. Each call is a thin adapter over the library's verbs.

mod adventure;
mod editing;
mod findings;
mod stage;
mod target;
mod zelda2;

use std::{
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
};

use roomwright_core::{
    Filter, Result, Verb,
    scene::{Drawing, Picture},
};
use serde::Deserialize;
use serde_json::{Value, json};

use self::target::Target;
use super::workspace::Workspace;

type Shared = Mutex<Workspace>;

/// Posted as `{"name": {…arguments}}`.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Call {
    /// The documents, what is unsaved, and the history.
    State {},
    /// The same after a new look at the disk, at which the page is about to show a document.
    Open {
        path: Option<String>,
    },
    Draw(Target),
    List(Target),
    Solve(Target),
    Findings(Target),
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
    Travel {
        forward: bool,
    },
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
        options: zelda2::Given,
        count: u64,
    },
    Palaces(Target),
    Patch(Target),
    Play {
        path: String,
        seed: u64,
        lines: Vec<String>,
    },
    Entry(Target),
    Flag {
        path: String,
        flag: String,
    },
}

pub enum Answer {
    Json(Vec<u8>),
    File(Vec<u8>),
}

/// The workspace changes only once nothing more can fail, so a panic elsewhere leaves it whole.
fn lock(shared: &Shared) -> MutexGuard<'_, Workspace> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn run(shared: &Shared, call: Call) -> Result<Answer> {
    let changing = |change: &dyn Fn(&mut Workspace) -> Result<()>| {
        let mut workspace = lock(shared);
        change(&mut workspace).map(|()| state(&workspace))
    };
    let value = match call {
        Call::State {} => state(&lock(shared)),
        Call::Open { path } => open(&mut lock(shared), path.as_deref())?,
        Call::Draw(target) => pictures(&target.open(shared, Verb::Draw)?.draw()?),
        Call::List(target) => {
            let lines = target.open(shared, Verb::List)?.list_json(&Filter::parse(&target.conditions)?)?;
            return Ok(Answer::Json(as_array(&lines)));
        }
        Call::Solve(target) => {
            let solutions = target.open(shared, Verb::Solve)?.solve()?;
            solutions.into_iter().map(|solution| json!({ "evidence": solution.json, "text": solution.text })).collect()
        }
        Call::Findings(target) => findings::list(shared, &target)?,
        Call::Explain { code } => json!(crate::explain(&code)?),
        Call::Excerpt { file, line } => findings::excerpt(&lock(shared), &file, line)?,
        Call::Download { file } => {
            let workspace = lock(shared);
            return workspace.files().read(&workspace.resolve(&file)?).map(Answer::File);
        }

        Call::Change(edit) => changing(&|workspace| edit.apply(workspace))?,
        Call::Travel { forward } => changing(&|workspace| workspace.travel(forward))?,
        Call::Preview {} => editing::preview(&lock(shared)),
        Call::Save {} => changing(&Workspace::save)?,
        Call::Discard { file } => changing(&|workspace| workspace.discard(&workspace.resolve(&file)?))?,

        Call::Vocabulary {} => zelda2::vocabulary(),
        Call::Thumbnails { path, rooms } => zelda2::thumbnails(shared, &path, &rooms)?,
        Call::Palette { palace } => zelda2::palette(palace),
        Call::Statistics { path, options, count } => zelda2::statistics(shared, &path, &options, count)?,
        Call::Palaces(target) => return Ok(Answer::File(zelda2::set_of(shared, &target)?.to_json().into())),
        Call::Patch(target) => return zelda2::patch(shared, &target).map(Answer::File),
        Call::Play { path, seed, lines } => adventure::play(shared, &path, seed, &lines)?,
        Call::Entry(target) => stage::entry(shared, &target)?,
        Call::Flag { path, flag } => stage::flag(shared, &path, &flag)?,
    };
    Ok(Answer::Json(serde_json::to_vec(&value).expect("any value can be written")))
}

/// Lines of JSON as one list. A line end inside a value is always escaped.
fn as_array(lines: &[u8]) -> Vec<u8> {
    let items = lines.trim_ascii_end().iter().map(|&byte| if byte == b'\n' { b',' } else { byte });
    b"[".iter().copied().chain(items).chain(*b"]").collect()
}

/// What the page calls a path: its parts from the opened folder, with slashes.
fn name_of(root: &Path, path: &Path) -> String {
    let parts: Vec<_> = path.strip_prefix(root).unwrap_or(path).iter().map(|part| part.to_string_lossy()).collect();
    if parts.is_empty() { ".".into() } else { parts.join("/") }
}

fn state(workspace: &Workspace) -> Value {
    let name = |path: &Path| name_of(workspace.root(), path);
    let last_part = |path: &Path| path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
    let documents = workspace.documents().iter().map(|(path, listing)| {
        json!({
            "path": name(path), "name": last_part(path), "kind": listing.kind,
            "context": listing.context.as_deref().map(name),
            "unsaved": workspace.unsaved().any(|file| file.starts_with(path)),
        })
    });
    let [undo, redo] =
        workspace.next_steps().map(|step| step.map(|step| json!({ "label": step.label, "place": step.place })));
    json!({
        "folder": dunce::simplified(workspace.root()).to_string_lossy(), "name": last_part(workspace.root()),
        "documents": documents.collect::<Value>(), "first": workspace.first().map(name),
        "unsaved": workspace.unsaved().map(name).collect::<Value>(), "undo": undo, "redo": redo,
        "revision": workspace.revision,
    })
}

fn open(workspace: &mut Workspace, path: Option<&str>) -> Result<Value> {
    let has_changed = match path {
        Some(path) => workspace.note_opened(&workspace.resolve(path)?)?,
        None => workspace.scan().map(|()| false)?,
    };
    let mut state = state(workspace);
    state["changed"] = has_changed.into();
    Ok(state)
}

fn pictures(drawing: &Drawing) -> Value {
    let shown = |(picture, svg): (&Picture, String)| {
        let mut shown = json!({ "name": picture.name, "title": picture.title, "caption": picture.caption });
        // The macro would copy it.
        shown["svg"] = svg.into();
        shown
    };
    drawing.pictures.iter().zip(drawing.svgs()).map(shown).collect()
}
