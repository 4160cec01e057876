use std::ops::{BitAnd, BitOr, Sub};

use super::Node;

/// Some of a palace's rooms, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct NodeSet(u128);

impl NodeSet {
    pub const EMPTY: Self = Self(0);

    #[inline]
    pub const fn with(self, node: Node) -> Self {
        Self(self.0 | 1 << node)
    }

    #[inline]
    pub const fn without(self, node: Node) -> Self {
        Self(self.0 & !(1 << node))
    }

    #[inline]
    pub const fn insert(&mut self, node: Node) {
        *self = self.with(node);
    }

    #[inline]
    pub const fn contains(self, node: Node) -> bool {
        self.0 >> node & 1 == 1
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Lowest first.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Node> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let lowest = (rest != 0).then(|| rest.trailing_zeros() as Node)?;
            rest &= rest - 1;
            Some(lowest)
        })
    }
}

impl FromIterator<Node> for NodeSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Node>>(nodes: I) -> Self {
        nodes.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl BitOr for NodeSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for NodeSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for NodeSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
