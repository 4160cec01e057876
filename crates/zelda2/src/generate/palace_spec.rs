//! The specification of one palace for one seed: the options, after every random choice has been made.

use super::{Candidates, GenerateError, PieceId, PreparedRooms};
use crate::{
    game::{GREAT_PALACE, PalaceFacts, facts},
    palace::{Demands, DropRule, Duplicates, Style, Thunderbird},
    pool::RoomRole,
};

pub(super) struct PalaceSpec<'a> {
    pub prepared: &'a PreparedRooms,
    pub candidates: &'a Candidates,
    pub number: u8,
    pub facts: &'static PalaceFacts,
    pub style: Style,
    pub length: usize,
    pub item_rooms: usize,
    /// Never `Random`; `Removed` outside the Great Palace.
    pub thunderbird: Thunderbird,
    /// Whether the end boss's room leads to more rooms of the palace.
    pub continues: bool,
    /// The fewest steps to the end boss that the options demand.
    pub boss_distance: usize,
    /// Never `Random`.
    pub drops: DropRule,
    pub duplicates: Duplicates,
    pub demands: Demands,
    pub fits_rom: bool,
    /// The pieces that the palace must hold.
    pub included: Vec<PieceId>,
}

impl PalaceSpec<'_> {
    /// How many rooms with a role it has.
    pub fn count_of(&self, role: RoomRole) -> usize {
        match role {
            RoomRole::Entrance | RoomRole::Boss => 1,
            RoomRole::Item => self.item_rooms,
            RoomRole::Thunderbird => usize::from(self.thunderbird != Thunderbird::Removed),
            RoomRole::Normal => self.length.saturating_sub(2 + self.item_rooms + self.count_of(RoomRole::Thunderbird)),
        }
    }

    /// Whether the end boss's room counts as a way out after a drop.
    pub fn boss_is_way_out(&self) -> bool {
        !self.continues && self.drops != DropRule::Entrance
    }

    /// Finds missing rooms and conflicting options before any attempt is made.
    pub fn check(&self) -> Result<(), GenerateError> {
        let Self { number: palace, length, boss_distance, candidates, .. } = *self;
        let conflict = |message| Err(GenerateError::ConflictingOptions(message));
        let special = [RoomRole::Entrance, RoomRole::Boss, RoomRole::Item, RoomRole::Thunderbird];
        let least = special.into_iter().map(|role| self.count_of(role)).sum::<usize>();
        if length < least {
            let palace = facts::name(palace);
            return conflict(format!(
                "{palace} needs {least} rooms for its entrance, bosses and items, but the option `lengths` gives it {length}"
            ));
        }
        if boss_distance >= length {
            return conflict(format!(
                "the option `dark-link-distance` is {boss_distance}, but the Great Palace has only {length} rooms"
            ));
        }
        if self.fits_rom && self.item_rooms == 0 && palace != GREAT_PALACE {
            return conflict(format!(
                "a patch needs an item room in palace {palace}; change the option `item-rooms`, or turn off the option \
                `fit-rom`"
            ));
        }
        let is_missing = |&role: &RoomRole| {
            self.count_of(role) > 0 && candidates.with_role(role).is_empty() && candidates.fallback(role).is_empty()
        };
        let missing = special.into_iter().find(is_missing).filter(|_| !self.style.uses_original_rooms());
        missing.map_or(Ok(()), |role| Err(GenerateError::MissingRoom { palace, role }))
    }
}
