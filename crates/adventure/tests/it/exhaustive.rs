//! The solver and the checks against a search of every action, on small random games.

use std::collections::HashSet;

use indexmap::IndexSet;
use rand::SeedableRng;
use rand_pcg::Pcg64;
use roomwright_adventure::{Action, GameProof, GameRoute, State, Status, UseTarget, World};
use roomwright_core::Verdict;
use rustc_hash::FxBuildHasher;

use crate::{
    random_games,
    support::{Game, played, replayed_proof},
};

/// A game with more states is left out.
const MAX_STATES: usize = 2_500;

/// Every action on every thing, with no idea of what matters.
fn every_action(world: &World) -> Vec<Action> {
    use Action::*;
    let mut actions: Vec<Action> = world.exit_ids().map(Go).chain([Wait]).collect();
    let things = world.item_ids().map(UseTarget::Item).chain(world.character_ids().map(UseTarget::Character));
    let things: Vec<_> = things.chain(world.door_ids().map(UseTarget::Door)).map(Some).chain([None]).collect();
    for item in world.item_ids() {
        actions.extend([Take(item), Drop(item), Destroy(item), Consume(item), Wear(item), Remove(item)]);
        actions.extend([OpenItem(item), CloseItem(item), Switch(item, true), Switch(item, false)]);
        actions.extend(things.iter().filter(|_| !world.triggers.is_empty()).map(|&target| Use(item, target)));
        actions.extend(world.character_ids().flat_map(|who| [Give(item, who), Hit(who, item)]));
        actions.extend(world.door_ids().flat_map(|door| [Unlock(door, item), Lock(door, item)]));
        let containers = world.item_ids().filter(|&other| world[other].container.is_some());
        actions.extend(containers.flat_map(|other| [Put(item, other), LockItem(other, item), UnlockItem(other, item)]));
    }
    for verb in world.verb_ids() {
        let nouns = if world[verb].phrase == "east" { &[None][..] } else { &things };
        actions.extend(nouns.iter().flat_map(|&noun| nouns.iter().map(move |&second| Do(verb, noun, second))));
    }
    actions.extend(world.door_ids().flat_map(|door| [Open(door), Close(door)]));
    actions.extend(world.character_ids().flat_map(|who| [Call(who), Talk(who, None)]));
    actions.extend(world.trigger_ids().map(Say));
    actions
}

/// Every state of a game, with the states that each one's actions lead to.
struct StateGraph {
    states: IndexSet<State, FxBuildHasher>,
    steps: Vec<Vec<(Action, usize)>>,
}

impl StateGraph {
    fn of(world: &World) -> Option<Self> {
        let (actions, mut states, mut steps) =
            (every_action(world), IndexSet::from_iter([State::start(world)]), Vec::new());
        while let Some(state) = states.get_index(steps.len()).cloned() {
            let step = |&action: &Action| Some((action, states.insert_full(state.after(world, action)?).0));
            steps.push(actions.iter().filter_map(step).collect());
            if states.len() > MAX_STATES {
                return None;
            }
        }
        Some(Self { states, steps })
    }

    /// For each state, whether the game can still be won.
    fn winnable(&self) -> Vec<bool> {
        let mut winnable: Vec<bool> = self.states.iter().map(|state| state.status == Status::Won).collect();
        loop {
            let before = winnable.clone();
            for (from, steps) in self.steps.iter().enumerate().rev() {
                winnable[from] |= steps.iter().any(|&(_, to)| winnable[to]);
            }
            if winnable == before {
                return winnable;
            }
        }
    }
}

#[derive(Debug, Default)]
struct Tally {
    winnable: usize,
    unwinnable: usize,
    routes: usize,
    traps: usize,
    losing_commands: usize,
    dead_triggers: usize,
    too_large: usize,
}

fn compare(game: &Game, tally: &mut Tally) -> Result<(), String> {
    let require = |is_right: bool, fault: String| if is_right { Ok(()) } else { Err(fault) };
    let world = game.world();
    let proof = replayed_proof(&world);
    require(proof.verdict != Verdict::Unknown, format!("{proof:?}"))?;
    let Some(graph) = StateGraph::of(&world) else {
        tally.too_large += 1;
        return Ok(());
    };
    let winnable = graph.winnable();
    require(winnable[0] == (proof.verdict == Verdict::Winnable), format!("{proof:?}"))?;
    *if winnable[0] { &mut tally.winnable } else { &mut tally.unwinnable } += 1;

    let is_won = |state: &&State| state.status == Status::Won;
    let best_score = graph.states.iter().filter(is_won).map(|state| state.score(&world)).max();
    let endings = proof.endings.iter().map(|ending| {
        let is_it = |state: &State| state.ending.map(|id| &world[id].name) == ending.name.as_ref();
        (&ending.route, graph.states.iter().any(|state| is_it(state) && (ending.name.is_some() || is_won(&state))))
    });
    for (route, exists) in endings.chain(proof.full_score.iter().map(|it| (&it.route, best_score >= Some(it.points)))) {
        require(
            *route != GameRoute::Unknown && exists == matches!(route, GameRoute::Reachable { .. }),
            format!("{route:?} in {proof:?}"),
        )?;
        tally.routes += 1;
    }
    // Wanderers move at random in play, so the states of play are not all in the graph.
    if world.characters.iter().all(|who| who.range.is_none()) {
        compare_traps(&world, &proof, &graph, &winnable, tally)?;
    }
    compare_dead_triggers(game, &world, &graph, tally)
}

/// Each trap loses, and each single action that loses from the route does what some trap's last command does.
fn compare_traps(
    world: &World,
    proof: &GameProof,
    graph: &StateGraph,
    winnable: &[bool],
    tally: &mut Tally,
) -> Result<(), String> {
    let index_after = |commands: &[&str]| graph.states.get_index_of(played(world, 1, commands.iter().copied()).state());
    let mut listed = HashSet::new();
    for trap in &proof.traps {
        let commands: Vec<&str> = proof.commands_of(trap).collect();
        let Some((before, after)) = index_after(&commands[..commands.len() - 1]).zip(index_after(&commands)) else {
            continue;
        };
        if winnable[after] {
            return Err(format!("{trap:?} does not lose"));
        }
        listed.extend(graph.steps[before].iter().filter(|(_, to)| *to == after).map(|(action, _)| *action));
        tally.traps += 1;
    }
    let route: Vec<&str> = proof.commands.iter().map(String::as_str).collect();
    for (point, from) in (0..route.len()).filter_map(|point| Some((point, index_after(&route[..point])?))) {
        let steps = &graph.steps[from];
        for &(action, to) in steps.iter().filter(|&&(_, to)| !winnable[to]) {
            let is_listed = steps.iter().any(|(other, same)| *same == to && listed.contains(other));
            if !is_listed && proof.undecided_traps == 0 {
                return Err(format!("{action:?} loses after {point} commands of {proof:?}"));
            }
            tally.losing_commands += 1;
        }
    }
    Ok(())
}

/// A trigger that `check` calls dead has fired in no state. Only those that fire once leave a mark.
fn compare_dead_triggers(game: &Game, world: &World, graph: &StateGraph, tally: &mut Tally) -> Result<(), String> {
    for finding in game.findings().iter().filter(|finding| finding.code() == "TriggerNeverFires") {
        let trigger = world.trigger_ids().nth(finding.line().unwrap() - 2).unwrap();
        if graph.states.iter().any(|state| state.has_fired(trigger)) {
            return Err(finding.to_string());
        }
        tally.dead_triggers += 1;
    }
    Ok(())
}

/// `ROOMWRIGHT_GAMES` sets how many games are tried.
fn compare_many(usual_count: usize, random_game: fn(&mut Pcg64) -> Game) -> Tally {
    let count = std::env::var("ROOMWRIGHT_GAMES").map_or(usual_count, |count| count.parse().unwrap());
    let (mut tally, mut faults) = (Tally::default(), Vec::new());
    for seed in 0..count {
        let game = random_game(&mut Pcg64::seed_from_u64(seed as u64));
        let story = |fault| format!("seed {seed}: {fault}\n{}\n{}\n{:?}\n", game.game, game.map, game.others);
        faults.extend(compare(&game, &mut tally).err().map(story));
    }
    println!("{tally:?} in {count} games");
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults[..faults.len().min(5)].concat());
    assert!(tally.winnable > count / 6 && tally.unwinnable > count / 6 && tally.losing_commands > count / 10);
    tally
}

#[test]
fn the_solver_agrees_with_a_search_of_everything() {
    compare_many(60, random_games::with_keys);
}

#[test]
fn the_solver_agrees_with_a_search_of_everything_in_games_with_hunger_and_heavy_loads() {
    compare_many(40, random_games::with_heavy_loads);
}

#[test]
fn the_solver_agrees_with_a_search_of_everything_in_games_with_rules() {
    assert!(compare_many(60, random_games::with_rules).routes > 0);
}
