//! The proof on small palaces whose answer is known.

use roomwright_core::{Verdict, graph::RoomId};
use roomwright_zelda2::{
    Options, PalaceEvidence,
    options::KeyRule,
    palace::{Figure, KeyVerdict, Palace, PlacedRoom, Style, TrappedPlayer},
    pool::{Need, abilities_of},
};

use crate::pool_support::pool_of;

/// A palace from lines of `contents: links`. A link is a side's letter (v for a drop) and a room. Words in capitals are
/// stated requirements. From left to right, a room has its elevator, `key`, `blocks`, `door`, `far-key` and `item`.
fn sketch(number: u8, lines: &[&str]) -> Palace {
    let room = |(id, line): (usize, &&str)| {
        let (contents, links) = line.split_once(':').unwrap();
        let link = |letters: &str| {
            let targets = links.split(' ').filter_map(|link| link.strip_prefix(|letter| letters.contains(letter)));
            targets.map(|to| RoomId(to.parse().unwrap())).next()
        };
        let edge = |is_open: bool| if is_open { "doorway" } else { "wall" };
        let (left, right) =
            (edge(links.contains('l') || id == 0), edge(links.contains('r') || contents.contains("boss")));
        let mut text = format!("room \"r{id}\";floor 0 {left};floor 2 open 2-10;floor 62 {right}");
        let exits = [('l', "left"), ('r', "right"), ('u', "up"), ('d', "down"), ('v', "drop")];
        let exits: Vec<&str> = exits.iter().filter(|exit| links.contains(exit.0)).map(|exit| exit.1).collect();
        let is_landing = lines.iter().any(|other| other.split(' ').any(|link| link == format!("v{id}")));
        let parts = [
            (!exits.is_empty(), &*format!("exits {}", exits.join(" "))),
            (id == 0, "entrance"),
            (is_landing, "drop-zone;pit 16,0 8x2"),
            (links.contains('u'), "pit 7,0 2x2"),
            (links.contains('d'), "pit 7,11 2x2"),
            (links.contains(['u', 'd']), "elevator 7"),
            (links.contains('v'), "pit 56,11 2x2"),
        ]
        .map(|(is_there, part)| if is_there { format!(";{part}") } else { String::new() });
        text.extend(parts);
        text.extend(contents.split_whitespace().map(|word| match word {
            "key" => ";item small-key 12,10".into(),
            "blocks" => ";breakable-blocks 26,2 2x9".into(),
            "door" => ";bricks 34,2 1x6;locked-door 34,8".into(),
            "far-key" => ";item small-key 50,10".into(),
            "item" => ";has-item;item candle 52,10".into(),
            "boss" => ";boss-room;has-boss".into(),
            ability => format!(";requires {ability}"),
        }));
        let (record, links) = (pool_of(&text.replace(';', "\n")).rooms()[0].clone(), ["l", "r", "u", "dv"].map(link));
        PlacedRoom { record, pool_index: id, map: id as u8, at: None, links, mirrored: false }
    };
    Palace { number, style: Style::Reconstructed, rooms: lines.iter().enumerate().map(room).collect() }
}

fn solve(number: u8, lines: &[&str]) -> PalaceEvidence {
    sketch(number, lines).solve(&Options::default(), KeyRule::Any)
}

fn ids(rooms: &[RoomId]) -> Vec<usize> {
    rooms.iter().map(|room| room.index()).collect()
}

/// The doors that a player opens before they run out of keys, or `None` if the keys are enough.
fn wasted_on(number: u8, lines: &[&str]) -> Option<Vec<usize>> {
    match sketch(number, lines).keys(&Options::default()).verdict {
        KeyVerdict::Enough => None,
        KeyVerdict::Short(shortage) => Some(ids(&shortage.opened)),
        KeyVerdict::Unknown => panic!("so few doors are always settled"),
    }
}

#[test]
fn solve_gives_the_route_the_least_abilities_and_the_trap() {
    let lines = [": d1", ": u0 r2 l5", ": l1 v3", ": r4", "JUMP: l3 r6", "item GLOVE: r1", "boss: l4"];
    let evidence = solve(4, &lines);
    assert_eq!((evidence.verdict, ids(&evidence.route)), (Verdict::Winnable, vec![0, 1, 5, 1, 2, 3, 4, 6]));
    assert_eq!(evidence.items[0].least_abilities, [["GLOVE"]]);
    assert_eq!(evidence.boss.unwrap().least_abilities, [["JUMP", "REFLECT"]]);
    assert_eq!((evidence.trapped_ability_sets, evidence.traps.len()), (192, 1));
    assert_eq!(ids(&evidence.traps[0].route), [0, 1, 2, 3]);
    assert_eq!(
        evidence.traps[0].why,
        "a player with no ability who drops from `r2` (2) into `r3` (3) cannot get out: `r4` (4) needs JUMP"
    );
    assert_eq!(solve(1, &lines).trapped_ability_sets, 128);
    assert_eq!(sketch(1, &lines).figure(Figure::RouteLength), 7);

    let cut_off = solve(1, &[": d1", "item: u0", "boss:"]);
    assert_eq!(cut_off.verdict, Verdict::Unwinnable);
    assert_eq!(cut_off.why.unwrap(), "`r2` (2) cannot be reached, even with every ability");
}

#[test]
fn the_verdict_and_the_route_can_be_those_of_one_player() {
    let palace = sketch(2, &[": d1", ": u0 r2", "blocks: l1 r3", "boss: l2"]);
    let solve = |need| palace.solve_with(&Options::default(), KeyRule::Any, abilities_of(&[need]));
    let (stuck, through) = (solve(Need::JUMP), solve(Need::GLOVE));
    assert_eq!((through.verdict, ids(&through.route)), (Verdict::Winnable, vec![0, 1, 2, 3]));
    assert_eq!((stuck.verdict, stuck.route), (Verdict::Unwinnable, vec![]));
    assert_eq!(stuck.why.unwrap(), "a player with only JUMP cannot get through `r3` (3): that needs GLOVE");
}

#[test]
fn the_tiles_count_whatever_a_room_states() {
    let evidence = solve(2, &[": d1", ": u0 r2", "blocks: l1 r3", "boss: l2"]);
    assert_eq!(evidence.boss.unwrap().least_abilities, [["GLOVE"]]);
    // The blocks are between the landing and the only way out.
    let evidence = solve(2, &[": d1", ": u0 v2", "blocks: r3", "boss: l2"]);
    assert_eq!((evidence.trapped_ability_sets, ids(&evidence.traps[0].route)), (128, vec![0, 1, 2]));
    // Here they are not on the way out.
    assert_eq!(solve(2, &[": d1 r4", ": u0 v2", "blocks: l4 r3", "boss: l2", ": l0 r2"]).traps, []);
}

#[test]
fn a_player_who_ignores_stated_requirements_can_be_trapped_too() {
    let evidence = solve(2, &[": d1", "GLOVE: u0 v2", "blocks: r3", "boss: l2"]);
    let [trap] = &evidence.traps[..] else { panic!("{evidence:?}") };
    assert_eq!((trap.player, trap.ability_sets), (TrappedPlayer::Skilled, 128));
}

#[test]
fn a_locked_door_below_a_drop_is_a_trap() {
    // The player need not take the key above the drop.
    let evidence = solve(1, &[": d1", "key: u0 v2", ": r3", "door: l2 r4", "boss: l3"]);
    assert_eq!(evidence.trapped_ability_sets, 64);
    assert!(evidence.traps[0].why.ends_with("cannot get out: they have no key for `r3` (3)"), "{evidence:?}");
    assert_eq!(solve(1, &[": d1", ": u0 v2", "key: r3", "door: l2 r4", "boss: l3"]).traps, []);
    // The key below the drop can be spent on another door.
    let evidence = solve(1, &[": d1", ": u0 v2", "key: r3 l5", "door: l2 r4", "boss: l3", "door: r2"]);
    assert_eq!(evidence.traps.iter().map(|trap| ids(&trap.opened)).collect::<Vec<_>>(), [[5]]);
}

#[test]
fn keys_must_suffice_in_any_order() {
    // One key, and a useless door that it can be spent on.
    assert_eq!(wasted_on(1, &[": d1", "key: u0 l2 r3", "door: r1", "door: l1 r4", "boss: l3"]), Some(vec![2]));
    assert_eq!(wasted_on(1, &[": d1", "key: u0 l2 r3", "key door: r1", "door: l1 r4", "boss: l3"]), None);
    // A boss's key opens its door, unless it is carried off to another.
    assert_eq!(wasted_on(1, &[": d1", ": u0 r2", "boss door: l1"]), None);
    assert_eq!(wasted_on(1, &[": d1", ": u0 r2 l3", "boss door: l1", "door: r1"]), Some(vec![3]));

    let short = sketch(1, &[": d1", "door: u0 r2", "boss: l1"]);
    let [any, enough] = [KeyRule::Any, KeyRule::Enough].map(|rule| short.solve(&Options::default(), rule));
    assert_eq!([any.verdict, enough.verdict], [Verdict::Winnable, Verdict::Unwinnable]);
    assert_eq!(any.boss.unwrap().least_abilities, [["FAIRY"], ["KEY"]]);
}

#[test]
fn a_door_bars_only_the_trips_that_cross_it() {
    assert_eq!(wasted_on(1, &[": d1", "door: u0 d2 r4", ": u1 r3", "boss: l2", ": l1"]), None);
    assert_eq!(wasted_on(1, &[": d1", "key door: u0 r2", "boss: l1"]), None);
    assert_eq!(wasted_on(1, &[": d1", "door far-key: u0 r2", "boss: l1"]), Some(vec![]));
}

#[test]
fn a_key_counts_only_for_a_player_who_can_fetch_it() {
    let lines = [": d1", ": u0 l2 r3", "key blocks: r1", "door item: l1 d4", ": u3 r5", "boss: l4"];
    // Palace 3 may ask for the glove. Palace 2 may too, but not on the way to its item, which is the glove.
    assert_eq!([3, 2, 1].map(|number| wasted_on(number, &lines)), [None, Some(vec![]), Some(vec![])]);
}
