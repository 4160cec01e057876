//! Turns a tour into real actions: it decides what is in the player's hands at each step, and when food is eaten.

use super::cargo::Items;
use crate::{
    model::{Amount, ItemId, Meters, RoomId, UseTarget, World},
    parser::unparse::commands_for,
    rules::{Action, ItemLocation, State},
    solve::{
        Relevance, Target,
        easy_game::EasyGame,
        opportunity::Opportunity,
        tasks::{Simulation, Task, Work, as_tasks},
    },
};

/// An action of a tour.
pub(super) struct Step {
    /// A state of the easy game.
    pub before: State,
    pub action: Action,
    /// The items that this step can bring to a room that they could not be in before.
    pub brought: Items,
}

/// What to do with the plain items at one step.
#[derive(Clone, Default)]
struct Load {
    held: Vec<ItemId>,
    /// These are used later, and wait where they are.
    left: Vec<ItemId>,
}

/// The tasks for the steps of a tour, if they reach the target in the real game. The tour ends in the state `end`.
pub(super) fn real_route(
    world: &World,
    relevance: &Relevance<'_>,
    easy: &EasyGame,
    target: &Target,
    start: &State,
    steps: &[Step],
    end: &State,
) -> Option<Vec<Task>> {
    let is_wanted_at_end = |&item: &ItemId| {
        end.ending.is_none()
            && world.game.objectives().any(|objective| objective.items.contains(&world[item].label.name))
    };
    let prizes = end.carried().filter(|&item| easy.is_plain(item)).filter(is_wanted_at_end);
    let errands = prizes.map(|item| Errand { item, room: end.room, due: steps.len() });
    let mut loads = plan_loads(relevance, easy, start, steps, errands.collect());
    keep_in_hand(world, steps, &mut loads);
    let mut replay = Replay { run: Simulation::new(world, relevance, start), relevance, easy };
    steps.iter().zip(loads).try_for_each(|(step, load)| replay.perform(step.action, load))?;
    let (_, mut tasks) = as_tasks(world, start, &replay.run.actions);
    // In play a wanderer may be anywhere, so a call must stay with the action that follows it.
    tasks.dedup_by(|next, task| match (&mut task.work, &next.work) {
        (Work::Do(call), Work::Do(actions)) if matches!(call[..], [Action::Call(_)]) && task.site == next.site => {
            call.extend(actions.iter().copied());
            true
        }
        _ => false,
    });
    let actions = Simulation::new(world, relevance, start).reach(target, &tasks)?;
    commands_for(world, start, &actions).is_some().then_some(tasks)
}

/// The state after a step, without one item and without whether the game is won.
fn outcome_without(world: &World, before: &State, action: Action, item: ItemId) -> Option<State> {
    let mut after = before.after(world, action)?;
    after.put(world, item, ItemLocation::Gone);
    after.status = before.status;
    Some(after)
}

/// The plain items without which a step would go differently.
fn items_used(easy: &EasyGame, step: &Step) -> Vec<ItemId> {
    let (world, mut before) = (&easy.world, step.before.clone());
    let is_used = |&item: &ItemId| {
        let mut without = before.clone();
        without.put(world, item, ItemLocation::Gone);
        let [one, other] = [&before, &without].map(|state| outcome_without(world, state, step.action, item));
        // Of two lamps, only one is needed.
        if one == other {
            before = without;
        }
        one != other
    };
    step.before.carried().filter(|&item| easy.is_plain(item)).filter(is_used).collect()
}

/// An item that must be in a room when a later step is taken.
struct Errand {
    item: ItemId,
    room: RoomId,
    due: usize,
}

/// Follows each item backwards, from where it is used to where it is found.
fn plan_loads(
    relevance: &Relevance<'_>,
    easy: &EasyGame,
    start: &State,
    steps: &[Step],
    mut errands: Vec<Errand>,
) -> Vec<Load> {
    let mut loads = vec![Load::default(); steps.len()];
    // An item that the tour gave no share of the load is carried all the way.
    let finish = |loads: &mut [Load], errand: &Errand, room: RoomId, first: usize| {
        loads[first..errand.due]
            .iter_mut()
            .filter(|_| errand.room != room)
            .for_each(|load| load.held.push(errand.item));
    };
    for (now, step) in steps.iter().enumerate().rev() {
        let taken = if let Action::Take(item) = step.action { Some(item) } else { None };
        let is_unused = |item| !easy.is_pooled(relevance, item) && errands.iter().all(|errand| errand.item != item);
        if taken.is_some_and(|item| easy.is_plain(item) && is_unused(item)) {
            continue;
        }
        let (before, used) = (&step.before, items_used(easy, step));
        let after = before.after(&easy.world, step.action).unwrap_or_else(|| before.clone());
        errands.retain_mut(|errand| {
            let is_found = !before.carries(errand.item) && after.carries(errand.item);
            if is_found || used.contains(&errand.item) {
                finish(&mut loads, errand, after.room, now + 1);
                return false;
            } else if errand.room == after.room && step.brought.contains(&errand.item) {
                loads[now].held.push(errand.item);
                (errand.room, errand.due) = (before.room, now);
            } else {
                loads[now].left.push(errand.item);
            }
            true
        });
        errands.extend(used.iter().map(|&item| Errand { item, room: before.room, due: now }));
        loads[now].held.extend(used.into_iter().chain(taken));
    }
    errands
        .iter()
        .filter(|errand| start.carries(errand.item))
        .for_each(|errand| finish(&mut loads, errand, start.room, 0));
    loads
}

/// Where there is room, an item is not put down only to be picked up again.
fn keep_in_hand(world: &World, steps: &[Step], loads: &mut [Load]) {
    for now in 0..loads.len() {
        for item in loads[now].held.clone() {
            let Some(gap) = loads[now + 1..].iter().position(|load| load.held.contains(&item)) else { continue };
            let has_room = |at: usize| {
                let held: Amount = loads[at].held.iter().map(|&held| world[held].weight).sum();
                steps[at].before.load() + held + world[item].weight <= world.game.carry_limit
            };
            let walks = (now + 1..=now + gap).filter(|&at| matches!(steps[at].action, Action::Go(_)));
            let walks: Vec<usize> = walks.collect();
            if walks.iter().all(|&at| has_room(at)) {
                walks.into_iter().for_each(|at| loads[at].held.push(item));
            }
        }
    }
}

/// Plays the steps of a tour in the real game.
struct Replay<'a> {
    run: Simulation<'a>,
    relevance: &'a Relevance<'a>,
    easy: &'a EasyGame,
}

impl Replay<'_> {
    fn perform(&mut self, action: Action, Load { mut held, left }: Load) -> Option<()> {
        let world = self.run.world;
        if let Action::Go(_) = action {
            self.eat_or_pack(&mut held)?;
            for item in left.into_iter().filter(|item| !held.contains(item)) {
                if self.run.state.carries(item) {
                    self.run.act(Action::Drop(item))?;
                }
            }
        }
        // If not all fits, what the action is done with must be in hand. The rest may do lying on the floor.
        let noun = action.wording(world).1[0].and_then(UseTarget::item);
        held.sort_by_key(|&item| Some(item) == noun);
        held.iter().try_for_each(|&item| self.take(item, &held))?;
        if !matches!(action, Action::Take(_)) {
            let actions = Opportunity::to_do(world, &self.run.state, action).actions;
            // An action can be needless here, such as opening a door that a walk has opened.
            self.run.perform(&Task::at(self.run.state.room, actions));
        }
        Some(())
    }

    /// Food that the tour has only counted is eaten as soon as none of it is wasted, or when there is no room for it.
    fn eat_or_pack(&mut self, held: &mut Vec<ItemId>) -> Option<()> {
        let (world, easy) = (self.run.world, self.easy);
        let is_food = |&item: &ItemId| {
            world.is_portable(item) && self.relevance.matters(item) && easy.is_pooled(self.relevance, item)
        };
        for food in self.run.state.items_in_reach(world).into_iter().filter(is_food).collect::<Vec<_>>() {
            let (state, gain) = (&self.run.state, world[food].meter_gains().unwrap_or_default());
            let kept = state.carried().filter(|&item| !easy.is_plain(item)).chain(held.iter().copied());
            let load: Amount = kept.chain([food]).map(|item| world[item].weight).sum();
            if Meters::FULL.covers(state.meters + gain) || load > world.game.carry_limit {
                self.take(food, held)?;
                self.run.act(Action::Consume(food))?;
            } else {
                held.push(food);
            }
        }
        Some(())
    }

    /// Makes room by dropping what is not in `kept`.
    fn take(&mut self, item: ItemId, kept: &[ItemId]) -> Option<()> {
        let (world, state) = (self.run.world, &self.run.state);
        if state.carries(item) {
            return Some(());
        }
        let mut way =
            Opportunity::to_take(world, state, item).into_iter().find(|way| way.sites.contains(&state.room))?;
        let worth = |other| if self.easy.is_plain(other) { kept.contains(&other).into() } else { 2 };
        way.make_room(world, state, item, worth);
        self.run.perform(&Task::at(state.room, way.actions))
    }
}
