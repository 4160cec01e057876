//! `cargo bench -p roomwright-adventure`. With `ROOMWRIGHT_MAZES=DIR` it writes its mazes there instead.

#[path = "../tests/it/generated.rs"]
mod generated;

use std::path::Path;

use divan::Bencher;
use roomwright_adventure::{AdventureFormat, Session, World, built_in, solve};
use roomwright_core::{Files, Input, Verbs};

/// Mazes of 10,000 and 100,000 rooms, near enough.
const SIDES: [i32; 2] = [100, 316];
const LOCKS: usize = 200;

fn main() {
    let Some(folder) = std::env::var_os("ROOMWRIGHT_MAZES") else { return divan::main() };
    for (side, key_weight) in [(SIDES[0], 0.1), (SIDES[0], 5.0), (SIDES[1], 0.1)] {
        let path = Path::new(&folder).join(format!("maze-{side}-keys-{key_weight}kg"));
        generated::maze(side, LOCKS, key_weight, 1).to_files(&path).commit().unwrap();
    }
}

fn maze(side: i32, key_weight: f64) -> Files {
    let mut files = Files::memory();
    files.apply(&generated::maze(side, LOCKS, key_weight, 1).to_files("maze".as_ref()));
    files
}

fn load(files: &Files) -> World {
    World::open(files, "maze").unwrap()
}

#[divan::bench]
fn start_built_in() -> String {
    Session::new(built_in(), 1).opening()
}

#[divan::bench(sample_count = 10)]
fn solve_built_in(bencher: Bencher) {
    bencher.with_inputs(built_in).bench_refs(|world| solve(world, None));
}

#[divan::bench(args = SIDES, sample_count = 3)]
fn load_maze(bencher: Bencher, side: i32) {
    let files = maze(side, 0.1);
    bencher.bench(|| load(&files));
}

#[divan::bench(args = SIDES, sample_count = 3)]
fn check_maze(bencher: Bencher, side: i32) {
    let files = maze(side, 0.1);
    bencher.bench(|| AdventureFormat::check(&Input::new(&files, "maze")));
}

/// Keys of 5 kg cannot all be carried at once.
#[divan::bench(args = [0.1, 5.0], sample_count = 3)]
fn solve_maze(bencher: Bencher, key_weight: f64) {
    let world = load(&maze(SIDES[0], key_weight));
    bencher.bench(|| solve(&world, None));
}

#[divan::bench(sample_count = 3)]
fn play_maze(bencher: Bencher) {
    let world = load(&maze(SIDES[0], 0.1));
    let commands = solve(&world, None).commands;
    let play = |mut session: Session| commands.iter().map(|command| session.send(command).len()).sum::<usize>();
    bencher.counter(commands.len()).with_inputs(|| Session::new(world.clone(), 1)).bench_values(play);
}
