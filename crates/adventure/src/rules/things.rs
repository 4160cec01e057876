//! The actions on doors, containers, clothes and lights.

use super::{Action, ActionResult, Event, Executor, ItemLocation, Refusal, require};
use crate::model::{DoorState, ItemId, UseTarget};

impl Executor<'_> {
    fn openness(&self, thing: UseTarget) -> Result<DoorState, Refusal> {
        self.state.openness(thing).ok_or(Refusal::NothingHappens)
    }

    fn change(&mut self, thing: UseTarget, to: DoorState, event: Event) -> ActionResult {
        self.state.set_openness(thing, to);
        self.events.push(event);
        self.survive()
    }

    pub(super) fn open(&mut self, thing: UseTarget) -> ActionResult {
        require(self.openness(thing)? != DoorState::Open, Refusal::Already(thing, "open"))?;
        if self.openness(thing)? == DoorState::Locked {
            let key = self.state.key_for(self.world, thing).ok_or(Refusal::Locked(thing))?;
            self.imply(Action::unlocking(thing, key))?;
            require(self.openness(thing)? != DoorState::Locked, Refusal::Stopped)?;
        }
        self.change(thing, DoorState::Open, Event::Opened(thing))
    }

    pub(super) fn close(&mut self, thing: UseTarget) -> ActionResult {
        require(self.openness(thing)? == DoorState::Open, Refusal::Already(thing, "closed"))?;
        self.change(thing, DoorState::Closed, Event::Closed(thing))
    }

    pub(super) fn turn_key(&mut self, thing: UseTarget, key: ItemId, locks: bool) -> ActionResult {
        require(self.world.code_of(thing).is_some(), Refusal::NoLock(thing))?;
        let is_locked = self.openness(thing)? == DoorState::Locked;
        require(is_locked != locks, Refusal::Already(thing, if locks { "locked" } else { "unlocked" }))?;
        require(self.world.fits(key, thing), Refusal::WrongKey(thing, key))?;
        self.hold(key)?;
        if !locks {
            return self.change(thing, DoorState::Closed, Event::Unlocked(thing, key));
        }
        // Locking closes the thing, which a trigger may refuse or answer.
        let closing = Action::closing(thing);
        if self.openness(thing)? == DoorState::Open && !self.world.verb_triggers(closing).is_empty() {
            self.imply(closing)?;
        }
        self.change(thing, DoorState::Locked, Event::Locked(thing, key))
    }

    pub(super) fn put_in(&mut self, item: ItemId, container: ItemId) -> ActionResult {
        require(self.world[container].container.is_some(), Refusal::NothingHappens)?;
        require(!self.state.encloses(item, container), Refusal::InsideItself(item))?;
        require(self.state.location(self.world, item) != ItemLocation::Inside(container), Refusal::AlreadyThere(item))?;
        self.release(item)?;
        if !self.state.is_open(container) {
            self.imply(Action::OpenItem(container))?;
        }
        let is_possible =
            self.state.is_open(container) && self.state.carries(item) && !self.state.encloses(item, container);
        require(is_possible, Refusal::Stopped)?;
        self.relocate(item, ItemLocation::Inside(container), Event::Put(item, container))
    }

    pub(super) fn wear(&mut self, item: ItemId) -> ActionResult {
        require(self.world[item].is_wearable, Refusal::Unwearable(item))?;
        require(!self.state.wears(item), Refusal::Already(UseTarget::Item(item), "worn"))?;
        self.hold(item)?;
        self.state.worn.insert(item);
        self.tell(Event::Wore(item))
    }

    pub(super) fn take_off(&mut self, item: ItemId) -> ActionResult {
        require(self.state.worn.remove(&item), Refusal::NotWorn(item))?;
        self.tell(Event::TookOff(item))
    }

    pub(super) fn switch(&mut self, item: ItemId, is_on: bool) -> ActionResult {
        require(self.world[item].is_switched(), Refusal::NothingHappens)?;
        let already = Refusal::Already(UseTarget::Item(item), if is_on { "lit" } else { "out" });
        require(self.state.is_lit(item) != is_on, already)?;
        self.state.set_lit(item, is_on);
        self.tell(Event::Switched(item, is_on))
    }
}
