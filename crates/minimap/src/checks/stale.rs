//! Whether a dungeon's floors are still those that its maps describe.

use std::collections::BTreeSet;

use roomwright_core::{Finding, Severity, words};

use super::{NARROWED, dungeon::overlaps, icons::KEY_NEVER_SET, never_set};
use crate::{
    file::{DungeonFiles, FolderEntry, MinimapFile, of_dungeon},
    game::{DungeonData, GameData, Terrain},
    model::{FloorName, Icon},
};

roomwright_core::checks! {
    STALE_FLOOR = Warning StaleFloor "A floor seems to be left from an older layout."
        "The game draws every floor file that it finds, so an old floor shows beside the new ones. No map names this \
        floor, and it either repeats the chests of other floors, or has no key that gets set and no variant that the \
        script selects. Remove the file, also from installed copies that players update. A mod cannot remove a \
        file of Data, so there the edit `remove-floor` replaces it with an empty floor.";
    MISSING_FLOOR = Warning MissingFloor "A map or the script names a floor that has no minimap."
        "Players see nothing of that floor. `derive` creates a first minimap from the map. If the folder has no \
        minimap of that dungeon at all, this is a note.";
    UNUSED_VARIANT = Warning UnusedVariant "Nothing selects an _alt variant."
        "A variant is shown while the key DUNGEON_FLOOR_map has the value _alt. Add [set:DUNGEON_FLOOR_map:_alt] to \
        the script, or remove the file.";
    STALE_ROOM = Warning StaleRoom "The minimap has a room where the floor's map has nothing."
        "The player can never visit the room. Either it was removed from the map, or the whole minimap is shifted by \
        some cells. `edit FILE shift DX DY` moves the minimap, and `derive` creates a new one.";
    HIDDEN_ROOM = Note HiddenRoom "The floor's map has a room that the minimap does not show."
        "The game's own minimaps hide a few secret rooms in this way. If the room is new, add it with \
        `edit FILE add-room X,Y SIDES`.";
}

pub(super) fn check(loaded: &DungeonFiles<'_>, dungeon: &DungeonData, data: &GameData) -> Vec<Finding> {
    let mut findings = unnamed_floors(loaded, dungeon, data);
    for (floor, &(base, variant)) in (0..).zip(&loaded.floors) {
        let name = FloorName::new(&dungeon.name, floor);
        match variant {
            Some(variant) if data.has_script() && !data.selects(&name) => {
                let message =
                    format!("nothing sets the key `{}` to `_alt`, so the variant is never shown", name.variant_key());
                findings.push(UNUSED_VARIANT.in_file(&variant.path, message).subject(variant.stem()));
            }
            None if data.selects(&name) => {
                let message = format!(
                    "the script selects this floor's variant, but there is no {}",
                    name.with_variant(true).file_name()
                );
                findings.push(MISSING_FLOOR.in_file(&base.path, message).subject(base.stem()));
            }
            _ => {}
        }
        if let (Some(file), Some(maps)) = (base.readable(), dungeon.floors.get(&floor)) {
            let terrains: Vec<Terrain> = maps.iter().map(|&map| Terrain::of(&data.maps[map])).collect();
            findings.extend(rooms(file, variant.and_then(FolderEntry::readable), &terrains, dungeon, floor));
        }
    }
    findings
}

fn rooms(
    base: &MinimapFile,
    variant: Option<&MinimapFile>,
    terrains: &[Terrain],
    dungeon: &DungeonData,
    floor: u32,
) -> Vec<Finding> {
    let real: BTreeSet<_> = terrains.iter().flat_map(Terrain::rooms).collect();
    let is_shown = |cell| std::iter::once(base).chain(variant).any(|file| file.map().takes_icon(cell));
    let hidden = real.iter().filter(|&&cell| !is_shown(cell));
    let mut findings: Vec<Finding> = hidden
        .map(|&cell| base.at_tile(&HIDDEN_ROOM, cell, "the map has a room here, but the minimap does not"))
        .collect();
    if !real.is_empty() {
        // A missing map may be another state of this floor, with more rooms.
        let severity = if dungeon.missing_floor_map.is_some() { Severity::Note } else { Severity::Warning };
        let is_empty_in_map =
            |&cell: &_| !terrains.iter().any(|terrain| terrain.touches(cell)) && dungeon.at(floor, cell).is_empty();
        findings.extend(base.map().rooms().map(|(cell, _)| cell).filter(is_empty_in_map).map(|cell| {
            base.at_tile(&STALE_ROOM, cell, "the minimap has a room here, but the map has nothing").severity(severity)
        }));
    }
    findings
}

/// The floors that no map names: scenery, floors whose map is missing, and leftovers.
fn unnamed_floors(loaded: &DungeonFiles<'_>, dungeon: &DungeonData, data: &GameData) -> Vec<Finding> {
    let mut findings = Vec::new();
    let overlapping: BTreeSet<usize> = overlaps(loaded).iter().flat_map(|overlap| overlap.floors).collect();
    // A floor in use needs all earlier floors, or the game would not load it.
    let mut is_needed = dungeon.floors.keys().any(|&floor| floor as usize >= loaded.floors.len());
    for (floor, &(base, variant)) in loaded.floors.iter().enumerate().rev() {
        let is_named = dungeon.floors.contains_key(&(floor as u32));
        let Some(file) = base.readable().filter(|_| !is_named) else {
            is_needed = true;
            continue;
        };
        let map = file.map();
        // This is how a mod hides a floor.
        if map.cells().next().is_none() {
            continue;
        }
        let can_be_set = |key: &str| data.can_be_set(key) || data.is_spawned(key);
        let is_selected =
            variant.is_some() && (data.selects(&FloorName::new(&dungeon.name, floor as u32)) || !data.has_script());
        let is_in_doubt = dungeon.missing_floor_map.is_some() || dungeon.may_go_on() && !overlapping.contains(&floor);
        let evidence = match repeats(loaded, dungeon, data, file, overlapping.contains(&floor)) {
            _ if is_selected || is_needed || map.cells().all(|(_, tile)| tile.is_blank()) => None,
            Some(repeats) => Some(repeats),
            None if is_in_doubt || map.keys().any(can_be_set) => None,
            None if map.keys().next().is_none() => Some("it has no key or variant that the game uses".into()),
            None => Some("nothing sets any of its keys".into()),
        };
        if let Some(evidence) = evidence {
            let finding = STALE_FLOOR.in_file(&base.path, format!("no map names this floor, and {evidence}"));
            let remedy = "remove it with the edit `remove-floor`; the game draws it as long as it is there";
            findings.push(finding.subject(base.stem()).remedy(remedy));
            continue;
        }
        let unset = map.icons().filter(|(_, icon)| !can_be_set(&icon.key));
        if is_in_doubt || is_needed || !data.has_script() {
            findings.push(NARROWED.in_file(&base.path, "no map here names this floor").subject(base.stem()));
        } else {
            for (cell, Icon { key, .. }) in unset {
                let remedy = words::suggest(key, dungeon.icon_keys());
                findings.push(file.at_icon(&KEY_NEVER_SET, cell, never_set(key)).remedy(remedy));
            }
        }
        is_needed |= map.cells().any(|(_, tile)| !tile.is_blank());
    }
    findings
}

/// Describes the icons that a floor copies from other floors. A single copy may be scenery, as on a boss's tower.
fn repeats(
    loaded: &DungeonFiles<'_>,
    dungeon: &DungeonData,
    data: &GameData,
    file: &MinimapFile,
    overlaps: bool,
) -> Option<String> {
    let keys = || file.map().icons().map(|(_, icon)| icon.key.as_str());
    let is_marked_on_its_floor = |key: &&str| {
        dungeon.with_key(key).any(|object| {
            let home = loaded.floors.get(object.floor as usize).and_then(|(base, _)| base.readable());
            home.and_then(|home| home.map().icon(object.cell)).is_some_and(|icon| icon.key == *key)
        })
    };
    let repeated: Vec<&str> = keys().filter(is_marked_on_its_floor).take(3).collect();
    if repeated.len() > usize::from(!overlaps) {
        let keys = words::list(repeated.iter().map(|key| format!("`{key}`")), "and");
        return Some(format!("other floors have its icons, such as {keys}"));
    }
    let is_foreign = |key: &&str| dungeon.with_key(key).next().is_none() && data.owner_of(key).is_some();
    keys().find(is_foreign).map(|key| format!("its key `{key}` belongs to another dungeon"))
}

/// The floors that maps name and the folder lacks.
pub(super) fn missing_floors(entries: &[FolderEntry], data: &GameData) -> Vec<Finding> {
    let mut findings = Vec::new();
    for dungeon in data.all_dungeons() {
        let own: Vec<&FloorName> = of_dungeon(entries, &dungeon.name).iter().filter_map(|entry| entry.name()).collect();
        let bases: BTreeSet<u32> = own.iter().filter(|name| !name.variant).map(|name| name.floor).collect();
        for (&floor, maps) in dungeon.floors.iter().filter(|(floor, _)| !bases.contains(floor)) {
            let (name, map) = (FloorName::new(&dungeon.name, floor), data.maps[maps[0]].source.path());
            let finding =
                MISSING_FLOOR.in_file(map, format!("there is no {}", name.file_name())).subject(name.to_string());
            let severity = if own.is_empty() { Severity::Note } else { Severity::Warning };
            findings.push(finding.severity(severity).remedy("use `derive` to create the minimap from this map"));
        }
    }
    findings
}
