//! The shapes that pools had before the spring of 2024. Read as today's, they would have other exits and requirements.

use roomwright_core::{Changes, Error, Finding, Result, Source, Splice, UNREADABLE, json, words};

use super::{ParsedPool, Pool, PropertySpan, RoomRecord};
use crate::{
    game::GREAT_PALACE,
    game::rom_tables,
    pool::model::{Group, Need, Requirements, Room},
};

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

/// The first room that has one, if the pool is of that shape. One such room is a mistake, which `check` reports; in an
/// old pool they are a third of all.
fn first_zero_for_no_exit(pool: &Pool) -> Option<usize> {
    let mut rooms = (0..pool.rooms().len()).filter(|&index| has_zero_for_no_exit(&pool.rooms()[index]));
    rooms.next().filter(|_| 1 + rooms.count() >= 2.max(pool.rooms().len() / 8))
}

/// Each `is…Blocked` key of a room, with whether it is true and what meets it.
fn blockers(pool: &Pool, index: usize) -> impl Iterator<Item = (&PropertySpan, bool, &'static [Need])> {
    let text = pool.source().text();
    let ends_so = |own: &&PropertySpan| {
        text.as_bytes()[own.key.clone()].last_chunk().is_some_and(|end: &[u8; 4]| end.eq_ignore_ascii_case(b"ked\""))
    };
    let candidates = pool.record_span(index).properties.iter().filter(ends_so);
    candidates.filter_map(|property| {
        let (_, needs) = BLOCKED.iter().find(|(key, _)| key.eq_ignore_ascii_case(pool.key(property)))?;
        Some((property, &text[property.value.clone()] == "true", *needs))
    })
}

/// The finding for a pool of an old shape.
pub(super) fn recognise(pool: &Pool) -> Option<Finding> {
    // A key left over beside requirements that say the same is only an unknown key.
    let blocker = pool.rooms().iter().enumerate().find_map(|(index, room)| {
        blockers(pool, index).find(|&(_, is_set, needs)| {
            pool.property(index, "requirements").is_none()
                || is_set && !room.requirements.needs().any(|need| needs.contains(&need))
        })
    });
    let zeros = first_zero_for_no_exit(pool).and_then(|index| pool.property(index, "connections"));
    let signs = [
        blocker
            .map(|(own, ..)| (own.key.clone(), format!("`{}` and similar keys stand for requirements", pool.key(own)))),
        zeros.map(|own| (own.value.clone(), "a connection byte of 00 means no exit".into())),
    ];
    let (spans, signs): (Vec<_>, Vec<String>) = signs.into_iter().flatten().unzip();
    let message = format!("this pool has the old format from before 2024, in which {}", words::list(signs, "and"));
    let remedy = format!("convert it: roomwright edit \"{}\" upgrade", pool.source().path().display());
    Some(UNREADABLE.at(pool.source(), spans.first()?.clone(), message).remedy(remedy))
}

/// Converts a pool of an old shape to today's, and keeps its layout. A pool of today's shape does not change.
pub fn upgrade(source: &Source) -> Result<Changes> {
    let (ParsedPool { pool, errors: mut problems }, mut changes) =
        (ParsedPool::read_json(source.clone())?, Changes::new());
    if recognise(&pool).is_none() {
        return ParsedPool { pool, errors: problems }.into_pool().map(|_| changes);
    }
    // These three keys are converted below; any other error must be fixed first.
    problems.retain(|own| {
        !["invalid `group`", "invalid `memoryAddress`", "`requirements` is missing"]
            .iter()
            .any(|key| own.message.starts_with(key))
    });
    if !problems.is_empty() {
        return Err(Error::Unreadable(problems));
    }
    let zeros = first_zero_for_no_exit(&pool).is_some();
    let mut splices = Vec::new();
    for index in 0..pool.rooms().len() {
        let (mut room, template) = (Room::clone(&pool.rooms()[index]), pool.record_source(index));
        convert(&pool, index, &mut room, zeros);
        let mut record = RoomRecord::with_unknown_keys(room, &json::parse(&template)?);
        record.unknown.retain(|key, _| !BLOCKED.iter().any(|(own, _)| own.eq_ignore_ascii_case(key)));
        splices.push(Splice::new(pool.record_span(index).span.clone(), record.to_json_like(&template)?));
    }
    changes.splice(source, splices);
    Ok(changes)
}

fn convert(pool: &Pool, index: usize, room: &mut Room, zeros: bool) {
    let text = |key| serde_json::from_str::<&str>(&pool.source().text()[pool.property(index, key)?.value.clone()]).ok();
    for (index, byte) in room.connections.iter_mut().enumerate().filter(|(_, byte)| zeros && **byte < 4) {
        if index != 2 || room.is_up_down_reversed || !WAYS_TO_AN_ENTRANCE.contains(&(room.map, *byte)) {
            *byte = 0xFF;
        }
    }
    let any_of = |needs: &[Need]| Requirements(needs.iter().map(|&need| vec![need]).collect()).table();
    let blocked = blockers(pool, index)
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
    let original = rom_tables::original_palace_at(room.memory_address as usize);
    let is_great = rom_tables::connection_table(GREAT_PALACE).contains(&(room.memory_address as usize));
    room.palace_number = is_great.then_some(GREAT_PALACE);
    room.derive_item();
    room.derive_boss_room();
    room.derive_thunderbird();
    if is_original && (room.is_entrance || room.is_boss_room) {
        room.palace_number = original;
    } else if batch == BARBA_BATCH.0 {
        room.palace_number = Some(BARBA_BATCH.1);
    }
}
