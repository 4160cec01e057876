use std::sync::Arc;

use roomwright_core::{Error, Result};

use super::{
    model::{Palace, PlacedRoom},
    options::{Options, SELECTABLE_GROUPS},
};

/// Seven palaces from one seed.
#[derive(Clone, Debug, PartialEq)]
pub struct PalaceSet {
    /// The seed.
    pub seed: u64,
    /// The options that the set was generated with.
    pub options: Arc<Options>,
    /// The [`Pool::hash`](crate::pool::Pool::hash) of the pool that the set came from, if that is known.
    pub pool_hash: Option<String>,
    /// The palaces, in order.
    pub palaces: Vec<Palace>,
}

impl PalaceSet {
    /// A warning for each room that a palace took from outside the chosen groups, because it could not do without.
    pub fn borrowed_rooms(&self) -> Vec<String> {
        if self.options.groups == SELECTABLE_GROUPS {
            return Vec::new();
        }
        let filtered = self.palaces.iter().filter(|palace| !palace.style.uses_original_rooms());
        let chosen = filtered
            .flat_map(|palace| &palace.rooms)
            .filter(|room| !self.options.includes(&room.record, room.pool_index));
        let warning = |room: &PlacedRoom| {
            let (role, group) = (room.record.role(), room.record.group);
            let is_borrowed = room.record.enabled && self.options.always_filtered_out(&room.record).is_some();
            is_borrowed.then(|| {
                format!(
                    "`{}` is borrowed from the group {group}: the chosen groups have no {role} room that fits",
                    room.label()
                )
            })
        };
        chosen.filter_map(warning).collect()
    }

    /// The palaces with these numbers, or all palaces if there are no numbers.
    pub(super) fn select(&self, numbers: &[u8]) -> Result<Vec<&Palace>> {
        if let Some(missing) = numbers.iter().find(|&&number| self.palaces.iter().all(|own| own.number != number)) {
            return Err(Error::invalid_value("palace", missing, "the set has no such palace; use 1 to 7"));
        }
        Ok(self.palaces.iter().filter(|palace| numbers.is_empty() || numbers.contains(&palace.number)).collect())
    }
}
