//! Looks for a route that food and water last for, by keeping only the best-fed states at each stage of the plan.

use std::{cmp::Reverse, collections::BinaryHeap};

use roomwright_core::search::{SearchOutcome, SearchResult, StateSpace};
use rustc_hash::FxHashMap;

use super::space::{SearchSpace, Step};
use crate::{model::Meters, rules::State};

/// How many moves a planned step is assumed to cost.
const MOVES_OF_A_STEP: i64 = 3;

/// Expands at most `width` states for each size of the plan. It never proves that there is no route.
pub(super) fn find_route(space: &SearchSpace<'_>, start: &State, width: usize, budget: usize) -> SearchResult<Step> {
    let world = space.world;
    let endurance = |state: &State| {
        let stores =
            state.carried().filter_map(|item| world[item].meter_gains()).fold(state.meters, Meters::with_gains_of);
        world.game.endurance(stores).unwrap_or(0).min(u32::MAX.into()) as i64
    };
    // Each state, with the one before it and the step between.
    let mut nodes: Vec<(State, Option<(usize, Step)>)> = vec![(start.clone(), None)];
    let (mut best, mut tried) = (FxHashMap::<State, Meters>::default(), 0);
    let Some((mut stage, _)) = space.offers(start) else {
        return SearchResult { outcome: SearchOutcome::OutOfBudget, tried };
    };
    let mut stages = vec![BinaryHeap::new(); stage as usize + 1];
    stages[stage as usize].push((0, Reverse(0)));
    let mut expanded = 0;
    while tried < budget {
        let Some((_, Reverse(from))) = stages[stage as usize].pop().filter(|_| expanded < width) else {
            let Some(next) = stage.checked_sub(1) else { break };
            // The states that were cut off stay as a reserve, in case all those ahead of them fail.
            let left = std::mem::take(&mut stages[stage as usize]);
            stages[next as usize].extend(left.into_iter().map(|(rank, node)| (rank - MOVES_OF_A_STEP * 4, node)));
            (stage, expanded) = (next, 0);
            continue;
        };
        let Some((size, offers)) = space.offers(&nodes[from].0) else { continue };
        (expanded, tried) = (expanded + 1, tried + 1 + offers.len() / 4);
        for (is_planned, step) in offers {
            let Some(state) = space.apply(&nodes[from].0, &step) else { continue };
            let (meters, mut key) = (state.meters, state.clone());
            key.meters = Meters::default();
            if space.is_goal(&state) {
                let earlier = std::iter::successors(nodes[from].1.as_ref(), |(before, _)| nodes[*before].1.as_ref());
                let mut steps: Vec<Step> = [step].into_iter().chain(earlier.map(|(_, step)| step.clone())).collect();
                steps.reverse();
                return SearchResult { outcome: SearchOutcome::Found(steps), tried: tried.min(budget) };
            } else if best.get(&key).is_none_or(|known| !known.covers(meters)) {
                best.insert(key, meters);
                let left = size.saturating_sub(is_planned.into());
                let rank = endurance(&state) - left.saturating_sub(stage) as i64 * MOVES_OF_A_STEP;
                stages[left.min(stage) as usize].push((rank, Reverse(nodes.len())));
                nodes.push((state, Some((from, step))));
            }
        }
    }
    SearchResult { outcome: SearchOutcome::OutOfBudget, tried: tried.min(budget) }
}
