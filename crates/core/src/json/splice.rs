//! Edits JSON by the spans of its members, where a [`Tree`](super::edit::Tree) of the whole file would be too slow.
//!
//! A member is an element of a list, or a property of an object.

use std::fmt::Write;

use serde_json::Value;

use super::extensions::{self, Extension};
use crate::{Source, Span, Splice};

/// A value on one line, with a space after each comma of a list.
pub fn one_line(value: &Value) -> String {
    let mut text = String::new();
    push_one_line(&mut text, value);
    text
}

fn push_one_line(text: &mut String, value: &Value) {
    match value {
        Value::Array(items) => {
            text.push('[');
            for (place, item) in items.iter().enumerate() {
                text.push_str(if place > 0 { ", " } else { "" });
                push_one_line(text, item);
            }
            text.push(']');
        }
        Value::Bool(flag) => text.push_str(if *flag { "true" } else { "false" }),
        Value::String(string) => push_quoted(text, string),
        other => write!(text, "{other}").unwrap_or_default(),
    }
}

fn push_quoted(text: &mut String, string: &str) {
    if string.bytes().any(|byte| matches!(byte, ..b' ' | b'"' | b'\\')) {
        text.push_str(&Value::from(string).to_string());
    } else {
        text.extend(["\"", string, "\""]);
    }
}

/// Appends a key and its value, on one line.
pub fn push_property(text: &mut String, key: &str, value: &Value) {
    push_quoted(text, key);
    text.push_str(": ");
    push_one_line(text, value);
}

/// A key and its value, on one line.
pub fn property(key: &str, value: &Value) -> String {
    let mut text = String::new();
    push_property(&mut text, key, value);
    text
}

fn space_before(source: &Source, offset: usize) -> &str {
    let before = &source.text()[..offset];
    &before[before.trim_end().len()..]
}

/// Inserts a member before another, with the same indentation.
pub fn insert_before(source: &Source, next: Span, member: &str) -> Splice {
    Splice::new(next.start..next.start, [member, ",", space_before(source, next.start)].concat())
}

/// Inserts a member after another, with the same indentation.
pub fn insert_after(source: &Source, previous: Span, member: &str) -> Splice {
    Splice::new(previous.end..previous.end, [",", space_before(source, previous.start), member].concat())
}

/// Removes the `members` at the ascending indices `removed`. Each takes a comma with it, and its lines if nothing else
/// is on them. Comments stay. `is_extended` says that the caller appends new members.
pub fn remove(source: &Source, members: &[Span], removed: &[usize], is_extended: bool) -> Vec<Splice> {
    let (text, mut spans) = (source.text(), Vec::new());
    let mut comments = if text.contains('/') { extensions::find(source) } else { Vec::new() };
    comments.retain(|(_, kind)| *kind == Extension::Comment);
    let is_outside_comments = |&at: &usize| {
        comments.get(comments.partition_point(|(span, _)| span.end <= at)).is_none_or(|(span, _)| at < span.start)
    };
    let comma_after = |index: usize| {
        let end = members[index].end;
        text[end..].match_indices(',').map(|(at, _)| end + at).find(is_outside_comments).map(|at| at..at + 1)
    };
    // The member that becomes the last loses its comma. If the old last one had a trailing comma, that comma stays.
    let new_last = (0..members.len()).rfind(|index| removed.binary_search(index).is_err());
    let is_emptied = new_last.is_none() && !is_extended;
    spans.extend(new_last.filter(|&index| index + 1 < members.len()).and_then(comma_after));
    // From the last, since a member also ends its line if the rest of that line is removed.
    let mut cleared_from = None;
    for &index in removed.iter().rev() {
        let Span { start, end } = members[index];
        let next = text.len() - text[end..].trim_start_matches([',', ' ', '\t']).len();
        let ends_line = text[next..].starts_with(['\r', '\n']) || cleared_from == Some(next);
        cleared_from = ends_line.then_some(start);
        if !ends_line && members.get(index + 1).is_some_and(|following| following.start == next) {
            spans.push(start..next);
            continue;
        }
        spans.push(if ends_line { text[..start].trim_end().len() } else { start }..end);
        if index + 1 < members.len() || is_emptied {
            spans.extend(comma_after(index));
        }
    }
    spans.into_iter().map(|span| Splice::new(span, "")).collect()
}
