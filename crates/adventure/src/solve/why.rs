//! Why a game cannot be won, in its own names.

use std::collections::VecDeque;

use roomwright_core::words;

use super::{Outlook, space::Setbacks};
use crate::{
    model::{Amount, CharacterId, Cue, Direction, DoorId, ExitId, ItemId, Objective, RoomId, TriggerId, World},
    rules::{Death, Location, Target},
};

/// How many causes of causes are followed.
const MAX_DEPTH: usize = 300;

/// Follows a chain of causes. It knows what it is explaining, so that it can tell when it has come full circle.
pub(crate) struct Inquiry<'a> {
    outlook: &'a Outlook<'a>,
    world: &'a World,
    /// For each room, the first obstacle on the way that has fewest; `None` if no way leads there.
    obstacles: Vec<Option<Option<ExitId>>>,
    doors: Vec<DoorId>,
    triggers: Vec<TriggerId>,
    /// The innermost door or trigger of the chain, and how many there were.
    root: Option<String>,
    links: usize,
}

impl<'a> Inquiry<'a> {
    pub fn new(outlook: &'a Outlook<'a>) -> Self {
        let mut this = Self {
            outlook,
            world: outlook.world,
            obstacles: Vec::new(),
            doors: vec![],
            triggers: vec![],
            root: None,
            links: 0,
        };
        this.find_obstacles();
        this
    }

    fn find_obstacles(&mut self) {
        let (world, outlook) = (self.world, self.outlook);
        self.obstacles = vec![None; world.rooms.len()];
        let mut pending: VecDeque<_> =
            world.room_ids().filter(|&room| outlook.reaches(room)).map(|room| (room, None)).collect();
        while let Some((room, first)) = pending.pop_front() {
            if self.obstacles[room.index()].is_some() {
                continue;
            }
            self.obstacles[room.index()] = Some(first);
            for exit in world.exits_of(room).filter(|&exit| !outlook.reaches(world[exit].to)) {
                let is_locked = world[exit].door.is_some_and(|door| !outlook.opens(door));
                if first.is_none() || is_locked || world[world[exit].to].is_lethal {
                    pending.push_back((world[exit].to, first.or(Some(exit))));
                } else {
                    pending.push_front((world[exit].to, first));
                }
            }
        }
    }

    /// A long chain of causes is cut down to its end, which is what has to be mended.
    fn abridged(&mut self, whole: String, headline: &str) -> String {
        let is_long = std::mem::take(&mut self.links) > 1;
        self.root.take().filter(|_| is_long).map_or(whole, |root| format!("{headline}in the end, {root}"))
    }

    fn link(&mut self, text: impl FnOnce() -> String) {
        self.links += 1;
        self.root.get_or_insert_with(text);
    }

    /// Why the outlook has no win.
    pub fn no_win(&mut self) -> String {
        let (game, phase) = (&self.world.game, self.outlook.phase);
        let is_cut_short = phase + 1 < game.phases.len();
        match (game.endpoint(phase), self.outlook.goal) {
            (Some(endpoint), goal) if is_cut_short || goal.is_none() => {
                let cause = self.objective(endpoint);
                format!("the phase {} cannot be ended: {}", game.phases[phase].name, self.abridged(cause, ""))
            }
            (None, _) if is_cut_short => {
                format!("the phase {} has no endpoint, so the next never begins", game.phases[phase].name)
            }
            (_, Some(goal)) => {
                let cause = self.objective(goal);
                self.abridged(cause, "the goal cannot be met: ")
            }
            _ => "the game has no goal".into(),
        }
    }

    /// Why a room is out of reach.
    pub fn no_way_to(&mut self, room: RoomId) -> String {
        let cause = self.room(room);
        self.abridged(cause, "")
    }

    fn objective(&mut self, objective: &Objective) -> String {
        let place = self.world.room_title(objective.room);
        if !self.outlook.reaches(objective.room) {
            return format!("{place} cannot be reached: {}", self.room(objective.room));
        }
        for (name, count) in objective.wants() {
            let found = self.outlook.copies_for(name, objective.room);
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
            _ if self.outlook.terminus() == Some(way.from) => {
                format!("the way leads through {}, where the phase ends", world.room_title(way.from))
            }
            Some(door) if !self.outlook.opens(door) => self.door(door, exit),
            _ if world[way.to].is_lethal => {
                format!("the only way leads through {}, which kills", world.room_title(way.to))
            }
            _ => format!("the only way is the hatch of {}, and opening it kills", world.room_title(way.from)),
        }
    }

    fn door(&mut self, door: DoorId, exit: ExitId) -> String {
        let world = self.world;
        let side = match world[exit].direction {
            Some(way @ (Direction::Up | Direction::Down)) => way.bearing().into(),
            Some(way) => format!("{way} of"),
            None => "in".into(),
        };
        let name = format!("the {} {side} {}", Target::Door(door).name(world), world.room_title(world[exit].from));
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
        let code = world[door].code.as_deref().unwrap_or_default();
        let keys: Vec<ItemId> = world.item_ids().filter(|&key| world.fits(key, door)).collect();
        let opener = world.trigger_ids().find(|&trigger| world[trigger].opens.as_deref() == Some(code));
        let cause = match (self.likeliest(&keys), opener) {
            (Some(key), _) => format!("its key, the {}, {}", world[key].label.name, self.item(key)),
            (None, Some(trigger)) => format!("it opens {}", self.trigger(trigger)),
            (None, None) => format!("no key has its code `{code}`"),
        };
        self.doors.pop();
        let text = format!("{locked}, and {cause}");
        self.link(|| text.clone());
        text
    }

    /// Of some items, the one that came nearest to being had.
    fn likeliest(&self, items: &[ItemId]) -> Option<ItemId> {
        let is_gone = |item| self.outlook.state.location(self.world, item) == Location::Gone;
        items.iter().copied().min_by_key(|&item| (!is_gone(item), !self.world.is_portable(item)))
    }

    fn copies(&mut self, name: &str, copies: &[ItemId]) -> String {
        match self.likeliest(copies) {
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

    /// What keeps an item from being had, as a predicate: "weighs too much".
    fn item(&mut self, id: ItemId) -> String {
        let (world, state) = (self.world, self.outlook.state);
        let (item, limit) = (&world[id], world.game.carry_limit);
        let source = world.trigger_ids().find(|&trigger| world[trigger].yields().any(|given| given == id));
        let rooms = state.rooms_with(world, id);
        match (state.location(world, id), state.holders_of(world, id).next(), source) {
            (Location::Gone, ..) => "has been destroyed or used up".into(),
            _ if !rooms.is_empty() && !rooms.iter().any(|&room| self.outlook.reaches(room)) => {
                format!("is in {}, which cannot be reached: {}", world.room_title(rooms[0]), self.room(rooms[0]))
            }
            _ if item.weight > limit => {
                format!("is too heavy: it weighs {} kg, and the limit is {limit} kg", item.weight)
            }
            _ if item.label.death().is_some() => "kills whoever takes it".into(),
            _ if item.fixed && !rooms.is_empty() => "is fixed in place".into(),
            _ if !rooms.is_empty() => format!("is in {}, where the phase ends at once", world.room_title(rooms[0])),
            (_, _, Some(trigger)) => format!("is had {}", self.trigger(trigger)),
            (_, Some(holder), _) => format!("is held by {}, {}", world[holder].label.name, self.foe(holder)),
            _ => "is in an inventory that is nowhere in the game".into(),
        }
    }

    /// What keeps a character from being met, as a relative clause.
    fn absence(&mut self, who: CharacterId) -> Option<String> {
        match self.outlook.state.character_room(who) {
            None if self.world[who].room.is_some() => Some("who is dead".into()),
            None => Some("who is nowhere in the game".into()),
            Some(_) if self.outlook.meeting(who).is_some() => None,
            Some(room) => {
                Some(format!("who is in {}, which cannot be reached: {}", self.world.room_title(room), self.room(room)))
            }
        }
    }

    fn foe(&mut self, who: CharacterId) -> String {
        self.absence(who).unwrap_or_else(|| match self.outlook.best_weapon() {
            _ if self.world[who].invulnerable => "who will not part with it and cannot be fought".into(),
            None => "who must be defeated, and no weapon can be had".into(),
            Some((_, weapon)) => format!("and that fight is lethal even with the {}", self.world[weapon].label.name),
        })
    }

    /// How a trigger is set off and what prevents it: "by giving the coin to Ann, who is dead".
    fn trigger(&mut self, id: TriggerId) -> String {
        let (world, outlook) = (self.world, self.outlook);
        let (trigger, how) = (&world[id], format!("by {}", describe(world, &world[id].cue)));
        if self.triggers.contains(&id) || self.doors.len() + self.triggers.len() >= MAX_DEPTH {
            return how;
        }
        self.triggers.push(id);
        let lacking = (trigger.cue.item().filter(|name| outlook.usable_copy(&trigger.cue, name).is_none()))
            .or(trigger.cue.target().filter(|name| outlook.target(name).is_none()))
            .or(trigger.needs.iter().map(String::as_str).find(|name| outlook.carried_copy(name).is_none()));
        let unset = trigger.after.iter().find(|&&flag| !outlook.is_set(flag));
        let cause = if let Cue::Defeat(who) = trigger.cue {
            self.foe(who)
        } else if let Some(absence) = trigger.cue.character().and_then(|who| self.absence(who)) {
            absence
        } else if let Some(name) = lacking {
            match outlook.relevance.fixtures_named(name) {
                [] => format!("which needs the {name}, but {}", self.copies(name, world.items_named(name))),
                _ => format!("but the {name} is out of reach"),
            }
        } else if let Some(&flag) = unset {
            match world.trigger_ids().find(|&setter| world[setter].sets.contains(&flag)) {
                Some(setter) => format!("which must be prepared {}", self.trigger(setter)),
                None => format!("but nothing sets the flag `{}`", world[flag]),
            }
        } else if let Some(room) = trigger.room {
            format!("in {}, which cannot be reached: {}", world.room_title(room), self.room(room))
        } else {
            "which has been done".into()
        };
        self.triggers.pop();
        self.link(|| format!("it takes {}, {cause}", describe(world, &trigger.cue)));
        format!("{how}, {cause}")
    }
}

/// What a trigger's cue is, as a gerund: "giving the coin to Ann".
pub(crate) fn describe(world: &World, cue: &Cue) -> String {
    let name = |who: &CharacterId| &world[*who].label.name;
    match cue {
        Cue::Use { item, on: None } => format!("using the {item}"),
        Cue::Use { item, on: Some(target) } => format!("using the {item} on the {target}"),
        Cue::Give { item, to } => format!("giving the {item} to {}", name(to)),
        Cue::Talk { to, about: None } => format!("talking to {}", name(to)),
        Cue::Talk { to, about: Some(topic) } => format!("asking {} about {topic}", name(to)),
        Cue::Defeat(who) => format!("defeating {}", name(who)),
    }
}

/// Why the outlook proves a state lost, if it does.
pub(super) fn hopeless(outlook: &Outlook<'_>) -> Option<String> {
    if !outlook.may_win() {
        return Some(Inquiry::new(outlook).no_win());
    }
    let (distance, most) = outlook.starvation()?;
    let (distance, most) = (words::count(distance as usize, "move"), words::count(most as usize, "move"));
    Some(format!(
        "the player dies of hunger or thirst: the way takes at least {distance}, and all food and water last {most}"
    ))
}

/// Why a search that left nothing out found no win, though the outlook had one.
pub(super) fn exhausted(outlook: &Outlook<'_>, setbacks: &Setbacks) -> String {
    let (world, relevance) = (outlook.world, outlook.relevance);
    let mut causes = Vec::new();
    if relevance.is_tight {
        let weight: Amount =
            relevance.items.iter().filter(|&&item| world.is_portable(item)).map(|&item| world[item].weight).sum();
        causes.push(format!(
            "the load is too heavy (what matters weighs {weight} kg, and the limit is {} kg)",
            world.game.carry_limit
        ));
    }
    let dies_of = |death, cause: &str| setbacks.deaths.contains(&death).then(|| format!("the player dies of {cause}"));
    causes.extend(
        [dies_of(Death::Hunger, "hunger"), dies_of(Death::Thirst, "thirst"), dies_of(Death::Wounds, "wounds")]
            .into_iter()
            .flatten(),
    );
    if let Some(state) = &setbacks.dead_end {
        let cause = hopeless(&Outlook::new(world, relevance, state, outlook.goal, true));
        causes.extend(cause.map(|cause| format!("a step that cannot be undone spoils it (after one, {cause})")));
    }
    let causes =
        if causes.is_empty() { "what it takes cannot all be had together".into() } else { words::list(causes, "or") };
    format!("every order of play was searched, and in each {causes}")
}
