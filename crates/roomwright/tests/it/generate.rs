//! Palaces, through the command line.

use crate::test_dir::TestDir;
use serde_json::Value;

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_first_command_says_which_page_to_open_and_its_set_is_proven() {
    let dir = TestDir::new();
    let told = dir.messages("generate", 0);
    let seed = told.lines().next().unwrap().strip_prefix("Seed ").unwrap();
    let page = std::path::Path::new(&format!("palaces-{seed}")).join("index.html");
    assert!(told.contains(&format!("Open {}\n", page.display())), "{told}");
    assert_eq!(dir.read(&page).matches("<svg xmlns").count(), 7);
    assert!((1..=7).all(|number| dir.read(format!("palaces-{seed}/palace-{number}.svg")).starts_with("<svg")));

    assert_eq!(dir.run(&format!("check palaces-{seed}/palaces.json --json"), 0), "");
    let solved = lines(&dir.run(&format!("solve palaces-{seed} --json"), 0));
    assert_eq!(
        solved.iter().map(|palace| palace["number"].as_u64().unwrap()).collect::<Vec<_>>(),
        [1, 2, 3, 4, 5, 6, 7]
    );
    assert!(solved.iter().all(|palace| palace["verdict"] == "winnable" && palace["traps"] == serde_json::json!([])));
}

#[test]
fn lines_come_in_seed_order_and_leave_no_file() {
    let dir = TestDir::new();
    let text = dir.run("generate --seed 7 --count 70 --lengths short --jsonl", 0);
    assert_eq!(
        lines(&text).iter().map(|set| set["seed"].as_u64().unwrap()).collect::<Vec<_>>(),
        (7..77).collect::<Vec<_>>()
    );
    assert!(text == dir.run("generate --seed 7 --count 70 --lengths short --jsonl --threads 1", 0));
    assert_eq!(std::fs::read_dir(dir.path("")).unwrap().count(), 0);
    dir.write("sets.jsonl", &text);
    assert_eq!(dir.messages("check sets.jsonl", 0), "no findings\n");
}

#[test]
fn a_count_gives_a_folder_a_seed() {
    let dir = TestDir::new();
    dir.run("generate --seed 4 --count 2 --lengths 6 --out sets", 0);
    assert_eq!(lines(&dir.run("list sets/5/palaces.json --where role=entrance --json", 0))[6]["seed"], 5);
    assert!(dir.run("diff sets/4 sets/5", 0).contains("of palace 1"));
}

#[test]
fn another_set_in_the_default_folder_is_not_overwritten() {
    let dir = TestDir::new();
    dir.run("generate --seed 1 --lengths 6", 0);
    let first = dir.read("palaces-1/palaces.json");
    dir.run("generate --seed 1 --lengths 6", 0);
    assert!(dir.messages("generate --seed 1 --lengths 7", 1).contains("would replace"));
    assert_eq!(dir.read("palaces-1/palaces.json"), first);
    dir.run("generate --seed 1 --lengths 7 --force", 0);
    assert_ne!(dir.read("palaces-1/palaces.json"), first);
}

#[test]
fn a_flag_overrides_the_settings_file() {
    let dir = TestDir::new();
    dir.write("race.toml", "style = \"tower\"\nlengths = 9\n");
    let set = &lines(&dir.run("generate --settings race.toml --lengths 8 --seed 1 --jsonl", 0))[0];
    assert_eq!((&set["palaces"][0]["style"], &set["options"]["lengths"][0]), (&"tower".into(), &8.into()));
}

#[test]
fn wrong_usage_is_2_and_an_impossible_request_is_1() {
    let dir = TestDir::new();
    assert!(
        dir.messages("generate --style towr", 2).contains("invalid value `towr` for `style`: did you mean `tower`?")
    );
    assert!(dir.messages("generate --lengths 1,2,3", 2).contains("`lengths`"));
    assert!(dir.messages("generate missing.json", 2).contains("cannot read missing.json"));
    dir.messages("generate --seed 18446744073709551615 --count 2", 2);
    assert!(dir.messages("generate --lengths 40", 1).contains("the game has maps for 63"));
    assert_eq!(std::fs::read_dir(dir.path("")).unwrap().count(), 0);
}

#[test]
fn traps_that_were_asked_for_are_named_and_fail_the_check() {
    let dir = TestDir::new();
    let told = dir.messages("generate --seed 1 --count 4 --style reconstructed --drops anything-goes --out sets", 0);
    let seed = told.split("trap: seed ").nth(1).unwrap().split(',').next().unwrap();
    assert!(lines(&dir.run(&format!("check sets/{seed} --json"), 1)).iter().all(|finding| finding["code"] == "Trap"));
    assert!(dir.run(&format!("solve sets/{seed}"), 0).contains("cannot get out"));
}

#[test]
fn stats_come_as_a_table_json_and_a_page() {
    let dir = TestDir::new();
    assert!(dir.run("stats --count 20 -o stats.html", 0).starts_with("20 sets, 0 with a trap"));
    assert!(dir.read("stats.html").contains("boss-distance"));
    assert_eq!(lines(&dir.run("stats --count 20 --json", 0))[0]["figures"][0]["set"]["mean"], 181.0);
}

#[test]
fn a_page_of_the_users_own_is_not_replaced() {
    let dir = TestDir::after("new palaces site");
    dir.write("site/index.html", "mine");
    assert!(dir.messages("generate --lengths 6 --out site", 1).contains("index.html"));
    dir.messages("draw site -o site", 1);
    assert_eq!(dir.read("site/index.html"), "mine");
}
