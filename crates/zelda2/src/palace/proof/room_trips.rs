//! A room's trips, in the form that the proof uses. They are computed once for each room.

use std::{
    cell::RefCell,
    ops::BitOr,
    rc::Rc,
    sync::{Arc, Weak},
};

use roomwright_core::graph::{Abilities, Requirement, Side};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{
    game::Need,
    palace::model::PlacedRoom,
    pool::{Endpoint, Locks, Room, RoomRole, Trip},
};

/// The key that a boss leaves. The keys that lie in a room are numbered by their page, from 0 to 3.
pub(super) const BOSS_KEY: Endpoint = Endpoint::Key(4);

/// One trip, and the ability sets with which the skilled player makes it.
#[derive(Clone, Copy, Debug)]
pub(super) struct TripNeeds {
    pub from: Endpoint,
    pub to: Endpoint,
    /// The sides of `from` and `to`, where they are sides.
    pub sides: [Option<Side>; 2],
    /// While the door is locked. The magic key opens it, and a fairy passes its keyhole.
    pub locked: Requirement,
    /// Without crossing the door at all.
    pub without_door: Requirement,
    /// Once the door is open.
    pub open: Requirement,
    /// Whether some sets make it only through the door.
    pub crosses_door: bool,
    /// Whether whoever makes it can also make the opposite trip.
    pub is_reversible: bool,
}

#[derive(Debug)]
pub(crate) struct RoomTrips {
    pub(super) trips: Vec<TripNeeds>,
    /// Each key that lies in the room, with the sets that the careful player fetches it with once the door is open.
    pub(super) keys: SmallVec<[(Endpoint, Requirement); 1]>,
    pub role: RoomRole,
    pub locks: Locks,
    /// The room's stated requirements, which the careful player heeds.
    pub stated: Requirement,
    /// The sets with which the careful player makes every trip from a way in, once the door is open.
    pub passes_open: Requirement,
    /// The same while the door is locked.
    pub passes_locked: Requirement,
    /// Whether anyone can do everything here, and there is no door, item or end boss. Such a room is a single place.
    pub is_plain: bool,
    /// Whether each player can undo every trip that they can make, other than a drop.
    pub is_two_way: bool,
    /// A bit for each side where anyone who comes in can turn round.
    pub(super) turning_sides: u8,
}

impl TripNeeds {
    fn new(Trip { from, to, needs, without_door }: Trip) -> Self {
        let open = needs.assuming(Need::KEY.bit());
        Self {
            from,
            to,
            sides: [from, to].map(side_of),
            locked: needs,
            without_door,
            open,
            crosses_door: !open.implies(without_door),
            is_reversible: false,
        }
    }

    fn same_with_any_door(from: Endpoint, to: Endpoint, needs: Requirement) -> Self {
        Self { open: needs, crosses_door: false, ..Self::new(Trip { from, to, needs, without_door: needs }) }
    }

    /// Whether it can be undone, or is not meant to be.
    fn is_two_way(&self) -> bool {
        self.is_reversible || matches!(self.to, Endpoint::Drop | Endpoint::Door) || self.from == Endpoint::Landing
    }

    /// The sets that make the trip only through the door.
    fn crossing(&self) -> Requirement {
        self.open & !self.without_door
    }
}

/// The side by which a trip that starts or ends here enters or leaves its room.
pub(super) fn side_of(endpoint: Endpoint) -> Option<Side> {
    match endpoint {
        Endpoint::Left => Some(Side::Left),
        Endpoint::Right => Some(Side::Right),
        Endpoint::Up => Some(Side::Up),
        Endpoint::Down | Endpoint::Drop => Some(Side::Down),
        _ => None,
    }
}

fn side_bits(endpoints: impl Iterator<Item = Endpoint>) -> u8 {
    endpoints.filter_map(side_of).fold(0, |bits, side| bits | 1 << side as u8)
}

fn is_way_in(endpoint: Endpoint) -> bool {
    !matches!(endpoint, Endpoint::Item | Endpoint::Key(_))
}

impl RoomTrips {
    pub fn of(room: &Room, is_mirrored: bool) -> Self {
        let flipped = is_mirrored.then(|| room.mirrored().ok()).flatten();
        let room = flipped.as_ref().unwrap_or(room);
        let (role, stated, mut locks) = (room.role(), room.requirements.table(), room.locks());
        let mut trips: Vec<TripNeeds> = room.trips().into_iter().map(TripNeeds::new).collect();
        add_doors_that_are_crossed(&mut trips);
        mark_reversible(&mut trips);

        let exits = room.exits();
        let sides =
            Side::ALL.into_iter().filter(|&side| exits.has_two_way(side) || room.is_entrance && side == Side::Left);
        let sides = sides.map(Endpoint::of);
        let ways_in = sides.clone().chain(room.is_drop_zone.then_some(Endpoint::Landing));
        let has_exit_behind_boss = role == RoomRole::Boss && !room.is_great();
        let one_way = [
            (exits.has_drop(), Endpoint::Drop),
            (has_exit_behind_boss, Endpoint::Right),
            (role == RoomRole::Item, Endpoint::Item),
        ];
        let ways_out = sides.chain(one_way.into_iter().filter_map(|(has, way)| has.then_some(way)));
        let find = |from, to| trips.iter().find(|trip| trip.from == from && trip.to == to);
        let passes = |needs: fn(&TripNeeds) -> Requirement| {
            let promised = ways_in.clone().flat_map(|from| ways_out.clone().map(move |to| (from, to)));
            promised.fold(stated, |all, (from, to)| all & find(from, to).map_or(Requirement::NEVER, needs))
        };
        let (passes_open, passes_locked) = (passes(|trip| trip.open), passes(|trip| trip.locked));
        let is_free = |from, to| find(from, to).is_some_and(|trip| trip.without_door == Requirement::ALWAYS);
        let is_key_free =
            |key| ways_in.clone().all(|from| is_free(from, key)) && ways_out.clone().all(|to| is_free(key, to));
        let is_plain = passes_locked == Requirement::ALWAYS
            && !matches!(role, RoomRole::Item | RoomRole::Boss)
            && locks.doors == 0
            && trips.iter().all(|trip| is_way_in(trip.to) || is_key_free(trip.to));
        let is_two_way = trips.iter().all(TripNeeds::is_two_way);
        let turning_sides = side_bits(Side::ALL.map(Endpoint::of).into_iter().filter(|&way| is_free(way, way)));

        // The boss is met before the door behind it. Dark Link's room has no exit: whoever gets there ends the game.
        let leaves_key = room.has_boss && !room.is_great() && locks.doors > 0;
        let prize = if role == RoomRole::Boss && room.is_great() {
            Some(Endpoint::Right)
        } else {
            leaves_key.then_some(BOSS_KEY)
        };
        for (from, to) in
            ways_in.filter(|&from| from != Endpoint::Right).zip(std::iter::repeat(prize).map_while(|to| to))
        {
            trips.push(TripNeeds::same_with_any_door(from, to, Requirement::ALWAYS));
        }
        locks.keys += usize::from(leaves_key);
        let fetching = |key| trips.iter().filter(|trip| trip.to == key).map(|trip| trip.open).reduce(BitOr::bitor);
        let keys = (0..4).map(Endpoint::Key).filter_map(|key| Some((key, fetching(key)? & stated))).collect();
        Self { trips, keys, role, locks, stated, passes_open, passes_locked, is_plain, is_two_way, turning_sides }
    }

    /// Whether a player with no ability and no key makes every trip from a way in.
    pub fn lets_anyone_pass(&self) -> bool {
        self.passes_locked == Requirement::ALWAYS
    }

    /// Whether some player who comes in by a side can make a trip that they cannot undo.
    pub fn is_one_way_from(&self, side: Side) -> bool {
        self.trips.iter().any(|trip| trip.sides[0] == Some(side) && !trip.is_two_way())
    }

    /// How many of the keys that lie in the room the careful player can pick up, once the door is open.
    pub fn keys_for(&self, abilities: Abilities) -> usize {
        self.keys.iter().filter(|(_, sets)| sets.is_met_by(abilities)).count()
    }
}

/// A player who can go through the door from somewhere can also unlock it from there.
fn add_doors_that_are_crossed(trips: &mut Vec<TripNeeds>) {
    for index in 0..trips.len() {
        let (from, crossing) = (trips[index].from, trips[index].crossing());
        if trips[index].to != Endpoint::Door && !crossing.is_never() {
            match trips.iter_mut().find(|trip| trip.from == from && trip.to == Endpoint::Door) {
                Some(door) => *door = TripNeeds::same_with_any_door(from, Endpoint::Door, door.locked | crossing),
                None => trips.push(TripNeeds::same_with_any_door(from, Endpoint::Door, crossing)),
            }
        }
    }
}

fn mark_reversible(trips: &mut [TripNeeds]) {
    for index in 0..trips.len() {
        let trip = trips[index];
        let back = trips.iter().find(|back| (back.from, back.to) == (trip.to, trip.from));
        trips[index].is_reversible =
            back.is_some_and(|back| trip.locked.implies(back.locked) && trip.open.implies(back.open));
    }
}

/// How many rooms' trips a thread remembers.
const CACHE_SIZE: usize = 1 << 14;

/// Trips by the address of their record, and whether it is flipped. The weak pointer keeps the address from being
/// reused, and a record cannot change in place while it has one.
type Cache = FxHashMap<(usize, bool), (Weak<Room>, Rc<RoomTrips>)>;

impl PlacedRoom {
    /// Its trips. They are remembered, because the sets of one pool share their records.
    pub(crate) fn trips(&self) -> Rc<RoomTrips> {
        thread_local!(static CACHE: RefCell<Cache> = RefCell::default());
        CACHE.with_borrow_mut(|cache| {
            if cache.len() >= CACHE_SIZE {
                cache.clear();
            }
            let compute = || (Arc::downgrade(&self.record), RoomTrips::of(&self.record, self.mirrored).into());
            cache.entry((Arc::as_ptr(&self.record).addr(), self.mirrored)).or_insert_with(compute).1.clone()
        })
    }
}
