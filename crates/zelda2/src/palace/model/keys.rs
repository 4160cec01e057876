//! Tests whether a palace has enough small keys for its locked doors, in any order of opening them.
//!
//! A room's tiles do not say which side of a door a key or an exit is on, so the test is cautious: the player passes a
//! room, and gets its keys, only after all its doors are open.

use roomwright_core::{
    graph::{Abilities, Requirement, RoomId},
    search::{self, SearchOutcome, StateSpace},
};

use super::{Adjacency, Palace, RoomSet, needs_in_palace};
use crate::{
    game::{AbilityList, PalaceFacts},
    pool::{Locks, Room, RoomRole},
};

/// How many door openings one search may try.
const BUDGET: usize = 200_000;

/// What the test needs to know about a room.
#[derive(Clone, Copy)]
pub(crate) struct LockedRoom {
    pub locks: Locks,
    /// Whether a boss in front of its door leaves a key, which the player may also use elsewhere.
    pub has_boss_key: bool,
    pub needs: Requirement,
    pub role: RoomRole,
    /// The other half of a segmented room. The player gets their keys after passing both halves.
    pub other_half: Option<RoomId>,
}

/// Whether a palace's own keys are enough to finish it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KeyVerdict {
    /// They are enough, in any order.
    Enough,
    /// The player can run out.
    Short(KeyShortage),
    /// There are too many orders to try.
    Unknown,
}

/// One way to run out of keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyShortage {
    /// The drop that the player takes without a key, if the shortage starts with a drop.
    pub after_drop: Option<RoomId>,
    /// The rooms whose doors they open, in order.
    pub opened: Vec<RoomId>,
    /// The rooms whose doors then block the way.
    pub locked: Vec<RoomId>,
    /// The rooms that they have passed by then.
    pub passed: Vec<RoomId>,
}

/// A palace's keys and doors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keys {
    /// How many small keys it holds, with those that bosses leave.
    pub keys: usize,
    /// How many locked doors it has.
    pub doors: usize,
    /// Whether they are enough.
    pub verdict: KeyVerdict,
}

impl Palace {
    /// Counts its small keys against its locked doors, for a player who opens none by magic.
    pub fn keys(&self) -> Keys {
        let rooms = RoomId::enumerate(&self.rooms).map(|(id, room)| LockedRoom {
            locks: room.record.locks(),
            has_boss_key: leaves_key(&room.record, room.record.locks()),
            needs: needs_in_palace(&room.record, self.number),
            role: room.record.role(),
            other_half: self.other_half(id),
        });
        let rooms: Vec<LockedRoom> = rooms.collect();
        let once = || RoomId::enumerate(&rooms).filter(|(id, room)| room.other_half.is_none_or(|other| *id < other));
        Keys {
            keys: once().map(|(_, room)| room.locks.keys + usize::from(room.has_boss_key)).sum(),
            doors: once().map(|(_, room)| room.locks.doors).sum(),
            verdict: check_keys(&self.adjacency(), &rooms, self.number).0,
        }
    }
}

/// A boss with a door behind it leaves the key to that door.
pub(crate) fn leaves_key(room: &Room, locks: Locks) -> bool {
    room.has_boss && !room.is_great() && locks.doors > 0
}

/// The verdict, and how many door openings it took.
pub(crate) fn check_keys(adjacency: &Adjacency, rooms: &[LockedRoom], palace_number: u8) -> (KeyVerdict, usize) {
    let rooms_where = |test: &dyn Fn(&LockedRoom) -> bool| adjacency.rooms().filter(|&id| test(&rooms[id])).collect();
    let (items, boss): (RoomSet, RoomSet) =
        (rooms_where(&|room| room.role == RoomRole::Item), rooms_where(&|room| room.role == RoomRole::Boss));
    let impassable = |abilities| rooms_where(&|room| !room.needs.is_met_by(abilities));
    let whole = KeyTask {
        adjacency,
        rooms,
        start: adjacency.entrance,
        goal: TaskGoal::All(items | boss),
        impassable: impassable(Abilities::ALL),
        doors: rooms_where(&|room| room.locks.doors > 0),
        spent: RoomSet::EMPTY,
    };
    let for_glove = |AbilityList(west)| KeyTask { goal: TaskGoal::Any(items), impassable: impassable(west), ..whole };
    let glove = PalaceFacts::of(palace_number).item_reachable_with.filter(|_| !items.is_empty()).map(for_glove);
    let ways_out = boss.iter().filter(|&id| super::leads_outside(adjacency, id)).chain([adjacency.entrance]).collect();
    let escapes = adjacency.drops().map(|(hole, landing)| {
        // The rooms that every route to the hole passes are open already, and its keys may be spent.
        let spent: RoomSet = adjacency.rooms().filter(|&id| !adjacency.can_skip(id, hole)).collect();
        (
            Some(hole),
            KeyTask { start: landing, goal: TaskGoal::Any(ways_out), doors: whole.doors - spent, spent, ..whole },
        )
    });
    let mut tried = 0;
    for (hole, task) in [Some(whole), glove].into_iter().flatten().map(|task| (None, task)).chain(escapes) {
        let search = search::find_route(&task, task.after_opening(RoomSet::EMPTY), BUDGET);
        tried += search.tried + 1;
        match search.outcome {
            SearchOutcome::Impossible => {}
            SearchOutcome::OutOfBudget => return (KeyVerdict::Unknown, tried),
            SearchOutcome::Found(opened) => {
                let end = task.after_opening(opened.iter().copied().collect());
                let (locked, passed) = (end.blocking.iter().collect(), end.passed.iter().collect());
                let shortage = KeyShortage { after_drop: hole, opened, locked, passed };
                return (KeyVerdict::Short(shortage), tried);
            }
        }
    }
    (KeyVerdict::Enough, tried)
}

#[derive(Clone, Copy)]
enum TaskGoal {
    All(RoomSet),
    Any(RoomSet),
}

/// A goal that the player must reach, starting without a key. The search looks for a way to fail.
#[derive(Clone, Copy)]
struct KeyTask<'a> {
    adjacency: &'a Adjacency,
    rooms: &'a [LockedRoom],
    start: RoomId,
    goal: TaskGoal,
    /// The rooms that the player lacks the abilities for.
    impassable: RoomSet,
    /// The rooms whose doors are locked at the start.
    doors: RoomSet,
    /// The rooms whose keys are gone.
    spent: RoomSet,
}

#[derive(PartialEq, Eq, Hash)]
struct KeyState {
    passed: RoomSet,
    blocking: RoomSet,
    in_hand: usize,
}

impl KeyTask<'_> {
    fn doors_in(&self, rooms: RoomSet) -> usize {
        rooms.iter().map(|id| self.rooms[id].locks.doors).sum()
    }

    fn after_opening(&self, opened: RoomSet) -> KeyState {
        let locked = self.doors - opened;
        let passed: RoomSet =
            self.adjacency.distances_avoiding(self.start, (locked | self.impassable).iter()).reached().collect();
        let neighbours: RoomSet = passed.iter().flat_map(|id| self.adjacency.links(id)).map(|(_, to)| to).collect();
        let has_keys =
            |&id: &RoomId| self.rooms[id].other_half.is_none_or(|other| id < other && passed.contains(other));
        let found: usize = (passed - self.spent).iter().filter(has_keys).map(|id| self.rooms[id].locks.keys).sum();
        let blocking = (neighbours.with(self.start) & locked) - self.impassable;
        let from_bosses = ((passed | blocking) - self.spent).iter().filter(|&id| self.rooms[id].has_boss_key).count();
        KeyState { passed, blocking, in_hand: found + from_bosses - self.doors_in(opened) }
    }

    fn is_done(&self, state: &KeyState) -> bool {
        match self.goal {
            TaskGoal::All(rooms) => (rooms - state.passed).is_empty(),
            TaskGoal::Any(rooms) => !(rooms & state.passed).is_empty(),
        }
    }
}

impl StateSpace for KeyTask<'_> {
    type State = KeyState;
    /// The room whose doors are opened.
    type Step = RoomId;

    /// Stuck: every key in hand can be spent on rooms that still have another door.
    fn is_goal(&self, state: &KeyState) -> bool {
        let can_waste = self.doors_in(state.blocking) - state.blocking.len();
        !self.is_done(state) && !state.blocking.is_empty() && state.in_hand <= can_waste
    }

    fn steps(&self, state: &KeyState) -> Vec<RoomId> {
        let is_safe = self.is_done(state) || state.in_hand >= self.doors_in(self.doors - state.passed);
        state.blocking.iter().filter(|&id| !is_safe && self.rooms[id].locks.doors <= state.in_hand).collect()
    }

    fn apply(&self, state: &KeyState, &id: &RoomId) -> Option<KeyState> {
        Some(self.after_opening((state.passed & self.doors).with(id)))
    }
}
