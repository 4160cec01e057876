//! Which things are never worse for being carried, open or lit, and which triggers are never worse for firing early.
//!
//! Such things are called plain, and the others sensitive. A search need not try to drop or close what is plain.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{relevance::Relevance, target::Target};
use crate::model::{
    Amount, Condition, DoorState, Effect, FlagId, Hideable, Hook, ItemId, ItemKind, Test, Trigger, TriggerCause,
    TriggerId, UseTarget, Whereabouts, World, vocabulary::Verb,
};

#[derive(Clone, Default)]
pub(super) struct Sensitivity {
    things: FxHashSet<UseTarget>,
    flags: FxHashSet<FlagId>,
    /// The plain things that a trigger may refuse to let the player take or open.
    guarded: FxHashSet<UseTarget>,
    /// The triggers that fire only on a command that has no other use.
    optional: FxHashSet<TriggerId>,
    benign: FxHashSet<TriggerId>,
    has_general_effects: bool,
    is_darkness_tested: bool,
}

fn meanings<'a>(world: &'a World, trigger: &'a Trigger) -> impl Iterator<Item = Verb> + 'a {
    trigger.cause.verbs().iter().map(|&verb| world[verb].meaning)
}

impl Sensitivity {
    pub fn of(world: &World, relevance: &Relevance<'_>, target: &Target) -> Self {
        let has_general_effects = world.hooked(Hook::Verb(Verb::Any)).iter().any(|&id| world[id].has_effects());
        let mut this = Self { has_general_effects, ..Self::default() };
        this.find_optional(world, relevance);
        for &id in &relevance.triggers {
            this.mark_conditions(world, id);
            this.mark_nouns(world, relevance, &world[id]);
        }
        for place in &world.places {
            place.rules.tests.iter().for_each(|&test| this.mark(world, test, test.expected));
        }
        for &test in world.places.iter().flat_map(|place| place.rules.darkness.iter().flatten()) {
            this.mark(world, test, !test.expected && !this.is_darkness_tested);
        }
        this.mark_items(world, relevance, target);
        this.things.extend(world.rooms.iter().flat_map(|room| &room.hatches).copied().map(UseTarget::Door));
        this.find_benign(world, relevance);
        this
    }

    pub fn is_sensitive(&self, thing: UseTarget) -> bool {
        self.things.contains(&thing)
    }

    /// Whether a thing is plain, and no trigger can refuse to let the player take or open it.
    pub fn is_free(&self, thing: UseTarget) -> bool {
        !self.is_sensitive(thing) && !self.guarded.contains(&thing)
    }

    /// Whether a trigger loses nothing by firing as soon as it can.
    pub fn is_benign(&self, trigger: TriggerId) -> bool {
        self.benign.contains(&trigger)
    }

    pub fn has_sensitive_doors(&self) -> bool {
        self.things.iter().any(|thing| thing.door().is_some())
    }

    fn find_optional(&mut self, world: &World, relevance: &Relevance<'_>) {
        // How many triggers each verb has, with each noun and in all.
        let (mut by_noun, mut by_verb) = (FxHashMap::<_, usize>::default(), FxHashMap::<_, usize>::default());
        for trigger in relevance.triggers.iter().map(|&id| &world[id]) {
            let TriggerCause::Verbs { noun, .. } = &trigger.cause else { continue };
            for verb in meanings(world, trigger).collect::<FxHashSet<_>>() {
                *by_noun.entry((verb, noun.as_deref())).or_default() += 1;
                *by_verb.entry(verb).or_default() += 1;
            }
        }
        let is_general_with_noun = by_verb.get(&Verb::Any) != by_noun.get(&(Verb::Any, None));
        let is_hooked = |verb| by_verb.contains_key(&verb) || is_general_with_noun;
        let is_optional = |&id: &TriggerId| {
            let trigger = &world[id];
            let is_alone = || world.triggers_on(&trigger.cause).all(|it| it == id || !world[it].has_effects());
            match &trigger.cause {
                TriggerCause::Use { .. } => is_alone() && !is_hooked(Verb::Use),
                TriggerCause::Talk { .. } => is_alone() && !is_hooked(Verb::Talk),
                TriggerCause::Say(_) => is_alone(),
                // While the trigger is not ready, the character may accept the item as a plain gift.
                TriggerCause::Give { to, .. } => {
                    is_alone() && !is_hooked(Verb::Give) && (world[*to].keeps || !trigger.has_conditions())
                }
                TriggerCause::Verbs { noun, .. } => meanings(world, trigger).all(|verb| {
                    let rivals = noun.as_deref().map_or(by_verb[&verb], |noun| {
                        by_noun[&(verb, Some(noun))] + by_noun.get(&(verb, None)).unwrap_or(&0)
                    });
                    !verb.has_own_effect() && verb != Verb::Any && !is_general_with_noun && rivals == 1
                }),
                _ => false,
            }
        };
        self.optional = relevance.triggers.iter().copied().filter(is_optional).collect();
    }

    /// `is_helpful` says whether the player is never worse off while the test's condition is true.
    fn mark(&mut self, world: &World, test: Test, is_helpful: bool) {
        match &world[test.condition] {
            Condition::Flag(_) | Condition::Lit(_) | Condition::ItemIn(_, Whereabouts::Player | Whereabouts::Here)
                if is_helpful => {}
            Condition::Flag(flag) => _ = self.flags.insert(*flag),
            Condition::Dark(_) => self.is_darkness_tested = true,
            Condition::Openness(things, _) => self.things.extend(things.iter()),
            Condition::Hidden(_) => {}
            condition => self.things.extend(condition.items().into_iter().map(UseTarget::Item)),
        }
    }

    fn mark_named(&mut self, world: &World, name: &str) {
        self.things.extend(world.items_named(name).iter().copied().map(UseTarget::Item));
    }

    fn mark_conditions(&mut self, world: &World, id: TriggerId) {
        let trigger = &world[id];
        let is_optional = self.optional.contains(&id);
        let only_hinders = trigger.refuses && !trigger.has_effects() && !self.has_general_effects;
        for &test in &trigger.tests {
            self.mark(world, test, if only_hinders { !test.expected } else { is_optional && test.expected });
        }
        if !is_optional || only_hinders {
            self.flags.extend(trigger.flags_needed());
            trigger.needs.iter().for_each(|name| self.mark_named(world, name));
        }
    }

    /// Marks what a trigger for a built-in action is about.
    fn mark_nouns(&mut self, world: &World, relevance: &Relevance<'_>, trigger: &Trigger) {
        use Verb::*;
        let TriggerCause::Verbs { noun, .. } = &trigger.cause else { return };
        let doors = || world.door_ids().map(UseTarget::Door);
        for verb in meanings(world, trigger) {
            let handles_lids = matches!(verb, Open | Close | Lock | Unlock);
            let handles_items = matches!(
                verb,
                Take | Drop | Destroy | Put | Give | Wear | Remove | Light | Extinguish | Eat | Drink | Heal | Hit
            );
            if !handles_lids && !handles_items && verb != Any {
                continue;
            }
            let named = trigger.cause.targets().flat_map(|name| {
                let items = world.items_named(name).iter().copied().map(UseTarget::Item);
                items.chain(relevance.use_targets_named(name).iter().copied())
            });
            if trigger.has_effects() { &mut self.things } else { &mut self.guarded }.extend(named);
            if noun.is_none() && trigger.has_effects() && verb != Any {
                self.things.extend(world.item_ids().map(UseTarget::Item).chain(doors().filter(|_| handles_lids)));
            }
        }
    }

    fn mark_items(&mut self, world: &World, relevance: &Relevance<'_>, target: &Target) {
        // Carrying these may end a phase, or the game, too soon.
        let early = world.game.phases.len().saturating_sub(1);
        let endpoints = world.game.phases[..early].iter().filter_map(|phase| phase.endpoint.as_ref());
        let goals = world.game.objectives().filter(|_| matches!(target, Target::FullScore));
        endpoints.chain(goals).flat_map(|objective| &objective.items).for_each(|name| self.mark_named(world, name));
        // Which copy is carried decides which is used up.
        for name in world.triggers.iter().flat_map(|trigger| &trigger.consumes) {
            if world.items_named(name).windows(2).any(|pair| world[pair[0]].first_copy != world[pair[1]].first_copy) {
                self.mark_named(world, name);
            }
        }
        let mut gifts: Vec<ItemId> = world.triggers.iter().flat_map(|trigger| &trigger.gives).copied().collect();
        for effect in &world.effects {
            match effect {
                Effect::Hide(things, true) => {
                    self.things.extend(things.iter().filter_map(|it| it.item()).map(UseTarget::Item))
                }
                Effect::MoveItems(items, Whereabouts::Player) => gifts.extend(items.iter()),
                _ => {}
            }
        }
        self.things.extend(relevance.lamps.iter().filter(|_| self.is_darkness_tested).copied().map(UseTarget::Item));
        let items = || world.item_ids().map(UseTarget::Item);
        // A gift lands on the floor if the player's hands are full, so any load can matter.
        let is_heavy = |&gift: &ItemId| self.is_sensitive(UseTarget::Item(gift)) && world[gift].weight.is_positive();
        let weight: Amount =
            world.item_ids().filter(|&item| world.is_portable(item)).map(|item| world[item].weight).sum();
        if weight > world.game.carry_limit && gifts.iter().any(is_heavy) {
            self.things.extend(items());
        }
        // A container can hide or move what is sensitive.
        if self.things.iter().any(|thing| thing.item().is_some()) {
            self.things
                .extend(items().filter(|thing| thing.item().is_some_and(|item| world[item].container.is_some())));
        }
    }

    fn find_benign(&mut self, world: &World, relevance: &Relevance<'_>) {
        // What some effect undoes may have to be done late.
        let (mut flags, mut things, mut hidden) =
            (self.flags.clone(), self.things.clone(), FxHashSet::<Hideable>::default());
        for effect in &world.effects {
            match effect {
                Effect::Flag(flag, false) => _ = flags.insert(*flag),
                Effect::Openness(shut, DoorState::Closed | DoorState::Locked) => things.extend(shut.iter()),
                Effect::MoveItems(items, _) => things.extend(items.iter().copied().map(UseTarget::Item)),
                Effect::Hide(all, true) => hidden.extend(all.iter()),
                _ => {}
            }
        }
        hidden.extend(
            world.conditions.iter().flat_map(|it| if let Condition::Hidden(all) = it { &all[..] } else { &[] }),
        );
        let mut uses = FxHashMap::<&str, usize>::default();
        let tested = world.conditions.iter().flat_map(Condition::items).map(|item| world[item].label.name.as_str());
        let wanted = world.game.objectives().flat_map(|objective| &objective.items).map(String::as_str);
        let named = relevance.triggers.iter().flat_map(|&id| world[id].names().collect::<FxHashSet<_>>());
        named.chain(tested).chain(wanted).for_each(|name| *uses.entry(name).or_default() += 1);

        let is_plain_item =
            |item: ItemId| self.is_free(UseTarget::Item(item)) && !things.contains(&UseTarget::Item(item));
        let is_spare = |name: &String| {
            let has_no_other_use = |&item: &ItemId| {
                is_plain_item(item)
                    && world[item].kind == ItemKind::Plain
                    && !world[item].has_state()
                    && !relevance.lamps.contains(&item)
            };
            uses.get(name.as_str()) == Some(&1) && world.items_named(name).iter().all(has_no_other_use)
        };
        let is_gain = |effect: &Effect| match effect {
            Effect::Flag(flag, true) => !flags.contains(flag),
            Effect::Openness(all, DoorState::Open) | Effect::Unlock(all) => all.iter().all(|it| !things.contains(it)),
            Effect::Hide(all, false) => all.iter().all(|it| match *it {
                Hideable::Item(item) => !hidden.contains(it) && is_plain_item(item),
                Hideable::Passage(_) => {
                    !hidden.contains(it) && !world.verbs.iter().any(|verb| matches!(verb.meaning, Verb::Move(_)))
                }
                Hideable::Character(_) => false,
            }),
            _ => false,
        };
        let is_benign = |&id: &TriggerId| {
            let trigger = &world[id];
            let mut doors = trigger.opens.iter().flat_map(|code| world.doors_with(code));
            trigger.has_effects()
                && !self.has_general_effects
                && !trigger.repeats
                && trigger.ends.is_none()
                && trigger.score >= 0
                && trigger.meters.is_nothing()
                && trigger.cause.item().is_none_or(|name| {
                    world
                        .items_named(name)
                        .iter()
                        .all(|&it| world[it].fixed || (is_plain_item(it) && world.is_portable(it)))
                })
                && trigger.consumes.iter().all(is_spare)
                && trigger.sets.iter().all(|flag| !flags.contains(flag))
                && doors.all(|&door| !things.contains(&UseTarget::Door(door)))
                && trigger
                    .rewards()
                    .all(|item| is_plain_item(item) && world.is_portable(item) && !world[item].is_hidden)
                && world.effects_of(id).all(is_gain)
        };
        self.benign = self.optional.iter().copied().filter(is_benign).collect();
    }
}
