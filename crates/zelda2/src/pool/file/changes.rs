//! Changes to the rooms of a pool, and the edits of its JSON that make them.

use std::collections::{BTreeMap, BTreeSet};

use roomwright_core::{Result, Source, Span, Splice, json::splice};

use super::{Pool, RoomRecord};

/// Changes to a pool's rooms, by their indices.
#[derive(Debug, Default)]
pub(crate) struct RoomChanges {
    /// `None` for a removed room.
    pub changed: BTreeMap<usize, Option<RoomRecord>>,
    /// The changed rooms whose only change is that they are flipped.
    pub flipped: BTreeSet<usize>,
    pub added: Vec<NewRoom>,
}

/// A room to add.
#[derive(Debug)]
pub(crate) struct NewRoom {
    pub record: RoomRecord,
    /// A JSON record whose layout it copies.
    pub template: Option<Source>,
    /// The room before which it goes, which must not be removed; `None` for the end of the pool.
    pub before: Option<usize>,
}

impl RoomChanges {
    pub fn json_splices(&self, pool: &Pool) -> Result<Vec<Splice>> {
        let (source, spacing, end) = (pool.source(), pool.spacing()?, pool.inside()?.end);
        let spans: Vec<Span> = (0..pool.rooms().len()).map(|index| pool.record_span(index).span.clone()).collect();
        let (mut splices, mut removed) = (Vec::new(), Vec::new());
        for (&index, record) in &self.changed {
            match record {
                Some(record) => {
                    splices.push(Splice::new(spans[index].clone(), record.to_json_like(&pool.record_source(index))?))
                }
                None => removed.push(index),
            }
        }
        if !removed.is_empty() {
            splices.extend(splice::remove(source, &spans, &removed, !self.added.is_empty()));
        }
        let mut comma = if removed.len() == spans.len() { "" } else { "," };
        for NewRoom { record, template, before } in &self.added {
            let json = template
                .as_ref()
                .map_or_else(|| Ok(record.to_json(spacing)), |template| record.to_json_like(template))?;
            splices.push(match before {
                Some(index) => splice::insert_before(source, spans[*index].clone(), &json),
                None => Splice::new(end..end, [comma, spacing.newline, spacing.indent, &json].concat()),
            });
            comma = ",";
        }
        if spans.is_empty() && !self.added.is_empty() && source.text()[end..].starts_with(']') {
            splices.push(Splice::new(end..end, spacing.newline));
        }
        Ok(splices)
    }
}
