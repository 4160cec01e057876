//! A game being played: a line goes in, and text comes out.

mod controls;
mod files;
mod questions;
mod testing;
mod turns;

use std::{collections::BTreeMap, sync::Arc};

use self::{files::file_named, questions::Question};
use super::{
    hint::Hints,
    narrate,
    narrate::Narrator,
    progress::{Progress, Turn},
    save::Storage,
};
use crate::{
    model::{RoomId, World, vocabulary::Verb},
    parser::{
        Command, Parser,
        nouns::ordinal,
        referent::Referent,
        tokens::{Token, joined, tokenise, verb_at},
    },
    rules::{Event, State, Status},
};

/// How many things pronouns remember.
const MAX_PRONOUNS: usize = 1000;

/// Whether the rest of a line is run.
#[derive(PartialEq)]
enum Flow {
    Continue,
    Stop,
}

/// What a `restart` or a `restore` replaced, for `undo`.
struct ReplacedGame {
    /// How many turns were kept.
    pub kept: usize,
    pub world: Arc<World>,
    pub seed: u64,
    pub turns: Vec<Turn>,
}

/// Whether a line is empty or a comment. "#2" is neither: it answers "which one?".
fn is_comment(line: &str) -> bool {
    let line = line.trim();
    line.is_empty() || (line.starts_with('#') && ordinal(line).is_none())
}

/// One game in play. It never uses the terminal, and uses the disk only through a [`Storage`].
///
/// ```
/// use roomwright_adventure::{Session, built_in};
///
/// let mut session = Session::new(built_in(), 1);
/// println!("{}", session.opening());
/// assert!(session.send("inventory").contains("carrying nothing"));
/// ```
pub struct Session {
    world: Arc<World>,
    seed: u64,
    turns: Vec<Turn>,
    progress: Progress,
    replaced_games: Vec<ReplacedGame>,
    hints: Hints,
    storage: Box<dyn Storage>,
    transcript: Option<String>,
    question: Option<Question>,
    last_command: Vec<Token>,
    is_brief: bool,
    is_replaying: bool,
    is_testing: bool,
    /// Whether each trigger is named when it fires.
    is_tracing: bool,
    has_quit: bool,
    pronouns: Vec<Referent>,
    pronouns_are_group: bool,
    reply: String,
}

impl Session {
    /// Starts a game. The seed decides where characters wander.
    pub fn new(world: impl Into<Arc<World>>, seed: u64) -> Self {
        let world = world.into();
        Self {
            progress: Progress::start(&world, &mut Vec::new()),
            world,
            seed,
            turns: Vec::new(),
            replaced_games: Vec::new(),
            hints: Hints::default(),
            storage: Box::new(BTreeMap::new()),
            transcript: None,
            question: None,
            last_command: Vec::new(),
            is_brief: false,
            is_replaying: false,
            is_testing: false,
            is_tracing: false,
            has_quit: false,
            pronouns: Vec::new(),
            pronouns_are_group: false,
            reply: String::new(),
        }
    }

    /// Keeps saved games and transcripts there, instead of in memory.
    pub fn with_storage(self, storage: impl Storage + 'static) -> Self {
        Self { storage: Box::new(storage), ..self }
    }

    /// The world. Restoring a game that was saved from its export or its folder may change the ids.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The current state.
    pub fn state(&self) -> &State {
        &self.progress.state
    }

    /// Whether the player has been in a room.
    pub fn has_visited(&self, room: RoomId) -> bool {
        self.progress.visited[room.index()]
    }

    /// Whether the game is won.
    pub fn is_won(&self) -> bool {
        self.state().status == Status::Won
    }

    /// Whether the player has asked to stop, and confirmed it.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// The meters, score and turn, on one line.
    pub fn status_line(&self) -> String {
        format!(
            "{} | score {} | turn {}",
            narrate::meters(self.state().meters),
            self.points(),
            self.progress.undoable_turns
        )
    }

    /// The title, the introduction and the first room.
    pub fn opening(&mut self) -> String {
        let world = self.world.clone();
        self.tell(world.title().to_uppercase() + "\n");
        world.game.intro.iter().for_each(|intro| self.tell(format!("{intro}\n")));
        self.tell("Type HELP for how to play, or HINT when you are stuck.\n");
        self.announce_phase();
        self.describe_room(true);
        if let Status::Dead(death) = self.state().status {
            self.tell(self.narrator().event(Event::Died(death)).unwrap_or_default());
        }
        self.announce_end();
        self.record(None);
        std::mem::take(&mut self.reply)
    }

    /// Runs a line of commands, and returns the reply. A line that starts with `#` is a comment. So is one that
    /// starts with `*`, which goes into the transcript.
    pub fn send(&mut self, line: &str) -> String {
        if is_comment(line) {
            return String::new();
        }
        let was_recording = self.transcript.is_some();
        self.run_line(line);
        if was_recording {
            self.record(Some(line));
        }
        std::mem::take(&mut self.reply)
    }

    /// Returns the previous world. Everything that holds ids of that world is reset.
    fn replace_world(&mut self, world: Arc<World>) -> Arc<World> {
        if !Arc::ptr_eq(&world, &self.world) {
            (self.hints, self.question, self.pronouns, self.last_command) = Default::default();
        }
        std::mem::replace(&mut self.world, world)
    }

    fn tell(&mut self, text: impl AsRef<str>) {
        self.reply += text.as_ref();
        self.reply.push('\n');
    }

    fn narrator(&self) -> Narrator<'_> {
        Narrator { world: &self.world, state: &self.progress.state }
    }

    fn parser(&self) -> Parser<'_> {
        let mut parser = Parser::new(&self.world, &self.progress.state, &self.progress.visited, &self.pronouns);
        parser.follows_group = self.pronouns_are_group;
        parser
    }

    fn run_line(&mut self, line: &str) {
        if line.trim_start().starts_with(['*', ';']) {
            return self.tell("Noted.");
        } else if let Some(command) = line.trim().strip_prefix('@') {
            return self.run_test_command(command);
        }
        let tokens = tokenise(line);
        let mut rest = &tokens[..];
        let mut question = self.question.take();
        while !rest.is_empty() && !self.has_quit {
            if let Some((Verb::Session(control), length)) = verb_at(&self.world, rest)
                && control.takes_file()
            {
                let name = file_named(&line[rest[length - 1].end..], &rest[length..]);
                let flow = self.use_file(control, name.unwrap_or_default());
                if name.is_some() || flow == Flow::Stop {
                    return;
                }
                (rest, question) = (&rest[length + 1..], None);
                continue;
            }
            let mut parser = self.parser();
            rest = &rest[parser.read_command(rest)..];
            let command = parser.tokens;
            let flow = match question.take() {
                _ if command.is_empty() => Flow::Continue,
                Some(question) => self.answer(question, command),
                None => self.run_command(command),
            };
            if flow == Flow::Stop {
                return;
            }
        }
    }

    fn run_command(&mut self, tokens: Vec<Token>) -> Flow {
        let mut parser = self.parser();
        parser.tokens = tokens;
        let parsed = parser.parse();
        let Parser { tokens, named, names_group, .. } = parser;
        if let Ok(Command::Control(control)) = parsed {
            return self.control(control, &tokens);
        }
        if self.state().status != Status::Playing {
            self.tell("The game is over. You can UNDO, RESTORE, RESTART or QUIT.");
            return Flow::Stop;
        }
        if !named.is_empty() {
            // "Him" still means the same character after an item is mentioned.
            self.pronouns.retain(|thing| matches!(thing, Referent::Character(_)) && !named.contains(thing));
            self.pronouns.extend(named.into_iter().take(MAX_PRONOUNS));
            self.pronouns_are_group = names_group;
        }
        let (command, told) = (joined(&tokens), self.reply.len());
        let flow = match parsed {
            Ok(Command::Act(actions)) => self.take_turn(command, &actions),
            Ok(Command::Travel(rooms)) => self.travel(command, &rooms),
            Ok(Command::Back) => self.travel(command, self.progress.previous_room.as_slice().to_vec().as_slice()),
            Ok(Command::Show(view)) => self.show(command, view),
            Ok(Command::Attempt(view, action)) => {
                view.into_iter().for_each(|view| self.tell_view(view));
                self.take_turn(command, &[action])
            }
            Ok(Command::Control(_)) => Flow::Continue,
            Err(problem) => return self.report_error(tokens, problem),
        };
        // A trigger need not have a text.
        if self.reply.len() == told {
            self.tell("Done.");
        }
        self.last_command = tokens;
        flow
    }
}
