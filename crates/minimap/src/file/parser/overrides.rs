//! What follows the icons: a separator, a count, and overrides.

use std::ops::Range;

use roomwright_core::{Severity, Splice, UNREADABLE, words};

use super::{
    Parser,
    checks::{BAD_OVERRIDE, IGNORED_TEXT, MISSING_SEPARATOR, OVERRIDE_COUNT, STRAY_LINE},
    shorten,
};
use crate::{
    file::{
        formatting::TextPart,
        lines::{is_blank_or_comment, looks_like_override, override_line, parse_override, without_final_commas},
    },
    model::{MAX_OVERRIDES, Override, parse_integer},
};

/// Reads all overrides, including those that the game ignores.
pub(super) fn read(parser: &mut Parser<'_>) -> Vec<Override> {
    let separator = parser.next;
    let declared = parser.line(separator + 1).and_then(parse_integer).map_or(0, |count| count.max(0) as usize);
    let mut lines = Vec::new();
    if declared > 0 {
        parser.next += 2;
        while let Some(line) = parser.line(parser.next).filter(|_| lines.len() < declared) {
            if is_blank_or_comment(line) && parse_override(line).is_none() {
                parser.skip_stray("an override, and crashes when the inventory opens");
            } else {
                lines.push(parser.next);
                parser.next += 1;
            }
        }
    }
    let counted = lines.len();
    lines.extend((parser.next..parser.lines.len()).filter(|&line| parser.line(line).is_some_and(looks_like_override)));
    if lines.len() > MAX_OVERRIDES {
        let message = format!("there are more than {MAX_OVERRIDES} overrides, the limit");
        parser.fail(parser.finding(&UNREADABLE, lines[MAX_OVERRIDES], message));
        return Vec::new();
    }
    let is_blank = |line: usize| parser.line(line).is_some_and(|text| text.trim().is_empty());
    let has_text_between =
        lines.windows(2).skip(counted.saturating_sub(1)).any(|pair| !(pair[0] + 1..pair[1]).all(is_blank));
    if has_text_between {
        // A higher count would take that text for overrides.
        let message = format!("the game ignores {}", words::count(lines.len() - counted, "override"));
        let remedy = "after the icons write one blank line, the count, then the overrides with no other lines between";
        parser.findings.push(parser.finding(&OVERRIDE_COUNT, lines[counted], message).remedy(remedy));
    } else if declared > 0 && lines.len() != declared {
        wrong_count(parser, separator + 1, declared, lines.len());
    } else if lines.len() > counted {
        misplaced_count(parser, separator..lines[0], lines.len());
    }
    keep_other_lines(parser, separator, &lines);
    lines.iter().enumerate().filter_map(|(index, &line)| read_line(parser, index, line, index < counted)).collect()
}

fn wrong_count(parser: &mut Parser<'_>, line: usize, declared: usize, given: usize) {
    let stated = format!("the override count is {declared} for {}", words::count(given, "override"));
    let (title, splice) = (format!("change the count to {given}"), Splice::new(parser.span(line), given.to_string()));
    if declared > given {
        parser.repair(
            parser.finding(&OVERRIDE_COUNT, line, format!("{stated}, which crashes the game")),
            title,
            splice,
        );
    } else {
        let finding = parser.finding(&OVERRIDE_COUNT, line, format!("{stated}, so the game ignores the rest"));
        parser.findings.push(finding.fix(title, parser.source, [splice]));
    }
}

/// The game finds no count. `lead` is the lines between the icons and the first override.
fn misplaced_count(parser: &mut Parser<'_>, lead: Range<usize>, given: usize) {
    let texts: Vec<&str> = lead.clone().filter_map(|line| parser.line(line)).collect();
    let has_count = texts.last().is_some_and(|last| parse_integer(last).is_some());
    let (check, cause, title) = match texts[..] {
        [_] if has_count => {
            (&MISSING_SEPARATOR, "no line separates the override count from the icons".into(), "insert a blank line")
        }
        [] | [_] => (&OVERRIDE_COUNT, "the override count is missing".into(), "insert the count"),
        [_, count] if count.trim().is_empty() => {
            (&OVERRIDE_COUNT, "the override count is blank".into(), "write the count")
        }
        [_, count] => (&OVERRIDE_COUNT, format!("the override count is `{}`", shorten(count)), "correct the count"),
        _ => (
            &STRAY_LINE,
            "more than one line separates the override count from the icons".into(),
            "leave one blank line",
        ),
    };
    let message = format!("{cause}, so the game ignores {}", words::count(given, "override"));
    let mut finding = parser.finding(check, lead.start + usize::from(texts.len() > 1), message);
    // Extra rows of icons may be wanted, so no fix removes them.
    if texts.iter().all(|text| !text.contains(',')) {
        let separator = texts.first().filter(|text| parse_integer(text).is_none()).unwrap_or(&"");
        let text = [separator, given.to_string().as_str(), ""].join(parser.source.newline());
        finding = finding.fix(
            title,
            parser.source,
            [Splice::new(parser.start_of(lead.start)..parser.start_of(lead.end), text)],
        );
    } else {
        finding = finding.remedy("leave as many rows of icons as the height, then one blank line, then the count");
    }
    parser.findings.push(finding);
}

/// Records the lines around the overrides, and reports icons among them.
fn keep_other_lines(parser: &mut Parser<'_>, separator: usize, lines: &[usize]) {
    let joined = |parser: &Parser<'_>, range: Range<usize>| -> String {
        range.filter_map(|line| parser.line(line)).flat_map(|line| [line, "\n"]).collect()
    };
    let gap =
        parser.line(separator).filter(|gap| parse_integer(gap).is_none() && !gap.contains(',')).unwrap_or_default();
    parser.formatting.keep(TextPart::Separator(1), gap, "");
    let mut from = separator;
    for (index, &line) in lines.iter().enumerate() {
        let usual = if index == 0 { format!("{gap}\n{}\n", lines.len()) } else { String::new() };
        parser.formatting.keep(TextPart::Before(index, lines.len()), &joined(parser, from..line), &usual);
        from = line + 1;
    }
    if lines.is_empty() {
        let has_count =
            parser.line(separator + 1).is_some_and(|line| line.trim().is_empty() || parse_integer(line).is_some());
        from += if has_count { 2 } else { usize::from(parser.line(separator) == Some(gap)) };
        if parser.line(separator).is_some() {
            parser.formatting.keep_always(TextPart::Before(0, 0), joined(parser, separator..from));
        }
    }
    parser.formatting.keep(TextPart::Rest, &joined(parser, from..parser.lines.len()), "");
    let is_text = |line: &str| !is_blank_or_comment(line) && line.contains(',');
    let mut ignored = (separator..parser.lines.len()).filter(|line| lines.binary_search(line).is_err());
    if let Some(line) = ignored.find(|&line| parser.line(line).is_some_and(is_text)) {
        let text = parser.line(line).unwrap_or_default();
        let finding = parser.finding(&IGNORED_TEXT, line, format!("the game never reads `{}`", shorten(text)));
        let holds_nothing = text.split(',').all(|field| matches!(field.trim(), "" | "0"));
        let finding = if holds_nothing { finding.severity(Severity::Note) } else { finding };
        parser.findings.push(finding.remedy("check the height and the count of overrides, or remove the line"));
    }
}

fn read_line(parser: &mut Parser<'_>, index: usize, number: usize, counted: bool) -> Option<Override> {
    let (text, span) = (parser.line(number)?, parser.span(number));
    parser.spans.overrides.push(span.clone());
    if let Some(rule) = parse_override(text) {
        let mut fields = ["x", "y", "tile"].into_iter().zip(text.split(',').skip(1));
        if let Some((name, field)) = fields.find(|(_, field)| parse_integer(field).is_none()) {
            let message = format!("the override's {name} is `{}`, which the game reads as 0", shorten(field));
            let finding = parser.finding(&BAD_OVERRIDE, number, message).subject(rule.cell.to_string());
            parser.findings.push(finding.remedy("write KEY,X,Y,TILE with whole numbers"));
        }
        parser.formatting.keep(TextPart::Override(index), text, &override_line(&rule));
        return Some(rule);
    }
    let outcome = if counted { "crashes the game" } else { "would crash the game" };
    let finding = |problem: String| {
        parser.finding(
            &BAD_OVERRIDE,
            number,
            format!("the override {problem}, which {outcome} when the inventory opens"),
        )
    };
    let trimmed = without_final_commas(text);
    let rule = parse_override(trimmed);
    match &rule {
        Some(rule) => {
            let finding = finding("ends in a comma".into()).subject(rule.cell.to_string());
            parser.repair(finding, "remove the comma", Splice::new(span.start + trimmed.len()..span.end, ""));
        }
        None => {
            let finding = finding(format!("has {} instead of 4", words::count(text.split(',').count(), "field")));
            parser.fail(finding.remedy("write KEY,X,Y,TILE"));
        }
    }
    rule
}
