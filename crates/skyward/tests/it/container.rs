use proptest::prelude::*;
use roomwright_core::Source;
use roomwright_skyward::{
    Actors, Bzs,
    bzs::{Layer, Placement, Tag},
    text,
};

use crate::support::*;

fn node(tag: &[u8; 4], count: i16, offset: i32) -> Vec<u8> {
    [&tag[..], &count.to_be_bytes(), &[0xFF; 2], &offset.to_be_bytes()].concat()
}

fn through_text(bzs: &Bzs) -> Vec<u8> {
    let actors = Actors::built_in();
    text::build(&Source::new("x.yaml", text::export(bzs, &actors)), &actors).unwrap().to_bytes()
}

#[test]
fn a_file_is_laid_out_as_the_game_s_are() {
    let empty_slot = [0, 0, 0xFF, 0xFF, 0, 0, 0, 0];
    let object = hex::decode(
        "FFFFFF5F FFFFFFFF 3F800000 00000000 C0000000 0000 4000 0000 FC00 5475626F00000000".replace(' ', ""),
    );
    let mut expected = [
        node(b"V001", 1, 12),
        node(b"LAY ", 29, 12),
        vec![0, 2, 0xFF, 0xFF, 0, 0, 0, 29 * 8],
        empty_slot.repeat(28),
        node(b"OBJN", 1, 24),
        node(b"OBJ ", 1, 20),
        b"\0\x02Tubo\0\xFF".into(),
        object.unwrap(),
    ]
    .concat();
    expected.resize(352, 0xFF);
    assert_eq!(bzs("LAY: {0: {OBJ: [{name: Tubo, posx: 1, posz: -2, angley: 0x4000, scenefid: 0xF5}]}}"), expected);
}

#[test]
fn every_layer_and_both_sizes_of_object_are_read() {
    let layers: Vec<_> =
        (0..29).map(|n| format!("{n}: {{OBJ: [{{name: A, posx: {n}}}], STAG: [{{name: B, sizez: {n}}}]}}")).collect();
    let room = Bench::room(&format!("SOBJ: [{{name: C}}], LAY: {{{}}}", layers.join(", ")));
    assert_eq!(room.list("").len(), 59);
    assert_eq!(room.column("layer=28", "name"), serde_json::json!(["A", "B"]));
    assert_eq!(room.column("sizez=17", "layer"), serde_json::json!([17]));
    assert_eq!(room.column("layer=root", "name"), serde_json::json!(["C"]));
}

#[test]
fn unknown_sections_gaps_and_order_survive_an_edit() {
    // The bodies are in reverse order, with bytes between and after them.
    let file = [
        node(b"V001", 2, 12),
        node(b"LYSE", 1, 40),
        node(b"xyz!", 3, 12),
        b"unknown bytes...".into(),
        vec![0, 5, 0, 1],
        b"tail".into(),
    ];
    let file = file.concat();
    let mut bzs = Bzs::read(&file).unwrap();
    assert_eq!((bzs.to_bytes(), through_text(&bzs)), (file.clone(), file));
    bzs.section_or_new(Layer::Root, Tag::LYSE, Placement::Usual).push(&[9, 9, 9, 9]).unwrap();
    assert!(bzs.to_bytes().ends_with(b"unknown bytes...\0\x05\0\x01\x09\x09\x09\x09tail"));
}

#[test]
fn floats_and_names_that_are_not_ordinary_keep_their_bits() {
    let bytes =
        bzs(r#"EVNT: [{name: 開始}], LAY: {0: {OBJ: [{name: "hex:41004200", posx: "hex:7FC00001", posy: -0.0}]}}"#);
    assert!(bytes.windows(4).any(|four| four == b"\x8A\x4A\x8E\x6E"));
    assert!(bytes.windows(8).any(|eight| eight == [0x7F, 0xC0, 0, 1, 0x80, 0, 0, 0]));
    assert_eq!(through_text(&Bzs::read(&bytes).unwrap()), bytes);
}

#[test]
fn a_truncated_file_is_refused_with_an_offset() {
    let bytes = meadow_room();
    let content = bytes.iter().rposition(|&byte| byte != 0xFF).unwrap() + 1;
    for length in 0..content {
        assert!(Bzs::read(&bytes[..length]).unwrap_err().offset <= length);
    }
}

#[test]
fn offsets_out_of_range_and_cycles_are_refused() {
    let fault = |nodes: &[Vec<u8>]| Bzs::read(&[nodes.concat(), vec![0; 300]].concat()).unwrap_err();
    let far = fault(&[node(b"V001", 1, 12), node(b"OBJ ", 1, i32::MAX - 3)]);
    assert_eq!((far.offset, far.message.contains("outside the file")), (20, true));
    assert!(fault(&[node(b"V001", 1, 0)]).message.contains("cycle"));
    assert!(fault(&[node(b"V001", 1, 12), node(b"OBJ ", 1, 0)]).message.contains("cycle"));
    assert!(
        fault(&[node(b"V001", 1, 12), node(b"LAY ", 29, 12), node(b"    ", 1, -12)[4..].into()])
            .message
            .contains("cycle")
    );
    assert!(fault(&[node(b"V001", -1, 12)]).message.contains("negative"));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn whatever_is_read_comes_back_exactly(
        edits in prop::collection::vec((0..500usize, any::<u8>()), 1..4),
        cut in 0..40usize,
    ) {
        let mut bytes =
            bzs("RMPL: [{room: 1, related: [2]}], LYSE: [], LAY: {0: {OBJS: [{name: TBox}]}, 2: {ARCN: [a, b]}}");
        for (at, byte) in edits {
            let at = at % bytes.len();
            bytes[at] = byte;
        }
        bytes.truncate(bytes.len() - cut.saturating_sub(30));
        if let Ok(bzs) = Bzs::read(&bytes) {
            prop_assert_eq!(&bzs.to_bytes(), &bytes);
            prop_assert_eq!(through_text(&bzs), bytes);
        }
    }
}
