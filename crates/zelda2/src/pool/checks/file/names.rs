use std::collections::HashMap;

use roomwright_core::Finding;

use crate::pool::checks::{CheckContext, room_finding::RoomFinding};

roomwright_core::checks! {
    DUPLICATE = Error DuplicateName "Two rooms have the same name."
        "Names must be unique: the halves of a segmented room find each other by name, and if a name is repeated, the \
        Randomizer takes the last room. Rename one of them.";
    EMPTY = Warning EmptyName "A room has no name."
        "Spoiler logs and findings cannot say which room they mean, and no other room can link to it. Give it a \
        name that no other room has.";
}

pub(super) fn check(context: &CheckContext<'_>, findings: &mut Vec<Finding>) {
    let pool = context.pool;
    let mut first_with_name = HashMap::with_capacity(pool.rooms().len());
    for (index, room) in pool.rooms().iter().enumerate() {
        if room.name.trim().is_empty() {
            let finding = RoomFinding::new(&EMPTY, "name", "the room has no name", "give it a unique name");
            findings.extend(context.readable[index].then(|| finding.at(pool, index)));
            continue;
        }
        let first = *first_with_name.entry(room.name.as_str()).or_insert(index);
        if first != index {
            let line = pool.first_line_of(first);
            let remedy = format!("rename this room, or the one that starts on line {line}");
            findings.push(
                RoomFinding::new(&DUPLICATE, "name", "an earlier room has the same name", remedy).at(pool, index),
            );
        }
    }
}
