//! The steps of the search: a walk to a room and some work there, performed by the game's rules.

use smallvec::SmallVec;

use super::{paths::Passability, relevance::Relevance, target::Target};
use crate::{
    model::{Amount, CharacterId, DoorState, ExitId, Hook, ItemId, Meters, RoomId, UseTarget, World, vocabulary::Verb},
    rules::{Action, Event, State, Status},
};

pub(crate) type Actions = SmallVec<[Action; 2]>;

/// The most hits of one fight that are planned at once.
const MAX_BLOWS: usize = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Work {
    Do(Actions),
    /// Hits with the best weapon until the character is dead, healing when the next blow would be fatal.
    Fight(CharacterId),
}

#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub site: RoomId,
    pub work: Work,
}

impl Task {
    pub fn at(site: RoomId, actions: impl IntoIterator<Item = Action>) -> Self {
        Self { site, work: Work::Do(actions.into_iter().collect()) }
    }

    /// The item that the task gives or uses.
    pub fn item_used(&self) -> Option<ItemId> {
        match &self.work {
            Work::Do(actions) => match actions.last()? {
                Action::Give(item, _) | Action::Use(item, _) => Some(*item),
                _ => None,
            },
            Work::Fight(_) => None,
        }
    }
}

/// A route as tasks that can be replayed from anywhere, each with the position of its action. Plain walks are left out.
pub(super) fn as_tasks(world: &World, start: &State, actions: &[Action]) -> (Vec<usize>, Vec<Task>) {
    let (mut state, mut events) = (start.clone(), Vec::new());
    let task = |(index, &action): (usize, &Action)| {
        let task = Task::at(state.room, [action]);
        events.clear();
        let _ = state.perform(world, action, &mut events);
        let is_plain = |event: &Event| match *event {
            Event::Fired(id) => !world[id].affects_play(),
            _ => matches!(event, Event::Moved(_) | Event::Opened(_) | Event::Unlocked(..)),
        };
        (!matches!(action, Action::Go(_)) || !events.iter().all(is_plain)).then_some((index, task))
    };
    actions.iter().enumerate().filter_map(task).unzip()
}

/// A state being played forward, with the actions that it took.
#[derive(Clone)]
pub(crate) struct Simulation<'a> {
    pub world: &'a World,
    relevance: &'a Relevance<'a>,
    pub state: State,
    pub actions: Vec<Action>,
    /// What the last action caused.
    events: Vec<Event>,
}

impl<'a> Simulation<'a> {
    pub fn new(world: &'a World, relevance: &'a Relevance<'a>, state: &State) -> Self {
        Self { world, relevance, state: state.clone(), actions: Vec::new(), events: Vec::new() }
    }

    /// `None` if the rules refuse before anything happens. Once the game is over, nothing more is done.
    pub fn act(&mut self, action: Action) -> Option<()> {
        if self.state.status == Status::Playing {
            self.events.clear();
            let result = self.state.perform(self.world, action, &mut self.events);
            result.ok().or(self.events.first().map(drop))?;
            self.actions.push(action);
        }
        Some(())
    }

    pub fn perform(&mut self, task: &Task) -> Option<()> {
        if task.site != self.state.room && self.state.status == Status::Playing {
            let paths = Passability::new(self.world, self.relevance, &self.state).paths(Some(task.site));
            paths.route(self.world, task.site)?.into_iter().try_for_each(|exit| self.step(exit))?;
        }
        match &task.work {
            Work::Do(actions) => actions.iter().try_for_each(|&action| {
                if matches!(action, Action::Go(_) | Action::Wait) {
                    self.eat_for_a_move()?;
                }
                self.act(action)
            }),
            Work::Fight(who) => self.fight(*who),
        }
    }

    /// Performs some tasks, and returns all actions so far if they reach the target.
    pub fn reach(mut self, target: &Target, tasks: &[Task]) -> Option<Vec<Action>> {
        tasks.iter().try_for_each(|task| self.perform(task))?;
        target.is_met(self.world, &self.state).then_some(self.actions)
    }

    fn step(&mut self, exit: ExitId) -> Option<()> {
        let world = self.world;
        self.eat_for_a_move()?;
        // A route reads better if it names the key, but that takes a turn.
        let are_turns_free = world.indexes.timers.is_empty() && world.hooked(Hook::Verb(Verb::Any)).is_empty();
        if let Some(door) =
            world[exit].door.filter(|&door| are_turns_free && self.state.door(door) == DoorState::Locked)
        {
            self.act(Action::Unlock(door, self.state.key_for(world, UseTarget::Door(door))?))?;
        }
        self.act(Action::Go(exit))?;
        let is_spent_refusal = |event: &Event| matches!(*event, Event::Fired(id) if world[id].refuses_only_once());
        let has_stayed = self.state.status == Status::Playing && self.state.room == world[exit].from;
        if has_stayed && self.events.iter().any(is_spent_refusal) {
            return self.step(exit);
        }
        Some(())
    }

    fn eat_for_a_move(&mut self) -> Option<()> {
        let game = &self.world.game;
        self.consume_before(Meters { health: Amount::ZERO, food: game.hunger, water: game.thirst })
    }

    /// Eats, drinks or heals while a loss would be fatal. Waiting until then wastes the least.
    fn consume_before(&mut self, loss: Meters) -> Option<()> {
        let world = self.world;
        while self.state.status == Status::Playing {
            let meters = self.state.meters;
            let Some(low) = (0..3).find(|&meter| meters.named()[meter].1 <= loss.named()[meter].1) else { break };
            let helps = |&item: &ItemId| {
                let after = meters.changed_by(world[item].meter_gains().unwrap_or_default());
                after.named()[low].1 > meters.named()[low].1 && !after.is_any_empty()
            };
            let spare = self.state.carried().filter(helps).min_by_key(|&item| self.relevance.is_named(world, item));
            let Some(item) = spare else { break };
            self.act(Action::Consume(item))?;
        }
        Some(())
    }

    fn fight(&mut self, who: CharacterId) -> Option<()> {
        let world = self.world;
        let (damage, weapon) = self.state.carried().filter_map(|item| Some((world[item].damage()?, item))).max()?;
        for _ in 0..MAX_BLOWS {
            if self.state.character_room(who).is_none() || self.state.status != Status::Playing {
                return Some(());
            }
            if self.state.characters[who.index()].health > damage {
                self.consume_before(Meters { health: world[who].damage, ..Meters::default() })?;
            }
            if world[who].range.is_some() && self.actions.last().and_then(|last| last.addressee()) != Some(who) {
                self.act(Action::Call(who))?;
            }
            self.act(Action::Hit(who, weapon))?;
        }
        Some(())
    }
}
