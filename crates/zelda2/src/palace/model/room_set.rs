use std::ops::{BitAnd, BitOr, Sub};

use roomwright_core::graph::RoomId;

/// A set of a palace's rooms, with one bit for each room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct RoomSet(u128);

impl RoomSet {
    pub const EMPTY: Self = Self(0);

    /// The rooms with ids below `count`.
    #[inline]
    pub const fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    #[inline]
    pub const fn with(self, room: RoomId) -> Self {
        Self(self.0 | 1 << room.index())
    }

    /// Like [`with`](Self::with) if `is_in`, without a branch.
    #[inline]
    pub const fn with_if(self, room: RoomId, is_in: bool) -> Self {
        Self(self.0 | (is_in as u128) << room.index())
    }

    #[inline]
    pub const fn without(self, room: RoomId) -> Self {
        Self(self.0 & !(1 << room.index()))
    }

    #[inline]
    pub const fn insert(&mut self, room: RoomId) {
        *self = self.with(room);
    }

    #[inline]
    pub const fn contains(self, room: RoomId) -> bool {
        self.0 >> room.index() & 1 == 1
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Lowest first.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = RoomId> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let lowest = (rest != 0).then(|| RoomId(rest.trailing_zeros() as usize))?;
            rest &= rest - 1;
            Some(lowest)
        })
    }
}

impl FromIterator<RoomId> for RoomSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = RoomId>>(rooms: I) -> Self {
        rooms.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl BitOr for RoomSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for RoomSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for RoomSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
