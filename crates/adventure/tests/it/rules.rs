//! Triggers, conditions and effects, and the containers, lights and clothes that are built in.

use roomwright_adventure::{DoorState, Session, Status, World};
use roomwright_core::Files;
use serde_json::{Value, json};

use crate::support::*;

pub fn soot_coat() -> World {
    load(&Files::memory().with(FOLDER, include_str!("../../games/the-soot-coat.adventure")))
}

/// Each case is some lines from the start of the game, and a part of the last reply.
#[track_caller]
pub fn assert_replies(game: &Game, cases: &[(&[&str], &str)]) {
    for (lines, part) in cases {
        let reply = game.reply(lines);
        assert!(reply.contains(part), "after {lines:?}, `{part}` is not in:\n{reply}");
    }
}

pub fn fixed(name: &str, more: Value) -> Value {
    item(name, merged(json!({"fixed": true}), more))
}

#[test]
fn the_soot_coat_has_the_mechanics_of_cloak_of_darkness() {
    let world = soot_coat();
    let finish = "w. hang coat on peg. e. s. read writing";
    for (blunders, status) in [
        ("look", Status::Won),
        ("s. sing. n", Status::Won),
        ("s. x coat. drop coat. n", Status::Lost),
        ("s. e. n", Status::Lost),
    ] {
        assert_eq!(played(&world, 1, blunders.split(". ").chain([finish])).state().status, status, "{blunders}");
    }
    let reply = |line| Session::new(world.clone(), 1).send(line);
    assert_has(&reply("n"), "The last tram has gone");
    assert_has(&reply("drop coat"), "Not where people handle food.");
    assert_has(&reply("s"), "It is too dark to see.\nExits: north");
    assert_has(&reply("s. read writing"), "too dark");
    assert_has(&reply("w. put coat on peg. x peg"), "without complaint. On the wooden peg: soot coat.");
    assert_has(&reply(finish), "YES.\n\n*** You have won ***\nYour score is 2 of 2");
    assert_has(&reply("w. drop coat. e. s. x flour"), "Your score is 1 of 2");
}

#[test]
fn a_verb_fires_only_the_triggers_that_name_it() {
    let lever = fixed(
        "lever",
        json!({"descriptions": ["look:It is up."], "texts": [{"if": [{"flag": "pulled"}], "text": "It is down."}]}),
    );
    let game = Game::row(1).items(0, [lever, fixed("sand", json!({})), plain("spade"), fixed("safe", json!({}))]).triggers(json!([
        {"verbs": ["pull"], "noun": "lever", "sets": ["pulled"], "text": "Clunk."},
        {"verbs": ["examine"], "noun": "sand", "text": "It has been disturbed."},
        {"verbs": ["dig", "delve in"], "noun": "sand", "second": "spade", "reveals": [plain("ring")]},
        {"verbs": ["yodel"], "after": ["pulled"], "otherwise": "Not yet.", "text": "Odl-ay."},
        {"verbs": ["take"], "noun": "spade", "unless": [{"flag": "pulled"}], "refuse": true, "text": "It is clamped."},
        {"use": "safe", "sets": ["open"], "text": "It opens."},
    ]));
    assert_replies(
        &game,
        &[
            (&["x lever"], "It is up."),
            (&["tug the lever", "x it"], "It is down."),
            (&["push lever"], "Nothing happens."),
            (&["x sand"], "nothing special about the sand.\nIt has been disturbed."),
            (&["dig sand"], "with what?"),
            (&["dig in sand", "spade"], "Now you can see the ring"),
            (&["delve in sand with spade"], "ring"),
            (&["yodel"], "Not yet."),
            (&["pull lever", "yodel"], "Odl-ay."),
            (&["take all"], "It is clamped."),
            (&["pull lever", "take spade"], "You take the spade."),
            (&["wear safe"], "You can't wear the safe."),
            (&["close safe"], "You can't close the safe."),
            (&["open safe"], "It opens."),
        ],
    );
}

#[test]
fn rooms_fire_triggers_and_passages_have_conditions() {
    let bridge = json!({"type": "opening", "name": "bridge", "unless": [{"item": "anvil"}], "otherwise": "It creaks."});
    let game = Game::row(4).items(0, [plain("anvil")]).side(1, bridge);
    let game = game.side(3, json!({"type": "door", "name": "panel", "open": false, "hidden": true})).triggers(json!([
        {"enter": "room 1", "text": "A bell rings."},
        {"leave": "room 1", "needs": ["anvil"], "text": "Never shown."},
        {"enter": "room 2", "refuse": true, "sets": ["warned"], "text": "Think twice."},
        {"verbs": ["knock"], "if": [{"room": "room 2"}], "then": [{"show": "panel"}], "text": "A panel appears."},
        {"enter": "room 3", "then": [{"move": "player", "to": "room 0"}, {"lock": "panel"}], "text": "You slide."},
    ]));
    assert_replies(
        &game,
        &[
            (&["take anvil. e"], "It creaks."),
            (&["e"], "west (to room 0).\nA bell rings.\n"),
            (&["e. e"], "Think twice."),
            (&["e. e", "e"], "Exits: west (to room 1)."),
            (&["e. e", "e. open panel"], "can't see any panel"),
            (&["e. e", "e. knock. exits"], "east (closed panel)"),
            (&["e. e", "e. knock. e"], "== room 3 ==\nYou slide.\n\n== room 0 =="),
            (&["e. e", "e. knock. e", "e. e. e"], "The panel is locked."),
        ],
    );
}

#[test]
fn timers_count_the_turns_in_which_something_happens() {
    let endings = json!({"endings": [{"name": "boom", "text": "Boom."}]});
    let game = Game::row(2).with(endings).items(0, [fixed("fuse", json!({}))]).triggers(json!([
        {"verbs": ["light"], "noun": "fuse", "sets": ["burning"], "repeat": true},
        {"verbs": ["cut"], "noun": "fuse", "then": [{"clear": "burning"}], "repeat": true},
        {"turns": 3, "since": "burning", "ends": "boom"},
        {"turns": 2, "repeat": true, "text": "Tick."},
    ]));
    let status = |line| played(&game.world(), 1, [line]).state().status;
    assert_eq!(status("light fuse. z. look. i. x fuse. e"), Status::Playing);
    assert_eq!(status("light fuse. z. e. w"), Status::Lost);
    assert_eq!(status("light fuse. z. z. cut fuse. z. light fuse. z. z"), Status::Playing);
    assert_eq!(game.reply(&["z. z. z. z"]).matches("Tick.").count(), 2);
    assert_has(&game.reply(&["light fuse. z. z. z"]), "Boom.\n\n*** You have lost ***");
}

#[test]
fn containers_hold_hide_and_weigh() {
    let game = Game::row(2).with(json!({"carryLimit": 3})).items(
        0,
        [
            fixed("chest", json!({"lock": "c"})),
            item("gem", json!({"in": "chest"})),
            fixed("table", json!({"holds": "on"})),
            merged(key("iron key", "c"), json!({"in": "table"})),
            item("bag", json!({"holds": "in"})),
            item("brick", json!({"weight": 2})),
        ],
    );
    assert_replies(
        &game,
        &[
            (&["look"], "On the table: iron key."),
            (&["take gem"], "can't see any gem"),
            (&["take gem from chest"], "The chest is closed."),
            (&["open chest"], "You unlock the chest with the iron key.\nYou open the chest. In the chest: gem."),
            (&["take key off table"], "You take the iron key."),
            (&["open chest. take gem out of chest. drop gem in bag"], "You put the gem in the bag."),
            (&["put key in bag. take bag. e. i"], "bag, 1 kg\nIn the bag: iron key."),
            (&["put key in bag. put brick in bag. take bag"], "Drop 1 kg first."),
            (&["put bag in bag"], "inside itself"),
            (&["put key on brick"], "You can't put anything in or on the brick."),
            (&["look in bag"], "It is empty."),
            (&["open chest. put brick in chest. lock chest. take brick"], "can't see any brick"),
        ],
    );
}

#[test]
fn darkness_needs_a_light_and_clothes_come_off_first() {
    let things = [
        item("lamp", json!({"light": "off"})),
        item("hat", json!({"wearable": true})),
        item("box", json!({"open": true})),
    ];
    let game = Game::row(2).items(0, things).room(1, json!({"dark": true, "descriptions": ["short:Barrels."]}));
    assert_replies(
        &game.items(1, [plain("coin")]),
        &[
            (&["e"], "It is too dark to see.\nExits: west"),
            (&["e. take coin"], "too dark"),
            (&["take lamp. e. turn the lamp on"], "Barrels.\nYou can see:\n  coin"),
            (&["light lamp. take it. e. drop it. take coin"], "You take the coin."),
            (&["take all. light lamp. e. put lamp in box. close box"], "It is now too dark to see."),
            (&["put hat on. i"], "hat (worn)"),
            (&["wear hat. drop hat"], "You take off the hat.\nYou drop the hat."),
            (&["take hat. take hat off"], "You aren't wearing the hat."),
        ],
    );
}

#[test]
fn effects_move_things_and_people_and_count_within_bounds() {
    let game = Game::row(2).with(json!({"counters": [{"name": "rings", "max": 2}]}));
    let game = game.items(0, [fixed("bell", json!({})), item("coin", json!({"hidden": true}))]);
    let game = game.character("Ann", 1, json!({})).triggers(json!([
        {"verbs": ["ring"], "if": [{"counter": "rings", "atLeast": 2}], "score": 5, "text": "Ann comes.",
         "then": [{"move": "Ann", "to": "here"}, {"show": "coin"}, {"move": "coin", "to": "Ann"}]},
        {"verbs": ["ring"], "repeat": true, "then": [{"count": "rings"}], "text": "Ding."},
        {"verbs": ["sing"], "if": [{"character": "Ann"}, {"item": "coin", "in": "Ann"}], "then": [{"hide": "Ann"}]},
    ]));
    assert_replies(
        &game,
        &[
            (&["ring bell. g. x ann"], "can't see any ann"),
            (&["ring bell. g. g"], "Ann comes."),
            (&["ring bell. g. g. g. g. score"], "Your score is 5 of 5"),
            (&["ring bell. g. g. x ann"], "Ann has: coin."),
            (&["ring bell. g. g. sing"], "Done."),
            (&["ring bell. g. g. sing. x ann"], "can't see any ann"),
        ],
    );
}

#[test]
fn the_players_map_has_only_what_the_player_has_seen() {
    let game = Game::row(4).lock(2, "a").link(1, 3, json!({"side": "northeast"})).link(0, 3, json!({"hidden": true}));
    let mut session = game.session();
    session.send("e");
    let map = session.player_map();
    assert_eq!(
        map.rooms.iter().map(|room| (&*room.name, room.column, room.is_here)).collect::<Vec<_>>(),
        [("room 0", 0, false), ("room 1", 1, true)]
    );
    assert_eq!(json!(map.rooms[0].exits), json!([{"command": "east", "step": [1, 0], "door": null, "leads_to": 1}]));
    let exits: Vec<_> = map.rooms[1].exits.iter().map(|exit| (exit.step, exit.door, exit.leads_to)).collect();
    assert_eq!(
        exits,
        [(Some([1, 0]), Some(DoorState::Locked), None), (Some([-1, 0]), None, Some(0)), (Some([1, -1]), None, None)]
    );
    assert_eq!(json!(map.rooms[1].exits[0].door), "locked");
    assert_has(&session.send("ne. sw. map"), "/\n  [1]--<2>##");
}

#[test]
fn testing_commands_are_off_for_players() {
    let game = Game::row(3).lock(1, "a").items(2, [plain("gem")]).with(json!({"counters": [{"name": "n", "max": 3}]}));
    let game = game.triggers(json!([{"verbs": ["rub"], "noun": "gem", "after": ["wise"], "sets": ["wise", "rich"]}]));
    assert_has(&game.reply(&["@goto room 2"]), "turned off");
    let mut session = game.session().with_testing();
    for (line, part) in [
        ("@goto room 1", "== room 1 =="),
        ("@goto Row:0.5,0.5,0.5", "== room 0 =="),
        ("@fetch gme", "Did you mean \"gem\"?"),
        ("@fetch gem", "You now have the gem."),
        ("@set wise", "The flag wise is set."),
        ("@flags", "Set: wise\nNot set: rich\nCounters: n = 0"),
        ("@rules", "named"),
        ("rub gem", "[triggers/all.json:2: typing \"rub gem\"]"),
        ("undo 3", "== room 0 =="),
        ("@help", "@fetch ITEM"),
    ] {
        assert_has(&session.send(line), part);
    }
    assert!(carried(&session).is_empty());
}
