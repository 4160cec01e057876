//! Ways to lose a game that can be won: each step that cannot be undone is tried from each stage of the route.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Answer, Outlook, Passage, Paths, Solver,
    tasks::{Chance, Deed, Run, Task},
    why,
};
use crate::{
    model::{CharacterId, DoorId, ExitId, ItemId, PlaceId, RoomId, TriggerId, World},
    rules::{Action, Death, Location, State, Status},
};

/// The most copies of an item that are gathered to be destroyed.
const MAX_COPIES: usize = 12;

/// A way to lose, after a part of the winning route.
pub(super) struct Finding {
    pub why: String,
    pub is_death: bool,
    /// How many actions of the route come first.
    pub after: usize,
    pub from: State,
    pub actions: Vec<Action>,
}

/// A risk, which is reported once however many stages it can be run from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Risk {
    Destroy(ItemId),
    Consume(ItemId),
    Take(ItemId),
    Enter(PlaceId),
    Open(DoorId),
    Pass(ExitId),
    EndPhase(usize),
    Fire(TriggerId),
    Attack(CharacterId),
}

pub(super) struct Hunt<'a> {
    solver: &'a Solver<'a>,
    /// The steps that searches may still try.
    budget: usize,
    /// How many more times a risk may be run again from a later stage.
    retries: usize,
    tried: FxHashSet<Risk>,
    settled: FxHashSet<Risk>,
    /// The risks that a search could not decide.
    undecided: FxHashSet<Risk>,
    lethal_items: Vec<ItemId>,
    /// The first few that can be carried.
    weapons: Vec<ItemId>,
    /// Each character that it may hurt to attack, with the triggers that need it alive.
    victims: Vec<(CharacterId, Vec<TriggerId>)>,
    has_perilous_rooms: bool,
    found: Vec<Finding>,
}

/// A moment of the winning route.
struct Stage<'a> {
    state: &'a State,
    after: usize,
    rest: &'a [Task],
    passage: Passage<'a>,
    paths: OnceCell<Paths>,
}

impl Stage<'_> {
    fn paths(&self) -> &Paths {
        self.paths.get_or_init(|| self.passage.paths(None))
    }

    fn can_fetch(&self, world: &World, item: ItemId) -> bool {
        let is_near = |chance: &Chance| chance.sites.iter().any(|&site| self.paths().distance(site).is_some());
        self.state.carries(item) || Chance::to_take(world, self.state, item).iter().any(is_near)
    }

    /// A quick test, which spares playing most triggers out at most stages.
    fn may_fire(&self, world: &World, id: TriggerId) -> bool {
        let is_usable = |&item: &ItemId| world[item].fixed || self.can_fetch(world, item);
        !self.state.fired.contains(&id)
            && world[id].after.iter().all(|flag| self.state.flags.contains(flag))
            && world[id].cue.item().is_none_or(|name| world.items_named(name).iter().any(is_usable))
    }
}

fn victims(world: &World) -> Vec<(CharacterId, Vec<TriggerId>)> {
    let mut by_name = FxHashMap::<&str, Vec<TriggerId>>::default();
    let mut by_identity = vec![Vec::new(); world.characters.len()];
    for id in world.trigger_ids() {
        world[id].cue.character().into_iter().for_each(|who| by_identity[who.index()].push(id));
        world[id].cue.target().into_iter().for_each(|name| by_name.entry(name).or_default().push(id));
    }
    let victim = |(who, mut triggers): (CharacterId, Vec<TriggerId>)| {
        triggers.extend(by_name.get(world[who].label.name.as_str()).into_iter().flatten());
        (!world[who].invulnerable).then_some((who, triggers))
    };
    world.character_ids().zip(by_identity).filter_map(victim).collect()
}

impl<'a> Hunt<'a> {
    /// The traps along a route, and how many risks stayed undecided.
    pub fn along(solver: &'a Solver<'a>, start: &State, route: &[Task], budget: usize) -> (Vec<Finding>, usize) {
        let world = solver.world;
        let is_lethal = |&item: &ItemId| world[item].label.death().is_some() && !world[item].fixed;
        let is_weapon = |&item: &ItemId| world[item].damage().is_some() && world.is_portable(item);
        let mut hunt = Self {
            solver,
            budget,
            retries: budget.max(solver.default_budget()),
            tried: FxHashSet::default(),
            settled: FxHashSet::default(),
            undecided: FxHashSet::default(),
            lethal_items: world.item_ids().filter(is_lethal).collect(),
            weapons: world.item_ids().filter(is_weapon).take(MAX_COPIES).collect(),
            victims: victims(world),
            has_perilous_rooms: !world.links.is_empty()
                || world.rooms.iter().any(|room| room.is_lethal || !room.hatches.is_empty()),
            found: Vec::new(),
        };
        let mut run = solver.run(start);
        for (index, task) in route.iter().enumerate() {
            let passage = Passage::new(world, &solver.relevance, &run.state);
            let (state, after, rest) = (&run.state, run.actions.len(), &route[index..]);
            hunt.try_stage(&Stage { state, after, rest, passage, paths: OnceCell::new() });
            run.perform(task);
        }
        hunt.found.sort_by_key(|finding| finding.is_death);
        (hunt.found, hunt.undecided.difference(&hunt.settled).count())
    }

    fn try_stage(&mut self, stage: &Stage<'_>) {
        let (world, relevance, state) = (self.solver.world, &self.solver.relevance, stage.state);
        // The route may use an item where it lies, without ever carrying it between tasks.
        let used_next =
            stage.rest.first().into_iter().flat_map(Task::item_used).filter(|&item| world.is_portable(item));
        for item in state.carried().chain(used_next).filter(|&item| relevance.still_matters(world, state, item)) {
            let name = &world[item].label.name;
            self.try_destroying(stage, item);
            if world[item].nourishment().is_some() {
                self.attempt(stage, Risk::Consume(world[item].twin), &format!("consuming the {name}"), |hunt, run| {
                    hunt.fetch(run, item).and_then(|()| run.act(Action::Consume(item)))
                });
            }
        }
        for item in self.lethal_items.clone().into_iter().filter(|&item| stage.can_fetch(world, item)) {
            let deed = format!("taking the {}", world[item].label.name);
            self.attempt(stage, Risk::Take(world[item].twin), &deed, |hunt, run| hunt.fetch(run, item));
        }
        if self.has_perilous_rooms {
            self.try_rooms(stage);
        }
        if let Some(endpoint) = world.game.endpoint(state.phase).filter(|endpoint| state.has_items_for(world, endpoint))
        {
            let deed = format!("ending the phase {} too soon", world.game.phases[state.phase].name);
            self.attempt(stage, Risk::EndPhase(state.phase), &deed, |_, run| run.perform(&Task::at(endpoint.room, [])));
        }
        let costs = |id: TriggerId| !world[id].consumes.is_empty() || !world[id].meters.is_nothing();
        for &id in relevance.triggers.iter().filter(|&&id| costs(id) && stage.may_fire(world, id)) {
            self.attempt(stage, Risk::Fire(id), &why::describe(world, &world[id].cue), |hunt, run| hunt.fire(run, id));
        }
        let is_at_stake = |(who, triggers): &&(CharacterId, Vec<TriggerId>)| {
            !self.weapons.is_empty()
                && state.character_room(*who).is_some_and(|room| stage.paths().distance(room).is_some())
                && (world[*who].damage.is_positive() || triggers.iter().any(|id| !state.fired.contains(id)))
        };
        for who in self.victims.iter().filter(is_at_stake).map(|(who, _)| *who).collect::<Vec<_>>() {
            self.attempt(stage, Risk::Attack(who), &format!("attacking {}", world[who].label.name), |hunt, run| {
                hunt.attack(run, who)
            });
        }
    }

    fn try_destroying(&mut self, stage: &Stage<'_>, item: ItemId) {
        let (world, relevance) = (self.solver.world, &self.solver.relevance);
        if !self.is_open(Risk::Destroy(item)) {
            return;
        }
        let serves_alike = |&other: &ItemId| {
            (world[other].label.name == world[item].label.name
                || (world[item].code().is_some() && world[other].code() == world[item].code()))
                && world.is_portable(other)
                && !matches!(stage.state.location(world, other), Location::Gone | Location::Offstage)
                && (stage.state.carries(other) || !Chance::to_take(world, stage.state, other).is_empty())
        };
        let copies: Vec<ItemId> = relevance.items.iter().copied().filter(serves_alike).take(MAX_COPIES + 1).collect();
        let name = &world[item].label.name;
        if !self.undecided.contains(&Risk::Destroy(item)) {
            self.attempt(stage, Risk::Destroy(item), &format!("destroying the {name}"), |hunt, run| {
                hunt.fetch(run, item).and_then(|()| run.act(Action::Destroy(item)))
            });
        }
        if (2..=MAX_COPIES).contains(&copies.len()) {
            self.attempt(stage, Risk::Destroy(item), &format!("destroying every {name}"), |hunt, run| {
                copies.iter().try_for_each(|&copy| hunt.fetch(run, copy).and_then(|()| run.act(Action::Destroy(copy))))
            });
        } else if world.links.is_empty()
            && world.game.phases.is_empty()
            && !self.undecided.contains(&Risk::Destroy(item))
        {
            // With every way reversible, what can be spared now can be spared later.
            self.settled.insert(Risk::Destroy(item));
        }
    }

    fn try_rooms(&mut self, stage: &Stage<'_>) {
        let world = self.solver.world;
        let (passage, paths, returns) = (&stage.passage, stage.paths(), stage.passage.returns());
        for &room in paths.rooms.iter().filter(|&&room| Some(room) != passage.terminus) {
            for &hatch in &world[room].hatches {
                let deed = || format!("opening the hatch of {}", world.room_title(room));
                self.attempt_at(stage, Risk::Open(hatch), deed, room, Action::Open(hatch));
            }
            for exit in world.exits_of(room).filter(|&exit| passage.opens(exit)) {
                let to = world[exit].to;
                if world[to].is_lethal {
                    self.attempt_at(
                        stage,
                        Risk::Enter(world[to].place),
                        || format!("entering {}", world.room_title(to)),
                        room,
                        Action::Go(exit),
                    );
                } else if returns(room) && !returns(to) && Some(to) != passage.terminus {
                    let deed = || {
                        format!(
                            "taking the one-way passage from {} to {}",
                            world.room_title(room),
                            world.room_title(to)
                        )
                    };
                    self.attempt_at(stage, Risk::Pass(exit), deed, room, Action::Go(exit));
                }
            }
        }
    }

    /// Whether a risk is still to be run. One that is dropped for want of budget counts as undecided.
    fn is_open(&mut self, risk: Risk) -> bool {
        let is_dropped = self.retries == 0 && self.tried.contains(&risk);
        self.undecided.extend(is_dropped.then_some(risk));
        !is_dropped && !self.settled.contains(&risk)
    }

    fn attempt_at(&mut self, stage: &Stage<'_>, risk: Risk, deed: impl Fn() -> String, site: RoomId, action: Action) {
        if self.is_open(risk) {
            self.attempt(stage, risk, &deed(), |_, run| run.perform(&Task::at(site, [action])));
        }
    }

    fn attempt(&mut self, stage: &Stage<'_>, risk: Risk, deed: &str, play: impl Fn(&Self, &mut Run<'a>) -> Option<()>) {
        if !self.is_open(risk) {
            return;
        }
        self.retries -= usize::from(!self.tried.insert(risk));
        let mut run = self.solver.run(stage.state);
        if play(self, &mut run).is_none() || run.actions.is_empty() {
            return;
        }
        let why = match run.state.status {
            // Starving on the way there is not this deed's doing.
            Status::Won | Status::Dead(Death::Hunger | Death::Thirst) => return,
            Status::Dead(_) => format!("{deed} kills the player"),
            Status::Playing => match self.judge(&run.state, stage.rest) {
                Answer::Lost(why) => format!("after {deed}, {why}"),
                Answer::Route(_) => return,
                Answer::Unknown => {
                    self.undecided.insert(risk);
                    return;
                }
            },
        };
        self.settled.insert(risk);
        let is_death = run.state.status != Status::Playing;
        self.found.push(Finding { why, is_death, after: stage.after, from: stage.state.clone(), actions: run.actions });
    }

    fn judge(&mut self, state: &State, rest: &[Task]) -> Answer {
        let solver = self.solver;
        let outlook = Outlook::new(solver.world, &solver.relevance, state, solver.world.game.goal.as_ref(), true);
        if let Some(why) = why::hopeless(&outlook) {
            return Answer::Lost(why);
        }
        if self.budget == 0 {
            return Answer::Unknown;
        }
        // Most risks leave the rest of the route as good as it was, and replaying it is cheaper than a search.
        let mut run = solver.run(state);
        for task in rest {
            let before = run.clone();
            if run.perform(task).is_none() {
                run = before;
            }
            run.actions.clear();
        }
        self.budget = self.budget.saturating_sub(rest.len().div_ceil(4));
        if run.state.status == Status::Won {
            return Answer::Route(Vec::new());
        }
        let (answer, tried) = solver.search(state, None, self.budget.min(solver.straight_budget() * 4));
        self.budget = self.budget.saturating_sub(tried);
        answer
    }

    /// Does a deed at the nearest site of any of its chances.
    fn seize(&self, run: &mut Run<'a>, chances: Vec<Chance>) -> Option<()> {
        let world = self.solver.world;
        let paths: Paths =
            (!chances.is_empty()).then(|| Passage::new(world, &self.solver.relevance, &run.state).paths(None))?;
        let sites = chances.iter().flat_map(|chance| chance.sites.iter().map(move |&site| (site, chance)));
        let (_, site, chance) =
            sites.filter_map(|(site, chance)| Some((paths.distance(site)?, site, chance))).min_by_key(|way| way.0)?;
        run.perform(&Task { site, deed: Deed::Do(chance.actions.clone()) })
    }

    fn fetch(&self, run: &mut Run<'a>, item: ItemId) -> Option<()> {
        let world = self.solver.world;
        if run.state.carries(item) {
            return Some(());
        }
        let mut chances = Chance::to_take(world, &run.state, item);
        chances.iter_mut().for_each(|chance| {
            _ = chance.make_room(world, &run.state, item, |held| self.solver.relevance.matters(held).into())
        });
        self.seize(run, chances)
    }

    fn fire(&self, run: &mut Run<'a>, id: TriggerId) -> Option<()> {
        let world = self.solver.world;
        for name in world[id].cue.item().into_iter().chain(world[id].needs.iter().map(String::as_str)) {
            let mut copies = world.items_named(name).iter().copied().filter(|&item| world.is_portable(item));
            if !copies.clone().any(|item| run.state.carries(item)) {
                copies.find_map(|item| self.fetch(run, item));
            }
        }
        self.seize(run, Chance::to_fire(world, &self.solver.relevance, &run.state, id))
    }

    fn attack(&self, run: &mut Run<'a>, who: CharacterId) -> Option<()> {
        let world = self.solver.world;
        let site = run.state.character_room(who)?;
        if !run.state.carried().any(|item| world[item].damage().is_some()) {
            self.weapons.iter().find_map(|&weapon| self.fetch(run, weapon))?;
        }
        run.perform(&Task { site, deed: Deed::Fight(who) })
    }
}
