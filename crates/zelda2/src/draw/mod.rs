//! Pictures of rooms, pools and palaces. The tiles are each room's own; the art is Roomwright's.

mod cast;
mod handles;
mod interior;
mod journey;
mod legend;
mod map;
mod plan;
mod plate;
mod sheet;
mod sprites;
mod stone;
mod trail;
mod view;
mod ways;

pub use map::palace;
use rayon::prelude::*;
use roomwright_core::{Error, Filter, Input, Result, Setting, Settings, Verb, graph::Abilities, scene::Drawing, words};
pub(crate) use sheet::cells_in_room;
pub use sheet::{room, rooms};

use crate::{
    edit::Selection,
    palace::PalaceSet,
    pool::{ABILITIES, Need, Pool, abilities_of},
};

/// `--where CONDITION`, which [`pool`] reads.
pub(crate) const WHERE_SETTING: Setting = Setting {
    name: "where",
    value: Some("FIELD=VALUE"),
    verbs: &[Verb::Draw],
    help: "Only the rooms that `list` selects with this condition; repeat for more conditions",
};

/// `--abilities A,B`, which [`palace_set`] reads.
pub(crate) const ABILITIES_SETTING: Setting = Setting {
    name: "abilities",
    value: Some("A,B"),
    verbs: &[Verb::Draw],
    help: "Dim the rooms of a palace that cannot be passed with only these, such as JUMP,GLOVE or none",
};

/// The pool at a path: the one room that the settings choose, or contact sheets.
pub(crate) fn pool(input: Input<'_>) -> Result<Drawing> {
    let pool = Pool::open(input)?;
    if pool.rooms().is_empty() {
        return Err(Error::Refused("the pool has no room to draw".into()));
    }
    let filter = Filter::parse(input.settings.values(WHERE_SETTING.name))?;
    let chosen = Selection::new(&pool, &filter, input.settings)?.some_rooms()?;
    Ok(rooms(&pool, &chosen, &input.path.file_name().unwrap_or_default().to_string_lossy()))
}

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
                return Err(Error::Usage(format!("--abilities {name}: there is no such ability; {remedy}")));
            }
        }
    }
    Ok(settings.has(ABILITIES_SETTING.name).then(|| abilities_of(&needs)))
}
