//! Maps of palaces.

mod route_overlay;
mod legend;
mod map;
mod map;
mod room_path;
mod styles;

pub use map::palace;
use rayon::prelude::*;
use roomwright_core::{Error, Result, Setting, Settings, Verb, graph::Abilities, scene::Drawing, words};

use crate::{
    palace::model::PalaceSet,
    pool::{ABILITIES, Need, abilities_of},
};

/// `--abilities A,B`, which [`palace_set`] reads.
pub(crate) const ABILITIES_SETTING: Setting = Setting {
    name: "abilities",
    value: Some("A,B"),
    verbs: &[Verb::Draw],
    help: "Dim the rooms of a palace that cannot be passed with only these, such as JUMP,GLOVE or none",
};

/// A map of each palace, named `palace-1` to `palace-7`. It reads the settings `palace` and `abilities`.
pub fn palace_set(set: &PalaceSet, settings: &Settings) -> Result<Drawing> {
    let abilities = abilities(settings)?;
    let pictures = set.chosen(settings)?.into_par_iter().map(|one| palace(one, set.seed, abilities)).collect();
    Ok(Drawing { title: format!("Palaces of seed {}", set.seed), pictures })
}

fn abilities(settings: &Settings) -> Result<Option<Abilities>> {
    let mut needs = Vec::new();
    for name in settings.list::<String>(ABILITIES_SETTING.name)? {
        match name.parse::<Need>() {
            Ok(need) if need.is_ability() => needs.push(need),
            _ if name.eq_ignore_ascii_case("all") => needs.extend(ABILITIES),
            _ if name.eq_ignore_ascii_case("none") => {}
            _ => {
                let remedy = words::suggest(&name, ABILITIES.map(Need::name).into_iter().chain(["all", "none"]));
                return Err(Error::usage(format!("--abilities {name}: there is no such ability; {remedy}")));
            }
        }
    }
    Ok(settings.has(ABILITIES_SETTING.name).then(|| abilities_of(&needs)))
}
