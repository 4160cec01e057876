//! Finds mistakes in stages, and mistakes that an edit introduced.

mod actors;
mod copies;
mod edits;
mod flag_edits;
mod flags;
mod links;
mod objects;
mod versions;

use rayon::prelude::*;
use roomwright_core::{Check, Finding, report};

use crate::{
    flags::KnownFlags,
    model::{EntryAddress, FileForm, SectionEntry, Stages},
    patch,
};

/// Every check on stages.
pub fn all() -> Vec<&'static Check> {
    [
        objects::CHECKS,
        actors::CHECKS,
        links::CHECKS,
        flags::CHECKS,
        flag_edits::CHECKS,
        edits::CHECKS,
        patch::problem::CHECKS,
    ]
    .concat()
}

impl Stages {
    /// Checks the stages. The findings are in file order.
    pub fn check(&self, known: &KnownFlags) -> Vec<Finding> {
        let entrances = links::Entrances::of(self);
        let with_stage_file = self.by_stage().flat_map(|files| {
            let stage_file = files.iter().find(|file| file.is_stage_file());
            files.iter().map(move |file| (file, stage_file))
        });
        let of_file = |(file, stage_file)| {
            [
                objects::check(file),
                actors::check(file, stage_file),
                links::check(&entrances, file),
                flags::check(file, known),
            ]
        };
        with_stage_file
            .collect::<Vec<_>>()
            .into_par_iter()
            .flat_map_iter(|files| of_file(files).into_iter().flatten())
            .collect()
    }

    /// The findings that `original` does not have, plus the mistakes that show only in a comparison with it.
    pub fn check_against(&self, original: &Self, known: &KnownFlags) -> Vec<Finding> {
        let mut findings = report::only_new(self.check(known), &original.check(known));
        let versions = versions::Versions::new(original, self, known);
        findings.extend(flag_edits::check(&versions));
        findings.extend(edits::check(&versions));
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
