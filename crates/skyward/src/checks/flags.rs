//! Checks of flag numbers.

use roomwright_core::{Finding, Severity, checks};

use crate::{
    flags::{KnownFlags, KnownRole},
    model::{StageFile, game},
};

checks! {
    FLAG_OUT_OF_RANGE = Error FlagOutOfRange "A field holds a flag number that the game does not have."
        "A story flag field can hold numbers up to 2046, and 2047 means \"none\", but the game's last story flag is \
        1200. Choose a flag that exists, or set the field to `none`. The HD release uses 1201 once; that is a note.";
    RESERVED_FLAG = Warning ReservedFlag "An entry uses a flag or item that your list reserves."
        "The list in the option `known` reserves this flag for a script or for code. Choose another flag, or remove \
        the reservation from the list. The `flags` command lists unused flags with the option `unused`.";
}

pub fn check(file: &StageFile, known: &KnownFlags) -> Vec<Finding> {
    let mut findings = Vec::new();
    for found in file.entries().flat_map(|entry| entry.uses()) {
        let (entry, field, flag) = (found.entry, found.field.name(), found.flag);
        if !flag.is_in_range() {
            let message = format!("{field} is {flag}, but the highest valid number is {}", flag.kind.numbers().end - 1);
            let finding = entry.located_finding(&FLAG_OUT_OF_RANGE, message);
            findings.push(match game::is_hd_story_flag(file.stage(), flag.number) {
                true => finding.severity(Severity::Note).remedy("only the HD release has this flag"),
                false => finding,
            });
        }
        if let Some(known) = known.of(&found.scoped()).find(|known| known.role == KnownRole::Reserved) {
            let finding = entry.located_finding(&RESERVED_FLAG, format!("{field} is {flag}, which is reserved"));
            findings.push(
                finding
                    .remedy(format!("see {} {}", known.origin, known.name.as_deref().unwrap_or_default()).trim_end()),
            );
        }
    }
    findings
}
