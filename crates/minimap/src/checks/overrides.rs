//! Overrides against the walls that bombs open.

use roomwright_core::{Check, Finding, Severity, words};

use super::{NARROWED, floor::key_fault, icons::DEAD_KEY};
use crate::{Cell, GameData, MinimapFile, Thing, ThingKind, folder::Stack, game::Site};

pub(super) static CHECKS: &[&Check] = &[&MISPLACED_OVERRIDE, &WALL_WITHOUT_OVERRIDE];

static MISPLACED_OVERRIDE: Check = Check {
    code: "MisplacedOverride",
    severity: Severity::Warning,
    summary: "An override has the key of a bombable wall that does not touch its cell.",
    explanation: "Blowing the wall open changes the wrong room on the map. Cells count from 0,0; move the override to \
        either room of the wall, with `set FILE --table overrides --where key=KEY x=X y=Y`.",
};

static WALL_WITHOUT_OVERRIDE: Check = Check {
    code: "WallWithoutOverride",
    severity: Severity::Note,
    summary: "A bombable wall stays closed on the minimap after it is blown open.",
    explanation: "The game's own minimaps leave some walls so. To show the new opening, run \
        `edit FILE add-override KEY X,Y +SIDE`.",
};

pub(super) fn check(stack: &Stack<'_>, site: &Site, data: &GameData) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (floor, (base, _)) in (0..).zip(&stack.floors).filter(|(floor, _)| site.floors.contains_key(floor)) {
        let Some(file) = base.readable() else { continue };
        findings.extend((0..file.map().overrides().len()).filter_map(|index| one(file, index, floor, site, data)));
        findings.extend(site.on(floor).iter().filter_map(|wall| unopened(file, wall)));
    }
    findings
}

fn touches(wall: &Thing, floor: u32, cell: Cell) -> bool {
    wall.floor == floor && (wall.cell == cell || wall.side.is_some_and(|side| wall.cell.beside(side) == cell))
}

fn one(file: &MinimapFile, index: usize, floor: u32, site: &Site, data: &GameData) -> Option<Finding> {
    let rule = &file.map().overrides()[index];
    let key = rule.key.as_str();
    let walls = || site.things.iter().filter(|thing| thing.kind == ThingKind::Wall);
    let beside = || walls().filter(|wall| touches(wall, floor, rule.cell)).map(|wall| wall.key.as_str());
    if key_fault(key).is_some() || beside().any(|own| own == key) {
        return None;
    }
    let own_key = words::closest(key, beside()).or_else(|| beside().next());
    let finding = if let Some(wall) = walls().find(|wall| wall.key == key) {
        let place =
            if wall.floor == floor { wall.cell.to_string() } else { format!("{} of floor {}", wall.cell, wall.floor) };
        let remedy =
            own_key.map_or(format!("move the override to {place}"), |own| format!("the wall here sets `{own}`"));
        file.at_override(
            &MISPLACED_OVERRIDE,
            index,
            format!("the override is here, but {} is at {place}", wall.title()),
        )
        .remedy(remedy)
    } else if data.is_live(key) {
        return None;
    } else {
        let meant = own_key.or_else(|| words::closest(key, site.things.iter().map(|thing| thing.key.as_str())));
        let absent = site
            .absent_floor()
            .or(site.absent_behind(floor, rule.cell))
            .or((!data.has_script()).then_some("scripts.zScript"));
        match absent.filter(|_| own_key.is_none()) {
            Some(absent) => {
                file.at_override(&NARROWED, index, format!("the key `{key}` was not checked, since {absent} is absent"))
            }
            None => file
                .at_override(&DEAD_KEY, index, format!("nothing sets the key `{key}`, so the override never applies"))
                .remedy(meant.map_or("no bombable wall is here; remove the override".into(), |meant| {
                    format!("did you mean `{meant}`?")
                })),
        }
    };
    Some(finding.detail("key", key))
}

fn unopened(file: &MinimapFile, wall: &Thing) -> Option<Finding> {
    let (map, side) = (file.map(), wall.side?);
    let is_closed = !map.sides(wall.cell)?.has(side) && map.sides(wall.cell.beside(side)).is_some();
    let has_override = map.overrides().iter().any(|rule| rule.cell == wall.cell || rule.key == wall.key);
    let message = format!("no override opens the {side} side when {} is blown", wall.title());
    (is_closed && !has_override)
        .then(|| file.at_tile(&WALL_WITHOUT_OVERRIDE, wall.cell, message).detail("key", wall.key.as_str()))
}
