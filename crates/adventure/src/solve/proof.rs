//! The solver's entry point and its result.

use roomwright_core::Verdict;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    reachability::Reachability,
    solver::{GameOutcome, Solver},
    target::Target,
    traps::{FoundTrap, TrapSearch},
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
    let (mut proof, end) = solver.prove_win(&start, budget);
    let commands = proof.commands.clone();
    let route = |target: Target| match &end {
        Some(end) if target.is_met(world, end) => GameRoute::Reachable { commands: commands.clone() },
        _ => solver.aiming_at(target).route(&start, budget / 4),
    };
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

    /// Also returns the state in which the winning route ends.
    fn prove_win(&self, start: &State, budget: usize) -> (GameProof, Option<State>) {
        let world = self.world;
        if !world.has_win() {
            let why = "the game states no goal: game.json has no `goal`, and no last phase with an endpoint";
            let reachability = Some(self.reachability(start, budget));
            return (GameProof { reachability, ..GameProof::without_win(Verdict::NoGoal, why.into(), 0) }, None);
        }
        let (outcome, tried) = self.search(start, budget);
        let failure = |verdict, why| (GameProof::without_win(verdict, why, tried), None);
        let tasks = match outcome {
            GameOutcome::Route(tasks) => self.shorten(start, tasks),
            GameOutcome::Lost(why) => return failure(Verdict::Unwinnable, why),
            GameOutcome::Unknown => {
                let why =
                    format!("no win was found in {tried} search steps; raise the option `budget` to search further");
                return failure(Verdict::Unknown, why);
            }
        };
        let mut run = self.run(start);
        tasks.iter().for_each(|task| _ = run.perform(task));
        let Some(commands) = commands_for(world, start, &run.actions) else {
            let why = "a win was found, but one of its steps cannot be written as a command; \
                give items and characters distinct names";
            return failure(Verdict::Unknown, why.into());
        };
        let (found, undecided) = TrapSearch::along(self, start, &tasks, budget / 4);
        let suspected = found.len() + undecided;
        let traps: Vec<GameTrap> = found.into_iter().filter_map(|trap| GameTrap::of(world, trap)).collect();
        let (undecided_traps, empty) =
            (suspected - traps.len(), GameProof::without_win(Verdict::Winnable, "".into(), tried));
        (GameProof { why: None, commands, traps, undecided_traps, ..empty }, Some(run.state))
    }
}

impl GameTrap {
    fn of(world: &World, trap: FoundTrap) -> Option<Self> {
        let kind = match trap.status {
            Status::Dead(_) => GameTrapKind::Death,
            Status::Lost => GameTrapKind::Ending,
            _ => GameTrapKind::DeadEnd,
        };
        Some(Self { then: commands_for(world, &trap.from, &trap.actions)?, why: trap.why, kind, after: trap.after })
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
