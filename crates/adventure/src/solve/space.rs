//! Which tasks are tried in a state, and in what order.
//!
//! The order is a heuristic, based on the relaxation's plan. The set is complete: if the game can be won, it still can
//! after some offered task. Tests compare that with a search of every action. Only one mode is complete.

use std::cell::{Cell, RefCell};

use roomwright_core::search::StateSpace;
use smallvec::smallvec;

use super::{
    opportunity::{Opportunity, distinct},
    paths::{Passability, Paths},
    relaxation::{Fact, Plan, Relaxation},
    relevance::Relevance,
    target::Target,
    tasks::{Simulation, Task, Work},
};
use crate::{
    model::{
        Amount, DoorId, DoorState, EndingId, ItemId, ItemKind, Meters, Objective, RoomId, TriggerCause, TriggerId,
        World,
    },
    rules::{Action, Death, State, Status},
};

/// The estimated cost, in planned steps, of leaving the plan.
const DETOUR_COST: u64 = 2;
/// In how many rooms the search first tries to leave an item that is in the way.
const NEAR_ROOMS: usize = 4;

#[derive(Clone)]
pub(super) struct Step {
    pub task: Task,
    priority: u64,
}

/// What went wrong on the way, to explain a search that found nothing.
#[derive(Default)]
pub(super) struct Failures {
    pub deaths: Vec<Death>,
    /// The first losing ending that was met.
    pub ending: Option<EndingId>,
    /// The first state that the relaxation proved lost.
    pub dead_end: Option<State>,
}

impl Failures {
    pub fn note(&mut self, death: Death) {
        if !self.deaths.contains(&death) {
            self.deaths.push(death);
        }
    }
}

/// Which items a search picks up first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pickup {
    /// The planned items, nearest first.
    Nearest,
    /// The planned items in the order of need, dropping those that are needed later.
    Soonest,
    /// Also any item that may be useful.
    Everything,
}

/// How much of a game a search looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SearchMode {
    /// Every task that can matter, from the state with the smallest plan first.
    Complete,
    /// Depth first, assuming that harmless tasks never lose and that single actions are never needed.
    ///
    /// Following a plan can make it grow, for example when a step brings another copy of an item or door nearer. A
    /// complete search then first tries every state with a smaller plan: one for each way to drop the carried items.
    DepthFirst,
    /// Every task, and no single actions.
    Tasks,
}

pub(super) struct SearchSpace<'a> {
    pub world: &'a World,
    pub relevance: &'a Relevance<'a>,
    pub target: &'a Target,
    pub pickup: Pickup,
    pub mode: SearchMode,
    pub expansions: Cell<u64>,
    pub failures: &'a RefCell<Failures>,
}

impl StateSpace for SearchSpace<'_> {
    type State = State;
    type Step = Step;

    fn is_goal(&self, state: &State) -> bool {
        self.target.is_met(self.world, state)
    }

    fn steps(&self, state: &State) -> Vec<Step> {
        let Some((size, offers)) = self.offers(state) else { return Vec::new() };
        let age = self.expansions.replace(self.expansions.get() + 1).min(u64::from(u32::MAX >> 1));
        let (newest_first, oldest_first) = (u64::from(u32::MAX >> 1) - age, (1 << 31) + age);
        let to_step = |(is_planned, step): (bool, Step)| {
            let (cost, turn) = match self.mode {
                SearchMode::DepthFirst => (0, newest_first),
                _ if is_planned => (size, newest_first),
                _ => (size + DETOUR_COST, oldest_first),
            };
            Step { priority: cost << 32 | turn, ..step }
        };
        offers.into_iter().map(to_step).collect()
    }

    fn apply(&self, state: &State, step: &Step) -> Option<State> {
        let mut run = Simulation::new(self.world, self.relevance, state);
        run.perform(&step.task)?;
        if let Status::Dead(death) = run.state.status {
            self.failures.borrow_mut().note(death);
        } else if run.state.status == Status::Lost {
            let ending = &mut self.failures.borrow_mut().ending;
            *ending = ending.or(run.state.ending);
        }
        Some(run.state).filter(|state| state.status == Status::Playing || self.is_goal(state))
    }

    fn priority(&self, step: &Step) -> u64 {
        step.priority
    }
}

impl SearchSpace<'_> {
    /// The size of a state's plan, and its steps with whether each is planned; `None` if the state is lost.
    pub fn offers(&self, state: &State) -> Option<(u64, Vec<(bool, Step)>)> {
        let (world, relevance) = (self.world, self.relevance);
        let relaxation = Relaxation::new(world, relevance, state, self.target, relevance.is_timed);
        let Some(plan) = relaxation.plan() else {
            self.failures.borrow_mut().dead_end.get_or_insert_with(|| state.clone());
            return None;
        };
        if relaxation.starvation().is_some() {
            self.failures.borrow_mut().note(Death::by_time(world));
            return None;
        }
        let passability = Passability::new(world, relevance, state);
        let (paths, returns) = (passability.paths(None), passability.returns());
        let mut candidates = Candidates { space: self, state, plan: &plan, paths, returns: &returns, list: vec![] };
        candidates.fill(passability.phase_end_room);
        let offer = |Candidate { is_planned, task, .. }| (is_planned, Step { task, priority: 0 });
        Some((plan.size, candidates.into_sorted().into_iter().map(offer).collect()))
    }
}

struct Candidate {
    task: Task,
    is_planned: bool,
    /// Whether the player can walk back, having lost nothing.
    is_harmless: bool,
    /// Among similar candidates, the lowest is tried first. It is usually the distance.
    rank: u32,
}

/// The candidate tasks of one state.
struct Candidates<'a> {
    space: &'a SearchSpace<'a>,
    state: &'a State,
    plan: &'a Plan<'a>,
    paths: Paths,
    returns: &'a dyn Fn(RoomId) -> bool,
    list: Vec<Candidate>,
}

impl Candidates<'_> {
    fn fill(&mut self, phase_end_room: Option<RoomId>) {
        let SearchSpace { world, relevance, .. } = *self.space;
        let state = self.state;
        let is_blocked_by_weight = self.offer_takes();
        self.offer_unlocks();
        for &trigger in &relevance.triggers {
            let (is_harmless, is_planned) = (!world[trigger].may_do_harm(), self.plans(Fact::Fire(trigger)));
            let is_worth_a_try = match world[trigger].cause {
                TriggerCause::Turns { .. } => false,
                // These are slow to look for, and a complete search comes to them by single actions.
                TriggerCause::Verbs { .. } => self.space.mode == SearchMode::Tasks,
                _ => true,
            };
            if is_planned || (is_worth_a_try && world[trigger].has_effects()) {
                for opportunity in Opportunity::to_fire(world, relevance, state, trigger) {
                    self.offer(&opportunity.sites, Work::Do(opportunity.actions), is_planned, is_harmless);
                }
            }
        }
        self.offer_planned_actions();
        self.offer_fights();
        let objective = self.plan.objective;
        if let Some(objective) = objective.filter(|_| is_blocked_by_weight) {
            for item in state.carried().filter(|&item| self.plan.facts.contains(&Fact::Deliver(item))) {
                self.offer(&[objective.room], Work::Do(smallvec![Action::Drop(item)]), true, false);
            }
        }
        self.list.retain(|offer| Some(offer.task.site) != phase_end_room);
        let is_due = |objective: &&Objective| {
            state.has_items_for(world, objective) && self.paths.distance(objective.room).is_some()
        };
        let goal = self.space.target.goal(world);
        let due: Vec<_> = goal.into_iter().chain(world.game.endpoint(state.phase)).filter(is_due).collect();
        for arrival in due {
            let is_planned = objective.is_some_and(|objective| std::ptr::eq(arrival, objective));
            let wins = is_planned && self.plan.is_final && !matches!(self.space.target, Target::FullScore);
            let task = Task::at(arrival.room, []);
            self.list.push(Candidate { task, is_planned, is_harmless: wins, rank: if wins { 0 } else { u32::MAX } });
        }
        if self.space.mode == SearchMode::Complete {
            self.offer_single_actions();
        }
    }

    /// What the plan's conditions ask for, such as opening a chest or taking off a cloak.
    fn offer_planned_actions(&mut self) {
        let SearchSpace { world, relevance, .. } = *self.space;
        let (state, mut opportunities) = (self.state, Vec::new());
        for fact in self.plan.facts.iter().filter(|_| world.indexes.has_rules) {
            let to_drop = |item, room| Opportunity { sites: vec![room], actions: smallvec![Action::Drop(item)] };
            match *fact {
                Fact::Do(action) => opportunities.push(Opportunity::to_do(world, state, action)),
                Fact::Leave(item, _) if !state.has(world, item) => {}
                Fact::Leave(item, Some(room)) => opportunities.push(to_drop(item, room)),
                // A trigger may refuse the first places that come to mind.
                Fact::Leave(item, None) => {
                    let containers = relevance.items.iter().filter(|&&it| world[it].container.is_some() && it != item);
                    opportunities.extend(containers.map(|&it| Opportunity::to_do(world, state, Action::Put(item, it))));
                    opportunities.extend(self.paths.rooms.iter().take(NEAR_ROOMS).map(|&room| to_drop(item, room)));
                }
                _ => {}
            }
        }
        opportunities.into_iter().for_each(|it| self.offer(&it.sites, Work::Do(it.actions), true, false));
    }

    fn plans(&self, fact: Fact) -> bool {
        self.plan.facts.contains(&fact)
    }

    /// Offers work at its nearest site, and at the other sites if a one-way link could make the choice matter.
    fn offer(&mut self, sites: &[RoomId], work: Work, is_planned: bool, is_harmless: bool) {
        let reachable =
            sites.iter().filter_map(|&site| Some((!(self.returns)(site), self.paths.distance(site)?, site)));
        let mut reachable: Vec<_> = reachable.collect();
        reachable.sort_unstable();
        if self.space.relevance.needs_single_moves() || self.space.relevance.entrances.is_empty() {
            reachable.truncate(1);
        }
        for (index, (is_one_way, distance, site)) in reachable.into_iter().enumerate() {
            self.list.push(Candidate {
                task: Task { site, work: work.clone() },
                is_planned: is_planned && index == 0,
                is_harmless: is_harmless && !is_one_way,
                rank: distance + 1,
            });
        }
    }

    /// Whether to pick up an item that the plan does not need.
    fn is_worth_collecting(&self, item: ItemId) -> bool {
        let SearchSpace { world, relevance, pickup, .. } = *self.space;
        let collects_all = pickup == Pickup::Everything;
        let Some(gain) = world[item].meter_gains().filter(|_| collects_all && !relevance.is_named(world, item)) else {
            return collects_all;
        };
        let meals = self.state.carried().filter_map(|held| world[held].meter_gains());
        let stores = meals.fold(self.state.meters, Meters::with_gains_of).named();
        let plenty = Amount::ONE.times(2);
        gain.named().iter().zip(stores).any(|((_, gain), (_, store))| gain.is_positive() && store < plenty)
    }

    /// Whether having an item may end the phase early, on a walk through its endpoint to something needed later.
    fn may_end_phase_early(&self, item: ItemId) -> bool {
        let world = self.space.world;
        let endpoint = world.game.endpoint(self.state.phase).filter(|_| !self.plan.is_final);
        endpoint.is_some_and(|endpoint| endpoint.items.contains(&world[item].label.name))
    }

    /// Returns whether a planned item can be lifted only by dropping another planned one.
    fn offer_takes(&mut self) -> bool {
        let SearchSpace { world, relevance, pickup, .. } = *self.space;
        let (state, plan) = (self.state, self.plan);
        let worth =
            |item| plan.due.get(&item).map_or(relevance.still_matters(world, state, item).into(), |due| u32::MAX - due);
        let mut is_blocked = false;
        for &item in &relevance.items {
            if state.carries(item) || !world.is_portable(item) || !relevance.still_matters(world, state, item) {
                continue;
            }
            for mut opportunity in Opportunity::to_take(world, state, item) {
                if opportunity.sites.iter().all(|&site| self.paths.distance(site).is_none()) {
                    continue;
                }
                let (loss, due) = (opportunity.make_room(world, state, item, worth), plan.due.get(&item));
                let is_planned = match due {
                    Some(_) if pickup == Pickup::Soonest => loss < worth(item),
                    Some(_) => loss <= 1,
                    None => {
                        loss == 0
                            && !plan.objective.is_some_and(|objective| state.lies_in(world, item, objective.room))
                            && self.is_worth_collecting(item)
                    }
                };
                is_blocked |= due.is_some() && !is_planned;
                let first = self.list.len();
                let is_harmless = loss == 0 && pickup != Pickup::Soonest && !self.may_end_phase_early(item);
                self.offer(&opportunity.sites, Work::Do(opportunity.actions), is_planned, is_harmless);
                if let Some(due) = due.filter(|_| pickup == Pickup::Soonest) {
                    self.list[first..].iter_mut().for_each(|offer| offer.rank = (1 << 31) + due);
                }
            }
        }
        is_blocked
    }

    /// Walks unlock the doors that they pass, so this is only for keys that may be lost, and for calling characters.
    fn offer_unlocks(&mut self) {
        let SearchSpace { world, relevance, .. } = *self.space;
        let state = self.state;
        for key in distinct(world, state.carried()) {
            let may_go = relevance.exceeds_carry_limit || relevance.is_consumable(world, key);
            if !may_go && !relevance.item_locations_matter && relevance.distant_wanderers.is_empty() {
                continue;
            }
            let doors = relevance.lock_of(world, key).map_or(&[][..], |lock| &relevance.locks[lock]);
            for door in doors.iter().filter_map(|it| it.door()).filter(|&door| state.door(door) == DoorState::Locked) {
                let is_planned = may_go && self.plans(Fact::Unlock(door));
                self.offer(&world[door].rooms, Work::Do(smallvec![Action::Unlock(door, key)]), is_planned, true);
            }
        }
    }

    fn offer_fights(&mut self) {
        let SearchSpace { world, relevance, .. } = *self.space;
        let weapons = distinct(world, self.state.carried().filter(|&item| world[item].damage().is_some()));
        let arms = |item: ItemId| world[item].damage().is_some() || matches!(world[item].kind, ItemKind::Health(_));
        let is_better_armed_soon = self.plan.facts.iter().any(|fact| matches!(*fact, Fact::Take(item) if arms(item)));
        for &enemy in &relevance.enemies {
            for (index, &weapon) in weapons.iter().enumerate() {
                let blow = Opportunity::to_do(world, self.state, Action::Hit(enemy, weapon));
                if index == 0 {
                    let first = self.list.len();
                    self.offer(&blow.sites, Work::Fight(enemy), self.plans(Fact::Kill(enemy)), false);
                    if is_better_armed_soon {
                        self.list[first..].iter_mut().for_each(|offer| offer.rank = u32::MAX - 1);
                    }
                }
                if !relevance.is_order_irrelevant() && self.space.mode == SearchMode::Complete {
                    self.offer(&blow.sites, Work::Do(blow.actions), false, false);
                }
            }
        }
    }

    /// The single actions that matter only in some games, such as those with meters or a low carry limit.
    fn offer_single_actions(&mut self) {
        let SearchSpace { world, relevance, .. } = *self.space;
        let state = self.state;
        if world.indexes.has_rules {
            return self.offer_every_action();
        }
        let carried = distinct(world, state.carried().filter(|&item| relevance.still_matters(world, state, item)));
        let mut actions = Vec::new();
        if relevance.is_dangerous {
            actions.extend(
                carried.iter().filter(|&&item| world[item].meter_gains().is_some()).map(|&item| Action::Consume(item)),
            );
        }
        if relevance.needs_single_moves() {
            actions.extend(world.exits_of(state.room).map(Action::Go));
        }
        if relevance.item_locations_matter {
            actions.extend(carried.iter().map(|&item| Action::Drop(item)));
            let doors = world.sides_of(state.room).into_iter().filter_map(|side| side.door);
            let is_hatch = |door: &DoorId| world[*door].rooms.iter().any(|&room| world[room].hatches.contains(door));
            actions.extend(doors.filter(is_hatch).map(Action::Close));
            // A wanderer can be made to carry things, or itself be moved.
            for who in world.character_ids().filter(|&who| world[who].range.is_some()) {
                for &item in &carried {
                    let gift = Opportunity::to_do(world, state, Action::Give(item, who));
                    self.offer(&gift.sites, Work::Do(gift.actions), false, false);
                }
            }
        }
        for action in actions {
            self.offer(&[state.room], Work::Do(smallvec![action]), false, false);
        }
    }

    /// With rules, any action may matter. Other items than the relevant ones do if they weigh, or if turns count.
    fn offer_every_action(&mut self) {
        let SearchSpace { world, relevance, .. } = *self.space;
        let state = self.state;
        let counts_turns = |&id: &TriggerId| match &world[id].cause {
            TriggerCause::Verbs { noun, .. } => noun.is_none() && world[id].has_effects(),
            cause => matches!(cause, TriggerCause::Turns { .. }),
        };
        let does_all_count = relevance.triggers.iter().any(counts_turns);
        let is_wanted = |item| does_all_count || relevance.exceeds_carry_limit || relevance.matters(item);
        for action in state.choices(world, &relevance.triggers, is_wanted) {
            if action != Action::Fall || does_all_count {
                self.offer(&[state.room], Work::Do(smallvec![action]), false, false);
            }
        }
    }

    fn into_sorted(mut self) -> Vec<Candidate> {
        self.list.sort_by_key(|offer| (!offer.is_planned, !offer.is_harmless, offer.rank));
        // A harmless task loses no win, so no later task needs trying. The planned ones before it are only a short cut.
        if (self.space.relevance.is_order_irrelevant() || self.space.mode == SearchMode::DepthFirst)
            && let Some(harmless) = self.list.iter().position(|offer| offer.is_harmless)
        {
            self.list.truncate(harmless + 1);
        }
        self.list
    }
}
