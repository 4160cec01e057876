//! A whole console, with the real timing of picture, sound and mapper: the `tetanes-core` emulator.

use tetanes_core::{
    control_deck::{Config, ControlDeck, HeadlessMode, RamState},
    input::{JoypadBtnState, Player},
};

use crate::console::Console;

const CARTRIDGE_RAM: u16 = 0x6000;

/// The exact console. Only its RAM can be read.
#[derive(Clone)]
pub struct Tetanes {
    deck: ControlDeck,
    /// A copy, because the deck lends its own only mutably.
    cartridge_ram: Vec<u8>,
}

impl Tetanes {
    /// Switches on a console with this ROM, which must have its header.
    pub fn new(mut rom: &[u8]) -> Self {
        let config = Config::default()
            .with_ram_state(RamState::AllZeros)
            .with_headless_mode(HeadlessMode::NO_AUDIO)
            .with_sram_dir(None);
        let mut deck = ControlDeck::with_config(config);
        deck.load_rom("zelda2", &mut rom).expect("the ROM has a valid header");
        Self { cartridge_ram: deck.sram().to_vec(), deck }
    }
}

impl Console for Tetanes {
    fn run_frame(&mut self, buttons: u8) {
        self.deck.joypad_mut(Player::One).buttons = JoypadBtnState::from_bits_truncate(buttons.into());
        let _ = self.deck.clock_frame().expect("the game does not crash");
        self.cartridge_ram.copy_from_slice(self.deck.sram());
    }

    fn peek(&self, address: u16) -> u8 {
        match address.checked_sub(CARTRIDGE_RAM) {
            Some(at) => self.cartridge_ram[usize::from(at)],
            None => self.deck.wram()[usize::from(address)],
        }
    }

    fn poke(&mut self, address: u16, value: u8) {
        match address.checked_sub(CARTRIDGE_RAM) {
            Some(at) => {
                self.cartridge_ram[usize::from(at)] = value;
                self.deck.set_sram(&self.cartridge_ram);
            }
            None => self.deck.wram_mut()[usize::from(address)] = value,
        }
    }

    fn snapshot(&self) -> Box<dyn Console> {
        Box::new(self.clone())
    }
}
