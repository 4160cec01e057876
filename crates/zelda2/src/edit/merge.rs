//! Rooms that were edited apart, back into their pool.

use std::path::Path;

use roomwright_core::{Changes, Error, Result};

use crate::pool::Pool;

/// The pool `whole` with the rooms of `part` in it, at `out`. Each takes the place of the room that it was exported from,
/// or of the one with its name; any other is added.
pub fn merge(part: &Pool, whole: &Pool, out: &Path) -> Result<Changes> {
    let origins = part.text_form().map(|form| form.origins()).unwrap_or_default();
    let only = |name: &str| {
        let mut named = (0..whole.rooms().len()).filter(|&index| whole.rooms()[index].name == name && !name.is_empty());
        named.next().filter(|_| named.next().is_none())
    };
    let (mut edit, mut replaced) = (whole.edit(), std::collections::HashSet::new());
    for index in 0..part.rooms().len() {
        let entry = part.entry(index)?;
        let origin = origins.get(index).and_then(Option::as_ref).and_then(|(place, name)| {
            whole.rooms().get(*place).filter(|room| room.name == *name).map(|_| *place).or_else(|| only(name))
        });
        let Some(place) = origin.or_else(|| only(&entry.room.name)) else {
            edit.add(entry, None);
            continue;
        };
        if !replaced.insert(place) {
            let name = whole.label(place);
            return Err(Error::Refused(format!(
                "two rooms would replace {name}; give the new one its own name, and no `replaces` line"
            )));
        }
        edit.entry(place)?.unknown = entry.unknown;
        edit.change(place, |room| {
            *room = entry.room;
            Ok(())
        })?;
    }
    let (source, text) = edit.text()?;
    Ok(Changes::one(out, source.encode(&text)))
}
