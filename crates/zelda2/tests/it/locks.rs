use roomwright_zelda2::pool::{Locks, Room};

#[test]
fn keys_and_doors_count_unless_the_bitmask_takes_them() {
    // Two keys on page 0, a door on page 1 and a key on page 2.
    let sideview_data = hex::decode("13600E08930F08920F08E1008405E200930F08").unwrap();
    let locks = |bitmask| Room { sideview_data: sideview_data.clone(), bitmask, ..Room::default() }.locks();
    assert_eq!(locks(0b1111), Locks { keys: 2, doors: 1 });
    assert_eq!(locks(0b1011), Locks { keys: 2, doors: 0 });
    assert_eq!(locks(0b0110), Locks { keys: 1, doors: 1 });
    assert_eq!(Room::default().locks(), Locks::default());
}
