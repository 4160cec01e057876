//! The pieces that one palace may hold, sorted for picking.

use super::{Piece, PieceId, PreparedRooms};
use crate::{
    palace::{Duplicates, Exclusion, Options},
    pool::{Exits, Group, RoomRole},
};

/// Few cells can take a segmented room, so it is picked more often: up to this many times as often as another room,
/// until segmented rooms are about one in this many of their group.
const SEGMENTED_WEIGHT: usize = 6;

/// The ordinary pieces with one set of exits.
#[derive(Default)]
pub(super) struct ExitGroup {
    pub any: Vec<PieceId>,
    pub drop_zones: Vec<PieceId>,
    pub stubs: Vec<PieceId>,
    /// How many cells they can fill in one palace.
    pub supply: usize,
    /// How many of those cells a drop may land in.
    pub landing_supply: usize,
}

pub(super) struct Candidates {
    by_role: [Vec<PieceId>; 5],
    /// Pieces from outside the chosen groups, for a palace that needs their role.
    fallback: [Vec<PieceId>; 5],
    exit_groups: [ExitGroup; Exits::COUNT],
}

/// Why a palace may not hold a piece.
pub(crate) fn exclusion(piece: &Piece, options: &Options, groups: &[Group], palace_number: u8) -> Option<Exclusion> {
    let is_included = || piece.halves.iter().any(|half| options.includes(&half.record, half.pool_index));
    let unsuitable = piece.halves.iter().find_map(|half| options.unsuitable(&half.record, palace_number));
    unsuitable
        .or_else(|| piece.exclusion.clone())
        .or_else(|| options.filtered_out(&piece.first().record, groups).filter(|_| !is_included()))
}

impl Candidates {
    pub fn new(prepared: &PreparedRooms, options: &Options, groups: &[Group], palace_number: u8) -> Self {
        let mut candidates =
            Self { by_role: Default::default(), fallback: Default::default(), exit_groups: Default::default() };
        for id in prepared.ids() {
            let piece = &prepared[id];
            match (exclusion(piece, options, groups, palace_number), piece.role) {
                (None, RoomRole::Normal) => candidates.add_ordinary(id, piece),
                (None, role) => candidates.by_role[role as usize].push(id),
                (Some(Exclusion::Group(_)), role @ (RoomRole::Entrance | RoomRole::Boss | RoomRole::Thunderbird)) => {
                    candidates.fallback[role as usize].push(id);
                }
                _ => {}
            }
        }
        let duplicates = options.duplicates;
        for exit_group in &mut candidates.exit_groups {
            favour_segmented(&mut exit_group.any, prepared);
            exit_group.supply =
                if exit_group.stubs.is_empty() { supply(&exit_group.any, prepared, duplicates) } else { usize::MAX };
            exit_group.landing_supply = supply(&exit_group.drop_zones, prepared, duplicates);
        }
        candidates
    }

    fn add_ordinary(&mut self, id: PieceId, piece: &Piece) {
        let exit_group = &mut self.exit_groups[piece.exits.index()];
        if piece.is_stub {
            return exit_group.stubs.push(id);
        }
        exit_group.drop_zones.extend(piece.is_drop_zone.then_some(id));
        exit_group.any.push(id);
        self.by_role[RoomRole::Normal as usize].push(id);
    }

    /// The pieces with a role, without stubs.
    pub fn with_role(&self, role: RoomRole) -> &[PieceId] {
        &self.by_role[role as usize]
    }

    pub fn fallback(&self, role: RoomRole) -> &[PieceId] {
        &self.fallback[role as usize]
    }

    #[inline]
    pub fn exit_group(&self, exits: Exits) -> &ExitGroup {
        &self.exit_groups[exits.index()]
    }

    /// How many ordinary pieces one palace may hold, without stubs.
    pub fn total_supply(&self, prepared: &PreparedRooms, duplicates: Duplicates) -> usize {
        supply(self.with_role(RoomRole::Normal), prepared, duplicates)
    }

    /// Whether the palace may hold a piece, other than as a fallback.
    pub fn has(&self, id: PieceId, piece: &Piece) -> bool {
        self.with_role(piece.role).contains(&id) || self.exit_group(piece.exits).stubs.contains(&id)
    }
}

fn favour_segmented(pieces: &mut Vec<PieceId>, prepared: &PreparedRooms) {
    let segmented: Vec<PieceId> = pieces.iter().copied().filter(|&id| prepared[id].is_segmented()).collect();
    let weight = (pieces.len() / (SEGMENTED_WEIGHT * segmented.len()).max(1)).clamp(1, SEGMENTED_WEIGHT);
    pieces.extend(segmented.repeat(weight - 1));
}

/// How many cells of one palace these pieces can fill. Segmented and boss rooms rarely fit, so they are not counted.
pub(super) fn supply(pieces: &[PieceId], prepared: &PreparedRooms, duplicates: Duplicates) -> usize {
    let dependable = pieces.iter().copied().filter(|&id| !prepared[id].is_segmented() && !prepared[id].has_boss);
    let mut identities: Vec<PieceId> = dependable.map(|id| identity(id, prepared, duplicates)).collect();
    identities.sort_unstable();
    identities.dedup();
    if duplicates == Duplicates::Rooms && !identities.is_empty() { usize::MAX } else { identities.len() }
}

/// A number that pieces share if they count as the same.
#[inline]
pub(super) fn identity(id: PieceId, prepared: &PreparedRooms, duplicates: Duplicates) -> PieceId {
    if duplicates == Duplicates::Layouts { prepared[id].copy } else { prepared[id].layout }
}
