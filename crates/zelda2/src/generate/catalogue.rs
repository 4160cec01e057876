//! The pieces that one palace may hold, sorted for picking.

use super::stock::{Piece, PieceId, Stock};
use crate::{
    Options,
    options::{Duplicates, Exclusion},
    pool::{Exits, Group, RoomRole},
    rom::Cost,
};

/// Few cells can take a segmented room, so it is offered more often: up to this many times as often as another room,
/// and about as often as one in this many of its shelf.
const SEGMENTED_WEIGHT: usize = 6;

/// The ordinary pieces with one set of exits.
#[derive(Default)]
pub(super) struct Shelf {
    pub any: Vec<PieceId>,
    pub drop_zones: Vec<PieceId>,
    pub stubs: Vec<PieceId>,
    /// How many cells they can fill in one palace.
    pub supply: usize,
    /// How many of those may be fallen into.
    pub landing_supply: usize,
}

pub(super) struct Catalogue {
    by_role: [Vec<PieceId>; 5],
    /// Pieces from outside the chosen groups, for a palace that cannot do without their role.
    borrowed: [Vec<PieceId>; 5],
    shelves: [Shelf; Exits::COUNT],
    /// With `--fit-rom`, what each piece of the stock takes of the ROM in this palace.
    pub rom_costs: Option<Vec<Cost>>,
}

/// Why a palace may not hold a piece.
pub(crate) fn exclusion(piece: &Piece, options: &Options, groups: &[Group], palace_number: u8) -> Option<Exclusion> {
    let is_included = || piece.halves.iter().any(|half| options.includes(&half.record, half.pool_index));
    let unsuited = piece.halves.iter().find_map(|half| options.unsuited(&half.record, palace_number));
    unsuited.or_else(|| options.unwanted(&piece.first().record, groups).filter(|_| !is_included()))
}

impl Catalogue {
    pub fn new(stock: &Stock, options: &Options, groups: &[Group], palace_number: u8) -> Self {
        let cost = |piece: &Piece| piece.first().record.rom_cost(palace_number).unwrap_or_default();
        let rom_costs = options.fit_rom.then(|| stock.pieces.iter().map(cost).collect());
        let mut catalogue =
            Self { by_role: Default::default(), borrowed: Default::default(), shelves: Default::default(), rom_costs };
        for id in stock.ids() {
            let piece = &stock[id];
            match (exclusion(piece, options, groups, palace_number), piece.role) {
                (None, RoomRole::Normal) => catalogue.shelve(id, piece),
                (None, role) => catalogue.by_role[role as usize].push(id),
                (Some(Exclusion::Group(_)), role @ (RoomRole::Entrance | RoomRole::Boss | RoomRole::Thunderbird)) => {
                    catalogue.borrowed[role as usize].push(id);
                }
                _ => {}
            }
        }
        let duplicates = options.duplicates_in(palace_number);
        for shelf in &mut catalogue.shelves {
            favour_segmented(&mut shelf.any, stock);
            shelf.supply = if shelf.stubs.is_empty() { supply(&shelf.any, stock, duplicates) } else { usize::MAX };
            shelf.landing_supply = supply(&shelf.drop_zones, stock, duplicates);
        }
        catalogue
    }

    fn shelve(&mut self, id: PieceId, piece: &Piece) {
        let shelf = &mut self.shelves[piece.exits.index()];
        if piece.is_stub {
            return shelf.stubs.push(id);
        }
        shelf.drop_zones.extend(piece.is_drop_zone.then_some(id));
        shelf.any.push(id);
        self.by_role[RoomRole::Normal as usize].push(id);
    }

    /// The pieces with a role, stubs aside.
    pub fn with_role(&self, role: RoomRole) -> &[PieceId] {
        &self.by_role[role as usize]
    }

    pub fn borrowed(&self, role: RoomRole) -> &[PieceId] {
        &self.borrowed[role as usize]
    }

    #[inline]
    pub fn shelf(&self, exits: Exits) -> &Shelf {
        &self.shelves[exits.index()]
    }

    /// How many ordinary pieces one palace may hold, stubs aside.
    pub fn total_supply(&self, stock: &Stock, duplicates: Duplicates) -> usize {
        supply(self.with_role(RoomRole::Normal), stock, duplicates)
    }

    /// Whether the palace may hold a piece without borrowing it.
    pub fn has(&self, id: PieceId, piece: &Piece) -> bool {
        self.with_role(piece.role).contains(&id) || self.shelf(piece.exits).stubs.contains(&id)
    }
}

fn favour_segmented(pieces: &mut Vec<PieceId>, stock: &Stock) {
    let segmented: Vec<PieceId> = pieces.iter().copied().filter(|&id| stock[id].is_segmented()).collect();
    let weight = (pieces.len() / (SEGMENTED_WEIGHT * segmented.len()).max(1)).clamp(1, SEGMENTED_WEIGHT);
    pieces.extend(segmented.repeat(weight - 1));
}

/// How many cells of one palace these pieces can fill. Segmented and boss rooms seldom fit, so they are not counted on.
pub(super) fn supply(pieces: &[PieceId], stock: &Stock, duplicates: Duplicates) -> usize {
    let dependable = pieces.iter().copied().filter(|&id| !stock[id].is_segmented() && !stock[id].has_boss);
    let mut identities: Vec<PieceId> = dependable.map(|id| identity(id, stock, duplicates)).collect();
    identities.sort_unstable();
    identities.dedup();
    if duplicates == Duplicates::Rooms && !identities.is_empty() { usize::MAX } else { identities.len() }
}

/// A number that pieces share if they count as the same.
#[inline]
pub(super) fn identity(id: PieceId, stock: &Stock, duplicates: Duplicates) -> PieceId {
    if duplicates == Duplicates::Layouts { stock[id].copy } else { stock[id].layout }
}
