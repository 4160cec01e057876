//! The word list, which gives synonyms for verbs.

use roomwright_core::{Finding, Severity, Source, Span, Splice, words};
use rustc_hash::FxHashMap;

use crate::model::{
    phrases::normal,
    vocabulary::{VERBS, Verb, Vocabulary, built_in_verb},
};

roomwright_core::checks! {
    WORD_LIST = Warning WordListMistake "A line of the word list has a mistake."
        "Each line is verb:synonym,synonym,help text. A missing comma joins two fields. The original engine reads an \
        extra space as part of a synonym. A phrase belongs to the first line that has it. An unknown verb does nothing.";
}

/// A line of the word list: its verb, and the fields after the colon.
struct Line<'a> {
    verb: (&'a str, Span),
    fields: Vec<(&'a str, Span)>,
}

impl<'a> Line<'a> {
    fn read(source: &'a Source, span: Span) -> Option<Self> {
        let text =
            Some(&source.text()[span.clone()]).filter(|text| !text.trim().is_empty() && !text.starts_with('#'))?;
        let (verb, rest) = text.split_once(':').unwrap_or((text, ""));
        let mut start = span.start + verb.len() + 1;
        let field = |field: &'a str| {
            let span = start..start + field.len();
            start = span.end + 1;
            (field, span)
        };
        let fields = rest.split(',').map(field).filter(|(field, _)| !field.trim().is_empty()).collect();
        Some(Self { verb: (verb.trim(), span.start..span.start + verb.len()), fields })
    }

    fn ends_in_sentence(&self) -> bool {
        self.fields
            .last()
            .is_some_and(|(last, _)| last.trim().starts_with(char::is_uppercase) && last.trim().contains(' '))
    }
}

pub(super) fn read(source: &Source, findings: &mut Vec<Finding>) -> Vocabulary {
    let lines: Vec<Line> = source.lines().filter_map(|span| Line::read(source, span)).collect();
    // Older lists have no help field. Only the look of the lines shows which kind of list this is.
    let has_help = lines.iter().filter(|line| line.ends_in_sentence()).count() * 2 >= lines.len();
    let (mut vocabulary, mut owners) = (Vocabulary::default(), FxHashMap::<String, &str>::default());
    for Line { verb: (name, name_span), mut fields } in lines {
        let report = |span: &Span, message: String| WORD_LIST.at(source, span.clone(), message).subject(name);
        let verb = built_in_verb(&normal(name)).map(|row| row.verb()).unwrap_or_else(|| {
            let remedy = words::suggest(name, VERBS.iter().map(|row| row.name.as_str()));
            findings.push(report(&name_span, format!("unknown verb `{name}`")).remedy(remedy));
            Verb::Unknown
        });
        if let Some((help, span)) = has_help.then(|| fields.pop()).flatten() {
            let is_joint = |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
            if let Some(joint) = help.as_bytes().windows(2).position(is_joint).map(|index| index + 1) {
                let at = span.start + joint;
                let finding = report(&span, format!("a comma is probably missing after `{}`", &help[..joint]));
                findings.push(finding.fix("add the comma", source, [Splice::new(at..at, ",")]));
            }
        }
        for (phrase, span) in [(name, name_span)].into_iter().chain(fields) {
            if phrase != phrase.trim() {
                let finding = report(&span, format!("`{}` has an extra space beside it", phrase.trim()));
                findings.push(finding.fix("remove the space", source, [Splice::new(span.clone(), phrase.trim())]));
            }
            let phrase = normal(phrase);
            let owner = *owners.entry(phrase.clone()).or_insert(name);
            match built_in_verb(&phrase) {
                _ if owner != name => {
                    let finding = report(&span, format!("`{phrase}` is already a synonym of `{owner}`"));
                    findings.push(finding.remedy("remove it from one of the two lines"));
                }
                Some(row) if row.verb() != verb && row.can_be_redefined() => _ = vocabulary.added.insert(phrase, verb),
                Some(row) if row.verb() != verb => {
                    let finding = report(&span, format!("`{phrase}` keeps its built-in meaning, `{}`", row.name));
                    findings.push(finding.severity(Severity::Note));
                }
                Some(_) => {}
                None => _ = vocabulary.added.insert(phrase, verb),
            }
        }
    }
    vocabulary
}
