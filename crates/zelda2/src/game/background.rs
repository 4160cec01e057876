//! The layouts in the ROM that a regular room may be drawn over, which its tiles cannot be known without.

use super::{Command, CommandKind, HEIGHT, Sideview, Tile, Tiles};

const BACKGROUND_MAPS: [&str; 3] = [
    "1A600F08D608A24584C1D40ED408E300A877947350213009D20C",
    "18600E10E100D0005F097020D10EE300D000A24581C1D70F",
    "18600010DD0EDC006A02D10E03F1B071F0508405D1006001",
];

/// The id of one brick. Its low nibble adds up to 15 more to the right.
const BRICKS: u8 = 0x20;
/// The bits of the header's last byte that name the background map.
const MAP_BITS: u8 = 7;
const BACK_TO_START: Command = Command { x: 0, kind: CommandKind::PageSkip { unused: 0 } };

impl Sideview {
    /// The number of the shared layout that it is drawn over, or 0.
    pub fn background_map(&self) -> u8 {
        self.header[2] & MAP_BITS
    }

    fn background(&self, great: bool) -> Option<Self> {
        let digits = BACKGROUND_MAPS.get(usize::from(self.background_map()).wrapping_sub(1)).filter(|_| !great)?;
        Self::decode(&hex::decode(digits).ok()?).ok()
    }

    /// One layout that gives the same room as this one over its background map. For reading, never for saving.
    ///
    /// The game paints the map, forgets the map's elevator and door, paints the solid part of the room's own floors,
    /// and then the room's objects.
    pub fn expanded(self, great: bool) -> Self {
        let Some(mut whole) = self.background(great) else { return self };
        whole
            .commands
            .retain(|command| !command.is_door(great) && !matches!(command.kind, CommandKind::Elevator { .. }));
        let (under, own_floors) = (Tiles::of(&whole, great), Tiles::of_floors(&self));
        for y in 0..HEIGHT {
            for run in own_floors.solid_in(y).without(under.columns_of(Tile::Brick, y)).runs() {
                let strip = |x| CommandKind::Object { y, id: BRICKS + 15.min(run.end - x - 1) as u8 };
                whole.commands.extend(run.clone().step_by(16).map(|x| Command { x, kind: strip(x) }));
            }
        }
        whole.commands.push(BACK_TO_START);
        whole.commands.extend(self.commands.iter().filter(|own| !matches!(own.kind, CommandKind::Floor { .. })));
        let first_floor = whole.first_floor();
        whole.header = self.header;
        whole.header[2] &= !MAP_BITS;
        whole.set_first_floor(first_floor);
        whole
    }

    /// The layout as the Randomizer checks and flips it: the background map's header and commands, then its own.
    pub(crate) fn expanded_as_randomizer(self, great: bool) -> Self {
        let Some(mut whole) = self.background(great) else { return self };
        whole.commands.push(BACK_TO_START);
        whole.commands.extend(self.commands);
        whole
    }
}
