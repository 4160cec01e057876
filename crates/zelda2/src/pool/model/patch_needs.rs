//! Rooms that rely on changes to the game's code, which both Roomwright's patches and the Randomizer make.

use super::Room;
use crate::game::{CommandKind, Object, ObjectKind};

/// The row at which the original game puts every locked door.
const DOOR_ROW: usize = 8;

/// Why a room behaves differently in the unmodified game.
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

impl Room {
    /// Why it depends on a change to the game's code; empty if it does not.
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
}
