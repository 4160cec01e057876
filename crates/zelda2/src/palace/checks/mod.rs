//! The rules of a sound palace, applied to finished sets from any source.

pub(super) mod codes;
mod contents;
mod links;
mod ways;
mod whole;

use roomwright_core::{Check, graph::RoomId};

use crate::{
    Options,
    palace::model::{Palace, PalaceSet, Adjacency},
};

/// One broken rule.
#[derive(Clone, Debug)]
pub struct PalaceFault {
    /// The rule.
    pub check: &'static Check,
    /// The palace's place in the set, unless it is the whole set's fault.
    pub palace: Option<usize>,
    /// The room, if it is one room's.
    pub room: Option<RoomId>,
    /// What is wrong.
    pub message: String,
}

impl PalaceSet {
    /// Every way in which it falls short of sound palaces with its own options.
    pub fn faults(&self) -> Vec<PalaceFault> {
        let mut faults = Vec::new();
        for (place, palace) in self.palaces.iter().enumerate() {
            let mut inspection =
                Inspection { options: &self.options, palace, place, adjacency: palace.adjacency(), faults: &mut faults };
            inspection.length();
            inspection.rooms();
            inspection.duplicates();
            inspection.links();
            inspection.cells();
            inspection.conditions();
            // The rest start from the entrance, and would only repeat that there is none.
            if inspection.roles() {
                inspection.ways();
                inspection.proofs();
            }
        }
        self.check_contents(&mut faults);
        self.check_maps(&mut faults);
        faults
    }
}

impl Palace {
    /// Whether two rooms are the halves of one segmented room.
    fn are_halves(&self, one: RoomId, other: RoomId) -> bool {
        let (one, other) = (&self.rooms[one], &self.rooms[other]);
        let names = |from: &crate::pool::Room, to: &crate::pool::Room| from.linked_room_name.as_ref() == Some(&to.name);
        one.map == other.map
            && one.pool_index != other.pool_index
            && (names(&one.record, &other.record) || names(&other.record, &one.record))
    }
}

struct Inspection<'a> {
    options: &'a Options,
    palace: &'a Palace,
    place: usize,
    adjacency: Adjacency,
    faults: &'a mut Vec<PalaceFault>,
}

impl Inspection<'_> {
    fn report(&mut self, check: &'static Check, room: Option<RoomId>, message: String) {
        self.faults.push(PalaceFault { check, palace: Some(self.place), room, message });
    }
}
