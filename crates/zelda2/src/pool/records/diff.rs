//! Describes how a room changed, in exits, objects and enemies.

use roomwright_core::FieldChange;

use crate::pool::{
    file::{Pool, matches},
    model::{ElementKind, Room, RoomElement, RoomField, elements::unshared},
};

/// The old and new index of each room whose record differs: in the new pool's order, and then the removed rooms.
pub(super) fn differing_pairs(old: &Pool, new: &Pool) -> impl Iterator<Item = (Option<usize>, Option<usize>)> {
    let (was, mut is_kept) = (matches(old, new), vec![false; old.rooms().len()]);
    was.iter().flatten().for_each(|&index| is_kept[index] = true);
    let differs =
        |&(was, index): &(Option<usize>, usize)| was.is_none_or(|was| old.record_text(was) != new.record_text(index));
    let removed = (0..is_kept.len()).filter(move |&index| !is_kept[index]).map(|index| (Some(index), None));
    was.into_iter().zip(0..).filter(differs).map(|(was, index)| (was, Some(index))).chain(removed)
}

/// One line for each change. Changed bytes are described by what they mean.
pub(super) fn details(before: &Room, after: &Room, changes: &[FieldChange]) -> Vec<String> {
    let layouts = before.layout_elements().ok().zip(after.layout_elements().ok());
    let enemy_lists = before.enemy_list().ok().zip(after.enemy_list().ok());
    let is_described_otherwise = |field: &str| match field {
        "sideviewData" => layouts.is_some(),
        "enemies" => enemy_lists.is_some(),
        "connections" => before.exits() != after.exits() || before.drop_page() != after.drop_page(),
        "hasDrop" => before.exits() != after.exits(),
        other => other == "isUpDownReversed",
    };
    let describe = |change: &FieldChange| match RoomField::named(&change.field).filter(|own| own.name == change.field) {
        Some(field) => {
            FieldChange { field: field.name.into(), old: field.show(before).into(), new: field.show(after).into() }
                .to_string()
        }
        None => change.to_string(),
    };
    let mut details: Vec<String> =
        changes.iter().filter(|change| !is_described_otherwise(&change.field)).map(describe).collect();
    if let Some((was, is)) =
        layouts.filter(|(was, is)| was != is || before.sideview_data[4..] != after.sideview_data[4..])
    {
        let is_terrain_changed = !before.shares_elements(after, |element| element.kind.is_terrain());
        let lines = element_details(before, after, was, is);
        let is_reordered = lines.is_empty();
        details.extend(is_reordered.then(|| "the same objects are stored in another order".into()));
        details.extend(lines);
        if (is_reordered || is_terrain_changed) && before.tiles() == after.tiles() {
            details.push("the layout's bytes changed, but its tiles are the same".into());
        } else if is_reordered {
            details.push("the new order changes the tiles".into());
        }
    }
    if let Some((was, is)) = enemy_lists.filter(|(was, is)| was != is) {
        let [was, is] = [was, is].map(|list| list.into_iter().map(RoomElement::of_enemy).collect());
        let lines = element_details(before, after, was, is);
        details.extend(lines.is_empty().then(|| "the same enemies are stored in another order".into()));
        details.extend(lines);
    }
    details
}

fn element_details(before: &Room, after: &Room, was: Vec<RoomElement>, is: Vec<RoomElement>) -> Vec<String> {
    let (mut removed, mut added) = unshared(was, is);
    for elements in [&mut removed, &mut added] {
        elements.retain(|element| !matches!(element.kind, ElementKind::PageSkip { .. }));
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
