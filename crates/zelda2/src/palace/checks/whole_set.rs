//! What the seven palaces must be together.

use roomwright_core::words;

use super::{PalaceFault, codes};
use crate::{
    game::facts::{self, MAP_TABLE, MAPS_IN_TABLE},
    palace::model::PalaceSet,
};

impl PalaceSet {
    pub(super) fn check_contents(&self, faults: &mut Vec<PalaceFault>) {
        let mut report = |check, message| faults.push(PalaceFault { check, palace: None, room: None, message });
        for number in facts::NUMBERS {
            match self.palaces.iter().filter(|palace| palace.number == number).count() {
                1 => {}
                count => report(
                    &codes::MISSING,
                    format!("the set has {} {}", facts::name(number), words::count(count, "time")),
                ),
            }
        }
        let rooms = || self.palaces.iter().flat_map(|palace| &palace.rooms);
        for name in
            self.options.include.iter().filter(|name| !rooms().any(|room| room.record.is_named(name, room.pool_index)))
        {
            report(&codes::REQUEST, format!("it should include `{name}`, and no palace holds that room"));
        }
    }

    pub(super) fn check_maps(&self, faults: &mut Vec<PalaceFault>) {
        let mut report = |palace, room, message| faults.push(PalaceFault { check: &codes::MAPS, palace, room, message });
        let mut owners = [[None; 256]; MAPS_IN_TABLE.len()];
        for (place, palace) in self.palaces.iter().enumerate() {
            let table = MAP_TABLE[facts::index(palace.number)];
            for (id, room) in palace.rooms.iter().enumerate() {
                let (map, maps) = (usize::from(room.map), MAPS_IN_TABLE[table]);
                let owner = owners[table][map].replace((place as u8, id as u8));
                let is_other_half = |(other_place, other): (u8, u8)| {
                    usize::from(other_place) == place && palace.are_halves(id, other.into())
                };
                if map >= maps {
                    report(Some(place), Some(id), format!("its map is {map}, and its table ends at {}", maps - 1));
                } else if owner.is_some_and(|owner| !is_other_half(owner)) {
                    report(
                        Some(place),
                        Some(id),
                        format!("map {map} is taken by another room of {}", facts::table_name(table)),
                    );
                }
            }
        }
    }
}
