//! Builds rooms, doors and exits from places and defaults.

use roomwright_core::{Result, UNREADABLE};
use rustc_hash::FxHashMap;

use super::{Loader, MAX_ITEMS, MAX_ROOMS, Template};
use crate::model::{
    Direction, Door, DoorId, Exit, Inventory, InventoryId, Item, ItemId, Label, MapDefault, MapId, Origin,
    PlaceDefinition, PlaceId, PlaceKind, Point, Room, RoomId, World,
};

roomwright_core::checks! {
    LINK_HIDES_EXIT = Warning LinkHidesExit "A link uses a side that already has an exit."
        "The link replaces that exit, and a later link replaces an earlier one. Choose another side for the link.";
}

/// An open door with the second name kills whoever is in a room whose name contains the first.
const AIRLOCK_AND_HATCH: (&str, &str) = ("airlock", "hatch");

impl World {
    pub(crate) fn is_airlock(&self, room: RoomId) -> bool {
        self.room_label(room).name.contains(AIRLOCK_AND_HATCH.0)
    }

    fn add_door(&mut self, place: PlaceId, rooms: Vec<RoomId>, origin: Origin) -> Option<DoorId> {
        let PlaceKind::Door(state, code) = self[place].kind.clone() else { return None };
        let id = DoorId::new(self.doors.len());
        for &room in &rooms {
            if self[place].label.name == AIRLOCK_AND_HATCH.1 && self.is_airlock(room) {
                self.rooms[room.index()].hatches.push(id);
            }
        }
        self.doors.push(Door { place, state, code, rooms, origin });
        Some(id)
    }
}

impl Loader<'_> {
    pub fn make_rooms(&mut self) -> Result<()> {
        for id in self.world.map_ids() {
            let map = &self.world[id];
            let listed = map.listed.keys().copied().filter(|point| point.is_cell());
            let volume = map.size.iter().map(|&cells| cells as u128).product::<u128>();
            let count = if map.fill(MapDefault::Room).is_some() { volume } else { listed.clone().count() as u128 };
            if count > (MAX_ROOMS - self.world.rooms.len()) as u128 {
                let message = format!("this map's {count} rooms take the game past the limit of {MAX_ROOMS}");
                return Err(self.too_large(id, message, "move the places closer together, or remove `default-room`"));
            }
            let [columns, rows, levels] = map.size;
            let mut cells: Vec<Point> = match map.fill(MapDefault::Room) {
                Some(_) if volume > 0 => {
                    let level = |z| (0..rows).flat_map(move |y| (0..columns).map(move |x| Point::cell(x, y, z)));
                    (0..levels).flat_map(level).collect()
                }
                _ => listed.collect(),
            };
            cells.sort_unstable_by_key(|&Point([x, y, z])| [z, y, x]);
            cells.into_iter().try_for_each(|cell| self.make_room(id, cell))?;
        }
        Ok(())
    }

    fn too_large(&self, map: MapId, message: String, remedy: &str) -> roomwright_core::Error {
        let (map, sources) = (&self.world[map], &self.world.sources);
        UNREADABLE.at(&sources[map.origin.file], map.origin.span(), message).subject(&map.name).remedy(remedy).into()
    }

    fn make_room(&mut self, map: MapId, at: Point) -> Result<()> {
        let entry = self.world[map].entry_at(at).copied();
        let Some(place) = entry.map(|entry| entry.place).or(self.world[map].fill(MapDefault::Room)) else {
            return Ok(());
        };
        let named = entry.and_then(|entry| self.names.entry_inventories.get(&entry.origin).copied());
        let inventory = match (named, &self.world[place].kind) {
            (None, &PlaceKind::Room(Some(template))) => Some(self.own_copy(template)),
            _ => named,
        };
        if self.world.items.len() > MAX_ITEMS {
            let message = format!("this map's rooms take the game past the limit of {MAX_ITEMS} items");
            return Err(self.too_large(map, message, "remove the inventory from `default-room` or the preset"));
        }
        let id = RoomId::new(self.world.rooms.len());
        let is_lethal = self.world[place].label.death().is_some();
        let has_template_inventory = inventory != named;
        self.world.rooms.push(Room {
            map,
            at,
            place,
            inventory,
            is_lethal,
            has_template_inventory,
            hatches: Vec::new(),
            exits: 0..0,
        });
        self.world.maps[map.index()].rooms.insert(at, id);
        inventory.into_iter().for_each(|inventory| self.world.inventories[inventory.index()].rooms.push(id));
        Ok(())
    }

    /// Each use of a preset or default is independent, so all but the first get a copy of its inventory.
    fn own_copy(&mut self, template: InventoryId) -> InventoryId {
        if self.names.claimed.insert(template) {
            return template;
        }
        let world = &mut self.world;
        let (id, first) = (InventoryId::new(world.inventories.len()), world.items.len());
        let Inventory { name, capacity, items, origin, .. } = &world.inventories[template.index()];
        for item in items {
            world.items.push(Item { inventory: Some(id), ..world.items[item.index()].clone() });
        }
        let items = (first..world.items.len()).map(ItemId::new).collect();
        let (name, capacity, origin) = (name.clone(), *capacity, *origin);
        world.inventories.push(Inventory { name, capacity, items, has_copies: true, origin, ..Inventory::default() });
        world.inventories[template.index()].has_copies = true;
        id
    }

    /// The preset named `opening`, or else a plain opening.
    fn choose_opening(&mut self) -> PlaceId {
        if let Some(&(number, Template::Place(place))) = self.names.presets.get("opening")
            && self.world[place].kind == PlaceKind::Opening
        {
            self.world.presets[number].is_used |=
                self.world.maps.iter().any(|map| map.fill(MapDefault::Vertical).is_some());
            return place;
        }
        let label = Label { name: "opening".into(), ..Label::default() };
        self.world.places.push(PlaceDefinition {
            label,
            kind: PlaceKind::Opening,
            rules: Default::default(),
            origin: Origin::default(),
            preset: None,
        });
        PlaceId::new(self.world.places.len() - 1)
    }

    fn link_exits(&mut self) -> FxHashMap<RoomId, Vec<Exit>> {
        let mut exits = FxHashMap::<_, Vec<_>>::default();
        for id in self.world.link_ids() {
            let link = self.world[id].clone();
            let [first, second] = link.rooms;
            let forth = (link.dir >= 0).then_some((first, second, link.side));
            let back = (link.dir <= 0).then_some((second, first, link.side.map(Direction::opposite)));
            let ways = || forth.into_iter().chain(back);
            let door = self.world.add_door(link.place, ways().map(|(from, ..)| from).collect(), link.origin);
            for (from, to, direction) in ways() {
                let exit = Exit { from, to, direction, place: link.place, door, link: Some(id) };
                exits.entry(from).or_default().push(exit);
            }
        }
        exits
    }

    pub fn make_exits(&mut self) {
        self.world.opening = Some(self.choose_opening());
        let mut link_exits = self.link_exits();
        let world = &mut self.world;
        for from in world.room_ids() {
            let (Room { map, at, .. }, first) = (world[from].clone(), world.exits.len());
            for way in Direction::ALL {
                let side = at.towards(way);
                let Some(place) = world.side_at(map, side).filter(|&place| world[place].kind != PlaceKind::Wall) else {
                    continue;
                };
                let mut door = world[map].door_at(side);
                if door.is_none() && world[place].kind != PlaceKind::Opening {
                    let origin = world[map].entry_at(side).map_or(world[place].origin, |entry| entry.origin);
                    door = world.add_door(place, world[map].faces(side).into_iter().flatten().collect(), origin);
                    world.maps[map.index()].doors.extend(door.map(|door| (side, door)));
                }
                if let Some(to) = world[map].room_at(side.towards(way)) {
                    world.exits.push(Exit { from, to, direction: Some(way), place, door, link: None });
                }
            }
            for exit in link_exits.remove(&from).unwrap_or_default() {
                let taken = exit.direction.and_then(|way| {
                    Some((way, (first..world.exits.len()).find(|&index| world.exits[index].direction == Some(way))?))
                });
                let Some((way, index)) = taken else {
                    world.exits.push(exit);
                    continue;
                };
                let hidden = std::mem::replace(&mut world.exits[index], exit);
                let message = format!("the link replaces the exit {way} to {}", world.room_title(hidden.to));
                let finding = world.finding(&LINK_HIDES_EXIT, world[exit.place].origin, "side", &message);
                self.findings
                    .borrow_mut()
                    .push(finding.subject(&world.room_label(from).name).remedy("choose another side"));
            }
            world.rooms[from.index()].exits = first as u32..world.exits.len() as u32;
        }
    }
}
