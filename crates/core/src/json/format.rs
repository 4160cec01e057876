//! Formats JSON with one value on each line, and keeps every value and comment.

use std::{iter::Peekable, vec};

use jsonc_parser::{ast, common::Ranged};

use super::{
    extensions::{self, Extension},
    parse::{parse, span},
};
use crate::{Result, Source, Span};

/// How a format writes the values at one place in its files.
#[allow(unused_variables, reason = "the names document the parameters")]
pub trait Layout: Copy {
    /// The usual order of an object's keys, as a rank for each key. Keys of equal rank keep their order.
    fn key_order(self, object: &ast::Object<'_>) -> impl Fn(&str) -> usize;

    /// The layout of the value under a key. The elements of a list have the list's layout.
    fn under_key(self, key: &str) -> Self;

    /// The usual spelling of a key; `None` keeps the key as it is.
    fn key_spelling(self, key: &str) -> Option<&'static str> {
        None
    }

    /// A value's whole text, where the format has its own way to write it. It is not used for a value with a comment.
    fn value_text(self, value: &ast::Value<'_>) -> Option<String> {
        None
    }
}

/// A file's text in a layout, with the file's own line ends.
pub fn format(source: &Source, layout: impl Layout, indent: &str) -> Result<String> {
    let (tree, text, newline) = (parse(source)?, source.text(), source.newline());
    let comments = extensions::find(source).into_iter().filter(|(_, kind)| *kind == Extension::Comment);
    let comments = comments.map(|(span, _)| span).collect::<Vec<_>>().into_iter().peekable();
    let mut writer = Writer { text, indent, comments };
    let (above, body) = (writer.comments_before(tree.start()), writer.value(&tree, layout, newline));
    let lines: Vec<&str> = above.into_iter().chain([body.as_str()]).chain(writer.comments_before(text.len())).collect();
    Ok(lines.join(newline) + newline)
}

struct Writer<'a> {
    text: &'a str,
    indent: &'a str,
    /// The comments that are not written yet.
    comments: Peekable<vec::IntoIter<Span>>,
}

/// A property of an object, or an element of a list.
struct Member<'a, 'text, L> {
    start: usize,
    /// A property's key, with its colon.
    label: String,
    value: &'a ast::Value<'text>,
    layout: L,
    rank: usize,
}

impl<'a> Writer<'a> {
    fn comments_before(&mut self, offset: usize) -> Vec<&'a str> {
        let spans = std::iter::from_fn(|| self.comments.next_if(|span| span.start < offset));
        spans.map(|span| self.text[span].trim_end()).collect()
    }

    /// The comments between `end` and `next` that start on the line of `end`.
    fn comments_beside(&mut self, end: usize, next: usize) -> String {
        let line_end = self.text[end..next].find(['\r', '\n']).map_or(next, |length| end + length);
        self.comments_before(line_end).into_iter().flat_map(|comment| [" ", comment]).collect()
    }

    /// `margin` is the line break and the indentation of the line on which the value starts.
    fn value<L: Layout>(&mut self, value: &ast::Value<'_>, layout: L, margin: &str) -> String {
        let has_comment = self.comments.peek().is_some_and(|comment| comment.start < value.end());
        if let Some(text) = layout.value_text(value).filter(|_| !has_comment) {
            return text;
        }
        let (brackets, members): (_, Vec<Member<'_, '_, L>>) = match value {
            ast::Value::Object(object) => {
                let rank_of = layout.key_order(object);
                let members = object.properties.iter().map(|property| {
                    let key = property.name.as_str();
                    let label = match layout.key_spelling(key) {
                        Some(usual) => ["\"", usual, "\": "].concat(),
                        None => [&self.text[span(&property.name)], ": "].concat(),
                    };
                    let (start, value) = (property.start(), &property.value);
                    Member { start, label, value, layout: layout.under_key(key), rank: rank_of(key) }
                });
                (["{", "}"], members.collect())
            }
            ast::Value::Array(list) => {
                let members = list.elements.iter().map(|value| Member {
                    start: value.start(),
                    label: String::new(),
                    value,
                    layout,
                    rank: 0,
                });
                (["[", "]"], members.collect())
            }
            scalar => return self.text[span(scalar)].into(),
        };
        let inner = [margin, self.indent].concat();
        let ends = members.iter().skip(1).map(|next| next.start).chain([value.end()]);
        let with_comments = members.iter().zip(ends).map(|(member, next)| {
            let above = self.comments_before(member.value.start());
            let written = self.value(member.value, member.layout, &inner);
            (member, above, written, self.comments_beside(member.value.end(), next))
        });
        let mut rows: Vec<_> = with_comments.collect();
        // The sort is stable, so the last of repeated keys is still the one that counts.
        rows.sort_by_key(|(member, ..)| member.rank);
        let mut body = String::new();
        for (position, (member, above, written, beside)) in rows.iter().enumerate() {
            body.extend(above.iter().flat_map(|&comment| [inner.as_str(), comment]));
            let comma = if position + 1 < rows.len() { "," } else { "" };
            body.extend([inner.as_str(), &member.label, written, comma, beside]);
        }
        body.extend(self.comments_before(value.end()).into_iter().flat_map(|comment| [inner.as_str(), comment]));
        [brackets[0], &body, if body.is_empty() { "" } else { margin }, brackets[1]].concat()
    }
}
