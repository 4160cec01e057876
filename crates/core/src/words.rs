//! Small pieces of English for messages.

use std::{borrow::Cow, fmt::Display};

/// The known name that `typed` is most likely a typo for, in any letter case.
pub fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let allowed = typed.chars().count().div_ceil(4).min(4);
    let near_in_length = known.into_iter().filter(|name| name.len().abs_diff(typed.len()) <= 4 * allowed);
    let scored = near_in_length.map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name));
    scored.filter(|(distance, _)| *distance <= allowed).min_by_key(|(distance, _)| *distance).map(|(_, name)| name)
}

/// A remedy for an unknown name: the closest known one, or else the first few.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 40;
    let known: Vec<&str> = known.into_iter().collect();
    match closest(typed, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "there is nothing to choose from".into(),
        None if known.len() > MOST_LISTED => format!("use one of {}, …", known[..MOST_LISTED].join(", ")),
        None => format!("use {}", list(known, "or")),
    }
}

/// "a", "a and b", "a, b and c".
pub fn list<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// "1 room", "2 rooms", for nouns whose plural ends in s.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Text that cannot control a terminal: control characters other than line feeds and tabs are spelled out.
pub fn printable(text: &str) -> Cow<'_, str> {
    spell_out(text, |character| character.is_control() && !matches!(character, '\n' | '\t'))
}

/// Like [`printable`], and on one line.
pub fn one_line(text: &str) -> Cow<'_, str> {
    spell_out(text, char::is_control)
}

pub(crate) fn spell_out(text: &str, is_unsafe: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&is_unsafe) {
        return text.into();
    }
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unsafe(character) { safe.extend(character.escape_default()) } else { safe.push(character) }
    }
    safe.into()
}
