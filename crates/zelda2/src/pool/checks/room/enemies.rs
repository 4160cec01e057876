use roomwright_core::{Severity, graph::Side};

use crate::{
    game::{Enemy, EnemyClass, EnemyTable},
    pool::{checks::room_finding::RoomFindings, model::DecodedRoom},
};

roomwright_core::checks! {
    TOO_MANY = Warning TooManyEnemies "A room has more than nine enemies."
        "No original room has more than nine. The Randomizer's authors found that eleven still work and that twelve \
        crash the game, so from twelve this is an error.";
    DOOR = Warning LockedDoorEnemy "A room's enemy list has a locked door."
        "Doors belong in the layout, as object `05`, where the Randomizer and its key logic can see them.";
    ELEVATOR = Warning ElevatorEnemy "A room's enemy list has an elevator."
        "Elevators belong in the layout, as command `5n` of row 15, where the Randomizer can see them.";
    TOO_CLOSE = Warning EnemyTooCloseToEntrance "A ground enemy stands within five columns of a door."
        "The player walks in without control and may be hit at once, especially when enemies are shuffled. Move it \
        further in.";
    GENERATOR_OVER_PIT = Warning FallingBlockGenerator "Falling blocks land in lava or a hole."
        "A generator drops blocks from five columns to its left to four to its right, and they need a floor to land \
        on. Move it, or put a floor under them.";
    BLOCK_OVER_PIT = Warning SingleFallingBlock "A falling block lands in lava or a hole."
        "It needs a floor to land on. Move it, or silence this if the room is designed around it.";
    SPAWNED = Warning EnemyAlreadySpawned "An enemy is stored with the game's \"already spawned\" bit."
        "The top bit of an enemy's first byte tells the game to skip the enemy, so it probably never appears. Editors \
        set that bit when an enemy is put on row 10 or lower. Put it on row 9 or above, or remove it.";
    SHARED_COLUMN = Warning EnemyNeverAppears "Two enemies share a column, so the second never appears."
        "When a column scrolls into view, the game looks only at the first enemy of the list that stands in it. Move \
        the second to another column, or remove it.";
    AT_RESPAWN = Warning EnemyAtRespawnPoint "An enemy stands where the player comes back to life."
        "A player who came by elevator and dies in the room starts again at the elevator, and the enemies start again \
        too. One that stands in the car's two columns hits the player in the first frame. Move it aside.";
    UNKNOWN = Warning UnknownEnemy "An enemy's id has no known meaning in a palace that may use the room."
        "A regular room may be used in palaces 1, 2 and 5 or in 3, 4 and 6, whose enemy tables differ. An id that is \
        known in only one of the tables, such as the moving Rope's `12`, is a note.";
}

const MOST_IN_ORIGINAL: usize = 9;
const MOST_THAT_WORK: usize = 11;
/// The columns by a door that the player crosses before taking control.
const DOORSTEP: usize = 5;
/// The top one of the first three rows in which the game tries to put the player after a death.
const RESPAWN_ROW: usize = 8;

pub(super) fn validate(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    for (id, check) in [(Enemy::LOCKED_DOOR, &DOOR), (Enemy::ELEVATOR, &ELEVATOR)] {
        if let Some(enemy) = decoded.enemies_with(id).next() {
            let message = format!("{} is in the enemy list", decoded.describe(enemy));
            found.add(check, "enemies", message, "place it in the layout instead").tile(enemy.x, enemy.y);
        }
    }
    let table = if decoded.room.is_great() { EnemyTable::Great } else { EnemyTable::First };
    for enemy in decoded.enemies.iter().filter(|enemy| table.is(enemy.id, EnemyClass::Ground)) {
        let by_door = [(Side::Left, enemy.x < DOORSTEP), (Side::Right, enemy.x + DOORSTEP >= decoded.width())];
        for (side, _) in by_door.into_iter().filter(|&(side, near)| near && decoded.room.exits().has(side)) {
            let message = format!("{} stands too close to the {side} exit", decoded.describe(enemy));
            let remedy = format!("keep it within columns {DOORSTEP} to {}", decoded.width() - DOORSTEP - 1);
            found.add(&TOO_CLOSE, "enemies", message, remedy).tile(enemy.x, enemy.y);
        }
    }
    if !decoded.room.is_great() && decoded.enemies.iter().any(|enemy| enemy.falling_block_columns().is_some()) {
        falling_blocks(decoded, found);
    }
}

/// The row that the Randomizer's tools give an enemy: they read its spawned bit as part of its height.
pub(super) fn editor_row(enemy: &Enemy) -> usize {
    if enemy.already_spawned { enemy.y.max(2) + 8 } else { enemy.y }
}

/// Only the first is reported, lava before holes, as the validator does; it also counts the column after lava.
fn falling_blocks(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    let lava = decoded.lava().map(|lava| (lava.start..lava.end + 1, "lava"));
    let holes = decoded.holes().runs().flatten().map(|x| (x..x + 1, "a hole"));
    let first = lava.chain(holes).find_map(|(pit, name)| {
        let mut droppers =
            decoded.enemies_with(Enemy::FALLING_BLOCKS).chain(decoded.enemies_with(Enemy::FALLING_BLOCK));
        let overlaps = |fall: std::ops::Range<usize>| fall.start < pit.end && pit.start < fall.end;
        Some((droppers.find(|enemy| enemy.falling_block_columns().is_some_and(overlaps))?, name))
    });
    if let Some((enemy, pit)) = first {
        let check = if enemy.id == Enemy::FALLING_BLOCKS { &GENERATOR_OVER_PIT } else { &BLOCK_OVER_PIT };
        let message = format!("{} would land in {pit}", decoded.describe(enemy));
        found.add(check, "enemies", message, "move it over a floor").tile(enemy.x, enemy.y);
    }
}

/// After a death, a player who came by elevator starts in its shaft, in the lowest three open rows from row 10 up.
fn is_at_respawn_point(decoded: &DecodedRoom<'_>, enemy: &Enemy) -> bool {
    let room = decoded.room;
    let Some((x, _)) = decoded.layout.elevator().filter(|_| room.exits().has_elevator()) else { return false };
    let top = (0..=RESPAWN_ROW).rfind(|&top| decoded.open_in(top..top + 3).within(x..x + 2).count() == 2);
    (x..x + 2).contains(&enemy.x)
        && room.enemy_table().is(enemy.id, EnemyClass::Ground)
        && top.is_some_and(|top| (top..top + 3).contains(&enemy.y))
}

pub(super) fn check(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    let count = decoded.enemies.len();
    if count > MOST_IN_ORIGINAL {
        let finding = found.add(&TOO_MANY, "enemies", format!("the room has {count} enemies"), "keep at most nine");
        if count > MOST_THAT_WORK {
            finding.severity = Severity::Error;
        }
    }
    for enemy in decoded.enemies.iter().filter(|enemy| enemy.already_spawned) {
        let message = format!("{} is marked as already spawned, so it probably never appears", decoded.describe(enemy));
        let remedy = format!("an editor shows it on row {}; put it on row 9 or above, or remove it", editor_row(enemy));
        found.add(&SPAWNED, "enemies", message, remedy).tile(enemy.x, enemy.y);
    }
    for (index, enemy) in decoded.enemies.iter().enumerate().filter(|(_, enemy)| !enemy.already_spawned) {
        if let Some(first) = Enemy::hidden_by(&decoded.enemies, index) {
            let (second, first) = (decoded.describe(enemy), decoded.describe(first));
            let message = format!("{second} never appears, because {first} comes first in the same column");
            found.add(&SHARED_COLUMN, "enemies", message, "move it to another column").tile(enemy.x, enemy.y);
        } else if is_at_respawn_point(decoded, enemy) {
            let message = format!("{} stands where the player comes back to life", decoded.describe(enemy));
            let remedy = "move it at least two columns away from the elevator";
            found.add(&AT_RESPAWN, "enemies", message, remedy).tile(enemy.x, enemy.y);
        }
    }
    let is_unknown = |table: EnemyTable| decoded.enemies.iter().find(|enemy| table.kind(enemy.id).is_none());
    if let Some(enemy) = is_unknown(decoded.room.enemy_table()) {
        let message = format!("{} has an id with no known meaning here", decoded.describe(enemy));
        found.add(&UNKNOWN, "enemies", message, "use another enemy, or correct `palaceNumber`").tile(enemy.x, enemy.y);
    } else if let Some(enemy) = is_unknown(EnemyTable::Second).filter(|_| decoded.room.palace_number.is_none()) {
        let message = format!("{} has no known meaning in palaces 3, 4 and 6", decoded.describe(enemy));
        let finding = found.add(&UNKNOWN, "enemies", message, "try the room there, or use another enemy");
        finding.tile(enemy.x, enemy.y).severity = Severity::Note;
    }
}
