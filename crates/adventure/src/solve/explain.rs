//! Explains why a game cannot be won, using the game's names.

use std::collections::VecDeque;

use roomwright_core::words;

use super::{relaxation::Relaxation, space::Failures, target::Target};
use crate::{
    model::{
        Amount, CharacterId, Condition, Direction, DoorState, Effect, ExitId, FlagId, Hideable, ItemId, Objective,
        RoomId, Test, TriggerCause, TriggerId, UseTarget, World,
    },
    rules::{Death, ItemLocation},
};

/// The longest chain of causes that is followed.
const MAX_DEPTH: usize = 300;

/// Follows a chain of causes. It tracks the doors and triggers that it is explaining, to detect cycles.
pub(crate) struct Explainer<'a> {
    relaxation: &'a Relaxation<'a>,
    world: &'a World,
    /// For each room, the first obstacle on the path with the fewest obstacles; `None` if there is no path.
    obstacles: Vec<Option<Option<ExitId>>>,
    doors: Vec<UseTarget>,
    triggers: Vec<TriggerId>,
    barriers: Vec<ExitId>,
    /// The last door or trigger of the chain, and the chain's length.
    root: Option<String>,
    links: usize,
}

impl<'a> Explainer<'a> {
    pub fn new(relaxation: &'a Relaxation<'a>) -> Self {
        let (world, (doors, triggers, barriers, root, links)) = (relaxation.world, Default::default());
        let mut obstacles = vec![None; world.rooms.len()];
        let mut pending: VecDeque<_> =
            world.room_ids().filter(|&room| relaxation.reaches(room)).map(|room| (room, None)).collect();
        while let Some((room, first)) = pending.pop_front() {
            if obstacles[room.index()].is_some() {
                continue;
            }
            obstacles[room.index()] = Some(first);
            for exit in world.exits_of(room).filter(|&exit| !relaxation.reaches(world[exit].to)) {
                let is_locked = relaxation.passing(exit).is_none();
                if first.is_none() || is_locked || world[world[exit].to].is_lethal {
                    pending.push_back((world[exit].to, first.or(Some(exit))));
                } else {
                    pending.push_front((world[exit].to, first));
                }
            }
        }
        Self { relaxation, world, obstacles, doors, triggers, barriers, root, links }
    }

    /// Shortens a long chain of causes to the last cause, which is the one to fix.
    fn shortened(&mut self, whole: String, headline: &str) -> String {
        let is_long = std::mem::take(&mut self.links) > 1;
        self.root.take().filter(|_| is_long).map_or(whole, |root| format!("{headline}in the end, {root}"))
    }

    fn link(&mut self, text: impl FnOnce() -> String) {
        self.links += 1;
        self.root.get_or_insert_with(text);
    }

    /// Why the relaxation has no win.
    pub fn no_win(&mut self) -> String {
        let (world, target) = (self.world, self.relaxation.target);
        let (game, phase) = (&world.game, self.relaxation.phase);
        let is_cut_short = phase + 1 < game.phases.len();
        let ending = world.trigger_ids().find(|&id| target.accepts(world, id));
        let endpoint = game.endpoint(phase).filter(|_| is_cut_short || target.accepts_goal());
        match (endpoint, target.goal(world)) {
            _ if matches!(target, Target::FullScore) => self.no_full_score(),
            (Some(endpoint), goal) if is_cut_short || goal.is_none() => {
                let cause = self.objective(endpoint);
                format!("the phase {} cannot be ended: {}", game.phases[phase].name, self.shortened(cause, ""))
            }
            (None, _) if is_cut_short => {
                format!("the phase {} has no endpoint, so the next never begins", game.phases[phase].name)
            }
            (_, Some(goal)) => {
                let cause = self.objective(goal);
                self.shortened(cause, "the goal cannot be met: ")
            }
            _ => match (ending, target) {
                (Some(id), Target::Win) => format!("the game is won {}", self.no_firing(id)),
                (Some(id), _) => format!("it is reached {}", self.no_firing(id)),
                (None, Target::Ending(_)) => "no trigger has it in `ends`".into(),
                (None, _) => "the game has no goal, and no trigger has a winning ending in `ends`".into(),
            },
        }
    }

    fn no_full_score(&mut self) -> String {
        let world = self.world;
        let is_out_of_reach = |&id: &TriggerId| world[id].score > 0 && !self.relaxation.may_fire(id);
        match world.trigger_ids().filter(|id| !self.relaxation.state.fired.contains(id)).find(is_out_of_reach) {
            Some(id) => format!(
                "{} had {}",
                words::count(world[id].score as usize, "point") + " can only be",
                self.no_firing(id)
            ),
            None => "the triggers award too few points on the way to a win".into(),
        }
    }

    /// How a trigger is fired, and what prevents that.
    pub fn no_firing(&mut self, id: TriggerId) -> String {
        let cause = self.trigger(id);
        (self.root, self.links) = (None, 0);
        cause
    }

    /// Why a room is out of reach.
    pub fn no_way_to(&mut self, room: RoomId) -> String {
        let cause = self.room(room);
        self.shortened(cause, "")
    }

    fn objective(&mut self, objective: &Objective) -> String {
        let place = self.world.room_title(objective.room);
        if !self.relaxation.reaches(objective.room) {
            return format!("{place} cannot be reached: {}", self.room(objective.room));
        }
        for (name, count) in objective.wants() {
            let found = self.relaxation.copies_for(name, objective.room);
            if found.len() < count {
                let missing =
                    self.world.items_named(name).iter().filter(|item| found.iter().all(|copy| copy.2 != **item));
                let cause = match missing.copied().collect::<Vec<_>>()[..] {
                    [] if !found.is_empty() => format!("the game has only {}", found.len()),
                    ref missing => self.copies(name, missing),
                };
                let many = if count > 1 { format!("{count} of ") } else { String::new() };
                return format!("{many}the {name} must be brought to {place}, but {cause}");
            }
        }
        format!("{place} is out of reach")
    }

    /// What keeps the player from a room.
    fn room(&mut self, room: RoomId) -> String {
        let world = self.world;
        if world[room].is_lethal {
            return "entering it kills".into();
        }
        let Some(exit) = self.obstacles[room.index()].flatten() else { return "no way leads there".into() };
        let way = &world[exit];
        match way.door {
            _ if self.relaxation.phase_end_room() == Some(way.from) => {
                format!("the way leads through {}, where the phase ends", world.room_title(way.from))
            }
            Some(door) if self.relaxation.unlocked(UseTarget::Door(door)).is_none() => {
                self.lock(UseTarget::Door(door), self.passage_name(exit))
            }
            _ if self.relaxation.passing(exit).is_none() => self.barrier(exit),
            _ if world[way.to].is_lethal => {
                format!("the only way leads through {}, which kills", world.room_title(way.to))
            }
            _ => format!("the only way is the hatch of {}, and opening it kills", world.room_title(way.from)),
        }
    }

    fn passage_name(&self, exit: ExitId) -> String {
        let (world, way) = (self.world, &self.world[exit]);
        let side = match way.direction {
            Some(way @ (Direction::Up | Direction::Down)) => way.bearing(),
            Some(way) => format!("{way} of"),
            None => "in".into(),
        };
        format!("the {} {side} {}", world[way.place].label.name, world.room_title(way.from))
    }

    /// Which rule keeps the player from an exit.
    fn barrier(&mut self, exit: ExitId) -> String {
        let (world, relaxation) = (self.world, self.relaxation);
        let (name, way) = (self.passage_name(exit), &world[exit]);
        let tests = &world[way.place].rules.tests;
        if self.barriers.contains(&exit) || self.barriers.len() >= MAX_DEPTH {
            return format!("it is behind {name}");
        }
        self.barriers.push(exit);
        let cause = if relaxation.shown(Hideable::Passage(way.place)).is_none() {
            format!("{name} {}", self.hiding(Hideable::Passage(way.place)))
        } else if let Some(&test) = tests.iter().find(|&&test| relaxation.passes(test, Some(way.from)).is_none()) {
            format!("{name} can be passed only if {}", self.test(test))
        } else {
            format!("a trigger always refuses to let the player through {name}")
        };
        self.barriers.pop();
        cause
    }

    /// The first trigger with an effect, and what prevents it: "that happens by …".
    fn maker(&mut self, is_maker: impl Fn(&Effect) -> bool, otherwise: &str) -> String {
        let maker = self.world.trigger_ids().find(|&id| self.world.effects_of(id).any(&is_maker));
        maker.map_or_else(|| otherwise.into(), |id| format!("that changes {}", self.trigger(id)))
    }

    fn hiding(&mut self, thing: Hideable) -> String {
        let shows = |effect: &Effect| matches!(effect, Effect::Hide(things, false) if things.contains(&thing));
        format!("is hidden, and {}", self.maker(shows, "no trigger shows it"))
    }

    fn flag(&mut self, flag: FlagId) -> String {
        match self.world.trigger_ids().find(|&setter| self.world.flags_set_by(setter).any(|set| set == flag)) {
            Some(setter) => format!("which must be prepared {}", self.trigger(setter)),
            None => format!("but nothing sets the flag `{}`", self.world[flag]),
        }
    }

    /// What a test asks for, and why it never passes.
    fn test(&mut self, test: Test) -> String {
        let world = self.world;
        let cause = match &world[test.condition] {
            &Condition::Flag(flag) if test.expected => self.flag(flag),
            Condition::ItemIn(items, _) | Condition::Worn(items)
                if test.expected && self.relaxation.carried_copy(&world[items[0]].label.name).is_none() =>
            {
                format!("but {}", self.copies(&world[items[0]].label.name, items))
            }
            _ => "which cannot be brought about".into(),
        };
        format!("{}, {cause}", test.describe(world))
    }

    /// Why a door or a container stays locked.
    fn lock(&mut self, door: UseTarget, name: String) -> String {
        let world = self.world;
        if self.doors.last() == Some(&door) {
            return "it is behind that same door".into();
        } else if self.doors.contains(&door) {
            return format!("it is behind {name}, which cannot be opened before this one");
        }
        let locked = format!("{name} is locked");
        if self.doors.len() + self.triggers.len() >= MAX_DEPTH {
            return locked;
        }
        self.doors.push(door);
        let code = world.code_of(door).unwrap_or_default();
        let keys: Vec<ItemId> = world.item_ids().filter(|&key| world.fits(key, door)).collect();
        let unlocks = |effect: &Effect| matches!(effect, Effect::Openness(things, DoorState::Open) | Effect::Unlock(things) if things.contains(&door));
        let opener = world
            .trigger_ids()
            .find(|&id| world[id].opens.as_deref() == Some(code) || world.effects_of(id).any(unlocks));
        let cause = match (self.most_promising(&keys), opener) {
            (Some(key), _) => format!("its key, the {}, {}", world[key].label.name, self.item(key)),
            (None, Some(trigger)) => format!("it opens {}", self.trigger(trigger)),
            (None, None) if code.is_empty() => "nothing unlocks it".into(),
            (None, None) => format!("no key has its code `{code}`"),
        };
        self.doors.pop();
        let text = format!("{locked}, and {cause}");
        self.link(|| text.clone());
        text
    }

    /// Of several items, the one that the player came closest to getting.
    fn most_promising(&self, items: &[ItemId]) -> Option<ItemId> {
        let is_gone = |item| self.relaxation.state.location(self.world, item) == ItemLocation::Gone;
        items.iter().copied().min_by_key(|&item| (!is_gone(item), !self.world.is_portable(item)))
    }

    fn copies(&mut self, name: &str, copies: &[ItemId]) -> String {
        match self.most_promising(copies) {
            Some(item) => format!("it {}", self.item(item)),
            None => {
                let near = words::closest(name, self.world.items.iter().map(|item| item.label.name.as_str()));
                format!(
                    "no item has that name{}",
                    near.map(|near| format!(" (did you mean `{near}`?)")).unwrap_or_default()
                )
            }
        }
    }

    /// Why the player cannot get an item, as a predicate: "weighs too much".
    fn item(&mut self, id: ItemId) -> String {
        let (world, state) = (self.world, self.relaxation.state);
        let (item, limit) = (&world[id], world.game.carry_limit);
        let source = world.trigger_ids().find(|&trigger| world[trigger].rewards().any(|given| given == id));
        let rooms = state.rooms_with(world, id);
        match (state.location(world, id), state.holders_of(world, id).next(), source) {
            (ItemLocation::Gone, ..) => "has been destroyed or used up".into(),
            _ if self.relaxation.shown(Hideable::Item(id)).is_none() => self.hiding(Hideable::Item(id)),
            (ItemLocation::Inside(container), ..) if rooms.is_empty() => {
                let (thing, name) = (UseTarget::Item(container), &world[container].label.name);
                match self.relaxation.unlocked(thing) {
                    None => format!("is in the {name}, but {}", self.lock(thing, "that".into())),
                    Some(_) => format!("is in the {name}, which {}", self.item(container)),
                }
            }
            _ if !rooms.is_empty() && !rooms.iter().any(|&room| self.relaxation.reaches(room)) => {
                format!("is in {}, which cannot be reached: {}", world.room_title(rooms[0]), self.room(rooms[0]))
            }
            _ if !rooms.is_empty() && rooms.iter().all(|&room| self.relaxation.light_in(room).is_none()) => {
                format!("is in {}, which is dark, and no light can be had", world.room_title(rooms[0]))
            }
            _ if item.weight > limit => {
                format!("is too heavy: it weighs {} kg, and the limit is {limit} kg", item.weight)
            }
            _ if item.label.death().is_some() => "kills whoever takes it".into(),
            _ if item.fixed && !rooms.is_empty() => "is fixed in place".into(),
            _ if !rooms.is_empty() => format!("is in {}, where the phase ends at once", world.room_title(rooms[0])),
            (_, _, Some(trigger)) => format!("is had {}", self.trigger(trigger)),
            (_, Some(holder), _) => format!("is held by {}, {}", world[holder].label.name, self.enemy(holder)),
            _ => "is in an inventory that is nowhere in the game".into(),
        }
    }

    /// Why the player cannot meet a character, as a relative clause.
    fn absence(&mut self, who: CharacterId) -> Option<String> {
        let (relaxation, now) = (self.relaxation, self.relaxation.state.characters[who.index()]);
        let brings = |effect: &Effect| matches!(effect, Effect::MoveCharacter(moved, _) if *moved == who);
        match now.room {
            _ if relaxation.meeting(who).is_some() => None,
            _ if !now.health.is_positive() || self.world[who].meters.is_any_empty() => Some("who is dead".into()),
            _ if relaxation.shown(Hideable::Character(who)).is_none() => {
                Some(format!("who {}", self.hiding(Hideable::Character(who))))
            }
            None => Some(format!("who is nowhere in the game, and {}", self.maker(brings, "no trigger changes that"))),
            Some(room) if relaxation.reaches(room) => {
                Some(format!("who is in {}, which is dark, and no light can be had", self.world.room_title(room)))
            }
            Some(room) => {
                Some(format!("who is in {}, which cannot be reached: {}", self.world.room_title(room), self.room(room)))
            }
        }
    }

    fn enemy(&mut self, who: CharacterId) -> String {
        self.absence(who).unwrap_or_else(|| match self.relaxation.best_weapon() {
            _ if self.world[who].invulnerable => "who will not part with it and cannot be fought".into(),
            None => "who must be defeated, and no weapon can be had".into(),
            Some((_, weapon)) => format!("and that fight is lethal even with the {}", self.world[weapon].label.name),
        })
    }

    /// How a trigger is fired and what prevents that: "by giving the coin to Ann, who is dead".
    fn trigger(&mut self, id: TriggerId) -> String {
        let (world, relaxation) = (self.world, self.relaxation);
        let (trigger, how) = (&world[id], format!("by {}", world[id].cause.describe(world)));
        if self.triggers.contains(&id) || self.doors.len() + self.triggers.len() >= MAX_DEPTH {
            return how;
        }
        self.triggers.push(id);
        let lacking = (trigger.cause.item().filter(|name| relaxation.usable_copy(&trigger.cause, name).is_none()))
            .or(trigger.cause.targets().find(|name| relaxation.target(name).is_none()))
            .or(trigger.needs.iter().map(String::as_str).find(|name| relaxation.carried_copy(name).is_none()));
        let unset = trigger.flags_needed().find(|&flag| relaxation.flag(flag).is_none());
        let room = trigger.rooms().first().copied().flatten();
        let failing = trigger.tests.iter().find(|&&test| relaxation.passes(test, room).is_none());
        let cause = if let TriggerCause::Defeat(who) = trigger.cause {
            self.enemy(who)
        } else if let Some(absence) = trigger.cause.character().and_then(|who| self.absence(who)) {
            absence
        } else if let Some(name) = lacking {
            match relaxation.relevance.use_targets_named(name) {
                [] => format!("which needs the {name}, but {}", self.copies(name, world.items_named(name))),
                _ => format!("but the {name} is out of reach"),
            }
        } else if let Some(flag) = unset {
            self.flag(flag)
        } else if let Some(&test) = failing {
            format!("which works only if {}", self.test(test))
        } else if let Some(room) = room.filter(|&room| !relaxation.reaches(room)) {
            format!("in {}, which cannot be reached: {}", world.room_title(room), self.room(room))
        } else if trigger.is_fatal() {
            "which kills the player".into()
        } else if relaxation.state.is_spent(world, id) {
            "which has been done".into()
        } else if trigger.ends.is_some() && relaxation.may_fire(id) {
            "which ends the game".into()
        } else {
            "which cannot be done".into()
        };
        self.triggers.pop();
        self.link(|| format!("it takes {}, {cause}", trigger.cause.describe(world)));
        format!("{how}, {cause}")
    }
}

/// Why the relaxation proves a state lost, if it does.
pub(super) fn why_lost(relaxation: &Relaxation<'_>) -> Option<String> {
    if !relaxation.reaches_target() {
        return Some(Explainer::new(relaxation).no_win());
    }
    let (distance, most) = relaxation.starvation()?;
    let (distance, most) = (words::count(distance as usize, "move"), words::count(most as usize, "move"));
    Some(format!(
        "the player dies of hunger or thirst: the way takes at least {distance}, and all food and water last {most}"
    ))
}

/// Why a complete search found no win, although the relaxation had one.
pub(super) fn exhausted(relaxation: &Relaxation<'_>, failures: &Failures, blames_weight: bool) -> String {
    let (world, relevance) = (relaxation.world, relaxation.relevance);
    let mut causes = Vec::new();
    if blames_weight {
        let weight: Amount =
            relevance.items.iter().filter(|&&item| world.is_portable(item)).map(|&item| world[item].weight).sum();
        causes.push(format!(
            "the load is too heavy (what matters weighs {weight} kg, and the limit is {} kg)",
            world.game.carry_limit
        ));
    }
    let dies_of = |death, cause: &str| failures.deaths.contains(&death).then(|| format!("the player dies of {cause}"));
    causes.extend(
        [dies_of(Death::Hunger, "hunger"), dies_of(Death::Thirst, "thirst"), dies_of(Death::Wounds, "wounds")]
            .into_iter()
            .flatten(),
    );
    if let Some(state) = &failures.dead_end {
        let cause = why_lost(&Relaxation::new(world, relevance, state, relaxation.target, true));
        causes.extend(cause.map(|cause| format!("a step that cannot be undone spoils it (after one, {cause})")));
    }
    let causes =
        if causes.is_empty() { "what it takes cannot all be had together".into() } else { words::list(causes, "or") };
    format!("every order of play was searched, and in each {causes}")
}
