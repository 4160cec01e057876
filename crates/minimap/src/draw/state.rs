use std::collections::BTreeSet;

use super::Layer;
use crate::model::{Cell, Floor, FloorName, Icon, IconField, Tile};

/// All values of a type, or only some.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subset<T> {
    /// Every value.
    All,
    /// Only these values.
    Only(BTreeSet<T>),
}

impl<T: Ord> Subset<T> {
    /// No value.
    pub const NONE: Self = Self::Only(BTreeSet::new());

    fn has(&self, item: &T) -> bool {
        match self {
            Self::All => true,
            Self::Only(items) => items.contains(item),
        }
    }
}

/// A player's progress. By default they have the map and the compass, have been everywhere and opened nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerState {
    /// Whether they have the dungeon's map, which shows the rooms not yet visited.
    pub has_map: bool,
    /// Whether they have the compass, which shows the icons.
    pub has_compass: bool,
    /// The rooms they have been in, by floor and cell.
    pub visited: Subset<(u32, Cell)>,
    /// The keys that are set. `<dungeon>_<floor>_map` selects that floor's variant.
    pub keys: Subset<String>,
}

impl Default for PlayerState {
    fn default() -> Self {
        Self { has_map: true, has_compass: true, visited: Subset::All, keys: Subset::NONE }
    }
}

impl PlayerState {
    /// What the game draws of a floor.
    pub(super) fn show(&self, dungeon: &str, floor: &Floor) -> Layer {
        let name = FloorName::new(dungeon, floor.number);
        let variant = floor.variant.as_ref().filter(|_| self.keys.has(&name.variant_key()));
        let mut map = variant.unwrap_or(&floor.map).clone();
        map.overrides.clear();
        for rule in floor.map.overrides().iter().filter(|rule| self.keys.has(&rule.key)) {
            map.content_mut(rule.cell).into_iter().for_each(|content| content.tile = rule.tile);
        }
        for (cell, _) in variant.unwrap_or(&floor.map).cells() {
            let Some(content) = map.content_mut(cell) else { continue };
            if content.tile.0 > Tile::FILLER.0 && !self.visited.has(&(floor.number, cell)) {
                content.tile = if self.has_map { Tile::UNVISITED } else { Tile::FILLER };
            }
            let is_shown = |icon: &Icon| self.has_compass && icon.kind.0 > 0 && !self.keys.has(&icon.key);
            if !matches!(&content.icon, IconField::Icon(icon) if is_shown(icon)) {
                content.icon = IconField::None;
            }
        }
        Layer { name: name.with_variant(variant.is_some()).to_string(), map }
    }
}
