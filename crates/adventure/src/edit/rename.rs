//! After a rename, updates the fields that refer to the old name.

use roomwright_core::{Result, json::cst};
use rustc_hash::FxHashSet;

use super::editor::Editor;
use crate::{
    file::{
        declaration::{NameOf, ObjectType},
        folder::FileRole,
    },
    model::World,
    records::record::Record,
};

/// The kinds of reference that can name a record.
fn references_to(record: Record) -> &'static [NameOf] {
    match record {
        Record::Item(_) => &[NameOf::Item, NameOf::UseTarget],
        Record::Character(_) => &[NameOf::Character, NameOf::UseTarget],
        Record::Place(..) | Record::Link(_) => &[NameOf::UseTarget],
        Record::Preset(_) => &[NameOf::Preset, NameOf::Item, NameOf::UseTarget],
        Record::Map(_) => &[NameOf::Map],
        Record::Inventory(_) => &[NameOf::Inventory],
        Record::Phase(_) => &[NameOf::Phase],
        Record::Game | Record::Trigger(_) | Record::Word(_) => &[],
    }
}

/// Whether a name is still in use, for example by another copy of an item.
fn still_exists(world: &World, kind: NameOf, name: &str) -> bool {
    match kind {
        NameOf::Item => !world.items_named(name).is_empty(),
        NameOf::Character => world.characters.iter().any(|who| who.label.name == name),
        NameOf::UseTarget => {
            [NameOf::Item, NameOf::Character].into_iter().any(|kind| still_exists(world, kind, name))
                || world.doors.iter().any(|door| world[door.place].label.name == name)
        }
        NameOf::Preset => world.presets.iter().any(|preset| preset.name == name),
        NameOf::Map | NameOf::Inventory | NameOf::Phase => false,
    }
}

impl Editor<'_> {
    /// Writes the new name of some records wherever their old names would now refer to nothing.
    pub(super) fn update_references(&mut self, renamed: &[Record], name: &str) -> Result<()> {
        let (world, after) = (self.world, self.outcome()?.1.world);
        let old_names = renamed.iter().filter_map(|&record| Some((references_to(record), record.name(world)?)));
        let mut stale: FxHashSet<_> =
            old_names.flat_map(|(kinds, old)| kinds.iter().map(move |&kind| (kind, old.clone()))).collect();
        stale.retain(|(kind, old)| old != name && !still_exists(&after, *kind, old));
        for file in (0..world.sources.len()).filter(|_| !stale.is_empty()) {
            if let Some(object_types @ [_, ..]) = FileRole::of(&world.file_name(file)).map(FileRole::object_types) {
                replace(&self.top_object(file)?, object_types, &stale, name);
            }
        }
        Ok(())
    }
}

/// Replaces each stale name in an object, and in the objects inside it.
fn replace(object: &cst::CstObject, object_types: &[&ObjectType], stale: &FxHashSet<(NameOf, String)>, name: &str) {
    for property in object.properties() {
        let field = property.decoded_name().and_then(|key| object_types.iter().find_map(|known| known.field(&key)));
        let Some((field, value)) = field.zip(property.value()) else { continue };
        for element in value.as_array().map_or_else(|| vec![value], |list| list.elements()) {
            if let Some(inner) = element.as_object() {
                replace(&inner, field.object_types(), stale, name);
            } else if let Some((kind, text)) = field.name_of.zip(element.as_string_lit())
                && text.decoded_value().is_ok_and(|old| stale.contains(&(kind, old.trim().into())))
            {
                text.replace_with(cst::CstInputValue::String(name.into()));
            }
        }
    }
}
