//! An easier game that has few enough states to search them all. If it cannot be won, neither can the real game.
//!
//! It runs the real rules, on a copy of the world in which plain items weigh nothing. Plain things are taken, opened
//! and lit on sight, spare food goes into meters that have no top, and benign triggers fire as soon as they can.

use std::{collections::VecDeque, ops::Add};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::{paths::Passability, relevance::Relevance, sensitivity::Sensitivity, target::Target};
use crate::{
    model::{
        Amount, CharacterId, DoorState, Effect, Hook, ItemId, Meters, Objective, RoomId, TriggerCause, TriggerId,
        UseTarget, World, vocabulary::Verb,
    },
    rules::{Action, Death, Event, ItemLocation, State, Status, rooms_in_call_range},
};

/// The meters with which a state has been reached, apart from those that are no better than others.
type Front = SmallVec<[Meters; 1]>;

/// What the search of the easier game found.
pub(super) enum Outlook {
    /// No play reaches the target. The player met these deaths while trying.
    Hopeless(Vec<Death>),
    Open,
    OutOfBudget,
}

/// A state, whose own meters are zero, and the meters without a top.
#[derive(Clone)]
pub(super) struct Node {
    pub state: State,
    pub meters: Meters,
    /// If it is kept: each action so far, with the state before it.
    pub history: Option<Vec<(State, Action)>>,
}

impl Node {
    pub fn new(state: State, meters: Meters) -> Self {
        Self { state, meters, history: None }
    }

    fn record(&mut self, action: Action) {
        self.history.iter_mut().for_each(|history| history.push((self.state.clone(), action)));
    }
}

#[derive(Clone)]
pub(super) struct EasyGame {
    pub world: World,
    sensitivity: Sensitivity,
    benign: Vec<TriggerId>,
    /// The other triggers that can change the course of play.
    deliberate: Vec<TriggerId>,
    pools_food: bool,
    /// The most that the meters and all food together can hold.
    pub fullest: Meters,
    /// The wanderers whose room within their range makes no difference.
    followers: Vec<CharacterId>,
    /// What earlier searches have proven lost, and the deaths that they met.
    lost: FxHashMap<State, Front>,
    deaths: Vec<Death>,
}

impl EasyGame {
    pub fn new(real: &World, relevance: &Relevance<'_>, target: &Target) -> Self {
        let (mut world, sensitivity) = (real.clone(), Sensitivity::of(real, relevance, target));
        for item in real.item_ids().filter(|&item| real.is_portable(item)) {
            if !sensitivity.is_sensitive(UseTarget::Item(item)) {
                world.items[item.index()].weight = Amount::ZERO;
            }
        }
        if !target.accepts_goal() {
            // Here the player holds everything, so a goal with items would end the game too soon. Without rules, so
            // would any goal, since walks then pass through its room.
            let is_too_soon = |goal: &mut Objective| !goal.items.is_empty() || !real.indexes.has_rules;
            world.game.goal.take_if(is_too_soon);
            world.game.phases.last_mut().and_then(|last| last.endpoint.take_if(is_too_soon));
        }
        let is_moved =
            |who| real.effects.iter().any(|it| matches!(it, Effect::MoveCharacter(moved, _) if *moved == who));
        let follows =
            |&who: &CharacterId| real[who].range.is_some() && !is_moved(who) && !sensitivity.has_sensitive_doors();
        let (benign, deliberate) = relevance.triggers.iter().partition(|&&id| sensitivity.is_benign(id));
        Self {
            fullest: real.items.iter().filter_map(|item| item.meter_gains()).fold(Meters::FULL, Meters::with_gains_of),
            followers: real.character_ids().filter(follows).collect(),
            pools_food: true,
            lost: FxHashMap::default(),
            deaths: Vec::new(),
            world,
            sensitivity,
            benign,
            deliberate,
        }
    }

    /// The same game, in which food must be carried and eaten, and the meters have their top.
    pub fn with_real_food(self) -> Self {
        Self { pools_food: false, fullest: Meters::FULL, ..self }
    }

    /// The same game, in which the player chooses where to get a trigger's items.
    pub fn with_deliberate_rewards(mut self) -> Self {
        let has_rewards = |id: &mut TriggerId| self.world[*id].rewards().next().is_some();
        self.deliberate.extend(self.benign.extract_if(.., has_rewards));
        self
    }

    /// Whether an item can be carried, and is never worse for that.
    pub fn is_plain(&self, item: ItemId) -> bool {
        self.world.is_portable(item) && !self.sensitivity.is_sensitive(UseTarget::Item(item))
    }

    /// Searches every state that follows from a real one, expanding at most `budget`. Also returns how many it did.
    pub fn search(
        &mut self,
        relevance: &Relevance<'_>,
        target: &Target,
        start: &State,
        budget: usize,
    ) -> (Outlook, usize) {
        let mut start = Node::new(start.clone(), start.meters);
        start.state.weigh(&self.world);
        self.collect(relevance, &mut start, true);
        let (mut seen, mut queue) = (IndexMap::<State, Front, FxBuildHasher>::default(), VecDeque::new());
        let (mut arrivals, mut expanded) = (vec![start], 0);
        loop {
            for Node { mut state, meters, .. } in arrivals.drain(..) {
                match state.status {
                    _ if target.is_met(&self.world, &state) => return (Outlook::Open, expanded),
                    Status::Playing => state.meters = Meters::default(),
                    Status::Dead(death) if !self.deaths.contains(&death) => self.deaths.push(death),
                    _ => {}
                }
                let is_covered = |front: &Front| front.iter().any(|known| known.covers(meters));
                if state.status == Status::Playing
                    && (self.lost.is_empty() || !self.lost.get(&state).is_some_and(is_covered))
                {
                    let entry = seen.entry(state);
                    let (index, front) = (entry.index(), entry.or_default());
                    if !is_covered(front) {
                        front.retain(|known| !meters.covers(*known));
                        front.push(meters);
                        queue.push_back((index, meters));
                    }
                }
            }
            let Some((index, meters)) = queue.pop_front() else { break };
            if expanded == budget {
                return (Outlook::OutOfBudget, expanded);
            }
            if let Some((state, _)) = seen.get_index(index).filter(|(_, front)| front.contains(&meters)) {
                expanded += 1;
                for action in self.actions(relevance, state) {
                    let mut next = Node::new(state.clone(), meters);
                    if let Some((_, has_acted)) = self.act(&mut next, action) {
                        self.collect(relevance, &mut next, has_acted);
                        arrivals.push(next);
                    }
                }
            }
        }
        seen.into_iter().for_each(|(state, front)| self.lost.entry(state).or_default().extend(front));
        (Outlook::Hopeless(self.deaths.clone()), expanded)
    }

    /// The actions worth trying. `None` stands for handling a plain thing, which only lets a turn pass.
    pub fn actions(&self, relevance: &Relevance<'_>, state: &State) -> Vec<Option<Action>> {
        let (is_counting, mut state) = (self.is_counting(state), state.clone());
        self.call_followers(&mut state);
        let triggers = if is_counting { &relevance.triggers } else { &self.deliberate };
        let is_wanted = |item| relevance.matters(item) || self.sensitivity.is_sensitive(UseTarget::Item(item));
        let actions = state.choices(&self.world, triggers, is_wanted).into_iter();
        actions
            .filter(|&action| self.is_useful(relevance, action))
            .map(Some)
            .chain(is_counting.then_some(None))
            .collect()
    }

    /// Returns the change to the meters, and whether more happened than a walk; `None` if nothing happened.
    pub fn act(&self, node: &mut Node, action: Option<Action>) -> Option<(Meters, bool)> {
        let (homes, mut events) = (self.call_followers(&mut node.state), Vec::new());
        let change = self.perform(node, action, &mut events);
        Self::send_home(&mut node.state, &homes);
        (action.is_none() || !events.is_empty()).then_some((change, !matches!(events[..], [Event::Moved(_)])))
    }

    fn is_counting(&self, state: &State) -> bool {
        self.world.indexes.timers.iter().any(|&id| self.world[id].has_effects() && state.is_counting(&self.world, id))
    }

    /// Brings the followers that would come if called, and returns where they were.
    fn call_followers(&self, state: &mut State) -> Vec<(CharacterId, Option<RoomId>)> {
        let would_come = |&who: &CharacterId| rooms_in_call_range(&self.world, state, who).contains(&state.room);
        let (near, here): (Vec<_>, _) = (self.followers.iter().copied().filter(would_come).collect(), state.room);
        near.into_iter().map(|who| (who, state.characters[who.index()].room.replace(here))).collect()
    }

    fn send_home(state: &mut State, homes: &[(CharacterId, Option<RoomId>)]) {
        for &(who, home) in homes {
            let room = &mut state.characters[who.index()].room;
            *room = room.and(home);
        }
    }

    /// Whether an item is food or the like, which goes into the meters as soon as it is found.
    pub fn is_pooled(&self, relevance: &Relevance<'_>, item: ItemId) -> bool {
        let world = &self.world;
        self.pools_food
            && world[item].meter_gains().is_some()
            && !relevance.is_named(world, item)
            && !world[item].has_state()
            && !relevance.lamps.contains(&item)
            && !self.sensitivity.is_sensitive(UseTarget::Item(item))
    }

    fn is_useful(&self, relevance: &Relevance<'_>, action: Action) -> bool {
        let world = &self.world;
        let noun = || action.wording(world).1[0];
        let is_sensitive = || noun().is_some_and(|thing| self.sensitivity.is_sensitive(thing));
        let is_hooked = |verb| world.hooked(Hook::Verb(verb)).iter().any(|&id| world[id].has_effects());
        match action {
            Action::Go(_) | Action::Use(..) | Action::Say(_) | Action::Do(..) | Action::Talk(..) => true,
            Action::Call(who) => !self.followers.contains(&who),
            Action::Hit(who, _) => relevance.enemies.contains(&who) || is_hooked(Verb::Hit),
            Action::Consume(item) => !self.is_pooled(relevance, item),
            Action::Give(item, to) => {
                let gift = || TriggerCause::Give { item: world[item].label.name.clone(), to };
                is_sensitive() || (relevance.is_named(world, item) && world.triggers_on(&gift()).next().is_some())
            }
            Action::Take(_) | Action::Switch(_, true) => noun().is_some_and(|thing| !self.sensitivity.is_free(thing)),
            Action::Open(_) | Action::OpenItem(_) | Action::Unlock(..) | Action::UnlockItem(..) => {
                noun().is_some_and(|thing| !self.sensitivity.is_free(thing))
            }
            Action::Wait => is_hooked(Verb::Wait),
            Action::Fall => is_hooked(Verb::Fall),
            Action::Die => is_hooked(Verb::Die),
            _ => is_sensitive(),
        }
    }

    /// Performs an action, or lets a turn pass. Returns the change to the meters, which keep what is above their top.
    fn perform(&self, node: &mut Node, action: Option<Action>, events: &mut Vec<Event>) -> Meters {
        let world = &self.world;
        node.state.meters = node.meters.changed_by(Meters::default());
        action.into_iter().for_each(|action| node.record(action));
        match action {
            Some(action) => _ = node.state.perform(world, action, events),
            None => node.state.pass_turn(world, events),
        }
        let changes = events.iter().filter_map(|event| match *event {
            Event::Moved(_) | Event::Waited => Some(world.game.toll()),
            Event::Fired(trigger) => Some(world[trigger].meters),
            Event::StruckBack(who) => Some(Meters { health: -world[who].damage, ..Meters::default() }),
            Event::Consumed(item) => world[item].meter_gains(),
            _ => None,
        });
        let change = changes.fold(Meters::default(), Meters::add);
        node.meters = node.meters.with_change(change, self.fullest);
        change
    }

    /// Does everything that needs no choice. Where walking is free, that includes the rooms around.
    pub fn collect(&self, relevance: &Relevance<'_>, node: &mut Node, has_acted: bool) {
        let is_walking_free = !relevance.is_timed && !self.is_counting(&node.state);
        let mut has_changed = self.collect_here(relevance, node) || has_acted;
        while has_changed && is_walking_free && node.state.status == Status::Playing {
            let passability = Passability::new(&self.world, relevance, &node.state);
            let (here, returns, rooms) = (node.state.room, passability.returns(), passability.paths(None).rooms);
            has_changed = false;
            for room in rooms.into_iter().filter(|&room| returns(room)) {
                node.state.room = room;
                has_changed |= self.collect_here(relevance, node);
                if node.state.status != Status::Playing {
                    return;
                }
            }
            node.state.room = here;
        }
        if node.state.status == Status::Playing {
            self.perform(node, Some(Action::Linger), &mut Vec::new());
        }
    }

    /// Returns whether anything changed.
    fn collect_here(&self, relevance: &Relevance<'_>, node: &mut Node) -> bool {
        let (homes, mut has_changed) = (self.call_followers(&mut node.state), false);
        while node.state.status == Status::Playing && (self.gather(relevance, node) || self.fire_benign(node)) {
            has_changed = true;
        }
        Self::send_home(&mut node.state, &homes);
        has_changed
    }

    /// Takes, opens and lights the plain things in reach. Returns whether anything changed.
    fn gather(&self, relevance: &Relevance<'_>, node: &mut Node) -> bool {
        let world = &self.world;
        let mut things = node.state.things_in_reach(world);
        for who in node.state.characters_here(world) {
            let offered =
                node.state.items_with(world, who).into_iter().filter(|&item| world.lets_player_take(who, item));
            things.extend(offered.filter(|&item| world.is_portable(item)).map(UseTarget::Item));
        }
        let mut has_changed = false;
        for thing in things.into_iter().filter(|&thing| self.sensitivity.is_free(thing)) {
            let lid = node.state.openness(thing).filter(|&lid| lid != DoorState::Open);
            if lid.is_some_and(|lid| lid == DoorState::Closed || node.state.key_for(world, thing).is_some()) {
                node.record(Action::opening(thing));
                node.state.set_openness(thing, DoorState::Open);
                has_changed = true;
            }
            let Some(item) = thing.item().filter(|&item| relevance.matters(item)) else { continue };
            if world[item].is_switched() && !node.state.is_lit(item) {
                node.record(Action::Switch(item, true));
                node.state.set_lit(item, true);
                has_changed = true;
            }
            if world.is_portable(item) && self.is_pooled(relevance, item) {
                node.record(Action::Take(item));
                node.meters = node.meters.with_gains_of(world[item].meter_gains().unwrap_or_default());
                node.state.put(world, item, ItemLocation::Gone);
                has_changed = true;
            } else if !node.state.carries(item) && world.is_portable(item) && node.state.has_room_for(world, item) {
                node.record(Action::Take(item));
                node.state.put(world, item, ItemLocation::Carried);
                has_changed = true;
            }
        }
        has_changed
    }

    /// Returns whether a trigger fired.
    fn fire_benign(&self, node: &mut Node) -> bool {
        if self.is_counting(&node.state) {
            return false;
        }
        let (actions, before) = (node.state.commands_for(&self.world, &self.benign), node.state.fired.len());
        actions.into_iter().any(|action| {
            self.perform(node, Some(action), &mut Vec::new());
            node.state.fired.len() > before
        })
    }
}
