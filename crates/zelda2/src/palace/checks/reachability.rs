//! Where the player can get to, and whether they can get out again.

use roomwright_core::{graph::Proof, words};

use super::{Inspection, codes};
use crate::{
    game::{GREAT_PALACE, facts::GLOVE_PALACE},
    palace::options::{DropRule, Thunderbird},
    palace::{
        model::{KeyVerdict, RoomId, Style},
        solve::describe_shortage,
    },
    pool::{RoomRole, ability_names},
};

impl Inspection<'_> {
    /// The rules that hold with every ability.
    pub(super) fn ways(&mut self) {
        let (options, palace) = (self.options, self.palace);
        let distances = self.adjacency.distances(self.adjacency.entrance);
        for (id, room) in palace.rooms.iter().enumerate() {
            if !distances.reaches(id as RoomId) {
                self.report(&codes::UNREACHABLE_ROOM, Some(id), "no way leads to it from the entrance".into());
            }
            let is_guarded = room.record.has_boss && palace.style.guards_bosses(palace.number);
            if let Some(from) = is_guarded.then(|| self.adjacency.behind(id as RoomId)).flatten() {
                let message =
                    format!("its boss can be met from the right, out of `{}`", palace.rooms[usize::from(from)].label());
                self.report(&codes::BOSS_SIDE, Some(id), message);
            }
        }
        let Some(boss) = palace.rooms_with(RoomRole::Boss).next().filter(|_| palace.number == GREAT_PALACE) else {
            return;
        };
        let thunderbird =
            palace.rooms_with(RoomRole::Thunderbird).next().filter(|_| options.thunderbird == Thunderbird::Required);
        if thunderbird.is_some_and(|thunderbird| self.adjacency.can_skip(thunderbird as RoomId, boss as RoomId)) {
            self.report(&codes::THUNDERBIRD_SKIPPED, thunderbird, "Dark Link can be reached without passing it".into());
        }
        let least = options.dark_link_distance.steps(palace.style);
        if let Some(steps) = distances.to(boss as RoomId).filter(|&steps| steps < least) {
            self.report(
                &codes::DARK_LINK_NEAR,
                Some(boss),
                format!("it is {steps} steps in, and should be {least} or more"),
            );
        }
    }

    /// The rules that depend on what the player has.
    pub(super) fn proofs(&mut self) {
        let palace = self.palace;
        let graph =
            palace.graph_counting_boss_exit(self.options.drops != DropRule::Entrance || palace.style == Style::Vanilla);
        let proof = Proof::of(&graph);
        for trap in proof.traps(&graph) {
            self.report(&codes::TRAP, Some(graph.links()[trap.link].from), palace.describe_trap(&graph, &trap).why);
        }
        let (glove_palace, west) = GLOVE_PALACE;
        let items = || palace.rooms_with(RoomRole::Item).filter(|&item| !proof.passes(item).is_never());
        if palace.number == glove_palace
            && !self
                .adjacency
                .leads_to_any(items().map(|item| item as RoomId), |id| graph.needs(id.into()).is_met_by(west))
        {
            let message =
                format!("it holds the glove, and is out of reach with {}", words::list(ability_names(west), "and"));
            items().take(1).for_each(|item| self.report(&codes::PROGRESS, Some(item), message.clone()));
        }
        match self.options.needs_enough_keys().then(|| palace.keys().verdict) {
            None | Some(KeyVerdict::Enough) => {}
            Some(KeyVerdict::Short(shortage)) => self.report(&codes::KEYS, None, describe_shortage(palace, &shortage)),
            Some(KeyVerdict::Unknown) => {
                self.report(&codes::KEYS, None, "it has too many doors for every order to be tried".into())
            }
        }
    }
}
