//! Compares two versions of a table, field by field.

use std::borrow::Cow;

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde_json::Value;

use super::{
    difference::{Difference, DifferenceKind, FieldChange},
    filter::Filter,
    table::{FEW_RECORDS, RecordPair, RecordTable},
};
use crate::Result;

/// The records that were added, removed or changed, and that pass the filter in either version.
pub fn diff<T: RecordTable>(old: &T, new: &T, filter: &Filter) -> Result<Vec<Difference>> {
    // A field may exist in only one of the versions.
    let conditions = new.typed_conditions(filter).or_else(|_| old.typed_conditions(filter))?;
    let passes = |table: &T, record: &Option<T::Record>| {
        record.as_ref().is_some_and(|record| conditions.iter().all(|condition| table.meets(record, condition)))
    };
    let difference = |pair: &RecordPair<T>| {
        let (kind, subject) = match pair {
            _ if !passes(old, &pair.0) && !passes(new, &pair.1) => return None,
            (Some(_), Some(record)) => (DifferenceKind::Changed, (new, record)),
            (Some(record), None) => (DifferenceKind::Removed, (old, record)),
            (None, record) => (DifferenceKind::Added, (new, record.as_ref()?)),
        };
        let mut changes = field_changes(old, new, pair);
        let details = old.describe(new, pair, &mut changes);
        let differs = !changes.is_empty() || !details.is_empty();
        differs.then(|| Difference { kind, subject: subject.0.label(subject.1), details, changes })
    };
    let by_identity = || Ok(pair_by_identity((old, old.records(&[])?), (new, new.records(&[])?)));
    Ok(match old.pair_with(new).unwrap_or_else(by_identity)? {
        few if few.len() < FEW_RECORDS => few.iter().filter_map(difference).collect(),
        many => many.par_iter().filter_map(difference).collect(),
    })
}

/// The compared fields that differ in a pair.
pub fn field_changes<T: RecordTable>(old: &T, new: &T, (before, after): &RecordPair<T>) -> Vec<FieldChange> {
    let before: Vec<_> = before.iter().flat_map(|record| old.compared_cells(record)).collect();
    let after: Vec<_> = after.iter().flat_map(|record| new.compared_cells(record)).collect();
    if before == after {
        return Vec::new();
    }
    let mut values = IndexMap::<Cow<'_, str>, [Value; 2], FxBuildHasher>::default();
    for (side, cells) in [before, after].into_iter().enumerate() {
        cells.into_iter().for_each(|(field, value)| values.entry(field).or_default()[side] = value);
    }
    let differing = values.into_iter().filter(|(_, [old, new])| old != new);
    differing.map(|(field, [old, new])| FieldChange { field: field.into(), old, new }).collect()
}

/// Pairs records that have the same [identity](RecordTable::identity), in the old order and then the new. Among records
/// that share an identity, equal ones are left out, and the rest are paired in order.
pub fn pair_by_identity<T: RecordTable>(old: (&T, Vec<T::Record>), new: (&T, Vec<T::Record>)) -> Vec<RecordPair<T>> {
    let tables = [old.0, new.0];
    let mut groups = IndexMap::<String, [Vec<T::Record>; 2], FxBuildHasher>::default();
    for (side, (table, records)) in [old, new].into_iter().enumerate() {
        records.into_iter().for_each(|record| groups.entry(table.identity(&record)).or_default()[side].push(record));
    }
    let mut pairs = Vec::with_capacity(groups.len());
    for mut group in groups.into_values() {
        if group.iter().any(|records| records.len() > 1) {
            drop_equal_records(tables, &mut group);
        }
        let count = group[0].len().max(group[1].len());
        let [mut before, mut after] = group.map(Vec::into_iter);
        pairs.extend((0..count).map(|_| (before.next(), after.next())));
    }
    pairs
}

/// Removes each record that both sides have, as often as both have it.
fn drop_equal_records<T: RecordTable>(tables: [&T; 2], group: &mut [Vec<T::Record>; 2]) {
    let content = |side: usize, record: &T::Record| -> Vec<(String, Value)> {
        tables[side].compared_cells(record).map(|(field, value)| (field.into(), value)).collect()
    };
    let mut counts = FxHashMap::<_, [usize; 2]>::default();
    for (side, records) in group.iter().enumerate() {
        records.iter().for_each(|record| counts.entry(content(side, record)).or_default()[side] += 1);
    }
    for (side, records) in group.iter_mut().enumerate() {
        records.retain(|record| {
            let partners = &mut counts.entry(content(side, record)).or_default()[1 - side];
            let has_partner = *partners > 0;
            *partners -= usize::from(has_partner);
            !has_partner
        });
    }
}
