//! Collects findings about the objects of a loaded game.

use roomwright_core::{Check, Finding};

use crate::model::{Origin, RoomId, World};

pub(crate) struct Reporter<'a> {
    pub world: &'a World,
    pub findings: Vec<Finding>,
}

/// What a finding is about: an object, the key of one of its fields, and the object's name.
pub(crate) type FieldOf<'a> = (Origin, &'a str, &'a str);

impl<'a> Reporter<'a> {
    pub fn room(&self, room: RoomId) -> FieldOf<'a> {
        (self.world.room_origin(room), "coords", &self.world.room_label(room).name)
    }

    /// Adds a finding. An empty remedy is left out.
    pub fn add(&mut self, check: &'static Check, subject: FieldOf<'_>, message: &str, remedy: &str) -> &mut Finding {
        let (origin, key, name) = subject;
        let finding = self.world.finding(check, origin, key, message).subject(name);
        self.findings.push_mut(if remedy.is_empty() { finding } else { finding.remedy(remedy) })
    }
}
