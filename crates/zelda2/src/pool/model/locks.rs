use super::Room;
use crate::game::{Collectable, Command, CommandKind, Enemy, Object, ObjectKind, PAGE_WIDTH, Sideview};

/// The pages in whose "taken" bits the game remembers a beaten boss and a placed crystal.
const BOSS_PAGE: usize = 1;
const CRYSTAL_PAGE: usize = 3;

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

    /// The column and row of each key that the player cannot lose. A page has one "taken" bit, so whatever else sets
    /// that bit removes the page's key.
    pub(crate) fn dependable_keys(&self, layout: &Sideview, enemies: &[Enemy]) -> impl Iterator<Item = (usize, usize)> {
        let is_key = |id| Collectable(id) == Collectable::SMALL_KEY;
        let others = layout.commands.iter().filter_map(|command| match command.kind {
            CommandKind::Collectable { id, .. } if !is_key(id) => Some(command.x),
            _ => None,
        });
        let jars = enemies.iter().filter(|enemy| enemy.id == Enemy::HIDDEN_JAR).map(|jar| jar.x);
        let pages = others.chain(jars).chain(self.locked_doors(layout).map(|(x, _)| x)).map(|x| x / PAGE_WIDTH);
        let pages = pages.chain(self.has_boss.then_some(BOSS_PAGE)).chain(self.is_boss_room.then_some(CRYSTAL_PAGE));
        let shared = pages.filter(|&page| page < 4).fold(0_u8, |shared, page| shared | 1 << page);
        layout.commands.iter().filter_map(move |&Command { x, kind }| match kind {
            CommandKind::Collectable { y, id } if is_key(id) && self.is_present_at_start(layout, x) => {
                (shared >> (x / PAGE_WIDTH) & 1 == 0).then_some((x, y))
            }
            _ => None,
        })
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
