//! The elevator and the locked door. The game keeps one column for each, so the last command wins, and column 0 means
//! that there is none.

use super::{Command, CommandKind, Object, ObjectKind, Sideview};

impl Command {
    pub(crate) fn is_door(self, great: bool) -> bool {
        matches!(self.kind, CommandKind::Object { y, id } if Object::new(id, y, great).kind == ObjectKind::LockedDoor)
    }
}

impl Sideview {
    /// The left column of the room's one elevator, and how many half rows above its usual place it starts.
    pub fn elevator(&self) -> Option<(usize, u8)> {
        self.last_placed(|command| match command.kind {
            CommandKind::Elevator { lift } => Some(lift),
            _ => None,
        })
    }

    /// The column and top row of the room's one locked door.
    pub fn locked_door(&self, great: bool) -> Option<(usize, usize)> {
        self.last_placed(|command| match command.kind {
            CommandKind::Object { y, .. } if command.is_door(great) => Some(y),
            _ => None,
        })
    }

    fn last_placed<T>(&self, detail: impl Fn(Command) -> Option<T>) -> Option<(usize, T)> {
        let last = self.commands.iter().rev().find_map(|&command| Some((command.x, detail(command)?)));
        last.filter(|(x, _)| (1..self.width()).contains(x))
    }
}
