//! The solver's entry point and its result.

use roomwright_core::Verdict;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{GameOutcome, Reachability, Solver, traps::TrapSearch};
use crate::{model::World, parser::unparse::commands_for, rules::State};

/// A way to make a winnable game unwinnable.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GameTrap {
    /// What the player does, and why that loses.
    pub why: String,
    /// How the game is lost.
    pub kind: GameTrapKind,
    /// How many of the winning commands come first.
    pub after: usize,
    /// The commands that follow them.
    pub then: Vec<String>,
}

/// How a trap loses the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum GameTrapKind {
    /// The player dies.
    Death,
    /// The player lives, but cannot win.
    DeadEnd,
}

/// What [`solve`] found.
#[derive(Clone, Debug)]
pub struct GameProof {
    /// Whether the game can be won.
    pub verdict: Verdict,
    /// The reason for any verdict but `Winnable`.
    pub why: Option<String>,
    /// Commands that win under any seed. They are short, but not always the fewest.
    pub commands: Vec<String>,
    /// The ways to lose that were found. Each is proven; there may be others.
    pub traps: Vec<GameTrap>,
    /// How many possible traps were not decided within the budget.
    pub undecided_traps: usize,
    /// What can be reached, for a game without a goal.
    pub reachability: Option<Reachability>,
    /// How many steps the search for a win tried.
    pub tried: usize,
}

/// Looks for a win and for ways to lose, trying at most `budget` steps; `None` sets that by the game's size.
pub fn solve(world: &World, budget: Option<usize>) -> GameProof {
    let (solver, start) = (Solver::new(world), State::start(world));
    let budget = budget.unwrap_or_else(|| solver.default_budget());
    if !world.game.has_goal() {
        let why = "the game states no goal: game.json has no `goal`, and no last phase with an endpoint";
        return GameProof {
            reachability: Some(solver.reachability(&start, budget)),
            ..GameProof::without_win(Verdict::NoGoal, why.into(), 0)
        };
    }
    match solver.search(&start, None, budget) {
        (GameOutcome::Lost(why), tried) => GameProof::without_win(Verdict::Unwinnable, why, tried),
        (GameOutcome::Unknown, tried) => GameProof::without_win(
            Verdict::Unknown,
            format!("no win was found in {tried} search steps; raise the option `budget` to search further"),
            tried,
        ),
        (GameOutcome::Route(tasks), tried) => {
            let tasks = solver.shorten(&start, tasks);
            let actions = solver.winning_actions(&start, &tasks).unwrap_or_default();
            let Some(commands) = commands_for(world, &start, &actions) else {
                let why = "a win was found, but one of its steps cannot be written as a command; give items and characters distinct names";
                return GameProof::without_win(Verdict::Unknown, why.into(), tried);
            };
            let (found, undecided) = TrapSearch::along(&solver, &start, &tasks, budget / 4);
            let suspected = found.len() + undecided;
            let traps = found.into_iter().filter_map(|trap| {
                let then = commands_for(world, &trap.from, &trap.actions)?;
                let kind = if trap.is_death { GameTrapKind::Death } else { GameTrapKind::DeadEnd };
                Some(GameTrap { then, why: trap.why, kind, after: trap.after })
            });
            let traps: Vec<GameTrap> = traps.collect();
            let undecided_traps = suspected - traps.len();
            GameProof {
                verdict: Verdict::Winnable,
                why: None,
                commands,
                traps,
                undecided_traps,
                reachability: None,
                tried,
            }
        }
    }
}

impl GameProof {
    pub(crate) fn without_win(verdict: Verdict, why: String, tried: usize) -> Self {
        let (commands, traps) = (Vec::new(), Vec::new());
        Self { verdict, why: Some(why), commands, traps, undecided_traps: 0, reachability: None, tried }
    }

    /// A trap's commands from the start of the game.
    pub fn commands_of<'a>(&'a self, trap: &'a GameTrap) -> impl Iterator<Item = &'a str> {
        self.commands[..trap.after].iter().chain(&trap.then).map(String::as_str)
    }
}
