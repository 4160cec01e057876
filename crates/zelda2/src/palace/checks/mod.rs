//! The rules of a sound palace, applied to finished sets from any source.

mod contents;
mod links;
mod reachability;
mod whole_set;

use roomwright_core::{Check, Finding, Severity, graph::RoomId};

use super::{
    file::SetText,
    model::{Adjacency, Palace},
    options::Options,
    set::PalaceSet,
};
use crate::{game::facts, pool::Room};

/// One violation of the rules of a sound palace.
#[derive(Clone, Debug)]
pub struct PalaceFault {
    /// The rule.
    pub check: &'static Check,
    /// The rule's own severity, except that a trap is a warning in a set that asked for traps.
    pub severity: Severity,
    /// The palace's index in the set; `None` for a fault of the whole set.
    pub palace: Option<usize>,
    /// The room; `None` for a fault of a whole palace or set.
    pub room: Option<RoomId>,
    /// What is wrong.
    pub message: String,
}

pub(super) fn all() -> Vec<&'static Check> {
    [reachability::CHECKS, contents::CHECKS, links::CHECKS, whole_set::CHECKS].concat()
}

/// A set's faults, with their positions in its file.
pub(super) fn findings(set: &PalaceSet, text: &SetText) -> impl Iterator<Item = Finding> {
    set.faults().into_iter().map(move |PalaceFault { check, severity, palace, room, message }| {
        let mut finding = text.finding(check, palace, room, message).detail("seed", set.seed);
        finding.severity = severity;
        let Some(palace) = palace.map(|index| &set.palaces[index]) else { return finding };
        let mut finding = finding.detail("palace", palace.number);
        let Some(id) = room else { return finding.subject(palace.title()) };
        finding.message.insert_str(0, &format!("in {}, ", facts::name(palace.number)));
        let room = &palace.rooms[id];
        finding.subject(room.label()).detail("room", id.index()).detail("pool_index", room.pool_index)
    })
}

impl PalaceSet {
    /// Every violation of the rules of a sound palace, under the set's own options.
    pub fn faults(&self) -> Vec<PalaceFault> {
        let mut faults = Vec::new();
        for (index, palace) in self.palaces.iter().enumerate() {
            let (options, adjacency) = (&*self.options, palace.adjacency());
            let mut checker = PalaceChecker { options, palace, index, adjacency, faults: &mut faults };
            checker.length();
            checker.rooms();
            checker.duplicates();
            checker.links();
            checker.cells();
            checker.required_figures();
            // The other rules start from the entrance. Without one, they would only repeat that it is missing.
            if checker.roles() {
                checker.reachability();
                checker.proofs();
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
        let names = |from: &Room, to: &Room| from.linked_room_name.as_ref() == Some(&to.name);
        one.map == other.map
            && one.pool_index != other.pool_index
            && (names(&one.record, &other.record) || names(&other.record, &one.record))
    }
}

struct PalaceChecker<'a> {
    options: &'a Options,
    palace: &'a Palace,
    index: usize,
    adjacency: Adjacency,
    faults: &'a mut Vec<PalaceFault>,
}

impl PalaceChecker<'_> {
    fn report(&mut self, check: &'static Check, room: Option<RoomId>, message: String) {
        self.faults.push(PalaceFault { check, severity: check.severity, palace: Some(self.index), room, message });
    }
}
