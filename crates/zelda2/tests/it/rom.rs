use crate::pool_support::{REAL_POOLS, real_pool};
use roomwright_zelda2::rom::PatchNeed;

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn fifty_nine_real_rooms_depend_on_code_patches() {
    use PatchNeed::*;
    let pool = real_pool(REAL_POOLS[0]);
    let needs: Vec<_> = pool.rooms().iter().filter(|room| room.enabled).map(|room| room.patch_needs()).collect();
    let count = |need| needs.iter().filter(|own| own.contains(&need)).count();
    assert_eq!(
        [RaisedElevator, MovedDoor, ElevatorInDropZone, ElevatorBesideBoss, MiniBoss].map(count),
        [29, 5, 13, 8, 6]
    );
    assert_eq!(needs.iter().filter(|own| !own.is_empty()).count(), 59);
}
