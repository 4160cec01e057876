//! A palace set as a pool for the Randomizer. This needs the rooms' bytes, so it does not go through the graph.

use std::path::Path;

use roomwright_core::{Changes, Error, Input, Result};
use roomwright_zelda2::{PalaceFormat, randomizer::RandomizerPool};

use super::Conversion;

const POOL_FILE: &str = "PalaceRooms.json";

pub(crate) fn convert(input: &Input<PalaceFormat>, out: &Path) -> Result<Conversion> {
    if !input.options().palace.is_empty() {
        return Err(Error::usage("the Randomizer needs all seven palaces; leave out the option `palace`"));
    }
    let pool = RandomizerPool::of(input.model()?.only()?)?;
    let out = if input.files().names_folder(out) { out.join(POOL_FILE) } else { out.to_owned() };
    Ok(Conversion { changes: Changes::one(out, pool.to_json()), steps: pool.steps, ..Conversion::default() })
}
