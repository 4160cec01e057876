use std::collections::VecDeque;

use super::{PlaceGraph, Step};
use crate::graph::{PlaceId, StepId};

impl<L> PlaceGraph<L> {
    /// The fewest steps from a place that all pass `is_possible`, and of which the last passes `is_last`.
    pub fn route(
        &self,
        from: PlaceId,
        is_possible: impl Fn(&Step<L>) -> bool,
        is_last: impl Fn(StepId) -> bool,
    ) -> Option<Vec<StepId>> {
        let steps_from = self.steps_by_place();
        let mut arrivals: Vec<Option<StepId>> = vec![None; self.places];
        let mut waiting = VecDeque::from([from]);
        while let Some(place) = waiting.pop_front() {
            for id in steps_from.of(place).filter(|&id| is_possible(&self.steps[id])) {
                let to = self.steps[id].to;
                if is_last(id) {
                    let mut route: Vec<StepId> =
                        std::iter::successors(Some(id), |&later| arrivals[self.steps[later].from]).collect();
                    route.reverse();
                    return Some(route);
                } else if to != from && arrivals[to].is_none() {
                    arrivals[to] = Some(id);
                    waiting.push_back(to);
                }
            }
        }
        None
    }
}
