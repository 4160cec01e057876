//! Palaces and single rooms, written as patches and read back from a blank image.

use std::{collections::HashSet, ops::Range, path::Path, sync::Arc};

use roomwright_core::{Files, Refusal, graph::Side};
use roomwright_zelda2::{
    Generator,
    options::Options,
    palace::{Palace, PalaceSet, PlacedRoom},
    pool::{PatchNeed, Pool, Room, RoomRole},
    rom::{CodeChange, FitError, MD5, Patch, Rom, RoomTrial, fit_errors, patch_file, patch_for},
};
use strum::VariantArray;

use crate::{
    palace_support::{BUILT_IN, FREE_STYLES, generate, open_with_real_pool, upstream_lines},
    pool_support::{REAL_POOLS, pool_of, real_pool},
    rom_reader::{Image, ROM_BYTES, allowed_ranges},
};

/// Each palace's boss, as its first two bytes in an enemy list.
const BOSSES: [[u8; 2]; 7] =
    [[0x6C, 0x60], [0x7C, 0x61], [0x7A, 0x60], [0x6B, 0x62], [0x6C, 0x61], [0x7B, 0x61], [0x1D, 0x63]];

pub fn fitting_sets(pool: &Pool, seeds: std::ops::Range<u64>) -> Vec<PalaceSet> {
    let generator = Generator::new(pool, Options::default()).unwrap();
    seeds.map(|seed| generator.generate(seed).unwrap()).collect()
}

/// The record that a map's contents come from, as it stands.
pub fn first_half(palace: &Palace, map: u8) -> Room {
    let placed = palace.rooms.iter().find(|room| room.map == map && room.record.enabled).unwrap();
    if placed.mirrored { placed.record.mirrored().unwrap() } else { Room::clone(&placed.record) }
}

fn code_ranges(changes: &[CodeChange]) -> Vec<Range<usize>> {
    changes.iter().flat_map(|change| change.pieces()).map(|(offset, code)| offset..offset + code.len()).collect()
}

/// The image of a patch that writes only its own code and these ranges.
fn image_within(patch: &Patch, ranges: &[Range<usize>]) -> Image {
    let image = Image::patched(&patch.to_ips());
    assert_eq!(image.written_outside(&[ranges, &code_ranges(patch.code_changes())].concat()), [0; 0]);
    for (offset, code) in patch.code_changes().iter().flat_map(|change| change.pieces()) {
        assert_eq!(image.bytes[offset..][..code.len()], code);
    }
    image
}

fn assert_comes_back(set: &PalaceSet) {
    let patch = patch_for(set).unwrap();
    let (image, mut has_far_layouts) = (image_within(&patch, &allowed_ranges()), false);
    assert_eq!((image.bytes[0x148B0], image.bytes[0x17BE5 + 30] & 0xF), (1, 0xF), "the ending's");
    let mut enemy_lists = HashSet::new();
    for palace in &set.palaces {
        assert_eq!(first_half(palace, image.start(palace.number)).role(), RoomRole::Entrance);
        let mut items = Vec::new();
        for map in palace.rooms.iter().map(|room| room.map).collect::<HashSet<_>>() {
            let (room, stored) = (first_half(palace, map), image.map(palace.number, map));
            assert!(enemy_lists.insert(stored.enemies_at) && stored.after_layout < 0xD0);
            assert_eq!(stored.item_bits, room.bitmask & 0xF);
            assert_links(palace, map, stored.connections);
            has_far_layouts |= stored.is_far;

            assert_eq!(stored.layout.len(), room.sideview_data.len());
            let mut layout = stored.layout.to_vec();
            if room.role() == RoomRole::Item {
                let at = (5..layout.len() - 1)
                    .find(|&at| layout[at] == 0x0F && layout[at - 1] < 0xD0 && layout[at + 1] < 8)
                    .unwrap();
                items.push(std::mem::replace(&mut layout[at + 1], room.sideview_data[at + 1]));
            }
            assert_eq!(layout, room.sideview_data, "{}", room.name);

            let mut enemies = room.enemies.clone();
            if room.role() == RoomRole::Boss {
                assert_eq!(stored.enemies[1..3], BOSSES[usize::from(palace.number) - 1]);
                assert_eq!(
                    stored.enemies[3..].iter().skip(1).map(|byte| byte & 0x3F).collect::<Vec<_>>(),
                    [0x14][..usize::from(palace.number < 7)]
                );
                continue;
            } else if [3, 4, 6].contains(&palace.number) && !room.has_boss && !room.has_item {
                enemies.iter_mut().skip(2).step_by(2).filter(|byte| **byte & 0x3F == 0x0A).for_each(|byte| *byte += 5);
            }
            if room.has_boss && [1, 2, 5].contains(&palace.number) {
                enemies[1] = 0x6C;
            }
            assert_eq!(stored.enemies, enemies, "{}", room.name);
        }
        assert_eq!(items, [palace.number - 1][..usize::from(palace.number < 7)]);
    }
    assert_eq!(patch.code_changes().contains(&CodeChange::FarLayouts), has_far_layouts);
}

/// Leaves a map by each side as the game does: by the byte of the page that the player is on, or the elevator's own.
fn assert_links(palace: &Palace, map: u8, bytes: [u8; 4]) {
    let room = first_half(palace, map);
    let mut unused = bytes;
    for side in Side::ALL {
        let mut halves = palace.rooms.iter().filter(|half| half.map == map);
        let Some((half, to)) = halves.find_map(|half| Some((half, half.link(side)?))) else { continue };
        // Flipping moves a drop to the other page, which only the half with the drop knows.
        let flips_drop = half.mirrored && half.record.has_drop;
        let (to, reversed) = (palace.rooms[to].map, usize::from(half.record.is_up_down_reversed != flips_drop));
        let (byte, page) = match side {
            Side::Left => (0, first_half(palace, to).pages() as i8 - 1),
            Side::Right => (room.pages() - 1, 0),
            Side::Down => (1 + reversed, first_half(palace, to).elevator_screen.max(0)),
            Side::Up => (2 - reversed, first_half(palace, to).elevator_screen.max(0)),
        };
        assert_eq!((bytes[byte] >> 2, bytes[byte] as i8 & 3), (to, page), "{} {side}", room.name);
        unused[byte] = 0xFC;
    }
    assert!(unused.iter().all(|&byte| byte >= 0xFC) || room.has_droppable_elevator, "{}", room.name);
}

#[test]
fn every_link_layout_and_enemy_list_comes_back() {
    for mut set in fitting_sets(&Pool::built_in(), 0..4) {
        assert_comes_back(&set);
        // Rooms that stand flipped, with their doors changed round to match.
        let may_flip =
            |placed: &&mut PlacedRoom| placed.record.may_be_mirrored() && placed.record.linked_room_name.is_none();
        for placed in set.palaces[0].rooms.iter_mut().filter(may_flip).take(1) {
            placed.mirrored = true;
            placed.links.swap(0, 1);
        }
        assert_comes_back(&set);
    }
}

#[test]
fn every_style_fits_by_default() {
    for style in FREE_STYLES {
        assert_comes_back(&generate(&BUILT_IN, &format!("style={style}"), 1).unwrap());
    }
}

#[test]
fn code_never_lies_where_data_may() {
    for code in code_ranges(CodeChange::VARIANTS) {
        assert!(allowed_ranges().iter().all(|data| data.end <= code.start || code.end <= data.start), "{code:X?}");
    }
}

#[test]
fn a_patch_has_only_the_code_that_it_needs() {
    use CodeChange::*;
    for (room, expected) in [
        ("exits left\n locked-door 20,8", &[TrialStart][..]),
        ("exits left\n locked-door 20,5", &[DoorRows, TrialStart]),
        ("exits up\n elevator 7 lift 4", &[RaisedElevators, TrialStart]),
        ("exits down\n drop-zone\n elevator 7", &[DropZoneElevators, TrialStart]),
        ("exits left\n palace 7\n floor 0 open 7-10\n lava 20 width=4\n bricks 21,8 2x1", &[TrialStart]),
        ("exits left\n palace 7\n floor 0 open 7-10\n lava 20 width=4\n bricks 21,7 2x2", &[FairyOverLava, TrialStart]),
        ("exits left right\n enemy horsehead 28,8", &[BossFights, TrialStart]),
    ] {
        let trial = RoomTrial::new(&pool_of(&format!("room \"Test\"\n{room}")), 0).unwrap();
        assert_eq!(trial.patch.code_changes(), expected, "{room}");
    }
    let opens_palaces =
        |flags| patch_for(&generate(&BUILT_IN, flags, 1).unwrap()).unwrap().code_changes().contains(&OpenPalaces);
    assert_eq!(["", "boss-exit=palace"].map(opens_palaces), [false, true]);
}

#[test]
fn all_that_does_not_fit_is_named() {
    let mut set = fitting_sets(&Pool::built_in(), 0..1).remove(0);
    let is_plain =
        |placed: &&mut PlacedRoom| placed.record.role() == RoomRole::Normal && placed.record.linked_room_name.is_none();
    for (count, placed) in set.palaces[6].rooms.iter_mut().filter(is_plain).enumerate() {
        let enemies = "enemy bot 9,9\n".repeat(if count == 0 { 12 } else { 11 });
        let heavy =
            pool_of(&format!("room \"Heavy\"\npalace 7\n{}{enemies}", format!("window {count},3\n").repeat(100)));
        placed.record = Arc::clone(&heavy.rooms()[0]);
    }
    set.palaces[1].rooms[1].map = set.palaces[0].rooms[0].map;
    set.palaces.remove(2);
    let found = fit_errors(&set);
    let [FitError::Palace { palace: 3, .. }, FitError::Room { palace: 2, .. }, crowd, layouts, enemies] = &found[..]
    else {
        panic!("{found:#?}")
    };
    assert_eq!(crowd.to_string(), "palace 7: Heavy: its 12 enemies would crash the game");
    assert!(matches!(layouts, FitError::Layouts { great: true, limit: 6991, needed, .. } if *needed > 6991));
    assert!(
        enemies.to_string().starts_with("the enemies of the Great Palace take ")
            && enemies.to_string().ends_with("the ROM has only 653")
    );
    assert_eq!(patch_for(&set).unwrap_err().to_string().lines().count(), 2 + found.len());
}

/// Unused bytes of bank 0, where a trial lists what the player starts with.
const START_OF_GAME: Range<usize> = 0x2A90..0x2B10;

const TRIALS: &str = "
room \"Through\"\n exits left right\n floor 0 doorway\n enemy bot 30,9
room \"From the right\"\n exits right\n pages 2\n locked-door 20,5
room \"Landing\"\n exits down\n drop-zone\n floor 0 open 1-10 sky\n elevator 55\n pit 55,11 2x2
room \"Near\"\n exits left drop\n linked Far\n pit 36,11 4x2
room \"Far\"\n like \"Near\"\n exits right\n linked Near\n enabled no\n drop-page 2
room \"Great\"\n palace 7\n exits up\n elevator 7
room \"Sealed\"
";

#[test]
fn a_room_to_try_is_right_behind_the_entrance_and_nothing_else_changes() {
    let pool = pool_of(TRIALS);
    let first_palace = [0x46E1..0x46E2, 0x1072B..0x10737, 0x10533..0x10539, 0x105B1..0x105B7, 0x17BA5..0x17BA7];
    let free = [START_OF_GAME, 0x11EF0..0x12010, 0x108BF..0x108FC];
    for (index, hall, room) in [
        (0, [0xFC, 0xFC, 0xFC, 4], [3, 0xFC, 0xFC, 0]),
        (1, [5, 0xFC, 0xFC, 0xFC], [0xFC, 0, 0xFC, 0xFF]),
        (2, [0xFC, 7, 7, 0xFC], [0xFC, 0, 0xFC, 0xFC]),
        // The drop ends on map 2, and not in the hall.
        (4, [7, 0xFC, 0xFC, 4], [3, 0xFC, 8, 0]),
    ] {
        let image = image_within(&RoomTrial::new(&pool, index).unwrap().patch, &[&first_palace[..], &free].concat());
        assert_eq!(
            (image.start(1), image.map(1, 0).connections, image.map(1, 1).connections),
            (0, hall, room),
            "{index}"
        );
        assert_eq!(image.map(1, 1).layout, pool.rooms()[index].sideview_data);
        assert_eq!(image.map(1, 1).enemies, pool.rooms()[index].enemies);
    }
    assert_eq!(
        RoomTrial::new(&pool, 1).unwrap().notes[0],
        "Start a new game. It begins in a hall of palace 1; walk back left to reach From the right."
    );
    let ranges = [allowed_ranges(), [START_OF_GAME].into()].concat();
    let great = image_within(&RoomTrial::new(&pool, 5).unwrap().patch, &ranges);
    assert_eq!(great.map(7, 0).connections, [0xFC, 4, 0xFC, 0xFC]);
    assert!(RoomTrial::new(&pool, 6).unwrap_err().to_string().starts_with("Sealed has no way in"));
}

#[test]
fn another_rom_is_refused_and_a_copy_keeps_its_form() {
    let blank = vec![0xFF; ROM_BYTES];
    let files = Files::memory().with("blank.nes", &blank).with("bare.nes", &blank[16..]).with("notes.txt", "mine");
    let patch = RoomTrial::new(&pool_of(TRIALS), 0).unwrap().patch;
    let write = |out, base: Option<&str>| patch_file(&patch, &files, Path::new(out), base.map(Path::new));
    let refusal = |out, base| write(out, base).unwrap_err().to_string();
    assert!(refusal("out.nes", Some("blank.nes")).contains(MD5) && refusal("out.nes", Some("notes.txt")).contains(MD5));
    assert!(
        Rom::unmodified("upload".as_ref(), blank.clone()).unwrap_err().to_string().starts_with("upload is not the")
    );
    assert!(refusal("blank.nes", None).contains("the option `base`"));
    let replaced = files.clone().with("mine.ips", "mine").check_changes(&write("mine.ips", None).unwrap());
    assert!(matches!(replaced, Err(roomwright_core::Error::Refused(Refusal::WouldReplace { .. }))));

    let [with_header, without] = ["blank.nes", "bare.nes"].map(|name| Rom::open(&files, Path::new(name)).unwrap());
    assert!(with_header.patched(&patch) == Image::patched(&patch.to_ips()).bytes);
    assert!(without.patched(&patch) == with_header.patched(&patch)[16..]);
    assert_eq!(with_header.md5(), without.md5());
    assert_eq!(without.md5(), "0ff9335c913cad29d709a32caf520483");
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn real_sets_of_every_style_come_back() {
    let pool = real_pool(REAL_POOLS[0]);
    for style in FREE_STYLES.into_iter().chain(["vanilla", "shuffled"]) {
        (0..10).for_each(|seed| assert_comes_back(&generate(&pool, &format!("style={style}"), seed).unwrap()));
    }
    let vanilla = upstream_lines().into_iter().find(|line| line.contains("\"vanilla\"")).unwrap();
    assert_comes_back(&open_with_real_pool(&vanilla));
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn every_real_room_can_be_tried_and_fifty_nine_depend_on_code_patches() {
    use PatchNeed::*;
    let pool = real_pool(REAL_POOLS[0]);
    let enabled = || (0..pool.rooms().len()).filter(|&index| pool.rooms()[index].enabled);
    let needs: Vec<_> = enabled().map(|index| pool.rooms()[index].patch_needs()).collect();
    let count = |need| needs.iter().filter(|own| own.contains(&need)).count();
    assert_eq!(
        [RaisedElevator, MovedDoor, ElevatorInDropZone, ElevatorBesideBoss, MiniBoss].map(count),
        [29, 5, 13, 8, 6]
    );
    assert_eq!(needs.iter().filter(|own| !own.is_empty()).count(), 59);
    let refusals: Vec<String> =
        enabled().filter_map(|index| Some(RoomTrial::new(&pool, index).err()?.to_string())).collect();
    assert_eq!(refusals, [""; 0]);
}
