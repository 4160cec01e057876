//! `ROOMWRIGHT_CORPUS=… cargo bench -p roomwright-skyward`, on the 349 files of the Wii release.

use std::sync::LazyLock;

use divan::{Bencher, counter::BytesCount};
use roomwright_core::{Files, Filter, Input, Verbs, testing};
use roomwright_skyward::{
    Bzs, Scripts, StageFormat, Stages,
    bzs::{Layer, Placement, Tag},
    flags::KnownFlags,
    lz11,
    patch::{Options, Patch, PatchList},
};

static FILES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let paths = Files::disk().walk(&testing::corpus_path("skyward/data/stages")).unwrap();
    paths.iter().map(|path| Files::disk().read(path).unwrap()).collect()
});

fn main() {
    divan::main();
}

fn over_all_bytes<'a, 'b>(bencher: Bencher<'a, 'b>) -> Bencher<'a, 'b> {
    bencher.counter(BytesCount::new(FILES.iter().map(Vec::len).sum::<usize>()))
}

fn stages() -> Stages {
    Stages::open(&Files::disk(), testing::corpus_path("skyward/data/stages")).unwrap()
}

#[divan::bench]
fn read(bencher: Bencher) {
    over_all_bytes(bencher).bench(|| FILES.iter().map(|bytes| Bzs::read(bytes).unwrap()).collect::<Vec<_>>());
}

#[divan::bench]
fn write(bencher: Bencher) {
    let files: Vec<Bzs> = FILES.iter().map(|bytes| Bzs::read(bytes).unwrap()).collect();
    over_all_bytes(bencher).bench(|| files.iter().map(Bzs::to_bytes).collect::<Vec<_>>());
}

#[divan::bench]
fn pack(bencher: Bencher) {
    let joined = FILES.concat();
    over_all_bytes(bencher).bench(|| lz11::pack(&joined));
}

#[divan::bench]
fn unpack(bencher: Bencher) {
    let packed = lz11::pack(&FILES.concat());
    over_all_bytes(bencher).bench(|| lz11::unpack(&packed).unwrap());
}

#[divan::bench]
fn open() -> Stages {
    stages()
}

#[divan::bench(args = ["name=TBox", "scenefid=22", "posx>-1e9"])]
fn list(bencher: Bencher, condition: &str) {
    let input = Input::new(&Files::disk(), testing::corpus_path("skyward/data/stages"));
    input.model().unwrap();
    bencher.bench(|| StageFormat::list(&input, &Filter::parse([condition]).unwrap()).unwrap());
}

#[divan::bench]
fn check(bencher: Bencher) {
    let stages = stages();
    bencher.bench(|| stages.check(&KnownFlags::default()));
}

#[divan::bench]
fn scripts(bencher: Bencher) {
    let stages = stages();
    bencher.bench(|| {
        let mut known = KnownFlags::default();
        known.add_scripts(&Scripts::beside(&Files::disk(), &stages).unwrap(), &stages).unwrap();
        known
    });
}

/// Every item of a room gets the same new flag. The time should grow linearly.
#[divan::bench(args = [900, 9000], sample_count = 10)]
fn check_items_on_one_flag(bencher: Bencher, count: u16) {
    let [old, new] = [1_u32, 2].map(|flag| {
        let mut room = Bzs::new();
        for number in 0..count {
            let mut item = [0; 36];
            item[..4].copy_from_slice(&(flag << 10 | 2).to_be_bytes());
            item[8..12].copy_from_slice(&f32::from(number).to_be_bytes());
            item[26..32].copy_from_slice(b"\xFF\xFFItem");
            room.push(Layer::Number(1 + (number % 9) as u8), Tag::OBJ, &item, Placement::Usual).unwrap();
        }
        Stages::open(&Files::memory().with("F000_r00.bzs", room.to_bytes()), "F000_r00.bzs").unwrap()
    });
    bencher.bench(|| new.check_against(&old, &KnownFlags::default()));
}

#[divan::bench]
fn patch(bencher: Bencher) {
    let source = Files::disk().text(&testing::corpus_path("skyward/data/patches.yaml")).unwrap();
    bencher.with_inputs(stages).bench_values(|stages| {
        Patch::new(&PatchList::read(&source).unwrap(), Options::all(true)).apply(&Files::disk(), stages).unwrap()
    });
}
