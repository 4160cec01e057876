//! Decides whether the game can still be won after a risky step. Most leave the rest of the route as good as it was.

use super::{TrapSearch, commands::inverse};
use crate::{
    model::Meters,
    rules::{Action, Event, State, Status},
    solve::{GameOutcome, Solver, explain, tasks::Task},
};

/// How many tasks are replayed before the relaxation is asked.
const QUICK_REPLAY: usize = 2;
/// The most steps of one search, as a part of the budget for all.
const SHARE_OF_A_SEARCH: usize = 8;

/// A route as tasks that can be replayed from anywhere, each with the position of its action. Plain walks are left out.
pub(super) fn as_tasks(solver: &Solver<'_>, start: &State, actions: &[Action]) -> (Vec<usize>, Vec<Task>) {
    let (mut state, mut events) = (start.clone(), Vec::new());
    let task = |(index, &action): (usize, &Action)| {
        let task = Task::at(state.room, [action]);
        events.clear();
        let _ = state.perform(solver.world, action, &mut events);
        let is_plain = |event: &Event| match *event {
            Event::Fired(id) => !solver.world[id].affects_play(),
            _ => matches!(event, Event::Moved(_) | Event::Opened(_) | Event::Unlocked(..)),
        };
        (!matches!(action, Action::Go(_)) || !events.iter().all(is_plain)).then_some((index, task))
    };
    actions.iter().enumerate().filter_map(task).unzip()
}

impl TrapSearch<'_> {
    /// `before` is the state on the route, and `after` the one that `actions` lead to.
    pub(super) fn outcome(&mut self, before: &State, actions: &[Action], after: &State, rest: &[Task]) -> GameOutcome {
        let (solver, world) = (self.solver, self.solver.world);
        let won = GameOutcome::Route(Vec::new());
        let undone = || after.after(world, inverse(world, before, *actions.last()?)?);
        let Some(undone) = (after != before).then(undone).filter(|undone| undone.as_ref() != Some(before)) else {
            return won;
        };
        if self.replay_wins(after, &rest[..rest.len().min(QUICK_REPLAY)]) {
            return won;
        } else if let Some(why) = explain::why_lost(&solver.relax(after)) {
            return GameOutcome::Lost(why);
        } else if self.budget == 0 {
            return GameOutcome::Unknown;
        }
        for state in [after].into_iter().chain(&undone) {
            self.budget = self.budget.saturating_sub(rest.len().div_ceil(8));
            if self.replay_wins(state, rest) {
                return won;
            }
        }
        let allowance = (self.whole_budget / SHARE_OF_A_SEARCH).max(solver.straight_budget() * 4);
        let (outcome, tried) = solver.search(after, self.budget.min(allowance));
        self.budget = self.budget.saturating_sub(tried);
        if let GameOutcome::Route(tasks) = &outcome {
            self.replay_wins(after, tasks);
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
