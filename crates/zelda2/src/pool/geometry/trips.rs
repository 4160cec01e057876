//! What each trip through a room needs, for the proof of a palace.

use std::ops::Range;

use roomwright_core::graph::{Abilities, Requirement, Side};

use super::{Endpoint, Geometry, cells::Cells, passages::Goal, reach::Reach, truth_tables::truth_tables};
use crate::pool::model::{Need, Room, abilities_of};

/// The findings that say a trip is impossible. A room that silences one is taken at its word.
const BLOCKED_TRIP_CODES: [&str; 3] = ["ExitsNotConnected", "ItemUnreachable", "RequirementsTooWeak"];
/// The findings that say the tiles lack a way in or out altogether.
const MISSING_WAY_CODES: [&str; 8] = [
    "LeftExitNotOpen",
    "RightExitNotOpen",
    "BossRoomLowCeiling",
    "ElevatorMissing",
    "ElevatorCannotGoUp",
    "ElevatorCannotGoDown",
    "NoDropTilesInDropRoom",
    "DropZoneNotOpen",
];

/// A way through a room, and what it needs by the tiles alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trip {
    /// A way in; or the item or a key, for going on after fetching it.
    pub from: Endpoint,
    /// A way out, the item, a key, or the locked door.
    pub to: Endpoint,
    /// The sets of abilities that make the trip while the door is locked: KEY opens it, and a fairy passes its keyhole.
    pub needs: Requirement,
    /// The sets that make the trip without passing the door. It equals `needs` where the door is not in the way.
    pub without_door: Requirement,
}

impl Room {
    /// Every trip that some set of abilities can make, turning round included. There is none if its bytes cannot be
    /// decoded.
    ///
    /// Its stated requirements count only if it silences a finding that says a trip is impossible: then they are
    /// enough for each trip that its record promises.
    pub fn trips(&self) -> Vec<Trip> {
        let Ok(geometry) = self.geometry() else { return Vec::new() };
        let mut trips = Ends::of(self, &geometry).trips(&geometry);
        if !self.suppress_warning.is_empty() {
            self.take_at_its_word(&geometry, &mut trips);
        }
        trips.retain(|trip| !trip.needs.is_never());
        trips
    }

    /// Whether the player can fall down its elevator's shaft, by its tiles or by `hasDroppableElevator`.
    pub fn has_open_shaft(&self) -> bool {
        let is_open = |geometry: Geometry<'_>| geometry.open_shaft(Abilities::ALL).is_some();
        self.has_droppable_elevator
            || self.layout().is_ok_and(|layout| layout.elevator().is_some()) && self.geometry().is_ok_and(is_open)
    }

    /// Whether a fairy gets from some part of it to another only through a gap of one row over lava.
    pub(crate) fn has_way_just_over_lava(&self) -> bool {
        self.geometry().is_ok_and(|geometry| geometry.terrain.has_way_just_over_lava())
    }

    fn take_at_its_word(&self, geometry: &Geometry<'_>, trips: &mut [Trip]) {
        let silences = |codes: &[&str]| self.suppress_warning.iter().any(|code| codes.contains(&code.as_str()));
        let (all_trips, missing_ways) = (silences(&BLOCKED_TRIP_CODES), silences(&MISSING_WAY_CODES));
        let stated = self.requirements.table();
        let is_promised = |end| match end {
            Endpoint::Key(_) => false,
            Endpoint::Item => self.has_item,
            _ => true,
        };
        for trip in trips.iter_mut().filter(|trip| is_promised(trip.from) && is_promised(trip.to)) {
            if !(all_trips || missing_ways && !(geometry.has_place_for(trip.from) && geometry.has_place_for(trip.to))) {
                continue;
            }
            // Where the tiles show no way at all, the door may be on the way.
            let is_unknown = geometry.has_door() && trip.needs.is_never() && trip.to != Endpoint::Door;
            if is_unknown || trip.without_door != trip.needs {
                trip.needs |= stated & (Need::KEY.table() | Need::FAIRY.table());
            } else {
                trip.needs |= stated;
                trip.without_door |= stated;
            }
        }
    }
}

/// Where a room's trips start and end.
struct Ends {
    ways_in: Vec<Endpoint>,
    /// The ways out, then the item and the keys, then the door.
    goals: Vec<Goal>,
    /// Where the item and the keys are among the goals.
    pickups: Range<usize>,
    /// See [`Geometry::enough_for`].
    enough: Vec<Cells>,
}

impl Ends {
    fn of(room: &Room, geometry: &Geometry<'_>) -> Self {
        let exits = room.exits();
        let is_two_way = |&side: &Side| {
            exits.has_two_way(side)
                || side == Side::Left && room.is_entrance
                || side == Side::Right && room.is_boss_room && !room.is_great()
        };
        let two_way = Side::ALL.into_iter().filter(is_two_way).map(Endpoint::of);
        let ways_in = two_way.clone().chain(room.is_drop_zone.then_some(Endpoint::Landing)).collect();
        let ways_out = two_way.chain(exits.has_drop().then_some(Endpoint::Drop));
        let first_pickup = ways_out.clone().count();
        let mut goals: Vec<_> = ways_out.chain(geometry.pickups()).map(|end| geometry.goal(end)).collect();
        let pickups = first_pickup..goals.len();
        goals.extend(geometry.has_door().then(|| geometry.goal(Endpoint::Door)));
        Self { ways_in, enough: Geometry::enough_for(&goals), goals, pickups }
    }

    fn ways_out(&self) -> &[Goal] {
        &self.goals[..self.pickups.start]
    }

    /// Each pickup's index among the goals, with each way out.
    fn onward(&self) -> impl Iterator<Item = (usize, Endpoint)> {
        self.pickups.clone().flat_map(|pickup| self.ways_out().iter().map(move |way| (pickup, way.end)))
    }

    /// Every trip in a fixed order, impossible ones included.
    fn trips(&self, geometry: &Geometry<'_>) -> Vec<Trip> {
        let trip = |from, to, [needs, without_door]: [Requirement; 2]| Trip { from, to, needs, without_door };
        let mut trips = Vec::with_capacity((self.ways_in.len() + self.pickups.len()) * self.goals.len());
        // For each onward trip: the sets that fetch the pickup by some way in, and those that then fail by some way in.
        let mut outcomes = vec![[(Requirement::NEVER, Requirement::NEVER); 2]; self.onward().count()];
        for &from in &self.ways_in {
            let tables = self.tables(geometry, from, self.goals.len() + outcomes.len());
            let both = |test: usize| tables.each_ref().map(|tables| tables[test]);
            trips.extend(self.goals.iter().enumerate().map(|(test, to)| trip(from, to.end, both(test))));
            for (((pickup, _), test), outcome) in self.onward().zip(self.goals.len()..).zip(&mut outcomes) {
                for ((fetches, fails), tables) in outcome.iter_mut().zip(&tables) {
                    *fetches |= tables[pickup];
                    *fails |= tables[pickup] & !tables[test];
                }
            }
        }
        trips.extend(self.onward().zip(outcomes).map(|((pickup, to), outcome)| {
            trip(self.goals[pickup].end, to, outcome.map(|(fetches, fails)| fetches & !fails))
        }));
        trips
    }

    /// What each of [`arrivals`](Self::arrivals) needs from one way in: with the door as it is, and without passing it.
    fn tables(&self, geometry: &Geometry<'_>, from: Endpoint, count: usize) -> [Vec<Requirement>; 2] {
        // The search on foot is the slow part, and serves with and without Fairy.
        let mut searched: Vec<(Abilities, Vec<Reach<'_>>)> = Vec::new();
        let mut from_every_start = |abilities: Abilities, has_keyhole| {
            let on_foot = abilities.without(abilities_of(&[Need::FAIRY]));
            let index = searched.iter().position(|(known, _)| *known == on_foot).unwrap_or_else(|| {
                searched.push((on_foot, geometry.explore(from, on_foot, &self.enough).collect()));
                searched.len() - 1
            });
            searched[index].1.iter_mut().fold(u64::MAX, |all, reach| {
                reach.set_flight(on_foot != abilities, has_keyhole);
                all & self.arrivals(reach)
            })
        };
        let useful = geometry.useful_abilities();
        let locked = truth_tables(count, useful, |abilities| from_every_start(abilities, true));
        let walled = match geometry.has_door() {
            true => truth_tables(count, useful.without(abilities_of(&[Need::KEY])), |set| from_every_start(set, false)),
            false => locked.clone(),
        };
        [locked, walled]
    }

    /// One bit for each goal, then one for each of [`onward`](Self::onward).
    fn arrivals(&self, reach: &Reach<'_>) -> u64 {
        let mut bits = Geometry::arrivals(reach, &self.goals);
        for (earlier, pickup) in self.pickups.clone().enumerate() {
            if bits >> pickup & 1 == 1 {
                let first = self.goals.len() + earlier * self.ways_out().len();
                bits |= Geometry::arrivals_after(reach, &self.goals[pickup], self.ways_out()) << first;
            }
        }
        bits
    }
}
