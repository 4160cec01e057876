//! The proofs agree with a plain search that plays out every ability set, key and door one at a time.

use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use roomwright_core::graph::{Abilities, Action, OutOfBudget, PlaceGraph, PlaceId, Requirement, Step, StepId};

/// The place, the open doors and the keys taken.
type State = (usize, u8, u8);

const GOAL: u8 = 0;

fn after(step: &Step<()>, (place, open, taken): State, abilities: Abilities) -> Option<State> {
    match step.action {
        _ if step.from.index() != place || !step.needs.is_met_by(abilities) => None,
        _ if step.door.is_some_and(|door| open >> door & 1 == 0) => None,
        Action::Walk | Action::Reach(_) => Some((step.to.index(), open, taken)),
        Action::Unlock(door) => (taken.count_ones() > open.count_ones()).then_some((place, open | 1 << door, taken)),
        Action::TakeKey(key) => Some((place, open, taken | 1 << key)),
    }
}

fn states_from(graph: &PlaceGraph<()>, first: State, abilities: Abilities, may_restart: bool) -> HashSet<State> {
    let (mut seen, mut waiting) = (HashSet::from([first]), vec![first]);
    while let Some(state) = waiting.pop() {
        let next = graph.steps.iter().filter_map(|step| after(step, state, abilities));
        waiting.extend(next.chain(may_restart.then_some((0, state.1, state.2))).filter(|&next| seen.insert(next)));
    }
    seen
}

fn is_free(graph: &PlaceGraph<()>, state: State, abilities: Abilities) -> bool {
    states_from(graph, state, abilities, false).iter().any(|state| state.0 == 0)
}

/// Up to 6 places, 3 doors and 3 keys, with needs among two abilities.
fn any_graph() -> impl Strategy<Value = PlaceGraph<()>> {
    let [one, two] = [0, 7].map(Requirement::ability);
    let needs =
        prop_oneof![5 => Just(Requirement::ALWAYS), 2 => prop::sample::select(vec![one, two, one & two, one | two])];
    let parts = prop::collection::vec((0..6_usize, 0..6_usize, needs, 0..10_u8, 0..3_u8), 5..16);
    (parts, 0..6_usize).prop_map(|(parts, goal)| {
        let mut graph = PlaceGraph { start: PlaceId(0), places: 6, steps: Vec::new() };
        let mut add = |from, to, needs, door, action, is_safe| {
            graph.steps.push(Step { from: PlaceId(from), to: PlaceId(to), needs, door, action, is_safe, label: () })
        };
        add(goal, goal, Requirement::ALWAYS, None, Action::Reach(GOAL), false);
        for (from, to, needs, kind, number) in parts {
            let is_two_way = kind % 2 == 1 || kind == 6;
            for (from, to) in [(from, to), (to, from)].into_iter().take(1 + usize::from(is_two_way)) {
                match kind {
                    0..3 => add(from, to, needs, None, Action::Walk, is_two_way),
                    3..7 => {
                        add(from, to, needs, Some(number), Action::Walk, is_two_way);
                        add(from, from, needs, None, Action::Unlock(number), false);
                    }
                    _ => add(from, from, needs, None, Action::TakeKey(number), false),
                }
            }
        }
        graph
    })
}

const PLAYERS: [Abilities; 4] = [Abilities(0), Abilities(1), Abilities(0x80), Abilities(0xFF)];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn traps_are_exactly_the_points_of_no_return(graph in any_graph()) {
        let traps = graph.traps(10_000).unwrap();
        for abilities in PLAYERS {
            let states = states_from(&graph, (0, 0, 0), abilities, false);
            let free: HashSet<State> = states.into_iter().filter(|&state| is_free(&graph, state, abilities)).collect();
            let is_fatal = |(_, step): &(StepId, &Step<()>)| {
                free.iter().any(|&state| after(step, state, abilities).is_some_and(|next| !free.contains(&next)))
            };
            let expected: Vec<StepId> = StepId::enumerate(&graph.steps).filter(is_fatal).map(|(id, _)| id).collect();
            let found = traps.iter().filter(|trap| trap.trapped_sets.is_met_by(abilities)).map(|trap| trap.step);
            prop_assert_eq!(found.collect::<Vec<_>>(), expected);
        }
        for trap in traps {
            let end = trap.steps.iter().try_fold((0, 0, 0), |state, &id| after(&graph.steps[id], state, trap.abilities));
            prop_assert!(trap.steps.last() == Some(&trap.step) && !is_free(&graph, end.unwrap(), trap.abilities));
        }
    }

    #[test]
    fn a_dead_end_is_found_exactly_if_some_order_of_doors_misses_the_goal(graph in any_graph()) {
        for abilities in PLAYERS {
            let goal = graph.steps[0].from.index();
            let can_win = |state| states_from(&graph, state, abilities, true).iter().any(|state| state.0 == goal);
            let states = states_from(&graph, (0, 0, 0), abilities, true);
            let dead_end = graph.dead_end(abilities, [GOAL], &mut 1_000).unwrap();
            prop_assert_eq!(dead_end.is_none(), states.iter().all(|&state| can_win(state)));
            if let Some(dead_end) = dead_end {
                let open = dead_end.opened.iter().fold(0, |open, door| open | 1 << door);
                prop_assert!(states.iter().any(|&state| state.1 == open && !can_win(state)));
            }
            let openable: BTreeSet<u8> = (0..3).filter(|door| states.iter().any(|state| state.1 >> door & 1 == 1)).collect();
            prop_assert_eq!(BTreeSet::from_iter(graph.openable_doors(abilities, 1_000)), openable);
        }
    }

    #[test]
    fn classes_cover_each_set_once_and_their_sets_take_the_same_steps(graph in any_graph()) {
        let classes: Vec<_> = graph.classes(Requirement::ALWAYS).collect();
        prop_assert_eq!(classes.iter().map(|(_, class)| class.count()).sum::<u32>(), 256);
        for (first, class) in classes {
            let is_alike = |step: &Step<()>| class.implies(if step.needs.is_met_by(first) { step.needs } else { !step.needs });
            prop_assert!(class.is_met_by(first) && graph.steps.iter().all(is_alike));
        }
    }
}

#[test]
fn a_proof_stops_at_its_budget() {
    // Twelve keys and twelve doors at the start, and a thirteenth door after a one-way step.
    let mut graph = PlaceGraph { start: PlaceId(0), places: 2, steps: Vec::new() };
    let mut add = |from, to, door, action| {
        graph.steps.push(Step {
            from: PlaceId(from),
            to: PlaceId(to),
            needs: Requirement::ALWAYS,
            door,
            action,
            is_safe: false,
            label: (),
        })
    };
    for number in 0..12 {
        add(0, 0, None, Action::TakeKey(number));
        add(0, 0, None, Action::Unlock(number));
    }
    add(0, 1, None, Action::Walk);
    add(1, 1, None, Action::Unlock(12));
    add(1, 0, Some(12), Action::Walk);
    assert_eq!(graph.traps(1_000), Err(OutOfBudget));
}

#[test]
fn assuming_an_ability_gives_each_set_the_value_that_it_has_with_that_ability() {
    let table = Requirement::ability(0) & Requirement::ability(4) | Requirement::ability(6) & !Requirement::ability(7);
    for (bit, set) in (0..8).flat_map(|bit| Abilities::every_set().map(move |set| (bit, set))) {
        assert_eq!(table.assuming(bit).is_met_by(set), table.is_met_by(Abilities(set.0 | 1 << bit)));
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
