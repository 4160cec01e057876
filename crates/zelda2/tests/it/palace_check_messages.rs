//! Each check of a palace set, with a set that fails it. The messages are in `snapshots/palace-checks.txt`.

use std::sync::Arc;

use roomwright_core::{
    Files, Format, Input, Verbs,
    graph::{RoomId, Side},
    testing,
};
use roomwright_zelda2::{
    Generator, PalaceFormat,
    palace::{Palace, PalaceSet, PlacedRoom},
    pool::{Need, Requirements, Room, RoomRole},
};

use crate::palace_support::{BUILT_IN, generate, options};

/// The room's record, under a new index so that other palaces keep the unchanged record.
fn edit(room: &mut PlacedRoom) -> &mut Room {
    room.pool_index = BUILT_IN.rooms().len();
    Arc::make_mut(&mut room.record)
}

fn with_role(palace: &mut Palace, role: RoomRole) -> &mut PlacedRoom {
    let id = palace.rooms_with(role).next().unwrap();
    &mut palace.rooms[id]
}

fn link_entrance(palace: &mut Palace, side: Side, role: RoomRole) {
    let to = palace.rooms_with(role).next();
    palace.rooms[0].links[side as usize] = to;
}

#[test]
fn each_rule_of_a_sound_palace_has_its_finding() {
    type Damage = fn(&mut PalaceSet);
    let cases: [(&str, Damage); 17] = [
        ("PalaceMissing", |set| drop(set.palaces.pop())),
        ("PalaceCells", |set| set.palaces[0].rooms[1].at = Some([0, 0])),
        ("PalaceRequest", |set| Arc::make_mut(&mut set.options).set("require", &["loops>99"]).unwrap()),
        ("WrongLength", |set| Arc::make_mut(&mut set.options).set("lengths", &["short"]).unwrap()),
        ("LayoutTwice", |set| {
            edit(&mut set.palaces[0].rooms[2]).sideview_data = set.palaces[0].rooms[1].record.sideview_data.clone()
        }),
        ("HalfASegmentedRoom", |set| edit(&mut set.palaces[0].rooms[0]).linked_room_name = Some("Lost".into())),
        ("UnreachableRoom", |set| set.palaces[0].rooms[0].links = [None; 4]),
        ("PalaceRoles", |set| edit(with_role(&mut set.palaces[0], RoomRole::Item)).has_item = false),
        ("PalaceRoomNotAllowed", |set| edit(&mut set.palaces[0].rooms[0]).palace_number = Some(2)),
        ("PalaceLink", |set| {
            with_role(&mut set.palaces[0], RoomRole::Boss).links[Side::Right as usize] = Some(RoomId(1))
        }),
        ("PalaceMaps", |set| set.palaces[1].rooms[0].map = 0),
        ("PalaceProgress", |set| {
            edit(with_role(&mut set.palaces[1], RoomRole::Item)).requirements = Requirements(vec![vec![Need::GLOVE]])
        }),
        ("PalaceDarkLinkNear", |set| Arc::make_mut(&mut set.options).set("dark-link-distance", &["54"]).unwrap()),
        ("ThunderbirdSkipped", |set| link_entrance(&mut set.palaces[6], Side::Right, RoomRole::Boss)),
        ("PalaceBossSide", |set| link_entrance(&mut set.palaces[6], Side::Left, RoomRole::Thunderbird)),
        ("Trap", |set| with_role(&mut set.palaces[0], RoomRole::Item).links = [None; 4]),
        ("PalaceKeys", |set| {
            let generator = Generator::new(&BUILT_IN, options("keys=any")).unwrap();
            let strict = |seed| PalaceSet { options: set.options.clone(), ..generator.generate(seed).unwrap() };
            *set = (1..50).map(strict).find(|set| !set.faults().is_empty()).unwrap();
        }),
    ];
    let findings = cases.map(|(code, damage)| {
        let mut set = generate(&BUILT_IN, "", 1).unwrap();
        damage(&mut set);
        let files = Files::memory().with("palaces.json", set.to_json());
        let findings = PalaceFormat::check(&Input::new(&files, "palaces.json")).unwrap();
        findings.into_iter().find(|finding| finding.code() == code).unwrap_or_else(|| panic!("no finding of {code}"))
    });
    testing::assert_check_messages(
        "crates/zelda2/tests/snapshots/palace-checks.txt",
        &PalaceFormat.checks(),
        &findings,
    );
}
