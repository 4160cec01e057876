//! Performs commands, and tells what happened.

use super::{Flow, Session};
use crate::{
    model::{DoorState, Exit, RoomId},
    parser::View,
    play::{narrate, progress::Turn},
    rules::{Action, Event, Status},
    solve::Paths,
};

impl Session {
    pub(super) fn show(&mut self, command: String, view: View) -> Flow {
        // Characters do not walk away while the player examines something.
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
    pub(super) fn travel(&mut self, command: String, destinations: &[RoomId]) -> Flow {
        let (world, state) = (&*self.world, self.state());
        let endpoint =
            world.game.endpoint(state.phase).filter(|end| state.has_items_for(world, end)).map(|end| end.room);
        let is_passable = |exit| {
            let way: &Exit = &world[exit];
            let gives_way = |door| state.door(door) != DoorState::Locked || state.key_for(world, door).is_some();
            self.has_visited(way.to)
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
        let (world, meters) = (self.world.clone(), self.state().meters);
        let (mut done, mut events, mut flow) = (Vec::new(), Vec::new(), Flow::Continue);
        // After a move, whether the room is new to the player.
        let mut arrival = None;
        for &action in actions {
            let is_new = matches!(action, Action::Go(exit) if !self.has_visited(world[exit].to));
            let result = self.progress.perform(&world, action, &mut events);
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
            if result.is_err() && actions.len() == 1 {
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
