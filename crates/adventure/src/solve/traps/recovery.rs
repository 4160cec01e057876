//! Decides whether the game can still be won after a risky step. Most leave the rest of the route as good as it was.

use super::{TrapSearch, commands::inverse};
use crate::{
    model::Meters,
    rules::{Action, State, Status},
    solve::{
        GameOutcome, explain,
        tasks::{Simulation, Task},
    },
};

/// How many tasks are replayed before the relaxation is asked.
const QUICK_REPLAY: usize = 2;
/// The most steps of one search, as a part of the budget for all.
const SHARE_OF_A_SEARCH: usize = 8;

impl TrapSearch<'_> {
    /// Decides without a search, if that is possible. `before` is the state on the route from which `run` started.
    pub(super) fn quick_outcome(&mut self, before: &State, run: &Simulation<'_>, rest: &[Task]) -> GameOutcome {
        let (solver, world, after) = (self.solver, self.solver.world, &run.state);
        let won = GameOutcome::Route(Vec::new());
        let undone = || after.after(world, inverse(world, before, *run.actions.last()?)?);
        let Some(undone) = (after != before).then(undone).filter(|undone| undone.as_ref() != Some(before)) else {
            return won;
        };
        // What was picked up on the side would be in the way of the route's own load.
        let mut tidied = undone.unwrap_or_else(|| after.clone());
        for item in tidied.carried().filter(|&item| !before.carries(item)).collect::<Vec<_>>() {
            tidied = tidied.after(world, Action::Drop(item)).unwrap_or(tidied);
        }
        let starts = if tidied == *after { vec![after] } else { vec![&tidied, after] };
        if starts.iter().any(|start| self.replay_wins(start, &rest[..rest.len().min(QUICK_REPLAY)])) {
            return won;
        } else if let Some(why) = explain::why_lost(&solver.relax(after)) {
            return GameOutcome::Lost(why);
        }
        for start in starts {
            if self.budget > 0 && self.replay_wins(start, rest) {
                return won;
            }
            self.budget = self.budget.saturating_sub(rest.len().div_ceil(8));
        }
        GameOutcome::Unknown
    }

    /// Searches from a state, unless the rest of the route leads to one that an earlier search has won from.
    pub(super) fn searched_outcome(&mut self, state: &State, rest: &[Task]) -> GameOutcome {
        if self.budget == 0 {
            return GameOutcome::Unknown;
        } else if self.replay_wins(state, rest) {
            return GameOutcome::Route(Vec::new());
        }
        let allowance = (self.whole_budget / SHARE_OF_A_SEARCH).max(self.solver.straight_budget() * 4);
        let (outcome, tried) = self.solver.search(state, self.budget.min(allowance));
        self.budget = self.budget.saturating_sub(tried + 1);
        if let GameOutcome::Route(tasks) = &outcome {
            self.replay_wins(state, tasks);
        }
        outcome
    }

    /// Whether some tasks lead to a win, or to a state that is known to lead to one. A task that fails is skipped.
    fn replay_wins(&mut self, start: &State, tasks: &[Task]) -> bool {
        let (mut run, mut passed, mut tasks) = (self.solver.run(start), Vec::new(), tasks.iter());
        while run.state.status == Status::Playing {
            let meters = std::mem::take(&mut run.state.meters);
            if self.winnable.get(&run.state).is_some_and(|known: &Meters| meters.covers(*known)) {
                run.state.status = Status::Won;
                break;
            }
            let Some(task) = tasks.next() else { break };
            passed.push((run.state.clone(), meters));
            run.state.meters = meters;
            run.actions.clear();
            run.perform(task);
        }
        let is_won = run.state.status == Status::Won;
        self.winnable.extend(passed.into_iter().filter(|_| is_won));
        is_won
    }
}
