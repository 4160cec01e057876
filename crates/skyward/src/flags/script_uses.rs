//! The flags that event scripts use, and where in the game they use them.
//!
//! The game applies a script's scene, temp and zone flags to the stage and room that the player is in. A script does
//! not say where that is, so the place is inferred from the objects that start its labels.

use std::collections::BTreeSet;

use roomwright_core::{Result, UNREADABLE, words};
use rustc_hash::FxHashMap;

use super::{
    known::{KnownFlags, KnownOrigin, KnownRole, KnownUse},
    scope::{FlagQuery, FlagScope},
};
use crate::{
    file::scripts::{ScriptFile, Scripts},
    model::{
        FlagKind, FlagSpace, Stages, game,
        script::{ScriptUse, label_started_by},
    },
};

/// The rooms from which each label is started.
type Starts = FxHashMap<String, BTreeSet<FlagScope>>;

impl KnownFlags {
    /// Adds the flags and items that event scripts use.
    pub fn add_scripts(&mut self, scripts: &Scripts, stages: &Stages) -> Result<()> {
        let starts = starts(scripts, stages);
        for file in &scripts.files {
            let uses: Vec<ScriptUse> = file.script.uses().collect();
            let regions: BTreeSet<i8> = uses.iter().filter_map(|found| found.flag_index).collect();
            let rooms: Vec<_> = file.script.labels.iter().map(|(label, _)| starts.get(label)).collect();
            for found in &uses {
                let Some(flag) = found.flag else { continue };
                let scopes = match flag.kind.space() {
                    FlagSpace::Scene => scopes(file, found, flag.kind, &rooms, &regions),
                    _ => vec![FlagScope::default()],
                };
                for scope in scopes {
                    let (role, origin) =
                        (KnownRole::Script(found.access), KnownOrigin::Script(file.clone(), found.node));
                    self.add(KnownUse { flag: FlagQuery { scope, flag }, name: None, role, origin })
                        .map_err(|message| UNREADABLE.in_file(&file.path, message))?;
                }
            }
        }
        self.are_scripts_named |= scripts.are_named;
        self.scripts.extend(scripts.files.iter().cloned());
        Ok(())
    }

    /// The game's archives of scripts, such as `1-Town`, from which no script was read.
    pub fn script_archives_not_seen(&self) -> Vec<&'static str> {
        // A script's name starts with the digit of its archive.
        let is_seen = |archive: &&str| self.scripts.iter().any(|file| file.name.starts_with(&archive[..1]));
        game::script_archives().iter().map(String::as_str).filter(|archive| !is_seen(archive)).collect()
    }

    /// Says which scripts of these stages were not found. Scripts that the user named count as complete.
    pub(super) fn missing_scripts(&self, stages: &Stages) -> Option<String> {
        if !self.has_scripts() {
            return Some("no event scripts were found beside the stages".into());
        }
        let missing = self.script_archives_not_seen();
        (!self.are_scripts_named && !missing.is_empty() && stages.has_stage_of_game())
            .then(|| format!("the event scripts of {} were not found beside the stages", words::list(missing, "and")))
    }
}

/// The scopes of a node's flag. `rooms` has the rooms that start each label, and `regions` those of the script.
fn scopes(
    file: &ScriptFile,
    found: &ScriptUse,
    kind: FlagKind,
    rooms: &[Option<&BTreeSet<FlagScope>>],
    regions: &BTreeSet<i8>,
) -> Vec<FlagScope> {
    let region = |index: i8| FlagScope { flag_index: Some(index), ..FlagScope::default() };
    let labels = &file.labels_by_node[usize::from(found.node)];
    let started = || labels.iter().map(|&label| rooms[usize::from(label)]);
    let mut scopes: BTreeSet<FlagScope> = started().flatten().flatten().map(|room| room.widened_for(kind)).collect();
    // Characters also start labels from their code, in places that no file shows.
    let is_also_elsewhere = labels.is_empty() || started().any(|rooms| rooms.is_none());
    match found.flag_index {
        Some(index) if is_also_elsewhere || kind == FlagKind::Scene => _ = scopes.insert(region(index)),
        None if is_also_elsewhere && regions.is_empty() => return vec![FlagScope::default()],
        None if is_also_elsewhere || (kind == FlagKind::Scene && regions.len() == 1) => {
            scopes.extend(regions.iter().copied().map(region));
        }
        _ => {}
    }
    let is_in_listed_region =
        |scope: &FlagScope| scope.stage.is_some() && scope.flag_index.is_some_and(|own| scopes.contains(&region(own)));
    scopes.iter().filter(|scope| !is_in_listed_region(scope)).cloned().collect()
}

fn starts(scripts: &Scripts, stages: &Stages) -> Starts {
    let mut jumps = FxHashMap::<&str, Vec<String>>::default();
    for file in &scripts.files {
        for (node, labels) in file.script.nodes.iter().zip(&file.labels_by_node) {
            let Some(target) = node.label_gone_to() else { continue };
            for &label in labels {
                jumps.entry(&file.script.labels[usize::from(label)].0).or_default().push(target.clone());
            }
        }
    }
    let mut starts = Starts::default();
    for file in stages.files.iter().filter(|_| !scripts.files.is_empty()) {
        let room = FlagScope::of_file(file);
        let talks = file.objects().filter_map(|object| {
            object.actor().fields().iter().find(|field| field.name() == "talk_behaviour")?.in_use(object.bytes)
        });
        let mut pending: Vec<String> = talks.map(|number| label_started_by(number as u32)).collect();
        while let Some(label) = pending.pop() {
            let targets = jumps.get(&*label).into_iter().flatten();
            if starts.entry(label).or_default().insert(room.clone()) {
                pending.extend(targets.cloned());
            }
        }
    }
    starts
}
