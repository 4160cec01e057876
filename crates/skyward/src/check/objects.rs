use roomwright_core::{Check, Finding, Severity};
use rustc_hash::FxHashSet;

use crate::{
    Entry, NO_SERIAL, StageFile,
    bzs::{Shape, Tag},
};

pub static DUPLICATE_SERIAL: Check = Check {
    code: "DuplicateSerial",
    severity: Severity::Error,
    summary: "Two objects that are loaded together have the same serial.",
    explanation: "The low 10 bits of an id must differ among a file's root objects, layer 0 and any one other layer, \
        whatever their sections. Other layers and other files may repeat them. Give one of the two an unused serial \
        with `set PATH --where … serial=N`.",
};

pub static MISSING_OBJN: Check = Check {
    code: "MissingObjn",
    severity: Severity::Error,
    summary: "An object's actor is not in the OBJN list of its own table.",
    explanation: "The game loads an actor's code for the names in OBJN, and each of its own objects is listed in its \
        own layer. One that is not appears only while something else happens to load that actor. Add the name with \
        `edit PATH add OBJN name=ACTOR layer=N`.",
};

pub static POSITION_NOT_FINITE: Check = Check {
    code: "PositionNotFinite",
    severity: Severity::Error,
    summary: "A position or size is infinite or not a number.",
    explanation: "This is what a float looks like after it was filled with ones like a parameter. Set it to a number.",
};

pub static UNKNOWN_SECTION: Check = Check {
    code: "UnknownSection",
    severity: Severity::Note,
    summary: "A section has a tag that the game's own files do not use.",
    explanation: "Its bytes are kept as they are, and are not checked. If it was meant as a known section, mend its \
        tag: letter case and trailing spaces count.",
};

pub fn check(file: &StageFile) -> Vec<Finding> {
    let mut findings = duplicate_serials(file);
    let names = file.entries_where(|_, tag| tag == Tag::OBJN);
    let mut listed: FxHashSet<_> = names.map(|name| (name.address.layer, name.bytes)).collect();
    for object in file.objects().filter(|object| listed.insert((object.address.layer, object.name_bytes()))) {
        let finding = object.finding(&MISSING_OBJN, format!("OBJN of {} does not list it", object.place()));
        let layer = object.address.layer.key();
        findings.push(finding.remedy(format!("add it with `edit PATH add OBJN name={} layer={layer}`", object.name())));
    }
    for entry in file.entries() {
        let is_not_finite =
            |stem: &&str| entry.vector(stem).is_some_and(|axes| !axes.iter().all(|axis| axis.is_finite()));
        let message = |stem| format!("its {stem} in {} is not a finite number", entry.place());
        findings.extend(
            ["pos", "size"]
                .into_iter()
                .find(is_not_finite)
                .map(|stem| entry.finding(&POSITION_NOT_FINITE, message(stem))),
        );
    }
    for (layer, section) in file.bzs.sections().filter(|(_, section)| section.tag().shape() == Shape::Unknown) {
        let message = format!("{file}, {layer} has this section, whose layout is not known");
        findings
            .push(UNKNOWN_SECTION.at_offset(&file.path(), section.offset, message).subject(section.tag().to_string()));
    }
    findings
}

/// Tables come in the order root, layer 0, other layers, so only the last holder of a serial can clash.
fn duplicate_serials(file: &StageFile) -> Vec<Finding> {
    let mut holders: Vec<Option<Entry>> = vec![None; NO_SERIAL.into()];
    let mut findings = Vec::new();
    for object in file.objects() {
        let Some(serial) = object.serial() else { continue };
        match &mut holders[usize::from(serial)] {
            Some(other) if other.address.layer.loads_with(object.address.layer) => {
                let (place, layer) = (object.place(), other.address.layer);
                let message = format!("in {place}, it has the same serial as {} of {layer}", other.subject());
                let unused = file.bzs.unused_serial(object.address.layer).map(|own| format!("{own} is unused"));
                let remedy = format!("both have {serial}; {}", unused.unwrap_or_else(|full| full));
                findings.push(object.finding(&DUPLICATE_SERIAL, message).remedy(remedy));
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
