//! Checks of what can be reached and won.

use roomwright_core::{Severity, words};

use super::reporter::Reporter;
use crate::{
    file::load::LoadedGame,
    model::{DoorState, ExitId, Room, RoomId, World},
    rules::State,
    solve::{Explainer, GameOutcome, Relaxation, Solver},
};

roomwright_core::checks! {
    NO_GOAL = Warning NoGoal "The game does not say how it is won."
        "Add \"goal\": {\"map\": …, \"coords\": …, \"items\": […]} to game.json, give the last phase an endpoint, \
        or list a winning ending.";
    UNWINNABLE = Error AdventureUnwinnable "No sequence of commands wins the game."
        "The solver proved this with the same rules that `play` uses, and the finding gives the cause. If the solver \
        ran out of steps, the finding is only a note. Then run `solve`, where the option `budget` allows more steps.";
    PHASE_MISMATCH = Warning PhaseMismatch "A phase disagrees with its list of maps, or with playerStart."
        "A phase's checkpoint and endpoint should be in its maps, and every phase but the last needs an endpoint. \
        Play starts at the first checkpoint, even if playerStart is somewhere else.";
    POINTLESS_LOCK = Warning PointlessLock "The rooms on both sides of a locked door are also connected without a key."
        "An unlisted side between two rooms becomes an opening, so a wall is probably missing.";
    UNREACHABLE_ROOM = Warning RoomOutOfReach "The player can never reach a room."
        "No route leads there, even with every key that the player can get. The finding names the obstacle.";
}

pub(super) fn check(loaded: &LoadedGame, report: &mut Reporter<'_>) {
    let world = &loaded.world;
    let (solver, start) = (Solver::new(world), State::start(world));
    let game = |key| (world.game.origin, key, world.title());
    let goal = game(if world.game.goal.is_some() {
        "goal"
    } else if world.game.has_goal() {
        "phases"
    } else {
        "endings"
    });
    let outcome = world.has_win().then(|| solver.short_search(&start));
    match &outcome {
        None => {
            let remedy = "add `goal`, with `map`, `coords` and `items`";
            report.add(&NO_GOAL, game(""), "the game has no goal, so it cannot be won", remedy);
        }
        Some(GameOutcome::Lost(why)) => _ = report.add(&UNWINNABLE, goal, why, ""),
        Some(GameOutcome::Unknown) => {
            let message = "a short search found no way to win, but there may be one";
            report.add(&UNWINNABLE, goal, message, "run `roomwright solve`").severity = Severity::Note;
        }
        Some(GameOutcome::Route(_)) => {}
    }
    if loaded.has_two_starts {
        let checkpoint = world.room_title(world.game.start);
        let message = format!("`playerStart` is ignored: play starts at the first phase's checkpoint, {checkpoint}");
        report.add(&PHASE_MISMATCH, game("playerStart"), &message, "move `playerStart` there, or remove it");
    }
    phases(world, report);
    unreachable_rooms(loaded, &solver.relax(&start), report);
    super::rules::check(&solver, &start, outcome, report);
    pointless_locks(world, report);
}

fn phases(world: &World, report: &mut Reporter<'_>) {
    for (number, phase) in (1..).zip(&world.game.phases) {
        if phase.endpoint.is_none() && number < world.game.phases.len() {
            let message = "the phase has no endpoint, so the next phase never begins";
            report.add(&PHASE_MISMATCH, (phase.origin, "name", &phase.name), message, "add `endpoint`");
        }
        let ends = phase.endpoint.iter().map(|endpoint| ("endpoint", endpoint.room));
        for (key, room) in [("checkpoint", phase.checkpoint)].into_iter().chain(ends) {
            if !phase.maps.is_empty() && !phase.maps.contains(&world[room].map) {
                let message = format!("the {key} is in {}, which the phase does not list", world[world[room].map].name);
                report.add(&PHASE_MISMATCH, (phase.origin, key, &phase.name), &message, "add the map to `maps`");
            }
        }
    }
}

/// Rooms that are cut off together are reported once.
fn unreachable_rooms(loaded: &LoadedGame, relaxation: &Relaxation<'_>, report: &mut Reporter<'_>) {
    let world = &loaded.world;
    let is_ignored = |room: &Room| room.is_lethal || loaded.unused_files.contains(&world[room.map].origin.file);
    let mut is_settled: Vec<bool> = world.rooms.iter().map(is_ignored).collect();
    relaxation.reached.iter().for_each(|room| is_settled[room.index()] = true);
    let mut explainer = None;
    for room in world.room_ids() {
        if is_settled[room.index()] {
            continue;
        }
        let others = flood(world, room, |_| true, |room| !std::mem::replace(&mut is_settled[room.index()], true)) - 1;
        let beyond =
            if others > 0 { format!(", nor can {} beyond it", words::count(others, "room")) } else { String::new() };
        let why = explainer.get_or_insert_with(|| Explainer::new(relaxation)).no_way_to(room);
        let message = format!("the room at {} cannot be reached{beyond}: {why}", world[room].at);
        report.add(&UNREACHABLE_ROOM, report.room(room), &message, "");
    }
}

/// Flood-fills from a room through the rooms that `visit` accepts, and counts them.
fn flood(
    world: &World,
    start: RoomId,
    allows: impl Fn(ExitId) -> bool,
    mut visit: impl FnMut(RoomId) -> bool,
) -> usize {
    let (mut pending, mut count) = (vec![start], 0);
    while let Some(room) = pending.pop() {
        if visit(room) {
            count += 1;
            pending.extend(world.exits_of(room).filter(|&exit| allows(exit)).map(|exit| world[exit].to));
        }
    }
    count
}

fn pointless_locks(world: &World, report: &mut Reporter<'_>) {
    let is_free = |exit: ExitId| {
        let way = &world[exit];
        let leads_back =
            || world.exits_of(way.to).any(|back| world[back].to == way.from && world[back].door == way.door);
        let is_deadly = |room: RoomId| world[room].is_lethal;
        way.door.is_none_or(|door| world[door].state != DoorState::Locked)
            && !world.indexes.changing_passages.contains(&way.place)
            && !world.has_walk_effects(exit)
            && !is_deadly(way.from)
            && !is_deadly(way.to)
            && leads_back()
    };
    let mut areas = vec![None; world.rooms.len()];
    for start in world.room_ids() {
        let visit = |room: RoomId| areas[room.index()].is_none() && areas[room.index()].replace(start).is_none();
        flood(world, start, is_free, visit);
    }
    for door in world.doors.iter().filter(|door| door.state == DoorState::Locked) {
        if let [one, other] = door.rooms[..]
            && areas[one.index()] == areas[other.index()]
        {
            let [one, other] = [one, other].map(|room| world.room_title(room));
            let message = format!("the lock is pointless: {one} and {other} are also connected without a lock");
            let remedy = "add a wall on the other route, or unlock the door";
            report.add(&POINTLESS_LOCK, (door.origin, "coords", &world[door.place].label.name), &message, remedy);
        }
    }
}
