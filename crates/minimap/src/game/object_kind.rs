//! What an object of a map is, as pictures and lists tell them apart.

use super::{
    map::MapObject,
    object_types::{BOSS_KEY, LOCKED_MODES, ObjectRole, ObjectType, SMALL_KEY, STAIRS_MODE},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ObjectKind {
    Boss,
    Chest,
    /// A key outside a chest.
    Key,
    Item,
    /// A wall or block that bombs open.
    Wall,
    LockedDoor,
    BossDoor,
    KeyBlock,
    Shutter,
    Turnstile,
    Stairs,
    Exit,
    Dungeon,
    Spawner,
    Dialog,
    Other,
    Pit,
    Liquid,
    Solid,
}

impl ObjectKind {
    pub const NAMES: [&str; 19] = [
        "boss",
        "chest",
        "key",
        "item",
        "wall",
        "locked-door",
        "boss-door",
        "key-block",
        "shutter",
        "turnstile",
        "stairs",
        "exit",
        "dungeon",
        "spawner",
        "dialog",
        "other",
        "pit",
        "liquid",
        "solid",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The kind of a type, where no parameter tells more.
    pub fn of_type(name: &str) -> Self {
        ObjectType::of(name)
            .or_else(|| ObjectType::of_terrain(name))
            .map_or(Self::Other, |known| Self::of_role(known.role))
    }

    pub fn of_role(role: ObjectRole) -> Self {
        match role {
            ObjectRole::Boss => Self::Boss,
            ObjectRole::Chest => Self::Chest,
            ObjectRole::Item => Self::Item,
            ObjectRole::Wall => Self::Wall,
            ObjectRole::KeyBlock => Self::KeyBlock,
            ObjectRole::Shutter => Self::Shutter,
            ObjectRole::Turnstile => Self::Turnstile,
            ObjectRole::Exit => Self::Exit,
            ObjectRole::Dungeon => Self::Dungeon,
            ObjectRole::Spawner => Self::Spawner,
            ObjectRole::Dialog => Self::Dialog,
            ObjectRole::SideView | ObjectRole::KeyReader => Self::Other,
            ObjectRole::Pit => Self::Pit,
            ObjectRole::Liquid => Self::Liquid,
            ObjectRole::Solid => Self::Solid,
        }
    }
}

impl MapObject {
    pub fn kind(&self) -> ObjectKind {
        match ObjectKind::of_role(self.role()) {
            ObjectKind::Item if self.holds_key() => ObjectKind::Key,
            ObjectKind::Shutter if self.parameter(0).trim() == LOCKED_MODES[0] => ObjectKind::LockedDoor,
            ObjectKind::Shutter if self.parameter(0).trim() == LOCKED_MODES[1] => ObjectKind::BossDoor,
            ObjectKind::Exit if self.parameter(6).trim() == STAIRS_MODE => ObjectKind::Stairs,
            other => other,
        }
    }

    /// Whether it is a key for doors, or a chest with one.
    pub fn holds_key(&self) -> bool {
        self.content().is_some_and(|item| item.starts_with(SMALL_KEY) || item == BOSS_KEY)
    }

    /// The item in it.
    pub fn content(&self) -> Option<&str> {
        self.filled(self.object_type.content?)
    }

    /// The key that it sets.
    pub fn key(&self) -> Option<&str> {
        let is_locked = matches!(self.kind(), ObjectKind::LockedDoor | ObjectKind::BossDoor);
        self.filled(if is_locked { 3 } else { self.object_type.key? })
    }

    fn filled(&self, index: usize) -> Option<&str> {
        Some(self.parameter(index)).filter(|text| !text.is_empty())
    }
}
