//! What users keep, as the first release stored it. Every later release must read these files as they are.

use std::path::{Path, PathBuf};

use roomwright_core::Files;

use serde_json::json;

use crate::support::*;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/version-1").join(name)
}

fn text(name: &str) -> String {
    Files::disk().text(&fixture(name)).unwrap().text().into()
}

fn built(files: Files, export: &Path) -> Bench {
    let export = Bench::at(files, export);
    Bench { path: "built".into(), ..export.after(&export.build("built").unwrap()) }
}

fn grotto() -> Bench {
    built(Files::disk(), &fixture("export"))
}

#[test]
fn a_file_s_export_builds_in_any_line_ends() {
    let room = text("room.bzs.yaml").replace("\r\n", "\n");
    for text in [room.replace('\n', "\r"), format!("\u{feff}{}", room.replace('\n', "\r\n")), room] {
        let built = built(Files::memory().with("text", text), "text".as_ref());
        assert_eq!(built.column("name=TBox", "params1"), json!([0xF16F_FFF3_u32]));
        assert_eq!(built.column("name=TBox", "anglez"), json!([0x8232]));
        assert!(built.bytes().windows(8).any(|bytes| bytes == b"\x01\x02\x03\x04gap!"));
    }
}

#[test]
fn an_archive_s_export_builds_its_very_bytes() {
    let files = grotto().files;
    let original = files.read(&fixture("export/Grotto_stg_l0.arc.LZ.export/archive.original")).unwrap();
    assert_eq!(files.read("built/Grotto_stg_l0.arc.LZ".as_ref()).unwrap(), original);
}

#[test]
fn a_patch_list_from_a_diff_applies() {
    let patched = grotto().patch(&text("patches.yaml")).unwrap();
    assert_eq!(patched.column("room=0", "name"), json!(["Swhit", "ScChang", "Tubo", "Barrel"]));
    assert_eq!(patched.column("room=0", "layer"), json!([0, 0, 2, 3]));
    assert_eq!(patched.column("name=TBox", "itemid"), json!([7]));
    assert_eq!(patched.column("section=LYSE&story_flag=5", "to_layer"), json!([2]));
    assert_eq!(
        patched.with("all-sections", "").column("room=1&section~N", "name"),
        json!(["TBox", "Item", "Spare", "Pot"])
    );
}

#[test]
fn a_list_of_flags_reserves_its_flags() {
    let findings = grotto().with_file("known", &text("flags.yaml")).check();
    let reserved: Vec<_> =
        findings.iter().filter_map(|finding| finding.strip_prefix("warning ReservedFlag ")).collect();
    assert_eq!(reserved, ["TstShtr", "Swhit", "TBox"]);
}

#[test]
fn a_table_of_actors_names_its_fields() {
    let grotto = grotto().with_file("actors", &text("actors.yaml"));
    assert_eq!(grotto.column("state=dark", "details"), json!(["doorflag=12 (0x0 10), mode=0 (dark)"]));
    assert_eq!(grotto.column("name=Swhit", "flags"), json!([["6:scene 12", "6:scene 13"]]));
    assert!(grotto.check().contains(&"warning BrokenIndex Item".into()));
    let added = grotto.edit("room=0", "add", "SwNew&low=2").unwrap();
    assert_eq!(added.column("name=SwNew&section=SOBJ", "params1"), json!([0xFFFF_FFFA_u32]));
}
