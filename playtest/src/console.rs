//! What a test needs from an emulator.

/// The pad's buttons, as bits in the order that the console reads them.
#[allow(missing_docs, reason = "the names are on the pad")]
pub mod buttons {
    pub const NONE: u8 = 0;
    pub const A: u8 = 0x01;
    pub const B: u8 = 0x02;
    pub const SELECT: u8 = 0x04;
    pub const START: u8 = 0x08;
    pub const UP: u8 = 0x10;
    pub const DOWN: u8 = 0x20;
    pub const LEFT: u8 = 0x40;
    pub const RIGHT: u8 = 0x80;
}

/// A console with the game in it.
pub trait Console: Send + Sync {
    /// Runs one frame with these [`buttons`] held. It returns before the game's next frame begins.
    fn run_frame(&mut self, buttons: u8);
    /// The byte at a CPU address.
    fn peek(&self, address: u16) -> u8;
    /// Changes a byte of RAM.
    fn poke(&mut self, address: u16, value: u8);
    /// An independent copy in the same state.
    fn snapshot(&self) -> Box<dyn Console>;
}
