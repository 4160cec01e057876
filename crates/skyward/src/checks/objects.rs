//! Checks within one file: serials, `OBJN`, positions and section tags.

use roomwright_core::{Finding, checks};
use rustc_hash::FxHashSet;

use crate::model::{BodyShape, NO_SERIAL, SectionEntry, StageFile, Tag};

checks! {
    DUPLICATE_SERIAL = Error DuplicateSerial "Two objects that are loaded together have the same serial."
        "The serial is the low 10 bits of an id. It must be unique among a file's root objects, layer 0 and any one \
        other layer, across all sections. Other layers and other files may repeat it. Select one of the two objects \
        and set an unused `serial`.";
    MISSING_OBJN = Error MissingObjn "An object's actor is not in the OBJN list of the object's layer."
        "The game loads the code of the actors in OBJN, and the game's files list each object in the object's layer. \
        An unlisted object appears only while something else happens to load its actor. Add the name with \
        `edit PATH add OBJN name=ACTOR layer=N`.";
    POSITION_NOT_FINITE = Error PositionNotFinite "A position or size is infinite or not a number."
        "This happens when a float is filled with one bits, as if it were an unused parameter. Set it to a number.";
    UNKNOWN_SECTION = Note UnknownSection "A section has a tag that the game's files do not use."
        "The section's bytes are kept unchanged, and are not checked. If you meant a known section, fix the tag: \
        letter case and trailing spaces matter.";
}

pub fn check(file: &StageFile) -> Vec<Finding> {
    let mut findings = duplicate_serials(file);
    let names = file.entries_where(|_, tag| tag == Tag::OBJN);
    let mut listed: FxHashSet<_> = names.map(|name| (name.address.layer, name.bytes)).collect();
    for object in file.objects().filter(|object| listed.insert((object.address.layer, object.name_bytes()))) {
        let finding =
            object.finding(&MISSING_OBJN, format!("the OBJN of {} does not list this actor", object.location()));
        let layer = object.address.layer.key();
        findings.push(finding.remedy(format!("add it with `edit PATH add OBJN name={} layer={layer}`", object.name())));
    }
    for entry in file.entries() {
        let is_invalid = |stem: &&str| entry.vector(stem).is_some_and(|axes| !axes.iter().all(|axis| axis.is_finite()));
        if let Some(stem) = ["pos", "size"].into_iter().find(is_invalid) {
            findings.push(entry.located_finding(&POSITION_NOT_FINITE, format!("`{stem}` is not a finite number")));
        }
    }
    for (layer, section) in file.bzs.sections().filter(|(_, section)| section.tag().shape() == BodyShape::Unknown) {
        let message = format!("in {file}, {layer}, this section has an unknown layout");
        findings
            .push(UNKNOWN_SECTION.at_offset(&file.path(), section.offset, message).subject(section.tag().to_string()));
    }
    findings
}

/// Tables come in the order root, layer 0, other layers, so only the last holder of a serial can clash.
fn duplicate_serials(file: &StageFile) -> Vec<Finding> {
    let mut holders: Vec<Option<SectionEntry>> = vec![None; NO_SERIAL.into()];
    let mut findings = Vec::new();
    for object in file.objects() {
        let Some(serial) = object.serial() else { continue };
        match &mut holders[usize::from(serial)] {
            Some(other) if other.address.layer.loads_with(object.address.layer) => {
                let message =
                    format!("the object has the same serial as {} of {}", other.subject(), other.address.layer);
                let unused = file.bzs.unused_serial(object.address.layer).map(|own| format!("{own} is unused"));
                let remedy = format!("both have serial {serial}; {}", unused.unwrap_or_else(String::from));
                findings.push(object.located_finding(&DUPLICATE_SERIAL, message).remedy(remedy));
            }
            holder => *holder = Some(object),
        }
        // More clashes than there are serials say nothing new.
        if findings.len() > NO_SERIAL.into() {
            break;
        }
    }
    findings
}
