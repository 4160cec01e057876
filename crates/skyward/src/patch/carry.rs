//! Carries operations from the release that they were written for to another, where ids and indices differ.

use rustc_hash::FxHashMap;

use super::{
    Problem,
    file::{Origin, Patcher},
    list::Operation,
};
use crate::{
    Address, Entry, StageFile,
    bzs::{Layer, Tag},
    diff::Matching,
    field::Field,
};

/// What each of a file's operations means in this release.
pub(super) struct Carrier {
    written_for: StageFile,
    selected: Vec<Option<Origin>>,
    counterparts: FxHashMap<Address, Address>,
    /// How many entries each list of the root has in this release.
    counts: FxHashMap<Tag, usize>,
}

impl Carrier {
    /// Runs the operations on the file that they were written for, to see what they select there.
    pub fn new(
        written_for: &StageFile,
        file: &StageFile,
        operations: &[&Operation],
    ) -> Result<Self, Vec<(usize, Problem)>> {
        let mut copy = written_for.clone();
        let Patcher { selected, mut problems, .. } = Patcher::run(&mut copy, operations, None);
        problems.retain_mut(|(_, problem)| {
            let Problem::Failed(message) = problem else { return false };
            message.insert_str(0, "in the release that it was written for, ");
            true
        });
        if !problems.is_empty() {
            return Err(problems);
        }
        let pairs = Matching::new(written_for, file).pairs.into_iter();
        let same_actor = pairs.filter(|(old, new)| !old.is_object() || old.name_bytes() == new.name_bytes());
        Ok(Self {
            written_for: written_for.clone(),
            selected,
            counterparts: same_actor.map(|(old, new)| (old.address, new.address)).collect(),
            counts: file
                .bzs
                .table(Layer::Root)
                .sections()
                .iter()
                .map(|section| (section.tag(), section.len()))
                .collect(),
        })
    }

    /// The entry here that an operation selects.
    pub fn counterpart(&self, step: usize) -> Option<Origin> {
        match self.selected[step]? {
            Origin::Original(address) => self.counterparts.get(&address).copied().map(Origin::Original),
            added => Some(added),
        }
    }

    fn selected_entry(&self, step: usize) -> Option<Entry<'_>> {
        if let Origin::Original(address) = self.selected[step]? { self.written_for.entry(address) } else { None }
    }

    /// What an operation selects in the other release.
    pub fn describe(&self, step: usize) -> String {
        self.selected_entry(step).map_or("its entry".into(), |entry| entry.to_string())
    }

    /// The serial that an operation's object has in the other release.
    pub fn serial_of(&self, step: usize) -> Option<u16> {
        self.selected_entry(step)?.serial()
    }

    /// Where an entry of a list is here. One past the old end is one that the patches add.
    pub fn index_of(&self, tag: Tag, index: usize) -> Option<usize> {
        match index.checked_sub(self.written_for.bzs.count(Layer::Root, tag)) {
            Some(past_end) => Some(self.counts.get(&tag).unwrap_or(&0) + past_end),
            None => self.counterparts.get(&Address { layer: Layer::Root, tag, index }).map(|address| address.index),
        }
    }

    /// Says so if an operation overwrites what the releases differ in.
    pub fn overwritten(&self, step: usize, here: &Entry, written: &[Field]) -> Option<String> {
        let there = self.selected_entry(step)?;
        let field =
            written.iter().find(|field| field.name() != "id" && field.show(there.bytes) != field.show(here.bytes))?;
        let (name, here, there) = (field.name(), field.show(here.bytes), field.show(there.bytes));
        Some(format!("it overwrites {name}, which is {here} in this release and {there} in the other"))
    }
}
