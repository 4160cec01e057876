//! `cargo bench -p roomwright-adventure`. With `ROOMWRIGHT_MAZES=DIR` it writes its mazes there instead.
//! With `ROOMWRIGHT_SURVEY=1` it counts the verdicts on games of 30 rooms.

#[path = "../tests/it/generated.rs"]
mod generated;
#[path = "../tests/it/ordinary.rs"]
mod ordinary;

use std::{collections::BTreeMap, path::Path, time::Instant};

use divan::Bencher;
use roomwright_adventure::{AdventureFormat, Session, World, built_in, solve};
use roomwright_core::{Files, Input, Verbs};

/// Mazes of 10,000 and 100,000 rooms, near enough.
const SIDES: [i32; 2] = [100, 316];
const LOCKS: usize = 200;

fn main() {
    if std::env::var_os("ROOMWRIGHT_SURVEY").is_some() {
        return survey();
    }
    let Some(folder) = std::env::var_os("ROOMWRIGHT_MAZES") else { return divan::main() };
    for (side, key_weight) in [(SIDES[0], 0.1), (SIDES[0], 5.0), (SIDES[1], 0.1)] {
        let path = Path::new(&folder).join(format!("maze-{side}-keys-{key_weight}kg"));
        generated::maze(side, LOCKS, key_weight, 1).to_files(&path).commit().unwrap();
    }
}

fn survey() {
    for (hunger, carry_limit) in
        [0.0, 0.01, 0.02, 0.03, 0.045].into_iter().flat_map(|hunger| [(hunger, 100.0), (hunger, 4.0)])
    {
        let (mut verdicts, mut times) = (BTreeMap::<String, usize>::new(), Vec::new());
        for seed in 0..100 {
            let mut files = Files::memory();
            files.apply(&ordinary::ordinary(seed, hunger, carry_limit).to_files("maze".as_ref()));
            let (world, start) = (load(&files), Instant::now());
            *verdicts.entry(format!("{:?}", solve(&world, None).verdict)).or_default() += 1;
            times.push(start.elapsed());
        }
        times.sort();
        println!(
            "hunger {hunger}, {carry_limit} kg: {verdicts:?}, median {:.0?}, longest {:.0?}",
            times[50], times[99]
        );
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
