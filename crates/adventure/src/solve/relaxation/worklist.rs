//! What a relaxation still has to examine, so that a long chain of puzzles is not examined again for each puzzle.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::model::{CharacterId, FlagId, RoomId};

/// Something that a trigger or a character is waiting for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Dependency<'w> {
    Room(RoomId),
    Meeting(CharacterId),
    Item(&'w str),
    Flag(FlagId),
    /// A weapon or a health item.
    Arms,
    /// Any progress at all.
    Anything,
}

/// Triggers or characters. Each is either due, or set aside until one of its dependencies is supplied.
pub(super) struct Worklist<'w, Id> {
    due: BTreeSet<Id>,
    set_aside: FxHashMap<Dependency<'w>, SmallVec<[Id; 2]>>,
}

impl<'w, Id: Copy + Ord> Worklist<'w, Id> {
    pub fn new(due: impl IntoIterator<Item = Id>) -> Self {
        Self { due: due.into_iter().collect(), set_aside: FxHashMap::default() }
    }

    /// Removes the first id that is due after `last`. Earlier ids wait for the next round.
    pub fn next_after(&mut self, last: Option<Id>) -> Option<Id> {
        let next = *last.map_or(self.due.first(), |last| self.due.range(last..).find(|&&id| id != last))?;
        self.due.take(&next)
    }

    pub fn set_aside(&mut self, id: Id, dependency: Dependency<'w>) {
        self.set_aside.entry(dependency).or_default().push(id);
    }

    pub fn supply(&mut self, dependency: Dependency<'w>) {
        if !self.set_aside.is_empty() {
            self.due.extend(self.set_aside.remove(&dependency).into_iter().flatten());
        }
    }
}
