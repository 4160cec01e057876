use std::collections::BTreeMap;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::{Finding, Location, Severity, Source, Span, words};

/// What to do with many findings of one code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeats {
    /// Show the first few with their source lines, list some more, and count the rest.
    Grouped,
    /// Show each with its source line.
    All,
}

const SHOWN_IN_FULL: usize = 3;
const SHOWN_IN_BRIEF: usize = 7;
/// How much of a long line is shown on each side of a finding's start.
const CONTEXT_BYTES: usize = 200;

/// Findings for a person to read, errors first, in ANSI colours.
pub fn to_terminal(findings: &[Finding], repeats: Repeats) -> String {
    let mut groups = BTreeMap::<_, Vec<&Finding>>::new();
    for finding in findings {
        groups.entry((finding.suppressed, finding.severity, finding.code())).or_default().push(finding);
    }
    let mut text = String::new();
    for ((_, _, code), group) in groups {
        let in_full = if repeats == Repeats::All { group.len() } else { SHOWN_IN_FULL.min(group.len()) };
        let (full, rest) = group.split_at(in_full);
        text.extend(full.iter().map(|finding| render(finding) + "\n\n"));
        if !rest.is_empty() {
            text += &format!("  {} more {code}:\n", rest.len());
            for finding in rest.iter().take(SHOWN_IN_BRIEF) {
                let line = format!("{}: {}", finding.file_and_line(), finding.headline());
                text += &format!("    {}\n", words::one_line(&line));
            }
            if rest.len() > SHOWN_IN_BRIEF {
                text += &format!("    and {} others; the option `all` shows each\n", rest.len() - SHOWN_IN_BRIEF);
            }
            text.push('\n');
        }
    }
    text
}

/// One line of totals: "2 errors, 1 warning; the option `fix` corrects 1".
pub fn summary(findings: &[Finding]) -> String {
    let active = || findings.iter().filter(|finding| !finding.suppressed);
    let totals = [Severity::Error, Severity::Warning, Severity::Note].into_iter().filter_map(|severity| {
        let number = active().filter(|finding| finding.severity == severity).count();
        (number > 0).then(|| words::count(number, &severity.to_string()))
    });
    let mut text = totals.collect::<Vec<_>>().join(", ");
    if text.is_empty() {
        text += "no findings";
    }
    match findings.len() - active().count() {
        0 => {}
        suppressed => text += &format!(" ({suppressed} suppressed)"),
    }
    match active().filter(|finding| finding.fix.is_some()).count() {
        0 => text,
        fixable => format!("{text}; the option `fix` corrects {fixable}"),
    }
}

fn render(finding: &Finding) -> String {
    let level = match finding.severity {
        _ if finding.suppressed => Level::NOTE.with_name("suppressed"),
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let safe = |text: &str| words::printable(text).into_owned();
    let group = Group::with_title(level.primary_title(safe(&finding.headline())).id(finding.code()));
    let group = match &finding.location {
        Location::Text(source, span) => with_excerpt(group, source, span),
        _ => group.element(Origin::path(safe(&finding.file_and_line()))),
    };
    let remedy = finding.remedy.iter().map(|remedy| Level::HELP.message(safe(remedy)));
    let fix = finding.fix.iter().map(|fix| Level::HELP.with_name("automatic fix").message(safe(&fix.title)));
    Renderer::styled().render(&[group.elements(remedy.chain(fix))])
}

/// The finding's first line alone, so that showing it costs the same in a file of any size.
fn with_excerpt<'a>(group: Group<'a>, source: &'a Source, span: &Span) -> Group<'a> {
    let (text, number) = (source.text(), source.line_of(span.start));
    let line = source.line_span(number);
    let start = text.floor_char_boundary(span.start.min(line.end).saturating_sub(CONTEXT_BYTES)).max(line.start);
    let end = text.floor_char_boundary(span.start + CONTEXT_BYTES).min(line.end);
    let within = |offset: usize| text.floor_char_boundary(offset.clamp(start, end)) - start;
    // The renderer replaces the other control characters. `¿` has as many bytes as these, so the span stays right.
    let snippet = Snippet::source(text[start..end].replace(|character| matches!(character, '\u{80}'..='\u{9f}'), "¿"))
        .line_start(number)
        .annotation(AnnotationKind::Primary.span(within(span.start)..within(span.end)));
    let path = words::one_line(&source.path().to_string_lossy()).into_owned();
    if start == line.start {
        return group.element(snippet.path(path));
    }
    // The renderer would count the column from the cut.
    group.element(Origin::path(path).line(number)).element(snippet)
}
