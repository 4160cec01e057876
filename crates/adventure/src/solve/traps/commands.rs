//! Tries every single command at a point of the winning route.

use super::{RoutePoint, TrapSearch, risk::Risk};
use crate::{
    model::{CharacterId, DoorId, DoorState, ItemId, UseTarget, World},
    parser::unparse::alike,
    rules::{Action, ItemLocation, State, rooms_in_call_range},
};

/// Whether an action is about a character, or takes something from it.
fn involves(world: &World, state: &State, action: Action, who: CharacterId) -> bool {
    action.addressee() == Some(who)
        || matches!(action, Action::Take(item) if state.holders_of(world, item).any(|it| it == who))
}

/// The action that may take another back.
pub(super) fn inverse(world: &World, before: &State, action: Action) -> Option<Action> {
    let back_to_start = |thing: UseTarget, key| match before.openness(thing)? {
        DoorState::Open => Some(Action::opening(thing)),
        DoorState::Closed => Some(Action::unlocking(thing, key)),
        DoorState::Locked => Some(Action::locking(thing, key)),
    };
    match action {
        Action::Go(exit) => world.exits_of(world[exit].to).find(|&back| world[back].to == before.room).map(Action::Go),
        Action::Drop(item) | Action::Put(item, _) | Action::Give(item, _) => Some(Action::Take(item)),
        Action::Take(item) => {
            Some(before.containers_of(item).next().map_or(Action::Drop(item), |it| Action::Put(item, it)))
        }
        Action::Wear(item) => Some(Action::Remove(item)),
        Action::Remove(item) => Some(Action::Wear(item)),
        Action::Switch(item, is_on) => Some(Action::Switch(item, !is_on)),
        Action::Open(door) => Some(Action::Close(door)),
        Action::Close(door) => Some(Action::Open(door)),
        Action::OpenItem(item) => Some(Action::CloseItem(item)),
        Action::CloseItem(item) => Some(Action::OpenItem(item)),
        Action::Lock(door, key) | Action::Unlock(door, key) => back_to_start(UseTarget::Door(door), key),
        Action::LockItem(item, key) | Action::UnlockItem(item, key) => back_to_start(UseTarget::Item(item), key),
        _ => None,
    }
}

impl TrapSearch<'_> {
    /// `is_fresh` is false if the player could walk back to the last point, so that only this room has anything new.
    pub(super) fn try_commands(&mut self, point: &RoutePoint<'_>, is_fresh: bool) {
        let (world, relevance, state) = (self.solver.world, &*self.solver.relevance, point.state);
        let is_near = |&who: &CharacterId| {
            world[who].range.is_some() && rooms_in_call_range(world, state, who).contains(&state.room)
        };
        let wanderers: Vec<CharacterId> = world.character_ids().filter(is_near).collect();
        let has_company = !wanderers.is_empty() || state.characters_here(world).next().is_some();
        let is_wanted = |item: ItemId| {
            let may_count = world.indexes.has_rules
                || relevance.still_matters(world, state, item)
                || world[item].label.death().is_some()
                || world[item].meter_gains().is_some()
                || world[item].damage().is_some();
            (is_fresh || has_company || !state.carries(item)) && may_count
        };
        let is_bare =
            || world.doors_of(state.room).is_empty() && !state.items_in(world, state.room).into_iter().any(is_wanted);
        let actions = match !is_fresh && !has_company && !self.has_local_triggers && is_bare() {
            true => world.exits_of(state.room).map(Action::Go).collect(),
            false => state.choices(world, &relevance.triggers, is_wanted),
        };
        for action in
            actions.into_iter().filter(|&action| !wanderers.iter().any(|&who| involves(world, state, action, who)))
        {
            self.try_command(point, None, action);
        }
        // Where a wanderer stands depends on the seed, so it is called first.
        for (who, called) in wanderers.into_iter().filter_map(|who| Some((who, state.after(world, Action::Call(who))?)))
        {
            for action in called.choices(world, &relevance.triggers, is_wanted) {
                if involves(world, &called, action, who) && action != Action::Call(who) {
                    self.try_command(point, Some(Action::Call(who)), action);
                }
            }
        }
    }

    fn try_command(&mut self, point: &RoutePoint<'_>, call: Option<Action>, action: Action) {
        let world = self.solver.world;
        if point.next != action && (world.indexes.has_rules || !self.is_harmless_without_rules(point.state, action)) {
            let risk = Risk::Command(alike(world, action));
            self.attempt(point, risk, |_, run| call.into_iter().chain([action]).try_for_each(|action| run.act(action)));
        }
    }

    /// The actions that can be taken back, or that gain something, whatever else is true.
    fn is_harmless_without_rules(&self, state: &State, action: Action) -> bool {
        let (world, relevance) = (self.solver.world, &self.solver.relevance);
        let is_hatch = |door: DoorId| world[door].rooms.iter().any(|&room| world[room].hatches.contains(&door));
        let is_safe_to_take = |item: ItemId| {
            let is_shared =
                matches!(state.location(world, item), ItemLocation::Inventory(list) if world[list].rooms.len() > 1);
            world[item].label.death().is_none() && !is_shared && state.lies_in(world, item, state.room)
        };
        match action {
            Action::Drop(_) | Action::Close(_) | Action::Call(_) => true,
            Action::Lock(_, key) | Action::Unlock(_, key) => state.carries(key) || is_safe_to_take(key),
            Action::Open(door) => !is_hatch(door),
            Action::Take(item) => is_safe_to_take(item),
            Action::Wait => !relevance.is_timed,
            Action::Go(exit) => {
                let (way, beyond) = (&world[exit], &world[world[exit].to]);
                let is_plain = way.link.is_none()
                    && !beyond.is_lethal
                    && beyond.hatches.is_empty()
                    && !way.door.is_some_and(is_hatch);
                let leads_back =
                    || world.exits_of(way.to).any(|back| world[back].to == way.from && world[back].link.is_none());
                let ends_phase = world.game.endpoint(state.phase).is_some_and(|endpoint| endpoint.room == way.to);
                is_plain && !relevance.is_timed && !ends_phase && leads_back()
            }
            _ => false,
        }
    }

    /// Whether a step of the route leaves everything as it was, apart from the player's room.
    pub(super) fn is_mere_walk(&self, state: &State, action: Action) -> bool {
        let world = self.solver.world;
        let is_unlocked = |door| state.door(door) != DoorState::Locked;
        matches!(action, Action::Go(exit) if world[exit].door.is_none_or(is_unlocked))
            && !world.indexes.has_rules
            && self.is_harmless_without_rules(state, action)
    }
}
