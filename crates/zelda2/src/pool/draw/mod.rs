//! Pictures of rooms and pools. The tiles are each room's own; the art is Roomwright's.

mod diff;
mod hit_areas;
pub(crate) mod interior;
pub(crate) mod palette;
pub(crate) mod room_card;
mod sheet;
pub(crate) mod sprite_map;
pub(crate) mod sprites;
pub(crate) mod view;

pub(crate) use diff::before_and_after;
use roomwright_core::{Error, Filter, Input, Result, Setting, Verb, scene::Drawing};
pub(crate) use sheet::cells_in_room;
pub use sheet::{room, rooms};

use crate::pool::{file::Pool, records::RoomSelection};

/// `--where CONDITION`, which [`pool`] reads.
pub(crate) const WHERE_SETTING: Setting = Setting {
    name: "where",
    value: Some("FIELD=VALUE"),
    verbs: &[Verb::Draw],
    help: "Only the rooms that `list` selects with this condition; repeat for more conditions",
};

/// The pool at a path: the one room that the settings choose, or contact sheets.
pub(crate) fn pool(input: Input<'_>) -> Result<Drawing> {
    let pool = Pool::open(input)?;
    if pool.rooms().is_empty() {
        return Err(Error::Refused("the pool has no room to draw".into()));
    }
    let filter = Filter::parse(input.settings.values(WHERE_SETTING.name))?;
    let chosen = RoomSelection::new(&pool, &filter, input.settings)?.some_rooms()?;
    Ok(rooms(&pool, &chosen, &input.path.file_name().unwrap_or_default().to_string_lossy()))
}
