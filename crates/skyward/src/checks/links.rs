//! Checks of references: links, paths, exits and layer numbers.

use std::collections::BTreeSet;

use roomwright_core::{Finding, Severity, checks, words};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{FieldMeaning, Layer, SectionEntry, StageFile, Stages, Tag, bzs::LAYERS, game};

checks! {
    BROKEN_INDEX = Error BrokenIndex "A link points past the end of its room's exits, events, areas or paths."
        "A link is an index, from 0, into a section of the same room file. Point the field at an entry that exists, \
        set it to `none`, or add the entry. For a bird statue this is a warning, because ten statues in the game have \
        such a link.";
    PATH_OVERRUN = Error PathOverrun "A path runs past the end of its list of points."
        "A path is `pnt_total_count` points, starting at `pnt_start_idx`. A PATH entry takes them from PNT, or from \
        BPNT if bit 0x02 of its byte 10 is set. An SPTH entry takes them from SPNT or SBPT. Shorten \
        the path or add points.";
    EXIT_WITHOUT_ENTRANCE = Error ExitWithoutEntrance "An exit leads to a stage, room or entrance that does not exist."
        "An exit names a stage, a room, and the `entrance_id` (not the index) of a PLY entry in that room. Without \
        that entrance, the player arrives at the room's first entrance. The game has 18 such exits; they are notes. An \
        exit to a stage of the game that was not opened is not checked. An exit to any other missing stage is a \
        warning.";
    DUPLICATE_ENTRANCE_ID = Warning DuplicateEntranceId "Two entrances of a room have the same id."
        "Exits find an entrance by its id, so they can reach only one of the two. Give the other entrance a new id.";
    LAYER_OUT_OF_RANGE = Error LayerOutOfRange "An exit or a layer choice names a layer that does not exist."
        "Layers are numbered 0 to 28. If an exit names layer 0, the stage's LYSE section chooses the layer.";
    EXIT_TO_EMPTY_LAYER = Warning ExitToEmptyLayer "An exit names a layer that its target stage does not use."
        "No file of the target stage has anything on that layer, and neither LYSE nor LYLT names it. The player \
        arrives in a stage that has only layer 0. Set `to_layer` to a layer of that stage, or to 0, which lets the \
        story choose the layer. The four such layers that the game's own exits name are not reported.";
}

pub fn check(entrances: &Entrances, file: &StageFile) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut ids = FxHashSet::default();
    for entry in file.entries() {
        // An object of the stage file is in no room, so its links cannot be followed.
        findings.extend(broken_links(&entry).filter(|_| !file.is_stage_file()));
        match entry.address.tag {
            Tag::PATH | Tag::SPTH => findings.extend(overrun(&entry)),
            Tag::SCEN => findings.extend(
                dead_exit(entrances, &entry).into_iter().chain(bad_layer(&entry)).chain(empty_layer(entrances, &entry)),
            ),
            Tag::LYSE | Tag::LYLT => findings.extend(bad_layer(&entry)),
            Tag::PLY => {
                let repeated = entry.integer("entrance_id").filter(|&id| !ids.insert(id));
                let message = repeated.map(|id| format!("{file} has entrance {id} more than once"));
                findings.extend(message.map(|message| entry.finding(&DUPLICATE_ENTRANCE_ID, message)));
            }
            _ => {}
        }
    }
    findings
}

fn broken_links<'a>(entry: &'a SectionEntry) -> impl Iterator<Item = Finding> + 'a {
    entry.links().filter_map(|(field, to, index)| {
        let count = entry.file.bzs.count(Layer::Root, to);
        let is_certain = field.meaning == FieldMeaning::Link { to, certain: true };
        (!(0..count as i64).contains(&index)).then(|| {
            let message = format!("{} is {index}, but there is no such {to} entry", field.name());
            let finding = entry.located_finding(&BROKEN_INDEX, message);
            let finding = finding.remedy(format!("indices start at 0, and the number of such entries is {count}"));
            if is_certain { finding } else { finding.severity(Severity::Warning) }
        })
    })
}

fn overrun(path: &SectionEntry) -> Option<Finding> {
    let (list, run) = path.run_of_points()?;
    let count = path.file.bzs.count(Layer::Root, list);
    (run.end > count && !run.is_empty()).then(|| {
        let message = format!("a path in {} uses points {} to {} of {list}", path.file, run.start, run.end - 1);
        path.finding(&PATH_OVERRUN, message).remedy(format!("{list} has only {}", words::count(count, "point")))
    })
}

fn bad_layer(entry: &SectionEntry) -> Option<Finding> {
    let layer = entry.integer("layer").filter(|layer| !(-1..LAYERS as i64).contains(layer))?;
    Some(entry.located_finding(&LAYER_OUT_OF_RANGE, format!("layer {layer} does not exist")))
}

/// Where exits can lead, among the opened stages.
pub struct Entrances<'a> {
    stages: FxHashMap<&'a str, StageEntrances>,
    /// If only part of the game is open, an unknown stage may be a mod's stage that was not opened.
    has_whole_game: bool,
}

struct StageEntrances {
    rooms: FxHashMap<i64, FxHashSet<i64>>,
    /// Whether the whole stage was opened, so that a missing room really does not exist.
    is_whole: bool,
    /// The layers that hold something, or that the stage selects.
    layers: BTreeSet<i64>,
}

impl<'a> Entrances<'a> {
    pub fn of(opened: &'a Stages) -> Self {
        let ids = |file: &StageFile| file.entrance_ids().collect();
        let mut stages = FxHashMap::default();
        for files in opened.by_stage() {
            stages.entry(files[0].stage()).or_insert_with(|| StageEntrances {
                rooms: files.iter().rev().filter_map(|file| Some((file.room()?.into(), ids(file)))).collect(),
                is_whole: files.len() > 1 && files.iter().any(StageFile::is_stage_file),
                layers: files.iter().flat_map(used_layers).filter(|layer| (1..LAYERS as i64).contains(layer)).collect(),
            });
        }
        Self { has_whole_game: game::stages().all(|stage| stages.contains_key(stage)), stages }
    }
}

fn used_layers(file: &StageFile) -> impl Iterator<Item = i64> {
    let filled = file.bzs.sections().filter(|(_, section)| !section.is_empty()).filter_map(|(layer, _)| layer.number());
    let choices = [Tag::LYSE, Tag::LYLT].into_iter().flat_map(|tag| file.section(Layer::Root, tag));
    filled.map(i64::from).chain(choices.filter_map(|choice| choice.integer("layer")))
}

fn empty_layer(entrances: &Entrances, exit: &SectionEntry) -> Option<Finding> {
    let is_doubtful =
        |&layer: &i64| (1..LAYERS as i64).contains(&layer) && !game::is_empty_layer_in_use(&exit.name(), layer);
    let layer = exit.integer("layer").filter(is_doubtful)?;
    let target =
        entrances.stages.get(&*exit.name()).filter(|stage| stage.is_whole && !stage.layers.contains(&layer))?;
    let message = format!(
        "an exit in {} leads to layer {layer} of {}, which that stage neither fills nor selects",
        exit.file,
        exit.name()
    );
    let layers = words::list([0].iter().chain(&target.layers), "or");
    Some(exit.finding(&EXIT_TO_EMPTY_LAYER, message).remedy(format!("set `to_layer` to {layers}")))
}

fn dead_exit(entrances: &Entrances, exit: &SectionEntry) -> Option<Finding> {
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
    let from = Some(exit.file.stage()).filter(|_| exit.file.is_named);
    let is_retail = game::is_dead_exit(from, &name, room, entrance);
    let message = format!("an exit in {} leads to {name} room {room} entrance {entrance}, but {cause}", exit.file);
    let finding = exit.finding(&EXIT_WITHOUT_ENTRANCE, message).severity(severity);
    Some(if is_retail {
        finding.severity(Severity::Note).remedy("the original game has this exit too")
    } else {
        finding
    })
}
