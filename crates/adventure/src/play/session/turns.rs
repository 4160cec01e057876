//! Performs commands, and tells what happened.

use super::{Flow, Session};
use crate::{
    model::{DoorState, Exit, RoomId, UseTarget},
    parser::View,
    play::{narrate, progress::Turn},
    rules::{Action, Event, Status},
    solve::Paths,
};

const WAYS_ON: &str = "You can UNDO, RESTORE a saved game, RESTART or QUIT.";

/// A move whose room has not been described yet.
struct Arrival {
    room: RoomId,
    is_new: bool,
    /// What has happened there since, which is told after the description.
    sequel: Vec<String>,
}

impl Session {
    pub(super) fn show(&mut self, command: String, view: View) -> Flow {
        let turn = Turn { command, actions: vec![Action::Linger] };
        match view {
            View::Room => {
                self.end_turn(turn, &mut Vec::new(), false);
                self.tell_view(view);
            }
            // Characters do not walk away while the player examines something.
            View::Thing(_) | View::Writing(_) => self.tell_view(view),
            _ => {
                self.tell_view(view);
                self.end_turn(turn, &mut Vec::new(), true);
            }
        }
        Flow::Continue
    }

    pub(super) fn tell_view(&mut self, view: View) {
        let narrator = self.narrator();
        match view {
            View::Room => self.describe_room(true),
            View::Thing(thing) => self.tell(narrator.examine(thing)),
            View::Writing(thing) => self.tell(narrator.read(thing)),
            View::Carried(kind) => self.tell(narrator.carried(kind)),
            View::Exits => self.tell(narrator.exits(&self.progress.visited)),
            View::Reply(reply) => self.tell(reply),
        }
    }

    /// Walks through rooms that the player has seen, but not to death or past the end of the phase.
    pub(super) fn travel(&mut self, command: String, destinations: &[RoomId]) -> Flow {
        let (world, state) = (&*self.world, self.state());
        let endpoint =
            world.game.endpoint(state.phase).filter(|end| state.has_items_for(world, end)).map(|end| end.room);
        let is_passable = |exit| {
            let way: &Exit = &world[exit];
            let gives_way =
                |door| state.door(door) != DoorState::Locked || state.key_for(world, UseTarget::Door(door)).is_some();
            self.has_visited(way.to)
                && state.admits(world, exit)
                && Some(way.from) != endpoint
                && state.death_in(world, way.to).is_none()
                && !world.passes_hatch(exit)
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

    pub(super) fn take_turn(&mut self, command: String, actions: &[Action]) -> Flow {
        let (world, meters, was_dark) = (self.world.clone(), self.state().meters, self.state().is_dark(&self.world));
        let (mut done, mut events, mut flow, mut arrival) = (Vec::new(), Vec::new(), Flow::Continue, None);
        for &action in actions {
            let is_new = matches!(action, Action::Go(exit) if !self.has_visited(world[exit].to));
            let room = if let Action::Go(exit) = action { world[exit].to } else { self.state().room };
            let result = self.progress.perform(&world, action, &mut events);
            events.iter().for_each(|&event| self.tell_event(event, is_new, &mut arrival));
            self.tell_result(action, result);
            if !events.is_empty() {
                self.hints.note(&world, action);
                done.push(action);
            }
            let has_new_phase = events.iter().any(|event| matches!(event, Event::PhaseEnded(..))) && arrival.is_some();
            if has_new_phase {
                self.tell("");
                self.announce_phase();
            }
            // A trigger may stop a walk, or move the player somewhere else.
            let is_diverted = self.state().room != room && !has_new_phase;
            if (result.is_err() && actions.len() == 1) || (is_diverted && matches!(action, Action::Go(_))) {
                flow = Flow::Stop;
            }
            if has_new_phase || is_diverted || self.state().status != Status::Playing {
                break;
            }
        }
        if !done.is_empty() {
            self.end_turn(Turn { command, actions: done }, &mut events, arrival.is_none());
        }
        match (arrival, was_dark, self.state().is_dark(&world)) {
            (Some(Arrival { is_new, sequel, .. }), ..) => {
                self.describe_room(is_new || !self.is_brief);
                sequel.iter().for_each(|sentence| self.tell(sentence));
            }
            _ if self.state().status != Status::Playing => {}
            (None, true, false) => self.describe_room(true),
            (None, false, true) => self.tell("It is now too dark to see."),
            _ => {}
        }
        narrate::warnings(meters, self.state().meters).for_each(|warning| self.tell(warning));
        self.announce_end();
        if self.state().status == Status::Playing { flow } else { Flow::Stop }
    }

    /// `is_new` says whether a walk leads to a room that the player has not seen.
    fn tell_event(&mut self, event: Event, is_new: bool, arrival: &mut Option<Arrival>) {
        let world = self.world.clone();
        let arrive = |room, is_new| Some(Arrival { room, is_new, sequel: Vec::new() });
        match event {
            Event::Moved(exit) => {
                let passed = std::mem::replace(arrival, arrive(world[exit].to, is_new));
                passed.into_iter().flat_map(|passed| passed.sequel).for_each(|sentence| self.tell(sentence));
            }
            Event::Transported(room) => self.describe_in_passing(std::mem::replace(arrival, arrive(room, true))),
            Event::PhaseEnded(phase, _) => {
                self.describe_in_passing(arrival.take());
                world.game.phases[phase].ending.iter().for_each(|ending| self.tell(format!("\n{ending}")));
                *arrival = world.game.phases.get(phase + 1).and_then(|next| arrive(next.checkpoint, true));
            }
            Event::Died(_) | Event::Won | Event::Lost => self.describe_in_passing(arrival.take()),
            _ => {}
        }
        let trace = if let Event::Fired(id) = event { self.is_tracing.then(|| self.trace(id)) } else { None };
        for sentence in trace.into_iter().chain(self.narrator().event(event)) {
            match arrival {
                Some(arrival) => arrival.sequel.push(sentence),
                None => self.tell(sentence),
            }
        }
    }

    fn tell_result(&mut self, action: Action, result: Result<(), crate::rules::Refusal>) {
        let topics = if let Action::Talk(who, None) = action { self.narrator().topics(who) } else { None };
        if let Err(refusal) = result
            && topics.is_none()
        {
            self.tell(self.narrator().refusal(refusal));
        }
        topics.into_iter().for_each(|topics| self.tell(topics));
    }

    fn end_turn(&mut self, turn: Turn, events: &mut Vec<Event>, tells_of_wanderers: bool) {
        if !turn.is_undoable() && self.world.characters.iter().all(|character| character.range.is_none()) {
            return;
        }
        self.progress.end_turn(&self.world, self.seed, &turn, events);
        self.turns.push(turn);
        for &event in events.iter().filter(|_| tells_of_wanderers) {
            self.narrator().event(event).into_iter().for_each(|sentence| self.tell(sentence));
        }
    }

    /// Describes a room that the player does not stay in.
    fn describe_in_passing(&mut self, arrival: Option<Arrival>) {
        let Some(Arrival { room, sequel, .. }) = arrival else { return };
        self.tell(format!("== {} ==", self.world.room_label(room).name));
        self.narrator().room(room).into_iter().chain(sequel).for_each(|text| self.tell(text));
    }

    pub(super) fn describe_room(&mut self, in_full: bool) {
        let world = self.world.clone();
        let label = world.room_label(self.state().room);
        if !self.reply.is_empty() && !self.reply.ends_with("\n\n") {
            self.tell("");
        }
        self.tell(format!("== {} ==  [{}]", label.name, self.status_line()));
        let in_full = in_full || self.state().is_dark(&world);
        self.narrator().room(self.state().room).filter(|_| in_full).into_iter().for_each(|text| self.tell(text));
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
        let ending = self.state().ending.map_or(&world.game.ending, |ending| &world[ending].text);
        match self.state().status {
            Status::Playing => {}
            status @ (Status::Won | Status::Lost) => {
                ending.iter().for_each(|ending| self.tell(format!("\n{ending}")));
                let result = if status == Status::Won { "won" } else { "lost" };
                self.tell(format!("\n*** You have {result} ***\n{}", self.score()));
                if status == Status::Lost {
                    self.tell(WAYS_ON);
                }
            }
            Status::Dead(_) => self.tell(format!("\n*** You have died ***\n{WAYS_ON}")),
        }
    }
}
