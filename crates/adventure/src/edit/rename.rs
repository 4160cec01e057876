//! After a rename, updates the fields that refer to the old name.

use roomwright_core::{Result, json::cst};
use rustc_hash::FxHashSet;
use strum::VariantArray;

use super::editor::Editor;
use crate::{
    file::{
        declaration::{NameOf, ObjectType},
        folder::FileRole,
    },
    model::{PlaceId, World},
    records::record::Record,
};

/// The kinds of reference that can name a record.
fn references_to(record: Record, world: &World) -> impl Iterator<Item = NameOf> {
    let kinds = match record {
        Record::Place(..) | Record::Link(_) => Vec::from_iter(record.type_name(world)),
        Record::Preset(_) => vec!["preset", "item", "room", "door", "opening"],
        _ => vec![record.kind()],
    };
    NameOf::VARIANTS.iter().copied().filter(move |name_of| name_of.kinds().iter().any(|kind| kinds.contains(kind)))
}

/// Whether a name is still in use, for example by another copy of an item.
fn still_exists(world: &World, name_of: NameOf, name: &str) -> bool {
    let names_place = |place: PlaceId, kind| world[place].label.name == name && world[place].kind.name() == kind;
    name_of.words().contains(&name)
        || name_of.kinds().iter().any(|&kind| match kind {
            "item" => !world.items_named(name).is_empty(),
            "character" => world.characters.iter().any(|who| who.label.name == name),
            "room" => world.rooms.iter().any(|room| names_place(room.place, kind)),
            "door" => world.doors.iter().any(|door| names_place(door.place, kind)),
            "opening" => world.exits.iter().any(|exit| names_place(exit.place, kind)),
            "code" => !world.doors_with(name).is_empty(),
            "preset" => world.presets.iter().any(|preset| preset.name == name),
            _ => false,
        })
}

impl Editor<'_> {
    /// Writes the new name of some records wherever their old names would now refer to nothing.
    pub(super) fn update_references(&mut self, renamed: &[Record], name: &str) -> Result<()> {
        let (world, after) = (self.world, self.outcome()?.1.world);
        let old_names = renamed.iter().filter_map(|&record| Some((references_to(record, world), record.name(world)?)));
        let mut stale: FxHashSet<_> =
            old_names.flat_map(|(kinds, old)| kinds.map(move |kind| (kind, old.clone()))).collect();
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
