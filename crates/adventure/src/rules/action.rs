use serde::{Deserialize, Serialize};

use super::Death;
use crate::model::{
    Amount, CharacterId, DoorId, ExitId, FlagId, ItemId, PlaceId, RoomId, TriggerId, UseTarget, VerbId, World,
};

/// What a testing command changes. It takes no turn, and fires no trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TestStep {
    /// Puts the player in a room.
    Goto(RoomId),
    /// Gives the player an item.
    Fetch(ItemId),
    /// Sets or clears a flag.
    Flag(FlagId, bool),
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
    /// Opens a container, unlocking it if need be.
    OpenItem(ItemId),
    /// Closes a container.
    CloseItem(ItemId),
    /// Closes and locks a container with a key.
    LockItem(ItemId, ItemId),
    /// Unlocks a container with a key.
    UnlockItem(ItemId, ItemId),
    /// Puts an item in or on a container.
    Put(ItemId, ItemId),
    /// Puts clothes on.
    Wear(ItemId),
    /// Takes clothes off.
    Remove(ItemId),
    /// Switches a light on or off.
    Switch(ItemId, bool),
    /// Says the words of a trigger.
    Say(TriggerId),
    /// A verb with up to two nouns, which does nothing but fire triggers.
    Do(VerbId, Option<UseTarget>, Option<UseTarget>),
    /// A testing command.
    Test(TestStep),
}

/// These take a door or a container. A character has no lid, so the action is then to do nothing.
impl Action {
    fn on_lid(thing: UseTarget, of_door: impl Fn(DoorId) -> Self, of_item: impl Fn(ItemId) -> Self) -> Self {
        thing.door().map(of_door).or(thing.item().map(of_item)).unwrap_or(Self::Linger)
    }

    pub(crate) fn opening(thing: UseTarget) -> Self {
        Self::on_lid(thing, Self::Open, Self::OpenItem)
    }

    pub(crate) fn closing(thing: UseTarget) -> Self {
        Self::on_lid(thing, Self::Close, Self::CloseItem)
    }

    pub(crate) fn locking(thing: UseTarget, key: ItemId) -> Self {
        Self::on_lid(thing, |door| Self::Lock(door, key), |item| Self::LockItem(item, key))
    }

    pub(crate) fn unlocking(thing: UseTarget, key: ItemId) -> Self {
        Self::on_lid(thing, |door| Self::Unlock(door, key), |item| Self::UnlockItem(item, key))
    }
}

impl Action {
    /// Whether timers count the action, if it does something. Calling is free, so that wandering never costs a turn.
    pub(crate) fn takes_turn(self) -> bool {
        !matches!(self, Self::Call(_) | Self::Linger | Self::Test(_))
    }

    /// The character that the action involves, who then does not wander in this turn.
    pub(crate) fn addressee(self) -> Option<CharacterId> {
        match self {
            Self::Give(_, who) | Self::Hit(who, _) | Self::Talk(who, _) | Self::Call(who) => Some(who),
            Self::Use(_, target) => target?.character(),
            Self::Do(_, noun, second) => [noun, second].into_iter().flatten().find_map(UseTarget::character),
            _ => None,
        }
    }

    /// Whether all its ids exist in the world. Only an action from a saved game can fail this.
    pub(crate) fn belongs_to(self, world: &World) -> bool {
        let exists = |thing: UseTarget| match thing {
            UseTarget::Item(item) => item.index() < world.items.len(),
            UseTarget::Character(who) => who.index() < world.characters.len(),
            UseTarget::Door(door) => door.index() < world.doors.len(),
        };
        let has_own_ids = match self {
            Self::Go(exit) => exit.index() < world.exits.len(),
            Self::Talk(_, Some(trigger)) | Self::Say(trigger) => trigger.index() < world.triggers.len(),
            Self::Do(verb, ..) => verb.index() < world.verbs.len(),
            Self::Call(who) => exists(UseTarget::Character(who)),
            Self::Test(TestStep::Goto(room)) => room.index() < world.rooms.len(),
            Self::Test(TestStep::Fetch(item)) => exists(UseTarget::Item(item)),
            Self::Test(TestStep::Flag(flag, _)) => flag.index() < world.flags.len(),
            _ => true,
        };
        has_own_ids && self.wording(world).1.into_iter().flatten().all(exists)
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
    Opened(UseTarget),
    Closed(UseTarget),
    Locked(UseTarget, ItemId),
    Unlocked(UseTarget, ItemId),
    /// The item, and its container.
    Put(ItemId, ItemId),
    Wore(ItemId),
    TookOff(ItemId),
    Switched(ItemId, bool),
    Fired(TriggerId),
    Scored(i32),
    /// The player was moved to this room.
    Transported(RoomId),
    /// A testing command set or cleared a flag.
    Flagged(FlagId, bool),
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
    Lost,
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
    Locked(UseTarget),
    /// The thing is already in this state, such as "open" or "lit".
    Already(UseTarget, &'static str),
    NoLock(UseTarget),
    WrongKey(UseTarget, ItemId),
    InsideItself(ItemId),
    AlreadyThere(ItemId),
    NotWorn(ItemId),
    Unwearable(ItemId),
    /// The conditions of this door or opening are not met.
    Barred(PlaceId),
    /// A trigger stopped the action on its way, and has said why.
    Stopped,
    /// A trigger's condition is not met.
    NotYet(TriggerId),
    NothingHappens,
    Silent(CharacterId),
    OutOfCallRange,
}
