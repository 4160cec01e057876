//! Which rooms a palace holds, and how many.

use std::collections::HashMap;

use roomwright_core::{graph::RoomId, words};

use super::{Inspection, codes};
use crate::{
    game::{GREAT_PALACE, facts},
    palace::options::{Duplicates, Exclusion, Thunderbird},
    palace::model::{Palace, Style},
    pool::{Group, RoomRole},
};

impl Inspection<'_> {
    fn other_half(&self, id: RoomId) -> Option<RoomId> {
        let could_be_half =
            self.palace.rooms[id].record.linked_room_name.is_some() || !self.palace.rooms[id].record.enabled;
        could_be_half.then(|| (0..self.palace.rooms.len()).find(|&other| self.palace.are_halves(id, other))).flatten()
    }

    pub(super) fn length(&mut self) {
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
    pub(super) fn roles(&mut self) -> bool {
        let Palace { number, style, .. } = *self.palace;
        let items = self
            .options
            .item_rooms
            .get(facts::index(number))
            .map_or(0..=0, |asked| asked.range(style, self.palace.length()));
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
                self.report(&codes::ROLES, None, format!("it has {has}, and should have {}", span_of(&asked)));
            }
        }
        self.palace.rooms_with(RoomRole::Entrance).next().is_some()
    }

    pub(super) fn rooms(&mut self) {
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
            let exclusion = match options.unsuitable(record, palace.number) {
                Some(Exclusion::Progress(needs)) => {
                    self.report(&codes::PROGRESS, Some(id), Exclusion::Progress(needs).to_string());
                    None
                }
                Some(Exclusion::Blockers(_) | Exclusion::Keys(_)) | None if palace.style.uses_original_rooms() => None,
                None if record.enabled && !is_included => options.always_filtered_out(record),
                other => other,
            };
            // A palace cannot do without these three, so they are borrowed when the chosen groups have none.
            let is_borrowed = matches!(
                (&exclusion, record.role()),
                (Some(Exclusion::Group(_)), RoomRole::Entrance | RoomRole::Boss | RoomRole::Thunderbird)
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

    pub(super) fn duplicates(&mut self) {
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

    pub(super) fn conditions(&mut self) {
        let (options, palace) = (self.options, self.palace);
        for condition in
            options.require.iter().filter(|condition| condition.applies_to(palace.number) && !condition.is_met_by(&palace.figures()))
        {
            self.report(
                &codes::REQUEST,
                None,
                format!("it should have `{condition}`, and has {}", palace.figures()[condition.figure()]),
            );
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
