//! `export` and `build` over files that exist: nobody's work is lost.

use roomwright_core::{Error, Files, OnConflict, Refusal, Result, Verbs};
use roomwright_skyward::{Archive, StageFormat, lz11};
use serde_json::json;

use crate::support::*;

const CHEST: &str = "name=TBox&stage=Meadow";

/// Stages that were exported to `text`, and the file there that holds Meadow's chest.
struct Exported {
    stages: Bench,
    room_text: &'static str,
}

impl Exported {
    fn new(stages: Bench, room_text: &'static str) -> Self {
        Self { stages: stages.committed(stages.export("text")).unwrap(), room_text }
    }

    fn folder() -> Self {
        Self::new(Bench::example(), "text/Meadow/Meadow_stg_l0.arc.LZ.export/rarc/Meadow_r00.arc/dat/room.bzs.yaml")
    }

    fn each_form() -> [Self; 4] {
        let loose = |path| Bench::at(Files::memory().with("S/Meadow_r00.bzs", meadow_room()), path);
        [
            Self::folder(),
            Self::new(Bench::example().to(MEADOW), "text/rarc/Meadow_r00.arc/dat/room.bzs.yaml"),
            Self::new(loose("S"), "text/Meadow_r00.bzs.yaml"),
            Self::new(loose("S/Meadow_r00.bzs"), "text"),
        ]
    }

    fn edit_text(&mut self, from: u8, to: u8) {
        self.stages = self.stages.rewritten(self.room_text, &format!("itemid: {from},"), &format!("itemid: {to},"));
    }

    fn set(&mut self, conditions: &str, assignments: &str) {
        self.stages = self.stages.set(conditions, assignments).unwrap();
    }

    fn put(&mut self, path: &str, content: Option<&[u8]>) {
        self.stages.files.put(path, content.map(Into::into));
    }

    fn build(&mut self, on_conflict: OnConflict) -> Result<()> {
        let changes = StageFormat::build(&self.stages.to("text").input(), self.stages.path.as_ref(), on_conflict);
        self.stages.committed(changes).map(|stages| self.stages = stages)
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.stages.files.read(path.as_ref()).ok()
    }
}

#[test]
fn editing_and_building_again_and_again_needs_no_force() {
    for mut work in Exported::each_form() {
        let file = work.stages.stages().files.last().unwrap().bzs.to_bytes();
        for (from, to) in [(32, 33), (33, 34), (34, 32)] {
            work.edit_text(from, to);
            work.build(OnConflict::Refuse).unwrap();
            assert_eq!(work.stages.column(CHEST, "itemid"), json!([to]));
            assert!(work.stages.to("text").build(&work.stages.path).unwrap().is_empty());
        }
        assert_eq!(work.stages.stages().files.last().unwrap().bzs.to_bytes(), file);
    }
}

#[test]
fn a_stale_export_keeps_a_later_change_or_is_refused() {
    for mut work in Exported::each_form() {
        work.set(CHEST, "posy=7");
        work.build(OnConflict::Refuse).unwrap();
        assert_eq!(work.stages.column(CHEST, "posy"), json!([7.0]));

        work.edit_text(32, 33);
        let error = work.build(OnConflict::Refuse).unwrap_err();
        assert!(matches!(&error, Error::Refused(Refusal::Conflicts { conflicts, .. }) if conflicts.len() == 1));
        assert!(error.to_string().contains("Meadow_r00"), "{error}");
        work.build(OnConflict::TakeExport).unwrap();
        assert_eq!(work.stages.column(&format!("{CHEST}&posy!=7"), "itemid"), json!([33]));
    }
}

#[test]
fn changes_to_different_members_of_an_archive_are_both_kept() {
    for on_conflict in [OnConflict::Refuse, OnConflict::TakeExport] {
        let mut work = Exported::folder();
        work.set("section=STIF", "byte1=9");
        work.edit_text(32, 33);
        work.build(on_conflict).unwrap();
        assert_eq!(work.stages.column("section=STIF", "byte1"), json!([9, 9]));
        assert_eq!(work.stages.column(CHEST, "itemid"), json!([33]));
    }
}

#[test]
fn undoing_an_edit_restores_another_packer_s_bytes() {
    let packed = [Bench::example().to(MEADOW).bytes(), b"padding".into()].concat();
    let archive = Bench::at(Files::memory().with("Meadow_stg_l0.arc.LZ", &packed), "Meadow_stg_l0.arc.LZ");
    let mut work = Exported::new(archive, "text/rarc/Meadow_r00.arc/dat/room.bzs.yaml");
    for (from, to) in [(32, 33), (33, 32)] {
        work.edit_text(from, to);
        work.build(OnConflict::Refuse).unwrap();
    }
    assert_eq!(work.stages.bytes(), packed);
}

#[test]
fn files_that_either_side_added_or_removed_are_merged() {
    let mut stages = Bench::example();
    stages.files = stages.files.with("example/Stage/a.txt", "a").with("example/Stage/b.txt", "b");
    let mut work = Exported::new(stages, "");
    work.put("example/Stage/a.txt", None);
    work.put("example/Stage/theirs.bzs", Some(&bzs("")));
    work.put("text/b.txt", None);
    work.put("text/ours.txt", Some(b"first"));
    work.stages.files.walk("text/Grotto".as_ref()).unwrap().iter().for_each(|path| work.stages.files.put(path, None));
    work.build(OnConflict::Refuse).unwrap();
    work.put("text/ours.txt", Some(b"second"));
    work.build(OnConflict::Refuse).unwrap();
    let paths = work.stages.files.walk("example/Stage".as_ref()).unwrap();
    let names: Vec<_> = paths.iter().map(|path| path.file_name().unwrap()).collect();
    assert_eq!(names, ["Meadow_stg_l0.arc.LZ", "ours.txt", "theirs.bzs"]);
    assert_eq!(work.read("example/Stage/ours.txt").unwrap(), b"second");

    work.put("example/Stage/ours.txt", Some(b"changed"));
    work.put("text/ours.txt", None);
    assert_fails(work.build(OnConflict::Refuse), "ours.txt: \"changed after the export\" against none");
}

#[test]
fn an_edit_of_an_archive_that_was_removed_is_a_conflict() {
    let mut work = Exported::folder();
    work.put(MEADOW, None);
    work.build(OnConflict::Refuse).unwrap();
    assert_eq!(work.read(MEADOW), None);
    work.edit_text(32, 33);
    assert_fails(work.build(OnConflict::Refuse), "conflict");
    work.build(OnConflict::TakeExport).unwrap();
    assert_eq!(work.stages.column(CHEST, "itemid"), json!([33]));
}

#[test]
fn a_replaced_copy_of_an_archive_replaces_the_archive_only_when_forced() {
    let mut work = Exported::folder();
    let unpacked = lz11::unpack(&work.read(MEADOW).unwrap()).unwrap();
    let mut archive = Archive::read(&unpacked).unwrap();
    archive.put("oarc/Pot.arc", b"pot".into());
    work.put("text/Meadow/Meadow_stg_l0.arc.LZ.export/archive.original", Some(&archive.to_bytes()));
    assert_fails(work.build(OnConflict::Refuse), "this would replace");
}

#[test]
fn another_target_is_a_new_output_and_leaves_the_export_alone() {
    for mut work in Exported::each_form() {
        let text = work.stages.to("text");
        let changes = text.build("other").unwrap();
        assert!(changes.iter().all(|(path, _)| path.starts_with("other")));
        work.stages = work.stages.after(&changes);
        work.edit_text(32, 33);
        let text = work.stages.to("text");
        assert_fails(text.committed(text.build("other")), "this would replace");
    }
}

#[test]
fn an_export_replaces_an_earlier_one_until_someone_edits_that() {
    for mut work in Exported::each_form() {
        work.set(CHEST, "itemid=40");
        work.stages = work.stages.committed(work.stages.export("text")).unwrap();
        work.edit_text(40, 41);
        assert_fails(work.stages.committed(work.stages.export("text")), "this would replace");
        work.build(OnConflict::Refuse).unwrap();
        assert_eq!(work.stages.column(CHEST, "itemid"), json!([41]));
    }
}

#[test]
fn a_patch_list_replaces_only_an_unedited_patch_list() {
    let old = Bench::example();
    let list = |value: &str| {
        StageFormat::diff_to(&old.input(), &old.set(CHEST, value).unwrap().input(), &filter(""), "list.yaml".as_ref())
    };
    let written = old.committed(list("itemid=1")).unwrap().committed(list("itemid=2")).unwrap();
    let text = written.files.text("list.yaml".as_ref()).unwrap();
    assert_eq!(old.patch(text.text()).unwrap().column(CHEST, "itemid"), json!([2]));
    assert_fails(written.rewritten("list.yaml", "Change", "Fix").committed(list("itemid=3")), "this would replace");
}

#[test]
fn an_edit_applies_only_to_the_bytes_that_it_read() {
    for work in Exported::each_form() {
        let (first, second) = (work.stages.stages(), work.stages.set(CHEST, "posy=7").unwrap());
        let mut edited = first.clone();
        let chest = roomwright_skyward::Selection::new(&first, &filter(CHEST)).unwrap();
        edited.set(&chest, &["itemid=4".parse().unwrap()]).unwrap();
        assert_fails(second.committed(edited.changes(&second.files)), "another program changed");
    }
}

#[test]
fn a_record_cannot_name_a_file_outside_the_folder() {
    let mut work = Exported::folder();
    work.stages = work.stages.rewritten("text/export.source", "\"Grotto/Grotto_stg_l0.arc.LZ\"", "../patches.yaml");
    assert_fails(work.build(OnConflict::Refuse), "this path leads out of the folder");
}

#[test]
fn version_2_builds_over_its_source_in_any_encoding() {
    let text = include_str!("../fixtures/version-2/room.bzs.yaml").replace("\r\n", "\n");
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.replace('\n', "\r").into(), text.into_bytes(), windows.into(), utf16] {
        let export = Bench::at(Files::memory().with("text", bytes), "text");
        let stages = export.after(&export.build("Meadow_r00.bzs").unwrap()).to("Meadow_r00.bzs");
        let mut work = Exported { stages, room_text: "text" };
        for (from, to) in [(32, 33), (33, 34)] {
            work.edit_text(from, to);
            work.build(OnConflict::Refuse).unwrap();
        }
        assert_eq!(work.stages.column(CHEST, "itemid"), json!([34]));
    }
}

#[test]
fn a_folder_s_stored_record_is_read() {
    let room = "{format: roomwright-stage, version: 1, sections: {PLY: [{entrance_id: 1}]}}";
    let files = Files::memory().with("text/export.source", include_str!("../fixtures/version-2/export.source"));
    let stages = Bench::at(files.with("text/A_r00.bzs.yaml", room).with("S/A_r00.bzs", bzs("PLY: [{}]")), "S");
    let mut work = Exported { stages, room_text: "" };
    work.build(OnConflict::Refuse).unwrap();
    assert_eq!(work.stages.column("section=PLY", "entrance_id"), json!([1]));
}

#[test]
fn a_hand_written_text_is_a_new_output_in_any_layout() {
    let files = Files::memory().with("room.bzs", meadow_room());
    for text in [
        "# Mine\nsections:\nformat: roomwright-stage\nversion: 1",
        "{format: roomwright-stage, version: 1,\nsections: {}}",
    ] {
        let text = Bench::at(files.clone().with("text", text), "text");
        assert_fails(text.committed(text.build("room.bzs")), "this would replace");
    }
}
