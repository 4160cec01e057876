//! Input past a limit is refused before the work that it asks for.

use roomwright_core::{Files, Result, Source, Verbs};
use roomwright_skyward::{Actors, Archive, Bzs, StageFormat, Stages, archive, bzs, lz11, text};
use serde_json::json;

use crate::support::*;

fn build(sections: &str) -> Result<Bzs> {
    let yaml = format!("{{format: roomwright-stage, version: 1, sections: {{{sections}}}}}");
    text::build(&Source::new("room.yaml", yaml), &Actors::built_in())
}

fn table(yaml: String) -> Result<()> {
    Actors::default().add(&Source::new("actors.yaml", yaml))
}

fn many(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[test]
fn a_bzs_has_a_size_a_number_of_sections_and_a_length_of_names() {
    let mut bytes = meadow_room();
    bytes.resize(bzs::MAX_BYTES, 0xFF);
    assert_eq!(Bzs::read(&bytes).unwrap().to_bytes(), bytes);
    let full = Bench::at(Files::memory().with("a.bzs", &bytes), "a.bzs");
    assert_fails(full.edit("", "add", "Tubo"), "nothing was written, because a.bzs would be invalid");
    bytes.push(0xFF);
    assert_fails(Bzs::read(&bytes), "over the limit of 1 MiB");

    let wide = [&b"V001\x01\x01\xFF\xFF\0\0\0\x0C"[..], &[0; 257 * 12]].concat();
    assert_fails(Bzs::read(&wide), "257 sections is over the limit");
    assert_fails(build(&"WHAT: {count: 0, bytes: ''}, ".repeat(257)), "at most 256 sections");

    let mut long = bzs(&format!("ARCN: [{}, b]", "a".repeat(255)));
    let between = long.windows(2).position(|pair| pair == b"\0b").unwrap();
    long[between] = b'a';
    assert_fails(Bzs::read(&long), "longer than 255 bytes");
    assert_fails(build(&format!("ARCN: [{}]", "a".repeat(256))), "at most 255 bytes");
    assert_fails(build("OBJ: {count: 0x7FFFFFFFFFFFFFFF, bytes: ''}"), "does not match `count`");
}

#[test]
fn objects_without_ids_take_the_gaps_once_the_top_is_reached() {
    let room = Bench::room("SOBJ: [{name: A, id: 1021}, {name: A, id: 0}, {name: B}, {name: B}, {name: B}]");
    assert_eq!(room.column("name=B", "serial"), json!([1022, 1, 2]));
    assert_fails(build(&format!("SOBJ: [{}]", "{name: A},".repeat(1024))), "all 1023 serials are taken");
}

#[test]
fn an_archive_has_a_number_of_members_and_of_rooms() {
    let mut bytes = Archive::new().to_bytes();
    bytes[40..44].copy_from_slice(&(archive::MAX_MEMBERS as u32 + 1).to_be_bytes());
    bytes.resize(1 << 20, 0);
    assert_fails(Archive::read(&bytes), "16385 members are over the limit");
    for (folder, ending, count) in [("rarc", "arc", 129), ("dat", "bzs", 1025)] {
        let mut crowded = Archive::new();
        (0..count).for_each(|number| crowded.put(&format!("{folder}/{number}.{ending}"), Vec::new()));
        assert_fails(Stages::open(&Files::memory().with("a.arc", crowded.to_bytes()), "a.arc"), "more than 128 rooms");
    }
    let mut dots = Archive::new();
    dots.put(".. /x", Vec::new());
    assert_fails(Archive::read(&dots.to_bytes()), "could lead out");
}

#[test]
fn packed_data_may_yield_far_more_than_is_usual() {
    let data: Vec<u8> = (0..12).flat_map(|byte| vec![byte; 300_000]).collect();
    assert!(lz11::unpack(&lz11::pack(&data)).unwrap() == data);
    let mut boastful = [&b"\x11\0\0\0\0\0\0\x10"[..], &[0; 20_000]].concat();
    assert_fails(lz11::unpack(&boastful), "ends before the 268435456 bytes");
    boastful[4] = 1;
    assert_fails(lz11::unpack(&boastful), "over the limit of 256 MiB");
}

#[test]
fn yaml_has_a_size_and_anchors_count_as_aliases_do() {
    assert_fails(table("#".repeat((16 << 20) + 1)), "larger than 16 MiB");
    let nested = many(20, |level| format!("&a{level} [")) + &"x".repeat(100_000) + &"]".repeat(20);
    assert_fails(table(nested), "aliases make this file too large");
}

#[test]
fn a_table_of_actors_has_a_number_of_fields_and_families() {
    assert_fails(
        table(format!("A: {{{}}}", many(65, |field| format!("f{field}: {}, ", field + 1)))),
        "at most 64 fields",
    );
    assert_fails(table(many(65, |family| format!("F{family}: {{family: true}}\n"))), "over 64 families");
    assert_fails(table(format!("A: {{f: {{mask: 1, also: [{}]}}}}", many(17, |n| format!("n{n},")))), "at most 16");
    let family = format!("F: {{family: true, f: {{mask: 1, values: [{}]}}}}\n", "v".repeat(1 << 20));
    assert_fails(table(family + &many(40, |heir| format!("F{heir}:\n"))), "too large");
}

#[test]
fn lists_name_a_number_of_flags() {
    let bench = Bench::example().with_file("known", &format!("story: [{}]", "0-1200,".repeat(84)));
    assert_fails(StageFormat::check(&bench.input()), "more than 100000 flags");
}

#[test]
fn a_small_file_cannot_ask_for_a_huge_picture() {
    let paths = format!("PATH: [{}], PNT: [{}]", "{pnt_total_count: 500},".repeat(401), "{},".repeat(500));
    assert_fails(StageFormat::draw(&Bench::room(&paths).input()), "more than 200000 points");
    let exits = Bench::room(&format!("SCEN: [{}]", many(2000, |stage| format!("{{name: S{stage}}},"))));
    assert_fails(StageFormat::draw(&exits.with("exits", "").input()), "more than 2000 stages");
}

#[test]
fn a_patch_goes_on_after_a_name_did_not_fit() {
    let names = many(254, |name| format!("{name:a>255}, "));
    let room = Bench::room(&format!("LAY: {{0: {{OBJN: [{names}]}}}}"));
    let list = "Test:
      - {type: objadd, room: 0, layer: 0, objtype: OBJ, object: {name: A}}
      - {type: objadd, room: 0, layer: 0, objtype: OBJ, object: {name: B}}
      - {type: objdelete, room: 0, layer: 0, objtype: OBJ, index: 0}";
    assert_fails(room.patch(list), "OBJN cannot hold so many names");
}
