//! Where an item may be used. Bringing it to any other room helps only on the way to one of those.

use rustc_hash::FxHashMap;

use crate::{
    model::{Condition, ItemId, RoomId, Trigger, UseTarget, World},
    rules::{State, rooms_in_call_range},
    solve::Relevance,
};

/// One bit for each room.
pub(super) type RoomSet = u128;

pub(super) fn only(room: RoomId) -> RoomSet {
    1 << room.index()
}

fn room_set(rooms: impl IntoIterator<Item = RoomId>) -> RoomSet {
    rooms.into_iter().fold(0, |set, room| set | only(room))
}

/// These are estimates from the start of the game. A room that is missing only makes the search too hopeful.
pub(super) struct Destinations {
    of_items: FxHashMap<ItemId, RoomSet>,
    /// For each room, the rooms that an exit joins it to, in either direction.
    neighbours: Vec<RoomSet>,
}

impl Destinations {
    pub fn of(world: &World, relevance: &Relevance<'_>, items: impl Iterator<Item = ItemId>) -> Self {
        let mut neighbours = vec![0; world.rooms.len()];
        for exit in &world.exits {
            neighbours[exit.from.index()] |= only(exit.to);
            neighbours[exit.to.index()] |= only(exit.from);
        }
        let uses = Uses { world, relevance, start: State::start(world) };
        Self { of_items: items.map(|item| (item, uses.of(item, true))).collect(), neighbours }
    }

    /// Adds the rooms from which every way to the item's destinations leads through `rooms`.
    ///
    /// Then tours that differ only in useless side trips are equal.
    pub fn with_rooms_behind(&self, item: ItemId, rooms: RoomSet) -> RoomSet {
        let (mut ahead, mut pending) = (0, self.of_items[&item] & !rooms);
        while pending != 0 {
            let room = pending.trailing_zeros();
            ahead |= 1 << room;
            pending = (pending | self.neighbours[room as usize]) & !rooms & !ahead;
        }
        !ahead
    }
}

struct Uses<'a> {
    world: &'a World,
    relevance: &'a Relevance<'a>,
    start: State,
}

impl Uses<'_> {
    /// With `follows_rewards`, that includes where the things are used that the item is made into.
    fn of(&self, item: ItemId, follows_rewards: bool) -> RoomSet {
        let Self { world, relevance, .. } = *self;
        let name = &world[item].label.name;
        if world[item].meter_gains().is_some()
            || world.conditions.iter().flat_map(Condition::items).any(|tested| tested == item)
        {
            return room_set(world.room_ids());
        }
        let goals = world.game.objectives().filter(|goal| goal.items.contains(name)).map(|goal| goal.room);
        let is_dark = |&room: &RoomId| world[world[room].place].rules.darkness.is_some();
        let dark_rooms = world.room_ids().filter(is_dark).filter(|_| relevance.lamps.contains(&item));
        let locks = relevance.lock_of(world, item).into_iter().flat_map(|lock| relevance.locks[lock].iter().copied());
        let enemies = relevance.enemies.iter().filter(|_| world[item].damage().is_some());
        let things = locks.chain(enemies.map(|&who| UseTarget::Character(who))).map(|thing| self.place_of(thing));
        let triggers = relevance.triggers.iter().map(|&id| &world[id]).filter(|it| it.names().any(|own| own == name));
        let sites = triggers.map(|trigger| self.sites(trigger, item, follows_rewards));
        things.chain(sites).fold(room_set(goals.chain(dark_rooms)), |all, rooms| all | rooms)
    }

    /// Where a trigger that asks for an item is worth firing.
    fn sites(&self, trigger: &Trigger, item: ItemId, follows_rewards: bool) -> RoomSet {
        let Self { world, relevance, .. } = *self;
        let named = trigger.names().flat_map(|name| {
            let items = world.items_named(name).iter().filter(|&&other| other != item).map(|&it| UseTarget::Item(it));
            items.chain(relevance.use_targets_named(name).iter().copied())
        });
        let others = named.chain(trigger.cause.character().map(UseTarget::Character)).map(|it| self.place_of(it));
        let rewards = trigger.rewards().filter(|_| follows_rewards).map(|reward| self.of(reward, false));
        others.chain(rewards).fold(room_set(trigger.rooms().into_iter().flatten()), |all, rooms| all | rooms)
    }

    fn place_of(&self, thing: UseTarget) -> RoomSet {
        let Self { world, start, .. } = self;
        match thing {
            UseTarget::Door(door) => room_set(world[door].rooms.iter().copied()),
            UseTarget::Character(who) => {
                room_set(rooms_in_call_range(world, start, who).into_iter().chain(world[who].room))
            }
            UseTarget::Item(item) => {
                let outermost = start.containers_of(item).last().unwrap_or(item);
                room_set(world[outermost].inventory.iter().flat_map(|&list| world[list].rooms.iter().copied()))
            }
        }
    }
}
