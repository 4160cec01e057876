//! Whether a dungeon's floors are still those that its maps describe.

use std::collections::BTreeSet;

use roomwright_core::{Check, Finding, Severity, words};

use super::{NARROWED, icons::DEAD_KEY, stack::overlaps};
use crate::{
    FloorName, GameData, MinimapFile,
    folder::{Entry, Stack, of_dungeon},
    game::{Site, terrain::Terrain},
};

pub(super) static CHECKS: &[&Check] = &[&STALE_FLOOR, &MISSING_FLOOR, &UNUSED_VARIANT, &STALE_ROOM, &HIDDEN_ROOM];

static STALE_FLOOR: Check = Check {
    code: "StaleFloor",
    severity: Severity::Warning,
    summary: "A floor seems to be left from an older layout.",
    explanation: "The game draws every floor's file that it finds, so an old one shows beside the new map. No map \
        names this floor, and it either repeats other floors' chests or has nothing alive in it: no key that gets \
        set, and no variant that the script selects. Remove it, also from the copies that players update in place.",
};

static MISSING_FLOOR: Check = Check {
    code: "MissingFloor",
    severity: Severity::Warning,
    summary: "A map or the script names a floor that has no minimap.",
    explanation: "Players see nothing of that floor. `derive MAP -o FILE` makes a first one. When the folder has no \
        minimap at all of that dungeon, this is a note.",
};

static UNUSED_VARIANT: Check = Check {
    code: "UnusedVariant",
    severity: Severity::Warning,
    summary: "Nothing selects an _alt variant.",
    explanation: "A variant is shown while the key DUNGEON_FLOOR_map holds _alt. Add [set:DUNGEON_FLOOR_map:_alt] to \
        the script, or remove the file.",
};

static STALE_ROOM: Check = Check {
    code: "StaleRoom",
    severity: Severity::Warning,
    summary: "The minimap has a room where the floor's map has nothing.",
    explanation: "The player can never visit it. Either the room has gone from the map, or the whole minimap is out of \
        step with the map by some cells; `edit FILE shift DX DY` moves it, and `derive` starts afresh.",
};

static HIDDEN_ROOM: Check = Check {
    code: "HiddenRoom",
    severity: Severity::Note,
    summary: "The floor's map has a room that the minimap does not show.",
    explanation: "The game's own minimaps hide a few secret rooms so. If it is a new room, add it with \
        `edit FILE add-room X,Y SIDES`.",
};

pub(super) fn check(stack: &Stack<'_>, site: &Site, data: &GameData) -> Vec<Finding> {
    let mut findings = unnamed_floors(stack, site, data);
    for (floor, &(base, variant)) in (0..).zip(&stack.floors) {
        let name = FloorName::new(&site.name, floor);
        match variant {
            Some(variant) if data.has_script() && !data.selects(&name) => {
                let message =
                    format!("nothing sets the key `{}` to `_alt`, so the variant is never shown", name.variant_key());
                findings.push(UNUSED_VARIANT.in_file(&variant.path, message).subject(variant.stem()));
            }
            None if data.selects(&name) => {
                let message =
                    format!("the script selects its variant, but there is no {}", name.with_variant(true).file_name());
                findings.push(MISSING_FLOOR.in_file(&base.path, message).subject(base.stem()));
            }
            _ => {}
        }
        if let (Some(file), Some(maps)) = (base.readable(), site.floors.get(&floor)) {
            let terrains: Vec<Terrain> = maps.iter().map(|&map| Terrain::of(&data.maps[map])).collect();
            findings.extend(rooms(file, variant.and_then(Entry::readable), &terrains, site, floor));
        }
    }
    findings
}

fn rooms(
    base: &MinimapFile,
    variant: Option<&MinimapFile>,
    terrains: &[Terrain],
    site: &Site,
    floor: u32,
) -> Vec<Finding> {
    let real: BTreeSet<_> = terrains.iter().flat_map(Terrain::rooms).collect();
    let is_shown = |cell| std::iter::once(base).chain(variant).any(|file| file.map().takes_icon(cell));
    let hidden = real.iter().filter(|&&cell| !is_shown(cell));
    let mut findings: Vec<Finding> =
        hidden.map(|&cell| base.at_tile(&HIDDEN_ROOM, cell, "the map has a room here, and the minimap none")).collect();
    if !real.is_empty() {
        // An absent map may be another state of this floor, with more rooms.
        let severity = if site.absent_floor().is_some() { Severity::Note } else { Severity::Warning };
        let is_void =
            |&cell: &_| !terrains.iter().any(|terrain| terrain.touches(cell)) && site.at(floor, cell).is_empty();
        findings.extend(base.map().rooms().map(|(cell, _)| cell).filter(is_void).map(|cell| {
            base.at_tile(&STALE_ROOM, cell, "the minimap has a room here, and the map nothing").severity(severity)
        }));
    }
    findings
}

/// The floors that no map names: scenery, floors whose map is absent, and leftovers.
fn unnamed_floors(stack: &Stack<'_>, site: &Site, data: &GameData) -> Vec<Finding> {
    let mut findings = Vec::new();
    let overlapping: BTreeSet<usize> = overlaps(stack).iter().flat_map(|overlap| overlap.floors).collect();
    // A floor that is still in use keeps all before it, or it would not load.
    let mut is_needed = site.floors.keys().any(|&floor| floor as usize >= stack.floors.len());
    for (floor, &(base, variant)) in stack.floors.iter().enumerate().rev() {
        let is_named = site.floors.contains_key(&(floor as u32));
        let Some(file) = base.readable().filter(|_| !is_named) else {
            is_needed = true;
            continue;
        };
        let map = file.map();
        let keys = || map.icons().map(|(_, icon)| &icon.key).chain(map.overrides().iter().map(|rule| &rule.key));
        let is_live = |key: &str| data.is_live(key) || data.is_spawned(key);
        let is_selected =
            variant.is_some() && (data.selects(&FloorName::new(&site.name, floor as u32)) || !data.has_script());
        let is_in_doubt = site.absent_floor().is_some() || site.may_go_on() && !overlapping.contains(&floor);
        let evidence = match repeats(stack, site, data, file, overlapping.contains(&floor)) {
            _ if is_selected || is_needed || map.cells().all(|(_, tile)| tile.is_blank()) => None,
            Some(repeats) => Some(repeats),
            None if is_in_doubt || keys().any(|key| is_live(key)) => None,
            None if keys().next().is_none() => Some("it has no key or variant that the game uses".into()),
            None => Some("nothing sets any of its keys".into()),
        };
        if let Some(evidence) = evidence {
            let finding = STALE_FLOOR.in_file(&base.path, format!("no map names this floor, and {evidence}"));
            findings
                .push(finding.subject(base.stem()).remedy("remove the file; the game draws it as long as it is there"));
            continue;
        }
        let dead = map.icons().filter(|(_, icon)| !is_live(&icon.key));
        if is_in_doubt || is_needed || !data.has_script() {
            findings.push(NARROWED.in_file(&base.path, "no map here names this floor").subject(base.stem()));
        } else {
            findings.extend(dead.map(|(cell, icon)| {
                file.at_icon(&DEAD_KEY, cell, format!("nothing sets the key `{}`, so the icon never goes", icon.key))
                    .remedy(words::suggest(
                        &icon.key,
                        site.things.iter().filter(|thing| thing.wants_icon()).map(|thing| thing.key.as_str()),
                    ))
            }));
        }
        is_needed |= map.cells().any(|(_, tile)| !tile.is_blank());
    }
    findings
}

/// How an unnamed floor's icons repeat others'. One repeat alone may be scenery, such as a tower that shows its boss.
fn repeats(stack: &Stack<'_>, site: &Site, data: &GameData, file: &MinimapFile, overlaps: bool) -> Option<String> {
    let keys = || file.map().icons().map(|(_, icon)| icon.key.as_str());
    let is_marked_at_home = |key: &&str| {
        site.with_key(key).any(|thing| {
            let home = stack.floors.get(thing.floor as usize).and_then(|(base, _)| base.readable());
            home.and_then(|home| home.map().icon(thing.cell)).is_some_and(|icon| icon.key == *key)
        })
    };
    let repeated: Vec<&str> = keys().filter(is_marked_at_home).take(3).collect();
    if repeated.len() > usize::from(!overlaps) {
        return Some(format!(
            "other floors have its icons, such as {}",
            words::list(repeated.iter().map(|key| format!("`{key}`")), "and")
        ));
    }
    let is_foreign = |key: &&str| {
        site.with_key(key).next().is_none()
            && data.sites().any(|other| other.with_key(key).any(|thing| thing.wants_icon()))
    };
    keys().find(is_foreign).map(|key| format!("its key `{key}` belongs to another dungeon"))
}

/// The floors that maps name and the folder lacks.
pub(super) fn missing_floors(entries: &[Entry], data: &GameData) -> Vec<Finding> {
    let mut findings = Vec::new();
    for site in data.sites() {
        let own: Vec<&FloorName> =
            of_dungeon(entries, &site.name).iter().filter_map(|entry| entry.name.as_ref()).collect();
        for (&floor, maps) in
            site.floors.iter().filter(|(floor, _)| !own.iter().any(|name| name.floor == **floor && !name.variant))
        {
            let name = FloorName::new(&site.name, floor);
            let finding =
                MISSING_FLOOR.in_file(data.maps[maps[0]].source.path(), format!("there is no {}", name.file_name()));
            let severity = if own.is_empty() { Severity::Note } else { Severity::Warning };
            findings.push(
                finding
                    .subject(name.to_string())
                    .severity(severity)
                    .remedy("`roomwright derive` makes a first one from this map"),
            );
        }
    }
    findings
}
