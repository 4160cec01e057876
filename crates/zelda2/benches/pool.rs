//! Reading, converting and editing the Randomizer's pool, and one ten times its size. Needs `ROOMWRIGHT_CORPUS`.

use divan::Bencher;
use roomwright_core::{Files, Filter, Input, Source, Verbs, testing};
use roomwright_zelda2::pool::{Pool, PoolFormat};

const TIMES: [usize; 2] = [1, 10];

fn main() {
    divan::main();
}

fn json(times: usize) -> Source {
    let source = Files::disk().text(&testing::corpus_path("zelda2/data/PalaceRooms.json")).unwrap();
    let records = source.text().trim().trim_start_matches('[').trim_end_matches(']').trim_end();
    Source::new("pool.json", format!("[{}\n]\n", vec![records; times].join(",")))
}

#[divan::bench(args = TIMES, max_time = 2)]
fn read_json(bencher: Bencher, times: usize) {
    let source = json(times);
    bencher.bench(|| Pool::read(source.clone()).unwrap());
}

#[divan::bench(args = TIMES, max_time = 2)]
fn read_text(bencher: Bencher, times: usize) {
    let source = Source::new("pool.rooms", Pool::read(json(times)).unwrap().export(None).unwrap());
    bencher.bench(|| Pool::read(source.clone()).unwrap());
}

#[divan::bench(max_time = 2)]
fn read_built_in() -> Pool {
    Pool::built_in()
}

#[divan::bench(args = TIMES, max_time = 2)]
fn export(bencher: Bencher, times: usize) {
    let pool = Pool::read(json(times)).unwrap();
    bencher.bench(|| pool.export(None).unwrap());
}

#[divan::bench(args = TIMES, max_time = 2)]
fn set_every_room(bencher: Bencher, times: usize) {
    let files = Files::disk().with("pool.json", json(times).text());
    let assignments = ["author=Ann".parse().unwrap()];
    bencher.bench(|| PoolFormat::set(&Input::new(&files, "pool.json"), &Filter::default(), &assignments).unwrap());
}
