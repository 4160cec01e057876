//! Which tasks are tried in a state, and in what order.
//!
//! The order is a guess, led by the outlook's plan. The set is not: whenever the game can be won, some task that is
//! offered keeps it so. Tests compare that with a search of every action. A dive alone offers less, and proves no loss.

use std::cell::{Cell, RefCell};

use roomwright_core::search::Space;
use smallvec::smallvec;

use super::{
    Outlook, Passage, Paths, Relevance,
    outlook::{Fact, Plan},
    tasks::{Chance, Deed, Run, Task, distinct},
};
use crate::{
    model::{DoorState, ItemId, Meters, Objective, RoomId, World},
    rules::{Action, Death, State, Status},
};

/// How many planned steps a departure from the plan is thought to cost.
const DETOUR: u64 = 2;

#[derive(Clone)]
pub(super) struct Step {
    pub task: Task,
    delay: u64,
}

/// What went wrong on the way, to explain a search that found nothing.
#[derive(Default)]
pub(super) struct Setbacks {
    pub deaths: Vec<Death>,
    /// The first state that the outlook proved lost.
    pub dead_end: Option<State>,
}

/// Which items a search picks up first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Habit {
    /// The planned ones, nearest first.
    Frugal,
    /// The planned ones as they fall due, dropping those that are due later.
    Methodical,
    /// Whatever may be useful, too.
    Hoarding,
}

/// How much of a game a search looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// Every task that can matter, from the state with the smallest plan first.
    Complete,
    /// Depth first, as if harmless tasks were never regretted and single actions never needed.
    ///
    /// A plan may grow by being followed, as when a step brings another copy of an item or door nearer. A complete
    /// search then tries every state with a smaller plan first, and there is one for each way to strew the load about.
    Dive,
}

pub(super) struct Quest<'a> {
    pub world: &'a World,
    pub relevance: &'a Relevance<'a>,
    /// A room to get to, in place of the game's goal.
    pub visit: Option<&'a Objective>,
    pub habit: Habit,
    pub scope: Scope,
    pub expansions: Cell<u64>,
    pub setbacks: RefCell<Setbacks>,
}

impl Space for Quest<'_> {
    type State = State;
    type Step = Step;

    fn is_goal(&self, state: &State) -> bool {
        self.visit.map_or(state.status == Status::Won, |visit| state.room == visit.room)
    }

    fn steps(&self, state: &State) -> Vec<Step> {
        let (world, relevance) = (self.world, self.relevance);
        let outlook =
            Outlook::new(world, relevance, state, self.visit.or(world.game.goal.as_ref()), relevance.is_timed);
        let Some(plan) = outlook.plan() else {
            self.setbacks.borrow_mut().dead_end.get_or_insert_with(|| state.clone());
            return Vec::new();
        };
        if outlook.starvation().is_some() {
            self.note(if world.game.thirst > world.game.hunger { Death::Thirst } else { Death::Hunger });
            return Vec::new();
        }
        let passage = Passage::new(world, relevance, state);
        let returns = passage.returns();
        let mut menu =
            Menu { quest: self, state, plan: &plan, paths: passage.paths(None), returns: &returns, offers: vec![] };
        menu.fill(passage.terminus);
        let age = self.expansions.replace(self.expansions.get() + 1).min(u64::from(u32::MAX >> 1));
        let (newest_first, oldest_first) = (u64::from(u32::MAX >> 1) - age, (1 << 31) + age);
        let to_step = |offer: Offer| {
            let (cost, turn) = match self.scope {
                Scope::Dive => (0, newest_first),
                Scope::Complete if offer.is_planned => (plan.size, newest_first),
                Scope::Complete => (plan.size + DETOUR, oldest_first),
            };
            Step { task: offer.task, delay: cost << 32 | turn }
        };
        menu.into_offers().into_iter().map(to_step).collect()
    }

    fn after(&self, state: &State, step: &Step) -> Option<State> {
        let mut run = Run::new(self.world, self.relevance, state);
        run.perform(&step.task)?;
        if let Status::Dead(death) = run.state.status {
            self.note(death);
            return None;
        }
        Some(run.state)
    }

    fn delay(&self, step: &Step) -> u64 {
        step.delay
    }
}

impl Quest<'_> {
    fn note(&self, death: Death) {
        let deaths = &mut self.setbacks.borrow_mut().deaths;
        if !deaths.contains(&death) {
            deaths.push(death);
        }
    }
}

struct Offer {
    task: Task,
    is_planned: bool,
    /// Whether the player can walk back, having lost nothing.
    is_harmless: bool,
    /// Among like offers, lower goes first: mostly the distance.
    rank: u32,
}

/// The offers of one state.
struct Menu<'a> {
    quest: &'a Quest<'a>,
    state: &'a State,
    plan: &'a Plan<'a>,
    paths: Paths,
    returns: &'a dyn Fn(RoomId) -> bool,
    offers: Vec<Offer>,
}

impl Menu<'_> {
    fn fill(&mut self, terminus: Option<RoomId>) {
        let Quest { world, relevance, .. } = *self.quest;
        let state = self.state;
        let is_blocked_by_weight = self.offer_takes();
        self.offer_unlocks();
        for &trigger in &relevance.triggers {
            let is_harmless = world[trigger].consumes.is_empty() && world[trigger].meters.is_nothing();
            let is_planned = self.plans(Fact::Fire(trigger));
            for chance in Chance::to_fire(world, relevance, state, trigger) {
                self.offer(&chance.sites, Deed::Do(chance.actions), is_planned, is_harmless);
            }
        }
        self.offer_fights();
        let objective = self.plan.objective;
        if is_blocked_by_weight {
            for item in state.carried().filter(|&item| self.plan.facts.contains(&Fact::Deliver(item))) {
                self.offer(&[objective.room], Deed::Do(smallvec![Action::Drop(item)]), true, false);
            }
        }
        self.offers.retain(|offer| Some(offer.task.site) != terminus);
        let is_due = |objective: &&Objective| {
            state.has_items_for(world, objective) && self.paths.distance(objective.room).is_some()
        };
        let goal = self.quest.visit.or(world.game.goal.as_ref());
        let due: Vec<_> = goal.into_iter().chain(world.game.endpoint(state.phase)).filter(is_due).collect();
        for arrival in due {
            let is_planned = std::ptr::eq(arrival, objective);
            let wins = is_planned && self.plan.is_final;
            let task = Task::at(arrival.room, []);
            self.offers.push(Offer { task, is_planned, is_harmless: wins, rank: if wins { 0 } else { u32::MAX } });
        }
        if self.quest.scope == Scope::Complete {
            self.offer_single_actions();
        }
    }

    fn plans(&self, fact: Fact) -> bool {
        self.plan.facts.contains(&fact)
    }

    /// Offers a deed at its nearest site, and at the others where a one-way link could make the choice matter.
    fn offer(&mut self, sites: &[RoomId], deed: Deed, is_planned: bool, is_harmless: bool) {
        let reachable =
            sites.iter().filter_map(|&site| Some((!(self.returns)(site), self.paths.distance(site)?, site)));
        let mut reachable: Vec<_> = reachable.collect();
        reachable.sort_unstable();
        if self.quest.relevance.must_roam() || self.quest.relevance.entrances.is_empty() {
            reachable.truncate(1);
        }
        for (index, (is_one_way, distance, site)) in reachable.into_iter().enumerate() {
            self.offers.push(Offer {
                task: Task { site, deed: deed.clone() },
                is_planned: is_planned && index == 0,
                is_harmless: is_harmless && !is_one_way,
                rank: distance + 1,
            });
        }
    }

    /// Whether a hoarder wants an item that the plan does not.
    fn is_worth_hoarding(&self, item: ItemId) -> bool {
        let Quest { world, relevance, habit, .. } = *self.quest;
        let hoards = habit == Habit::Hoarding;
        let Some(gain) = world[item].nourishment().filter(|_| hoards && !relevance.is_named(world, item)) else {
            return hoards;
        };
        let meals = self.state.carried().filter_map(|held| world[held].nourishment());
        let stores = meals.fold(self.state.meters, Meters::with_gains_of).named();
        let plenty = crate::Amount::ONE.times(2);
        gain.named().iter().zip(stores).any(|((_, gain), (_, store))| gain.is_positive() && store < plenty)
    }

    /// Whether having an item may end the phase early, on a walk through its endpoint to something that is needed later.
    fn hastens_ending(&self, item: ItemId) -> bool {
        let world = self.quest.world;
        let endpoint = world.game.endpoint(self.state.phase).filter(|_| !self.plan.is_final);
        endpoint.is_some_and(|endpoint| endpoint.items.contains(&world[item].label.name))
    }

    /// Returns whether a planned item can be lifted only by dropping another planned one.
    fn offer_takes(&mut self) -> bool {
        let Quest { world, relevance, habit, .. } = *self.quest;
        let (state, plan) = (self.state, self.plan);
        let worth =
            |item| plan.due.get(&item).map_or(relevance.still_matters(world, state, item).into(), |due| u32::MAX - due);
        let mut is_blocked = false;
        for &item in &relevance.items {
            if state.carries(item) || !world.is_portable(item) || !relevance.still_matters(world, state, item) {
                continue;
            }
            for mut chance in Chance::to_take(world, state, item) {
                if chance.sites.iter().all(|&site| self.paths.distance(site).is_none()) {
                    continue;
                }
                let (loss, due) = (chance.make_room(world, state, item, worth), plan.due.get(&item));
                let is_planned = match due {
                    Some(_) if habit == Habit::Methodical => loss < worth(item),
                    Some(_) => loss <= 1,
                    None => {
                        loss == 0 && !state.lies_in(world, item, plan.objective.room) && self.is_worth_hoarding(item)
                    }
                };
                is_blocked |= due.is_some() && !is_planned;
                let first = self.offers.len();
                let is_harmless = loss == 0 && habit != Habit::Methodical && !self.hastens_ending(item);
                self.offer(&chance.sites, Deed::Do(chance.actions), is_planned, is_harmless);
                if let Some(due) = due.filter(|_| habit == Habit::Methodical) {
                    self.offers[first..].iter_mut().for_each(|offer| offer.rank = (1 << 31) + due);
                }
            }
        }
        is_blocked
    }

    /// Walks unlock what they pass, so this is only for keys that may have to be parted with, and for calling.
    fn offer_unlocks(&mut self) {
        let Quest { world, relevance, .. } = *self.quest;
        let state = self.state;
        for key in distinct(world, state.carried()) {
            let may_go = relevance.is_tight || relevance.is_consumable(world, key);
            if !may_go && !relevance.must_juggle && relevance.far_callers.is_empty() {
                continue;
            }
            let doors = relevance.lock_of(world, key).map_or(&[][..], |lock| &relevance.locks[lock]);
            for &door in doors.iter().filter(|&&door| state.door(door) == DoorState::Locked) {
                let is_planned = may_go && self.plans(Fact::Unlock(door));
                self.offer(&world[door].rooms, Deed::Do(smallvec![Action::Unlock(door, key)]), is_planned, true);
            }
        }
    }

    fn offer_fights(&mut self) {
        let Quest { world, relevance, .. } = *self.quest;
        let weapons = distinct(world, self.state.carried().filter(|&item| world[item].damage().is_some()));
        let is_better_armed_soon = self.plan.facts.iter().any(|fact| {
            matches!(*fact, Fact::Take(item) if world[item].damage().is_some() || matches!(world[item].kind, crate::ItemKind::Health(_)))
        });
        for &foe in &relevance.foes {
            for (index, &weapon) in weapons.iter().enumerate() {
                let blow = Chance::with(world, self.state, foe, Action::Hit(foe, weapon));
                if index == 0 {
                    let first = self.offers.len();
                    self.offer(&blow.sites, Deed::Fight(foe), self.plans(Fact::Kill(foe)), false);
                    if is_better_armed_soon {
                        self.offers[first..].iter_mut().for_each(|offer| offer.rank = u32::MAX - 1);
                    }
                }
                if !relevance.is_forgiving() && self.quest.scope == Scope::Complete {
                    self.offer(&blow.sites, Deed::Do(blow.actions), false, false);
                }
            }
        }
    }

    /// The single actions that matter only in games with meters, a tight load or the like.
    fn offer_single_actions(&mut self) {
        let Quest { world, relevance, .. } = *self.quest;
        let state = self.state;
        let carried = distinct(world, state.carried().filter(|&item| relevance.still_matters(world, state, item)));
        let mut actions = Vec::new();
        if relevance.is_dangerous {
            actions.extend(
                carried.iter().filter(|&&item| world[item].nourishment().is_some()).map(|&item| Action::Consume(item)),
            );
        }
        if relevance.must_roam() {
            actions.extend(world.exits_of(state.room).map(Action::Go));
        }
        if relevance.must_juggle {
            actions.extend(carried.iter().map(|&item| Action::Drop(item)));
            let doors = world.sides_of(state.room).into_iter().filter_map(|side| side.door);
            let is_hatch =
                |door: &crate::DoorId| world[*door].rooms.iter().any(|&room| world[room].hatches.contains(door));
            actions.extend(doors.filter(is_hatch).map(Action::Close));
            // A wanderer can be made to carry things, or itself be moved.
            for who in world.character_ids().filter(|&who| world[who].range.is_some()) {
                for &item in &carried {
                    let gift = Chance::with(world, state, who, Action::Give(item, who));
                    self.offer(&gift.sites, Deed::Do(gift.actions), false, false);
                }
            }
        }
        for action in actions {
            self.offer(&[state.room], Deed::Do(smallvec![action]), false, false);
        }
    }

    fn into_offers(mut self) -> Vec<Offer> {
        self.offers.sort_by_key(|offer| (!offer.is_planned, !offer.is_harmless, offer.rank));
        // A harmless task loses no win, so alone it stands for all; planned ones before it are only a short cut.
        if (self.quest.relevance.is_forgiving() || self.quest.scope == Scope::Dive)
            && let Some(harmless) = self.offers.iter().position(|offer| offer.is_harmless)
        {
            self.offers.truncate(harmless + 1);
        }
        self.offers
    }
}
