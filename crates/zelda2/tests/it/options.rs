//! Options as flags, as a settings file, and as a set records them.

use roomwright_core::Source;
use roomwright_zelda2::{
    Options,
    options::OPTIONS,
    palace::{Figure, PlacedRoom},
    pool::{Group, Room, RoomRole},
    rom::patch_for,
};

use crate::{
    palace_support::{BUILT_IN, changed, options, reopen, sound_sets},
    pool_support::hall_with,
};

const EVERY_FLAG: &str = "style=tower,chaos random-may-be-vanilla=true lengths=short,12,medium,full,random,20,40 groups=V5_0 \
    maybe-groups=vanilla with-tags=Expert without-tags=Easy,LongDeadEnd blockers-anywhere=true dash=true duplicates=rooms \
    drops=random boss-exit=random-all item-rooms=1,2,1,random,1,1 thunderbird=optional dark-link-distance=short keys=enough \
    include=30 exclude=31 require=1-6:loops>=0,7:drops<9 budget=77 fit-rom=false";

#[test]
fn a_set_records_every_option() {
    assert_eq!(EVERY_FLAG.split_whitespace().count(), OPTIONS.len());
    let set = sound_sets(&BUILT_IN, EVERY_FLAG, 1).remove(0);
    assert_eq!(*reopen(&set.to_json()).unwrap().options, options(EVERY_FLAG));
}

fn from_file(bytes: impl AsRef<[u8]>) -> Result<Options, String> {
    let mut options = Options::default();
    let source = Source::decode("settings.toml", bytes.as_ref()).unwrap();
    options.apply_settings_file(&source).map(|()| options).map_err(|error| error.to_string())
}

#[test]
fn a_settings_file_means_what_the_flags_do_however_it_is_typed() {
    let wanted =
        Ok(options("style=random-walk,vanilla-weighted lengths=9,9,9,9,9,9,30 item-rooms=2 blockers-anywhere=true"));
    let tidy = "style = [\"random-walk\", \"vanilla-weighted\"]\nlengths = [9, 9, 9, 9, 9, 9, 30]\nitem-rooms = 2\nblockers-anywhere = true\n";
    let loose = "\u{feff}# Finals\r\nStyle = 'RANDOM_WALK, Vanilla Weighted'\r\n\r\nlengths = '9,9,9,9,9,9,30,' # short\r\nitem_rooms = '2'\r\nblockersAnywhere = 'on'";
    assert_eq!((from_file(tidy), from_file(loose)), (wanted.clone(), wanted));
}

#[test]
fn a_settings_file_reports_every_error_with_its_line() {
    assert_eq!(
        from_file("stile = \"tower\"\nkeys = \"enugh\"\nlengths = [14, 21]\nrequire = \"lops>2\"\n")
            .unwrap_err()
            .lines()
            .collect::<Vec<_>>(),
        [
            "settings.toml:1: unknown option `stile`; did you mean `style`?",
            "settings.toml:2: invalid value `enugh` for `keys`: did you mean `enough`?",
            "settings.toml:3: invalid value `14,21` for `lengths`: expected 1 or 7 numbers, found 2",
            "settings.toml:4: invalid value `lops>2` for `require`: did you mean `loops`?",
        ]
    );
    assert!(from_file("\nstyle = tower\n").unwrap_err().starts_with("settings.toml:2: not valid TOML"));
}

#[test]
fn named_lengths_vary_within_their_bounds_and_the_map_tables() {
    let sets = sound_sets(&BUILT_IN, "lengths=full", 40);
    let first: Vec<usize> = sets.iter().map(|set| set.palaces[0].length()).collect();
    assert_eq!((first.iter().min(), first.iter().max()), (Some(&12), Some(&16)));
    assert!(sets.iter().all(|set| [0, 1, 4].map(|index| set.palaces[index].length()).iter().sum::<usize>() <= 63));
}

#[test]
fn groups_and_tags_choose_the_rooms() {
    let pool = changed(&BUILT_IN, |index, room| match index % 12 {
        _ if room.role() != RoomRole::Normal || room.linked_room_name.is_some() || room.group == Group::Stubs => {}
        0 => room.tags = vec!["Expert".into()],
        1 => room.tags = vec!["Dull".into()],
        2 => room.group = Group::V4_0,
        _ => {}
    });
    let kinds = |flags: &str| {
        let sets = sound_sets(&pool, &format!("lengths=short {flags}"), 6);
        let rooms: Vec<_> = sets
            .iter()
            .flat_map(|set| &set.palaces)
            .flat_map(|palace| &palace.rooms)
            .map(|room| &room.record)
            .collect();
        let any = |test: &dyn Fn(&Room) -> bool| rooms.iter().any(|room| test(room));
        [any(&|room| room.has_tag("Expert")), any(&|room| room.has_tag("Dull")), any(&|room| room.group == Group::V4_0)]
    };
    assert_eq!(kinds(""), [false, true, true]);
    assert_eq!(kinds("with-tags=expert without-tags=dull groups=V5_0"), [true, false, false]);
}

#[test]
fn a_stub_stays_out_of_the_great_palace_if_its_walls_would_differ_there() {
    let stub = Room { name: "Step".into(), group: Group::Stubs, ..hall_with("bricks 24,9 4x2") };
    let mut set = sound_sets(&BUILT_IN, "", 1).remove(0);
    for (palace, is_refused) in [(0, false), (6, true)] {
        let is_plain =
            |room: &&mut PlacedRoom| room.record.role() == RoomRole::Normal && room.record.linked_room_name.is_none();
        set.palaces[palace].rooms.iter_mut().find(is_plain).unwrap().record = stub.clone().into();
        let is_reported = set.faults().iter().any(|fault| fault.message.contains("other walls"));
        let is_unwritable = patch_for(&set).is_err_and(|error| error.to_string().contains("other walls"));
        assert_eq!([is_reported, is_unwritable], [is_refused; 2]);
    }
}

#[test]
fn blockers_stay_in_their_palaces_unless_let_out() {
    let in_palace_1 = |flags| {
        sound_sets(&BUILT_IN, flags, 6).iter().map(|set| set.palaces[0].figures()[Figure::Blockers]).sum::<usize>()
    };
    assert_eq!(in_palace_1(""), 0);
    assert!(in_palace_1("blockers-anywhere=true") > 0);
}

#[test]
fn an_optional_thunderbird_is_sometimes_off_the_way() {
    let is_skipped = |set: &roomwright_zelda2::palace::PalaceSet| {
        let strict = roomwright_zelda2::palace::PalaceSet { options: Options::default().into(), ..set.clone() };
        strict.faults().iter().any(|fault| fault.check.code == "ThunderbirdSkipped")
    };
    assert!(sound_sets(&BUILT_IN, "thunderbird=optional", 10).iter().any(is_skipped));
}
