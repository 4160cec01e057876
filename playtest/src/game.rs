//! Drives the game: starts it, enters palaces and rooms, and reads what is in them.

use crate::{
    console::{Console, buttons},
    cpu_only::CpuOnly,
    ram::{self, mode},
};

/// Each palace's region and overworld location.
const PALACES: [(u8, u8); 7] = [(0, 0x34), (0, 0x35), (0, 0x36), (1, 0x34), (2, 0x34), (2, 0x35), (2, 0x36)];
/// The overworld row of palace 6, which is 0 until the flute shows the palace.
const HIDDEN_PALACE_ROW: u8 = 0xE6;
const EAST: u8 = 2;
/// No change of scene takes longer.
const LOADING_FRAMES: usize = 900;
/// Link's distance from the screen's left edge while the room scrolls.
const SCREEN_MIDDLE: u16 = 0x70;

/// A running game. A clone is a saved state.
pub struct Game {
    console: Box<dyn Console>,
    /// The palace's enemy lists before any enemy was spawned.
    enemy_lists: std::sync::Arc<[u8]>,
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self { console: self.console.snapshot(), enemy_lists: self.enemy_lists.clone() }
    }
}

/// A way into a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "`page` is the page of the room that Link arrives on")]
pub enum Entry {
    /// By the left edge.
    Left,
    /// By the right edge.
    Right { page: u8 },
    /// Riding the elevator down into the room.
    FromAbove { page: u8 },
    /// Riding the elevator up into the room.
    FromBelow { page: u8 },
    /// Falling, with [`Link::column`] as in the room above.
    Fall { column: u8 },
}

/// Where Link is, in pixels. When he stands on row `r`, `y` is `16 * r`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Link {
    pub x: u16,
    pub y: u8,
    pub x_speed: i8,
    pub y_speed: i8,
    pub is_on_ground: bool,
    pub is_in_elevator: bool,
}

impl Link {
    /// The column of his middle.
    pub fn column(&self) -> usize {
        usize::from(self.x.wrapping_add(16) / 16)
    }
}

/// An enemy, item, door or elevator. Its top is on row `y / 16 - 2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Sprite {
    pub slot: u16,
    /// One of [`ram::sprite`], or an enemy's id.
    pub id: u8,
    pub x: u16,
    pub y: u8,
    /// Which item it is, if it is one.
    pub item: u8,
}

impl Game {
    /// Starts a new game on the fast console.
    pub fn start(rom: &[u8]) -> Self {
        Self::start_on(CpuOnly::new(rom))
    }

    /// Registers a name and starts a new game, with the pad.
    pub fn start_on(console: impl Console + 'static) -> Self {
        use buttons::{A, NONE, SELECT, START};
        let mut game = Self { console: Box::new(console), enemy_lists: [].into() };
        game.hold(NONE, 60);
        for button in [START, START, A, SELECT, SELECT, SELECT, START, START] {
            game.hold(button, 2);
            game.hold(NONE, 20);
        }
        game.wait_for_control();
        game
    }

    /// The byte at a CPU address.
    pub fn peek(&self, address: u16) -> u8 {
        self.console.peek(address)
    }

    /// Changes a byte of RAM.
    pub fn poke(&mut self, address: u16, value: u8) {
        self.console.poke(address, value);
    }

    /// Runs one frame with these [`buttons`] held.
    pub fn step(&mut self, buttons: u8) {
        self.console.run_frame(buttons);
    }

    /// Holds buttons for a number of frames.
    pub fn hold(&mut self, buttons: u8, frames: usize) {
        (0..frames).for_each(|_| self.step(buttons));
    }

    /// Holds buttons until a condition is true. Returns false if it is still not true after `frames`.
    pub fn hold_until(&mut self, buttons: u8, frames: usize, is_done: impl Fn(&Self) -> bool) -> bool {
        for _ in 0..frames {
            if is_done(self) {
                return true;
            }
            self.step(buttons);
        }
        is_done(self)
    }

    /// Waits for one of [`mode`]. Panics if it does not come.
    pub fn wait_for_mode(&mut self, wanted: u8) {
        let has_come = self.hold_until(buttons::NONE, LOADING_FRAMES, |game| game.mode() == wanted);
        assert!(has_come, "the game is in mode {:02X}, and does not reach mode {wanted:02X}", self.mode());
    }

    /// Waits until a room has been loaded and Link is in it. Panics if that does not happen.
    pub fn wait_for_control(&mut self) {
        let has_control = self.hold_until(buttons::NONE, LOADING_FRAMES, Self::is_playing);
        assert!(has_control, "the game stays in mode {:02X}", self.mode());
    }

    /// One of [`mode`].
    pub fn mode(&self) -> u8 {
        self.peek(ram::MODE)
    }

    /// Whether Link is alive in a room, and is not leaving it.
    pub fn is_playing(&self) -> bool {
        self.peek(ram::PHASE) == 1 && self.mode() == mode::PLAY && self.peek(ram::LINK_STATE) == 1
    }

    /// The number of the room in its table.
    pub fn map(&self) -> u8 {
        self.peek(ram::MAP)
    }

    /// Goes to the overworld, and from there into palace 1 to 7.
    pub fn enter_palace(&mut self, number: u8) {
        let (region, location) = PALACES[usize::from(number) - 1];
        self.poke(ram::REGION, region);
        self.poke(ram::PREVIOUS_REGION, if region == 0 { 0 } else { EAST });
        self.poke(ram::WORLD, 0);
        self.poke(ram::IS_GOING_OUTSIDE, 1);
        self.poke(ram::LOCATION, location);
        self.poke(ram::MODE, mode::LOAD_WORLD);
        self.wait_for_mode(mode::OVERWORLD);
        if number == 6 {
            self.poke(ram::LOCATION_ROWS + u16::from(location), HIDDEN_PALACE_ROW);
        }
        self.poke(ram::LOCATION, location);
        self.poke(ram::MODE, mode::ENTER_AREA);
        self.wait_for_mode(mode::ROOM_BUILT);
        self.enemy_lists = (0..ram::ENEMY_LIST_BYTES).map(|at| self.peek(ram::ENEMY_LISTS + at)).collect();
        self.wait_for_control();
    }

    /// Puts Link in a room of the palace that he is in, with all enemies of the palace back.
    pub fn load_room(&mut self, map: u8, entry: Entry) {
        self.build_room(map, entry);
        self.wait_for_control();
    }

    /// Like [`load_room`](Self::load_room), but stops before the first frame of play, when nothing has moved yet.
    pub fn build_room(&mut self, map: u8, entry: Entry) {
        for (at, byte) in (ram::ENEMY_LISTS..).zip(self.enemy_lists.clone().iter()) {
            self.poke(at, *byte);
        }
        // Link leaves by the game's own code, through a connection byte that is changed for the moment.
        let (byte, page, exit) = match entry {
            Entry::Left => (0, 0, mode::SIDE_EXIT),
            Entry::Right { page } => (0, page, mode::SIDE_EXIT),
            Entry::FromAbove { page } => (1, page, mode::ELEVATOR_EXIT),
            Entry::FromBelow { page } => (2, page, mode::ELEVATOR_EXIT),
            Entry::Fall { column } => ((16 * u16::from(column)).saturating_sub(8) / 256, 0, mode::FALL),
        };
        match entry {
            Entry::Left | Entry::Right { .. } => self.poke(ram::LINK_PAGE, 0),
            Entry::FromAbove { .. } | Entry::FromBelow { .. } => {
                self.place_link(SCREEN_MIDDLE);
                self.poke(ram::ELEVATOR_DIRECTION, if byte == 1 { 4 } else { 8 });
            }
            Entry::Fall { column } => self.place_link((16 * u16::from(column)).saturating_sub(8)),
        }
        let connection = ram::CONNECTIONS + 4 * u16::from(self.map()) + byte;
        let original = self.peek(connection);
        self.poke(connection, 4 * map + page);
        self.poke(ram::MODE, exit);
        self.wait_for_mode(mode::ROOM_BUILT);
        self.poke(connection, original);
    }

    /// Sets Link's x and the scroll position that goes with it. The game redraws only when it next loads a room.
    fn place_link(&mut self, x: u16) {
        let scroll = x.saturating_sub(SCREEN_MIDDLE).min(0x300);
        self.poke_word(ram::LINK_PAGE, ram::LINK_X, x);
        self.poke_word(ram::SCROLL_PAGE, ram::SCROLL_X, scroll);
        self.poke(ram::PPU_SCROLL_X, scroll as u8);
    }

    fn word(&self, high: u16, low: u16) -> u16 {
        u16::from_be_bytes([self.peek(high), self.peek(low)])
    }

    fn poke_word(&mut self, high: u16, low: u16, value: u16) {
        self.poke(high, (value >> 8) as u8);
        self.poke(low, value as u8);
    }

    /// Where Link is.
    pub fn link(&self) -> Link {
        Link {
            x: self.word(ram::LINK_PAGE, ram::LINK_X),
            y: self.peek(ram::LINK_Y),
            x_speed: self.peek(ram::LINK_X_SPEED).cast_signed(),
            y_speed: self.peek(ram::LINK_Y_SPEED).cast_signed(),
            is_on_ground: self.peek(ram::LINK_CONTACTS) & 4 != 0,
            is_in_elevator: self.peek(ram::IS_IN_ELEVATOR) != 0,
        }
    }

    /// The address of a tile.
    pub fn tile_address(column: usize, row: usize) -> u16 {
        ram::TILES + ram::TILES_IN_PAGE * (column / 16) as u16 + (16 * row + column % 16) as u16
    }

    /// The tile at a place in the room.
    pub fn tile(&self, column: usize, row: usize) -> u8 {
        self.peek(Self::tile_address(column, row))
    }

    /// Whether that tile stops Link.
    pub fn is_solid(&self, column: usize, row: usize) -> bool {
        let limits = if self.peek(ram::WORLD) == 5 { [0xFF, 0x4C, 0x88, 0xC5] } else { [0xFF, 0x4B, 0x85, 0xD1] };
        let tile = self.tile(column, row);
        tile >= limits[usize::from(tile >> 6)]
    }

    /// The sprites in use.
    pub fn sprites(&self) -> impl Iterator<Item = Sprite> {
        (0..6).filter(|slot| self.peek(ram::SLOT_STATE + slot) != 0).map(|slot| Sprite {
            slot,
            id: self.peek(ram::SLOT_ID + slot),
            x: self.word(ram::SLOT_PAGE + slot, ram::SLOT_X + slot),
            y: self.peek(ram::SLOT_Y + slot),
            item: self.peek(ram::SLOT_ITEM + slot) & 0x7F,
        })
    }

    /// The first sprite with this id.
    pub fn sprite(&self, id: u8) -> Option<Sprite> {
        self.sprites().find(|sprite| sprite.id == id)
    }

    /// This room's enemy list as the game holds it, with its length byte.
    pub fn enemy_list(&self) -> Vec<u8> {
        let list = self.word(ram::ROOM_ENEMIES + 1, ram::ROOM_ENEMIES);
        (0..self.peek(list)).map(|at| self.peek(list + u16::from(at))).collect()
    }

    /// Removes this room's enemies until the next [`load_room`](Self::load_room). Items, the door and the elevator stay.
    pub fn remove_enemies(&mut self) {
        self.poke(self.word(ram::ROOM_ENEMIES + 1, ram::ROOM_ENEMIES), 1);
        let kept = [ram::sprite::ITEM, ram::sprite::DOOR, ram::sprite::ELEVATOR];
        for enemy in self.sprites().filter(|sprite| !kept.contains(&sprite.id)).collect::<Vec<_>>() {
            self.poke(ram::SLOT_STATE + enemy.slot, 0);
        }
    }
}
