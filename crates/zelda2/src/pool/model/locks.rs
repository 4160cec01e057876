use super::Room;
use crate::game::{Collectable, Command, CommandKind, Enemy, PAGE_WIDTH, Sideview};

/// The small keys and locked doors that a room starts with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Locks {
    /// Keys to count on. Elements on one page share one "taken" bit, so a page gives one key at most, and none if
    /// something else can set its bit.
    pub keys: usize,
    /// Doors that start locked: one at most.
    pub doors: usize,
}

impl Room {
    /// The page in whose "taken" bit the game remembers a beaten boss.
    pub(crate) const BOSS_PAGE: usize = 1;
    /// The page in whose "taken" bit the game remembers a placed crystal.
    pub(crate) const CRYSTAL_PAGE: usize = 3;

    /// Its small keys and locked door, without those that `bitmask` marks as taken or open; none if its layout cannot
    /// be decoded. The halves of a segmented room give the same answer, so count one of them.
    pub fn locks(&self) -> Locks {
        let Ok(layout) = self.layout() else { return Locks::default() };
        let keys = self.dependable_keys(&layout, &self.enemy_list().unwrap_or_default());
        let pages_with_keys = keys.fold(0_u8, |pages, (x, _)| pages | 1 << (x / PAGE_WIDTH));
        Locks { keys: pages_with_keys.count_ones() as usize, doors: self.shut_door(&layout).into_iter().count() }
    }

    /// The column and row of each key that the player cannot lose. Whatever else sets a page's "taken" bit removes
    /// the page's key.
    pub(crate) fn dependable_keys<'a>(
        &'a self,
        layout: &'a Sideview,
        enemies: &[Enemy],
    ) -> impl Iterator<Item = (usize, usize)> + use<'a> {
        let is_key = |id| Collectable(id) == Collectable::SMALL_KEY;
        let others = layout.commands.iter().filter_map(|command| match command.kind {
            CommandKind::Collectable { id, .. } if !is_key(id) => Some(command.x),
            _ => None,
        });
        let jars = enemies.iter().filter(|enemy| enemy.id == Enemy::HIDDEN_JAR).map(|jar| jar.x);
        let pages = others.chain(jars).chain(self.shut_door(layout).map(|(x, _)| x)).map(|x| x / PAGE_WIDTH);
        let pages = pages.chain(self.has_boss.then_some(Self::BOSS_PAGE));
        let pages = pages.chain(self.is_boss_room.then_some(Self::CRYSTAL_PAGE));
        let shared = pages.filter(|&page| page < 4).fold(0_u8, |shared, page| shared | 1 << page);
        layout.commands.iter().filter_map(move |&Command { x, kind }| match kind {
            CommandKind::Collectable { y, id } if is_key(id) && self.is_present_at_start(layout, x) => {
                (shared >> (x / PAGE_WIDTH) & 1 == 0).then_some((x, y))
            }
            _ => None,
        })
    }

    /// The column and top row of its door, if that starts locked.
    pub(crate) fn shut_door(&self, layout: &Sideview) -> Option<(usize, usize)> {
        layout.locked_door(self.is_great()).filter(|&(x, _)| self.is_present_at_start(layout, x))
    }

    /// Whether an item or a door at this column is there when the game starts.
    pub(crate) fn is_present_at_start(&self, layout: &Sideview, x: usize) -> bool {
        x < layout.width() && self.bitmask & 0b1000 >> (x / PAGE_WIDTH) != 0
    }
}
