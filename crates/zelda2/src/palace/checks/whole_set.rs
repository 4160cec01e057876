//! The rules that apply to the seven palaces together.

use roomwright_core::{Check, graph::RoomId, words};

use super::{
    PalaceFault,
    contents::{REQUEST, describe_unmet},
};
use crate::{
    game::{MAPS_IN_TABLE, PalaceFacts, facts},
    palace::set::PalaceSet,
};

roomwright_core::checks! {
    MISSING = Error PalaceMissing "A set lacks one of the seven palaces, or has a palace twice."
        "The game needs each palace once. Generate the set again, or copy the palace from a set with the same pool.";
    MAPS = Error PalaceMaps "Two rooms have the same map number, or a map number is too high."
        "Palaces 1, 2 and 5 share the numbers 0 to 62, and so do palaces 3, 4 and 6. The Great Palace has 0 to 60. \
        Only the halves of a segmented room may have the same number.";
}

impl PalaceSet {
    pub(super) fn check_contents(&self, faults: &mut Vec<PalaceFault>) {
        let mut report = |check: &'static Check, message| {
            faults.push(PalaceFault { check, severity: check.severity, palace: None, room: None, message })
        };
        for number in facts::NUMBERS {
            match self.palaces.iter().filter(|palace| palace.number == number).count() {
                0 => report(&MISSING, format!("the set lacks {}", facts::name(number))),
                1 => {}
                count => {
                    report(&MISSING, format!("the set has {} {}", facts::name(number), words::count(count, "time")))
                }
            }
        }
        let rooms = || self.palaces.iter().flat_map(|palace| &palace.rooms);
        let is_held = |name: &&String| rooms().any(|room| room.record.is_named(name, room.pool_index));
        for name in self.options.exclude.iter().filter(is_held) {
            report(&REQUEST, format!("the set should exclude `{name}`, but a palace holds that room"));
        }
        for condition in self.options.require.iter().filter(|condition| condition.is_total) {
            if let Some(message) = describe_unmet(condition, &self.palaces) {
                report(&REQUEST, message);
            }
        }
        for name in self.options.include.iter().filter(|name| !is_held(name)) {
            report(&REQUEST, format!("the set should include `{name}`, but no palace holds that room"));
        }
    }

    pub(super) fn check_maps(&self, faults: &mut Vec<PalaceFault>) {
        let mut owners = [[None::<(u8, u8)>; 256]; MAPS_IN_TABLE.len()];
        for (index, palace) in self.palaces.iter().enumerate() {
            let table = PalaceFacts::of(palace.number).map_table;
            for (id, room) in RoomId::enumerate(&palace.rooms) {
                let (map, last_map) = (usize::from(room.map), MAPS_IN_TABLE[table] - 1);
                let message = match owners[table][map].replace((index as u8, id.index() as u8)) {
                    _ if map > last_map => format!("the map number is {map}, but the highest is {last_map}"),
                    None => continue,
                    Some((owner, other))
                        if usize::from(owner) == index && palace.are_halves(id, RoomId(other.into())) =>
                    {
                        continue;
                    }
                    Some(_) => format!("map {map} is already used by another room of {}", facts::table_name(table)),
                };
                faults.push(PalaceFault {
                    check: &MAPS,
                    severity: MAPS.severity,
                    palace: Some(index),
                    room: Some(id),
                    message,
                });
            }
        }
    }
}
