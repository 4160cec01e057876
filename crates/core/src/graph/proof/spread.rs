//! Moves ability sets along a graph's walks. Truth tables do this for all 256 sets at once.

use super::{PlaceGraph, Step};
use crate::graph::{PlaceId, Requirement};

/// Which way ability sets move along steps.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    Forward,
    Backward,
}

/// The end of a list.
const NONE: u32 = u32::MAX;

/// For each place and direction, a linked list of the steps that lead to another place.
pub(super) struct Walks<'a, L> {
    steps: &'a [Step<L>],
    first: Vec<[u32; 2]>,
    next: Vec<[u32; 2]>,
    /// The places that have gained sets which are not passed on yet.
    waiting: Vec<PlaceId>,
}

impl<'a, L> Walks<'a, L> {
    pub fn of(graph: &'a PlaceGraph<L>) -> Self {
        let mut first = vec![[NONE; 2]; graph.places];
        let link = |(index, step): (u32, &Step<L>)| match step.from == step.to {
            true => [NONE; 2],
            false => {
                [std::mem::replace(&mut first[step.from][0], index), std::mem::replace(&mut first[step.to][1], index)]
            }
        };
        let next = (0..).zip(&graph.steps).map(link).collect();
        Self { steps: &graph.steps, first, next, waiting: Vec::with_capacity(2 * graph.places) }
    }

    /// For each place, the sets that get there from one of the origins, or backward, from there to one of them.
    #[inline(always)]
    pub fn spread(
        &mut self,
        origins: &[PlaceId],
        direction: Direction,
        is_open: impl Fn(u8) -> Requirement,
    ) -> Vec<Requirement> {
        let mut sets = vec![Requirement::NEVER; self.first.len()];
        origins.iter().for_each(|&origin| sets[origin] = Requirement::ALWAYS);
        self.waiting.clear();
        self.waiting.extend(origins);
        self.pass_on(&mut sets, direction, is_open, |_, here| Some(here));
        sets
    }

    /// Those of `stuck` that cannot get back to where a step began, nor to a place that they are `free` to leave from.
    /// Only the step's own door is open. `sets` is working memory, in which every place has no set.
    pub fn stuck_after(
        &mut self,
        step: &Step<L>,
        mut stuck: Requirement,
        free: &[Requirement],
        sets: &mut [Requirement],
    ) -> Requirement {
        sets[step.to] = stuck;
        self.waiting.clear();
        self.waiting.push(step.to);
        let is_open = |door| (step.door == Some(door)).into();
        self.pass_on(sets, Direction::Forward, is_open, |place, here| {
            stuck &= !if place == step.from { here } else { here & free[place] };
            (!stuck.is_never()).then(|| here & stuck)
        });
        self.waiting.iter().for_each(|&place| sets[place] = Requirement::NEVER);
        stuck
    }

    /// Goes on from the waiting places, nearest first. `visit` gives the sets that go on from a place, or `None` to stop.
    #[inline(always)]
    fn pass_on(
        &mut self,
        sets: &mut [Requirement],
        direction: Direction,
        is_open: impl Fn(u8) -> Requirement,
        mut visit: impl FnMut(PlaceId, Requirement) -> Option<Requirement>,
    ) {
        let mut done = 0;
        while let Some(&place) = self.waiting.get(done) {
            done += 1;
            let Some(here) = visit(place, sets[place]) else { return };
            let mut index = self.first[place][direction as usize] as usize;
            while let Some(step) = self.steps.get(index) {
                let far = match direction {
                    Direction::Forward => step.to,
                    Direction::Backward => step.from,
                };
                let gained = here & step.needs_with(&is_open) & !sets[far];
                if !gained.is_never() {
                    sets[far] |= gained;
                    self.waiting.push(far);
                }
                index = self.next[index][direction as usize] as usize;
            }
        }
    }
}
