use serde::{Deserialize, Serialize};

/// A way to lay a palace out.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    schemars::JsonSchema,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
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

impl Style {
    /// Whether a palace is made of its original rooms, whatever the filters say.
    pub const fn uses_original_rooms(self) -> bool {
        matches!(self, Self::Vanilla | Self::Shuffled)
    }

    /// Whether the end boss's room may lead on into the palace.
    pub(crate) const fn may_continue_after_boss(self) -> bool {
        !self.uses_original_rooms() && !matches!(self, Self::Tower)
    }

    /// Whether bosses are never met from their right. In the Great Palace, two styles give that up.
    pub(crate) const fn guards_bosses(self, palace_number: u8) -> bool {
        palace_number != crate::game::GREAT_PALACE || !matches!(self, Self::Loopy | Self::Chaos)
    }
}
