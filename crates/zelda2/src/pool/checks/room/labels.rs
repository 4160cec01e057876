use roomwright_core::{Severity, words};

use crate::pool::{
    checks::room_finding::RoomFindings,
    model::{ABILITIES, Group, Room, RoomRole},
};

roomwright_core::checks! {
    UNKNOWN_TAG = Warning UnknownTag "A room has a tag that the Randomizer does not know."
        "Tags match exactly, letter case included, so a room tagged `expert` reaches players who asked for no \
        expert rooms. A tag that is not similar to a known tag is only a note.";
    NOT_AN_ABILITY = Warning RequirementNotAnAbility "A room's requirements name something beyond the eight abilities."
        "The Randomizer accepts further names, such as `HAMMER`, but rooms are meant to use JUMP, FAIRY, UPSTAB, \
        DOWNSTAB, KEY, DASH, GLOVE and REFLECT. Proofs cover those eight, so `generate` leaves the room out.";
    EMPTY_CHOICE = Warning EmptyRequirementChoice "An empty list among a room's requirements cancels the others."
        "The outer list means \"any of these\" and an inner list \"all of these\". An empty inner list is always met, \
        so the room counts as needing nothing.";
    TIED = Note TiedToOnePalace "A community room's `palaceNumber` limits it to one regular palace."
        "The wiki page says that any value but 7 means a regular room. In fact 1 to 6 ties the room to that one \
        palace. Write null for a room that any of them may use.";
}

const TAGS: [&str; 5] = ["Easy", "Expert", "LongDeadEnd", "NoMirror", "WalkthroughWall"];

pub(super) fn check(room: &Room, found: &mut RoomFindings) {
    tags(room, found);
    for need in room.requirements.needs().filter(|need| !need.is_ability()) {
        let message = format!("`{need}` is not one of the eight abilities, so `generate` does not use the room");
        found.add(&NOT_AN_ABILITY, "requirements", message, format!("use {}", words::list(ABILITIES, "or")));
    }
    if room.requirements.0.iter().any(Vec::is_empty) && room.requirements.needs().next().is_some() {
        let message = "an empty list in its requirements is always met, so the other requirements have no effect";
        found.add(&EMPTY_CHOICE, "requirements", message, "remove the empty list");
    }
    let belongs_to_one = matches!(room.role(), RoomRole::Entrance | RoomRole::Boss) || room.group == Group::Vanilla;
    if let Some(number) = room.palace_number.filter(|_| room.enabled && !room.is_great() && !belongs_to_one) {
        found.add(
            &TIED,
            "palaceNumber",
            format!("only palace {number} may use the room"),
            "write null for any of 1 to 6",
        );
    }
}

fn tags(room: &Room, found: &mut RoomFindings) {
    let meant = |tag: &str| words::closest(tag.trim(), TAGS);
    // The first typo has a fix that corrects them all.
    let mut has_fix = false;
    for tag in room.tags.iter().filter(|tag| !TAGS.contains(&tag.as_str())) {
        let message = format!("the Randomizer does not know the tag `{tag}`");
        let finding = found.add(&UNKNOWN_TAG, "tags", message, words::suggest(tag.trim(), TAGS));
        if meant(tag).is_none() {
            finding.severity = Severity::Note;
        } else if !std::mem::replace(&mut has_fix, true) {
            finding.set("tags", room.tags.iter().map(|tag| meant(tag).unwrap_or(tag)).collect::<Vec<_>>());
        }
    }
}
