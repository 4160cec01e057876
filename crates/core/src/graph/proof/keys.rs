//! Whether the player reaches their goals in whatever order they open doors.
//!
//! Here the player may go back to the start at any time; [traps](super::traps) are a separate question. So every key
//! within reach can be picked up, and all that matters about a moment of play is which doors are open.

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
            // Once the player has more keys than they can spend without opening every door, no order can fail.
            let mut may_fail = |now: WithinReach, spare_keys: u32, doors_left: u32, has_refused: bool| {
                if goals & !now.goals == 0 || spare_keys + u32::from(!has_refused) > doors_left {
                    Next::Skip
                } else if spare_keys == 0 {
                    Next::Stop
                } else {
                    Next::OpenMore
                }
            };
            let Some(end) = search.each_order(0, 0, budget, &mut may_fail)? else { return Ok(None) };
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
    pub fn openable_doors(&self, abilities: Abilities, mut budget: usize) -> Vec<u8> {
        let (mut search, mut openable) = (DoorSearch::new(self, abilities), 0);
        let every_door = search.at_most.doors;
        _ = search.each_order(0, 0, &mut budget, &mut |now, spare_keys, _, _| {
            openable |= if spare_keys > 0 { now.doors } else { 0 };
            if spare_keys == 0 || openable == every_door { Next::Skip } else { Next::OpenMore }
        });
        numbers(openable).collect()
    }
}

/// What the search does after a set of open doors.
enum Next {
    OpenMore,
    /// It tries no larger set.
    Skip,
    Stop,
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

    /// Visits each set of doors that includes `open`, has none of `refused`, and can be opened in some order, once.
    ///
    /// `visit` is given what is within reach, the keys to spare, how many more doors may be opened, and whether any
    /// door is refused. The result is what was within reach when it stopped the search.
    fn each_order(
        &mut self,
        open: Numbers,
        mut refused: Numbers,
        budget: &mut usize,
        visit: &mut impl FnMut(WithinReach, u32, u32, bool) -> Next,
    ) -> Result<Option<WithinReach>, OutOfBudget> {
        *budget = budget.checked_sub(1).ok_or(OutOfBudget)?;
        let now = self.explore(open);
        let spare_keys = now.keys.count_ones() - open.count_ones();
        loop {
            let doors_left = self.at_most.doors & !open & !refused;
            let door = match visit(now, spare_keys, doors_left.count_ones(), refused != 0) {
                Next::Stop => return Ok(Some(now)),
                Next::OpenMore => numbers(now.doors & doors_left).next(),
                Next::Skip => None,
            };
            let Some(door) = door else { return Ok(None) };
            self.opened.push(door);
            if let Some(end) = self.each_order(open | bit(door), refused, budget, visit)? {
                return Ok(Some(end));
            }
            self.opened.pop();
            refused |= bit(door);
        }
    }
}
