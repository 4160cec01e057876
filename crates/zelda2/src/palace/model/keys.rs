//! Small keys against locked doors, whatever order the player spends them in.
//!
//! A room's tiles do not say which side of a door a key or an exit is on, so the count errs on the safe side: a room is
//! passed, and its keys are had, only once all its doors are open.

use roomwright_core::{
    graph::{Abilities, Requirement, RoomId},
    search::{self, Outcome, Space},
};

use super::{RoomId, RoomSet, Palace, Adjacency, needs_in_palace};
use crate::{
    game::facts::GLOVE_PALACE,
    pool::{Locks, Room, RoomRole},
};

/// How many door openings one search may try.
const BUDGET: usize = 200_000;

/// What the count needs to know of a room.
#[derive(Clone, Copy)]
pub(crate) struct LockedRoom {
    pub locks: Locks,
    /// Whether a boss in front of its door leaves a key, which the player may also carry off.
    pub has_boss_key: bool,
    pub needs: Requirement,
    pub role: RoomRole,
    /// The other half of a segmented room. Their keys are had once both are passed.
    pub other_half: Option<RoomId>,
}

/// Whether a palace's own keys see the player through.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KeyVerdict {
    /// They do, in any order.
    Enough,
    /// The player can run out.
    Short(KeyShortage),
    /// There are too many orders to try.
    Unknown,
}

/// One way to run out of keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyShortage {
    /// The drop that the player takes with no key in hand, if that is how it starts.
    pub after_drop: Option<RoomId>,
    /// The rooms whose doors they open, in order.
    pub opened: Vec<RoomId>,
    /// The rooms whose doors are then in the way.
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
        let rooms = self.rooms.iter().enumerate().map(|(id, room)| LockedRoom {
            locks: room.record.locks(),
            has_boss_key: leaves_key(&room.record, room.record.locks()),
            needs: needs_in_palace(&room.record, self.number),
            role: room.record.role(),
            other_half: self.other_half(id).map(|other| other as RoomId),
        });
        let rooms: Vec<LockedRoom> = rooms.collect();
        let once = || (0..).zip(&rooms).filter(|(id, room)| room.other_half.is_none_or(|other| *id < other));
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
    let those =
        |test: &dyn Fn(&LockedRoom) -> bool| adjacency.rooms().filter(|&id| test(&rooms[usize::from(id)])).collect();
    let (items, boss): (RoomSet, RoomSet) =
        (those(&|room| room.role == RoomRole::Item), those(&|room| room.role == RoomRole::Boss));
    let impassable = |abilities| those(&|room| !room.needs.is_met_by(abilities));
    let whole = Errand {
        adjacency,
        rooms,
        start: adjacency.entrance,
        goal: Goal::All(items | boss),
        impassable: impassable(Abilities::ALL),
        doors: those(&|room| room.locks.doors > 0),
        spent: RoomSet::EMPTY,
    };
    let for_glove = || Errand { goal: Goal::Any(items), impassable: impassable(GLOVE_PALACE.1), ..whole };
    let glove = (palace_number == GLOVE_PALACE.0 && !items.is_empty()).then(for_glove);
    let ways_out = boss.iter().filter(|&id| super::leads_outside(adjacency, id)).chain([adjacency.entrance]).collect();
    let escapes = adjacency.drops().map(|(hole, landing)| {
        // What cannot be avoided on the way to the hole is open already, and its keys may be spent.
        let spent: RoomSet = adjacency.rooms().filter(|&id| !adjacency.can_skip(id, hole)).collect();
        (Some(hole), Errand { start: landing, goal: Goal::Any(ways_out), doors: whole.doors - spent, spent, ..whole })
    });
    let mut tried = 0;
    for (hole, errand) in [Some(whole), glove].into_iter().flatten().map(|errand| (None, errand)).chain(escapes) {
        let search = search::find_route(&errand, errand.after_opening(RoomSet::EMPTY), BUDGET);
        tried += search.tried + 1;
        match search.outcome {
            Outcome::Impossible => {}
            Outcome::OutOfBudget => return (KeyVerdict::Unknown, tried),
            Outcome::Found(opened) => {
                let end = errand.after_opening(opened.iter().copied().collect());
                let ids = |set: RoomSet| set.iter().map(usize::from).collect();
                let (after_drop, opened) = (hole.map(usize::from), opened.into_iter().map(usize::from).collect());
                let shortage = KeyShortage { after_drop, opened, locked: ids(end.in_the_way), passed: ids(end.passed) };
                return (KeyVerdict::Short(shortage), tried);
            }
        }
    }
    (KeyVerdict::Enough, tried)
}

#[derive(Clone, Copy)]
enum Goal {
    All(RoomSet),
    Any(RoomSet),
}

/// Something that the player sets out to do with no key in hand. The search looks for a way to fail at it.
#[derive(Clone, Copy)]
struct Errand<'a> {
    adjacency: &'a Adjacency,
    rooms: &'a [LockedRoom],
    start: RoomId,
    goal: Goal,
    /// The rooms that the player lacks the abilities for.
    impassable: RoomSet,
    /// The rooms whose doors are locked at the start.
    doors: RoomSet,
    /// The rooms whose keys are gone.
    spent: RoomSet,
}

#[derive(PartialEq, Eq, Hash)]
struct Progress {
    passed: RoomSet,
    in_the_way: RoomSet,
    in_hand: usize,
}

impl Errand<'_> {
    fn room(&self, id: RoomId) -> &LockedRoom {
        &self.rooms[usize::from(id)]
    }

    fn doors_in(&self, rooms: RoomSet) -> usize {
        rooms.iter().map(|id| self.room(id).locks.doors).sum()
    }

    fn after_opening(&self, opened: RoomSet) -> Progress {
        let locked = self.doors - opened;
        let passed = self.adjacency.distances_avoiding(self.start, (locked | self.impassable).iter()).reached_set();
        let next_door: RoomSet = passed.iter().flat_map(|id| self.adjacency.links(id)).map(|(_, to)| to).collect();
        let has_keys =
            |&id: &RoomId| self.room(id).other_half.is_none_or(|other| id < other && passed.contains(other));
        let found: usize = (passed - self.spent).iter().filter(has_keys).map(|id| self.room(id).locks.keys).sum();
        let in_the_way = (next_door.with(self.start) & locked) - self.impassable;
        let won = ((passed | in_the_way) - self.spent).iter().filter(|&id| self.room(id).has_boss_key).count();
        Progress { passed, in_the_way, in_hand: found + won - self.doors_in(opened) }
    }

    fn is_done(&self, progress: &Progress) -> bool {
        match self.goal {
            Goal::All(rooms) => (rooms - progress.passed).is_empty(),
            Goal::Any(rooms) => !(rooms & progress.passed).is_empty(),
        }
    }
}

impl Space for Errand<'_> {
    type State = Progress;
    /// The room whose doors are opened.
    type Step = RoomId;

    /// Stuck: every key in hand can be spent on rooms that still have another door.
    fn is_goal(&self, progress: &Progress) -> bool {
        let can_waste = self.doors_in(progress.in_the_way) - progress.in_the_way.len();
        !self.is_done(progress) && !progress.in_the_way.is_empty() && progress.in_hand <= can_waste
    }

    fn steps(&self, progress: &Progress) -> Vec<RoomId> {
        let is_safe = self.is_done(progress) || progress.in_hand >= self.doors_in(self.doors - progress.passed);
        progress.in_the_way.iter().filter(|&id| !is_safe && self.room(id).locks.doors <= progress.in_hand).collect()
    }

    fn after(&self, progress: &Progress, &id: &RoomId) -> Option<Progress> {
        Some(self.after_opening((progress.passed & self.doors).with(id)))
    }
}
