//! Conversions, through the library and the command line.

use std::{fs, sync::Arc};

use roomwright::{
    Conversion, Document, Error, Files, Target,
    adventure::{AdventureOptions, Session, World, blueprint, solve},
    core::{Input, Severity, Verdict, graph::RoomId, testing},
    minimap::{IconKind, read_dungeons},
    zelda2::{
        PalaceOptions,
        palace::PalaceSet,
        pool::{Need, Requirements, RoomRole},
    },
};
use serde_json::Value;

use crate::test_dir::TestDir;

const GRID_STYLES: [&str; 5] = ["sequential", "random-walk", "vanilla-weighted", "tower", "mirror"];
const GRAPH_STYLES: [&str; 3] = ["reconstructed", "loopy", "chaos"];
const AWKWARD_NAME: &str = "<b>\"Tom\" &amp; \\N\nJerry\"]; x -> y </b>\\";

fn sets(options: &str, count: usize) -> Vec<PalaceSet> {
    let lines = TestDir::new().run(&format!("generate {options} --seed 1 --count {count} --jsonl"), 0);
    assert_eq!(lines.lines().count(), count);
    let pool = options.split(' ').next().filter(|first| !first.starts_with("--"));
    let open =
        |line| PalaceSet::open(&Files::disk().with("set.json", line), "set.json".as_ref(), pool.map(AsRef::as_ref));
    lines.lines().map(|line| open(line).unwrap()).collect()
}

fn document(set: &PalaceSet, palace: Option<u8>) -> Document {
    let document = Document::open_in(Files::memory().with("set.json", set.to_json()), "set.json", None).unwrap();
    document.with_options(PalaceOptions { palace: Vec::from_iter(palace), ..Default::default() }).unwrap()
}

/// Converts in memory, and opens the result.
fn converted(source: &Document, target: Target) -> Result<(Document, Conversion), Error> {
    let conversion = source.convert(target, "converted".as_ref())?;
    Ok((Document::open_in(source.after(&conversion.changes).files().clone(), "converted", None)?, conversion))
}

fn faults(document: &Document) -> Vec<String> {
    let findings = document.check().unwrap();
    findings.iter().filter(|finding| finding.severity != Severity::Note).map(ToString::to_string).collect()
}

fn world(game: &Document) -> World {
    World::load(Input::new(game.files(), game.path())).unwrap()
}

fn rooms_indoors(world: &World) -> usize {
    world.room_ids().filter(|&room| world.room_label(room).name != "Open road").count()
}

/// The verdict, once the solver's commands have been seen to win if it says that they do.
fn played(game: &Document) -> Verdict {
    let proof = solve(&world(game), None);
    let mut session = Session::new(world(game), 1);
    let transcript: String = proof.commands.iter().map(|line| format!("> {line}\n{}\n", session.send(line))).collect();
    assert_eq!(session.is_won(), proof.verdict == Verdict::Winnable, "{transcript}");
    proof.verdict
}

fn assert_same_verdict(source: &Document, case: &str) -> Verdict {
    let is_winnable = source.solve().unwrap().iter().all(|solution| solution.verdict == Verdict::Winnable);
    let (game, _) = converted(source, Target::Adventure).unwrap();
    let verdict = played(&game);
    assert_eq!(verdict, if is_winnable { Verdict::Winnable } else { Verdict::Unwinnable }, "{case}");
    verdict
}

fn assert_becomes_a_sound_game(set: &PalaceSet, case: &str) {
    let source = document(set, None);
    assert_eq!(assert_same_verdict(&source, case), Verdict::Winnable);
    let (game, _) = converted(&source, Target::Adventure).unwrap();
    assert_eq!(faults(&game), [""; 0], "{case}");
    let world = world(&game);
    assert_eq!(world.game.phases.len(), 7);
    assert_eq!(rooms_indoors(&world), set.palaces.iter().map(|palace| palace.rooms.len()).sum::<usize>());
}

#[test]
fn a_set_of_any_style_becomes_a_game_that_is_won() {
    for style in GRID_STYLES.iter().chain(&GRAPH_STYLES) {
        for set in
            sets(&format!("--style {style} --blockers-anywhere --dash --item-rooms random --boss-exit random"), 1)
        {
            assert_becomes_a_sound_game(&set, &format!("{style}, seed {}", set.seed));
        }
    }
}

#[test]
fn drops_that_lead_nowhere_do_not_change_the_verdict() {
    for set in sets("--style sequential --drops anything-goes --item-rooms 3", 3) {
        assert_becomes_a_sound_game(&set, &format!("seed {}", set.seed));
    }
}

#[test]
fn a_damaged_palace_keeps_its_verdict() {
    let mut state = 1_u64;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % limit
    };
    let mut verdicts = Vec::new();
    for style in ["random-walk", "tower", "reconstructed", "chaos"] {
        let sound = sets(&format!("--style {style} --blockers-anywhere --drops anything-goes"), 1).remove(0);
        for round in 0..21 {
            let mut set = sound.clone();
            let palace = &mut set.palaces[round % 7];
            for _ in 0..3 {
                let count = palace.rooms.len();
                let room = &mut palace.rooms[below(count)];
                match below(4) {
                    0 => room.links[below(4)] = None,
                    1 => room.links[below(4)] = Some(RoomId(below(count))),
                    kind => {
                        let needs =
                            if kind == 2 { vec!["BOOTS".parse().unwrap()] } else { vec![Need::UPSTAB, Need::JUMP] };
                        // A record is stored once for all rooms with its index.
                        room.pool_index = 10_000 + below(1_000_000);
                        Arc::make_mut(&mut room.record).requirements = Requirements(vec![needs]);
                    }
                }
            }
            let source = document(&set, Some(round as u8 % 7 + 1));
            verdicts.push(assert_same_verdict(&source, &format!("{style}, round {round}")));
        }
    }
    for verdict in [Verdict::Winnable, Verdict::Unwinnable] {
        assert!(verdicts.iter().filter(|&&own| own == verdict).count() > 10, "{verdicts:?}");
    }
}

#[test]
fn a_palace_without_an_entrance_or_a_boss_makes_its_set_unwinnable() {
    let sound = sets("--lengths short", 1).remove(0);
    for role in [RoomRole::Entrance, RoomRole::Boss] {
        let mut set = sound.clone();
        let id = set.palaces[2].rooms_with(role).next().unwrap();
        let room = &mut set.palaces[2].rooms[id];
        room.pool_index = 10_000;
        let record = Arc::make_mut(&mut room.record);
        (record.is_entrance, record.is_boss_room, record.has_boss) = (false, false, false);
        assert_eq!(assert_same_verdict(&document(&set, None), &role.to_string()), Verdict::Unwinnable);
    }
}

#[test]
fn the_solvers_commands_win_through_the_command_line() {
    let dir = TestDir::new();
    dir.write("set.json", sets("--style tower", 1)[0].to_json());
    for (options, out) in [("--palace 4 ", "game"), ("", "game.adventure")] {
        let messages = dir.messages(&format!("convert set.json --to adventure {options}-o {out}"), 0);
        assert!(messages.contains("Not carried over:\n  - the rooms' tiles"), "{messages}");
        let solution = dir.rows(&format!("solve {out}"), 0).remove(0);
        let commands: Vec<&str> = solution["commands"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        for (typed, status) in [(&commands[..], 0), (&commands[..commands.len() - 1], 1)] {
            dir.outputs(&format!("play {out} --expect-win"), typed.join("\n"), status);
        }
    }
}

#[test]
fn nothing_of_the_users_is_replaced() {
    let dir = TestDir::after("new adventure game");
    let (set, game) = (sets("--lengths short", 1)[0].to_json(), dir.read("game/game.json"));
    dir.write("set.json", &set);
    dir.run("convert set.json --to adventure -o game", 1);
    dir.run("convert set.json --to dot -o ./set.json", 1);
    dir.run("convert game --to adventure -o again", 2);
    assert_eq!((dir.read("set.json"), dir.read("game/game.json")), (set, game));
}

#[test]
fn a_grid_palace_becomes_a_sound_minimap_or_is_refused_with_its_size() {
    let (mut whole, mut split) = (0, 0);
    for set in GRID_STYLES.iter().flat_map(|style| sets(&format!("--style {style}"), 1)) {
        for palace in &set.palaces {
            let maps = match converted(&document(&set, Some(palace.number)), Target::Minimap) {
                Ok((maps, _)) => maps,
                Err(error) => {
                    assert!(palace.number == 7 && error.to_string().contains("Great Palace would need "), "{error}");
                    continue;
                }
            };
            assert_eq!(faults(&maps), [""; 0]);
            let floors = read_dungeons(maps.files(), maps.path()).unwrap().remove(0).floors;
            let cells: std::collections::HashSet<_> = palace.rooms.iter().map(|room| room.at).collect();
            assert_eq!(floors.iter().map(|floor| floor.map.rooms().count()).sum::<usize>(), cells.len());
            let icons = floors.iter().flat_map(|floor| floor.map.icons());
            assert_eq!(
                icons.filter(|(_, icon)| icon.kind == IconKind::CHEST).count(),
                palace.rooms_with(RoomRole::Item).count()
            );
            *if floors.len() > 1 { &mut split } else { &mut whole } += 1;
            assert_eq!(played(&converted(&maps, Target::Adventure).unwrap().0), Verdict::Winnable);
        }
    }
    assert!(whole > 5 && split > 5, "{whole} whole, {split} split");
    let error = converted(&document(&sets("--style loopy", 1)[0], Some(1)), Target::Minimap).err().unwrap();
    assert_eq!(error.to_string(), "Palace 1 has no grid, and a minimap needs a cell for each room");
}

/// An adventure with a room in each of these cells, open to its neighbours.
fn house(name: &str, cells: impl IntoIterator<Item = [i32; 3]>) -> Document {
    use blueprint::{Blueprint, Item, Map, Place, PlaceType, Position};
    let room = |[x, y, z]: [i32; 3]| Place::room(name).at(roomwright::adventure::Point::cell(x, y, z));
    let mut places: Vec<Place> = cells.into_iter().map(room).collect();
    places[0].items.push(Item::key(name, "code"));
    let mut game = Blueprint::default();
    game.game.title = Some(name.into());
    game.game.player_start = Some(Position::new(name, places[0].coords.unwrap()));
    let default_side_vertical = Some(Place::new(PlaceType::Wall, "wall"));
    game.maps.push(Map { name: name.into(), places, default_side_vertical, ..Map::default() });
    let mut files = Files::disk();
    files.apply(&game.to_files("house".as_ref()));
    Document::open_in(files, "house", None).unwrap()
}

fn block(width: i32, height: i32, levels: i32) -> impl Iterator<Item = [i32; 3]> {
    (0..levels).flat_map(move |z| (0..height).rev().flat_map(move |y| (0..width).map(move |x| [x, y, z])))
}

#[test]
fn an_adventures_levels_become_floors_or_dungeons() {
    let sizes = |source: &Document| {
        let (maps, _) = converted(source, Target::Minimap).unwrap();
        assert_eq!(faults(&maps), [""; 0]);
        let dungeons = read_dungeons(maps.files(), maps.path()).unwrap().into_iter();
        dungeons.map(|dungeon| dungeon.floors.iter().map(|floor| floor.map.size()).collect()).collect::<Vec<Vec<_>>>()
    };
    assert_eq!(sizes(&house(AWKWARD_NAME, block(3, 3, 2))), [[(3, 4), (3, 3)]]);
    assert_eq!(sizes(&house("hall", block(8, 8, 2))), [[(8, 9)], [(8, 8)]]);
    assert_eq!(
        sizes(
            &house("hall", block(8, 8, 2))
                .with_options(AdventureOptions { level: vec![1], ..Default::default() })
                .unwrap()
        ),
        [[(8, 8)]]
    );
    assert_eq!(sizes(&house("hall", block(20, 2, 1))), [[(10, 3), (10, 2)]]);
    assert_eq!(sizes(&house("hall", [[0, 0, 0], [900_000_000, 900_000_000, 0]])), [[(1, 2), (1, 1)]]);
    let error = converted(&house("hall", block(12, 11, 1)), Target::Minimap).err().unwrap();
    assert!(
        error.exit_status() == 1 && error.to_string().contains("would need 12x12 cells for its 132 rooms"),
        "{error}"
    );
}

#[test]
fn a_minimap_becomes_a_skeleton_with_its_rooms_and_icons() {
    let dir = TestDir::after("new minimap Data");
    assert_skeleton(&Document::open(dir.path("Data")).unwrap());
}

fn assert_skeleton(maps: &Document) {
    let (game, _) = converted(maps, Target::Adventure).unwrap();
    assert_eq!((played(&game), faults(&game)), (Verdict::Winnable, Vec::new()));
    let (world, dungeons) = (world(&game), read_dungeons(maps.files(), maps.path()).unwrap());
    let floors = || dungeons.iter().flat_map(|dungeon| &dungeon.floors).map(|floor| &floor.map);
    assert_eq!(rooms_indoors(&world), floors().map(|map| map.rooms().count()).sum::<usize>());
    for (_, icon) in floors().flat_map(|map| map.icons().filter(|&(cell, _)| map.sides(cell).is_some())) {
        let is_boss = world.characters.iter().any(|character| character.label.name == icon.key);
        assert!(is_boss || !world.items_named(&icon.key).is_empty(), "{icon}");
    }
}

fn in_tiled(source: &Document) -> tiled::Map {
    let dir = TestDir::new();
    let path = dir.path("out.tmx");
    source.convert(Target::Tiled, &path).unwrap().changes.commit().unwrap();
    let map = tiled::Loader::new().load_tmx_map(path).unwrap();
    assert!(fs::read(&map.tilesets()[0].image.as_ref().unwrap().source).unwrap().starts_with(b"\x89PNG"));
    map
}

/// The objects in one layer of each group.
fn objects(map: &tiled::Map, layer: &str) -> Vec<tiled::ObjectData> {
    let groups = map.layers().filter_map(|group| group.as_group_layer());
    let layers = groups.flat_map(|group| group.layers().filter(|own| own.name == layer).collect::<Vec<_>>());
    layers.flat_map(|layer| layer.as_object_layer().unwrap().object_data().to_vec()).collect()
}

#[test]
fn tiled_loads_every_room_and_link() {
    use tiled::PropertyValue::{BoolValue, ObjectValue};
    for set in ["tower", "reconstructed"].iter().flat_map(|style| sets(&format!("--style {style} --lengths short"), 1))
    {
        let map = in_tiled(&document(&set, None));
        let (rooms, tiles) = (objects(&map, "Rooms"), map.get_layer(0).unwrap().as_tile_layer().unwrap());
        let names = set.palaces.iter().flat_map(|palace| &palace.rooms).map(|room| room.label());
        assert!(rooms.iter().map(|room| room.name.clone()).eq(names));
        assert!(rooms.iter().all(|room| tiles.get_tile(room.x as i32 / 128, room.y as i32 / 80).is_some()));

        let place =
            |value: &tiled::PropertyValue| rooms.iter().position(|room| ObjectValue(room.id()) == *value).unwrap();
        let (mut found, mut expected, mut first) = (Vec::new(), Vec::new(), 0);
        for link in objects(&map, "Links") {
            let [from, to] = ["from", "to"].map(|end| place(&link.properties[end]));
            found.push((from, to));
            found.extend((link.properties["one_way"] == BoolValue(false)).then_some((to, from)));
        }
        for palace in &set.palaces {
            expected
                .extend(palace.graph().links().iter().map(|link| (first + link.from.index(), first + link.to.index())));
            first += palace.rooms.len();
        }
        found.sort_unstable();
        expected.sort_unstable();
        assert_eq!(found, expected);
    }
}

#[test]
fn names_stay_text() {
    let source = house(AWKWARD_NAME, [[0, 0, 0], [1, 0, 0], [900_000_000, 0, 5]]);
    let map = in_tiled(&source);
    assert_eq!([&objects(&map, "Rooms")[0].name, &objects(&map, "Things")[0].name], [AWKWARD_NAME; 2]);

    let changes = source.convert(Target::Dot, "out.dot".as_ref()).unwrap().changes;
    let dot = str::from_utf8(changes.get("out.dot").unwrap()).unwrap();
    assert!(dot.contains(r#"a0r1 [label="<b>\"Tom\" &amp;amp; \\N\\nJerry\"]; x -> y </b>\\", pos="#), "{dot}");
    assert!(dot.contains("a0r0 -> a0r1 [dir=both"), "{dot}");
}

#[test]
fn the_exits_between_stages_are_a_room_graph() {
    let dir = TestDir::after("new stage example");
    assert_stages_convert(&Document::open(dir.path("example/Stage")).unwrap());
}

fn assert_stages_convert(stages: &Document) {
    let map = in_tiled(stages);
    assert!(!objects(&map, "Links").is_empty());
    let (game, _) = converted(stages, Target::Adventure).unwrap();
    assert_eq!((played(&game), faults(&game)), (Verdict::Winnable, Vec::new()));
    assert_eq!(world(&game).rooms.len(), objects(&map, "Rooms").len());
    assert_eq!(converted(stages, Target::Minimap).err().unwrap().exit_status(), 1);
}

#[test]
fn a_folder_gets_a_file_for_each_palace() {
    let changes =
        document(&sets("--style loopy", 1)[0], None).convert(Target::Dot, "graphs/".as_ref()).unwrap().changes;
    assert_eq!(changes.len(), 7);
    assert!(changes.get("graphs/greatpalace.dot").unwrap().starts_with(b"digraph \"Great Palace\" {"));
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn the_real_pools_palaces_become_games() {
    let pool = testing::corpus_path("zelda2/data/PalaceRooms.json");
    for style in ["vanilla", "shuffled"].iter().chain(&GRID_STYLES).chain(&GRAPH_STYLES) {
        for set in sets(&format!("{} --style {style}", pool.display()), 3) {
            assert_becomes_a_sound_game(&set, &format!("{style}, seed {}", set.seed));
        }
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn the_original_great_palace_keeps_its_trap() {
    let set = sets(&format!("{} --style vanilla", testing::corpus_path("zelda2/data/PalaceRooms.json").display()), 1)
        .remove(0);
    assert!(!set.known_traps(&set.palaces[6]).is_empty());
    let (game, _) = converted(&document(&set, Some(7)), Target::Adventure).unwrap();
    assert_eq!(played(&game), Verdict::Winnable);
    let traps = solve(&world(&game), None).traps;
    assert!(
        traps.iter().any(|trap| trap.then.last().unwrap() == "down" && trap.why.contains("fairy gate")),
        "{traps:?}"
    );
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn the_real_minimaps_adventures_and_stages_convert() {
    let maps = Document::open(testing::corpus_path("minimap/data")).unwrap();
    assert_skeleton(&maps);
    assert!(objects(&in_tiled(&maps), "Rooms").len() > 200);
    for name in ["game", "phases-game"] {
        let game = Document::open(testing::corpus_path("adventure/data").join(name)).unwrap();
        assert_eq!(objects(&in_tiled(&game), "Rooms").len(), world(&game).rooms.len());
        let game = if name == "game" {
            game
        } else {
            game.with_options(AdventureOptions { map: Some("Mice Mice Baby".into()), ..Default::default() }).unwrap()
        };
        assert_eq!(faults(&converted(&game, Target::Minimap).unwrap().0), [""; 0]);
    }
    assert_stages_convert(&Document::open(testing::corpus_path("skyward/data/stages")).unwrap());
}

#[test]
fn a_page_holds_the_game_or_the_message_says_how_to_get_the_web_engine() {
    let (dir, line) = (TestDir::after("new adventure game"), "convert game --to html -o game.html");
    if option_env!("ROOMWRIGHT_WEB_ENGINE").is_some_and(|path| !path.is_empty()) {
        dir.run(line, 0);
        assert!(dir.read("game.html").contains("<title>The Cottage</title>"));
    } else {
        let message = dir.messages(line, 1);
        assert!(message.lines().count() == 1 && message.contains("cargo site install"), "{message}");
        assert!(!dir.path("game.html").exists());
    }
}
