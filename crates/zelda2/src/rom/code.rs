//! Roomwright's changes to the game's code. Their 6502 source is in the crate's `asm` folder.

use roomwright_core::graph::{RoomId, Side};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use crate::{
    palace::Palace,
    pool::{PatchNeed, RoomRole},
};

/// A line for each piece of code: the change's name, the offset in the ROM, and the bytes.
const ASSEMBLED: &str = include_str!("../../asm/assembled.txt");
/// The page that Thunderbird is fought on.
const ARENA_PAGE: i8 = 1;

/// A change to the game's code. A patch has only the changes that its palaces need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum CodeChange {
    /// More space for layouts
    FarLayouts,
    /// Raised elevators
    RaisedElevators,
    /// Locked doors at any row
    DoorRows,
    /// Elevators in drop zones
    DropZoneElevators,
    /// A fairy passes a gap of one row over lava
    FairyOverLava,
    /// Elevators and items in a boss's room
    BossFights,
    /// Thunderbird can be met from the right
    ThunderbirdFromRight,
    /// Palaces never turn to stone
    OpenPalaces,
    /// A game starts inside a palace
    TrialStart,
}

impl CodeChange {
    /// The name of its source file, without `.s`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What it gives, in a few words.
    pub fn summary(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }

    /// Its machine code: each piece with its offset in the ROM.
    pub fn pieces(self) -> impl Iterator<Item = (usize, Vec<u8>)> {
        let lines = ASSEMBLED.lines().filter_map(move |line| line.strip_prefix(self.name())?.strip_prefix(" 0x"));
        lines.map(|line| {
            let parse = |(offset, bytes)| Some((usize::from_str_radix(offset, 16).ok()?, hex::decode(bytes).ok()?));
            line.split_once(' ').and_then(parse).expect("the assembler's output is valid")
        })
    }

    /// The changes that a palace's rooms and links need; some may come more than once.
    pub(super) fn needed_by(palace: &Palace) -> impl Iterator<Item = Self> {
        let for_rooms = RoomId::enumerate(&palace.rooms).flat_map(move |(room, placed)| {
            let for_contents = placed.record.patch_needs().into_iter().filter_map(move |need| match need {
                PatchNeed::RaisedElevator => Some(Self::RaisedElevators),
                PatchNeed::MovedDoor => Some(Self::DoorRows),
                PatchNeed::ElevatorInDropZone => is_fallen_into(palace, room).then_some(Self::DropZoneElevators),
                PatchNeed::ElevatorBesideBoss | PatchNeed::MiniBoss => Some(Self::BossFights),
            });
            let is_from_right = placed.record.role() == RoomRole::Thunderbird && is_met_from_right(palace, room);
            let for_links = is_from_right.then_some(Self::ThunderbirdFromRight);
            // A fall down an open shaft leads to a room with an elevator.
            let for_shaft = placed.record.has_droppable_elevator.then_some(Self::DropZoneElevators);
            let for_fairy = placed.record.has_way_just_over_lava().then_some(Self::FairyOverLava);
            for_contents.chain(for_links).chain(for_shaft).chain(for_fairy)
        });
        for_rooms.chain(has_rooms_behind_boss(palace).then_some(Self::OpenPalaces))
    }
}

pub(super) fn has_rooms_behind_boss(palace: &Palace) -> bool {
    palace.rooms_with(RoomRole::Boss).any(|boss| palace.rooms[boss].link(Side::Right).is_some())
}

fn is_fallen_into(palace: &Palace, room: RoomId) -> bool {
    palace.rooms.iter().any(|above| above.record.has_drop && above.link(Side::Down) == Some(room))
}

/// Whether a player can first come into a room somewhere to the right of its arena.
fn is_met_from_right(palace: &Palace, arena: RoomId) -> bool {
    let record = &palace.rooms[arena].record;
    let mut reached: Vec<RoomId> = palace.rooms_with(RoomRole::Entrance).collect();
    let mut next = 0;
    while let Some(&room) = reached.get(next) {
        next += 1;
        for side in Side::ALL {
            let Some(to) = palace.rooms[room].link(side).filter(|to| to.index() < palace.rooms.len()) else { continue };
            let arrives_on_right = match side {
                Side::Left => true,
                Side::Right => false,
                Side::Down if palace.rooms[room].record.has_drop => true,
                Side::Up | Side::Down => record.elevator_screen > ARENA_PAGE,
            };
            if to == arena && arrives_on_right {
                return true;
            }
            reached.extend(Some(to).filter(|&to| to != arena && !reached.contains(&to)));
        }
    }
    false
}
