//! `set` and `edit`.

mod assign;
mod editor;
mod expand;
pub(crate) mod operations;
mod rename;
mod structure;

use roomwright_core::{
    Changes, Result,
    records::{FieldType, NewValue, RecordEdit, RecordTable},
};

use self::editor::Editor;
use crate::{
    file::load::LoadedGame,
    records::{Extent, GameTable, fields::Accessor, record::Record},
};

/// A table whose records can be set.
pub(crate) fn table(game: &LoadedGame, extent: Extent) -> GameTable<'_> {
    GameTable { game, extent, write: set }
}

fn set(table: &GameTable<'_>, edits: &[RecordEdit<'_, GameTable<'_>>]) -> Result<Changes> {
    let mut editor = Editor::new(table.game)?;
    // A record that has the values already keeps its preset, its defaults and its spelling.
    let differs = |record: &Record, new: &NewValue<'_, Accessor>| {
        let may_be_unlisted = matches!(new.field.value_type, FieldType::Json | FieldType::List(FieldType::Json));
        table.value(record, new.field).map_or(may_be_unlisted || !new.value.is_null(), |old| old != *new.value)
    };
    let edits = edits.iter().filter(|(record, values)| values.iter().any(|new| differs(record, new)));
    let edits: indexmap::IndexMap<Record, &[NewValue<'_, Accessor>]> =
        edits.map(|(record, values)| (*record, &values[..])).collect();
    let Some((_, values)) = edits.first() else { return Ok(Changes::new()) };
    let records: Vec<Record> = edits.keys().copied().collect();
    let fields: Vec<&str> = values.iter().map(|new| &*new.field.name).collect();
    let mut objects = editor.own_objects(&records, &fields)?;
    objects.iter().for_each(|(record, object)| assign::assign_all(object, record.object_types(), edits[record]));
    objects.retain(|(record, _)| matches!(record, Record::Place(..) | Record::Item(_)));
    editor.restore_presets(objects.into_iter().map(|(_, object)| object));
    if let Some(name) = values.iter().rfind(|new| new.field.name == "name").and_then(|new| new.value.as_str()) {
        editor.update_references(&records, name.trim())?;
    }
    editor.finish()
}
