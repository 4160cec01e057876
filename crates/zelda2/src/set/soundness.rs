//! The rules of a sound palace, applied to finished sets from any source.

use std::collections::HashMap;

use roomwright_core::{
    Check,
    graph::{Proof, RoomId, Side},
    words,
};

use super::{codes, solve::describe_shortage};
use crate::{
    Options,
    options::{BossExit, DropRule, Duplicates, Exclusion, Thunderbird},
    palace::{
        KeyVerdict, MAP_TABLE, MAPS_IN_TABLE, Node, Palace, PalaceSet, Style, Wiring,
        facts::{self, GLOVE_PALACE},
        inner_exits,
    },
    pool::{GREAT_PALACE, Group, Role, ability_names},
};

/// One broken rule.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The rule.
    pub check: &'static Check,
    /// The palace's place in the set, unless it is the whole set's fault.
    pub palace: Option<usize>,
    /// The room, if it is one room's.
    pub room: Option<RoomId>,
    /// What is wrong.
    pub message: String,
}

impl PalaceSet {
    /// Every way in which it falls short of sound palaces with its own options.
    pub fn faults(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (place, palace) in self.palaces.iter().enumerate() {
            let mut inspection =
                Inspection { options: &self.options, palace, place, wiring: palace.wiring(), faults: &mut faults };
            inspection.length();
            inspection.rooms();
            inspection.duplicates();
            inspection.links();
            inspection.cells();
            inspection.wishes();
            // The rest start from the entrance, and would only repeat that there is none.
            if inspection.roles() {
                inspection.ways();
                inspection.proofs();
            }
        }
        self.check_contents(&mut faults);
        self.check_maps(&mut faults);
        faults
    }

    fn check_contents(&self, faults: &mut Vec<Fault>) {
        let mut report = |check, message| faults.push(Fault { check, palace: None, room: None, message });
        for number in facts::NUMBERS {
            match self.palaces.iter().filter(|palace| palace.number == number).count() {
                1 => {}
                count => report(
                    &codes::MISSING,
                    format!("the set has {} {}", facts::name(number), words::count(count, "time")),
                ),
            }
        }
        let rooms = || self.palaces.iter().flat_map(|palace| &palace.rooms);
        for name in
            self.options.include.iter().filter(|name| !rooms().any(|room| room.record.is_called(name, room.pool_index)))
        {
            report(&codes::REQUEST, format!("it should include `{name}`, and no palace holds that room"));
        }
    }

    fn check_maps(&self, faults: &mut Vec<Fault>) {
        let mut report = |palace, room, message| faults.push(Fault { check: &codes::MAPS, palace, room, message });
        let mut owners = [[None; 256]; MAPS_IN_TABLE.len()];
        for (place, palace) in self.palaces.iter().enumerate() {
            let table = MAP_TABLE[facts::index(palace.number)];
            for (id, room) in palace.rooms.iter().enumerate() {
                let (map, maps) = (usize::from(room.map), MAPS_IN_TABLE[table]);
                let owner = owners[table][map].replace((place as u8, id as u8));
                let is_other_half = |(other_place, other): (u8, u8)| {
                    usize::from(other_place) == place && palace.are_halves(id, other.into())
                };
                if map >= maps {
                    report(Some(place), Some(id), format!("its map is {map}, and its table ends at {}", maps - 1));
                } else if owner.is_some_and(|owner| !is_other_half(owner)) {
                    report(
                        Some(place),
                        Some(id),
                        format!("map {map} is taken by another room of {}", facts::table_name(table)),
                    );
                }
            }
        }
    }
}

impl Palace {
    /// Whether two rooms are the halves of one segmented room.
    fn are_halves(&self, one: RoomId, other: RoomId) -> bool {
        let (one, other) = (&self.rooms[one], &self.rooms[other]);
        let names = |from: &crate::pool::Room, to: &crate::pool::Room| from.linked_room_name.as_ref() == Some(&to.name);
        one.map == other.map
            && one.pool_index != other.pool_index
            && (names(&one.record, &other.record) || names(&other.record, &one.record))
    }
}

struct Inspection<'a> {
    options: &'a Options,
    palace: &'a Palace,
    place: usize,
    wiring: Wiring,
    faults: &'a mut Vec<Fault>,
}

impl Inspection<'_> {
    fn report(&mut self, check: &'static Check, room: Option<RoomId>, message: String) {
        self.faults.push(Fault { check, palace: Some(self.place), room, message });
    }

    fn other_half(&self, id: RoomId) -> Option<RoomId> {
        let could_be_half =
            self.palace.rooms[id].record.linked_room_name.is_some() || !self.palace.rooms[id].record.enabled;
        could_be_half.then(|| (0..self.palace.rooms.len()).find(|&other| self.palace.are_halves(id, other))).flatten()
    }

    fn length(&mut self) {
        let (Palace { number, style, .. }, length) = (self.palace, self.palace.length());
        let asked = self.options.lengths[facts::index(*number)].range(*number, *style);
        if !asked.contains(&length) {
            self.report(
                &codes::WRONG_LENGTH,
                None,
                format!("it has {length} rooms, and should have {}", span_of(&asked)),
            );
        }
    }

    /// Also says whether there is an entrance.
    fn roles(&mut self) -> bool {
        let Palace { number, style, .. } = *self.palace;
        let items = self
            .options
            .item_rooms
            .get(facts::index(number))
            .map_or(0..=0, |asked| asked.range(style, self.palace.length()));
        let birds = usize::from(number == GREAT_PALACE && self.options.thunderbird != Thunderbird::Removed);
        for (role, asked) in
            [(Role::Entrance, 1..=1), (Role::Boss, 1..=1), (Role::Item, items), (Role::Thunderbird, birds..=birds)]
        {
            let count = self.palace.rooms_with(role).count();
            if !asked.contains(&count) {
                let has = words::count(count, &format!("{role} room"));
                self.report(&codes::ROLES, None, format!("it has {has}, and should have {}", span_of(&asked)));
            }
        }
        self.palace.rooms_with(Role::Entrance).next().is_some()
    }

    fn rooms(&mut self) {
        let (options, palace) = (self.options, self.palace);
        for (id, room) in palace.rooms.iter().enumerate() {
            let (record, other_half) = (&room.record, self.other_half(id));
            if let (Some(name), None) = (&record.linked_room_name, other_half) {
                self.report(&codes::HALF_A_SEGMENTED_ROOM, Some(id), format!("its other half, `{name}`, is not there"));
            }
            let is_included = [id]
                .into_iter()
                .chain(other_half)
                .any(|half| options.includes(&palace.rooms[half].record, palace.rooms[half].pool_index));
            let exclusion = match options.unsuited(record, palace.number) {
                Some(Exclusion::Progress(needs)) => {
                    self.report(&codes::PROGRESS, Some(id), Exclusion::Progress(needs).to_string());
                    None
                }
                Some(Exclusion::Blockers(_) | Exclusion::Keys(_)) | None if palace.style.uses_original_rooms() => None,
                None if record.enabled && !is_included => options.never_wanted(record),
                other => other,
            };
            // A palace cannot do without these three, so they are borrowed when the chosen groups have none.
            let is_borrowed = matches!(
                (&exclusion, record.role()),
                (Some(Exclusion::Group(_)), Role::Entrance | Role::Boss | Role::Thunderbird)
            );
            let problem = if !record.enabled && record.linked_room_name.is_none() && other_half.is_none() {
                Some("it is disabled".into())
            } else if let Some((key, error)) = record.damage().next() {
                Some(format!("its `{key}` cannot be decoded: {error}"))
            } else if record.enabled && record.exits().has_elevator() && record.elevator_screen < 0 {
                Some("it has an exit by elevator, and `elevatorScreen` is -1".into())
            } else if room.mirrored && !record.may_be_mirrored() {
                Some("it stands flipped, and may not be".into())
            } else {
                exclusion.filter(|_| !is_borrowed).map(|exclusion| exclusion.to_string())
            };
            problem.into_iter().for_each(|problem| self.report(&codes::ROOM_NOT_ALLOWED, Some(id), problem));
        }
    }

    fn duplicates(&mut self) {
        let (palace, allowed) = (self.palace, self.options.duplicates_in(self.palace.number));
        if allowed == Duplicates::Rooms || palace.style.uses_original_rooms() || palace.style == Style::Mirror {
            return;
        }
        let mut first_with = HashMap::with_capacity_and_hasher(palace.rooms.len(), rustc_hash::FxBuildHasher);
        for (id, room) in palace.rooms.iter().enumerate().filter(|(_, room)| room.record.group != Group::Stubs) {
            let identity =
                (&room.record.sideview_data, (allowed == Duplicates::Layouts).then_some(&room.record.enemies));
            let first = &palace.rooms[*first_with.entry(identity).or_insert(id)];
            if first.map != room.map {
                self.report(&codes::LAYOUT_TWICE, Some(id), format!("it has the same layout as `{}`", first.label()));
            }
        }
    }

    fn links(&mut self) {
        for id in 0..self.palace.rooms.len() {
            for side in Side::ALL {
                if let Some(problem) = self.link_problem(id, side) {
                    self.report(&codes::LINK, Some(id), problem);
                }
            }
        }
    }

    fn cells(&mut self) {
        let Palace { rooms, style, .. } = self.palace;
        if rooms.iter().all(|room| room.at.is_none()) {
            return;
        }
        for (id, room) in rooms.iter().enumerate() {
            let is_astray = |&side: &Side| {
                let Some(([x, y], [to_x, to_y])) = room.at.zip(room.link(side).and_then(|to| rooms[to].at)) else {
                    return false;
                };
                let wraps = *style == Style::Tower && side.is_horizontal();
                to_y - y != side.step()[1] || to_x - x != side.step()[0] && !wraps
            };
            let problem = match rooms[..id].iter().find(|other| other.at == room.at && other.map != room.map) {
                _ if room.at.is_none() => Some("it has no cell, and other rooms do".into()),
                Some(other) => Some(format!("it shares its cell with `{}`", other.label())),
                None => Side::ALL
                    .into_iter()
                    .find(is_astray)
                    .map(|side| format!("its {side} exit does not lead to the next cell")),
            };
            problem.into_iter().for_each(|problem| self.report(&codes::CELLS, Some(id), problem));
        }
    }

    fn wishes(&mut self) {
        let (options, palace) = (self.options, self.palace);
        for wish in
            options.require.iter().filter(|wish| wish.concerns(palace.number) && !wish.is_met_by(&palace.figures()))
        {
            self.report(
                &codes::REQUEST,
                None,
                format!("it should have `{wish}`, and has {}", palace.figures()[wish.figure()]),
            );
        }
    }

    fn has_exit(&self, id: RoomId, side: Side) -> bool {
        let (room, Palace { number, style, .. }) = (&self.palace.rooms[id], self.palace);
        if room.record.role() == Role::Boss && side == Side::Right {
            return match self.options.boss_exits.get(facts::index(*number)).filter(|_| style.may_continue_after_boss())
            {
                None | Some(BossExit::Overworld) => false,
                Some(BossExit::Palace) => true,
                Some(BossExit::Random | BossExit::RandomAll) => room.link(side).is_some(),
            };
        }
        inner_exits(&room.record).has(if room.mirrored { side.mirrored() } else { side })
    }

    fn link_problem(&self, id: RoomId, side: Side) -> Option<String> {
        let room = &self.palace.rooms[id];
        let to = match (room.link(side), self.has_exit(id, side)) {
            (None, false) => return None,
            (None, true) => return Some(format!("its {side} exit leads nowhere")),
            (Some(_), false) => return Some(format!("it is linked {side}, where it has no exit into the palace")),
            (Some(to), true) => to,
        };
        let (target, back) = (&self.palace.rooms[to], side.opposite());
        let problem = if side == Side::Down && room.record.has_drop {
            (!target.record.is_drop_zone).then_some("is no drop zone")?.into()
        } else if !self.has_exit(to, back) || back == Side::Down && target.record.has_drop {
            format!("cannot be entered by its {back} side")
        } else {
            (target.link(back) != Some(id) && self.palace.style != Style::Chaos).then_some("does not lead back")?.into()
        };
        Some(format!("its {side} exit leads to `{}`, which {problem}", target.label()))
    }

    /// The rules that hold with every ability.
    fn ways(&mut self) {
        let (options, palace) = (self.options, self.palace);
        let distances = self.wiring.distances(self.wiring.entrance);
        for (id, room) in palace.rooms.iter().enumerate() {
            if !distances.reaches(id as Node) {
                self.report(&codes::UNREACHABLE_ROOM, Some(id), "no way leads to it from the entrance".into());
            }
            let is_guarded = room.record.has_boss && palace.style.guards_bosses(palace.number);
            if let Some(from) = is_guarded.then(|| self.wiring.behind(id as Node)).flatten() {
                let message =
                    format!("its boss can be met from the right, out of `{}`", palace.rooms[usize::from(from)].label());
                self.report(&codes::BOSS_SIDE, Some(id), message);
            }
        }
        let Some(boss) = palace.rooms_with(Role::Boss).next().filter(|_| palace.number == GREAT_PALACE) else { return };
        let bird = palace.rooms_with(Role::Thunderbird).next().filter(|_| options.thunderbird == Thunderbird::Required);
        if bird.is_some_and(|bird| self.wiring.can_skip(bird as Node, boss as Node)) {
            self.report(&codes::THUNDERBIRD_SKIPPED, bird, "Dark Link can be reached without passing it".into());
        }
        let least = options.dark_link_distance.steps(palace.style);
        if let Some(steps) = distances.to(boss as Node).filter(|&steps| steps < least) {
            self.report(
                &codes::DARK_LINK_NEAR,
                Some(boss),
                format!("it is {steps} steps in, and should be {least} or more"),
            );
        }
    }

    /// The rules that depend on what the player has.
    fn proofs(&mut self) {
        let palace = self.palace;
        let graph =
            palace.graph_counting_boss_exit(self.options.drops != DropRule::Entrance || palace.style == Style::Vanilla);
        let proof = Proof::of(&graph);
        for trap in proof.traps(&graph) {
            self.report(&codes::TRAP, Some(graph.links()[trap.link].from), palace.describe_trap(&graph, &trap).why);
        }
        let (glove_palace, west) = GLOVE_PALACE;
        let items = || palace.rooms_with(Role::Item).filter(|&item| !proof.passes(item).is_never());
        if palace.number == glove_palace
            && !self
                .wiring
                .leads_to_any(items().map(|item| item as Node), |node| graph.needs(node.into()).is_met_by(west))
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

fn span_of(range: &std::ops::RangeInclusive<usize>) -> String {
    if range.start() == range.end() {
        range.start().to_string()
    } else {
        format!("{} to {}", range.start(), range.end())
    }
}
