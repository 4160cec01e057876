//! What the game's objects mean to a minimap.

/// What an object is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Names the map's dungeon and floor: dungeon, tracks position, floor.
    Dungeon,
    /// Item, dungeon, key.
    Chest,
    /// A loose item: drop style, key, item.
    Item,
    /// A nightmare, with the index of its key.
    Boss(usize),
    /// A wall or block that bombs open: sprite, key.
    Wall,
    /// Trigger, value, object, its parameters.
    Spawner,
    /// Runs a dialog of the script where it stands: trigger, value, dialog.
    Dialog,
    /// Leads to another map, with the index of that map's name.
    Exit(usize),
    /// Marks a map that is seen from the side.
    SideView,
    /// A shutter or a locked door.
    Shutter,
    /// A door that is passed northward only.
    Turnstile,
    /// Holds keys that it only reads.
    Listener,
}

const ROLES: &[(Role, &[&str])] = &[
    (Role::Dungeon, &["dungeon"]),
    (Role::Chest, &["chest"]),
    (Role::Item, &["item"]),
    (
        Role::Boss(0),
        &[
            "nightmare-moldorm",
            "nightmare_genie",
            "nightmare_angler_fish",
            "nightmare_slime_eel",
            "facade",
            "nightmare_EvilEagle",
            "nightmare_HotHead",
            "nightmare_HardhitBeetle",
        ],
    ),
    (Role::Boss(2), &["nightmare_slime_eye"]),
    (
        Role::Wall,
        &[
            "dungeonWall",
            "dungeonWall3",
            "dungeonWall3cracks",
            "dungeon4Block",
            "dungeon6Wall",
            "dungeon7Wall",
            "dungeon8Wall",
            "dungeon8WallCracks",
            "destroyableWallColorDungeon",
            "destroyableWallDungeon7",
            "destroyableWallCave",
            "destroyable_barrier",
            "stoneWall",
            "caveWallBottom",
        ],
    ),
    (Role::Spawner, &["objectSpawner"]),
    (Role::Dialog, &["positionDialog"]),
    (Role::Exit(3), &["door"]),
    (Role::Exit(0), &["holeTeleporter"]),
    (Role::SideView, &["link2dspawner"]),
    (Role::Shutter, &["ddoor"]),
    (Role::Turnstile, &["dungeonOneWay"]),
    (Role::Listener, &["compassSound", "dungeonBlackRoom", "dungeonOwl", "dungeonTeleporter"]),
];

pub(crate) fn role(object: &str) -> Option<Role> {
    ROLES.iter().find(|(_, names)| names.contains(&object)).map(|&(role, _)| role)
}

/// Colliders, by the quarters of their tile that they fill: top left 1, top right 2, bottom left 4, bottom right 8.
const COLLIDERS: &[(u8, &[&str])] = &[
    (15, &["c1", "c1PushIgnore", "lowCollider16", "colliderLevel1"]),
    (12, &["c2", "lowCollider0"]),
    (3, &["c5", "lowCollider1"]),
    (5, &["c3", "lowCollider2"]),
    (10, &["c4", "lowCollider3"]),
    (1, &["c13"]),
    (2, &["c6"]),
    (4, &["c7"]),
    (8, &["c8"]),
    (7, &["c9", "colliderL0"]),
    (11, &["c10", "colliderL1"]),
    (13, &["c11", "colliderL2"]),
    (14, &["c12", "colliderL3"]),
];
/// How the names of furniture start that fills its tile, and stands in for a piece of wall.
const FURNITURE: [&str; 5] = ["lamp", "torch_", "dungeonStatue", "dungeon3Head", "d6Statue"];
/// How the names of objects start that are a floor where the tile layer has none.
const LIQUIDS: [&str; 2] = ["water", "lava"];

/// The quarters of its tile that an object blocks.
pub(crate) fn solid_quarters(object: &str) -> u8 {
    let collider = COLLIDERS.iter().find(|(_, names)| names.contains(&object)).map(|&(quarters, _)| quarters);
    collider.unwrap_or(if FURNITURE.iter().any(|start| object.starts_with(start)) { 15 } else { 0 })
}

pub(crate) fn is_liquid(object: &str) -> bool {
    LIQUIDS.iter().any(|start| object.starts_with(start))
}

/// The map that dungeons are entered from.
pub(crate) const OVERWORLD: &str = "overworld.map";
/// What the names of side rooms' maps hold.
pub(crate) const SIDE_ROOM_MARK: &str = "_2d";
/// The value that selects a floor's variant.
pub(crate) const VARIANT: &str = "_alt";
/// The item without which no icon shows.
pub(crate) const COMPASS: &str = "compass";
/// How the names of the items start that a dungeon's last room holds.
pub(crate) const PRIZE: &str = "instrument";
