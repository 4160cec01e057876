//! Requirements as typed: `FAIRY or JUMP and DASH`.

use std::iter::Peekable;

use super::{Need, Requirements};

/// Brackets are expanded, so both their depth and the result are bounded.
const MAX_DEPTH: usize = 16;
const MAX_NAMES: usize = 1024;

type Choices = Vec<Vec<Need>>;

/// Text that parses back to exactly these lists: an expression, or JSON if no expression can.
pub(super) fn show(requirements: &Requirements) -> String {
    let has_empty_list = requirements.0.iter().any(Vec::is_empty);
    if has_empty_list { serde_json::json!(requirements).to_string() } else { requirements.to_string() }
}

pub(super) fn parse(text: &str) -> Result<Requirements, String> {
    if ["", "nothing", "none"].iter().any(|word| word.eq_ignore_ascii_case(text.trim())) {
        return Ok(Requirements::default());
    }
    let spaced = [("&&", "&"), ("||", "|"), ("(", " ( "), (")", " ) "), ("&", " AND "), ("+", " AND "), ("|", " OR ")]
        .iter()
        .fold(text.to_uppercase(), |text, (sign, word)| text.replace(sign, word));
    let mut words = spaced.split_whitespace().peekable();
    let choices = either(&mut words, 0)?;
    words.next().map_or(Ok(Requirements(choices)), |stray| Err(format!("put `and` or `or` before `{stray}`")))
}

fn names_in(choices: &Choices) -> usize {
    choices.iter().map(Vec::len).sum()
}

fn require_few(names: usize) -> Result<(), String> {
    if names > MAX_NAMES {
        Err(format!("the expression expands to more than {MAX_NAMES} names; simplify it"))
    } else {
        Ok(())
    }
}

fn either<'a>(words: &mut Peekable<impl Iterator<Item = &'a str>>, depth: usize) -> Result<Choices, String> {
    let mut choices = all(words, depth)?;
    while words.next_if_eq(&"OR").is_some() {
        let further = all(words, depth)?;
        require_few(names_in(&choices) + names_in(&further))?;
        choices.extend(further);
    }
    Ok(choices)
}

fn all<'a>(words: &mut Peekable<impl Iterator<Item = &'a str>>, depth: usize) -> Result<Choices, String> {
    let mut choices = one(words, depth)?;
    while words.next_if_eq(&"AND").is_some() {
        let further = one(words, depth)?;
        require_few(names_in(&choices) * further.len() + names_in(&further) * choices.len())?;
        choices =
            choices.iter().flat_map(|so_far| further.iter().map(move |more| [&so_far[..], more].concat())).collect();
    }
    Ok(choices)
}

fn one<'a>(words: &mut Peekable<impl Iterator<Item = &'a str>>, depth: usize) -> Result<Choices, String> {
    match words.next().ok_or("the expression is incomplete; write it like FAIRY or JUMP and DASH")? {
        "(" if depth == MAX_DEPTH => Err(format!("brackets are nested more than {MAX_DEPTH} deep; simplify it")),
        "(" => {
            let inner = either(words, depth + 1)?;
            words.next_if_eq(&")").map(|_| inner).ok_or_else(|| "a bracket is not closed".into())
        }
        name if name.contains(',') => Err("a comma is ambiguous here; write `and` or `or`".into()),
        name => Ok(vec![vec![name.parse()?]]),
    }
}
