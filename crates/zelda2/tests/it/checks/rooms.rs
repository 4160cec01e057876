use proptest::prelude::*;
use roomwright_core::Severity;
use roomwright_zelda2::pool::Room;

use super::{check, codes, detail, fixed, hall};
use crate::pool_support::{any_room, pool_of, seeded};

const BOTH: &str = "left right";

/// The codes that a hall gets, its doorways, and its further lines.
#[rustfmt::skip]
pub const CASES: &[(&str, &str, &str)] = &[
    ("", BOTH, "exits left right"),
    ("", "left", "exits left up; pit 39,0 2x2; elevator 39"),
    ("", "left", "exits left down; bricks 38,2 4x6; pit 39,11 2x2; elevator 39"),
    ("", BOTH, "exits left right drop; pit 20,11 3x2"),
    ("", BOTH, "exits left right drop; pit 36,11 3x2"),
    ("", "left", "exits left; drop-zone; pit 16,0 32x2"),
    ("", BOTH, "exits left; crystal-statue 50,6; knight-statue 62,9; enemy horsehead 30,8; enemy crystal-slot 51,7"),
    ("", "left", "exits left; item candle 50,9"),
    // Labels
    ("UnknownTag", BOTH, "exits left right; tags expert"),
    ("RequirementNotAnAbility", BOTH, "exits left right; requires HAMMER"),
    ("TiedToOnePalace", BOTH, "exits left right; palace 3"),
    ("UnknownSuppression", BOTH, "exits left right; suppress TilesHeadr"),
    ("UnknownSuppression", BOTH, "exits left right; suppress EmptyName"),
    ("UnusedSuppression", BOTH, "exits left right; suppress TilesHeader"),
    // Header
    ("TilesHeader", BOTH, "exits left right; tiles 2"),
    ("", BOTH, "exits left right; tiles 2; suppress TilesHeader"),
    ("BackgroundPalette", BOTH, "exits left right; tiles outdoors; palette 2"),
    ("BackgroundPalette", BOTH, "exits left right; palace 7; palette 2"),
    ("BackgroundMapInCustomRoom", BOTH, "exits left right; palace 7; background 1"),
    ("UnknownBackgroundMap", BOTH, "exits left right; background 5"),
    ("WalkthroughWall", BOTH, "exits left right; walk-through-wall 20,9 2x2"),
    // Items
    ("MultipleItemsOnPage", BOTH, "exits left right; item small-key 18,9; locked-door 28,8"),
    ("MultipleItemsOnPage", BOTH, "exits left right; item small-key 18,9; enemy hidden-jar 28,8"),
    ("", BOTH, "exits left right; item small-key 18,9; locked-door 28,8; group VANILLA"),
    ("LockedDoorNotInRequirements RequirementsTooWeak", BOTH, "exits left right; palace 7; locked-door 28,8"),
    ("HasItemMismatch", "left", "exits left; item candle 50,9; has-item no"),
    ("HasItemMismatch", "left", "exits left; item small-key 50,9; has-item"),
    ("ItemInGreatPalace", "left", "exits left; palace 7; item candle 50,9"),
    ("SeveralMajorItems", "left", "exits left; item candle 50,9; item raft 20,9"),
    ("ItemHiddenByBitmask", "left", "exits left; item candle 50,9; bitmask 0E"),
    ("SeveralLockedDoors", BOTH, "exits left right; locked-door 12,8; locked-door 28,8"),
    ("ItemSharesBossBit", BOTH, "exits left right; enemy horsehead 30,8; item small-key 18,9"),
    ("", BOTH, "exits left right; enemy horsehead 30,8; item small-key 38,9"),
    ("BitmaskOutOfRange", BOTH, "exits left right; bitmask FF"),
    // Enemies
    ("TooManyEnemies", BOTH, "exits left right; enemies 1576047704780479047A047B047C047D047E047F04"),
    ("LockedDoorEnemy", BOTH, "exits left right; enemy locked-door 20,8"),
    ("ElevatorEnemy", BOTH, "exits left right; enemy elevator 20,8"),
    ("EnemyTooCloseToEntrance", BOTH, "exits left right; enemy bot 4,9"),
    ("EnemyTooCloseToEntrance", BOTH, "exits left right; enemy bot 59,9"),
    ("", BOTH, "exits left right; enemy bot 5,9; enemy bot 58,9"),
    ("FallingBlockGenerator", BOTH, "exits left right; lava 20 width=2; enemy falling-blocks 16,3"),
    ("", BOTH, "exits left right; lava 20 width=2; enemy falling-blocks 15,3"),
    ("SingleFallingBlock", BOTH, "exits left right; lava 20 width=2; enemy falling-block 22,3"),
    ("EnemyAlreadySpawned", BOTH, "exits left right; enemies 039844"),
    ("EnemyAlreadySpawned PageOverflow", BOTH, "exits left right; enemies 03F844"),
    ("EnemyNeverAppears", BOTH, "exits left right; enemy bot 20,9; enemy bot 20,5"),
    ("EnemyAtRespawnPoint", "left", "exits left up; pit 39,0 2x2; elevator 39; enemy bot 39,9"),
    ("", "left", "exits left up; pit 39,0 2x2; elevator 39; enemy bot 43,9"),
    ("UnknownEnemy", BOTH, "exits left right; enemies 03787F"),
    ("UnknownEnemy", BOTH, "exits left right; enemy moving-rope 20,9"),
    // Roles
    ("EntranceWithoutPalace", "left", "exits up; entrance; pit 39,0 2x2; elevator 39"),
    ("ConflictingRoles", "left", "exits up; entrance; palace 1; pit 39,0 2x2; elevator 39; item candle 50,9"),
    ("ExitLeadsOutside", BOTH, "exits left right; entrance; palace 1"),
    ("RoleContradictsContent", "right", "exits right; entrance; palace 1"),
    ("RoleContradictsContent", BOTH, "exits left right; has-boss"),
    ("RoleContradictsContent", BOTH, "exits left right; enemy horsehead 30,8; has-boss no"),
    ("RoleContradictsContent", BOTH, "exits left right; palace 7; enemy thunderbird 30,3; thunderbird no"),
    ("SeveralBosses", BOTH, "exits left right; enemy horsehead 30,8; enemy horsehead 40,8"),
    ("BossRoomLowCeiling BossRoomMissingStatue", "left",
        "exits left; crystal-statue 50,6; enemy horsehead 30,8; enemy crystal-slot 51,7"),
    ("LavaArenaForAnyPalace", BOTH,
        "exits left; crystal-statue 50,6; knight-statue 62,9; enemy barba 26,9; enemy crystal-slot 51,7; lava 25 width=3"),
    // Edges
    ("LeftExitNotOpen", "right", "exits left right"),
    ("RightExitNotOpen", "left", "exits left right"),
    ("NoExit", "", "exits none"),
    ("NoWayIn OpenEdgeWithoutExit", "left", "exits drop; pit 20,11 3x2"),
    ("OpenEdgeWithoutExit", BOTH, "exits left"),
    ("", BOTH, "exits left; bricks 40,2 1x9"),
    // Elevators
    ("ElevatorWrongScreen MultipleExitElevators", "left", "exits left up; pit 39,0 2x2; elevator 39; pit 55,0 2x2; elevator 55"),
    ("ElevatorParam", "left", "exits left up; pit 39,0 2x2; elevator 39 lift=3"),
    ("ElevatorWrongScreen", "left", "exits left up; pit 39,0 2x2; elevator 39; elevator-page 1"),
    ("ElevatorNotCentered", "left", "exits left up; pit 40,0 2x2; elevator 40"),
    ("ElevatorMissing", "left", "exits left up"),
    ("ElevatorMissing", BOTH, "exits left right; elevator-page 0"),
    ("ElevatorCannotGoUp", "left", "exits left up down; bricks 38,2 4x6; pit 39,11 2x2; elevator 39"),
    ("ElevatorCannotGoDown", "left", "exits left up down; pit 39,0 2x2; elevator 39"),
    ("DropConnectorConflict IsUpDownReversedElevator", "left", "exits left up drop; pit 23,0 2x2; elevator 23; pit 36,11 3x2"),
    ("DropConnectorConflict", "left", "exits left up; pit 7,0 2x2; elevator 7; droppable-elevator"),
    ("OpenShaftWithoutExit", BOTH, "exits left right; pit 39,0 2x2; elevator 39; elevator-page 2"),
    ("ShaftCanBeFallenDown", "left", "exits left down; pit 39,11 2x2; elevator 39"),
    ("", "left", "exits left down; pit 39,11 2x2; elevator 39; droppable-elevator"),
    ("ElevatorRoofTooNarrow", BOTH, "exits left right; bricks 23,5 2x1; elevator 23"),
    ("", BOTH, "exits left right; bricks 22,5 4x1; elevator 23"),
    // Drops
    ("DropTilesInNonDropRoom", BOTH, "exits left right; pit 20,11 3x2"),
    ("NoDropTilesInDropRoom", BOTH, "exits left right drop"),
    ("DropTilesOutsideRange", BOTH, "exits left right drop; pit 30,11 3x2"),
    ("DropWithoutExit", BOTH, "exits left right; has-drop; pit 20,11 3x2"),
    ("ReversedWithoutDrop", BOTH, "exits left right; drop-page 2"),
    ("DropOverLava", "left", "exits left; drop-zone; pit 16,0 32x2; lava 20 width=2"),
    ("DropZoneNotOpen", "left", "exits left; drop-zone; pit 16,0 5x2"),
    ("DropZoneNoRespawnPoint", "left", "exits left; drop-zone; pit 16,0 8x2; bricks 40,2 1x9"),
    ("ElevatorUpInDropZone", "left", "exits left up; drop-zone; pit 16,0 32x2; elevator 39"),
    // Geometry
    ("ExitsNotConnected", BOTH, "exits left right; bricks 40,2 1x9"),
    ("ItemUnreachable", "left", "exits left; bricks 40,2 1x9; item candle 50,9"),
    ("RequirementsTooWeak", BOTH, "exits left right; breakable-blocks 40,2 1x9"),
    ("RequirementsTooWeak", BOTH, "exits left right; breakable-blocks 40,2 1x9; requires GLOVE or FAIRY"),
    ("", BOTH, "exits left right; breakable-blocks 40,2 1x9; requires GLOVE"),
    ("", BOTH, "exits left right; bricks 40,2 1x6; locked-door 40,8"),
    ("KeyUnreachable", "left", "exits left; bricks 40,2 1x9; item small-key 50,9"),
    ("", "left", "exits left; breakable-blocks 40,2 1x9; item small-key 50,9"),
    ("PitWithoutWayOut", BOTH, "exits left right; bricks 24,9 14x2; bricks 26,7 10x2; pit 30,7 2x4"),
    ("", BOTH, "exits left right; bricks 24,9 14x2; bricks 26,7 10x2; pit 30,7 2x4; requires JUMP"),
    ("LavaOpenAtSide", "left", "exits left; palace 7; lava 61 width=1"),
    ("MirrorImageDiffers", BOTH, "exits left right; bricks 10,10 2x1; pit 11,10 5x1"),
];

#[test]
fn each_room_gets_exactly_its_findings() {
    let found = CASES.iter().map(|&(expected, doors, lines)| (expected, codes(&hall(doors, lines)), lines));
    let wrong: Vec<_> = found.filter(|(expected, found, _)| expected != found).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_finding_of_the_mirror_image_alone_keeps_its_severity() {
    let of_image = |lines| {
        let findings = check(&hall(BOTH, lines));
        let of_image = findings.iter().filter(|finding| detail(finding, "mirrored").is_some());
        Vec::from_iter(of_image.map(|finding| (finding.code().to_owned(), finding.severity)))
    };
    assert_eq!(of_image("exits left right drop; pit 17,11 2x2"), [("DropTilesOutsideRange".into(), Severity::Error)]);
    assert_eq!(of_image("exits left right drop; pit 17,11 2x2; tags NoMirror"), []);
    assert_eq!(of_image("exits left right; enemy bot 4,9"), [("EnemyTooCloseToEntrance".into(), Severity::Note)]);
}

#[test]
fn the_image_that_a_finding_offers_is_accepted_and_is_checked_after_later_edits() {
    let overlapping = "exits left right; bricks 10,10 2x1; pit 11,10 5x1";
    let remedy = check(&hall(BOTH, overlapping)).remove(0).remedy.unwrap();
    let image = remedy.rsplit('"').nth(1).unwrap();
    assert!(check(&hall(BOTH, &format!("{overlapping}; mirror-sideview {image}"))).is_empty());

    let stale = check(&hall(BOTH, "exits left right; mirror-sideview 0A600E08E200D00FD10E"));
    assert_eq!(Vec::from_iter(stale.iter().map(|finding| finding.code())), ["ExitsNotConnected"]);
}

#[test]
fn fixes_leave_a_clean_room() {
    for (doors, lines) in [
        (BOTH, "exits left right; tags expert, LongDeadend"),
        (BOTH, "exits left right; walk-through-wall 20,9 2x2"),
        (BOTH, "exits left right; elevator-page 0"),
        ("left", "exits left; item candle 50,9; bitmask 0E"),
        ("left", "exits left up; pit 39,0 2x2; elevator 39; elevator-page 1"),
    ] {
        let text = hall(doors, lines);
        let json = String::from_utf8(pool_of(&text).json_bytes()).unwrap();
        for text in [text, json] {
            assert_ne!(codes(&text), "");
            assert_eq!(codes(&fixed(&text)), "", "{text}");
        }
    }
}

#[test]
fn a_weak_requirement_names_the_trip_the_obstacle_and_the_remedy() {
    let findings = check(&hall(BOTH, "exits left right; requires GLOVE; breakable-blocks 20,2 1x9; lava 30 width=5"));
    let [finding] = &findings[..] else { panic!("{findings:?}") };
    assert_eq!(
        finding.message,
        "with only GLOVE, the player cannot get from the left exit to the right exit, because of a gap 5 columns wide \
         at (30, 11)"
    );
    // Fairy would not do: coming from the right, the player would be a fairy when the blocks come.
    assert!(finding.remedy.as_ref().unwrap().ends_with(r#"[["JUMP", "GLOVE"], ["DASH", "GLOVE"]]"#));
    assert_eq!((detail(finding, "x"), detail(finding, "y")), (Some(&30.into()), Some(&11.into())));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_room_is_checked_and_its_fixes_end(room in any_room()) {
        let text = serde_json::to_string(&[Room { enabled: true, ..room }]).unwrap();
        prop_assert!(check(&text).iter().all(|finding| finding.remedy.is_some()));
        prop_assert!(!codes(&fixed(&text)).contains("Unreadable"));
    }
}
