//! The one set of rules. `play` runs it and `solve` searches it, so they cannot disagree.

mod action;
mod state;
mod triggers;
mod wander;

pub use action::{Action, UseTarget};
pub(crate) use action::{Event, Refusal};
pub use state::{Death, ItemLocation, State, Status};
pub(crate) use wander::{rooms_in_call_range, wander};

use crate::model::{
    Amount, CharacterId, DoorId, DoorState, ExitId, ItemId, ItemKind, Meters, Objective, TriggerCause, World,
};

type ActionResult = Result<(), Refusal>;

impl State {
    /// The state in which a game starts.
    pub fn start(world: &World) -> Self {
        Self::start_with_events(world, &mut Vec::new())
    }

    pub(crate) fn start_with_events(world: &World, events: &mut Vec<Event>) -> Self {
        let mut state = Self::untouched(world);
        for character in world.character_ids().filter(|&character| world[character].meters.is_any_empty()) {
            Executor { world, state: &mut state, events: &mut Vec::new() }.remove_character(character);
        }
        Executor { world, state: &mut state, events }.settle();
        state
    }

    /// The state after an action, unless the rules refuse it. Characters do not wander.
    pub fn after(&self, world: &World, action: Action) -> Option<Self> {
        let mut next = self.clone();
        let is_done = action.belongs_to(world) && next.perform(world, action, &mut Vec::new()).is_ok();
        is_done.then_some(next)
    }

    /// Performs an action. If it is refused after an implicit first step, that step is not undone.
    pub(crate) fn perform(&mut self, world: &World, action: Action, events: &mut Vec<Event>) -> ActionResult {
        if self.status != Status::Playing {
            return Err(Refusal::Over);
        }
        let mut executor = Executor { world, state: self, events };
        let result = executor.act(action);
        executor.settle();
        result.or_else(|refusal| if refusal == Refusal::Over { Ok(()) } else { Err(refusal) })
    }
}

struct Executor<'a> {
    world: &'a World,
    state: &'a mut State,
    events: &'a mut Vec<Event>,
}

fn require(condition: bool, otherwise: Refusal) -> ActionResult {
    if condition { Ok(()) } else { Err(otherwise) }
}

impl Executor<'_> {
    fn act(&mut self, action: Action) -> ActionResult {
        if let Some(who) = action.addressee().filter(|_| !matches!(action, Action::Call(_))) {
            require(self.state.character_room(who) == Some(self.state.room), Refusal::OutOfReach)?;
        }
        match action {
            Action::Go(exit) => self.go(exit),
            Action::Take(item) => self.take(item),
            Action::Drop(item) => {
                require(self.state.carries(item), Refusal::NotCarried(item))?;
                self.relocate(item, ItemLocation::Room(self.state.room), Event::Dropped(item))
            }
            Action::Destroy(item) => {
                self.hold(item)?;
                self.relocate(item, ItemLocation::Gone, Event::Destroyed(item))
            }
            Action::Consume(item) => {
                let change = self.world[item].meter_gains().ok_or(Refusal::Inedible(item))?;
                self.hold(item)?;
                self.state.meters = self.state.meters.changed_by(change);
                self.relocate(item, ItemLocation::Gone, Event::Consumed(item))
            }
            Action::Give(item, to) => self.give(item, to),
            Action::Hit(who, weapon) => self.hit(who, weapon),
            Action::Open(door) => self.reach(door).and_then(|()| self.open(door)),
            Action::Close(door) => {
                self.reach(door)?;
                require(self.state.door(door) == DoorState::Open, Refusal::Already(door, "closed"))?;
                self.set_door(door, DoorState::Closed, Event::Closed(door))
            }
            Action::Lock(door, key) => self.reach(door).and_then(|()| self.turn_key(door, key, true)),
            Action::Unlock(door, key) => self.reach(door).and_then(|()| self.turn_key(door, key, false)),
            Action::Use(item, target) => self.use_item(item, target),
            Action::Talk(to, topic) => self.talk(to, topic),
            Action::Call(who) => {
                require(
                    rooms_in_call_range(self.world, self.state, who).contains(&self.state.room),
                    Refusal::OutOfCallRange,
                )?;
                self.state.characters[who.index()].room = Some(self.state.room);
                self.tell(Event::Came(who))
            }
            Action::Wait => {
                self.pass_time();
                self.tell(Event::Waited)
            }
            Action::Fall => {
                self.state.meters.health = self.state.meters.health.halved();
                self.tell(Event::Fell)
            }
            Action::Die => self.die(Death::Choice),
            Action::Linger => Ok(()),
        }
    }

    fn tell(&mut self, event: Event) -> ActionResult {
        self.events.push(event);
        Ok(())
    }

    fn relocate(&mut self, item: ItemId, location: ItemLocation, event: Event) -> ActionResult {
        self.state.put(self.world, item, location);
        self.tell(event)
    }

    fn die(&mut self, death: Death) -> ActionResult {
        self.state.status = Status::Dead(death);
        self.events.push(Event::Died(death));
        Err(Refusal::Over)
    }

    fn pass_time(&mut self) {
        let toll = Meters { health: Amount::ZERO, food: -self.world.game.hunger, water: -self.world.game.thirst };
        self.state.meters = self.state.meters.changed_by(toll);
    }

    /// Ends the game if the current state kills the player.
    fn survive(&mut self) -> ActionResult {
        let Meters { health, food, water } = self.state.meters;
        let meters = [(health, Death::Wounds), (water, Death::Thirst), (food, Death::Hunger)];
        let empty = meters.into_iter().find(|(level, _)| !level.is_positive()).map(|(_, death)| death);
        self.state.death_in(self.world, self.state.room).or(empty).map_or(Ok(()), |death| self.die(death))
    }

    /// Applies what follows from the state: death, the end of a phase, or the win.
    fn settle(&mut self) {
        let world = self.world;
        while self.state.status == Status::Playing && self.survive().is_ok() {
            let state = &mut *self.state;
            let is_met = |objective: &Objective| objective.room == state.room && state.has_items_for(world, objective);
            let ends_phase = world.game.endpoint(state.phase).is_some_and(is_met);
            let meets_goal = world.game.goal.as_ref().is_some_and(is_met);
            if ends_phase {
                self.events.push(Event::PhaseEnded(state.phase, state.room));
            }
            match world.game.phases.get(state.phase + 1) {
                _ if !ends_phase && !meets_goal => return,
                Some(next) if !meets_goal => (state.phase, state.room) = (state.phase + 1, next.checkpoint),
                _ => {
                    state.status = Status::Won;
                    self.events.push(Event::Won);
                }
            }
        }
    }

    fn go(&mut self, id: ExitId) -> ActionResult {
        let exit = self.world[id];
        require(exit.from == self.state.room, Refusal::OutOfReach)?;
        if let Some(door) = exit.door.filter(|&door| self.state.door(door) != DoorState::Open) {
            self.open(door)?;
        }
        self.state.room = exit.to;
        self.pass_time();
        self.tell(Event::Moved(id))
    }

    fn take(&mut self, item: ItemId) -> ActionResult {
        let (world, state) = (self.world, &*self.state);
        require(!state.carries(item), Refusal::AlreadyCarried(item))?;
        let mut from = None;
        if !state.lies_in(world, item, state.room) {
            let holders =
                state.holders_of(world, item).filter(|&holder| state.character_room(holder) == Some(state.room));
            let holder =
                holders.max_by_key(|&holder| world.lets_player_take(holder, item)).ok_or(Refusal::OutOfReach)?;
            require(world.lets_player_take(holder, item), Refusal::Kept(holder, item))?;
            from = Some(holder);
        }
        require(!world[item].fixed, Refusal::Fixed(item))?;
        let excess = state.load() + world[item].weight - world.game.carry_limit;
        require(!excess.is_positive(), Refusal::TooHeavy(item, excess))?;
        self.relocate(item, ItemLocation::Carried, Event::Took(item, from))?;
        if world[item].label.death().is_some() { self.die(Death::Item(item)) } else { Ok(()) }
    }

    /// Takes an item from the room unless it is carried.
    fn hold(&mut self, item: ItemId) -> ActionResult {
        require(self.state.is_in_reach(self.world, item), Refusal::NotCarried(item))?;
        if self.state.carries(item) { Ok(()) } else { self.take(item) }
    }

    fn give(&mut self, item: ItemId, to: CharacterId) -> ActionResult {
        let world = self.world;
        self.hold(item)?;
        match self.trigger(&TriggerCause::Give { item: world[item].label.name.clone(), to }, &[item]) {
            Err(Refusal::NothingHappens) => {}
            result => return result,
        }
        let held: Amount = self.state.items_with(world, to).iter().map(|&held| world[held].weight).sum();
        let capacity = world[to].inventory.and_then(|inventory| world[inventory].capacity);
        let fits = capacity.is_none_or(|capacity| held + world[item].weight <= capacity);
        // A character accepts only items that the player could take back.
        require(fits && world.lets_player_take(to, item), Refusal::Unwanted(to, item))?;
        self.relocate(item, ItemLocation::Given(to), Event::Gave(item, to))
    }

    fn hit(&mut self, who: CharacterId, weapon: ItemId) -> ActionResult {
        let ItemKind::Weapon(damage) = self.world[weapon].kind else { return Err(Refusal::NoWeapon(weapon)) };
        require(!self.world[who].invulnerable, Refusal::Invulnerable(who))?;
        self.hold(weapon)?;
        let health = &mut self.state.characters[who.index()].health;
        *health = (*health - damage.max(Amount::ZERO)).max(Amount::ZERO);
        self.events.push(Event::Struck(who, weapon));
        if !health.is_positive() {
            self.events.push(Event::Defeated(who));
            self.world.triggers_on(&TriggerCause::Defeat(who)).for_each(|trigger| self.fire(trigger, &[]));
            self.remove_character(who);
        } else if self.world[who].damage.is_positive() {
            let wound = Meters { health: -self.world[who].damage, ..Meters::default() };
            self.state.meters = self.state.meters.changed_by(wound);
            self.events.push(Event::StruckBack(who));
        }
        Ok(())
    }

    /// A dead character leaves what it held in the room.
    fn remove_character(&mut self, who: CharacterId) {
        let Some(room) = self.state.characters[who.index()].room.take() else { return };
        for item in self.state.items_with(self.world, who) {
            self.state.put(self.world, item, ItemLocation::Room(room));
            self.events.push(Event::Appeared(item));
        }
    }

    fn reach(&self, door: DoorId) -> ActionResult {
        require(self.world[door].rooms.contains(&self.state.room), Refusal::OutOfReach)
    }

    fn set_door(&mut self, door: DoorId, to: DoorState, event: Event) -> ActionResult {
        self.state.doors[door.index()] = to;
        self.events.push(event);
        self.survive()
    }

    fn open(&mut self, door: DoorId) -> ActionResult {
        require(self.state.door(door) != DoorState::Open, Refusal::Already(door, "open"))?;
        if self.state.door(door) == DoorState::Locked {
            let key = self.state.key_for(self.world, door).ok_or(Refusal::Locked(door))?;
            self.turn_key(door, key, false)?;
        }
        self.set_door(door, DoorState::Open, Event::Opened(door))
    }

    fn turn_key(&mut self, door: DoorId, key: ItemId, locks: bool) -> ActionResult {
        require(self.world[door].code.is_some(), Refusal::NoLock(door))?;
        let is_locked = self.state.door(door) == DoorState::Locked;
        require(is_locked != locks, Refusal::Already(door, if locks { "locked" } else { "unlocked" }))?;
        require(self.world.fits(key, door), Refusal::WrongKey(door, key))?;
        self.hold(key)?;
        if locks {
            self.set_door(door, DoorState::Locked, Event::Locked(door, key))
        } else {
            self.set_door(door, DoorState::Closed, Event::Unlocked(door, key))
        }
    }
}
