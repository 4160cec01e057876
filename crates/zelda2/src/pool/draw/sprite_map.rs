//! The sprite for each enemy and item.

use std::sync::LazyLock;

use roomwright_core::scene::Colour;

use super::sprites::{BLUE, CYAN, ORANGE, RED, Sprite};
use crate::game::{Collectable, read_table};

/// Stands for an id whose meaning is not known.
pub(crate) const UNKNOWN: Sprite = Sprite("query", RED);

#[derive(serde::Deserialize)]
struct SpriteRow {
    word: String,
    sprite: String,
    tint: u32,
    scale: f32,
}

static ENEMIES: LazyLock<Vec<SpriteRow>> =
    LazyLock::new(|| read_table(include_str!("../../../data/enemy-sprites.csv")));
static ITEMS: LazyLock<Vec<SpriteRow>> = LazyLock::new(|| read_table(include_str!("../../../data/item-sprites.csv")));

/// A name that starts with one of these words overrides its row's tint.
const COLOURS: [(&str, Colour); 4] = [("orange ", ORANGE), ("red ", RED), ("blue ", BLUE), ("fire ", ORANGE)];

fn find(rows: &'static [SpriteRow], name: &str) -> Option<(Sprite, f32)> {
    let row = rows.iter().find(|row| name.contains(&row.word))?;
    let tint = COLOURS.iter().find(|(word, _)| name.starts_with(word)).map_or(Colour(row.tint), |&(_, colour)| colour);
    Some((Sprite(&row.sprite, tint), row.scale))
}

/// The sprite and scale for an enemy of this name.
pub(crate) fn enemy(name: &str) -> (Sprite, f32) {
    find(&ENEMIES, name).unwrap_or((UNKNOWN, 1.0))
}

pub(crate) fn item(item: Collectable) -> Sprite {
    item.name().map_or(UNKNOWN, |name| find(&ITEMS, name).map_or(Sprite("gem", CYAN), |(sprite, _)| sprite))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::EnemyTable;

    #[test]
    fn every_known_enemy_and_item_has_a_sprite_on_the_sheet() {
        let enemies = EnemyTable::ALL.into_iter().flat_map(EnemyTable::kinds).map(|(_, kind)| enemy(kind.name).0);
        for sprite in enemies.chain(Collectable::every().map(item)) {
            assert_ne!(sprite, UNKNOWN);
            assert!(sprite.size().0 >= 1.0);
        }
    }
}
