use roomwright_core::{Check, Finding, Severity};

use crate::{StageFile, flags::KnownFlags, game};

pub static FLAG_OUT_OF_RANGE: Check = Check {
    code: "FlagOutOfRange",
    severity: Severity::Error,
    summary: "A field names a flag past the last of its kind.",
    explanation: "A story flag's field holds numbers up to 2046, but the game has flags only up to 1200, and 2047 is \
        \"none\". Choose a flag that exists, or set the field to `none`. The one use of 1201 in the HD \
        release is a note.",
};

pub static RESERVED_FLAG: Check = Check {
    code: "ReservedFlag",
    severity: Severity::Warning,
    summary: "An entry uses a flag or item that your own list reserves.",
    explanation: "The list given with --known keeps it for a script or for code. Choose another from `flags --unused`, \
        or take the reservation out of the list.",
};

pub fn check(file: &StageFile, known: &KnownFlags) -> Vec<Finding> {
    let mut findings = Vec::new();
    for found in file.entries().flat_map(|entry| entry.uses()) {
        let stated = || format!("in {}, {} is {}", found.entry.place(), found.field.name(), found.flag);
        if !found.flag.is_in_range() {
            let last = found.flag.kind.numbers().end - 1;
            let finding = found.entry.finding(&FLAG_OUT_OF_RANGE, format!("{}, and the last is {last}", stated()));
            let is_retail = game::HD_STORY_FLAGS.contains(&(file.stage(), found.flag.number));
            findings.push(if is_retail {
                finding.severity(Severity::Note).remedy("only the HD release has it")
            } else {
                finding
            });
        }
        if let Some(claim) = known.of(&found.scoped()).find(|claim| claim.is_reserved()) {
            let finding = found.entry.finding(&RESERVED_FLAG, format!("{}, which is reserved", stated()));
            findings.push(finding.remedy(format!("see {} {}", claim.origin, claim.name).trim_end()));
        }
    }
    findings
}
