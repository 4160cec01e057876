//! The truth-table solver, against a plain search of one ability set at a time.

use std::collections::HashSet;

use proptest::{prelude::*, test_runner::RngSeed};
use roomwright_core::graph::{Abilities, Graph, Proof, Requirement, RoomId, Side};

#[derive(Clone, Debug)]
struct Room {
    /// Any one of these masks, in full.
    needs: Vec<u8>,
    leads_outside: bool,
    exits: [Option<usize>; 4],
    has_drop: bool,
}

/// A room, and the side that the player came in by.
type Position = (usize, Option<usize>);

fn passes(room: &Room, abilities: u8) -> bool {
    room.needs.is_empty() || room.needs.iter().any(|mask| mask & !abilities == 0)
}

fn reachable(rooms: &[Room], abilities: u8, start: Position) -> HashSet<Position> {
    let (mut seen, mut pending) = (HashSet::from([start]), vec![start]);
    while let Some((id, came_in)) = pending.pop() {
        let room = &rooms[id];
        for side in (0..4).filter(|&side| passes(room, abilities) || came_in == Some(side)) {
            let next = room.exits[side].map(|to| (to, (side != 3 || !room.has_drop).then_some(side ^ 1)));
            pending.extend(next.filter(|&next| seen.insert(next)));
        }
    }
    seen
}

fn gets_out(rooms: &[Room], abilities: u8, start: Position) -> bool {
    reachable(rooms, abilities, start)
        .iter()
        .any(|&(id, _)| id == 0 || rooms[id].leads_outside && passes(&rooms[id], abilities))
}

fn lowered(rooms: &[Room]) -> Graph {
    let mut graph = Graph::default();
    for room in rooms {
        let choices = room.needs.iter().map(|&mask| Requirement::all_of(Abilities(mask)));
        graph.add_room(choices.reduce(|either, or| either | or).unwrap_or(Requirement::ALWAYS), room.leads_outside);
        for (side, to) in Side::ALL.into_iter().zip(room.exits) {
            to.into_iter().for_each(|to| graph.add_link(RoomId(to), Some(side), side == Side::Down && room.has_drop));
        }
    }
    graph
}

/// Graphs from wholly one-way to mostly two-way.
fn any_rooms() -> impl Strategy<Value = Vec<Room>> {
    (2..9usize).prop_flat_map(|count| {
        let mask = (0..8u8, 0..8u8).prop_map(|(one, other)| 1u8 << one | 1u8 << other);
        let exits = prop::array::uniform4(prop::option::of(0..count));
        let room = (prop::collection::vec(mask, 0..3), prop::bool::weighted(0.15), exits, prop::bool::weighted(0.4))
            .prop_map(|(needs, leads_outside, exits, has_drop)| Room { needs, leads_outside, exits, has_drop });
        (prop::collection::vec(room, count), 0..=count).prop_map(|(mut rooms, paired)| {
            rooms[0].needs.clear();
            for (id, side) in (0..paired).flat_map(|id| (0..3).map(move |side| (id, side))) {
                if let Some(to) = rooms[id].exits[side] {
                    rooms[to].exits[side ^ 1] = Some(id);
                }
            }
            rooms
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_proof_agrees_with_a_plain_search_of_each_ability_set(rooms in any_rooms()) {
        let graph = lowered(&rooms);
        let proof = Proof::of(&graph);
        for abilities in Abilities::every_set() {
            let positions = reachable(&rooms, abilities.0, (0, None));
            let is_trapped = positions.iter().any(|&position| !gets_out(&rooms, abilities.0, position));
            prop_assert_eq!(proof.trapped().is_met_by(abilities), is_trapped);
            for (id, room) in rooms.iter().enumerate() {
                let is_passed = passes(room, abilities.0) && positions.iter().any(|position| position.0 == id);
                prop_assert_eq!(proof.passes(RoomId(id)).is_met_by(abilities), is_passed);
                prop_assert_eq!(graph.route(abilities, RoomId(id)).is_some(), is_passed);
            }
        }
    }

    #[test]
    fn the_traps_account_for_every_trapped_set_and_their_routes_end_badly(rooms in any_rooms()) {
        let graph = lowered(&rooms);
        let proof = Proof::of(&graph);
        let traps = proof.traps(&graph);
        prop_assert_eq!(traps.iter().fold(Requirement::NEVER, |all, trap| all | trap.trapped_sets), proof.trapped());
        for trap in traps {
            let link = graph.links()[trap.link];
            let came_in = link.side.filter(|_| !link.falls).map(|side| side.opposite() as usize);
            prop_assert_eq!((trap.route[0], trap.route.last()), (RoomId(0), Some(&link.to)));
            prop_assert!(trap.route.windows(2).all(|step| rooms[step[0]].exits.contains(&Some(step[1].index()))));
            prop_assert!(!gets_out(&rooms, trap.abilities.0, (link.to.index(), came_in)));
        }
    }
}

#[test]
fn a_truth_table_knows_its_smallest_sets() {
    for bit in 0..8 {
        assert!(Abilities::every_set().all(|set| Requirement::ability(bit).is_met_by(set) == (set.0 >> bit & 1 == 1)));
    }
    let either =
        Requirement::ability(7) | Requirement::all_of(Abilities(0b101)) | Requirement::all_of(Abilities(0b111));
    assert_eq!((either.count(), either.minimal_sets()), (160, vec![Abilities(0x80), Abilities(0b101)]));
}
