//! An edit as changes to a pool's JSON.

use roomwright_core::{
    Result, Span, Splice,
    json::extensions::{self, Extension},
};

use super::Edit;
use crate::pool::file::Spacing;

impl Edit<'_> {
    pub(super) fn json_splices(&self) -> Result<Vec<Splice>> {
        let (pool, text) = (self.pool, self.pool.source().text());
        let (mut splices, mut removed) = (Vec::new(), Vec::new());
        for (&index, entry) in &self.changed {
            match entry {
                Some(entry) => splices
                    .push(Splice::new(pool.record(index).span.clone(), entry.record_like(&pool.record_source(index))?)),
                None => removed.push(index),
            }
        }
        if !removed.is_empty() {
            splices.extend(self.removals(&removed).map(|span| Splice::new(span, "")));
        }
        let inside = pool.inside()?;
        let spacing = Spacing::after(&text[..inside.start]);
        let mut append = |text: &str| splices.push(Splice::new(inside.end..inside.end, text));
        for (count, (entry, model)) in (pool.rooms().len() - removed.len()..).zip(&self.added) {
            let record = model
                .map_or_else(|| Ok(entry.record(spacing)), |model| entry.record_like(&pool.record_source(model)))?;
            append(&[if count == 0 { "" } else { "," }, spacing.newline, spacing.indent, &record].concat());
        }
        if pool.rooms().is_empty() && !self.added.is_empty() && text[inside.end..].starts_with(']') {
            append(spacing.newline);
        }
        Ok(splices)
    }

    /// What goes with these records, which are in order: a comma each, and their lines where nothing else is on those.
    fn removals(&self, removed: &[usize]) -> impl Iterator<Item = Span> {
        let (pool, text, count) = (self.pool, self.pool.source().text(), self.pool.rooms().len());
        // From the last, since a record also ends its line if the rest of that line goes.
        let mut cleared_from = None;
        let records = removed.iter().rev().map(move |&index| {
            let Span { start, end } = pool.record(index).span;
            let rest = text[end..].trim_start_matches([',', ' ', '\t']);
            let ends_line = rest.starts_with(['\r', '\n']) || cleared_from == Some(text.len() - rest.len());
            cleared_from = ends_line.then_some(start);
            cleared_from.map_or(start, |start| text[..start].trim_end().len())..end
        });
        let mut comments = extensions::find(pool.source());
        comments.retain(|(_, kind)| *kind == Extension::Comment);
        let comma_after = move |index: usize| {
            let is_outside_comments = |&at: &usize| {
                comments
                    .get(comments.partition_point(|(span, _)| span.end <= at))
                    .is_none_or(|(span, _)| at < span.start)
            };
            let end = pool.record(index).span.end;
            let at = text[end..].match_indices(',').map(|(at, _)| end + at).find(is_outside_comments)?;
            Some(at..at + 1)
        };
        // The room that becomes the last loses its comma, and the old last one leaves it a trailing comma if it had one.
        let new_last = (0..count).rfind(|index| removed.binary_search(index).is_err());
        let is_emptied = new_last.is_none() && self.added.is_empty();
        let commas = removed.iter().copied().chain(new_last).filter(move |&index| index + 1 < count || is_emptied);
        records.chain(commas.filter_map(comma_after))
    }
}
