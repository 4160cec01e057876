//! `solve` on a palace: the verdict, and the evidence for it.

use roomwright_core::{
    Solution, Verdict,
    graph::{Abilities, Requirement, RoomId},
    words,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    keys::{KeyShortage, KeyVerdict},
    model::Palace,
    options::{KeyRule, Options},
    proof::{Obstacle, Player, RoomTrap},
    set::PalaceSet,
};
use crate::{
    game::ability_names,
    pool::{Endpoint, RoomRole},
};

pub(super) const TOO_MANY_DOORS: &str = "there are too many doors to try every order";

/// Which of the two players a trap catches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum TrappedPlayer {
    /// A player who turns round where a room's stated requirements do not hold.
    #[default]
    Careful,
    /// Only a player who makes every trip that the tiles allow.
    Skilled,
}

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
    /// Who is trapped.
    #[serde(default)]
    pub player: TrappedPlayer,
    /// The rooms whose doors they unlock on the way, in order.
    #[serde(default)]
    pub opened: Vec<RoomId>,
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
    /// A route from the entrance to the items and then the boss; empty if there is none.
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
    /// Each smallest set of abilities with which the careful player gets there, however they spend their keys.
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
    /// proved again.
    pub fn known_traps(&self, palace: &Palace) -> Vec<PalaceTrap> {
        let traps = if self.options.allows_traps(palace.style) {
            palace.prove(true, |input| input.traps())
        } else {
            Vec::new()
        };
        traps.iter().map(|trap| palace.describe_trap(trap)).collect()
    }
}

impl Palace {
    /// Proves the palace, which was made with these options. With [`KeyRule::Enough`], a palace that can run out of
    /// keys is unwinnable.
    pub fn solve(&self, options: &Options, key_rule: KeyRule) -> PalaceEvidence {
        self.solve_with(options, key_rule, Abilities::ALL)
    }

    /// The same, but the verdict and the route are those of a player who has only these abilities.
    pub fn solve_with(&self, options: &Options, key_rule: KeyRule, abilities: Abilities) -> PalaceEvidence {
        let mut missed = None;
        let (items, boss, traps, route) = self.prove(true, |input| {
            let careful = input.graph_for(Player::Careful);
            let mut goal = |room| {
                let sets = careful.sure_to_reach(room);
                missed = missed.or((!sets.is_met_by(abilities)).then_some((room, sets)));
                PalaceGoal { room, least_abilities: minimal_sets(sets) }
            };
            let items: Vec<PalaceGoal> = self.rooms_with(RoomRole::Item).map(&mut goal).collect();
            let boss = self.rooms_with(RoomRole::Boss).next().map(goal);
            (items, boss, input.traps(), input.explorer(abilities).whole_route().unwrap_or_default())
        });
        let keys = self.key_evidence(options);
        let (verdict, why) = match (missed, keys.enough) {
            _ if self.rooms_with(RoomRole::Entrance).next().is_none() => {
                (Verdict::Unwinnable, Some("the palace has no entrance".into()))
            }
            _ if boss.is_none() => (Verdict::Unwinnable, Some("the palace has no end-boss room".into())),
            (Some((room, needs)), _) if needs.is_never() => {
                let why = format!("{} cannot be reached, even with every ability", self.mention(room));
                (Verdict::Unwinnable, Some(why))
            }
            (Some((room, needs)), _) => {
                let (player, needs) = (describe_player(abilities), describe_sets(&minimal_sets(needs)));
                (
                    Verdict::Unwinnable,
                    Some(format!("{player} cannot get through {}: that needs {needs}", self.mention(room))),
                )
            }
            (None, Some(false)) if key_rule == KeyRule::Enough => (Verdict::Unwinnable, keys.why.clone()),
            (None, None) if key_rule == KeyRule::Enough => (Verdict::Unknown, keys.why.clone()),
            (None, _) => (Verdict::Winnable, None),
        };
        let trapped_ability_sets = traps.iter().fold(Requirement::NEVER, |sets, trap| sets | trap.trapped_sets).count();
        let traps = traps.iter().map(|trap| self.describe_trap(trap)).collect();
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

    fn key_evidence(&self, options: &Options) -> PalaceKeys {
        let keys = self.keys(options);
        let (enough, why, opened) = match keys.verdict {
            KeyVerdict::Enough => (Some(true), None, None),
            KeyVerdict::Short(shortage) => {
                (Some(false), Some(self.describe_shortage(&shortage)), Some(shortage.opened))
            }
            KeyVerdict::Unknown => (None, Some(TOO_MANY_DOORS.into()), None),
        };
        PalaceKeys { keys: keys.keys, doors: keys.doors, enough, why, opened }
    }

    fn mention(&self, room: RoomId) -> String {
        format!("`{}` ({room})", words::one_line(&self.rooms[room].label()))
    }

    fn mention_all(&self, rooms: &[RoomId], conjunction: &str) -> String {
        words::list(rooms.iter().map(|&room| self.mention(room)), conjunction)
    }

    pub(super) fn describe_trap(&self, trap: &RoomTrap) -> PalaceTrap {
        let (here, is_skilled) = (self.mention(trap.room), trap.player == Player::Skilled);
        let next = trap.side.and_then(|side| self.rooms[trap.room].link(side)).map(|room| self.mention(room));
        let earlier_doors = &trap.opened[..trap.opened.len().saturating_sub(usize::from(trap.to == Endpoint::Door))];
        let last_step = match (trap.to, trap.side.zip(next)) {
            (Endpoint::Drop, Some((_, next))) => format!("drops from {here} into {next}"),
            (_, Some((side, next))) => format!("goes {side} from {here} into {next}"),
            (Endpoint::Door, _) => format!("unlocks {here}"),
            (Endpoint::Item, _) => format!("goes to the item in {here}"),
            _ => format!("goes to a key in {here}"),
        };
        let ignoring = is_skilled.then(|| "ignores stated requirements".into());
        let unlocking =
            (!earlier_doors.is_empty()).then(|| format!("unlocks {}", self.mention_all(earlier_doors, "and")));
        let doing = words::list(ignoring.into_iter().chain(unlocking).chain([last_step]), "and");
        let outcome = match &trap.obstacle {
            _ if !trap.is_certain => format!("may be unable to get out: {TOO_MANY_DOORS}"),
            Some((room, Obstacle::LockedDoor)) => {
                format!("cannot get out: they have no key for {}", self.mention(*room))
            }
            Some((room, Obstacle::Needs(needs))) => {
                format!("cannot get out: {} needs {}", self.mention(*room), describe_sets(&minimal_sets(*needs)))
            }
            None => "cannot get out".into(),
        };
        PalaceTrap {
            why: format!("{} who {doing} {outcome}", describe_player(trap.abilities)),
            abilities: owned_names(trap.abilities),
            route: trap.route.clone(),
            ability_sets: trap.trapped_sets.count(),
            player: if is_skilled { TrappedPlayer::Skilled } else { TrappedPlayer::Careful },
            opened: trap.opened.clone(),
        }
    }

    pub(super) fn describe_shortage(&self, shortage: &KeyShortage) -> String {
        let (player, goal) = (describe_player(shortage.abilities), self.mention(shortage.goal));
        let cause = format!("has no key for {}", self.mention_all(&shortage.locked, "or"));
        match (&shortage.opened[..], &shortage.locked[..]) {
            (_, []) => format!("{player} cannot get through {goal}, even with every door open"),
            ([], _) => format!("{player} {cause}, and cannot get through {goal}"),
            (opened, _) => {
                format!(
                    "{player} who unlocks {} {cause}, and cannot get through {goal}",
                    self.mention_all(opened, "and")
                )
            }
        }
    }
}

fn describe_player(abilities: Abilities) -> String {
    match &ability_names(abilities)[..] {
        [] => "a player with no ability".into(),
        names => format!("a player with only {}", words::list(names, "and")),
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
