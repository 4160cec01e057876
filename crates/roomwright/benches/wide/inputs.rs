//! Inputs of any size, made from the project's own examples. They are of the real files' sizes at scale 1.

#[path = "../../../adventure/tests/it/generated.rs"]
mod mazes;
#[path = "../../tests/it/rom_image.rs"]
mod rom_image;

use std::{fmt::Write, path::Path};

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;
use roomwright::{
    Changes, Document, Files, Filter, Result,
    adventure::{self, World as Game},
    format_named,
    skyward::{Archive, lz11},
    zelda2::{PoolOperation, pool::Pool},
};
use serde_json::Value;

use crate::jobs::{CHANGED, EXPORTED, PRISTINE, World};

/// Fills the current folder with what the world's jobs need.
pub fn make(world: &World, scale: usize) -> Result<()> {
    let files = (world.make)(scale)?;
    for folder in [PRISTINE, CHANGED] {
        files
            .clone()
            .into_iter()
            .map(|(path, file)| (Path::new(folder).join(path), file))
            .collect::<Changes>()
            .commit()?;
    }
    world.change(&Document::open(world.at(CHANGED))?)?.commit()?;
    if world.set.is_some() {
        Document::open(world.at(PRISTINE))?.export(EXPORTED.as_ref())?.commit()?;
    }
    Ok(())
}

fn in_memory(changes: &Changes) -> Files {
    let mut files = Files::memory();
    files.apply(changes);
    files
}

/// Copies of the built-in rooms, each with a window of its own so that no two have one layout.
pub fn pool(scale: usize) -> Result<Changes> {
    let built_in =
        Document::open_in(Files::memory().with("pool.json", Pool::built_in().json_bytes()), "pool.json", None)?;
    let mut rooms = Vec::new();
    for copy in 0..3 * scale {
        let window = format!("window {},{}", 2 + copy % 12, 2 + copy / 12 % 8);
        let changes = built_in.edit(PoolOperation::Add { thing: window }, &Filter::parse(["pool_index>=0"])?)?;
        for mut room in serde_json::from_slice::<Vec<Value>>(changes.get("pool.json").unwrap()).unwrap() {
            for key in ["name", "linkedRoomName"] {
                room[key] = room[key].as_str().map(|name| format!("{name} {copy}")).into();
            }
            rooms.push(room);
        }
    }
    let mut changes = Changes::one("pool.json", serde_json::to_vec_pretty(&rooms).unwrap());
    changes.create("edited.nes", rom_image::with_palaces());
    Ok(changes)
}

pub fn palaces(_: usize) -> Result<Changes> {
    Ok(Changes::one("palaces.json", rom_image::palaces().to_json()))
}

pub fn adventure(scale: usize) -> Result<Changes> {
    let mut changes = mazes::maze((400 * scale).isqrt() as i32, 10 * scale, 0.1, 2027).to_files("game".as_ref());
    let proof = adventure::solve(&Game::open(&in_memory(&changes), "game")?, None);
    changes.create("walkthrough.txt", proof.commands.join("\n"));
    Ok(changes)
}

/// Copies of the example's dungeon.
pub fn minimaps(scale: usize) -> Result<Changes> {
    let (example, mut changes, mut script) =
        (format_named("minimap")?.example("Data".as_ref())?, Changes::new(), String::new());
    for copy in 0..24 * scale {
        // A digit at the end of a name would be taken for a floor's.
        let letters: String = copy.to_string().bytes().map(|digit| char::from(digit - b'0' + b'a')).collect();
        let renamed = |text: &str| text.replace("grotto", &format!("cave{letters}"));
        for (path, file) in example.iter() {
            let text = renamed(str::from_utf8(file.bytes().unwrap()).unwrap());
            if path.ends_with("scripts.zScript") {
                script += &text
            } else {
                changes.create(renamed(path.to_str().unwrap()), text)
            }
        }
    }
    changes.create("Data/scripts.zScript", script);
    Ok(changes)
}

/// Stages of three rooms, each room with an exit to the next stage, and a patch list that touches every stage.
pub fn stages(scale: usize) -> Result<Changes> {
    let (count, mut rng) = (90 * scale, Pcg64::seed_from_u64(2027));
    let (mut changes, mut patches) = (Changes::new(), String::new());
    for number in 0..count {
        let (name, mut archive) = (format!("S{number:04}"), Archive::new());
        archive.put("dat/stage.bzs", bzs(&format!("  STIF:\n    - {{flagindex: {}}}\n  LAY:\n", number % 26))?);
        writeln!(patches, "{name}:").unwrap();
        for room in 0..3 {
            let mut inner = Archive::new();
            inner.put("dat/room.bzs", bzs(&room_sections(&mut rng, (number + 1) % count))?);
            archive.put(&format!("rarc/{name}_r{room:02}.arc"), inner.to_bytes());
            let place = format!("room: {room}, layer: 0, objtype: OBJ");
            writeln!(patches, "  - {{name: Add, type: objadd, {place}, object: {{name: Tubo, posx: 5}}}}").unwrap();
        }
        changes.create(format!("Stage/{name}/{name}_stg_l0.arc.LZ"), lz11::pack(&archive.to_bytes()));
    }
    changes.create("patches.yaml", patches);
    Ok(changes)
}

fn room_sections(rng: &mut Pcg64, next_stage: usize) -> String {
    let mut text = format!("  SCEN:\n    - {{name: S{next_stage:04}}}\n  PLY:\n    - {{entrance_id: 0}}\n  LAY:\n");
    for layer in 0..3 {
        writeln!(text, "    {layer}:\n      OBJ:").unwrap();
        for _ in 0..24 {
            let actor = ["Tubo", "Soil", "Item", "SwWall"].choose(rng).unwrap();
            let ([x, z], flag) = ([(); 2].map(|()| rng.random_range(-9000..9000)), rng.random_range(0..128));
            writeln!(text, "        - {{name: {actor}, posx: {x}, posz: {z}, scenefid: {flag}}}").unwrap();
        }
    }
    text
}

fn bzs(sections: &str) -> Result<Vec<u8>> {
    let files =
        Files::memory().with("a.bzs.yaml", format!("format: roomwright-stage\nversion: 1\nsections:\n{sections}"));
    Ok(Document::open_in(files, "a.bzs.yaml", None)?.build("a.bzs".as_ref())?.get("a.bzs").unwrap().into())
}
