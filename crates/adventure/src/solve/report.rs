//! The solver's result as `solve` prints it, for programs and for people.

use roomwright_core::{Solution, Verdict, words};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::proof::{GameEnding, GameFullScore, GameProof, GameRoute, GameTrap, GameTrapKind};
use crate::{
    model::{Point, RoomId, World},
    parser::referent::capitalised,
};

/// `traps` repeats the route's start for each trap, up to this many commands in all. The rest go in `more_traps`.
const MAX_TRAP_COMMANDS: usize = 100_000;
const MAX_LISTED: usize = 40;

/// The line of JSON that `solve` prints for an adventure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AdventureEvidence {
    /// Whether the game can be won.
    pub verdict: Verdict,
    /// The reason, unless the game is winnable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
    /// The route and the traps of a winnable game.
    #[serde(flatten)]
    pub win: Option<GameWin>,
    /// What can be reached in a game without a goal.
    #[serde(flatten)]
    pub reach: Option<GameReach>,
    /// Every ending, if the game lists any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub endings: Vec<GameEnding>,
    /// The full score, if triggers award points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub full_score: Option<GameFullScore>,
    /// How many steps the search for a win tried.
    pub steps_tried: usize,
}

/// How to win a game, and how to lose it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GameWin {
    /// Commands that win with any seed.
    pub commands: Vec<String>,
    /// Proven ways to lose.
    pub traps: Vec<GameTrapRoute>,
    /// The traps that did not fit in `traps`, in a shorter form.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub more_traps: Vec<GameTrap>,
    /// How many possible traps were not decided within the budget.
    pub undecided_traps: usize,
}

/// A trap with all its commands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GameTrapRoute {
    /// What the player does, and why that loses.
    pub why: String,
    /// How the game is lost.
    pub kind: GameTrapKind,
    /// The commands from the start of the game.
    pub commands: Vec<String>,
}

/// How much of a game the player can reach.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[allow(missing_docs, reason = "the names say it")]
pub struct GameReach {
    pub rooms: usize,
    pub reachable_rooms: usize,
    pub reachable_items: usize,
    pub unreachable: Vec<NamedRoom>,
    /// The rooms that were not decided within the budget.
    pub undecided: Vec<NamedRoom>,
}

/// A room of an adventure, and where it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[allow(missing_docs, reason = "the names say it")]
pub struct NamedRoom {
    pub name: String,
    pub map: String,
    pub coords: Point,
}

impl GameProof {
    pub(crate) fn to_solution(&self, world: &World) -> Solution<AdventureEvidence> {
        let room = |&room: &RoomId| NamedRoom {
            name: world.room_label(room).name.clone(),
            map: world[world[room].map].name.clone(),
            coords: world[room].at,
        };
        let reach = self.reachability.as_ref().map(|found| GameReach {
            rooms: world.rooms.len(),
            reachable_rooms: found.reachable.len(),
            reachable_items: found.items.len(),
            unreachable: found.unreachable.iter().map(room).collect(),
            undecided: found.undecided.iter().map(room).collect(),
        });
        let (verdict, why) = (self.verdict, self.why.clone());
        let win = (verdict == Verdict::Winnable).then(|| self.to_win());
        let (endings, full_score) = (self.endings.clone(), self.full_score.clone());
        let evidence = AdventureEvidence { verdict, why, win, reach, endings, full_score, steps_tried: self.tried };
        Solution { verdict, evidence, text: self.to_text(world) }
    }

    fn to_win(&self) -> GameWin {
        let mut win =
            GameWin { commands: self.commands.clone(), undecided_traps: self.undecided_traps, ..GameWin::default() };
        let mut total = 0;
        for trap in &self.traps {
            total += trap.after + trap.then.len();
            if total <= MAX_TRAP_COMMANDS || win.traps.is_empty() {
                let commands = self.commands_of(trap).map(String::from).collect();
                win.traps.push(GameTrapRoute { why: trap.why.clone(), kind: trap.kind, commands });
            } else {
                win.more_traps.push(trap.clone());
            }
        }
        win
    }

    fn route_to_text(&self, subject: &str, route: &GameRoute) -> String {
        match route {
            GameRoute::Reachable { commands } if *commands == self.commands => {
                format!("\n{subject} is reached by the commands above.\n")
            }
            GameRoute::Reachable { commands } => {
                format!(
                    "\n{subject} is reached in {}:\n  {}\n",
                    words::count(commands.len(), "command"),
                    commands.join(". ")
                )
            }
            GameRoute::Unreachable { why } => format!("\n{subject} cannot be reached: {why}.\n"),
            GameRoute::Unknown => format!("\n{subject} was not reached within the budget.\n"),
        }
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
        for GameEnding { name, won, route } in &self.endings {
            let kind = if *won { "winning" } else { "losing" };
            let subject = name.as_ref().map_or("The goal".into(), |name| format!("The {kind} ending `{name}`"));
            text += &self.route_to_text(&subject, route);
        }
        if let Some(GameFullScore { points, route }) = &self.full_score {
            text += &self.route_to_text(&format!("The full score of {points}"), route);
        }
        if self.verdict == Verdict::Winnable {
            let found = words::count(self.traps.len(), "way");
            text += &format!("\nTrying every command along this route found {found} to lose.\n");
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
                    let names = rooms.iter().take(MAX_LISTED).map(|&room| world.room_title(room));
                    let names: Vec<String> = names.chain((rooms.len() > MAX_LISTED).then(|| "…".into())).collect();
                    text += &format!("{heading}: {}\n", names.join(", "));
                }
            }
        }
        text
    }
}
