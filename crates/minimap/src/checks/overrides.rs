//! Overrides against the walls that bombs open.

use roomwright_core::{Finding, words};

use super::{NARROWED, floor::key_problem, icons::KEY_NEVER_SET, unchecked};
use crate::{
    file::{DungeonFiles, MinimapFile},
    game::{DungeonData, DungeonObject, DungeonObjectKind, GameData, MAX_SUGGESTIONS, SCRIPT},
    model::{Cell, Side},
};

roomwright_core::checks! {
    MISPLACED_OVERRIDE = Warning MisplacedOverride
        "An override has the key of a bombable wall that does not touch its cell."
        "Bombing the wall changes the wrong room on the minimap. Move the override to a room next to the wall: use \
        `set` on the table `overrides` to change `x` and `y`. Cells count from 0,0.";
    WALL_WITHOUT_OVERRIDE = Note WallWithoutOverride "A bombable wall stays closed on the minimap after it is bombed."
        "The game's own minimaps do this for some walls. To show the new opening, run \
        `edit FILE add-override KEY X,Y +SIDE`.";
}

pub(super) fn check(loaded: &DungeonFiles<'_>, dungeon: &DungeonData, data: &GameData) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (floor, (base, _)) in (0..).zip(&loaded.floors).filter(|(floor, _)| dungeon.floors.contains_key(floor)) {
        let Some(file) = base.readable() else { continue };
        findings
            .extend((0..file.map().overrides().len()).filter_map(|index| check_key(file, index, floor, dungeon, data)));
        findings.extend(dungeon.on(floor).iter().filter_map(|wall| unopened(file, wall)));
    }
    findings
}

fn touches(wall: &DungeonObject, cell: Cell) -> bool {
    wall.cell == cell || wall.side.is_some_and(|side| wall.cell.beside(side) == cell)
}

fn check_key(file: &MinimapFile, index: usize, floor: u32, dungeon: &DungeonData, data: &GameData) -> Option<Finding> {
    let rule = &file.map().overrides()[index];
    let key = rule.key.as_str();
    let around = Side::ALL.map(|side| rule.cell.beside(side)).into_iter().chain([rule.cell]);
    let mut beside: Vec<_> = around.flat_map(|cell| dungeon.at(floor, cell)).collect();
    beside.retain(|object| object.kind == DungeonObjectKind::Wall && touches(object, rule.cell));
    beside.sort_by_key(|wall| wall.cell);
    let beside = || beside.iter().map(|wall| wall.key.as_str());
    if key_problem(key).is_some() || beside().any(|own| own == key) {
        return None;
    }
    let own_key = words::closest(key, beside()).or_else(|| beside().next());
    let finding = if let Some(wall) = dungeon.with_key(key).find(|object| object.kind == DungeonObjectKind::Wall) {
        let place = wall.position_from(floor);
        let remedy =
            own_key.map_or(format!("move the override to {place}"), |own| format!("the wall here sets `{own}`"));
        let message = format!("the override is here, but {} is at {place}", wall.title());
        file.at_override(&MISPLACED_OVERRIDE, index, message).remedy(remedy)
    } else if data.can_be_set(key) {
        return None;
    } else {
        let keys = dungeon.objects.iter().take(MAX_SUGGESTIONS).map(|object| object.key.as_str());
        let missing_file = dungeon.missing_floor_map.as_deref().or(dungeon.missing_map_behind(floor, rule.cell));
        if let Some(missing) = missing_file.or((!data.has_script()).then_some(SCRIPT)).filter(|_| own_key.is_none()) {
            file.at_override(&NARROWED, index, unchecked(key, missing))
        } else {
            let remedy = match own_key.or_else(|| words::closest(key, keys)) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "no bombable wall is here; remove the override".into(),
            };
            let message = format!("nothing sets the key `{key}`, so the override never applies");
            file.at_override(&KEY_NEVER_SET, index, message).remedy(remedy)
        }
    };
    Some(finding.detail("key", key))
}

fn unopened(file: &MinimapFile, wall: &DungeonObject) -> Option<Finding> {
    let (map, side) = (file.map(), wall.side?);
    let is_closed = !map.sides(wall.cell)?.has(side) && map.sides(wall.cell.beside(side)).is_some();
    let has_override = map.overrides().iter().any(|rule| rule.cell == wall.cell || rule.key == wall.key);
    let message = format!("no override opens the {side} side when {} is bombed", wall.title());
    (is_closed && !has_override)
        .then(|| file.at_tile(&WALL_WITHOUT_OVERRIDE, wall.cell, message).detail("key", wall.key.as_str()))
}
