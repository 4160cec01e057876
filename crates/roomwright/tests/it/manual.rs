//! The parts of the manual that must agree with the code.

use std::{collections::HashSet, fs};

use roomwright::{
    checks,
    core::{
        UNREADABLE,
        corpus::{assert_published, in_project},
    },
    formats,
    zelda2::options::OPTIONS,
};

#[test]
fn the_table_of_checks_is_current() {
    let mut page = String::from(
        "# Checks\n\nEvery finding has one of these codes. `roomwright explain CODE` says why it matters and how to mend it.\n\
         Only errors change the exit status, and a finding may be graver or milder than its code's usual severity.\n\
         This page is generated from the checks themselves.\n",
    );
    let sections =
        [("any format", vec![&UNREADABLE])].into_iter().chain(formats().map(|format| (format.noun(), format.checks())));
    for (noun, checks) in sections {
        page += &format!("\n## In {noun}\n\n| Code | Severity | Finds |\n|---|---|---|\n");
        let cell = |text: &str| text.replace('|', "\\|");
        page.extend(
            checks.iter().map(|check| format!("| `{}` | {} | {} |\n", check.code, check.severity, cell(check.summary))),
        );
    }
    assert_published("docs/checks.md", &page);
}

#[test]
fn no_two_checks_share_a_code() {
    let mut seen = HashSet::new();
    let repeated: Vec<&str> =
        checks().iter().map(|check| check.code).filter(|code| !seen.insert(code.to_lowercase())).collect();
    assert_eq!(repeated, [""; 0]);
}

#[test]
fn every_option_of_generate_is_in_the_manual() {
    let page = fs::read_to_string(in_project("docs/zelda2-palaces.md")).unwrap();
    let missing: Vec<&str> =
        OPTIONS.iter().map(|option| option.name).filter(|name| !page.contains(&format!("`--{name}"))).collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let pages = fs::read_dir(in_project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages =
        pages.filter(|path| path.extension().is_some_and(|ending| ending == "md")).chain([in_project("README.md")]);
    let mut links = 0;
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.is_empty() && !target.contains("://")) {
            assert!(page.with_file_name(target).exists(), "{} links to {target}", page.display());
            links += 1;
        }
    }
    assert!(links > 10);
}

#[test]
fn completions_and_man_pages_know_the_formats_own_flags() {
    let desk = crate::desk::Desk::after("man pages");
    assert!(
        desk.read("pages/roomwright.1").contains("generate")
            && desk.read("pages/roomwright-draw.1").contains("abilities")
    );
    assert!(
        ["bash", "zsh", "fish", "powershell"]
            .iter()
            .all(|shell| desk.run(&format!("completions {shell}"), 0).contains("abilities"))
    );
}
