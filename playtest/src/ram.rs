//! Where the game keeps its state. Each `SLOT_` address is the first of six, one for each sprite slot.
#![allow(missing_docs, reason = "an address has a comment where its name does not say enough")]

/// 1 playing, 2 dying, 3 Zelda wakes, 4 credits.
pub const PHASE: u16 = 0x076C;
/// One of [`mode`].
pub const MODE: u16 = 0x0736;
pub const REGION: u16 = 0x0706;
pub const PREVIOUS_REGION: u16 = 0x070A;
/// 0 outside; 3 in palaces 1, 2 and 5; 4 in palaces 3, 4 and 6; 5 in the Great Palace.
pub const WORLD: u16 = 0x0707;
pub const IS_GOING_OUTSIDE: u16 = 0x0709;
pub const LOCATION: u16 = 0x0748;
/// The overworld row of each location.
pub const LOCATION_ROWS: u16 = 0x6A00;
/// The terrain of the region.
pub const OVERWORLD: std::ops::Range<u16> = 0x7C00..0x7F80;
pub const MAP: u16 = 0x0561;
pub const LAST_PAGE: u16 = 0xD1;
pub const ENTRY_PAGE: u16 = 0x075C;
/// 0 left, 1 right.
pub const ENTRY_SIDE: u16 = 0x0701;
pub const SCROLL_PAGE: u16 = 0x072A;
pub const SCROLL_X: u16 = 0x072C;
pub const PPU_SCROLL_X: u16 = 0xFD;
/// Not 0 while a boss holds the screen.
pub const SCREEN_LOCK: u16 = 0x0728;

/// 1 in control, 2 in lava.
pub const LINK_STATE: u16 = 0xB5;
/// Not 0 while a scene plays, and Link cannot move.
pub const IS_LINK_HELD: u16 = 0xDE;
pub const LINK_PAGE: u16 = 0x3B;
pub const LINK_X: u16 = 0x4D;
pub const LINK_Y: u16 = 0x29;
pub const LINK_X_SPEED: u16 = 0x70;
pub const LINK_Y_SPEED: u16 = 0x057D;
/// What Link touches: 8 above, 4 below, 2 left, 1 right.
pub const LINK_CONTACTS: u16 = 0xA7;
pub const IS_IN_ELEVATOR: u16 = 0x0754;
/// 8 up, 4 down.
pub const ELEVATOR_DIRECTION: u16 = 0x0743;

pub const TILES: u16 = 0x6000;
pub const TILES_IN_PAGE: u16 = 0xD0;
/// Four bytes for each map.
pub const CONNECTIONS: u16 = 0x6AFC;
pub const ENEMY_LISTS: u16 = 0x7000;
pub const ENEMY_LIST_BYTES: u16 = 0x400;
/// A pointer to the layout that the room was built from.
pub const LAYOUT: u16 = 0xD4;
/// A pointer to this room's enemy list.
pub const ROOM_ENEMIES: u16 = 0xD6;
pub const ELEVATOR_COLUMN: u16 = 0x0757;
pub const DOOR_COLUMN: u16 = 0x0758;

pub const SLOT_STATE: u16 = 0xB6;
/// One of [`sprite`], or an enemy's id.
pub const SLOT_ID: u16 = 0xA1;
pub const SLOT_PAGE: u16 = 0x3C;
pub const SLOT_X: u16 = 0x4E;
pub const SLOT_Y: u16 = 0x2A;
pub const SLOT_ITEM: u16 = 0xAF;
pub const SLOT_HEALTH: u16 = 0xC2;

/// The candle, glove, raft, boots, flute, cross, hammer and magic key, a byte each.
pub const ITEMS: u16 = 0x0785;
pub const GLOVE: u16 = 0x0786;
pub const MAGIC_KEY: u16 = 0x078C;
pub const KEYS: u16 = 0x0793;
pub const CRYSTALS_LEFT: u16 = 0x0794;
/// A byte for each palace, which is not 0 once its crystal is placed.
pub const CRYSTALS_PLACED: u16 = 0x078D;
/// The spells in effect: Jump `02`, Fairy `08`, Reflect `20`, Thunder `80`. Loading a room ends them.
pub const SPELLS: u16 = 0x076F;
/// 1 while Reflect is in effect.
pub const REFLECT: u16 = 0x0710;
/// Downstab `10`, upstab `04`.
pub const STABS: u16 = 0x0796;
pub const LIVES: u16 = 0x0700;
/// Any value but 0 kills Link.
pub const IS_KILLED: u16 = 0x0494;
pub const LIFE: u16 = 0x0774;
pub const IMMUNITY: u16 = 0x0518;
pub const ATTACK_LEVEL: u16 = 0x0777;
/// The high byte of the experience for the next level.
pub const NEXT_LEVEL: u16 = 0x0770;

/// Values of [`MODE`].
pub mod mode {
    pub const LOAD_WORLD: u8 = 0;
    pub const OVERWORLD: u8 = 5;
    pub const ENTER_AREA: u8 = 6;
    pub const LOAD_ROOM: u8 = 7;
    pub const ROOM_BUILT: u8 = 0x0A;
    pub const PLAY: u8 = 0x0B;
    pub const FALL: u8 = 0x0C;
    pub const SIDE_EXIT: u8 = 0x10;
    pub const ELEVATOR_EXIT: u8 = 0x13;
}

/// Values of [`SLOT_ID`] that are not enemies.
pub mod sprite {
    pub const ITEM: u8 = 1;
    pub const DOOR: u8 = 2;
    pub const ELEVATOR: u8 = 0x13;
    pub const CRYSTAL_SLOT: u8 = 0x14;
}
