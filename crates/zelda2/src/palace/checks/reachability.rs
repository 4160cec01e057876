//! Where the player can get to, and whether they can get out again.

use roomwright_core::{
    graph::{Proof, RoomId},
    words,
};

use super::{PalaceChecker, contents::PROGRESS};
use crate::{
    game::{AbilityList, GREAT_PALACE, PalaceFacts, ability_names},
    palace::{
        model::Style,
        options::{DropRule, Thunderbird},
    },
    pool::RoomRole,
};

roomwright_core::checks! {
    TRAP = Error Trap "With some abilities, the player can reach a room from which there is no way out."
        "From every reachable room, the player must be able to reach the entrance, or an end boss that they can pass \
        and whose room leads outside. The finding names a smallest set of abilities that is trapped, and the step of \
        no return; `solve` gives the whole route. Replace the room that blocks the way out, or generate the set again \
        with the option `drops` at its default. The original Great Palace has such a trap.";
    UNREACHABLE_ROOM = Error UnreachableRoom "A room cannot be reached, even with every ability."
        "No chain of exits leads from the entrance to the room. Link the room to a reachable room.";
    THUNDERBIRD_SKIPPED = Error ThunderbirdSkipped "Dark Link can be reached without passing Thunderbird."
        "Thunderbird is required unless the set's options say otherwise. Remove the route that avoids Thunderbird, or \
        set the option `thunderbird` to `optional`.";
    BOSS_SIDE = Error PalaceBossSide "The player can meet a boss from its right."
        "A boss fight starts only if the player comes from the left or by elevator. So the room on the boss's right \
        must be reachable only through the boss's room. The Great Palace is exempt in the `loopy` and `chaos` styles.";
    DARK_LINK_NEAR = Error PalaceDarkLinkNear "Dark Link is nearer to the entrance than the options allow."
        "The set's `dark-link-distance` is the minimum number of steps. Remove the short route, or lower that number.";
    KEYS = Error PalaceKeys "The player can run out of small keys, in a set that promises enough keys."
        "This applies if the option `keys` is `enough`, or the option `fit-rom` is on. `solve` shows an order of doors \
        that leaves the player stuck. Replace a room that has a door with a room that has none, or add keys.";
}

impl PalaceChecker<'_> {
    /// The rules that hold with every ability.
    pub(super) fn reachability(&mut self) {
        let (options, palace) = (self.options, self.palace);
        let distances = self.adjacency.distances(self.adjacency.entrance);
        for (id, room) in RoomId::enumerate(&palace.rooms) {
            if !distances.reaches(id) {
                self.report(&UNREACHABLE_ROOM, Some(id), "no route leads from the entrance to this room".into());
            }
            let is_guarded = room.record.has_boss && palace.style.guards_bosses(palace.number);
            if let Some(from) = is_guarded.then(|| self.adjacency.behind(id)).flatten() {
                let message = format!(
                    "the player can meet the boss from the right, coming from `{}`",
                    palace.rooms[from].label()
                );
                self.report(&BOSS_SIDE, Some(id), message);
            }
        }
        let Some(boss) = palace.rooms_with(RoomRole::Boss).next().filter(|_| palace.number == GREAT_PALACE) else {
            return;
        };
        let thunderbird =
            palace.rooms_with(RoomRole::Thunderbird).next().filter(|_| options.thunderbird == Thunderbird::Required);
        if thunderbird.is_some_and(|thunderbird| self.adjacency.can_skip(thunderbird, boss)) {
            self.report(
                &THUNDERBIRD_SKIPPED,
                thunderbird,
                "Dark Link can be reached without passing Thunderbird".into(),
            );
        }
        let least = options.dark_link_distance.steps(palace.style);
        if let Some(steps) = distances.to(boss).filter(|&steps| steps < least) {
            let message = format!("Dark Link is {steps} steps from the entrance, but the minimum is {least}");
            self.report(&DARK_LINK_NEAR, Some(boss), message);
        }
    }

    /// The rules that depend on what the player has.
    pub(super) fn proofs(&mut self) {
        let palace = self.palace;
        let graph =
            palace.graph_counting_boss_exit(self.options.drops != DropRule::Entrance || palace.style == Style::Vanilla);
        let proof = Proof::of(&graph);
        for trap in proof.traps(&graph) {
            self.report(&TRAP, Some(graph.links()[trap.link].from), palace.describe_trap(&graph, &trap).why);
        }
        let items = || palace.rooms_with(RoomRole::Item).filter(|&item| !proof.passes(item).is_never());
        if let Some(AbilityList(west)) = PalaceFacts::of(palace.number).item_reachable_with
            && let Some(item) = items().next()
            && !self.adjacency.leads_to_any(items(), |room| graph.needs(room).is_met_by(west))
        {
            let abilities = words::list(ability_names(west), "and");
            self.report(
                &PROGRESS,
                Some(item),
                format!("the room holds the glove, but cannot be reached with {abilities}"),
            );
        }
        if let Some(message) = self.options.needs_enough_keys().then(|| palace.key_evidence().why).flatten() {
            self.report(&KEYS, None, message);
        }
    }
}
