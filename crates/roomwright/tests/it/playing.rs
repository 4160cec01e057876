//! From `generate` to a game: the patch, and the pool for the Randomizer.

use crate::test_dir::TestDir;

/// The commands that a message prints, without the program's name.
fn commands(message: &str) -> Vec<&str> {
    message.lines().filter_map(|line| line.strip_prefix("  roomwright ")).collect()
}

#[test]
fn generate_writes_a_patch_and_prints_commands_that_work() {
    let dir = TestDir::new();
    let message = dir.messages("generate --seed 1", 0);
    let [patch, convert] = commands(&message)[..] else { panic!("{message}") };
    dir.run("rom palaces-1 -o again.ips", 0);
    assert_eq!(dir.bytes("palaces-1/palaces.ips"), dir.bytes("again.ips"));

    // Only the real ROM gets further than this.
    dir.write("zelda2.nes", vec![0; 262_160]);
    assert!(dir.messages(patch, 1).contains("zelda2.nes is not the expected ROM"));

    assert!(dir.messages(convert, 0).contains("Set both palace styles to Vanilla"));
    assert_eq!(dir.rows("list PalaceRooms.json --where isEntrance=true", 0).len(), 7);
}

#[test]
fn a_pool_of_the_user_is_not_replaced() {
    let dir = TestDir::after("generate --seed 1 -o set");
    dir.write("PalaceRooms.json", "[]");
    dir.run("convert set --to randomizer -o PalaceRooms.json", 1);
    assert_eq!(dir.read("PalaceRooms.json"), "[]");
}

#[test]
fn a_set_that_cannot_be_played_says_why_and_leaves_no_old_patch() {
    let dir = TestDir::after("generate --seed 1 -o set");
    let message = dir.messages("generate --seed 1 --no-fit-rom --item-rooms 0 -o set --force", 0);
    assert!(message.contains("There is no palaces.ips") && message.contains("has no item room"), "{message}");
    assert!(commands(&message).is_empty() && !dir.path("set/palaces.ips").exists());
    assert!(dir.messages("rom set -o set.ips", 1).contains("does not fit the ROM"));
    assert!(dir.messages("convert set --to randomizer -o pool.json", 1).contains("item rooms"));
    assert!(!dir.path("set.ips").exists() && !dir.path("pool.json").exists());
}

#[test]
fn the_last_of_the_two_flags_wins() {
    let dir = TestDir::new();
    dir.run("generate --jsonl --item-rooms 0 --fit-rom --no-fit-rom", 0);
    dir.run("generate --jsonl --item-rooms 0 --no-fit-rom --fit-rom", 1);
}

#[test]
fn a_pool_is_no_set() {
    let dir = TestDir::after("new pool .");
    assert!(dir.messages("rom pool.json -o pool.ips", 2).contains("add --try ROOM"));
    assert!(dir.messages("convert pool.json --to randomizer -o out.json", 2).contains("palace set"));
}
