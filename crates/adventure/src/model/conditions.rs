//! What triggers, passages and descriptions can test, and what triggers can change.

use std::sync::Arc;

use super::{
    CharacterId, ConditionId, CounterId, DoorState, FlagId, Hideable, ItemId, Origin, RoomId, UseTarget, World,
};

/// Where an item or a character is, or is moved to. A move goes to the first of several rooms or containers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Whereabouts {
    /// With the player.
    Player,
    /// In the player's room. For a condition, that includes what the player carries.
    Here,
    /// Out of the game.
    Nowhere,
    /// In one of these rooms.
    Rooms(Arc<[RoomId]>),
    /// In or on one of these containers.
    Containers(Arc<[ItemId]>),
    /// With this character.
    Character(CharacterId),
}

/// Something that is true or false in play. Of several things with one name, any will do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    /// The flag is set.
    Flag(FlagId),
    /// The counter is from the first number to the second.
    Counter(CounterId, i32, i32),
    /// An item is there.
    ItemIn(Arc<[ItemId]>, Whereabouts),
    /// The character is there.
    CharacterIn(CharacterId, Whereabouts),
    /// A door or a container is in this state. What is locked is also closed.
    Openness(Arc<[UseTarget]>, DoorState),
    /// The player wears an item.
    Worn(Arc<[ItemId]>),
    /// An item gives light.
    Lit(Arc<[ItemId]>),
    /// Something is hidden.
    Hidden(Arc<[Hideable]>),
    /// The character is dead.
    Dead(CharacterId),
    /// The player is in one of these rooms.
    Room(Arc<[RoomId]>),
    /// Whether the player is in the dark.
    Dark(bool),
}

impl Condition {
    /// Whether the condition can change when only the player moves.
    pub(crate) fn depends_on_room(&self) -> bool {
        use Whereabouts::Here;
        matches!(self, Self::Room(_) | Self::Dark(_) | Self::ItemIn(_, Here) | Self::CharacterIn(_, Here))
    }

    /// The items that the condition is about.
    pub(crate) fn items(&self) -> Vec<ItemId> {
        match self {
            Self::ItemIn(items, Whereabouts::Containers(containers)) => [&items[..], &containers[..]].concat(),
            Self::ItemIn(items, _) | Self::Worn(items) | Self::Lit(items) => items.to_vec(),
            Self::Openness(things, _) => things.iter().filter_map(|thing| thing.item()).collect(),
            _ => Vec::new(),
        }
    }
}

/// A condition, and whether it must be true (`if`) or false (`unless`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Test {
    pub condition: ConditionId,
    pub expected: bool,
}

impl Test {
    pub(crate) fn negated(self) -> Self {
        Self { expected: !self.expected, ..self }
    }

    /// What the test asks for, as a clause: "the flag `lit` is set".
    pub(crate) fn describe(self, world: &World) -> String {
        let is = if self.expected { "is" } else { "is not" };
        let first_item = |items: &[ItemId]| items.first().map_or("item", |&item| &world[item].label.name);
        let first_room = |rooms: &[RoomId]| rooms.first().map_or("a room", |&room| &world.room_label(room).name);
        let place = |place: &Whereabouts| match place {
            Whereabouts::Player => "carried".into(),
            Whereabouts::Here => "here".into(),
            Whereabouts::Nowhere => "out of the game".into(),
            Whereabouts::Rooms(rooms) => format!("in {}", first_room(rooms)),
            Whereabouts::Containers(containers) => format!("in or on the {}", first_item(containers)),
            Whereabouts::Character(who) => format!("with {}", world[*who].label.name),
        };
        match &world[self.condition] {
            Condition::Flag(flag) => format!("the flag `{}` {is} set", world[*flag]),
            &Condition::Counter(counter, min, max) => {
                let range = match (min, max) {
                    _ if min == max => min.to_string(),
                    (i32::MIN, _) => format!("at most {max}"),
                    (_, i32::MAX) => format!("at least {min}"),
                    _ => format!("from {min} to {max}"),
                };
                format!("the counter `{}` {is} {range}", world[counter].name)
            }
            Condition::ItemIn(items, at) => format!("the {} {is} {}", first_item(items), place(at)),
            Condition::CharacterIn(who, at) => format!("{} {is} {}", world[*who].label.name, place(at)),
            Condition::Openness(things, state) => {
                format!("the {} {is} {}", things.first().map_or("door", |thing| thing.name(world)), state.name())
            }
            Condition::Worn(items) => format!("the {} {is} worn", first_item(items)),
            Condition::Lit(items) => format!("the {} {is} lit", first_item(items)),
            Condition::Hidden(things) => {
                format!("the {} {is} hidden", things.first().map_or("thing", |thing| thing.name(world)))
            }
            Condition::Dead(who) => format!("{} {is} dead", world[*who].label.name),
            Condition::Room(rooms) => format!("the player {is} in {}", first_room(rooms)),
            Condition::Dark(dark) => format!("it is {}", if *dark == self.expected { "dark" } else { "not dark" }),
        }
    }
}

/// One change that a trigger makes. It applies to all the things with one name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Sets the flag, or clears it.
    Flag(FlagId, bool),
    /// Adds to the counter.
    Add(CounterId, i32),
    /// Gives the counter a value.
    Assign(CounterId, i32),
    /// Opens or locks doors and containers, or closes those that are open.
    Openness(Arc<[UseTarget]>, DoorState),
    /// Unlocks the doors and containers that are locked.
    Unlock(Arc<[UseTarget]>),
    /// Lights items, or puts them out.
    Light(Arc<[ItemId]>, bool),
    /// Moves items.
    MoveItems(Arc<[ItemId]>, Whereabouts),
    /// Moves a character.
    MoveCharacter(CharacterId, Whereabouts),
    /// Moves the player.
    MovePlayer(RoomId),
    /// Hides things, or shows them.
    Hide(Arc<[Hideable]>, bool),
}

impl Effect {
    /// The doors and containers that the effect unlocks.
    pub(crate) fn unlocked(&self) -> &[UseTarget] {
        if let Self::Openness(things, DoorState::Open) | Self::Unlock(things) = self { things } else { &[] }
    }
}

/// A description that is shown only while its tests pass.
#[derive(Clone, Debug)]
pub struct ConditionalText {
    /// The description that it replaces; `None` for both `short` and `look`.
    pub key: Option<&'static str>,
    /// When it is shown.
    pub tests: Vec<Test>,
    /// What the player reads.
    pub text: String,
}

/// A whole number within bounds, which triggers change.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Counter {
    pub name: String,
    pub min: i32,
    pub max: i32,
    pub start: i32,
}

/// A way in which a trigger ends the game.
#[derive(Clone, Debug)]
pub struct Ending {
    /// The name that triggers use.
    pub name: String,
    /// Whether the player has won.
    pub is_won: bool,
    /// What the player reads.
    pub text: Option<String>,
    pub(crate) origin: Origin,
}
