//! Finds mistakes in stages, and mistakes that an edit introduced.

mod edits;
mod flags;
mod links;
mod objects;

use rayon::prelude::*;
use roomwright_core::{Check, Finding, report};

use crate::{
    flags::KnownFlags,
    model::{EntryAddress, FileForm, SectionEntry, Stages},
    patch,
};

/// Every check on stages.
pub fn all() -> Vec<&'static Check> {
    [objects::CHECKS, links::CHECKS, flags::CHECKS, edits::CHECKS, patch::problem::CHECKS].concat()
}

impl Stages {
    /// Checks the stages. The findings are in file order.
    pub fn check(&self, known: &KnownFlags) -> Vec<Finding> {
        let entrances = links::Entrances::of(self);
        let of_file = |file| [objects::check(file), links::check(&entrances, file), flags::check(file, known)];
        self.files.par_iter().flat_map_iter(|file| of_file(file).into_iter().flatten()).collect()
    }

    /// The findings that `original` does not have, plus the mistakes that show only in a comparison with it.
    pub fn check_against(&self, original: &Self, known: &KnownFlags) -> Vec<Finding> {
        let mut findings = report::only_new(self.check(known), &original.check(known));
        findings.extend(edits::check(original, self, known));
        findings
    }
}

impl SectionEntry<'_> {
    /// A finding about this entry, whose message starts with the entry's file and layer.
    fn located_finding(&self, check: &'static Check, message: String) -> Finding {
        self.finding(check, format!("in {}, {message}", self.location()))
    }

    fn finding(&self, check: &'static Check, message: impl Into<String>) -> Finding {
        let EntryAddress { layer, tag, index } = self.address;
        let offset = self.file.bzs.section(layer, tag).and_then(|own| Some(own.offset + own.range(index)?.start));
        let finding = match offset.filter(|_| self.file.stored.form != FileForm::Export) {
            Some(offset) => check.at_offset(&self.file.path(), offset, message),
            None => check.in_file(&self.file.path(), message),
        };
        (finding.subject(self.subject()).detail("stage", self.file.stage()).detail("room", self.file.room))
            .detail("layer", layer.number())
            .detail("section", tag.to_string())
            .detail("index", index)
            .detail("id", self.id())
            .detail("key", self.key())
    }
}
