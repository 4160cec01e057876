use std::fmt;

use serde::{Deserialize, Serialize};

/// A way to lay a palace out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Style {
    /// The original palace.
    Vanilla,
    /// The original palace's rooms, linked anew.
    Shuffled,
    /// Grown outward room by room: branching, with many dead ends.
    Sequential,
    /// The trail of a wander: a compact clump with many loops.
    #[default]
    RandomWalk,
    /// Wide and shallow like the original palaces, with the boss far in.
    VanillaWeighted,
    /// Rings of rooms, climbed from the entrance at the foot to the boss on top.
    Tower,
    /// Symmetric about the entrance.
    Mirror,
    /// Rooms joined wherever exits match, without regard to geometry.
    Reconstructed,
    /// Like reconstructed, with long loops and no drops or plain dead ends.
    Loopy,
    /// Each exit leads anywhere, so turning round seldom takes you back.
    Chaos,
}

impl fmt::Display for Style {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}
