//! Rooms that rely on changes which the Randomizer makes to the game's code.

use std::fmt;

use super::{Group, Room};
use crate::game::{CommandKind, Object, ObjectKind};

/// The row at which the original game puts every locked door.
const DOOR_ROW: usize = 8;
/// The one palace whose original rooms have mini-bosses.
const MINI_BOSS_PALACE: u8 = 6;

/// Why a room behaves differently in the unmodified game. It prints as what will happen there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatchNeed {
    /// An elevator starts above its usual place.
    RaisedElevator,
    /// A locked door is not at row 8.
    MovedDoor,
    /// A drop zone has an elevator.
    ElevatorInDropZone,
    /// A boss shares the room with an elevator.
    ElevatorBesideBoss,
    /// A regular room has a boss, and is not the palace's boss room.
    MiniBoss,
}

impl fmt::Display for PatchNeed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::RaisedElevator => "its elevator will start at the usual height, and not raised",
            Self::MovedDoor => "its locked door will stand at row 8, wherever the layout puts it",
            Self::ElevatorInDropZone => "after a fall into it, its elevator will start at the falling player's height",
            Self::ElevatorBesideBoss => "its elevator will work during the fight",
            Self::MiniBoss => "its mini-boss will lack its graphics, and Horsehead's death will clear the room's items",
        })
    }
}

impl Room {
    /// Why it depends on the Randomizer's code patches; empty if it does not.
    pub fn patch_needs(&self) -> Vec<PatchNeed> {
        let commands = self.layout().map(|layout| layout.commands).unwrap_or_default();
        let has = |wanted: &dyn Fn(CommandKind) -> bool| commands.iter().any(|command| wanted(command.kind));
        let has_elevator = has(&|kind| matches!(kind, CommandKind::Elevator { .. }));
        let is_moved_door = |kind| match kind {
            CommandKind::Object { y, id } => {
                y != DOOR_ROW && Object::new(id, y, self.is_great()).kind == ObjectKind::LockedDoor
            }
            _ => false,
        };
        let rules = [
            (PatchNeed::RaisedElevator, has(&|kind| matches!(kind, CommandKind::Elevator { lift: 1.. }))),
            (PatchNeed::MovedDoor, has(&is_moved_door)),
            (PatchNeed::ElevatorInDropZone, self.is_drop_zone && has_elevator),
            (PatchNeed::ElevatorBesideBoss, self.has_boss && has_elevator),
            (PatchNeed::MiniBoss, self.has_boss && !self.is_boss_room && !self.is_great()),
        ];
        rules.into_iter().filter(|(_, applies)| *applies).map(|(need, _)| need).collect()
    }

    /// Like [`patch_needs`](Self::patch_needs), less the original mini-bosses in their own palace.
    pub(crate) fn patch_needs_in(&self, palace_number: u8) -> Vec<PatchNeed> {
        let is_at_home = self.group == Group::Vanilla && palace_number == MINI_BOSS_PALACE;
        self.patch_needs().into_iter().filter(|need| !(is_at_home && *need == PatchNeed::MiniBoss)).collect()
    }
}
