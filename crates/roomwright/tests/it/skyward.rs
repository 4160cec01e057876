//! The command line on Skyward Sword stages.

use crate::test_dir::TestDir;

const MEADOW: &str = "Stage/Meadow/Meadow_stg_l0.arc.LZ";

#[test]
fn an_archive_is_listed_edited_checked_and_compared() {
    let example = TestDir::after("new stage .");
    assert_eq!(
        example.run("list Stage --where name=TBox --csv --fields stage,itemid", 0),
        "stage,itemid\nGrotto,48\nMeadow,32\n"
    );
    let before = example.bytes(MEADOW);
    let preview = example.run(&format!("set {MEADOW} --where name=TBox itemid=4 --dry-run"), 0);
    assert!(preview.contains("itemid: 32 (Silver Rupee) → 4 (Red Rupee)"), "{preview}");
    example.run("set Stage --where name=TBox itemid=512", 1);
    example.run("edit Stage add Item stage=Meadow room=0 posx=-5 itemid=2 scenefid=13 -o Edited", 0);
    assert_eq!(example.bytes(MEADOW), before);

    example.run("check Edited", 0);
    let findings = example.rows("check Edited --against Stage", 1);
    assert_eq!([&findings[0]["code"], &findings[0]["subject"]], ["FlagAlreadyUsed", "Item"]);
    assert!(findings[0]["offset"].is_number());
    example.run("diff Stage Edited -o edit.yaml", 0);
    example.run("patch Stage edit.yaml -o Again", 0);
    example.run("diff Edited Again --exit-code", 0);
}

#[test]
fn a_patch_writes_the_whole_tree_or_nothing() {
    let example = TestDir::after("new stage .");
    assert!(example.messages("patch Stage patches.yaml -o Out", 2).contains("conditions on open-grotto"));
    example.run("patch Stage patches.yaml --conditions all --strict -o Out", 1);
    example.write("wrong.yaml", example.read("patches.yaml").replace("expect: BlsRock", "expect: Tubo"));
    let messages = example.messages("patch Stage wrong.yaml --conditions all -o Out", 1);
    assert!(
        messages.contains("wrong.yaml:16: Meadow objdelete") && messages.contains("nothing was written"),
        "{messages}"
    );
    assert!(!example.path("Out").exists());

    let messages = example.messages("patch Stage patches.yaml --option open-grotto=true -o Out", 0);
    assert!(
        messages.contains("global startsceneflags") && messages.contains("3 operations changed 1 file"),
        "{messages}"
    );
    assert_eq!(example.bytes("Out/Grotto/Grotto_stg_l0.arc.LZ"), example.bytes("Stage/Grotto/Grotto_stg_l0.arc.LZ"));
    assert_eq!(example.rows("list Out --where name=BlsRock", 0).len(), 0);
}

#[test]
fn a_patch_is_carried_to_another_release() {
    let example = TestDir::after("new stage .");
    example.run("edit Stage delete --where name=BlsRock -o Other", 0);
    example.run("set Other --where stage=Meadow --where name=TBox serial=2", 0);
    example.run("patch Other patches.yaml --conditions all -o Out", 1);
    let messages = example.messages("patch Other patches.yaml --conditions all --written-for Stage -o Out", 0);
    assert!(messages.contains("this release does not have BlsRock"), "{messages}");
    assert_eq!(example.rows("list Out --where stage=Meadow --where name=TBox", 0)[0]["itemid"], 48);

    example.run("edit Other delete --where name=ScChang", 0);
    example.run("patch Other patches.yaml --conditions all --written-for Stage --dry-run", 1);
    example.run("patch Other patches.yaml --conditions all --written-for Stage --dry-run --skip-missing", 0);
}

#[test]
fn flags_are_cross_referenced_and_never_called_free() {
    let example = TestDir::after("new stage .");
    let uses = example.rows("flags Stage 0x0 10 --in Meadow", 0);
    assert_eq!(
        uses.iter().map(|row| [&row["name"], &row["access"]]).collect::<Vec<_>>(),
        [["Swhit", "sets"], ["TstShtr", "reads"]]
    );
    assert!(example.run("flags Stage --known flags.yaml --only story", 0).contains("The visitor has arrived"));

    let [unused, messages] =
        example.outputs("flags Stage --unused --known flags.yaml --patches patches.yaml --csv --fields flag", "", 0);
    assert!(unused.starts_with("flag\n3\n9\n") && !unused.contains("\n24\n"), "{unused}");
    let said = example.run("flags Stage --unused", 0) + &messages + &example.run("flags --help", 0);
    assert!(said.contains("game code uses flags too") && !said.to_lowercase().contains("free"));
}

#[test]
fn unused_flags_need_the_scripts() {
    let example = TestDir::after("new stage .");
    assert!(example.run("flags Stage Meadow:0", 0).contains("script 100-Meadow, label 100_02"));
    std::fs::create_dir_all(example.path("mod/Stage")).unwrap();
    example.write("mod/Stage/Meadow_stg_l0.arc.LZ", example.bytes(MEADOW));
    assert!(example.messages("flags mod/Stage --unused", 1).contains("--scripts"));
    assert!(example.messages("flags mod/Stage 5", 0).contains("No event scripts were found"));
    assert_eq!(example.rows("flags mod/Stage --unused --scripts US", 0)[0]["flag"], 3);
}

#[test]
fn a_patch_says_whose_rules_it_followed() {
    let example = TestDir::after("new stage .");
    example.write("a.yaml", "Meadow: [{type: objdelete, room: 0, layer: 0, objtype: OBJ, index: 0}]");
    assert!(example.messages("patch Stage a.yaml --dry-run", 0).contains("1 operation changed 1 file, by the Wii"));
    assert!(example.messages("patch Stage a.yaml --dry-run --randomizer hd", 0).contains("0 files, by the HD"));
}

#[test]
fn an_export_builds_and_pictures_are_written() {
    let example = TestDir::after("new stage .");
    example.run(&format!("export {MEADOW} -o text"), 0);
    example.run("build text -o built.arc.LZ", 0);
    assert_eq!(example.bytes("built.arc.LZ"), example.bytes(MEADOW));
    example.run("draw Stage -o pictures", 0);
    assert!(
        example.bytes("pictures/exits.svg").starts_with(b"<svg")
            && example.bytes("pictures/Meadow.svg").starts_with(b"<svg")
    );
}

#[test]
fn damaged_files_exit_with_2_and_an_offset() {
    let example = TestDir::after("new stage .");
    example.write("bomb.arc.LZ", b"\x11\0\0\0\0\0\0\xF0\0AAAA");
    example.write("short.bzs", b"V001\0\x09\xFF\xFF\0\0\0\x0C");
    assert_eq!(
        example.rows("check bomb.arc.LZ short.bzs", 2).iter().map(|row| &row["offset"]).collect::<Vec<_>>(),
        [4, 12]
    );
    assert!(example.messages("list short.bzs", 2).contains("at offset 0xc"));
}
