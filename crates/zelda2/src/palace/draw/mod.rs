//! Maps of palaces.

mod legend;
mod link_style;
mod map;
mod map_layout;
mod room_path;
mod route_overlay;

pub use map::palace;
use rayon::prelude::*;
use roomwright_core::{Result, graph::Abilities, scene::Drawing};

use super::set::PalaceSet;

/// A map of each palace with one of these numbers, or of all palaces if there are no numbers. See [`palace`].
pub fn palace_set(set: &PalaceSet, numbers: &[u8], abilities: Option<Abilities>) -> Result<Drawing> {
    let pictures = set.select(numbers)?.into_par_iter().map(|one| palace(one, set.seed, abilities)).collect();
    Ok(Drawing { title: format!("Palaces of seed {}", set.seed), pictures })
}
