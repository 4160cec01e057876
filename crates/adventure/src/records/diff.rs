//! How two games differ, thing by thing.

use indexmap::{IndexMap, IndexSet};
use roomwright_core::{Difference, DifferenceKind, Filter, Input, Result, Row};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::GameRecord;
use crate::{file::load::Loaded, records};

/// Fields that say where a thing is written, or that follow from other rows.
const INCIDENTAL: [&str; 11] =
    ["id", "kind", "file", "line", "level", "listed", "preset", "items", "room", "at", "holder"];

/// Copies share an identity, so each has a list of rows.
fn rows_by_identity(input: Input<'_>) -> Result<IndexMap<(&'static str, String), Vec<Row>>> {
    let world = &Loaded::read(input)?.world;
    let mut rows = IndexMap::<_, Vec<Row>>::new();
    for GameRecord { mut row, kind, identity, .. } in records::select(world, &Filter::default(), true)? {
        row.retain(|field, _| !(INCIDENTAL.contains(&field.as_str()) || (kind == "item" && field == "map")));
        rows.entry((kind, identity)).or_default().push(row);
    }
    let words = world
        .vocabulary
        .synonyms()
        .map(|(phrase, verb)| (("word", phrase.to_owned()), vec![Row::from_iter([("verb".into(), verb.into())])]));
    rows.extend(words);
    Ok(rows)
}

pub(crate) fn diff(old: Input<'_>, new: Input<'_>) -> Result<Vec<Difference>> {
    let (old, new) = rayon::join(|| rows_by_identity(old), || rows_by_identity(new));
    let (old, new) = (old?, new?);
    let mut differences = Vec::new();
    for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
        let [before, after] = [&old, &new].map(|rows| rows.get(key).map_or(&[][..], Vec::as_slice));
        if before == after {
            continue;
        }
        let (mut before, mut after) = (before.to_vec(), after.to_vec());
        drop_equal_pairs(&mut before, &mut after);
        for index in 0..before.len().max(after.len()) {
            let (kind, row, details) = match (before.get(index), after.get(index)) {
                (Some(before), Some(after)) => (DifferenceKind::Changed, after, changed_fields(before, after)),
                (Some(before), None) => (DifferenceKind::Removed, before, Vec::new()),
                (None, _) => (DifferenceKind::Added, &after[index], Vec::new()),
            };
            let subject = match *key {
                ("place", ref place) => format!("{} {} {place}", shown(row.get("type")), shown(row.get("name"))),
                (kind, ref identity) => format!("{kind} {identity}"),
            };
            differences.push(Difference { kind, subject, details });
        }
    }
    Ok(differences)
}

/// Takes out each row that both sides have, as often as both have it.
fn drop_equal_pairs(before: &mut Vec<Row>, after: &mut Vec<Row>) {
    let mut counts = FxHashMap::<Row, [usize; 2]>::default();
    for (side, rows) in [&*before, &*after].into_iter().enumerate() {
        rows.iter().for_each(|row| counts.entry(row.clone()).or_default()[side] += 1);
    }
    for (other, rows) in [(1, before), (0, after)] {
        rows.retain(|row| {
            let partners = counts.get_mut(row).map(|counts| &mut counts[other]).filter(|partners| **partners > 0);
            partners.map(|partners| *partners -= 1).is_none()
        });
    }
}

fn shown(value: Option<&Value>) -> String {
    value.map_or("(none)".into(), |value| value.as_str().map_or_else(|| value.to_string(), String::from))
}

fn changed_fields(before: &Row, after: &Row) -> Vec<String> {
    let fields: IndexSet<&String> = before.keys().chain(after.keys()).collect();
    let changed = fields.into_iter().filter(|&field| before.get(field) != after.get(field));
    changed.map(|field| format!("{field}: {} → {}", shown(before.get(field)), shown(after.get(field)))).collect()
}
