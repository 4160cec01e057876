//! Showing, comparing and fixing findings.

use roomwright_core::{
    Check, Finding, Severity, Source, Splice,
    report::{self, Repeats},
};

static SLIP: Check = Check { code: "Slip", severity: Severity::Warning, summary: "A slip.", explanation: "Mend it." };

fn slips(source: &Source) -> Vec<Finding> {
    source.lines().map(|line| SLIP.at(source, line.clone(), "a slip").subject(&source.text()[line])).collect()
}

#[test]
fn many_findings_of_one_code_do_not_bury_the_rest() {
    let findings = slips(&Source::new("file", "same\n".repeat(465)));
    let text = report::to_terminal(&findings, Repeats::Grouped);
    assert!(text.lines().count() < 40 && text.contains("462 more Slip"), "{text}");
    assert_eq!(report::summary(&findings), "465 warnings");
}

#[test]
fn only_new_findings_are_kept_wherever_the_old_ones_have_moved() {
    let new = report::only_new(slips(&Source::new("new", "b\na\nc\na\n")), &slips(&Source::new("old", "a\nb\n")));
    assert_eq!(
        new.iter().map(|finding| (finding.subject.as_str(), finding.line())).collect::<Vec<_>>(),
        [("c", Some(3)), ("a", Some(4))]
    );
}

#[test]
fn of_two_fixes_to_the_same_text_only_the_first_is_made() {
    let source = Source::new("file", "one two three");
    let fix = |span: std::ops::Range<usize>, text| {
        SLIP.at(&source, span.clone(), "a slip").fix("mend", &source, [Splice::new(span, text)])
    };
    let findings = [fix(8..13, "3"), fix(0..3, "1"), fix(2..9, "?")];
    let (changes, mended) = report::apply_fixes(&findings);
    assert_eq!((changes.get("file"), mended.len()), (Some(&b"1 two 3"[..]), 2));
}

#[test]
fn a_name_cannot_steer_a_terminal_or_a_workflow() {
    let source = Source::new("a,b", "\u{1b}]0;title\u{7}é");
    let finding = SLIP.at(&source, 0..source.text().len(), "100%\n::error::x").subject(source.text());
    assert!(!report::to_terminal(std::slice::from_ref(&finding), Repeats::All).contains("\u{1b}]"));
    assert_eq!(
        report::github_annotation(&finding),
        "::warning file=a%2Cb,line=1,title=Slip::\\u{1b}]0;title\\u{7}é: 100%25%0A::error::x"
    );
}

#[test]
fn a_place_far_into_a_long_line_gets_no_wrong_column() {
    let source = Source::new("file", "x".repeat(1000));
    let shown = |at: usize| report::to_terminal(&[SLIP.at(&source, at..at + 1, "a slip")], Repeats::All);
    assert!(shown(100).contains("file:1:101"));
    assert!(shown(700).contains("file:1") && !shown(700).contains("file:1:"), "{}", shown(700));
}
