//! Facts about the game's stages, from `data/game.toml`.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

/// The flag index of a stage that shares its flags with no other stage.
pub const NO_REGION: i8 = -1;

#[derive(Deserialize)]
struct Game {
    dead_exits: Vec<DeadExit>,
    empty_layers: BTreeMap<String, Vec<i64>>,
    hd_story_flags: BTreeMap<String, Vec<u16>>,
    script_archives: Vec<String>,
    script_folders: Vec<String>,
    regions: Vec<Region>,
}

#[derive(Deserialize)]
struct DeadExit {
    from: String,
    to: String,
    room: i64,
    entrance: i64,
}

/// Stages that share their saved scene flags.
#[derive(Deserialize)]
pub struct Region {
    pub index: i8,
    pub names: Vec<String>,
    pub stages: Vec<String>,
}

static GAME: LazyLock<Game> =
    LazyLock::new(|| toml::from_str(include_str!("../../data/game.toml")).expect("it is tested"));

pub fn regions() -> &'static [Region] {
    &GAME.regions
}

pub fn script_archives() -> &'static [String] {
    &GAME.script_archives
}

pub fn script_folders() -> &'static [String] {
    &GAME.script_folders
}

/// The region with this name, ignoring letter case.
pub fn region_named(name: &str) -> Option<&'static Region> {
    regions().iter().find(|region| region.names.iter().any(|own| own.eq_ignore_ascii_case(name)))
}

/// The names of all the game's stages.
pub fn stages<'a>() -> impl Iterator<Item = &'a str> {
    regions().iter().flat_map(|region| &region.stages).map(String::as_str)
}

pub fn region_of(stage: &str) -> Option<&'static Region> {
    regions().iter().find(|region| region.stages.iter().any(|own| own.eq_ignore_ascii_case(stage)))
}

pub fn region_numbered(index: i8) -> Option<&'static Region> {
    regions().iter().find(|region| region.index == index && index != NO_REGION)
}

pub fn region_name(index: i8) -> Option<&'static str> {
    region_numbered(index).map(|region| &*region.names[0])
}

/// Whether the original game has this exit, which leads to no entrance. `from` is `None` if the stage is unknown.
pub fn is_dead_exit(from: Option<&str>, to: &str, room: i64, entrance: i64) -> bool {
    let mut exits = GAME.dead_exits.iter().filter(|exit| from.is_none_or(|from| from == exit.from));
    exits.any(|exit| (&*exit.to, exit.room, exit.entrance) == (to, room, entrance))
}

/// Whether an exit of the original game leads to this layer, although the layer holds nothing.
pub fn is_empty_layer_in_use(stage: &str, layer: i64) -> bool {
    GAME.empty_layers.get(stage).is_some_and(|layers| layers.contains(&layer))
}

/// Whether the HD release uses this story flag in this stage, although the Wii release lacks the flag.
pub fn is_hd_story_flag(stage: &str, number: u16) -> bool {
    GAME.hd_story_flags.get(stage).is_some_and(|numbers| numbers.contains(&number))
}
