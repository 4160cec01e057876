//! Sets fields of entries.

use roomwright_core::{Assignment, Error, Result};

use super::selection::Selection;
use crate::model::{BodyShape, EntryAddress, Placement, SectionEntry, Stages, Tag, ValueError, literals::decode};

fn is_name(assignment: &Assignment) -> bool {
    ["name", "actor"].iter().any(|name| assignment.field.eq_ignore_ascii_case(name))
}

impl Stages {
    /// Sets fields of the selected entries, and returns the number of entries. No other bits change.
    pub fn set(&mut self, selection: &Selection, assignments: &[Assignment]) -> Result<usize> {
        self.set_each(&self.addresses(selection), assignments)
    }

    pub(crate) fn set_each(&mut self, selected: &[(usize, EntryAddress)], assignments: &[Assignment]) -> Result<usize> {
        self.require_actors(selected.iter().map(|(_, address)| address.tag), assignments)?;
        for &(file, address) in selected {
            let entry = self.files[file].selected(address);
            let bytes = match entry.assigned(assignments) {
                Ok(bytes) if bytes == entry.bytes => continue,
                _ if address.tag.shape() == BodyShape::Names => {
                    return Err(Error::refused(format!(
                        "{entry} cannot be changed; add the new name, and remove this one"
                    )));
                }
                bytes => bytes?,
            };
            let is_renamed = SectionEntry { bytes: &bytes, ..entry }.name_bytes() != entry.name_bytes();
            let bzs = self.files[file].bzs_mut();
            bzs.overwrite(address, &bytes);
            if is_renamed {
                bzs.list_actor(address, Placement::Usual)?;
            }
        }
        Ok(selected.len())
    }

    /// The actors of the table and of the opened stages, with repeats.
    pub(crate) fn actor_names(&self) -> impl Iterator<Item = &[u8]> {
        self.actors.iter().map(|(name, _)| name).chain(self.objects().map(|object| object.name_bytes()))
    }

    /// For objects, refuses names that the game would not find: empty, or a known actor in the wrong letter case.
    pub(crate) fn require_actors(&self, tags: impl IntoIterator<Item = Tag>, assignments: &[Assignment]) -> Result<()> {
        let has_objects = tags.into_iter().any(Tag::holds_objects);
        for name in assignments.iter().filter(|own| has_objects && is_name(own)).map(|own| own.value.trim()) {
            let alike: Vec<_> = self.actor_names().filter(|own| own.eq_ignore_ascii_case(name.as_bytes())).collect();
            if name.is_empty() {
                return Err(Error::invalid_value("name", name, "an object needs a name"));
            } else if let Some(meant) = alike.first().filter(|_| !alike.contains(&name.as_bytes())) {
                return Err(Error::invalid_value("name", name, format!("the actor is written `{}`", decode(meant))));
            }
        }
        Ok(())
    }
}

impl SectionEntry<'_> {
    /// The entry's bytes after the assignments. They apply in order, so a new `name` decides which fields may follow.
    pub(crate) fn assigned(&self, assignments: &[Assignment]) -> Result<Vec<u8>, ValueError> {
        let mut bytes = self.bytes.to_vec();
        for assignment in assignments {
            let name = if is_name(assignment) { "name" } else { &assignment.field };
            let field = SectionEntry { bytes: &bytes, ..*self }.require_field(name)?.clone();
            field.set(&mut bytes, assignment.value.trim())?;
        }
        Ok(bytes)
    }
}
