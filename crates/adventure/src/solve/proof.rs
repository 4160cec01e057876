//! The solver's result, for programs and for people.

use roomwright_core::{Solution, Verdict, words};
use serde_json::{Value, json};

use super::{Reachability, SearchResult, Solver, traps::TrapSearch};
use crate::{
    model::{RoomId, World},
    parser::{referent::capitalised, unparse::commands_for},
    rules::State,
};

/// `traps` repeats the route's start for each trap, up to this many commands in all. The rest go in `more_traps`.
const MAX_TRAP_COMMANDS: usize = 100_000;
const MAX_LISTED: usize = 40;

/// A way to make a winnable game unwinnable.
#[derive(Clone, Debug)]
pub struct Trap {
    /// What the player does, and why that loses.
    pub why: String,
    /// Whether the player dies. Otherwise the player lives, but cannot win.
    pub is_death: bool,
    /// How many of the winning commands come first.
    pub after: usize,
    /// The commands that follow them.
    pub then: Vec<String>,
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
    pub traps: Vec<Trap>,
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
        (SearchResult::Lost(why), tried) => GameProof::without_win(Verdict::Unwinnable, why, tried),
        (SearchResult::Unknown, tried) => GameProof::without_win(
            Verdict::Unknown,
            format!("no win was found in {tried} search steps; raise the option `budget` to search further"),
            tried,
        ),
        (SearchResult::Route(tasks), tried) => {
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
                Some(Trap { then, why: trap.why, is_death: trap.is_death, after: trap.after })
            });
            let traps: Vec<Trap> = traps.collect();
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
    pub fn commands_of<'a>(&'a self, trap: &'a Trap) -> impl Iterator<Item = &'a str> {
        self.commands[..trap.after].iter().chain(&trap.then).map(String::as_str)
    }

    pub(crate) fn to_solution(&self, world: &World) -> Solution {
        Solution { verdict: self.verdict, json: self.to_json(world), text: self.to_text(world) }
    }

    fn to_json(&self, world: &World) -> Value {
        let mut json = json!({ "verdict": self.verdict });
        if let Some(why) = &self.why {
            json["why"] = why.as_str().into();
        }
        if self.verdict == Verdict::Winnable {
            let (mut traps, mut more, mut total) = (Vec::new(), Vec::new(), 0);
            for trap in &self.traps {
                let kind = if trap.is_death { "death" } else { "dead-end" };
                total += trap.after + trap.then.len();
                if total <= MAX_TRAP_COMMANDS || traps.is_empty() {
                    traps.push(json!({ "why": trap.why, "kind": kind, "commands": self.commands_of(trap).collect::<Vec<_>>() }));
                } else {
                    more.push(json!({ "why": trap.why, "kind": kind, "after": trap.after, "then": trap.then }));
                }
            }
            json["commands"] = self.commands.clone().into();
            json["traps"] = traps.into();
            if !more.is_empty() {
                json["more_traps"] = more.into();
            }
            json["undecided_traps"] = self.undecided_traps.into();
        }
        if let Some(reachability) = &self.reachability {
            let room = |&room: &RoomId| json!({ "name": world.room_label(room).name, "map": world[world[room].map].name, "coords": world[room].at.to_string() });
            json["rooms"] = world.rooms.len().into();
            json["reachable_rooms"] = reachability.reachable.len().into();
            json["reachable_items"] = reachability.items.len().into();
            json["unreachable"] = reachability.unreachable.iter().map(room).collect();
            json["undecided"] = reachability.undecided.iter().map(room).collect();
        }
        json["steps_tried"] = self.tried.into();
        json
    }

    fn to_text(&self, world: &World) -> String {
        let (title, why) = (world.title(), self.why.as_deref().unwrap_or_default());
        let mut text = match self.verdict {
            Verdict::Winnable => format!("{title} is winnable, in {}:\n", words::count(self.commands.len(), "command")),
            Verdict::Unwinnable => format!("{title} is unwinnable: {why}.\n"),
            Verdict::NoGoal => format!("{title} cannot be won or lost, because {why}.\n"),
            Verdict::Unknown => format!("It is unknown whether {title} can be won: {why}.\n"),
        };
        text.extend(self.commands.iter().map(|command| format!("  {command}\n")));
        if self.verdict == Verdict::Winnable {
            let found = words::count(self.traps.len(), "way");
            text += &format!("\nTrying irreversible steps along this route found {found} to lose.\n");
            for trap in &self.traps {
                let route =
                    if trap.after == 0 { "from the start".into() } else { format!("after command {}", trap.after) };
                text += &format!("- {}\n    {route}: {}\n", capitalised(&trap.why), trap.then.join(". "));
            }
            if self.undecided_traps > 0 {
                text += &format!("The budget left {} undecided.\n", words::count(self.undecided_traps, "other risk"));
            }
        }
        if let Some(reachability) = &self.reachability {
            let (reached, items) = (reachability.reachable.len(), words::count(reachability.items.len(), "item"));
            text +=
                &format!("{reached} of {} can be reached, with {items}.\n", words::count(world.rooms.len(), "room"));
            for (heading, rooms) in
                [("Out of reach, or lethal", &reachability.unreachable), ("Undecided", &reachability.undecided)]
            {
                if !rooms.is_empty() {
                    let names: Vec<String> =
                        rooms.iter().take(MAX_LISTED).map(|&room| world.room_title(room)).collect();
                    text += &format!(
                        "{heading}: {}{}\n",
                        names.join(", "),
                        if rooms.len() > MAX_LISTED { ", …" } else { "" }
                    );
                }
            }
        }
        text
    }
}
