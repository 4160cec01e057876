//! The proof against a plain search, which tries every set of abilities and every state of the keys and doors.

use std::collections::{BTreeSet, HashMap, HashSet};

use indexmap::IndexSet;
use roomwright_core::graph::{Abilities, Requirement, RoomId, Side};
use roomwright_zelda2::{
    Generator, Options,
    options::KeyRule,
    palace::Palace,
    pool::{Endpoint, Need, Pool, Room, RoomRole, Trip, abilities_of, ability_names},
};

use crate::{
    palace_support::{BUILT_IN, options},
    pool_support::real_pool,
};

/// A room and an endpoint in it, or `None` for outside.
type Place = Option<(RoomId, Endpoint)>;

/// Something that one player can do. Doors and keys are named by their room's map, which halves share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Move {
    Go { to: Place, through_door: Option<u8>, reaches: Option<RoomId> },
    Unlock(u8),
    Take(u8, Endpoint),
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    place: Place,
    opened: BTreeSet<u8>,
    /// Each key's map, and its page or 4 for the boss's key.
    taken: BTreeSet<(u8, u8)>,
}

struct Plan<'a> {
    palace: &'a Palace,
    /// Each room as it is placed, with its trips.
    rooms: Vec<(Room, Vec<Trip>)>,
}

impl<'a> Plan<'a> {
    fn of(palace: &'a Palace) -> Self {
        let placed = palace.rooms.iter().map(|room| match room.mirrored {
            true => room.record.mirrored().unwrap(),
            false => Room::clone(&room.record),
        });
        Self { palace, rooms: placed.map(|room| (room.clone(), room.trips())).collect() }
    }

    fn destination(&self, id: RoomId, end: Endpoint) -> Place {
        let side = Side::ALL.into_iter().find(|&side| Endpoint::of(side) == end);
        match (side, end) {
            (Some(side), _) => self.palace.rooms[id].link(side).map(|to| (to, Endpoint::of(side.opposite()))),
            (_, Endpoint::Drop) => self.palace.rooms[id].link(Side::Down).map(|to| (to, Endpoint::Landing)),
            _ => Some((id, end)),
        }
    }

    fn moves(&self, abilities: Abilities, is_careful: bool) -> Vec<(Place, Move)> {
        let entrance = self.palace.rooms_with(RoomRole::Entrance).next().map(|id| (id, Endpoint::Left));
        let mut moves = vec![(None, Move::Go { to: entrance, through_door: None, reaches: None })];
        let with_key = Abilities(abilities.0 | abilities_of(&[Need::KEY]).0);
        for (id, (room, trips)) in RoomId::enumerate(&self.rooms) {
            let (map, is_boss) = (self.palace.rooms[id].map, room.role() == RoomRole::Boss);
            let needs_reflect = is_boss && self.palace.number == 4;
            let may_enter = (!is_careful || room.requirements.table().is_met_by(abilities))
                && (!needs_reflect || Need::REFLECT.table().is_met_by(abilities));
            for trip in trips {
                let mut add = |found| moves.push((Some((id, trip.from)), found));
                let is_goal =
                    trip.to == Endpoint::Item || is_boss && trip.to == Endpoint::Right && trip.from != trip.to;
                let (to, reaches) = (self.destination(id, trip.to), is_goal.then_some(id));
                if let Endpoint::Key(_) = trip.from {
                    add(Move::Take(map, trip.from));
                }
                if !may_enter && trip.from != trip.to {
                    continue;
                }
                let crosses_door = trip.needs.is_met_by(with_key) && !trip.without_door.is_met_by(with_key);
                if crosses_door || trip.to == Endpoint::Door && trip.needs.is_met_by(abilities) {
                    add(Move::Unlock(map));
                }
                if trip.to != Endpoint::Door && trip.needs.is_met_by(with_key) {
                    add(Move::Go { to, through_door: (!trip.needs.is_met_by(abilities)).then_some(map), reaches });
                }
                if may_enter
                    && room.has_boss
                    && !matches!(trip.from, Endpoint::Right | Endpoint::Item | Endpoint::Key(_))
                {
                    match room.is_great() {
                        true if is_boss => add(Move::Go { to: None, through_door: None, reaches: Some(id) }),
                        false if room.locks().doors > 0 => add(Move::Take(map, Endpoint::Key(4))),
                        _ => {}
                    }
                }
            }
        }
        moves
    }
}

/// Whether the player can be trapped, and the goals that they can always still reach if they may start again outside.
fn search(moves: &[(Place, Move)], goals: &[RoomId]) -> (bool, Vec<bool>) {
    let (on_foot, with_restarts) = (explore(moves, false), explore(moves, true));
    let is_sure = |&goal| with_restarts.all_lead_to(|_, reached| reached == Some(goal));
    (!on_foot.all_lead_to(|place, _| place.is_none()), goals.iter().map(is_sure).collect())
}

struct StateGraph {
    states: IndexSet<State>,
    /// From, to, and the goal that is reached.
    edges: Vec<(usize, usize, Option<RoomId>)>,
}

impl StateGraph {
    /// Whether every state leads to a move from a place, or to a goal, that passes the test.
    fn all_lead_to(&self, test: impl Fn(Place, Option<RoomId>) -> bool) -> bool {
        let passing = self.edges.iter().filter(|&&(from, _, goal)| test(self.states[from].place, goal));
        let mut leading: HashSet<usize> = passing.map(|&(from, ..)| from).collect();
        loop {
            let known = leading.len();
            for &(from, to, _) in self.edges.iter().rev() {
                leading.extend(leading.contains(&to).then_some(from));
            }
            if leading.len() == known {
                return known == self.states.len();
            }
        }
    }
}

fn explore(moves: &[(Place, Move)], may_restart: bool) -> StateGraph {
    let mut states = IndexSet::from([State { place: None, opened: BTreeSet::new(), taken: BTreeSet::new() }]);
    let mut edges = Vec::new();
    for from in 0.. {
        let Some(state) = states.get_index(from).cloned() else { break };
        if may_restart {
            edges.push((from, states.insert_full(State { place: None, ..state.clone() }).0, None));
        }
        for &(_, found) in moves.iter().filter(|(place, _)| *place == state.place) {
            let (mut next, mut goal) = (state.clone(), None);
            match found {
                Move::Go { to, through_door, reaches }
                    if through_door.is_none_or(|map| state.opened.contains(&map)) =>
                {
                    (next.place, goal) = (to, reaches);
                }
                Move::Unlock(map) if state.taken.len() > state.opened.len() => _ = next.opened.insert(map),
                Move::Take(map, Endpoint::Key(page)) => _ = next.taken.insert((map, page)),
                _ => continue,
            }
            edges.push((from, states.insert_full(next).0, goal));
        }
    }
    StateGraph { states, edges }
}

/// Returns whether the palace has a trap, and whether its keys are short.
fn assert_agreement(palace: &Palace, context: &str) -> [bool; 2] {
    let (plan, evidence) = (Plan::of(palace), palace.solve(&Options::default(), KeyRule::Any));
    let goals: Vec<_> = evidence.items.iter().chain(&evidence.boss).collect();
    let goal_rooms: Vec<RoomId> = goals.iter().map(|goal| goal.room).collect();
    let (mut results, mut trapped, mut sure) = (HashMap::new(), 0, vec![Vec::new(); goals.len()]);
    for abilities in Abilities::every_set() {
        let [careful, skilled] = [true, false].map(|is_careful| {
            let known = results.entry(plan.moves(abilities, is_careful));
            known.or_insert_with_key(|moves| search(moves, &goal_rooms)).clone()
        });
        trapped += u32::from(careful.0 || skilled.0);
        sure.iter_mut().zip(careful.1).for_each(|(sets, is_sure)| sets.extend(is_sure.then_some(abilities)));
    }
    assert_eq!(evidence.trapped_ability_sets, trapped, "{context}: {evidence:#?}");
    for (goal, sets) in goals.iter().zip(sure) {
        let least = sets.into_iter().fold(Requirement::NEVER, |any, set| any | Requirement::all_of(set)).minimal_sets();
        let least: Vec<_> = least.into_iter().map(ability_names).collect();
        assert_eq!(goal.least_abilities, least, "{context}: {evidence:#?}");
    }
    [trapped > 0, evidence.keys.enough == Some(false)]
}

/// Compares small palaces into which rooms with doors, keys or requirements were put without any repair.
fn compare(pool: &Pool, seeds: u64) {
    let is_hard = |room: &Room| room.locks() != Default::default() || room.requirements.needs().next().is_some();
    let hard: Vec<_> = pool.rooms().iter().filter(|room| room.enabled && is_hard(room)).collect();
    let (mut with_trap, mut short_of_keys) = (0, 0);
    for style in ["random-walk", "mirror", "reconstructed", "chaos"] {
        let flags = format!("style={style} lengths=9 keys=any drops=anything-goes blockers-anywhere=true");
        let generator = Generator::new(pool, options(&flags)).unwrap();
        for seed in 1..=seeds {
            for mut palace in generator.generate(seed).unwrap().palaces {
                for (index, room) in palace.rooms.iter_mut().enumerate().skip(seed as usize % 3).step_by(3) {
                    let shape = |room: &Room| {
                        (room.exits(), room.role(), room.is_drop_zone, room.is_great(), room.linked_room_name.clone())
                    };
                    let alike = hard.iter().filter(|other| shape(other) == shape(&room.record) && !room.mirrored);
                    let other = alike.cycle().nth(seed as usize * 7 + index + usize::from(palace.number));
                    room.record = other.map_or(&room.record, |other| other).clone();
                }
                let [has_trap, is_short] = assert_agreement(&palace, &format!("{style}, seed {seed}"));
                (with_trap, short_of_keys) = (with_trap + u64::from(has_trap), short_of_keys + u64::from(is_short));
            }
        }
    }
    assert!(with_trap >= seeds && short_of_keys >= seeds, "{with_trap} have a trap, {short_of_keys} lack keys");
}

#[test]
fn the_proof_agrees_with_a_plain_search() {
    compare(&BUILT_IN, 2);
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn the_proof_agrees_with_a_plain_search_on_real_rooms() {
    compare(&real_pool("PalaceRooms.json"), 100);
}
