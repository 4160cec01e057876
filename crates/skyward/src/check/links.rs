use roomwright_core::{Check, Finding, Severity, words};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    Entry, StageFile, Stages,
    bzs::{LAYERS, Layer, Tag},
    field::Meaning,
    game,
};

pub static BROKEN_INDEX: Check = Check {
    code: "BrokenIndex",
    severity: Severity::Error,
    summary: "A link points past the end of its room's exits, events, areas or paths.",
    explanation: "Links count from 0 into a section of the same room file. Point the field at an entry that exists, \
        set it to `none`, or add the entry. For a bird statue this is a warning, since ten in the game have such a link.",
};

pub static PATH_OVERRUN: Check = Check {
    code: "PathOverrun",
    severity: Severity::Error,
    summary: "A path runs past the end of its list of points.",
    explanation: "A path is `pnt_total_count` points from `pnt_start_idx` on, in PNT, in BPNT if bit 02 of its byte 10 \
        is set, or in SPNT for SPTH. Shorten the path or add the points.",
};

pub static EXIT_WITHOUT_ENTRANCE: Check = Check {
    code: "ExitWithoutEntrance",
    severity: Severity::Error,
    summary: "An exit leads to a stage, room or entrance that does not exist.",
    explanation: "An exit names a stage, a room, and the `entrance_id` of one of that room's PLY entries, not its \
        position. The 18 such exits of the game itself are notes. An exit to one of the game's stages that was not \
        opened is not checked, and one to any other absent stage is a warning.",
};

pub static DUPLICATE_ENTRANCE_ID: Check = Check {
    code: "DuplicateEntranceId",
    severity: Severity::Warning,
    summary: "Two entrances of a room have the same id.",
    explanation: "Exits find an entrance by its id, so they can reach only one of the two. Give the other a new id.",
};

pub static LAYER_OUT_OF_RANGE: Check = Check {
    code: "LayerOutOfRange",
    severity: Severity::Error,
    summary: "An exit or a layer choice names a layer that does not exist.",
    explanation: "Layers are numbered 0 to 28. An exit that asks for layer 0 lets the stage's LYSE choose one.",
};

pub fn check(entrances: &Entrances, file: &StageFile) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut ids = FxHashSet::default();
    for entry in file.entries() {
        // An object of the stage file is in no room, so its links cannot be followed.
        findings.extend(broken_links(&entry).filter(|_| !file.is_stage_file()));
        match entry.address.tag {
            Tag::PATH | Tag::SPTH => findings.extend(overrun(&entry)),
            Tag::SCEN => findings.extend(dead_exit(entrances, &entry).into_iter().chain(bad_layer(&entry))),
            Tag::LYSE | Tag::LYLT => findings.extend(bad_layer(&entry)),
            Tag::PLY => {
                findings.extend(entry.integer("entrance_id").filter(|&id| !ids.insert(id)).map(|id| {
                    entry.finding(&DUPLICATE_ENTRANCE_ID, format!("{file} has entrance {id} more than once"))
                }))
            }
            _ => {}
        }
    }
    findings
}

fn broken_links<'a>(entry: &'a Entry) -> impl Iterator<Item = Finding> + 'a {
    entry.links().filter_map(|(field, to, index)| {
        let count = entry.file.bzs.count(Layer::Root, to);
        (!(0..count as i64).contains(&index)).then(|| {
            let message = format!("in {}, {} is {index}, and there is no such {to} entry", entry.place(), field.name());
            let finding = entry.finding(&BROKEN_INDEX, message).remedy(format!("the room has {count}, counted from 0"));
            if field.meaning == (Meaning::Link { to, certain: false }) {
                finding.severity(Severity::Warning)
            } else {
                finding
            }
        })
    })
}

fn overrun(path: &Entry) -> Option<Finding> {
    let (list, run) = path.run_of_points()?;
    let count = path.file.bzs.count(Layer::Root, list);
    (run.end > count && !run.is_empty()).then(|| {
        let message = format!("a path of {} takes points {} to {} of {list}", path.file, run.start, run.end - 1);
        path.finding(&PATH_OVERRUN, message).remedy(format!("the list has {}", words::count(count, "point")))
    })
}

fn bad_layer(entry: &Entry) -> Option<Finding> {
    let layer = entry.integer("layer").filter(|layer| !(-1..LAYERS as i64).contains(layer))?;
    Some(entry.finding(&LAYER_OUT_OF_RANGE, format!("in {}, it names layer {layer}", entry.place())))
}

/// Where exits can lead, among the opened stages.
pub struct Entrances<'a> {
    stages: FxHashMap<&'a str, StageEntrances>,
    /// Only with the whole game open is it certain that no mod has added a stage.
    has_whole_game: bool,
}

struct StageEntrances {
    rooms: FxHashMap<i64, FxHashSet<i64>>,
    /// Whether a room that was not opened can be taken not to exist.
    is_whole: bool,
}

impl<'a> Entrances<'a> {
    pub fn of(opened: &'a Stages) -> Self {
        let ids = |file: &StageFile| {
            file.section(Layer::Root, Tag::PLY).filter_map(|entrance| entrance.integer("entrance_id")).collect()
        };
        let mut stages = FxHashMap::default();
        for files in opened.by_stage() {
            stages.entry(files[0].stage()).or_insert_with(|| StageEntrances {
                rooms: files.iter().rev().filter_map(|file| Some((file.room()?.into(), ids(file)))).collect(),
                is_whole: files.len() > 1 && files.iter().any(StageFile::is_stage_file),
            });
        }
        Self { has_whole_game: game::stages().all(|stage| stages.contains_key(stage)), stages }
    }
}

fn dead_exit(entrances: &Entrances, exit: &Entry) -> Option<Finding> {
    let (name, room, entrance) = (exit.name(), exit.integer("room")?, exit.integer("entrance")?);
    let (cause, severity) = match entrances.stages.get(&*name) {
        None if game::stages().any(|stage| stage == name) => return None,
        None => {
            let known = game::stages().chain(entrances.stages.keys().copied());
            let hint = words::closest(&name, known).map(|meant| format!(" (did you mean `{meant}`?)"));
            let cause = format!("there is no such stage{}", hint.unwrap_or_default());
            (cause, if entrances.has_whole_game { Severity::Error } else { Severity::Warning })
        }
        Some(stage) => match stage.rooms.get(&room) {
            Some(ids) if ids.contains(&entrance) => return None,
            Some(_) => ("that room has no such entrance".into(), Severity::Error),
            None if stage.is_whole => ("there is no such room".into(), Severity::Error),
            None => return None,
        },
    };
    let is_retail = game::DEAD_EXITS.iter().any(|&(from, to, own_room, own_entrance)| {
        (from == exit.file.stage() || !exit.file.is_named) && (to, own_room, own_entrance) == (&*name, room, entrance)
    });
    let message = format!("an exit of {} leads to {name} room {room} entrance {entrance}, but {cause}", exit.file);
    let finding = exit.finding(&EXIT_WITHOUT_ENTRANCE, message);
    Some(if is_retail {
        finding.severity(Severity::Note).remedy("the game is shipped so")
    } else {
        finding.severity(severity)
    })
}
