//! Which conditions hold in a state.

use super::{ItemLocation, State};
use crate::model::{
    Condition, DoorId, ExitId, Hideable, ItemId, Label, RoomId, RoomSide, Test, TriggerId, Whereabouts, World,
};

/// Conditions are tested for a room that is given, so that a walk can be planned without taking it.
impl State {
    pub(crate) fn passes(&self, world: &World, tests: &[Test], room: RoomId) -> bool {
        tests.iter().all(|test| self.holds(world, &world[test.condition], room) == test.expected)
    }

    pub(crate) fn holds(&self, world: &World, condition: &Condition, room: RoomId) -> bool {
        match condition {
            Condition::Flag(flag) => self.flags.contains(flag),
            Condition::Counter(counter, min, max) => (*min..=*max).contains(&self.counters[counter.index()]),
            Condition::ItemIn(items, place) => items.iter().any(|&item| self.is_at(world, item, place, room)),
            Condition::CharacterIn(who, place) => match (place, self.character_room(*who)) {
                (Whereabouts::Rooms(rooms), at) => at.is_some_and(|at| rooms.contains(&at)),
                (Whereabouts::Nowhere, _) => self.characters[who.index()].room.is_none(),
                (_, at) => at == Some(room),
            },
            Condition::Openness(things, wanted) => {
                things.iter().filter_map(|&thing| self.openness(thing)).any(|now| now.counts_as(*wanted))
            }
            Condition::Worn(items) => items.iter().any(|&item| self.wears(item)),
            Condition::Lit(items) => items.iter().any(|&item| self.is_lit(item)),
            Condition::Hidden(things) => things.iter().any(|&thing| self.is_hidden(thing)),
            Condition::Dead(who) => !self.characters[who.index()].health.is_positive(),
            Condition::Room(rooms) => rooms.contains(&room),
            Condition::Dark(dark) => self.is_dark_in(world, room) == *dark,
        }
    }

    pub(crate) fn is_at(&self, world: &World, item: ItemId, place: &Whereabouts, room: RoomId) -> bool {
        match (place, self.location(world, item)) {
            (Whereabouts::Player, _) => self.has(world, item),
            (Whereabouts::Here, _) => self.has(world, item) || self.lies_in(world, item, room),
            (Whereabouts::Nowhere, at) => matches!(at, ItemLocation::Gone | ItemLocation::Unrevealed),
            (Whereabouts::Rooms(rooms), _) => self.rooms_with(world, item).iter().any(|at| rooms.contains(at)),
            (Whereabouts::Containers(all), at) => matches!(at, ItemLocation::Inside(one) if all.contains(&one)),
            (Whereabouts::Character(who), _) => self.holders_of(world, item).any(|holder| holder == *who),
        }
    }

    /// Whether the player can see nothing but what is carried, and the exits.
    pub fn is_dark(&self, world: &World) -> bool {
        self.is_dark_in(world, self.room)
    }

    pub(crate) fn is_dark_in(&self, world: &World, room: RoomId) -> bool {
        world[world[room].place].rules.darkness.as_ref().is_some_and(|tests| self.passes(world, tests, room))
            && !self.lit.iter().any(|&lamp| self.has(world, lamp) || self.lies_in(world, lamp, room))
    }

    /// Whether a trigger has fired, and cannot fire again.
    pub(crate) fn is_spent(&self, world: &World, trigger: TriggerId) -> bool {
        !world[trigger].repeats && self.fired.contains(&trigger)
    }

    /// Whether a trigger's `needs` and `after` are met.
    pub(crate) fn is_prepared_for(&self, world: &World, trigger: TriggerId) -> bool {
        let is_carried = |name: &String| world.items_named(name).iter().any(|&item| self.has(world, item));
        world[trigger].after.iter().all(|flag| self.flags.contains(flag)) && world[trigger].needs.iter().all(is_carried)
    }

    /// Whether a trigger would fire if its cause happened in a room.
    pub(crate) fn is_ready(&self, world: &World, trigger: TriggerId, room: RoomId) -> bool {
        world[trigger].room.is_none_or(|only| only == room)
            && !self.is_spent(world, trigger)
            && self.is_prepared_for(world, trigger)
            && self.passes(world, &world[trigger].tests, room)
    }

    /// Whether the player can see that an exit is there.
    pub(crate) fn sees_exit(&self, world: &World, exit: ExitId) -> bool {
        !self.is_hidden(Hideable::Passage(world[exit].place))
    }

    /// Whether an exit is neither hidden nor barred by its conditions.
    pub(crate) fn admits(&self, world: &World, exit: ExitId) -> bool {
        self.sees_exit(world, exit) && self.passes(world, &world[world[exit].place].rules.tests, world[exit].from)
    }

    /// The exits of the player's room that are not hidden.
    pub fn exits(&self, world: &World) -> impl Iterator<Item = ExitId> {
        world.exits_of(self.room).filter(move |&exit| self.sees_exit(world, exit))
    }

    /// The doors of the player's room that are not hidden.
    pub(crate) fn doors_in_reach(&self, world: &World) -> impl Iterator<Item = DoorId> {
        let doors = world.doors_of(self.room).iter().copied();
        doors.filter(move |&door| !self.is_hidden(Hideable::Passage(world[door].place)))
    }

    /// The sides of the player's room that are not hidden.
    pub(crate) fn sides(&self, world: &World) -> Vec<RoomSide> {
        let mut sides = world.sides_of(self.room);
        sides.retain(|side| !self.is_hidden(Hideable::Passage(side.place)));
        sides
    }

    /// The description with a key as it reads now. `short` and `look` stand in for each other.
    pub fn text<'a>(&self, world: &World, label: &'a Label, key: &str) -> Option<&'a str> {
        let other = [("short", "look"), ("look", "short")].iter().find(|pair| pair.0 == key).map(|pair| pair.1);
        let of_key = |key: &str| {
            let mut texts = label.texts.iter().filter(|text| text.key.map_or(other.is_some(), |own| own == key));
            let applying = texts.find(|text| self.passes(world, &text.tests, self.room));
            applying.map(|text| text.text.as_str()).or_else(|| label.text(key))
        };
        of_key(key).or_else(|| of_key(other?))
    }
}
