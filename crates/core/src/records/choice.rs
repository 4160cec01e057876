//! Which of a format's tables a verb is about.

use indexmap::IndexSet;

use super::{
    any_table::AnyTable,
    field::is_same_name,
    filter::{Assignment, Filter},
};
use crate::{Error, Result, UsageError, words};

type Tables<'a> = [Box<dyn AnyTable + 'a>];

/// The table that the filter names or else, the first table that its conditions fit.
pub fn choose<'a>(tables: &'a Tables<'_>, filter: &Filter) -> Result<&'a dyn AnyTable> {
    let mut all = tables.iter().map(|table| &**table);
    if let Some(name) = &filter.table {
        let unknown = || Error::unknown_name("table", name, tables.iter().map(|table| table.name()));
        return all.find(|table| is_same_name(table.name(), name.trim())).ok_or_else(unknown);
    }
    let mut errors = Vec::new();
    if let Some(table) = all.find(|table| table.check_conditions(filter).map_err(|error| errors.push(error)).is_ok()) {
        return Ok(table);
    }
    let fields = || filter.conditions.iter().map(|condition| condition.field.as_str());
    fields().try_for_each(|field| require_known(tables, field))?;
    let is_unknown_name = |error: &Error| matches!(error, Error::Usage(UsageError::UnknownName { .. }));
    Err(errors.into_iter().find(|error| !is_unknown_name(error)).unwrap_or_else(|| {
        Error::usage(format!(
            "no table has all of the fields {}",
            words::list(fields().collect::<IndexSet<_>>(), "and")
        ))
    }))
}

/// The table that [`choose`] gives. If that one lacks an assigned field, it is the first table that has them all and
/// needs no selection.
pub fn choose_for_set<'a>(
    tables: &'a Tables<'_>,
    filter: &Filter,
    assignments: &[Assignment],
) -> Result<&'a dyn AnyTable> {
    let listed = choose(tables, filter)?;
    if filter.table.is_some() {
        return Ok(listed);
    }
    let fields = || assignments.iter().map(Assignment::field_name);
    let selected = Some(listed).filter(|table| !table.needs_selection() || !filter.conditions.is_empty());
    let others = tables.iter().map(|table| &**table).filter(|table| !table.needs_selection());
    let candidates: Vec<_> =
        selected.into_iter().chain(others.filter(|table| table.check_conditions(filter).is_ok())).collect();
    if let Some(table) = candidates.iter().find(|table| fields().all(|field| table.is_writable(field).is_ok())) {
        return Ok(*table);
    }
    let is_missing = |field: &&str| candidates.iter().all(|table| table.is_writable(field).is_err());
    let Some(field) = fields().find(is_missing) else {
        return Err(Error::usage("these fields belong to different tables; set them in separate steps"));
    };
    require_known(tables, field)?;
    Err(match tables.iter().find(|table| table.is_writable(field).unwrap_or(false)) {
        Some(table) => Error::usage(format!(
            "`{field}` is a field of the table `{}`; select a record of that table with the option `where`",
            table.name()
        )),
        None => UsageError::ReadOnlyField { field: field.into() }.into(),
    })
}

/// Refuses a field that no table has, with suggestions from all tables.
fn require_known(tables: &Tables<'_>, field: &str) -> Result<()> {
    let mut all = IndexSet::new();
    for table in tables {
        match table.is_writable(field) {
            Err(Error::Usage(UsageError::UnknownName { known, .. })) => all.extend(known),
            _ => return Ok(()),
        }
    }
    Err(Error::unknown_name("field", field, all))
}
