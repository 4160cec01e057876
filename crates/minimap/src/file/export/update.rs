//! Applies an edit to an export, and keeps the comments, labels and layout that a person gave it.
//!
//! The floor is exported before and after the edit. Only the statements in which those two differ are touched.

use std::collections::HashMap;

use roomwright_core::{Error, Result, Source, Span, Splice};

use super::read::{read, split_words};
use crate::file::MinimapFile;

/// What a statement is about: its first words, and how many earlier ones start alike.
type Topic = (Vec<String>, usize);

/// A line that is not blank or a comment.
struct Statement<'a> {
    topic: Topic,
    line: Span,
    /// The line without its indentation and its comment.
    span: Span,
    text: &'a str,
    comment: &'a str,
}

/// The text of `export`, changed so that it builds `new`.
pub(crate) fn updated(export: &Source, new: &MinimapFile) -> Result<String> {
    let (old, labels) = read(export, export.path())?;
    let [before, after] = [&old, new].map(|file| Source::new(export.path(), file.export_with(&labels, None)));
    let [mut own, was] = [export, &before].map(|source| -> HashMap<_, _> {
        statements(source).map(|statement| (statement.topic.clone(), statement)).collect()
    });
    // Without an offset a floor is centred, and would move as it grows.
    let is_resized = old.map().size() != new.map().size();

    let (mut splices, mut last_kept) = (Vec::new(), 0);
    for statement in statements(&after) {
        let is_changed = was.get(&statement.topic).is_none_or(|was| was.text != statement.text);
        match own.remove(&statement.topic) {
            Some(own) => {
                splices.extend(is_changed.then(|| Splice::new(own.span, statement.text)));
                last_kept = own.line.end;
            }
            None if is_changed || is_resized && statement.topic.0 == ["offset"] => {
                let line = [export.newline(), &after.text()[statement.line]].concat();
                splices.push(Splice::new(last_kept..last_kept, line));
            }
            None => {}
        }
    }
    for (gone, was) in own.iter().filter_map(|(topic, own)| Some((own, was.get(topic)?))) {
        let next_line = export.line_span(export.line_of(gone.line.start) + 1);
        splices.push(match ["", was.comment].contains(&gone.comment) {
            true => Splice::new(gone.line.start..next_line.start, ""),
            false => Splice::new(gone.span.start..gone.line.end, gone.comment),
        });
    }

    let text = export.spliced(splices);
    match MinimapFile::build(&Source::new(export.path(), &text), export.path()) {
        Ok(built) if built.source().text() == new.source().text() => Ok(text),
        _ => Err(Error::refused(format!(
            "cannot apply this edit to {} and keep its layout; edit it by hand, or `build` it and edit the result",
            export.path().display()
        ))),
    }
}

fn statements(source: &Source) -> impl Iterator<Item = Statement<'_>> {
    let mut counts = HashMap::<Vec<String>, usize>::new();
    source.lines().filter_map(move |line| {
        let whole = &source.text()[line.clone()];
        let (words, comment) = subject(whole.trim())?;
        let text = whole.trim().strip_suffix(comment)?.trim_end();
        let start = line.end - whole.trim_start().len();
        let count = counts.entry(words.clone()).and_modify(|count| *count += 1).or_default();
        Some(Statement { topic: (words, *count), line, span: start..start + text.len(), text, comment })
    })
}

/// The words that identify a line, and its comment. The numbers over the picture count as a statement.
fn subject(line: &str) -> Option<(Vec<String>, &str)> {
    if line.starts_with('[') {
        return Some((vec!["[".into()], line.split_once(']')?.1.trim_start()));
    }
    if let Some(comment) = line.strip_prefix('#') {
        let is_ruler =
            !comment.is_empty() && comment.split_whitespace().zip(0..).all(|(word, x)| word.parse() == Ok(x));
        return is_ruler.then(|| (vec!["#".into()], ""));
    }
    let (mut words, comment) = split_words(line).ok()?;
    let is_label = words.get(1).is_some_and(|second| second == "=");
    if !is_label {
        words.first_mut()?.make_ascii_lowercase();
    }
    words.truncate(match words[0].as_str() {
        _ if is_label => 2,
        "keep" => 3,
        "tile" | "override" | "no-comma" => 2,
        _ => 1,
    });
    Some((words, comment))
}
