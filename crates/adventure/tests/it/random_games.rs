//! Small random games, with and without rules.

use rand::{RngExt, seq::IndexedRandom};
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use crate::support::{Game, at, cell, item, merged};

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

pub fn with_keys(rng: &mut Pcg64) -> Game {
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

/// Three or four rooms with little food, and three items that cannot all be carried at once.
pub fn with_heavy_loads(rng: &mut Pcg64) -> Game {
    let length = rng.random_range(3..5);
    let column = |rng: &mut Pcg64| rng.random_range(0..length);
    let heavy = |rng: &mut Pcg64, name, kind| item(name, merged(kind, json!({"weight": rng.random_range(1..3)})));
    let mut game = Game::row(length).with(json!({"carryLimit": 2, "hungerRate": pick(rng, &[0.125, 0.2, 0.25])}));
    let (key, food) = (json!({"type": "key", "code": "red"}), json!({"type": "food", "food": pick(rng, &[0.25, 0.5])}));
    let (mut kinds, mut wanted) = ([json!({}), json!({}), pick(rng, &[json!({}), food])], &NAMES[..2]);
    match rng.random_range(0..5) {
        0 => (game, kinds[2]) = (game.lock(length - 1, "red"), key),
        1 => (game, kinds[2]) = (game.room(column(rng), json!({"dark": true})), json!({"light": "always"})),
        2 => {
            let trigger =
                json!({"use": "ant", "on": "bee", "consumes": wanted, "gives": [heavy(rng, "gem", json!({}))]});
            (game, wanted) = (game.triggers(json!([trigger])), &["gem", "cog"]);
        }
        _ => {}
    }
    if rng.random_ratio(1, 3) {
        game = game.link(0, length - 1, json!({"dir": pick(rng, &[-1, 0, 1])}));
    }
    let mut contents = vec![Vec::new(); length];
    for (name, kind) in NAMES.into_iter().zip(kinds) {
        contents[column(rng)].push(heavy(rng, name, kind));
    }
    game = contents.into_iter().enumerate().fold(game, |game, (column, items)| game.items(column, items));
    game.goal(column(rng), wanted)
}

fn random_condition(rng: &mut Pcg64) -> Value {
    let (name, room) = (pick(rng, &["ant", "bee"]), format!("room {}", rng.random_range(0..3)));
    let place = pick(rng, &["here", "nowhere", "box", "Ann", &room]);
    match rng.random_range(0..14) {
        0..3 => json!({"flag": pick(rng, &["f", "g"])}),
        3 => json!({"counter": "n", pick(rng, &["atLeast", "atMost"]): rng.random_range(1..3)}),
        4..7 => json!({"item": name}),
        7 | 8 => json!({"item": name, "in": place}),
        9 => json!({"item": name, "is": pick(rng, &["worn", "lit", "hidden"])}),
        10 => pick(
            rng,
            &[json!({"item": "box", "is": "open"}), json!({"door": "gate", "is": "locked"}), json!({"door": "gate"})],
        ),
        11 => pick(
            rng,
            &[
                json!({"character": "Ann"}),
                json!({"character": "Ann", "is": "dead"}),
                json!({"character": "Ann", "in": room}),
            ],
        ),
        12 => json!({"room": room}),
        _ => json!({"dark": rng.random_bool(0.5)}),
    }
}

fn random_conditions(rng: &mut Pcg64) -> Value {
    match rng.random_range(0..6) {
        0 | 1 => json!({"if": [random_condition(rng)]}),
        2 => json!({"unless": [random_condition(rng)]}),
        3 => json!({"if": [random_condition(rng)], "unless": [random_condition(rng)]}),
        _ => json!({}),
    }
}

fn random_effect(rng: &mut Pcg64) -> Value {
    let (name, room) = (pick(rng, &["ant", "bee"]), format!("room {}", rng.random_range(0..3)));
    match rng.random_range(0..14) {
        0..3 => json!({pick(rng, &["set", "set", "clear"]): pick(rng, &["f", "g"])}),
        3 => json!({"count": "n", pick(rng, &["by", "value"]): pick(rng, &[-1, 1, 2])}),
        4..7 => json!({pick(rng, &["open", "open", "unlock", "close", "lock"]): pick(rng, &["gate", "gate", "box"])}),
        7 => json!({pick(rng, &["light", "extinguish"]): name}),
        8 | 9 => json!({"move": name, "to": pick(rng, &["player", "here", "nowhere", "box", "Ann", &room])}),
        10 => json!({"move": pick(rng, &["player", "Ann"]), "to": room}),
        _ => json!({pick(rng, &["show", "show", "hide"]): pick(rng, &[name, "Ann", "gate", "arch"])}),
    }
}

fn random_rule(rng: &mut Pcg64) -> Value {
    let (noun, room) = (pick(rng, &["ant", "bee", "box", "gate", "Ann"]), format!("room {}", rng.random_range(0..3)));
    let verbs =
        ["take", "drop", "open", "close", "wear", "rub", "rub", "examine", "zap", "any", "east", "wait", "use", "put"];
    let (verb, refuses) = (pick(rng, &verbs), rng.random_ratio(1, 3));
    let cause = match rng.random_range(0..12) {
        0..3 => json!({"verbs": [verb], "noun": noun, "refuse": refuses}),
        3 => json!({"verbs": [verb], "refuse": refuses}),
        4 => json!({"verbs": [verb], "noun": noun, "second": pick(rng, &["ant", "box"])}),
        5 | 6 => json!({pick(rng, &["enter", "leave"]): room, "refuse": refuses}),
        7 => json!({"say": "word"}),
        8 => merged(json!({"turns": rng.random_range(1..4)}), pick(rng, &[json!({}), json!({"since": "f"})])),
        9 => json!({"use": "ant", "consumes": &["ant"][..rng.random_range(0..2)]}),
        10 => json!({"give": "bee", "to": "Ann"}),
        _ => json!({"talk": "Ann"}),
    };
    let effects = match rng.random_range(0..10) {
        0 => json!({"text": "No."}),
        1 | 2 => json!({"ends": pick(rng, &["good", "bad"]), "score": rng.random_range(0..2)}),
        3 => json!({"then": [random_effect(rng), random_effect(rng)], "score": 1}),
        _ => json!({"then": [random_effect(rng)], "repeat": rng.random_ratio(1, 3)}),
    };
    merged(merged(cause, effects), random_conditions(rng))
}

/// Three rooms, a gate, an arch, a box, two items and a character, with up to five rules.
pub fn with_rules(rng: &mut Pcg64) -> Game {
    let is_locked = rng.random_bool(0.5);
    let gate = json!({"type": "door", "name": "gate", "open": false, "locked": is_locked, "code": "red"});
    let arch =
        merged(json!({"type": "opening", "name": "arch", "hidden": rng.random_ratio(1, 6)}), random_conditions(rng));
    let first = rng.random_range(1..3);
    let mut game = Game::row(3).side(first, gate).side(3 - first, arch).with(json!({
        "counters": [{"name": "n", "max": 2}],
        "endings": [{"name": "good", "won": true}, {"name": "bad"}],
        "carryLimit": pick(rng, &[1, 9, 9]),
        "hungerRate": pick(rng, &[0.0, 0.0, 0.0, 0.2]),
    }));
    let (mut contents, shelf) = (vec![Vec::new(); 4], rng.random_range(0..3));
    let lid = pick(rng, &[json!({"open": true}), json!({"open": false}), json!({"lock": "red"})]);
    contents[shelf].push(item("box", merged(lid, json!({"fixed": rng.random_ratio(3, 4)}))));
    for name in ["ant", "bee"] {
        let kinds = [
            json!({"type": "key", "code": "red"}),
            json!({"light": pick(rng, &["on", "off", "always"])}),
            json!({"wearable": true}),
            json!({"type": "weapon", "damage": 1}),
            json!({"type": "food", "food": 0.4}),
            json!({"fixed": rng.random_bool(0.5)}),
        ];
        let (holder, is_hidden) = (pick(rng, &[0, 0, 1, 2, 3]), rng.random_ratio(1, 8));
        let place =
            if holder == shelf && rng.random_bool(0.5) { json!({"in": "box"}) } else { json!({"hidden": is_hidden}) };
        contents[holder].push(item(name, merged(pick(rng, &kinds), place)));
    }
    game =
        game.character("Ann", rng.random_range(0..3), json!({"items": contents[3], "keeps": rng.random_ratio(2, 3)}));
    game = contents.into_iter().take(3).enumerate().fold(game, |game, (column, items)| game.items(column, items));
    if rng.random_ratio(1, 3) {
        let darkness = pick(
            rng,
            &[json!({"dark": true}), json!({"darkIf": [{"item": "ant"}]}), json!({"darkIf": [{"flag": "f"}]})],
        );
        game = game.room(rng.random_range(0..3), darkness);
    }
    let rules: Vec<Value> = (0..rng.random_range(1..6)).map(|_| random_rule(rng)).collect();
    let wanted = &["ant", "bee"][..rng.random_range(0..3)];
    if rng.random_ratio(1, 8) {
        game = game.phase("one", 0, at(1)).phase("two", rng.random_range(0..3), Value::Null);
    }
    game.triggers(rules.into()).goal(2, wanted)
}
