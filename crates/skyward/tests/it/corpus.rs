//! On the Wii release's 349 files, the randomizer's patch list and the community's table of actors.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::Read,
    path::PathBuf,
};

use roomwright_core::{Files, Finding, Source, Verbs, testing};
use roomwright_skyward::{
    Actors, Archive, Bzs, Scripts, StageFormat,
    bzs::{Layer, Placement, Tag},
    flags::{CrossReference, FlagAccess, FlagKind, FlagScope, KnownFlags},
    lz11, names,
    patch::Options,
    text,
};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::*;

fn game() -> Bench {
    Bench::at(Files::disk(), testing::corpus_path("skyward/data/stages"))
}

fn read(name: &str) -> Vec<u8> {
    Files::disk().read(&testing::corpus_path(&format!("skyward/data/{name}"))).unwrap()
}

fn patches() -> String {
    String::from_utf8(read("patches.yaml")).unwrap()
}

fn all_bytes(bench: &Bench) -> Vec<Vec<u8>> {
    bench.files.walk(bench.path.as_ref()).unwrap().iter().map(|path| bench.files.read(path).unwrap()).collect()
}

/// The game with an object put first in layer 0 of every file, and so with other ids, as in the HD release.
fn renumbered(bench: &Bench) -> Bench {
    let mut stages = bench.stages();
    let mut extra = [0; 36];
    extra[28..33].copy_from_slice(b"Extra");
    for file in &mut stages.files {
        file.bzs_mut().push(Layer::Number(0), Tag::OBJ, &extra, Placement::Usual).unwrap();
        renumber(file.bzs_mut());
    }
    bench.after(&stages.changes(&bench.files).unwrap())
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn every_file_comes_back_byte_for_byte_directly_and_through_text() {
    let mut community = Actors::clone(&Actors::built_in());
    community.add(&Source::decode("actor_params.yaml", &read("actor_params.yaml")).unwrap()).unwrap();
    let files = all_bytes(&game());
    assert_eq!(files.len(), 349);
    for (bytes, actors) in files.iter().zip([&community, &Actors::built_in()].into_iter().cycle()) {
        let bzs = Bzs::read(bytes).unwrap();
        assert_eq!(&bzs.to_bytes(), bytes);
        let exported = text::export(&bzs, actors);
        assert!(!exported.contains("hex:") && !exported.contains("layout") && !exported.contains("bytes:"));
        assert_eq!(&text::build(&Source::new("x", exported), actors).unwrap().to_bytes(), bytes);
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn objects_agree_with_the_randomizer_s_parser() {
    let mut lines = String::new();
    flate2::read::GzDecoder::new(&read("objects.jsonl.gz")[..]).read_to_string(&mut lines).unwrap();
    let rows = game().list("");
    assert_eq!((rows.len(), lines.lines().count()), (19_483, 19_483));
    for (row, line) in rows.iter().zip(lines.lines()) {
        let theirs: Value = serde_json::from_str(line).unwrap();
        for key in ["layer", "index", "name", "id", "params1", "params2"] {
            assert_eq!(row[key], theirs[key], "{line}");
        }
        assert_eq!(theirs["file"], format!("stages/{}", row["file"].as_str().unwrap()));
        assert_eq!(row["section"], theirs["section"].as_str().unwrap().trim_end());
        assert_eq!(theirs["angle"], json!([row["anglex"], row["angley"], row["anglez"]]));
        let bits = |value: &Value| (value.as_f64().unwrap() as f32).to_bits();
        assert_eq!(
            [0, 1, 2].map(|axis| bits(&theirs["pos"][axis])),
            ["posx", "posy", "posz"].map(|axis| bits(&row[axis]))
        );
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn named_fields_are_in_use_as_often_as_counted() {
    let stages = game().stages();
    #[rustfmt::skip]
    let counts = [
        ("Barrel", 22), ("BlsRock", 100), ("FrmLand", 7), ("HrpHint", 25), ("Item", 108), ("Log", 12), ("saveObj", 112),
        ("Soil", 139), ("SwWall", 45), ("TowerB", 8), ("trolley", 5), ("Tubo", 49),
    ];
    for (actor, count) in counts {
        let in_use =
            stages.objects().filter(|object| object.name() == actor && object.integer("scenefid") != Some(255));
        assert_eq!(in_use.count(), count, "{actor}");
    }
    assert!(
        stages
            .objects()
            .flat_map(|object| object.uses())
            .all(|found| found.flag.kind != FlagKind::Story || found.flag.number <= 1200)
    );
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn the_game_has_only_its_known_oddities_with_either_table() {
    let community = testing::corpus_path("skyward/data/actor_params.yaml");
    for game in [game(), game().with("actors", community.to_str().unwrap())] {
        let mut counts = BTreeMap::<String, usize>::new();
        game.check().into_iter().for_each(|finding| *counts.entry(finding).or_default() += 1);
        let expected = json!({
            "note ExitWithoutEntrance SCEN": 18,
            "warning BrokenIndex saveObj": 10,
            "warning DuplicateEntranceId PLY": 1,
        });
        assert_eq!(json!(counts), expected);
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn a_room_alone_knows_its_flag_index() {
    for stage in game().stages().by_stage() {
        assert_eq!(
            Bench::at(Files::disk(), stage[1].path()).stages().files[0].flag_index(),
            stage[0].flag_index(),
            "{}",
            stage[0]
        );
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn the_randomizer_s_list_gives_both_of_its_hashes() {
    for (conditions, changed, hash) in [
        (true, 162, "b6e4c941033b4a4983b2383d7a367a4bccfaa74fd6565310c76f093a2825310a"),
        (false, 146, "761c5210d0b9ed26c8ddaea44b364b91f1b42d3f3d1d00237f2fa12492988cb5"),
    ] {
        let outcome = game().patch_with(&patches(), Options::all(conditions), None).unwrap();
        assert_eq!(outcome.findings.len(), 28 + 36 + 4, "each oarcadd, oarcdelete and global key is named");
        let changes = outcome.changes.unwrap();
        assert_eq!(changes.len(), changed);
        assert_eq!(hex::encode(Sha256::digest(all_bytes(&game().after(&changes)).concat())), hash);
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn the_hd_randomizer_s_list_gives_both_of_its_hashes() {
    let (game, list) = (game(), String::from_utf8(read("hd/stagepatches.yaml")).unwrap());
    // In these four stages, the Wii release lacks objects that the list selects.
    let is_kept =
        |path: &&PathBuf| !path.iter().any(|part| ["F000", "F100", "F101", "F200"].iter().any(|own| part == *own));
    let paths = game.files.walk(game.path.as_ref()).unwrap();
    let files = paths
        .iter()
        .filter(is_kept)
        .fold(Files::memory(), |files, path| files.with(path, game.files.read(path).unwrap()));
    let stages = Bench::at(files, &game.path);
    for (conditions, changed, hash) in [
        (true, 156, "34b4df251a26bea921a110f781068c5e1601a3a23e14022c7e8c7c8100c4b482"),
        (false, 140, "e975aa5d71a910ec8dcecd1788bc1bdb9a9767f7a72b307458f26552b9f8719c"),
    ] {
        let outcome = stages.patch_with(&list, Options::all(conditions), None).unwrap();
        let dropped = outcome.findings.iter().filter(|finding| finding.message.contains("has no `room`"));
        assert_eq!(dropped.filter_map(Finding::line).collect::<Vec<_>>(), [3020, 5954]);
        let changes = outcome.changes.unwrap();
        assert_eq!(
            (changes.len(), &*hex::encode(Sha256::digest(all_bytes(&stages.after(&changes)).concat()))),
            (changed, hash)
        );
    }
    assert_fails(game.patch(&list), "has no id");
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn the_scripts_agree_with_the_table_of_their_uses() {
    let (scripts, folder) =
        (Scripts::beside(&Files::disk(), &game().stages()).unwrap(), testing::corpus_path("skyward/data"));
    let mut ours = Vec::new();
    for (path, script) in scripts.iter() {
        for found in script.uses() {
            let (kind, file) =
                (found.flag.map_or("exit", |flag| flag.kind.name()), path.strip_prefix(&folder).unwrap());
            let access = match found.access {
                FlagAccess::Reads => "tests",
                FlagAccess::Uses => "takes",
                other => other.verb(),
            };
            let is_written = kind == "scene" && access != "tests";
            let region = if is_written { found.flag_index.unwrap_or(-1).to_string() } else { String::new() };
            let file = file.to_str().unwrap().replace('\\', "/");
            ours.push(format!("{file}\t{}\t{kind}\t{access}\t{region}\t{}", found.node, found.number));
        }
    }
    // Adding to an item's counter counts as giving the item.
    let table = String::from_utf8(read("script-flags.tsv")).unwrap().replace("\tadds\t", "\tgives\t");
    let mut theirs: Vec<_> = table.lines().skip(1).map(|line| line.rsplit_once('\t').unwrap().0).collect();
    ours.sort();
    theirs.sort_unstable();
    assert_eq!((scripts.iter().count(), ours.len(), theirs.len()), (78, 3926, 3926));
    ours.iter().zip(theirs).for_each(|(ours, theirs)| assert_eq!(ours, theirs));
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn no_unused_flag_is_one_that_a_script_or_a_new_game_sets() {
    let start_flags = testing::corpus_path("skyward/data/hd/startflags.yaml");
    let (table, game) = (String::from_utf8(read("script-flags.tsv")).unwrap(), game());
    let unused =
        game.with_flags(|flags, _| flags.unused(&FlagScope::default(), &[FlagKind::Scene, FlagKind::Story]).unwrap());
    let unused: BTreeSet<_> = unused
        .iter()
        .map(|own| {
            format!("{}\t{}", own.scope.flag_index.map_or(String::new(), |index| index.to_string()), own.flag.number)
        })
        .collect();
    for row in table.lines().map(|line| line.split('\t').collect::<Vec<_>>()) {
        let has_place = row[2] == "story" || row[4].parse::<u8>().is_ok();
        assert!(!has_place || !unused.contains(&row[4..6].join("\t")), "{row:?}");
    }
    let story = |game: Bench| game.unused("Skyloft", FlagKind::Story).unwrap().len();
    assert!(story(game.clone()) > story(game.with("patches", start_flags.to_str().unwrap())));
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn the_built_in_tables_agree_with_the_game() {
    let (stages, all_names) = (game().stages(), String::from_utf8(read("actor-names.txt")).unwrap());
    let sections: BTreeMap<_, _> = stages.actors().catalogue().into_iter().collect();
    assert!(sections.keys().eq(all_names.lines().filter(|name| !name.starts_with('$'))));
    let placed: BTreeSet<_> =
        stages.objects().map(|object| (object.name().into_owned(), Some(object.address.tag))).collect();
    assert!(placed.iter().all(|(name, _)| placed.contains(&(name.clone(), sections[name]))));
    let named = stages.objects().filter(|object| !object.actor().fields().is_empty()).count();
    assert!(named * 100 >= 19_483 * 60, "{named}");
    assert!(names::stages().all(|(code, _)| stages.stage(code).is_some()));

    // One room alone must leave free only what the whole region leaves free.
    for file in stages.by_stage().map(|files| &files[1]).filter(|file| file.flag_index() >= 0) {
        let free = |stages| {
            CrossReference::new(&stages, &KnownFlags::default())
                .unused(&FlagScope::of_file(file), &[FlagKind::Chest])
                .unwrap()
        };
        let alone = Bench::at(Files::disk(), file.path()).stages();
        let whole = free(stages.clone());
        assert!(free(alone).iter().all(|chest| whole.contains(chest)), "{file}");
    }
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn the_randomizer_s_list_is_carried_to_renumbered_stages() {
    let (wii, other) = (game(), renumbered(&game()));
    assert_fails(other.patch(&patches()), "has no id");
    let carried = other.outcome(other.patch_with(&patches(), Options::all(true), Some(&wii))).unwrap();
    let mut objects = objects_without_serials(&carried);
    objects.retain(|object| !object.contains("\"Extra\""));
    assert!(objects == objects_without_serials(&wii.patch(&patches()).unwrap()));
    assert!(!carried.check().iter().any(|finding| finding.contains("DuplicateSerial")));
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn a_diff_sees_through_renumbering_and_makes_a_patch_list() {
    let (wii, other) = (game(), renumbered(&game()));
    let differences = StageFormat::diff(&wii.input(), &other.input(), &filter("")).unwrap();
    assert!(differences.iter().all(|own| own.subject.starts_with("Extra") || own.subject.starts_with("OBJN")));

    let patched = wii.patch(&patches()).unwrap();
    let again = wii.patch(&wii.stages().patch_list_to(&patched.stages()).unwrap()).unwrap();
    assert_eq!(again.diff(&patched), "");
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn the_sample_archive_holds_its_stage_and_is_rebuilt_exactly() {
    let unpacked = lz11::unpack(&read("archive-sample.arc.LZ")).unwrap();
    assert_eq!(
        hex::encode(Sha256::digest(&unpacked)),
        "79e87c84b3f5d7266e12856cf3b51e2e187460f877ba1d9b7d53c10cb4194f5f"
    );
    let mut rebuilt = Archive::new();
    Archive::read(&unpacked).unwrap().files().for_each(|(path, data)| rebuilt.put(path, data.into()));
    assert_eq!(rebuilt.to_bytes(), unpacked);
    let at = |path: &str| Bench::at(Files::disk(), testing::corpus_path(&format!("skyward/data/{path}")));
    assert_eq!(at("archive-sample.arc.LZ").diff(&at("stages/F001r")), "");
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn the_game_packs_no_larger_than_with_nlzss11() {
    let joined = all_bytes(&game()).concat();
    let packed = lz11::pack(&joined);
    assert!(packed.len() <= 601_469, "{}", packed.len());
    assert!(lz11::unpack(&packed).unwrap() == joined);
}
