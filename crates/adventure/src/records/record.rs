//! The records of a game, and where each one is written.

use rustc_hash::FxHashSet;

use crate::{
    file::{declaration::ObjectType, objects},
    model::{
        CharacterId, Direction, InventoryId, ItemId, LinkId, MapId, Origin, PlaceId, Point, RoomId, TriggerId, World,
    },
};

/// One row of `list`. The variant is the row's `kind`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Record {
    Place(MapId, Point),
    Item(ItemId),
    Character(CharacterId),
    Link(LinkId),
    Game,
    Phase(usize),
    Map(MapId),
    Inventory(InventoryId),
    Preset(usize),
    Trigger(TriggerId),
    /// A synonym from the word list.
    Word(usize),
}

impl Record {
    /// The places, items, characters and links. Unlisted sides without a door are included only on request.
    pub(super) fn contents(world: &World, with_default_sides: bool) -> Vec<Self> {
        let mut records = Vec::new();
        for id in world.map_ids() {
            let map = &world[id];
            let mut points: Vec<Point> =
                map.listed.keys().chain(map.rooms.keys()).chain(map.doors.keys()).copied().collect();
            if with_default_sides {
                points.extend(map.rooms.keys().flat_map(|cell| Direction::ALL.map(|way| cell.towards(way))));
            }
            points.sort_unstable_by_key(|&Point([x, y, z])| [z, y, x]);
            points.dedup();
            points.retain(|&point| world.place_at(id, point).is_some());
            records.extend(points.into_iter().map(|point| Self::Place(id, point)));
        }
        records.extend(world.item_ids().map(Self::Item).chain(world.character_ids().map(Self::Character)));
        records.extend(world.link_ids().map(Self::Link));
        records
    }

    /// The records of all other kinds.
    pub(super) fn definitions(world: &World) -> impl Iterator<Item = Self> {
        let mut seen = FxHashSet::default();
        let is_original = move |&id: &InventoryId| world[id].name.is_some() && seen.insert(world[id].origin);
        std::iter::once(Self::Game)
            .chain((0..world.game.phases.len()).map(Self::Phase))
            .chain(world.map_ids().map(Self::Map))
            .chain(world.inventory_ids().filter(is_original).map(Self::Inventory))
            .chain((0..world.presets.len()).map(Self::Preset))
            .chain(world.trigger_ids().map(Self::Trigger))
            .chain((0..world.vocabulary.added.len()).map(Self::Word))
    }

    /// The record's number within its kind, and the types of object that can define it.
    fn classify(self) -> (usize, &'static [&'static ObjectType]) {
        match self {
            Self::Place(map, _) => (map.index(), const { &[&objects::PLACE] }),
            Self::Item(id) => (id.index(), const { &[&objects::ITEM] }),
            Self::Character(id) => (id.index(), const { &[&objects::CHARACTER] }),
            Self::Link(id) => (id.index(), const { &[&objects::LINK] }),
            Self::Game => (0, const { &[&objects::GAME] }),
            Self::Phase(index) => (index, const { &[&objects::PHASE] }),
            Self::Map(id) => (id.index(), const { &[&objects::MAP] }),
            Self::Inventory(id) => (id.index(), const { &[&objects::INVENTORY] }),
            Self::Preset(index) => (index, const { &[&objects::PLACE, &objects::ITEM] }),
            Self::Trigger(id) => (id.index(), const { &[&objects::TRIGGER] }),
            Self::Word(index) => (index, &[]),
        }
    }

    pub fn kind(self) -> &'static str {
        self.into()
    }

    pub fn object_types(self) -> &'static [&'static ObjectType] {
        self.classify().1
    }

    pub fn id(self) -> String {
        let (kind, number) = (self.kind(), self.classify().0);
        if let Self::Place(_, point) = self { format!("{kind}:{number}:{point}") } else { format!("{kind}:{number}") }
    }

    pub fn item(self) -> Option<ItemId> {
        if let Self::Item(item) = self { Some(item) } else { None }
    }

    /// The record's object in a file; `None` for a word, and for a place that only a default fills.
    pub fn origin(self, world: &World) -> Option<Origin> {
        Some(match self {
            Self::Place(map, point) => world[map].entry_at(point)?.origin,
            Self::Item(id) => world[id].origin,
            Self::Character(id) => world[id].origin,
            Self::Link(id) => world[id].origin,
            Self::Game => world.game.origin,
            Self::Phase(index) => world.game.phases[index].origin,
            Self::Map(id) => world[id].origin,
            Self::Inventory(id) => world[id].origin,
            Self::Preset(index) => world.presets[index].origin,
            Self::Trigger(id) => world[id].origin,
            Self::Word(_) => return None,
        })
    }

    /// The definition of a place or a link.
    pub(super) fn place(self, world: &World) -> Option<PlaceId> {
        match self {
            Self::Place(map, point) => world.place_at(map, point),
            Self::Link(id) => Some(world[id].place),
            _ => None,
        }
    }

    pub(super) fn preset(self, world: &World) -> Option<usize> {
        self.item().map_or_else(|| world[self.place(world)?].preset, |item| world[item].preset)
    }

    /// The `type` of a place, item, character or link.
    pub fn type_name(self, world: &World) -> Option<&'static str> {
        match self {
            Self::Item(id) => Some(world[id].kind.name()),
            Self::Character(_) => Some("character"),
            _ => Some(world[self.place(world)?].kind.name()),
        }
    }

    pub fn name(self, world: &World) -> Option<String> {
        Some(match self {
            Self::Place(..) | Self::Link(_) => world[self.place(world)?].label.name.clone(),
            Self::Item(id) => world[id].label.name.clone(),
            Self::Character(id) => world[id].label.name.clone(),
            Self::Game => world.file_name(world.game.origin.file),
            Self::Phase(index) => world.game.phases[index].name.clone(),
            Self::Map(id) => world[id].name.clone(),
            Self::Inventory(id) => world[id].name.clone()?,
            Self::Preset(index) => world.presets[index].name.clone(),
            Self::Trigger(id) => world[id].cause.describe(world),
            Self::Word(index) => world.vocabulary.synonym(index).0.into(),
        })
    }

    /// The inventory of a room, or the one that an item starts in.
    pub(super) fn inventory(self, world: &World) -> Option<InventoryId> {
        match self {
            Self::Place(map, point) => world[world[map].room_at(point)?].inventory,
            _ => world[self.item()?].inventory,
        }
    }

    /// The rooms in which an item starts.
    pub(super) fn item_rooms(self, world: &World) -> &[RoomId] {
        self.item().and(self.inventory(world)).map_or(&[], |inventory| &world[inventory].rooms)
    }

    /// The name of the character that starts with an item.
    pub(super) fn holder(self, world: &World) -> Option<&str> {
        let holder = world[self.item().and(self.inventory(world))?].holders.first()?;
        Some(&world[*holder].label.name)
    }

    /// What stays the same when the record is edited, for `diff`. Copies have the same identity.
    pub fn identity(self, world: &World) -> String {
        let position = |room: RoomId| format!("{} {}", world[world[room].map].name, world[room].at);
        let name = || self.name(world).unwrap_or_default();
        match self {
            Self::Place(map, point) => format!("at {point} in {}", world[map].name),
            Self::Link(id) => format!("link from {}", world[id].rooms.map(position).join(" to ")),
            Self::Item(_) => {
                let inventory = self.inventory(world).and_then(|inventory| world[inventory].name.as_deref());
                let container = inventory.or(self.holder(world)).map(String::from);
                let container = container.or_else(|| self.item_rooms(world).first().copied().map(position));
                format!("item {} in {}", name(), container.as_deref().unwrap_or("a trigger"))
            }
            _ => format!("{} {}", self.kind(), name()),
        }
    }
}
