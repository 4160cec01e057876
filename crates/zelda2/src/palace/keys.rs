//! Whether a palace's own small keys are enough for its locked doors.

use roomwright_core::graph::{Abilities, DeadEnd, RoomId};

use super::{
    model::Palace,
    options::Options,
    proof::{BUDGET, Demands, PalaceGraph},
};
use crate::pool::Locks;

/// Whether the careful player reaches the items and gets past the boss, without the magic key or Fairy at any door.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KeyVerdict {
    /// They do, in whatever order they open doors.
    Enough,
    /// They may not.
    Short(KeyShortage),
    /// There are too many orders to try.
    Unknown,
}

/// One way to miss an item or the boss.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyShortage {
    /// The player's abilities.
    pub abilities: Abilities,
    /// The room of the item or the boss.
    pub goal: RoomId,
    /// The rooms whose doors the player spends every key on, in order.
    pub opened: Vec<RoomId>,
    /// The rooms whose doors are then still locked. It is empty if more keys would not help.
    pub locked: Vec<RoomId>,
}

/// A palace's keys and doors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keys {
    /// How many small keys it holds, with those that bosses leave.
    pub keys: usize,
    /// How many locked doors it has.
    pub doors: usize,
    /// Whether they are enough.
    pub verdict: KeyVerdict,
}

impl Palace {
    /// Counts its small keys against its locked doors. The options say which abilities the palace may ask for.
    pub fn keys(&self, options: &Options) -> Keys {
        let Locks { keys, doors } = self.locks();
        let demands = Demands { may_need_magic: false, ..options.demands(self.number, self.style) };
        Keys { keys, doors, verdict: self.key_verdict(demands) }
    }

    pub(super) fn key_verdict(&self, demands: Demands) -> KeyVerdict {
        let rooms = |doors: Vec<u8>| doors.into_iter().map(|door| RoomId(door.into())).collect();
        match self.prove(true, |input| PalaceGraph::new(input).dead_end(demands, &mut { BUDGET })) {
            Ok(None) => KeyVerdict::Enough,
            Ok(Some(DeadEnd { abilities, goal, opened, locked, .. })) => {
                let (goal, opened, locked) = (RoomId(goal.into()), rooms(opened), rooms(locked));
                KeyVerdict::Short(KeyShortage { abilities, goal, opened, locked })
            }
            Err(_) => KeyVerdict::Unknown,
        }
    }
}
