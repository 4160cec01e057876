//! Two small stages to try the verbs on, packed like the game's stages.

use std::path::Path;

use roomwright_core::{Changes, Result, Source};

use crate::{
    file::{archive::Archive, lz11, text},
    model::Actors,
};

macro_rules! texts {
    ($($name:literal),*) => { &[$(include_str!(concat!("../data/example/", $name, ".bzs.yaml"))),*] };
}

/// Each stage's name, and the texts of its stage file and its rooms.
const STAGES: [(&str, &[&str]); 2] =
    [("Meadow", texts!["Meadow_stage", "Meadow_r00"]), ("Grotto", texts!["Grotto_stage", "Grotto_r00", "Grotto_r01"])];

pub fn files(folder: &Path) -> Result<Changes> {
    let build = |yaml: &str| text::build_bytes(&Source::new("example", yaml), &Actors::built_in());
    let mut changes = Changes::one(folder.join("patches.yaml"), include_str!("../data/example/patches.yaml"));
    changes.create(folder.join("flags.yaml"), include_str!("../data/example/flags.yaml"));
    for (stage, texts) in STAGES {
        let mut archive = Archive::new();
        archive.put("dat/stage.bzs", build(texts[0])?);
        for (number, room) in texts[1..].iter().enumerate() {
            let mut inner = Archive::new();
            inner.put("dat/room.bzs", build(room)?);
            archive.put(&format!("rarc/{stage}_r{number:02}.arc"), inner.to_bytes());
        }
        let path = folder.join("Stage").join(stage).join(format!("{stage}_stg_l0.arc.LZ"));
        changes.create(path, lz11::pack(&archive.to_bytes()));
    }
    Ok(changes)
}
