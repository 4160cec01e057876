//! Abilities as keys, and requirements as the gates that they open.

use roomwright_adventure::blueprint::{Item, ItemType, Place, Trigger};
use roomwright_core::{
    graph::{Abilities, Requirement, RoomId, labelled_graph::LabelledGraph},
    words,
};

use super::connections::{Connections, Traversal};
use crate::convert::names::UniqueNames;

/// The abilities that some connection requires.
pub(super) fn required_abilities(connections: &Connections) -> Abilities {
    let needs: std::collections::HashSet<Requirement> =
        connections.list.iter().map(|connection| connection.needs).collect();
    union(needs.into_iter().flat_map(Requirement::minimal_sets))
}

pub(super) fn union(sets: impl IntoIterator<Item = Abilities>) -> Abilities {
    Abilities(sets.into_iter().fold(0, |all, set| all | set.0))
}

/// A room for each missing key. A player with only the earlier keys can reach that room and return.
pub(super) fn place_keys(connections: &Connections, mut held: Abilities, goal: RoomId) -> Vec<(usize, RoomId)> {
    let (wanted, mut hidden) = (required_abilities(connections), Vec::<(usize, RoomId)>::new());
    let with = |held: Abilities, bit: usize| Abilities(held.0 | 1 << bit);
    let opens = |held| connections.reach(held, Traversal::Forward, None).rooms.len();
    while let Some(bit) = wanted.without(held).bits().max_by_key(|&bit| opens(with(held, bit))) {
        let leads_back = connections.reach(held, Traversal::Backward, Some(goal));
        let safe = connections
            .reach(held, Traversal::Forward, Some(goal))
            .rooms
            .into_iter()
            .filter(|&room| leads_back.has[room]);
        let best =
            safe.max_by_key(|&room| (hidden.iter().all(|&(_, taken)| taken != room), connections.is_dead_end(room)));
        hidden.push((bit, best.unwrap_or(connections.entrance)));
        held = with(held, bit);
    }
    hidden
}

/// For each set of keys, the key that the player uses on the gate. Where possible, a key is used for only one set.
fn trigger_keys(sets: &[Abilities]) -> Vec<(Abilities, usize)> {
    let mut trigger_keys: Vec<(Abilities, usize)> = Vec::new();
    let is_used = |trigger_keys: &[(Abilities, usize)], bit| trigger_keys.iter().any(|&(_, used)| used == bit);
    let demand = |bit: usize| sets.iter().filter(|set| set.0 >> bit & 1 == 1).count();
    for &set in sets {
        trigger_keys
            .extend(set.bits().min_by_key(|&bit| (is_used(&trigger_keys, bit), demand(bit))).map(|bit| (set, bit)));
    }
    for (set, bit) in sets.iter().flat_map(|&set| set.bits().map(move |bit| (set, bit))) {
        if !is_used(&trigger_keys, bit) {
            trigger_keys.push((set, bit));
        }
    }
    trigger_keys
}

/// The gates of a game, one for each requirement.
pub(super) struct Gates<'a> {
    world: &'a LabelledGraph,
    gates: Vec<(Requirement, Place)>,
    names: UniqueNames,
}

impl<'a> Gates<'a> {
    pub fn new(world: &'a LabelledGraph) -> Self {
        Self { world, gates: Vec::new(), names: UniqueNames::default() }
    }

    fn sign(&self, bit: usize) -> String {
        let name = self.world.abilities[bit].to_lowercase();
        if name == "key" { "master".into() } else { name }
    }

    pub fn key_name(&self, bit: usize) -> String {
        format!("{} key", self.sign(bit))
    }

    /// A door with a lock that only this requirement opens.
    pub fn gate(&mut self, needs: Requirement) -> Place {
        if let Some((_, gate)) = self.gates.iter().find(|(own, _)| *own == needs) {
            return gate.clone();
        }
        let sets = needs.minimal_sets();
        let signs: Vec<String> = union(sets.iter().copied()).bits().map(|bit| self.sign(bit)).collect();
        let keys = |set: &Abilities| set.bits().map(|bit| format!("the {}", self.key_name(bit))).collect::<Vec<_>>();
        let choices = words::list(sets.iter().map(|set| keys(set).join(" together with ")), "or");
        let (name, look) = match signs.len() {
            0 => ("sealed".into(), "It has no keyhole, and nothing will open it.".into()),
            1 => (signs.concat(), format!("It opens to whoever carries {choices}.")),
            _ => (signs.join("-"), format!("It opens to {choices}. Use a key on it.")),
        };
        let code = self.world.describe(needs).unwrap_or_default();
        let gate = Place::locked_door(self.names.unique(&format!("{name} gate")), code).described("look", &look);
        self.gates.push((needs, gate.clone()));
        gate
    }

    /// An ability's key. Call it once every gate is made: a key that fits no lock by itself is a plain item.
    pub fn key(&self, bit: usize) -> Item {
        let (name, ability) = (self.key_name(bit), &self.world.abilities[bit]);
        let fits = self.gates.iter().any(|(needs, _)| *needs == Requirement::ability(bit));
        let key = if fits { Item::key(name, ability) } else { Item::new(ItemType::Item, name, 0.0) };
        let look = format!("look:The word {ability} is cut into its bow.");
        Item { descriptions: vec![look, "location:on an iron hook".into()], ..key }
    }

    /// A lock has one code, so the gates that take a choice of keys, or several, open by triggers.
    pub fn triggers(&self) -> Vec<Trigger> {
        let mut triggers = Vec::new();
        for (needs, gate) in &self.gates {
            let (sets, name) = (needs.minimal_sets(), gate.name.as_deref().unwrap_or_default());
            if union(sets.iter().copied()).bits().count() < 2 {
                continue;
            }
            for (set, bit) in trigger_keys(&sets) {
                let others: Vec<String> =
                    set.bits().filter(|&other| other != bit).map(|bit| self.key_name(bit)).collect();
                triggers.push(Trigger {
                    used: Some(self.key_name(bit)),
                    on: gate.name.clone(),
                    text: Some(format!("The key turns. With a long rumble every {name} rises, near and far.")),
                    otherwise: (!others.is_empty()).then(|| {
                        format!("It turns halfway. You need the {} as well.", words::list(&others, "and the"))
                    }),
                    needs: others,
                    opens: gate.code.clone(),
                    ..Trigger::default()
                });
            }
        }
        triggers
    }
}
