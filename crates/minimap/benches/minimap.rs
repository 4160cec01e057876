//! `cargo bench -p roomwright-minimap`; add `-- --include-ignored` and `ROOMWRIGHT_CORPUS` for the game's own files.

use std::path::Path;

use divan::Bencher;
use roomwright_core::{Files, Input, Source, Verbs, testing};
use roomwright_minimap::{
    Cell, Dungeon, GameData, Icon, Minimap, MinimapFile, MinimapFormat, MinimapOptions, PlayerState, Side,
};

fn main() {
    divan::main();
}

/// A square of rooms, all joined, with an icon in every seventh.
fn floor(side: i32) -> Minimap {
    let mut map = Minimap::new(side as usize, side as usize).expect("within the limit");
    for index in 0..side * side {
        let cell = Cell::new(index % side, index / side);
        map.add_room(cell, [Side::East, Side::South].into_iter().collect()).expect("a new room");
        map.set_icon(cell, (index % 7 == 0).then(|| Icon::chest(format!("key_{index}")))).expect("a room");
    }
    map
}

fn file(side: i32) -> MinimapFile {
    MinimapFile::parse(Source::new("big_0.txt", floor(side).to_text())).expect("we wrote it")
}

const SIDES: [i32; 3] = [10, 32, 100];

#[divan::bench(args = SIDES)]
fn read_and_check(bencher: Bencher<'_, '_>, side: i32) {
    let source = file(side).source().clone();
    bencher.bench(|| MinimapFile::parse(source.clone()).map(|file| file.check()));
}

#[divan::bench(args = SIDES)]
fn write(bencher: Bencher<'_, '_>, side: i32) {
    let file = file(side);
    bencher.bench(|| file.rewritten(file.map()));
}

#[divan::bench(args = SIDES)]
fn export_and_build(bencher: Bencher<'_, '_>, side: i32) {
    let file = file(side);
    bencher.bench(|| MinimapFile::build(&Source::new("big_0.minimap", file.export()), Path::new("big_0.txt")));
}

#[divan::bench]
fn draw_svg(bencher: Bencher<'_, '_>) {
    let dungeon = Dungeon::new("big", [floor(10)]);
    bencher.bench(|| dungeon.draw(&PlayerState::default()).to_svg());
}

#[divan::bench(ignore)]
fn check_the_game(bencher: Bencher<'_, '_>) {
    let (files, path) = (Files::disk(), testing::corpus_path("minimap/data"));
    bencher.bench(|| MinimapFormat::check(&Input::new(&files, &path)).expect("the game's files"));
}

#[divan::bench(ignore)]
fn draw_the_games_maps(bencher: Bencher<'_, '_>) {
    let (files, path) = (Files::disk(), testing::corpus_path("minimap/data"));
    bencher.bench(|| {
        let input = Input::new(&files, &path).with_options(MinimapOptions { maps: true, ..Default::default() });
        let pictures = MinimapFormat::draw(&input).expect("the game's files").pictures;
        pictures.iter().map(|picture| picture.scene.to_svg()).collect::<Vec<_>>()
    });
}

#[divan::bench(ignore)]
fn derive_the_game(bencher: Bencher<'_, '_>) {
    let (files, path) = (Files::disk(), testing::corpus_path("minimap/data"));
    bencher.bench(|| GameData::require(&files, &path).and_then(|data| data.derive_all()).expect("the game's files"));
}
