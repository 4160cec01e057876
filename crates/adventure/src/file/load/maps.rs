//! Maps and links, as they are written.

use rustc_hash::FxHashMap;

use super::{Loader, ObjectReader, Template, look_up, reader::BAD_VALUE};
use crate::{
    file::objects::LINK,
    model::{
        DoorState, InventoryId, Link, ListedPlace, Map, MapDefault, MapId, Origin, PlaceDefinition, PlaceId, PlaceKind,
    },
};

roomwright_core::checks! {
    MISPLACED = Error PlaceOffGrid "A room is not in the middle of a cell, or a side is not between two cells."
        "All three coordinates of a room end in .5. A wall, opening or door has exactly one whole number. Fix the \
        coordinates or the type.";
    LOCK_STATE = Warning ContradictoryLock "A door is locked without a code, or is both open and locked."
        "In both cases the door does not stop the player. Give the door a code, and set `open` to false.";
}

impl Loader<'_> {
    pub fn add_place(&mut self, fields: &ObjectReader<'_>, kind: &str, name: &str, preset: Option<usize>) -> PlaceId {
        let kind = match kind {
            "room" => PlaceKind::Room(self.held_inventory(fields)),
            "wall" => PlaceKind::Wall,
            "door" => door(fields),
            _ => PlaceKind::Opening,
        };
        let (label, rules) = (self.label(fields, name), self.place_rules(fields, &kind));
        self.world.places.push(PlaceDefinition { label, kind, rules, origin: fields.origin(), preset });
        PlaceId::new(self.world.places.len() - 1)
    }

    /// Reads a place, or a reference to a preset of one.
    fn place(&mut self, fields: &ObjectReader<'_>) -> Option<PlaceId> {
        if !fields.has("preset") {
            let kind = fields.kind(PlaceKind::NAMES)?;
            if kind == "door" {
                fields.require("open");
            }
            return Some(self.add_place(fields, kind, fields.name().unwrap_or_default(), None));
        }
        let accept = |template: &Template| if let Template::Place(place) = *template { Some(place) } else { None };
        self.preset(fields, "a place", accept).inspect(|&place| fields.variant.set(self.world[place].kind.name()))
    }

    /// The inventory that a room names in addition to its `preset`.
    fn inventory_beside(&self, fields: &ObjectReader<'_>, place: PlaceId) -> Option<InventoryId> {
        let is_reference = self.world[place].is_room() && fields.has("preset");
        is_reference.then(|| look_up(&self.names.inventories, fields, "inventory", "inventory").copied()).flatten()
    }

    fn fill(&mut self, map: &ObjectReader<'_>, key: &'static str) -> Option<(PlaceId, Origin)> {
        let fields = map.object(key)?;
        fields.disallowed.set(&["coords"]);
        let place = self.place(&fields)?;
        if self.world[place].is_room() != (key == MapDefault::FIELDS[MapDefault::Room as usize]) {
            let message = format!("`{key}` cannot be a {}", self.world[place].kind.name());
            let remedy = "`default-room` takes a room; the other defaults take a wall, an opening or a door";
            map.report(&BAD_VALUE, key, message, remedy);
            return None;
        }
        let Some(inventory) = self.inventory_beside(&fields, place) else { return Some((place, fields.origin())) };
        self.world.places.push(PlaceDefinition { kind: PlaceKind::Room(Some(inventory)), ..self.world[place].clone() });
        Some((PlaceId::new(self.world.places.len() - 1), fields.origin()))
    }

    fn entry(&mut self, fields: &ObjectReader<'_>) -> Option<ListedPlace> {
        let point = fields.require("coords").point("coords");
        let place = self.place(fields)?;
        let beside = self.inventory_beside(fields, place);
        let (point, kind) = (point?, self.world[place].kind.clone());
        let (fits, remedy) = match kind {
            PlaceKind::Room(_) if point.way_through().is_some() => {
                (false, "these coordinates are between two cells; should the type be door or wall?")
            }
            PlaceKind::Room(_) => (point.is_cell(), "all three coordinates of a room must end in .5"),
            _ => (point.way_through().is_some(), "exactly one coordinate of a side must be a whole number"),
        };
        if !fits {
            fields.report(
                &MISPLACED,
                "coords",
                format!("{point} is an invalid position for this {}", kind.name()),
                remedy,
            );
            return None;
        }
        let own = if let (PlaceKind::Room(own), false) = (kind, fields.has("preset")) { own } else { None };
        if let Some(inventory) = beside.or(own) {
            self.claim(inventory);
            self.names.entry_inventories.insert(fields.origin(), inventory);
        }
        Some(ListedPlace { point, place, origin: fields.origin() })
    }

    pub fn read_map(&mut self, fields: &ObjectReader<'_>) {
        let Some(name) = fields.name() else { return fields.abandon() };
        if let Some(&first) = self.names.maps.get(name) {
            self.report_duplicate(fields, "map", self.world[first].origin.file);
            return fields.abandon();
        }
        let fills = MapDefault::FIELDS.map(|key| self.fill(fields, key));
        let entries: Vec<ListedPlace> = fields.objects("places").filter_map(|entry| self.entry(&entry)).collect();
        let extent = |axis: usize| entries.iter().map(|entry| (entry.point.0[axis] + 1) / 2).max().unwrap_or(0);
        self.names.maps.insert(name.into(), MapId::new(self.world.maps.len()));
        self.world.maps.push(Map {
            name: name.into(),
            size: std::array::from_fn(extent),
            auto_open: fields.boolean("auto-open").unwrap_or(true),
            fills: fills.map(|fill| fill.map(|(place, _)| place)),
            default_room: fills[MapDefault::Room as usize].map_or(fields.origin(), |(_, origin)| origin),
            listed: entries.iter().enumerate().map(|(index, entry)| (entry.point, index)).collect(),
            entries,
            rooms: FxHashMap::default(),
            doors: FxHashMap::default(),
            origin: fields.origin(),
        });
    }

    pub fn read_link(&mut self, fields: &ObjectReader<'_>) {
        let rooms = [["map1", "coords1"], ["map2", "coords2"]].map(|keys| self.room(fields, keys));
        let dir = match fields.text("dir").map_or(Ok(0.0), |text| text.parse::<f64>()) {
            Ok(dir) if [-1.0, 0.0, 1.0].contains(&dir) => dir as i8,
            _ => {
                let remedy = "write 1 for first to second, -1 for second to first, or 0 for both ways";
                fields.report(&BAD_VALUE, "dir", "`dir` is not 1, -1 or 0", remedy);
                0
            }
        };
        let has_door_field = LINK.fields.iter().any(|field| field.variants == ["door"] && fields.has(field.key));
        let implied = if has_door_field { "door" } else { "opening" };
        let kind = if fields.has("type") { fields.kind(&["door", "opening"]).unwrap_or(implied) } else { implied };
        fields.variant.set(kind);
        let default_name = if kind == "door" { "door" } else { "passage" };
        let name = fields.text("name").filter(|name| !name.is_empty()).unwrap_or(default_name);
        let (place, side) = (self.add_place(fields, kind, name, None), fields.parsed("side"));
        if let [Some(first), Some(second)] = rooms {
            self.world.links.push(Link { rooms: [first, second], dir, side, place, origin: fields.origin() });
        }
    }
}

fn door(fields: &ObjectReader<'_>) -> PlaceKind {
    let [open, locked] = ["open", "locked"].map(|key| fields.boolean(key).unwrap_or(false));
    let code = fields.text("code").filter(|code| !code.is_empty()).map(String::from);
    if locked && open {
        fields.report(
            &LOCK_STATE,
            "locked",
            "the door is locked but open, so the player can pass",
            "set `open` to false",
        );
    } else if locked && code.is_none() {
        fields.report(
            &LOCK_STATE,
            "locked",
            "the door is locked without a code, so the lock has no effect",
            "add `code`",
        );
    }
    let state = match (open, locked && code.is_some()) {
        (true, _) => DoorState::Open,
        (false, true) => DoorState::Locked,
        (false, false) => DoorState::Closed,
    };
    PlaceKind::Door(state, code)
}
