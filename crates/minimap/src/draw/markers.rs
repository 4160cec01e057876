//! How each kind of object looks on a map, in a picture and in characters.

use roomwright_core::scene::{Colour, Node, Scene};

use super::sprites::{self, Sprite};
use crate::game::ObjectKind;

pub(super) const GROUND: Colour = sprites::PAPER;
pub(super) const SOLID: Colour = Colour(0x747b99);
pub(super) const LIQUID: Colour = Colour(0x8fc1e3);
pub(super) const PIT: Colour = sprites::INK;

const KEY: Sprite = ["  ####  ", " #yyyy# ", " #y##y# ", " #yyyy# ", "  #y##  ", "  #yyy# ", "  #yy#  ", "  ####  "];
const ITEM: Sprite = ["   ##   ", "  #gg#  ", " #gwgg# ", "#gwgggg#", "#gggggg#", " #gggg# ", "  #gg#  ", "   ##   "];
const WALL: Sprite = ["########", "#oo#ooo#", "#ooo#oo#", "#oo##o##", "##o#ooo#", "#oo#ooo#", "#ooo#oo#", "########"];
const LOCKED_DOOR: Sprite =
    ["########", "#yyyyyy#", "#yy##yy#", "#y####y#", "#yy##yy#", "#yy##yy#", "#yyyyyy#", "########"];
const BOSS_DOOR: Sprite =
    ["########", "#rrrrrr#", "#rrwwrr#", "#rwwwwr#", "#rrwwrr#", "#rrwwrr#", "#rrrrrr#", "########"];
const KEY_BLOCK: Sprite =
    ["########", "#bbbbbb#", "#bbyybb#", "#byyyyb#", "#bbyybb#", "#bbyybb#", "#bbbbbb#", "########"];
const SHUTTER: Sprite =
    ["########", "#wwwwww#", "#------#", "#wwwwww#", "#------#", "#wwwwww#", "#------#", "########"];
const TURNSTILE: Sprite =
    ["########", "#ww##ww#", "#w####w#", "########", "#ww##ww#", "#ww##ww#", "#ww##ww#", "########"];
const STAIRS: Sprite = ["########", "#####gg#", "#####gg#", "###gggg#", "###gggg#", "#gggggg#", "#gggggg#", "########"];
const EXIT: Sprite = ["########", "#gggggg#", "#gg##gg#", "#g####g#", "#g####g#", "#g####g#", "#g####g#", "########"];

/// Each kind that is drawn, with its picture, its character and its words in a legend.
pub(super) const STYLES: [(ObjectKind, Sprite, char, &str); 12] = [
    (ObjectKind::Boss, sprites::BOSS, 'B', "boss"),
    (ObjectKind::Chest, sprites::CHEST, 'C', "chest"),
    (ObjectKind::Key, KEY, 'k', "key"),
    (ObjectKind::Item, ITEM, 'i', "item"),
    (ObjectKind::Wall, WALL, '%', "bombable wall"),
    (ObjectKind::LockedDoor, LOCKED_DOOR, 'L', "locked door"),
    (ObjectKind::BossDoor, BOSS_DOOR, 'N', "boss's door"),
    (ObjectKind::KeyBlock, KEY_BLOCK, 'K', "key block"),
    (ObjectKind::Shutter, SHUTTER, '=', "shutter"),
    (ObjectKind::Turnstile, TURNSTILE, '^', "turnstile"),
    (ObjectKind::Stairs, STAIRS, 'S', "stairs"),
    (ObjectKind::Exit, EXIT, 'E', "exit"),
];

fn style(kind: ObjectKind) -> Option<&'static (ObjectKind, Sprite, char, &'static str)> {
    STYLES.iter().find(|style| style.0 == kind)
}

pub(super) fn character(kind: ObjectKind) -> char {
    style(kind).map_or('?', |style| style.2)
}

/// A kind's picture, `size` units a side, with its centre at the origin.
pub(super) fn node(scene: &mut Scene, kind: ObjectKind, size: f32) -> Node {
    let picture = || Node::group(style(kind).map(|style| sprites::sprite(style.1)));
    let symbol = scene.symbol(&format!("map-object-{}", kind.name()), picture);
    Node::group([symbol.scaled(size / 8.0, size / 8.0).at(-size / 2.0, -size / 2.0)])
}
