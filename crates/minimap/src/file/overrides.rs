//! What follows the icons: a separator, a count, and overrides.

use std::ops::Range;

use roomwright_core::{Severity, Splice, UNREADABLE, words};

use super::{
    read::{Reader, brief, is_filling},
    spelling::Slot,
};
use crate::{Cell, MAX_OVERRIDES, Override, Tile, checks::syntax::*, model::integer};

/// Reads a line as the game does: four fields, and 0 for what is no number.
pub(super) fn parse(line: &str) -> Option<Override> {
    let [key, x, y, tile] = line.splitn(5, ',').collect::<Vec<_>>()[..] else { return None };
    let number = |field| integer(field).unwrap_or_default();
    Some(Override { key: key.into(), cell: Cell::new(number(x), number(y)), tile: Tile(number(tile)) })
}

pub(super) fn line(rule: &Override) -> String {
    format!("{},{},{}", rule.key, rule.cell, rule.tile.0)
}

/// Whether a line can only have been meant as an override: it is no row of icons, and no comment.
pub(super) fn looks_like_override(line: &str) -> bool {
    let [key, x, y, tile] = without_final_commas(line).splitn(5, ',').collect::<Vec<_>>()[..] else { return false };
    !is_filling(key)
        && key.split('.').next().and_then(integer).is_none()
        && [x, y, tile].into_iter().all(|field| integer(field).is_some())
        && integer(tile) != Some(0)
}

fn without_final_commas(line: &str) -> &str {
    line.trim_end_matches([',', ' ', '\t'])
}

/// The overrides that were meant, including those that the game loses.
pub(super) fn read(reader: &mut Reader<'_>) -> Vec<Override> {
    let separator = reader.next;
    let declared = reader.line(separator + 1).and_then(integer).map_or(0, |count| count.max(0) as usize);
    let mut lines = Vec::new();
    if declared > 0 {
        reader.next += 2;
        while let Some(line) = reader.line(reader.next).filter(|_| lines.len() < declared) {
            if is_filling(line) && parse(line).is_none() {
                reader.skip_stray("an override, and crashes when the inventory opens");
            } else {
                lines.push(reader.next);
                reader.next += 1;
            }
        }
    }
    let counted = lines.len();
    lines.extend((reader.next..reader.lines.len()).filter(|&line| reader.line(line).is_some_and(looks_like_override)));
    if lines.len() > MAX_OVERRIDES {
        let message = format!("there are more than {MAX_OVERRIDES} overrides, the limit");
        reader.fail(reader.fault(&UNREADABLE, lines[MAX_OVERRIDES], message));
        return Vec::new();
    }
    let is_blank = |line: usize| reader.line(line).is_some_and(|text| text.trim().is_empty());
    let has_text_between =
        lines.windows(2).skip(counted.saturating_sub(1)).any(|pair| !(pair[0] + 1..pair[1]).all(is_blank));
    if has_text_between {
        // A higher count would take that text for overrides.
        let message = format!("the game loses {}", words::count(lines.len() - counted, "override"));
        let remedy = "after the icons leave one blank line, the count, and the overrides with nothing between them";
        reader.faults.push(reader.fault(&OVERRIDE_COUNT, lines[counted], message).remedy(remedy));
    } else if declared > 0 && lines.len() != declared {
        wrong_count(reader, separator + 1, declared, lines.len());
    } else if lines.len() > counted {
        misplaced_count(reader, separator..lines[0], lines.len());
    }
    keep_other_lines(reader, separator, &lines);
    lines.iter().enumerate().filter_map(|(index, &line)| one(reader, index, line, index < counted)).collect()
}

fn wrong_count(reader: &mut Reader<'_>, line: usize, declared: usize, given: usize) {
    let stated = format!("the count is {declared} for {}", words::count(given, "override"));
    let (title, splice) = (format!("change the count to {given}"), Splice::new(reader.span(line), given.to_string()));
    if declared > given {
        reader.mend(reader.fault(&OVERRIDE_COUNT, line, format!("{stated}, which crashes the game")), title, splice);
    } else {
        let fault = reader.fault(&OVERRIDE_COUNT, line, format!("{stated}, so the game loses the rest"));
        reader.faults.push(fault.fix(title, reader.source, [splice]));
    }
}

/// The game finds no count. `lead` is the lines between the icons and the first override.
fn misplaced_count(reader: &mut Reader<'_>, lead: Range<usize>, given: usize) {
    let texts: Vec<&str> = lead.clone().filter_map(|line| reader.line(line)).collect();
    let has_count = texts.last().is_some_and(|last| integer(last).is_some());
    let (check, cause, title) = match texts[..] {
        [_] if has_count => {
            (&MISSING_SEPARATOR, "no line separates the count from the icons".into(), "insert a blank line")
        }
        [] | [_] => (&OVERRIDE_COUNT, "the count is missing".into(), "insert the count"),
        [_, count] if count.trim().is_empty() => (&OVERRIDE_COUNT, "the count is blank".into(), "write the count"),
        [_, count] => (&OVERRIDE_COUNT, format!("the count is `{}`", brief(count)), "correct the count"),
        _ => (&STRAY_LINE, "more than one line separates the count from the icons".into(), "leave one blank line"),
    };
    let message = format!("{cause}, so the game loses {}", words::count(given, "override"));
    let mut fault = reader.fault(check, lead.start + usize::from(texts.len() > 1), message);
    // Surplus rows of icons are not ours to drop.
    if texts.iter().all(|text| !text.contains(',')) {
        let separator = texts.first().filter(|text| integer(text).is_none()).unwrap_or(&"");
        let text = [separator, given.to_string().as_str(), ""].join(reader.source.newline());
        fault = fault.fix(
            title,
            reader.source,
            [Splice::new(reader.start_of(lead.start)..reader.start_of(lead.end), text)],
        );
    } else {
        fault = fault.remedy("leave as many rows of icons as the height, then one blank line, then the count");
    }
    reader.faults.push(fault);
}

/// Records the lines around the overrides, and reports icons among them.
fn keep_other_lines(reader: &mut Reader<'_>, separator: usize, lines: &[usize]) {
    let joined = |reader: &Reader<'_>, range: Range<usize>| -> String {
        range.filter_map(|line| reader.line(line)).flat_map(|line| [line, "\n"]).collect()
    };
    let gap = reader.line(separator).filter(|gap| integer(gap).is_none() && !gap.contains(',')).unwrap_or_default();
    reader.spelling.keep(Slot::Separator(1), gap, "");
    let mut from = separator;
    for (index, &line) in lines.iter().enumerate() {
        let usual = if index == 0 { format!("{gap}\n{}\n", lines.len()) } else { String::new() };
        reader.spelling.keep(Slot::Before(index, lines.len()), &joined(reader, from..line), &usual);
        from = line + 1;
    }
    if lines.is_empty() {
        let has_count =
            reader.line(separator + 1).is_some_and(|line| line.trim().is_empty() || integer(line).is_some());
        from += if has_count { 2 } else { usize::from(reader.line(separator) == Some(gap)) };
        if reader.line(separator).is_some() {
            reader.spelling.keep_always(Slot::Before(0, 0), joined(reader, separator..from));
        }
    }
    reader.spelling.keep(Slot::Rest, &joined(reader, from..reader.lines.len()), "");
    let is_text = |line: &str| !is_filling(line) && line.contains(',');
    let mut ignored = (separator..reader.lines.len()).filter(|line| lines.binary_search(line).is_err());
    if let Some(line) = ignored.find(|&line| reader.line(line).is_some_and(is_text)) {
        let text = reader.line(line).unwrap_or_default();
        let fault = reader.fault(&IGNORED_TEXT, line, format!("the game never reads `{}`", brief(text)));
        let holds_nothing = text.split(',').all(|field| matches!(field.trim(), "" | "0"));
        let fault = if holds_nothing { fault.severity(Severity::Note) } else { fault };
        reader.faults.push(fault.remedy("check the height and the count of overrides, or remove the line"));
    }
}

fn one(reader: &mut Reader<'_>, index: usize, number: usize, counted: bool) -> Option<Override> {
    let (text, span) = (reader.line(number)?, reader.span(number));
    reader.places.overrides.push(span.clone());
    if let Some(rule) = parse(text) {
        let mut fields = ["x", "y", "tile"].into_iter().zip(text.split(',').skip(1));
        if let Some((name, field)) = fields.find(|(_, field)| integer(field).is_none()) {
            let message = format!("the override's {name} is `{}`, which the game reads as 0", brief(field));
            let fault = reader.fault(&BAD_OVERRIDE, number, message).subject(rule.cell.to_string());
            reader.faults.push(fault.remedy("write KEY,X,Y,TILE with whole numbers"));
        }
        reader.spelling.keep(Slot::Override(index), text, &line(&rule));
        return Some(rule);
    }
    let outcome = if counted { "crashes the game" } else { "would crash the game" };
    let fault = |problem: String| {
        reader.fault(&BAD_OVERRIDE, number, format!("the override {problem}, which {outcome} when the inventory opens"))
    };
    let trimmed = without_final_commas(text);
    let rule = parse(trimmed);
    match &rule {
        Some(rule) => {
            let fault = fault("ends in a comma".into()).subject(rule.cell.to_string());
            reader.mend(fault, "remove the comma", Splice::new(span.start + trimmed.len()..span.end, ""));
        }
        None => {
            let fault = fault(format!("has {} instead of 4", words::count(text.split(',').count(), "field")));
            reader.fail(fault.remedy("write KEY,X,Y,TILE"));
        }
    }
    rule
}
