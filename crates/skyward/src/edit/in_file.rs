//! Edits within one file.

use roomwright_core::Assignment;

use crate::model::{
    bzs::{EntryAddress, Layer, Placement},
    entry::SectionEntry,
    field::{EntryField, ObjectWord},
    serials::{NO_SERIAL, set_serial},
    stage_file::StageFile,
    tag::{BodyShape, Tag},
};

/// Sections whose entries nothing refers to by index.
const UNINDEXED: [Tag; 5] = [Tag::OBJN, Tag::ARCN, Tag::PLY, Tag::LYSE, Tag::LYLT];

impl StageFile {
    /// Applies assignments to an entry's bytes in order, so a new `name` decides which named fields may follow.
    pub(crate) fn assigned(
        &self,
        address: EntryAddress,
        mut bytes: Vec<u8>,
        assignments: &[Assignment],
    ) -> Result<Vec<u8>, String> {
        for Assignment { field, value } in assignments {
            let field = if field.eq_ignore_ascii_case("actor") { "name" } else { field };
            if field.eq_ignore_ascii_case("name") && address.tag.holds_objects() && value.trim().is_empty() {
                return Err("an object needs a name".into());
            }
            let entry = SectionEntry { file: self, address, bytes: &bytes };
            let field: EntryField = entry.require_field(field)?.clone();
            field.set(&mut bytes, value.trim())?;
        }
        Ok(bytes)
    }

    /// Sets fields of one entry, and changes no other bits.
    pub fn set(&mut self, address: EntryAddress, assignments: &[Assignment]) -> Result<(), String> {
        let entry = self.entry(address).ok_or("there is no such entry")?;
        if address.tag.shape() == BodyShape::Names {
            return Err(format!(
                "a name in {} cannot be changed; add the new name, and remove the old name",
                address.tag
            ));
        }
        let bytes = self.assigned(address, entry.bytes.into(), assignments)?;
        let renamed = SectionEntry { bytes: &bytes, ..entry }.name_bytes() != entry.name_bytes();
        self.bzs_mut().entry_mut(address).expect("it was just read").copy_from_slice(&bytes);
        if renamed { self.bzs_mut().list_actor(address, Placement::Usual) } else { Ok(()) }
    }

    /// Adds an entry. An object keeps its serial if the serial is unused here, and otherwise gets an unused serial.
    pub fn add(&mut self, layer: Layer, tag: Tag, mut bytes: Vec<u8>) -> Result<EntryAddress, String> {
        if tag.holds_objects() && tag != Tag::DOOR && Some(bytes.len()) == tag.entry_size() {
            let serial = ObjectWord::Id.get(&bytes) & u32::from(NO_SERIAL);
            if self.bzs.serials_loaded_with(layer).get(serial as usize) != Some(&false) {
                set_serial(&mut bytes, self.bzs.unused_serial(layer)?);
            }
        }
        self.bzs_mut().push(layer, tag, &bytes, Placement::Usual)
    }

    /// Removes an entry, and its section if the section is then empty. `OBJN` is not changed, because the game also
    /// spawns actors that no object places.
    pub(crate) fn take(&mut self, address: EntryAddress) -> Option<Vec<u8>> {
        let table = self.bzs_mut().table_mut(address.layer);
        let bytes = table.get_mut(address.tag)?.remove(address.index)?;
        if table.get(address.tag)?.is_empty() {
            table.remove(address.tag);
        }
        Some(bytes)
    }

    /// Removes an entry, unless that would break a reference to it or to a later entry.
    pub fn delete(&mut self, address: EntryAddress) -> Result<(), String> {
        let entry = self.entry(address).ok_or("there is no such entry")?;
        let EntryAddress { layer, tag, index } = address;
        if !tag.holds_objects() && !UNINDEXED.contains(&tag) && index + 1 < self.bzs.count(layer, tag) {
            return Err(format!(
                "{entry} is not the last entry, and scripts and objects refer to later entries by index"
            ));
        }
        let needs_it = |other: &SectionEntry| match tag {
            Tag::OBJN => other.is_object() && other.address.layer == layer && other.name_bytes() == entry.bytes,
            _ => {
                other.links().any(|(_, to, linked)| to == tag && linked == index as i64)
                    || other.run_of_points().is_some_and(|(list, run)| list == tag && run.contains(&index))
            }
        };
        if let Some(user) = (!tag.holds_objects()).then(|| self.entries().find(needs_it)).flatten() {
            return Err(format!("{user} needs {entry}; change or remove that entry first"));
        }
        self.take(address);
        Ok(())
    }
}
