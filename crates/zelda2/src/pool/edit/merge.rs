//! `merge`: gives our file the changes that another side made to the same base.

use std::collections::HashSet;

use roomwright_core::{Changes, Merged, Result, Source};
use similar::{DiffTag, TextDiff, TextMerge};

use super::{
    pairing::{MergeSide, merge_pools},
    three_way::{ThreeWay, Winner},
};
use crate::pool::file::Pool;

pub(crate) fn merge(base: &Pool, ours: &Pool, theirs: &Pool) -> Result<Merged> {
    let in_base = base.fingerprints()?;
    let merge = merge_pools(&in_base, &MergeSide::new(&in_base, ours)?, &MergeSide::new(&in_base, theirs)?)?;
    let comments = comments_to_keep(base, ours, theirs);
    let text_for = |winner| with_comments(ours, merge.edit(winner)?.text()?, &comments);
    let text = if merge.conflicts.is_empty() {
        merge_lines([base, ours, theirs], &merge)?.map_or_else(|| text_for(Winner::Ours), Ok)?
    } else {
        with_conflict_markers(&text_for(Winner::Ours)?, &text_for(Winner::Theirs)?, ours.file().newline())
    };
    let mut changes = Changes::new();
    changes.rewrite(ours.file(), &text);
    Ok(Merged { changes, conflicts: merge.conflicts })
}

/// A merge of the files' lines, if it gives the right rooms. It keeps their comments and `like` lines in place.
fn merge_lines(pools @ [base, ours, theirs]: [&Pool; 3], merge: &ThreeWay<'_>) -> Result<Option<String>> {
    let is_text = ours.text_form().is_some();
    if pools.iter().any(|pool| pool.text_form().is_some() != is_text)
        || !is_text && base.comments() == theirs.comments()
    {
        return Ok(None);
    }
    let lines = TextMerge::from_lines(base.file().text(), ours.file().text(), theirs.file().text());
    let text = lines.to_string();
    let Ok(merged) = Pool::read(Source::new(ours.file().path(), text.as_str())) else { return Ok(None) };
    Ok((merged.fingerprints()? == merge.fingerprints()?).then_some(text))
}

/// The comments that a side added, or that neither side removed. Comments of the other form cannot be kept.
fn comments_to_keep<'a>(base: &'a Pool, ours: &'a Pool, theirs: &'a Pool) -> Vec<&'a str> {
    let has_our_form = ours.text_form().is_some() == theirs.text_form().is_some();
    let sides = [ours.comments(), if has_our_form { theirs.comments() } else { Vec::new() }];
    let [old, in_ours, in_theirs] =
        [&base.comments(), &sides[0], &sides[1]].map(|all| HashSet::<&str>::from_iter(all.iter().copied()));
    let is_kept = |comment: &&str| !old.contains(comment) || in_ours.contains(comment) && in_theirs.contains(comment);
    sides.concat().into_iter().filter(is_kept).collect()
}

/// Tests that a merged text can be read, and appends the comments that have no place in it.
fn with_comments(ours: &Pool, mut text: String, comments: &[&str]) -> Result<String> {
    let (merged, newline) = (Pool::read(Source::new(ours.file().path(), text.as_str()))?, ours.file().newline());
    let mut present = HashSet::<&str>::from_iter(merged.comments());
    for comment in comments.iter().filter(|comment| present.insert(comment)) {
        text.extend([if text.ends_with(['\r', '\n']) { "" } else { newline }, comment, newline]);
    }
    Ok(text)
}

/// One text that has the lines in which two texts differ between Git's conflict markers.
fn with_conflict_markers(ours: &str, theirs: &str, newline: &str) -> String {
    let (diff, mut text) = (TextDiff::from_lines(ours, theirs), String::with_capacity(ours.len()));
    for change in diff.ops() {
        let our_lines: String = change.old_range().filter_map(|line| diff.old_slice(line)).collect();
        let their_lines: String = change.new_range().filter_map(|line| diff.new_slice(line)).collect();
        if change.tag() == DiffTag::Equal {
            text += &our_lines;
            continue;
        }
        for part in ["<<<<<<< ours", &our_lines, "=======", &their_lines, ">>>>>>> theirs"] {
            text.extend([part, if part.is_empty() || part.ends_with(['\r', '\n']) { "" } else { newline }]);
        }
    }
    text
}
