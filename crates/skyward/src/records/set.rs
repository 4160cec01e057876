//! Sets fields of entries.

use roomwright_core::{Assignment, Error, Result};

use super::selection::Selection;
use crate::model::{
    BodyShape, EntryAddress, FlagSpace, Placement, SectionEntry, Stages, Tag, ValueError, literals::decode, names,
};

const STORY_FLAG_BITS: i64 = 0x7FF;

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

    /// The actors of the game, of the tables and of the opened stages, with repeats.
    pub(crate) fn actor_names(&self) -> impl Iterator<Item = &[u8]> {
        self.actors.names().chain(self.objects().map(|object| object.name_bytes()))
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
            let value = assignment.value.trim();
            let is_target = self.address.tag == Tag::SCEN && field.name() == "name";
            field.set(&mut bytes, names::stage_code(value).filter(|_| is_target).unwrap_or(value))?;
            // The game's entrances have five bits set above their story flag.
            let is_story_flag = self.address.tag == Tag::PLY && field.flag_space() == Some(FlagSpace::Story);
            if let Some(number @ 0..=STORY_FLAG_BITS) = field.integer(&bytes).filter(|_| is_story_flag) {
                let above = field.integer(self.bytes).unwrap_or_default() & !STORY_FLAG_BITS;
                field.set_truncated(&mut bytes, above | number);
            }
        }
        Ok(bytes)
    }
}
