//! The commands that control the session, such as `undo` and `help`.

use std::{mem, sync::Arc};

use roomwright_core::words;

use super::{Flow, ReplacedGame, Session, questions::Question};
use crate::{
    draw::{player_map::PlayerMap, text},
    model::{
        RoomId, World,
        vocabulary::{Control, VERBS, VerbDefinition},
    },
    parser::tokens::Token,
    play::{
        narrate,
        progress::{Progress, Turn},
    },
    rules::Status,
};

/// How many columns and rows `map` shows on each side of the player.
const MAP_REACH: [u32; 2] = [6, 10];

const HELP: &str = include_str!("../../../data/help.txt");

impl Session {
    pub(super) fn control(&mut self, control: Control, tokens: &[Token]) -> Flow {
        let world = self.world.clone();
        match control {
            Control::Stats => {
                let (meters, load) = (narrate::meters(self.state().meters), self.state().load());
                self.tell(format!("You are at {meters}, and carry {load} of {} kg.", world.game.carry_limit));
            }
            Control::Score => self.tell(self.score()),
            Control::Map => self.tell(text::draw(&self.player_map(), "you are here").trim_end()),
            Control::Hint => {
                let hint = self.hints.hint(&world, &self.progress.state, self.seed, &self.turns);
                self.tell(hint);
            }
            Control::Help => self.tell(HELP.trim_end()),
            Control::Commands => self.tell(self.commands()),
            Control::Story => self.tell(self.story()),
            Control::About => {
                self.tell(format!("{}, played with Roomwright {}.", world.title(), env!("CARGO_PKG_VERSION")))
            }
            Control::Unscript => return self.use_file(Control::Transcript, "off"),
            Control::Verbose | Control::Brief => {
                self.is_brief = control == Control::Brief;
                self.tell(if self.is_brief {
                    "Rooms are described on your first visit."
                } else {
                    "Rooms are described on every visit."
                });
            }
            Control::Again if self.last_command.is_empty() => self.tell("There is nothing to repeat."),
            Control::Again => return self.run_command(self.last_command.clone()),
            Control::Oops => {
                self.tell("There is no word to put right. After a word that I don't know, type OOPS and the right one.")
            }
            Control::Undo => match tokens.get(1).map_or(Ok(1), |count| count.word.parse()) {
                Ok(count @ 1..) => self.undo(count),
                _ => self.tell("Type UNDO, or UNDO and a number of turns, 1 or more."),
            },
            Control::Restart => {
                let names_phase = tokens.iter().any(|token| token.is(&["phase", "chapter", "checkpoint"]));
                self.restart(tokens.len() > 1 && !names_phase)
            }
            Control::Quit if self.state().status != Status::Playing => return self.quit(),
            Control::Quit => {
                self.question = Some(Question::Quit);
                self.tell("Do you really want to quit? (yes or no)");
                return Flow::Stop;
            }
            Control::Save | Control::Restore | Control::Transcript | Control::Replay => {
                return self.use_file(control, "");
            }
        }
        Flow::Continue
    }

    pub(super) fn quit(&mut self) -> Flow {
        self.has_quit = true;
        self.tell("Goodbye.");
        Flow::Stop
    }

    /// What triggers have awarded. A game that awards nothing gives points for exploring.
    pub(super) fn points(&self) -> String {
        let awarded = |most| format!("{} of {most}", self.state().score(&self.world));
        self.world.game.max_score.map_or_else(|| self.progress.score.to_string(), awarded)
    }

    pub(super) fn score(&self) -> String {
        let (Progress { undoable_turns, visited, .. }, score) = (&self.progress, self.points());
        let rooms = words::count(visited.iter().filter(|&&seen| seen).count(), "room");
        format!("Your score is {score}, in {}. You have seen {rooms}.", words::count(*undoable_turns, "turn"))
    }

    /// The rooms near the player that the player has seen, on this level.
    pub fn player_map(&self) -> PlayerMap {
        let (world, here) = (&*self.world, self.state().room);
        let [x, y, z] = world[here].at.whole();
        let is_shown = |&room: &RoomId| {
            let [column, row, level] = world[room].at.whole();
            let is_near = column.abs_diff(x) <= MAP_REACH[0] && row.abs_diff(y) <= MAP_REACH[1] && level == z;
            self.has_visited(room) && world[room].map == world[here].map && is_near
        };
        let rooms: Vec<_> = world.room_ids().filter(is_shown).collect();
        PlayerMap::of(world, self.state(), &rooms, |exit| self.state().sees_exit(world, exit))
    }

    fn commands(&self) -> String {
        let line = |row: &'static VerbDefinition| {
            let added = self.world.vocabulary.added.iter().filter(|(_, verb)| **verb == row.verb());
            let phrases = row.phrases().chain(added.map(|(phrase, _)| phrase.as_str())).collect::<Vec<_>>().join(", ");
            if row.help.is_empty() { phrases } else { format!("{phrases}: {}", row.help) }
        };
        let (idle, active): (Vec<_>, Vec<_>) = VERBS.iter().partition(|row| row.help.is_empty());
        let [idle, active] = [idle, active].map(|rows| rows.into_iter().map(line).collect::<Vec<_>>());
        format!("{}\n\nThese do something only where the game says so: {}.", active.join("\n"), idle.join("; "))
    }

    fn story(&self) -> String {
        let (game, now) = (&self.world.game, self.state().phase);
        let phases = game.phases.iter().take(now + 1).enumerate();
        let chapters =
            phases.flat_map(|(number, phase)| [phase.intro.as_ref(), phase.ending.as_ref().filter(|_| number < now)]);
        let texts: Vec<&str> = game.intro.iter().chain(chapters.flatten()).map(String::as_str).collect();
        if texts.is_empty() { "This game tells no story but what you find in it.".into() } else { texts.join("\n\n") }
    }

    fn resume(&mut self) {
        self.progress = Progress::after(&self.world, self.seed, &self.turns);
        self.describe_room(true);
    }

    /// Continues from other turns. One `undo` brings the current turns back.
    pub(super) fn switch_to(&mut self, world: Arc<World>, seed: u64, turns: Vec<Turn>, progress: Progress) {
        let kept = turns.len();
        let (seed, turns) = (mem::replace(&mut self.seed, seed), mem::replace(&mut self.turns, turns));
        let world = self.replace_world(world);
        self.replaced_games.push(ReplacedGame { kept, world, seed, turns });
        self.progress = progress;
    }

    fn undo(&mut self, count: usize) {
        let mut undone = Vec::new();
        while undone.len() < count {
            let last_undoable = self.turns.iter().rposition(Turn::is_undoable);
            if let Some(ReplacedGame { world, seed, turns, .. }) =
                self.replaced_games.pop_if(|earlier| last_undoable.is_none_or(|step| step < earlier.kept))
            {
                (self.seed, self.turns) = (seed, turns);
                self.replace_world(world);
                undone.push("the restart or restore".into());
            } else if let Some(step) = last_undoable {
                undone.push(format!("\"{}\"", self.turns[step].command));
                self.turns.truncate(step);
            } else {
                break;
            }
        }
        match &undone[..] {
            [] => return self.tell("There is nothing to undo."),
            [only] => self.tell(format!("Undone: {only}.")),
            [.., earliest] => self.tell(format!("Undone: {} turns, back to before {earliest}.", undone.len())),
        }
        self.resume();
    }

    fn restart(&mut self, whole_game: bool) {
        let kept = if whole_game || self.is_won() { 0 } else { self.progress.phase_start };
        let progress = Progress::after(&self.world, self.seed, &self.turns[..kept]);
        self.switch_to(self.world.clone(), self.seed, self.turns[..kept].to_vec(), progress);
        self.tell(match kept {
            0 => "You start again. (UNDO takes this back.)\n",
            _ => "You start this phase again. (RESTART GAME goes back to the very beginning, and UNDO takes this back.)\n",
        });
        self.announce_phase();
        self.describe_room(true);
    }
}
