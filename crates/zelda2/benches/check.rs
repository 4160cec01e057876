//! Checking the Randomizer's pool. Needs `ROOMWRIGHT_CORPUS`.

use divan::Bencher;
use roomwright_core::{Files, testing};
use roomwright_zelda2::{checks::check_pool, pool::Pool};

fn main() {
    divan::main();
}

const POOLS: [&str; 2] = ["PalaceRooms.json", "CustomRooms.json"];

fn open(name: &str) -> Pool {
    Pool::open(&Files::disk(), &testing::corpus_path(&format!("zelda2/data/{name}"))).expect("a readable pool")
}

#[divan::bench(args = POOLS)]
fn read_and_check(bencher: Bencher, name: &str) {
    let source = open(name).source().clone();
    bencher.bench(|| check_pool(source.clone()));
}

#[divan::bench(args = POOLS)]
fn check(bencher: Bencher, name: &str) {
    let pool = open(name);
    bencher.bench(|| pool.check());
}

/// Each room's whole truth table, which `check` needs only for a room that fails.
#[divan::bench(args = POOLS)]
fn requirements(bencher: Bencher, name: &str) {
    let pool = open(name);
    bencher.bench(|| Vec::from_iter(pool.rooms().iter().map(|room| room.geometry().map(|room| room.requirement()))));
}
