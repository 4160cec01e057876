use roomwright_core::{
    Finding, Source, Span, Splice,
    json::extensions::{self, Extension},
    json::splice::one_line,
};
use serde::de::IgnoredAny;
use serde_json::Value;

use super::finding_at;
use crate::pool::{
    checks::CheckContext,
    file::HEX_KEYS,
    model::{Need, Room},
};

roomwright_core::checks! {
    REFUSED = Error RefusedByRandomizer "Roomwright reads this JSON, but the Randomizer does not."
        "The Randomizer fails on comments, trailing commas, no-break spaces outside quotes, requirement names that \
        are not in capitals, spaces in hexadecimal, the old group name `V4_4`, and null in place of a value that it \
        needs; it ignores a key that has spaces around it. The automatic fix rewrites all of these except comments, \
        because their text would be lost.";
}

/// Keys that cannot be null, and what we take null for.
const NEVER_NULL: [(&str, &str); 4] =
    [("name", "\"\""), ("group", "\"VANILLA\""), ("requirements", "[]"), ("suppressWarning", "[]")];
/// Keys for which only null means "none".
const NEVER_EMPTY: [&str; 2] = ["linkedRoomName", "mirrorSideviewData"];

pub(super) fn check(context: &CheckContext<'_>, findings: &mut Vec<Finding>) {
    let (pool, source) = (context.pool, context.pool.source());
    if serde_json::from_str::<IgnoredAny>(source.text()).is_err() {
        findings.extend(refused_syntax(source));
    }
    for (index, room) in pool.rooms().iter().enumerate().filter(|&(index, _)| context.readable[index]) {
        for property in &pool.record_span(index).properties {
            let key = pool.key(property);
            let mut refuse = |span: &Span, message, text: String| {
                let finding = finding_at(pool, &REFUSED, index, span.clone(), message).remedy(format!("write {text}"));
                findings.push(finding.fix(format!("write {text}"), source, [Splice::new(span.clone(), text)]));
            };
            if key.trim().len() != key.len() {
                let message =
                    format!("the Randomizer ignores the key `{}`, because it has spaces around it", key.trim());
                refuse(&property.key, message, format!("\"{}\"", key.trim()));
            }
            if let Some((what, accepted)) = refused_value(room, key, &source.text()[property.value.clone()]) {
                refuse(&property.value, format!("the Randomizer cannot read {what} in `{key}`"), accepted);
            }
        }
    }
}

/// What keeps a text that Roomwright reads from being strict JSON.
fn refused_syntax(source: &Source) -> Vec<Finding> {
    let (mut findings, mut spaces) = (Vec::new(), Vec::new());
    for (span, extension) in extensions::find(source) {
        let refuse = |what| REFUSED.at(source, span.clone(), format!("the Randomizer cannot read a pool with {what}"));
        match extension {
            Extension::Comment => findings.push(
                refuse("a comment")
                    .remedy("remove it, or keep its text under a key such as \"note\", which the Randomizer ignores"),
            ),
            Extension::TrailingComma => findings.push(refuse("a trailing comma").remedy("remove the comma").fix(
                "remove the comma",
                source,
                [Splice::new(span, "")],
            )),
            Extension::UnusualSpace => spaces.push(Splice::new(span, " ")),
        }
    }
    if let Some(first) = spaces.first() {
        let message =
            format!("the Randomizer cannot read no-break spaces and similar characters; found {}", spaces.len());
        let finding = REFUSED.at(source, first.span.clone(), message).remedy("write plain spaces");
        findings.push(finding.fix("write plain spaces", source, spaces));
    }
    findings
}

/// What the Randomizer refuses in a value, and the same value as it accepts it.
fn refused_value(room: &Room, key: &str, text: &str) -> Option<(&'static str, String)> {
    let is = |other: &str| key.eq_ignore_ascii_case(other);
    let string = || serde_json::from_str::<String>(text).ok();
    if text == "null" {
        NEVER_NULL.iter().find(|(key, _)| is(key)).map(|(_, instead)| ("null", (*instead).into()))
    } else if NEVER_EMPTY.into_iter().any(is) && string()?.trim().is_empty() {
        Some(("empty text", "null".into()))
    } else if HEX_KEYS.into_iter().any(is) && text.contains([' ', '\t', '\\']) {
        let spaced = string()?;
        let digits: String = spaced.split_ascii_whitespace().collect();
        (digits != spaced).then(|| ("spaces", format!("\"{digits}\"")))
    } else if is("group") && text.contains("_4") {
        Some(("the old name `V4_4`", format!("\"{}\"", room.group)))
    } else if is("requirements") && has_name_in_lower_case(text) {
        let value: Value = serde_json::to_value(&room.requirements).ok()?;
        Some(("names that are not in capitals", one_line(&value)))
    } else {
        None
    }
}

fn has_name_in_lower_case(list: &str) -> bool {
    let names = list.split('"').skip(1).step_by(2);
    names.map(str::trim).any(|name| name.parse::<Need>().is_ok_and(|need| need.name() != name))
}
