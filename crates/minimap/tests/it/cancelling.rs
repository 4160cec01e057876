//! Edits that cancel leave the same bytes.

use std::path::Path;

use roomwright_minimap::{Side, Tile};

use crate::{corpus::game, support::*};

/// Pairs of an edit and its inverse, for every cell, side and override of a floor.
fn pairs(dir: &TestDir) -> Vec<[String; 2]> {
    let map = dir.map();
    let (width, height) = map.size();
    let mut pairs = vec![
        ["shift 1 2".into(), "shift -1 -2".into()],
        [format!("resize {} {}", width + 1, height + 2), format!("resize {width} {height}")],
    ];
    let is_empty = |cell| !dir.rows(&format!("cell={cell}"))[0].contains_key("unread") && map.icon(cell).is_none();
    let empty_room = map.rooms().map(|(cell, _)| cell).find(|&cell| is_empty(cell)).unwrap();
    for (cell, open) in map.rooms() {
        pairs.push([format!("add-override new {cell} +N"), "remove-override new".into()]);
        if let Some(icon) = map.icon(cell) {
            pairs.push([format!("remove-icon {cell}"), format!("place-icon {cell} {} {}", icon.kind, icon.key)]);
            pairs.push([format!("move-icon {cell} {empty_room}"), format!("move-icon {empty_room} {cell}")]);
        } else if is_empty(cell) {
            pairs.push([format!("place-icon {cell} chest new"), format!("remove-icon {cell}")]);
        }
        for side in Side::ALL {
            let [there, back] = if open.has(side) { ["close", "open"] } else { ["open", "close"] };
            pairs.push([there, back].map(|verb| format!("{verb} {cell} {side} one-way")));
            if map.sides(cell.beside(side)).is_some_and(|other| other.has(side.opposite()) == open.has(side)) {
                pairs.push([there, back].map(|verb| format!("{verb} {cell} {side}")));
            }
        }
    }
    for (cell, _) in map.cells().filter(|&(cell, tile)| tile == Tile::FILLER && is_empty(cell)) {
        if !Side::ALL.into_iter().any(|side| map.is_open(cell.beside(side), side.opposite())) {
            pairs.push([format!("add-room {cell}"), format!("remove-room {cell}")]);
        }
    }
    pairs
}

/// The pairs that do not give the same bytes.
fn failures(dir: &TestDir) -> Vec<String> {
    let changes_bytes = |[there, back]: &[String; 2]| dir.edit(there).edit(back).text() != dir.text();
    let mut failures: Vec<_> = pairs(dir).into_iter().filter(changes_bytes).map(|pair| pair.join(", ")).collect();
    for (cell, tile) in dir.map().cells() {
        let set = |dir: &TestDir, number| dir.set(&format!("cell={cell}"), &format!("tile={number}")).unwrap();
        if set(&set(dir, (tile.0 + 1) % 21), tile.0).text() != dir.text() {
            failures.push(format!("set tile of {cell}"));
        }
    }
    failures
}

#[test]
fn on_the_fixtures() {
    for dir in
        [TestDir::file(SMALL), TestDir::file(SMALL.replace('\n', "\r\n") + "\r\nnotes"), TestDir::example().at(GROTTO)]
    {
        assert_eq!(failures(&dir), [""; 0]);
    }
}

#[test]
fn an_override_keeps_the_side_that_only_it_opens() {
    let dir = TestDir::file(SMALL.replace("wall,1,1,17", "wall,2,1,16"));
    for sides in ["none", "S"] {
        assert_eq!(dir.edit(&format!("add-room 2,0 {sides}")).edit("remove-room 2,0").text(), dir.text());
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn on_every_record_of_the_games_files() {
    let game = game();
    let floors = game.files.list(Path::new("Data/Dungeon")).unwrap();
    let failures = floors.iter().map(|path| (path, failures(&TestDir::file(game.files.read(path).unwrap()))));
    assert_eq!(failures.filter(|(_, failures)| !failures.is_empty()).collect::<Vec<_>>(), []);
}
