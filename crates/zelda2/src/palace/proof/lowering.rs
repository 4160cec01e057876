//! Lowers a palace to places and steps.
//!
//! A place is a room and the way by which the player came in, or the spot where its item or a key lies. Places that
//! anyone can go between are merged, which leaves a few dozen steps of a palace.

use roomwright_core::graph::{Action, MAX_NUMBERED, PlaceGraph, PlaceId, Requirement, RoomId, Side, Step};
use smallvec::SmallVec;

use super::room_trips::{BOSS_KEY, RoomTrips};
use crate::{
    palace::model::{Adjacency, added_needs},
    pool::{Endpoint, RoomRole},
};

/// What the proof knows about a room of a palace.
#[derive(Clone, Copy)]
pub(crate) struct ProofRoom<'a> {
    pub trips: &'a RoomTrips,
    /// The room itself, or the earlier half of a segmented room. Halves share their door and their keys.
    pub first_half: RoomId,
}

/// A palace, as the proof needs it.
#[derive(Clone, Copy)]
pub(crate) struct ProofInput<'a> {
    pub number: u8,
    pub adjacency: &'a Adjacency,
    pub rooms: &'a [ProofRoom<'a>],
    /// Whether leaving by the end boss's room counts as getting out.
    pub boss_is_way_out: bool,
}

/// The trip that a step stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TripLabel {
    room: u8,
    /// An index into the room's trips; `None` for a step out of a plain room, which can start anywhere in it.
    trip: Option<u8>,
    pub to: Endpoint,
}

impl TripLabel {
    pub fn room(self) -> RoomId {
        RoomId(self.room.into())
    }

    /// The side by which the trip leaves its room, if it does.
    pub fn side(self) -> Option<Side> {
        match self.to {
            Endpoint::Left => Some(Side::Left),
            Endpoint::Right => Some(Side::Right),
            Endpoint::Up => Some(Side::Up),
            Endpoint::Down | Endpoint::Drop => Some(Side::Down),
            _ => None,
        }
    }

    /// Whether it is a way to do what `other` stands for.
    pub(super) fn is_case_of(self, other: Self) -> bool {
        Self { trip: other.trip.and(self.trip), ..self } == other
    }
}

/// Who plays. Each can take only some of the steps of the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Player {
    /// Makes every trip that the tiles allow.
    Skilled,
    /// Also heeds stated requirements, and turns round where they do not hold.
    Careful,
    /// Also passes no locked door with the magic key or as a fairy.
    CarefulWithSmallKeys,
}

/// Whether places that anyone can go between are merged. A route through the rooms needs them apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Merged,
    EveryTrip,
}

/// The index of a fall from above among a room's ways in. The four sides come before it.
const LANDING: usize = 4;
const NO_PLACE: u16 = u16::MAX;

/// A room's places.
#[derive(Clone, Copy)]
struct RoomPlaces {
    /// For each way in.
    ways_in: [u16; 5],
    /// For each side, whether the next room shares its place, because anyone can go there and straight back.
    is_shared: [bool; 4],
}

/// A palace's places and steps, for one player. Doors and goals have the numbers of their rooms.
pub(crate) struct PalaceGraph<'a> {
    pub input: ProofInput<'a>,
    pub graph: PlaceGraph<TripLabel>,
    pub(super) player: Player,
    places: Vec<RoomPlaces>,
    /// The keys by their numbers: each one's room, and which key of that room it is.
    keys: SmallVec<[(RoomId, Endpoint); 16]>,
}

impl<'a> PalaceGraph<'a> {
    /// The skilled player's graph.
    pub fn new(input: ProofInput<'a>) -> Self {
        Self::with_detail(input, Detail::Merged)
    }

    pub(super) fn with_detail(input: ProofInput<'a>, detail: Detail) -> Self {
        let places = vec![RoomPlaces { ways_in: [NO_PLACE; 5], is_shared: [false; 4] }; input.rooms.len()];
        let graph = PlaceGraph::with_capacity(4 * input.rooms.len());
        let mut lowered = Self { input, graph, player: Player::Skilled, places, keys: SmallVec::new() };
        if detail == Detail::Merged {
            lowered.merge_places();
        }
        lowered.graph.start = lowered.way_in(input.adjacency.entrance, Side::Left as usize);
        for (id, room) in RoomId::enumerate(input.rooms) {
            if detail == Detail::Merged && room.trips.is_plain {
                lowered.add_plain_room(id);
            } else {
                lowered.add_trips(id);
            }
        }
        lowered
    }

    /// Takes away what this player, who is later in [`Player`] than the present one, cannot do. Returns whether any
    /// step changed.
    pub fn restrict_to(&mut self, player: Player) -> bool {
        let mut lost = Requirement::NEVER;
        for step in &mut self.graph.steps {
            let room = self.input.rooms[step.label.room()].trips;
            let Some(trip) = step.label.trip.map(|index| &room.trips[usize::from(index)]) else { continue };
            let mut kept =
                if player == Player::Skilled || trip.from == trip.to { Requirement::ALWAYS } else { room.stated };
            if player == Player::CarefulWithSmallKeys && step.door.is_none() {
                kept &= trip.without_door;
            }
            lost |= step.needs & !kept;
            step.needs &= kept;
        }
        self.player = player;
        !lost.is_never()
    }

    /// The places by which a room is entered.
    pub fn places_in(&self, room: RoomId) -> impl Iterator<Item = PlaceId> {
        self.places[room].ways_in.into_iter().filter(|&place| place != NO_PLACE).map(|place| PlaceId(place.into()))
    }

    /// Gives one place to each cluster of plain rooms, and to the two ends of each link that anyone can turn round at.
    fn merge_places(&mut self) {
        let ProofInput { adjacency, rooms, .. } = self.input;
        let mut waiting = SmallVec::<[RoomId; 32]>::new();
        let plain_first = [true, false]
            .into_iter()
            .flat_map(|is_plain| RoomId::all(rooms.len()).filter(move |&room| rooms[room].trips.is_plain == is_plain));
        for first in plain_first {
            if !rooms[first].trips.is_plain {
                waiting.push(first);
            } else if self.places[first].ways_in[0] == NO_PLACE {
                self.places[first].ways_in = [self.graph.add_place().index() as u16; 5];
                waiting.push(first);
            }
            while let Some(room) = waiting.pop() {
                for side in Side::ALL {
                    let (way, back) = (side as usize, side.opposite() as usize);
                    let Some(other) = adjacency.link(room, side).filter(|_| !self.places[room].is_shared[way]) else {
                        continue;
                    };
                    let (near, far) = (rooms[room].trips, rooms[other].trips);
                    if adjacency.link(other, side.opposite()) == Some(room) && near.can_turn[way] && far.can_turn[back]
                    {
                        let place = self.way_in(room, way).index() as u16;
                        (self.places[room].is_shared[way], self.places[other].is_shared[back]) = (true, true);
                        if !far.is_plain {
                            self.places[other].ways_in[back] = place;
                        } else if std::mem::replace(&mut self.places[other].ways_in, [place; 5])[0] == NO_PLACE {
                            waiting.push(other);
                        }
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn way_in(&mut self, room: RoomId, way: usize) -> PlaceId {
        let place = &mut self.places[room].ways_in[way];
        if *place == NO_PLACE {
            *place = self.graph.add_place().index() as u16;
        }
        PlaceId((*place).into())
    }

    /// Where leaving a room by a side leads; `None` if that is nowhere, or does not count.
    #[inline(always)]
    fn beyond(&mut self, room: RoomId, side: Side) -> Option<PlaceId> {
        let ProofInput { adjacency, rooms, boss_is_way_out, .. } = self.input;
        match (adjacency.link(room, side), side) {
            _ if self.places[room].is_shared[side as usize] => Some(self.way_in(room, side as usize)),
            (Some(below), Side::Down) if adjacency.has_drop(room) => Some(self.way_in(below, LANDING)),
            (Some(other), _) => Some(self.way_in(other, side.opposite() as usize)),
            (None, Side::Left) if room == adjacency.entrance => Some(self.graph.start),
            (None, Side::Right) if boss_is_way_out && rooms[room].trips.role == RoomRole::Boss => {
                Some(self.graph.start)
            }
            (None, _) => None,
        }
    }

    fn add_plain_room(&mut self, room: RoomId) {
        let (RoomPlaces { ways_in, is_shared }, adjacency) = (self.places[room], self.input.adjacency);
        let (from, label) = (PlaceId(ways_in[0].into()), |to| TripLabel { room: room.index() as u8, trip: None, to });
        for side in Side::ALL {
            if !is_shared[side as usize]
                && adjacency.link(room, side).is_some()
                && let Some(to) = self.beyond(room, side).filter(|&to| to != from)
            {
                let way =
                    if side == Side::Down && adjacency.has_drop(room) { Endpoint::Drop } else { Endpoint::of(side) };
                self.add_step(from, to, Requirement::ALWAYS, Action::Walk, label(way));
            }
        }
        let trips = self.input.rooms[room].trips;
        if trips.locks.keys > 0 {
            for key in (0..4).map(Endpoint::Key).filter(|&key| trips.trips.iter().any(|trip| trip.to == key)) {
                self.add_prize(room, from, Requirement::ALWAYS, label(key));
            }
        }
    }

    fn add_trips(&mut self, room: RoomId) {
        let (ProofRoom { trips, first_half }, is_shared) = (self.input.rooms[room], self.places[room].is_shared);
        let (door, added) = (first_half.index() as u8, added_needs(trips.role, self.input.number));
        // The places of the item and of the keys.
        let mut spots = [None; 5];
        for (index, trip) in trips.trips.iter().enumerate() {
            let label = TripLabel { room: room.index() as u8, trip: Some(index as u8), to: trip.to };
            let (way_in, way_out) = (TripLabel { to: trip.from, ..label }.side(), label.side());
            let leads_back = |side: Option<Side>| side.is_none_or(|side| is_shared[side as usize]);
            if trip.from == trip.to && leads_back(way_in) {
                continue;
            }
            let mut spot = |this: &mut Self, endpoint| {
                *spots[if let Endpoint::Key(page) = endpoint { page.into() } else { 4 }].get_or_insert_with(|| {
                    let place = this.graph.add_place();
                    this.add_prize(room, place, Requirement::ALWAYS, TripLabel { trip: None, to: endpoint, ..label });
                    place
                })
            };
            let from = match way_in {
                Some(side) => self.way_in(room, side as usize),
                None if trip.from == Endpoint::Landing => self.way_in(room, LANDING),
                None => spot(self, trip.from),
            };
            let limit = if trip.from == trip.to { Requirement::ALWAYS } else { added };
            let add = |this: &mut Self, to, action| {
                let is_safe = trip.is_reversible && leads_back(way_in) && leads_back(way_out) || to == this.graph.start;
                let step = Step { from, to, needs: trip.locked & limit, door: None, action, is_safe, label };
                this.graph.steps.push(step);
                if trip.crosses_door {
                    this.graph.steps.push(Step { needs: trip.open & limit, door: Some(door), ..step });
                }
            };
            // The end boss counts as reached when the player gets past it, to the crystal.
            if trips.role == RoomRole::Boss && trip.to == Endpoint::Right && trip.from != trip.to {
                add(self, from, Action::Reach(room.index() as u8));
            }
            let to = match (trip.to, way_out) {
                (_, Some(side)) => self.beyond(room, side),
                (Endpoint::Door, _) => {
                    self.add_step(from, from, trip.locked & limit, Action::Unlock(door), label);
                    None
                }
                (BOSS_KEY, _) => {
                    self.add_prize(room, from, limit, label);
                    None
                }
                (endpoint, None) => Some(spot(self, endpoint)),
            };
            if let Some(to) = to.filter(|&to| to != from) {
                add(self, to, Action::Walk);
            }
        }
    }

    /// Adds the step that takes a key, or the room's item.
    fn add_prize(&mut self, room: RoomId, place: PlaceId, needs: Requirement, label: TripLabel) {
        let key = (self.input.rooms[room].first_half, label.to);
        let action = match self.keys.iter().position(|&known| known == key) {
            _ if label.to == Endpoint::Item => Action::Reach(room.index() as u8),
            Some(number) => Action::TakeKey(number as u8),
            // There are more numbers than doors, so further keys could never be spent.
            None if self.keys.len() == MAX_NUMBERED => return,
            None => {
                self.keys.push(key);
                Action::TakeKey(self.keys.len() as u8 - 1)
            }
        };
        self.add_step(place, place, needs, action, label);
    }

    #[inline]
    fn add_step(&mut self, from: PlaceId, to: PlaceId, needs: Requirement, action: Action, label: TripLabel) {
        self.graph.steps.push(Step { from, to, needs, door: None, action, is_safe: false, label });
    }
}
