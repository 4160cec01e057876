//! Whether the player reaches their goals in whatever order they open doors.
//!
//! Here the player may go back to the start at any time; [traps](super::traps) are a separate question. So every key
//! within reach can be picked up, and all that matters about a moment of play is which doors are open.

use rustc_hash::FxHashSet;

use super::{Action, Numbers, OutOfBudget, PlaceGraph, bit};
use crate::graph::{Abilities, PlaceId, Requirement};

/// A moment of play after which a goal can no longer be reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeadEnd {
    /// The player's abilities.
    pub abilities: Abilities,
    /// A goal that is out of reach.
    pub goal: u8,
    /// The doors that the player has spent all their keys on, in order.
    pub opened: Vec<u8>,
    /// The doors within reach that are still locked. It is empty if no number of keys would help.
    pub locked: Vec<u8>,
    /// For each place, whether it is within reach.
    pub is_reached: Vec<bool>,
}

/// What is within reach while some doors are open.
#[derive(Clone, Copy, Default)]
struct WithinReach {
    keys: Numbers,
    doors: Numbers,
    goals: Numbers,
}

/// The search for one set of abilities.
struct DoorSearch {
    start: PlaceId,
    /// The steps that these abilities allow.
    steps: Vec<(PlaceId, PlaceId, Option<u8>, Action)>,
    /// For each place, how many of `opened` it took to reach it.
    depths: Vec<u8>,
    opened: Vec<u8>,
    /// What is within reach when every door is open.
    at_most: WithinReach,
}

const UNREACHED: u8 = u8::MAX;

fn numbers(mut set: Numbers) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(lowest)
    })
}

impl<L> PlaceGraph<L> {
    /// Divides ability sets into classes that can take the same steps, and gives the first set of each class too.
    pub fn classes(&self, mut sets: Requirement) -> impl Iterator<Item = (Abilities, Requirement)> {
        std::iter::from_fn(move || {
            let first = sets.first()?;
            let alike = |needs: Requirement| if needs.is_met_by(first) { needs } else { !needs };
            let class = self.steps.iter().fold(sets, |class, step| class & alike(step.needs));
            sets &= !class;
            Some((first, class))
        })
    }

    /// A way for a player with these abilities to miss one of the goals, if there is any.
    ///
    /// Each set of open doors that is tried is taken from `budget`.
    pub fn dead_end(
        &self,
        abilities: Abilities,
        goals: impl IntoIterator<Item = u8>,
        budget: &mut usize,
    ) -> Result<Option<DeadEnd>, OutOfBudget> {
        let goals = goals.into_iter().fold(0, |set, goal| set | bit(goal));
        let mut search = DoorSearch::new(self, abilities);
        let end = if goals & !search.at_most.goals != 0 {
            WithinReach { doors: 0, ..search.at_most }
        } else {
            let Some(end) = search.failing_order(goals, 0, 0, budget)? else { return Ok(None) };
            end
        };
        Ok(Some(DeadEnd {
            abilities,
            goal: (goals & !end.goals).trailing_zeros() as u8,
            locked: numbers(end.doors).filter(|door| !search.opened.contains(door)).collect(),
            is_reached: search.depths.iter().map(|&depth| depth != UNREACHED).collect(),
            opened: search.opened,
        }))
    }

    /// The doors that a player with these abilities can open, if they choose well. Those found within `budget`.
    pub fn openable_doors(&self, abilities: Abilities, budget: usize) -> Vec<u8> {
        let mut openable = 0;
        DoorSearch::new(self, abilities).add_openable(0, &mut openable, &mut FxHashSet::default(), budget);
        numbers(openable).collect()
    }
}

impl DoorSearch {
    fn new<L>(graph: &PlaceGraph<L>, abilities: Abilities) -> Self {
        let mut steps = Vec::with_capacity(graph.steps.len());
        let allowed = graph.steps.iter().filter(|step| step.needs.is_met_by(abilities));
        steps.extend(allowed.map(|step| (step.from, step.to, step.door, step.action)));
        let depths = vec![UNREACHED; graph.places];
        let mut search = Self { start: graph.start, steps, depths, opened: Vec::new(), at_most: Default::default() };
        search.at_most = search.explore(Numbers::MAX);
        search
    }

    /// Goes everywhere that the open doors allow. The places that fewer of `opened` led to stay reached.
    fn explore(&mut self, open: Numbers) -> WithinReach {
        let depth = self.opened.len() as u8;
        self.depths.iter_mut().for_each(|own| *own = if *own < depth { *own } else { UNREACHED });
        self.depths[self.start] = 0;
        let (mut found, mut has_grown) = (WithinReach::default(), true);
        while std::mem::take(&mut has_grown) {
            for &(from, to, door, action) in &self.steps {
                match action {
                    _ if self.depths[from] == UNREACHED => {}
                    _ if door.is_some_and(|door| open & bit(door) == 0) => {}
                    Action::Walk if self.depths[to] != UNREACHED => {}
                    Action::Walk => (self.depths[to], has_grown) = (depth, true),
                    Action::Unlock(door) => found.doors |= bit(door),
                    Action::TakeKey(key) => found.keys |= bit(key),
                    Action::Reach(goal) => found.goals |= bit(goal),
                }
            }
        }
        found
    }

    /// What is within reach after the player has opened more doors, none of `refused`, and has no key and not all goals.
    ///
    /// The search ends when the keys run out. Until then the order of doors does not matter, so it tries each set once.
    fn failing_order(
        &mut self,
        goals: Numbers,
        open: Numbers,
        mut refused: Numbers,
        budget: &mut usize,
    ) -> Result<Option<WithinReach>, OutOfBudget> {
        *budget = budget.checked_sub(1).ok_or(OutOfBudget)?;
        let now = self.explore(open);
        let spare_keys = now.keys.count_ones() - open.count_ones();
        loop {
            let doors_left = self.at_most.doors & !open & !refused;
            // Once the player has more keys than they can spend without opening every door, no order can fail.
            if goals & !now.goals == 0 || spare_keys + u32::from(refused == 0) > doors_left.count_ones() {
                return Ok(None);
            } else if spare_keys == 0 {
                return Ok(Some(now));
            }
            let Some(door) = numbers(now.doors & doors_left).next() else { return Ok(None) };
            self.opened.push(door);
            if let Some(end) = self.failing_order(goals, open | bit(door), refused, budget)? {
                return Ok(Some(end));
            }
            self.opened.pop();
            refused |= bit(door);
        }
    }

    /// Adds each door that the player can reach with a key to spare, after opening the doors of `open` and any others.
    fn add_openable(&mut self, open: Numbers, openable: &mut Numbers, tried: &mut FxHashSet<Numbers>, budget: usize) {
        if *openable == self.at_most.doors || tried.len() == budget || !tried.insert(open) {
            return;
        }
        let now = self.explore(open);
        if now.keys.count_ones() > open.count_ones() {
            *openable |= now.doors;
            for door in numbers(now.doors & !open) {
                self.opened.push(door);
                self.add_openable(open | bit(door), openable, tried, budget);
                self.opened.pop();
            }
        }
    }
}
