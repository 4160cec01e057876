//! What `new minimap` makes: a `Data` folder with one small dungeon, and the map and script to check it against.

use std::path::Path;

use roomwright_core::Changes;

const FILES: [(&str, &str); 3] = [
    ("Dungeon/grotto_0.txt", include_str!("../data/example/Dungeon/grotto_0.txt")),
    ("Maps/grotto.map", include_str!("../data/example/Maps/grotto.map")),
    ("scripts.zScript", include_str!("../data/example/scripts.zScript")),
];

pub(crate) fn files(folder: &Path) -> Changes {
    let mut changes = Changes::new();
    FILES.into_iter().for_each(|(name, text)| changes.create(folder.join(name), text));
    changes
}
