use roomwright_core::graph::Abilities;

use super::{
    Movement,
    cells::{Cells, ROWS, TOP, UNDER, widened},
    has,
    movement::Step,
    terrain::Terrain,
};
use crate::pool::model::{Need, abilities_of};

/// Everywhere that a player can get to from some start. Cells are those of the feet.
///
/// It favours the player: every jump is a running one, and a broken block can still be stood on, since it
/// need not have been broken yet.
#[derive(Clone)]
pub(super) struct Reach<'a> {
    terrain: &'a Terrain,
    movement: &'a Movement,
    abilities: Abilities,
    /// Whether a fairy passes the locked door.
    has_keyhole: bool,
    /// The cells that are air, or have been made so.
    pub open: Cells,
    /// Where the feet fit.
    free: Cells,
    /// Where the player can stand.
    ground: Cells,
    /// Where stepping in boards an elevator.
    boarding: Cells,
    /// Where falls began.
    falls: Cells,
    pub stood: Cells,
    /// Every cell, in the air too.
    pub visited: Cells,
    /// Where an elevator took the player.
    pub ridden: Cells,
}

impl<'a> Reach<'a> {
    pub fn new(terrain: &'a Terrain, movement: &'a Movement, abilities: Abilities) -> Self {
        let open = if has(abilities, Need::KEY) { terrain.air } else { terrain.air.without(terrain.door) };
        let boarding = terrain.car.as_ref().map_or(Cells::NONE, |car| car.start);
        let [free, ground, falls, stood, visited, ridden] = [Cells::NONE; 6];
        Self {
            terrain,
            movement,
            abilities,
            has_keyhole: true,
            open,
            free,
            ground,
            boarding,
            falls,
            stood,
            visited,
            ridden,
        }
    }

    /// Says where the elevator waits, in place of where it starts.
    pub fn boarding_at(self, boarding: Cells) -> Self {
        Self { boarding, ..self }
    }

    /// Changes what the player can do as a fairy, which does not change where they get on foot.
    pub fn set_flight(&mut self, has_fairy: bool, has_keyhole: bool) {
        let fairy = abilities_of(&[Need::FAIRY]);
        self.abilities = Abilities(self.abilities.without(fairy).0 | if has_fairy { fairy.0 } else { 0 });
        self.has_keyhole = has_keyhole;
    }

    /// Starts again at some of the cells reached, with what was broken still broken.
    pub fn again_from(&self, start: Cells, enough: &[Cells]) -> Self {
        let [falls, stood, visited, ridden] = [Cells::NONE; 4];
        let boarding = self.boarding | self.ridden;
        Self { boarding, falls, stood, visited, ridden, ..self.clone() }.explored_from(start, enough)
    }

    /// Goes everywhere that can be walked, jumped, ridden or dug to. It stops early once the player has stood in each
    /// of `enough`, unless that is empty.
    pub fn explored_from(mut self, start: Cells, enough: &[Cells]) -> Self {
        self.falls = start;
        loop {
            self.free = Terrain::room_to_stand(self.open);
            self.ground = self.free & (self.terrain.solid.above() | self.terrain.scaffold);
            if self.roam(enough) {
                return self;
            }
            let opened = self.breakable_within_reach().without(self.open);
            if opened.is_empty() {
                return self;
            }
            self.open |= opened;
        }
    }

    /// Goes everywhere without breaking anything more. Returns whether it stopped early.
    fn roam(&mut self, enough: &[Cells]) -> bool {
        let (mut walked, mut jumped, mut boarded) = (Cells::NONE, Cells::NONE, Cells::NONE);
        let mut falls = self.falls & self.free;
        let from_room_above = std::mem::take(&mut falls.0[TOP - 1]);
        self.follow(self.movement.fall_in(), &{ self.free }, TOP - 1, from_room_above);
        self.leap(falls, 1);
        loop {
            walked |= self.visited.widened().along(self.ground.without(walked));
            let at_car = (self.visited | walked) & self.boarding;
            if boarded != at_car {
                boarded = at_car;
                self.ridden = boarded.flooded(self.free & self.terrain.shaft(0..ROWS));
                walked |= self.ridden.widened().along(self.ground.without(walked));
            }
            self.stood |= self.ridden | walked;
            self.visited |= self.stood;
            // The feet never get to the top row, so there the head counts.
            let body = self.stood | self.stood.above();
            if !enough.is_empty() && enough.iter().all(|&goal| body.meets(goal)) {
                return true;
            }
            let fresh = self.stood.without(jumped);
            if fresh.is_empty() {
                return false;
            }
            jumped |= fresh;
            // A player cannot jump in an elevator, only walk out of it.
            self.leap(fresh.without(self.ground), 1);
            self.leap(fresh & self.ground, usize::MAX);
        }
    }

    /// Makes the lowest `kinds` of jump from all these cells.
    fn leap(&mut self, from: Cells, kinds: usize) {
        let (movement, just_over_lava) = (self.movement, self.terrain.lava.above() & self.free.without(self.ground));
        let over_lava = if just_over_lava.is_empty() { &[] } else { movement.jumps_over_lava(self.abilities) };
        let tables = [(movement.jumps(self.abilities), self.free.without(just_over_lava)), (over_lava, self.free)];
        for (line, &from) in from.0[..UNDER].iter().enumerate().filter(|&(_, &from)| from != 0) {
            for (jumps, free) in &tables {
                jumps.iter().take(kinds).for_each(|jump| self.follow(jump, free, line, from));
            }
        }
    }

    /// Makes one jump from many cells of a line at once.
    fn follow(&mut self, jump: &[Step], free: &Cells, mut line: usize, mut at: u64) {
        for step in jump {
            self.visited.0[line] |= at;
            match step {
                _ if at == 0 => return,
                Step::Across => at = widened(at),
                Step::Up => line = line.saturating_sub(1),
                Step::Down if line == UNDER => return,
                Step::Down => line += 1,
            }
            at &= free.0[line];
        }
    }

    fn breakable_within_reach(&self) -> Cells {
        let (terrain, can) = (self.terrain, |need| has(self.abilities, need));
        let crumbled = self.stood.below() & terrain.crumbling;
        if !can(Need::GLOVE) {
            return crumbled;
        }
        let mut struck = self.body().widened();
        // Digging straight ahead along a floor, in one go.
        let diggable = Terrain::room_to_stand(self.open | terrain.breakable) & terrain.solid.above();
        let dug = self.stood.along(diggable);
        struck |= dug | dug.above();
        if can(Need::UPSTAB) {
            struck |= self.body().above();
        }
        if can(Need::DOWNSTAB) {
            struck |= self.visited.below();
        }
        crumbled | struck & terrain.breakable
    }

    /// The cells of the feet and of the head.
    pub fn body(&self) -> Cells {
        self.visited | self.visited.above()
    }

    /// Where the player can fly to afterwards, as a fairy: one tile in size, through keyholes, and within the
    /// screen. Nowhere without the spell.
    pub fn flight(&self) -> Cells {
        if !has(self.abilities, Need::FAIRY) {
            return Cells::NONE;
        }
        let mut sky = if self.has_keyhole { self.open | self.terrain.door & self.terrain.air } else { self.open };
        sky.0[..TOP].fill(0);
        sky.0[UNDER] = 0;
        self.body().flooded(sky)
    }

    /// Where the elevator takes a fairy who flies through these cells. A fairy cannot leave by a shaft without it.
    pub fn ridden_by_fairy(&self, flight: Cells) -> Cells {
        (flight & (self.boarding | self.ridden)).flooded(self.open & self.terrain.shaft(0..ROWS))
    }
}
