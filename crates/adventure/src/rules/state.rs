use std::collections::{BTreeMap, BTreeSet};

use crate::model::{
    Amount, Character, CharacterId, DoorId, DoorState, FlagId, InventoryId, ItemId, Meters, Objective, RoomId,
    TriggerId, World,
};

/// Where an item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ItemLocation {
    /// Still in its inventory, and so available to every room and character that uses the inventory.
    Inventory(InventoryId),
    /// Not yet given or revealed by its trigger.
    Unrevealed,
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
    /// An item with a `death` description.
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
pub(crate) struct CharacterState {
    /// `None` if the character is dead or was never placed.
    pub room: Option<RoomId>,
    pub health: Amount,
}

/// The state of a game in play. Where possible, only differences from the start are stored.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// Where the player is.
    pub room: RoomId,
    /// The current phase, counted from 0.
    pub phase: usize,
    /// Whether the game goes on.
    pub status: Status,
    /// The player's meters.
    pub meters: Meters,
    pub(crate) doors: Vec<DoorState>,
    pub(crate) characters: Vec<CharacterState>,
    pub(crate) fired: BTreeSet<TriggerId>,
    pub(crate) flags: BTreeSet<FlagId>,
    carried: BTreeSet<ItemId>,
    load: Amount,
    /// The items that are neither carried nor where they started.
    moved: BTreeMap<ItemId, ItemLocation>,
}

impl State {
    /// The state before anything has happened, including the effects of the start room.
    pub(super) fn untouched(world: &World) -> Self {
        let presence = |character: &Character| CharacterState { room: character.room, health: character.meters.health };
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

    /// The state of a door.
    pub fn door(&self, door: DoorId) -> DoorState {
        self.doors[door.index()]
    }

    /// Where a character is, unless it is dead.
    pub fn character_room(&self, character: CharacterId) -> Option<RoomId> {
        self.characters[character.index()].room
    }

    /// Where an item is.
    pub fn location(&self, world: &World, item: ItemId) -> ItemLocation {
        match self.moved.get(&item) {
            Some(&location) => location,
            None if self.carries(item) => ItemLocation::Carried,
            None => world[item].inventory.map_or(ItemLocation::Unrevealed, ItemLocation::Inventory),
        }
    }

    pub(crate) fn put(&mut self, world: &World, item: ItemId, location: ItemLocation) {
        if self.carried.remove(&item) {
            self.load = self.load - world[item].weight;
        }
        if location == ItemLocation::Carried {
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

    fn items_at(&self, world: &World, inventory: Option<InventoryId>, location: ItemLocation) -> Vec<ItemId> {
        let untouched = world
            .starting_items(inventory)
            .iter()
            .copied()
            .filter(|&item| !self.carries(item) && !self.moved.contains_key(&item));
        untouched.chain(self.moved.iter().filter(|(_, at)| **at == location).map(|(&item, _)| item)).collect()
    }

    /// What lies in a room.
    pub fn items_in(&self, world: &World, room: RoomId) -> Vec<ItemId> {
        self.items_at(world, world[room].inventory, ItemLocation::Room(room))
    }

    /// What a character holds.
    pub fn items_with(&self, world: &World, character: CharacterId) -> Vec<ItemId> {
        self.items_at(world, world[character].inventory, ItemLocation::Given(character))
    }

    /// The rooms in which an item lies: several, if they share its inventory.
    pub(crate) fn rooms_with<'a>(&'a self, world: &'a World, item: ItemId) -> &'a [RoomId] {
        match (self.moved.get(&item), world[item].inventory) {
            (Some(ItemLocation::Room(room)), _) => std::slice::from_ref(room),
            (None, Some(inventory)) if !self.carries(item) => &world[inventory].rooms,
            _ => &[],
        }
    }

    /// The living characters that hold an item.
    pub(crate) fn holders_of<'a>(&'a self, world: &'a World, item: ItemId) -> impl Iterator<Item = CharacterId> {
        let holders: &[CharacterId] = match (self.moved.get(&item), world[item].inventory) {
            (Some(ItemLocation::Given(holder)), _) => std::slice::from_ref(holder),
            (None, Some(inventory)) if !self.carries(item) => &world[inventory].holders,
            _ => &[],
        };
        holders.iter().copied().filter(|&holder| self.character_room(holder).is_some())
    }

    pub(crate) fn lies_in(&self, world: &World, item: ItemId, room: RoomId) -> bool {
        match self.location(world, item) {
            ItemLocation::Inventory(inventory) => world[room].inventory == Some(inventory),
            location => location == ItemLocation::Room(room),
        }
    }

    /// Whether an item is carried, or lies in the player's room.
    pub(crate) fn is_in_reach(&self, world: &World, item: ItemId) -> bool {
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

    /// Whether the objective would be met if the player stood in its room.
    pub(crate) fn has_items_for(&self, world: &World, objective: &Objective) -> bool {
        let is_there = |item: &&ItemId| self.carries(**item) || self.lies_in(world, **item, objective.room);
        objective.wants().all(|(name, count)| world.items_named(name).iter().filter(is_there).count() >= count)
    }
}

impl World {
    pub(crate) fn fits(&self, key: ItemId, door: DoorId) -> bool {
        self[key].code().is_some() && self[key].code() == self[door].code.as_deref()
    }

    /// Whether a character lets the player take an item. A trigger's reward cannot be taken.
    pub(crate) fn lets_player_take(&self, holder: CharacterId, item: ItemId) -> bool {
        !self[holder].keeps && !self.is_reward(item)
    }
}
