//! Where the player can get to, and whether they can get out again.

use roomwright_core::{
    Severity,
    graph::{Abilities, RoomId},
};

use super::{PalaceChecker, PalaceFault, contents::PROGRESS};
use crate::{
    game::GREAT_PALACE,
    palace::{
        keys::KeyVerdict,
        model::Style,
        options::{DropRule, KeyRule, Thunderbird},
        proof::Player,
        solve::TOO_MANY_DOORS,
    },
    pool::RoomRole,
};

roomwright_core::checks! {
    TRAP = Error Trap "With some abilities, the player can reach a place from which there is no way out."
        "From every reachable place, the player must be able to reach the entrance, or an end boss that they can pass \
        and whose room leads outside. That holds for the trips that the tiles allow, for a player who also heeds stated \
        requirements, and however keys are spent. The finding names a smallest set of abilities that is trapped, and \
        the step of no return; `solve` gives the whole route. Replace the room that blocks the way out, or generate the \
        set again. In the `vanilla` style, and with the option `drops` at `anything-goes`, a trap is only a warning.";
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
        "This applies if the option `keys` is `enough`. The finding shows an order of doors that \
        leaves the player stuck. Replace a room that has a door with a room that has none, or add keys.";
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
        let (options, palace) = (self.options, self.palace);
        let boss_is_way_out = options.drops != DropRule::Entrance || palace.style == Style::Vanilla;
        let severity = if options.allows_traps(palace.style) { Severity::Warning } else { TRAP.severity };
        let distances = self.adjacency.distances(self.adjacency.entrance);
        let (traps, unreached) = palace.prove(boss_is_way_out, |input| {
            (input.traps(), input.graph_for(Player::Careful).unreached_rooms(Abilities::ALL))
        });
        for room in unreached.iter().copied().filter(|&room| distances.reaches(room)) {
            self.report(
                &UNREACHABLE_ROOM,
                Some(room),
                "the tiles of other rooms block every route to this room".into(),
            );
        }
        for trap in traps {
            let (room, message) = (Some(trap.room), palace.describe_trap(&trap).why);
            self.faults.push(PalaceFault { check: &TRAP, severity, palace: Some(self.index), room, message });
        }
        match palace.key_verdict(options.demands(palace.number, palace.style)) {
            KeyVerdict::Enough => {}
            KeyVerdict::Unknown => self.report(&KEYS, None, TOO_MANY_DOORS.into()),
            KeyVerdict::Short(shortage) if unreached.contains(&shortage.goal) => {}
            KeyVerdict::Short(shortage)
                if shortage.locked.is_empty() || options.key_rule(palace.style) == KeyRule::Any =>
            {
                self.report(&PROGRESS, Some(shortage.goal), palace.describe_shortage(&shortage))
            }
            KeyVerdict::Short(shortage) => self.report(&KEYS, None, palace.describe_shortage(&shortage)),
        }
    }
}
