use std::collections::BTreeSet;

use super::Layer;
use crate::{Cell, Floor, FloorName, Tile, model::Mark};

/// All of something, or some.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Selection<T> {
    /// Every one.
    All,
    /// These alone.
    Only(BTreeSet<T>),
}

impl<T: Ord> Selection<T> {
    /// None at all.
    pub const NONE: Self = Self::Only(BTreeSet::new());

    fn has(&self, item: &T) -> bool {
        match self {
            Self::All => true,
            Self::Only(items) => items.contains(item),
        }
    }
}

/// How far a player has got. By default they have the map and the compass, have been everywhere and opened nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    /// Whether they have the dungeon's map, which shows the rooms not yet visited.
    pub has_map: bool,
    /// Whether they have the compass, which shows the icons.
    pub has_compass: bool,
    /// The rooms they have been in, by floor and cell.
    pub visited: Selection<(u32, Cell)>,
    /// The keys that are set. `<dungeon>_<floor>_map` selects that floor's variant.
    pub keys: Selection<String>,
}

impl Default for State {
    fn default() -> Self {
        Self { has_map: true, has_compass: true, visited: Selection::All, keys: Selection::NONE }
    }
}

impl State {
    /// What the game draws of a floor.
    pub(super) fn show(&self, dungeon: &str, floor: &Floor) -> Layer {
        let name = FloorName::new(dungeon, floor.number);
        let variant = floor.variant.as_ref().filter(|_| self.keys.has(&name.variant_key()));
        let mut map = variant.unwrap_or(&floor.map).clone();
        map.overrides.clear();
        for rule in floor.map.overrides().iter().filter(|rule| self.keys.has(&rule.key)) {
            map.square_mut(rule.cell).into_iter().for_each(|square| square.tile = rule.tile);
        }
        for (cell, _) in variant.unwrap_or(&floor.map).cells() {
            let Some(square) = map.square_mut(cell) else { continue };
            if square.tile.0 > Tile::FILLER.0 && !self.visited.has(&(floor.number, cell)) {
                square.tile = if self.has_map { Tile::UNVISITED } else { Tile::FILLER };
            }
            if !matches!(&square.mark, Mark::Icon(icon) if self.has_compass && icon.kind.0 > 0 && !self.keys.has(&icon.key))
            {
                square.mark = Mark::None;
            }
        }
        Layer { name: name.with_variant(variant.is_some()).to_string(), map }
    }
}
