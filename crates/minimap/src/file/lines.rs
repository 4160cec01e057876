//! The kinds of line in a minimap file.

use crate::model::{Cell, Override, Tile, parse_integer};

/// Whether a line is blank or a comment.
pub(super) fn is_blank_or_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty() || line.starts_with('#') || line.starts_with("//")
}

/// Parses a line as the game does: four fields, with 0 for an invalid number.
pub(super) fn parse_override(line: &str) -> Option<Override> {
    let [key, x, y, tile] = line.splitn(5, ',').collect::<Vec<_>>()[..] else { return None };
    let number = |field| parse_integer(field).unwrap_or_default();
    Some(Override { key: key.into(), cell: Cell::new(number(x), number(y)), tile: Tile(number(tile)) })
}

pub(super) fn override_line(rule: &Override) -> String {
    format!("{},{},{}", rule.key, rule.cell, rule.tile.0)
}

/// Whether a line can only have been meant as an override: it is not a row of icons or a comment.
pub(super) fn looks_like_override(line: &str) -> bool {
    let [key, x, y, tile] = without_final_commas(line).splitn(5, ',').collect::<Vec<_>>()[..] else { return false };
    !is_blank_or_comment(key)
        && key.split('.').next().and_then(parse_integer).is_none()
        && [x, y, tile].into_iter().all(|field| parse_integer(field).is_some())
        && parse_integer(tile) != Some(0)
}

pub(super) fn without_final_commas(line: &str) -> &str {
    line.trim_end_matches([',', ' ', '\t'])
}

/// Whether text starts as a minimap does, damaged or not: some lines of one number, then rows.
pub(crate) fn looks_like_minimap(text: &str) -> bool {
    let lines: Vec<&str> = text.split(['\r', '\n']).filter(|line| !is_blank_or_comment(line)).take(6).collect();
    let numbers = lines.iter().take(4).filter(|line| parse_integer(line).is_some()).count();
    let is_row = |line: &&str| line.split_once(',').is_some_and(|(first, _)| parse_integer(first).is_some());
    numbers >= 2 && lines.iter().any(is_row)
        || numbers == 4 && lines.get(4).is_none_or(|line| parse_integer(line).is_some())
}
