//! Two small stages to try the verbs on, packed like the game's stages.

use std::path::Path;

use roomwright_core::{Changes, Result, Source};

use crate::{
    file::{archive::Archive, lz11, text},
    model::Actors,
};

/// Each stage with its stage file and its rooms.
const STAGES: &[(&str, &str, &[&str])] = &[
    (
        "Meadow",
        include_str!("../data/example/Meadow_stage.bzs.yaml"),
        &[include_str!("../data/example/Meadow_r00.bzs.yaml")],
    ),
    (
        "Grotto",
        include_str!("../data/example/Grotto_stage.bzs.yaml"),
        &[include_str!("../data/example/Grotto_r00.bzs.yaml"), include_str!("../data/example/Grotto_r01.bzs.yaml")],
    ),
];

pub fn files(folder: &Path) -> Result<Changes> {
    let build = |yaml: &str| text::build_bytes(&Source::new("example", yaml), &Actors::built_in());
    let mut changes = Changes::one(folder.join("patches.yaml"), include_str!("../data/example/patches.yaml"));
    changes.create(folder.join("flags.yaml"), include_str!("../data/example/flags.yaml"));
    for (stage, stage_file, rooms) in STAGES {
        let mut archive = Archive::new();
        archive.put("dat/stage.bzs", build(stage_file)?);
        for (number, room) in rooms.iter().enumerate() {
            let mut inner = Archive::new();
            inner.put("dat/room.bzs", build(room)?);
            archive.put(&format!("rarc/{stage}_r{number:02}.arc"), inner.to_bytes());
        }
        let path = folder.join("Stage").join(stage).join(format!("{stage}_stg_l0.arc.LZ"));
        changes.create(path, lz11::pack(&archive.to_bytes()));
    }
    Ok(changes)
}
