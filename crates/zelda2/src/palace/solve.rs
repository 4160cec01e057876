//! `solve` on a palace: the verdict, and the evidence for it.

use roomwright_core::{
    Solution, Verdict,
    graph::{Abilities, Graph, Proof, Requirement, RoomId, Trap},
    words,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    model::{KeyShortage, KeyVerdict, Palace, Style},
    options::{DropRule, KeyRule},
    set::PalaceSet,
};
use crate::{game::ability_names, pool::RoomRole};

/// A step after which some players can never get out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PalaceTrap {
    /// What happens.
    pub why: String,
    /// A smallest set of abilities that is trapped.
    pub abilities: Vec<String>,
    /// The rooms that such a player goes through, from the entrance into the trap.
    pub route: Vec<RoomId>,
    /// How many of the 256 ability sets this step traps.
    pub ability_sets: u32,
}

/// The result of `solve` for one palace. It serialises as one line of the command's JSON output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PalaceEvidence {
    /// The palace's number.
    pub number: u8,
    /// Whether its items and its boss can be reached.
    pub verdict: Verdict,
    /// The reason, if the palace is not winnable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
    /// A route for a player with every ability, from the entrance to the items and then the boss.
    pub route: Vec<RoomId>,
    /// Each item room, and the abilities needed to reach it.
    pub items: Vec<PalaceGoal>,
    /// The end boss's room, and the abilities needed to reach it.
    pub boss: Option<PalaceGoal>,
    /// How many of the 256 ability sets can be trapped anywhere.
    pub trapped_ability_sets: u32,
    /// Each point of no return.
    pub traps: Vec<PalaceTrap>,
    /// Whether there are enough small keys for the locked doors.
    pub keys: PalaceKeys,
    /// The seed of the set that the palace belongs to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
}

/// A room that the player has to reach.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PalaceGoal {
    /// The room.
    pub room: RoomId,
    /// Each smallest set of abilities that reaches and passes it.
    pub least_abilities: Vec<Vec<String>>,
}

/// A palace's small keys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PalaceKeys {
    /// How many keys the palace holds.
    pub keys: usize,
    /// How many locked doors it has.
    pub doors: usize,
    /// Whether they suffice in any order; `None` when there are too many orders to try.
    pub enough: Option<bool>,
    /// How the player can run out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
    /// The rooms whose doors they open on the way there, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opened: Option<Vec<RoomId>>,
}

impl PalaceSet {
    /// A palace's traps, if its style or drop rule allows traps. Other generated palaces have none, so they are not
    /// proved.
    pub fn known_traps(&self, palace: &Palace) -> Vec<PalaceTrap> {
        if palace.style != Style::Vanilla && self.options.drops != DropRule::AnythingGoes {
            return Vec::new();
        }
        let graph = palace.graph();
        palace.describe_traps(&graph, &Proof::of(&graph))
    }
}

impl Palace {
    /// Proves the palace. With [`KeyRule::Enough`], a palace that can run out of keys is unwinnable.
    pub fn solve(&self, key_rule: KeyRule) -> PalaceEvidence {
        let graph = self.graph();
        let proof = Proof::of(&graph);
        let goal = |room| PalaceGoal { room, least_abilities: minimal_sets(proof.passes(room)) };
        let items: Vec<PalaceGoal> = self.rooms_with(RoomRole::Item).map(goal).collect();
        let boss = self.rooms_with(RoomRole::Boss).next().map(goal);
        let keys = self.key_evidence();
        let out_of_reach = items.iter().chain(&boss).find(|goal| goal.least_abilities.is_empty());
        let (verdict, why) = match (out_of_reach, keys.enough) {
            _ if self.rooms_with(RoomRole::Entrance).next().is_none() => {
                (Verdict::Unwinnable, Some("the palace has no entrance".into()))
            }
            _ if boss.is_none() => (Verdict::Unwinnable, Some("the palace has no end-boss room".into())),
            (Some(goal), _) => {
                let why = format!("{} cannot be reached, even with every ability", self.mention(goal.room));
                (Verdict::Unwinnable, Some(why))
            }
            (None, Some(false)) if key_rule == KeyRule::Enough => (Verdict::Unwinnable, keys.why.clone()),
            (None, None) if key_rule == KeyRule::Enough => (Verdict::Unknown, keys.why.clone()),
            (None, _) => (Verdict::Winnable, None),
        };
        let (route, traps) = (self.route().unwrap_or_default(), self.describe_traps(&graph, &proof));
        let trapped_ability_sets = proof.trapped().count();
        PalaceEvidence {
            number: self.number,
            verdict,
            why,
            route,
            items,
            boss,
            trapped_ability_sets,
            traps,
            keys,
            seed: None,
        }
    }

    pub(super) fn key_evidence(&self) -> PalaceKeys {
        let keys = self.keys();
        let (enough, why, opened) = match keys.verdict {
            KeyVerdict::Enough => (Some(true), None, None),
            KeyVerdict::Short(shortage) => {
                (Some(false), Some(describe_shortage(self, &shortage)), Some(shortage.opened))
            }
            KeyVerdict::Unknown => (None, Some("there are too many doors to try every order".into()), None),
        };
        PalaceKeys { keys: keys.keys, doors: keys.doors, enough, why, opened }
    }

    fn mention(&self, room: RoomId) -> String {
        format!("`{}` ({room})", words::one_line(&self.rooms[room].label()))
    }

    fn describe_traps(&self, graph: &Graph, proof: &Proof) -> Vec<PalaceTrap> {
        proof.traps(graph).iter().map(|trap| self.describe_trap(graph, trap)).collect()
    }

    pub(super) fn describe_trap(&self, graph: &Graph, trap: &Trap) -> PalaceTrap {
        let link = graph.links()[trap.link];
        let abilities = owned_names(trap.abilities);
        let player =
            if abilities.is_empty() { "no ability".into() } else { format!("only {}", words::list(&abilities, "and")) };
        let step = link.side.filter(|_| !link.falls).map_or("drops".into(), |side| format!("goes {side}"));
        let is_blocked = |room: &RoomId| !graph.needs(*room).is_met_by(trap.abilities);
        let around = self.adjacency().distances_avoiding(link.to, RoomId::all(self.rooms.len()).filter(is_blocked));
        let neighbours = around.reached().flat_map(|room| graph.links_from(room)).map(|onward| onward.to);
        let obstacle = [link.to].into_iter().chain(neighbours).find(is_blocked).map_or(String::new(), |room| {
            format!(": {} needs {}", self.mention(room), describe_sets(&minimal_sets(graph.needs(room))))
        });
        let (from, to) = (self.mention(link.from), self.mention(link.to));
        let why = format!("a player with {player} who {step} from {from} into {to} cannot get out{obstacle}");
        PalaceTrap { why, abilities, route: trap.route.clone(), ability_sets: trap.trapped_sets.count() }
    }
}

fn owned_names(abilities: Abilities) -> Vec<String> {
    ability_names(abilities).into_iter().map(String::from).collect()
}

fn minimal_sets(needs: Requirement) -> Vec<Vec<String>> {
    needs.minimal_sets().into_iter().map(owned_names).collect()
}

fn describe_sets(sets: &[Vec<String>]) -> String {
    let describe = |set: &Vec<String>| match words::list(set, "and") {
        _ if set.is_empty() => "nothing".into(),
        several if set.len() > 1 && sets.len() > 1 => format!("({several})"),
        other => other,
    };
    if sets.is_empty() { "more than any player has".into() } else { words::list(sets.iter().map(describe), "or") }
}

fn describe_shortage(palace: &Palace, shortage: &KeyShortage) -> String {
    let mention =
        |rooms: &[RoomId], conjunction| words::list(rooms.iter().map(|&room| palace.mention(room)), conjunction);
    let dropping = shortage.after_drop.map(|room| format!("drops from {} with no key", palace.mention(room)));
    let opening = (!shortage.opened.is_empty()).then(|| format!("unlocks {}", mention(&shortage.opened, "and")));
    let doing = words::list(dropping.into_iter().chain(opening), "and");
    let player = if doing.is_empty() { "the player".into() } else { format!("a player who {doing}") };
    format!("{player} may have too few keys for {}", mention(&shortage.locked, "or"))
}

impl PalaceEvidence {
    /// Adds the text that `solve` prints.
    pub(super) fn into_solution(self, palace: &Palace) -> Solution<Self> {
        let steps = |route: &[RoomId]| route.iter().map(RoomId::to_string).collect::<Vec<_>>().join(" → ");
        let verdict = match (self.verdict, self.traps.len()) {
            (Verdict::Winnable, 0) => "winnable, with no trap under any of the 256 ability sets".into(),
            (Verdict::Winnable, _) => {
                format!("winnable, but {} of the 256 ability sets can be trapped", self.trapped_ability_sets)
            }
            (Verdict::Unwinnable, _) => format!("unwinnable: {}", self.why.as_deref().unwrap_or_default()),
            _ => format!("unknown: {}", self.why.as_deref().unwrap_or_default()),
        };
        let mut lines = vec![format!("{} ({}, {} rooms): {verdict}", palace.title(), palace.style, palace.length())];
        for (label, goal) in
            self.items.iter().map(|item| ("item", item)).chain(self.boss.iter().map(|boss| ("boss", boss)))
        {
            lines.push(format!(
                "  {label}   {} needs {}",
                palace.mention(goal.room),
                describe_sets(&goal.least_abilities)
            ));
        }
        if !self.route.is_empty() {
            lines.push(format!("  route  {}", steps(&self.route)));
        }
        let (keys, doors) = (words::count(self.keys.keys, "key"), words::count(self.keys.doors, "door"));
        lines.push(format!(
            "  keys   {keys} for {doors}: {}",
            self.keys.why.as_deref().unwrap_or("enough, in any order")
        ));
        lines.extend(self.traps.iter().map(|trap| format!("  trap   {}\n         {}", trap.why, steps(&trap.route))));
        Solution { verdict: self.verdict, evidence: self, text: lines.join("\n") }
    }
}
