//! The parts of the manual that must agree with the code.

use std::{
    collections::HashSet,
    env, fs, iter,
    path::{Path, PathBuf},
    process::Command,
};

use roomwright::{
    Changes, Files, checks,
    core::{
        UNREADABLE,
        testing::{self, assert_published, in_project},
    },
    formats,
    zelda2::options::OPTIONS,
};

use crate::test_dir::TestDir;

#[test]
fn the_table_of_checks_is_current() {
    let mut page = String::from(
        "# Checks\n\nEvery finding has one of these codes. `roomwright explain CODE` says why it matters and how to fix it.\n\
         Only errors change the exit status, and a finding may have another severity than is usual for its code.\n\
         This page is generated from the checks themselves.\n",
    );
    let sections =
        [("any format", vec![&UNREADABLE])].into_iter().chain(formats().map(|format| (format.noun(), format.checks())));
    for (noun, checks) in sections {
        page += &format!("\n## In {noun}\n\n| Code | Severity | Finds |\n|---|---|---|\n");
        let cell = |text: &str| text.replace('|', "\\|");
        page.extend(checks.iter().map(|check| {
            format!(
                "| `{}` | {} | {} |\n",
                check.code,
                check.severity,
                cell(&check.summary.replace("the option `", "`--"))
            )
        }));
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

fn pages() -> impl Iterator<Item = PathBuf> {
    let files = fs::read_dir(in_project("docs")).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|ending| ending == "md")).chain([in_project("README.md")])
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let anchor_of = |heading: &str| {
        heading
            .trim()
            .to_lowercase()
            .replace(' ', "-")
            .replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
    };
    let text = fs::read_to_string(page).unwrap();
    text.lines().filter(|line| line.starts_with('#')).any(|line| anchor_of(line.trim_start_matches('#')) == anchor)
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let mut links = 0;
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for target in targets.filter(|target| !target.contains("://")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_there = file.exists() && (anchor.is_empty() || has_heading(&file, anchor));
            assert!(is_there, "{} links to {target}", page.display());
            links += 1;
        }
    }
    assert!(links > 10);
}

/// The real files, by the names that the manual gives them.
const REAL_FILES: [(&str, &str); 6] = [
    ("PalaceRooms.json", "zelda2/data/PalaceRooms.json"),
    ("Zork", "adventure/data/game"),
    ("Data", "minimap/data"),
    ("stages", "skyward/data/stages"),
    ("scripts", "skyward/data/scripts"),
    ("patches.yaml", "skyward/data/patches.yaml"),
];

/// The commands of a page's `sh` blocks. Those of other blocks need a ROM, a person or the checkout.
fn commands(text: &str) -> Vec<String> {
    let blocks = text.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap().replace("\\\n", ""));
    blocks.flat_map(|block| block.lines().map(String::from).collect::<Vec<_>>()).collect()
}

#[test]
#[ignore = "needs the real files in ROOMWRIGHT_CORPUS, sh, jq and Graphviz"]
fn the_manuals_commands_work_as_shown() {
    let program = Path::new(env!("CARGO_BIN_EXE_roomwright")).parent().unwrap().to_owned();
    let search_path = env::join_paths(iter::once(program).chain(env::split_paths(&env::var_os("PATH").unwrap())));
    let (mut count, mut failures) = (0, String::new());
    for page in pages() {
        let (dir, disk) = (TestDir::new(), Files::disk());
        for (name, real) in REAL_FILES.map(|(name, real)| (name, testing::corpus_path(real))) {
            let files = if real.is_dir() { disk.walk(&real).unwrap() } else { vec![real.clone()] };
            let place = |file: &Path| -> PathBuf {
                dir.path(name).components().chain(file.strip_prefix(&real).unwrap().components()).collect()
            };
            let copies = files.iter().flat_map(|file| Changes::one(place(file), disk.read(file).unwrap()));
            copies.collect::<Changes>().commit().unwrap();
        }
        for line in commands(&fs::read_to_string(&page).unwrap()) {
            let status = line.split_once("exits with ").map_or(0, |(_, rest)| rest[..1].parse().unwrap());
            let mut shell = Command::new("sh");
            shell.args(["-ec", &line]).current_dir(dir.path("")).env("PATH", search_path.as_ref().unwrap());
            let output = shell.output().unwrap();
            if output.status.code() != Some(status) {
                let messages = String::from_utf8_lossy(&output.stderr);
                failures += &format!("{}: {line}\n{}: {messages}\n", page.display(), output.status);
            }
            count += 1;
        }
    }
    assert!(failures.is_empty() && count > 50, "of {count} commands:\n{failures}");
}

#[test]
fn every_command_has_an_example_in_its_help() {
    let dir = TestDir::new();
    let verbs = dir.verbs();
    let lacks_one = |verb: &&String| !dir.run(&format!("{verb} --help"), 0).contains("Example");
    assert_eq!((verbs.iter().find(lacks_one), verbs.len() > 20), (None, true));
}

#[test]
fn completions_and_man_pages_know_the_formats_own_flags() {
    let dir = TestDir::after("man pages");
    assert!(
        dir.read("pages/roomwright.1").contains("generate")
            && dir.read("pages/roomwright-draw.1").contains("abilities")
    );
    assert!(
        ["bash", "zsh", "fish", "powershell"]
            .iter()
            .all(|shell| dir.run(&format!("completions {shell}"), 0).contains("abilities"))
    );
}
