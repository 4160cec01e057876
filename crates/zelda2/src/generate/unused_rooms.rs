//! What a generator can say of its pool without generating, for `stats`.

use super::{Generator, candidates, graph, attempt_error::describe};
use crate::{
    game::facts::{self, NUMBERS},
    palace::options::{Exclusion, StyleChoice},
    palace::Style,
    pool::{Exits, RoomRole},
};

impl Generator {
    /// Why a room was in none of the sets that were looked at.
    pub(crate) fn why_unused(&self, pool_index: usize) -> String {
        let piece = match self.prepared.holding(pool_index) {
            Ok(piece) => piece,
            Err(reason) => return reason.into(),
        };
        let groups = &self.candidate_sets[self.candidate_sets.len() - 1].0;
        let obstacle = |number: u8| match (
            candidates::exclusion(piece, &self.options, groups, number),
            self.options.styles[facts::index(number)],
        ) {
            (Some(other @ Exclusion::OtherPalace(_)), _) => Some((0, other.to_string())),
            (_, StyleChoice::Fixed(style)) if style.uses_original_rooms() => {
                let is_original = self.original(number).as_ref().is_ok_and(|original| original.holds(piece.id));
                (!is_original).then(|| (1, format!("the {style} style uses the original rooms alone")))
            }
            (Some(exclusion), _) => Some((2, exclusion.to_string())),
            (None, StyleChoice::Fixed(Style::Loopy)) if !graph::suits_loopy(piece) => {
                Some((3, graph::NOT_LOOPY.into()))
            }
            (None, _) => None,
        };
        // Of the seven palaces' reasons, the one from the palace that came nearest to taking it.
        let excluded = NUMBERS.map(obstacle).collect::<Option<Vec<_>>>().and_then(|reasons| reasons.into_iter().max());
        excluded.map(|(_, reason)| reason).unwrap_or_else(|| match piece.role {
            _ if piece.is_stub => "it is a stub, and no palace ran out of dead ends like it".into(),
            _ if piece.is_segmented() => {
                format!("no cell with {} came up from which both halves could be reached", describe(piece.exits))
            }
            RoomRole::Normal if piece.has_boss => {
                "no cell came up where its boss could not be met from the right".into()
            }
            RoomRole::Normal => {
                format!("it is allowed, and the style made too few places with {}", describe(piece.exits))
            }
            role => {
                format!("it is allowed, and the style placed no {role} room with {}", describe(piece.exits))
            }
        })
    }

    /// How many ordinary cells with these exits a palace can fill before it needs a stub or a repeat.
    pub(crate) fn supply(&self, palace_number: u8, exits: Exits) -> usize {
        let exit_group = self.candidate_sets(self.candidate_sets.len() - 1)[facts::index(palace_number)].exit_group(exits);
        candidates::supply(&exit_group.any, &self.prepared, crate::palace::options::Duplicates::None)
    }
}
