//! The original and the edited stages, with each entry's counterpart.

use rustc_hash::FxHashMap;

use crate::{
    flags::{CrossReference, FlagUse, KnownFlags},
    model::{Matching, SectionEntry, Stages, changed_fields},
};

pub struct Versions<'a> {
    pub new: &'a Stages,
    pub old_flags: CrossReference<'a>,
    pub new_flags: CrossReference<'a>,
    /// The objects that were added, changed or removed, as they were and as they are.
    pub edited: Vec<(Option<SectionEntry<'a>>, Option<SectionEntry<'a>>)>,
    /// By the address of an entry's bytes. The versions may share a file's bytes, so each direction has its own map.
    before: FxHashMap<*const u8, SectionEntry<'a>>,
    after: FxHashMap<*const u8, SectionEntry<'a>>,
}

impl<'a> Versions<'a> {
    pub fn new(old: &'a Stages, new: &'a Stages, known: &'a KnownFlags) -> Self {
        let (old_flags, new_flags) = (CrossReference::new(old, known), CrossReference::new(new, known));
        let (mut edited, mut before, mut after): (Vec<_>, FxHashMap<_, _>, FxHashMap<_, _>) = Default::default();
        for pair in old.paired_with(new) {
            let (Some(old), Some(new)) = pair else { continue };
            let Matching { pairs, removed, added } = Matching::new(old, new);
            edited.extend(added.into_iter().filter(SectionEntry::is_object).map(|new| (None, Some(new))));
            for (old, new) in pairs {
                before.insert(new.bytes.as_ptr(), old);
                after.insert(old.bytes.as_ptr(), new);
                let differs = old.address.layer != new.address.layer || !changed_fields(&old, &new).is_empty();
                edited.extend((differs && new.is_object()).then_some((Some(old), Some(new))));
            }
            edited.extend(removed.into_iter().filter(SectionEntry::is_object).map(|old| (Some(old), None)));
        }
        Self { new, old_flags, new_flags, edited, before, after }
    }

    pub fn before(&self, new: &SectionEntry) -> Option<&SectionEntry<'a>> {
        self.before.get(&new.bytes.as_ptr())
    }

    pub fn after(&self, old: &SectionEntry) -> Option<&SectionEntry<'a>> {
        self.after.get(&old.bytes.as_ptr())
    }

    /// The uses of flags that the edit added.
    pub fn new_uses(&self) -> impl Iterator<Item = FlagUse<'a>> {
        self.edited.iter().filter_map(|(_, new)| *new).flat_map(|new| new.uses()).filter(|found| self.is_new(found))
    }

    /// Whether the entry did not use this flag before the edit.
    pub fn is_new(&self, found: &FlagUse) -> bool {
        self.before(&found.entry).is_none_or(|old| !old.uses().iter().any(|earlier| earlier.flag == found.flag))
    }
}
