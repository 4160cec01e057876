use std::path::Path;

use proptest::test_runner::{Config, RngSeed};
use roomwright_core::{
    Changes, Files, Filter, Finding, Format, Input, OnConflict, Result, Row, Source, Verbs, arguments,
};
use roomwright_skyward::{
    Actors, Bzs, StageFormat, Stages,
    bzs::Layer,
    flags::{CrossReference, FlagKind, FlagScope},
    patch::{Options, Patch, PatchList, PatchOutcome},
    text,
};
use serde_json::Value;

pub const CLEAN: [&str; 0] = [];
pub const MEADOW: &str = "example/Stage/Meadow/Meadow_stg_l0.arc.LZ";

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// A file's bytes, from what an export has under `sections`.
pub fn bzs(sections: &str) -> Vec<u8> {
    let yaml = format!("{{format: roomwright-stage, version: 1, sections: {{{sections}}}}}");
    text::build(&Source::new("test.yaml", yaml), &Actors::built_in()).unwrap().to_bytes()
}

pub fn meadow_room() -> Vec<u8> {
    let source = Source::new("room.yaml", include_str!("../../data/example/Meadow_r00.bzs.yaml"));
    text::build(&source, &Actors::built_in()).unwrap().to_bytes()
}

/// Numbers a file's objects as the game's tools do: the root, then layer 0, then each other layer after those.
pub fn renumber(bzs: &mut Bzs) {
    let mut next = 0;
    let mut shared = 0;
    for layer in std::iter::once(Layer::Root).chain((0..29).map(Layer::Number)) {
        next = if layer.is_always_loaded() { next } else { shared };
        let sections = bzs.table(layer).sections().iter().filter(|section| section.tag().holds_objects());
        let mut objects: Vec<_> = sections.flat_map(|own| (0..own.len()).map(|index| (own.tag(), index))).collect();
        let id_at = |bytes: &[u8]| bytes.len() - 10;
        let id = |bytes: &[u8]| u16::from_be_bytes([bytes[id_at(bytes)], bytes[id_at(bytes) + 1]]);
        objects.sort_by_key(|&(tag, index)| id(bzs.section(layer, tag).unwrap().entry(index).unwrap()) & 0x3FF);
        for (tag, index) in objects {
            let bytes = bzs.table_mut(layer).get_mut(tag).unwrap().entry_mut(index).unwrap();
            if id(bytes) & 0x3FF != 0x3FF {
                let (at, new) = (id_at(bytes), id(bytes) & !0x3FF | next);
                bytes[at..at + 2].copy_from_slice(&new.to_be_bytes());
                next += 1;
            }
        }
        shared = if layer.is_always_loaded() { next } else { shared };
    }
}

/// Stages in memory, and the verbs on them. Conditions and arguments are separated by `&`.
#[derive(Clone)]
pub struct Bench {
    pub files: Files,
    pub path: String,
    pub options: Vec<(String, String)>,
}

impl Bench {
    pub fn at(files: Files, path: impl AsRef<Path>) -> Self {
        Self { files, path: path.as_ref().to_str().unwrap().into(), options: Vec::new() }
    }

    pub fn example() -> Self {
        let mut files = Files::memory();
        files.apply(&StageFormat.example(Path::new("example")).unwrap());
        Self::at(files, "example/Stage")
    }

    /// One room of the stage `Test`.
    pub fn room(sections: &str) -> Self {
        Self::at(Files::memory().with("Test_r00.bzs", bzs(sections)), "Test_r00.bzs")
    }

    pub fn with(mut self, option: &str, value: &str) -> Self {
        self.options.push((option.into(), value.into()));
        self
    }

    /// Gives an option a file of this text.
    pub fn with_file(mut self, option: &str, text: &str) -> Self {
        self.files = self.files.with(option, text);
        self.with(option, option)
    }

    pub fn input(&self) -> Input<StageFormat> {
        let options = arguments::parse_options(self.options.iter().map(|(name, value)| (&**name, &**value)));
        Input::new(&self.files, &self.path).with_options(options.unwrap())
    }

    pub fn export(&self, out: &str) -> Result<Changes> {
        StageFormat::export(&self.input(), out.as_ref())
    }

    pub fn build(&self, out: &str) -> Result<Changes> {
        StageFormat::build(&self.input(), out.as_ref(), OnConflict::Refuse)
    }

    pub fn stages(&self) -> Stages {
        self.input().model().unwrap().clone()
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.files.read(self.path.as_ref()).unwrap()
    }

    pub fn after(&self, changes: &Changes) -> Self {
        let mut changed = self.clone();
        changed.files.apply(changes);
        changed
    }

    /// Like [`after`](Self::after), but refuses what a commit would refuse.
    pub fn committed(&self, changes: Result<Changes>) -> Result<Self> {
        changes.and_then(|changes| self.files.check_changes(&changes).map(|()| self.after(&changes)))
    }

    /// The same files and options, at another path.
    pub fn to(&self, path: &str) -> Self {
        Self { path: path.into(), ..self.clone() }
    }

    /// After a person has replaced some text in a file.
    pub fn rewritten(&self, path: &str, from: &str, to: &str) -> Self {
        let source = self.files.text(path.as_ref()).unwrap();
        assert!(source.text().contains(from), "{}", source.text());
        Self { files: self.files.clone().with(path, source.encode(&source.text().replace(from, to))), ..self.clone() }
    }

    pub fn list(&self, conditions: &str) -> Vec<Row> {
        StageFormat::list(&self.input(), &filter(conditions)).unwrap().rows
    }

    /// One field of each selected row.
    pub fn column(&self, conditions: &str, field: &str) -> Value {
        self.list(conditions).iter().map(|row| row[field].clone()).collect()
    }

    pub fn set(&self, conditions: &str, assignments: &str) -> Result<Self> {
        let assignments: Vec<_> = parts(assignments).map(|part| part.parse().unwrap()).collect();
        Ok(self.after(&StageFormat::set(&self.input(), &filter(conditions), &assignments)?))
    }

    pub fn edit(&self, conditions: &str, operation: &str, arguments: &str) -> Result<Self> {
        let words: Vec<&str> = [operation].into_iter().chain(parts(arguments)).collect();
        Ok(self.after(&StageFormat::edit(&self.input(), &arguments::parse_operation(&words)?, &filter(conditions))?))
    }

    pub fn with_flags<T>(&self, ask: impl FnOnce(&CrossReference, &Stages) -> T) -> T {
        let (stages, known) = (self.stages(), StageFormat::known_flags(&self.input()).unwrap());
        ask(&CrossReference::new(&stages, &known), &stages)
    }

    pub fn unused(&self, place: &str, kind: FlagKind) -> Result<Vec<u16>> {
        let (stages, known) = (self.stages(), StageFormat::known_flags(&self.input())?);
        let unused = CrossReference::new(&stages, &known).unused(&FlagScope::parse(place, &stages)?, &[kind])?;
        Ok(unused.iter().map(|own| own.flag.number).collect())
    }

    pub fn check(&self) -> Vec<String> {
        verdicts(&StageFormat::check(&self.input()).unwrap())
    }

    pub fn check_against(&self, original: &Self) -> Vec<String> {
        verdicts(&StageFormat::check_against(&self.input(), &original.input()).unwrap())
    }

    pub fn diff(&self, new: &Self) -> String {
        StageFormat::diff(&self.input(), &new.input(), &filter("")).unwrap().iter().map(ToString::to_string).collect()
    }

    pub fn patch_with(&self, list: &str, options: Options, written_for: Option<&Self>) -> Result<PatchOutcome> {
        let (list, written_for) = (PatchList::read(&Source::new("patches.yaml", list))?, written_for.map(Self::stages));
        Patch { written_for: written_for.as_ref(), ..Patch::new(&list, options) }.apply(&self.files, self.stages())
    }

    /// The stages after a list, or why not.
    pub fn patch(&self, list: &str) -> Result<Self, String> {
        self.outcome(self.patch_with(list, Options::all(true), None))
    }

    pub fn outcome(&self, outcome: Result<PatchOutcome>) -> Result<Self, String> {
        let outcome = outcome.map_err(|error| error.to_string())?;
        let errors = outcome.findings.iter().filter(|finding| finding.is_error()).map(ToString::to_string);
        outcome.changes.map(|changes| self.after(&changes)).ok_or(errors.collect())
    }
}

fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split('&').filter(|part| !part.is_empty())
}

pub fn filter(conditions: &str) -> Filter {
    Filter::parse(parts(conditions)).unwrap()
}

/// Each finding as "error Code Subject".
pub fn verdicts(findings: &[Finding]) -> Vec<String> {
    findings.iter().map(|finding| format!("{} {} {}", finding.severity, finding.code(), finding.subject)).collect()
}

#[track_caller]
pub fn assert_fails<T, E: ToString>(result: Result<T, E>, wanted: &str) {
    let message = result.err().expect("it should fail").to_string();
    assert!(message.contains(wanted), "`{message}` should say `{wanted}`");
}

/// Every object's place and fields, but for its id and index, in sorted order.
pub fn objects_without_serials(bench: &Bench) -> Vec<String> {
    let line = |mut row: Row| {
        row.retain(|column, _| !["id", "serial", "index"].contains(&column.as_str()));
        Value::Object(row).to_string()
    };
    let mut objects: Vec<String> = bench.list("").into_iter().map(line).collect();
    objects.sort();
    objects
}
