//! What the player reads about the world and about what happens in it.

use indexmap::IndexMap;
use roomwright_core::words;

use crate::{
    model::{
        Amount, CharacterId, DoorId, DoorState, ItemId, Label, Light, Meters, RoomId, RoomSide, TriggerCause,
        UseTarget, World,
    },
    parser::referent::{Referent, capitalised, is_plural, the, the_is},
    rules::{Death, Event, ItemLocation, Refusal, State},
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

    fn thing(self, thing: UseTarget) -> String {
        the(self.world, Referent::of(self.world, thing))
    }

    /// "the gate is", or "the stairs are".
    fn is(self, thing: UseTarget) -> String {
        the_is(self.world, Referent::of(self.world, thing))
    }

    fn door_state(self, door: DoorId) -> &'static str {
        self.state.door(door).name()
    }

    fn text<'t>(self, label: &'t Label, key: &str) -> Option<&'t str> {
        self.state.text(self.world, label, key)
    }

    pub fn room(self, room: RoomId) -> Option<String> {
        let is_dark = self.state.is_dark_in(self.world, room);
        (is_dark.then_some("It is too dark to see.").or(self.text(self.world.room_label(room), "short")))
            .map(Into::into)
    }

    /// What can be seen in or on an item, and in those things: "On the hook: cloak."
    fn inner_lines(self, item: ItemId, indent: &str) -> String {
        let Some(container) = self.world[item].container.as_ref().filter(|_| self.state.is_open(item)) else {
            return String::new();
        };
        let contents = self.state.contents(self.world, item);
        let names: Vec<String> = self.grouped(contents.iter().copied()).into_iter().map(|(_, name)| name).collect();
        let line =
            format!("{indent}{} {}: {}.", capitalised(container.preposition()), self.item(item), names.join(", "));
        let deeper = contents.iter().map(|&inner| self.inner_lines(inner, indent));
        (!names.is_empty()).then_some(line).into_iter().chain(deeper).collect()
    }

    /// " (worn)", " (lit)" or " (closed)", as far as they apply.
    fn remarks(self, item: ItemId) -> String {
        let state = self.state;
        let is_lit = state.is_lit(item) && self.world[item].light != Some(Light::Always);
        let remarks = [(state.wears(item), " (worn)"), (is_lit, " (lit)"), (!state.is_open(item), " (closed)")];
        remarks.into_iter().filter_map(|(applies, remark)| applies.then_some(remark)).collect()
    }

    /// Copies of equal name and weight as one entry: the first, and how many there are.
    fn grouped(self, items: impl IntoIterator<Item = ItemId>) -> Vec<(ItemId, String)> {
        let mut groups = IndexMap::<_, (ItemId, usize)>::new();
        for item in items {
            let name = format!("{}{}", self.world[item].label.name, self.remarks(item));
            groups.entry((name, self.world[item].weight)).or_insert((item, 0)).1 += 1;
        }
        let entry = |((name, _), (item, count)): ((String, _), _)| {
            (item, if count > 1 { format!("{name} ({count})") } else { name })
        };
        groups.into_iter().map(entry).collect()
    }

    /// What is in the room, a line each. Scenery is left to the room's text unless it has a `location`.
    pub fn contents(self) -> String {
        let (world, state) = (self.world, self.state);
        let lying = if state.is_dark(world) { Vec::new() } else { state.items_in(world, state.room) };
        let location = |item: ItemId| self.text(&world[item].label, "location");
        let listed = lying.iter().copied().filter(|&item| !world[item].fixed || location(item).is_some());
        let items = self.grouped(listed).into_iter().map(|(item, name)| {
            let is_in_place = world[item].fixed || matches!(state.location(world, item), ItemLocation::Inventory(_));
            (name, location(item).filter(|_| is_in_place))
        });
        let people = state
            .characters_here(world)
            .map(|who| (world[who].label.name.clone(), self.text(&world[who].label, "location")));
        let line = |(name, location): (String, Option<&str>)| match location {
            Some(location) => format!("  {name}, {location}\n"),
            None => format!("  {name}\n"),
        };
        let lines: String = people.chain(items).map(line).collect();
        let inner: String = lying.iter().map(|&item| self.inner_lines(item, "\n")).collect();
        let inner = inner.strip_prefix('\n').map(|inner| format!("{inner}\n")).unwrap_or_default();
        if lines.is_empty() { inner } else { format!("You can see:\n{lines}{inner}") }
    }

    pub fn exits(self, visited: &[bool]) -> String {
        let world = self.world;
        let (mut exits, mut others) = (Vec::new(), Vec::new());
        for side in self.state.sides(world) {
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
        let lines = items.iter().map(|(item, name)| format!("\n  {name}, {} kg", world[*item].weight));
        let containers = state.carried().filter(|_| kind.is_none());
        let lines: String = lines.chain(containers.map(|item| self.inner_lines(item, "\n"))).collect();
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
        let [look, writing] = ["look", "read"].map(|key| self.text(label, key));
        let text = look.or(writing).map_or_else(plain, String::from);
        let it_is = |how: &str| format!("{} {how}.", if is_plural(world, thing) { "They are" } else { "It is" });
        let more = match thing {
            Referent::Item(item) => {
                let inner = Some(self.inner_lines(item, " ").trim_start().to_owned()).filter(|inner| !inner.is_empty());
                let can_be_empty = world[item].container.as_ref().is_some_and(|container| !container.is_surface);
                let lid = self.state.openness(UseTarget::Item(item)).filter(|&lid| lid != DoorState::Open);
                let contents = lid.map(|lid| it_is(lid.name())).or(inner).or(can_be_empty.then(|| it_is("empty")));
                let light =
                    world[item].is_switched().then(|| it_is(if self.state.is_lit(item) { "on" } else { "off" }));
                let writing = look.and(writing).map(|_| "There is something to read.".into());
                [contents, light, writing].into_iter().flatten().reduce(|all, more| format!("{all} {more}"))
            }
            Referent::Side(RoomSide { door: Some(door), .. }) => Some(it_is(self.door_state(door))),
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
        self.text(thing.label(self.world), "read").map_or_else(nothing, String::from)
    }

    /// Tells a thing apart from others with the same name, for "which one?".
    fn distinguish(self, thing: Referent) -> String {
        let (world, name) = (self.world, the(self.world, thing));
        match thing {
            Referent::Item(item) => match self.state.holders_of(world, item).next() {
                Some(holder) => format!("{name} that {} has", self.person(holder)),
                None => match self.state.containers_of(item).next() {
                    Some(container) => format!("{name} from {}", self.item(container)),
                    None => format!("{name} ({} kg)", world[item].weight),
                },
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
        let open =
            world.trigger_ids().filter(|&line| state.is_ready(world, line, state.room) && !world.is_secret(line));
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
            Event::Moved(_) | Event::Transported(_) | Event::PhaseEnded(..) | Event::Won | Event::Lost => return None,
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
            Event::Opened(thing) => {
                let inner = thing.item().map(|item| self.inner_lines(item, " ")).unwrap_or_default();
                format!("You open {}.{inner}", self.thing(thing))
            }
            Event::Closed(thing) => format!("You close {}.", self.thing(thing)),
            Event::Locked(thing, key) => format!("You lock {} with {}.", self.thing(thing), self.item(key)),
            Event::Unlocked(thing, key) => format!("You unlock {} with {}.", self.thing(thing), self.item(key)),
            Event::Put(item, container) => {
                let preposition = world[container].container.as_ref()?.preposition();
                format!("You put {} {preposition} {}.", self.item(item), self.item(container))
            }
            Event::Wore(item) => format!("You put on {}.", self.item(item)),
            Event::TookOff(item) => format!("You take off {}.", self.item(item)),
            Event::Switched(item, is_on) => {
                format!("You turn {} {}.", if is_on { "on" } else { "off" }, self.item(item))
            }
            Event::Fired(trigger) => return world[trigger].text.clone(),
            Event::Scored(points) => {
                let (way, points) = (if points > 0 { "up" } else { "down" }, points.unsigned_abs() as usize);
                format!("(Your score has gone {way} by {}.)", words::count(points, "point"))
            }
            Event::Flagged(flag, is_set) => {
                format!("The flag {} is {}.", world[flag], if is_set { "set" } else { "cleared" })
            }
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
                    "{} too heavy to lift: {} kg, and you can carry {}.",
                    self.is(UseTarget::Item(item)),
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
            Refusal::NoWeapon(item) => format!("{} no weapon.", self.is(UseTarget::Item(item))),
            Refusal::Invulnerable(who) => format!("Violence will get you nowhere with {}.", self.person(who)),
            Refusal::Locked(thing) => match self.text(Referent::of(world, thing).label(world), "look") {
                Some(text) => format!("{} locked. {text}", self.is(thing)),
                None => format!("{} locked.", self.is(thing)),
            },
            Refusal::Already(thing, how) => format!("{} {how} already.", self.is(thing)),
            Refusal::NoLock(thing) => format!("There is no lock on {}.", self.thing(thing)),
            Refusal::WrongKey(thing, key) => format!("{} doesn't fit {}.", self.item(key), self.thing(thing)),
            Refusal::InsideItself(item) => format!("You can't put {} inside itself.", self.item(item)),
            Refusal::AlreadyThere(item) => format!("{} there already.", self.is(UseTarget::Item(item))),
            Refusal::NotWorn(item) => format!("You aren't wearing {}.", self.item(item)),
            Refusal::Unwearable(item) => format!("You can't wear {}.", self.item(item)),
            Refusal::Barred(place) => {
                world[place].rules.otherwise.clone().unwrap_or("You can't go that way now.".into())
            }
            Refusal::Stopped => "You get no further.".into(),
            Refusal::NotYet(trigger) => world[trigger].otherwise.clone().unwrap_or_default(),
            Refusal::NothingHappens => "Nothing happens.".into(),
            Refusal::Silent(who) => format!("{} has nothing to say.", self.person(who)),
            Refusal::OutOfCallRange => "Nobody comes.".into(),
        })
    }
}
