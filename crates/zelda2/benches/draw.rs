//! Drawing, from the built-in pool.

use std::path::Path;

use divan::Bencher;
use roomwright_zelda2::{
    Generator, Options,
    options::StyleChoice,
    palace::{PalaceSet, Style, draw},
    pool::Pool,
};

fn main() {
    divan::main();
}

fn set(style: Style) -> PalaceSet {
    let options = Options { styles: [StyleChoice::Fixed(style); 7], ..Options::default() };
    Generator::new(&Pool::built_in(), options).expect("a generator").generate(1).expect("a set")
}

#[divan::bench]
fn load_the_built_in_pool() -> Pool {
    Pool::built_in()
}

#[divan::bench]
fn one_room(bencher: Bencher) {
    let pool = Pool::built_in();
    bencher.bench(|| roomwright_zelda2::pool::draw::room(&pool.rooms()[0], 0).to_svg());
}

#[divan::bench]
fn contact_sheets(bencher: Bencher) {
    let pool = Pool::built_in();
    let all = Vec::from_iter(0..pool.rooms().len());
    bencher.bench(|| roomwright_zelda2::pool::draw::rooms(&pool, &all, "").to_folder(Path::new("")));
}

/// The last two styles have no grid, and are laid out first.
#[divan::bench(args = [Style::RandomWalk, Style::Tower, Style::Reconstructed, Style::Chaos], sample_count = 20)]
fn seven_maps_and_their_page(bencher: Bencher, style: Style) {
    let set = set(style);
    bencher.bench(|| draw::palace_set(&set, &[], None).map(|drawing| drawing.to_folder(Path::new(""))));
}

#[divan::bench(sample_count = 5)]
fn one_map_as_png(bencher: Bencher) {
    let scene = draw::palace(&set(Style::RandomWalk).palaces[1], 1, None).scene;
    bencher.bench(|| scene.to_png(1.0));
}
