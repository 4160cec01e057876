//! The flags that one entry uses.

use super::scope::{FlagQuery, FlagScope};
use crate::model::{EntryField, FieldMeaning, Flag, FlagAccess, FlagKind, SectionEntry};

/// One field of one entry that names a flag or an item.
#[derive(Clone, Copy, Debug)]
pub struct FlagUse<'a> {
    /// The entry.
    pub entry: SectionEntry<'a>,
    /// The field that names the flag.
    pub field: &'a EntryField,
    /// The flag.
    pub flag: Flag,
    /// What the entry does with the flag.
    pub access: FlagAccess,
}

impl FlagUse<'_> {
    /// The flag, with the part of the game that shares it.
    pub fn scoped(&self) -> FlagQuery {
        FlagQuery { scope: FlagScope::of(self.flag.kind, self.entry.file), flag: self.flag }
    }
}

impl<'a> SectionEntry<'a> {
    /// The flags and items that the entry's known fields name.
    pub fn uses(&self) -> Vec<FlagUse<'a>> {
        let mut uses = Vec::new();
        for field in self.fields() {
            if let (FieldMeaning::Flag { space, access, .. }, Some(first)) = (field.meaning, field.flag(self.bytes)) {
                let flags = (0..field.run(self.bytes))
                    .filter_map(|step| Flag::stored(space, i64::from(first.number) + i64::from(step)));
                uses.extend(flags.map(|flag| FlagUse { entry: *self, field, flag: flag.resolved(), access }));
            }
        }
        if uses.iter().any(|found| !found.flag.is_in_range()) && self.actor().doubtful {
            uses.retain(|found| found.flag.kind != FlagKind::Story);
        }
        uses
    }

    /// Whether one of the entry's known fields names the flag.
    pub fn uses_flag(&self, flag: &FlagQuery) -> bool {
        self.uses().iter().any(|found| found.flag == flag.flag && found.scoped().overlaps(flag))
    }
}
