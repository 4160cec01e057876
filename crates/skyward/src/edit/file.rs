//! Edits within one file.

use roomwright_core::Assignment;

use crate::{
    Address, Entry, NO_SERIAL, StageFile,
    bzs::{Layer, Placement, Shape, Tag},
    field::{Field, Word},
};

/// Sections whose entries nothing refers to by index.
const UNINDEXED: [Tag; 5] = [Tag::OBJN, Tag::ARCN, Tag::PLY, Tag::LYSE, Tag::LYLT];

pub(crate) fn set_serial(object: &mut [u8], serial: u16) {
    Word::Id.set_bits(object, NO_SERIAL.into(), serial.into());
}

impl StageFile {
    /// An entry's bytes with fields set, in order; so a new `name` decides which named fields may follow it.
    pub(crate) fn assigned(
        &self,
        address: Address,
        mut bytes: Vec<u8>,
        assignments: &[Assignment],
    ) -> Result<Vec<u8>, String> {
        for Assignment { field, value } in assignments {
            let field = if field.eq_ignore_ascii_case("actor") { "name" } else { field };
            if field.eq_ignore_ascii_case("name") && address.tag.holds_objects() && value.trim().is_empty() {
                return Err("an object needs a name".into());
            }
            let entry = Entry { file: self, address, bytes: &bytes };
            let field: Field = entry.require_field(field)?.clone();
            field.set(&mut bytes, value.trim())?;
        }
        Ok(bytes)
    }

    /// Sets fields of one entry, and changes no other bit of it.
    pub fn set(&mut self, address: Address, assignments: &[Assignment]) -> Result<(), String> {
        let entry = self.entry(address).ok_or("there is no such entry")?;
        if address.tag.shape() == Shape::Names {
            return Err(format!("a name in {} cannot be changed; add the new one, and delete the old", address.tag));
        }
        let bytes = self.assigned(address, entry.bytes.into(), assignments)?;
        let renamed = Entry { bytes: &bytes, ..entry }.name_bytes() != entry.name_bytes();
        self.overwrite(address, &bytes);
        if renamed { self.bzs.list_actor(address, Placement::Usual) } else { Ok(()) }
    }

    pub(crate) fn overwrite(&mut self, address: Address, bytes: &[u8]) {
        self.bzs.entry_mut(address).expect("it was just read").copy_from_slice(bytes);
    }

    /// Adds an entry. An object keeps its serial if that is unused here, and otherwise gets one that is.
    pub fn add(&mut self, layer: Layer, tag: Tag, mut bytes: Vec<u8>) -> Result<Address, String> {
        if tag.holds_objects() && tag != Tag::DOOR && Some(bytes.len()) == tag.entry_size() {
            let serial = Word::Id.get(&bytes) & u32::from(NO_SERIAL);
            if self.bzs.serials_loaded_with(layer).get(serial as usize) != Some(&false) {
                set_serial(&mut bytes, self.bzs.unused_serial(layer)?);
            }
        }
        self.bzs.push(layer, tag, &bytes, Placement::Usual)
    }

    /// Takes an entry out, and its section if that is then empty. `OBJN` stays: the game spawns actors that no
    /// object places.
    pub(crate) fn take(&mut self, address: Address) -> Option<Vec<u8>> {
        let table = self.bzs.table_mut(address.layer);
        let bytes = table.get_mut(address.tag)?.remove(address.index)?;
        if table.get(address.tag)?.is_empty() {
            table.remove(address.tag);
        }
        Some(bytes)
    }

    /// Deletes an entry, unless something would then refer to the wrong one.
    pub fn delete(&mut self, address: Address) -> Result<(), String> {
        let entry = self.entry(address).ok_or("there is no such entry")?;
        let Address { layer, tag, index } = address;
        if !tag.holds_objects() && !UNINDEXED.contains(&tag) && index + 1 < self.bzs.count(layer, tag) {
            return Err(format!("{entry} is not the last, and scripts and objects find the later ones by index"));
        }
        let needs_it = |other: &Entry| match tag {
            Tag::OBJN => other.is_object() && other.address.layer == layer && other.name_bytes() == entry.bytes,
            _ => {
                other.links().any(|(_, to, linked)| to == tag && linked == index as i64)
                    || other.run_of_points().is_some_and(|(list, run)| list == tag && run.contains(&index))
            }
        };
        if let Some(user) = (!tag.holds_objects()).then(|| self.entries().find(needs_it)).flatten() {
            return Err(format!("{user} needs {entry}; change or delete that first"));
        }
        self.take(address);
        Ok(())
    }
}
