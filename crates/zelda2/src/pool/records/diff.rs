//! How two pools differ, in rooms, exits, objects and enemies.

use std::collections::{HashMap, VecDeque};

use roomwright_core::{Difference, DifferenceKind, Result};

use crate::pool::{
    file::{Pool, RoomRecord, one_line},
    model::{ATTRIBUTES, ElementKind, Room, RoomElement, elements::unshared},
};

/// One room that is not the same in both pools.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomChange {
    /// Its index in the old pool, unless it was added.
    pub old: Option<usize>,
    /// Its index in the new pool, unless it was removed.
    pub new: Option<usize>,
    /// What happened to it.
    pub difference: Difference,
}

/// The rooms that were changed or added, in the new pool's order, and then those that were removed.
pub fn diff(old: &Pool, new: &Pool) -> Result<Vec<RoomChange>> {
    let (mut changes, mut kept) = (Vec::new(), vec![false; old.rooms().len()]);
    for (index, was) in matches(old, new).into_iter().enumerate() {
        was.iter().for_each(|&was| kept[was] = true);
        let (kind, details) = match was {
            Some(was) if old.record_source(was).text() == new.record_source(index).text() => continue,
            Some(was) => (DifferenceKind::Changed, details(&old.entry(was)?, &new.entry(index)?)),
            None => (DifferenceKind::Added, vec![new.rooms()[index].outline()]),
        };
        if !details.is_empty() {
            changes.push(RoomChange {
                old: was,
                new: Some(index),
                difference: Difference { kind, subject: new.label(index), details },
            });
        }
    }
    for index in (0..kept.len()).filter(|&index| !kept[index]) {
        let difference = Difference {
            kind: DifferenceKind::Removed,
            subject: old.label(index),
            details: vec![old.rooms()[index].outline()],
        };
        changes.push(RoomChange { old: Some(index), new: None, difference });
    }
    Ok(changes)
}

fn details(old: &RoomRecord, new: &RoomRecord) -> Vec<String> {
    let (before, after) = (&old.room, &new.room);
    let change = |what: &str, old: String, new: String| {
        let or_none = |text: String| if text.is_empty() { "none".into() } else { text };
        (old != new).then(|| format!("{what}: {} → {}", or_none(old), or_none(new)))
    };
    let is_told_otherwise = |name| match name {
        "sideviewData" => before.layout_things().is_ok() && after.layout_things().is_ok(),
        "enemies" => before.enemy_list().is_ok() && after.enemy_list().is_ok(),
        "connections" => before.exits() != after.exits() || before.drop_page() != after.drop_page(),
        "hasDrop" => before.exits() != after.exits(),
        other => ["connectionBytes", "isUpDownReversed"].contains(&other),
    };
    let attributes = ATTRIBUTES.iter().filter(|own| !is_told_otherwise(own.name));
    let mut details: Vec<String> =
        attributes.filter_map(|own| change(own.name, own.show(before), own.show(after))).collect();
    for key in old.unknown.keys().chain(new.unknown.keys().filter(|key| !old.unknown.contains_key(*key))) {
        let [was, is] = [old, new].map(|entry| entry.unknown.get(key).map(one_line).unwrap_or_default());
        details.extend(change(key, was, is));
    }
    if let (Ok(was), Ok(is)) = (before.layout_things(), after.layout_things()) {
        let header_is_told = before.sideview_data[4..] == after.sideview_data[4..] && was == is;
        let told = thing_details(before, after, was, is);
        details.extend(if told.is_empty() && !header_is_told {
            vec!["the same objects are stored in another order".into()]
        } else {
            told
        });
    }
    if let (Ok(was), Ok(is)) = (before.enemy_list(), after.enemy_list()) {
        let [was, is] = [was, is].map(|list| list.into_iter().map(RoomElement::of_enemy).collect());
        let told = thing_details(before, after, was, is);
        details.extend(if told.is_empty() && before.enemies != after.enemies {
            vec!["the same enemies are stored in another order".into()]
        } else {
            told
        });
    }
    details
}

fn thing_details(before: &Room, after: &Room, was: Vec<RoomElement>, is: Vec<RoomElement>) -> Vec<String> {
    let (mut removed, mut added) = unshared(was, is);
    for things in [&mut removed, &mut added] {
        things.retain(|thing| !matches!(thing.kind, ElementKind::PageSkip { .. }));
    }
    let (old_table, new_table) = (before.enemy_table(), after.enemy_table());
    let mut details = Vec::new();
    for old in removed {
        let same_place =
            |new: &RoomElement| (new.x, new.y) == (old.x, old.y) && new.kind.category() == old.kind.category();
        let is_moved = |new: &RoomElement| RoomElement { x: old.x, y: old.y, ..*new } == old;
        let distance = |new: &RoomElement| new.x.abs_diff(old.x) + new.y.abs_diff(old.y);
        let successor = (0..added.len())
            .filter(|&at| same_place(&added[at]) || is_moved(&added[at]))
            .min_by_key(|&at| distance(&added[at]));
        details.push(match successor.map(|at| added.remove(at)) {
            Some(new) if same_place(&new) => format!("changed {} → {}", old.line(old_table), new.line(new_table)),
            Some(new) if new.kind.has_row() => format!("moved {} → {},{}", old.line(old_table), new.x, new.y),
            Some(new) => format!("moved {} → {}", old.line(old_table), new.x),
            None => format!("removed {}", old.line(old_table)),
        });
    }
    details.extend(added.iter().map(|new| format!("added {}", new.line(new_table))));
    details
}
