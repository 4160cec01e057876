//! The steps of the search: a walk to a room and some work there, performed by the game's rules.

use std::cmp::Reverse;

use smallvec::{SmallVec, smallvec};

use super::{Passability, Relevance};
use crate::{
    model::{UseTarget, Amount, CharacterId, DoorState, ExitId, ItemId, Meters, RoomId, TriggerCause, TriggerId, World},
    rules,
    rules::{Action, State, Status, },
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

/// Some actions, and the rooms in which they can be done.
pub(super) struct Opportunity {
    pub sites: Vec<RoomId>,
    pub actions: Actions,
}

/// A state being played forward, with the actions that it took.
#[derive(Clone)]
pub(crate) struct Simulation<'a> {
    pub world: &'a World,
    relevance: &'a Relevance<'a>,
    pub state: State,
    pub actions: Vec<Action>,
}

impl<'a> Simulation<'a> {
    pub fn new(world: &'a World, relevance: &'a Relevance<'a>, state: &State) -> Self {
        Self { world, relevance, state: state.clone(), actions: Vec::new() }
    }

    /// `None` if the rules refuse. Once the game is over, nothing more is done.
    pub fn act(&mut self, action: Action) -> Option<()> {
        if self.state.status == Status::Playing {
            self.state.perform(self.world, action, &mut Vec::new()).ok()?;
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
            Work::Do(actions) => actions.iter().try_for_each(|&action| self.act(action)),
            Work::Fight(who) => self.fight(*who),
        }
    }

    fn step(&mut self, exit: ExitId) -> Option<()> {
        let game = &self.world.game;
        self.consume_before(Meters { health: Amount::ZERO, food: game.hunger, water: game.thirst })?;
        if let Some(door) = self.world[exit].door.filter(|&door| self.state.door(door) == DoorState::Locked) {
            self.act(Action::Unlock(door, self.state.key_for(self.world, door)?))?;
        }
        self.act(Action::Go(exit))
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

/// One of each set of items that the rules cannot tell apart.
pub(super) fn distinct(world: &World, items: impl Iterator<Item = ItemId>) -> Vec<ItemId> {
    let mut items: Vec<ItemId> = items.collect();
    items.sort_by_key(|&item| world[item].first_copy);
    items.dedup_by_key(|item| world[*item].first_copy);
    items
}

impl Opportunity {
    /// An action that needs a character, who is called first if it wanders.
    pub fn with(world: &World, state: &State, who: CharacterId, action: Action) -> Self {
        let call = world[who].range.map(|_| Action::Call(who));
        Self {
            sites: rules::rooms_in_call_range(world, state, who).into_iter().collect(),
            actions: call.into_iter().chain([action]).collect(),
        }
    }

    /// The ways to take an item from where it is.
    pub fn to_take(world: &World, state: &State, item: ItemId) -> Vec<Self> {
        let holders = state.holders_of(world, item).filter(|&holder| world.lets_player_take(holder, item));
        let rooms = state.rooms_with(world, item);
        let from_room =
            (!rooms.is_empty()).then(|| Self { sites: rooms.to_vec(), actions: smallvec![Action::Take(item)] });
        from_room
            .into_iter()
            .chain(holders.map(|holder| Self::with(world, state, holder, Action::Take(item))))
            .collect()
    }

    /// The ways to fire a trigger with the carried items.
    pub fn to_fire(world: &World, relevance: &Relevance<'_>, state: &State, id: TriggerId) -> Vec<Self> {
        if state.fired.contains(&id) || !state.is_ready_for(world, id) {
            return Vec::new();
        }
        let trigger = &world[id];
        // `None` means anywhere.
        let sites_of = |item| (!state.carries(item)).then(|| state.rooms_with(world, item).to_vec());
        let copies = trigger.cause.item().map_or(&[][..], |name| world.items_named(name)).iter().copied();
        let carried = distinct(world, copies.clone().filter(|&item| state.carries(item)));
        let mut ways: Vec<(Option<Vec<RoomId>>, Action)> = Vec::new();
        match &trigger.cause {
            TriggerCause::Talk { to, about } => ways.push((None, Action::Talk(*to, about.as_ref().map(|_| id)))),
            TriggerCause::Give { to, .. } => ways.extend(carried.iter().map(|&item| (None, Action::Give(item, *to)))),
            TriggerCause::Use { on, .. } => {
                for item in carried.into_iter().chain(copies.filter(|&item| world[item].fixed)) {
                    let Some(name) = on else {
                        ways.push((sites_of(item), Action::Use(item, None)));
                        continue;
                    };
                    let others = world
                        .items_named(name)
                        .iter()
                        .filter(|&&other| other != item)
                        .map(|&other| UseTarget::Item(other));
                    for target in others.chain(relevance.use_targets_named(name).iter().copied()) {
                        let target_sites = match target {
                            UseTarget::Item(other) => sites_of(other),
                            UseTarget::Door(door) => Some(world[door].rooms.clone()),
                            UseTarget::Character(_) => None,
                        };
                        ways.push((common(sites_of(item), target_sites), Action::Use(item, Some(target))));
                    }
                }
            }
            TriggerCause::Defeat(_) => {}
        }
        let to_opportunity = |(sites, action): (_, Action)| {
            let meeting = action.addressee().map(|who| Self::with(world, state, who, action));
            let (meeting_sites, actions) =
                meeting.map_or((None, smallvec![action]), |way| (Some(way.sites), way.actions));
            let sites = common(common(sites, meeting_sites), trigger.room.map(|room| vec![room]));
            Self { sites: sites.unwrap_or_else(|| vec![state.room]), actions }
        };
        ways.into_iter().map(to_opportunity).collect()
    }

    /// Adds drops, lowest `worth` first, until an item can be lifted. Returns the highest worth that was dropped.
    pub fn make_room(&mut self, world: &World, state: &State, item: ItemId, worth: impl Fn(ItemId) -> u32) -> u32 {
        let mut excess = state.load() + world[item].weight - world.game.carry_limit;
        let mut greatest = 0;
        if excess.is_positive() {
            let weighty = state.carried().filter(|&held| world[held].weight.is_positive());
            let mut droppable: Vec<_> = weighty.map(|held| (worth(held), Reverse(world[held].weight), held)).collect();
            droppable.sort_unstable();
            for (place, (worth, Reverse(weight), held)) in droppable.into_iter().enumerate() {
                if excess.is_positive() {
                    self.actions.insert(place, Action::Drop(held));
                    (excess, greatest) = (excess - weight, worth);
                }
            }
        }
        greatest
    }
}

fn common(one: Option<Vec<RoomId>>, other: Option<Vec<RoomId>>) -> Option<Vec<RoomId>> {
    match (one, other) {
        (Some(one), Some(other)) => Some(one.into_iter().filter(|room| other.contains(room)).collect()),
        (one, other) => one.or(other),
    }
}
