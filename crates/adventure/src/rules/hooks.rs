//! Which triggers with `verbs` an action concerns.

use smallvec::{SmallVec, smallvec};

use super::{Action, State};
use crate::model::{
    Hook, ItemKind, TriggerCause, TriggerId, UseTarget, World,
    vocabulary::Verb::{self, *},
};

pub(crate) type Triggers = SmallVec<[TriggerId; 4]>;

/// An action as a command: the verbs that can mean it, and its two nouns.
type Wording = (SmallVec<[Verb; 3]>, [Option<UseTarget>; 2]);

impl Action {
    pub(crate) fn wording(self, world: &World) -> Wording {
        use UseTarget::{Character, Door, Item};
        let one = |verb, noun| (smallvec![verb], [Some(noun), None]);
        let two = |verb, noun, second| (smallvec![verb], [Some(noun), Some(second)]);
        match self {
            Self::Go(exit) => {
                let verbs = [Go].into_iter().chain(world[exit].direction.map(Move));
                (verbs.collect(), [world[exit].door.map(Door), None])
            }
            Self::Take(item) => one(Take, Item(item)),
            Self::Drop(item) => one(Drop, Item(item)),
            Self::Destroy(item) => one(Destroy, Item(item)),
            Self::Consume(item) => (smallvec![Eat, Drink, Heal], [Some(Item(item)), None]),
            Self::Give(item, who) => two(Give, Item(item), Character(who)),
            Self::Hit(who, item) => two(Hit, Character(who), Item(item)),
            Self::Open(door) => one(Open, Door(door)),
            Self::Close(door) => one(Close, Door(door)),
            Self::Lock(door, key) => two(Lock, Door(door), Item(key)),
            Self::Unlock(door, key) => two(Unlock, Door(door), Item(key)),
            Self::OpenItem(item) => one(Open, Item(item)),
            Self::CloseItem(item) => one(Close, Item(item)),
            Self::LockItem(item, key) => two(Lock, Item(item), Item(key)),
            Self::UnlockItem(item, key) => two(Unlock, Item(item), Item(key)),
            Self::Put(item, container) => two(Put, Item(item), Item(container)),
            Self::Wear(item) => one(Wear, Item(item)),
            Self::Remove(item) => one(Remove, Item(item)),
            Self::Switch(item, is_on) => one(if is_on { Light } else { Extinguish }, Item(item)),
            Self::Use(item, target) => (smallvec![Use], [Some(Item(item)), target]),
            Self::Talk(who, _) => one(Talk, Character(who)),
            Self::Do(verb, noun, second) => (smallvec![world[verb].meaning], [noun, second]),
            // The right words are not an attempt that a trigger on `say` should answer.
            Self::Say(_) => (smallvec![Any], [None; 2]),
            Self::Wait => (smallvec![Wait], [None; 2]),
            Self::Fall => (smallvec![Fall], [None; 2]),
            Self::Die => (smallvec![Die], [None; 2]),
            Self::Call(_) | Self::Linger | Self::Test(_) => Default::default(),
        }
    }
}

impl World {
    /// The triggers whose verbs and nouns fit an action, in order, whatever their conditions.
    pub(crate) fn verb_triggers(&self, action: Action) -> Triggers {
        if !self.has_hooks() {
            return Triggers::new();
        }
        let (mut verbs, nouns) = action.wording(self);
        verbs.extend(verbs.first().is_some_and(|verb| verb.is_covered_by_any()).then_some(Any));
        let is_named = |name: &Option<String>, thing: Option<UseTarget>| {
            name.as_deref().is_none_or(|name| thing.is_some_and(|thing| thing.name(self) == name))
        };
        let fits = |&id: &TriggerId| matches!(&self[id].cause, TriggerCause::Verbs { noun, second, .. } if is_named(noun, nouns[0]) && is_named(second, nouns[1]));
        let mut triggers: Triggers =
            verbs.iter().flat_map(|&verb| self.hooked(Hook::Verb(verb))).copied().filter(fits).collect();
        triggers.sort_unstable();
        triggers.dedup();
        triggers
    }

    /// Whether a trigger is one for `any` verb.
    pub(crate) fn is_for_any_verb(&self, trigger: TriggerId) -> bool {
        self[trigger].cause.verbs().iter().any(|&verb| self[verb].meaning == Any)
    }
}

/// How the triggers with `verbs` would answer an action.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Response {
    /// No trigger fires, and none has an `otherwise`.
    Silent,
    /// A trigger for `any` verb fires: instead of the action, or after it.
    General { refuses: bool },
    /// A trigger for this verb fires or gives its `otherwise`: instead of the action, or after it.
    Specific { refuses: bool },
}

impl State {
    /// The triggers that an action concerns. [`Action::Do`] is no way round a built-in action and its rules.
    pub(crate) fn concerned(&self, world: &World, action: Action) -> Triggers {
        let mut triggers = world.verb_triggers(action);
        if let Action::Do(verb, noun, second) = action {
            let verb = world[verb].meaning;
            if self.is_built_in(world, verb, noun, second)
                || (noun.is_none() && (verb.needs_noun() || second.is_some()))
            {
                triggers.clear();
            } else if self.is_built_in(world, verb, noun, None) {
                triggers.retain(|id| matches!(&world[*id].cause, TriggerCause::Verbs { second: Some(_), .. }));
            }
        } else if !triggers.is_empty() && !matches!(action, Action::Say(_)) {
            // An action on a thing of the wrong kind is an attempt, and so is left to `Action::Do`.
            let (verbs, [noun, second]) = action.wording(world);
            triggers.retain(|_| self.is_built_in(world, verbs[0], noun, second));
        }
        triggers
    }

    /// Whether a verb means a built-in action with these nouns, even if that action is impossible just now.
    fn is_built_in(&self, world: &World, verb: Verb, noun: Option<UseTarget>, second: Option<UseTarget>) -> bool {
        let [item, tool] = [noun, second].map(|thing| thing.and_then(UseTarget::item).map(|item| &world[item]));
        let is_portable = item.is_some_and(|item| !item.fixed);
        let has_lid = noun.is_some_and(|thing| self.openness(thing).is_some());
        let second_is = |is_right: bool| second.is_none() || is_right;
        match verb {
            Go | Wait | Fall | Die => true,
            Move(way) => self.exits(world).any(|exit| world[exit].direction == Some(way)),
            Lock | Unlock => {
                let code = noun.and_then(|thing| world.code_of(thing));
                code.is_some() && second_is(tool.is_some_and(|key| key.code() == code))
            }
            Put => is_portable && second_is(tool.is_some_and(|it| it.container.is_some())),
            Give => is_portable && second_is(second.and_then(UseTarget::character).is_some()),
            Hit => {
                noun.and_then(UseTarget::character).is_some_and(|who| !world[who].invulnerable)
                    && second_is(tool.is_some_and(|it| matches!(it.kind, ItemKind::Weapon(_))))
            }
            Use => item.is_some(),
            _ if second.is_some() => false,
            Take | Drop | Destroy => is_portable,
            Eat | Drink | Heal => is_portable && item.is_some_and(|item| item.meter_gains().is_some()),
            Open | Close => has_lid,
            Wear | Remove => item.is_some_and(|item| item.is_wearable),
            Light | Extinguish => item.is_some_and(|item| item.is_switched()),
            Talk => noun.and_then(UseTarget::character).is_some(),
            _ => false,
        }
    }

    pub(crate) fn response_to(&self, world: &World, action: Action) -> Response {
        let triggers = self.concerned(world, action);
        let ready = triggers.iter().copied().filter(|&id| self.is_ready(world, id, self.room));
        let (general, specific): (Triggers, Triggers) = ready.partition(|&id| world.is_for_any_verb(id));
        let refuses = general.iter().chain(&specific).any(|&id| world[id].refuses);
        let has_excuse = |&id: &TriggerId| world[id].otherwise.is_some() && !self.is_spent(world, id);
        match () {
            () if !specific.is_empty() => Response::Specific { refuses },
            () if triggers.iter().any(has_excuse) => Response::Specific { refuses: true },
            () if !general.is_empty() => Response::General { refuses },
            () => Response::Silent,
        }
    }
}
