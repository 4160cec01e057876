//! The fields that follow from what a room holds. A text that omits such a field relies on these rules, so they must
//! not change.

use super::Room;
use crate::game::{Collectable, CommandKind, Enemy, EnemyClass, PAGE_WIDTH};

impl Room {
    fn first_column_of(&self, wanted: impl Fn(CommandKind) -> bool) -> Option<usize> {
        self.layout().ok()?.commands.iter().find(|command| wanted(command.kind)).map(|command| command.x)
    }

    fn has_enemy(&self, wanted: impl Fn(u8) -> bool) -> bool {
        self.enemy_list().is_ok_and(|enemies| enemies.iter().any(|enemy| wanted(enemy.id)))
    }

    pub(crate) fn derive_drop_page(&mut self) {
        let hole = || self.decoded()?.drop_columns().first();
        let on_page_2 = self.exits().has_drop() && hole().is_some_and(|x| x / PAGE_WIDTH >= 2);
        self.set_drop_page(if on_page_2 { 2 } else { 1 });
    }

    pub(crate) fn derive_elevator_page(&mut self) {
        let elevator = || self.first_column_of(|kind| matches!(kind, CommandKind::Elevator { .. }));
        let column = self.exits().has_elevator().then(elevator).flatten();
        self.elevator_screen = column.map_or(-1, |x| (x / PAGE_WIDTH).min(3) as i8);
    }

    pub(crate) fn derive_item(&mut self) {
        let is_major = |kind| matches!(kind, CommandKind::Collectable { id, .. } if Collectable(id).is_major());
        self.has_item = !self.is_great() && self.first_column_of(is_major).is_some();
    }

    pub(crate) fn derive_boss(&mut self) {
        self.has_boss = self.has_enemy(|id| self.enemy_table().is(id, EnemyClass::Boss));
    }

    pub(crate) fn derive_boss_room(&mut self) {
        self.is_boss_room =
            self.has_enemy(|id| id == if self.is_great() { Enemy::DARK_LINK } else { Enemy::CRYSTAL_SLOT });
    }

    pub(crate) fn derive_thunderbird(&mut self) {
        self.is_thunder_bird_room = self.is_great() && self.has_enemy(|id| id == Enemy::THUNDERBIRD);
    }
}
