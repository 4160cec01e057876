//! A budgeted search over states that a format supplies, for worlds that change as they are played.
//!
//! [`find_route`] stops at the first goal. [`explore`] visits every state, so it also knows those from which no goal
//! can be reached. Neither claims anything about states that its budget left out.

use std::{cmp::Reverse, collections::BinaryHeap, hash::Hash};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// The rules of a world: what can be done in a state, and what comes of it.
pub trait Space {
    /// Everything that matters about a moment of play. Equal states are searched once.
    type State: Eq + Hash;
    /// One thing that the player can do.
    type Step: Clone;

    /// Whether the state is won. No step is taken from one that is.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// The steps worth trying in a state.
    fn steps(&self, state: &Self::State) -> Vec<Self::Step>;

    /// The state that a step leads to, or `None` if it cannot be taken after all.
    fn after(&self, state: &Self::State, step: &Self::Step) -> Option<Self::State>;

    /// How long [`find_route`] puts a step off: of all the steps that wait, the lowest is tried next.
    fn delay(&self, _step: &Self::Step) -> u64 {
        0
    }
}

/// What [`find_route`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<Step> {
    /// These steps lead to a goal.
    Found(Vec<Step>),
    /// Every state was searched, and none is a goal.
    Impossible,
    /// The budget ran out first.
    OutOfBudget,
}

/// An [`Outcome`] and its cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search<Step> {
    /// What was found.
    pub outcome: Outcome<Step>,
    /// How many steps were tried.
    pub tried: usize,
}

/// The states seen so far, each with the step that first led to it. The start is number 0.
struct Tree<S: Space> {
    states: IndexSet<S::State, FxBuildHasher>,
    /// For each state but the start: the state before it, and the step between.
    arrivals: Vec<(usize, S::Step)>,
}

impl<S: Space> Tree<S> {
    fn new(start: S::State) -> Self {
        Self { states: IndexSet::from_iter([start]), arrivals: Vec::new() }
    }

    /// The state's number, and whether it is new.
    fn add(&mut self, from: usize, step: &S::Step, state: S::State) -> (usize, bool) {
        let (number, is_new) = self.states.insert_full(state);
        if is_new {
            self.arrivals.push((from, step.clone()));
        }
        (number, is_new)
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
/// Steps of equal [`delay`](Space::delay) are tried oldest first, so without delays the route is a shortest one.
pub fn find_route<S: Space>(space: &S, start: S::State, budget: usize) -> Search<S::Step> {
    let mut tree = Tree::<S>::new(start);
    // Each state's untried steps, the next one last. Only that one is in the queue.
    let mut untried: Vec<Vec<S::Step>> = Vec::new();
    let mut queue = BinaryHeap::new();
    let next_of = |steps: &[S::Step], number: usize| steps.last().map(|step| Reverse((space.delay(step), number)));
    let mut tried = 0;
    loop {
        if let Some(state) = tree.states.get_index(untried.len()) {
            if space.is_goal(state) {
                return Search { outcome: Outcome::Found(tree.route_to(untried.len())), tried };
            }
            let mut steps = space.steps(state);
            steps.sort_by_key(|step| space.delay(step));
            steps.reverse();
            queue.extend(next_of(&steps, untried.len()));
            untried.push(steps);
        }
        let Some((from, step)) = queue.pop().and_then(|Reverse((_, from))| Some((from, untried[from].pop()?))) else {
            return Search { outcome: Outcome::Impossible, tried };
        };
        if tried == budget {
            return Search { outcome: Outcome::OutOfBudget, tried };
        }
        tried += 1;
        queue.extend(next_of(&untried[from], from));
        if let Some(state) = space.after(&tree.states[from], &step) {
            tree.add(from, &step, state);
        }
    }
}

/// Every state that can be reached, as far as the budget went. States are numbered from the start, nearest first.
pub struct Exploration<S: Space> {
    tree: Tree<S>,
    first_goal: Option<usize>,
    doomed: Vec<bool>,
    is_complete: bool,
}

/// Visits every state that can be reached, trying at most `budget` steps.
pub fn explore<S: Space>(space: &S, start: S::State, budget: usize) -> Exploration<S> {
    let mut tree = Tree::<S>::new(start);
    let (mut goals, mut ways_in) = (Vec::new(), Vec::new());
    let (mut expanded, mut tried) = (0, 0);
    while let Some(state) = tree.states.get_index(expanded) {
        let steps = if space.is_goal(state) {
            goals.push(expanded);
            Vec::new()
        } else {
            space.steps(state)
        };
        tried += steps.len();
        if tried > budget {
            break;
        }
        for step in steps {
            if let Some(state) = space.after(&tree.states[expanded], &step) {
                ways_in.push((tree.add(expanded, &step, state).0, expanded));
            }
        }
        expanded += 1;
    }
    let (count, first_goal) = (tree.states.len(), goals.first().copied());
    // A state that was not expanded might lead to a goal, so it gives hope as a goal does.
    let mut hopeful: Vec<usize> = goals.into_iter().chain(expanded..count).collect();
    let mut doomed = vec![true; count];
    ways_in.sort_unstable();
    while let Some(number) = hopeful.pop() {
        if std::mem::take(&mut doomed[number]) {
            let sources = &ways_in[ways_in.partition_point(|&(to, _)| to < number)..];
            hopeful.extend(sources.iter().take_while(|&&(to, _)| to == number).map(|&(_, from)| from));
        }
    }
    Exploration { tree, first_goal, doomed, is_complete: expanded == count }
}

impl<S: Space> Exploration<S> {
    /// Whether the budget sufficed for every state.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The states, in the order of their numbers.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &S::State> {
        self.tree.states.iter()
    }

    /// The state with this number.
    pub fn state(&self, number: usize) -> &S::State {
        &self.tree.states[number]
    }

    /// A shortest route from the start to a state.
    pub fn route_to(&self, number: usize) -> Vec<S::Step> {
        self.tree.route_to(number)
    }

    /// A shortest route to a goal, or why there is none.
    pub fn outcome(&self) -> Outcome<S::Step> {
        match self.first_goal {
            Some(goal) => Outcome::Found(self.route_to(goal)),
            None if self.is_complete => Outcome::Impossible,
            None => Outcome::OutOfBudget,
        }
    }

    /// The numbers of the states from which it is proven that no goal can be reached, nearest first.
    pub fn doomed(&self) -> impl Iterator<Item = usize> {
        (0..self.doomed.len()).filter(|&number| self.doomed[number])
    }

    /// The doomed states whose shortest route is doomed by its last step alone.
    pub fn traps(&self) -> impl Iterator<Item = usize> {
        self.doomed().filter(|&number| number > 0 && !self.doomed[self.tree.arrivals[number - 1].0])
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Arrows between numbered places. A step is the place that it leads to.
    struct Arrows(Vec<(u8, u8)>, u8);

    impl Space for Arrows {
        type State = u8;
        type Step = u8;

        fn is_goal(&self, place: &u8) -> bool {
            *place == self.1
        }

        fn steps(&self, place: &u8) -> Vec<u8> {
            self.0.iter().filter(|(from, _)| from == place).map(|&(_, to)| to).collect()
        }

        fn after(&self, _: &u8, step: &u8) -> Option<u8> {
            Some(*step)
        }
    }

    fn fork() -> Arrows {
        Arrows(vec![(0, 1), (1, 2), (2, 9), (0, 3), (3, 9), (1, 4), (4, 5), (5, 4)], 9)
    }

    #[test]
    fn finds_the_shortest_route_and_the_pit() {
        assert_eq!(find_route(&fork(), 0, 100).outcome, Outcome::Found(vec![3, 9]));
        assert_eq!(find_route(&fork(), 4, 100), Search { outcome: Outcome::Impossible, tried: 2 });
        let all = explore(&fork(), 0, 100);
        assert_eq!(all.doomed().map(|number| *all.state(number)).collect::<Vec<_>>(), [4, 5]);
        assert_eq!(all.traps().map(|number| all.route_to(number)).collect::<Vec<_>>(), [[1, 4]]);
    }

    #[test]
    fn delays_lead_straight_through_an_endless_space() {
        struct Plane;
        impl Space for Plane {
            type State = (i32, i32);
            type Step = (i32, i32);
            fn is_goal(&self, place: &(i32, i32)) -> bool {
                *place == (30, -20)
            }
            fn steps(&self, &(x, y): &(i32, i32)) -> Vec<(i32, i32)> {
                vec![(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
            }
            fn after(&self, _: &(i32, i32), step: &(i32, i32)) -> Option<(i32, i32)> {
                Some(*step)
            }
            fn delay(&self, (x, y): &(i32, i32)) -> u64 {
                (x.abs_diff(30) + y.abs_diff(-20)).into()
            }
        }
        assert_eq!(find_route(&Plane, (0, 0), 1000).tried, 50);
        assert_eq!(find_route(&Plane, (0, 0), 49).outcome, Outcome::OutOfBudget);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_budget_makes_a_false_claim(arrows in prop::collection::vec((0..8u8, 0..8u8), 0..20), budget in 0..25usize) {
            let space = Arrows(arrows, 7);
            let part = explore(&space, 0, budget);
            let doomed: Vec<usize> = part.doomed().collect();
            for (number, &place) in part.states().enumerate() {
                let is_lost = find_route(&space, place, 100).outcome == Outcome::Impossible;
                if part.is_complete() || doomed.contains(&number) {
                    prop_assert_eq!(doomed.contains(&number), is_lost);
                }
            }
            prop_assert_eq!(explore(&space, 0, 100).outcome(), find_route(&space, 0, 100).outcome);
        }
    }
}
