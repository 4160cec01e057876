use std::sync::LazyLock;

use roomwright::{Files, Filter, minimap::GameData};

use crate::{Reader, verbs};

const FLOOR_FILE: &str = "Dungeon/grotto_0.txt";
const MAP_FILE: &str = "Maps/grotto.map";
const SCRIPT_FILE: &str = "scripts.zScript";

pub const MINIMAP: Reader = Reader {
    name: "minimap",
    seeds: || seed(FLOOR_FILE),
    read: |bytes| {
        let floor = verbs::file("minimap", FLOOR_FILE, bytes);
        // A mistake that crashes the game is fixed by the round trip.
        if floor.check().is_ok_and(|findings| !findings.iter().any(|one| one.is_error() && one.fix.is_some())) {
            verbs::round_trip(&floor, "grotto_0.minimap");
        }
        verbs::all(&floor) && in_data(FLOOR_FILE, bytes)
    },
};

pub const EXPORT: Reader = Reader {
    name: "minimap-export",
    seeds: || {
        let export = verbs::open("minimap", DATA.clone(), FLOOR_FILE).export(&verbs::path("grotto_0.minimap"));
        let stored = [1, 2].map(|version| verbs::fixture(&format!("minimap/tests/it/version_{version}.minimap")));
        [verbs::contents(export), stored.into()].concat()
    },
    read: |bytes| verbs::export("minimap", "grotto_0.minimap", bytes, "grotto_0.txt"),
};

pub const MAP: Reader = Reader { name: "map", seeds: || seed(MAP_FILE), read: |bytes| in_data(MAP_FILE, bytes) };

pub const SCRIPT: Reader =
    Reader { name: "zscript", seeds: || seed(SCRIPT_FILE), read: |bytes| in_data(SCRIPT_FILE, bytes) };

static DATA: LazyLock<Files> = LazyLock::new(|| verbs::example("minimap"));

fn seed(name: &str) -> Vec<Vec<u8>> {
    vec![DATA.read(&verbs::path(name)).expect("the example has it")]
}

/// Checks the example's `Data` folder with one file replaced, derives its minimaps, and draws and lists its map.
fn in_data(name: &str, bytes: &[u8]) -> bool {
    let files = DATA.clone().with(verbs::path(name), bytes);
    let _ = GameData::require(&files, verbs::HOME.as_ref()).and_then(|data| data.derive_all());
    let map = verbs::open("minimap", files.clone(), MAP_FILE);
    let _ = (map.draw(), map.draw_text(), map.list(&Filter::default()));
    verbs::check(&verbs::open("minimap", files, ""))
}
