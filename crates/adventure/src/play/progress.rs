//! A game in play is its seed and its turns. Undoing and restoring play them again, which is quick and exact.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::{
    model::{CharacterId, DoorId, DoorState, RoomId, UseTarget, World},
    rules,
    rules::{Action, Event, Refusal, State, Status},
};

/// One command that took a turn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Turn {
    pub command: String,
    pub actions: Vec<Action>,
}

impl Turn {
    /// Whether the player did something, so that it counts and can be undone.
    pub fn is_undoable(&self) -> bool {
        self.actions != [Action::Linger]
    }
}

/// The state, and everything else that follows from the turns so far.
pub(super) struct Progress {
    pub state: State,
    pub visited: Vec<bool>,
    pub previous_room: Option<RoomId>,
    pub score: usize,
    /// How many turns have passed, and how many of them can be undone.
    turns: usize,
    pub undoable_turns: usize,
    /// How many turns had passed when the current phase began.
    pub phase_start: usize,
    unlocked: FxHashSet<DoorId>,
    /// The character that the player has dealt with in this turn.
    busy: Option<CharacterId>,
}

impl Progress {
    pub fn start(world: &World, events: &mut Vec<Event>) -> Self {
        let state = State::start_with_events(world, events);
        let mut visited = vec![false; world.rooms.len()];
        visited[state.room.index()] = true;
        Self {
            state,
            visited,
            previous_room: None,
            score: 0,
            turns: 0,
            undoable_turns: 0,
            phase_start: 0,
            unlocked: FxHashSet::default(),
            busy: None,
        }
    }

    pub fn after(world: &World, seed: u64, turns: &[Turn]) -> Self {
        Self::replay(world, seed, turns).0
    }

    /// Also returns whether each action had an effect, which is true of all actions that play records.
    pub fn replay(world: &World, seed: u64, turns: &[Turn]) -> (Self, bool) {
        let mut events = Vec::new();
        let (mut progress, mut is_valid) = (Self::start(world, &mut events), true);
        for turn in turns {
            for &action in &turn.actions {
                // What was refused is refused again, after the same implicit steps.
                let _ = progress.perform(world, action, &mut events);
                is_valid &= action == Action::Linger || !events.is_empty();
            }
            progress.end_turn(world, seed, turn, &mut events);
        }
        (progress, is_valid)
    }

    /// Carries an action out, leaving in `events` what it caused.
    pub fn perform(&mut self, world: &World, action: Action, events: &mut Vec<Event>) -> Result<(), Refusal> {
        events.clear();
        let result = self.state.perform(world, action, events);
        if !events.is_empty() {
            let giver = events.iter().find_map(|event| if let Event::Took(_, from) = event { *from } else { None });
            self.busy = action.addressee().or(giver);
        }
        for &event in &*events {
            self.score += match event {
                Event::Moved(exit) => {
                    self.previous_room = Some(world[exit].from);
                    usize::from(!std::mem::replace(&mut self.visited[world[exit].to.index()], true))
                }
                Event::Transported(room) => {
                    self.previous_room = None;
                    usize::from(!std::mem::replace(&mut self.visited[room.index()], true))
                }
                Event::Unlocked(UseTarget::Door(door), _)
                    if world[door].state == DoorState::Locked && self.unlocked.insert(door) =>
                {
                    5
                }
                Event::Fired(trigger) if world[trigger].has_effects() => 5,
                Event::PhaseEnded(..) => {
                    if self.state.status != Status::Won {
                        (self.phase_start, self.previous_room) = (self.turns + 1, None);
                    }
                    self.visited[self.state.room.index()] = true;
                    10
                }
                Event::Won => 25,
                _ => 0,
            };
        }
        result
    }

    /// Gives the characters their turn, leaving in `events` where they went.
    pub fn end_turn(&mut self, world: &World, seed: u64, turn: &Turn, events: &mut Vec<Event>) {
        let busy = self.busy.take();
        events.clear();
        if self.state.status == Status::Playing {
            rules::wander(world, &mut self.state, busy, [seed, self.turns as u64], events);
        }
        self.turns += 1;
        self.undoable_turns += usize::from(turn.is_undoable());
    }
}
