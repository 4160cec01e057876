//! `oarcadd` and `oarcdelete`: the models in a layer's archive.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use roomwright_core::{Files, Result};

use super::{
    operation::{PatchAction, PatchOperation},
    problem::PatchProblem,
};
use crate::{
    file::{
        file_names::{archive_name, has_name},
        storage::{self, MemberChange},
    },
    model::{FileForm, Stages},
};

/// How many archives are searched at once; the search stops when everything is found.
const BATCH: usize = 16;

fn member(name: &str) -> String {
    format!("oarc/{name}.arc")
}

/// The changes to each archive, and the operations that cannot be applied.
pub(super) struct Resources<'a> {
    pub changes: BTreeMap<PathBuf, Vec<MemberChange>>,
    pub problems: Vec<(&'a PatchOperation, PatchProblem)>,
}

/// Plans the changes. An added resource is searched for in `sources` first, then in the stages' archives.
pub(super) fn plan<'a>(
    files: &Files,
    stages: &Stages,
    operations: &[&'a PatchOperation],
    sources: &[PathBuf],
) -> Result<Resources<'a>> {
    let in_archives = stages.files.iter().filter(|file| file.stored.form == FileForm::Archive);
    let mut archives: BTreeMap<&Path, (&str, u8)> =
        in_archives.map(|file| (&*file.stored.file, (file.stage(), 0))).collect();
    for path in stages.others.iter().filter(|path| FileForm::by_name(path) == Some(FileForm::Archive)) {
        archives.extend(path.file_name().and_then(|name| archive_name(name.to_str()?)).map(|place| (&**path, place)));
    }
    let mut plan = Resources { changes: BTreeMap::new(), problems: Vec::new() };
    let mut steps = Vec::new();
    for &operation in operations {
        let PatchAction::Resource { name, layer, add } = &operation.action else { continue };
        let is_meant = |(stage, own): (&str, u8)| own == *layer && stage.eq_ignore_ascii_case(&operation.written.stage);
        let before = steps.len();
        let paths = archives.iter().filter(|(_, place)| is_meant(**place));
        steps.extend(paths.map(|(path, _)| (operation, name, *add, *path)));
        if steps.len() == before {
            let reason =
                format!("there is no archive {}_stg_l{layer}.arc.LZ for {}", operation.written.stage, member(name));
            plan.problems.push((operation, PatchProblem::NotApplied(reason)));
        }
    }

    let mut searched = Vec::new();
    for source in sources {
        searched.extend(if files.is_folder(source) { files.walk(source)? } else { vec![source.clone()] });
    }
    searched.retain(|path| FileForm::by_name(path) == Some(FileForm::Archive));
    searched.extend(archives.keys().map(PathBuf::from));
    let found = search(files, &searched, steps.iter().filter(|step| step.2).map(|step| step.1.as_str()).collect())?;
    for (operation, name, add, path) in steps {
        let data = found.get(name.as_str()).filter(|_| add).cloned();
        let reason = match (add, &data) {
            (true, None) => format!("no archive has {}; name such an archive in the option `oarcs`", member(name)),
            (false, _) if resources_in(files, path, &[name.as_str()].into())?.is_empty() => {
                format!("{} has no {}", path.display(), member(name))
            }
            _ => {
                plan.changes.entry(path.into()).or_default().push((vec![member(name)], data));
                continue;
            }
        };
        plan.problems.push((operation, PatchProblem::NotApplied(reason)));
    }
    Ok(plan)
}

/// Each wanted resource's data, from the first file that is the resource or contains it.
fn search<'n>(files: &Files, paths: &[PathBuf], mut wanted: BTreeSet<&'n str>) -> Result<BTreeMap<&'n str, Vec<u8>>> {
    let mut found = BTreeMap::new();
    for batch in paths.chunks(BATCH) {
        if wanted.is_empty() {
            break;
        }
        let in_batch = batch.par_iter().map(|path| resources_in(files, path, &wanted)).collect::<Result<Vec<_>>>()?;
        found.extend(in_batch.into_iter().flatten().filter(|(name, _)| wanted.remove(name)));
    }
    Ok(found)
}

fn resources_in<'n>(files: &Files, path: &Path, wanted: &BTreeSet<&'n str>) -> Result<Vec<(&'n str, Vec<u8>)>> {
    let bytes = files.read(path)?;
    if let Some(name) = wanted.iter().find(|name| has_name(path, &format!("{name}.arc"))) {
        return Ok(vec![(name, bytes)]);
    }
    let unpacked = storage::unpacked(path, &bytes)?;
    let archive = storage::open(path, &bytes, &unpacked)?;
    Ok(wanted.iter().filter_map(|&name| Some((name, archive.get(&member(name))?.to_vec()))).collect())
}
