//! Users' names stay text, wherever they are shown.

use walkdir::WalkDir;

use crate::test_dir::TestDir;

const NAME: &str = "=cmd()</svg><script>x\u{1b}[31m\u{9b}0m";
/// For the places that hold only a few plain characters.
const SHORT_NAME: &str = "=<b>\u{1b}[m";

/// Runs the verbs that show things, and checks all that they print and draw.
fn assert_stays_text(dir: &TestDir, path: &str, other_lines: &[&str], markup: &str) {
    let shared =
        ["list", "list --json", "list --csv", "check --all", "check --json", "check --github", "draw -o shown"];
    let shared = shared.map(|verb| format!("{verb} {path}"));
    let mut shown = String::new();
    for line in shared.iter().map(String::as_str).chain(other_lines.iter().copied()) {
        let output = dir.command(line).output().unwrap();
        assert_ne!(output.status.code(), Some(2), "{line}: {output:?}");
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!text.contains(['\u{1b}', '\u{9b}']), "{line} can steer a terminal");
        if line.contains("--csv") {
            let is_formula = |cell: &str| cell.trim_start_matches('"').starts_with('=');
            assert!(!text.split([',', '\n']).any(is_formula) && text.contains("'="), "{line} holds a formula");
        }
    }
    for file in WalkDir::new(dir.path("shown")).into_iter().map(Result::unwrap) {
        if file.path().extension().is_some_and(|ending| ["svg", "html", "tmx"].iter().any(|known| ending == *known)) {
            shown += &dir.read(file.path());
        }
    }
    assert!(!shown.contains(markup) && !shown.contains(['\u{1b}', '\u{9b}']));
    assert!(shown.contains(&markup.replace('<', "&lt;").replace('>', "&gt;")), "the name is drawn");
}

#[test]
fn in_pools_and_palaces() {
    let dir = TestDir::after("new pool .");
    dir.run(&format!("set pool.json --where name=My␣first␣hall name={NAME} author={NAME} hasItem=true -o bad.json"), 0);
    dir.run(&format!("set pool.json --where name=My␣shaft name={NAME} -o named.json"), 0);
    assert_stays_text(
        &dir,
        "bad.json",
        &["diff pool.json bad.json", "stats named.json --count 5 --every-room"],
        "<script>x",
    );
    dir.run(&format!("generate named.json --seed 1 --lengths short --include {NAME} -o shown"), 0);
    assert_stays_text(
        &dir,
        "shown/palaces.json",
        &["solve shown", "convert shown --to tiled -o shown/map.tmx"],
        "<script>x",
    );
}

#[test]
fn in_adventures() {
    let dir = TestDir::after("new adventure game");
    dir.run(&format!("set game --where name=lane name={NAME} short={NAME} -o named"), 0);
    dir.run(&format!("edit named add-item 0.5,1.5,0.5 {NAME} type=key code={NAME}"), 0);
    let lines =
        ["diff game named", "solve named", "play named", "draw named", "convert named --to tiled -o shown/map.tmx"];
    assert_stays_text(&dir, "named", &lines, "<script>x");
}

#[test]
fn in_minimaps() {
    let dir = TestDir::after("new minimap Data");
    let floor = "Data/Dungeon/grotto_0.txt";
    dir.write("old_0.txt", dir.read(floor));
    dir.write(floor, dir.read(floor).replace("grotto_map", NAME));
    let lines = [&format!("diff old_0.txt {floor}"), "draw Data", "draw Data --labels -o shown/labels.svg"];
    assert_stays_text(&dir, "Data", &lines, "<script>x");
}

#[test]
fn in_stages() {
    let dir = TestDir::after("new stage .");
    dir.run(&format!("set Stage --where name=Tubo name={SHORT_NAME} -o Named"), 0);
    assert_stays_text(&dir, "Named", &["diff Stage Named", "flags Named"], "<b>");
}

#[test]
#[cfg(unix)]
fn in_the_names_of_files() {
    let (dir, name) = (TestDir::new(), SHORT_NAME);
    dir.write(format!("{name}_0.txt"), "0\n0\n2\n1\n7,4,\n\n0,0,");
    assert_stays_text(&dir, &format!("{name}_0.txt"), &[], "<b>");
    assert!(!dir.messages(&format!("list {name}.missing"), 2).contains('\u{1b}'));
}
