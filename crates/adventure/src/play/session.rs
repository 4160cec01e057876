//! A game being played: a line goes in, and text comes out.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    hint::Guide,
    narrate::{self, Narrator, View},
    nouns::{Scope, Suits, Thing, ordinal},
    parser::{Command, Parser, Problem, Words},
    progress::{Progress, Turn},
    save::Storage,
    tokens::{Token, joined, normal, tokenise},
    vocabulary::Verb,
};
use crate::{
    model::{DoorState, RoomId, World},
    rules::{Action, Event, State, Status},
    solve::Paths,
};

/// How many things pronouns remember.
const MAX_PRONOUNS: usize = 1000;

/// What the last reply asked or left open.
pub(super) enum Question {
    Which(Vec<Token>, Words, Vec<Thing>),
    Missing(Vec<Token>),
    Misspelt(Vec<Token>, usize),
    Quit,
}

/// Whether the rest of a line is run.
#[derive(PartialEq)]
pub(super) enum Flow {
    Continue,
    Stop,
}

/// One game in play. It touches neither the terminal nor, unless given a [`Storage`], the disk.
///
/// ```
/// use roomwright_adventure::{Session, built_in};
///
/// let mut session = Session::new(built_in(), 1);
/// println!("{}", session.opening());
/// assert!(session.send("inventory").contains("carrying nothing"));
/// ```
pub struct Session {
    pub(super) world: Arc<World>,
    pub(super) seed: u64,
    pub(super) turns: Vec<Turn>,
    pub(super) progress: Progress,
    /// What `restart` and `restore` replaced, for `undo`: how many turns they left, and the seed and turns before.
    pub(super) abandoned: Vec<(usize, u64, Vec<Turn>)>,
    pub(super) guide: Guide,
    pub(super) storage: Box<dyn Storage>,
    pub(super) transcript: Option<String>,
    pub(super) question: Option<Question>,
    pub(super) last_command: Vec<Token>,
    pub(super) is_brief: bool,
    pub(super) is_replaying: bool,
    pub(super) has_quit: bool,
    pronouns: Vec<Thing>,
    pronouns_are_group: bool,
    reply: String,
}

impl Session {
    /// Starts a game. The seed settles where characters wander.
    pub fn new(world: impl Into<Arc<World>>, seed: u64) -> Self {
        let world = world.into();
        Self {
            progress: Progress::start(&world, &mut Vec::new()),
            world,
            seed,
            turns: Vec::new(),
            abandoned: Vec::new(),
            guide: Guide::default(),
            storage: Box::new(BTreeMap::new()),
            transcript: None,
            question: None,
            last_command: Vec::new(),
            is_brief: false,
            is_replaying: false,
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

    /// The world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// How things stand.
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
            self.progress.score,
            self.progress.deeds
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
        let opening = std::mem::take(&mut self.reply);
        self.record(&opening);
        opening
    }

    /// Runs a line of commands, and returns the reply. A line that starts with `#` is a comment.
    pub fn send(&mut self, line: &str) -> String {
        if line.trim().is_empty() || (line.trim_start().starts_with('#') && ordinal(line.trim()).is_none()) {
            return String::new();
        }
        let was_recording = self.transcript.is_some();
        self.run_line(line);
        if was_recording {
            self.record(&format!("\n> {}\n{}", line.trim(), self.reply));
        }
        std::mem::take(&mut self.reply)
    }

    pub(super) fn tell(&mut self, text: impl AsRef<str>) {
        self.reply += text.as_ref();
        self.reply.push('\n');
    }

    pub(super) fn narrator(&self) -> Narrator<'_> {
        Narrator { world: &self.world, state: &self.progress.state }
    }

    fn parser(&self) -> Parser<'_> {
        let mut parser = Parser::new(&self.world, &self.progress.state, &self.progress.visited, &self.pronouns);
        parser.follows_group = self.pronouns_are_group;
        parser
    }

    pub(super) fn run_line(&mut self, line: &str) {
        let tokens = tokenise(line);
        let mut rest = &tokens[..];
        let mut question = self.question.take();
        while !rest.is_empty() && !self.has_quit {
            if let Some((Verb::Session(control), length)) = self.world.vocabulary.verb_at(rest)
                && control.takes_file()
            {
                return self.use_file(control, line[rest[length - 1].end..].trim().trim_matches('"'));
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

    /// Takes words as the answer to a question if they can be one, and otherwise as a command.
    fn answer(&mut self, question: Question, words: Vec<Token>) -> Flow {
        let verb = self.world.vocabulary.verb_at(&words).map(|(verb, _)| verb);
        match question {
            Question::Quit
                if words[0].is(&["y", "yes"]) || verb == Some(Verb::Session(super::vocabulary::Control::Quit)) =>
            {
                self.quit()
            }
            Question::Quit if words[0].is(&["n", "no"]) => {
                self.tell("Then on we go.");
                Flow::Continue
            }
            Question::Which(command, place, things) if means_all(&words) => self.choose_all(command, place, things),
            Question::Which(mut command, place, things) => {
                let phrase = joined(words.iter().filter(|token| !token.is(&["the", "one"])));
                let number = ordinal(&phrase).or_else(|| ordinal(&format!("#{phrase}")));
                let chosen = match number.and_then(|number| things.get(number)) {
                    Some(&thing) => vec![thing],
                    None => Scope::of(&self.world, self.state(), things).all_fitting(&phrase, &|_| Suits::Best),
                };
                match chosen[..] {
                    [] => self.run_command(words),
                    [thing] => {
                        command.splice(place, [self.token_for(thing)]);
                        self.run_command(command)
                    }
                    _ => self.complain(command, Problem::Which(place, chosen)),
                }
            }
            Question::Missing(command) if verb.is_none() || self.names_an_item(&words) => {
                self.run_command([command, words].concat())
            }
            Question::Misspelt(mut command, index) if words[0].is(&["oops"]) && words.len() > 1 => {
                command.splice(index..=index, words[1..].iter().cloned());
                self.run_command(command)
            }
            _ => self.run_command(words),
        }
    }

    fn token_for(&self, thing: Thing) -> Token {
        Token { is_name: true, meaning: Some(thing), ..Token::word(&normal(&thing.label(&self.world).name)) }
    }

    /// Runs a command on every choice and its copies, or asks again if the verb takes only one.
    fn choose_all(&mut self, mut command: Vec<Token>, place: Words, choices: Vec<Thing>) -> Flow {
        let takes_lists = self.world.vocabulary.verb_at(&command).is_some_and(|(verb, _)| verb.takes_lists());
        if !takes_lists || choices.iter().any(|thing| thing.item().is_none()) {
            self.tell("One at a time, please.");
            return self.complain(command, Problem::Which(place, choices));
        }
        let scope = Scope::here(&self.world, self.state());
        let is_carried = |thing: Thing| thing.item().is_some_and(|item| self.state().carries(item));
        let is_chosen = |&thing: &Thing| {
            choices.iter().any(|&choice| scope.are_alike(choice, thing) && is_carried(choice) == is_carried(thing))
        };
        let chosen = scope.things.iter().map(|(thing, _)| *thing).filter(is_chosen);
        command.splice(place, chosen.flat_map(|thing| [Token::word("and"), self.token_for(thing)]).skip(1));
        self.run_command(command)
    }

    fn names_an_item(&self, words: &[Token]) -> bool {
        let phrase = joined(words);
        self.parser().scope().things.iter().any(|(thing, names)| thing.item().is_some() && names.contains(&phrase))
    }

    pub(super) fn run_command(&mut self, tokens: Vec<Token>) -> Flow {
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
            // "Him" outlasts the mention of a mere thing.
            self.pronouns.retain(|thing| matches!(thing, Thing::Character(_)) && !named.contains(thing));
            self.pronouns.extend(named.into_iter().take(MAX_PRONOUNS));
            self.pronouns_are_group = names_group;
        }
        let command = joined(&tokens);
        let flow = match parsed {
            Ok(Command::Act(actions)) => self.take_turn(command, &actions),
            Ok(Command::Travel(rooms)) => self.travel(command, &rooms),
            Ok(Command::Back) => self.travel(command, self.progress.previous_room.as_slice().to_vec().as_slice()),
            Ok(Command::Show(view)) => self.show(command, view),
            Ok(Command::Control(_)) => Flow::Continue,
            Err(problem) => return self.complain(tokens, problem),
        };
        self.last_command = tokens;
        flow
    }

    fn complain(&mut self, mut command: Vec<Token>, problem: Problem) -> Flow {
        let (text, question) = match problem {
            Problem::Say(text) => (text, None),
            Problem::Unknown(text, index) => (text, Some(Question::Misspelt(command, index))),
            Problem::Missing(text, joiner) => {
                command.extend((!joiner.is_empty()).then(|| Token::word(joiner)));
                (text, Some(Question::Missing(command)))
            }
            Problem::Which(words, things) => {
                let choices = (1..)
                    .zip(self.narrator().choices(&things))
                    .map(|(number, choice)| format!("\n  {number}. {choice}"));
                (
                    format!("Which one do you mean?{}", choices.collect::<String>()),
                    Some(Question::Which(command, words, things)),
                )
            }
        };
        self.question = question;
        self.tell(text);
        Flow::Stop
    }

    fn show(&mut self, command: String, view: View) -> Flow {
        // Nobody walks off while being looked at.
        let is_close_look = matches!(view, View::Thing(_) | View::Writing(_));
        let narrator = self.narrator();
        match view {
            View::Room => {
                self.end_turn(Turn { command, actions: vec![Action::Linger] }, &mut Vec::new(), false);
                self.describe_room(true);
                return Flow::Continue;
            }
            View::Thing(thing) => self.tell(narrator.examine(thing)),
            View::Writing(thing) => self.tell(narrator.read(thing)),
            View::Carried(kind) => self.tell(narrator.carried(kind)),
            View::Exits => self.tell(narrator.exits(&self.progress.visited)),
            View::Reply(reply) => self.tell(reply),
        }
        if !is_close_look {
            self.end_turn(Turn { command, actions: vec![Action::Linger] }, &mut Vec::new(), true);
        }
        Flow::Continue
    }

    /// Walks through rooms that the player has seen, but not to death or past the end of the phase.
    fn travel(&mut self, command: String, destinations: &[RoomId]) -> Flow {
        let (world, state) = (&*self.world, self.state());
        let endpoint =
            world.game.endpoint(state.phase).filter(|end| state.has_items_for(world, end)).map(|end| end.room);
        let is_passable = |exit| {
            let way: &crate::Exit = &world[exit];
            let gives_way = |door| {
                let is_hatch = [way.from, way.to].iter().any(|&room| world[room].hatches.contains(&door));
                !is_hatch && (state.door(door) != DoorState::Locked || state.key_for(world, door).is_some())
            };
            self.has_visited(way.to)
                && Some(way.from) != endpoint
                && state.death_in(world, way.to).is_none()
                && way.door.is_none_or(gives_way)
        };
        let paths = Paths::from(world, state.room, None, is_passable);
        let nearest = destinations
            .iter()
            .filter_map(|&room| Some((paths.distance(room).filter(|&moves| moves > 0)?, room)))
            .min();
        let problem = match nearest.and_then(|(_, room)| paths.route(world, room)) {
            None if destinations.contains(&state.room) => "You are there already.",
            None => "You know of no way there from here.",
            Some(route) if world.game.endurance(state.meters).is_some_and(|moves| moves <= route.len() as u64) => {
                "You would not live to get there. Eat or drink first."
            }
            Some(route) => return self.take_turn(command, &route.into_iter().map(Action::Go).collect::<Vec<_>>()),
        };
        self.tell(problem);
        Flow::Stop
    }

    fn take_turn(&mut self, command: String, actions: &[Action]) -> Flow {
        let (world, meters) = (self.world.clone(), self.state().meters);
        let (mut done, mut events, mut flow) = (Vec::new(), Vec::new(), Flow::Continue);
        // After a move, whether the room is new to the player.
        let mut arrival = None;
        for &action in actions {
            let is_new = matches!(action, Action::Go(exit) if !self.has_visited(world[exit].to));
            let ruling = self.progress.perform(&world, action, &mut events);
            for &event in &events {
                match event {
                    Event::Moved(_) => arrival = Some(is_new),
                    Event::PhaseEnded(phase, room) => {
                        arrival.take().into_iter().for_each(|_| self.describe_in_passing(room));
                        world.game.phases[phase].ending.iter().for_each(|ending| self.tell(format!("\n{ending}")));
                        arrival = (phase + 1 < world.game.phases.len()).then_some(true);
                    }
                    Event::Died(_) | Event::Won => {
                        arrival.take().into_iter().for_each(|_| self.describe_in_passing(self.state().room))
                    }
                    _ => {}
                }
                self.narrator().event(event).into_iter().for_each(|sentence| self.tell(sentence));
            }
            self.tell_of_ruling(action, ruling);
            if !events.is_empty() {
                self.guide.note(&world, action);
                done.push(action);
            }
            let has_new_phase = events.iter().any(|event| matches!(event, Event::PhaseEnded(..))) && arrival.is_some();
            if has_new_phase {
                self.tell("");
                self.announce_phase();
            }
            if ruling.is_err() && actions.len() == 1 {
                flow = Flow::Stop;
            }
            if has_new_phase || self.state().status != Status::Playing {
                break;
            }
        }
        if !done.is_empty() {
            self.end_turn(Turn { command, actions: done }, &mut events, arrival.is_none());
        }
        arrival.into_iter().for_each(|is_new| self.describe_room(is_new || !self.is_brief));
        narrate::warnings(meters, self.state().meters).for_each(|warning| self.tell(warning));
        self.announce_end();
        if self.state().status == Status::Playing { flow } else { Flow::Stop }
    }

    fn tell_of_ruling(&mut self, action: Action, ruling: Result<(), crate::rules::Refusal>) {
        let topics = if let Action::Talk(who, None) = action { self.narrator().topics(who) } else { None };
        if let Err(refusal) = ruling
            && topics.is_none()
        {
            self.tell(self.narrator().refusal(refusal));
        }
        topics.into_iter().for_each(|topics| self.tell(topics));
    }

    fn end_turn(&mut self, turn: Turn, events: &mut Vec<Event>, tells_of_wanderers: bool) {
        if !turn.is_deed() && self.world.characters.iter().all(|character| character.range.is_none()) {
            return;
        }
        self.progress.end_turn(&self.world, self.seed, &turn, events);
        self.turns.push(turn);
        for &event in events.iter().filter(|_| tells_of_wanderers) {
            self.narrator().event(event).into_iter().for_each(|sentence| self.tell(sentence));
        }
    }

    /// A room that the player is not left standing in.
    fn describe_in_passing(&mut self, room: RoomId) {
        let world = self.world.clone();
        self.tell(format!("== {} ==", world.room_label(room).name));
        world.room_label(room).short().into_iter().for_each(|text| self.tell(text));
    }

    pub(super) fn describe_room(&mut self, in_full: bool) {
        let world = self.world.clone();
        let label = world.room_label(self.state().room);
        if !self.reply.is_empty() && !self.reply.ends_with("\n\n") {
            self.tell("");
        }
        self.tell(format!("== {} ==  [{}]", label.name, self.status_line()));
        label.short().filter(|_| in_full).into_iter().for_each(|text| self.tell(text));
        self.tell(self.narrator().contents() + &self.narrator().exits(&self.progress.visited));
    }

    pub(super) fn announce_phase(&mut self) {
        let world = self.world.clone();
        if let Some(phase) = world.game.phases.get(self.state().phase) {
            self.tell(format!("--- {} ---\n", phase.name));
            phase.intro.iter().for_each(|intro| self.tell(format!("{intro}\n")));
        }
    }

    pub(super) fn announce_end(&mut self) {
        let world = self.world.clone();
        match self.state().status {
            Status::Playing => {}
            Status::Won => {
                world.game.ending.iter().for_each(|ending| self.tell(format!("\n{ending}")));
                self.tell(format!("\n*** You have won ***\n{}", self.score()));
            }
            Status::Dead(_) => {
                self.tell("\n*** You have died ***\nYou can UNDO, RESTORE a saved game, RESTART or QUIT.")
            }
        }
    }
}

/// "Both", "all of them" and the like.
fn means_all(words: &[Token]) -> bool {
    const ALL: &[&str] = &["both", "all", "everything", "each"];
    words.iter().any(|word| word.is(ALL)) && words.iter().all(|word| word.is(ALL) || word.is(&["of", "them"]))
}
