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
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Style {
    /// The original palace.
    Vanilla,
    /// The original palace's rooms, with new links.
    Shuffled,
    /// Grown outward room by room: branching, with many dead ends.
    Sequential,
    /// The path of a random walk: a compact cluster with many loops.
    #[default]
    RandomWalk,
    /// Wide and shallow like the original palaces, with the boss far in.
    VanillaWeighted,
    /// Rings of rooms, climbed from the entrance at the bottom to the boss at the top.
    Tower,
    /// Symmetric about the entrance.
    Mirror,
    /// Rooms joined wherever exits match, without regard to geometry.
    Reconstructed,
    /// Like reconstructed, with long loops and no drops or plain dead ends.
    Loopy,
    /// Each exit leads anywhere, so turning back rarely returns the player to the previous room.
    Chaos,
}

impl Style {
    /// Whether a palace is made of its original rooms, whatever the filters say.
    pub const fn uses_original_rooms(self) -> bool {
        matches!(self, Self::Vanilla | Self::Shuffled)
    }

    /// Whether each door and elevator leads back to the room that the player came from.
    pub(crate) const fn links_lead_back(self) -> bool {
        !matches!(self, Self::Chaos)
    }

    /// Whether the end boss's room may lead on into the palace.
    pub(crate) const fn may_continue_after_boss(self) -> bool {
        !self.uses_original_rooms() && !matches!(self, Self::Tower)
    }

    /// Whether the player must never meet a boss from its right. Two styles drop this rule in the Great Palace.
    pub(crate) const fn guards_bosses(self, palace_number: u8) -> bool {
        palace_number != crate::game::GREAT_PALACE || !matches!(self, Self::Loopy | Self::Chaos)
    }
}
