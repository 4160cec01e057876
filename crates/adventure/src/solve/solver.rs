//! The search for one target: which methods it tries, in which order, and with how much of the budget.

use std::{cell::RefCell, rc::Rc};

use roomwright_core::search::{self, SearchOutcome};

use super::{
    beam,
    easy_game::{EasyGame, Outlook},
    explain,
    relaxation::Relaxation,
    relevance::Relevance,
    space::{Failures, Pickup, SearchMode, SearchSpace},
    target::Target,
    tasks::{Simulation, Task},
    tour::{Problem, TourOutcome, TourSearch},
};
use crate::{
    model::{TriggerId, World},
    rules::{Action, Death, Event, State, Status},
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

/// One way to search. Any may find a route, but only a complete search, the easy game or a tour can rule one out.
#[derive(Clone, Copy)]
enum Method {
    BestFirst(Pickup, SearchMode),
    /// With this width.
    Beam(usize),
    EasyGame,
    Tour,
}

pub(crate) struct Solver<'w> {
    pub world: &'w World,
    pub relevance: Rc<Relevance<'w>>,
    target: Target,
    /// These two are made when they are first needed, and remember what they have proven.
    easy_game: RefCell<Option<EasyGame>>,
    tours: RefCell<Option<TourSearch>>,
}

impl<'w> Solver<'w> {
    /// A solver that looks for any win.
    pub fn new(world: &'w World) -> Self {
        Self::with(world, Relevance::of(world).into(), Target::Win)
    }

    pub fn aiming_at(&self, target: Target) -> Self {
        Self::with(self.world, self.relevance.clone(), target)
    }

    fn with(world: &'w World, relevance: Rc<Relevance<'w>>, target: Target) -> Self {
        Self { world, relevance, target, easy_game: None.into(), tours: None.into() }
    }

    pub(super) fn run(&self, state: &State) -> Simulation<'_> {
        Simulation::new(self.world, &self.relevance, state)
    }

    pub fn relax<'a>(&'a self, state: &'a State) -> Relaxation<'a> {
        Relaxation::new(self.world, &self.relevance, state, &self.target, true)
    }

    fn size(&self) -> usize {
        self.world.rooms.len() + self.world.exits.len() + self.relevance.items.len() * 10
    }

    /// Enough steps to do everything that matters, with a few wrong turns.
    pub fn straight_budget(&self) -> usize {
        let (relevance, phases) = (&self.relevance, self.world.game.phases.len());
        let tasks = relevance.items.len() + relevance.locks.len() + relevance.triggers.len() + relevance.enemies.len();
        (tasks + phases) * 3 + 20
    }

    pub fn default_budget(&self) -> usize {
        (WORK / (self.size() + WORK_OF_A_STEP)).max(self.straight_budget() * 3)
    }

    /// The methods to try, each with the most steps that it may take.
    fn methods(&self, planned: usize, budget: usize) -> impl Iterator<Item = (Method, usize)> {
        use {Method::*, Pickup::*, SearchMode::*};
        let (relevance, straight) = (&self.relevance, self.straight_budget());
        let (is_timed, is_hard) = (relevance.is_timed, !relevance.is_order_irrelevant());
        let methods = [
            (true, BestFirst(Nearest, Complete), planned),
            (true, BestFirst(Nearest, DepthFirst), planned),
            (relevance.exceeds_carry_limit, BestFirst(Soonest, Complete), planned),
            (true, BestFirst(Everything, Complete), straight),
            (is_hard, EasyGame, straight * 2),
            (relevance.is_dangerous, BestFirst(Everything, DepthFirst), straight),
            (is_timed, Beam(4), budget / 4),
            (is_hard, BestFirst(Nearest, Tasks), straight * 4),
            (is_hard, EasyGame, budget / 2),
            (is_timed && TourSearch::is_possible_in(self.world), Tour, budget * 3 / 4),
            (is_timed, Beam(32), budget / 4),
            (is_timed, Beam(200), budget / 3),
            (is_timed, Beam(800), budget * 3 / 5),
            (true, BestFirst(if is_timed { Everything } else { Nearest }, Complete), budget),
        ];
        methods.into_iter().filter_map(|(applies, method, allowance)| applies.then_some((method, allowance)))
    }

    /// Whether a best-first search tries everything that can matter.
    fn is_complete(&self, method: Method) -> bool {
        // For another target, it can help to drop an item that would win the game too soon.
        let may_win_too_soon =
            !self.target.accepts_goal() && self.world.game.objectives().any(|it| !it.items.is_empty());
        matches!(method, Method::BestFirst(_, SearchMode::Complete))
            && (self.relevance.item_locations_matter || !may_win_too_soon)
    }

    /// Searches for the target. Also returns how many steps it tried.
    pub fn search(&self, start: &State, budget: usize) -> (GameOutcome, usize) {
        let (world, relevance, target) = (self.world, &*self.relevance, &self.target);
        let lost = |why| (GameOutcome::Lost(why), 0);
        match start.status {
            _ if target.is_met(world, start) => return (GameOutcome::Route(Vec::new()), 0),
            Status::Dead(_) => return lost(format!("the player is dead in {}", world.room_title(start.room))),
            Status::Won | Status::Lost => return lost("the game has ended".into()),
            Status::Playing => {}
        }
        let relaxation = self.relax(start);
        if let Some(why) = explain::why_lost(&relaxation) {
            return lost(why);
        }
        let (failures, mut spent, mut is_open) = (RefCell::new(Failures::default()), 0, false);
        let space = |pickup, mode| SearchSpace {
            world,
            relevance,
            target,
            pickup,
            mode,
            expansions: 0.into(),
            failures: &failures,
        };
        for (method, allowance) in self.methods(relaxation.plan().map_or(0, |plan| plan.size as usize) * 3 + 20, budget)
        {
            let allowance = allowance.min(budget - spent);
            let result = match method {
                Method::BestFirst(pickup, mode) => search::find_route(&space(pickup, mode), start.clone(), allowance),
                Method::Beam(width) => {
                    beam::find_route(&space(Pickup::Nearest, SearchMode::Tasks), start, width, allowance)
                }
                Method::EasyGame if is_open || allowance == 0 => continue,
                Method::EasyGame => {
                    let mut easy_game = self.easy_game.borrow_mut();
                    let easy_game = easy_game.get_or_insert_with(|| EasyGame::new(world, relevance, target));
                    let (outlook, tried) = easy_game.search(relevance, target, start, allowance);
                    (spent, is_open) = (spent + tried, matches!(outlook, Outlook::Open));
                    let Outlook::Hopeless(deaths) = outlook else { continue };
                    let failures = Failures { deaths, ..failures.take() };
                    return (GameOutcome::Lost(explain::exhausted(&relaxation, &failures, false)), spent);
                }
                Method::Tour => {
                    let mut tours = self.tours.borrow_mut();
                    let tours = tours.get_or_insert_with(|| TourSearch::new(world, relevance, target));
                    let (outcome, tried) = tours.search(Problem { world, relevance, target, start }, allowance);
                    spent += tried;
                    match outcome {
                        TourOutcome::Route(tasks) => return (GameOutcome::Route(tasks), spent),
                        TourOutcome::Unknown => continue,
                        TourOutcome::Lost => failures.borrow_mut().note(Death::by_time(world)),
                    }
                    let why = explain::exhausted(&relaxation, &failures.borrow(), relevance.exceeds_carry_limit);
                    return (GameOutcome::Lost(why), spent);
                }
            };
            spent += result.tried;
            match result.outcome {
                SearchOutcome::Found(steps) => {
                    return (GameOutcome::Route(steps.into_iter().map(|step| step.task).collect()), spent);
                }
                SearchOutcome::Impossible if self.is_complete(method) => {
                    let why = explain::exhausted(&relaxation, &failures.borrow(), relevance.exceeds_carry_limit);
                    return (GameOutcome::Lost(why), spent);
                }
                SearchOutcome::Impossible | SearchOutcome::OutOfBudget => {}
            }
        }
        (GameOutcome::Unknown, spent)
    }

    /// The search of `check`, `draw` and `hint`, whose users do not wait for a proof.
    pub fn short_search(&self, start: &State) -> GameOutcome {
        self.search(start, self.default_budget() / 4).0
    }

    /// The actions of a route that a search found, after shortening it.
    pub fn shortened_actions(&self, start: &State, tasks: Vec<Task>) -> Vec<Action> {
        self.winning_actions(start, &self.shorten(start, tasks)).unwrap_or_default()
    }

    /// The triggers that fire on a route that a search found.
    pub fn triggers_fired(&self, start: &State, tasks: &[Task]) -> Vec<TriggerId> {
        let (mut state, mut events) = (start.clone(), Vec::new());
        for action in self.winning_actions(start, tasks).unwrap_or_default() {
            let _ = state.perform(self.world, action, &mut events);
        }
        events.into_iter().filter_map(|event| if let Event::Fired(id) = event { Some(id) } else { None }).collect()
    }

    /// The actions of some tasks, if they reach the target.
    pub(super) fn winning_actions(&self, start: &State, tasks: &[Task]) -> Option<Vec<Action>> {
        self.run(start).reach(&self.target, tasks)
    }

    /// Removes and reorders tasks while that shortens the route, within a small budget.
    pub(super) fn shorten(&self, start: &State, mut tasks: Vec<Task>) -> Vec<Task> {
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
