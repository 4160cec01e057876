//! Why one attempt at a palace failed, and what to tell the user when every attempt failed.

use roomwright_core::words;

use super::{PalaceSpec, PieceId};
use crate::{
    palace::Duplicates,
    pool::{Exits, RoomRole},
};

/// The variants are in the order of the steps of an attempt. The user is told about the latest step that failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum AttemptError {
    /// The style's shape is impossible at this length.
    Shape,
    /// The boss cannot be placed far enough from the entrance.
    Distance,
    /// Every piece with this role is taken or of a shape that the style cannot use.
    NoPiece(RoomRole),
    /// The rooms' exits do not pair up.
    Unbalanced,
    /// More cells have these exits than there are pieces for them.
    ShortOf(Exits),
    NoPlaceForItem,
    /// No piece is left for a cell with these exits. The flag says whether a drop lands in the cell.
    NoPieceFor(Exits, bool),
    /// A room that the options include was not placed.
    LeftOut(PieceId),
    Unconnected,
    BossSide,
    TooNear,
    Trap,
    Progress,
    Keys,
    RomSpace,
}

impl AttemptError {
    /// The cause and a remedy, for a user.
    pub fn explain(self, spec: &PalaceSpec<'_>) -> String {
        let remedy = match (spec.duplicates, spec.boss_distance) {
            (Duplicates::Rooms, _) => "add rooms, or choose more groups",
            (_, 0) => "add rooms, shorten the palace, or set the option `duplicates` to `rooms`",
            _ => "lower the option `dark-link-distance`, add rooms, or set the option `duplicates` to `rooms`",
        };
        let (needed, supply) =
            (spec.count_of(RoomRole::Normal), spec.candidates.total_supply(spec.prepared, spec.duplicates));
        let is_pool_too_small = (1..needed).contains(&supply);
        match self {
            Self::NoPiece(RoomRole::Normal) | Self::Unbalanced | Self::ShortOf(_) | Self::NoPieceFor(..)
                if is_pool_too_small =>
            {
                format!(
                    "it needs {needed} ordinary rooms, but the pool has {} for it; {remedy}",
                    words::count(supply, "layout")
                )
            }
            Self::Shape => "this style needs more rooms; lengthen the palace, or choose another style".into(),
            Self::Distance | Self::TooNear => format!(
                "the boss cannot be placed {} steps from the entrance; lengthen the palace, or lower the option \
                `dark-link-distance`",
                spec.boss_distance
            ),
            Self::NoPiece(RoomRole::Normal) => format!("the pool has too few ordinary rooms for this style; {remedy}"),
            Self::NoPiece(role) => format!("the pool has too few enabled {role} rooms for this style; {remedy}"),
            Self::Unbalanced => format!("the rooms' exits do not pair up, left with right and up with down; {remedy}"),
            Self::ShortOf(exits) | Self::NoPieceFor(exits, false) => {
                let has_none = spec.candidates.exit_group(exits).any.is_empty();
                let rooms = if has_none { "no enabled room" } else { "too few enabled rooms" };
                format!("the pool has {rooms} with {} for this palace; {remedy}", describe_exits(exits))
            }
            Self::NoPieceFor(exits, true) => {
                format!("the pool has no enabled drop zone with {} for this palace; {remedy}", describe_exits(exits))
            }
            Self::NoPlaceForItem => format!(
                "the pool's item rooms fit too few cells to place {}; lengthen the palace, or add item rooms with \
                other exits",
                words::count(spec.item_rooms, "item room")
            ),
            Self::LeftOut(piece) => {
                format!(
                    "the included room `{}` fits nowhere; try another style or length",
                    spec.prepared[piece].label()
                )
            }
            Self::Unconnected => format!("the rooms cannot all be linked to the entrance; {remedy}"),
            Self::BossSide => "in every attempt the player could meet a boss from its right; lengthen the palace, or \
                change the option `boss-exit` or the option `thunderbird`"
                .into(),
            Self::Trap => {
                "every attempt had a trap; add drop zones without requirements, or relax the option `drops`".into()
            }
            Self::Progress => {
                "in every attempt an item or the boss needed more than the palace may ask for; add rooms without requirements".into()
            }
            Self::Keys => "no attempt had enough small keys; add rooms with keys or without doors, or set the option \
                `keys` to `any`"
                .into(),
            Self::RomSpace => {
                "the rooms have too many enemies or too large layouts for the ROM; shorten the palaces, add \
                smaller rooms to the pool, or turn off the option `fit-rom`"
                    .into()
            }
        }
    }
}

/// "a left exit", "left, up and drop exits".
pub(crate) fn describe_exits(exits: Exits) -> String {
    let names = words::list(exits.names(), "and");
    match exits.count() {
        1 if names == "up" => "an up exit".into(),
        1 => format!("a {names} exit"),
        _ => format!("{names} exits"),
    }
}
