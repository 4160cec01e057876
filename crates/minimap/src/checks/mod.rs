//! The checks: of one file, of a dungeon's files together, and of those against the game's data.

mod floor;
mod icons;
mod layout;
mod overrides;
pub(crate) mod stack;
pub(crate) mod syntax;

use std::{collections::HashSet, path::Path};

use roomwright_core::{Check, Error, Files, Finding, Place, Result, Severity};

use crate::{
    Cell, GameData, MinimapFile,
    file::looks_like_minimap,
    folder::{Entry, Stack, stacks},
};

static NARROWED: Check = Check {
    code: "NarrowedCheck",
    severity: Severity::Note,
    summary: "Part of a minimap was not checked against the game, because a map or the script is absent.",
    explanation: "Icons and overrides are checked against the .map files and scripts.zScript. What depends on a file \
        that is not there is left unjudged. It is no fault of the minimap; check the whole Data folder to cover it.",
};

static UNREADABLE_DATA: Check = Check {
    code: "UnreadableGameData",
    severity: Severity::Warning,
    summary: "A .map file or the script cannot be read.",
    explanation: "The minimaps are checked as if that file were absent. The game will most likely fail on it too: \
        restore it, or save it again from the game's editor.",
};

pub(crate) fn all() -> Vec<&'static Check> {
    let own: &[&Check] = &[&NARROWED, &UNREADABLE_DATA];
    [syntax::CHECKS, floor::CHECKS, stack::CHECKS, icons::CHECKS, overrides::CHECKS, layout::CHECKS, own].concat()
}

impl MinimapFile {
    /// What is wrong in this file, taken alone.
    pub fn check(&self) -> Vec<Finding> {
        self.faults.iter().cloned().chain(floor::check(self, |_| false)).collect()
    }

    fn at_tile(&self, check: &'static Check, cell: Cell, message: impl Into<String>) -> Finding {
        check.at(self.source(), self.tile_span(cell), message).subject(cell.to_string())
    }

    fn at_icon(&self, check: &'static Check, cell: Cell, message: impl Into<String>) -> Finding {
        check.at(self.source(), self.icon_span(cell), message).subject(cell.to_string())
    }

    fn at_override(&self, check: &'static Check, index: usize, message: impl Into<String>) -> Finding {
        check
            .at(self.source(), self.override_span(index), message)
            .subject(self.map().overrides()[index].cell.to_string())
    }
}

/// Checks a file or a folder, against `data` if there is any.
pub(crate) fn check(files: &Files, path: &Path, data: Option<&GameData>) -> Result<Vec<Finding>> {
    let is_folder = files.is_folder(path);
    let mut entries = Entry::open_all(files, path)?;
    if let ([entry], false) = (&entries[..], is_folder) {
        let is_damaged = || files.text(path).is_ok_and(|source| looks_like_minimap(source.text()));
        if entry.readable().is_none()
            && (!is_damaged() || entry.faults().iter().any(|fault| fault.code() == "Unreadable"))
        {
            return Err(Error::Unreadable(entry.faults().to_vec()));
        }
        if let Some(name) = &entry.name {
            entries = Entry::open_dungeon(files, path, &name.dungeon)?;
        }
    }
    let mut findings = Vec::new();
    let mut explained = HashSet::new();
    for stack in stacks(&entries) {
        findings.extend(stack::variants(&entries, stack.name));
        if is_folder || data.is_some() {
            findings.extend(stack::check(&stack));
        }
        if let Some(data) = data {
            findings.extend(against_game(&stack, data, &mut explained));
        }
    }
    for entry in &entries {
        findings.extend(entry.faults().iter().cloned());
        let is_explained = |cell| explained.contains(&(entry.path.as_path(), cell));
        findings.extend(entry.readable().into_iter().flat_map(|file| floor::check(file, is_explained)));
    }
    if is_folder {
        findings.extend(stack::misnamed(&entries));
        findings.extend(whole_folder(path, &entries, data));
    } else {
        findings.retain(|finding| finding.file == path);
    }
    Ok(in_order(findings, &entries))
}

/// `explained` gets the icon fields whose fault has been told in full.
fn against_game<'a>(stack: &Stack<'a>, data: &GameData, explained: &mut HashSet<(&'a Path, Cell)>) -> Vec<Finding> {
    let Some((first, _)) = stack.floors.first() else { return Vec::new() };
    let Some(site) = data.site(stack.name) else {
        return vec![NARROWED.in_file(&first.path, format!("no map here names the dungeon `{}`", stack.name))];
    };
    let mut findings = icons::check(stack, site, data, explained);
    findings.extend(overrides::check(stack, site, data));
    findings.extend(layout::check(stack, site, data));
    findings
}

fn whole_folder(path: &Path, entries: &[Entry], data: Option<&GameData>) -> Vec<Finding> {
    let Some(data) = data else {
        return vec![NARROWED.in_file(path, "there is no Maps folder, so no key was checked")];
    };
    let unreadable = data.faults.iter().cloned();
    let mut findings: Vec<Finding> = unreadable
        .map(|fault| Finding { check: &UNREADABLE_DATA, ..fault }.severity(UNREADABLE_DATA.severity))
        .collect();
    if !data.has_script() {
        findings
            .push(NARROWED.in_file(path, "there is no scripts.zScript, so what it spawns and sets was not checked"));
    }
    findings.extend(layout::missing_floors(entries, data));
    findings
}

/// By file and place. The lines of an export are not those of the floor built from it, so its findings have none.
fn in_order(mut findings: Vec<Finding>, entries: &[Entry]) -> Vec<Finding> {
    let start = |finding: &Finding| if let Place::Text(_, span) = &finding.place { span.start } else { 0 };
    findings.sort_by(|one, other| (one.file.as_os_str(), start(one)).cmp(&(other.file.as_os_str(), start(other))));
    let exports = entries.iter().filter(|entry| entry.export.is_some() && entry.readable().is_some());
    let exports: HashSet<_> = exports.map(|entry| &entry.path).collect();
    for finding in findings.iter_mut().filter(|finding| exports.contains(&finding.file)) {
        (finding.place, finding.fix) = (Place::WholeFile, None);
    }
    findings
}
