//! Generating and proving. With `ROOMWRIGHT_CORPUS` set, on the Randomizer's pool; otherwise on the built-in one.

use std::sync::LazyLock;

use divan::Bencher;
use roomwright_core::{Files, testing};
use roomwright_zelda2::{Generator, Options, options::KeyRule, palace::PalaceSet, pool::Pool};

const STYLES: [&str; 8] =
    ["random-walk", "vanilla-weighted", "tower", "mirror", "sequential", "reconstructed", "loopy", "chaos"];

static POOL: LazyLock<Pool> = LazyLock::new(|| match std::env::var_os("ROOMWRIGHT_CORPUS") {
    Some(_) => Pool::open(&Files::disk(), &testing::corpus_path("zelda2/data/PalaceRooms.json")).unwrap(),
    None => Pool::built_in(),
});

fn main() {
    divan::main();
}

fn generator(flags: &[(&str, &str)]) -> Generator {
    let mut options = Options::default();
    flags.iter().for_each(|(name, value)| options.set(name, &[value]).unwrap());
    Generator::new(&POOL, options).unwrap()
}

/// A new seed each time, with its line of JSON.
fn bench_sets(bencher: Bencher, flags: &[(&str, &str)]) {
    let (generator, mut seeds) = (generator(flags), 1..);
    bencher.bench_local(|| generator.to_line(&generator.generate(seeds.next().unwrap()).unwrap()));
}

fn bench_on_a_set<T>(bencher: Bencher, work: impl Fn(&PalaceSet) -> T) {
    let (generator, mut seeds) = (generator(&[]), 1..);
    bencher.with_inputs(|| generator.generate(seeds.next().unwrap()).unwrap()).bench_local_refs(|set| work(set));
}

#[divan::bench]
fn prepare_and_first_set() -> PalaceSet {
    generator(&[]).generate(1).unwrap()
}

#[divan::bench(args = STYLES, sample_count = 2000)]
fn style(bencher: Bencher, style: &str) {
    bench_sets(bencher, &[("style", style)]);
}

#[divan::bench(args = ["short", "12,25,12,25,26,26,61"], sample_count = 2000)]
fn lengths(bencher: Bencher, lengths: &str) {
    bench_sets(bencher, &[("lengths", lengths)]);
}

#[divan::bench(sample_count = 500)]
fn any_keys(bencher: Bencher) {
    bench_sets(bencher, &[("keys", "any")]);
}

#[divan::bench(sample_count = 500)]
fn no_fit_rom(bencher: Bencher) {
    bench_sets(bencher, &[("fit-rom", "false")]);
}

#[divan::bench(sample_count = 2000)]
fn check(bencher: Bencher) {
    bench_on_a_set(bencher, PalaceSet::faults);
}

#[divan::bench(sample_count = 500)]
fn solve(bencher: Bencher) {
    bench_on_a_set(bencher, |set| {
        set.palaces.iter().map(|palace| palace.solve(&set.options, KeyRule::Enough)).collect::<Vec<_>>()
    });
}
