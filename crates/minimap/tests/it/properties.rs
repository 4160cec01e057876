use std::path::Path;

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use roomwright_core::{Finding, OnConflict, Source, Verbs};
use roomwright_minimap::{Cell, GameData, Minimap, MinimapFile, MinimapFormat, Side};

use crate::support::*;

const PIECES: [&str; 20] = [
    "",
    "",
    "\n",
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    ",",
    ",",
    ".",
    "0",
    "1",
    "2",
    "-",
    " ",
    "x",
    "#",
    "é",
    "\nk,0,0,9\n",
    "\n0,0,0\n",
];
const EXPORT: &str = include_str!("version_1.minimap");
const VERSION_2: &str = include_str!("version_2.minimap");
const NARROW: &str = "30\n36\n1\n2\n13\n14\n\n1.key\n0\n\n1\nwall,0,0,20\n";

/// A text with a few small typos: at some place, some characters give way to a piece.
fn damaged(texts: Vec<String>) -> impl Strategy<Value = String> {
    let typos = prop::collection::vec((any::<prop::sample::Index>(), 0..3usize, select(&PIECES[..])), 1..4);
    (select(texts), typos).prop_map(|(mut text, typos)| {
        for (at, length, piece) in typos {
            let at = text.floor_char_boundary(at.index(text.len() + 1));
            text.replace_range(at..text.floor_char_boundary(at + length), piece);
        }
        text
    })
}

/// Applies the commands that are not refused.
fn edited(dir: TestDir, commands: &[String]) -> TestDir {
    commands.iter().fold(dir, |dir, command| dir.try_edit(command).unwrap_or(dir))
}

fn command() -> impl Strategy<Value = String> {
    let forms = [
        "open CELL SIDE",
        "close CELL SIDE",
        "add-room CELL SIDE",
        "add-room CELL",
        "remove-room CELL",
        "entrance CELL",
        "place-icon CELL chest key",
        "add-override key CELL +SIDE",
        "remove-override CELL",
        "resize PAIR",
        "shift PAIR",
        "centre",
    ];
    (select(forms.to_vec()), -1..5, -1..5, select(Side::ALL.to_vec())).prop_map(|(form, x, y, side)| {
        form.replace("PAIR", &format!("{x} {y}"))
            .replace("CELL", &format!("{x},{y}"))
            .replace("SIDE", &side.to_string())
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn crashes_are_errors_and_all_else_comes_back(text in damaged(vec![SMALL.into(), SMALL.into(), NARROW.into()])) {
        let dir = TestDir::file(&text);
        let survives = game_survives(&text);
        prop_assert!(survives || dir.findings().iter().any(Finding::is_error));
        match MinimapFile::parse(Source::new("cave_0.txt", text.as_str())) {
            Ok(file) => {
                let written = String::from_utf8(file.rewritten(file.map())).unwrap();
                prop_assert!(game_survives(&written));
                prop_assert_eq!(&TestDir::file(&written).map(), file.map());
                // Lines that the game misreads without crashing are fixed too, and those are errors.
                prop_assert!(written == text || dir.findings().iter().any(Finding::is_error));
                prop_assert!(game_survives(&dir.fixed().text()));
                prop_assert_eq!(&dir.fixed().map(), file.map());
                if file.map().overrides().iter().all(|rule| file.map().contains(rule.cell)) {
                    let built = MinimapFile::build(&Source::new("", file.export()), Path::new("")).unwrap();
                    prop_assert_eq!(built.source().text(), written);
                }
            }
            Err(error) => {
                // The game reads almost anything as a grid one cell wide, and wrongly.
                let is_narrow = text.split(['\r', '\n']).nth(2).is_some_and(|width| width.trim().parse() == Ok(1));
                prop_assert!(!survives || is_narrow || error.to_string().contains("limit"), "{}", error);
            }
        }
    }

    #[test]
    fn fmt_settles_in_one_run(text in damaged(vec![SMALL.into(), NARROW.into(), "0\n0\n".into(), EXPORT.into()])) {
        let dir = TestDir::file(text);
        if let Ok(changes) = MinimapFormat::fmt(&dir.input()) {
            prop_assert!(MinimapFormat::fmt(&dir.after(&changes).input()).unwrap().is_empty());
        }
    }

    #[test]
    fn an_export_takes_every_edit_that_its_floor_takes(commands in prop::collection::vec(command(), 1..4)) {
        let [floor, export] = [SMALL, EXPORT].map(|text| {
            edited(TestDir::file(text), &commands).text()
        });
        let built = MinimapFile::build(&Source::new("", export), Path::new("")).unwrap();
        prop_assert_eq!(built.source().text(), floor);
    }

    #[test]
    fn build_merges_into_a_loadable_floor(edits in [(); 2].map(|()| prop::collection::vec(command(), 0..3))) {
        let export = edited(TestDir::file(SMALL).with("out", VERSION_2).at("out"), &edits[0]);
        let dir = edited(export.at("floors/cave_0.txt"), &edits[1]);
        let build = |on_conflict| MinimapFormat::build(&dir.at("out").input(), Path::new(&dir.path), on_conflict);
        let forced = dir.commit(build(OnConflict::TakeExport).unwrap()).unwrap();
        prop_assert!(game_survives(&forced.text()) && !forced.findings().iter().any(Finding::is_error));
        if edits.iter().any(Vec::is_empty) {
            let expected = edited(TestDir::file(SMALL), &edits.concat());
            prop_assert_eq!(dir.commit(build(OnConflict::Refuse).unwrap()).unwrap().text(), expected.text());
        }
    }

    #[test]
    fn edits_keep_a_floor_loadable(commands in prop::collection::vec(command(), 1..8)) {
        let dir = edited(TestDir::file(SMALL), &commands);
        prop_assert!(game_survives(&dir.text()));
        prop_assert!(!dir.findings().iter().any(Finding::is_error));
    }

    #[test]
    fn opening_and_closing_keep_both_halves_alike(
        steps in prop::collection::vec((0..4, 0..4, select(Side::ALL.to_vec()), 0..5), 1..40),
    ) {
        let mut map = Minimap::default();
        for (x, y, side, action) in steps {
            let (cell, before) = (Cell::new(x, y), map.clone());
            let result = match action {
                0 => map.remove_room(cell),
                1 => map.close(cell, side),
                2 => map.open(cell, side),
                _ => map.add_room(cell, Default::default()),
            };
            prop_assert!(result.is_ok() || map == before);
        }
        for (cell, open) in map.rooms() {
            prop_assert!(open.iter().all(|side| map.is_open(cell.beside(side), side.opposite())));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_map_is_never_the_minimaps_error(map in damaged(vec![TestDir::example().text_of(MAP)])) {
        let dir = TestDir::example().with(MAP, map);
        prop_assert!(!dir.findings().iter().any(Finding::is_error));
        let derived = GameData::require(&dir.files, Path::new("Data")).unwrap().derive_all().unwrap_or_default();
        prop_assert!(derived.iter().flat_map(|one| one.dungeon.maps()).all(|(_, map)| game_survives(&map.to_text())));
    }
}
