//! An edit as changes to a pool's JSON.

use roomwright_core::{Result, Span, Splice, json::splice};

use super::PoolEdit;
use crate::pool::file::Spacing;

impl PoolEdit<'_> {
    pub(super) fn json_splices(&self) -> Result<Vec<Splice>> {
        let (pool, text) = (self.pool, self.pool.source().text());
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
            splices.extend(splice::remove(pool.source(), &spans, &removed, !self.added.is_empty()));
        }
        let inside = pool.inside()?;
        let spacing = Spacing::after(&text[..inside.start]);
        let mut append = |text: &str| splices.push(Splice::new(inside.end..inside.end, text));
        for (count, (record, model)) in (spans.len() - removed.len()..).zip(&self.added) {
            let json = model
                .map_or_else(|| Ok(record.to_json(spacing)), |model| record.to_json_like(&pool.record_source(model)))?;
            append(&[if count == 0 { "" } else { "," }, spacing.newline, spacing.indent, &json].concat());
        }
        if spans.is_empty() && !self.added.is_empty() && text[inside.end..].starts_with(']') {
            append(spacing.newline);
        }
        Ok(splices)
    }
}
