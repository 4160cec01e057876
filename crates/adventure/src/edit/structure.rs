//! The operations that change several files together: phases, and moving a whole map.

use roomwright_core::{
    Error, Result,
    json::{cst, edit},
};
use serde_json::{Value, json};

use super::editor::Editor;
use crate::{
    file::{
        declaration::{ObjectType, ValueType},
        folder::FileRole,
    },
    model::Point,
};

impl Editor<'_> {
    /// Adds a phase's name to the end of the playing order.
    pub(super) fn list_phase(&mut self, name: &str) -> Result<()> {
        if self.world.game.phases.iter().any(|phase| phase.name == name) {
            return Err(Error::refused(format!("the game has a phase called `{name}` already; choose another name")));
        }
        edit::list(&self.object(self.world.game.origin)?, "phases").append(edit::input(&json!(name)));
        Ok(())
    }

    /// Takes a phase's name out of the playing order.
    pub(super) fn unlist_phase(&mut self, name: &str) -> Result<()> {
        let game = self.object(self.world.game.origin)?;
        let is_named = |element: &cst::CstNode| element.to_serde_value().is_some_and(|value| text(&value) == name);
        let list = edit::list(&game, "phases");
        list.elements().into_iter().filter(is_named).for_each(cst::CstNode::remove);
        if list.elements().is_empty() {
            edit::remove(&game, "phases");
        }
        Ok(())
    }

    /// Adds whole cells to every coordinate that belongs to a map, in every file.
    pub(super) fn shift_map(&mut self, name: &str, by: [i32; 3]) -> Result<()> {
        let world = self.world;
        let unknown = || Error::unknown_name("map", name, world.maps.iter().map(|map| &map.name));
        let map = world.maps.iter().find(|map| map.name == name).ok_or_else(unknown)?;
        for file in 0..world.sources.len() {
            if let Some(object_types @ [_, ..]) = FileRole::of(&world.file_name(file)).map(FileRole::object_types) {
                shift(&self.top_object(file)?, object_types, name, file == map.origin.file, by)?;
            }
        }
        Ok(())
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default().trim()
}

/// Coordinates belong to the map that their object names or, if it names none, to the map whose file they are in.
fn shift(object: &cst::CstObject, types: &[&ObjectType], map: &str, is_map_file: bool, by: [i32; 3]) -> Result<()> {
    for property in object.properties() {
        let field = property.decoded_name().and_then(|key| types.iter().find_map(|known| known.field(&key)));
        let Some((field, value)) = field.zip(property.value()) else { continue };
        if matches!(field.value_type, ValueType::Coordinates) {
            let map_key = ["map", field.key.strip_prefix("coords").unwrap_or_default()].concat();
            let named = edit::property(object, &map_key).and_then(|property| property.to_serde_value());
            let point = value.to_serde_value().and_then(|value| text(&value).parse::<Point>().ok());
            if let Some(point) = point.filter(|_| named.map_or(is_map_file, |named| text(&named) == map)) {
                let moved = [0, 1, 2].map(|axis| (f64::from(point.0[axis]) / 2.0 + f64::from(by[axis])).to_string());
                let refused = |_| Error::refused(format!("this would move {point} out of the map, which starts at 0"));
                property.set_value(edit::input(&json!(moved.join(",").parse::<Point>().map_err(refused)?)));
            }
        } else {
            let elements = value.as_array().map_or_else(|| vec![value], |list| list.elements());
            for inner in elements.iter().filter_map(cst::CstNode::as_object) {
                shift(&inner, field.object_types(), map, is_map_file, by)?;
            }
        }
    }
    Ok(())
}
