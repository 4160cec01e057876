//! Explains why the generator does not use a room, and counts the rooms that it can use. `stats` reports both.

use super::{Generator, candidates, describe_exits};
use crate::{
    game::{NUMBERS, facts},
    palace::{Duplicates, Exclusion, StyleChoice, Thunderbird, options::ItemRooms},
    pool::{Exits, RoomRole},
};

impl Generator {
    /// Why a room was in none of the generated sets.
    pub(crate) fn why_unused(&self, pool_index: usize) -> String {
        let piece = match self.prepared.holding(pool_index) {
            Ok(piece) => piece,
            Err(reason) => return reason.into(),
        };
        let groups = &self.candidate_sets[self.candidate_sets.len() - 1].0;
        // A higher rank means that the palace came closer to using the room.
        let ranked_obstacle = |number: u8| {
            let exclusion = candidates::exclusion(piece, &self.options, groups, number);
            let by_option = self.role_exclusion(piece.role, number);
            let by_style = |style, rank| self.style_exclusion(piece, style, number).map(|reason| (rank, reason));
            match (exclusion, self.options.styles[facts::index(number)]) {
                (Some(other @ Exclusion::OtherPalace(_)), _) => Some((0, other.to_string())),
                _ if by_option.is_some() => by_option.map(|reason| (2, reason.into())),
                (_, StyleChoice::Fixed(style)) if style.uses_original_rooms() => by_style(style, 1),
                (Some(exclusion), _) => Some((2, exclusion.to_string())),
                (None, StyleChoice::Fixed(style)) => by_style(style, 3),
                (None, _) => None,
            }
        };
        let obstacles: Option<Vec<_>> = NUMBERS.map(ranked_obstacle).collect();
        let exits = describe_exits(piece.exits);
        match (obstacles.and_then(|all| all.into_iter().max()), piece.role) {
            (Some((_, reason)), _) => reason,
            _ if piece.is_stub => "the room is a stub, and no palace ran out of other dead ends with its exits".into(),
            _ if piece.is_segmented() => format!("no cell with {exits} allowed the player to reach both halves"),
            (_, RoomRole::Normal) if piece.has_boss => {
                "in every cell, the player could meet its boss from the right".into()
            }
            (_, RoomRole::Normal) => format!("the room is allowed, but the style made too few cells with {exits}"),
            (_, role) => format!("the room is allowed, but the style placed no {role} room with {exits}"),
        }
    }

    /// The option that leaves a palace without any room of a role.
    fn role_exclusion(&self, role: RoomRole, number: u8) -> Option<&'static str> {
        let has_no_item = self.options.item_rooms.get(facts::index(number)) == Some(&ItemRooms::Zero);
        match role {
            RoomRole::Item if has_no_item => Some("the option `item-rooms` is 0"),
            RoomRole::Thunderbird if self.options.thunderbird == Thunderbird::Removed => {
                Some("the option `thunderbird` is `removed`")
            }
            _ => None,
        }
    }

    /// How many ordinary cells with these exits a palace can fill before it needs a stub or a repeat.
    pub(crate) fn supply(&self, palace_number: u8, exits: Exits) -> usize {
        let group = self.candidate_sets(self.candidate_sets.len() - 1)[facts::index(palace_number)].exit_group(exits);
        candidates::supply(&group.any, &self.prepared, Duplicates::None)
    }
}
