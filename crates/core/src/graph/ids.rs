//! The ids of rooms, links, places and steps. They are distinct types, so that one cannot be passed for the other.
//!
//! An id can index any slice or vector, and is serialised as a plain number.

use std::{
    fmt,
    ops::{Index, IndexMut},
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

macro_rules! id_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
        #[serde(transparent)]
        pub struct $name(pub usize);

        impl $name {
            /// The id as a number, counted from 0.
            #[inline]
            pub const fn index(self) -> usize {
                self.0
            }

            /// The first `count` ids, in order.
            #[inline]
            pub fn all(count: usize) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
                (0..count).map(Self)
            }

            /// Pairs each item with its id, like [`Iterator::enumerate`].
            #[inline]
            pub fn enumerate<T>(items: impl IntoIterator<Item = T>) -> impl Iterator<Item = (Self, T)> {
                items.into_iter().enumerate().map(|(index, item)| (Self(index), item))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }

        index_with!($name, [T]);
        index_with!($name, Vec<T>);
    };
}

macro_rules! index_with {
    ($id:ident, $list:ty) => {
        impl<T> Index<$id> for $list {
            type Output = T;

            #[inline]
            fn index(&self, id: $id) -> &T {
                &self[id.0]
            }
        }

        impl<T> IndexMut<$id> for $list {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut T {
                &mut self[id.0]
            }
        }
    };
}

id_type! {
    /// An index into a list of rooms.
    RoomId
}

id_type! {
    /// An index into a list of links.
    LinkId
}

id_type! {
    /// A place of a [`PlaceGraph`](super::PlaceGraph).
    PlaceId
}

id_type! {
    /// An index into the steps of a [`PlaceGraph`](super::PlaceGraph).
    StepId
}
