//! Carries operations from the release that they were written for to another, where ids and indices differ.

use rustc_hash::FxHashMap;

use crate::model::{EntryAddress, EntryField, Layer, Matching, SectionEntry, StageFile, Tag};

/// Identifies an entry, even after operations have moved it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EntryOrigin {
    Original(EntryAddress),
    /// Added by the operation with this index.
    Added(usize),
}

/// Maps the entries that a file's operations select in the other release to the entries of this release.
pub(super) struct ReleaseMap {
    written_for: StageFile,
    selected: Vec<Option<EntryOrigin>>,
    counterparts: FxHashMap<EntryAddress, EntryAddress>,
    /// The file of this release, before any operation.
    unpatched: StageFile,
}

impl ReleaseMap {
    /// `selected` holds the entry that each operation selects in `written_for`.
    pub fn new(written_for: &StageFile, file: &StageFile, selected: Vec<Option<EntryOrigin>>) -> Self {
        let pairs = Matching::new(written_for, file).pairs.into_iter();
        let same_actor = pairs.filter(|(old, new)| !old.is_object() || old.name_bytes() == new.name_bytes());
        let counterparts = same_actor.map(|(old, new)| (old.address, new.address)).collect();
        Self { written_for: written_for.clone(), selected, counterparts, unpatched: file.clone() }
    }

    /// The entry of this release that an operation selects.
    pub fn counterpart(&self, step: usize) -> Option<EntryOrigin> {
        match self.selected[step]? {
            EntryOrigin::Original(address) => self.counterparts.get(&address).copied().map(EntryOrigin::Original),
            added => Some(added),
        }
    }

    fn selected_entry(&self, step: usize) -> Option<SectionEntry<'_>> {
        if let EntryOrigin::Original(address) = self.selected[step]? { self.written_for.entry(address) } else { None }
    }

    /// What an operation selects in the other release.
    pub fn describe(&self, step: usize) -> String {
        self.selected_entry(step).map_or("the selected entry".into(), |entry| entry.to_string())
    }

    /// The serial that an operation's object has in the other release.
    pub fn serial_of(&self, step: usize) -> Option<u16> {
        self.selected_entry(step)?.serial()
    }

    /// An entry's index in this release. An index past the other release's end refers to an entry that a patch adds.
    pub fn index_of(&self, tag: Tag, index: usize) -> Option<usize> {
        match index.checked_sub(self.written_for.bzs.count(Layer::Root, tag)) {
            Some(past_end) => Some(self.unpatched.bzs.count(Layer::Root, tag) + past_end),
            None => {
                self.counterparts.get(&EntryAddress { layer: Layer::Root, tag, index }).map(|address| address.index)
            }
        }
    }

    /// A warning, if an operation overwrites a field that differs between the releases.
    pub fn overwritten(&self, step: usize, here: &SectionEntry, written: &[EntryField]) -> Option<String> {
        let there = self.selected_entry(step)?;
        let field =
            written.iter().find(|field| field.name() != "id" && field.show(there.bytes) != field.show(here.bytes))?;
        let (name, here, there) = (field.name(), field.show(here.bytes), field.show(there.bytes));
        Some(format!("the operation overwrites {name}, which is {here} in this release and {there} in the other"))
    }
}
