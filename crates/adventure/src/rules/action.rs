use serde::{Deserialize, Serialize};

use super::Death;
use crate::model::{Amount, CharacterId, DoorId, ExitId, ItemId, RoomId, TriggerId, World};

/// Something that an item can be used on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum UseTarget {
    Item(ItemId),
    Character(CharacterId),
    Door(DoorId),
}

impl UseTarget {
    pub(crate) fn name(self, world: &World) -> &str {
        match self {
            Self::Item(item) => &world[item].label.name,
            Self::Character(character) => &world[character].label.name,
            Self::Door(door) => &world[world[door].place].label.name,
        }
    }
}

/// One thing that the player does. Commands are parsed into these, and the solver searches over them.
///
/// Saved games hold them in this serialised form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// Takes an exit, unlocking and opening its door if need be.
    Go(ExitId),
    /// Takes an item from the room, or from a character in it.
    Take(ItemId),
    /// Puts a carried item down.
    Drop(ItemId),
    /// Destroys an item permanently.
    Destroy(ItemId),
    /// Eats, drinks or heals with an item.
    Consume(ItemId),
    /// Offers an item to a character.
    Give(ItemId, CharacterId),
    /// Hits a character with a weapon.
    Hit(CharacterId, ItemId),
    /// Opens a door, unlocking it if need be.
    Open(DoorId),
    /// Closes a door.
    Close(DoorId),
    /// Closes and locks a door with a key.
    Lock(DoorId, ItemId),
    /// Unlocks a door with a key.
    Unlock(DoorId, ItemId),
    /// Uses an item, by itself or on something.
    Use(ItemId, Option<UseTarget>),
    /// Talks to a character, about the topic of a trigger if one is given.
    Talk(CharacterId, Option<TriggerId>),
    /// Makes a wandering character come to the player.
    Call(CharacterId),
    /// Lets as much time pass as a move takes.
    Wait,
    /// Halves the player's health.
    Fall,
    /// Kills the player.
    Die,
    /// Changes nothing, as looking does, but gives characters their turn.
    Linger,
}

impl Action {
    /// The character that the action involves, who then does not wander in this turn.
    pub(crate) fn addressee(self) -> Option<CharacterId> {
        match self {
            Self::Give(_, who) | Self::Hit(who, _) | Self::Talk(who, _) | Self::Call(who) => Some(who),
            Self::Use(_, Some(UseTarget::Character(who))) => Some(who),
            _ => None,
        }
    }

    /// Whether all its ids exist in the world. Only an action from a saved game can fail this.
    pub(crate) fn belongs_to(self, world: &World) -> bool {
        let item = |id: ItemId| id.index() < world.items.len();
        let character = |id: CharacterId| id.index() < world.characters.len();
        let door = |id: DoorId| id.index() < world.doors.len();
        match self {
            Self::Go(exit) => exit.index() < world.exits.len(),
            Self::Take(it) | Self::Drop(it) | Self::Destroy(it) | Self::Consume(it) | Self::Use(it, None) => item(it),
            Self::Give(it, who) | Self::Hit(who, it) | Self::Use(it, Some(UseTarget::Character(who))) => {
                item(it) && character(who)
            }
            Self::Open(way) | Self::Close(way) => door(way),
            Self::Lock(way, it) | Self::Unlock(way, it) | Self::Use(it, Some(UseTarget::Door(way))) => {
                door(way) && item(it)
            }
            Self::Use(it, Some(UseTarget::Item(other))) => item(it) && item(other),
            Self::Talk(who, topic) => character(who) && topic.is_none_or(|topic| topic.index() < world.triggers.len()),
            Self::Call(who) => character(who),
            Self::Wait | Self::Fall | Self::Die | Self::Linger => true,
        }
    }
}

/// Something that happened, which the player is told about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Moved(ExitId),
    Took(ItemId, Option<CharacterId>),
    Dropped(ItemId),
    Destroyed(ItemId),
    Consumed(ItemId),
    Gave(ItemId, CharacterId),
    Struck(CharacterId, ItemId),
    StruckBack(CharacterId),
    Defeated(CharacterId),
    Opened(DoorId),
    Closed(DoorId),
    Locked(DoorId, ItemId),
    Unlocked(DoorId, ItemId),
    Fired(TriggerId),
    Received(ItemId),
    Appeared(ItemId),
    Came(CharacterId),
    Wandered(CharacterId, ExitId),
    Waited,
    Fell,
    /// The phase with this number ended, in this room.
    PhaseEnded(usize, RoomId),
    Died(Death),
    Won,
}

/// Why an action was not carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// The game is over, possibly because of the first part of this action.
    Over,
    OutOfReach,
    AlreadyCarried(ItemId),
    NotCarried(ItemId),
    Fixed(ItemId),
    /// The item, and by how much it would pass the limit.
    TooHeavy(ItemId, Amount),
    Kept(CharacterId, ItemId),
    Unwanted(CharacterId, ItemId),
    Inedible(ItemId),
    NoWeapon(ItemId),
    Invulnerable(CharacterId),
    Locked(DoorId),
    /// The door is already in this state: "open", "closed", "locked" or "unlocked".
    Already(DoorId, &'static str),
    NoLock(DoorId),
    WrongKey(DoorId, ItemId),
    /// A trigger's condition is not met.
    NotYet(TriggerId),
    NothingHappens,
    Silent(CharacterId),
    OutOfCallRange,
}
