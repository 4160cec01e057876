//! Indexes for the look-ups that the rules make at every step.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    DoorId, DoorState, Effect, Hideable, Item, ItemId, PlaceId, RoomId, TriggerCause, TriggerId, UseTarget, World,
    vocabulary::Verb,
};

/// What a trigger that is not found by its whole cause is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Hook {
    Verb(Verb),
    Enter(RoomId),
    Leave(RoomId),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Indexes {
    items: FxHashMap<String, Vec<ItemId>>,
    doors: FxHashMap<String, Vec<DoorId>>,
    doors_by_room: FxHashMap<RoomId, Vec<DoorId>>,
    triggers: FxHashMap<TriggerCause, Vec<TriggerId>>,
    hooks: FxHashMap<Hook, Vec<TriggerId>>,
    rewards: FxHashSet<ItemId>,
    /// The triggers with `turns`.
    pub timers: Vec<TriggerId>,
    /// The passages that can be hidden, barred by a condition, or locked by a trigger.
    pub changing_passages: FxHashSet<PlaceId>,
    /// Whether the game uses anything beyond keys, meters, and triggers that only add to what the player has.
    pub has_rules: bool,
    pub has_containers: bool,
}

impl World {
    /// The step of loading that names in conditions and effects depend on.
    pub(crate) fn index_names(&mut self) {
        let (mut indexes, mut firsts) = (Indexes::default(), FxHashMap::default());
        let first_copy = |id: ItemId| {
            let item @ Item { label, kind, weight, fixed, .. } = &self[id];
            indexes.items.entry(label.name.clone()).or_default().push(id);
            let is_unique = item.has_state().then_some(id);
            *firsts.entry((&label.name, kind, *weight, *fixed, label.death().is_some(), is_unique)).or_insert(id)
        };
        let first_copies: Vec<ItemId> = self.item_ids().map(first_copy).collect();
        self.items.iter_mut().zip(first_copies).for_each(|(item, first_copy)| item.first_copy = first_copy);
        for door in self.door_ids() {
            if let Some(code) = &self[door].code {
                indexes.doors.entry(code.clone()).or_default().push(door);
            }
        }
        for room in self.doors.iter().flat_map(|door| &door.rooms) {
            let doors = || self.sides_of(*room).into_iter().filter_map(|side| side.door).collect();
            indexes.doors_by_room.entry(*room).or_insert_with(doors);
        }
        self.indexes = indexes;
    }

    /// The last step of loading.
    pub(crate) fn index_rules(&mut self) {
        let mut indexes = std::mem::take(&mut self.indexes);
        for id in self.trigger_ids() {
            let hooks: Vec<Hook> = match &self[id].cause {
                TriggerCause::Verbs { verbs, .. } => verbs.iter().map(|&verb| Hook::Verb(self[verb].meaning)).collect(),
                TriggerCause::Enter(rooms) => rooms.iter().copied().map(Hook::Enter).collect(),
                TriggerCause::Leave(rooms) => rooms.iter().copied().map(Hook::Leave).collect(),
                TriggerCause::Turns { .. } => {
                    indexes.timers.push(id);
                    Vec::new()
                }
                cause => {
                    indexes.triggers.entry(cause.clone()).or_default().push(id);
                    Vec::new()
                }
            };
            for hook in hooks {
                let triggers = indexes.hooks.entry(hook).or_default();
                triggers.extend((triggers.last() != Some(&id)).then_some(id));
            }
            indexes.rewards.extend(self[id].rewards());
        }
        let is_guarded = |&place: &PlaceId| self[place].rules.is_hidden || !self[place].rules.tests.is_empty();
        indexes.changing_passages.extend(self.place_ids().filter(is_guarded));
        for effect in &self.effects {
            let places: Vec<PlaceId> = match effect {
                Effect::Hide(things, _) => things.iter().filter_map(|thing| thing.passage()).collect(),
                Effect::Openness(things, DoorState::Locked) => {
                    things.iter().filter_map(|thing| Some(self[thing.door()?].place)).collect()
                }
                _ => Vec::new(),
            };
            indexes.changing_passages.extend(places);
        }
        indexes.has_containers = self.items.iter().any(|item| item.container.is_some());
        let is_new = |id: TriggerId| {
            matches!(self[id].cause, TriggerCause::Say(_))
                || (self[id].repeats && self[id].has_effects())
                || self[id].score != 0
                || !self[id].tests.is_empty()
        };
        indexes.has_rules = [self.effects.len(), self.endings.len(), self.game.items.len()] != [0; 3]
            || [indexes.hooks.len(), indexes.timers.len(), indexes.changing_passages.len()] != [0; 3]
            || self.trigger_ids().any(is_new)
            || self.items.iter().any(|item| item.has_state() || item.is_hidden)
            || self.characters.iter().any(|who| who.is_hidden)
            || self.places.iter().any(|place| place.rules.darkness.is_some());
        self.indexes = indexes;
    }

    /// The triggers that wait for a verb, or for the player to walk into or out of a room.
    pub(crate) fn hooked(&self, hook: Hook) -> &[TriggerId] {
        self.indexes.hooks.get(&hook).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn has_hooks(&self) -> bool {
        !self.indexes.hooks.is_empty()
    }

    /// Every copy of the item with this name.
    pub fn items_named(&self, name: &str) -> &[ItemId] {
        self.indexes.items.get(name).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn doors_of(&self, room: RoomId) -> &[DoorId] {
        self.indexes.doors_by_room.get(&room).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn doors_with(&self, code: &str) -> &[DoorId] {
        self.indexes.doors.get(code).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn triggers_on<'a>(&'a self, cause: &TriggerCause) -> impl Iterator<Item = TriggerId> + Clone + use<'a> {
        self.indexes.triggers.get(cause).into_iter().flatten().copied()
    }

    /// Whether a trigger's topic is a secret, which it is if any trigger for it says so.
    pub(crate) fn is_secret(&self, trigger: TriggerId) -> bool {
        self.triggers_on(&self[trigger].cause).any(|line| self[line].is_secret)
    }

    /// Whether some trigger gives or reveals the item.
    pub(crate) fn is_reward(&self, item: ItemId) -> bool {
        self.indexes.rewards.contains(&item)
    }
}

impl Hideable {
    pub(crate) fn item(self) -> Option<ItemId> {
        if let Self::Item(item) = self { Some(item) } else { None }
    }

    fn passage(self) -> Option<PlaceId> {
        if let Self::Passage(place) = self { Some(place) } else { None }
    }
}

impl UseTarget {
    pub(crate) fn door(self) -> Option<DoorId> {
        if let Self::Door(door) = self { Some(door) } else { None }
    }
}
