//! Measures how far a filled draft is from a sound palace, and keeps count of the work spent on it.

use roomwright_core::graph::{Abilities, Requirement, RoomId, Side, StepId};

use super::{AttemptError, PalaceDraft};
use crate::{
    palace::{DropRule, PalaceGraph, Player, ProofInput, ProofRoom, RoomSet, Thunderbird},
    pool::RoomRole,
};

/// How many sets of open doors may be tried for one draft. A draft that needs more loses a door.
const DOOR_BUDGET: usize = 2_000;

/// What the proof found in a draft.
pub(super) enum Flaw {
    Traps(Vec<RiskyTrip>),
    /// A player with these abilities cannot get through this room, even with every door open.
    Blocked {
        goal: RoomId,
        abilities: Abilities,
    },
    /// A player with these abilities runs out of keys, after reaching these rooms and these doors.
    OutOfKeys {
        abilities: Abilities,
        reached: RoomSet,
        doors: RoomSet,
    },
    /// There are too many orders of doors to try.
    Undecided,
}

/// A trip after which some players may be unable to get out.
pub(super) struct RiskyTrip {
    pub room: RoomId,
    /// The room that it ends in, which may be the same.
    pub next: RoomId,
    pub sets: Requirement,
}

impl Flaw {
    pub fn error(&self) -> AttemptError {
        match self {
            Self::Traps(_) => AttemptError::Trap,
            Self::Blocked { .. } => AttemptError::Progress,
            Self::OutOfKeys { .. } | Self::Undecided => AttemptError::Keys,
        }
    }
}

/// What is wrong with a draft's links.
#[derive(Clone, Copy)]
pub(super) struct Violation {
    pub error: AttemptError,
    /// Smaller is nearer to sound.
    pub cost: usize,
    /// The rooms whose links are worth changing.
    pub suspects: RoomSet,
    /// The rooms that the suspects are best linked to; empty if any room will do.
    pub partners: RoomSet,
    /// The rooms that stop some of the trapped players, and the route to the trap, where such a room would keep them out.
    pub gates: RoomSet,
    pub approach: RoomSet,
}

impl Violation {
    fn new(error: AttemptError, cost: usize, suspects: RoomSet) -> Self {
        Self { error, cost, suspects, partners: RoomSet::EMPTY, gates: RoomSet::EMPTY, approach: RoomSet::EMPTY }
    }
}

/// The rooms that the rules refer to. They stay the same while a draft's links change.
pub(super) struct SpecialRooms {
    pub boss: RoomId,
    required_thunderbird: Option<RoomId>,
    /// The rooms that must not be entered from their right.
    guarded: RoomSet,
    /// The rooms from which anyone can leave the palace.
    ways_out: RoomSet,
}

impl SpecialRooms {
    pub fn of(draft: &PalaceDraft<'_>) -> Self {
        let spec = draft.spec;
        let is_guarded = spec.style.guards_bosses(spec.number);
        let has_right = |&room: &RoomId| draft.adjacency.link(room, Side::Right).is_some();
        let boss = draft.room_with(RoomRole::Boss).expect("every style places a boss");
        Self {
            boss,
            ways_out: RoomSet::EMPTY.with(draft.adjacency.entrance).with_if(boss, draft.is_way_out(boss)),
            required_thunderbird: draft
                .room_with(RoomRole::Thunderbird)
                .filter(|_| spec.thunderbird == Thunderbird::Required),
            guarded: draft.rooms_where(|half| half.has_boss && is_guarded).iter().filter(has_right).collect(),
        }
    }
}

/// Any violation in the links costs more than all violations that depend on abilities.
const SHAPE_COST: usize = 1 << 10;
/// A missing way out costs more than anything that the proof finds.
const WAY_OUT_COST: usize = 1 << 8;

#[derive(Default)]
pub(super) struct Validator {
    /// Roughly the number of rooms visited. Unlike time, it is the same on every machine, so it can decide when to give
    /// up.
    pub work: usize,
}

impl Validator {
    /// The draft's worst violation. The search may stop early once the cost is over `limit`.
    pub fn worst_violation(
        &mut self,
        draft: &PalaceDraft<'_>,
        special: &SpecialRooms,
        limit: usize,
    ) -> Option<Violation> {
        (self.shape_violation(draft, special, limit))
            .or_else(|| missing_way_out(draft, special))
            .or_else(|| draft.spec.style.uses_original_rooms().then(|| self.proof_violation(draft))?)
    }

    pub fn shape_violation(
        &mut self,
        draft: &PalaceDraft<'_>,
        special: &SpecialRooms,
        limit: usize,
    ) -> Option<Violation> {
        let (adjacency, boss) = (&draft.adjacency, special.boss);
        self.work += 2 * adjacency.len();
        let mut found: Option<Violation> = None;
        let mut add = |error, steps: usize, suspects| {
            let violation = found.get_or_insert(Violation::new(error, 0, suspects));
            violation.cost += steps * SHAPE_COST;
            violation.cost > limit
        };
        let distances = adjacency.distances(adjacency.entrance);
        let unreached = adjacency.len() - distances.reached().len();
        if unreached > 0
            && add(
                AttemptError::Unconnected,
                unreached,
                adjacency.rooms().filter(|&room| !distances.reaches(room)).collect(),
            )
        {
            return found;
        }
        for guarded in special.guarded.iter() {
            if let Some(behind) = adjacency.behind(guarded) {
                add(AttemptError::BossSide, 2, RoomSet::EMPTY.with(guarded).with(behind));
            }
        }
        if let Some(thunderbird) =
            special.required_thunderbird.filter(|&thunderbird| adjacency.can_skip(thunderbird, boss))
        {
            add(AttemptError::BossSide, 2, RoomSet::EMPTY.with(thunderbird).with(boss));
        }
        if let Some(short @ 1..) = distances.to(boss).map(|steps| draft.spec.boss_distance.saturating_sub(steps)) {
            let way = adjacency.reversed_route(adjacency.entrance, |room| room == boss).unwrap_or_default();
            add(AttemptError::TooNear, short, way.into_iter().collect());
        }
        found
    }

    fn proof_violation(&mut self, draft: &PalaceDraft<'_>) -> Option<Violation> {
        let adjacency = &draft.adjacency;
        let flaw = self.flaw(draft)?;
        let suspects = match flaw {
            Flaw::Traps(ref trips) => return Some(trap_violation(draft, trips)),
            Flaw::Blocked { goal, .. } => RoomSet::EMPTY.with(goal),
            Flaw::OutOfKeys { doors, .. } => doors,
            Flaw::Undecided => adjacency.rooms().collect(),
        };
        Some(Violation::new(flaw.error(), 1, suspects))
    }

    /// The first thing that the proof finds in a draft.
    pub fn flaw(&mut self, draft: &PalaceDraft<'_>) -> Option<Flaw> {
        let PalaceDraft { spec, adjacency, .. } = draft;
        self.work += 12 * adjacency.len();
        let room =
            |room| ProofRoom { trips: draft.trips(room), first_half: draft[room].other_half.unwrap_or(room).min(room) };
        let rooms: Vec<ProofRoom<'_>> = adjacency.rooms().map(room).collect();
        let input =
            ProofInput { number: spec.number, adjacency, rooms: &rooms, boss_is_way_out: spec.boss_is_way_out() };
        let mut graph = PalaceGraph::new(input);
        traps(draft, &mut graph).or_else(|| dead_end(draft, &mut graph, &mut self.work))
    }
}

fn trap_violation(draft: &PalaceDraft<'_>, trips: &[RiskyTrip]) -> Violation {
    let (adjacency, first) = (&draft.adjacency, &trips[0]);
    let gated: RoomSet = adjacency.rooms().filter(|&room| !draft.trips(room).lets_anyone_pass()).collect();
    let around = |room| adjacency.distances_avoiding(room, gated.iter()).reached().collect::<RoomSet>();
    let ends: RoomSet = trips.iter().flat_map(|trip| [trip.room, trip.next]).collect();
    let trapped = trips.iter().fold(Requirement::NEVER, |sets, trip| sets | trip.sets);
    let approach = adjacency.reversed_route(adjacency.entrance, |room| room == first.room);
    // More than any other flaw that the proof finds, and less when fewer players are trapped.
    let cost = 2 + trapped.count() as usize / 16;
    Violation {
        partners: around(adjacency.entrance),
        gates: gated.iter().filter(|&room| !first.sets.implies(draft.trips(room).passes_locked)).collect(),
        approach: approach.into_iter().flatten().collect(),
        ..Violation::new(AttemptError::Trap, cost, ends | around(first.next))
    }
}

/// The rooms that have no way out, even with every ability. It is far quicker to test than the proof.
fn missing_way_out(draft: &PalaceDraft<'_>, special: &SpecialRooms) -> Option<Violation> {
    if draft.spec.drops == DropRule::AnythingGoes {
        return None;
    }
    let (adjacency, partners) = (&draft.adjacency, draft.adjacency.leading_to(special.ways_out));
    let stuck = RoomSet::first(adjacency.len()) - partners;
    let holes = adjacency.drops().filter(|&(_, landing)| stuck.contains(landing)).map(|(hole, _)| hole);
    let violation = Violation::new(AttemptError::Trap, WAY_OUT_COST + stuck.len(), stuck | holes.collect());
    (!stuck.is_empty()).then_some(Violation { partners, ..violation })
}

/// The trips that may trap either player. The generator removes them all, and does not search for which really do.
fn traps(draft: &PalaceDraft<'_>, graph: &mut PalaceGraph<'_>) -> Option<Flaw> {
    if draft.spec.drops == DropRule::AnythingGoes {
        return None;
    }
    let mut risky = graph.graph.risky_steps();
    if graph.restrict_to(Player::Careful) {
        risky.append(&mut graph.graph.risky_steps());
    }
    let trip = |&(step, sets): &(StepId, Requirement)| {
        let label = graph.graph.steps[step].label;
        let next = label.side().and_then(|side| draft.adjacency.link(label.room(), side));
        RiskyTrip { room: label.room(), next: next.unwrap_or(label.room()), sets }
    };
    (!risky.is_empty()).then(|| Flaw::Traps(risky.iter().map(trip).collect()))
}

fn dead_end(draft: &PalaceDraft<'_>, graph: &mut PalaceGraph<'_>, work: &mut usize) -> Option<Flaw> {
    let mut budget = DOOR_BUDGET;
    let found = graph.dead_end(draft.spec.demands, &mut budget);
    *work += (DOOR_BUDGET - budget) * draft.adjacency.len();
    let Ok(found) = found else { return Some(Flaw::Undecided) };
    let (end, room) = (found?, |number: &u8| RoomId((*number).into()));
    if end.locked.is_empty() {
        return Some(Flaw::Blocked { goal: room(&end.goal), abilities: end.abilities });
    }
    let is_reached = |&room: &RoomId| graph.places_in(room).any(|place| end.is_reached[place]);
    let reached = draft.adjacency.rooms().filter(is_reached).collect();
    Some(Flaw::OutOfKeys {
        abilities: end.abilities,
        reached,
        doors: end.opened.iter().chain(&end.locked).map(room).collect(),
    })
}
