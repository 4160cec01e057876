use roomwright_core::{Finding, Severity, Splice, words};

use super::finding_at;
use crate::{
    checks::Context,
    pool::{FIELDS, Pool, Property},
};

checks! {
    UNKNOWN = Warning UnknownKey "A room has a key that the Randomizer ignores."
        "The Randomizer drops unknown keys without a word, so a misspelt `tags` or `isDropZone` changes which \
        palaces the room lands in. A key that is like no known one is only a note. `--fix` renames a slip when \
        the room lacks the right key and the value suits it.";
    REPEATED = Warning RepeatedKey "A room has one key twice."
        "Keys match whatever their letter case, and only the last value counts. Remove the other.";
}

/// The Randomizer writes this key, and ignores it on reading.
const WRITTEN_ONLY: &str = "palaceGroup";
/// Keys that the Randomizer once read, and what took their place.
const RETIRED: [(&str, &str); 1] = [("suppressValidation", "list the codes to silence in `suppressWarning`")];

pub(super) fn check(context: &Context<'_>, findings: &mut Vec<Finding>) {
    let pool = context.pool;
    for index in 0..pool.rooms().len() {
        let mut seen: [Option<&Property>; FIELDS.len()] = [None; FIELDS.len()];
        let mut unknown = Vec::new();
        for property in &pool.record(index).properties {
            let key = pool.key(property).trim();
            match FIELDS.iter().position(|field| field.key.eq_ignore_ascii_case(key)) {
                Some(field) => findings.extend(seen[field].replace(property).map(|lost| repeated(pool, index, lost))),
                None if key.eq_ignore_ascii_case(WRITTEN_ONLY) => {}
                None => unknown.push(property),
            }
        }
        for property in unknown {
            findings.push(unknown_key(pool, index, property, &mut seen));
        }
    }
}

fn repeated(pool: &Pool, index: usize, lost: &Property) -> Finding {
    let message = format!("`{}` is given again further down, so this value is lost", pool.key(lost));
    finding_at(pool, &REPEATED, index, lost.key.clone(), message).remedy("remove one of the two")
}

fn unknown_key<'a>(pool: &Pool, index: usize, property: &'a Property, seen: &mut [Option<&'a Property>]) -> Finding {
    let key = pool.key(property);
    let message = format!("the Randomizer ignores the key `{key}`");
    let finding = finding_at(pool, &UNKNOWN, index, property.key.clone(), message);
    if let Some((_, remedy)) = RETIRED.iter().find(|(retired, _)| retired.eq_ignore_ascii_case(key)) {
        return finding.remedy(format!("it is no longer read; {remedy}"));
    }
    let letters: String = key.chars().filter(|letter| letter.is_alphanumeric()).collect();
    let closest = words::closest(&letters, FIELDS.iter().map(|field| field.key).chain([WRITTEN_ONLY]));
    let Some(meant) = closest else {
        return finding.severity(Severity::Note).remedy("remove it, unless another tool reads it");
    };
    let field = FIELDS.iter().position(|field| field.key == meant);
    let finding = finding.remedy(format!("did you mean `{meant}`?"));
    match field.filter(|&field| seen[field].is_none() && suits(pool, property, field)) {
        Some(field) => {
            seen[field] = Some(property);
            let splice = Splice::new(property.key.clone(), format!("\"{meant}\""));
            finding.fix(format!("rename the key to `{meant}`"), pool.source(), [splice])
        }
        None => finding,
    }
}

/// Whether a property's value could be read under another key.
fn suits(pool: &Pool, property: &Property, field: usize) -> bool {
    let value = roomwright_core::Source::new("", &pool.source().text()[property.value.clone()]);
    roomwright_core::json::parse(&value).is_ok_and(|value| FIELDS[field].accepts(&value))
}
