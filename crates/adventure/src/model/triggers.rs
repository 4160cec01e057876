//! Triggers: when they fire, under which conditions, and what they do.

use std::sync::Arc;

use super::{
    Amount, CharacterId, EffectId, EndingId, FlagId, ItemId, Meters, Origin, RoomId, Test, VerbId, World,
    vocabulary::Verb,
};

/// What fires a trigger. Things are given by name, so that any copy works.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the fields read as the command does")]
pub enum TriggerCause {
    /// `use ITEM`, or `use ITEM on` an item, a character or a door.
    Use { item: String, on: Option<String> },
    /// `give ITEM to CHARACTER`
    Give { item: String, to: CharacterId },
    /// `talk to CHARACTER`, or `ask CHARACTER about TOPIC`.
    Talk { to: CharacterId, about: Option<String> },
    /// The character's death.
    Defeat(CharacterId),
    /// One of the verbs. A noun that is `None` stands for anything or nothing.
    Verbs { verbs: Vec<VerbId>, noun: Option<String>, second: Option<String> },
    /// Saying or typing these normalised words.
    Say(String),
    /// Walking into one of these rooms.
    Enter(Arc<[RoomId]>),
    /// Walking out of one of these rooms.
    Leave(Arc<[RoomId]>),
    /// So many turns after a flag was set, or after the start.
    Turns { count: u32, since: Option<FlagId> },
}

impl TriggerCause {
    /// Describes the cause with a gerund: "giving the coin to Ann".
    pub(crate) fn describe(&self, world: &World) -> String {
        let name = |who: &CharacterId| &world[*who].label.name;
        let room = |rooms: &[RoomId]| rooms.first().map_or("a room", |&room| &world.room_label(room).name);
        match self {
            Self::Use { item, on: None } => format!("using the {item}"),
            Self::Use { item, on: Some(target) } => format!("using the {item} on the {target}"),
            Self::Give { item, to } => format!("giving the {item} to {}", name(to)),
            Self::Talk { to, about: None } => format!("talking to {}", name(to)),
            Self::Talk { to, about: Some(topic) } => format!("asking {} about {topic}", name(to)),
            Self::Defeat(who) => format!("defeating {}", name(who)),
            Self::Verbs { verbs, noun, second } => {
                let verb = &world[verbs[0]];
                let noun = noun.iter().map(|noun| format!(" {noun}"));
                let second = second.iter().map(|second| format!(" {} {second}", verb.meaning.preposition()));
                let nouns: String = noun.chain(second).collect();
                match verb.meaning {
                    Verb::Any if nouns.is_empty() => "doing anything".into(),
                    Verb::Any => format!("doing anything to the{nouns}"),
                    _ => format!("typing \"{}{nouns}\"", verb.phrase),
                }
            }
            Self::Say(words) => format!("saying \"{words}\""),
            Self::Enter(rooms) => format!("entering {}", room(rooms)),
            Self::Leave(rooms) => format!("leaving {}", room(rooms)),
            Self::Turns { count, since: None } => format!("reaching turn {count}"),
            Self::Turns { count, since: Some(flag) } => format!("reaching turn {count} after `{}`", world[*flag]),
        }
    }

    /// Whether the trigger answers a command, and not a walk, a death or the passing of turns.
    pub(crate) fn is_a_command(&self) -> bool {
        !matches!(self, Self::Defeat(_) | Self::Enter(_) | Self::Leave(_) | Self::Turns { .. })
    }

    /// The character that is given something, talked to or defeated.
    pub(crate) fn character(&self) -> Option<CharacterId> {
        match *self {
            Self::Give { to: who, .. } | Self::Talk { to: who, .. } | Self::Defeat(who) => Some(who),
            _ => None,
        }
    }

    /// The name of the item that is used or given.
    pub(crate) fn item(&self) -> Option<&str> {
        if let Self::Use { item, .. } | Self::Give { item, .. } = self { Some(item) } else { None }
    }

    /// The names of what the item is used on, or of the verb's nouns.
    pub(crate) fn targets(&self) -> impl Iterator<Item = &str> + Clone {
        let names = match self {
            Self::Use { on, .. } => [on.as_deref(), None],
            Self::Verbs { noun, second, .. } => [noun.as_deref(), second.as_deref()],
            _ => [None; 2],
        };
        names.into_iter().flatten()
    }

    pub(crate) fn verbs(&self) -> &[VerbId] {
        if let Self::Verbs { verbs, .. } = self { verbs } else { &[] }
    }
}

/// A rule of the game. A trigger with effects fires once, unless it `repeats`. One with only text always repeats.
#[derive(Clone, Debug)]
pub struct Trigger {
    /// What fires the trigger.
    pub cause: TriggerCause,
    /// The only room in which the trigger works.
    pub room: Option<RoomId>,
    /// The names of items that must be carried.
    pub needs: Vec<String>,
    /// The flags that must be set.
    pub after: Vec<FlagId>,
    /// The other conditions, from `if` and `unless`.
    pub tests: Vec<Test>,
    /// What the player reads.
    pub text: Option<String>,
    /// What the player reads while a condition is not met.
    pub otherwise: Option<String>,
    /// The names of the items that are used up.
    pub consumes: Vec<String>,
    /// The items that the player gets.
    pub gives: Vec<ItemId>,
    /// The items that appear in the room.
    pub reveals: Vec<ItemId>,
    /// The code of the doors that are unlocked and opened.
    pub opens: Option<String>,
    /// The flags that the trigger sets.
    pub sets: Vec<FlagId>,
    /// What is added to the player's meters.
    pub meters: Meters,
    /// The other changes, from `then`.
    pub effects: Vec<EffectId>,
    /// The points that the player gets, the first time.
    pub score: i32,
    /// The ending with which the game ends.
    pub ends: Option<EndingId>,
    /// Whether the trigger fires instead of the player's action.
    pub refuses: bool,
    /// Whether the trigger can fire again.
    pub repeats: bool,
    /// Whether the topic is unlisted, and needs its whole name.
    pub is_secret: bool,
    pub(crate) origin: Origin,
}

impl Trigger {
    /// Whether the trigger does more than show text.
    pub fn has_effects(&self) -> bool {
        let lists = [self.consumes.len(), self.gives.len(), self.reveals.len(), self.sets.len(), self.effects.len()];
        lists != [0; 5] || self.opens.is_some() || !self.meters.is_nothing() || self.score != 0 || self.ends.is_some()
    }

    /// Whether the trigger has effects, or keeps the player from an action.
    pub(crate) fn affects_play(&self) -> bool {
        self.has_effects() || self.refuses
    }

    /// Whether the trigger does anything but add to what the player has.
    pub(crate) fn may_do_harm(&self) -> bool {
        let changes = [self.consumes.len(), self.effects.len()];
        changes != [0; 2] || !self.meters.is_nothing() || self.ends.is_some() || self.score < 0 || self.repeats
    }

    pub(crate) fn refuses_only_once(&self) -> bool {
        self.refuses && !self.repeats && self.ends.is_none() && !self.is_fatal()
    }

    pub(crate) fn has_conditions(&self) -> bool {
        self.room.is_some() || [self.needs.len(), self.after.len(), self.tests.len()] != [0; 3]
    }

    /// The flags of `after` and `since`.
    pub(crate) fn flags_needed(&self) -> impl Iterator<Item = FlagId> {
        let since = if let TriggerCause::Turns { since, .. } = self.cause { since } else { None };
        self.after.iter().copied().chain(since)
    }

    /// The rooms in which the trigger's conditions are tested; `None` stands for any room.
    pub(crate) fn rooms(&self) -> Vec<Option<RoomId>> {
        match &self.cause {
            TriggerCause::Enter(rooms) | TriggerCause::Leave(rooms) => {
                rooms.iter().copied().map(Some).filter(|&room| self.room.is_none() || room == self.room).collect()
            }
            _ => vec![self.room],
        }
    }

    /// Whether the trigger kills even a player whose meters are full.
    pub(crate) fn is_fatal(&self) -> bool {
        self.ends.is_none() && self.meters.named().iter().any(|(_, change)| *change <= -Amount::ONE)
    }

    /// The names of everything that must be in reach.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.cause.item().into_iter().chain(self.cause.targets()).chain(self.needs.iter().map(String::as_str))
    }

    /// The items that the trigger gives or reveals.
    pub(crate) fn rewards(&self) -> impl Iterator<Item = ItemId> {
        self.gives.iter().chain(&self.reveals).copied()
    }
}
