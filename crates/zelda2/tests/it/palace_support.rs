//! Generators and sets for the tests of palaces.

use std::{io::Read, sync::LazyLock};

use roomwright_core::{Files, Result, Severity, Source, testing};
use roomwright_zelda2::{
    Generator, Options,
    palace::PalaceSet,
    pool::{Pool, Room},
};

pub static BUILT_IN: LazyLock<Pool> = LazyLock::new(Pool::built_in);

/// The styles that any pool may serve.
pub const FREE_STYLES: [&str; 8] =
    ["sequential", "random-walk", "vanilla-weighted", "tower", "mirror", "reconstructed", "loopy", "chaos"];

/// Options from flags without their dashes: `style=tower keys=enough`. An underscore in a value is a space.
pub fn options(flags: &str) -> Options {
    let mut options = Options::default();
    for (name, value) in flags.split_whitespace().map(|flag| flag.split_once('=').unwrap()) {
        options.set(name, &[&value.replace('_', " ").replace("V4 0", "V4_0").replace("V5 0", "V5_0")]).unwrap();
    }
    options
}

pub fn generate(pool: &Pool, flags: &str, seed: u64) -> Result<PalaceSet> {
    Ok(Generator::new(pool, options(flags))?.generate(seed)?)
}

/// The sets of the first seeds, each checked to be sound.
pub fn sound_sets(pool: &Pool, flags: &str, count: u64) -> Vec<PalaceSet> {
    let generator = Generator::new(pool, options(flags)).unwrap();
    let set = |seed| generator.generate(seed).unwrap_or_else(|error| panic!("{flags}, seed {seed}: {error}"));
    (1..=count).map(set).inspect(assert_sound).collect()
}

/// Only the original layout and the loosest drop rule may have traps, which are then warnings.
pub fn assert_sound(set: &PalaceSet) {
    for fault in set.faults() {
        let style = fault.palace.map(|place| set.palaces[place].style);
        let is_allowed = fault.check.code == "Trap" && fault.severity == Severity::Warning;
        assert!(is_allowed, "seed {} in {style:?} with {:?}: {fault:?}", set.seed, set.options);
    }
}

pub fn refusal(pool: &Pool, flags: &str) -> String {
    let error = generate(pool, flags, 1).unwrap_err();
    assert_eq!(error.exit_status(), 1, "{error}");
    error.to_string()
}

/// A pool with its rooms changed.
pub fn changed(pool: &Pool, mut change: impl FnMut(usize, &mut Room)) -> Pool {
    let mut rooms: Vec<Room> = pool.rooms().iter().map(|room| Room::clone(room)).collect();
    rooms.iter_mut().enumerate().for_each(|(index, room)| change(index, room));
    Pool::read(Source::new("pool.json", serde_json::to_string(&rooms).unwrap())).unwrap()
}

pub fn reopen(text: &str) -> Result<PalaceSet> {
    PalaceSet::open(&Files::memory().with("palaces.json", text), "palaces.json".as_ref(), None)
}

pub fn open_with_real_pool(line: &str) -> PalaceSet {
    let pool = testing::corpus_path("zelda2/data/PalaceRooms.json");
    PalaceSet::open(&Files::disk().with("set.jsonl", line), "set.jsonl".as_ref(), Some(&pool)).unwrap()
}

pub fn upstream_lines() -> Vec<String> {
    let packed = std::fs::File::open(testing::corpus_path("zelda2/data/upstream-palaces.jsonl.gz")).unwrap();
    let mut text = String::new();
    flate2::read::GzDecoder::new(packed).read_to_string(&mut text).unwrap();
    text.lines().map(str::to_owned).collect()
}
