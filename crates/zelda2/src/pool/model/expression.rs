//! Requirements as typed: `FAIRY or JUMP and DASH`.

use std::{iter::Peekable, str::FromStr};

use super::{Need, Requirements};

/// Brackets multiply out, so both their depth and the result are bounded.
const MAX_DEPTH: usize = 16;
const MAX_NAMES: usize = 1024;

type Choices = Vec<Vec<Need>>;

impl Requirements {
    /// Text that parses back to exactly these lists: an expression, or JSON for what no expression says.
    pub(crate) fn expression(&self) -> String {
        if self.0.iter().any(Vec::is_empty) { serde_json::json!(self).to_string() } else { self.to_string() }
    }
}

/// Reads an expression of names, `and`, `or` and brackets; `nothing`; or the record's own JSON.
impl FromStr for Requirements {
    /// The cause and the remedy.
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if text.starts_with('[') {
            return crate::pool::file::requirements_in(text);
        }
        if ["", "nothing", "none"].iter().any(|word| word.eq_ignore_ascii_case(text)) {
            return Ok(Self::default());
        }
        let spaced =
            [("&&", "&"), ("||", "|"), ("(", " ( "), (")", " ) "), ("&", " AND "), ("+", " AND "), ("|", " OR ")]
                .iter()
                .fold(text.to_uppercase(), |text, (sign, word)| text.replace(sign, word));
        let mut words = spaced.split_whitespace().peekable();
        let choices = either(&mut words, 0)?;
        words.next().map_or(Ok(Self(choices)), |stray| Err(format!("put `and` or `or` before `{stray}`")))
    }
}

fn names_in(choices: &Choices) -> usize {
    choices.iter().map(Vec::len).sum()
}

fn require_few(names: usize) -> Result<(), String> {
    if names > MAX_NAMES {
        Err(format!("it multiplies out to more than {MAX_NAMES} names; simplify it"))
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
    match words.next().ok_or("it ends too soon; write it like FAIRY or JUMP and DASH")? {
        "(" if depth == MAX_DEPTH => Err(format!("its brackets are more than {MAX_DEPTH} deep; simplify it")),
        "(" => {
            let inner = either(words, depth + 1)?;
            words.next_if_eq(&")").map(|_| inner).ok_or_else(|| "a bracket is not closed".into())
        }
        name if name.contains(',') => Err("a comma could mean either; write `and` or `or`".into()),
        name => match name.parse() {
            Ok(need) => Ok(vec![vec![need]]),
            Err(remedy) => Err(format!("`{name}` is no requirement; {remedy}")),
        },
    }
}
