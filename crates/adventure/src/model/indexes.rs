//! Indexes for the look-ups that the rules make at every step.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{DoorId, Item, ItemId, TriggerCause, TriggerId, World};

#[derive(Clone, Debug, Default)]
pub(crate) struct Indexes {
    items: FxHashMap<String, Vec<ItemId>>,
    doors: FxHashMap<String, Vec<DoorId>>,
    triggers: FxHashMap<TriggerCause, Vec<TriggerId>>,
    rewards: FxHashSet<ItemId>,
}

impl World {
    /// The last step of loading.
    pub(crate) fn build_indexes(&mut self) {
        let (mut indexes, mut firsts) = (Indexes::default(), FxHashMap::default());
        let first_copy = |id: ItemId| {
            let Item { label, kind, weight, fixed, .. } = &self[id];
            indexes.items.entry(label.name.clone()).or_default().push(id);
            *firsts.entry((&label.name, kind, *weight, *fixed, label.death().is_some())).or_insert(id)
        };
        let first_copies: Vec<ItemId> = self.item_ids().map(first_copy).collect();
        self.items.iter_mut().zip(first_copies).for_each(|(item, first_copy)| item.first_copy = first_copy);
        for door in self.door_ids() {
            if let Some(code) = &self[door].code {
                indexes.doors.entry(code.clone()).or_default().push(door);
            }
        }
        for trigger in self.trigger_ids() {
            indexes.triggers.entry(self[trigger].cause.clone()).or_default().push(trigger);
            indexes.rewards.extend(self[trigger].rewards());
        }
        self.indexes = indexes;
    }

    /// Every copy of the item with this name.
    pub fn items_named(&self, name: &str) -> &[ItemId] {
        self.indexes.items.get(name).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn doors_with(&self, code: &str) -> &[DoorId] {
        self.indexes.doors.get(code).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn triggers_on<'a>(&'a self, cause: &TriggerCause) -> impl Iterator<Item = TriggerId> + Clone + use<'a> {
        self.indexes.triggers.get(cause).into_iter().flatten().copied()
    }

    /// Whether some trigger gives or reveals the item.
    pub(crate) fn is_reward(&self, item: ItemId) -> bool {
        self.indexes.rewards.contains(&item)
    }
}
