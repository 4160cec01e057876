//! A budgeted search over states that a format supplies, for worlds that change as they are played.

use std::{cmp::Reverse, collections::BinaryHeap, hash::Hash};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// The rules of a world: what can be done in a state, and which state results.
pub trait StateSpace {
    /// Everything that matters about a moment of play. Equal states are searched once.
    type State: Eq + Hash;
    /// One action of the player.
    type Step: Clone;

    /// Whether the state is won. The search stops at such a state.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// The steps worth trying in a state.
    fn steps(&self, state: &Self::State) -> Vec<Self::Step>;

    /// The state that a step leads to, or `None` if the step turns out to be impossible.
    fn apply(&self, state: &Self::State, step: &Self::Step) -> Option<Self::State>;

    /// The order in which [`find_route`] tries steps: of all waiting steps, the one with the lowest number is next.
    fn priority(&self, _step: &Self::Step) -> u64 {
        0
    }
}

/// What [`find_route`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SearchOutcome<Step> {
    /// These steps lead to a goal.
    Found(Vec<Step>),
    /// Every state was searched, and none is a goal.
    Impossible,
    /// The budget ran out first.
    OutOfBudget,
}

/// An [`SearchOutcome`] and its cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchResult<Step> {
    /// What was found.
    pub outcome: SearchOutcome<Step>,
    /// How many steps were tried.
    pub tried: usize,
}

/// The states seen so far, each with the step that first led to it. The start is number 0.
struct SearchTree<S: StateSpace> {
    states: IndexSet<S::State, FxBuildHasher>,
    /// For each state but the start: the state before it, and the step between.
    arrivals: Vec<(usize, S::Step)>,
}

impl<S: StateSpace> SearchTree<S> {
    fn new(start: S::State) -> Self {
        Self { states: IndexSet::from_iter([start]), arrivals: Vec::new() }
    }

    /// Adds a state, unless it was seen before.
    fn add(&mut self, from: usize, step: S::Step, state: S::State) {
        if self.states.insert(state) {
            self.arrivals.push((from, step));
        }
    }

    fn route_to(&self, mut number: usize) -> Vec<S::Step> {
        let mut route = Vec::new();
        while let Some((from, step)) = number.checked_sub(1).map(|index| &self.arrivals[index]) {
            route.push(step.clone());
            number = *from;
        }
        route.reverse();
        route
    }
}

/// Looks for a route to a goal, trying at most `budget` steps.
///
/// Steps of equal [`priority`](StateSpace::priority) are tried oldest first, so without priorities the route is a
/// shortest one.
pub fn find_route<S: StateSpace>(space: &S, start: S::State, budget: usize) -> SearchResult<S::Step> {
    let mut tree = SearchTree::<S>::new(start);
    // Each state's untried steps, the next one last. Only that one is in the queue.
    let mut untried: Vec<Vec<S::Step>> = Vec::new();
    let mut queue = BinaryHeap::new();
    let next_of = |steps: &[S::Step], number: usize| steps.last().map(|step| Reverse((space.priority(step), number)));
    let mut tried = 0;
    loop {
        if let Some(state) = tree.states.get_index(untried.len()) {
            if space.is_goal(state) {
                return SearchResult { outcome: SearchOutcome::Found(tree.route_to(untried.len())), tried };
            }
            let mut steps = space.steps(state);
            steps.sort_by_key(|step| space.priority(step));
            steps.reverse();
            queue.extend(next_of(&steps, untried.len()));
            untried.push(steps);
        }
        let Some((from, step)) = queue.pop().and_then(|Reverse((_, from))| Some((from, untried[from].pop()?))) else {
            return SearchResult { outcome: SearchOutcome::Impossible, tried };
        };
        if tried == budget {
            return SearchResult { outcome: SearchOutcome::OutOfBudget, tried };
        }
        tried += 1;
        queue.extend(next_of(&untried[from], from));
        if let Some(state) = space.apply(&tree.states[from], &step) {
            tree.add(from, step, state);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Arrows between numbered places. A step is the place that it leads to.
    struct Arrows(Vec<(u8, u8)>, u8);

    impl StateSpace for Arrows {
        type State = u8;
        type Step = u8;

        fn is_goal(&self, place: &u8) -> bool {
            *place == self.1
        }

        fn steps(&self, place: &u8) -> Vec<u8> {
            self.0.iter().filter(|(from, _)| from == place).map(|&(_, to)| to).collect()
        }

        fn apply(&self, _: &u8, step: &u8) -> Option<u8> {
            Some(*step)
        }
    }

    fn fork() -> Arrows {
        Arrows(vec![(0, 1), (1, 2), (2, 9), (0, 3), (3, 9), (1, 4), (4, 5), (5, 4)], 9)
    }

    #[test]
    fn finds_the_shortest_route_and_the_pit() {
        assert_eq!(find_route(&fork(), 0, 100).outcome, SearchOutcome::Found(vec![3, 9]));
        assert_eq!(find_route(&fork(), 4, 100), SearchResult { outcome: SearchOutcome::Impossible, tried: 2 });
    }

    #[test]
    fn priorities_lead_straight_through_an_endless_space() {
        struct Plane;
        impl StateSpace for Plane {
            type State = (i32, i32);
            type Step = (i32, i32);
            fn is_goal(&self, place: &(i32, i32)) -> bool {
                *place == (30, -20)
            }
            fn steps(&self, &(x, y): &(i32, i32)) -> Vec<(i32, i32)> {
                vec![(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
            }
            fn apply(&self, _: &(i32, i32), step: &(i32, i32)) -> Option<(i32, i32)> {
                Some(*step)
            }
            fn priority(&self, (x, y): &(i32, i32)) -> u64 {
                (x.abs_diff(30) + y.abs_diff(-20)).into()
            }
        }
        assert_eq!(find_route(&Plane, (0, 0), 1000).tried, 50);
        assert_eq!(find_route(&Plane, (0, 0), 49).outcome, SearchOutcome::OutOfBudget);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_budget_makes_a_false_claim(arrows in prop::collection::vec((0..8u8, 0..8u8), 0..20), budget in 0..25usize) {
            let space = Arrows(arrows, 7);
            let limited = find_route(&space, 0, budget);
            prop_assert!(limited.tried <= budget);
            prop_assert!(limited.outcome == SearchOutcome::OutOfBudget || limited == find_route(&space, 0, 100));
        }
    }
}
