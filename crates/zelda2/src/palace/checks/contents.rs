//! Which rooms a palace holds, and how many.

use std::collections::HashMap;

use roomwright_core::{graph::RoomId, words};

use super::PalaceChecker;
use crate::{
    game::{GREAT_PALACE, facts},
    palace::{
        model::{Palace, Style},
        options::{Duplicates, Exclusion, FigureCondition, Thunderbird},
    },
    pool::{Group, RoomRole},
};

roomwright_core::checks! {
    WRONG_LENGTH = Error WrongLength "A palace does not have the requested number of rooms."
        "A segmented room counts once. If a set records no options, the expected lengths are 14, 21, 15, 21, 28, 27 \
        and 55. If the length is intended, record it under `options.lengths`.";
    LAYOUT_TWICE = Error LayoutTwice "A palace holds one layout twice, and its options do not allow that."
        "Stubs may repeat, and so may any room in the `vanilla`, `shuffled` and `mirror` styles. Replace one of the \
        two rooms, or allow repeats with the option `duplicates`.";
    HALF_A_SEGMENTED_ROOM = Error HalfASegmentedRoom "A segmented room is in a palace without its other half."
        "The game shows the whole room, so the missing half's exits would throw the player out of the palace. Add the \
        other half with the same `map`, and link its exits.";
    ROLES = Error PalaceRoles "A palace has the wrong number of entrances, boss rooms, item rooms or Thunderbirds."
        "Each palace needs one entrance and one end-boss room. Palaces 1 to 6 have the requested number of item rooms, \
        one by default. The Great Palace has no item room, and one Thunderbird unless the options remove Thunderbird.";
    ROOM_NOT_ALLOWED = Error PalaceRoomNotAllowed "A palace holds a room that is not allowed there."
        "The room is damaged, disabled, or made for another palace; or it requires an ability that this palace may not \
        require; or the set's groups or tags exclude it; or it is flipped but cannot be mirrored. Replace the room, or \
        record the option that allows it.";
    REQUEST = Error PalaceRequest "A set does not meet the `require`, `include` or `exclude` that it records."
        "The set was changed after it was generated. Generate the set again, or remove that entry from its `options`.";
    PROGRESS = Error PalaceProgress "An item or the boss needs more abilities than the palace may ask for."
        "The careful player must reach the items and the boss with the palace's own blockers, by the rooms' tiles as well \
        as their stated requirements. The glove must not be needed on the way to palace 2's item, and Jump, Fairy, \
        Downstab and the glove must be enough for all of palace 3. Replace the room that blocks the way.";
}

impl PalaceChecker<'_> {
    fn other_half(&self, id: RoomId) -> Option<RoomId> {
        let could_be_half =
            self.palace.rooms[id].record.linked_room_name.is_some() || !self.palace.rooms[id].record.enabled;
        could_be_half
            .then(|| RoomId::all(self.palace.rooms.len()).find(|&other| self.palace.are_halves(id, other)))
            .flatten()
    }

    pub(super) fn length(&mut self) {
        let (Palace { number, style, .. }, length) = (self.palace, self.palace.length());
        let asked = self.options.lengths[facts::index(*number)].range(*number, *style);
        if !asked.contains(&length) {
            let message = format!("the palace has {length} rooms, but should have {}", describe_range(&asked));
            self.report(&WRONG_LENGTH, None, message);
        }
    }

    /// Returns whether the palace has an entrance.
    pub(super) fn roles(&mut self) -> bool {
        let Palace { number, style, .. } = *self.palace;
        let item_rooms = self.options.item_rooms.get(facts::index(number));
        let items = item_rooms.map_or(0..=0, |asked| asked.range(style, self.palace.length()));
        let thunderbirds = usize::from(number == GREAT_PALACE && self.options.thunderbird != Thunderbird::Removed);
        for (role, asked) in [
            (RoomRole::Entrance, 1..=1),
            (RoomRole::Boss, 1..=1),
            (RoomRole::Item, items),
            (RoomRole::Thunderbird, thunderbirds..=thunderbirds),
        ] {
            let count = self.palace.rooms_with(role).count();
            if !asked.contains(&count) {
                let has = words::count(count, &format!("{role} room"));
                self.report(&ROLES, None, format!("the palace has {has}, but should have {}", describe_range(&asked)));
            }
        }
        self.palace.rooms_with(RoomRole::Entrance).next().is_some()
    }

    pub(super) fn rooms(&mut self) {
        let (options, palace) = (self.options, self.palace);
        for (id, room) in RoomId::enumerate(&palace.rooms) {
            let (record, other_half) = (&room.record, self.other_half(id));
            if let (Some(name), None) = (&record.linked_room_name, other_half) {
                self.report(&HALF_A_SEGMENTED_ROOM, Some(id), format!("the room's other half, `{name}`, is missing"));
            }
            let is_included = [id]
                .into_iter()
                .chain(other_half)
                .any(|half| options.includes(&palace.rooms[half].record, palace.rooms[half].pool_index));
            let exclusion = match options.unsuitable(record, palace.number) {
                Some(Exclusion::Progress(needs)) => {
                    self.report(&PROGRESS, Some(id), Exclusion::Progress(needs).to_string());
                    None
                }
                Some(Exclusion::Blockers(_) | Exclusion::Keys(_)) | None if palace.style.uses_original_rooms() => None,
                None if record.enabled && !is_included => options.always_filtered_out(record),
                other => other,
            };
            // A palace needs these three rooms, so they may come from a group that was not chosen.
            let is_fallback = matches!(
                (&exclusion, record.role()),
                (Some(Exclusion::Group(_)), RoomRole::Entrance | RoomRole::Boss | RoomRole::Thunderbird)
            );
            let problem = if !record.enabled && record.linked_room_name.is_none() && other_half.is_none() {
                Some("the room is disabled".into())
            } else if let Some((key, error)) = record.decode_errors().next() {
                Some(format!("the room's `{key}` cannot be decoded: {error}"))
            } else if record.enabled && record.exits().has_elevator() && record.elevator_screen < 0 {
                Some("the room has an elevator exit, but `elevatorScreen` is -1".into())
            } else if room.mirrored && !record.may_be_mirrored() {
                Some("the room is flipped, but it cannot be mirrored".into())
            } else {
                exclusion.filter(|_| !is_fallback).map(|exclusion| exclusion.to_string())
            };
            problem.into_iter().for_each(|problem| self.report(&ROOM_NOT_ALLOWED, Some(id), problem));
        }
    }

    pub(super) fn duplicates(&mut self) {
        let (palace, allowed) = (self.palace, self.options.duplicates);
        if allowed == Duplicates::Rooms || palace.style.uses_original_rooms() || palace.style == Style::Mirror {
            return;
        }
        let mut first_with = HashMap::with_capacity_and_hasher(palace.rooms.len(), rustc_hash::FxBuildHasher);
        for (id, room) in RoomId::enumerate(&palace.rooms).filter(|(_, room)| room.record.group != Group::Stubs) {
            let identity =
                (&room.record.sideview_data, (allowed == Duplicates::Layouts).then_some(&room.record.enemies));
            let first = &palace.rooms[*first_with.entry(identity).or_insert(id)];
            if first.map != room.map {
                self.report(&LAYOUT_TWICE, Some(id), format!("the room has the same layout as `{}`", first.label()));
            }
        }
    }

    pub(super) fn required_figures(&mut self) {
        let (options, palace) = (self.options, self.palace);
        for condition in options.require.iter().filter(|condition| condition.applies_to(palace.number)) {
            if let Some(message) = describe_unmet(condition, std::slice::from_ref(palace)) {
                self.report(&REQUEST, None, message);
            }
        }
    }
}

pub(super) fn describe_unmet(condition: &FigureCondition, palaces: &[Palace]) -> Option<String> {
    let figure = condition.measure(palaces);
    (!condition.accepts(figure)).then(|| format!("the set requires `{condition}`, but the figure is {figure}"))
}

fn describe_range(range: &std::ops::RangeInclusive<usize>) -> String {
    if range.start() == range.end() {
        range.start().to_string()
    } else {
        format!("{} to {}", range.start(), range.end())
    }
}
