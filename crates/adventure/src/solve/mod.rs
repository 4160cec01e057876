//! Proves a game winnable or not, by the rules that `play` runs.

mod agenda;
mod outlook;
mod paths;
mod proof;
mod relevance;
mod space;
mod survey;
mod tasks;
mod traps;
mod why;

pub(crate) use outlook::Outlook;
pub(crate) use paths::{Passage, Paths};
pub use proof::{Proof, Trap, solve};
pub(crate) use relevance::Relevance;
use roomwright_core::search::{self, Outcome};
use space::{Habit, Quest, Scope};
pub use survey::Survey;
use tasks::Run;
pub(crate) use tasks::Task;
pub(crate) use why::{Inquiry, describe};

use crate::{
    model::{Objective, World},
    rules::{Action, State, Status},
};

/// The default budget is this much work, where a step costs the size of the world and a little more.
const WORK: usize = 200_000_000;
const WORK_OF_A_STEP: usize = 2_000;
/// The work spent on shortening a route.
const POLISHING_WORK: usize = 4_000_000;

pub(crate) enum Answer {
    Route(Vec<Task>),
    /// Proven, with the reason.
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

    fn run(&self, state: &State) -> Run<'_> {
        Run::new(self.world, &self.relevance, state)
    }

    fn size(&self) -> usize {
        self.world.rooms.len() + self.world.exits.len() + self.relevance.items.len() * 10
    }

    /// Enough steps to do everything that matters, with a few slips.
    fn straight_budget(&self) -> usize {
        let (relevance, phases) = (&self.relevance, self.world.game.phases.len());
        let deeds = relevance.items.len() + relevance.locks.len() + relevance.triggers.len() + relevance.foes.len();
        (deeds + phases) * 3 + 20
    }

    pub fn default_budget(&self) -> usize {
        (WORK / (self.size() + WORK_OF_A_STEP)).max(self.straight_budget() * 3)
    }

    /// Searches for a win, or for a visit to a room. Also returns how many steps it tried.
    pub fn search(&self, start: &State, visit: Option<&Objective>, budget: usize) -> (Answer, usize) {
        let (world, relevance) = (self.world, &self.relevance);
        match start.status {
            Status::Won => return (Answer::Route(Vec::new()), 0),
            Status::Dead(_) => {
                return (Answer::Lost(format!("the player is dead in {}", world.room_title(start.room))), 0);
            }
            Status::Playing => {}
        }
        let outlook = Outlook::new(world, relevance, start, visit.or(world.game.goal.as_ref()), true);
        if let Some(why) = why::hopeless(&outlook) {
            return (Answer::Lost(why), 0);
        }
        // The passes differ in what they try first. Any may find a win, but only a complete one can rule it out.
        let mut spent = 0;
        let planned = outlook.plan().map_or(0, |plan| plan.size as usize) * 3 + 20;
        let passes = [
            Some((Habit::Frugal, Scope::Complete, planned)),
            Some((Habit::Frugal, Scope::Dive, planned)),
            relevance.is_tight.then_some((Habit::Methodical, Scope::Complete, planned)),
            Some((Habit::Hoarding, Scope::Complete, self.straight_budget())),
            relevance.is_dangerous.then_some((Habit::Hoarding, Scope::Dive, self.straight_budget())),
            Some((if relevance.is_dangerous { Habit::Hoarding } else { Habit::Frugal }, Scope::Complete, budget)),
        ];
        for (habit, scope, allowance) in passes.into_iter().flatten() {
            let quest =
                Quest { world, relevance, visit, habit, scope, expansions: 0.into(), setbacks: Default::default() };
            let result = search::find_route(&quest, start.clone(), allowance.min(budget - spent));
            spent += result.tried;
            match result.outcome {
                Outcome::Found(steps) => {
                    return (Answer::Route(steps.into_iter().map(|step| step.task).collect()), spent);
                }
                Outcome::Impossible if scope == Scope::Complete => {
                    return (Answer::Lost(why::exhausted(&outlook, &quest.setbacks.borrow())), spent);
                }
                Outcome::Impossible | Outcome::OutOfBudget => {}
            }
        }
        (Answer::Unknown, spent)
    }

    /// The search of `check`, `draw` and `hint`, whose users do not wait for a proof.
    pub fn short_search(&self, start: &State) -> Answer {
        self.search(start, None, self.default_budget() / 4).0
    }

    /// The actions of a route that a search found, after shortening it.
    pub fn polished_actions(&self, start: &State, tasks: Vec<Task>) -> Vec<Action> {
        self.winning_actions(start, &self.polish(start, tasks)).unwrap_or_default()
    }

    /// The actions that some tasks come to, if they win.
    fn winning_actions(&self, start: &State, tasks: &[Task]) -> Option<Vec<Action>> {
        let mut run = self.run(start);
        tasks.iter().try_for_each(|task| run.perform(task))?;
        (run.state.status == Status::Won).then_some(run.actions)
    }

    /// Leaves tasks out and moves them about while that shortens the route, as far as a little work goes.
    fn polish(&self, start: &State, mut tasks: Vec<Task>) -> Vec<Task> {
        let mut trials = POLISHING_WORK / (self.size() * tasks.len()).max(1);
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
