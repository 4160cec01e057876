use roomwright_core::Finding;
use serde_json::{Value, json};

use super::{check, codes, fixed};

/// A corridor of four pages.
const CORRIDOR: &str = "04600E08";
/// That corridor with a wall across its middle.
const DIVIDED: &str = "0A600E08E200D00FD10E";

/// A clean corridor with some keys changed; a value of "-" removes its key.
fn room(changes: Value) -> Value {
    let mut room = json!({
        "name": "A", "group": "V5_0", "enabled": true, "bitmask": "0F", "connections": "00FCFC00",
        "elevatorScreen": -1, "enemies": "01", "requirements": [], "sideviewData": CORRIDOR,
    });
    let keys = room.as_object_mut().unwrap();
    keys.extend(changes.as_object().unwrap().clone());
    keys.retain(|_, value| value != "-");
    room
}

fn pool(rooms: impl IntoIterator<Item = Value>) -> String {
    serde_json::to_string_pretty(&Vec::from_iter(rooms.into_iter().map(room))).unwrap()
}

fn one(changes: Value) -> String {
    pool([changes])
}

/// A segmented room, with changes to each half.
fn pair(first: Value, second: Value) -> String {
    let halves = [
        (json!({"linkedRoomName": "B", "connections": "00FCFCFC"}), first),
        (json!({"name": "B", "linkedRoomName": "A", "connections": "FCFCFC00", "enabled": false}), second),
    ];
    pool(halves.map(|(mut half, changes)| {
        half["sideviewData"] = DIVIDED.into();
        half.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        half
    }))
}

/// A corridor with a hole two columns wide in the middle of a page.
fn with_hole(page: usize, connections: &str, reversed: bool) -> String {
    let layout = format!("08600E08E{page}00B6F1");
    one(json!({"sideviewData": layout, "hasDrop": true, "connections": connections, "isUpDownReversed": reversed}))
}

/// The codes that a pool gets, and its text.
#[rustfmt::skip]
pub fn cases() -> Vec<(&'static str, String)> {
    let same = || json!({});
    vec![
        ("", one(same())),
        ("", one(json!({"enabled": false, "connections": "FCFCFCFC"}))),
        ("UnknownKey", one(json!({"tag": ["Expert"]}))),
        ("RepeatedKey", one(json!({"Enabled": true}))),
        ("MissingKey", one(json!({"enabled": "-"}))),
        ("MissingKey", one(json!({"group": "-"}))),
        ("NoSuchPalace", one(json!({"palaceNumber": 0}))),
        ("RefusedByRandomizer", format!("// ours\n{}", one(same()))),
        ("", one(json!({"author": "https://example.org/*,]"}))),
        ("EmptyRequirementChoice", one(json!({"requirements": ["GLOVE", []]}))),
        ("EmptyName", one(json!({"name": ""}))),
        ("DuplicateName", pool([same(), json!({"enabled": false})])),
        ("DuplicateGroupMismatch", one(json!({"duplicateGroup": "A"}))),
        ("DuplicateGroupMismatch", pool([same(), json!({"name": "B"})])),
        ("DuplicateGroupOverlap", pool([json!({"duplicateGroup": "A"}), json!({"name": "B", "duplicateGroup": "B"})])),
        // Bytes
        ("BadSideviewData", one(json!({"sideviewData": "06600E08"}))),
        ("BadSideviewData", one(json!({"sideviewData": "05600E0821"}))),
        ("BadSideviewData", one(json!({"mirrorSideviewData": "0460"}))),
        ("BadEnemyData", one(json!({"enemies": ""}))),
        ("BadEnemyData", one(json!({"enemies": "0278"}))),
        ("PageOverflow", one(json!({"sideviewData": "08600E08E300CF21"}))),
        ("PageOverflow", one(json!({"sideviewData": "06600E08C471"}))),
        ("PastEndOfRoom", one(json!({"sideviewData": "08200E08E3002400", "tags": ["NoMirror"]}))),
        ("UnknownObject", one(json!({"sideviewData": "06600E082406"}))),
        ("UnknownCollectable", one(json!({"sideviewData": "07600E08940F09", "hasItem": true}))),
        ("BackgroundMapInRegularRoom", one(json!({"sideviewData": "04600E0A", "connections": "00FCFCFC", "tags": ["NoMirror"]}))),
        ("", one(json!({"sideviewData": "04600E0A", "connections": "00FCFCFC", "tags": ["NoMirror"], "suppressWarning": ["BackgroundMapInCustomRoom"]}))),
        // Short rooms
        ("SinglePageRightExit", one(json!({"sideviewData": "04000E08"}))),
        ("ThreePageRightExit", one(json!({"sideviewData": "04400E08"}))),
        ("DownConnectorConflict", one(json!({"sideviewData": "08200E08B7F1F050", "connections": "0000FC00", "elevatorScreen": 0, "tags": ["NoMirror"]}))),
        ("ThreePageRightExit UpConnectorConflict", one(json!({"sideviewData": "0C400E0807D7F05001D72000", "connections": "00FC0000", "elevatorScreen": 0, "tags": ["NoMirror"]}))),
        // As the wiki page says
        ("ElevatorMissing RightExitInWrongByte", one(json!({"sideviewData": "04200E08", "connections": "0000FCFC"}))),
        ("ElevatorMissing RightExitInWrongByte", one(json!({"sideviewData": "04400E08", "connections": "00FC00FC"}))),
        ("DropInWrongByte DropTilesOutsideRange ElevatorMissing", with_hole(2, "00FC0000", false)),
        ("DropInWrongByte DropTilesOutsideRange", with_hole(2, "0000FC00", false)),
        ("DropOnOuterPage DropTilesOutsideRange OpenEdgeWithoutExit", with_hole(0, "00FCFC00", false)),
        // Segmented rooms
        ("", pair(same(), same())),
        ("LinkedRoomMissing", pair(json!({"linkedRoomName": "b"}), same())),
        ("LinkedOneWay", pair(same(), json!({"linkedRoomName": null}))),
        ("BothHalvesEnabled DuplicateGroupMismatch", pair(same(), json!({"enabled": true}))),
        ("HalvesDisagree", pair(same(), json!({"enemies": "037844"}))),
        ("HalvesDisagree ReversedWithoutDrop", pair(same(), json!({"isUpDownReversed": true}))),
        ("HalvesShareExit", pair(same(), json!({"connections": "00FCFCFC"}))),
        ("ItemInSecondHalf", pair(same(), json!({"hasItem": true}))),
    ]
}

#[test]
fn each_pool_gets_exactly_its_findings() {
    let found = cases().into_iter().map(|(expected, text)| (expected, codes(&text), text.replace(['\n', ' '], "")));
    let wrong: Vec<_> = found.filter(|(expected, found, _)| expected != found).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_fix_gives_the_text_that_was_meant() {
    let short = |connections| one(json!({"sideviewData": "04200E08", "connections": connections}));
    let clean = one(json!({}));
    for (typo, meant) in [
        (one(json!({"tag": ["Expert"]})), one(json!({"tags": ["Expert"]}))),
        (one(json!({"is_drop_zone": false})), one(json!({"isDropZone": false}))),
        (clean.replace("sideviewData", "sideviewDta"), clean.clone()),
        (clean.replace("\"enabled\"", "\"enabled \""), clean.clone()),
        (clean.replace("\n  }", ",\n  },"), clean.clone()),
        (clean.replace("  ", "\u{a0} "), clean.clone()),
        (one(json!({"sideviewData": "04 60 0E 08"})), clean.clone()),
        (one(json!({"sideviewData": "02600E08"})), clean.clone()),
        (one(json!({"group": "v4_4"})), clean.clone()),
        (one(json!({"requirements": null})), clean.clone()),
        (clean.replace("[]", r#"["glove", ["Jump", "DASH"]]"#), clean.replace("[]", r#"["GLOVE", ["JUMP", "DASH"]]"#)),
        (one(json!({"linkedRoomName": ""})), one(json!({"linkedRoomName": null}))),
        (one(json!({"palaceNumber": 8})), one(json!({"palaceNumber": null}))),
        (pair(json!({"linkedRoomName": "b"}), json!({})), pair(json!({}), json!({}))),
        (short("0000FCFC"), short("00FCFC00")),
        (with_hole(2, "00FC0000", false), with_hole(2, "00FC0000", true)),
        (with_hole(2, "0000FC00", false), with_hole(2, "00FC0000", true)),
        (with_hole(1, "00FC0000", true), with_hole(1, "0000FC00", false)),
    ] {
        assert_ne!(codes(&typo), "", "{typo}");
        assert_eq!(fixed(&typo), meant);
        assert_eq!(codes(&meant), "", "{meant}");
    }
}

#[test]
fn an_added_key_keeps_the_files_indent_and_line_ends() {
    let crlf = |changes| one(changes).replace('\n', "\r\n");
    assert_eq!(fixed(&crlf(json!({"elevatorScreen": "-"}))), {
        crlf(json!({"elevatorScreen": "-", "last": -1})).replace("last", "elevatorScreen")
    });
}

#[test]
fn what_has_no_one_safe_fix_is_left_alone() {
    for text in [
        format!("/* ours */{}", one(json!({}))),
        one(json!({"tag": "Expert"})),
        one(json!({"tag": ["Expert"], "tags": []})),
        one(json!({"sideviewData": "06600E08"})),
        with_hole(0, "00FCFC00", false),
    ] {
        assert_ne!(codes(&text), "");
        assert_eq!(fixed(&text), text);
    }
}

#[test]
fn a_room_written_as_the_wiki_page_says_is_told_how_it_would_be_read() {
    let findings = check(&one(json!({"sideviewData": "04200E08", "connections": "0000FCFC"})));
    let of = |code| findings.iter().find(|finding| finding.code() == code).unwrap();
    let message = &of("RightExitInWrongByte").message;
    assert_eq!(message, "its right exit is in byte 1, which the Randomizer reads as an elevator down");
    assert!(of("ElevatorMissing").remedy.as_ref().unwrap().contains("connection bytes first"));
}

#[test]
fn an_unreadable_room_hides_no_other() {
    let findings = check(&pool([json!({"connections": "00"}), json!({"name": "B", "enemies": "037104"})]));
    let found: Vec<_> = findings.iter().map(|finding| (finding.code(), finding.subject.as_str())).take(2).collect();
    assert_eq!(found, [("Unreadable", "A"), ("EnemyTooCloseToEntrance", "B")]);
    assert_eq!(findings.iter().map(Finding::line).take(2).collect::<Vec<_>>(), [Some(7), Some(20)]);
}

#[test]
fn findings_that_the_validator_gives_without_a_code_cannot_be_silenced() {
    assert_eq!(codes(&one(json!({"name": "", "suppressWarning": ["EmptyName"]}))), "EmptyName UnknownSuppression");
}

#[test]
fn a_no_break_space_is_left_alone_in_quotes_and_comments() {
    let text = format!("// \"\u{a0}\n{}", one(json!({"author": "a\"\u{a0}\\"})));
    assert_eq!(fixed(&format!("{text}\u{a0}")), format!("{text} "));
}

#[test]
fn a_repeated_name_gives_the_line_of_the_first_in_a_text() {
    let findings = check("\n\n\nroom \"A\"\n enabled no\nroom \"A\"\n enabled no");
    assert_eq!(findings[0].remedy.as_deref(), Some("rename this room, or the one that starts on line 4"));
}
