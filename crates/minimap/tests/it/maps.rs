//! The game's maps: their side rooms, objects and pictures.

use roomwright_core::Verbs;
use roomwright_minimap::MinimapFormat;
use serde_json::{Value, json};

use crate::support::*;

fn text(dir: &TestDir) -> String {
    MinimapFormat::draw_text(&dir.input()).unwrap()
}

fn svg(dir: &TestDir) -> String {
    MinimapFormat::draw(&dir.input()).unwrap().pictures[0].scene.to_svg()
}

#[test]
fn a_side_room_needs_a_dungeon_object_that_keeps_the_marker_at_its_door() {
    for (label, problem) in [
        ("lamp;0;0", Some("has no `dungeon` object")),
        ("dungeon;0;0;grotto;True;0", Some("tracks the position")),
        ("dungeon;0;0;grotto;False;1", Some("on floor 1")),
        ("dungeon;0;0;cave;False;0", Some("the dungeon `cave`")),
        ("dungeon;0;0;grotto;False;0", None),
        ("dungeon;0;0;grotto;false;-1", None),
    ] {
        for path in ["Data", SIDE_ROOM] {
            let dir = TestDir::with_side_room(&[label, "link2dspawner;16;16"]).at(path);
            assert_eq!(dir.problems(), Vec::from_iter(problem.map(|_| "warning SideRoomMarker grotto_2d.map")));
            assert!(
                problem.is_none_or(|words| dir.findings().iter().any(|one| one.message.contains(words))),
                "{label}"
            );
        }
    }
}

#[test]
fn objects_are_listed_with_their_cell_and_origin() {
    let dir = TestDir::with_side_room(&["chest;900;900;ruby20;;below"]);
    let fields = |dir: &TestDir, conditions: &str, names: &[&str]| -> Value {
        dir.rows(conditions).iter().map(|row| names.iter().map(|name| row[*name].clone()).collect::<Value>()).collect()
    };
    assert_eq!(
        fields(&dir.at(MAP), "kind=chest", &["cell", "key", "placed_by"]),
        json!([
            ["4,0", "grotto_boss_key", "map"],
            ["0,1", "grotto_map", "map"],
            ["3,2", "grotto_key", "script grotto_reward"],
            ["1,3", "grotto_rupees", "spawner"],
        ])
    );
    assert_eq!(fields(&dir.at(MAP), "kind=stairs", &["cell", "target"]), json!([["2,2", "grotto_2d.map"]]));
    assert_eq!(fields(&dir.at(MAP), "kind=wall", &["cell", "side"]), json!([["2,3", "west"]]));
    assert_eq!(fields(&dir.table("objects"), "key=below", &["map", "cell"]), json!([["grotto_2d.map", null]]));
}

#[test]
fn a_chest_and_its_icon_are_drawn_in_the_same_rows() {
    let drawn = text(&TestDir::example().at(MAP));
    let rows: Vec<Vec<char>> = drawn.lines().skip(2).take(40).map(|line| line.chars().skip(3).collect()).collect();
    let cells = |left: usize, end: usize, width: usize| -> Vec<(usize, usize, char)> {
        let all = rows.iter().enumerate().flat_map(|(y, row)| row.iter().enumerate().map(move |(x, &one)| (x, y, one)));
        let shown = all.filter(|&(x, _, one)| (left..end).contains(&x) && "BC".contains(one));
        shown.map(|(x, y, one)| ((x - left) / width, y / 8, one)).collect()
    };
    let expected = [(2, 0, 'B'), (4, 0, 'C'), (0, 1, 'C'), (3, 2, 'C'), (1, 3, 'C')];
    assert_eq!(cells(0, 50, 10), expected, "{drawn}");
    assert_eq!(cells(52, 99, 5), expected, "{drawn}");
}

#[test]
fn the_picture_shows_why_a_finding_is_right() {
    let dir = TestDir::example().replacing(GROTTO, "1.grotto_key", "0");
    let picture = svg(&dir.at(MAP));
    assert!(picture.contains("MissingIcon") && picture.contains("script grotto_reward"));
    for path in ["Data", GROTTO] {
        assert_eq!(svg(&dir.at(path).flag("maps", "true")), picture);
    }
}

#[test]
fn a_map_is_drawn_without_a_minimap_and_its_keys_stay_text() {
    let dir = TestDir::example().without(GROTTO).replacing(MAP, "grotto_map", "<b>&").at(MAP);
    assert!(text(&dir).contains("there is no grotto_0.txt"));
    assert!(!svg(&dir).contains("<b>") && svg(&dir).contains("&lt;b"));
}

#[test]
fn an_object_far_away_does_not_make_a_huge_picture() {
    let dir = TestDir::example().replacing(MAP, "1;64;176;", "1;2147483647;2147483647;").at(MAP);
    assert!(text(&dir).contains("only the first 32 columns and rows"));
    assert!(svg(&dir).len() < 1 << 20);
}

#[test]
fn two_maps_are_compared_by_object() {
    let dir = TestDir::example().with(OLD_MAP, TestDir::example().text_of(MAP).replace("grotto_map", "old_map"));
    let differences = MinimapFormat::diff(&dir.at(OLD_MAP).input(), &dir.at(MAP).input(), &dir.filter("")).unwrap();
    let [difference] = &differences[..] else { panic!("{differences:?}") };
    let change = &difference.changes[0];
    assert_eq!(json!([change.field, change.old, change.new]), json!(["key", "old_map", "grotto_map"]));
}

#[test]
fn a_map_is_never_edited() {
    let dir = TestDir::example().at(MAP);
    assert!(refusal(dir.try_edit("add-room 4,2")).contains("one of the game's maps"));
    assert!(dir.set("key=grotto_map", "key=other").is_err());
}

#[test]
fn an_object_that_two_rules_of_a_dialog_spawn_is_listed_once() {
    let dir = TestDir::example().replacing(SCRIPT, "[set:1]", "[spawn:chest:smallkeyChest.grotto.grotto_key.0]");
    assert_eq!(dir.at(MAP).rows("key=grotto_key").len(), 1);
}
