//! The commands that are about the game rather than in it.

use std::{mem, sync::Arc};

use roomwright_core::words;

use super::{
    narrate,
    progress::{Progress, Turn},
    questions::Question,
    session::{Abandoned, Flow, Session},
    tokens::Token,
    vocabulary::{Control, VERBS},
};
use crate::{author::chart, model::World, rules::Status};

/// How many columns and rows `map` shows on each side of the player.
const MAP_REACH: [u32; 2] = [6, 10];

const HELP: &str = "\
Type what you want to do, in a few words.

Moving: NORTH, EAST, SOUTH, WEST, UP, DOWN (or N, E, S, W, U, D), ENTER, BACK, GO TO a room that you have seen, MAP. \
A door opens as you walk into it, if you carry its key.

Things: LOOK, EXAMINE (X), READ, TAKE, DROP, EAT, DRINK, HEAL, USE, USE something ON something, INVENTORY (I). Part of \
a name will do, as will IT, ALL and ALL EXCEPT.

Others: TALK TO, ASK somebody ABOUT something, GIVE something TO somebody, HIT, and CALL for those who wander.

The game: HINT, UNDO, AGAIN (G), SAVE, RESTORE, STATS, SCORE, STORY, RESTART, QUIT. Several commands fit on a line, \
with full stops between. COMMANDS lists every verb.";

impl Session {
    pub(super) fn control(&mut self, control: Control, tokens: &[Token]) -> Flow {
        let world = self.world.clone();
        match control {
            Control::Stats => {
                let (meters, load) = (narrate::meters(self.state().meters), self.state().load());
                self.tell(format!("You are at {meters}, and carry {load} of {} kg.", world.game.carry_limit));
            }
            Control::Score => self.tell(self.score()),
            Control::Map => self.tell(self.map()),
            Control::Hint => {
                let hint = self.guide.hint(&world, &self.progress.state, self.seed, &self.turns);
                self.tell(hint);
            }
            Control::Help => self.tell(HELP),
            Control::Commands => self.tell(self.commands()),
            Control::Story => self.tell(self.story()),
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

    pub(super) fn score(&self) -> String {
        let Progress { score, deeds, visited, .. } = &self.progress;
        let rooms = words::count(visited.iter().filter(|&&seen| seen).count(), "room");
        format!("Your score is {score}, in {}. You have seen {rooms}.", words::count(*deeds, "turn"))
    }

    fn map(&self) -> String {
        let (world, here) = (&*self.world, self.state().room);
        let [x, y, z] = world[here].at.whole();
        let is_shown = |&room: &crate::RoomId| {
            let [column, row, level] = world[room].at.whole();
            let is_near = column.abs_diff(x) <= MAP_REACH[0] && row.abs_diff(y) <= MAP_REACH[1] && level == z;
            self.has_visited(room) && world[room].map == world[here].map && is_near
        };
        let rooms: Vec<_> = world.room_ids().filter(is_shown).collect();
        format!(
            "{}, level {z}\n\n{}",
            world[world[here].map].name,
            chart::draw(world, self.state(), &rooms, "you are here").trim_end()
        )
    }

    fn commands(&self) -> String {
        let vocabulary = &self.world.vocabulary;
        let line = |&(verb, _, phrases, help): &(_, &str, &[&str], &str)| {
            let added = vocabulary.added().filter(|(_, own)| *own == verb).map(|(phrase, _)| phrase);
            let phrases = phrases.iter().copied().chain(added).collect::<Vec<_>>().join(", ");
            if help.is_empty() { phrases } else { format!("{phrases}: {help}") }
        };
        VERBS.iter().map(line).collect::<Vec<_>>().join("\n")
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

    /// Goes on from other turns. One `undo` brings the present ones back.
    pub(super) fn switch_to(&mut self, world: Arc<World>, seed: u64, turns: Vec<Turn>) {
        let kept = turns.len();
        let (seed, turns) = (mem::replace(&mut self.seed, seed), mem::replace(&mut self.turns, turns));
        let world = self.replace_world(world);
        self.abandoned.push(Abandoned { kept, world, seed, turns });
        self.progress = Progress::after(&self.world, self.seed, &self.turns);
    }

    fn undo(&mut self, count: usize) {
        let mut undone = Vec::new();
        while undone.len() < count {
            let last_deed = self.turns.iter().rposition(Turn::is_deed);
            if let Some(Abandoned { world, seed, turns, .. }) =
                self.abandoned.pop_if(|earlier| last_deed.is_none_or(|deed| deed < earlier.kept))
            {
                (self.seed, self.turns) = (seed, turns);
                self.replace_world(world);
                undone.push("the restart or restore".into());
            } else if let Some(deed) = last_deed {
                undone.push(format!("\"{}\"", self.turns[deed].command));
                self.turns.truncate(deed);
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
        self.switch_to(self.world.clone(), self.seed, self.turns[..kept].to_vec());
        self.tell(match kept {
            0 => "You start again. (UNDO takes this back.)\n",
            _ => "You start this phase again. (RESTART GAME goes back to the very beginning, and UNDO takes this back.)\n",
        });
        self.announce_phase();
        self.describe_room(true);
    }
}
