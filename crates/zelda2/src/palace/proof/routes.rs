//! Routes through a palace's rooms, and how far a player with given abilities can get.

use std::mem::discriminant;

use roomwright_core::graph::{Abilities, Action, PlaceId, RoomId, Side, Step, StepId};

use super::{
    BUDGET,
    lowering::{Detail, PalaceGraph, Player, ProofInput, TripLabel},
};
use crate::{
    palace::model::{Palace, added_needs},
    pool::RoomRole,
};

/// Where the careful player can get to with some abilities, if they spend their keys well.
pub(crate) struct Explorer<'a> {
    trips: PalaceGraph<'a>,
    abilities: Abilities,
    open: Vec<u8>,
    is_reached: Vec<bool>,
}

impl<'a> ProofInput<'a> {
    fn every_trip(self, player: Player) -> PalaceGraph<'a> {
        let mut graph = PalaceGraph::with_detail(self, Detail::EveryTrip);
        graph.restrict_to(player);
        graph
    }

    pub fn explorer(self, abilities: Abilities) -> Explorer<'a> {
        let trips = ProofInput { boss_is_way_out: false, ..self }.every_trip(Player::Careful);
        let open = match abilities {
            Abilities::ALL => Vec::new(),
            _ => self.graph_for(Player::Careful).graph.openable_doors(abilities, BUDGET),
        };
        let reach = trips.graph.reach(|door| open.contains(&door).into());
        Explorer { is_reached: reach.iter().map(|sets| sets.is_met_by(abilities)).collect(), trips, abilities, open }
    }
}

impl Explorer<'_> {
    fn can_take(&self, step: &Step<TripLabel>) -> bool {
        step.needs_with(|door| self.open.contains(&door).into()).is_met_by(self.abilities)
    }

    /// Whether the player gets into a room, and meets its requirements.
    pub fn passes(&self, room: RoomId) -> bool {
        let (input, trips) = (self.trips.input, self.trips.input.rooms[room].trips);
        let is_entered = self.trips.places_in(room).any(|place| self.is_reached[place]);
        is_entered && (trips.stated & added_needs(trips.role, input.number)).is_met_by(self.abilities)
    }

    /// Whether the player can leave a room by a side.
    pub fn leaves(&self, room: RoomId, side: Side) -> bool {
        let mut steps = self.trips.graph.steps.iter();
        steps.any(|step| {
            (step.label.room(), step.label.side()) == (room, Some(side))
                && self.is_reached[step.from]
                && self.can_take(step)
        })
    }

    /// The rooms on a shortest route from the entrance to an item, or past the boss.
    pub fn route_to(&self, goal: RoomId) -> Option<Vec<RoomId>> {
        let mut rooms = vec![self.trips.input.adjacency.entrance];
        self.trips.extend_route(&mut rooms, &self.leg(self.trips.graph.start, goal)?);
        Some(rooms)
    }

    fn leg(&self, from: PlaceId, goal: RoomId) -> Option<Vec<StepId>> {
        let (graph, action) = (&self.trips.graph, Action::Reach(goal.index() as u8));
        graph.route(from, |step| self.can_take(step), |id| graph.steps[id].action == action)
    }

    /// The rooms from the entrance to each item, nearest first, and then to the boss.
    pub fn whole_route(&self) -> Option<Vec<RoomId>> {
        let (input, graph) = (self.trips.input, &self.trips.graph);
        let boss = input.rooms_with(RoomRole::Boss).next()?;
        let mut items: Vec<RoomId> = input.rooms_with(RoomRole::Item).collect();
        let (mut rooms, mut here) = (vec![input.adjacency.entrance], graph.start);
        loop {
            let goals = if items.is_empty() { &[boss] } else { &items[..] };
            let leg = |&goal: &RoomId| Some((goal, self.leg(here, goal).or_else(|| self.leg(graph.start, goal))?));
            let legs: Vec<(RoomId, Vec<StepId>)> = goals.iter().map(leg).collect::<Option<_>>()?;
            let (goal, leg) = legs.into_iter().min_by_key(|(_, leg)| leg.len())?;
            if graph.steps[leg[0]].from != here {
                rooms.push(input.adjacency.entrance);
            }
            self.trips.extend_route(&mut rooms, &leg);
            if goal == boss {
                return Some(rooms);
            }
            here = graph.steps[*leg.last()?].to;
            items.retain(|&item| item != goal);
        }
    }
}

impl PalaceGraph<'_> {
    /// Adds the rooms that steps lead into.
    fn extend_route(&self, rooms: &mut Vec<RoomId>, steps: &[StepId]) {
        let adjacency = self.input.adjacency;
        let walks = steps.iter().map(|&id| &self.graph.steps[id]).filter(|step| step.action == Action::Walk);
        let entered = |step: &Step<TripLabel>| {
            let outside = Some(adjacency.entrance).filter(|&entrance| step.label.room() != entrance);
            adjacency.link(step.label.room(), step.label.side()?).or(outside)
        };
        rooms.extend(walks.filter_map(entered));
    }

    /// The rooms that a player goes through who takes the same keys and opens the same doors as in these steps of the
    /// merged graph, and ends with the same step.
    pub(super) fn rooms_along(&self, steps: &[&Step<TripLabel>], abilities: Abilities) -> Vec<RoomId> {
        let trips = self.input.every_trip(self.player);
        let (mut rooms, mut here, mut open) = (vec![self.input.adjacency.entrance], trips.graph.start, Vec::new());
        for (index, wanted) in steps.iter().enumerate() {
            if wanted.action == Action::Walk && index + 1 < steps.len() {
                continue;
            }
            let can_take = |step: &Step<_>| step.needs_with(|door| open.contains(&door).into()).is_met_by(abilities);
            let is_wanted = |id: StepId| {
                let step = &trips.graph.steps[id];
                step.label.is_case_of(wanted.label) && discriminant(&step.action) == discriminant(&wanted.action)
            };
            let leg = trips.graph.route(here, can_take, is_wanted).unwrap_or_default();
            trips.extend_route(&mut rooms, &leg);
            here = leg.last().map_or(here, |&id| trips.graph.steps[id].to);
            if let Action::Unlock(door) = wanted.action {
                open.push(door);
            }
        }
        rooms
    }
}

impl Palace {
    /// A route for a player with every ability: from the entrance to each item, nearest first, and then to the boss.
    ///
    /// If there is no way onward after a drop, the player goes outside and the route starts again at the entrance.
    pub fn route(&self) -> Option<Vec<RoomId>> {
        self.prove(false, |input| input.explorer(Abilities::ALL).whole_route())
    }
}
