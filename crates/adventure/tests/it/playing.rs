use proptest::prelude::*;
use roomwright_adventure::{Death, Session, Status, built_in};
use serde_json::json;

use crate::support::*;

fn house() -> Game {
    let things = [
        key("brass key", "a"),
        key("iron keycard", "b"),
        item(
            "e-paper",
            json!({"aliases": ["tablet"], "descriptions": ["look:Flat.", "read:Day 3: rain.", "location:on a desk"]}),
        ),
        item("water jug", json!({"type": "food", "water": 0.5, "food": 0.1})),
        item("piano", json!({"fixed": true})),
    ];
    Game::row(4)
        .items(0, things)
        .lock(2, "a")
        .goal(3, &["e-paper"])
        .with(json!({"thirstRate": 0.1, "ending": "Home at last."}))
}

#[test]
fn commands_mean_what_players_expect() {
    let cases: &[(&[&str], &[&str])] = &[
        (&["TAKE  the Brass Key."], &["brass key"]),
        (&["pick up e-paper"], &["e-paper"]),
        (&["get tablet and jug"], &["e-paper", "water jug"]),
        (&["take paper, card then drop it"], &["e-paper"]),
        (&["take the lovely water jug now"], &["water jug"]),
        (&["take all"], &["brass key", "iron keycard", "e-paper", "water jug"]),
        (&["get all except jug and keys"], &["e-paper"]),
        (&["take all keys"], &["brass key", "iron keycard"]),
        (&["take brass and iron", "drop them"], &[]),
        (&["x jug", "take it"], &["water jug"]),
        (&["take", "jug"], &["water jug"]),
        (&["take jgu", "oops jug"], &["water jug"]),
        (&["take jug and go east, w; drop jug. take brass"], &["brass key"]),
        (&["take jug", "destroy jug", "take jug"], &[]),
        (&["take piano"], &[]),
        (&["pick the jug up", "pick tablet up. put it down"], &["water jug"]),
    ];
    for (lines, expected) in cases {
        assert_eq!(carried(&played(&house().world(), 1, lines.iter().copied())), *expected, "{lines:?}");
    }
}

#[test]
fn replies_name_the_cause() {
    let cases: &[(&[&str], &str)] = &[
        (&["look"], "e-paper, on a desk"),
        (&["read paper"], "Day 3: rain."),
        (&["x brass"], "nothing special about the brass key"),
        (&["look north"], "wall"),
        (&["tkae jug"], "Did you mean \"take\"?"),
        (&["take xylophone"], "I don't know the word \"xylophone\""),
        (&["e", "take jug"], "can't see any jug"),
        (&["n"], "the wall is in the way"),
        (&["e. e"], "The gate is locked."),
        (&["take all. e. unlock gate with iron"], "doesn't fit"),
        (&["take all. e. e"], "You unlock the gate with the brass key.\nYou open the gate."),
        (&["take all. e. open door. lock it. exits"], "east (locked gate)"),
        (&["take all", "show keys"], "iron keycard"),
        (&["take all", "get all food"], "water jug, 1 kg"),
        (&["take jug. e. drop jug. look"], "  water jug\n"),
        (&["e. w. e. w. e. w. drink water jug"], "food 100%, water 90%"),
        (&["z", "g", "g", "g", "g", "g", "g", "g"], "water is low, at 20%"),
        (&["eat brass"], "no good"),
        (&["fall", "stats"], "health 50%"),
        (&["take all. e. e. e"], "Home at last.\n\n*** You have won ***"),
        (&["e", "map"], "[1]--<2>##"),
        (&["e", "go to room 0"], "== room 0 =="),
        (&["go to room 3"], "haven't been anywhere"),
        (&["quit"], "really want to quit"),
    ];
    for (lines, part) in cases {
        assert_has(&house().reply(lines), part);
    }
}

#[test]
fn every_verb_of_the_format_is_known() {
    let verbs = "n,go north,move west,climb,d,enter,go in,l,see,examine,pickUp,grab,dump,discard,throw away,smash,\
        break,give away,steal,open,close,lock,unlock,eat,drink,heal,attack,fight,stuff,things,getAllOf,\
        show all,see all,pick all,displayStatistics,stat,displayExits,h,assistance,c,words,storyline,\
        timeline,r,redo,stop,give up,suicide,yell,sup,scent,dammit,jump,breathe,pray,fall,travel,exit,\
        leave,go away,verbose,brief,score";
    for verb in verbs.split(',') {
        let reply = house().reply(&[verb]);
        assert!(!reply.is_empty() && !reply.contains("I don't know"), "{verb}: {reply}");
    }
}

#[test]
fn asks_which_one_only_when_it_matters() {
    let coins = [plain("gold coin"), plain("gold coin"), item("gold coin", json!({"weight": 2})), plain("tin coin")];
    let game = Game::row(1).items(0, coins);
    assert_has(&game.reply(&["look"]), "gold coin (2)");
    assert_has(&game.reply(&["take coin"]), "  3. the tin coin");
    assert_has(&game.reply(&["take coin", "tin"]), "You take the tin coin");
    assert_has(&game.reply(&["take coin", "gold", "2", "i"]), "gold coin, 2 kg");
    assert_has(&game.reply(&["take second gold coin", "take gold coin", "i"]), "carrying 3 kg");
    assert_has(&game.reply(&["take coin", "i"]), "carrying nothing");
}

#[test]
fn the_load_may_reach_the_limit_exactly() {
    let game =
        Game::row(1).items(0, (0..4).map(|_| item("wire", json!({"weight": "0.1"})))).with(json!({"carryLimit": 0.3}));
    assert_has(
        &game.reply(&["take all"]),
        "You take the wire.\nYour load would be too heavy with the wire. Drop 0.1 kg first.",
    );
}

#[test]
fn each_death_is_told_and_can_be_undone() {
    let game = Game::row(3)
        .items(0, [item("crate", json!({"descriptions": ["death:It explodes."]}))])
        .room(1, json!({"name": "airlock"}))
        .place(json!({"type": "door", "name": "hatch", "open": false, "coords": "1.5,1,0.5"}))
        .room(2, json!({"descriptions": ["death:You sink."]}))
        .with(json!({"hungerRate": 0.4}));
    for (line, text) in [
        ("take crate", "It explodes."),
        ("e. e", "You sink."),
        ("e. open hatch", "air leaves"),
        ("z. z. z", "hunger"),
        ("die", "died"),
    ] {
        let mut session = game.session();
        assert_has(&session.send(line), text);
        assert_has(&session.send("look"), "The game is over");
        session.send("undo");
        assert_eq!(session.state().status, Status::Playing);
    }
}

#[test]
fn characters_trade_fight_back_and_leave_their_things() {
    let sword = item("sword", json!({"type": "weapon", "damage": 0.5}));
    let talk = json!([{"text": "Hello."}, {"about": "the weather", "text": "Wet."}]);
    let game = Game::row(2)
        .items(0, [sword])
        .character("Ann", 0, json!({"items": [plain("hat")], "dialogue": talk}))
        .character("troll", 1, json!({"damage": 0.3, "items": [plain("gem")]}));
    assert_has(&game.reply(&["talk to ann"]), "Hello.\n(You could ask about the weather.)");
    assert_has(&game.reply(&["talk", "ask ann about weather"]), "Wet.");
    assert_has(&game.reply(&["steal hat from ann", "give ann the hat", "x her"]), "Ann has: hat.");
    assert_has(&game.reply(&["take hat. x ann", "give her the hat"]), "You give the hat to Ann.");
    assert_has(&game.reply(&["e", "take gem"]), "won't part with");
    assert_has(&game.reply(&["e", "hit troll"]), "need a weapon");
    assert_has(&game.reply(&["take sword. e", "hit troll with sword"]), "The troll hits back. Your health is 70%.");
    assert_has(&game.reply(&["take sword. e. kill troll. g", "take gem"]), "You take the gem.");
    let doomed = played(&game.with(json!({"health": 0.3})).world(), 1, ["take sword. e. hit troll"]);
    assert_eq!(doomed.state().status, Status::Dead(Death::Wounds));
}

#[test]
fn the_seed_fixes_where_characters_wander_within_their_box() {
    let world = Game::row(6).character("Ann", 2, json!({"start": cell(1), "end": cell(4)})).world();
    let walk = |seed| {
        let mut session = Session::new(world.clone(), seed);
        let mut step = |_| {
            session.send("wait");
            world[session.state().character_room(world.character_ids().next().unwrap()).unwrap()].at.whole()[0]
        };
        (0..40).map(&mut step).collect::<Vec<_>>()
    };
    assert_eq!(walk(1), walk(1));
    assert_ne!(walk(1), walk(2));
    assert_eq!((walk(1).into_iter().min(), walk(1).into_iter().max()), (Some(1), Some(4)));
    assert_has(&played(&world, 1, []).send("call ann"), "Nobody comes");
    assert_has(&played(&world, 1, ["e. e. e. e", "call ann"]).send("x ann"), "nothing special about Ann");
}

#[test]
fn links_go_by_their_side_or_by_enter() {
    let game =
        Game::row(3).wall(1).wall(2).link(0, 1, json!({"side": "up"})).link(2, 1, json!({"dir": -1, "name": "slide"}));
    let after = |line| column(&played(&game.world(), 1, [line]));
    assert_eq!(
        [after("u"), after("u. d"), after("u. enter"), after("u. enter room 2"), after("u. enter slide. enter")],
        [1, 0, 2, 2, 2]
    );
}

#[test]
fn phases_follow_each_other_and_restart_at_their_checkpoint() {
    let mut session = Game::row(6).items(0, [plain("hat")]).phase("one", 0, at(1)).phase("two", 3, at(5)).session();
    assert_has(&session.send("take hat. e"), "--- two ---");
    session.send("drop hat. e. die");
    session.send("restart. restart this phase");
    assert_eq!((column(&session), carried(&session)), (3, vec!["hat"]));
    session.send("restart game");
    assert_eq!((column(&session), carried(&session)), (0, vec![]));
    session.send("undo. e. e");
    assert!(session.is_won());
}

#[test]
fn a_word_list_adds_synonyms_but_not_its_help() {
    let game = house().file("main_command_words.txt", "pickUp:pinch,Take a thing\r\ndrink:quaff,Drink water\r\n");
    assert_has(&game.reply(&["pinch jug", "drink water jug"]), "You drink the water jug");
    assert_has(&house().file("main_command_words.txt", "pick up:nab\n\nopen\n").reply(&["nab jug"]), "You take");
}

#[test]
fn hints_say_how_far_to_undo() {
    let mut session = house().session();
    session.send("take all. destroy brass key. look. e. drop jug");
    let hint = session.send("hint");
    assert_has(&hint, "can no longer be won");
    assert_has(&hint, "before \"destroy brass key\".\nTry: undo 3");
    session.send("undo 3");
    assert_has(&session.send("hint"), "Make for the room 3.\nTry: east");
}

#[test]
fn following_hints_wins_the_built_in_adventure() {
    let mut session = Session::new(built_in(), 5);
    session.send("e. take all. eat sardine. w. s");
    for _ in 0..200 {
        let Some(command) = session.send("hint").lines().find_map(|line| line.strip_prefix("Try: ").map(String::from))
        else {
            break;
        };
        session.send(&command);
    }
    assert!(session.is_won());
}

#[test]
fn saves_restore_and_are_refused_with_the_reason() {
    let mut session = house().session();
    session.send("take all. e. save my.game");
    let (state, save) = (session.state().clone(), session.save());
    session.send("e. restore my.game");
    assert_eq!(session.state(), &state);
    assert_has(&session.send("restore other"), "no such file");
    assert_has(&house().wall(3).session().restore(&save).unwrap_err(), "maps/row.json has changed");
    assert_has(&Session::new(built_in(), 1).restore(&save).unwrap_err(), "a different game, Row");
    assert_has(&session.restore(&save.replace("\"version\":1", "\"version\":2")).unwrap_err(), "version 2");
    assert_has(&session.restore(&save.replace("{\"take\":0}", "{\"take\":99}")).unwrap_err(), "damaged");
    assert_has(&session.restore(&save.replace("{\"take\":0}", "{\"drop\":0}")).unwrap_err(), "cannot be played");
    session.restore(&format!("// Before the gate\r\n{}", save.replace("]}]", "],},]"))).unwrap();
    assert_has(&session.restore(&save[..40]).unwrap_err(), "damaged");
}

#[test]
fn a_transcript_can_be_replayed() {
    let mut session = house().session();
    session.send("transcript log");
    session.send("take jug. e");
    session.send("transcript off");
    assert_has(&session.send("save log"), "is not a saved game");
    session.send("restart");
    session.send("replay log");
    assert_eq!((column(&session), carried(&session)), (1, vec!["water jug"]));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default()
    })]

    #[test]
    fn any_words_get_a_reply_and_a_save_repeats_the_game(
        lines in prop::collection::vec(prop::collection::vec(prop::sample::select(
            "take,drop,get all,all,except,and,then,.,\",it,them,to,with,on,from,about,give,use,ask,hit,open,unlock,\
            enter,go,call,x,eat,n,s,e,w,u,d,undo,g,oops,restart,cat,mug,junk,sardine,door,quill,#2,2,the,é,?,umbrella,\
            put,in,off,wear,search,sacks,cap,say,climb,dig,mrs,light,remove,move,burn".split(',').collect::<Vec<_>>()
        ), 1..5), 150)
    ) {
        let mut session = Session::new(built_in(), 3);
        lines.iter().for_each(|words| drop(session.send(&words.join(" "))));
        let mut restored = Session::new(built_in(), 4);
        restored.restore(&session.save()).unwrap();
        prop_assert_eq!(restored.state(), session.state());
    }
}

fn workshop() -> Game {
    Game::row(1).items(
        0,
        ["red ball", "blue ball", "wire", "wire", "wire", "battery", "battery", "glass", "glasses"].map(plain),
    )
}

#[test]
fn plurals_and_both_mean_every_one() {
    let cases: &[(&[&str], &[&str])] = &[
        (&["take ball", "both"], &["red ball", "blue ball"]),
        (&["take ball", "all of them"], &["red ball", "blue ball"]),
        (&["take both balls"], &["red ball", "blue ball"]),
        (&["take the balls"], &["red ball", "blue ball"]),
        (&["take wire"], &["wire"]),
        (&["take wires"], &["wire", "wire", "wire"]),
        (&["take batteries"], &["battery", "battery"]),
        (&["take glasses"], &["glasses"]),
        (&["take wires", "drop all wire"], &[]),
        (&["take balls", "drop it"], &["red ball", "blue ball"]),
        (&["take balls", "drop it", "red"], &["blue ball"]),
        (&["take all", "drop it", "all"], &[]),
    ];
    for (lines, expected) in cases {
        assert_eq!(carried(&played(&workshop().world(), 1, lines.iter().copied())), *expected, "{lines:?}");
    }
    assert_has(&workshop().reply(&["x ball", "both"]), "One at a time, please.\nWhich one");
    assert_has(&workshop().reply(&["take wire", "undo 0"]), "1 or more");
}

#[test]
fn choices_that_would_read_alike_say_more() {
    let game = Game::row(3).room(2, json!({"name": "room 1"})).link(0, 1, json!({})).link(0, 2, json!({}));
    let question = game.reply(&["enter passage"]);
    assert_has(&question, "1. the passage to room 1: at 1.5,0.5,0.5 in Row");
    assert_has(&question, "2. the passage to room 1: at 2.5,0.5,0.5 in Row");
}

#[test]
fn a_first_hint_does_not_call_somebody_who_is_here() {
    let cat = json!({"start": cell(0), "end": cell(1), "items": [plain("bell")]});
    let game = Game::row(3).character("cat", 1, cat).goal(2, &["bell"]);
    assert_has(&game.reply(&["call cat", "hint"]), "Try: take bell from cat");
}

#[test]
fn saves_stay_out_of_a_games_files_and_of_missing_folders() {
    let files = Game::row(1).files();
    let store = |name| roomwright_adventure::require_storable(&files, &std::path::Path::new(FOLDER).join(name));
    for name in ["maps/s.json", "MAPS/S.JSON", "presets.json", "main_command_words.txt", "triggers/s.json"] {
        assert_has(&store(name).unwrap_err(), "part of a game");
    }
    assert_has(&store("nope/x").unwrap_err(), "there is no folder");
    ["s.json", "maps/s.save"].into_iter().try_for_each(store).unwrap();
}

#[test]
fn a_files_name_is_told_from_the_next_command() {
    for (line, reply) in [
        ("save.", "Saved to row.save.\n"),
        ("SAVE Game", "Saved to row.save.\n"),
        ("save. take jug", "Saved to row.save.\nYou take the water jug.\n"),
        ("save and then take jug", "Saved to row.save.\nYou take the water jug.\n"),
        ("save as my game", "Saved to my game.\n"),
        ("save ../a. b", "Saved to ../a. b.\n"),
        ("save to.save", "Saved to to.save.\n"),
        ("save \"as is\"", "Saved to as is.\n"),
        ("restore. take jug", "Cannot restore row.save: there is no such file.\n"),
    ] {
        assert_eq!(house().reply(&[line]), reply);
    }
    for (title, name) in [("Con", "con-1.save"), ("???", "unnamed.save")] {
        assert_has(&house().with(json!({"title": title})).reply(&["save"]), name);
    }
}

#[test]
fn a_replay_runs_what_was_typed_and_nothing_that_was_read() {
    let screen = item("screen", json!({"descriptions": ["read:> east\n> east"]}));
    let mut session = Game::row(3).items(0, [screen, plain("red ball"), plain("blue ball")]).session();
    for line in ["transcript log", "read screen", "take ball", "#2", "transcript off", "restart", "replay log"] {
        session.send(line);
    }
    assert_eq!((column(&session), carried(&session)), (0, vec!["blue ball"]));
}

#[test]
fn a_name_with_terminal_escapes_can_be_typed_without_them() {
    let names = ["\u{1b}[2Jlamp\u{7}", "\u{1b}"];
    let proof = Game::row(2).items(0, names.map(plain)).goal(1, &names).proof();
    assert_eq!(proof.commands, ["take [2Jlamp", "take quote", "east"]);
}

#[test]
fn a_command_has_a_limit_and_a_line_has_none() {
    assert_has(&house().reply(&[&format!("give {}", "key ".repeat(10_000))]), "longer than the 2000 letters");
    assert_has(&house().reply(&[&("take jug. drop jug. ".repeat(200) + "score")]), "400 turns");
}
