//! Rooms out of an edited ROM.

use roomwright_zelda2::pool::Room;

use crate::pool_support::{REAL_POOLS, real_pool};

/// A record as a ROM would give it: its bytes, its palace, and whether it is the start or is fallen into.
fn surveyed(room: &Room) -> Room {
    let Room { sideview_data, enemies, bitmask, palace_number, is_entrance, is_drop_zone, .. } = room.clone();
    let mut bare =
        Room { sideview_data, enemies, bitmask, palace_number, is_entrance, is_drop_zone, ..Room::blank("") };
    bare.work_out_everything();
    bare
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn fields_worked_out_from_real_rooms_agree_with_their_authors() {
    let pool = real_pool(REAL_POOLS[0]);
    let whole = pool.rooms().iter().filter(|room| room.enabled && room.linked_room_name.is_none());
    let pairs: Vec<(&Room, Room)> = whole.map(|room| (&**room, surveyed(room))).collect();
    let agreeing = |field: fn(&Room) -> String| pairs.iter().filter(|(real, ours)| field(real) == field(ours)).count();
    let agreement = [
        agreeing(|room| room.exits().to_string()),
        agreeing(|room| format!("{} {}", room.elevator_screen, room.exits().has_drop() && room.is_up_down_reversed)),
        agreeing(|room| format!("{} {}", room.role(), room.has_boss)),
        agreeing(|room| room.is_drop_zone.to_string()),
        agreeing(|room| format!("{:?}", room.requirements.table().least_sets())),
    ];
    assert_eq!((pairs.len(), &agreement[..4]), (724, &[724; 4][..]));
    assert!(agreement[4] >= 700, "{agreement:?}");
}
