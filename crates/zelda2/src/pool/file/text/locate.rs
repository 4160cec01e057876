//! Checks see the JSON that a text builds. This moves their findings and fixes into the text.

use std::collections::BTreeMap;

use roomwright_core::{Finding, Fix, Location, Source, Span, Splice};
use serde_json::Value;

use super::{TextForm, room_lines::LineKind};
use crate::pool::{
    file::{Pool, RoomChanges, RoomRecord},
    model::{RoomElement, RoomField},
};

/// Keys whose value is given by other lines, with those lines' words.
const SAID_BY: [(&str, &str); 4] =
    [("connections", "exits"), ("hasDrop", "exits"), ("isUpDownReversed", "drop-page"), ("elevatorScreen", "elevator")];

impl Pool {
    /// The line on which a room starts, in the file that the pool was read from.
    pub(crate) fn first_line_of(&self, index: usize) -> usize {
        match self.text_form() {
            Some(form) => form.source.line_of(form.blocks[form.room_blocks[index]].head.start),
            None => self.source().line_of(self.record_span(index).span.start),
        }
    }

    /// Findings about [`source`](Self::source), as they apply to the file that the pool was read from.
    pub(crate) fn in_original_file(&self, mut findings: Vec<Finding>) -> Vec<Finding> {
        let Some(form) = self.text_form() else { return findings };
        for finding in &mut findings {
            if let Location::Text(source, span) = &finding.location
                && std::ptr::eq(source.text(), self.source().text())
            {
                finding.location =
                    Location::Text(form.source.clone(), form.line_for(self, span, &finding.details).unwrap_or(0..0));
                finding.fix = finding.fix.take().and_then(|fix| form.fix_for(self, fix));
            }
        }
        findings
    }
}

impl TextForm {
    fn line_for(&self, pool: &Pool, span: &Span, details: &serde_json::Map<String, Value>) -> Option<Span> {
        let index = pool.room_at(span.start)?;
        let block = &self.blocks[self.room_blocks[index]];
        let mut properties = pool.record_span(index).properties.iter();
        let key =
            properties.find(|own| (own.key.start..own.value.end).contains(&span.start)).map_or("", |own| pool.key(own));
        let lines = || block.lines.iter().map(|line| self.statement(line));
        let own = lines().find(|line| match line.kind() {
            Some(LineKind::Field(field)) => RoomField::position(key) == Some(field),
            Some(LineKind::Unknown) => line.unknown_key().is_ok_and(|(own, _)| own == key),
            _ => false,
        });
        let other =
            || lines().find(|line| SAID_BY.iter().any(|(said, word)| said.eq_ignore_ascii_case(key) && line.is(word)));
        let coordinate = |axis| Some(details.get(axis)?.as_u64()? as usize);
        let at_cell = || {
            let (x, y, wants_enemy) = (coordinate("x")?, coordinate("y"), key.eq_ignore_ascii_case("enemies"));
            lines().rfind(|line| {
                RoomElement::parse(&line.text, pool.rooms()[index].enemy_table()).is_ok_and(|element| {
                    let in_rows = y.is_none_or(|y| {
                        !element.kind.has_row() || (element.y..element.y + element.height).contains(&y)
                    });
                    element.is_enemy() == wants_enemy && (element.x..element.x + element.width).contains(&x) && in_rows
                })
            })
        };
        Some(own.or_else(other).or_else(at_cell).map_or(block.head.clone(), |line| line.span()))
    }

    fn fix_for(&self, pool: &Pool, fix: Fix) -> Option<Fix> {
        let mut by_room = BTreeMap::<usize, Vec<Splice>>::new();
        for Splice { span, text } in fix.splices {
            let index = pool.room_at(span.start).filter(|&index| span.end <= pool.record_span(index).span.end)?;
            let start = pool.record_span(index).span.start;
            by_room.entry(index).or_default().push(Splice { span: span.start - start..span.end - start, text });
        }
        let fixed = by_room.into_iter().map(|(index, splices)| {
            let record = Source::new(self.source.path(), pool.record_source(index).spliced(splices));
            Some((index, Some(RoomRecord::read(&record).ok()?)))
        });
        let splices = self
            .splices(pool, &RoomChanges { changed: fixed.collect::<Option<_>>()?, ..RoomChanges::default() })
            .ok()?;
        (!splices.is_empty()).then(|| Fix { source: self.source.clone(), splices, ..fix })
    }
}
