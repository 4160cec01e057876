//! The pruned solver against a search of every action, on small random games.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;
use roomwright_adventure::{Action, State, Status, UseTarget, World, solve};
use roomwright_core::{
    Verdict,
    search::{SearchOutcome, StateSpace, find_route},
};
use serde_json::{Value, json};

use crate::support::{Game, at, cell, item, merged, played};

/// Every action on every thing, with no idea of what matters.
struct Everything<'a>(&'a World, Vec<Action>);

impl<'a> Everything<'a> {
    fn of(world: &'a World) -> Self {
        let mut actions: Vec<Action> = world.exit_ids().map(Action::Go).collect();
        let targets = world.item_ids().map(UseTarget::Item).chain(world.character_ids().map(UseTarget::Character));
        let targets: Vec<_> = targets.chain(world.door_ids().map(UseTarget::Door)).map(Some).chain([None]).collect();
        for item in world.item_ids() {
            actions.extend([Action::Take(item), Action::Drop(item), Action::Destroy(item), Action::Consume(item)]);
            actions
                .extend(targets.iter().filter(|_| !world.triggers.is_empty()).map(|&target| Action::Use(item, target)));
            actions.extend(world.character_ids().flat_map(|who| [Action::Give(item, who), Action::Hit(who, item)]));
            actions.extend(world.door_ids().flat_map(|door| [Action::Unlock(door, item), Action::Lock(door, item)]));
        }
        actions.extend(world.door_ids().flat_map(|door| [Action::Open(door), Action::Close(door)]));
        actions.extend(world.character_ids().flat_map(|who| [Action::Call(who), Action::Talk(who, None)]));
        Self(world, actions)
    }
}

impl StateSpace for Everything<'_> {
    type State = State;
    type Step = Action;

    fn is_goal(&self, state: &State) -> bool {
        state.status == Status::Won
    }

    fn steps(&self, state: &State) -> Vec<Action> {
        if state.status == Status::Playing { self.1.clone() } else { Vec::new() }
    }

    fn apply(&self, state: &State, action: &Action) -> Option<State> {
        state.after(self.0, *action)
    }
}

const NAMES: [&str; 3] = ["ant", "bee", "cog"];
const CODES: [&str; 2] = ["red", "blue"];

fn pick<T: Clone>(rng: &mut Pcg64, choices: &[T]) -> T {
    choices.choose(rng).unwrap().clone()
}

fn random_item(rng: &mut Pcg64, name: &str) -> Value {
    let kind = match rng.random_range(0..8) {
        0..3 => json!({"type": "key", "code": pick(rng, &CODES)}),
        3 => json!({"type": "weapon", "damage": pick(rng, &[0.4, 1.0])}),
        4 => json!({"type": "food", "food": 0.5}),
        5 => json!({"type": "health", "health": 0.5}),
        6 => pick(rng, &[json!({"fixed": true}), json!({"descriptions": ["death:Ouch."]}), json!({})]),
        _ => json!({}),
    };
    item(name, merged(kind, json!({"weight": pick(rng, &[1, 1, 1, 60, 60, 120])})))
}

fn random_trigger(rng: &mut Pcg64, has_character: bool) -> Value {
    let (name, other) = (pick(rng, &NAMES), pick(rng, &["ant", "bee", "cog", "gate", "Ann"]));
    let cause = match rng.random_range(0..if has_character { 6 } else { 3 }) {
        0 => json!({"use": name}),
        1 => json!({"use": name, "consumes": [name]}),
        2 => json!({"use": name, "on": other}),
        3 => json!({"give": name, "to": "Ann"}),
        4 => json!({"talk": "Ann", "needs": [name]}),
        _ => json!({"defeat": "Ann"}),
    };
    let reward = pick(rng, &NAMES);
    let effect = match rng.random_range(0..6) {
        0 | 1 => json!({"opens": pick(rng, &CODES)}),
        2 => json!({"gives": [random_item(rng, reward)]}),
        3 => json!({"reveals": [random_item(rng, reward)], "health": -0.6}),
        4 => json!({"sets": ["flag"]}),
        _ => json!({"opens": pick(rng, &CODES), "after": ["flag"]}),
    };
    let place = if rng.random_ratio(1, 5) { at(rng.random_range(0..3)) } else { json!({}) };
    merged(merged(cause, effect), place)
}

fn random_game(rng: &mut Pcg64) -> Game {
    let length = rng.random_range(3..6);
    let mut game = Game::row(length);
    let column = |rng: &mut Pcg64| rng.random_range(0..length);
    for side in 1..length {
        game = match rng.random_range(0..14) {
            0..4 => game.lock(side, pick(rng, &CODES)),
            4 | 5 => game.wall(side).link(side - 1, side, json!({"dir": 1, "side": "east"})),
            6 => game
                .side(side, json!({"type": "door", "name": "hatch", "open": rng.random_bool(0.5)}))
                .room(side, json!({"name": "airlock"})),
            _ => game,
        };
    }
    if rng.random_ratio(1, 3) {
        let door = pick(rng, &[json!({}), json!({"locked": true, "code": "red"})]);
        game = game.link(column(rng), column(rng), merged(json!({"dir": pick(rng, &[-1, 0, 1])}), door));
    }
    if rng.random_ratio(1, 10) {
        game = game.room(rng.random_range(1..length), json!({"descriptions": ["death:Splash."]}));
    }
    let mut contents = vec![Vec::new(); length + 1];
    let has_character = rng.random_ratio(1, 3);
    for name in NAMES {
        let holder = rng.random_range(0..length + usize::from(has_character)).min(rng.random_range(0..=length * 2));
        let name = if rng.random_ratio(1, 8) { "ant" } else { name };
        contents[holder].push(random_item(rng, name));
    }
    if has_character {
        let range = pick(rng, &[json!({}), json!({"start": cell(0), "end": cell(length - 1)})]);
        let fields = json!({"items": contents[length], "damage": pick(rng, &[0.0, 0.6])});
        game = game.character("Ann", column(rng), merged(fields, range));
    }
    game = contents.into_iter().take(length).enumerate().fold(game, |game, (column, items)| game.items(column, items));
    let triggers: Vec<Value> = (0..pick(rng, &[0, 0, 1, 2, 2])).map(|_| random_trigger(rng, has_character)).collect();
    game = game.triggers(triggers.into());
    if rng.random_ratio(1, 5) {
        game = game.with(json!({"hungerRate": 0.25}));
    }
    let wanted = &NAMES[..rng.random_range(0..3)];
    if rng.random_ratio(1, 5) {
        let endpoint = merged(at(column(rng)), json!({"items": NAMES[2..rng.random_range(2..4)]}));
        return game.phase("one", 0, endpoint).phase(
            "two",
            column(rng),
            merged(at(column(rng)), json!({"items": wanted})),
        );
    }
    game.goal(column(rng).max(column(rng)), wanted)
}

/// `ROOMWRIGHT_GAMES` sets how many games are tried.
#[test]
fn the_pruned_search_agrees_with_a_search_of_everything() {
    let count: u64 = std::env::var("ROOMWRIGHT_GAMES").map_or(120, |count| count.parse().unwrap());
    let (mut winnable, mut unwinnable, mut traps) = (0, 0, 0);
    for seed in 0..count {
        let game = random_game(&mut Pcg64::seed_from_u64(seed));
        let world = game.world();
        let everything = Everything::of(&world);
        let can_win = |state| match find_route(&everything, state, 150_000).outcome {
            SearchOutcome::Found(_) => Some(true),
            SearchOutcome::Impossible => Some(false),
            SearchOutcome::OutOfBudget => None,
        };
        let proof = solve(&world, None);
        let story = || format!("seed {seed}: {proof:?}\n{}\n{}\n{:?}", game.game, game.map, game.others);
        assert_ne!(proof.verdict, Verdict::Unknown, "{}", story());
        if proof.verdict == Verdict::Winnable {
            assert!(played(&world, seed, proof.commands.iter().map(String::as_str)).is_won(), "{}", story());
            winnable += 1;
        } else if let Some(is_winnable) = can_win(State::start(&world)) {
            assert!(!is_winnable, "{}", story());
            unwinnable += 1;
        }
        for trap in &proof.traps {
            let after = can_win(played(&world, seed, proof.commands_of(trap)).state().clone());
            assert_ne!(after, Some(true), "{trap:?} in {}", story());
            traps += u64::from(after.is_some());
        }
    }
    println!("{winnable} winnable, {unwinnable} unwinnable and {traps} traps confirmed, in {count} games");
    assert!(winnable > count / 5 && unwinnable > count / 5 && traps > count / 10);
    assert!(winnable + unwinnable > count * 95 / 100);
}
