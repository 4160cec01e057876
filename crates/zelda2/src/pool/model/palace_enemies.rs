//! The changes that a palace makes to a room's enemies.

use super::{Room, RoomRole};
use crate::game::{Enemy, EnemyTable, facts::PalaceFacts};

const CRYSTAL_SLOT: Enemy = Enemy { id: Enemy::CRYSTAL_SLOT, x: 54, y: 8, already_spawned: false };
/// Where Horsehead stands clear of the floor, in a room made for Rebonack: his column in the page, and his row.
const MINI_BOSS_PLACE: (usize, usize) = (12, 8);
/// The dragon head generator's id in palaces 1, 2 and 5, and in the other three.
const DRAGON_HEADS: [u8; 2] = [Enemy::UNHORSED_REBONACK, 0x0F];

/// A room's enemies as a palace has them.
pub(crate) fn enemies_in_palace(room: &Room, mut own: Vec<Enemy>, palace_number: u8) -> Vec<Enemy> {
    let table = EnemyTable::of_palace(palace_number);
    if room.role() == RoomRole::Boss {
        let slot = own.into_iter().find(|enemy| enemy.id == CRYSTAL_SLOT.id).unwrap_or(CRYSTAL_SLOT);
        return std::iter::once(PalaceFacts::of(palace_number).boss_enemy())
            .chain(Some(slot).filter(|_| table != EnemyTable::Great))
            .collect();
    }
    match (table, own.first_mut()) {
        (EnemyTable::First, Some(boss)) if room.has_boss => {
            (boss.x, boss.y) = (boss.x - boss.x % 16 + MINI_BOSS_PLACE.0, MINI_BOSS_PLACE.1);
        }
        (EnemyTable::Second, _) if !room.has_boss && !room.has_item => {
            own.iter_mut().filter(|enemy| enemy.id == DRAGON_HEADS[0]).for_each(|enemy| enemy.id = DRAGON_HEADS[1]);
        }
        _ => {}
    }
    own
}
