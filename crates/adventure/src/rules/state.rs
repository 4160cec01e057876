use std::collections::{BTreeMap, BTreeSet};

use crate::model::{
    Amount, Character, CharacterId, DoorId, DoorState, EndingId, FlagId, Hideable, InventoryId, ItemId, Light, Meters,
    Objective, RoomId, TriggerCause, TriggerId, UseTarget, World,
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
    /// In or on a container.
    Inside(ItemId),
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

impl Death {
    /// Hunger or thirst, whichever grows faster.
    pub(crate) fn by_time(world: &World) -> Self {
        if world.game.thirst > world.game.hunger { Self::Thirst } else { Self::Hunger }
    }
}

/// Whether the game goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Status {
    Playing,
    Won,
    Dead(Death),
    /// A trigger ended the game with an ending that is not won.
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CharacterState {
    /// `None` if the character is dead or nowhere.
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
    /// The ending with which a trigger ended the game.
    pub ending: Option<EndingId>,
    pub(crate) doors: Vec<DoorState>,
    pub(crate) characters: Vec<CharacterState>,
    /// The triggers that have fired, apart from those that repeat and award no points.
    pub(crate) fired: BTreeSet<TriggerId>,
    pub(crate) flags: BTreeSet<FlagId>,
    pub(crate) counters: Vec<i32>,
    /// For each trigger with `turns`, how many have passed.
    pub(crate) timers: Vec<u32>,
    /// The containers that can be closed.
    lids: BTreeMap<ItemId, DoorState>,
    pub(crate) lit: BTreeSet<ItemId>,
    pub(super) worn: BTreeSet<ItemId>,
    pub(super) hidden: BTreeSet<Hideable>,
    carried: BTreeSet<ItemId>,
    load: Amount,
    /// The items that are neither carried nor loose in their inventory.
    moved: BTreeMap<ItemId, ItemLocation>,
}

impl State {
    /// The state before anything has happened, including the effects of the start room.
    pub(super) fn untouched(world: &World) -> Self {
        let presence = |character: &Character| CharacterState { room: character.room, health: character.meters.health };
        let mut state = Self {
            ending: None,
            counters: world.counters.iter().map(|counter| counter.start).collect(),
            timers: vec![0; world.indexes.timers.len()],
            lids: BTreeMap::new(),
            lit: BTreeSet::new(),
            worn: BTreeSet::new(),
            hidden: BTreeSet::new(),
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
        };
        for (id, item) in world.item_ids().zip(&world.items) {
            state.moved.extend(item.inside.map(|container| (id, ItemLocation::Inside(container))));
            state.lids.extend(item.container.as_ref().and_then(|container| Some((id, container.lid?))));
            state.set_lit(id, matches!(item.light, Some(Light::Always | Light::Switched(true))));
            state.hidden.extend(item.is_hidden.then_some(Hideable::Item(id)));
        }
        for &item in world.game.items.iter().filter(|&&item| world[item].inside.is_none()) {
            let is_carried = !world[item].is_hidden;
            state.put(world, item, if is_carried { ItemLocation::Carried } else { ItemLocation::Room(state.room) });
            state.worn.extend((is_carried && world[item].is_worn).then_some(item));
        }
        state.hidden.extend(world.character_ids().filter(|&who| world[who].is_hidden).map(Hideable::Character));
        state.hidden.extend(world.place_ids().filter(|&place| world[place].rules.is_hidden).map(Hideable::Passage));
        state
    }

    /// The state of a door.
    pub fn door(&self, door: DoorId) -> DoorState {
        self.doors[door.index()]
    }

    /// The state of a door, or of a container that can be closed.
    pub fn openness(&self, thing: UseTarget) -> Option<DoorState> {
        thing.door().map(|door| self.door(door)).or_else(|| self.lids.get(&thing.item()?).copied())
    }

    pub(crate) fn set_openness(&mut self, thing: UseTarget, to: DoorState) {
        match thing {
            UseTarget::Door(door) => self.doors[door.index()] = to,
            UseTarget::Item(item) => _ = self.lids.insert(item, to),
            UseTarget::Character(_) => {}
        }
    }

    /// Whether the contents of a container can be seen and reached.
    pub(crate) fn is_open(&self, container: ItemId) -> bool {
        self.lids.get(&container).is_none_or(|&lid| lid == DoorState::Open)
    }

    /// Whether an item gives light.
    pub fn is_lit(&self, item: ItemId) -> bool {
        self.lit.contains(&item)
    }

    pub(crate) fn set_lit(&mut self, item: ItemId, is_lit: bool) {
        _ = if is_lit { self.lit.insert(item) } else { self.lit.remove(&item) };
    }

    /// Whether the player wears an item.
    pub fn wears(&self, item: ItemId) -> bool {
        self.worn.contains(&item)
    }

    /// Whether something is hidden.
    pub fn is_hidden(&self, thing: Hideable) -> bool {
        self.hidden.contains(&thing)
    }

    /// Whether a trigger has fired. That is not recorded for one that repeats and awards no points.
    pub fn has_fired(&self, trigger: TriggerId) -> bool {
        self.fired.contains(&trigger)
    }

    /// Whether a flag is set.
    pub fn is_set(&self, flag: FlagId) -> bool {
        self.flags.contains(&flag)
    }

    /// Clearing a flag also resets the timers that it started.
    pub(super) fn set_flag(&mut self, world: &World, flag: FlagId, is_set: bool) {
        if is_set {
            self.flags.insert(flag);
        } else if self.flags.remove(&flag) {
            for (turns, &timer) in self.timers.iter_mut().zip(&world.indexes.timers) {
                if matches!(world[timer].cause, TriggerCause::Turns { since, .. } if since == Some(flag)) {
                    *turns = 0;
                }
            }
        }
    }

    /// The points that triggers have awarded.
    pub fn score(&self, world: &World) -> i64 {
        self.fired.iter().map(|&trigger| i64::from(world[trigger].score)).sum()
    }

    /// Where a character is, unless it is dead, nowhere or hidden.
    pub fn character_room(&self, character: CharacterId) -> Option<RoomId> {
        self.characters[character.index()].room.filter(|_| !self.is_hidden(Hideable::Character(character)))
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
            self.worn.remove(&item);
        }
        if world.indexes.has_containers {
            self.weigh(world);
        }
    }

    /// Adds the load up again.
    pub(crate) fn weigh(&mut self, world: &World) {
        self.load = self.carried().map(|item| self.weight_with_contents(world, item)).sum();
    }

    /// The containers around an item, the innermost first.
    pub(crate) fn containers_of(&self, item: ItemId) -> impl Iterator<Item = ItemId> {
        let container = |item: &ItemId| match self.moved.get(item) {
            Some(&ItemLocation::Inside(container)) => Some(container),
            _ => None,
        };
        std::iter::successors(container(&item), container)
    }

    /// Whether `inner` is `outer`, or is somewhere inside it.
    pub(crate) fn encloses(&self, outer: ItemId, inner: ItemId) -> bool {
        outer == inner || self.containers_of(inner).any(|container| container == outer)
    }

    /// An item, or the outermost container around it; `None` if the item is hidden or shut away.
    fn outermost(&self, world: &World, item: ItemId) -> Option<ItemId> {
        let is_shown = |item: &ItemId| !self.is_hidden(Hideable::Item(*item));
        let item = Some(item).filter(is_shown)?;
        if !world.indexes.has_containers {
            return Some(item);
        }
        self.containers_of(item).try_fold(item, |_, outer| Some(outer).filter(|&it| is_shown(&it) && self.is_open(it)))
    }

    pub(crate) fn weight_with_contents(&self, world: &World, item: ItemId) -> Amount {
        let inner = world[item]
            .container
            .iter()
            .flat_map(|_| self.moved.keys())
            .filter(|&&inner| inner != item && self.encloses(item, inner));
        world[item].weight + inner.map(|&inner| world[inner].weight).sum()
    }

    /// By how much the player's load would pass the limit with an item.
    pub(crate) fn excess_with(&self, world: &World, item: ItemId) -> Amount {
        if self.containers_of(item).any(|container| self.carries(container)) {
            return Amount::ZERO;
        }
        self.load + self.weight_with_contents(world, item) - world.game.carry_limit
    }

    /// What the player carries.
    pub fn carried(&self) -> impl Iterator<Item = ItemId> + Clone {
        self.carried.iter().copied()
    }

    pub(crate) fn carries(&self, item: ItemId) -> bool {
        self.carried.contains(&item)
    }

    /// Whether the player carries an item, in the hands or in an open container.
    pub(crate) fn has(&self, world: &World, item: ItemId) -> bool {
        self.outermost(world, item).is_some_and(|outer| self.carries(outer))
    }

    /// The weight that the player carries.
    pub fn load(&self) -> Amount {
        self.load
    }

    pub(crate) fn has_room_for(&self, world: &World, item: ItemId) -> bool {
        !self.excess_with(world, item).is_positive()
    }

    fn items_at(&self, world: &World, inventory: Option<InventoryId>, location: ItemLocation) -> Vec<ItemId> {
        let untouched = world
            .starting_items(inventory)
            .iter()
            .copied()
            .filter(|&item| !self.carries(item) && !self.moved.contains_key(&item));
        let all = untouched.chain(self.moved.iter().filter(|(_, at)| **at == location).map(|(&item, _)| item));
        all.filter(|&item| !self.is_hidden(Hideable::Item(item))).collect()
    }

    /// What is directly in or on a container, open or not.
    pub fn contents(&self, world: &World, container: ItemId) -> Vec<ItemId> {
        self.items_at(world, None, ItemLocation::Inside(container))
    }

    /// What is carried, and then what the player can see in the room, and then the contents of open containers.
    pub(crate) fn items_in_reach(&self, world: &World) -> Vec<ItemId> {
        let lying = if self.is_dark(world) { Vec::new() } else { self.items_in(world, self.room) };
        let (mut items, mut next): (Vec<ItemId>, _) = (self.carried().chain(lying).collect(), 0);
        while let Some(&item) = items.get(next) {
            if world[item].container.is_some() && self.is_open(item) {
                items.extend(self.contents(world, item));
            }
            next += 1;
        }
        items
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
        let Some(item) = self.outermost(world, item) else { return &[] };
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
        let is_shown = !self.is_hidden(Hideable::Item(item));
        holders.iter().copied().filter(move |&holder| is_shown && self.character_room(holder).is_some())
    }

    pub(crate) fn lies_in(&self, world: &World, item: ItemId, room: RoomId) -> bool {
        let Some(item) = self.outermost(world, item) else { return false };
        match self.location(world, item) {
            ItemLocation::Inventory(inventory) => world[room].inventory == Some(inventory),
            location => location == ItemLocation::Room(room),
        }
    }

    /// Whether an item is carried, or lies in the player's room and can be seen.
    pub(crate) fn is_in_reach(&self, world: &World, item: ItemId) -> bool {
        self.has(world, item) || (self.lies_in(world, item, self.room) && !self.is_dark(world))
    }

    /// The characters that the player can see.
    pub(crate) fn characters_here(&self, world: &World) -> impl Iterator<Item = CharacterId> {
        let is_light = !self.is_dark(world);
        world.character_ids().filter(move |&character| is_light && self.character_room(character) == Some(self.room))
    }

    /// A carried key that fits a door or a container. It may be in an open container.
    pub(crate) fn key_for(&self, world: &World, thing: UseTarget) -> Option<ItemId> {
        let packed = self
            .moved
            .keys()
            .copied()
            .take_while(|_| world.indexes.has_containers)
            .filter(|&item| self.has(world, item));
        self.carried().chain(packed).find(|&item| world.fits(item, thing))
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
        let is_there = |item: &&ItemId| self.has(world, **item) || self.lies_in(world, **item, objective.room);
        objective.wants().all(|(name, count)| world.items_named(name).iter().filter(is_there).count() >= count)
    }
}

impl World {
    pub(crate) fn fits(&self, key: ItemId, thing: UseTarget) -> bool {
        self[key].code().is_some() && self[key].code() == self.code_of(thing)
    }

    /// Whether a character lets the player take an item. A trigger's reward cannot be taken.
    pub(crate) fn lets_player_take(&self, holder: CharacterId, item: ItemId) -> bool {
        !self[holder].keeps && !self.is_reward(item)
    }
}
