//! The facts of a relaxed game, and the plan that follows from them.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::Relaxation;
use crate::{
    model::{CharacterId, DoorId, ItemId, Objective, RoomId, TriggerId},
    rules::Action,
};

/// A position in `Relaxation::facts`.
pub(super) type FactId = u32;
pub(super) const GIVEN: FactId = 0;

/// Something that a win may depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fact {
    /// Joins other facts, and costs nothing.
    Conjunction,
    Has(ItemId),
    Take(ItemId),
    Deliver(ItemId),
    Unlock(DoorId),
    Fire(TriggerId),
    Kill(CharacterId),
    EndPhase,
    /// An action that a condition asks for.
    Do(Action),
    /// Putting an item down, in this room or in any.
    Leave(ItemId, Option<RoomId>),
}

/// What something takes: earlier facts, and then steps of the player.
#[derive(Clone, Default)]
pub(crate) struct Support {
    pub(super) premises: SmallVec<[FactId; 4]>,
    steps: Vec<Fact>,
}

impl Support {
    pub(super) fn and(mut self, other: impl Into<Self>) -> Self {
        let other = other.into();
        self.premises.extend(other.premises);
        self.steps.extend(other.steps);
        self
    }

    pub(super) fn then(mut self, step: Fact) -> Self {
        self.steps.push(step);
        self
    }

    pub(super) fn doing(self, action: Action) -> Self {
        self.then(Fact::Do(action))
    }
}

impl From<FactId> for Support {
    fn from(fact: FactId) -> Self {
        Self { premises: smallvec![fact], steps: Vec::new() }
    }
}

impl FromIterator<Self> for Support {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), Self::and)
    }
}

/// How the relaxed game reaches its target.
#[derive(Clone, Copy)]
pub(super) struct Finish<'a> {
    pub fact: FactId,
    pub phase: usize,
    /// The room that it ends in, unless a trigger ends it.
    pub objective: Option<&'a Objective>,
}

/// The facts that the relaxed win depends on.
pub(crate) struct Plan<'w> {
    pub facts: FxHashSet<Fact>,
    /// How soon the plan uses each item: lower is sooner.
    pub due: FxHashMap<ItemId, u32>,
    /// How much is left to do.
    pub size: u64,
    /// The objective of the current phase, unless a trigger ends the game in it.
    pub objective: Option<&'w Objective>,
    /// Whether the game ends in the current phase.
    pub is_final: bool,
}

impl<'a> Relaxation<'a> {
    pub(super) fn add(&mut self, fact: Fact, support: impl Into<Support>) -> FactId {
        let Support { mut premises, steps } = support.into();
        let first = self.facts.len() as FactId;
        self.facts.extend(steps.into_iter().map(|step| (step, premises.clone())));
        premises.extend(first..self.facts.len() as FactId);
        self.facts.push((fact, premises));
        self.facts.len() as FactId - 1
    }

    pub fn plan(&self) -> Option<Plan<'a>> {
        let Finish { fact, phase, objective } = self.finish?;
        let mut is_needed = vec![false; self.facts.len()];
        is_needed[fact as usize] = true;
        let (mut facts, mut due) = (FxHashSet::default(), FxHashMap::default());
        // A fact depends only on earlier facts.
        for (index, (fact, premises)) in self.facts.iter().enumerate().rev() {
            if is_needed[index] {
                facts.insert(*fact);
                for &ground in premises {
                    is_needed[ground as usize] = true;
                    if let Fact::Has(item) | Fact::Take(item) = self.facts[ground as usize].0 {
                        due.insert(item, index as u32);
                    }
                }
            }
        }
        let is_final = phase == self.state.phase;
        let objective = if is_final { objective } else { self.world.game.endpoint(self.state.phase) };
        let work =
            facts.iter().filter(|fact| !matches!(fact, Fact::Conjunction | Fact::Has(_) | Fact::EndPhase)).count();
        Some(Plan { size: (work + phase - self.state.phase) as u64, facts, due, objective, is_final })
    }
}
