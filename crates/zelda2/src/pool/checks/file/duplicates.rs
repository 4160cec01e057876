use std::collections::{BTreeSet, HashMap};

use roomwright_core::{Finding, words};

use crate::pool::{
    checks::{CheckContext, room_finding::RoomFinding},
    model::Room,
};

roomwright_core::checks! {
    MISMATCH = Note DuplicateGroupMismatch "`duplicateGroup` does not match the rooms that share this layout."
        "Enabled rooms with equal `sideviewData` share a label, which reminds an author who edits one room to edit \
        the others. A room with a unique layout has no label. The label does not affect palaces.";
    OVERLAP = Warning DuplicateGroupOverlap "Rooms with the same layout have different `duplicateGroup` labels."
        "Choose one label and give it to them all.";
}

pub(super) fn check(context: &CheckContext<'_>, findings: &mut Vec<Finding>) {
    let (pool, rooms) = (context.pool, context.pool.rooms());
    let mut by_layout = HashMap::<_, Vec<usize>>::with_capacity(rooms.len());
    for (index, room) in rooms.iter().enumerate().filter(|&(index, _)| context.readable[index]) {
        by_layout.entry((room.is_great(), &room.sideview_data)).or_default().push(index);
    }
    for set in by_layout.into_values() {
        let enabled = || set.iter().copied().filter(|&index| rooms[index].enabled);
        let Some(first) = enabled().find(|&index| needs_label(&rooms[index])) else { continue };
        let labels = set.iter().map(|&index| rooms[index].duplicate_group.as_str());
        let labels: BTreeSet<&str> = labels.filter(|label| !label.is_empty()).collect();
        if set.len() == 1 && !labels.is_empty() {
            let message = "the room has a `duplicateGroup`, but no other room has the same layout";
            let remedy = "remove the label, or give the other rooms of that group the same edit";
            findings.push(RoomFinding::new(&MISMATCH, "duplicateGroup", message, remedy).at(pool, first));
        } else if enabled().count() < 2 {
        } else if labels.len() > 1 {
            let labels = words::list(labels.iter().map(|label| format!("`{label}`")), "and");
            let message = format!("rooms with the same layout have the labels {labels}");
            findings.push(RoomFinding::new(&OVERLAP, "duplicateGroup", message, "keep one label").at(pool, first));
        } else {
            let label = labels.first().copied().unwrap_or(&rooms[first].name);
            for index in enabled().filter(|&index| rooms[index].duplicate_group != label) {
                let message = format!("the room has the same layout as other rooms, but lacks their label `{label}`");
                let mut finding =
                    RoomFinding::new(&MISMATCH, "duplicateGroup", message, "set `duplicateGroup` to that label");
                finding.set("duplicateGroup", label);
                findings.push(finding.at(pool, index));
            }
        }
    }
}

fn needs_label(room: &Room) -> bool {
    !room.is_entrance && !room.is_boss_room
}
