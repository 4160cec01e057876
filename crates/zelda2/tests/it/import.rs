//! Rooms out of an edited ROM.

use std::path::Path;

use roomwright_core::{Error, Files, Refusal, Result};
use roomwright_zelda2::{
    pool::{Pool, Room},
    rom::{ImportResult, Rom, RomImport, RoomTrial, patch_for},
};

use crate::{
    pool_support::{REAL_POOLS, pool_of, real_pool},
    rom::{first_half, fitting_sets},
    rom_reader::Image,
};

/// Files with `hack.nes`, whose palace 1 has this room as map 1.
fn with_rom(files: Files, room: &str) -> Files {
    files.with("hack.nes", Image::patched(&RoomTrial::new(&pool_of(room), 0).unwrap().patch.to_ips()).bytes)
}

fn run(import: &RomImport, files: &mut Files, out: &str) -> Result<(ImportResult, Pool)> {
    let imported = import.run(&Rom::open(files, Path::new("hack.nes"))?, files, Path::new(out))?;
    files.check_changes(&imported.changes)?;
    files.apply(&imported.changes);
    Ok((imported, Pool::open(files, Path::new(out))?))
}

const LANDING: &str = "room \"A\"\n exits left drop\n drop-zone\n floor 0 doorway\n floor 16 open 1-10 sky\n floor 48 wall\n\
    breakable-blocks 8,8 2x3\n pit 36,11 2x2\n item raft 20,9\n enemy bot 24,9\n bitmask 0E";

#[test]
fn a_room_comes_with_its_exits_flags_and_requirements() {
    for out in ["new.json", "new.rooms"] {
        let mut files = with_rom(Files::memory(), LANDING);
        let (imported, pool) =
            run(&RomImport { maps: vec![1], author: "Ann".into(), ..RomImport::default() }, &mut files, out).unwrap();
        let ([room], original) = (pool.rooms(), Room::clone(&pool_of(LANDING).rooms()[0])) else { panic!() };
        assert_eq!((room.name.as_str(), room.author.as_str()), ("hack P1 M1", "Ann"));
        assert_eq!(room.outline(), "item room, drop zone; exits: left, drop; requires: GLOVE");
        assert_eq!((room.drop_page(), room.bitmask, room.palace_number), (2, 0x0E, None));
        assert!(room.enemies == original.enemies && room.tiles() == original.tiles());
        assert_eq!(imported.changes.get(out).unwrap().starts_with(b"roomwright-rooms"), out.ends_with(".rooms"));
    }
}

#[test]
fn a_second_import_adds_only_what_is_new() {
    let (import, mut files) =
        (RomImport { palaces: vec![1], ..RomImport::default() }, with_rom(Files::memory(), LANDING));
    // The hall, the room, and the cellar that its drop ends in.
    assert_eq!(run(&import, &mut files, "pool.json").unwrap().1.rooms().len(), 3);
    let (again, _) = run(&import, &mut files, "pool.json").unwrap();
    assert!(again.known == 3 && again.changes.is_empty());

    let base = Rom::open(&files, Path::new("hack.nes")).ok();
    let mut files = with_rom(files, &LANDING.replace("bot", "myu"));
    let names = |(_, pool): (ImportResult, Pool)| pool.rooms().iter().map(|room| room.name.clone()).collect::<Vec<_>>();
    assert_eq!(names(run(&import, &mut files.clone(), "pool.json").unwrap())[3], "hack P1 M1 (2)");
    assert_eq!(names(run(&RomImport { base, ..import.clone() }, &mut files, "other.json").unwrap()), ["hack P1 M1"]);
    let (_, replaced) = run(&RomImport { replace: true, ..import }, &mut files, "pool.json").unwrap();
    assert_eq!((replaced.rooms().len(), replaced.rooms()[1].enemy_list().unwrap()[0].id), (3, 3));
}

#[test]
fn an_import_never_replaces_a_pool_that_changed_after_it_was_read() {
    let files = with_rom(Files::memory(), LANDING);
    let (import, rom) =
        (RomImport { maps: vec![1], ..RomImport::default() }, Rom::open(&files, Path::new("hack.nes")).unwrap());
    let verdict = |read: &Files| {
        let changes = import.run(&rom, read, Path::new("pool.json")).unwrap().changes;
        files.clone().with("pool.json", "[ /* changed */ ]").check_changes(&changes)
    };
    assert!(matches!(
        verdict(&files.clone().with("pool.json", "[]")),
        Err(Error::Refused(Refusal::ChangedSinceRead { .. }))
    ));
    assert!(matches!(verdict(&files), Err(Error::Refused(Refusal::WouldReplace { .. }))));
}

#[test]
fn a_map_that_is_no_room_is_named_and_nothing_is_written() {
    let mut files = with_rom(Files::memory(), LANDING);
    let error = run(&RomImport { maps: vec![1, 5, 63], ..RomImport::default() }, &mut files, "pool.json")
        .unwrap_err()
        .to_string();
    assert!(
        error.starts_with("2 maps of hack.nes cannot be read")
            && error.ends_with("map 63: the last map for a room is 62"),
        "{error}"
    );
    let error = run(&RomImport::default(), &mut Files::memory().with("hack.nes", "PK"), "pool.json").unwrap_err();
    assert!(error.to_string().contains("this is an archive"));
}

#[test]
fn the_walk_from_each_entrance_finds_its_whole_palace() {
    let set = fitting_sets(&Pool::built_in(), 0..1).remove(0);
    let files = Files::memory().with("hack.nes", Image::patched(&patch_for(&set).unwrap().to_ips()).bytes);
    let rom = Rom::open(&files, Path::new("hack.nes")).unwrap();
    for palace in &set.palaces {
        let maps: std::collections::BTreeSet<u8> = palace.rooms.iter().map(|room| room.map).collect();
        assert!(rom.maps_of(palace.number).iter().eq(&maps), "palace {}", palace.number);
        assert!(maps.iter().all(|&map| rom.room(palace.number, map).unwrap().role() == first_half(palace, map).role()));
    }
}

/// A record as a ROM would give it: its bytes, its palace, and whether it is the start or is fallen into.
fn surveyed(room: &Room) -> Room {
    let Room { sideview_data, enemies, bitmask, palace_number, is_entrance, is_drop_zone, .. } = room.clone();
    let mut bare =
        Room { sideview_data, enemies, bitmask, palace_number, is_entrance, is_drop_zone, ..Room::blank("") };
    bare.derive_all_fields();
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
        agreeing(|room| format!("{:?}", room.requirements.table().minimal_sets())),
    ];
    assert_eq!((pairs.len(), &agreement[..4]), (724, &[724; 4][..]));
    assert!(agreement[4] >= 700, "{agreement:?}");
}
