//! Faults in what can be reached and won.

use roomwright_core::{Finding, Severity, words};

use super::codes;
use crate::{
    load::Loaded,
    model::{DoorState, ExitId, RoomId, World},
    rules::State,
    solve::{Answer, Inquiry, Outlook, Solver},
};

pub(super) fn check(loaded: &Loaded, findings: &mut Vec<Finding>) {
    let world = &loaded.world;
    let (solver, start) = (Solver::new(world), State::start(world));
    let game =
        |check, key, message: String| world.finding(check, world.game.origin, key, message).subject(world.title());
    let goal_field = if world.game.goal.is_some() { "goal" } else { "phases" };
    match world.game.has_goal().then(|| solver.short_search(&start)) {
        None => findings.push(
            game(&codes::NO_GOAL, "", "the game has no goal, so it cannot be won".into())
                .remedy("add `goal`, with `map`, `coords` and `items`"),
        ),
        Some(Answer::Lost(why)) => findings.push(game(&codes::UNWINNABLE, goal_field, why)),
        Some(Answer::Unknown) => {
            let message = "a short search found no win, which proves nothing".into();
            findings.push(
                game(&codes::UNWINNABLE, goal_field, message).severity(Severity::Note).remedy("run `roomwright solve`"),
            );
        }
        Some(Answer::Route(_)) => {}
    }
    if loaded.has_two_starts {
        let message =
            format!("play starts at the first phase's checkpoint, {}, instead", world.room_title(world.game.start));
        findings.push(game(&codes::PHASE_MISMATCH, "playerStart", message).remedy("make them agree"));
    }
    phases(world, findings);
    unreachable_rooms(loaded, &Outlook::new(world, &solver.relevance, &start, None, true), findings);
    pointless_locks(world, findings);
}

fn phases(world: &World, findings: &mut Vec<Finding>) {
    for (number, phase) in (1..).zip(&world.game.phases) {
        let mut report = |key, message: String, remedy| {
            findings.push(
                world.finding(&codes::PHASE_MISMATCH, phase.origin, key, message).subject(&phase.name).remedy(remedy),
            );
        };
        if phase.endpoint.is_none() && number < world.game.phases.len() {
            report("name", "it has no endpoint, so the next phase never begins".into(), "add `endpoint`");
        }
        let ends = phase.endpoint.iter().map(|endpoint| ("endpoint", endpoint.room));
        for (key, room) in [("checkpoint", phase.checkpoint)].into_iter().chain(ends) {
            if !phase.maps.is_empty() && !phase.maps.contains(&world[room].map) {
                report(
                    key,
                    format!("its {key} is in {}, which is not among its maps", world[world[room].map].name),
                    "add it to `maps`",
                );
            }
        }
    }
}

/// Rooms that are cut off together are reported once.
fn unreachable_rooms(loaded: &Loaded, outlook: &Outlook<'_>, findings: &mut Vec<Finding>) {
    let world = &loaded.world;
    let mut is_settled: Vec<bool> = world
        .rooms
        .iter()
        .map(|room| room.is_lethal || loaded.idle_files.contains(&world[room.map].origin.file))
        .collect();
    outlook.reached.iter().for_each(|room| is_settled[room.index()] = true);
    let mut inquiry = None;
    for room in world.room_ids() {
        if is_settled[room.index()] {
            continue;
        }
        let others = flood(world, room, |_| true, |room| !std::mem::replace(&mut is_settled[room.index()], true)) - 1;
        let company =
            if others > 0 { format!(", nor can {} beyond it", words::count(others, "room")) } else { String::new() };
        let why = inquiry.get_or_insert_with(|| Inquiry::new(outlook)).no_way_to(room);
        let message = format!("the room at {} cannot be reached{company}: {why}", world[room].at);
        findings.push(
            world
                .finding(&codes::UNREACHABLE_ROOM, world.room_origin(room), "coords", message)
                .subject(&world.room_label(room).name),
        );
    }
}

/// Spreads from a room through the rooms that `claim` accepts, and counts them.
fn flood(
    world: &World,
    start: RoomId,
    is_passable: impl Fn(ExitId) -> bool,
    mut claim: impl FnMut(RoomId) -> bool,
) -> usize {
    let (mut pending, mut count) = (vec![start], 0);
    while let Some(room) = pending.pop() {
        if claim(room) {
            count += 1;
            pending.extend(world.exits_of(room).filter(|&exit| is_passable(exit)).map(|exit| world[exit].to));
        }
    }
    count
}

fn pointless_locks(world: &World, findings: &mut Vec<Finding>) {
    let is_free = |exit: ExitId| {
        let way = &world[exit];
        let leads_back =
            || world.exits_of(way.to).any(|back| world[back].to == way.from && world[back].door == way.door);
        let is_deadly = |room: RoomId| world[room].is_lethal;
        way.door.is_none_or(|door| world[door].state != DoorState::Locked)
            && !is_deadly(way.from)
            && !is_deadly(way.to)
            && leads_back()
    };
    let mut areas = vec![None; world.rooms.len()];
    for start in world.room_ids() {
        let claim = |room: RoomId| areas[room.index()].is_none() && areas[room.index()].replace(start).is_none();
        flood(world, start, is_free, claim);
    }
    for door in world.doors.iter().filter(|door| door.state == DoorState::Locked) {
        if let [one, other] = door.rooms[..]
            && areas[one.index()] == areas[other.index()]
        {
            let message = format!(
                "the lock is pointless: {} and {} are also joined without one",
                world.room_title(one),
                world.room_title(other)
            );
            let finding = world.finding(&codes::POINTLESS_LOCK, door.origin, "coords", message);
            findings.push(
                finding
                    .subject(&world[door.place].label.name)
                    .remedy("list a wall in the way round, or unlock the door"),
            );
        }
    }
}
