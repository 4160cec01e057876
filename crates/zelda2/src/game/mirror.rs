//! Layouts and enemy lists, flipped from left to right.

use super::{Command, CommandKind, Enemy, EnemyClass, EnemyTable, PAGE_WIDTH, Sideview};

/// The dragon's head and the wolf's, which face each other.
const FACING_OBJECTS: [u8; 2] = [0x01, 0x02];
/// The shooters of regular palaces, which aim right and left.
const FACING_ENEMIES: [u8; 2] = [0x16, 0x17];

fn turned(id: u8, [one, other]: [u8; 2]) -> u8 {
    [(one, other), (other, one)].into_iter().find(|&(from, _)| from == id).map_or(id, |(_, to)| to)
}

impl Sideview {
    /// The layout whose tiles are exactly these, flipped. What lies past the room's end is left out.
    pub fn mirrored(&self, great: bool) -> Self {
        let width = self.width();
        let mut floors: Vec<u8> = self.floors().collect();
        floors.reverse();
        let changes = (1..width).filter(|&x| floors[x] != floors[x - 1]);
        let mut commands: Vec<Command> =
            changes.map(|x| Command { x, kind: CommandKind::Floor { code: floors[x] } }).collect();
        for &command in self.commands.iter().filter(|command| command.x < width && command.width(great) > 0) {
            let end = width.min(command.x + command.width(great));
            let kind = match command.cut_to(command.x..end, great).unwrap_or(command).kind {
                CommandKind::Object { y, id } => CommandKind::Object { y, id: turned(id, FACING_OBJECTS) },
                other => other,
            };
            commands.push(Command { x: width - end, kind });
        }
        let mut mirrored = Self { header: self.header, commands };
        mirrored.set_first_floor(floors[0]);
        mirrored.sort_by_column(great);
        mirrored
    }
}

/// In the Randomizer's order: generators last, and otherwise from left to right.
pub(crate) fn mirrored_enemies(mut enemies: Vec<Enemy>, pages: usize, table: EnemyTable) -> Vec<Enemy> {
    for enemy in &mut enemies {
        enemy.x = (pages * PAGE_WIDTH - 1).checked_sub(enemy.x).unwrap_or(enemy.x);
        if table != EnemyTable::Great {
            enemy.id = turned(enemy.id, FACING_ENEMIES);
        }
    }
    enemies.sort_by_key(|enemy| (table.is(enemy.id, EnemyClass::Generator), enemy.x, enemy.y));
    enemies
}
