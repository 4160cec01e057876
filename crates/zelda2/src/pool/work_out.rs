//! The fields that follow from what a room holds. A text's missing lines mean these, so the rules must not change.

use super::Room;
use crate::bytes::{Collectable, CommandKind, Enemy, EnemyClass, HEIGHT, PAGE_WIDTH, Tiles};

impl Room {
    /// The columns in which the player falls out of the room: open at the bottom, and not under lava or an elevator.
    pub(crate) fn bare_holes(&self) -> Vec<usize> {
        let Ok(layout) = self.layout() else { return Vec::new() };
        let tiles = Tiles::of(&layout, self.is_great());
        let covers = layout
            .commands
            .iter()
            .filter(|command| matches!(command.kind, CommandKind::Lava { .. } | CommandKind::Elevator { .. }));
        let is_covered = |x| covers.clone().any(|cover| (cover.x..cover.x + cover.width(self.is_great())).contains(&x));
        let is_hole = |x| !tiles.is_solid(x, HEIGHT - 1) && !tiles.is_solid(x, HEIGHT - 2);
        (0..tiles.width()).filter(|&x| is_hole(x) && !is_covered(x)).collect()
    }

    fn first_column_of(&self, wanted: impl Fn(CommandKind) -> bool) -> Option<usize> {
        self.layout().ok()?.commands.iter().find(|command| wanted(command.kind)).map(|command| command.x)
    }

    fn has_enemy(&self, wanted: impl Fn(u8) -> bool) -> bool {
        self.enemy_list().is_ok_and(|enemies| enemies.iter().any(|enemy| wanted(enemy.id)))
    }

    pub(super) fn work_out_drop_page(&mut self) {
        let on_page_2 = self.exits().has_drop() && self.bare_holes().first().is_some_and(|x| x / PAGE_WIDTH >= 2);
        self.set_drop_page(if on_page_2 { 2 } else { 1 });
    }

    pub(super) fn work_out_elevator_page(&mut self) {
        let elevator = || self.first_column_of(|kind| matches!(kind, CommandKind::Elevator { .. }));
        let column = self.exits().has_elevator().then(elevator).flatten();
        self.elevator_screen = column.map_or(-1, |x| (x / PAGE_WIDTH).min(3) as i8);
    }

    pub(super) fn work_out_item(&mut self) {
        let is_major = |kind| matches!(kind, CommandKind::Collectable { id, .. } if Collectable(id).is_major());
        self.has_item = !self.is_great() && self.first_column_of(is_major).is_some();
    }

    pub(super) fn work_out_boss(&mut self) {
        self.has_boss = self.has_enemy(|id| self.enemy_table().is(id, EnemyClass::Boss));
    }

    pub(super) fn work_out_boss_room(&mut self) {
        self.is_boss_room =
            self.has_enemy(|id| id == if self.is_great() { Enemy::DARK_LINK } else { Enemy::CRYSTAL_SLOT });
    }

    pub(super) fn work_out_thunderbird(&mut self) {
        self.is_thunder_bird_room = self.is_great() && self.has_enemy(|id| id == Enemy::THUNDERBIRD);
    }
}
