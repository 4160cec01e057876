//! A JSON file's comments, for a formatter to put back as it walks the file from start to end.

use std::{iter::Peekable, vec};

use super::extensions::{self, Extension};
use crate::{Source, Span};

/// The comments of a file, each handed out once and in order.
#[derive(Debug)]
pub struct Comments<'a> {
    text: &'a str,
    waiting: Peekable<vec::IntoIter<Span>>,
}

impl<'a> Comments<'a> {
    /// Those of a text that parses.
    pub fn of(source: &'a Source) -> Self {
        let comments = extensions::find(source).into_iter().filter(|(_, kind)| *kind == Extension::Comment);
        Self { text: source.text(), waiting: comments.map(|(span, _)| span).collect::<Vec<_>>().into_iter().peekable() }
    }

    /// Those that start before an offset.
    pub fn before(&mut self, offset: usize) -> Vec<&'a str> {
        let spans = std::iter::from_fn(|| self.waiting.next_if(|span| span.start < offset));
        spans.map(|span| self.text[span].trim_end()).collect()
    }

    /// Those that start on the line of `end`, and before `next`, as the end of a line.
    pub fn after(&mut self, end: usize, next: usize) -> String {
        let line_end = self.text[end..next].find(['\r', '\n']).map_or(next, |length| end + length);
        self.before(line_end).into_iter().flat_map(|comment| [" ", comment]).collect()
    }
}
