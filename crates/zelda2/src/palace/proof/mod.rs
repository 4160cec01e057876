//! The one proof of a palace: its traps, and whether its item and boss can be reached on its own keys.
//!
//! [`room_trips`] says what each trip through a room takes, [`lowering`] joins the trips into places and steps, and
//! core's [`PlaceGraph`](roomwright_core::graph::PlaceGraph) does the searching. This file holds the rules.

mod lowering;
mod room_trips;
mod routes;
mod traps;

use std::rc::Rc;

pub(crate) use lowering::{PalaceGraph, Player, ProofInput, ProofRoom};
pub(crate) use room_trips::RoomTrips;
use roomwright_core::graph::{Abilities, DeadEnd, OutOfBudget, Requirement, RoomId};
pub(crate) use routes::Explorer;
pub(crate) use traps::{Obstacle, RoomTrap};

use super::model::{Palace, added_needs};
use crate::{
    game::{AbilityList, Need, PalaceFacts},
    pool::{Locks, RoomRole},
};

/// How many states of keys and doors one search of a finished palace may explore.
pub(crate) const BUDGET: usize = 200_000;

/// What a palace may ask of the player on the way to its items and its boss.
#[derive(Clone, Copy)]
pub(crate) struct Demands {
    /// The abilities that its rooms may require.
    pub blockers: Abilities,
    /// Whether the player may need the magic key, or Fairy at a door.
    pub may_need_magic: bool,
}

impl Demands {
    /// The abilities that it may ask for on the way to its own item, which the player does not have yet.
    pub fn before_item(self, facts: &PalaceFacts) -> Abilities {
        let at_hand = facts.item_reachable_with.map_or(Abilities::ALL, |west| west.0);
        Abilities(self.blockers.0 & (at_hand.0 | 1 << Need::KEY.bit()))
    }
}

impl Palace {
    /// Runs a part of the proof. `boss_is_way_out` says whether the end boss's exit counts as getting out.
    pub(crate) fn prove<T>(&self, boss_is_way_out: bool, part: impl FnOnce(ProofInput<'_>) -> T) -> T {
        let trips: Vec<Rc<RoomTrips>> = self.rooms.iter().map(|room| room.trips()).collect();
        let mut first_halves = [None; 256];
        let rooms = RoomId::enumerate(&trips).map(|(id, trips)| ProofRoom {
            trips,
            first_half: *first_halves[usize::from(self.rooms[id].map)].get_or_insert(id),
        });
        let (rooms, adjacency): (Vec<ProofRoom<'_>>, _) = (rooms.collect(), self.adjacency());
        part(ProofInput { number: self.number, adjacency: &adjacency, rooms: &rooms, boss_is_way_out })
    }

    /// How many small keys it holds, with those that bosses leave, and how many locked doors.
    pub fn locks(&self) -> Locks {
        self.whole_rooms()
            .map(|room| room.trips().locks)
            .fold(Default::default(), |all, own| Locks { keys: all.keys + own.keys, doors: all.doors + own.doors })
    }
}

impl<'a> ProofInput<'a> {
    fn rooms_with(self, role: RoomRole) -> impl Iterator<Item = RoomId> + Clone {
        RoomId::all(self.rooms.len()).filter(move |&room| self.rooms[room].trips.role == role)
    }

    /// One player's graph.
    pub fn graph_for(self, player: Player) -> PalaceGraph<'a> {
        let mut graph = PalaceGraph::new(self);
        graph.restrict_to(player);
        graph
    }
}

impl PalaceGraph<'_> {
    /// A way for the careful player to miss an item or the boss, although they have all that the palace may ask for.
    ///
    /// More abilities can lead to more doors to waste keys on, so every larger set of abilities is tried too.
    pub fn dead_end(&mut self, demands: Demands, budget: &mut usize) -> Result<Option<DeadEnd>, OutOfBudget> {
        let player = if demands.may_need_magic { Player::Careful } else { Player::CarefulWithSmallKeys };
        if self.player != player {
            self.restrict_to(player);
        }
        let (input, facts, key) = (self.input, PalaceFacts::of(self.input.number), Need::KEY.bit());
        let players_with = |abilities: Abilities| match Requirement::all_of(abilities) {
            sets if demands.may_need_magic => sets,
            sets => sets.assuming(key) & !Requirement::ability(key),
        };
        let west = |list: Option<AbilityList>| list.map_or(Requirement::NEVER, |west| players_with(west.0));
        let (items, boss) = (input.rooms_with(RoomRole::Item), input.rooms_with(RoomRole::Boss));
        // The palace's own item is in its first item room. Only the glove is an ability.
        if facts.item_reachable_with.is_some() {
            let sets = players_with(demands.before_item(facts)) | west(facts.item_reachable_with);
            if let Some(dead_end) = self.first_dead_end(sets, items.clone().take(1), budget)? {
                return Ok(Some(dead_end));
            }
        }
        let sets =
            (players_with(demands.blockers) | west(facts.passable_with)) & added_needs(RoomRole::Boss, input.number);
        self.first_dead_end(sets, items.chain(boss), budget)
    }

    fn first_dead_end(
        &self,
        sets: Requirement,
        goals: impl Iterator<Item = RoomId> + Clone,
        budget: &mut usize,
    ) -> Result<Option<DeadEnd>, OutOfBudget> {
        let goals = goals.map(|room| room.index() as u8);
        let mut found = self.graph.classes(sets).map(|(first, _)| self.graph.dead_end(first, goals.clone(), budget));
        found.find(|result| !matches!(result, Ok(None))).unwrap_or(Ok(None))
    }

    /// The rooms that this player cannot get into, even with every door open.
    pub fn unreached_rooms(&self, abilities: Abilities) -> Vec<RoomId> {
        let reach = self.graph.reach(|_| Requirement::ALWAYS);
        let is_entered = |room| self.places_in(room).any(|place| reach[place].is_met_by(abilities));
        RoomId::all(self.input.rooms.len()).filter(|&room| !is_entered(room)).collect()
    }

    /// The sets with which this player reaches an item or gets past the boss, in whatever order they open doors.
    pub fn sure_to_reach(&self, goal: RoomId) -> Requirement {
        let is_sure =
            |abilities| matches!(self.graph.dead_end(abilities, [goal.index() as u8], &mut { BUDGET }), Ok(None));
        let sure = self.graph.classes(Requirement::ALWAYS).filter(|&(first, _)| is_sure(first));
        sure.fold(Requirement::NEVER, |sets, (_, class)| sets | class)
    }
}
