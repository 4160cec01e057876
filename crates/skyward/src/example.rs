//! Two small stages to try the verbs on, packed like the game's stages.

use std::path::Path;

use roomwright_core::{Changes, Result, Source};

use crate::{
    file::{archive::Archive, lz11, text},
    model::{
        Actors,
        script::{NO_NODE, Script, ScriptNode},
    },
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
    let mut scripts = Archive::new();
    scripts.put("1-Town/100-Meadow.msbf", script().to_bytes());
    changes.create(folder.join("US/Object/en_US/1-Town.arc"), scripts.to_bytes());
    Ok(changes)
}

/// The event of Meadow's lever sets a story flag. The visitor gives a red rupee once, and notes that in scene flag 0.
fn script() -> Script {
    const SET_STORY_FLAG: u16 = 0;
    const SET_SCENE_FLAG: u16 = 2;
    const TEST_SCENE_FLAG: u16 = 6;
    const GIVE_ITEM: u16 = 9;
    const FLAG_INDEX: u16 = 6;
    let nodes = vec![
        ScriptNode::entry(1),
        ScriptNode::event(SET_STORY_FLAG, [0, 300], NO_NODE),
        ScriptNode::entry(3),
        ScriptNode::test(TEST_SCENE_FLAG, 0, 0),
        ScriptNode::event(GIVE_ITEM, [0, 4], 5),
        ScriptNode::event(SET_SCENE_FLAG, [0, FLAG_INDEX], NO_NODE),
    ];
    Script { nodes, targets: vec![NO_NODE, 4], labels: vec![("100_01".into(), 0), ("100_02".into(), 2)] }
}
