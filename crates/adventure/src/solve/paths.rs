//! Where the player can walk without doing anything but unlock doors.

use super::relevance::Relevance;
use crate::{
    model::{DoorState, ExitId, RoomId, TriggerId, World},
    rules::State,
};

const UNREACHED: u32 = u32::MAX;

/// Shortest walks from one room.
pub(crate) struct Paths {
    /// For each room, the distance and the last exit.
    arrivals: Vec<(u32, ExitId)>,
    /// The rooms reached, nearest first.
    pub rooms: Vec<RoomId>,
}

impl Paths {
    /// Walks by the exits that `is_passable` allows, until `target` is reached if there is one.
    pub fn from(world: &World, start: RoomId, target: Option<RoomId>, is_passable: impl Fn(ExitId) -> bool) -> Self {
        let mut paths = Self { arrivals: vec![(UNREACHED, ExitId(0)); world.rooms.len()], rooms: vec![start] };
        paths.arrivals[start.index()].0 = 0;
        let mut next = 0;
        while let Some(&room) = paths.rooms.get(next).filter(|&&room| Some(room) != target) {
            let distance = paths.arrivals[room.index()].0 + 1;
            for exit in world.exits_of(room) {
                let to = world[exit].to;
                if paths.arrivals[to.index()].0 == UNREACHED && is_passable(exit) {
                    paths.arrivals[to.index()] = (distance, exit);
                    paths.rooms.push(to);
                }
            }
            next += 1;
        }
        paths
    }

    pub fn distance(&self, room: RoomId) -> Option<u32> {
        Some(self.arrivals[room.index()].0).filter(|&distance| distance != UNREACHED)
    }

    pub fn route(&self, world: &World, mut room: RoomId) -> Option<Vec<ExitId>> {
        let mut exits = vec![ExitId(0); self.distance(room)? as usize];
        for exit in exits.iter_mut().rev() {
            *exit = self.arrivals[room.index()].1;
            room = world[*exit].from;
        }
        Some(exits)
    }
}

/// Which exits the player can take and survive in a state.
pub(crate) struct Passability<'a> {
    world: &'a World,
    relevance: &'a Relevance<'a>,
    state: &'a State,
    has_key: Vec<bool>,
    /// The room that would end the phase, so that no walk goes through it.
    pub phase_end_room: Option<RoomId>,
    /// The room that would win the game, where that is not always what the player wants.
    goal_room: Option<RoomId>,
}

impl<'a> Passability<'a> {
    pub fn new(world: &'a World, relevance: &'a Relevance<'a>, state: &'a State) -> Self {
        let mut has_key = vec![false; relevance.locks.len()];
        let packed = if world.indexes.has_containers { state.items_in_reach(world) } else { Vec::new() };
        let keys = state.carried().chain(packed.into_iter().filter(|&item| state.has(world, item)));
        keys.filter_map(|item| relevance.lock_of(world, item)).for_each(|lock| has_key[lock] = true);
        let objectives =
            [world.game.endpoint(state.phase), world.game.goal.as_ref().filter(|_| world.indexes.has_rules)];
        let [phase_end_room, goal_room] =
            objectives.map(|objective| Some(objective.filter(|it| state.has_items_for(world, it))?.room));
        Self { world, relevance, state, has_key, phase_end_room, goal_room }
    }

    /// Whether the exit has no door, or a door that the player can open.
    pub fn opens(&self, exit: ExitId) -> bool {
        self.world[exit].door.is_none_or(|door| {
            self.state.door(door) != DoorState::Locked
                || self.relevance.door_locks[door.index()].is_some_and(|lock| self.has_key[lock])
        })
    }

    pub fn allows(&self, exit: ExitId) -> bool {
        let way = &self.world[exit];
        ![self.phase_end_room, self.goal_room].contains(&Some(way.from))
            && (!self.relevance.is_guarded(self.world, exit) || self.is_let_through(exit))
            && self.opens(exit)
            && self.state.death_in(self.world, way.to).is_none()
            && (way.door.is_none() || !self.relevance.fatal_exits.contains(&exit))
    }

    fn is_let_through(&self, exit: ExitId) -> bool {
        let (world, state) = (self.world, self.state);
        let stops =
            |&(id, room): &(TriggerId, RoomId)| state.is_ready(world, id, room) && !world[id].refuses_only_once();
        state.admits(world, exit) && !self.relevance.guards_of(exit).iter().any(stops)
    }

    pub fn paths(&self, target: Option<RoomId>) -> Paths {
        Paths::from(self.world, self.state.room, target, |exit| self.allows(exit))
    }

    /// For a room that can be walked to, whether the player can walk back.
    pub fn returns(&self) -> impl Fn(RoomId) -> bool + use<> {
        let entrances = &self.relevance.entrances;
        let mut returns = vec![false; entrances.len()];
        let mut pending = if entrances.is_empty() { Vec::new() } else { vec![self.state.room] };
        while let Some(room) = pending.pop() {
            if !std::mem::replace(&mut returns[room.index()], true) {
                let ways_in = entrances[room.index()].iter().filter(|&&exit| self.allows(exit));
                pending.extend(ways_in.map(|&exit| self.world[exit].from));
            }
        }
        let last_rooms = [self.phase_end_room, self.goal_room];
        move |room| !last_rooms.contains(&Some(room)) && returns.get(room.index()).is_none_or(|&returns| returns)
    }
}
