//! Measures how far a filled draft is from a sound palace, and keeps count of the work spent on it.

use roomwright_core::graph::{Graph, LinkId, Proof, RoomId, Side};

use super::{AttemptError, PalaceDraft};
use crate::{
    game::AbilityList,
    palace::{DropRule, RoomSet, Thunderbird},
    pool::RoomRole,
};

/// What is wrong with a draft.
#[derive(Clone, Copy)]
pub(super) struct Violation {
    pub error: AttemptError,
    /// Smaller is nearer to sound.
    pub cost: usize,
    /// The rooms whose links are worth changing.
    pub suspects: RoomSet,
}

/// The rooms that the rules refer to. They stay the same while a draft's links change.
pub(super) struct SpecialRooms {
    pub boss: RoomId,
    required_thunderbird: Option<RoomId>,
    /// The rooms that must not be entered from their right.
    guarded: RoomSet,
    /// The item rooms of the palace that holds the glove.
    glove_rooms: RoomSet,
}

impl SpecialRooms {
    pub fn of(draft: &PalaceDraft<'_>) -> Self {
        let spec = draft.spec;
        let is_guarded = spec.style.guards_bosses(spec.number);
        let has_right = |&room: &RoomId| draft.adjacency.link(room, Side::Right).is_some();
        Self {
            boss: draft.room_with(RoomRole::Boss).expect("every style places a boss"),
            required_thunderbird: draft
                .room_with(RoomRole::Thunderbird)
                .filter(|_| spec.thunderbird == Thunderbird::Required),
            guarded: draft.rooms_where(|half| half.has_boss && is_guarded).iter().filter(has_right).collect(),
            glove_rooms: draft
                .rooms_where(|half| half.role == RoomRole::Item && spec.facts.item_reachable_with.is_some()),
        }
    }
}

/// Any violation in the links costs more than all violations that depend on abilities.
const SHAPE_COST: usize = 1 << 10;

#[derive(Default)]
pub(super) struct Validator {
    pub graph: Graph,
    pub proof: Proof,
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
        self.shape_violation(draft, special, limit).or_else(|| self.ability_violation(draft, special))
    }

    fn shape_violation(&mut self, draft: &PalaceDraft<'_>, special: &SpecialRooms, limit: usize) -> Option<Violation> {
        let (adjacency, boss) = (&draft.adjacency, special.boss);
        self.work += 2 * adjacency.len();
        let mut found: Option<Violation> = None;
        let mut add = |error, steps: usize, suspects| {
            let violation = found.get_or_insert(Violation { error, cost: 0, suspects });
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

    fn ability_violation(&mut self, draft: &PalaceDraft<'_>, special: &SpecialRooms) -> Option<Violation> {
        let PalaceDraft { spec, adjacency, .. } = draft;
        self.work += 8 * adjacency.len();
        let is_way_out = |room| room == special.boss && spec.boss_is_way_out();
        adjacency.write_graph(&mut self.graph, |room| draft.needs(room), is_way_out);
        self.proof.recompute(&self.graph);
        let mut stuck = RoomSet::EMPTY;
        if spec.drops != DropRule::AnythingGoes {
            for (id, link) in LinkId::enumerate(self.graph.links()) {
                if !self.proof.stuck_after(id).is_never() {
                    stuck = stuck.with(link.from).with(link.to);
                }
            }
        }
        if !stuck.is_empty() {
            Some(Violation { error: AttemptError::Trap, cost: 1 + stuck.len(), suspects: stuck })
        } else if let Some(AbilityList(west)) = spec.facts.item_reachable_with
            && !special.glove_rooms.is_empty()
            && !adjacency.leads_to_any(special.glove_rooms.iter(), |room| draft.needs(room).is_met_by(west))
        {
            Some(Violation { error: AttemptError::Progress, cost: 1, suspects: special.glove_rooms })
        } else {
            None
        }
    }
}
