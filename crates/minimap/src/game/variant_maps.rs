//! Which maps go with a floor's variant: those whose door appears on the trigger that also selects the variant.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    map::{GameMap, MapObject},
    object_types::ObjectRole,
};

/// A key, and the value on which an object acts.
type Trigger<'a> = [&'a str; 2];

#[derive(Default)]
pub(super) struct VariantMaps<'a> {
    /// By a variant's key.
    selecting: FxHashMap<&'a str, FxHashSet<Trigger<'a>>>,
    /// By the name of the map that the door leads to.
    opening: FxHashMap<String, FxHashSet<Trigger<'a>>>,
}

impl<'a> VariantMaps<'a> {
    pub fn of(maps: &'a [GameMap]) -> Self {
        let mut states = Self::default();
        for object in maps.iter().flat_map(|map| &map.objects) {
            let trigger = [0, 1].map(|index| object.parameter(index));
            object.selects.iter().for_each(|key| _ = states.selecting.entry(key).or_default().insert(trigger));
            if let Some(map) = door_target(object) {
                states.opening.entry(map).or_default().insert(trigger);
            }
        }
        states
    }

    pub fn has(&self, variant_key: &str, map: &GameMap) -> bool {
        let triggers = self.selecting.get(variant_key).zip(self.opening.get(&map.name));
        triggers.is_some_and(|(selecting, opening)| !selecting.is_disjoint(opening))
    }
}

fn door_target(spawner: &MapObject) -> Option<String> {
    let door = || spawner.spawn(spawner.parameter(2), spawner.parameter(3), String::new())?.target();
    (spawner.role() == ObjectRole::Spawner).then(door)?
}
