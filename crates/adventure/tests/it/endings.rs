//! Proofs of games with rules: their endings, their full score and their traps.

use roomwright_adventure::{GameRoute, GameTrapKind, World, solve};
use roomwright_core::{Files, Input, Verdict};
use serde_json::json;

use crate::{ordinary::ordinary, rules::*, support::*};

fn case(text: &str) -> World {
    load(&Files::memory().with(FOLDER, text))
}

#[track_caller]
fn why_not(game: &Game) -> String {
    let proof = game.proof();
    assert_eq!(proof.verdict, Verdict::Unwinnable, "{proof:?}");
    proof.why.unwrap()
}

#[test]
fn the_soot_coat_has_a_route_to_each_ending_and_to_the_full_score() {
    let files = Files::memory().with("game", include_str!("../../games/the-soot-coat.adventure"));
    let findings = AdventureFormat::check(&Input::new(&files, "game")).unwrap();
    assert!(findings.is_empty(), "{findings:?}");
    let proof = checked_proof(&soot_coat());
    assert_eq!(proof.commands.len(), 5);
    assert!(proof.endings.len() == 2 && proof.endings.iter().all(|it| matches!(it.route, GameRoute::Reachable { .. })));
    let GameRoute::Reachable { commands } = proof.full_score.unwrap().route else { panic!() };
    assert_eq!(commands, ["west", "put soot coat on wooden peg", "east", "south", "read writing"]);
}

#[test]
fn a_trigger_that_costs_nothing_can_be_a_trap() {
    let proof = checked_proof(&case(include_str!("../fixtures/button.adventure")));
    assert_eq!(proof.traps.iter().map(|trap| trap.then.join(". ")).collect::<Vec<_>>(), ["use red button"]);
}

#[test]
fn small_games_that_are_lost_get_a_verdict() {
    for (text, cause) in [
        (include_str!("../fixtures/tiny.adventure"), "kills the player"),
        (include_str!("../fixtures/hungry-manor.adventure"), "dies of hunger"),
    ] {
        let proof = solve(&case(text), Some(5_000));
        assert_eq!(proof.verdict, Verdict::Unwinnable);
        assert_has(&proof.why.unwrap(), cause);
    }
}

#[test]
fn games_of_thirty_rooms_get_a_verdict_with_hunger_and_a_carry_limit() {
    let with_food_to_spare = [(0, 0.025, Verdict::Winnable), (1, 0.01, Verdict::Winnable)];
    // Only the search for tours decides these. Without the carry limit, both could be won.
    let close = [(6, 0.03, Verdict::Winnable), (13, 0.045, Verdict::Unwinnable)];
    for (seed, hunger, verdict) in with_food_to_spare.into_iter().chain(close).chain([(6, 0.06, Verdict::Unwinnable)]) {
        let mut files = Files::memory();
        files.apply(&ordinary(seed, hunger, 4.0).to_files(FOLDER.as_ref()));
        assert_eq!(replayed_proof(&load(&files)).verdict, verdict);
    }
}

#[test]
fn says_which_rule_makes_a_game_unwinnable() {
    let errand = || Game::row(2).goal(1, &["gem"]);
    let gem = |more| item("gem", more);
    assert_has(&why_not(&errand().room(0, json!({"dark": true})).items(0, [plain("gem")])), "no light can be had");
    assert_has(&why_not(&errand().items(0, [gem(json!({"hidden": true}))])), "is hidden, and no trigger shows it");
    let chest = [fixed("chest", json!({"lock": "c"})), gem(json!({"in": "chest"}))];
    assert_has(&why_not(&errand().items(0, chest)), "is in the chest, but that is locked, and no key has its code `c`");
    let arch = json!({"type": "opening", "name": "arch", "if": [{"flag": "blessed"}]});
    assert_has(&why_not(&errand().side(1, arch)), "only if the flag `blessed` is set, but nothing sets the flag");
    let arch = json!({"type": "opening", "name": "arch", "unless": [{"item": "gem"}]});
    assert_has(&why_not(&errand().items(0, [plain("gem")]).side(1, arch)), "every order of play was searched");
}

#[test]
fn a_timer_decides_whether_the_way_is_too_long() {
    let game = |turns| {
        let game = Game::row(4).goal(3, &[]).with(json!({"endings": [{"name": "late"}]}));
        game.triggers(json!([{"turns": turns, "ends": "late"}]))
    };
    assert_has(&why_not(&game(2)), "the ending `late` comes first");
    let proof = game(3).proof();
    assert_eq!(proof.commands.len(), 3);
    assert!(proof.traps.iter().any(|trap| trap.then == ["wait"]), "{:?}", proof.traps);
    let drum = game(9)
        .items(0, [fixed("drum", json!({}))])
        .file("triggers/more.json", json!({"triggers": [{"use": "drum", "ends": "late"}]}));
    assert_eq!(drum.proof().traps[0].kind, GameTrapKind::Ending);
}

#[test]
fn points_that_exclude_each_other_are_no_full_score() {
    let shops = json!([{"give": "coin", "to": "Ann", "score": 2}, {"give": "coin", "to": "Bob", "score": 3}]);
    let game = Game::row(3).items(0, [plain("coin")]).character("Ann", 0, json!({})).character("Bob", 1, json!({}));
    let game = game.triggers(shops).goal(2, &[]);
    let full_score = game.proof().full_score.unwrap();
    assert!(full_score.points == 5 && matches!(full_score.route, GameRoute::Unreachable { .. }));
    let full_score = game.with(json!({"maxScore": 3})).proof().full_score.unwrap();
    assert!(
        matches!(full_score.route, GameRoute::Reachable { commands } if commands.contains(&"give coin to Bob".into()))
    );
}

#[test]
fn a_refusal_that_ends_the_game_ends_the_walk() {
    let refusal = json!({"leave": "room 0", "refuse": true, "then": [{"move": "gem", "to": "player"}]});
    let game = Game::row(2).items(1, [plain("gem")]).triggers(json!([refusal])).goal(0, &["gem"]);
    assert_eq!(game.proof().commands, ["east"]);
}

#[test]
fn a_trigger_can_fire_if_the_player_drops_what_would_win_first() {
    let triggers = json!([{"use": "key", "opens": "blue", "after": ["rung"]}, {"use": "bell", "sets": ["rung"]}]);
    let game = Game::row(3).items(0, [key("key", "red")]).lock(1, "red").items(1, [plain("bell")]).lock(2, "blue");
    let findings = game.triggers(triggers).goal(1, &["key"]).findings();
    assert!(findings.iter().all(|finding| finding.code() != "TriggerNeverFires"), "{findings:?}");
}

#[test]
fn an_item_can_be_used_on_something_without_picking_it_up() {
    let triggers = json!([
        {"verbs": ["use"], "noun": "gem", "then": [{"move": "player", "to": "room 1"}]},
        {"use": "gem", "text": "It glows."},
        {"leave": "room 1", "refuse": true, "ends": "empty-handed"},
    ]);
    let game = Game::row(2).wall(1).link(1, 0, json!({"dir": 1})).items(0, [plain("gem"), fixed("altar", json!({}))]);
    let game = game.with(json!({"endings": [{"name": "empty-handed"}]})).triggers(triggers).goal(1, &["gem"]);
    let route = game.proof().endings.pop().unwrap().route;
    assert!(matches!(&route, GameRoute::Reachable { commands } if commands[0] == "use gem on altar"), "{route:?}");
}
