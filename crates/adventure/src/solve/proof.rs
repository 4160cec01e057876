//! The solver's entry point and its result.

use roomwright_core::Verdict;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    reachability::Reachability,
    solver::{GameOutcome, Solver},
    target::Target,
    traps::TrapSearch,
};
use crate::{
    model::World,
    parser::unparse::commands_for,
    rules::{State, Status},
};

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
    /// A trigger ends the game with an ending that is not won.
    Ending,
}

/// Whether an ending, or the full score, can be had.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "verdict", rename_all = "kebab-case")]
pub enum GameRoute {
    /// It can.
    Reachable {
        /// Commands that get it under any seed.
        commands: Vec<String>,
    },
    /// It is proven that it cannot.
    Unreachable {
        /// The cause.
        why: String,
    },
    /// The search ran out of steps.
    Unknown,
}

/// An ending, and how to reach it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GameEnding {
    /// The ending's name; none for winning by the goal or the last endpoint.
    pub name: Option<String>,
    /// Whether the ending wins the game.
    pub won: bool,
    /// The commands, or why there are none.
    #[serde(flatten)]
    pub route: GameRoute,
}

/// The full score, and how to win with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GameFullScore {
    /// The full score.
    pub points: i64,
    /// The commands, or why there are none.
    #[serde(flatten)]
    pub route: GameRoute,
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
    /// The ways to lose that were found. Each is proven.
    pub traps: Vec<GameTrap>,
    /// How many possible traps were not decided within the budget.
    pub undecided_traps: usize,
    /// Every ending, if the game lists any.
    pub endings: Vec<GameEnding>,
    /// The full score, if triggers award points.
    pub full_score: Option<GameFullScore>,
    /// What can be reached, for a game without a goal.
    pub reachability: Option<Reachability>,
    /// How many steps the search for a win tried.
    pub tried: usize,
}

/// Looks for a win, for ways to lose, for each ending and for the full score.
///
/// The search for a win tries at most `budget` steps; `None` sets that by the game's size. The others try fewer.
pub fn solve(world: &World, budget: Option<usize>) -> GameProof {
    let (solver, start) = (Solver::new(world), State::start(world));
    let budget = budget.unwrap_or_else(|| solver.default_budget());
    let mut proof = solver.prove_win(&start, budget);
    let route = |target| solver.aiming_at(target).route(&start, budget / 4);
    if world.game.has_goal() && !world.endings.is_empty() {
        proof.endings.push(GameEnding { name: None, won: true, route: route(Target::Goal) });
    }
    proof.endings.extend(world.ending_ids().map(|id| GameEnding {
        name: Some(world[id].name.clone()),
        won: world[id].is_won,
        route: route(Target::Ending(id)),
    }));
    proof.full_score = world.game.max_score.map(|points| match proof.verdict {
        Verdict::Unwinnable => {
            GameFullScore { points, route: GameRoute::Unreachable { why: "the game cannot be won".into() } }
        }
        _ => GameFullScore { points, route: route(Target::FullScore) },
    });
    proof
}

impl Solver<'_> {
    fn route(&self, start: &State, budget: usize) -> GameRoute {
        match self.search(start, budget).0 {
            GameOutcome::Route(tasks) => commands_for(self.world, start, &self.shortened_actions(start, tasks))
                .map_or(GameRoute::Unknown, |commands| GameRoute::Reachable { commands }),
            GameOutcome::Lost(why) => GameRoute::Unreachable { why },
            GameOutcome::Unknown => GameRoute::Unknown,
        }
    }

    fn prove_win(&self, start: &State, budget: usize) -> GameProof {
        let world = self.world;
        if !world.has_win() {
            let why = "the game states no goal: game.json has no `goal`, and no last phase with an endpoint";
            return GameProof {
                reachability: Some(self.reachability(start, budget)),
                ..GameProof::without_win(Verdict::NoGoal, why.into(), 0)
            };
        }
        match self.search(start, budget) {
            (GameOutcome::Lost(why), tried) => GameProof::without_win(Verdict::Unwinnable, why, tried),
            (GameOutcome::Unknown, tried) => GameProof::without_win(
                Verdict::Unknown,
                format!("no win was found in {tried} search steps; raise the option `budget` to search further"),
                tried,
            ),
            (GameOutcome::Route(tasks), tried) => {
                let tasks = self.shorten(start, tasks);
                let actions = self.winning_actions(start, &tasks).unwrap_or_default();
                let Some(commands) = commands_for(world, start, &actions) else {
                    let why = "a win was found, but one of its steps cannot be written as a command; \
                    give items and characters distinct names";
                    return GameProof::without_win(Verdict::Unknown, why.into(), tried);
                };
                let (found, undecided) = TrapSearch::along(self, start, &tasks, budget / 4);
                let suspected = found.len() + undecided;
                let traps = found.into_iter().filter_map(|trap| {
                    let then = commands_for(world, &trap.from, &trap.actions)?;
                    let kind = match trap.status {
                        Status::Dead(_) => GameTrapKind::Death,
                        Status::Lost => GameTrapKind::Ending,
                        _ => GameTrapKind::DeadEnd,
                    };
                    Some(GameTrap { then, why: trap.why, kind, after: trap.after })
                });
                let traps: Vec<GameTrap> = traps.collect();
                let undecided_traps = suspected - traps.len();
                GameProof {
                    why: None,
                    commands,
                    traps,
                    undecided_traps,
                    ..GameProof::without_win(Verdict::Winnable, String::new(), tried)
                }
            }
        }
    }
}

impl GameProof {
    pub(crate) fn without_win(verdict: Verdict, why: String, tried: usize) -> Self {
        let (commands, traps, endings, full_score, reachability) = Default::default();
        Self { verdict, why: Some(why), commands, traps, undecided_traps: 0, endings, full_score, reachability, tried }
    }

    /// A trap's commands from the start of the game.
    pub fn commands_of<'a>(&'a self, trap: &'a GameTrap) -> impl Iterator<Item = &'a str> {
        self.commands[..trap.after].iter().chain(&trap.then).map(String::as_str)
    }
}
