//! Resolves the names in conditions and effects, and the containers that items start in.

use std::sync::Arc;

use roomwright_core::{Check, words};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Loader, MAX_SUGGESTIONS, ObjectReader, Table,
    conditions::WrittenPart,
    items::UNPLACED,
    reader::{BAD_VALUE, UNKNOWN_NAME},
};
use crate::model::{
    CharacterId, Condition, CounterId, DoorState, Effect, Hideable, ItemId, Origin, PlaceKind, RoomId, UseTarget,
    Whereabouts, World,
};

/// The most containers that can be inside one another at the start.
const MAX_NESTING: usize = 16;

type Groups<T> = Table<Arc<[T]>>;

fn grouped<'a, T>(things: impl Iterator<Item = (&'a str, T)>) -> Groups<T> {
    let mut groups = Table::<Vec<T>>::default();
    things.for_each(|(name, thing)| groups.entry(name.into()).or_default().push(thing));
    groups.into_iter().map(|(name, things)| (name, things.into())).collect()
}

/// The things of each kind that conditions and effects can name.
struct Named {
    items: Groups<ItemId>,
    containers: Groups<ItemId>,
    /// By name and by code.
    doors: Groups<UseTarget>,
    /// Doors, and the containers that can be closed.
    openables: Groups<UseTarget>,
    passages: Groups<Hideable>,
    hideables: Groups<Hideable>,
}

impl Named {
    fn of(world: &World) -> Self {
        let items = || world.item_ids().map(|item| (world[item].label.name.as_str(), item));
        let with_code = |thing: UseTarget| {
            let code = world.code_of(thing).filter(|&code| code != thing.name(world));
            [thing.name(world)].into_iter().chain(code).map(move |name| (name, thing))
        };
        let doors = || world.door_ids().map(UseTarget::Door).flat_map(with_code);
        let has_lid = |&item: &ItemId| world[item].container.as_ref().is_some_and(|container| container.lid.is_some());
        let lids = world.item_ids().filter(has_lid).map(UseTarget::Item).flat_map(with_code);
        let passages = || {
            world.place_ids().flat_map(|place| {
                let name = Some(world[place].label.name.as_str());
                let names = match &world[place].kind {
                    PlaceKind::Door(_, code) => [name, code.as_deref().filter(|&code| Some(code) != name)],
                    PlaceKind::Opening => [name, None],
                    _ => [None; 2],
                };
                names.into_iter().flatten().map(move |name| (name, Hideable::Passage(place)))
            })
        };
        let characters = world.character_ids().map(|who| (world[who].label.name.as_str(), Hideable::Character(who)));
        let hideable_items = items().map(|(name, item)| (name, Hideable::Item(item)));
        Self {
            items: grouped(items()),
            containers: grouped(items().filter(|&(_, item)| world[item].container.is_some())),
            doors: grouped(doors()),
            openables: grouped(doors().chain(lids)),
            passages: grouped(passages()),
            hideables: grouped(hideable_items.chain(characters).chain(passages())),
        }
    }
}

impl Loader<'_> {
    /// The rooms with a name, or the one at MAP:X,Y,Z.
    fn rooms_named(&mut self, name: &str) -> Option<Arc<[RoomId]>> {
        let world = &self.world;
        if self.names.rooms.is_empty() {
            self.names.rooms = grouped(world.room_ids().map(|room| (world.room_label(room).name.as_str(), room)));
        }
        self.names.rooms.get(name).cloned().or_else(|| {
            let (map, point) = name.rsplit_once(':')?;
            Some([world[*self.names.maps.get(map.trim())?].room_at(point.parse().ok()?)?].into())
        })
    }

    pub fn rooms_in_field(&mut self, fields: &ObjectReader<'_>, key: &str) -> Option<Arc<[RoomId]>> {
        let name = fields.text(key)?;
        self.rooms_named(name).or_else(|| {
            fields.unresolved(fields.span(key), "room", name, self.names.rooms.keys().map(String::as_str));
            None
        })
    }

    pub fn resolve_names(&mut self) {
        self.resolve_containers();
        let (conditions, effects) =
            (std::mem::take(&mut self.names.conditions), std::mem::take(&mut self.names.effects));
        if !conditions.is_empty() || !effects.is_empty() {
            // A part that has errors is never true and changes nothing. Such a game is only checked, not played.
            self.world.part_origins = conditions.iter().chain(&effects).map(|part| part.origin).collect();
            let named = Named::of(&self.world);
            let condition = |part| self.condition(&named, part).unwrap_or(Condition::Room([].into()));
            self.world.conditions = conditions.iter().map(condition).collect();
            let effect = |part| self.effect(&named, part).unwrap_or(Effect::Unlock([].into()));
            self.world.effects = effects.iter().map(effect).collect();
        }
        let moved = |effect: &Effect| if let Effect::MoveCharacter(who, _) = effect { Some(*who) } else { None };
        let moved: FxHashSet<CharacterId> = self.world.effects.iter().filter_map(moved).collect();
        for who in self.names.unplaced.iter().filter(|who| !moved.contains(who)).map(|&who| &self.world[who]) {
            let message = "the character has no room, so it never appears";
            self.report(&UNPLACED, (who.origin, "name", &who.label.name), message, "add `map` and `coords`");
        }
    }

    fn report(&self, check: &'static Check, (origin, key, name): (Origin, &str, &str), message: &str, remedy: &str) {
        let finding = self.world.finding(check, origin, key, message).subject(name);
        self.findings.borrow_mut().push(if remedy.is_empty() { finding } else { finding.remedy(remedy) });
    }

    fn unresolved<'k, T>(
        &self,
        field @ (_, _, name): (Origin, &str, &str),
        noun: &str,
        known: impl IntoIterator<Item = &'k String>,
    ) -> Option<T> {
        let may_suggest = self.findings.borrow().len() < MAX_SUGGESTIONS;
        let remedy = may_suggest.then(|| words::suggest(name, known.into_iter().map(String::as_str)));
        self.report(&UNKNOWN_NAME, field, &format!("no {noun} is named `{name}`"), &remedy.unwrap_or_default());
        None
    }

    fn invalid<T>(&self, part: &WrittenPart, key: &str, message: &str, remedy: &str) -> Option<T> {
        self.report(&BAD_VALUE, (part.origin, key, &part.name), message, remedy);
        None
    }

    fn find<T: Clone>(&self, table: &Table<T>, part: &WrittenPart, noun: &str) -> Option<T> {
        let field = (part.origin, part.key, part.name.as_str());
        table.get(&part.name).cloned().or_else(|| self.unresolved(field, noun, table.keys()))
    }

    fn counter(&self, part: &WrittenPart) -> Option<CounterId> {
        self.find(&self.names.counters, part, "counter in game.json")
    }

    fn whereabouts(&mut self, named: &Named, part: &WrittenPart, key: &str, name: &str) -> Option<Whereabouts> {
        let word = match name.to_lowercase().as_str() {
            "player" => Some(Whereabouts::Player),
            "here" => Some(Whereabouts::Here),
            "nowhere" => Some(Whereabouts::Nowhere),
            _ => None,
        };
        let found = word
            .or_else(|| self.rooms_named(name).map(Whereabouts::Rooms))
            .or_else(|| named.containers.get(name).cloned().map(Whereabouts::Containers))
            .or_else(|| self.names.characters.get(name).copied().map(Whereabouts::Character));
        found.or_else(|| {
            if named.items.contains_key(name) {
                return self.invalid(part, key, &format!("the {name} is not a container"), "give it `holds`");
            }
            let known = self.names.rooms.keys().chain(named.containers.keys()).chain(self.names.characters.keys());
            self.unresolved((part.origin, key, name), "room, container or character", known)
        })
    }

    /// Where a character can be.
    fn room_or_word(&mut self, named: &Named, part: &WrittenPart, key: &str, name: &str) -> Option<Whereabouts> {
        match self.whereabouts(named, part, key, name)? {
            place @ (Whereabouts::Here | Whereabouts::Nowhere | Whereabouts::Rooms(_)) => Some(place),
            Whereabouts::Player => Some(Whereabouts::Here),
            _ => self.invalid(part, key, "a character can only be in a room", "write a room, `here` or `nowhere`"),
        }
    }

    fn condition(&mut self, named: &Named, part: &WrittenPart) -> Option<Condition> {
        let state = match part.is {
            Some("closed") => DoorState::Closed,
            Some("locked") => DoorState::Locked,
            _ => DoorState::Open,
        };
        let items = |loader: &Self| loader.find(&named.items, part, "item");
        let character = |loader: &Self| loader.find(&loader.names.characters, part, "character");
        Some(match (part.key, part.is) {
            ("flag", _) => Condition::Flag(self.flag(part.name.clone())),
            ("counter", _) => {
                let [min, max] = part.numbers;
                Condition::Counter(self.counter(part)?, min.unwrap_or(i32::MIN), max.unwrap_or(i32::MAX))
            }
            ("dark", _) => Condition::Dark(part.name == "true"),
            ("room", _) => {
                Condition::Room(self.rooms_named(&part.name).or_else(|| self.find(&self.names.rooms, part, "room"))?)
            }
            ("item", None) => {
                let place = part.place.as_deref().unwrap_or("player");
                Condition::ItemIn(items(self)?, self.whereabouts(named, part, "in", place)?)
            }
            ("item", Some("worn")) => Condition::Worn(items(self)?),
            ("item", Some("lit")) => Condition::Lit(items(self)?),
            ("item", Some("hidden")) => Condition::Hidden(items(self)?.iter().copied().map(Hideable::Item).collect()),
            ("item", Some("open" | "closed" | "locked")) => {
                Condition::Openness(self.find(&named.openables, part, "container that can be closed")?, state)
            }
            ("character", None) => {
                let who = character(self)?;
                let place = self.room_or_word(named, part, "in", part.place.as_deref().unwrap_or("here"))?;
                if self.world[who].range.is_some() && place != Whereabouts::Nowhere {
                    let message = "the character wanders at random, so no rule can depend on where it is";
                    let remedy = "remove its `start` and `end`, and move it with triggers";
                    return self.invalid(part, "character", message, remedy);
                }
                Condition::CharacterIn(who, place)
            }
            ("character", Some("dead")) => Condition::Dead(character(self)?),
            ("character", Some("hidden")) => Condition::Hidden([Hideable::Character(character(self)?)].into()),
            ("door", Some("hidden")) => Condition::Hidden(self.find(&named.passages, part, "door or opening")?),
            ("door", None | Some("open" | "closed" | "locked")) => {
                Condition::Openness(self.find(&named.doors, part, "door")?, state)
            }
            (kind, is) => {
                let states = match kind {
                    "item" => "open, closed, locked, worn, lit or hidden",
                    "character" => "dead or hidden",
                    _ => "open, closed, locked or hidden",
                };
                let message = format!("no {kind} can be {}", is.unwrap_or_default());
                return self.invalid(part, "is", &message, &format!("write {states}"));
            }
        })
    }

    fn effect(&mut self, named: &Named, part: &WrittenPart) -> Option<Effect> {
        let openables = |loader: &Self| loader.find(&named.openables, part, "door or container that can be closed");
        Some(match part.key {
            "set" | "clear" => Effect::Flag(self.flag(part.name.clone()), part.key == "set"),
            "count" => match part.numbers {
                [_, Some(value)] => Effect::Assign(self.counter(part)?, value),
                [by, None] => Effect::Add(self.counter(part)?, by.unwrap_or(1)),
            },
            "open" => Effect::Openness(openables(self)?, DoorState::Open),
            "close" => Effect::Openness(openables(self)?, DoorState::Closed),
            "lock" => Effect::Openness(openables(self)?, DoorState::Locked),
            "unlock" => Effect::Unlock(openables(self)?),
            "light" | "extinguish" => Effect::Light(self.find(&named.items, part, "item")?, part.key == "light"),
            "show" | "hide" => {
                Effect::Hide(self.find(&named.hideables, part, "item, character, door or opening")?, part.key == "hide")
            }
            _ => return self.movement(named, part, part.place.as_deref()?),
        })
    }

    fn movement(&mut self, named: &Named, part: &WrittenPart, to: &str) -> Option<Effect> {
        if part.name.eq_ignore_ascii_case("player") {
            return match self.whereabouts(named, part, "to", to)? {
                Whereabouts::Rooms(rooms) => Some(Effect::MovePlayer(rooms[0])),
                _ => self.invalid(part, "to", "the player can only be moved to a room", "write a room's name"),
            };
        }
        if let Some(items) = named.items.get(&part.name) {
            return Some(Effect::MoveItems(items.clone(), self.whereabouts(named, part, "to", to)?));
        }
        match self.names.characters.get(&part.name) {
            Some(&who) => Some(Effect::MoveCharacter(who, self.room_or_word(named, part, "to", to)?)),
            None => {
                let known = named.items.keys().chain(self.names.characters.keys());
                self.unresolved((part.origin, "move", &part.name), "item or character", known)
            }
        }
    }

    /// Finds each item's container in the same list. Items without an inventory count as one list for each file.
    fn resolve_containers(&mut self) {
        let list = |world: &World, item: ItemId| {
            (world[item].inventory, world[item].inventory.is_none().then_some(world[item].origin.file))
        };
        let world = &self.world;
        let all = world.item_ids().rev().filter(|&item| world[item].container.is_some());
        let containers: FxHashMap<_, ItemId> =
            all.map(|item| ((list(world, item), world[item].label.name.clone()), item)).collect();
        let mut reported = FxHashSet::default();
        for item in self.world.item_ids() {
            let Some(name) = self.world.items[item.index()].inside_name.take() else { continue };
            let world = &self.world;
            let container = containers.get(&(list(world, item), name.clone())).copied();
            let chain = || std::iter::successors(container, |&outer| world[outer].inside);
            let problem = match container {
                None => format!("no container in the same list of items is named `{name}`"),
                _ if chain().any(|outer| outer == item) => "the item would be inside itself".into(),
                _ if chain().nth(MAX_NESTING).is_some() => format!("more than {MAX_NESTING} containers are nested"),
                _ => {
                    self.world.items[item.index()].inside = container;
                    continue;
                }
            };
            if reported.insert(world[item].origin) {
                let remedy = "name an item of the same room, character or inventory that has `holds`";
                self.report(&UNKNOWN_NAME, (world[item].origin, "in", &world[item].label.name), &problem, remedy);
            }
        }
    }
}
