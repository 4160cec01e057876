use std::collections::{BTreeMap, BTreeSet};

use crate::model::{
    Amount, CharacterId, DoorId, DoorState, FlagId, InventoryId, ItemId, Meters, Objective, RoomId, TriggerId, World,
};

/// Where an item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    /// Still in its inventory, and so with every room and character that names it.
    Stock(InventoryId),
    /// Not yet brought in by its trigger.
    Offstage,
    /// With the player.
    Carried,
    /// Lying where it was put.
    Room(RoomId),
    /// With a character who was given it.
    Given(CharacterId),
    /// Used up or destroyed.
    Gone,
}

/// What killed the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Death {
    /// A room with a `death` description.
    Room(RoomId),
    /// An item with one.
    Item(ItemId),
    /// An open hatch in an airlock.
    Airlock,
    /// An empty health meter.
    Wounds,
    /// An empty food meter.
    Hunger,
    /// An empty water meter.
    Thirst,
    /// The command `die`.
    Choice,
}

/// Whether the game goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Status {
    Playing,
    Won,
    Dead(Death),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Presence {
    /// `None` if it is dead or was never placed.
    pub room: Option<RoomId>,
    pub health: Amount,
}

/// Everything that the rules know about a moment of play. It holds only what differs from the start, where it can.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// Where the player is.
    pub room: RoomId,
    /// The present phase, counted from 0.
    pub phase: usize,
    /// Whether the game goes on.
    pub status: Status,
    /// The player's meters.
    pub meters: Meters,
    pub(crate) doors: Vec<DoorState>,
    pub(crate) characters: Vec<Presence>,
    pub(crate) fired: BTreeSet<TriggerId>,
    pub(crate) flags: BTreeSet<FlagId>,
    carried: BTreeSet<ItemId>,
    load: Amount,
    /// The items that are neither carried nor where they started.
    moved: BTreeMap<ItemId, Location>,
}

impl State {
    /// The state before anything has happened, even the start room's own effects.
    pub(super) fn untouched(world: &World) -> Self {
        let presence =
            |character: &crate::Character| Presence { room: character.room, health: character.meters.health };
        Self {
            room: world.game.start,
            phase: 0,
            status: Status::Playing,
            meters: world.game.meters,
            doors: world.doors.iter().map(|door| door.state).collect(),
            characters: world.characters.iter().map(presence).collect(),
            fired: BTreeSet::new(),
            flags: BTreeSet::new(),
            carried: BTreeSet::new(),
            load: Amount::ZERO,
            moved: BTreeMap::new(),
        }
    }

    /// How a door stands.
    pub fn door(&self, door: DoorId) -> DoorState {
        self.doors[door.index()]
    }

    /// Where a character is, unless it is dead.
    pub fn character_room(&self, character: CharacterId) -> Option<RoomId> {
        self.characters[character.index()].room
    }

    /// Where an item is.
    pub fn location(&self, world: &World, item: ItemId) -> Location {
        match self.moved.get(&item) {
            Some(&location) => location,
            None if self.carries(item) => Location::Carried,
            None => world[item].inventory.map_or(Location::Offstage, Location::Stock),
        }
    }

    pub(crate) fn put(&mut self, world: &World, item: ItemId, location: Location) {
        if self.carried.remove(&item) {
            self.load = self.load - world[item].weight;
        }
        if location == Location::Carried {
            self.carried.insert(item);
            self.load = self.load + world[item].weight;
            self.moved.remove(&item);
        } else {
            self.moved.insert(item, location);
        }
    }

    /// What the player carries.
    pub fn carried(&self) -> impl Iterator<Item = ItemId> + Clone {
        self.carried.iter().copied()
    }

    pub(crate) fn carries(&self, item: ItemId) -> bool {
        self.carried.contains(&item)
    }

    /// The weight that the player carries.
    pub fn load(&self) -> Amount {
        self.load
    }

    pub(crate) fn has_room_for(&self, world: &World, item: ItemId) -> bool {
        self.load() + world[item].weight <= world.game.carry_limit
    }

    fn items_at(&self, world: &World, stock: Option<InventoryId>, location: Location) -> Vec<ItemId> {
        let untouched =
            world.stock(stock).iter().copied().filter(|&item| !self.carries(item) && !self.moved.contains_key(&item));
        untouched.chain(self.moved.iter().filter(|(_, at)| **at == location).map(|(&item, _)| item)).collect()
    }

    /// What lies in a room.
    pub fn items_in(&self, world: &World, room: RoomId) -> Vec<ItemId> {
        self.items_at(world, world[room].inventory, Location::Room(room))
    }

    /// What a character holds.
    pub fn items_with(&self, world: &World, character: CharacterId) -> Vec<ItemId> {
        self.items_at(world, world[character].inventory, Location::Given(character))
    }

    /// The rooms in which an item lies: several, if they share its inventory.
    pub(crate) fn rooms_with<'a>(&'a self, world: &'a World, item: ItemId) -> &'a [RoomId] {
        match (self.moved.get(&item), world[item].inventory) {
            (Some(Location::Room(room)), _) => std::slice::from_ref(room),
            (None, Some(stock)) if !self.carries(item) => &world[stock].rooms,
            _ => &[],
        }
    }

    /// The living characters that hold an item.
    pub(crate) fn holders_of<'a>(&'a self, world: &'a World, item: ItemId) -> impl Iterator<Item = CharacterId> {
        let holders: &[CharacterId] = match (self.moved.get(&item), world[item].inventory) {
            (Some(Location::Given(holder)), _) => std::slice::from_ref(holder),
            (None, Some(stock)) if !self.carries(item) => &world[stock].holders,
            _ => &[],
        };
        holders.iter().copied().filter(|&holder| self.character_room(holder).is_some())
    }

    pub(crate) fn lies_in(&self, world: &World, item: ItemId, room: RoomId) -> bool {
        match self.location(world, item) {
            Location::Stock(stock) => world[room].inventory == Some(stock),
            location => location == Location::Room(room),
        }
    }

    /// Whether an item is carried, or lies in the player's room.
    pub(crate) fn is_at_hand(&self, world: &World, item: ItemId) -> bool {
        self.carries(item) || self.lies_in(world, item, self.room)
    }

    pub(crate) fn characters_here(&self, world: &World) -> impl Iterator<Item = CharacterId> {
        world.character_ids().filter(|&character| self.character_room(character) == Some(self.room))
    }

    /// A carried key that fits a door.
    pub(crate) fn key_for(&self, world: &World, door: DoorId) -> Option<ItemId> {
        self.carried().find(|&item| world.fits(item, door))
    }

    /// Whether being in a room would kill at once.
    pub(crate) fn death_in(&self, world: &World, room: RoomId) -> Option<Death> {
        if world[room].is_lethal {
            return Some(Death::Room(room));
        }
        world[room].hatches.iter().any(|&hatch| self.door(hatch) == DoorState::Open).then_some(Death::Airlock)
    }

    /// Whether the items would do, if the player stood in the objective's room.
    pub(crate) fn has_items_for(&self, world: &World, objective: &Objective) -> bool {
        let is_there = |item: &&ItemId| self.carries(**item) || self.lies_in(world, **item, objective.room);
        objective.wants().all(|(name, count)| world.items_named(name).iter().filter(is_there).count() >= count)
    }
}

impl Objective {
    /// Each name, with how many copies are wanted.
    pub(crate) fn wants(&self) -> impl Iterator<Item = (&str, usize)> {
        let mut counts = indexmap::IndexMap::<&str, usize, rustc_hash::FxBuildHasher>::default();
        self.items.iter().for_each(|name| *counts.entry(name).or_default() += 1);
        counts.into_iter()
    }
}

impl World {
    pub(crate) fn fits(&self, key: ItemId, door: DoorId) -> bool {
        self[key].code().is_some() && self[key].code() == self[door].code.as_deref()
    }

    /// Whether a character lets the player take an item. What it would hand over by a trigger has to be earned.
    pub(crate) fn parts_with(&self, holder: CharacterId, item: ItemId) -> bool {
        !self[holder].keeps && !self.is_reward(item)
    }
}
