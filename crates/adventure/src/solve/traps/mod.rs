//! Finds ways to lose a winnable game. From each point of the winning route it tries every single command, and the
//! irreversible steps that take a walk first.

mod commands;
mod recovery;
mod risk;

use std::cell::OnceCell;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use self::risk::{Risk, describe};
use super::{
    opportunity::Opportunity,
    paths::{Passability, Paths},
    solver::{GameOutcome, Solver},
    tasks::{Simulation, Task, Work, as_tasks},
};
use crate::{
    model::{CharacterId, ItemId, Meters, TriggerCause, TriggerId, World},
    parser::unparse::alike,
    rules::{Action, Death, ItemLocation, State, Status},
};

/// The most copies of an item that are gathered to be destroyed.
const MAX_COPIES: usize = 12;

/// A way to lose, after a part of the winning route.
pub(super) struct FoundTrap {
    pub why: String,
    /// Whether the player plays on, is dead, or has met a losing ending.
    pub status: Status,
    /// How many actions of the route come first.
    pub after: usize,
    pub from: State,
    pub actions: Vec<Action>,
}

/// A risk that was taken, and that only a search can judge.
struct OpenCase<'a> {
    after: usize,
    from: State,
    run: Simulation<'a>,
}

pub(super) struct TrapSearch<'a> {
    solver: &'a Solver<'a>,
    /// The steps that searches may still try.
    budget: usize,
    whole_budget: usize,
    /// States without their meters, and meters with which they are known to be winnable.
    winnable: FxHashMap<State, Meters>,
    /// How many more times a risk may be tried again from a later point.
    retries: usize,
    tried: FxHashSet<Risk>,
    settled: FxHashSet<Risk>,
    /// The risks that a search could not decide.
    undecided: FxHashSet<Risk>,
    lethal_items: Vec<ItemId>,
    /// The first few weapons that can be carried.
    weapons: Vec<ItemId>,
    /// Each character that can be attacked, with the triggers that need it alive.
    attack_targets: Vec<(CharacterId, Vec<TriggerId>)>,
    has_dangerous_rooms: bool,
    /// Whether some trigger works only in one room.
    has_local_triggers: bool,
    open_cases: IndexMap<Risk, Vec<OpenCase<'a>>, FxBuildHasher>,
    found: Vec<FoundTrap>,
}

/// A moment of the winning route.
struct RoutePoint<'a> {
    state: &'a State,
    after: usize,
    next: Action,
    rest: &'a [Task],
    solver: &'a Solver<'a>,
    passability: OnceCell<Passability<'a>>,
    paths: OnceCell<Paths>,
}

impl<'a> RoutePoint<'a> {
    fn passability(&self) -> &Passability<'a> {
        self.passability.get_or_init(|| Passability::new(self.solver.world, &self.solver.relevance, self.state))
    }

    fn paths(&self) -> &Paths {
        self.paths.get_or_init(|| self.passability().paths(None))
    }

    fn can_fetch(&self, world: &World, item: ItemId) -> bool {
        let is_near =
            |opportunity: &Opportunity| opportunity.sites.iter().any(|&site| self.paths().distance(site).is_some());
        self.state.carries(item) || Opportunity::to_take(world, self.state, item).iter().any(is_near)
    }

    /// A quick test, which avoids simulating most triggers at most points.
    fn may_fire(&self, world: &World, id: TriggerId) -> bool {
        let is_usable = |&item: &ItemId| world[item].fixed || self.can_fetch(world, item);
        !self.state.is_spent(world, id)
            && world[id].after.iter().all(|flag| self.state.flags.contains(flag))
            && world[id].cause.item().is_none_or(|name| world.items_named(name).iter().any(is_usable))
    }
}

fn attack_targets(world: &World) -> Vec<(CharacterId, Vec<TriggerId>)> {
    let mut by_name = FxHashMap::<&str, Vec<TriggerId>>::default();
    let mut by_identity = vec![Vec::new(); world.characters.len()];
    for id in world.trigger_ids() {
        world[id].cause.character().into_iter().for_each(|who| by_identity[who.index()].push(id));
        world[id].cause.targets().for_each(|name| by_name.entry(name).or_default().push(id));
    }
    let attack_target = |(who, mut triggers): (CharacterId, Vec<TriggerId>)| {
        triggers.extend(by_name.get(world[who].label.name.as_str()).into_iter().flatten());
        (!world[who].invulnerable).then_some((who, triggers))
    };
    world.character_ids().zip(by_identity).filter_map(attack_target).collect()
}

impl<'a> TrapSearch<'a> {
    /// The traps along a route, and how many risks stayed undecided.
    pub fn along(solver: &'a Solver<'a>, start: &State, route: &[Task], budget: usize) -> (Vec<FoundTrap>, usize) {
        let world = solver.world;
        let is_lethal = |&item: &ItemId| world[item].label.death().is_some() && !world[item].fixed;
        let is_weapon = |&item: &ItemId| world[item].damage().is_some() && world.is_portable(item);
        let mut search = Self {
            solver,
            budget,
            whole_budget: budget,
            winnable: FxHashMap::default(),
            has_local_triggers: world.triggers.iter().any(|trigger| trigger.room.is_some()),
            retries: budget.max(solver.default_budget()),
            tried: FxHashSet::default(),
            settled: FxHashSet::default(),
            undecided: FxHashSet::default(),
            lethal_items: world.item_ids().filter(is_lethal).collect(),
            weapons: world.item_ids().filter(is_weapon).take(MAX_COPIES).collect(),
            attack_targets: attack_targets(world),
            has_dangerous_rooms: !world.links.is_empty()
                || world.rooms.iter().any(|room| room.is_lethal || !room.hatches.is_empty()),
            open_cases: IndexMap::default(),
            found: Vec::new(),
        };
        let (mut run, mut task_starts) = (solver.run(start), FxHashMap::default());
        for task in route {
            task_starts.insert(run.actions.len(), task);
            run.perform(task);
        }
        let (positions, tasks) = as_tasks(world, start, &run.actions);
        let rest_from = |after| &tasks[positions.partition_point(|&position| position < after)..];
        let (mut state, mut is_fresh) = (start.clone(), true);
        for (after, &next) in run.actions.iter().enumerate() {
            let rest = rest_from(after);
            let (passability, paths) = Default::default();
            let point = RoutePoint { state: &state, after, next, rest, solver, passability, paths };
            search.try_commands(&point, is_fresh);
            task_starts.get(&after).into_iter().for_each(|task| search.try_detours(&point, task));
            is_fresh = !search.is_mere_walk(&state, next);
            let _ = state.perform(world, next, &mut Vec::new());
        }
        search.judge_open_cases(&rest_from);
        search.found.sort_by_key(|finding| (finding.status != Status::Playing, finding.after));
        (search.found, search.undecided.difference(&search.settled).count())
    }

    fn try_detours(&mut self, point: &RoutePoint<'_>, next_task: &Task) {
        let (world, relevance, state) = (self.solver.world, &self.solver.relevance, point.state);
        // The route may use an item where it lies, without ever carrying it between tasks.
        let used_next = next_task.item_used().filter(|&item| world.is_portable(item));
        for item in state.carried().chain(used_next).filter(|&item| relevance.still_matters(world, state, item)) {
            self.try_destroying(point, item);
            if world[item].meter_gains().is_some() {
                self.attempt(point, Risk::Consume(world[item].first_copy), |search, run| {
                    search.fetch(run, item).and_then(|()| run.act(Action::Consume(item)))
                });
            }
        }
        for item in self.lethal_items.clone().into_iter().filter(|&item| point.can_fetch(world, item)) {
            self.attempt(point, Risk::Take(world[item].first_copy), |search, run| search.fetch(run, item));
        }
        if self.has_dangerous_rooms {
            self.try_rooms(point);
        }
        if let Some(room) = point.passability().phase_end_room {
            self.attempt(point, Risk::EndPhase(state.phase), |_, run| run.perform(&Task::at(room, [])));
        }
        let costs = |id: TriggerId| {
            world[id].has_effects() && world[id].may_do_harm() && !matches!(world[id].cause, TriggerCause::Turns { .. })
        };
        for &id in relevance.triggers.iter().filter(|&&id| costs(id) && point.may_fire(world, id)) {
            self.attempt(point, Risk::Fire(id), |search, run| search.fire(run, id));
        }
        let is_risky = |(who, triggers): &&(CharacterId, Vec<TriggerId>)| {
            !self.weapons.is_empty()
                && state.character_room(*who).is_some_and(|room| point.paths().distance(room).is_some())
                && (world[*who].damage.is_positive() || triggers.iter().any(|id| !state.fired.contains(id)))
        };
        for who in self.attack_targets.iter().filter(is_risky).map(|(who, _)| *who).collect::<Vec<_>>() {
            self.attempt(point, Risk::Attack(who), |search, run| search.attack(run, who));
        }
    }

    fn try_destroying(&mut self, point: &RoutePoint<'_>, item: ItemId) {
        let (world, relevance) = (self.solver.world, &self.solver.relevance);
        if !self.is_open(Risk::Destroy(item)) {
            return;
        }
        let serves_alike = |&other: &ItemId| {
            (world[other].label.name == world[item].label.name
                || (world[item].code().is_some() && world[other].code() == world[item].code()))
                && world.is_portable(other)
                && !matches!(point.state.location(world, other), ItemLocation::Gone | ItemLocation::Unrevealed)
                && (point.state.carries(other) || !Opportunity::to_take(world, point.state, other).is_empty())
        };
        let copies: Vec<ItemId> = relevance.items.iter().copied().filter(serves_alike).take(MAX_COPIES + 1).collect();
        if !self.undecided.contains(&Risk::Destroy(item)) {
            self.attempt(point, Risk::Destroy(item), |search, run| search.destroy(run, &[item]));
        }
        if (2..=MAX_COPIES).contains(&copies.len()) {
            self.attempt(point, Risk::Destroy(item), |search, run| search.destroy(run, &copies));
        } else if world.links.is_empty()
            && world.game.phases.is_empty()
            && !self.open_cases.contains_key(&Risk::Destroy(item))
            && !self.undecided.contains(&Risk::Destroy(item))
        {
            // If every exit is reversible, an item that is not needed now is not needed later.
            self.settled.insert(Risk::Destroy(item));
        }
    }

    fn try_rooms(&mut self, point: &RoutePoint<'_>) {
        let world = self.solver.world;
        let (passability, paths, returns) = (point.passability(), point.paths(), point.passability().returns());
        for &room in paths.rooms.iter().filter(|&&room| Some(room) != passability.phase_end_room) {
            for &hatch in &world[room].hatches {
                self.attempt(point, Risk::Open(hatch), |_, run| run.perform(&Task::at(room, [Action::Open(hatch)])));
            }
            for exit in world.exits_of(room).filter(|&exit| passability.opens(exit)) {
                let to = world[exit].to;
                let is_one_way = returns(room) && !returns(to) && Some(to) != passability.phase_end_room;
                if world[to].is_lethal || is_one_way {
                    let risk = if world[to].is_lethal { Risk::Enter(world[to].place) } else { Risk::Pass(exit) };
                    self.attempt(point, risk, |_, run| run.perform(&Task::at(room, [Action::Go(exit)])));
                }
            }
        }
    }

    /// Whether a risk still has to be tried. If the budget does not allow that, it counts as undecided.
    fn is_open(&mut self, risk: Risk) -> bool {
        let is_dropped = self.retries == 0 && self.tried.contains(&risk);
        self.undecided.extend(is_dropped.then_some(risk));
        !is_dropped && !self.settled.contains(&risk)
    }

    fn attempt(&mut self, point: &RoutePoint<'_>, risk: Risk, play: impl Fn(&Self, &mut Simulation<'a>) -> Option<()>) {
        if !self.is_open(risk) {
            return;
        }
        self.retries -= usize::from(!self.tried.insert(risk));
        let mut run = self.solver.run(point.state);
        let Some(&last) = play(self, &mut run).and(run.actions.last()) else { return };
        let command = Risk::Command(alike(self.solver.world, last));
        if self.settled.contains(&command) {
            self.settled.insert(risk);
            return;
        }
        let (status, deed) = (run.state.status, || describe(point.state, &run));
        let why = match status {
            Status::Won => return,
            // Starving on the way there is not caused by this risk.
            Status::Dead(Death::Hunger | Death::Thirst) if risk != command => return,
            Status::Dead(_) => format!("{} kills the player", deed()),
            Status::Lost => {
                let name = run.state.ending.map_or("", |ending| &run.world[ending].name);
                format!("{} leads to the losing ending `{name}`", deed())
            }
            Status::Playing => match self.quick_outcome(point.state, &run, point.rest) {
                GameOutcome::Lost(why) => format!("after {}, {why}", deed()),
                GameOutcome::Route(_) => return,
                GameOutcome::Unknown if self.budget == 0 => return self.undecided.extend([risk]),
                GameOutcome::Unknown => {
                    let case = OpenCase { after: point.after, from: point.state.clone(), run };
                    return self.open_cases.entry(risk).or_default().push(case);
                }
            },
        };
        self.list(risk, why, OpenCase { after: point.after, from: point.state.clone(), run });
    }

    fn list(&mut self, risk: Risk, why: String, OpenCase { after, from, run }: OpenCase<'_>) {
        self.settled.insert(risk);
        if run.actions.last().is_some_and(|&last| self.settled.insert(Risk::Command(alike(run.world, last))))
            || matches!(risk, Risk::Command(_))
        {
            self.found.push(FoundTrap { why, status: run.state.status, after, from, actions: run.actions });
        }
    }

    /// Each risk's last case comes first. It is the quickest to search, and a win from it often decides the others.
    fn judge_open_cases<'t>(&mut self, rest_from: &dyn Fn(usize) -> &'t [Task]) {
        let mut open_cases = std::mem::take(&mut self.open_cases);
        while !open_cases.is_empty() {
            open_cases.retain(|&risk, cases| {
                let Some(case) = cases.pop().filter(|_| !self.settled.contains(&risk)) else { return false };
                match self.searched_outcome(&case.run.state, rest_from(case.after)) {
                    GameOutcome::Lost(why) => {
                        self.list(risk, format!("after {}, {why}", describe(&case.from, &case.run)), case)
                    }
                    GameOutcome::Route(_) => {}
                    GameOutcome::Unknown => _ = self.undecided.insert(risk),
                }
                true
            });
        }
    }

    /// Takes the opportunity with the nearest site.
    fn perform_nearest(&self, run: &mut Simulation<'a>, opportunities: Vec<Opportunity>) -> Option<()> {
        let world = self.solver.world;
        let paths: Paths = (!opportunities.is_empty())
            .then(|| Passability::new(world, &self.solver.relevance, &run.state).paths(None))?;
        let sites =
            opportunities.iter().flat_map(|opportunity| opportunity.sites.iter().map(move |&site| (site, opportunity)));
        let (_, site, opportunity) = sites
            .filter_map(|(site, opportunity)| Some((paths.distance(site)?, site, opportunity)))
            .min_by_key(|way| way.0)?;
        run.perform(&Task { site, work: Work::Do(opportunity.actions.clone()) })
    }

    fn fetch(&self, run: &mut Simulation<'a>, item: ItemId) -> Option<()> {
        let world = self.solver.world;
        if run.state.carries(item) {
            return Some(());
        }
        let mut opportunities = Opportunity::to_take(world, &run.state, item);
        opportunities.iter_mut().for_each(|opportunity| {
            _ = opportunity.make_room(world, &run.state, item, |held| self.solver.relevance.matters(held).into())
        });
        self.perform_nearest(run, opportunities)
    }

    fn destroy(&self, run: &mut Simulation<'a>, items: &[ItemId]) -> Option<()> {
        items.iter().try_for_each(|&item| self.fetch(run, item).and_then(|()| run.act(Action::Destroy(item))))
    }

    fn fire(&self, run: &mut Simulation<'a>, id: TriggerId) -> Option<()> {
        let world = self.solver.world;
        for name in world[id].cause.item().into_iter().chain(world[id].needs.iter().map(String::as_str)) {
            let mut copies = world.items_named(name).iter().copied().filter(|&item| world.is_portable(item));
            if !copies.clone().any(|item| run.state.carries(item)) {
                copies.find_map(|item| self.fetch(run, item));
            }
        }
        self.perform_nearest(run, Opportunity::to_fire(world, &self.solver.relevance, &run.state, id))
    }

    fn attack(&self, run: &mut Simulation<'a>, who: CharacterId) -> Option<()> {
        let world = self.solver.world;
        let site = run.state.character_room(who)?;
        if !run.state.carried().any(|item| world[item].damage().is_some()) {
            self.weapons.iter().find_map(|&weapon| self.fetch(run, weapon))?;
        }
        run.perform(&Task { site, work: Work::Fight(who) })
    }
}
