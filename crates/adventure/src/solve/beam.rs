//! Looks for a route that food and water last for, by keeping only the best-fed states at each stage of the plan.

use std::{cmp::Reverse, collections::BinaryHeap};

use roomwright_core::search::{SearchOutcome, SearchResult, StateSpace};
use rustc_hash::FxHashMap;

use super::space::{SearchSpace, Step};
use crate::{model::Meters, rules::State};

/// How many moves a planned step is assumed to cost.
const MOVES_OF_A_STEP: i64 = 3;
const MAX_EXTRA_ROUNDS: usize = 16;

fn without_meters(state: &State) -> (Meters, State) {
    let mut key = state.clone();
    (std::mem::take(&mut key.meters), key)
}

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
    let (mut expanded, mut extra_rounds) = (0, 0);
    while tried < budget {
        let Some((_, Reverse(from))) = stages[stage as usize].pop().filter(|_| expanded < width) else {
            // Dropping what is needed later makes a plan grow again, so a stage may take several rounds.
            let is_stuck = stages[..stage as usize].iter().all(BinaryHeap::is_empty);
            if is_stuck && (stages[stage as usize].is_empty() || extra_rounds == MAX_EXTRA_ROUNDS) {
                break;
            }
            (stage, extra_rounds, expanded) = (stage - u64::from(!is_stuck), extra_rounds + usize::from(is_stuck), 0);
            continue;
        };
        let (meters, key) = without_meters(&nodes[from].0);
        let is_outdone = best.get(&key).is_some_and(|known| *known != meters && known.covers(meters));
        let Some((size, offers)) = (!is_outdone).then(|| space.offers(&nodes[from].0)).flatten() else { continue };
        (expanded, tried) = (expanded + 1, tried + 1 + offers.len() / 8);
        for (is_planned, step) in offers {
            let Some(state) = space.apply(&nodes[from].0, &step) else { continue };
            let (meters, key) = without_meters(&state);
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
