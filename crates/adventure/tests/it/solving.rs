use roomwright_adventure::{GameRoute, built_in, solve};
use roomwright_core::{Files, Input, Verdict};
use serde_json::json;

use crate::{generated::maze, support::*};

#[track_caller]
fn why_not(game: &Game) -> String {
    let proof = game.proof();
    assert_eq!(proof.verdict, Verdict::Unwinnable, "{proof:?}");
    proof.why.unwrap()
}

fn heavy(name: &str, weight: u32) -> serde_json::Value {
    item(name, json!({"weight": weight}))
}

#[test]
fn fetches_the_key_and_leaves_the_rest() {
    let game = Game::row(3).items(0, [plain("vase"), key("brass key", "a")]).lock(2, "a").goal(2, &[]);
    assert_eq!(game.proof().commands, ["take brass key", "east", "unlock gate with brass key", "east"]);
    assert_eq!(game.proof().traps[0].then, ["destroy brass key"]);
}

#[test]
fn says_why_a_game_cannot_be_won() {
    let row = || Game::row(3).goal(2, &[]);
    assert_has(&why_not(&row().lock(1, "a").items(1, [key("k", "a")])), "behind that same door");
    assert_has(&why_not(&row().lock(1, "a")), "no key has its code `a`");
    assert_has(&why_not(&row().wall(2)), "no way leads there");
    assert_has(
        &why_not(&row().room(1, json!({"descriptions": ["death:Splash."]}))),
        "through room 1 (1.5,0.5,0.5), which kills",
    );
    assert_has(
        &why_not(&row().with(json!({"thirstRate": 0.5}))),
        "at least 2 moves, and all food and water last 1 move",
    );
    let errand = |anvil| Game::row(3).items(0, [anvil]).goal(2, &["anvil"]);
    assert_has(&why_not(&errand(heavy("anvil", 101))), "too heavy: it weighs 101 kg, and the limit is 100 kg");
    assert_has(&why_not(&errand(item("anvil", json!({"descriptions": ["death:Zap."]})))), "kills whoever takes it");
    assert_has(&why_not(&errand(plain("Anvil"))), "did you mean `Anvil`?");
    assert_has(&why_not(&errand(plain("anvil")).goal(2, &["anvil", "anvil"])), "the game has only 1");
}

#[test]
fn a_long_chain_of_locks_is_explained_by_its_last_link() {
    let game = Game::row(5).with(json!({"playerStart": at(2)})).lock(3, "a").items(0, [key("first", "a")]).goal(4, &[]);
    assert_has(
        &why_not(&game.clone().lock(2, "b")),
        "in the end, the gate west of room 2 (2.5,0.5,0.5) is locked, and no key",
    );
    assert_has(&why_not(&game.lock(2, "b").items(4, [key("second", "b")])), "cannot be opened before this one");
}

#[test]
fn ferries_a_heavy_load_unless_there_is_no_way_back() {
    let game = Game::row(3).items(0, [heavy("anvil", 60), heavy("safe", 60)]).goal(2, &["anvil", "safe"]);
    assert_eq!(game.proof().commands.iter().filter(|command| command.starts_with("drop")).count(), 1);
    assert_has(&why_not(&game.wall(2).link(1, 2, json!({"dir": 1}))), "the load is too heavy");
}

#[test]
fn eats_on_the_way() {
    let pie = item("pie", json!({"type": "food", "food": 1}));
    let game = Game::row(7).with(json!({"hungerRate": 0.25})).goal(6, &[]);
    assert_eq!(game.proof().verdict, Verdict::Unwinnable);
    let proof = game.items(0, [pie]).proof();
    assert_eq!(proof.commands[..5], ["take pie", "east", "east", "east", "eat pie"]);
    assert!(proof.traps.iter().any(|trap| trap.then == ["eat pie"]), "eating too soon wastes it");
}

#[test]
fn heals_in_a_fight_or_knows_it_for_lethal() {
    let stick = item("stick", json!({"type": "weapon", "damage": 0.25}));
    let game = Game::row(2).character("troll", 1, json!({"damage": 0.4, "items": [plain("gem")]})).goal(0, &["gem"]);
    assert_has(&why_not(&game), "no weapon can be had");
    assert_has(&why_not(&game.clone().items(0, [stick.clone()])), "lethal even with the stick");
    let proof = game.items(0, [stick, item("salve", json!({"type": "health", "health": 0.5}))]).proof();
    assert!(proof.commands.contains(&"heal with salve".into()));
}

#[test]
fn one_coin_buys_one_thing() {
    let shops = json!([
        {"give": "coin", "to": "Ann", "gives": [plain("map")]},
        {"give": "coin", "to": "Bob", "gives": [plain("hat")]},
    ]);
    let game = Game::row(2)
        .items(0, [plain("coin")])
        .character("Ann", 0, json!({}))
        .character("Bob", 1, json!({}))
        .triggers(shops);
    assert_has(&why_not(&game.clone().goal(0, &["map", "hat"])), "every order of play was searched");
    let traps = game.goal(0, &["map"]).proof().traps;
    assert!(traps.iter().any(|trap| trap.why.starts_with("after giving the coin to Bob")), "{traps:?}");
}

#[test]
fn lists_one_way_passages_and_early_phase_ends_as_traps() {
    let game = Game::row(4).items(0, [plain("gem")]).wall(2);
    let traps = game.clone().link(1, 2, json!({"dir": 1, "side": "down"})).goal(3, &["gem"]).proof().traps;
    assert!(traps.iter().any(|trap| trap.after == 0 && trap.then == ["east", "down"]), "{traps:?}");
    let traps = game.phase("one", 0, at(1)).phase("two", 2, merged(at(3), json!({"items": ["gem"]}))).proof().traps;
    assert!(traps.iter().any(|trap| trap.why.contains("ending the phase one too soon")), "{traps:?}");
}

#[test]
fn routes_survive_awkward_names() {
    let names = [
        "salt and pepper",
        "all",
        "Dr. Who's key to the city",
        "it",
        "???",
        "up",
        "the \"thing\"",
        "e-paper",
        "north",
        "a",
    ];
    let twins = [key("key", "a"), key("key", "b"), key("Key", "c")];
    let game = Game::row(5).items(0, names.map(plain).into_iter().chain(twins)).lock(1, "b").lock(2, "c").wall(4);
    let game = game.link(3, 0, json!({})).link(3, 4, json!({})).goal(4, &names);
    assert_eq!(game.proof().verdict, Verdict::Winnable);
}

#[test]
fn without_a_goal_it_reports_what_can_be_reached() {
    let game = Game::row(5).items(0, [key("k", "a")]).lock(1, "a").items(2, [plain("vase")]).lock(3, "b");
    let proof = game.proof();
    let reachability = proof.reachability.unwrap();
    assert_eq!(proof.verdict, Verdict::NoGoal);
    assert_eq!(
        [
            reachability.reachable.len(),
            reachability.unreachable.len(),
            reachability.undecided.len(),
            reachability.items.len()
        ],
        [3, 2, 0, 2]
    );
}

#[test]
fn a_spent_budget_claims_nothing() {
    let world = Game::row(3).items(0, [key("k", "a")]).lock(2, "a").goal(2, &[]).world();
    assert_eq!(solve(&world, Some(1)).verdict, Verdict::Unknown);
}

#[test]
fn mazes_are_solved_without_backtracking_even_with_heavy_keys() {
    for key_weight in [0.1, 20.0] {
        let mut files = Files::memory();
        files.apply(&maze(20, 20, key_weight, 1).to_files(FOLDER.as_ref()));
        let world = load(&files);
        let proof = solve(&world, None);
        assert!(played(&world, 0, proof.commands.iter().map(String::as_str)).is_won());
        assert!(proof.tried <= 45, "{}", proof.tried);
        assert_eq!(proof.traps.len(), 20);
    }
}

#[test]
fn keys_too_heavy_to_carry_together_are_fetched_as_they_fall_due() {
    let keys =
        (0..24).map(|number| item(&format!("key {number}"), json!({"type": "key", "code": number, "weight": 40})));
    let game = Game::row(26).items(0, keys.rev()).goal(25, &[]);
    let world = (0..24).fold(game, |game, number| game.lock(number + 2, &number.to_string())).world();
    let proof = solve(&world, Some(400));
    assert!(played(&world, 0, proof.commands.iter().map(String::as_str)).is_won());
}

#[test]
fn the_built_in_adventure_is_sound() {
    let files = Files::memory().with("built-in", roomwright_adventure::BUILT_IN);
    let findings = AdventureFormat::check(&Input::new(&files, "built-in")).unwrap();
    assert!(findings.is_empty(), "{findings:?}");
    let world = built_in();
    assert_eq!(world.game.phases.len(), 3);
    assert!(
        roomwright_adventure::ItemKind::NAMES
            .iter()
            .all(|kind| world.items.iter().any(|item| item.kind.name() == *kind))
    );
    let proof = replayed_proof(&world);
    let mut routes = proof.endings.iter().map(|it| &it.route).chain(proof.full_score.iter().map(|it| &it.route));
    assert!(proof.endings.len() == 3 && routes.all(|route| matches!(route, GameRoute::Reachable { .. })));
    assert!(proof.commands.len() > 90 && proof.undecided_traps == 0);
    assert!(proof.traps.iter().any(|trap| trap.why.starts_with("after consuming the sardine")));
}

#[test]
fn commands_win_whatever_things_are_called() {
    for name in ["key", "key #2", "Room #2", "\"", "second", "all", "both", "keys", "it", ".", "north", "#1"] {
        let numbered = ["#1", "#2"].map(|number| format!("{name} {number}"));
        let things = [plain(name), item(name, json!({"weight": 2})), plain(&numbered[0]), plain(&numbered[1])];
        let game = (1..4).fold(Game::row(4), |game, column| game.room(column, json!({"name": name})));
        let game = game.items(0, things).wall(2).wall(3).link(1, 2, json!({})).link(1, 3, json!({"name": "passage"}));
        let proof = game.goal(3, &[name, name, &numbered[0], &numbered[1]]).proof();
        assert_eq!(proof.verdict, Verdict::Winnable, "{name}: {:?}", proof.why);
    }
}

#[test]
fn a_game_with_errors_is_unknown_and_says_why() {
    let files = Game::row(2).room(0, json!({"inventory": "Kitchn"})).goal(1, &[]).files();
    let solutions = AdventureFormat::solve(&roomwright_core::Input::new(&files, FOLDER)).unwrap();
    assert_eq!((solutions.len(), solutions[0].evidence.verdict), (1, Verdict::Unknown));
    assert_has(solutions[0].evidence.why.as_ref().unwrap(), "no inventory is named `Kitchn`");
}
