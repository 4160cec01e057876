//! Adds and removes entries within one file.

use roomwright_core::{Error, Result};

use crate::model::{EntryAddress, Layer, NO_SERIAL, ObjectWord, Placement, SectionEntry, StageFile, Tag, set_serial};

/// Sections whose entries nothing refers to by index.
const UNINDEXED: [Tag; 5] = [Tag::OBJN, Tag::ARCN, Tag::PLY, Tag::LYSE, Tag::LYLT];

impl StageFile {
    /// Adds an entry. An object keeps its serial if the serial is unused here, and otherwise gets an unused serial.
    pub(super) fn add(&mut self, layer: Layer, tag: Tag, mut bytes: Vec<u8>) -> Result<EntryAddress> {
        if self.ignores_objects(layer, tag) {
            let reason = "in a room's root, the game creates only the objects of SOBJ and STAG";
            return Err(Error::refused(format!(
                "this object would never appear: {reason}; use layer 0, which is always loaded"
            )));
        }
        if tag.holds_objects()
            && tag != Tag::DOOR
            && !self.bzs.is_unused_serial(layer, ObjectWord::Id.get(&bytes) as u16 & NO_SERIAL)
        {
            set_serial(&mut bytes, self.bzs.unused_serial(layer)?);
        }
        Ok(self.bzs_mut().push(layer, tag, &bytes, Placement::Usual)?)
    }

    /// Adds an object in the order of serials, as the game's files have them. Moving an object back then restores
    /// its position in the section.
    pub(super) fn insert(&mut self, layer: Layer, tag: Tag, bytes: Vec<u8>) -> Result<()> {
        let address = self.add(layer, tag, bytes)?;
        let serial = self.selected(address).serial().unwrap_or(NO_SERIAL);
        let later = self.section(layer, tag).position(|other| other.serial().unwrap_or(NO_SERIAL) > serial);
        self.bzs_mut().section_or_new(layer, tag, Placement::Usual).move_last_to(later.unwrap_or(address.index));
        Ok(())
    }

    /// Removes an entry, and its section if the section is then empty. `OBJN` is not changed, because the game also
    /// spawns actors that no object places.
    pub(super) fn take(&mut self, EntryAddress { layer, tag, index }: EntryAddress) {
        let table = self.bzs_mut().table_mut(layer);
        if table.get_mut(tag).is_some_and(|section| section.remove(index).is_some() && section.is_empty()) {
            table.remove(tag);
        }
    }

    /// Removes an entry, unless that would break a reference to it or to a later entry.
    pub(super) fn remove(&mut self, address: EntryAddress) -> Result<()> {
        let (entry, EntryAddress { layer, tag, index }) = (self.selected(address), address);
        if !tag.holds_objects() && !UNINDEXED.contains(&tag) && index + 1 < self.bzs.count(layer, tag) {
            let reason = "scripts and objects refer to later entries by index";
            return Err(Error::refused(format!("{entry} is not the last entry, and {reason}")));
        }
        let needs_it = |other: &SectionEntry| match tag {
            Tag::OBJN => other.is_object() && other.address.layer == layer && other.name_bytes() == entry.bytes,
            _ => {
                other.links().any(|(_, to, linked)| to == tag && linked == index as i64)
                    || other.run_of_points().is_some_and(|(list, run)| list == tag && run.contains(&index))
            }
        };
        if let Some(user) = (!tag.holds_objects()).then(|| self.entries().find(needs_it)).flatten() {
            return Err(Error::refused(format!("{user} needs {entry}; change or remove that entry first")));
        }
        self.take(address);
        Ok(())
    }
}
