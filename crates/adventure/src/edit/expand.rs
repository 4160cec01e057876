//! Gives a row an object of its own, so that an edit changes nothing else that comes from the same preset or default.

use roomwright_core::{
    Error, Result, Row,
    json::{
        cst, {self},
    },
};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::{
    assign::{list, property, remove},
    editor::Editor,
};
use crate::{
    model::{ItemId, MapId, Origin, PlaceId, Point, RoomId, World},
    records::GameRecord,
};

/// What an editor has written out so far.
#[derive(Default)]
pub(super) struct Expanded {
    places: FxHashMap<(MapId, Point), cst::CstObject>,
    /// A room's items, in the order of its stock.
    items: FxHashMap<RoomId, Vec<cst::CstObject>>,
}

impl World {
    /// Whether a room's items come from a preset or a default that other rooms get them from too.
    pub(super) fn has_copied_items(&self, room: RoomId) -> bool {
        self[room].has_template_inventory && self[room].inventory.is_some_and(|inventory| self[inventory].has_copies)
    }

    /// The entry that would put at a point what a default puts there now.
    fn entry_for(&self, map: MapId, point: Point, place: PlaceId) -> Row {
        let mut fields = match self[place].preset {
            _ if point.is_cell() => self.written(self[map].default_room),
            Some(preset) => Row::from_iter([("preset".into(), self.presets[preset].name.as_str().into())]),
            None if self[place].origin == Origin::default() => {
                Row::from_iter(["type", "name"].map(|field| (field.into(), "opening".into())))
            }
            None => self.written(self[place].origin),
        };
        fields.insert("coords".into(), point.to_string().into());
        fields
    }
}

impl Editor<'_> {
    /// The objects in which to change these fields of some rows.
    pub(super) fn own_objects(&mut self, subjects: &[GameRecord], fields: &[String]) -> Result<Vec<cst::CstObject>> {
        let world = self.world;
        // Any other field is ignored beside a preset.
        let keeps_preset = fields.iter().all(|field| ["coords", "inventory", "preset"].contains(&field.as_str()));
        let sets_inventory = fields.iter().any(|field| field == "inventory");
        let mut objects = Vec::new();
        for subject in subjects.iter().filter(|subject| subject.item.is_none()) {
            let Some((map, point)) = subject.place else {
                objects.extend(subject.origin.map(|origin| self.object(origin)).transpose()?);
                continue;
            };
            let object = self.own_place(map, point, keeps_preset)?;
            // Rooms that name one inventory share it, which copies do not.
            if let Some(room) =
                world[map].room_at(point).filter(|&room| world.has_copied_items(room) && !sets_inventory)
                && property(&object, "inventory").is_some()
            {
                self.own_items(room)?;
            }
            objects.push(object);
        }
        let items: Vec<ItemId> = subjects.iter().filter_map(|subject| subject.item).collect();
        for (item, object) in self.item_objects(&items)? {
            self.replace_preset(&object, world[item].preset.filter(|_| !keeps_preset));
            objects.push(object);
        }
        Ok(objects)
    }

    /// The entry of a room or a filled side. One that a default fills is listed first.
    pub(super) fn own_place(&mut self, map: MapId, point: Point, keeps_preset: bool) -> Result<cst::CstObject> {
        let world = self.world;
        let place = world.place_at(map, point).ok_or_else(|| Error::Refused(format!("nothing is at {point}")))?;
        let object = match (self.expanded.places.get(&(map, point)), world[map].entry_at(point)) {
            (Some(object), _) => object.clone(),
            (None, Some(entry)) => self.object(entry.origin)?,
            (None, None) => self.append(world[map].origin, "places", world.entry_for(map, point, place))?,
        };
        self.expanded.places.insert((map, point), object.clone());
        self.replace_preset(&object, world[place].preset.filter(|_| !keeps_preset));
        Ok(object)
    }

    /// Puts a preset's fields where an object refers to it.
    fn replace_preset(&self, object: &cst::CstObject, preset: Option<usize>) {
        let Some((reference, preset)) = property(object, "preset").zip(preset) else { return };
        let mut fields = self.world.written(self.world.presets[preset].origin);
        let mut keep_own = |own: &str, displaced: &[&str]| {
            if property(object, own).is_some() {
                fields.retain(|key, _| !displaced.contains(&key.to_lowercase().as_str()));
            }
        };
        keep_own("coords", &["coords"]);
        keep_own("inventory", &["inventory", "items"]);
        for (key, value) in fields.iter().filter(|(key, _)| !key.eq_ignore_ascii_case("preset")) {
            remove(object, key);
            object.insert(reference.property_index(), key, json::input(value));
        }
        remove(object, "preset");
    }

    /// The items of a room that a preset or a default stocks, written into the room itself.
    pub(super) fn own_items(&mut self, room: RoomId) -> Result<&[cst::CstObject]> {
        let world = self.world;
        if !self.expanded.items.contains_key(&room) {
            let object = self.own_place(world[room].map, world[room].at, false)?;
            let items =
                world.starting_items(world[room].inventory).iter().map(|&item| world.written(world[item].origin));
            remove(&object, "inventory");
            json::set(&object, "items", &items.map(Value::Object).collect());
            let items = list(&object, "items").elements().iter().filter_map(cst::CstNode::as_object).collect();
            self.expanded.items.insert(room, items);
        }
        Ok(&self.expanded.items[&room])
    }

    /// The objects of some items. Where every copy is meant, that is the one which they are all made from.
    pub(super) fn item_objects(&mut self, items: &[ItemId]) -> Result<Vec<(ItemId, cst::CstObject)>> {
        let world = self.world;
        let chosen: FxHashSet<ItemId> = items.iter().copied().collect();
        let spared: FxHashSet<Origin> =
            world.item_ids().filter(|item| !chosen.contains(item)).map(|item| world[item].origin).collect();
        let template_room = |item: ItemId| {
            world[world[item].inventory?].rooms.first().copied().filter(|&room| world[room].has_template_inventory)
        };
        for &item in items.iter().filter(|&&item| spared.contains(&world[item].origin)) {
            template_room(item).map(|room| self.own_items(room).map(drop)).transpose()?;
        }
        let (mut objects, mut seen) = (Vec::new(), FxHashSet::default());
        for &item in items {
            let is_expanded = |&room: &RoomId| self.expanded.places.contains_key(&(world[room].map, world[room].at));
            if let Some(room) = template_room(item).filter(is_expanded) {
                let position = world.starting_items(world[item].inventory).partition_point(|&other| other < item);
                objects.push((item, self.own_items(room)?[position].clone()));
            } else if seen.insert(world[item].origin) {
                objects.push((item, self.object(world[item].origin)?));
            }
        }
        Ok(objects)
    }
}
