//! `edit`: adding, moving and removing objects.

use std::{borrow::Cow, fmt, str::FromStr};

use roomwright_core::{
    Assignment, Changes, Error, Filter, Result, Source,
    json::{
        cst,
        edit::{self, Tree},
    },
    records::{NewValue, RecordTable},
};
use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    assign::{assign_all, inner_object, set_type},
    editor::{Editor, append},
};
use crate::{
    file::{
        blueprint::pretty,
        declaration::ObjectType,
        folder::{FileRole, file_stem},
        objects::{CHARACTER, ITEM, LINK, PLACE, PlaceType, TRIGGER},
    },
    model::{Direction, ItemId, MapId, Point, RoomId},
    records::{GameTable, record::Record},
};

/// An operation of `edit` on an adventure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "operation", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each operation's help explains its arguments")]
pub enum AdventureOperation {
    /// Add a room. A PLACE is X,Y,Z in the starting map, or MAP:X,Y,Z
    AddRoom {
        place: MapPoint,
        name: String,
        #[serde(default)]
        fields: Vec<Assignment>,
    },
    /// Put a wall, an opening or a door in a side of a room
    SetSide {
        place: MapPoint,
        direction: Direction,
        #[schemars(title = "wall|opening|door")]
        r#type: PlaceType,
        #[serde(default)]
        fields: Vec<Assignment>,
    },
    /// Put a new item in a room
    AddItem {
        place: MapPoint,
        name: String,
        #[serde(default)]
        fields: Vec<Assignment>,
    },
    /// Move the selected items to a room
    #[schemars(extend("aliases" = ["move"]))]
    MoveItem { place: MapPoint },
    /// Link two rooms; dir=1 makes the link one-way, and side=up gives it a direction
    AddLink {
        from: MapPoint,
        to: MapPoint,
        #[serde(default)]
        fields: Vec<Assignment>,
    },
    /// Add a character
    AddCharacter {
        place: MapPoint,
        name: String,
        #[serde(default)]
        fields: Vec<Assignment>,
    },
    /// Add a trigger, such as use=lever opens=gate
    AddTrigger { fields: Vec<Assignment> },
    /// Add a map with one room
    AddMap { name: String },
    /// Move a map's places by whole cells, and all coordinates that refer to them
    ShiftMap { map: String, dx: i32, dy: i32, dz: i32 },
    /// Add a phase after the last one; it starts at PLACE
    AddPhase {
        place: MapPoint,
        name: String,
        #[serde(default)]
        fields: Vec<Assignment>,
    },
    /// Set the room in which play starts
    SetStart { place: MapPoint },
    /// Set the goal: a room, and the items to bring there
    SetGoal {
        place: MapPoint,
        #[serde(default)]
        #[schemars(title = "ITEM")]
        items: Vec<String>,
    },
    /// Remove the selected objects
    Remove,
}

/// A position in a game, written `X,Y,Z` or `MAP:X,Y,Z`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapPoint {
    /// The map's name; `None` for the map in which play starts.
    pub map: Option<String>,
    /// The position in that map.
    pub point: Point,
}

impl FromStr for MapPoint {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (map, point) = text.rsplit_once(':').map_or((None, text), |(map, point)| (Some(map.into()), point));
        Ok(Self { map, point: point.parse().map_err(|remedy| Error::invalid_value("place", text, remedy))? })
    }
}

impl fmt::Display for MapPoint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.map.iter().try_for_each(|map| write!(formatter, "{map}:"))?;
        self.point.fmt(formatter)
    }
}

roomwright_core::text_type!(MapPoint, "PLACE");

pub(crate) fn edit(table: &GameTable<'_>, operation: &AdventureOperation, filter: &Filter) -> Result<Changes> {
    use AdventureOperation::*;
    let (mut editor, world) = (Editor::new(table.game)?, &table.game.world);
    match (matches!(operation, MoveItem { .. } | Remove), filter.conditions.is_empty()) {
        (true, true) => return Err(Error::selection_required("object")),
        (false, false) => return Err(Error::usage("this operation takes no conditions; leave out the option `where`")),
        _ => {}
    }
    let assign =
        |object: &cst::CstObject, object_type, fields: &[Assignment]| assign_typed(table, object, object_type, fields);
    match operation {
        AddRoom { place, name, fields } => {
            let (map, cell) = (editor.map(place)?, place.point);
            if world[map].entry_at(cell).is_some() {
                return Err(Error::refused(format!("the map already has a place at {cell}; use `set` to change it")));
            }
            let room = json!({ "type": "room", "name": name, "coords": cell });
            assign(&append(&editor.object(world[map].origin)?, "places", room), &PLACE, fields)?;
        }
        SetSide { place, direction, r#type, fields } => {
            assign(&editor.side(editor.map(place)?, place.point.towards(*direction), r#type.into())?, &PLACE, fields)?;
        }
        AddItem { place, name, fields } => {
            let item = json!({ "type": "item", "name": name, "weight": 1 });
            assign(&append(&editor.item_owner(editor.room(place)?)?, "items", item), &ITEM, fields)?;
        }
        MoveItem { place } => {
            let items: Vec<ItemId> = table.select(filter)?.into_iter().filter_map(Record::item).collect();
            if items.is_empty() {
                return Err(filter.nothing_selected("item"));
            }
            editor.move_items(items, editor.room(place)?)?;
        }
        AddLink { from, to, fields } => {
            let [map1, map2] = [editor.map(from)?, editor.map(to)?].map(|map| &world[map].name);
            let link = json!({ "dir": 0, "map1": map1, "coords1": from.point, "map2": map2, "coords2": to.point });
            editor.add_to_list(FileRole::Links, "links", with_fields(table, link, &LINK, fields)?)?;
        }
        AddTrigger { fields } => {
            editor.add_to_list(FileRole::Triggers, "triggers", with_fields(table, json!({}), &TRIGGER, fields)?)?;
        }
        AddCharacter { place, name, fields } => {
            let (map, at) = (&world[editor.map(place)?].name, place.point);
            let character = json!({
                "name": name, "weight": 70, "health": 1, "food": 1, "water": 1,
                "map": map, "coords": at, "start": at, "end": at,
            });
            editor.add_file("characters", name, with_fields(table, character, &CHARACTER, fields)?);
        }
        AddMap { name } => {
            let [wall, floor] = ["wall", "floor"].map(|name| json!({ "type": "wall", "name": name }));
            let places = json!([{ "type": "room", "name": "room", "coords": "0.5,0.5,0.5" }]);
            let map = json!({ "name": name, "default-side-vertical": wall, "default-side-horizontal": floor, "places": places });
            editor.add_file("maps", name, map);
        }
        &ShiftMap { ref map, dx, dy, dz } => editor.shift_map(map, [dx, dy, dz])?,
        AddPhase { place, name, fields } => {
            let map = &world[editor.map(place)?].name;
            let phase = json!({ "name": name, "checkpoint": { "map": map, "coords": place.point } });
            editor.list_phase(name)?;
            editor.add_file("phases", name, with_fields(table, phase, &crate::file::objects::PHASE, fields)?);
        }
        SetStart { place } => drop(editor.set_position("playerStart", place)?),
        SetGoal { place, items } => edit::set(&editor.set_position("goal", place)?, "items", &json!(items)),
        Remove => editor.remove(&table.select_some(filter)?)?,
    }
    editor.finish()
}

fn assign_typed(
    table: &GameTable<'_>,
    object: &cst::CstObject,
    object_type: &ObjectType,
    fields: &[Assignment],
) -> Result<()> {
    if let Some(assignment) = fields.iter().find(|assignment| assignment.field != assignment.field_name()) {
        return Err(Error::usage(format!("invalid assignment `{assignment}`; only `set` takes += and -=")));
    }
    let typed = fields.iter().map(|assignment| table.typed_assignment(assignment)).collect::<Result<Vec<_>>>()?;
    let values = typed.iter().zip(fields).map(|((field, value), assignment)| NewValue {
        field,
        text: &assignment.value,
        value: Cow::Borrowed(value),
    });
    assign_all(object, &[object_type], &values.collect::<Vec<_>>());
    Ok(())
}

/// A new object with some more fields.
fn with_fields(table: &GameTable<'_>, object: Value, object_type: &ObjectType, fields: &[Assignment]) -> Result<Value> {
    let tree = Tree::parse(&Source::new("", object.to_string()))?;
    assign_typed(table, &tree.object(), object_type, fields)?;
    Ok(tree.object().to_serde_value().unwrap_or(object))
}

impl Editor<'_> {
    fn map(&self, place: &MapPoint) -> Result<MapId> {
        let world = self.world;
        let map = match &place.map {
            Some(name) => world.map_ids().find(|&map| world[map].name == *name),
            None => world.rooms.get(world.game.start.index()).map(|room| room.map).or(world.map_ids().next()),
        };
        let name = place.map.as_deref().unwrap_or_default();
        map.ok_or_else(|| Error::unknown_name("map", name, world.maps.iter().map(|map| &map.name)))
    }

    fn room(&self, place: &MapPoint) -> Result<RoomId> {
        let map = &self.world[self.map(place)?];
        map.room_at(place.point).ok_or_else(|| Error::refused(format!("{} has no room at {}", map.name, place.point)))
    }

    /// Points a field of `game.json` at a place.
    fn set_position(&mut self, key: &str, place: &MapPoint) -> Result<cst::CstObject> {
        let position = inner_object(&self.object(self.world.game.origin)?, key);
        edit::set(&position, "map", &json!(self.world[self.map(place)?].name));
        edit::set(&position, "coords", &json!(place.point));
        Ok(position)
    }

    /// The map entry of a side, which is added or changed to have this type.
    fn side(&mut self, map: MapId, side: Point, type_name: &str) -> Result<cst::CstObject> {
        let world = self.world;
        // The original engine would open a wall that has the default's name.
        let name = if type_name == "wall" { "partition" } else { type_name };
        let listed = world[map].entry_at(side).filter(|_| !side.is_cell());
        let object = match listed {
            Some(_) => self.own_place(map, side, false)?,
            None => append(
                &self.object(world[map].origin)?,
                "places",
                json!({ "type": type_name, "name": name, "coords": side }),
            ),
        };
        if listed.is_none_or(|entry| world[entry.place].kind.name() != type_name) {
            set_type(&object, &[&PLACE], type_name);
            edit::set(&object, "name", &name.into());
            ["descriptions", "aliases"].into_iter().for_each(|key| edit::remove(&object, key));
        }
        Ok(object)
    }

    /// The object whose `items` lie in a room.
    fn item_owner(&mut self, room: RoomId) -> Result<cst::CstObject> {
        let world = self.world;
        let named =
            world[room].inventory.map(|inventory| &world[inventory]).filter(|inventory| inventory.name.is_some());
        if let Some(inventory) = named.filter(|_| !world.has_copied_items(room)) {
            return self.object(inventory.origin);
        } else if world[room].has_template_inventory {
            self.own_items(room)?;
        }
        self.own_place(world[room].map, world[room].at, false)
    }

    fn move_items(&mut self, mut items: Vec<ItemId>, to: RoomId) -> Result<()> {
        let world = self.world;
        items.retain(|&item| world[to].inventory.is_none() || world[item].inventory != world[to].inventory);
        if items.is_empty() {
            return Ok(());
        }
        let owner = self.item_owner(to)?;
        let selected = self.item_objects(&items)?;
        for item in items {
            edit::append_copy(&edit::list(&owner, "items"), &self.object(world[item].origin)?);
        }
        self.remove_items(selected);
        Ok(())
    }

    /// Adds to the list of the first file with this role, or to a new file.
    fn add_to_list(&mut self, role: FileRole, key: &str, element: Value) -> Result<()> {
        match (0..self.world.sources.len()).find(|&file| FileRole::of(&self.world.file_name(file)) == Some(role)) {
            Some(file) => drop(append(&self.top_object(file)?, key, element)),
            None => self.add_file(key, key, json!({ key: [element] })),
        }
        Ok(())
    }

    fn add_file(&mut self, folder: &str, name: &str, content: Value) {
        let world = self.world;
        let is_taken = |stem: &str| {
            let name = format!("{folder}/{stem}.json");
            (0..world.sources.len()).any(|file| world.file_name(file).eq_ignore_ascii_case(&name))
        };
        let path = world.folder.join(folder).join(file_stem(name, is_taken) + ".json");
        self.added_files.push(Source::new(path, pretty(&content)));
    }

    /// Removes items from their lists. A room's empty `items` is removed too, because adding the first item made it.
    fn remove_items(&self, items: Vec<(ItemId, cst::CstObject)>) {
        let mut emptied_rooms = Vec::new();
        // Removing from the end of a list moves no other elements.
        for (_, item) in items.into_iter().rev() {
            let is_layout = |node: cst::CstNode| node.is_whitespace() || node.is_newline() || node.is_token();
            let is_last = item.previous_siblings().chain(item.next_siblings()).all(is_layout);
            let owner = item.ancestors().find_map(|ancestor| ancestor.as_object());
            match owner.filter(|owner| {
                is_last && edit::property(owner, "coords").is_some() && edit::property(owner, "type").is_some()
            }) {
                Some(room) => {
                    edit::remove(&room, "items");
                    emptied_rooms.push(room);
                }
                None => item.remove(),
            }
        }
        self.restore_presets(emptied_rooms.into_iter());
    }

    fn remove(&mut self, records: &[Record]) -> Result<()> {
        let world = self.world;
        let items: Vec<ItemId> = records.iter().filter_map(|record| record.item()).collect();
        let items = self.item_objects(&items)?;
        self.remove_items(items);
        let (mut places, mut listing_files) = (FxHashSet::default(), FxHashSet::default());
        for &record in records.iter().rev() {
            match (record, record.origin(world)) {
                (Record::Item(_), _) => {}
                (Record::Game, _) | (_, None) => {
                    let (kind, name) = (record.kind(), record.name(world).unwrap_or_default());
                    return Err(Error::refused(format!("the {kind} `{name}` cannot be removed, only changed")));
                }
                (Record::Place(map, point), _) => _ = places.insert((map, point)),
                (Record::Phase(index), Some(origin)) => {
                    self.unlist_phase(&world.game.phases[index].name)?;
                    self.removed_files.insert(origin.file);
                }
                (Record::Character(_) | Record::Map(_) | Record::Inventory(_), Some(origin)) => {
                    self.removed_files.insert(origin.file);
                }
                (_, Some(origin)) => {
                    self.object(origin)?.remove();
                    listing_files.insert(origin.file);
                }
            }
        }
        // Removing the last link or trigger also removes the file that adding the first one made.
        for file in listing_files {
            let text: String = self.top_object(file)?.root_node().iter().map(ToString::to_string).collect();
            if matches!(&*text.split_whitespace().collect::<String>(), r#"{"links":[]}"# | r#"{"triggers":[]}"#) {
                self.removed_files.insert(file);
            }
        }
        for map in world.map_ids() {
            // An earlier entry at the same coordinates would replace the removed one.
            for entry in world[map].entries.iter().rev().filter(|entry| places.contains(&(map, entry.point))) {
                self.object(entry.origin)?.remove();
            }
        }
        Ok(())
    }
}
