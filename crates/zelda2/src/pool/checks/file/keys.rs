use roomwright_core::{Finding, Severity, Splice, words};

use super::finding_at;
use crate::pool::{
    checks::{CheckContext, room_finding::RoomFindings},
    file::{JSON_KEYS, Pool, PropertySpan, UNDO_KEY, key_position},
    model::{KEY_COUNT, Room},
};

roomwright_core::checks! {
    UNKNOWN = Warning UnknownKey "A room has a key that the Randomizer ignores."
        "The Randomizer silently drops unknown keys, so a misspelt `tags` or `isDropZone` changes which palaces use \
        the room. A key that is not similar to a known key is only a note. The automatic fix corrects a typo if the \
        room lacks the intended key and the value is valid for it.";
    REPEATED = Warning RepeatedKey "A room has one key twice."
        "Keys match whatever their letter case, and only the last value counts. Remove the earlier one.";
    MISSING = Warning MissingKey "A room leaves out `enabled` or `group`."
        "Without `enabled` no palace uses the room, and its content is not checked. Without `group` it counts as a \
        room of the original game, and reaches players who chose no community rooms; that is a note.";
    NO_SUCH_PALACE = Warning NoSuchPalace "`palaceNumber` is a number that no palace has."
        "The wiki page says that any value but 7 means a regular room, and Roomwright reads it so. The Randomizer \
        gives the room only to the palace with that number, so no palace gets it. The automatic fix writes null.";
}

/// The Randomizer writes this key, and ignores it on reading.
const WRITTEN_ONLY: &str = "palaceGroup";
/// Keys that the Randomizer once read, and what took their place.
const RETIRED: [(&str, &str); 1] = [("suppressValidation", "list the codes to silence in `suppressWarning`")];

pub(super) fn check(context: &CheckContext<'_>, findings: &mut Vec<Finding>) {
    let pool = context.pool;
    for index in 0..pool.rooms().len() {
        let mut seen: [Option<&PropertySpan>; KEY_COUNT] = [None; KEY_COUNT];
        let mut unknown = Vec::new();
        for property in &pool.record_span(index).properties {
            let key = pool.key(property).trim();
            match key_position(key) {
                Some(field) => findings.extend(seen[field].replace(property).map(|lost| repeated(pool, index, lost))),
                None if key.eq_ignore_ascii_case(WRITTEN_ONLY) || key == UNDO_KEY => {}
                None => unknown.push(property),
            }
        }
        for property in unknown {
            findings.push(unknown_key(pool, index, property, &mut seen));
        }
        if context.readable[index] {
            let given = |key| seen[key_position(key)?].map(|property| &pool.source().text()[property.value.clone()]);
            findings.extend(defaults(&pool.rooms()[index], given).0.into_iter().map(|finding| finding.at(pool, index)));
        }
    }
}

/// Values that mean less than their author may think. `given` is a key's value as the file has it.
fn defaults<'a>(room: &Room, given: impl Fn(&'static str) -> Option<&'a str>) -> RoomFindings {
    let mut found = RoomFindings::default();
    if given("enabled").is_none() && room.linked_room_name.is_none() {
        let message = "`enabled` is missing, so no palace uses the room";
        found.add(&MISSING, "enabled", message, "add \"enabled\": true, or false to keep it out");
    }
    if given("group").is_none() && room.enabled {
        let message = "`group` is missing, so the room counts as part of the original game";
        found.add(&MISSING, "group", message, "add \"group\": \"V5_0\"").severity = Severity::Note;
    }
    let is_number = |value: &&str| value.parse::<i64>().is_ok();
    if let Some(number) = given("palaceNumber").filter(is_number).filter(|_| room.palace_number.is_none()) {
        let message = format!("there is no palace {number}, so the Randomizer never uses the room");
        let remedy = "write null for a regular room, or 7 for the Great Palace";
        found.add(&NO_SUCH_PALACE, "palaceNumber", message, remedy).set("palaceNumber", serde_json::Value::Null);
    }
    found
}

fn repeated(pool: &Pool, index: usize, lost: &PropertySpan) -> Finding {
    let message = format!("`{}` is given again further down, so this value is ignored", pool.key(lost));
    finding_at(pool, &REPEATED, index, lost.key.clone(), message).remedy("remove one of the two")
}

fn unknown_key<'a>(
    pool: &Pool,
    index: usize,
    property: &'a PropertySpan,
    seen: &mut [Option<&'a PropertySpan>],
) -> Finding {
    let key = pool.key(property);
    let message = format!("the Randomizer ignores the key `{key}`");
    let finding = finding_at(pool, &UNKNOWN, index, property.key.clone(), message);
    if let Some((_, remedy)) = RETIRED.iter().find(|(retired, _)| retired.eq_ignore_ascii_case(key)) {
        return finding.remedy(format!("this key is no longer read; {remedy}"));
    }
    let Some(meant) = intended_key(key) else {
        return finding.severity(Severity::Note).remedy("remove it, unless another tool reads it");
    };
    let field = key_position(meant);
    let finding = finding.remedy(format!("did you mean `{meant}`?"));
    match field.filter(|&field| seen[field].is_none() && suits(pool, property, field)) {
        Some(field) => {
            seen[field] = Some(property);
            let splice = Splice::new(property.key.clone(), format!("\"{meant}\""));
            finding.fix(format!("rename the key to `{meant}`"), pool.source(), [splice])
        }
        None => finding,
    }
}

/// The known key that an unknown one is most likely a typo for.
pub(crate) fn intended_key(key: &str) -> Option<&'static str> {
    let letters: String = key.chars().filter(|letter| letter.is_alphanumeric()).collect();
    let closest = words::closest(&letters, JSON_KEYS.iter().map(|field| field.key).chain([WRITTEN_ONLY]));
    closest.filter(|meant| !meant.eq_ignore_ascii_case(key))
}

/// Whether a property's value could be read under another key.
fn suits(pool: &Pool, property: &PropertySpan, field: usize) -> bool {
    let value = roomwright_core::Source::new("", &pool.source().text()[property.value.clone()]);
    roomwright_core::json::parse(&value).is_ok_and(|value| JSON_KEYS[field].reads(&mut Room::default(), &value))
}
