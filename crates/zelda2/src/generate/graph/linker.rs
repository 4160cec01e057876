//! Links a draft's rooms at random, then changes links near each violation until the draft is sound.

use roomwright_core::graph::{RoomId, Side};

use crate::{
    generate::{AttemptError, PalaceDraft, SeededRng, SpecialRooms, Validator},
    palace::{Adjacency, RoomSet, Thunderbird},
    pool::{Exits, RoomRole},
};

/// The attempt fails after this many changes in a row, for each room, bring no improvement.
const FAILED_CHANGES_PER_ROOM: usize = 2;

/// The chance, in percent, that a change links a suspect to one of the violation's partners.
const GUIDED_CHANGES: usize = 80;

/// The chance, in percent, that a change moves a room which stops players onto the route to a trap.
const GATE_MOVES: usize = 50;

/// In `chaos`, the chance, in percent, that a room with one exit is entered only from where that exit leads.
const TRUE_DEAD_ENDS: usize = 10;

/// A draft, and the exits whose links may change.
pub(super) struct Linker<'a> {
    pub draft: PalaceDraft<'a>,
    /// Whether doors and elevators must lead back.
    links_lead_back: bool,
    /// For each side, the rooms with a door or elevator there.
    ports: [Vec<RoomId>; 4],
    holes: Vec<RoomId>,
    drop_zones: Vec<RoomId>,
}

impl<'a> Linker<'a> {
    /// Gives every exit a new link, so that the draft is sound.
    pub fn link(
        draft: PalaceDraft<'a>,
        rng: &mut SeededRng,
        validator: &mut Validator,
        attempt: usize,
    ) -> Result<Self, AttemptError> {
        let links_lead_back = draft.spec.style.links_lead_back();
        let mut linker =
            Self { draft, links_lead_back, ports: Default::default(), holes: Vec::new(), drop_zones: Vec::new() };
        for room in linker.draft.adjacency.rooms() {
            let exits = linker.exits(room);
            for side in Side::ALL {
                linker.draft.adjacency.set_link(room, side, None);
                linker.ports[side as usize].extend(exits.has_two_way(side).then_some(room));
            }
            linker.holes.extend(exits.has_drop().then_some(room));
            linker.drop_zones.extend(linker.draft.half(room).is_drop_zone.then_some(room));
        }
        if linker.draft.spec.thunderbird == Thunderbird::Required {
            linker.link_corridor_to_dark_link(rng, attempt).ok_or(AttemptError::BossSide)?;
        }
        if !links_lead_back {
            linker.link_some_dead_ends(rng);
        }
        linker.link_at_random(rng).ok_or(AttemptError::Unbalanced)?;
        linker.repair_links(rng, validator)?;
        Ok(linker)
    }

    fn exits(&self, room: RoomId) -> Exits {
        let half = self.draft.half(room);
        if half.role == RoomRole::Boss && self.draft.spec.continues { half.exits.with(Side::Right) } else { half.exits }
    }

    /// Links a corridor from Thunderbird's right to Dark Link. No other link may then lead into that corridor.
    fn link_corridor_to_dark_link(&mut self, rng: &mut SeededRng, attempt: usize) -> Option<()> {
        let (mut here, boss) = (self.draft.room_with(RoomRole::Thunderbird)?, self.draft.room_with(RoomRole::Boss)?);
        let distance = self.draft.spec.boss_distance;
        let corridor = rng.below(3) + (distance * attempt / 8).min(distance);
        let mut side = Some(Side::Right).filter(|&side| self.exits(here).has(side))?;
        for laid in 0.. {
            let is_corridor = |room: RoomId| {
                let exits = self.exits(room);
                exits.count() == 2
                    && !exits.has_drop()
                    && self.draft.half(room).role == RoomRole::Normal
                    && !self.draft.piece(room).is_segmented()
            };
            let facing = &self.ports[side.opposite() as usize];
            let at_boss = facing.contains(&boss).then_some(boss);
            let next = at_boss.filter(|_| laid >= corridor).or_else(|| rng.find(facing, is_corridor)).or(at_boss)?;
            self.connect_for_good(here, side, next);
            self.drop_zones.retain(|&room| room != next);
            if next == boss {
                break;
            }
            (here, side) = (next, self.exits(next).without(side.opposite()).sides().next()?);
        }
        Some(())
    }

    /// Where doors do not lead back, a room with one exit is a dead end only if it is linked on purpose.
    fn link_some_dead_ends(&mut self, rng: &mut SeededRng) {
        for room in self.draft.adjacency.rooms() {
            let exits = self.exits(room);
            let only_side = exits.sides().find(|&side| exits.count() == 1 && self.ports[side as usize].contains(&room));
            let Some(side) = only_side.filter(|_| rng.chance(TRUE_DEAD_ENDS)) else { continue };
            let leads_on = |other| self.exits(other).count() > 1 && self.may_link(room, other);
            if let Some(other) = rng.find(&self.ports[side.opposite() as usize], leads_on) {
                self.connect_for_good(room, side, other);
            }
        }
    }

    /// Makes a two-way link that no later change touches.
    fn connect_for_good(&mut self, room: RoomId, side: Side, other: RoomId) {
        self.ports[side as usize].retain(|&port| port != room);
        self.ports[side.opposite() as usize].retain(|&port| port != other);
        self.draft.adjacency.connect(room, side, other);
    }

    /// A room does not lead to itself, nor to its other half.
    fn may_link(&self, from: RoomId, to: RoomId) -> bool {
        from != to && self.draft[from].other_half != Some(to)
    }

    fn link_at_random(&mut self, rng: &mut SeededRng) -> Option<()> {
        for side in Side::ALL {
            let mut facing = self.ports[side.opposite() as usize].clone();
            if !self.links_lead_back {
                // When doors do not lead back, boss rooms need more links into them.
                let is_boss =
                    |&room: &RoomId| matches!(self.draft.half(room).role, RoomRole::Boss | RoomRole::Thunderbird);
                facing.extend(facing.iter().copied().filter(is_boss).collect::<Vec<_>>().repeat(2));
            }
            for &room in &self.ports[side as usize] {
                if self.draft.adjacency.link(room, side).is_none() {
                    let to = rng.find(&facing, |to| self.may_link(room, to))?;
                    if self.links_lead_back {
                        facing.retain(|&other| other != to);
                        self.draft.adjacency.connect(room, side, to);
                    } else {
                        self.draft.adjacency.set_link(room, side, to);
                    }
                }
            }
        }
        for &hole in &self.holes {
            let landing = rng.find(&self.drop_zones, |zone| self.may_link(hole, zone))?;
            self.draft.adjacency.set_link(hole, Side::Down, landing);
        }
        Some(())
    }

    fn repair_links(&mut self, rng: &mut SeededRng, validator: &mut Validator) -> Result<(), AttemptError> {
        let special = SpecialRooms::of(&self.draft);
        let mut current = validator.worst_violation(&self.draft, &special, usize::MAX);
        let mut failed_changes = 0;
        while let Some(violation) = current {
            failed_changes += 1;
            if failed_changes > FAILED_CHANGES_PER_ROOM * self.draft.adjacency.len() {
                return Err(violation.error);
            }
            let before = self.draft.adjacency.clone();
            let moves_gate = !violation.gates.is_empty() && rng.chance(GATE_MOVES);
            let moved = moves_gate.then(|| self.move_room(rng, violation.gates, violation.approach)).flatten();
            if moved.or_else(|| self.change(rng, violation.suspects, violation.partners)).is_some() {
                match validator.worst_violation(&self.draft, &special, violation.cost) {
                    Some(worse) if worse.cost > violation.cost => self.draft.adjacency = before,
                    Some(equal) if equal.cost == violation.cost => current = Some(equal),
                    better => (current, failed_changes) = (better, 0),
                }
            }
        }
        Ok(())
    }

    /// Tries random changes, keeping those that leave the palace sound and score no lower.
    pub fn improve(
        &mut self,
        rng: &mut SeededRng,
        validator: &mut Validator,
        tries: usize,
        score: impl Fn(&Adjacency) -> usize,
    ) {
        let (special, anywhere) = (SpecialRooms::of(&self.draft), RoomSet::first(self.draft.adjacency.len()));
        let mut best = score(&self.draft.adjacency);
        for _ in 0..tries {
            let before = self.draft.adjacency.clone();
            let scored = self.change(rng, anywhere, RoomSet::EMPTY).map(|()| score(&self.draft.adjacency));
            match scored.filter(|&new| new > best && validator.worst_violation(&self.draft, &special, 0).is_none()) {
                Some(new) => best = new,
                None => self.draft.adjacency = before,
            }
        }
    }

    /// Changes a link into or out of one of the suspects, if the randomly picked link can be changed.
    fn change(&mut self, rng: &mut SeededRng, suspects: RoomSet, partners: RoomSet) -> Option<()> {
        let room = rng.member(suspects)?;
        let exits = self.exits(room);
        let partner = |rng: &mut SeededRng, rooms: &[RoomId]| {
            let is_guided = !partners.is_empty() && rng.chance(GUIDED_CHANGES);
            is_guided.then(|| rng.find(rooms, |room| partners.contains(room))).flatten().or_else(|| rng.one_of(rooms))
        };
        // One choice for each exit, and one for being fallen into.
        let choice = rng.below(exits.count() + usize::from(self.draft.half(room).is_drop_zone));
        let (from, side, to) = match exits.sides().nth(choice) {
            None => (rng.one_of(&self.holes)?, Side::Down, Some(room).filter(|room| self.drop_zones.contains(room))?),
            Some(Side::Down) if exits.has_drop() => (room, Side::Down, partner(rng, &self.drop_zones)?),
            Some(side) => {
                self.ports[side as usize].contains(&room).then_some(())?;
                let other = partner(rng, &self.ports[side.opposite() as usize])?;
                if self.links_lead_back {
                    return self.swap(room, side, other);
                }
                if rng.chance(50) { (room, side, other) } else { (other, side.opposite(), room) }
            }
        };
        self.may_link(from, to).then(|| self.draft.adjacency.set_link(from, side, to))
    }

    /// Takes one of some rooms out from between its left and right neighbours, and puts it beside one of `targets`.
    fn move_room(&mut self, rng: &mut SeededRng, rooms: RoomSet, targets: RoomSet) -> Option<()> {
        let [lefts, rights] =
            [Side::Left, Side::Right].map(|side| RoomSet::from_iter(self.ports[side as usize].iter().copied()));
        let room = rng.member(rooms & lefts & rights)?;
        let target = rng.member((targets & lefts).without(room))?;
        let adjacency = &self.draft.adjacency;
        let (left, right) = (adjacency.link(room, Side::Left)?, adjacency.link(room, Side::Right)?);
        let beside = adjacency.link(target, Side::Left)?;
        let links = [(left, right), (beside, room), (room, target)];
        let is_possible = links.iter().all(|&(from, to)| self.may_link(from, to));
        is_possible
            .then(|| links.into_iter().for_each(|(from, to)| self.draft.adjacency.connect(from, Side::Right, to)))
    }

    /// Connects two rooms, and connects their two former neighbours with each other.
    fn swap(&mut self, room: RoomId, side: Side, other: RoomId) -> Option<()> {
        let adjacency = &self.draft.adjacency;
        let (left_by_node, left_by_other) = (adjacency.link(room, side)?, adjacency.link(other, side.opposite())?);
        (left_by_node != other && self.may_link(room, other) && self.may_link(left_by_other, left_by_node)).then(|| {
            self.draft.adjacency.connect(room, side, other);
            self.draft.adjacency.connect(left_by_other, side, left_by_node);
        })
    }
}
