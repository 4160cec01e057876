//! Checks of one dungeon's files against each other.

use std::path::PathBuf;

use roomwright_core::{Files, Finding, Severity};

use super::floor::OVERRIDE_OUTSIDE;
use crate::{
    file::{
        DungeonFiles, FolderEntry, MinimapFile, ModFolder, holds_minimap, of_dungeon,
        paths::{FLOORS, MAPS, has_extension, stem},
    },
    game::MAP_EXTENSION,
    model::{
        Cell, FloorName, Minimap,
        panel::{PANEL, Rect},
    },
};

roomwright_core::checks! {
    VARIANT_TOO_LARGE = Error VariantTooLarge "An _alt variant is wider or taller than its base file."
        "The game stores the visited rooms in the base's grid, and crashes when it draws the variant. Enlarge the \
        base with `edit FILE resize`.";
    VARIANT_OVERRIDES = Warning VariantOverride "An _alt variant has an override that its base file lacks."
        "The game applies the base's overrides to both files, and ignores the overrides in the variant. Move the \
        override to the base.";
    NEVER_LOADED = Warning NeverLoaded "The game never loads this minimap."
        "The game loads DUNGEON_0.txt, DUNGEON_1.txt and so on up to the first missing number, and the _alt variant \
        of each. Rename the file, fill the gap, or remove the file. If the name has no floor number, this is a note.";
    OVERLAP = Warning FloorsOverlap "Two floors of a dungeon are drawn over each other."
        "The game draws all floors at once, with later floors on top, and filler hides what is under it. Remove the \
        floor if it is left from an older layout; otherwise `edit FOLDER arrange` places the floors side by side.";
}

pub(super) fn check(loaded: &DungeonFiles<'_>) -> Vec<Finding> {
    let unloaded = loaded.unloaded.iter().map(|entry| {
        let name = &entry.floor;
        let needed = FloorName::new(loaded.name, name.floor.min(loaded.floors.len() as u32));
        let cause = match loaded.floors.get(name.floor as usize) {
            Some(_) => "another file's name differs only in letter case".into(),
            None => format!("there is no {}", needed.file_name()),
        };
        let finding = NEVER_LOADED.in_file(&entry.path, format!("the game never loads this file, because {cause}"));
        finding.subject(name.to_string()).remedy("number the floors from 0 without a gap, or remove the file")
    });
    unloaded.chain(overlaps(loaded).into_iter().map(|overlap| overlap.finding)).collect()
}

/// Minimaps with a name that the game never loads, in a folder where other names are valid.
pub(super) fn misnamed(entries: &[FolderEntry]) -> impl Iterator<Item = Finding> {
    let any_named = entries.iter().any(|entry| entry.name().is_some());
    entries.iter().filter(move |entry| any_named && entry.name().is_none()).map(|entry| {
        let message =
            "the game never loads this file, because its name is not DUNGEON_FLOOR.txt or DUNGEON_FLOOR_alt.txt";
        let stem = entry.stem();
        let is_numbered =
            stem.split(['_', '-', ' ']).skip(1).any(|part| part.starts_with(|first: char| first.is_ascii_digit()));
        let severity = if is_numbered { Severity::Warning } else { Severity::Note };
        NEVER_LOADED.in_file(&entry.path, message).subject(stem).severity(severity)
    })
}

/// Minimaps and maps that lie in `Mods` itself.
pub(super) fn beside_mod_folders(files: &Files, mods: &ModFolder) -> Vec<Finding> {
    let misplaced = |path: PathBuf| {
        let is_floor = has_extension(&path, "txt") && FloorName::of(&path).is_some() && holds_minimap(files, &path);
        let folder = is_floor.then_some(FLOORS).or(has_extension(&path, MAP_EXTENSION).then_some(MAPS))?;
        let message = format!("the game never loads this file, because it is not in Mods/{folder}");
        Some(NEVER_LOADED.in_file(&path, message).subject(stem(&path)).remedy("move it there"))
    };
    files.list(&mods.root).unwrap_or_default().into_iter().filter_map(misplaced).collect()
}

/// Each variant of a dungeon against its base, whether or not the floors before them are there.
pub(crate) fn variants(entries: &[FolderEntry], dungeon: &str) -> Vec<Finding> {
    let own = of_dungeon(entries, dungeon).iter().filter_map(|entry| entry.name().zip(entry.readable()));
    let own: Vec<_> = own.collect();
    let mut findings = Vec::new();
    for (index, (name, variant)) in own.iter().enumerate().filter(|(_, (name, _))| name.variant) {
        let base = own[..index].last().filter(|(base, _)| base.floor == name.floor && !base.variant);
        findings.extend(base.into_iter().flat_map(|(_, base)| size_problems(base, variant, name)));
        for (index, rule) in variant.map().overrides().iter().enumerate() {
            if !base.is_some_and(|(_, base)| base.map().overrides().contains(rule)) {
                let message = format!("the game ignores the override `{}`, because it is in a variant", rule.key);
                let remedy = format!("move it to {}", name.with_variant(false).file_name());
                findings.push(variant.at_override(&VARIANT_OVERRIDES, index, message).remedy(remedy));
            }
        }
    }
    findings
}

fn size_problems(base: &MinimapFile, variant: &MinimapFile, name: &FloorName) -> Vec<Finding> {
    let mut findings = Vec::new();
    let (own, limit) = (variant.map().size(), base.map().size());
    if own.0 > limit.0 || own.1 > limit.1 {
        let (own_text, limit_text) = (variant.map().size_text(), base.map().size_text());
        let message = format!("the variant is {own_text} but its base is only {limit_text}, which crashes the game");
        let finding =
            VARIANT_TOO_LARGE.at(variant.source(), variant.header_span(if own.0 > limit.0 { 2 } else { 3 }), message);
        findings.push(
            finding.subject(name.to_string()).remedy(format!("enlarge {} first", name.with_variant(false).file_name())),
        );
    }
    for (index, rule) in base.map().overrides().iter().enumerate() {
        if base.map().contains(rule.cell) && !variant.map().contains(rule.cell) {
            let message = format!("the override `{}` is outside the grid of {name}, which crashes the game", rule.key);
            findings.push(
                base.at_override(&OVERRIDE_OUTSIDE, index, message).remedy("make the variant as large as its base"),
            );
        }
    }
    findings
}

pub(super) struct Overlap {
    pub floors: [usize; 2],
    finding: Finding,
}

/// For each file, the first earlier floor that it covers in the panel.
pub(super) fn overlaps(loaded: &DungeonFiles<'_>) -> Vec<Overlap> {
    let drawn = |map: &Minimap| -> Vec<(Cell, Rect)> {
        let cells = map.cells().filter(|(_, tile)| !tile.is_blank()).map(|(cell, _)| (cell, map.area_of(cell)));
        cells.filter(|(_, area)| area.overlaps(PANEL)).collect()
    };
    let mut earlier: Vec<(usize, &FolderEntry, Rect, Vec<_>)> = Vec::new();
    let mut found = Vec::new();
    for (floor, entry, file) in loaded.files() {
        let cells = drawn(file.map());
        let mut covered =
            earlier.iter().filter(|(other, _, area, _)| *other != floor && area.overlaps(file.map().area()));
        found.extend(covered.find_map(|(other_floor, other, _, under)| {
            let (cell, _) =
                cells.iter().find(|(_, area)| under.iter().any(|(_, below): &(Cell, Rect)| below.overlaps(*area)))?;
            let message = format!("this floor is drawn over {}, starting at cell {cell}", other.stem());
            let finding = OVERLAP.at(file.source(), file.header_span(0), message).subject(entry.stem());
            let finding = finding.remedy("change the offsets, or remove the floor if it is left from an older layout");
            Some(Overlap { floors: [*other_floor, floor], finding })
        }));
        earlier.push((floor, entry, file.map().area(), cells));
    }
    found
}
