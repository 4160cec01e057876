use roomwright_core::{Filter, Verbs};
use roomwright_minimap::MinimapFormat;

use crate::support::*;

fn text(dir: &TestDir) -> String {
    MinimapFormat::draw_text(&dir.input()).unwrap()
}

fn svg(dir: &TestDir) -> String {
    MinimapFormat::draw(&dir.input()).unwrap().into_scene().to_svg()
}

#[test]
fn labels_show_every_icon_and_override() {
    insta::assert_snapshot!(text(&TestDir::file(SMALL).flag("labels", "")), @r"
    cave
    ░░░░░┌───┐░░░░░
    ░░░░░│ B │░░░░░
    ░░░░░└─ ─┘░░░░░
    ┌───┐┌─ ─┐┌───┐
    │ C  │ *   2,1│
    └───┘└─ ─┘└───┘
           ▲

    1,0: boss `boss`
    0,1: chest `key`
    1,1: override `wall` gives room open NESW (17)
    ");
}

#[test]
fn a_state_shows_what_the_player_would_see() {
    let dir = TestDir::file(SMALL).flag("visited", "1,1");
    insta::assert_snapshot!(text(&dir.flag("keys", "wall,key")), @r"
    cave
    ░░░░░▓▓▓▓▓░░░░░
    ░░░░░▓▓B▓▓░░░░░
    ░░░░░▓▓▓▓▓░░░░░
    ▓▓▓▓▓┌─ ─┐▓▓▓▓▓
    ▓▓▓▓▓     ▓▓▓▓▓
    ▓▓▓▓▓└─ ─┘▓▓▓▓▓
           ▲
    ");
    assert!(text(&dir.flag("has", "compass")).contains("░░C░░│    ░░░░░"));
    assert!(text(&dir.flag("has", "map")).contains("▓▓▓▓▓│    ▓▓▓▓▓"));
    assert!(refusal(MinimapFormat::draw_text(&dir.flag("keys", "wal").input())).contains("did you mean `wall`?"));
    assert!(refusal(MinimapFormat::draw_text(&dir.flag("visited", "1:0,0").input())).contains("floor 1 has no cell"));
}

#[test]
fn all_floors_that_the_game_loads_share_the_panel() {
    let room = "-6\n-2\n1\n1\n9\n\n0";
    let dir = TestDir::file(SMALL).with("floors/cave_1.txt", room).with("floors/cave_3.txt", room);
    let picture = svg(&dir);
    assert!(picture.contains(r#"transform="translate(36 64)" data-key="name=cave_0&amp;x=1&amp;y=1""#));
    assert!(picture.contains(r#"transform="translate(0 22)" data-key="name=cave_1&amp;x=0&amp;y=0""#));
    assert!(!picture.contains("cave_3") && !svg(&dir.flag("alone", "")).contains("cave_1"));
    assert!(svg(&dir.at("floors/cave_3.txt")).contains("cave_3"));
}

#[test]
fn a_variant_replaces_its_base_and_takes_its_overrides() {
    let variant = SMALL.replace("3.boss", "0").replace("wall,1,1,17", "wall,1,1,9");
    let dir = TestDir::file(SMALL).with("floors/cave_0_alt.txt", variant).flag("keys", "wall");
    assert!(svg(&dir).contains("cave_0 1,0: room open S (13)\nboss"));
    for selected in [dir.flag("keys", "cave_0_map=_alt"), dir.at("floors/cave_0_alt.txt")] {
        assert!(svg(&selected).contains("cave_0_alt 1,1: room open NESW") && !svg(&selected).contains("boss"));
    }
}

#[test]
fn each_key_in_a_picture_selects_one_row() {
    let named = |path: &str| TestDir::file(SMALL).with(path, SMALL).at(path);
    for (dir, expected) in
        [(TestDir::example(), 25 + 2 * 6), (named("pasted.txt"), 9 + 2 * 3), (named("lone_2_alt.txt"), 9 + 2 * 3)]
    {
        let picture = svg(&dir.flag("labels", ""));
        let keys: Vec<&str> =
            picture.split("data-key=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
        assert_eq!(keys.len(), expected);
        for key in keys {
            let filter = Filter::parse(key.split("&amp;")).unwrap();
            assert_eq!(MinimapFormat::list(&dir.input(), &filter).unwrap().rows.len(), 1, "{key}");
        }
    }
}

#[test]
fn odd_files_draw_and_their_text_stays_text() {
    let odd = SMALL.replace("1.key", "1.<script>").replace("4,13", "-77,13").replace("3.boss", "9.\u{1b}[0m");
    for offsets in ["22\n32", "-13\n79", "2147483647\n-2147483648"] {
        let dir = TestDir::file(odd.replace("22\n32", offsets)).flag("labels", "");
        assert!(svg(&dir).contains("&lt;script&gt;") && !svg(&dir).contains("<script>"));
        assert!(!text(&dir).contains('\u{1b}'));
    }
}
