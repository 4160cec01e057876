//! Links a draft's rooms at random, then changes links near whatever the judge finds wrong until nothing is.

use roomwright_core::graph::Side;

use crate::{
    generate::{
        dice::Dice,
        draft::Draft,
        judge::{Judge, Landmarks},
        setback::Setback,
    },
    options::Thunderbird,
    palace::{NOWHERE, Node, NodeSet, Wiring},
    pool::{Exits, RoomRole},
};

/// How many changes in a row may bring nothing, for each room, before the attempt is given up.
const PATIENCE_A_ROOM: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Linking {
    /// Doors and elevators lead back.
    BothWays,
    /// Each exit leads wherever it may.
    OneWay,
}

/// A draft, and the exits whose links may change.
pub(super) struct Switchboard<'a> {
    pub draft: Draft<'a>,
    linking: Linking,
    /// For each side, the rooms with a door or elevator there.
    ports: [Vec<Node>; 4],
    holes: Vec<Node>,
    drop_zones: Vec<Node>,
}

impl<'a> Switchboard<'a> {
    /// Links every exit anew, soundly.
    pub fn link(
        draft: Draft<'a>,
        linking: Linking,
        dice: &mut Dice,
        judge: &mut Judge,
        attempt: usize,
    ) -> Result<Self, Setback> {
        let mut board = Self { draft, linking, ports: Default::default(), holes: Vec::new(), drop_zones: Vec::new() };
        for node in board.draft.wiring.nodes() {
            let exits = board.exits(node);
            for side in Side::ALL {
                board.draft.wiring.point(node, side, NOWHERE);
                board.ports[side as usize].extend(exits.has_two_way(side).then_some(node));
            }
            board.holes.extend(exits.has_drop().then_some(node));
            board.drop_zones.extend(board.draft.half(node).is_drop_zone.then_some(node));
        }
        if board.draft.brief.thunderbird == Thunderbird::Required {
            board.lay_way_to_dark_link(dice, attempt).ok_or(Setback::BossSide)?;
        }
        board.link_at_random(dice).ok_or(Setback::Unbalanced)?;
        board.mend(dice, judge)?;
        Ok(board)
    }

    fn exits(&self, node: Node) -> Exits {
        let half = self.draft.half(node);
        if half.role == RoomRole::Boss && self.draft.brief.continues {
            half.exits.with(Side::Right)
        } else {
            half.exits
        }
    }

    /// Settles a corridor from Thunderbird's right to Dark Link, which no other link may then lead into.
    fn lay_way_to_dark_link(&mut self, dice: &mut Dice, attempt: usize) -> Option<()> {
        let (mut here, boss) = (self.draft.room_with(RoomRole::Thunderbird)?, self.draft.room_with(RoomRole::Boss)?);
        let distance = self.draft.brief.boss_distance;
        let corridor = dice.below(3) + (distance * attempt / 8).min(distance);
        let mut side = Some(Side::Right).filter(|&side| self.exits(here).has(side))?;
        for laid in 0.. {
            let is_corridor = |node: Node| {
                let exits = self.exits(node);
                exits.count() == 2
                    && !exits.has_drop()
                    && self.draft.half(node).role == RoomRole::Normal
                    && !self.draft.piece(node).is_segmented()
            };
            let facing = &self.ports[side.opposite() as usize];
            let at_boss = facing.contains(&boss).then_some(boss);
            let next = at_boss.filter(|_| laid >= corridor).or_else(|| dice.find(facing, is_corridor)).or(at_boss)?;
            self.ports[side as usize].retain(|&node| node != here);
            self.ports[side.opposite() as usize].retain(|&node| node != next);
            self.drop_zones.retain(|&node| node != next);
            self.draft.wiring.join(here, side, next);
            if next == boss {
                break;
            }
            (here, side) = (next, self.exits(next).without(side.opposite()).sides().next()?);
        }
        Some(())
    }

    /// A room does not lead to itself, nor to its other half.
    fn may_link(&self, from: Node, to: Node) -> bool {
        from != to && self.draft[from].other_half != Some(to)
    }

    fn link_at_random(&mut self, dice: &mut Dice) -> Option<()> {
        for side in Side::ALL {
            let mut facing = self.ports[side.opposite() as usize].clone();
            if self.linking == Linking::OneWay {
                // With no door leading back, the rooms that matter need more ways in; the entrance may do with none.
                if facing.len() > 2 && dice.chance(30) {
                    facing.retain(|&node| node != self.draft.wiring.entrance);
                }
                let matters =
                    |&node: &Node| matches!(self.draft.half(node).role, RoomRole::Boss | RoomRole::Thunderbird);
                facing.extend(facing.iter().copied().filter(matters).collect::<Vec<_>>().repeat(2));
            }
            for &node in &self.ports[side as usize] {
                if self.draft.wiring.link(node, side).is_none() {
                    let to = dice.find(&facing, |to| self.may_link(node, to))?;
                    if self.linking == Linking::BothWays {
                        facing.retain(|&other| other != to);
                        self.draft.wiring.join(node, side, to);
                    } else {
                        self.draft.wiring.point(node, side, to);
                    }
                }
            }
        }
        for &hole in &self.holes {
            let landing = dice.find(&self.drop_zones, |zone| self.may_link(hole, zone))?;
            self.draft.wiring.point(hole, Side::Down, landing);
        }
        Some(())
    }

    fn mend(&mut self, dice: &mut Dice, judge: &mut Judge) -> Result<(), Setback> {
        let landmarks = Landmarks::of(&self.draft);
        let mut current = judge.assess(&self.draft, &landmarks, usize::MAX);
        let mut fruitless = 0;
        while let Some(flaw) = current {
            fruitless += 1;
            if fruitless > PATIENCE_A_ROOM * self.draft.wiring.len() {
                return Err(flaw.setback);
            }
            let before = self.draft.wiring.clone();
            if self.change(dice, flaw.suspects).is_some() {
                match judge.assess(&self.draft, &landmarks, flaw.cost) {
                    Some(worse) if worse.cost > flaw.cost => self.draft.wiring = before,
                    Some(level) if level.cost == flaw.cost => current = Some(level),
                    better => (current, fruitless) = (better, 0),
                }
            }
        }
        Ok(())
    }

    /// Tries random changes, keeping those that leave the palace sound and score no lower.
    pub fn improve(&mut self, dice: &mut Dice, judge: &mut Judge, tries: usize, score: impl Fn(&Wiring) -> usize) {
        let (landmarks, anywhere) = (Landmarks::of(&self.draft), self.draft.wiring.nodes().collect());
        let mut best = score(&self.draft.wiring);
        for _ in 0..tries {
            let before = self.draft.wiring.clone();
            let scored = self.change(dice, anywhere).map(|()| score(&self.draft.wiring));
            match scored.filter(|&new| new > best && judge.assess(&self.draft, &landmarks, 0).is_none()) {
                Some(new) => best = new,
                None => self.draft.wiring = before,
            }
        }
    }

    /// Changes a link into or out of one of the suspects, if the one that chance picks can be changed.
    fn change(&mut self, dice: &mut Dice, suspects: NodeSet) -> Option<()> {
        let node = dice.member(suspects)?;
        let exits = self.exits(node);
        // One choice for each exit, and one for being fallen into.
        let choice = dice.below(exits.count() + usize::from(self.draft.half(node).is_drop_zone));
        let (from, side, to) = match exits.sides().nth(choice) {
            None => (dice.one_of(&self.holes)?, Side::Down, Some(node).filter(|node| self.drop_zones.contains(node))?),
            Some(Side::Down) if exits.has_drop() => (node, Side::Down, dice.one_of(&self.drop_zones)?),
            Some(side) => {
                self.ports[side as usize].contains(&node).then_some(())?;
                let other = dice.one_of(&self.ports[side.opposite() as usize])?;
                if self.linking == Linking::BothWays {
                    return self.swap(node, side, other);
                }
                if dice.chance(50) { (node, side, other) } else { (other, side.opposite(), node) }
            }
        };
        self.may_link(from, to).then(|| self.draft.wiring.point(from, side, to))
    }

    /// Joins two rooms, and the two that they leave.
    fn swap(&mut self, node: Node, side: Side, other: Node) -> Option<()> {
        let wiring = &self.draft.wiring;
        let (left_by_node, left_by_other) = (wiring.link(node, side)?, wiring.link(other, side.opposite())?);
        (left_by_node != other && self.may_link(node, other) && self.may_link(left_by_other, left_by_node)).then(|| {
            self.draft.wiring.join(node, side, other);
            self.draft.wiring.join(left_by_other, side, left_by_node);
        })
    }
}
