//! What the player reads about the world and about what happens in it.

use indexmap::IndexMap;
use roomwright_core::words;

use crate::{
    model::{UseTarget, Amount, CharacterId, DoorId, DoorState, ItemId, Meters, RoomSide, TriggerCause, World},
    parser::referent::{Referent, capitalised, the},
    rules::{Death, Event, ItemLocation, Refusal, State, },
};

pub(super) fn meters(meters: Meters) -> String {
    meters.named().map(|(name, level)| format!("{name} {}%", level.as_percent())).join(", ")
}

/// How bad a meter's level is: 1 is low, 2 critical.
fn alarm(level: Amount) -> usize {
    [Amount::percent(20), Amount::percent(10)].iter().filter(|&&threshold| level <= threshold).count()
}

/// A line for each meter that has become low or critical.
pub(super) fn warnings(before: Meters, after: Meters) -> impl Iterator<Item = String> {
    const FEELINGS: [[&str; 2]; 3] = [["hurt", "badly hurt"], ["hungry", "starving"], ["thirsty", "parched"]];
    let meters = before.named().into_iter().zip(after.named()).zip(FEELINGS);
    meters.filter(|(((_, old), (_, new)), _)| new.is_positive() && alarm(*new) > alarm(*old)).map(
        |((_, (name, level)), feelings)| {
            let (feeling, grade) = (feelings[alarm(level) - 1], ["low", "critical"][alarm(level) - 1]);
            format!("You are {feeling}: {name} is {grade}, at {}%.", level.as_percent())
        },
    )
}

#[derive(Clone, Copy)]
pub(super) struct Narrator<'a> {
    pub world: &'a World,
    pub state: &'a State,
}

impl Narrator<'_> {
    fn item(self, item: ItemId) -> String {
        the(self.world, Referent::Item(item))
    }

    fn person(self, who: CharacterId) -> String {
        the(self.world, Referent::Character(who))
    }

    fn door(self, door: DoorId) -> String {
        the(
            self.world,
            Referent::Side(RoomSide { direction: None, place: self.world[door].place, door: Some(door), exit: None }),
        )
    }

    fn door_state(self, door: DoorId) -> &'static str {
        match self.state.door(door) {
            DoorState::Open => "open",
            DoorState::Closed => "closed",
            DoorState::Locked => "locked",
        }
    }

    /// Copies of equal name and weight as one entry: the first, and how many there are.
    fn grouped(self, items: impl IntoIterator<Item = ItemId>) -> Vec<(ItemId, String)> {
        let mut groups = IndexMap::<_, (ItemId, usize)>::new();
        for item in items {
            groups.entry((&self.world[item].label.name, self.world[item].weight)).or_insert((item, 0)).1 += 1;
        }
        let entry = |((name, _), (item, count)): ((&String, _), _)| {
            (item, if count > 1 { format!("{name} ({count})") } else { name.clone() })
        };
        groups.into_iter().map(entry).collect()
    }

    /// What is in the room, a line each. Scenery is left to the room's text unless it has a `location`.
    pub fn contents(self) -> String {
        let (world, state) = (self.world, self.state);
        let is_listed = |&item: &ItemId| !world[item].fixed || world[item].label.text("location").is_some();
        let items = self.grouped(state.items_in(world, state.room).into_iter().filter(is_listed)).into_iter().map(
            |(item, name)| {
                let is_in_place =
                    world[item].fixed || matches!(state.location(world, item), ItemLocation::Inventory(_));
                (name, world[item].label.text("location").filter(|_| is_in_place))
            },
        );
        let people =
            state.characters_here(world).map(|who| (world[who].label.name.clone(), world[who].label.text("location")));
        let line = |(name, location): (String, Option<&str>)| match location {
            Some(location) => format!("  {name}, {location}\n"),
            None => format!("  {name}\n"),
        };
        let lines: String = people.chain(items).map(line).collect();
        if lines.is_empty() { lines } else { format!("You can see:\n{lines}") }
    }

    pub fn exits(self, visited: &[bool]) -> String {
        let world = self.world;
        let (mut exits, mut others) = (Vec::new(), Vec::new());
        for side in world.sides_of(self.state.room) {
            let name = &world[side.place].label.name;
            let door = side.door.map(|door| format!("{} {name}", self.door_state(door)));
            let Some(exit) = side.exit else {
                others.extend(
                    door.zip(side.direction)
                        .map(|(door, way)| format!("\n{} is the {door}.", capitalised(&way.bearing()))),
                );
                continue;
            };
            let to = world[exit].to;
            let destination = visited[to.index()].then(|| format!("to {}", world.room_label(to).name));
            let (way, passage) = match side.direction {
                Some(way) => (way.to_string(), door),
                None => (format!("enter {name}"), side.door.map(|door| self.door_state(door).into())),
            };
            let notes = passage.into_iter().chain(destination).collect::<Vec<_>>().join(" ");
            exits.push(if notes.is_empty() { way } else { format!("{way} ({notes})") });
        }
        let exits =
            if exits.is_empty() { "There is no way out.".into() } else { format!("Exits: {}.", exits.join(", ")) };
        exits + &others.concat()
    }

    pub fn carried(self, kind: Option<&str>) -> String {
        let (world, state) = (self.world, self.state);
        let items =
            self.grouped(state.carried().filter(|&item| kind.is_none_or(|kind| world[item].kind.name() == kind)));
        let lines: String =
            items.iter().map(|(item, name)| format!("\n  {name}, {} kg", world[*item].weight)).collect();
        match kind {
            None if items.is_empty() => "You are carrying nothing.".into(),
            None => format!(
                "You are carrying {} kg of the {} kg that you can:{lines}",
                state.load(),
                world.game.carry_limit
            ),
            Some(kind) if items.is_empty() => format!("You are carrying nothing of the type {kind}."),
            Some(kind) => format!("Of the type {kind}, you are carrying:{lines}"),
        }
    }

    pub fn examine(self, thing: Referent) -> String {
        let (world, label) = (self.world, thing.label(self.world));
        let plain = || format!("You see nothing special about {}.", the(world, thing));
        let text = label.look().or(label.text("read")).map_or_else(plain, String::from);
        let more = match thing {
            Referent::Item(_) if label.look().is_some() && label.text("read").is_some() => {
                Some("There is something to read.".into())
            }
            Referent::Side(RoomSide { door: Some(door), .. }) => Some(format!("It is {}.", self.door_state(door))),
            Referent::Character(who) => {
                let held = self
                    .grouped(self.state.items_with(world, who))
                    .into_iter()
                    .map(|(_, name)| name)
                    .collect::<Vec<_>>();
                (!held.is_empty()).then(|| capitalised(&format!("{} has: {}.", self.person(who), held.join(", "))))
            }
            _ => None,
        };
        more.map_or(text.clone(), |more| format!("{text} {more}"))
    }

    pub fn read(self, thing: Referent) -> String {
        let nothing = || format!("There is nothing to read on {}.", the(self.world, thing));
        thing.label(self.world).text("read").map_or_else(nothing, String::from)
    }

    /// Tells a thing apart from others with the same name, for "which one?".
    fn distinguish(self, thing: Referent) -> String {
        let (world, name) = (self.world, the(self.world, thing));
        match thing {
            Referent::Item(item) => match self.state.holders_of(world, item).next() {
                Some(holder) => format!("{name} that {} has", self.person(holder)),
                None => format!("{name} ({} kg)", world[item].weight),
            },
            Referent::Side(RoomSide { direction: Some(way), .. }) => format!("{name} {}", way.bearing()),
            Referent::Side(RoomSide { exit: Some(exit), .. }) => {
                format!("{name} to {}", world.room_label(world[exit].to).name)
            }
            _ => name,
        }
    }

    /// The choices of "which one?". Choices that would read the same get more detail.
    pub fn choices(self, things: &[Referent]) -> Vec<String> {
        let world = self.world;
        let texts: Vec<String> = things.iter().map(|&thing| self.distinguish(thing)).collect();
        let mut counts = rustc_hash::FxHashMap::<&String, usize>::default();
        texts.iter().for_each(|text| *counts.entry(text).or_default() += 1);
        let detail = |thing: Referent| match (thing, thing.label(world).look()) {
            (Referent::Side(RoomSide { exit: Some(exit), .. }), _) => {
                let room = &world[world[exit].to];
                Some(format!("at {} in {}", room.at, world[room.map].name))
            }
            (_, Some(look)) => Some(look.into()),
            (Referent::Item(item), None) => Some(world[item].kind.name().into()),
            _ => None,
        };
        let choice = |(&thing, text): (&Referent, &String)| match detail(thing) {
            Some(detail) if counts[text] > 1 => format!("{text}: {detail}"),
            _ => text.clone(),
        };
        things.iter().zip(&texts).map(choice).collect()
    }

    /// The topics on which a character has something to say now.
    pub fn topics(self, who: CharacterId) -> Option<String> {
        let (world, state) = (self.world, self.state);
        let open = world.trigger_ids().filter(|&line| !state.fired.contains(&line) && state.is_ready_for(world, line));
        let topics: indexmap::IndexSet<&String> = open
            .filter_map(|line| match &world[line].cause {
                TriggerCause::Talk { to, about } if *to == who => about.as_ref(),
                _ => None,
            })
            .collect();
        (!topics.is_empty()).then(|| format!("(You could ask about {}.)", words::list(topics, "or")))
    }

    pub fn death(self, death: Death) -> &'static str {
        match death {
            Death::Room(_) | Death::Item(_) => "That was fatal.",
            Death::Airlock => "With the hatch open, the air leaves the airlock, and takes you along.",
            Death::Wounds => "Your wounds are too much for you.",
            Death::Hunger => "You collapse from hunger.",
            Death::Thirst => "You collapse from thirst.",
            Death::Choice => "You lie down, and make a thorough job of it.",
        }
    }

    /// The sentence for an event; `None` if the event is not told, or is told by describing a room.
    pub fn event(self, event: Event) -> Option<String> {
        let (world, state) = (self.world, self.state);
        let sentence = match event {
            Event::Moved(_) | Event::PhaseEnded(..) | Event::Won => return None,
            Event::Took(item, None) => format!("You take {}.", self.item(item)),
            Event::Took(item, Some(who)) => format!("{} lets you have {}.", self.person(who), self.item(item)),
            Event::Dropped(item) => format!("You drop {}.", self.item(item)),
            Event::Destroyed(item) => format!("You destroy {}.", self.item(item)),
            Event::Consumed(item) => {
                let gain = world[item].meter_gains().unwrap_or_default();
                format!("You {} {}. You are at {}.", gain.consuming_verb(), self.item(item), meters(state.meters))
            }
            Event::Gave(item, who) => format!("You give {} to {}.", self.item(item), self.person(who)),
            Event::Struck(who, weapon) => {
                let left = state.characters[who.index()].health;
                let effect =
                    if left.is_positive() { format!(", leaving {}% health", left.as_percent()) } else { String::new() };
                format!("You hit {} with {}{effect}.", self.person(who), self.item(weapon))
            }
            Event::StruckBack(who) => {
                format!("{} hits back. Your health is {}%.", self.person(who), state.meters.health.as_percent())
            }
            Event::Defeated(who) => {
                world[who].label.death().map_or_else(|| format!("{} is dead.", self.person(who)), String::from)
            }
            Event::Opened(door) => format!("You open {}.", self.door(door)),
            Event::Closed(door) => format!("You close {}.", self.door(door)),
            Event::Locked(door, key) => format!("You lock {} with {}.", self.door(door), self.item(key)),
            Event::Unlocked(door, key) => format!("You unlock {} with {}.", self.door(door), self.item(key)),
            Event::Fired(trigger) => return Some(world[trigger].text.clone().unwrap_or("Done.".into())),
            Event::Received(item) => format!("You now have {}.", self.item(item)),
            Event::Appeared(item) if world[item].fixed => return None,
            Event::Appeared(item) => format!("Now you can see {} here.", self.item(item)),
            Event::Came(who) => format!("{} comes over to you.", self.person(who)),
            Event::Wandered(who, exit) => match world[exit].direction? {
                way if world[exit].from == state.room => format!("{} goes {way}.", self.person(who)),
                way if world[exit].to == state.room => {
                    format!("{} arrives from {}.", self.person(who), way.opposite().bearing().trim_start_matches("to "))
                }
                _ => return None,
            },
            Event::Waited => "Time passes.".into(),
            Event::Fell => format!("You fall flat on your face. Your health is {}%.", state.meters.health.as_percent()),
            Event::Died(death) => {
                let own = match death {
                    Death::Room(room) => world.room_label(room).death(),
                    Death::Item(item) => world[item].label.death(),
                    _ => None,
                };
                own.filter(|text| !text.is_empty()).unwrap_or(self.death(death)).into()
            }
        };
        Some(capitalised(&sentence))
    }

    pub fn refusal(self, refusal: Refusal) -> String {
        let world = self.world;
        capitalised(&match refusal {
            Refusal::Over => "The game is over.".into(),
            Refusal::OutOfReach => "You can't reach that from here.".into(),
            Refusal::AlreadyCarried(item) => format!("You have {} already.", self.item(item)),
            Refusal::NotCarried(item) => format!("You aren't carrying {}.", self.item(item)),
            Refusal::Fixed(item) => format!("You can't move {}.", self.item(item)),
            Refusal::TooHeavy(item, _) if world[item].weight > world.game.carry_limit => {
                format!(
                    "{} is too heavy to lift: {} kg, and you can carry {}.",
                    self.item(item),
                    world[item].weight,
                    world.game.carry_limit
                )
            }
            Refusal::TooHeavy(item, excess) => {
                format!("Your load would be too heavy with {}. Drop {excess} kg first.", self.item(item))
            }
            Refusal::Kept(who, item) => format!("{} won't part with {}.", self.person(who), self.item(item)),
            Refusal::Unwanted(who, item) => format!("{} won't take {}.", self.person(who), self.item(item)),
            Refusal::Inedible(item) => format!("{} would do you no good that way.", self.item(item)),
            Refusal::NoWeapon(item) => format!("{} is no weapon.", self.item(item)),
            Refusal::Invulnerable(who) => format!("Violence will get you nowhere with {}.", self.person(who)),
            Refusal::Locked(door) => match world[world[door].place].label.look() {
                Some(text) => format!("{} is locked. {text}", self.door(door)),
                None => format!("{} is locked.", self.door(door)),
            },
            Refusal::Already(door, how) => format!("{} is {how} already.", self.door(door)),
            Refusal::NoLock(door) => format!("{} has no lock.", self.door(door)),
            Refusal::WrongKey(door, key) => {
                format!("{} doesn't fit the {}.", self.item(key), UseTarget::Door(door).name(world))
            }
            Refusal::NotYet(trigger) => world[trigger].otherwise.clone().unwrap_or_default(),
            Refusal::NothingHappens => "Nothing happens.".into(),
            Refusal::Silent(who) => format!("{} has nothing to say.", self.person(who)),
            Refusal::OutOfCallRange => "Nobody comes.".into(),
        })
    }
}
