use roomwright_core::graph::Abilities;

use super::{
    Movement,
    cells::{Cells, ROWS, TOP, UNDER, widened},
    has,
    movement::Step,
    terrain::Terrain,
};
use crate::pool::model::Need;

/// Everywhere that a player can get to from some start. Cells are those of the feet.
///
/// It favours the player: every jump is a running one, and a broken block can still be stood on, since it
/// need not have been broken yet.
#[derive(Clone)]
pub(super) struct Reach<'a> {
    terrain: &'a Terrain,
    jumps: &'a [Vec<Step>],
    abilities: Abilities,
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
        let open = if has(abilities, Need::KEY) { terrain.air() } else { terrain.air().without(terrain.doors) };
        let boarding = terrain.cars.iter().fold(Cells::NONE, |all, car| all | car.start);
        let [free, ground, falls, stood, visited, ridden] = [Cells::NONE; 6];
        let jumps = movement.jumps(abilities);
        Self { terrain, jumps, abilities, open, free, ground, boarding, falls, stood, visited, ridden }
    }

    /// Says where the elevators wait, in place of where they start.
    pub fn boarding_at(self, boarding: Cells) -> Self {
        Self { boarding, ..self }
    }

    /// Starts again at some of the cells reached, with what was broken still broken.
    pub fn again_from(&self, start: Cells) -> Self {
        let [falls, stood, visited, ridden] = [Cells::NONE; 4];
        let boarding = self.boarding | self.ridden;
        Self { boarding, falls, stood, visited, ridden, ..self.clone() }.explored_from(start)
    }

    /// Goes everywhere that can be walked, jumped, ridden or dug to.
    pub fn explored_from(mut self, start: Cells) -> Self {
        self.falls = start;
        loop {
            self.free = Terrain::room_to_stand(self.open);
            self.ground = self.free & (self.terrain.solid.above() | self.terrain.scaffold);
            self.roam();
            let opened = self.breakable_within_reach().without(self.open);
            if opened.is_empty() {
                return self;
            }
            self.open |= opened;
        }
    }

    /// Goes everywhere without breaking anything more.
    fn roam(&mut self) {
        let (mut walked, mut jumped, falls) = (Cells::NONE, Cells::NONE, self.falls & self.free);
        for line in (0..UNDER).filter(|&line| falls.0[line] != 0) {
            self.follow(&self.jumps[0], line, falls.0[line]);
        }
        let (mut boarded, shafts) = (Cells::NONE, self.free & self.terrain.shafts(0..ROWS));
        loop {
            if boarded != self.visited & self.boarding {
                boarded = self.visited & self.boarding;
                self.ridden = boarded.flooded(shafts);
            }
            walked |= self.visited.widened().along(self.ground.without(walked));
            self.stood |= self.ridden | walked;
            let fresh = self.stood.without(jumped);
            if fresh.is_empty() {
                return;
            }
            jumped |= fresh;
            for (line, &from) in fresh.0.iter().enumerate().filter(|&(_, &from)| from != 0) {
                self.jumps.iter().for_each(|jump| self.follow(jump, line, from));
            }
        }
    }

    /// Makes one jump from many cells of a line at once.
    fn follow(&mut self, jump: &[Step], mut line: usize, mut at: u64) {
        for step in jump {
            self.visited.0[line] |= at;
            match step {
                _ if at == 0 => return,
                Step::Across => at = widened(at),
                Step::Up => line = line.saturating_sub(1),
                Step::Down if line == UNDER => return,
                Step::Down => line += 1,
            }
            at &= self.free.0[line];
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

    /// Where the player can fly to afterwards, as a fairy: one tile in size, through keyholes, and under the top of
    /// the screen. Nowhere without the spell.
    pub fn flight(&self) -> Cells {
        if !has(self.abilities, Need::FAIRY) {
            return Cells::NONE;
        }
        let mut sky = self.open | self.terrain.doors & self.terrain.air();
        sky.0[..TOP].fill(0);
        self.body().flooded(sky)
    }
}
