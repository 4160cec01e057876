use roomwright_core::{Input, report::apply_fixes, testing};
use serde_json::json;

use crate::support::*;

fn sound() -> Game {
    Game::row(3).goal(2, &[])
}

/// For each check: a game with the fault, and part of the finding's message or remedy.
fn cases() -> Vec<(&'static str, Game, &'static str)> {
    let door = |fields| merged(json!({"type": "door", "name": "gate", "open": false}), fields);
    let larder =
        |fields| sound().file("inventories/a.json", merged(json!({"name": "larder", "items": [plain("ham")]}), fields));
    let presets = |game: Game| game.file("presets.json", json!({"presets": [{"type": "room", "name": "cave"}]}));
    let words = |text| sound().file("main_command_words.txt", text);
    let mut bare = sound();
    bare.map["default-side-horizontal"].take();
    vec![
        ("FieldRequired", sound().items(0, [json!({"type": "key", "name": "k", "weight": 1})]), "`code` is missing"),
        ("InvalidFieldValue", sound().items(0, [item("ham", json!({"weight": "1,5"}))]), "with a decimal point"),
        ("InvalidFieldValue", sound().items(0, [item("ham", json!({"type": "fod"}))]), "did you mean `food`?"),
        ("BadCoordinates", sound().room(1, json!({"coords": "2,0,4.5,0.5"})), "not 4"),
        ("PlaceOffGrid", sound().side(1, json!({"type": "room", "name": "gate"})), "should the type be door or wall?"),
        ("UnresolvedName", larder(json!({})).room(0, json!({"inventory": "Larder"})), "did you mean `larder`?"),
        ("UnresolvedName", sound().items(0, [plain("lamp")]).goal(2, &["lmap"]), "did you mean `lamp`?"),
        (
            "UnresolvedName",
            sound().items(0, [plain("lamp")]).triggers(json!([{"use": "lamp", "after": ["lit"]}])),
            "flag",
        ),
        ("NameDefinedTwice", sound().file("maps/twin.json", json!({"name": "Row"})), "maps/row.json"),
        ("NoRoomAtCoordinates", sound().goal(7, &[]), "the nearest room is at 2.5,0.5,0.5"),
        ("DescriptionWithoutKey", sound().room(0, json!({"descriptions": ["Dark."]})), "has no key"),
        (
            "UnknownAdventureField",
            sound().room(0, json!({"description": ["short:Dark."]})),
            "did you mean `descriptions`?",
        ),
        ("UnknownAdventureField", sound().room(0, json!({"descriptions": ["shrot:Dark."]})), "did you mean `short`?"),
        ("LooseSpelling", sound().lock(1, "a ").items(0, [key("k", "a")]), "did you mean `a`?"),
        ("LooseSpelling", sound().with(json!({"Title": "T"})), "`title`"),
        ("FieldGivenTwice", sound().file("presets.json", r#"{"presets": [], "presets": []}"#), "given again"),
        ("FieldOfOtherType", sound().room(0, json!({"locked": true})), "belongs to the type `door`"),
        (
            "IgnoredBesidePreset",
            presets(sound().place(json!({"preset": "cave", "coords": cell(3), "name": "den"}))),
            "`name`",
        ),
        ("DescriptionsNotAList", sound().room(0, json!({"descriptions": "short:Dark."})), "not a list"),
        ("CommentInGameFile", sound().file("presets.json", "{} // none"), "not JSON"),
        ("ByteOrderMarkInGameFile", sound().file("presets.json", "\u{feff}{}"), "original engine cannot read"),
        ("GameFileMisnamed", sound().file("maps/cave.json.txt", "{}"), "rename it to maps/cave.json"),
        ("GameFileMisnamed", sound().file("inventory/a.json", "{}"), "rename it to inventories/a.json"),
        ("InvalidFieldValue", sound().room(1, json!({"name": "é".repeat(501)})), "limit of 500 characters"),
        ("MeterValueOutOfRange", sound().items(0, [item("pan", json!({"type": "weapon", "damage": 4}))]), "is 4"),
        ("ContradictoryLock", sound().side(1, door(json!({"locked": true}))), "without a code"),
        ("InventoryOverweight", larder(json!({"maxWeight": 0.5})), "weigh 1 kg"),
        (
            "CoordinatesListedTwice",
            sound().place(json!({"type": "room", "name": "den", "coords": cell(1)})),
            "earlier `room 1`",
        ),
        ("NoGoal", Game::row(1), "add `goal`"),
        ("AdventureUnwinnable", sound().lock(1, "a").items(2, [key("k", "a")]), "behind that same door"),
        (
            "TriggerNeverFires",
            sound().triggers(json!([{"say": "hi", "sets": ["a"], "after": ["a"]}])),
            "must be prepared",
        ),
        (
            "TriggerNeverFires",
            sound().triggers(json!([{"say": "hi", "sets": ["a"], "repeat": true}, {"say": "hi", "text": "Hi."}])),
            "the trigger at triggers/all.json:2 is always chosen instead",
        ),
        (
            "TriggerNeverFires",
            sound().triggers(json!([
                {"say": "a", "sets": ["a"], "unless": [{"flag": "b"}]},
                {"say": "b", "sets": ["b"], "unless": [{"flag": "a"}]},
                {"say": "c", "sets": ["c"], "after": ["a", "b"]},
            ])),
            "every order of play was searched",
        ),
        ("UnresolvedName", sound().room(1, json!({"darkIf": [{"flag": "night"}]})), "no trigger sets the flag `night`"),
        ("EndingOutOfReach", sound().with(json!({"endings": [{"name": "sad"}]})), "no trigger has it in `ends`"),
        (
            "FullScoreOutOfReach",
            sound().with(json!({"maxScore": 2})).triggers(json!([{"say": "hi", "score": 1}])),
            "too few points",
        ),
        ("PhaseMismatch", Game::row(3).phase("one", 1, at(2)), "starts at the first phase's checkpoint"),
        ("ListedWallMayOpen", sound().side(1, json!({"type": "wall", "name": "wall"})), "joining room 0 and room 1"),
        ("PointlessLock", sound().lock(1, "a").link(0, 2, json!({})), "also connected"),
        ("DoorToNowhere", sound().side(3, door(json!({}))), "no room behind it"),
        ("LinkHidesExit", sound().link(0, 2, json!({"side": "east"})), "replaces the exit east"),
        ("AirlockWithoutHatch", sound().room(1, json!({"name": "airlock"})), "no hatch"),
        ("UndefinedSides", bare, "in 3 rooms"),
        ("RoomOutOfReach", Game::row(4).wall(2), "nor can 1 room beyond it"),
        ("DeathOnlyInProse", sound().room(1, json!({"descriptions": ["short:You fell. You died."]})), "does not kill"),
        (
            "SharedInventory",
            larder(json!({})).room(0, json!({"inventory": "larder"})).room(1, json!({"inventory": "larder"})),
            "with room 0",
        ),
        ("KeyFitsNoDoor", sound().lock(1, "gate").items(0, [key("k", "Gate")]), "did you mean `gate`?"),
        ("LockWithoutKey", sound().lock(1, "gate"), "no key has the door's code"),
        ("NoLookText", sound().side(1, door(json!({"descriptions": ["short:Oak."]}))), "no `look`"),
        ("NoLocationText", sound().items(0, [item("ham", json!({"descriptions": []}))]), "location"),
        (
            "CharacterMisplaced",
            sound().character("Ann", 0, json!({"start": cell(1), "end": cell(2)})),
            "outside the box",
        ),
        ("UnusedInventory", larder(json!({})), "nothing uses"),
        ("UnusedMapOrPhase", sound().file("maps/draft.json", json!({"name": "Draft"})), "leads to this map"),
        ("UnusedPreset", presets(sound()), "nothing uses"),
        ("WordListMistake", words("west:w,Move westGo west\n"), "comma is probably missing after `Move west`"),
        ("WordListMistake", words("drop:dump, ditch\n"), "extra space"),
        ("WordListMistake", words("drop:bin\ndestroy:bin\n"), "already a synonym of `drop`"),
        ("WordListMistake", words("dorp:bin\n"), "did you mean `drop`?"),
    ]
}

#[test]
fn each_check_finds_its_fault_at_a_line_and_spares_a_sound_game() {
    assert!(sound().findings().is_empty(), "{:?}", sound().findings());
    let cases = cases();
    for (code, game, part) in &cases {
        let findings = game.findings();
        let finding = findings
            .iter()
            .find(|finding| finding.code() == *code)
            .unwrap_or_else(|| panic!("no {code} in {findings:#?}"));
        assert_has(&finding.to_string(), part);
        assert!(finding.line().is_some() || *code == "GameFileMisnamed");
    }
    for check in AdventureFormat.checks() {
        assert!(cases.iter().any(|(code, ..)| *code == check.code), "{} has no test", check.code);
    }
}

/// `ROOMWRIGHT_BLESS=1` writes the snapshot again.
#[test]
fn the_messages_are_as_reviewed() {
    let own_findings =
        |(code, game, _): (&str, Game, &str)| game.findings().into_iter().find(|finding| finding.code() == code);
    let findings: Vec<_> = cases().into_iter().filter_map(own_findings).collect();
    testing::assert_check_messages("crates/adventure/tests/snapshots/checks.txt", &AdventureFormat.checks(), &findings);
}

#[test]
fn drafts_and_backups_are_not_taken_for_typos() {
    let names = ["game2.json", "maps2/row.json", "maps/row.json.bak", "_presets.json", "walkthrough.txt"];
    assert!(names.into_iter().fold(sound(), |game, name| game.file(name, "{}")).findings().is_empty());
}

#[test]
fn a_finding_points_at_its_field() {
    let game = sound().lock(1, "gate");
    let line = game.findings().iter().find(|finding| finding.code() == "LockWithoutKey").unwrap().line().unwrap();
    assert_eq!(format!("{:#}", game.map).lines().nth(line - 1).unwrap().trim(), "\"code\": \"gate\",");
}

#[test]
fn fixes_remove_their_findings() {
    let game = sound()
        .room(0, json!({"description": ["short:Dark."]}))
        .room(1, json!({"descriptions": "short:Dim.", "type": "Room"}));
    let game = game.file("main_command_words.txt", "west:w, left,Move westGo west\n");
    let (findings, mut files) = (game.findings(), game.files());
    let (changes, mended) = apply_fixes(&findings);
    files.apply(&changes);
    assert_eq!(mended.len(), 5);
    assert!(AdventureFormat::check(&Input::new(&files, FOLDER)).unwrap().is_empty());
}
