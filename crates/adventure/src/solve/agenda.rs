//! What an outlook has yet to look at, so that a long chain of puzzles is not gone through again for each link.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::model::{CharacterId, FlagId, RoomId};

/// Something whose lack holds a trigger or a character up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Lack<'w> {
    Room(RoomId),
    Meeting(CharacterId),
    Item(&'w str),
    Flag(FlagId),
    /// A weapon or a remedy.
    Arms,
}

/// Triggers or characters, each either due for a look or set aside until something that it lacks turns up.
pub(super) struct Agenda<'w, Id> {
    due: BTreeSet<Id>,
    set_aside: FxHashMap<Lack<'w>, SmallVec<[Id; 2]>>,
}

impl<'w, Id: Copy + Ord> Agenda<'w, Id> {
    pub fn new(due: impl IntoIterator<Item = Id>) -> Self {
        Self { due: due.into_iter().collect(), set_aside: FxHashMap::default() }
    }

    /// Takes off the first that is due after `last`. Earlier ones wait for the next round.
    pub fn next_after(&mut self, last: Option<Id>) -> Option<Id> {
        let next = *last.map_or(self.due.first(), |last| self.due.range(last..).find(|&&id| id != last))?;
        self.due.take(&next)
    }

    pub fn set_aside(&mut self, id: Id, lack: Lack<'w>) {
        self.set_aside.entry(lack).or_default().push(id);
    }

    pub fn supply(&mut self, lack: Lack<'w>) {
        if !self.set_aside.is_empty() {
            self.due.extend(self.set_aside.remove(&lack).into_iter().flatten());
        }
    }
}
