//! Proves a game winnable or not, by the rules that `play` runs.

mod explain;
mod paths;
pub(crate) mod proof;
mod reachability;
mod relaxation;
mod relevance;
pub(crate) mod report;
mod space;
mod tasks;
mod traps;
mod worklist;

pub(crate) use explain::Explainer;
pub(crate) use paths::{Passability, Paths};
pub use reachability::Reachability;
pub(crate) use relaxation::Relaxation;
pub(crate) use relevance::Relevance;
use roomwright_core::search::{
    SearchOutcome, {self},
};
use space::{Pickup, SearchMode, SearchSpace};
use tasks::Simulation;
pub(crate) use tasks::Task;

use crate::{
    model::{Objective, World},
    rules::{Action, State, Status},
};

/// The default budget is this much work, where a step costs the size of the world and a little more.
const WORK: usize = 200_000_000;
const WORK_OF_A_STEP: usize = 2_000;
/// The work spent on shortening a route.
const SHORTENING_WORK: usize = 4_000_000;

pub(crate) enum GameOutcome {
    Route(Vec<Task>),
    /// Proven to be lost, with the reason.
    Lost(String),
    Unknown,
}

pub(crate) struct Solver<'w> {
    pub world: &'w World,
    pub relevance: Relevance<'w>,
}

impl<'w> Solver<'w> {
    pub fn new(world: &'w World) -> Self {
        Self { world, relevance: Relevance::of(world) }
    }

    fn run(&self, state: &State) -> Simulation<'_> {
        Simulation::new(self.world, &self.relevance, state)
    }

    fn size(&self) -> usize {
        self.world.rooms.len() + self.world.exits.len() + self.relevance.items.len() * 10
    }

    /// Enough steps to do everything that matters, with a few wrong turns.
    fn straight_budget(&self) -> usize {
        let (relevance, phases) = (&self.relevance, self.world.game.phases.len());
        let tasks = relevance.items.len() + relevance.locks.len() + relevance.triggers.len() + relevance.enemies.len();
        (tasks + phases) * 3 + 20
    }

    pub fn default_budget(&self) -> usize {
        (WORK / (self.size() + WORK_OF_A_STEP)).max(self.straight_budget() * 3)
    }

    /// Searches for a win, or for a visit to a room. Also returns how many steps it tried.
    pub fn search(&self, start: &State, visit: Option<&Objective>, budget: usize) -> (GameOutcome, usize) {
        let (world, relevance) = (self.world, &self.relevance);
        match start.status {
            Status::Won => return (GameOutcome::Route(Vec::new()), 0),
            Status::Dead(_) => {
                return (GameOutcome::Lost(format!("the player is dead in {}", world.room_title(start.room))), 0);
            }
            Status::Playing => {}
        }
        let relaxation = Relaxation::new(world, relevance, start, visit.or(world.game.goal.as_ref()), true);
        if let Some(why) = explain::why_lost(&relaxation) {
            return (GameOutcome::Lost(why), 0);
        }
        // The passes differ in what they try first. Any may find a win, but only a complete one can rule it out.
        let mut spent = 0;
        let planned = relaxation.plan().map_or(0, |plan| plan.size as usize) * 3 + 20;
        let passes = [
            Some((Pickup::Nearest, SearchMode::Complete, planned)),
            Some((Pickup::Nearest, SearchMode::DepthFirst, planned)),
            relevance.exceeds_carry_limit.then_some((Pickup::Soonest, SearchMode::Complete, planned)),
            Some((Pickup::Everything, SearchMode::Complete, self.straight_budget())),
            relevance.is_dangerous.then_some((Pickup::Everything, SearchMode::DepthFirst, self.straight_budget())),
            Some((
                if relevance.is_dangerous { Pickup::Everything } else { Pickup::Nearest },
                SearchMode::Complete,
                budget,
            )),
        ];
        for (pickup, mode, allowance) in passes.into_iter().flatten() {
            let space = SearchSpace {
                world,
                relevance,
                visit,
                pickup,
                mode,
                expansions: 0.into(),
                failures: Default::default(),
            };
            let result = search::find_route(&space, start.clone(), allowance.min(budget - spent));
            spent += result.tried;
            match result.outcome {
                SearchOutcome::Found(steps) => {
                    return (GameOutcome::Route(steps.into_iter().map(|step| step.task).collect()), spent);
                }
                SearchOutcome::Impossible if mode == SearchMode::Complete => {
                    return (GameOutcome::Lost(explain::exhausted(&relaxation, &space.failures.borrow())), spent);
                }
                SearchOutcome::Impossible | SearchOutcome::OutOfBudget => {}
            }
        }
        (GameOutcome::Unknown, spent)
    }

    /// The search of `check`, `draw` and `hint`, whose users do not wait for a proof.
    pub fn short_search(&self, start: &State) -> GameOutcome {
        self.search(start, None, self.default_budget() / 4).0
    }

    /// The actions of a route that a search found, after shortening it.
    pub fn shortened_actions(&self, start: &State, tasks: Vec<Task>) -> Vec<Action> {
        self.winning_actions(start, &self.shorten(start, tasks)).unwrap_or_default()
    }

    /// The actions of some tasks, if they win.
    fn winning_actions(&self, start: &State, tasks: &[Task]) -> Option<Vec<Action>> {
        let mut run = self.run(start);
        tasks.iter().try_for_each(|task| run.perform(task))?;
        (run.state.status == Status::Won).then_some(run.actions)
    }

    /// Removes and reorders tasks while that shortens the route, within a small budget.
    fn shorten(&self, start: &State, mut tasks: Vec<Task>) -> Vec<Task> {
        let mut trials = SHORTENING_WORK / (self.size() * tasks.len()).max(1);
        let length = |tasks: &[Task]| self.winning_actions(start, tasks).map_or(usize::MAX, |actions| actions.len());
        if trials < tasks.len() {
            return tasks;
        }
        let mut best = length(&tasks);
        loop {
            let count = tasks.len();
            let removals = (0..count).rev().map(|from| (from, None));
            let moves =
                (0..count).flat_map(|from| (0..count).filter(move |&to| to != from).map(move |to| (from, Some(to))));
            let before = best;
            for (from, to) in removals.chain(moves).take(trials) {
                trials -= 1;
                if from.max(to.unwrap_or(0)) >= tasks.len() {
                    continue;
                }
                let mut trial = tasks.clone();
                let task = trial.remove(from);
                to.into_iter().for_each(|to| trial.insert(to, task.clone()));
                let trial_length = length(&trial);
                if trial_length < best {
                    (tasks, best) = (trial, trial_length);
                }
            }
            if best == before {
                return tasks;
            }
        }
    }
}
