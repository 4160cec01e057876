//! Solving games of several phases, whose endpoints ask for items.

use roomwright_core::Verdict;
use serde_json::{Value, json};

use crate::support::{Game, at, item, key, merged, plain, played};

const RELICS: [&str; 8] = ["amber", "bell", "coin", "drum", "egg", "fan", "gong", "harp"];

fn endpoint(column: usize, items: &[&str]) -> Value {
    merged(at(column), json!({"items": items}))
}

/// The second phase has a gem in each wing, behind five gates, and ends in the east. Its key lies in the west, so
/// fetching that makes the western gem the nearer one, and the way to win look longer than it did before.
fn two_wings() -> Game {
    let sword = item("sword", json!({"type": "weapon", "damage": 0.5}));
    let game = Game::row(18)
        .items(0, RELICS.map(plain).into_iter().chain([sword]))
        .wall(2)
        .items(3, [plain("gem")])
        .items(8, [key("brass key", "brass")])
        .items(16, [plain("gem")])
        .phase("one", 0, endpoint(1, &RELICS));
    (3..9).chain(12..18).fold(game, |game, column| game.lock(column, "brass"))
}

#[track_caller]
fn assert_solved_at_once(game: &Game) {
    let (world, proof) = (game.world(), roomwright_adventure::solve(&game.world(), Some(500)));
    assert!(played(&world, 1, proof.commands.iter().map(String::as_str)).is_won(), "{proof:?}");
}

#[test]
fn a_step_that_makes_the_win_look_further_off_is_still_followed() {
    assert_solved_at_once(&two_wings().phase("two", 11, endpoint(17, &["gem"])));
}

#[test]
fn fights_and_hunger_do_not_hide_the_win() {
    let guard = |loot| json!({"items": [plain(loot)], "damage": 0.25});
    let game = two_wings().character("Ogre", 10, guard("tusk")).character("Troll", 17, guard("club"));
    let game = game.phase("two", 11, endpoint(17, &["gem", "tusk", "club"]));
    assert_solved_at_once(&game);
    assert_solved_at_once(&game.with(json!({"hungerRate": 0.01})));
}

#[test]
fn a_win_that_needs_an_item_put_down_to_pass_the_endpoint_is_found() {
    // The only way to the gem is through the endpoint, and the key that leads there must not be carried into it.
    let game = Game::row(5)
        .items(0, [key("brass key", "brass")])
        .lock(1, "brass")
        .items(3, [plain("gem")])
        .wall(4)
        .phase("one", 0, endpoint(2, &["brass key"]))
        .phase("two", 4, endpoint(4, &["gem"]));
    assert_eq!(game.proof().verdict, Verdict::Winnable);
}
