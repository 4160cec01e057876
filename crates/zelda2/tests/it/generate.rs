//! What `generate` promises in any style.

use std::num::NonZeroUsize;

use proptest::prelude::*;
use roomwright_core::graph::{RoomId, Side};
use roomwright_zelda2::{
    GenerateError, Generator,
    palace::{Figure, KeyVerdict, Style},
    pool::{Need, Pool, Requirements, Room, RoomRole},
    rom,
};

use crate::{
    palace_support::{BUILT_IN, FREE_STYLES, assert_sound, changed, generate, options, refusal, sound_sets},
    pool_support::{hall_with, real_pool, seeded},
};

#[test]
fn the_built_in_pool_gives_full_sound_palaces_in_every_free_style() {
    for style in FREE_STYLES {
        for set in sound_sets(&BUILT_IN, &format!("style={style}"), 10) {
            let lengths: Vec<usize> = set.palaces.iter().map(|palace| palace.length()).collect();
            assert_eq!(lengths, [14, 21, 15, 21, 28, 27, 55], "{style}");
        }
    }
}

#[test]
fn default_palaces_have_drops_segmented_rooms_and_blockers() {
    let sets = sound_sets(&BUILT_IN, "", 10);
    for figure in [Figure::Drops, Figure::Segmented, Figure::Blockers, Figure::Loops] {
        let total: usize = sets.iter().flat_map(|set| &set.palaces).map(|palace| palace.figures()[figure]).sum();
        assert!(total >= 10, "{figure}: {total}");
    }
}

#[test]
fn a_seed_gives_the_same_bytes_on_any_number_of_threads() {
    let lines = |threads| {
        let (generator, mut lines) = (Generator::new(&BUILT_IN, options("style=random")).unwrap(), Vec::new());
        let deliver = |line| {
            lines.push(line);
            Ok(())
        };
        generator
            .generate_each(5..=74, NonZeroUsize::new(threads), |set| Ok(generator.to_line(&set)), deliver)
            .unwrap();
        lines
    };
    let alone = lines(1);
    assert!(alone == lines(2));
    let mut tenth = Vec::new();
    generate(&BUILT_IN, "style=random", 14).unwrap().write_line(&mut tenth);
    assert!(alone[9] == tenth && alone[9] != alone[10]);
}

#[test]
fn a_batch_delivers_what_came_before_its_first_failure() {
    let (generator, mut delivered) = (Generator::new(&BUILT_IN, options("lengths=short")).unwrap(), Vec::new());
    let prepare = |set: roomwright_zelda2::palace::PalaceSet| match set.seed {
        70.. => Err(roomwright_core::Error::refused(format!("seed {}", set.seed))),
        seed => Ok(seed),
    };
    let ended = generator.generate_each(1..=500, NonZeroUsize::new(2), prepare, |seed| {
        delivered.push(seed);
        Ok(())
    });
    assert_eq!(ended.unwrap_err().to_string(), "seed 70");
    assert_eq!(delivered, (1..70).collect::<Vec<u64>>());
}

#[test]
fn a_request_that_cannot_be_met_says_what_is_missing() {
    let without = |test: fn(&Room) -> bool| changed(&BUILT_IN, |_, room| room.enabled &= !test(room));
    let no_entrance = without(|room| room.is_entrance && room.palace_number == Some(3));
    assert_eq!(refusal(&no_entrance, ""), "there is no enabled entrance room for palace 3");
    let no_way_up = without(|room| room.is_entrance && room.exits().has(Side::Up));
    assert!(
        refusal(&no_way_up, "style=tower").ends_with("palace 1: there is no enabled entrance room with an up exit")
    );
    let sideways = changed(&BUILT_IN, |_, room| {
        if room.is_entrance {
            let corridor = hall_with("exits right; entrance");
            *room = Room { name: room.name.clone(), palace_number: room.palace_number, ..corridor };
        }
    });
    assert!(refusal(&sideways, "style=mirror").ends_with("which cannot be mirrored on the left"));
    sound_sets(&sideways, "style=random", 10);
    let no_bird = without(|room| room.is_thunder_bird_room);
    assert_eq!(
        refusal(&no_bird, ""),
        "there is no enabled thunderbird room for the Great Palace; its rooms must have `palaceNumber` 7"
    );
    assert_sound(&generate(&no_bird, "thunderbird=removed", 1).unwrap());
    let bare =
        without(|room| room.role() == RoomRole::Normal && room.exits().count() > 1 && room.palace_number.is_none());
    let message = refusal(&bare, "");
    assert!(
        message.starts_with("cannot build palace 1 with 14 rooms") && message.contains("no enabled room with"),
        "{message}"
    );
}

#[test]
fn a_caller_can_match_on_why_a_seed_failed() {
    let error = |pool: &Pool, flags| Generator::new(pool, options(flags)).unwrap().generate(1).unwrap_err();
    let no_thunderbird = changed(&BUILT_IN, |_, room| room.enabled &= !room.is_thunder_bird_room);
    assert_eq!(error(&no_thunderbird, ""), GenerateError::MissingRoom { palace: 7, role: RoomRole::Thunderbird });
    assert!(matches!(error(&BUILT_IN, "lengths=4 item-rooms=3"), GenerateError::ConflictingOptions(_)));
    assert!(matches!(error(&BUILT_IN, "style=vanilla"), GenerateError::UnusableStyle { style: Style::Vanilla, .. }));
    assert!(matches!(error(&BUILT_IN, "require=2:rooms=3 budget=2"), GenerateError::FiguresNotMet { palace: 2, .. }));
}

#[test]
fn options_at_odds_are_named() {
    for (flags, expected) in [
        (
            "lengths=30,30,15,21,28,27,55",
            "the option `lengths` asks for 88 rooms in palaces 1, 2 and 5, but the game has only 63 maps",
        ),
        ("lengths=4 item-rooms=3", "palace 1 needs 5 rooms"),
        ("lengths=12 dark-link-distance=12", "`dark-link-distance` is 12, but the Great Palace has only 12 rooms"),
        ("item-rooms=0", "a patch needs an item room in palace 1"),
        ("style=vanilla", "the vanilla style cannot be used for palace 1: the pool lacks the original room 0"),
        (
            "require=1:rooms=3 budget=20",
            "none of 20 tries at palace 1 met the option `require`: 0 had `1:rooms=3` (the figure ranged from 14 to 14)",
        ),
    ] {
        let message = refusal(&BUILT_IN, flags);
        assert!(message.contains(expected), "{flags}: {message}");
    }
}

#[test]
fn a_room_that_proofs_cannot_cover_is_left_out_with_a_warning() {
    let used = generate(&BUILT_IN, "", 1).unwrap().palaces[0].rooms[1].pool_index;
    let hammer: Need = "HAMMER".parse().unwrap();
    let pool = changed(&BUILT_IN, |index, room| {
        if index == used {
            room.requirements = Requirements(vec![vec![hammer], vec![]]);
        }
    });
    let generator = Generator::new(&pool, options("")).unwrap();
    assert!(
        generator.warnings()[0]
            .ends_with("is left out of palaces: the room needs HAMMER, which is not one of the eight abilities")
    );
    let sets = sound_sets(&pool, "", 20);
    assert!(
        sets.iter().flat_map(|set| &set.palaces).flat_map(|palace| &palace.rooms).all(|room| room.pool_index != used)
    );
}

#[test]
fn damaged_bytes_stop_generation_with_each_room_named() {
    let pool = changed(&BUILT_IN, |index, room| match index {
        3 => room.sideview_data.push(0),
        5 => room.enemies = vec![2, 0],
        _ => {}
    });
    let error = generate(&pool, "", 1).unwrap_err();
    let lines: Vec<String> = error.to_string().lines().map(str::to_owned).collect();
    assert_eq!((error.exit_status(), lines.len()), (2, 2));
    assert!(lines[0].contains(&pool.label(3)) && lines[0].contains("`sideviewData` cannot be decoded"));
    assert!(lines[1].contains(&pool.label(5)) && lines[1].contains("cut off"));
}

fn assert_includable(pool: &Pool, flags: &str, indices: impl Iterator<Item = usize>) {
    for index in indices {
        let set =
            generate(pool, &format!("{flags} include={index}"), 1).unwrap_or_else(|error| panic!("{flags}: {error}"));
        assert_sound(&set);
        assert!(set.palaces.iter().flat_map(|palace| &palace.rooms).any(|room| room.pool_index == index), "{index}");
    }
}

#[test]
fn an_included_room_is_there() {
    let odd = |&index: &usize| {
        let room = &BUILT_IN.rooms()[index];
        room.has_drop || room.linked_room_name.is_some() || room.role() != RoomRole::Normal
    };
    let odd_rooms = || (0..BUILT_IN.rooms().len()).filter(odd).step_by(7);
    assert_includable(&BUILT_IN, "style=random-walk", odd_rooms());
    assert_includable(&BUILT_IN, "style=reconstructed", odd_rooms());
    let off = changed(&BUILT_IN, |index, room| room.enabled &= index != 20);
    assert!(refusal(&off, "include=20").ends_with("the room is not enabled"));
}

#[test]
fn a_random_style_that_cannot_serve_is_drawn_again() {
    assert!(refusal(&BUILT_IN, "style=mirror lengths=short dark-link-distance=20").contains("20 steps"));
    sound_sets(&BUILT_IN, "style=random lengths=short dark-link-distance=20", 12);
}

#[test]
fn required_figures_are_met() {
    for set in sound_sets(&BUILT_IN, "require=1-6:drops=0,7:boss-distance>=24,loops>0", 5) {
        for palace in &set.palaces {
            let figures = palace.figures();
            assert!(figures[Figure::Loops] > 0);
            assert!(if palace.number == 7 { figures[Figure::BossDistance] >= 24 } else { figures[Figure::Drops] == 0 });
        }
    }
}

#[test]
fn enough_keys_are_enough_and_otherwise_not_promised() {
    let verdicts = |flags| {
        sound_sets(&BUILT_IN, flags, 15)
            .into_iter()
            .flat_map(|set| set.palaces)
            .map(|palace| palace.keys(&options("")).verdict)
    };
    assert!(verdicts("style=random").all(|verdict| verdict == KeyVerdict::Enough));
    assert!(verdicts("style=random keys=any").any(|verdict| matches!(verdict, KeyVerdict::Short(_))));
}

fn assert_fit_rom(pool: &Pool, count: u64) {
    for style in FREE_STYLES {
        for set in sound_sets(pool, &format!("style={style}"), count) {
            assert_eq!(rom::fit_errors(&set), [], "{style}, seed {}", set.seed);
            assert!(set.palaces.iter().all(|palace| palace.keys(&set.options).verdict == KeyVerdict::Enough));
        }
    }
}

#[test]
fn sets_made_to_fit_the_rom_do() {
    assert_fit_rom(&BUILT_IN, 3);
}

#[test]
fn only_the_loosest_drop_rule_gives_traps_and_the_set_names_them() {
    let sets = sound_sets(&BUILT_IN, "style=reconstructed drops=anything-goes", 5);
    let trapped = sets.iter().find(|set| !set.faults().is_empty()).expect("some drop leads into a trap");
    assert!(trapped.to_json().contains("\"traps\""));
    for palace in sound_sets(&BUILT_IN, "style=reconstructed drops=entrance", 5).iter().flat_map(|set| &set.palaces) {
        let mut gets_home = vec![RoomId(0)];
        while let Some(room) = RoomId::all(palace.rooms.len()).find(|room| {
            !gets_home.contains(room) && palace.rooms[*room].links.iter().flatten().any(|to| gets_home.contains(to))
        }) {
            gets_home.push(room);
        }
        assert_eq!(gets_home.len(), palace.rooms.len());
    }
}

/// Any choice of options, as flags.
fn any_flags() -> impl Strategy<Value = String> {
    let flag = |name: &'static str, values: &'static [&'static str]| {
        prop::option::weighted(0.45, prop::sample::select(values))
            .prop_map(move |value| value.map(|value| format!("{name}={value}")))
    };
    const STYLES: &[&str] = &[
        "vanilla",
        "shuffled",
        "sequential",
        "random-walk",
        "vanilla-weighted",
        "tower",
        "mirror",
        "reconstructed",
        "loopy",
        "chaos",
        "random",
        "random-all",
        "mirror,chaos",
        "tower,loopy,chaos,mirror,shuffled,sequential,vanilla",
    ];
    let style = prop::sample::select(STYLES).prop_map(|style| format!("style={style}"));
    let others = vec![
        flag("lengths", &["short", "medium", "full", "random", "short,full", "8", "21", "6,40,9,30,17,24,61"]),
        flag("random-may-be-vanilla", &["true"]),
        flag("maybe-groups", &["vanilla", "V4_0"]),
        flag("with-tags", &["Expert"]),
        flag("without-tags", &["LongDeadEnd", "WalkthroughWall,Easy"]),
        flag("blockers-anywhere", &["true"]),
        flag("dash", &["true"]),
        flag("duplicates", &["layouts", "rooms"]),
        flag("drops", &["entrance", "random", "anything-goes"]),
        flag("boss-exit", &["palace", "random", "random-all"]),
        flag("item-rooms", &["0", "2", "3", "random", "random-or-zero", "1,0,2,1,3,1"]),
        flag("thunderbird", &["optional", "removed", "random"]),
        flag("dark-link-distance", &["short", "medium", "max"]),
        flag("keys", &["any", "enough"]),
        flag("fit-rom", &["false", "false", "true"]),
    ];
    (style, others).prop_map(|(style, others)| {
        [style].into_iter().chain(others.into_iter().flatten()).collect::<Vec<_>>().join(" ")
    })
}

/// Every combination gives a sound set or a refusal; returns how many gave a set.
fn sets_among_combinations(pool: &Pool, cases: u32, percents_kept: std::ops::RangeInclusive<u64>) -> u32 {
    let built = std::cell::Cell::new(0);
    let strategy = (any_flags(), any::<u64>(), percents_kept).no_shrink();
    let outcome = proptest::test_runner::TestRunner::new(seeded(cases)).run(&strategy, |(flags, seed, kept)| {
        let is_kept =
            |index: usize| (seed ^ index as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32 & 0xFFFF < kept * 656;
        let thinned = changed(pool, |index, room| room.enabled &= room.role() != RoomRole::Normal || is_kept(index));
        match generate(&thinned, &flags, seed) {
            Ok(set) => {
                assert_sound(&set);
                assert_eq!(set.palaces.len(), 7);
                prop_assert!(!set.options.fit_rom || rom::fit_errors(&set).is_empty(), "{:?}", rom::fit_errors(&set));
                built.set(built.get() + 1);
            }
            Err(error) => prop_assert_eq!(error.exit_status(), 1, "{}", error),
        }
        Ok(())
    });
    outcome.unwrap();
    built.get()
}

#[test]
fn any_options_give_sound_palaces_or_a_refusal() {
    assert!(sets_among_combinations(&BUILT_IN, 60, 80..=100) > 15);
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn any_options_on_real_pools_give_sound_palaces_or_a_refusal() {
    assert!(sets_among_combinations(&real_pool("PalaceRooms.json"), 600, 100..=100) > 400);
    assert!(sets_among_combinations(&real_pool("CustomRooms.json"), 300, 100..=100) > 150);
    assert!(sets_among_combinations(&real_pool("PalaceRooms.json"), 300, 2..=70) > 40);
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn a_hundred_thousand_consecutive_seeds_are_sound() {
    let generator = Generator::new(&real_pool("PalaceRooms.json"), options("")).unwrap();
    let mut sound = 0;
    let count = |is_sound| {
        sound += u32::from(is_sound);
        Ok(())
    };
    generator.generate_each(1..=100_000, None, |set| Ok(set.faults().is_empty()), count).unwrap();
    assert_eq!(sound, 100_000);
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn real_sets_made_to_fit_the_rom_do() {
    assert_fit_rom(&real_pool("PalaceRooms.json"), 100);
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn every_real_room_that_a_palace_may_hold_can_be_included() {
    let pool = real_pool("PalaceRooms.json");
    let allowed = roomwright_zelda2::pool::abilities_of(&[
        Need::JUMP,
        Need::FAIRY,
        Need::GLOVE,
        Need::UPSTAB,
        Need::DOWNSTAB,
        Need::KEY,
    ]);
    let live = pool.live_rooms();
    let flags = "blockers-anywhere=true keys=any";
    let has_open_shaft = |index: &usize| {
        let error = generate(&pool, &format!("{flags} include={index}"), 1).err();
        error.is_some_and(|error| error.to_string().contains("can fall down its elevator's shaft"))
    };
    let (left_out, usable): (Vec<usize>, Vec<usize>) = (0..live.len())
        .filter(|&index| live[index] && pool.rooms()[index].requirements.table().is_met_by(allowed))
        .partition(has_open_shaft);
    assert_eq!(left_out.len(), 10);
    assert_includable(&pool, flags, usable.iter().copied());
    assert_includable(&pool, &format!("{flags} style=reconstructed"), usable.into_iter());
}
