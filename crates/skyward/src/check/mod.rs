//! What is wrong in stages, and what an edit newly broke.

mod edits;
mod flags;
mod links;
mod objects;

use rayon::prelude::*;
use roomwright_core::{Check, Finding, report};

use crate::{Stages, flags::KnownFlags, patch};

/// Every check on stages.
pub static CHECKS: &[&Check] = &[
    &objects::DUPLICATE_SERIAL,
    &objects::MISSING_OBJN,
    &objects::POSITION_NOT_FINITE,
    &objects::UNKNOWN_SECTION,
    &links::BROKEN_INDEX,
    &links::PATH_OVERRUN,
    &links::EXIT_WITHOUT_ENTRANCE,
    &links::DUPLICATE_ENTRANCE_ID,
    &links::LAYER_OUT_OF_RANGE,
    &flags::FLAG_OUT_OF_RANGE,
    &flags::RESERVED_FLAG,
    &edits::FLAG_ALREADY_USED,
    &edits::FLAG_NO_LONGER_SET,
    &edits::FLAG_GROUP_SPLIT,
    &edits::TWIN_LEFT_BEHIND,
    &edits::OBJECT_CULLED,
    &patch::FAILED,
    &patch::NOT_APPLIED,
    &patch::DOUBTFUL,
];

impl Stages {
    /// What is wrong in the stages, file by file.
    pub fn check(&self, known: &KnownFlags) -> Vec<Finding> {
        let entrances = links::Entrances::of(self);
        let of_file = |file| [objects::check(file), links::check(&entrances, file), flags::check(file, known)];
        self.files.par_iter().flat_map_iter(|file| of_file(file).into_iter().flatten()).collect()
    }

    /// What is wrong here and was not in `original`, with the mistakes that only show as a difference.
    pub fn check_against(&self, original: &Self, known: &KnownFlags) -> Vec<Finding> {
        let mut findings = report::only_new(self.check(known), &original.check(known));
        findings.extend(edits::check(original, self, known));
        findings
    }
}
