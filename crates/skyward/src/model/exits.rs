//! Which stages the exits join.

use std::collections::BTreeMap;

use super::{Layer, StageFile, Tag, game};

/// A stage that was opened, or that an exit leads to.
pub struct LinkedStage {
    pub name: String,
    pub flag_index: Option<i8>,
    pub is_opened: bool,
}

/// The stages, and the number of exits for each pair of indices into them.
pub fn linked_stages(stages: &[Vec<&StageFile>]) -> (Vec<LinkedStage>, BTreeMap<(usize, usize), usize>) {
    let stage = |name: &str, flag_index, is_opened| LinkedStage { name: name.into(), flag_index, is_opened };
    let mut linked: Vec<_> = stages.iter().map(|own| stage(own[0].stage(), Some(own[0].flag_index), true)).collect();
    let mut numbers: BTreeMap<_, _> = linked.iter().map(|stage| stage.name.clone()).zip(0..).collect();
    let mut exit_counts = BTreeMap::new();
    for (from, files) in stages.iter().enumerate() {
        for exit in files.iter().flat_map(|file| file.section(Layer::Root, Tag::SCEN)) {
            let to = *numbers.entry(exit.name().into_owned()).or_insert_with_key(|name| {
                linked.push(stage(name, game::region_of(name).map(|region| region.index), false));
                linked.len() - 1
            });
            if linked[to].name != linked[from].name {
                *exit_counts.entry((from, to)).or_default() += 1;
            }
        }
    }
    (linked, exit_counts)
}
