//! Places in a room where the player gets stuck, or leaves by a way that is no exit.

use roomwright_core::graph::Abilities;

use super::{
    Endpoint, Geometry,
    cells::{Cells, TOP, UNDER},
    reach::Reach,
    terrain::Terrain,
};
use crate::game::HEIGHT;

/// A column and a row.
type Place = (usize, usize);

fn first_place(cells: Cells) -> Option<Place> {
    cells.iter().next().map(|(x, line)| (x, line.saturating_sub(TOP)))
}

impl Geometry<'_> {
    /// What the player reaches from each way in.
    fn reaches(&self, abilities: Abilities) -> impl Iterator<Item = Reach<'_>> {
        self.ways_in.iter().flat_map(move |&from| self.explore(from, abilities, &[]))
    }

    /// The column of an elevator whose shaft a player with these abilities can fall down, after riding it up and
    /// stepping off.
    pub(crate) fn open_shaft(&self, abilities: Abilities) -> Option<usize> {
        let terrain = &self.terrain;
        let car = terrain.car.filter(|car| (car.shaft & terrain.air).0[UNDER - 1] != 0)?;
        let beside = Terrain::room_to_stand(terrain.air | terrain.breakable) & car.shaft.widened().without(car.shaft);
        // The car's floor and the player's two rows must fit above the lowest way into the shaft.
        let lowest = (0..UNDER).rfind(|&line| beside.0[line] != 0)?;
        let stops = (TOP + 1..lowest.saturating_sub(2)).filter(|&line| beside.0[line] != 0);
        stops.clone().next()?;
        let ridden = self.reaches(abilities).fold(Cells::NONE, |all, reach| all | reach.ridden);
        let falls_under = |line: usize| {
            let mut in_car = Cells::NONE;
            in_car.0[line] = ridden.0[line];
            let (solid, air) = (terrain.solid | in_car.below(), terrain.air.without(in_car.below()));
            let with_car = Terrain { solid, air, ..terrain.clone() };
            let reach = Reach::new(&with_car, self.movement, abilities).boarding_at(Cells::NONE);
            (reach.explored_from(in_car, &[]).visited & car.shaft).0[UNDER - 1] != 0
        };
        stops.clone().any(falls_under).then_some(car.x)
    }

    /// The floor of a pit that a player with these abilities can get into, and can leave only by giving up the game.
    pub(crate) fn pit_without_way_out(&self, abilities: Abilities) -> Option<Place> {
        let mut ways_out = self.ways_out.iter().filter(|&&way| way != Endpoint::Item);
        let goals: Vec<_> = ways_out.by_ref().map(|&way| self.goal(way)).collect();
        let anywhere_out = [goals.iter().fold(self.terrain.lava.above(), |all, goal| all | goal.cells)];
        let mut tried = Cells::NONE;
        self.reaches(abilities).find_map(|reach| {
            let floors = reach.stood.without(reach.ridden) & self.terrain.solid.above();
            while let Some((x, line)) = floors.without(tried).iter().next() {
                let floor = Cells::one(x, line).along(floors);
                tried |= floor;
                if floor.meets(anywhere_out[0]) {
                    continue;
                }
                let onward = reach.again_from(floor, &anywhere_out);
                if !(onward.body() | onward.flight()).meets(anywhere_out[0]) {
                    return first_place(floor);
                }
            }
            None
        })
    }

    /// Lava that the player can walk into from the side, under its surface, and then fall out of the room. Only the
    /// surface kills, and only when the feet come down on it.
    pub(crate) fn lava_open_at_side(&self, abilities: Abilities) -> Option<Place> {
        let Terrain { lava, air, solid, .. } = self.terrain;
        let bottomless = (lava & Cells::area(0..self.terrain.width, HEIGHT - 1..HEIGHT)).flooded_upward(lava);
        let sides = bottomless.widened() & Terrain::room_to_stand(air) & solid.above();
        if sides.is_empty() {
            return None;
        }
        let stood = self.reaches(abilities).fold(Cells::NONE, |all, reach| all | reach.stood & sides);
        first_place(stood.widened() & bottomless & (air | lava).below())
    }

    /// Whether a player with these abilities can strike the item that is placed at a column and row.
    pub(crate) fn can_strike(&self, place: Place, abilities: Abilities) -> bool {
        let within_reach = self.terrain.resting_place(place).widened();
        let mut reaches =
            self.ways_in.iter().flat_map(|&from| self.explore(from, abilities, std::slice::from_ref(&within_reach)));
        self.ways_in.is_empty() || reaches.any(|reach| reach.body().meets(within_reach))
    }
}
