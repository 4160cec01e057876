use roomwright_core::{Error, Files, Refusal, Result};

use serde_json::json;

use crate::support::*;

const MEADOW_TEXT: &str = "text/Meadow/Meadow_stg_l0.arc.LZ.export/rarc/Meadow_r00.arc/dat/room.bzs.yaml";

fn export(bench: &Bench) -> Bench {
    Bench { path: "text".into(), ..bench.after(&bench.export("text").unwrap()) }
}

fn build(bench: &Bench) -> Result<Bench> {
    Ok(Bench { path: "built".into(), ..bench.after(&bench.build("built")?) })
}

#[test]
fn a_folder_of_archives_comes_back_byte_for_byte() {
    let example = Bench { path: "example".into(), ..Bench::example() };
    let built = build(&export(&example)).unwrap();
    let tree = |root: &str| {
        let paths = built.files.walk(root.as_ref()).unwrap();
        paths
            .iter()
            .map(|path| (path.strip_prefix(root).unwrap().to_owned(), built.files.read(path).unwrap()))
            .collect::<Vec<_>>()
    };
    assert_eq!(tree("built"), tree("example"));
}

#[test]
fn an_edit_of_an_archive_s_text_reaches_the_archive() {
    let text = export(&Bench { path: MEADOW.into(), ..Bench::example() });
    let text = text.rewritten("text/rarc/Meadow_r00.arc/dat/room.bzs.yaml", "itemid: 32", "itemid: 33");
    assert_eq!(text.column("itemid=33", "stage"), json!(["Meadow"]), "the text itself can be listed");
    assert_eq!(build(&text).unwrap().column("name=TBox", "itemid"), json!([33]));
    assert_fails(text.set("name=TBox", "itemid=1"), "is exported text");
}

#[test]
fn no_edit_of_the_text_is_overridden_in_silence() {
    let text = export(&Bench::room("SOBJ: [{name: Tubo, scenefid: 5}]"));
    let edited = |from, to| build(&text.rewritten("text", from, to));
    assert_eq!(
        edited("params1_rest: 0xFFFFFFFF", "params1_rest: 0x00000FF1").unwrap().column("", "params1"),
        json!([0x51])
    );
    assert_fails(
        edited("params1_rest: 0xFFFFFFFF", "params1_rest: 0xFFFFF07F"),
        "the bits of `scenefid` must stay ones",
    );
    assert_fails(edited("scenefid: 5", "scenefid: 500"), "text:10: 500 does not fit scenefid");
    assert_fails(edited("name: Tubo", "name: TBox"), "no field `scenefid`");
    assert_fails(edited("posy: 0", "posx: 1"), "`posx` is given twice");
    assert_fails(edited("version: 2", "version: 3"), "install a later Roomwright");
}

#[test]
fn an_export_beside_its_file_is_not_counted_twice() {
    let room = Bench::at(Files::memory().with("S/F000_r00.bzs", bzs("SOBJ: [{name: A}]")), "S");
    let both = room.after(&room.export("S").unwrap());
    let edited = both.set("name=A", "posx=1").unwrap();
    assert_eq!(edited.column("", "file"), json!(["F000_r00.bzs"]));
    assert_eq!(export(&edited).column("", "posx"), json!([1.0]));
}

#[test]
fn an_export_to_a_folder_never_replaces_an_edited_one() {
    let text = export(&Bench::example()).rewritten(MEADOW_TEXT, "itemid: 32", "itemid: 33");
    assert_fails(text.files.check_changes(&Bench::example().export("text").unwrap()), "this would replace");
}

#[test]
fn one_file_s_text_does_not_take_its_archive_s_place() {
    let text =
        Bench { path: "text/dat/stage.bzs.yaml".into(), ..export(&Bench { path: MEADOW.into(), ..Bench::example() }) };
    let error = text.files.check_changes(&text.build(MEADOW).unwrap()).unwrap_err();
    assert!(matches!(error, Error::Refused(Refusal::WouldReplace { .. })), "{error}");
}

#[test]
fn a_tag_comes_back_whatever_yaml_would_make_of_it() {
    for tag in [b"OB\n ", b"OB \t", b"OB\r\n", b"NULL", b"TRUE", b"NO  "].map(hex::encode) {
        let room = Bench::room(&format!("\"hex:{tag}\": {{count: 1, bytes: \"01020304\"}}"));
        assert_eq!(build(&export(&room)).unwrap().bytes(), room.bytes());
    }
}
