//! Measures how far a filled draft is from a sound palace, and keeps count of the work spent on it.

use roomwright_core::graph::{Graph, Proof};

use super::{draft::Draft, setback::Setback};
use crate::{
    game::facts::GLOVE_PALACE,
    options::{DropRule, Thunderbird},
    palace::{Node, NodeSet},
    pool::RoomRole,
};

/// What is wrong with a draft.
#[derive(Clone, Copy)]
pub(super) struct Flaw {
    pub setback: Setback,
    /// Smaller is nearer to sound.
    pub cost: usize,
    /// The rooms whose links are worth changing.
    pub suspects: NodeSet,
}

/// The rooms that the rules speak of. They stay put while a draft is rewired.
pub(super) struct Landmarks {
    pub boss: Node,
    required_bird: Option<Node>,
    /// The rooms that must not be entered from their right.
    guarded: NodeSet,
    /// The item rooms of the palace that holds the glove.
    glove_rooms: NodeSet,
}

impl Landmarks {
    pub fn of(draft: &Draft<'_>) -> Self {
        let brief = draft.brief;
        let is_guarded = brief.style.guards_bosses(brief.number);
        let has_right = |&node: &Node| draft.wiring.link(node, roomwright_core::graph::Side::Right).is_some();
        Self {
            boss: draft.room_with(RoomRole::Boss).expect("every style places a boss"),
            required_bird: draft
                .room_with(RoomRole::Thunderbird)
                .filter(|_| brief.thunderbird == Thunderbird::Required),
            guarded: draft.rooms_where(|half| half.has_boss && is_guarded).iter().filter(has_right).collect(),
            glove_rooms: draft.rooms_where(|half| half.role == RoomRole::Item && brief.number == GLOVE_PALACE.0),
        }
    }
}

/// Any flaw in the ways between rooms outweighs all that depend on abilities.
const SHAPE_COST: usize = 1 << 10;

#[derive(Default)]
pub(super) struct Judge {
    pub graph: Graph,
    pub proof: Proof,
    /// Roughly, rooms looked at. Unlike time it is the same on every machine, so it can decide when to give up.
    pub work: usize,
}

impl Judge {
    /// The draft's worst flaw. Once its cost is known to be over `limit`, no more is worked out.
    pub fn assess(&mut self, draft: &Draft<'_>, landmarks: &Landmarks, limit: usize) -> Option<Flaw> {
        self.shape_flaw(draft, landmarks, limit).or_else(|| self.ability_flaw(draft, landmarks))
    }

    fn shape_flaw(&mut self, draft: &Draft<'_>, landmarks: &Landmarks, limit: usize) -> Option<Flaw> {
        let (wiring, boss) = (&draft.wiring, landmarks.boss);
        self.work += 2 * wiring.len();
        let mut found: Option<Flaw> = None;
        let mut add = |setback, steps: usize, suspects| {
            let flaw = found.get_or_insert(Flaw { setback, cost: 0, suspects });
            flaw.cost += steps * SHAPE_COST;
            flaw.cost > limit
        };
        let distances = wiring.distances(wiring.entrance);
        let unreached = wiring.len() - distances.reached().len();
        if unreached > 0
            && add(Setback::Unconnected, unreached, wiring.nodes().filter(|&node| !distances.reaches(node)).collect())
        {
            return found;
        }
        for guarded in landmarks.guarded.iter() {
            if let Some(behind) = wiring.behind(guarded) {
                add(Setback::BossSide, 2, NodeSet::EMPTY.with(guarded).with(behind));
            }
        }
        if let Some(bird) = landmarks.required_bird.filter(|&bird| wiring.can_skip(bird, boss)) {
            add(Setback::BossSide, 2, NodeSet::EMPTY.with(bird).with(boss));
        }
        if let Some(short @ 1..) = distances.to(boss).map(|steps| draft.brief.boss_distance.saturating_sub(steps)) {
            let way = wiring.way_back_from(wiring.entrance, |node| node == boss).unwrap_or_default();
            add(Setback::TooNear, short, way.into_iter().collect());
        }
        found
    }

    fn ability_flaw(&mut self, draft: &Draft<'_>, landmarks: &Landmarks) -> Option<Flaw> {
        let Draft { brief, wiring, .. } = draft;
        self.work += 8 * wiring.len();
        wiring.write_graph(
            &mut self.graph,
            |node| draft.needs(node),
            |node| node == landmarks.boss && brief.boss_is_way_out(),
        );
        self.proof.redo(&self.graph);
        let mut stuck = NodeSet::EMPTY;
        if brief.drops != DropRule::AnythingGoes {
            for (id, link) in self.graph.links().iter().enumerate() {
                if !self.proof.stuck_after(id).is_never() {
                    stuck = stuck.with(link.from as Node).with(link.to as Node);
                }
            }
        }
        let is_passable = |node| draft.needs(node).is_met_by(GLOVE_PALACE.1);
        if !stuck.is_empty() {
            Some(Flaw { setback: Setback::Trap, cost: 1 + stuck.len(), suspects: stuck })
        } else if !landmarks.glove_rooms.is_empty() && !wiring.leads_to_any(landmarks.glove_rooms.iter(), is_passable) {
            Some(Flaw { setback: Setback::Progress, cost: 1, suspects: landmarks.glove_rooms })
        } else {
            None
        }
    }
}
