//! A palace's traps in terms of its rooms, with the evidence for each.

use roomwright_core::graph::{Abilities, Action, PlaceId, Requirement, RoomId, Side, Step, Trap};

use super::{
    BUDGET,
    lowering::{PalaceGraph, Player, ProofInput, TripLabel},
};
use crate::pool::Endpoint;

/// A point of no return.
pub(crate) struct RoomTrap {
    /// The careful player if they can be trapped here, or else the skilled player.
    pub player: Player,
    /// Whether the trap is certain. If there are too many keys and doors to explore, a doubtful step is listed too.
    pub is_certain: bool,
    /// The room, and what the player goes to in it.
    pub room: RoomId,
    pub to: Endpoint,
    /// The side by which that leaves the room, if it does.
    pub side: Option<Side>,
    /// The ability sets with which either player can be trapped here.
    pub trapped_sets: Requirement,
    /// A smallest set for `player`, and what they do with it.
    pub abilities: Abilities,
    pub route: Vec<RoomId>,
    pub opened: Vec<RoomId>,
    /// What is in the way on the shortest way back; `None` if there is no such way.
    pub obstacle: Option<(RoomId, Obstacle)>,
}

pub(crate) enum Obstacle {
    LockedDoor,
    Needs(Requirement),
}

impl ProofInput<'_> {
    /// Every point of no return, for both players.
    pub fn traps(self) -> Vec<RoomTrap> {
        let mut traps: Vec<RoomTrap> = Vec::new();
        for graph in [Player::Careful, Player::Skilled].map(|player| self.graph_for(player)) {
            let certain = graph.graph.traps(BUDGET);
            let is_certain = certain.is_ok();
            for trap in certain.unwrap_or_else(|_| graph.doubtful_traps()) {
                let label = graph.graph.steps[trap.step].label;
                match traps.iter_mut().find(|known| (known.room, known.to) == (label.room(), label.to)) {
                    Some(known) => known.trapped_sets |= trap.trapped_sets,
                    None => traps.push(graph.describe(&trap, is_certain)),
                }
            }
        }
        traps.sort_by_key(|trap| trap.room);
        traps
    }
}

impl PalaceGraph<'_> {
    fn doubtful_traps(&self) -> Vec<Trap> {
        let trap = |(step, trapped_sets): (_, Requirement)| {
            Some(Trap { step, trapped_sets, abilities: *trapped_sets.minimal_sets().first()?, steps: vec![step] })
        };
        self.graph.risky_steps().into_iter().filter_map(trap).collect()
    }

    fn describe(&self, trap: &Trap, is_certain: bool) -> RoomTrap {
        let steps: Vec<&Step<TripLabel>> = trap.steps.iter().map(|&id| &self.graph.steps[id]).collect();
        let unlocked = |step: &&Step<_>| if let Action::Unlock(door) = step.action { Some(door) } else { None };
        let (last, opened) = (&self.graph.steps[trap.step], steps.iter().filter_map(unlocked).collect::<Vec<u8>>());
        RoomTrap {
            player: self.player,
            is_certain,
            room: last.label.room(),
            to: last.label.to,
            side: last.label.side(),
            trapped_sets: trap.trapped_sets,
            abilities: trap.abilities,
            route: self.rooms_along(&steps, trap.abilities),
            obstacle: self.obstacle(last.to, trap.abilities, &opened),
            opened: opened.into_iter().map(|door| RoomId(door.into())).collect(),
        }
    }

    fn obstacle(&self, from: PlaceId, abilities: Abilities, opened: &[u8]) -> Option<(RoomId, Obstacle)> {
        let steps = &self.graph.steps;
        let way_back = self.graph.route(from, |_| true, |id| steps[id].to == self.graph.start)?;
        way_back.into_iter().find_map(|id| {
            let parallel = steps.iter().filter(|step| (step.from, step.to) == (steps[id].from, steps[id].to));
            let needs = |is_open: &dyn Fn(u8) -> bool| {
                parallel
                    .clone()
                    .fold(Requirement::NEVER, |sets, step| sets | step.needs_with(|door| is_open(door).into()))
            };
            let with_open_doors = needs(&|_| true);
            let obstacle = if with_open_doors.is_met_by(abilities) {
                Obstacle::LockedDoor
            } else {
                Obstacle::Needs(with_open_doors)
            };
            (!needs(&|door| opened.contains(&door)).is_met_by(abilities)).then_some((steps[id].label.room(), obstacle))
        })
    }
}
