//! Gives a record an object of its own, so that an edit does not change others from the same preset or default.

use roomwright_core::{
    Error, Result, Row,
    json::{
        self, cst,
        edit::{list, property, remove},
    },
};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::editor::{Editor, append};
use crate::{
    file::objects::PLACE,
    model::{ItemId, MapId, Origin, PlaceId, Point, RoomId, World},
    records::record::Record,
};

impl World {
    /// Whether a room's items are copied from a preset or a default that other rooms also use.
    pub(super) fn has_copied_items(&self, room: RoomId) -> bool {
        self[room].has_template_inventory && self[room].inventory.is_some_and(|inventory| self[inventory].has_copies)
    }

    /// A map entry for the place that a default now puts at a point.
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
    /// The objects in which to change these fields of some records.
    pub(super) fn own_objects(&mut self, records: &[Record], fields: &[&str]) -> Result<Vec<(Record, cst::CstObject)>> {
        let world = self.world;
        let keeps_preset = fields.iter().all(|key| PLACE.field(key).is_some_and(|field| field.is_read_beside_preset));
        let sets_inventory = fields.contains(&"inventory");
        let mut objects = Vec::new();
        for &record in records.iter().filter(|record| record.item().is_none()) {
            let Record::Place(map, point) = record else {
                let origin = record.origin(world).ok_or_else(|| Error::refused("edit the word list as text"))?;
                objects.push((record, self.object(origin)?));
                continue;
            };
            let object = self.own_place(map, point, keeps_preset)?;
            // Naming the preset's inventory here would share it, so the room gets a copy of the items.
            if let Some(room) =
                world[map].room_at(point).filter(|&room| world.has_copied_items(room) && !sets_inventory)
                && property(&object, "inventory").is_some()
            {
                self.own_items(room)?;
            }
            objects.push((record, object));
        }
        let items: Vec<ItemId> = records.iter().filter_map(|record| record.item()).collect();
        for (item, object) in self.item_objects(&items)? {
            self.replace_preset(&object, world[item].preset.filter(|_| !keeps_preset));
            objects.push((Record::Item(item), object));
        }
        Ok(objects)
    }

    /// The map entry of a room or side. If a default fills the place, an entry is added.
    pub(super) fn own_place(&mut self, map: MapId, point: Point, keeps_preset: bool) -> Result<cst::CstObject> {
        let world = self.world;
        let place = world.place_at(map, point).ok_or_else(|| Error::refused(format!("nothing is at {point}")))?;
        let object = match (self.expanded_places.get(&(map, point)), world[map].entry_at(point)) {
            (Some(object), _) => object.clone(),
            (None, Some(entry)) => self.object(entry.origin)?,
            (None, None) => append(&self.object(world[map].origin)?, "places", world.entry_for(map, point, place)),
        };
        self.expanded_places.insert((map, point), object.clone());
        self.replace_preset(&object, world[place].preset.filter(|_| !keeps_preset));
        Ok(object)
    }

    /// Replaces an object's `preset` with the preset's fields.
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
            object.insert(reference.property_index(), key, json::edit::input(value));
        }
        remove(object, "preset");
    }

    /// The reverse of `replace_preset`, for objects that an edit has made equal to a preset again.
    pub(super) fn restore_presets(&self, objects: impl Iterator<Item = cst::CstObject>) {
        let presets: FxHashMap<&str, Origin> =
            self.world.presets.iter().map(|preset| (&*preset.name, preset.origin)).collect();
        let restore = |object: cst::CstObject| {
            let name = property(&object, "name")?.to_serde_value()?;
            let fields = self.world.written(*presets.get(name.as_str()?)?);
            let mut own = object.properties();
            own.retain(|property| !matches!(property.decoded_name().as_deref(), Some("coords" | "inventory")));
            let written = own.iter().filter_map(|property| property.decoded_name().zip(property.to_serde_value()));
            written.eq(fields).then(|| {
                object.insert(own[0].property_index(), "preset", json::edit::input(&name));
                own.into_iter().for_each(cst::CstObjectProp::remove);
            })
        };
        objects.for_each(|object| _ = restore(object));
    }

    /// Writes the items that a room gets from a preset or a default into the room itself.
    pub(super) fn own_items(&mut self, room: RoomId) -> Result<&[cst::CstObject]> {
        let world = self.world;
        if !self.expanded_items.contains_key(&room) {
            let object = self.own_place(world[room].map, world[room].at, false)?;
            let items =
                world.starting_items(world[room].inventory).iter().map(|&item| world.written(world[item].origin));
            remove(&object, "inventory");
            json::edit::set(&object, "items", &items.map(Value::Object).collect());
            let items = list(&object, "items").elements().iter().filter_map(cst::CstNode::as_object).collect();
            self.expanded_items.insert(room, items);
        }
        Ok(&self.expanded_items[&room])
    }

    /// The objects of some items. If every copy is selected, their shared original is used.
    pub(super) fn item_objects(&mut self, items: &[ItemId]) -> Result<Vec<(ItemId, cst::CstObject)>> {
        let world = self.world;
        let chosen: FxHashSet<ItemId> = items.iter().copied().collect();
        let unselected: FxHashSet<Origin> =
            world.item_ids().filter(|item| !chosen.contains(item)).map(|item| world[item].origin).collect();
        let template_room = |item: ItemId| {
            world[world[item].inventory?].rooms.first().copied().filter(|&room| world[room].has_template_inventory)
        };
        for &item in items.iter().filter(|&&item| unselected.contains(&world[item].origin)) {
            template_room(item).map(|room| self.own_items(room).map(drop)).transpose()?;
        }
        let (mut objects, mut seen) = (Vec::new(), FxHashSet::default());
        for &item in items {
            let is_expanded = |&room: &RoomId| self.expanded_places.contains_key(&(world[room].map, world[room].at));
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
