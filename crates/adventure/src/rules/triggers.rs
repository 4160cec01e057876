//! Which triggers fire: before and after an action, on a walk, and as turns pass.

use smallvec::SmallVec;

use super::{Action, ActionResult, Executor, Refusal, State, require};
use crate::model::{CharacterId, ExitId, Hook, ItemId, TriggerCause, TriggerId, UseTarget, World};

impl State {
    /// Whether a trigger with `turns` is counting them.
    pub(crate) fn is_counting(&self, world: &World, timer: TriggerId) -> bool {
        matches!(world[timer].cause, TriggerCause::Turns { since, .. } if since.is_none_or(|flag| self.flags.contains(&flag)))
            && !self.is_spent(world, timer)
    }

    /// How many turns must pass before a trigger with `turns` is due, if it is counting them.
    pub(crate) fn turns_until(&self, world: &World, timer: TriggerId) -> Option<u32> {
        let TriggerCause::Turns { count, .. } = world[timer].cause else { return None };
        let passed = self.timers[world.indexes.timers.binary_search(&timer).ok()?];
        self.is_counting(world, timer).then(|| (count - passed).max(1))
    }

    /// Of the triggers that are ready, the first with effects, or else the last.
    fn choose(&self, world: &World, triggers: impl Iterator<Item = TriggerId> + Clone) -> Option<TriggerId> {
        let ready = triggers.filter(|&id| self.is_ready(world, id, self.room));
        ready.clone().find(|&id| world[id].has_effects()).or_else(|| ready.last())
    }
}

impl World {
    /// Whether walking through an exit can fire a trigger that affects play.
    pub(crate) fn has_walk_effects(&self, exit: ExitId) -> bool {
        let by_room = self.walk_triggers(exit).into_iter().flatten().copied();
        by_room.chain(self.verb_triggers(Action::Go(exit))).any(|id| self[id].affects_play())
    }

    /// The triggers for leaving an exit's room, and those for entering the next.
    pub(crate) fn walk_triggers(&self, exit: ExitId) -> [&[TriggerId]; 2] {
        [self.hooked(Hook::Leave(self[exit].from)), self.hooked(Hook::Enter(self[exit].to))]
    }
}

impl Executor<'_> {
    /// Performs an action, with the triggers of its verb. Those for `any` verb skip the steps that an action implies.
    pub(super) fn attempt(&mut self, action: Action, is_implied: bool) -> ActionResult {
        let world = self.world;
        self.check_reach(action)?;
        let mut triggers = self.state.concerned(world, action);
        triggers.retain(|id| !is_implied || !world.is_for_any_verb(*id));
        if triggers.is_empty() {
            return self.act(action);
        }
        let involved: Vec<ItemId> = action.wording(world).1.into_iter().flatten().filter_map(UseTarget::item).collect();
        let refusing = triggers.iter().copied().filter(|&id| world[id].refuses);
        if let Some(refusal) = self.state.choose(world, refusing) {
            return self.fire(refusal, &involved).and(if is_implied { Err(Refusal::Stopped) } else { Ok(()) });
        }
        // The conditions are those from before the action, as they are for a refusal.
        let following = triggers.iter().copied().filter(|&id| !world[id].refuses);
        let is_general = |id: &TriggerId| world.is_for_any_verb(*id);
        let specific = self.state.choose(world, following.clone().filter(|id| !is_general(id)));
        let general = following.filter(|id| is_general(id) && self.state.is_ready(world, *id, self.state.room));
        let chosen: SmallVec<[TriggerId; 2]> = specific.into_iter().chain(general).collect();
        let excuse = self.excuse(triggers.iter().copied());
        match self.act(action) {
            Ok(()) => self.survive()?,
            Err(Refusal::NothingHappens | Refusal::Silent(_) | Refusal::Unwanted(..)) if specific.is_some() => {}
            Err(Refusal::NothingHappens)
                if excuse.is_none() && !chosen.is_empty() && matches!(action, Action::Do(..)) => {}
            Err(idle @ (Refusal::NothingHappens | Refusal::Silent(_) | Refusal::Unwanted(..))) => {
                return Err(excuse.unwrap_or(idle));
            }
            Err(refusal) => return Err(refusal),
        }
        chosen.into_iter().try_for_each(|id| self.fire(id, &involved))
    }

    fn excuse(&self, mut triggers: impl Iterator<Item = TriggerId>) -> Option<Refusal> {
        triggers
            .find(|&id| self.world[id].otherwise.is_some() && !self.state.is_spent(self.world, id))
            .map(Refusal::NotYet)
    }

    pub(super) fn use_item(&mut self, item: ItemId, target: Option<UseTarget>) -> ActionResult {
        let world = self.world;
        require(target != Some(UseTarget::Item(item)), Refusal::OutOfReach)?;
        let involved: Vec<ItemId> = [item].into_iter().chain(target.and_then(UseTarget::item)).collect();
        let cause = TriggerCause::Use {
            item: world[item].label.name.clone(),
            on: target.map(|target| target.name(world).into()),
        };
        require(world.triggers_on(&cause).next().is_some(), Refusal::NothingHappens)?;
        if !world[item].fixed {
            self.hold(item)?;
        }
        self.trigger(&cause, &involved)
    }

    pub(super) fn talk(&mut self, to: CharacterId, topic: Option<TriggerId>) -> ActionResult {
        let about = match topic.map(|topic| &self.world[topic].cause) {
            Some(TriggerCause::Talk { about, .. }) => about.clone(),
            _ => None,
        };
        let result = self.trigger(&TriggerCause::Talk { to, about }, &[]);
        result.map_err(|refusal| if refusal == Refusal::NothingHappens { Refusal::Silent(to) } else { refusal })
    }

    /// Fires one of the triggers with a cause.
    pub(super) fn trigger(&mut self, cause: &TriggerCause, involved: &[ItemId]) -> ActionResult {
        let triggers = self.world.triggers_on(cause);
        let chosen = self.state.choose(self.world, triggers.clone());
        self.fire(chosen.ok_or_else(|| self.excuse(triggers).unwrap_or(Refusal::NothingHappens))?, involved)
    }

    /// Fires a trigger that refuses a walk through an exit, if one is ready. Returns whether one did.
    pub(super) fn refuse_walk(&mut self, exit: ExitId) -> Result<bool, Refusal> {
        let (world, state) = (self.world, &*self.state);
        let [leaving, entering] = world.walk_triggers(exit);
        let first = |triggers: &[TriggerId], room| {
            triggers.iter().copied().find(|&id| world[id].refuses && state.is_ready(world, id, room))
        };
        let refusal = first(leaving, world[exit].from).or_else(|| first(entering, world[exit].to));
        refusal.map_or(Ok(false), |id| self.fire(id, &[]).map(|()| true))
    }

    /// Fires every trigger that is ready now, until one moves the player. Returns whether the player stayed.
    pub(super) fn fire_all(&mut self, triggers: &[TriggerId]) -> Result<bool, Refusal> {
        let (world, room) = (self.world, self.state.room);
        let is_ready = |&id: &TriggerId| !world[id].refuses && self.state.is_ready(world, id, room);
        for id in triggers.iter().copied().filter(is_ready).collect::<SmallVec<[TriggerId; 4]>>() {
            self.fire(id, &[])?;
            if self.state.room != room {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Counts a turn for the timers that ran before it. One that is due waits until its conditions hold.
    pub(super) fn count_turn(&mut self, were_counting: &[bool]) -> ActionResult {
        let world = self.world;
        for (index, &id) in world.indexes.timers.iter().enumerate() {
            let TriggerCause::Turns { count, .. } = world[id].cause else { continue };
            if were_counting[index] && self.state.is_counting(world, id) {
                self.state.timers[index] = count.min(self.state.timers[index] + 1);
                if self.state.timers[index] == count && self.state.is_ready(world, id, self.state.room) {
                    self.state.timers[index] = 0;
                    self.fire(id, &[])?;
                }
            }
        }
        Ok(())
    }
}
