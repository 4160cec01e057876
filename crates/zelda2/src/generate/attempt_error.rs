//! Why an attempt at a palace was given up, and what to tell the user when they all were.

use roomwright_core::words;

use super::{palace_spec::PalaceSpec, prepared_rooms::PieceId};
use crate::{
    game::facts,
    palace::options::Duplicates,
    pool::{Exits, RoomRole},
};

/// Later variants come from later in an attempt. The latest that any attempt reached is the one that the user hears of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum AttemptError {
    /// The style's shape cannot be had at this length.
    Shape,
    /// The boss cannot be put far enough in.
    Distance,
    /// Every piece with this role is taken or of a shape that the style cannot use.
    NoPiece(RoomRole),
    /// The rooms' exits do not pair up.
    Unbalanced,
    /// More cells have these exits than there are pieces for them.
    ShortOf(Exits),
    NoPlaceForItem,
    /// No piece is left for a cell with these exits, which a drop may land in.
    NoPieceFor(Exits, bool),
    /// The room that was asked for found no place.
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
    pub fn explain(self, spec: &PalaceSpec<'_>) -> String {
        let (palace, style) = (facts::name(spec.number), spec.style);
        let more = match spec.duplicates {
            Duplicates::Rooms => "add rooms, or choose more groups",
            _ if spec.boss_distance > 0 => {
                "lower --dark-link-distance, add rooms, or allow repeats with --duplicates rooms"
            }
            _ => "add rooms, shorten the palace, or allow repeats with --duplicates rooms",
        };
        let (needed, supply) =
            (spec.count_of(RoomRole::Normal), spec.candidates.total_supply(spec.prepared, spec.duplicates));
        let cause = match self {
            Self::NoPiece(RoomRole::Normal) | Self::Unbalanced | Self::ShortOf(_) | Self::NoPieceFor(..) if (1..needed).contains(&supply) => {
                format!("it needs {needed} ordinary rooms, and the pool has {} for it; {more}", words::count(supply, "layout"))
            }
            Self::Shape => "there is no such shape with so few rooms; lengthen it, or choose another style".into(),
            Self::Distance | Self::TooNear => format!(
                "its boss cannot be put {} steps from the entrance; lengthen the palace, or lower --dark-link-distance",
                spec.boss_distance
            ),
            Self::NoPiece(RoomRole::Normal) => format!("the pool has too few ordinary rooms that the style can use; {more}"),
            Self::NoPiece(role) => format!("the pool has too few enabled {role} rooms for {palace} that the style can use; {more}"),
            Self::Unbalanced => format!("its rooms' exits do not pair up, left with right and up with down; {more}"),
            Self::ShortOf(exits) | Self::NoPieceFor(exits, false) => {
                let how_many = if spec.candidates.exit_group(exits).any.is_empty() { "no enabled room" } else { "too few enabled rooms" };
                format!("there {} {how_many} with {} for {palace}; {more}", if how_many.ends_with('s') { "are" } else { "is" }, describe(exits))
            }
            Self::NoPieceFor(exits, true) => format!("there is no enabled drop zone with {} for {palace}; {more}", describe(exits)),
            Self::NoPlaceForItem => format!(
                "the pool's item rooms fit too few of its cells for {}; lengthen it, or add item rooms of other shapes",
                words::count(spec.item_rooms, "item room")
            ),
            Self::LeftOut(piece) => format!("`{}` (--include) found no place in it; try another style or length", spec.prepared[piece].label()),
            Self::Unconnected => format!("its rooms cannot all be linked to the entrance; {more}"),
            Self::BossSide => "a boss could always be met from its right; lengthen it, or change --boss-exit or --thunderbird".into(),
            Self::Trap => "every layout had a trap; add drop zones without requirements, or loosen --drops".into(),
            Self::Progress => "its item room was always behind the glove that it holds; add rooms without requirements".into(),
            Self::Keys => "its small keys never sufficed for its doors; add rooms with keys or without doors, or drop --keys enough".into(),
            Self::RomSpace => "its rooms never fitted the ROM; shorten it, or drop --fit-rom".into(),
        };
        format!("cannot build {palace} with {} rooms in the {style} style: {cause}", spec.length)
    }
}

/// "a left exit", "left, up and drop exits".
pub(crate) fn describe(exits: Exits) -> String {
    let names = words::list(exits.names(), "and");
    match exits.count() {
        1 if names == "up" => "an up exit".into(),
        1 => format!("a {names} exit"),
        _ => format!("{names} exits"),
    }
}
