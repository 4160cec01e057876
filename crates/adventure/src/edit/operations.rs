//! `edit`: adding, moving and removing things.

use roomwright_core::{
    Assignment, Changes, Error, Filter, Input, Operation, Result, Row, Source,
    json::{
        cst, {self},
    },
    words,
};
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::{
    assign::{assign, list, property},
    editor::Editor,
    set::chosen,
};
use crate::{
    file::{
        blueprint::pretty,
        folder::{FileRole, file_stem},
        load::Loaded,
    },
    model::{Direction, ItemId, MapId, Origin, Point, RoomId},
    records::GameRecord,
};

pub(crate) static OPERATIONS: &[Operation] = &[
    Operation::new(
        "add-room",
        "PLACE NAME [FIELD=VALUE…]",
        "Add a room. A PLACE is X,Y,Z in the starting map, or MAP:X,Y,Z",
    ),
    Operation::new(
        "set-side",
        "PLACE DIRECTION wall|opening|door [FIELD=VALUE…]",
        "Put a wall, an opening or a door in a side of a room",
    ),
    Operation::new("add-item", "PLACE NAME [FIELD=VALUE…]", "Put a new item in a room"),
    Operation::new("move-item", "PLACE", "Move the items that --where selects to a room"),
    Operation::new(
        "add-link",
        "PLACE PLACE [FIELD=VALUE…]",
        "Link two rooms; dir=1 makes it one-way, side=up gives it a direction",
    ),
    Operation::new("add-character", "PLACE NAME [FIELD=VALUE…]", "Add a character"),
    Operation::new("add-trigger", "FIELD=VALUE…", "Add a trigger, such as use=lever opens=gate"),
    Operation::new("add-map", "NAME", "Add a map with one room"),
    Operation::new("set-start", "PLACE", "Move playerStart"),
    Operation::new("set-goal", "PLACE [ITEM…]", "State the goal"),
    Operation::new("remove", "", "Remove what --where selects"),
];

fn row(fields: Value) -> Row {
    if let Value::Object(fields) = fields { fields } else { Row::new() }
}

fn assign_all(object: &cst::CstObject, fields: &[String]) -> Result<()> {
    fields.iter().try_for_each(|field| field.parse().and_then(|own: Assignment| assign(object, &own.field, &own.value)))
}

pub(crate) fn edit(input: Input<'_>, name: &str, filter: &Filter, arguments: &[String]) -> Result<Changes> {
    let loaded = Loaded::read(input)?;
    let mut editor = Editor::new(input, &loaded)?;
    let world = &loaded.world;
    if ["move-item", "remove"].contains(&name) == filter.0.is_empty() {
        let advice = if filter.0.is_empty() { "needs --where, to say what" } else { "takes no --where" };
        return Err(Error::Usage(format!("`{name}` {advice}")));
    }
    match (name, arguments) {
        ("add-room", [place, name, fields @ ..]) => {
            let (map, cell) = editor.place(place)?;
            if world[map].entry_at(cell).is_some() {
                return Err(Error::Refused(format!("something is listed at {cell} already; `set` changes it")));
            }
            let room = row(json!({ "type": "room", "name": name, "coords": cell.to_string() }));
            assign_all(&editor.append(world[map].origin, "places", room)?, fields)?;
        }
        ("set-side", [place, way, kind, fields @ ..]) => {
            let way = way
                .parse::<Direction>()
                .map_err(|remedy| Error::Usage(format!("`{way}` is no direction; {remedy}")))?;
            let (map, cell) = editor.place(place)?;
            assign_all(&editor.side(map, cell.towards(way), &kind.to_lowercase())?, fields)?;
        }
        ("add-item", [place, name, fields @ ..]) => {
            let item = json::input(&json!({ "type": "item", "name": name, "weight": 1 }));
            let added = editor.items_of(editor.room(place)?)?.append(item);
            added.as_object().iter().try_for_each(|item| assign_all(item, fields))?;
        }
        ("move-item", [place]) => {
            let items = items_among(&chosen(world, filter)?);
            if items.is_empty() {
                return Err(filter.nothing_selected("item"));
            }
            editor.move_items(items, editor.room(place)?)?;
        }
        ("add-link", [first, second, fields @ ..]) => {
            let [(map1, coords1), (map2, coords2)] = [editor.position(first)?, editor.position(second)?];
            let link = json!({ "dir": 0, "map1": map1, "coords1": coords1, "map2": map2, "coords2": coords2 });
            editor.add_to_list(FileRole::Links, "links", link, fields)?;
        }
        ("add-trigger", fields @ [_, ..]) => editor.add_to_list(FileRole::Triggers, "triggers", json!({}), fields)?,
        ("add-character", [place, name, fields @ ..]) => {
            let (map, at) = editor.position(place)?;
            let character = json!({ "name": name, "weight": 70, "health": 1, "food": 1, "water": 1, "map": map, "coords": at, "start": at, "end": at });
            editor.add_file("characters", name, filled(character, fields)?);
        }
        ("add-map", [name]) => {
            let wall = |name| json!({ "type": "wall", "name": name });
            let room = json!({ "type": "room", "name": "room", "coords": "0.5,0.5,0.5" });
            editor.add_file("maps", name, json!({ "name": name, "default-side-vertical": wall("wall"), "default-side-horizontal": wall("floor"), "places": [room] }));
        }
        ("set-start", [place]) => drop(editor.point_at("playerStart", place)?),
        ("set-goal", [place, items @ ..]) => json::set(&editor.point_at("goal", place)?, "items", &json!(items)),
        ("remove", []) => editor.remove(&chosen(world, filter)?)?,
        _ => return Err(Operation::misused(OPERATIONS, name)),
    }
    editor.finish()
}

fn items_among(subjects: &[GameRecord]) -> Vec<ItemId> {
    subjects.iter().filter_map(|subject| subject.item).collect()
}

/// A new object with some fields set as typed.
fn filled(object: Value, fields: &[String]) -> Result<Value> {
    let root = json::parse_for_editing(&Source::new("", object.to_string()))?;
    assign_all(&root.object_value_or_set(), fields)?;
    Ok(root.to_serde_value().unwrap_or(object))
}

impl Editor<'_> {
    fn place(&self, text: &str) -> Result<(MapId, Point)> {
        let world = self.world;
        let (name, coords) = text.rsplit_once(':').map_or((None, text), |(name, coords)| (Some(name), coords));
        let point = coords.parse().map_err(|remedy| Error::Usage(format!("`{coords}` is no place; {remedy}")))?;
        let map = match name {
            Some(name) => world.map_ids().find(|&map| world[map].name == name),
            None => world.rooms.get(world.game.start.index()).map(|room| room.map).or(world.map_ids().next()),
        };
        let name = name.unwrap_or_default();
        let remedy = || words::suggest(name, world.maps.iter().map(|map| map.name.as_str()));
        Ok((map.ok_or_else(|| Error::Refused(format!("no map is named `{name}`; {}", remedy())))?, point))
    }

    /// A place as a file writes it: its map's name and its coordinates.
    fn position(&self, text: &str) -> Result<(String, String)> {
        self.place(text).map(|(map, point)| (self.world[map].name.clone(), point.to_string()))
    }

    /// Points a field of `game.json` at a place.
    fn point_at(&mut self, key: &str, place: &str) -> Result<cst::CstObject> {
        let ((map, coords), game) = (self.position(place)?, self.object(self.world.game.origin)?);
        assign(&game, &format!("{key}.map"), &map)?;
        assign(&game, &format!("{key}.coords"), &coords)?;
        Ok(property(&game, key).map_or(game, |field| field.object_value_or_set()))
    }

    fn room(&self, text: &str) -> Result<RoomId> {
        let (map, cell) = self.place(text)?;
        let map = &self.world[map];
        map.room_at(cell).ok_or_else(|| Error::Refused(format!("{} has no room at {cell}", map.name)))
    }

    /// The entry of a side, made or changed to be of this type.
    fn side(&mut self, map: MapId, side: Point, kind: &str) -> Result<cst::CstObject> {
        let world = self.world;
        let listed = world[map].entry_at(side).filter(|_| !side.is_cell());
        let object = match listed {
            Some(_) => self.own_place(map, side, false)?,
            None => {
                let entry = json!({ "type": kind, "name": kind, "coords": side.to_string() });
                self.append(world[map].origin, "places", row(entry))?
            }
        };
        if listed.is_none_or(|entry| world[entry.place].kind.name() != kind) {
            // A wall with the default's name would be opened by the original engine.
            let name = if kind == "wall" { "partition" } else { kind };
            [("type", kind), ("name", name), ("descriptions", ""), ("aliases", "")]
                .into_iter()
                .try_for_each(|(field, text)| assign(&object, field, text))?;
        }
        Ok(object)
    }

    /// The list that holds a room's items.
    fn items_of(&mut self, room: RoomId) -> Result<cst::CstArray> {
        let world = self.world;
        let named =
            world[room].inventory.map(|inventory| &world[inventory]).filter(|inventory| inventory.name.is_some());
        let owner = match named {
            Some(inventory) if !world.has_copied_items(room) => self.object(inventory.origin)?,
            _ => {
                if world[room].has_template_inventory {
                    self.own_items(room)?;
                }
                self.own_place(world[room].map, world[room].at, false)?
            }
        };
        Ok(list(&owner, "items"))
    }

    fn move_items(&mut self, mut items: Vec<ItemId>, to: RoomId) -> Result<()> {
        let world = self.world;
        items.retain(|&item| world[to].inventory.is_none() || world[item].inventory != world[to].inventory);
        if items.is_empty() {
            return Ok(());
        }
        let list = self.items_of(to)?;
        self.remove_items(&items)?;
        for item in items {
            list.append(json::input(&Value::Object(world.written(world[item].origin))));
        }
        Ok(())
    }

    /// Adds to the list of the first file with this role, or to a new file.
    fn add_to_list(&mut self, role: FileRole, key: &str, element: Value, fields: &[String]) -> Result<()> {
        let (world, element) = (self.world, filled(element, fields)?);
        match (0..world.sources.len()).find(|&file| FileRole::of(&world.file_name(file)) == Some(role)) {
            Some(file) => {
                let span = json::span(&json::parse(&world.sources[file])?);
                self.append(Origin { file, start: span.start, end: span.end }, key, row(element)).map(drop)
            }
            None => {
                self.add_file(key, key, json!({ key: [element] }));
                Ok(())
            }
        }
    }

    fn add_file(&mut self, folder: &str, name: &str, content: Value) {
        let world = self.world;
        let is_taken = |file: &str| {
            (0..world.sources.len())
                .any(|other| world.file_name(other).eq_ignore_ascii_case(&format!("{folder}/{file}.json")))
        };
        self.changes.create(world.folder.join(folder).join(file_stem(name, is_taken) + ".json"), pretty(&content));
    }

    /// A list is emptied from its end, where taking an element out moves no others.
    fn remove_items(&mut self, items: &[ItemId]) -> Result<()> {
        self.item_objects(items)?.into_iter().rev().for_each(|(_, object)| object.remove());
        Ok(())
    }

    fn remove(&mut self, subjects: &[GameRecord]) -> Result<()> {
        let world = self.world;
        self.remove_items(&items_among(subjects))?;
        let mut places = FxHashSet::default();
        for GameRecord { kind, identity, origin, place, .. } in
            subjects.iter().rev().filter(|subject| subject.item.is_none())
        {
            match (origin.filter(|_| *kind != "game"), place) {
                (None, _) => {
                    return Err(Error::Refused(format!("the {kind} {identity} cannot be removed, only changed")));
                }
                (_, Some(place)) => _ = places.insert(*place),
                (Some(origin), _) if ["character", "map", "inventory", "phase"].contains(kind) => {
                    self.changes.remove(world.sources[origin.file].path());
                }
                (Some(origin), _) => self.object(origin)?.remove(),
            }
        }
        for map in world.map_ids() {
            // An earlier entry at the same coordinates would take a removed one's place.
            for entry in world[map].entries.iter().rev().filter(|entry| places.contains(&(map, entry.point))) {
                self.object(entry.origin)?.remove();
            }
        }
        Ok(())
    }
}
