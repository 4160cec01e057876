//! The one set of rules. `play` runs it and `solve` searches it, so they cannot disagree.

mod action;
mod choices;
mod conditions;
mod effects;
mod hooks;
mod state;
mod things;
mod triggers;
mod wander;

pub use action::{Action, TestStep};
pub(crate) use action::{Event, Refusal};
pub(crate) use hooks::Response;
pub use state::{Death, ItemLocation, State, Status};
pub(crate) use wander::{rooms_in_call_range, wander};

use crate::model::{
    Amount, CharacterId, DoorState, ExitId, Hideable, ItemId, ItemKind, Meters, Objective, TriggerCause, UseTarget,
    World,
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

    /// The state after an action, unless the rules refuse it before anything happens. Characters do not wander.
    pub fn after(&self, world: &World, action: Action) -> Option<Self> {
        let (mut next, mut events) = (self.clone(), Vec::new());
        let is_done =
            action.belongs_to(world) && (next.perform(world, action, &mut events).is_ok() || !events.is_empty());
        is_done.then_some(next)
    }

    /// Performs an action. If it is refused after an implicit first step, that step is not undone.
    pub(crate) fn perform(&mut self, world: &World, action: Action, events: &mut Vec<Event>) -> ActionResult {
        if self.status != Status::Playing {
            return Err(Refusal::Over);
        }
        let were_counting = self.running_timers(world);
        let (before, mut executor) = (events.len(), Executor { world, state: self, events });
        let result = executor.attempt(action, false);
        executor.settle();
        let is_turn = executor.events.len() > before && action.takes_turn() && executor.state.status == Status::Playing;
        if is_turn {
            executor.end_turn(&were_counting);
        }
        result
            .or_else(|refusal| if matches!(refusal, Refusal::Over | Refusal::Stopped) { Ok(()) } else { Err(refusal) })
    }

    /// Lets a turn pass in which nothing is done.
    pub(crate) fn pass_turn(&mut self, world: &World, events: &mut Vec<Event>) {
        let were_counting = self.running_timers(world);
        Executor { world, state: self, events }.end_turn(&were_counting);
    }

    fn running_timers(&self, world: &World) -> Vec<bool> {
        world.indexes.timers.iter().map(|&id| self.is_counting(world, id)).collect()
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
    /// Refuses an action on something that the player cannot name here, so that no trigger answers it.
    fn check_reach(&self, action: Action) -> ActionResult {
        let (world, state) = (self.world, &*self.state);
        let is_here = |who| state.character_room(who) == Some(state.room) && !state.is_dark(world);
        let is_in_reach = |thing: UseTarget| match thing {
            UseTarget::Character(who) => is_here(who),
            UseTarget::Door(door) => state.doors_in_reach(world).any(|near| near == door),
            UseTarget::Item(item) => {
                state.is_in_reach(world, item)
                    || (action == Action::Take(item) && state.holders_of(world, item).any(is_here))
            }
        };
        match action {
            Action::Go(exit) => {
                require(world[exit].from == state.room && state.sees_exit(world, exit), Refusal::OutOfReach)
            }
            Action::Take(item) if state.carries(item) => Err(Refusal::AlreadyCarried(item)),
            Action::Drop(item) if !state.has(world, item) => Err(Refusal::NotCarried(item)),
            _ => require(action.wording(world).1.into_iter().flatten().all(is_in_reach), Refusal::OutOfReach),
        }
    }

    fn end_turn(&mut self, were_counting: &[bool]) {
        if !were_counting.is_empty() && self.count_turn(were_counting).is_ok() {
            self.settle();
        }
    }

    /// Performs a first step that an action needs. The action goes on only if the player is still in the room.
    fn imply(&mut self, step: Action) -> ActionResult {
        let room = self.state.room;
        self.attempt(step, true)?;
        require(self.state.room == room, Refusal::Stopped)
    }

    fn act(&mut self, action: Action) -> ActionResult {
        match action {
            Action::Go(exit) => self.go(exit),
            Action::Take(item) => self.take(item),
            Action::Drop(item) => {
                self.release(item)?;
                self.relocate(item, ItemLocation::Room(self.state.room), Event::Dropped(item))
            }
            Action::Destroy(item) => {
                self.release(item)?;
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
            Action::Open(door) => self.open(UseTarget::Door(door)),
            Action::OpenItem(item) => self.open(UseTarget::Item(item)),
            Action::Close(door) => self.close(UseTarget::Door(door)),
            Action::CloseItem(item) => self.close(UseTarget::Item(item)),
            Action::Lock(door, key) => self.turn_key(UseTarget::Door(door), key, true),
            Action::LockItem(item, key) => self.turn_key(UseTarget::Item(item), key, true),
            Action::Unlock(door, key) => self.turn_key(UseTarget::Door(door), key, false),
            Action::UnlockItem(item, key) => self.turn_key(UseTarget::Item(item), key, false),
            Action::Put(item, container) => self.put_in(item, container),
            Action::Wear(item) => self.wear(item),
            Action::Remove(item) => self.take_off(item),
            Action::Switch(item, is_on) => self.switch(item, is_on),
            Action::Say(trigger) => match &self.world[trigger].cause {
                cause @ TriggerCause::Say(_) => self.trigger(cause, &[]),
                _ => Err(Refusal::NothingHappens),
            },
            Action::Do(..) => Err(Refusal::NothingHappens),
            Action::Test(step) => self.test(step),
            Action::Use(item, target) => self.use_item(item, target),
            Action::Talk(to, topic) => self.talk(to, topic),
            Action::Call(who) => {
                require(
                    rooms_in_call_range(self.world, self.state, who).contains(&self.state.room)
                        && !self.state.is_dark(self.world),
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

    fn test(&mut self, step: TestStep) -> ActionResult {
        match step {
            TestStep::Goto(room) => {
                self.state.room = room;
                self.tell(Event::Transported(room))
            }
            TestStep::Fetch(item) => {
                self.state.hidden.remove(&Hideable::Item(item));
                self.relocate(item, ItemLocation::Carried, Event::Received(item))
            }
            TestStep::Flag(flag, is_set) => {
                self.state.set_flag(self.world, flag, is_set);
                self.tell(Event::Flagged(flag, is_set))
            }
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
        self.state.meters = self.state.meters.changed_by(self.world.game.toll());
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
        let (world, exit) = (self.world, self.world[id]);
        require(self.state.admits(world, id), Refusal::Barred(exit.place))?;
        let is_shut = |state: &State| exit.door.filter(|&door| state.door(door) != DoorState::Open);
        if let Some(door) = is_shut(self.state) {
            self.imply(Action::Open(door))?;
            require(is_shut(self.state).is_none(), Refusal::Stopped)?;
        }
        let [leaving, entering] = world.walk_triggers(id);
        require(!self.refuse_walk(id)? && self.fire_all(leaving)?, Refusal::Stopped)?;
        self.state.room = exit.to;
        self.pass_time();
        self.events.push(Event::Moved(id));
        self.survive()?;
        self.fire_all(entering).map(drop)
    }

    fn take(&mut self, item: ItemId) -> ActionResult {
        let (world, state) = (self.world, &*self.state);
        let mut from = None;
        if !state.is_in_reach(world, item) {
            let holders =
                state.holders_of(world, item).filter(|&holder| state.character_room(holder) == Some(state.room));
            let holder =
                holders.max_by_key(|&holder| world.lets_player_take(holder, item)).ok_or(Refusal::OutOfReach)?;
            require(world.lets_player_take(holder, item), Refusal::Kept(holder, item))?;
            from = Some(holder);
        }
        require(!world[item].fixed, Refusal::Fixed(item))?;
        let excess = state.excess_with(world, item);
        require(!excess.is_positive(), Refusal::TooHeavy(item, excess))?;
        self.relocate(item, ItemLocation::Carried, Event::Took(item, from))?;
        if world[item].label.death().is_some() { self.die(Death::Item(item)) } else { Ok(()) }
    }

    /// Takes an item from the room unless it is carried.
    fn hold(&mut self, item: ItemId) -> ActionResult {
        require(self.state.is_in_reach(self.world, item), Refusal::NotCarried(item))?;
        if !self.state.carries(item) {
            self.imply(Action::Take(item))?;
        }
        require(self.state.carries(item), Refusal::Stopped)
    }

    /// Holds an item that is about to leave the player, and takes it off if it is worn.
    fn release(&mut self, item: ItemId) -> ActionResult {
        self.hold(item)?;
        if self.state.wears(item) {
            self.imply(Action::Remove(item))?;
        }
        require(self.state.carries(item), Refusal::Stopped)
    }

    fn give(&mut self, item: ItemId, to: CharacterId) -> ActionResult {
        let world = self.world;
        self.release(item)?;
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
            self.world.triggers_on(&TriggerCause::Defeat(who)).try_for_each(|trigger| self.fire(trigger, &[]))?;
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
}
