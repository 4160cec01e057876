//! A console without picture and sound: the `mos6502` processor, RAM, the pad and the mapper's program banks.
//!
//! It is much faster than a whole console, because it also skips the time in which the game waits.

use std::sync::Arc;

use mos6502::{cpu::CPU, instruction::Nmos6502, memory::Bus};

use crate::{console::Console, ram};

const HEADER_BYTES: usize = 16;
const BANK_BYTES: usize = 0x4000;
const LAST_BANK: usize = 7;
const CYCLES_IN_FRAME: u64 = 29_781;
/// The first instruction of the loop in which the game waits for the next frame.
const MAIN_LOOP: u16 = 0xC010;
/// More cycles than one idle pass of that loop takes.
const IDLE_PASS_CYCLES: u64 = 40;

const PPU_CONTROL: u16 = 0x2000;
const PPU_STATUS: u16 = 0x2002;
const PAD: u16 = 0x4016;
/// The vertical blank has begun and sprite 0 was hit, so that no wait for either takes time.
const STATUS_READY: u8 = 0xC0;

/// The fast console. The game never uses decimal mode, so the plain 6502 serves; the `Ricoh2a03` variant of
/// `mos6502` 0.10 leaves the wrong carry after a subtraction.
#[derive(Clone)]
pub struct CpuOnly(CPU<Board, Nmos6502>);

#[derive(Clone)]
struct Board {
    program: Arc<[u8]>,
    ram: [u8; 0x800],
    cartridge_ram: [u8; 0x2000],
    bank: usize,
    /// The mapper takes a value one bit at a time: the bits so far, and their number.
    mapper_bits: (u8, u8),
    buttons: u8,
    unread_buttons: u8,
    is_nmi_enabled: bool,
    is_nmi_due: bool,
}

impl CpuOnly {
    /// Switches on a console with this ROM, which must have its header.
    pub fn new(rom: &[u8]) -> Self {
        let board = Board {
            program: rom[HEADER_BYTES..][..(LAST_BANK + 1) * BANK_BYTES].into(),
            ram: [0; _],
            cartridge_ram: [0; _],
            bank: 0,
            mapper_bits: (0, 0),
            buttons: 0,
            unread_buttons: 0,
            is_nmi_enabled: false,
            is_nmi_due: false,
        };
        let mut cpu = CPU::new(board, Nmos6502);
        cpu.reset();
        Self(cpu)
    }
}

impl Console for CpuOnly {
    fn run_frame(&mut self, buttons: u8) {
        let cpu = &mut self.0;
        cpu.memory.buttons = buttons;
        cpu.memory.is_nmi_due = cpu.memory.is_nmi_enabled;
        let (end, mut last_pass) = (cpu.cycles + CYCLES_IN_FRAME, None);
        while cpu.cycles < end {
            let address = cpu.registers.program_counter;
            assert!(cpu.single_step(), "the game crashed at ${address:04X} in mode {:02X}", cpu.memory.read(ram::MODE));
            if cpu.registers.program_counter == MAIN_LOOP
                && last_pass.replace(cpu.cycles).is_some_and(|last| cpu.cycles - last < IDLE_PASS_CYCLES)
            {
                break;
            }
        }
    }

    fn peek(&self, address: u16) -> u8 {
        self.0.memory.read(address)
    }

    fn poke(&mut self, address: u16, value: u8) {
        self.0.memory.set_byte(address, value);
    }

    fn snapshot(&self) -> Box<dyn Console> {
        Box::new(self.clone())
    }
}

impl Board {
    #[inline]
    fn read(&self, address: u16) -> u8 {
        let at = usize::from(address);
        match address {
            0xC000.. => self.program[LAST_BANK * BANK_BYTES + at % BANK_BYTES],
            0x8000.. => self.program[self.bank * BANK_BYTES + at % BANK_BYTES],
            ..0x2000 => self.ram[at % self.ram.len()],
            0x6000.. => self.cartridge_ram[at % self.cartridge_ram.len()],
            PPU_STATUS => STATUS_READY,
            _ => 0,
        }
    }

    fn write_mapper(&mut self, address: u16, value: u8) {
        let (bits, count) = self.mapper_bits;
        self.mapper_bits = if value & 0x80 == 0 { (bits | (value & 1) << count, count + 1) } else { (0, 0) };
        if let (bits, 5) = self.mapper_bits {
            self.mapper_bits = (0, 0);
            if address >= 0xE000 {
                self.bank = usize::from(bits) & LAST_BANK;
            }
        }
    }
}

impl Bus for Board {
    #[inline]
    fn get_byte(&mut self, address: u16) -> u8 {
        if address != PAD {
            return self.read(address);
        }
        let bit = self.unread_buttons & 1;
        self.unread_buttons >>= 1;
        bit
    }

    #[inline]
    fn set_byte(&mut self, address: u16, value: u8) {
        let at = usize::from(address);
        match address {
            ..0x2000 => self.ram[at % 0x800] = value,
            0x8000.. => self.write_mapper(address, value),
            0x6000.. => self.cartridge_ram[at % 0x2000] = value,
            PPU_CONTROL => self.is_nmi_enabled = value & 0x80 != 0,
            PAD => self.unread_buttons = self.buttons,
            _ => {}
        }
    }

    fn nmi_pending(&mut self) -> bool {
        std::mem::take(&mut self.is_nmi_due)
    }
}
