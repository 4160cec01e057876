//! Proofs about a world of places, in which steps need abilities and locked doors use up keys.
//!
//! A format lowers its rooms to a [`PlaceGraph`]. [`traps`](PlaceGraph::traps) then says whether the player can always
//! return to the start, and [`dead_end`](PlaceGraph::dead_end) whether they reach their goals however they spend keys.

mod keys;
mod route;
mod traps;

pub use keys::DeadEnd;
pub use traps::Trap;

use super::{PlaceId, Requirement, StepId};

/// How many doors, keys and goals a graph may have. Each kind is numbered from 0.
pub const MAX_NUMBERED: usize = u128::BITS as usize;

/// What a step does. Only a walk leads to another place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Goes to another place.
    Walk,
    /// Spends a key on this door, which then stays open. Wherever a step needs a door, another must unlock it.
    Unlock(u8),
    /// Picks up this key, once. Any key opens any door.
    TakeKey(u8),
    /// Reaches this goal.
    Reach(u8),
}

/// One thing that the player can do in a place.
#[derive(Clone, Copy, Debug)]
pub struct Step<L> {
    /// Where the player is before it.
    pub from: PlaceId,
    /// Where the player is after it.
    pub to: PlaceId,
    /// The ability sets that can take it.
    pub needs: Requirement,
    /// The door that must be open, if any.
    pub door: Option<u8>,
    /// What it does.
    pub action: Action,
    /// Whether it is known to end at the start, or to let whoever takes it go straight back. If in doubt, `false` is only slower.
    pub is_safe: bool,
    /// What it stands for in the format's own terms.
    pub label: L,
}

/// The places where the player can be, and the steps that they can take there.
#[derive(Clone, Debug)]
pub struct PlaceGraph<L> {
    /// Where the player starts, with no key and every door locked. A player who is here is not trapped.
    pub start: PlaceId,
    /// How many places there are.
    pub places: usize,
    /// The steps, in any order. A [`StepId`] is an index into this list.
    pub steps: Vec<Step<L>>,
}

/// A proof needed more work than it was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfBudget;

/// A set of doors, of keys or of goals, with one bit for each.
type Numbers = u128;

#[inline]
const fn bit(number: u8) -> Numbers {
    1 << number
}

/// Which way ability sets move along steps.
#[derive(Clone, Copy)]
enum Direction {
    Forward,
    Backward,
}

impl<L> PlaceGraph<L> {
    /// A graph without places. The first place that is added is the start, unless that field is changed.
    pub fn with_capacity(steps: usize) -> Self {
        Self { start: PlaceId(0), places: 0, steps: Vec::with_capacity(steps) }
    }

    /// Adds a place with no steps.
    #[inline]
    pub fn add_place(&mut self) -> PlaceId {
        self.places += 1;
        PlaceId(self.places - 1)
    }

    /// For each place, the ability sets that reach it. `is_open` gives the sets for which a door is open.
    pub fn reach(&self, is_open: impl Fn(u8) -> Requirement) -> Vec<Requirement> {
        self.spread(&[self.start], Direction::Forward, is_open)
    }

    /// For each place, the ability sets that get from it to one of the targets.
    fn way_to(&self, targets: &[PlaceId], is_open: impl Fn(u8) -> Requirement) -> Vec<Requirement> {
        self.spread(targets, Direction::Backward, is_open)
    }

    /// Moves ability sets from the origins along the steps, until no place gains a set. Truth tables do this for all 256 sets at once.
    #[inline(always)]
    fn spread(
        &self,
        origins: &[PlaceId],
        direction: Direction,
        is_open: impl Fn(u8) -> Requirement,
    ) -> Vec<Requirement> {
        let mut sets = vec![Requirement::NEVER; self.places];
        origins.iter().for_each(|&origin| sets[origin] = Requirement::ALWAYS);
        let mut follow = |step: &Step<L>| {
            let (near, far) = match direction {
                Direction::Forward => (step.from, step.to),
                Direction::Backward => (step.to, step.from),
            };
            let gained = sets[near] & step.needs_with(&is_open) & !sets[far];
            sets[far] |= gained;
            gained
        };
        // Going through the list in both directions takes few rounds, whatever its order.
        let never = Requirement::NEVER;
        while !self.steps.iter().fold(never, |gained, step| gained | follow(step)).is_never()
            && !self.steps.iter().rfold(never, |gained, step| gained | follow(step)).is_never()
        {}
        sets
    }

    fn steps_by_place(&self) -> StepsByPlace {
        let mut lists = StepsByPlace { first: vec![None; self.places], next: vec![None; self.steps.len()] };
        for id in StepId::all(self.steps.len()).rev() {
            lists.next[id] = lists.first[self.steps[id].from].replace(id);
        }
        lists
    }
}

/// For each place, a linked list of the steps that start there.
struct StepsByPlace {
    first: Vec<Option<StepId>>,
    next: Vec<Option<StepId>>,
}

impl StepsByPlace {
    fn of(&self, place: PlaceId) -> impl Iterator<Item = StepId> {
        std::iter::successors(self.first[place], |&id| self.next[id])
    }
}

impl<L> Step<L> {
    /// The ability sets that can take it. `is_open` gives the sets for which a door is open.
    #[inline]
    pub fn needs_with(&self, is_open: impl Fn(u8) -> Requirement) -> Requirement {
        self.door.map_or(self.needs, |door| self.needs & is_open(door))
    }
}
