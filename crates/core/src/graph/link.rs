//! Links between rooms, and the sides that they leave by.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::ids::{LinkId, RoomId};

/// A side of a room, as its map is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Side {
    Left,
    Right,
    Up,
    Down,
}

impl Side {
    /// All four sides, in the order of their discriminants.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The opposite side, by which the neighbouring room is entered.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The side after a horizontal flip.
    #[inline]
    pub const fn mirrored(self) -> Self {
        if self.is_horizontal() { self.opposite() } else { self }
    }

    /// Whether it is left or right.
    #[inline]
    pub const fn is_horizontal(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// The step to the neighbouring cell, with y upward.
    #[inline]
    pub const fn step(self) -> [i32; 2] {
        [[-1, 0], [1, 0], [0, 1], [0, -1]][self as usize]
    }
}

impl std::fmt::Display for Side {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        serde::Serialize::serialize(self, formatter)
    }
}

/// A one-way connection from one room to another. A door that works both ways is two links.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// The room that the link leaves.
    pub from: RoomId,
    /// The room that the link enters.
    pub to: RoomId,
    /// The side that the link leaves by, if rooms have sides. It arrives on the opposite side.
    pub side: Option<Side>,
    /// Whether the link is a fall. The player cannot turn back after a fall.
    pub falls: bool,
}

impl Link {
    /// A link that has no side and is not a fall.
    pub const fn new(from: RoomId, to: RoomId) -> Self {
        Self { from, to, side: None, falls: false }
    }

    /// Sets the side that the link leaves by.
    pub const fn leaving(self, side: Side) -> Self {
        Self { side: Some(side), ..self }
    }
}

/// A link, and the link that leads back through the same opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinkPair {
    /// The link with the lower id.
    pub link: LinkId,
    /// The link back; `None` if the opening is one-way.
    pub back: Option<LinkId>,
}

/// Pairs each link with its reverse link, if both have the same `key`. A fall is never paired.
pub(crate) fn pair_links<K: Copy + Eq + Hash>(links: &[Link], key: impl Fn(LinkId) -> K) -> Vec<LinkPair> {
    let mut pairs: Vec<LinkPair> = Vec::new();
    let mut unpaired = FxHashMap::<_, Vec<usize>>::default();
    for (id, link) in LinkId::enumerate(links) {
        if !link.falls {
            let reverse = (link.to, link.from, link.side.map(Side::opposite), key(id));
            if let Some(pair) = unpaired.get_mut(&reverse).and_then(Vec::pop) {
                pairs[pair].back = Some(id);
                continue;
            }
            unpaired.entry((link.from, link.to, link.side, key(id))).or_default().push(pairs.len());
        }
        pairs.push(LinkPair { link: id, back: None });
    }
    pairs
}
