use super::Room;
use crate::game::{Collectable, CommandKind, Object, ObjectKind, PAGE_WIDTH, Sideview};

/// The small keys and locked doors that a room starts with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Locks {
    /// Keys to count on. Elements on one page share one "taken" bit, so a page gives one at most.
    pub keys: usize,
    /// Doors that start locked.
    pub doors: usize,
}

impl Room {
    /// Its small keys and locked doors, without those that `bitmask` marks as taken or open; none if its layout cannot
    /// be decoded. The halves of a segmented room give the same answer, so count one of them.
    pub fn locks(&self) -> Locks {
        let Ok(layout) = self.layout() else { return Locks::default() };
        let keys = layout.commands.iter().filter(|command| {
            matches!(command.kind, CommandKind::Collectable { id, .. } if Collectable(id) == Collectable::SMALL_KEY)
                && self.is_present_at_start(&layout, command.x)
        });
        let pages_with_keys = keys.fold(0_u8, |pages, key| pages | 1 << (key.x / PAGE_WIDTH));
        Locks { keys: pages_with_keys.count_ones() as usize, doors: self.locked_doors(&layout).count() }
    }

    /// The column and top row of each door of its layout that starts locked.
    pub(crate) fn locked_doors(&self, layout: &Sideview) -> impl Iterator<Item = (usize, usize)> {
        layout.commands.iter().filter_map(move |command| match command.kind {
            CommandKind::Object { y, id } if Object::new(id, y, self.is_great()).kind == ObjectKind::LockedDoor => {
                self.is_present_at_start(layout, command.x).then_some((command.x, y))
            }
            _ => None,
        })
    }

    /// Whether an item or a door at this column is there when the game starts.
    pub(crate) fn is_present_at_start(&self, layout: &Sideview, x: usize) -> bool {
        x < layout.width() && self.bitmask & 0b1000 >> (x / PAGE_WIDTH) != 0
    }
}
