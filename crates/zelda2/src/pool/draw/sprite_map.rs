//! Which sprite stands for each enemy and item.

use roomwright_core::scene::Colour;

use super::sprites::{BLUE, BROWN, CYAN, GOLD, GREEN, GREY, ORANGE, RED, Sprite, VIOLET, WHITE};
use crate::game::Collectable;

/// Stands for an id whose meaning is not known.
pub(crate) const UNKNOWN: Sprite = Sprite("query", RED);

/// A word of an enemy's name, with its sprite, usual tint and scale. The first that matches counts.
const ENEMIES: [(&str, &str, Colour, f32); 41] = [
    ("Barba", "serpent", RED, 1.0),
    ("Carock", "mage", RED, 1.5),
    ("Thunderbird", "phoenix", RED, 1.5),
    ("Dark Link", "shade", VIOLET, 1.0),
    ("jar", "jar", RED, 1.0),
    ("fairy", "fairy", RED, 1.0),
    ("item", "gem", CYAN, 1.0),
    ("door", "door", GREY, 1.0),
    ("elevator", "car", GREY, 1.0),
    ("crystal", "spark", CYAN, 1.0),
    ("barrier", "barrier", CYAN, 2.0),
    ("Myu", "urchin", RED, 1.0),
    ("King Bot", "blob", BLUE, 2.0),
    ("Bot", "blob", BLUE, 1.0),
    ("big Bubble", "bubble", RED, 2.0),
    ("Bubble", "bubble", VIOLET, 1.0),
    ("Moa", "eye", ORANGE, 1.0),
    ("Acheman", "bat", RED, 1.0),
    ("Ache", "bat", BLUE, 1.0),
    ("block", "breakable", BROWN, 1.0),
    ("rock", "rock", BROWN, 1.0),
    ("dragon", "dragon", BLUE, 1.0),
    ("wolf", "wolf", ORANGE, 1.0),
    ("Tinsuit", "beast", ORANGE, 1.0),
    ("dripper", "drip", CYAN, 1.0),
    ("Deeler", "spider", RED, 1.0),
    ("Bago", "fish", GREEN, 1.0),
    ("flame", "flame", ORANGE, 1.0),
    ("Rope", "snake", GREEN, 1.0),
    ("shooter", "spark", ORANGE, 1.0),
    ("Knuckle", "knight", ORANGE, 1.0),
    ("Fokk", "bird", GOLD, 1.0),
    ("Mago", "mage", VIOLET, 1.0),
    ("Wizard", "mage", GREY, 1.0),
    ("Guma", "beast", BROWN, 1.0),
    ("Doomknocker", "knight", GREEN, 1.0),
    ("Stalfos", "bones", RED, 1.0),
    ("helmet", "spark", GREY, 1.0),
    ("Horsehead", "warlord", RED, 1.0),
    ("Helmethead", "warlord", VIOLET, 1.0),
    ("Rebonack", "warlord", BLUE, 1.0),
];

const COLOURS: [(&str, Colour); 4] = [("orange ", ORANGE), ("red ", RED), ("blue ", BLUE), ("fire ", ORANGE)];

/// A word of an item's name, with its sprite and usual tint. Any other item is a gem.
const ITEMS: [(&str, &str, Colour); 10] = [
    ("key", "key", GOLD),
    ("bag", "bag", Colour(0xd9b98a)),
    ("jar", "jar", BLUE),
    ("heart", "heart", RED),
    ("spell", "scroll", VIOLET),
    ("life", "heart", GREEN),
    ("container", "jar", VIOLET),
    ("candle", "lamp", WHITE),
    ("glove", "glove", BROWN),
    ("stab", "scroll", RED),
];

fn tint(name: &str, usual: Colour) -> Colour {
    COLOURS.iter().find(|(word, _)| name.starts_with(word)).map_or(usual, |&(_, colour)| colour)
}

/// The sprite and scale for an enemy of this name.
pub(crate) fn enemy(name: &str) -> (Sprite, f32) {
    let found = ENEMIES.iter().find(|(word, ..)| name.contains(word));
    found.map_or((UNKNOWN, 1.0), |&(_, sprite, usual, scale)| (Sprite(sprite, tint(name, usual)), scale))
}

pub(crate) fn item(item: Collectable) -> Sprite {
    let Some(name) = item.name() else { return UNKNOWN };
    let found = ITEMS.iter().find(|(word, ..)| name.contains(word));
    found.map_or(Sprite("gem", CYAN), |&(_, sprite, usual)| Sprite(sprite, tint(name, usual)))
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
