//! The shapes that pools had before the spring of 2024. Read as today's, they would have other exits and requirements.

use roomwright_core::{
    Changes, Error, Finding, Result, Source, Splice, UNREADABLE,
    json::{self, ast::Value},
    words,
};

use super::{Entry, GREAT_PALACE, Group, Need, Requirements, Room};
use crate::rom;

/// The keys that stood for requirements, each with the choices that meet it.
const BLOCKED: [(&str, &[Need]); 5] = [
    ("isFairyBlocked", &[Need::FAIRY]),
    ("isJumpBlocked", &[Need::JUMP, Need::FAIRY]),
    ("isGloveBlocked", &[Need::GLOVE]),
    ("isDownstabBlocked", &[Need::DOWNSTAB]),
    ("isUpstabBlocked", &[Need::UPSTAB]),
];
/// A byte that led to map 0 meant no exit, but for the ways up to an entrance: by the room's map, and the byte.
const WAYS_TO_AN_ENTRANCE: [(u8, u8); 3] = [(4, 2), (1, 2), (2, 3)];
/// Batches of original rooms whose names do not say so.
const ORIGINAL_BATCHES: [&str; 4] = ["entrances", "bossrooms", "itemRooms", "thunderbird"];
const BARBA_BATCH: (&str, u8) = ("newp6BossRooms", 6);

/// Whether a `00` is an elevator of a room that has none, beside bytes of the kind that only a ROM has.
fn has_zero_for_no_exit(room: &Room) -> bool {
    room.connections[1..3].contains(&0)
        && room.elevator_screen < 0
        && !room.has_drop
        && room.connections.iter().any(|byte| (4..Room::NO_EXIT).contains(byte))
        && room.pages() == 4
}

/// One such room is a slip, which `check` reports. In an old pool they are a third of all.
fn uses_zero_for_no_exit<'a>(rooms: impl ExactSizeIterator<Item = &'a Room>) -> bool {
    let least = 2.max(rooms.len() / 8);
    rooms.filter(|room| has_zero_for_no_exit(room)).count() >= least
}

/// Each `is…Blocked` key of a record, with whether it is true and what meets it.
fn blockers<'a>(record: &'a Value<'_>) -> impl Iterator<Item = (&'a json::ast::ObjectProp<'a>, bool, &'static [Need])> {
    let properties = record.as_object().into_iter().flat_map(|object| &object.properties);
    properties.filter_map(|property| {
        let (_, needs) = BLOCKED.iter().find(|(key, _)| key.eq_ignore_ascii_case(property.name.as_str()))?;
        Some((property, property.value.as_boolean_lit().is_some_and(|flag| flag.value), *needs))
    })
}

fn value<'a>(record: &'a Value<'_>, key: &str) -> Option<&'a Value<'a>> {
    json::property(record.as_object()?, key).map(|property| &property.value)
}

/// The finding for a pool of an old shape.
pub(super) fn recognise<'a>(
    source: &Source,
    records: &[Value<'_>],
    rooms: impl ExactSizeIterator<Item = &'a Room> + Clone,
) -> Option<Finding> {
    // A key left over beside requirements that say the same is only an unknown key.
    let blocker = records.iter().zip(rooms.clone()).find_map(|(record, room)| {
        let is_lost = |&(_, is_set, needs): &(_, bool, &[Need])| {
            value(record, "requirements").is_none()
                || is_set && !room.requirements.needs().any(|need| needs.contains(&need))
        };
        blockers(record).find(is_lost).map(|(property, ..)| &property.name)
    });
    let zeros = uses_zero_for_no_exit(rooms.clone()).then(|| {
        let (record, _) = records.iter().zip(rooms).find(|(_, room)| has_zero_for_no_exit(room))?;
        value(record, "connections")
    });
    let signs = [
        blocker.map(|name| (json::span(name), format!("`{}` and its kin stand for requirements", name.as_str()))),
        zeros.flatten().map(|bytes| (json::span(bytes), "a connection byte of 00 means no exit".into())),
    ];
    let (spans, signs): (Vec<_>, Vec<String>) = signs.into_iter().flatten().unzip();
    let message = format!("this pool has a shape from before 2024, in which {}", words::list(signs, "and"));
    let remedy = format!("convert it: roomwright edit \"{}\" upgrade", source.path().display());
    Some(UNREADABLE.at(source, spans.first()?.clone(), message).remedy(remedy))
}

/// Converts a pool of an old shape to today's, and keeps its layout. A pool of today's shape does not change.
pub fn upgrade(source: &Source) -> Result<Changes> {
    let root = json::parse(source)?;
    let records = root.as_array().map(|list| &list.elements[..]).unwrap_or_default();
    let mut problems = Vec::new();
    let rooms: Vec<Room> =
        records.iter().enumerate().map(|(index, record)| Room::read(source, record, index, &mut problems)).collect();
    let mut changes = Changes::new();
    if recognise(source, records, rooms.iter()).is_none() {
        return super::Pool::read(source.clone()).map(|_| changes);
    }
    // These three keys are converted below; any other fault must be mended first.
    problems.retain(|own| {
        !["`group`", "`memoryAddress`", "`requirements` is missing"].iter().any(|key| own.message.starts_with(key))
    });
    if !problems.is_empty() {
        return Err(Error::Unreadable(problems));
    }
    let zeros = uses_zero_for_no_exit(rooms.iter());
    let mut splices = Vec::new();
    for (record, mut room) in records.iter().zip(rooms) {
        convert(record, &mut room, zeros);
        let mut entry = Entry::with_unknown_keys(room, record);
        entry.unknown.retain(|key, _| !BLOCKED.iter().any(|(own, _)| own.eq_ignore_ascii_case(key)));
        let pattern = Source::new(source.path(), &source.text()[json::span(record)]);
        splices.push(Splice::new(json::span(record), entry.record_like(&pattern)?));
    }
    changes.splice(source, splices);
    Ok(changes)
}

fn convert(record: &Value<'_>, room: &mut Room, zeros: bool) {
    let text = |key| value(record, key)?.as_string_lit().map(|text| &*text.value);
    for (index, byte) in room.connections.iter_mut().enumerate().filter(|(_, byte)| zeros && **byte < 4) {
        if index != 2 || room.is_up_down_reversed || !WAYS_TO_AN_ENTRANCE.contains(&(room.map, *byte)) {
            *byte = 0xFF;
        }
    }
    let any_of = |needs: &[Need]| Requirements(needs.iter().map(|&need| vec![need]).collect()).table();
    let blocked = blockers(record)
        .filter(|(_, is_set, _)| *is_set)
        .map(|(.., needs)| any_of(needs))
        .reduce(|all, next| all & next);
    if let Some(requirements) =
        blocked.and_then(|blocked| Requirements::from_table(blocked & room.requirements.table()))
    {
        room.requirements = requirements;
    }
    if let Some(address) = text("memoryAddress").and_then(|digits| u32::from_str_radix(digits, 16).ok()) {
        room.memory_address = address;
    }
    // At first the group was a batch, which also told the room's role and palace.
    let Some(batch) = text("group").filter(|name| name.parse::<Group>().is_err()) else { return };
    let is_original = batch.to_lowercase().contains("vanilla") || ORIGINAL_BATCHES.contains(&batch);
    (room.author, room.group) = (batch.into(), if is_original { Group::Vanilla } else { Group::V4_0 });
    room.is_entrance |= batch == "entrances";
    let original = rom::original_palace_at(room.memory_address as usize);
    room.palace_number = original.filter(|&number| number == GREAT_PALACE);
    room.work_out_boss_room();
    room.work_out_thunderbird();
    if is_original && (room.is_entrance || room.is_boss_room) {
        room.palace_number = original;
    } else if batch == BARBA_BATCH.0 {
        room.palace_number = Some(BARBA_BATCH.1);
    }
}
