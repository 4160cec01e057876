//! The command line on Skyward Sword stages.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::TempDir;

const MEADOW: &str = "Stage/Meadow/Meadow_stg_l0.arc.LZ";

/// A folder with what `new stage` makes.
struct Example(TempDir);

impl Example {
    fn new() -> Self {
        let example = Self(TempDir::new().unwrap());
        example.run("new stage .", 0);
        example
    }

    /// Standard output and standard error of a command that must end with this status.
    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> (String, String) {
        let output =
            cargo_bin_cmd!("roomwright").current_dir(self.0.path()).args(arguments.split(' ')).output().unwrap();
        let [out, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{arguments}: {out}{messages}");
        (out, messages)
    }

    fn rows(&self, arguments: &str, status: i32) -> Vec<Value> {
        self.run(&format!("{arguments} --json"), status)
            .0
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    fn read(&self, path: &str) -> Vec<u8> {
        fs::read(self.0.path().join(path)).unwrap()
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(path), bytes).unwrap();
    }
}

#[test]
fn an_archive_is_listed_edited_checked_and_compared() {
    let example = Example::new();
    assert_eq!(
        example.run("list Stage --where name=TBox --csv --fields stage,itemid", 0).0,
        "stage,itemid\nGrotto,48\nMeadow,32\n"
    );
    let before = example.read(MEADOW);
    let (preview, _) = example.run(&format!("set {MEADOW} --where name=TBox itemid=4 --dry-run"), 0);
    assert!(preview.contains("itemid: 32 → 4"), "{preview}");
    example.run("set Stage --where name=TBox itemid=512", 1);
    example.run("edit Stage add Item stage=Meadow room=0 posx=-5 itemid=2 scenefid=13 -o Edited", 0);
    assert_eq!(example.read(MEADOW), before);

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
    let example = Example::new();
    assert!(example.run("patch Stage patches.yaml -o Out", 2).1.contains("conditions on open-grotto"));
    example.run("patch Stage patches.yaml --conditions all --strict -o Out", 1);
    example.write(
        "wrong.yaml",
        String::from_utf8(example.read("patches.yaml")).unwrap().replace("expect: BlsRock", "expect: Tubo"),
    );
    let (_, messages) = example.run("patch Stage wrong.yaml --conditions all -o Out", 1);
    assert!(
        messages.contains("wrong.yaml:16: Meadow objdelete") && messages.contains("nothing was written"),
        "{messages}"
    );
    assert!(!example.0.path().join("Out").exists());

    let (_, messages) = example.run("patch Stage patches.yaml --option open-grotto=true -o Out", 0);
    assert!(
        messages.contains("global startsceneflags") && messages.contains("3 operations changed 1 file"),
        "{messages}"
    );
    assert_eq!(example.read("Out/Grotto/Grotto_stg_l0.arc.LZ"), example.read("Stage/Grotto/Grotto_stg_l0.arc.LZ"));
    assert_eq!(example.rows("list Out --where name=BlsRock", 0).len(), 0);
}

#[test]
fn a_patch_is_carried_to_another_release() {
    let example = Example::new();
    example.run("edit Stage delete --where name=BlsRock -o Other", 0);
    example.run("set Other --where stage=Meadow --where name=TBox serial=2", 0);
    example.run("patch Other patches.yaml --conditions all -o Out", 1);
    let (_, messages) = example.run("patch Other patches.yaml --conditions all --written-for Stage -o Out", 0);
    assert!(messages.contains("this release does not have BlsRock"), "{messages}");
    assert_eq!(example.rows("list Out --where stage=Meadow --where name=TBox", 0)[0]["itemid"], 48);

    example.run("edit Other delete --where name=ScChang", 0);
    example.run("patch Other patches.yaml --conditions all --written-for Stage --dry-run", 1);
    example.run("patch Other patches.yaml --conditions all --written-for Stage --dry-run --skip-missing", 0);
}

#[test]
fn flags_are_cross_referenced_and_never_called_free() {
    let example = Example::new();
    let uses = example.rows("flags Stage 0x0 10 --in Meadow", 0);
    assert_eq!(
        uses.iter().map(|row| [&row["name"], &row["access"]]).collect::<Vec<_>>(),
        [["Swhit", "sets"], ["TstShtr", "reads"]]
    );
    assert!(example.run("flags Stage --known flags.yaml --only story", 0).0.contains("The visitor has arrived"));

    let (unused, messages) =
        example.run("flags Stage --unused --known flags.yaml --patches patches.yaml --csv --fields flag", 0);
    assert!(unused.starts_with("flag\n0\n3\n9\n") && !unused.contains("\n24\n"), "{unused}");
    let said = example.run("flags Stage --unused", 0).0 + &messages + &example.run("flags --help", 0).0;
    assert!(said.contains("scripts and game code") && !said.to_lowercase().contains("free"));
}

#[test]
fn an_export_builds_and_pictures_are_written() {
    let example = Example::new();
    example.run(&format!("export {MEADOW} -o text"), 0);
    example.run("build text -o built.arc.LZ", 0);
    assert_eq!(example.read("built.arc.LZ"), example.read(MEADOW));
    example.run("draw Stage -o pictures", 0);
    assert!(
        example.read("pictures/exits.svg").starts_with(b"<svg")
            && example.read("pictures/Meadow.svg").starts_with(b"<svg")
    );
}

#[test]
fn damaged_files_exit_with_2_and_an_offset() {
    let example = Example::new();
    example.write("bomb.arc.LZ", b"\x11\0\0\0\0\0\0\xF0\0AAAA");
    example.write("short.bzs", b"V001\0\x09\xFF\xFF\0\0\0\x0C");
    assert_eq!(
        example.rows("check bomb.arc.LZ short.bzs", 2).iter().map(|row| &row["offset"]).collect::<Vec<_>>(),
        [4, 12]
    );
    assert!(example.run("list short.bzs", 2).1.contains("at offset 0xc"));
}
