//! Carries a new name to the fields that refer to the old one.

use roomwright_core::{Result, json::cst};
use rustc_hash::FxHashSet;

use super::editor::Editor;
use crate::{file::folder::FileRole, model::World, records::GameRecord};

/// Fields that hold names.
struct Reference {
    fields: &'static [&'static str],
    /// The kinds of row that they can name.
    kinds: &'static [&'static str],
    /// Whether a name still means something to them, as it does while one copy keeps it.
    resolves: fn(&World, &str) -> bool,
}

fn is_item(world: &World, name: &str) -> bool {
    !world.items_named(name).is_empty()
}

fn is_character(world: &World, name: &str) -> bool {
    world.characters.iter().any(|who| who.label.name == name)
}

fn is_target(world: &World, name: &str) -> bool {
    is_item(world, name)
        || is_character(world, name)
        || world.doors.iter().any(|door| world[door.place].label.name == name)
}

const REFERENCES: [Reference; 7] = [
    Reference {
        fields: &["items", "use", "give", "needs", "gives", "reveals"],
        kinds: &["item", "preset"],
        resolves: is_item,
    },
    Reference {
        fields: &["on", "consumes"],
        kinds: &["item", "character", "place", "link", "preset"],
        resolves: is_target,
    },
    Reference { fields: &["to", "talk", "defeat"], kinds: &["character"], resolves: is_character },
    Reference {
        fields: &["preset"],
        kinds: &["preset"],
        resolves: |world, name| world.presets.iter().any(|preset| preset.name == name),
    },
    Reference { fields: &["map", "map1", "map2", "maps"], kinds: &["map"], resolves: |_, _| false },
    Reference { fields: &["inventory"], kinds: &["inventory"], resolves: |_, _| false },
    Reference { fields: &["phases"], kinds: &["phase"], resolves: |_, _| false },
];

impl Editor<'_> {
    /// After some rows have been given a name, writes it wherever their old names would now refer to nothing.
    pub(super) fn update_references(&mut self, renamed: &[GameRecord], name: &str) -> Result<()> {
        let (world, after) = (self.world, self.outcome()?.1.world);
        let mut stale = FxHashSet::default();
        for Reference { fields, kinds, resolves } in REFERENCES {
            let subjects = renamed.iter().filter(|subject| kinds.contains(&subject.kind));
            let names: FxHashSet<&str> = subjects.filter_map(|subject| subject.row.get("name")?.as_str()).collect();
            for old in names.into_iter().filter(|&old| old != name && !resolves(&after, old)) {
                stale.extend(fields.iter().map(|&field| (field.to_owned(), old.to_owned())));
            }
        }
        let is_json = |&file: &usize| FileRole::of(&world.file_name(file)) != Some(FileRole::Words);
        for file in (0..world.sources.len()).filter(|_| !stale.is_empty()).filter(is_json) {
            self.content(file)?.into_iter().for_each(|content| replace(&content, "", &stale, name));
        }
        Ok(())
    }
}

/// Writes `name` for each text under a node that is among the stale pairs of field and name.
fn replace(node: &cst::CstNode, field: &str, stale: &FxHashSet<(String, String)>, name: &str) {
    for property in node.as_object().iter().flat_map(cst::CstObject::properties) {
        if let Some((field, value)) = property.decoded_name().zip(property.value()) {
            replace(&value, &field.to_lowercase(), stale, name);
        }
    }
    node.as_array().iter().flat_map(cst::CstArray::elements).for_each(|element| replace(&element, field, stale, name));
    if let Some(text) = node.as_string_lit()
        && text.decoded_value().is_ok_and(|old| stale.contains(&(field.into(), old.trim().into())))
    {
        text.replace_with(cst::CstInputValue::String(name.into()));
    }
}
