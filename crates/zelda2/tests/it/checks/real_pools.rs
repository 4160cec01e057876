use std::collections::BTreeSet;

use roomwright_core::{Finding, testing};

use super::{check, detail, fixed};
use crate::pool_support::real_pool;

/// The codes of the Randomizer's validator.
const VALIDATOR: &str = "PageOverflow TilesHeader BackgroundPalette BackgroundMapInCustomRoom LockedDoorEnemy \
    ElevatorEnemy MultipleItemsOnPage LockedDoorNotInRequirements EnemyTooCloseToEntrance WalkthroughWall \
    LeftExitNotOpen RightExitNotOpen SinglePageRightExit ThreePageRightExit BossRoomMissingStatue BossRoomLowCeiling \
    MultipleExitElevators ElevatorParam ElevatorWrongScreen ElevatorNotCentered IsUpDownReversedElevator \
    ElevatorMissing ElevatorCannotGoUp ElevatorCannotGoDown ElevatorUpInDropZone UpConnectorConflict \
    DownConnectorConflict DropTilesInNonDropRoom NoDropTilesInDropRoom DropTilesOutsideRange DropConnectorConflict \
    DropOverLava DropZoneNotOpen DropZoneNoRespawnPoint FallingBlockGenerator SingleFallingBlock \
    DuplicateGroupMismatch";

fn count(findings: &[Finding], code: &str) -> usize {
    findings.iter().filter(|finding| finding.code() == code).count()
}

#[test]
fn the_validators_codes_are_all_here() {
    let ours: BTreeSet<&str> = roomwright_zelda2::checks::all().iter().map(|check| check.code).collect();
    assert_eq!(VALIDATOR.split(' ').filter(|code| ours.contains(code)).count(), 37);
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn under_its_codes_the_findings_are_the_validators() {
    let findings = real_pool("PalaceRooms.json").check();
    let line = |finding: &Finding| {
        let (index, pass) =
            (detail(finding, "pool_index").unwrap(), detail(finding, "mirrored").map_or("", |_| "Mirrored:"));
        format!(
            "{index}\t{}\t{pass}{}\t{}",
            finding.subject,
            finding.code(),
            if finding.suppressed { "yes" } else { "no" }
        )
    };
    let mut ours: Vec<_> =
        findings.iter().filter(|own| VALIDATOR.split(' ').any(|code| code == own.code())).map(line).collect();
    let table = std::fs::read_to_string(testing::corpus_path("zelda2/data/upstream-findings.tsv")).unwrap();
    let mut theirs: Vec<&str> = table.lines().skip(1).collect();
    ours.sort();
    theirs.sort_unstable();
    assert_eq!(ours, theirs);
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn the_published_pool_has_what_the_validator_misses_and_no_error() {
    let findings = real_pool("PalaceRooms.json").check();
    for (code, expected) in [
        ("EnemyAlreadySpawned", 14),
        ("UnknownKey", 5),
        ("BackgroundMapInRegularRoom", 2),
        ("PastEndOfRoom", 1),
        ("MirrorImageDiffers", 12),
        ("UnknownEnemy", 17),
        ("RequirementsTooWeak", 8),
        ("EnemyNeverAppears", 12),
        ("PitWithoutWayOut", 11),
        ("ElevatorRoofTooNarrow", 1),
        ("EnemyAtRespawnPoint", 0),
        ("LavaOpenAtSide", 0),
        ("KeyUnreachable", 0),
        ("ItemSharesBossBit", 0),
        ("SeveralLockedDoors", 0),
        ("ShaftCanBeFallenDown", 8),
    ] {
        assert_eq!(count(&findings, code), expected, "{code}");
    }
    assert!(!findings.iter().any(Finding::is_error));
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn the_pool_that_stops_the_validator_is_checked_to_the_end() {
    let findings = real_pool("CustomRooms.json").check();
    assert_eq!(["EmptyName", "DuplicateName", "UnknownObject"].map(|code| count(&findings, code)), [465, 1, 2]);
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn fixing_the_published_pool_renames_its_misspelt_keys_and_no_more() {
    let pool = real_pool("PalaceRooms.json");
    let mended = fixed(pool.source().text());
    assert!(mended == pool.source().text().replace("\"tag\":", "\"tags\":"));
    assert_eq!(count(&check(&mended), "UnknownKey"), 1);
}
