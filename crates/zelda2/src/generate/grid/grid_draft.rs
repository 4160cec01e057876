use roomwright_core::graph::{RoomId, Side};

use crate::{
    generate::{AttemptError, PalaceDraft, PalaceSpec, SeededRng},
    palace::RoomSet,
    pool::{Exits, RoomRole},
};

/// Twice the longest palace, so that coordinates may wrap around without two cells meeting.
const SPAN: usize = 128;
const EMPTY_CELL: u8 = u8::MAX;

pub(super) type Cell = [i32; 2];

pub(super) fn beside([x, y]: Cell, side: Side) -> Cell {
    let [dx, dy] = side.step();
    [x + dx, y + dy]
}

/// A draft whose rooms have cells.
pub(super) struct GridDraft<'a> {
    pub draft: PalaceDraft<'a>,
    /// The rooms whose links must not change: the entrance, and the boss paths.
    pub fixed: RoomSet,
    /// How many attempts at this palace have failed.
    pub attempt: usize,
    /// Whether it is the right half of a symmetric palace, with column 0 as the axis.
    pub is_folded: bool,
    /// The id of the room in each cell. Every attempt fills this list, so it holds bytes.
    cell_rooms: Vec<u8>,
}

impl<'a> GridDraft<'a> {
    /// A grid with an entrance at the origin, and an empty room at each of its exits.
    pub fn new(
        spec: &'a PalaceSpec<'a>,
        rng: &mut SeededRng,
        attempt: usize,
        suits: impl Fn(Exits) -> bool,
    ) -> Result<Self, AttemptError> {
        let mut grid = Self {
            draft: PalaceDraft::new(spec),
            fixed: RoomSet::EMPTY,
            attempt,
            is_folded: false,
            cell_rooms: vec![EMPTY_CELL; SPAN * SPAN],
        };
        let id = grid.draft.pick_role(rng, RoomRole::Entrance, |piece| {
            !piece.is_segmented() && !piece.exits.has_drop() && suits(piece.exits)
        })?;
        let entrance = grid.add([0, 0]);
        grid.draft.put(entrance, id);
        grid.fixed.insert(entrance);
        for side in spec.prepared[id].exits.sides() {
            grid.attach(entrance, side);
        }
        Ok(grid)
    }

    #[inline]
    fn grid_index([x, y]: Cell) -> usize {
        (y as usize % SPAN) * SPAN + x as usize % SPAN
    }

    pub fn len(&self) -> usize {
        self.draft.adjacency.len()
    }

    #[inline]
    pub fn cell(&self, room: RoomId) -> Cell {
        self.draft[room].at.unwrap_or_default()
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Option<RoomId> {
        Some(self.cell_rooms[Self::grid_index(cell)]).filter(|&room| room != EMPTY_CELL).map(|room| RoomId(room.into()))
    }

    #[inline]
    pub fn neighbour(&self, room: RoomId, side: Side) -> Option<RoomId> {
        self.at(beside(self.cell(room), side))
    }

    /// The exits that a room will need.
    #[inline]
    pub fn exits(&self, room: RoomId) -> Exits {
        let exits = self.draft.adjacency.exits(room);
        if self.is_folded && self.cell(room)[0] == 0 { exits.union(exits.mirrored()) } else { exits }
    }

    /// The rooms whose links may still change.
    pub fn changeable(&self) -> RoomSet {
        RoomSet::first(self.len()) - self.fixed
    }

    /// Adds an empty room in a free cell.
    pub fn add(&mut self, cell: Cell) -> RoomId {
        let room = self.draft.add(Some(cell));
        self.cell_rooms[Self::grid_index(cell)] = room.index() as u8;
        room
    }

    /// Adds an empty room in the free cell beside another, and links the two.
    pub fn attach(&mut self, room: RoomId, side: Side) -> RoomId {
        let new = self.add(beside(self.cell(room), side));
        self.draft.adjacency.connect(room, side, new);
        new
    }

    /// Moves a room to a free cell. The caller must update its links.
    pub fn relocate(&mut self, room: RoomId, cell: Cell) {
        let old = self.cell(room);
        self.cell_rooms[Self::grid_index(old)] = EMPTY_CELL;
        self.cell_rooms[Self::grid_index(cell)] = room.index() as u8;
        self.draft[room].at = Some(cell);
    }
}
