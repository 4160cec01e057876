//! A record's fields from its bytes alone, for rooms that are imported from a ROM.

use roomwright_core::graph::{Abilities, Side};

use super::{Endpoint, LANDING_COLUMNS, LEAST_LANDING, Passage};
use crate::{
    game::ObjectKind,
    pool::model::{DecodedRoom, Exits, Need, ROOM_FIELDS, Requirements, Room},
};

fn can_be_fallen_into(decoded: &DecodedRoom<'_>) -> bool {
    decoded.open_in(0..1).within(LANDING_COLUMNS).count() >= LEAST_LANDING
        && decoded.exit_elevators().all(|elevator| !elevator.goes_up)
}

impl Room {
    /// Sets its exits, elevator page, drop, roles and requirements from its layout and enemies. Its palace and whether
    /// it is an entrance must be set already, and it stays a drop zone only if its tiles allow that.
    pub fn derive_all_fields(&mut self) {
        let derive = |room: &mut Self| ROOM_FIELDS.iter().filter_map(|own| own.derive).for_each(|own| own(room));
        // The roles decide which edges are exits, and the exits whether there is an elevator or a drop.
        derive(self);
        let Some(decoded) = self.decoded() else { return };
        let has_false_wall = decoded.places_of(ObjectKind::WalkThroughWall).next().is_some();
        let (exits, is_drop_zone) = (self.openings(&decoded), can_be_fallen_into(&decoded));
        self.is_drop_zone &= is_drop_zone;
        self.set_exits(exits);
        derive(self);
        self.set_exits(self.exits_in_reach());
        derive(self);
        self.requirements = self.requirements_of_tiles().unwrap_or_default();
        if has_false_wall && !self.has_tag("WalkthroughWall") {
            self.tags.push("WalkthroughWall".into());
        }
    }

    fn openings(&self, decoded: &DecodedRoom<'_>) -> Exits {
        let elevators = || decoded.exit_elevators();
        let sides = [
            (Side::Left, decoded.has_opening(0) && !self.is_entrance),
            (Side::Right, decoded.has_opening(decoded.width() - 1) && !self.is_boss_room),
            (Side::Up, elevators().any(|elevator| elevator.goes_up)),
            (Side::Down, elevators().any(|elevator| elevator.goes_down)),
        ];
        let exits =
            sides.into_iter().filter(|(_, is_open)| *is_open).map(|(side, _)| side).fold(Exits::NONE, Exits::with);
        let has_hole = !decoded.drop_columns().within(LANDING_COLUMNS).is_empty();
        if has_hole && !exits.has(Side::Down) && !self.is_boss_room { exits.with_drop() } else { exits }
    }

    /// Its exits, without those that are not connected to any other exit: gaps above a roof or behind a wall.
    fn exits_in_reach(&self) -> Exits {
        let (exits, Ok(geometry)) = (self.exits(), self.geometry()) else { return self.exits() };
        let open: Vec<Passage> =
            geometry.passages().filter(|&passage| geometry.allows(passage, Abilities::ALL)).collect();
        let is_used = |side| {
            let way = if side == Side::Down && exits.has_drop() { Endpoint::Drop } else { Endpoint::of(side) };
            open.iter().any(|passage| passage.from == way || passage.to == way)
        };
        if open.is_empty() { exits } else { exits.sides().filter(|&side| !is_used(side)).fold(exits, Exits::without) }
    }

    /// The Randomizer asks for a way past locked doors in every regular palace, so rooms of those do not list it.
    fn requirements_of_tiles(&self) -> Option<Requirements> {
        let mut requirements = Requirements::from_table(self.geometry().ok()?.requirement())?;
        requirements.0.iter_mut().for_each(|needs| needs.retain(|&need| need != Need::KEY || self.is_great()));
        Requirements::from_table(requirements.table())
    }
}
