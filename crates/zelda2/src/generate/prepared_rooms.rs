//! A pool's rooms, with everything that the generator needs to know about them computed once.

use std::sync::{Arc, OnceLock};

use roomwright_core::{
    Error, Result, UNREADABLE,
    graph::{Requirement, Side},
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{
    palace::{Exclusion, RoomTrips, inner_exits},
    pool::{Exits, Group, Locks, Pool, Room, RoomRole},
};

/// A [`Piece`]'s index in its [`PreparedRooms`].
pub(crate) type PieceId = u16;

/// One record of the pool: a whole room, or one half of a segmented room.
pub(crate) struct RoomHalf {
    pub record: Arc<Room>,
    pub pool_index: usize,
    pub exits: Exits,
    pub needs: Requirement,
    pub role: RoomRole,
    pub is_drop_zone: bool,
    pub has_boss: bool,
    /// As it is, and flipped. One set uses few of a pool's rooms, so these are computed when they are first needed.
    trips: [OnceLock<Box<RoomTrips>>; 2],
}

/// What fills one cell and takes one map: a room, or both halves of a segmented room, the enabled one first.
pub(crate) struct Piece {
    pub id: PieceId,
    pub halves: SmallVec<[RoomHalf; 1]>,
    /// The exits of its halves together.
    pub exits: Exits,
    pub role: RoomRole,
    /// The id of the first piece with the same layout.
    pub layout: PieceId,
    /// The id of the first piece with the same layout and the same enemies.
    pub copy: PieceId,
    pub locks: Locks,
    pub is_drop_zone: bool,
    pub has_boss: bool,
    pub is_stub: bool,
    pub may_be_mirrored: bool,
    /// Why no palace may pick it. Only the styles that use the original rooms hold it all the same.
    pub exclusion: Option<Exclusion>,
}

impl Piece {
    pub fn first(&self) -> &RoomHalf {
        &self.halves[0]
    }

    pub fn label(&self) -> String {
        self.first().record.label(self.first().pool_index)
    }

    pub fn is_segmented(&self) -> bool {
        self.halves.len() > 1
    }

    /// Whether the `loopy` style may use it: it has no drop, and is not an ordinary dead end.
    pub fn suits_loopy(&self) -> bool {
        !self.exits.has_drop() && (self.role != RoomRole::Normal || self.exits.count() > 1)
    }

    /// The side of the room's only exit, if it has only one. With `besides_right`, a right exit is not counted.
    pub fn sole_way_in(&self, besides_right: bool) -> Option<Side> {
        let rest = if besides_right { self.exits.without(Side::Right) } else { self.exits };
        rest.sides().next().filter(|_| rest.count() == 1 && !rest.has_drop() && !self.is_segmented())
    }
}

pub(crate) struct PreparedRooms {
    pub pieces: Vec<Piece>,
    /// The enabled rooms that no palace can hold, in pool order, each with the reason.
    pub unusable: Vec<(usize, String)>,
    /// For each room of the pool, the piece that has it as either half.
    holders: Vec<Option<PieceId>>,
}

impl std::ops::Index<PieceId> for PreparedRooms {
    type Output = Piece;

    #[inline]
    fn index(&self, id: PieceId) -> &Piece {
        &self.pieces[usize::from(id)]
    }
}

impl PreparedRooms {
    pub fn new(pool: &Pool, excluded: &[String]) -> Result<Self> {
        require_valid_bytes(pool)?;
        let (rooms, linked) = (pool.rooms(), pool.linked_rooms());
        let mut layouts = FxHashMap::<&[u8], PieceId>::default();
        let mut copies = FxHashMap::<(&[u8], &[u8]), PieceId>::default();
        let mut prepared =
            Self { pieces: Vec::with_capacity(rooms.len()), unusable: Vec::new(), holders: vec![None; rooms.len()] };
        for (index, room) in rooms.iter().enumerate().filter(|(_, room)| room.enabled) {
            let halves: SmallVec<[RoomHalf; 1]> =
                [index].into_iter().chain(linked[index]).map(|half| RoomHalf::new(pool, half)).collect();
            if let Some(reason) = defect(&halves, &linked) {
                prepared.unusable.push((index, reason));
                continue;
            }
            let id = prepared.pieces.len() as PieceId;
            halves.iter().for_each(|half| prepared.holders[half.pool_index] = Some(id));
            prepared.pieces.push(Piece {
                id,
                exits: halves.iter().fold(Exits::NONE, |exits, half| exits.union(half.exits)),
                role: room.role(),
                layout: *layouts.entry(&room.sideview_data).or_insert(id),
                copy: *copies.entry((&room.sideview_data, &room.enemies)).or_insert(id),
                locks: room.locks(),
                is_drop_zone: halves.iter().any(|half| half.is_drop_zone),
                has_boss: halves.iter().any(|half| half.has_boss),
                is_stub: room.group == Group::Stubs,
                may_be_mirrored: halves.iter().all(|half| half.record.may_be_mirrored()),
                exclusion: halves.iter().find_map(|half| half.exclusion(excluded)),
                halves,
            });
        }
        Ok(prepared)
    }

    /// The piece that holds a room of the pool, as either half. The error says why there is none.
    pub fn holding(&self, pool_index: usize) -> Result<&Piece, &str> {
        self.holders[pool_index].map(|id| &self[id]).ok_or_else(|| {
            let defect = self.unusable.binary_search_by_key(&pool_index, |(index, _)| *index);
            defect.map_or("the room is not enabled", |at| &self.unusable[at].1)
        })
    }

    pub fn ids(&self) -> std::ops::Range<PieceId> {
        0..self.pieces.len() as PieceId
    }
}

impl RoomHalf {
    fn new(pool: &Pool, pool_index: usize) -> Self {
        let record = &pool.rooms()[pool_index];
        let (is_drop_zone, has_boss) = (record.is_drop_zone, record.has_boss);
        let (exits, needs, role) = (inner_exits(record), record.requirements.table(), record.role());
        Self {
            record: record.clone(),
            pool_index,
            exits,
            needs,
            role,
            is_drop_zone,
            has_boss,
            trips: Default::default(),
        }
    }

    #[inline]
    pub fn trips(&self, is_mirrored: bool) -> &RoomTrips {
        self.trips[usize::from(is_mirrored)].get_or_init(|| RoomTrips::of(&self.record, is_mirrored).into())
    }

    fn exclusion(&self, excluded: &[String]) -> Option<Exclusion> {
        if excluded.iter().any(|name| self.record.is_named(name, self.pool_index)) {
            return Some(Exclusion::Excluded);
        }
        let error = self.record.first_error().map(|(code, message)| Exclusion::Error(code, message));
        error.or_else(|| self.record.has_open_shaft().then_some(Exclusion::OpenShaft))
    }
}

/// Why no palace could be sound with this room in it.
fn defect(halves: &[RoomHalf], linked: &[Option<usize>]) -> Option<String> {
    let reason = match halves {
        _ if halves.iter().any(|half| half.exits == Exits::NONE) => "the room has no exit into the palace",
        _ if halves.iter().any(|half| half.exits.has_elevator()) && halves[0].record.elevator_screen < 0 => {
            "the room has an elevator exit, but `elevatorScreen` is -1"
        }
        [alone] => {
            return Some(format!("its other half, `{}`, is not in the pool", alone.record.linked_room_name.as_ref()?));
        }
        [_, second] if second.record.enabled => "its other half is enabled too",
        [first, second] if linked[second.pool_index] != Some(first.pool_index) => {
            "its other half is linked to a different room"
        }
        [first, second] if first.exits.sides().any(|side| second.exits.has(side)) => "its halves share an exit",
        [_, second] if second.role != RoomRole::Normal => {
            "its second half has a role, but only the first half may have one"
        }
        _ => return None,
    };
    Some(reason.into())
}

/// A palace with a room whose bytes are damaged would crash the game, so such a pool is refused.
fn require_valid_bytes(pool: &Pool) -> Result<()> {
    let mut problems = Vec::new();
    for (index, (room, _)) in pool.rooms().iter().zip(pool.live_rooms()).enumerate().filter(|(_, (_, live))| *live) {
        problems.extend(room.decode_errors().map(|(key, error)| {
            let finding = pool.finding(&UNREADABLE, index, key, format!("`{key}` cannot be decoded: {error}"));
            finding.subject(pool.label(index)).remedy("copy the complete bytes again, or disable the room")
        }));
    }
    if problems.is_empty() { Ok(()) } else { Err(Error::Unreadable(pool.in_original_file(problems))) }
}
