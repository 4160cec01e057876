//! A room, flipped from left to right.

use roomwright_core::graph::Side;

use super::{Room, RoomRole};
use crate::game::{BytesError, Command, CommandKind, Enemy, Sideview, Tiles, mirrored_enemies};

impl Room {
    /// The record of this room flipped: layout, enemies, exits, elevator page, bitmask and drop page.
    ///
    /// Its grid is exactly the flipped grid, if the room [may be mirrored](Self::may_be_mirrored). The record's own
    /// `mirrorSideviewData` is taken when that holds for it.
    pub fn mirrored(&self) -> Result<Self, BytesError> {
        self.flipped(&self.layout()?, self.own_image_is_exact())
    }

    /// Like [`mirrored`](Self::mirrored), but with the record's own `mirrorSideviewData` whatever its grid, as in the
    /// Randomizer.
    pub(crate) fn mirrored_as_authored(&self) -> Result<Self, BytesError> {
        self.flipped(&self.randomizers_layout()?, !self.mirror_sideview_data.is_empty())
    }

    fn own_image_is_exact(&self) -> bool {
        let Ok(own) = Sideview::decode(&self.mirror_sideview_data) else { return false };
        let image = Tiles::of(&own.expanded(self.is_great()), self.is_great());
        self.tiles().is_ok_and(|tiles| tiles.flipped().has_shape_of(&image))
    }

    /// Scenery of a fixed width cannot be cut in two, so flipping may change what it paints over.
    fn flips_exactly(&self) -> bool {
        let (great, Ok(layout)) = (self.is_great(), self.layout()) else { return false };
        let is_wide = |command: &Command| {
            matches!(command.kind, CommandKind::Object { id: ..0x10, .. }) && command.width(great) > 1
        };
        !layout.commands.iter().any(is_wide)
            || Tiles::of(&layout.mirrored(great), great) == Tiles::of(&layout, great).flipped()
    }

    fn flipped(&self, layout: &Sideview, with_own_image: bool) -> Result<Self, BytesError> {
        let (mut room, pages) = (self.clone(), layout.pages());
        if with_own_image {
            std::mem::swap(&mut room.sideview_data, &mut room.mirror_sideview_data);
        } else {
            (room.sideview_data, room.mirror_sideview_data) = (layout.mirrored(self.is_great()).encode()?, Vec::new());
        }
        room.enemies = Enemy::encode_list(&mirrored_enemies(self.enemy_list()?, pages, self.enemy_table()))?;
        room.connections.swap(0, 3);
        if (0..pages as i8).contains(&self.elevator_screen) {
            room.elevator_screen = pages as i8 - 1 - self.elevator_screen;
        }
        let own_bits = 0xF0 >> pages & 0xF;
        room.bitmask = self.bitmask & !own_bits | (self.bitmask & own_bits).reverse_bits() >> pages & own_bits;
        if self.has_drop && pages == 4 {
            room.set_drop_page(3 - self.drop_page());
        }
        Ok(room)
    }

    /// Whether a palace may hold it flipped.
    pub fn may_be_mirrored(&self) -> bool {
        // An author who drew another image than the exact one probably found the exact image unplayable.
        let refused = self.has_tag("NoMirror") || !self.mirror_sideview_data.is_empty() && !self.own_image_is_exact();
        let is_plain = self.role() == RoomRole::Normal && !self.has_boss;
        is_plain && !refused && self.mirror_obstacle().is_none() && self.flips_exactly()
    }

    /// Why the game could not link its mirror image, if it could not.
    pub(crate) fn mirror_obstacle(&self) -> Option<&'static str> {
        let exits = self.exits();
        let (left, drop) = (exits.has(Side::Left), exits.has_drop());
        match self.pages() {
            4 if drop && exits.has(Side::Up) => Some("its drop would need the connection byte that its way up has"),
            ..4 if drop && self.pages() - 1 == self.drop_page() => Some("its drop would be on the first page"),
            1 | 3 if left => Some("a room of one or three pages cannot have a right exit"),
            2 if left && exits.has(Side::Down) => {
                Some("its right exit would need the connection byte that its way down has")
            }
            _ => None,
        }
    }
}
