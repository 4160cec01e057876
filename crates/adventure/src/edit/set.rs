//! `set`: new values for fields of rows.

use roomwright_core::{Assignment, Changes, Filter, Input, Result};

use super::{assign::assign, editor::Editor};
use crate::{file::load::Loaded, model::World, records, records::GameRecord};

/// The rows that a filter selects; an error if there are none.
pub(super) fn chosen(world: &World, filter: &Filter) -> Result<Vec<GameRecord>> {
    let subjects = records::select(world, filter, false)?;
    if subjects.is_empty() { Err(filter.nothing_selected("place, item, character or link")) } else { Ok(subjects) }
}

/// Without conditions, the fields are those of `game.json`.
pub(crate) fn set(input: Input<'_>, filter: &Filter, assignments: &[Assignment]) -> Result<Changes> {
    let loaded = Loaded::read(input)?;
    let mut editor = Editor::new(input, &loaded)?;
    let only_game = Filter::parse(["kind=game"])?;
    let fields: Vec<String> = assignments.iter().map(|own| own.field.to_lowercase()).collect();
    // A new type decides which of the other fields mean anything.
    let (types, others): (Vec<_>, Vec<_>) = assignments.iter().partition(|own| own.field.eq_ignore_ascii_case("type"));
    let subjects = chosen(&loaded.world, if filter.0.is_empty() { &only_game } else { filter })?;
    for object in editor.own_objects(&subjects, &fields)? {
        types.iter().chain(&others).try_for_each(|own| assign(&object, &own.field, &own.value))?;
    }
    let name = assignments.iter().rfind(|own| own.field.eq_ignore_ascii_case("name")).map(|own| own.value.trim());
    if let Some(name) = name.filter(|name| !name.is_empty()) {
        editor.update_references(&subjects, name)?;
    }
    editor.finish()
}
