//! The tests that the Randomizer makes on the palaces that it has rebuilt. When one fails, it stops or loops for ever.

use roomwright_core::graph::{Abilities, Side};

use super::records::{PalaceRecords, Record};
use crate::{
    game::{GREAT_PALACE, Need, PalaceFacts, abilities_of},
    pool::RoomRole,
};

const ENTRANCE: usize = 0;
/// The Randomizer's order in a palace starts with the entrance and the boss; Thunderbird's room is next.
const THUNDERBIRD_PLACE: usize = 2;

impl PalaceRecords {
    /// The records, ready to be written. The error says which test they would fail.
    pub fn checked_and_labelled(mut self) -> Result<Self, String> {
        self.check_links_lead_back()?;
        let met_from_right = self.walk()?;
        if let Some(boss) = met_from_right.iter().find(|&&room| self.number != GREAT_PALACE && self.is_boss(room)) {
            return Err(format!("the Randomizer finds a way into {} from its right", self.records[*boss].label));
        }
        self.check_drops()?;
        if self.number == GREAT_PALACE {
            self.mark_thunderbird(&met_from_right)?;
        }
        self.assign_labels()?;
        Ok(self)
    }

    fn is_boss(&self, room: usize) -> bool {
        self.records[room].room.is_boss_room
    }

    /// The rooms that can be reached from one, without going on from those that `stops` names.
    fn reached_from(&self, start: usize, stops: impl Fn(usize) -> bool) -> Vec<usize> {
        let (mut reached, mut next) = (vec![start], 0);
        while let Some(&room) = reached.get(next) {
            next += 1;
            for to in self.records[room].links.into_iter().flatten().filter(|_| !stops(room)) {
                reached.extend(Some(to).filter(|to| !reached.contains(to)));
            }
        }
        reached
    }

    fn check_links_lead_back(&self) -> Result<(), String> {
        for (from, record) in self.records.iter().enumerate() {
            for side in Side::ALL {
                let Some(to) = record.link(side).map(|to| &self.records[to]) else { continue };
                let is_fall = side == Side::Down && record.room.has_drop && to.room.is_drop_zone;
                if !is_fall && to.link(side.opposite()) != Some(from) {
                    return Err(format!(
                        "the {side} exit of {} does not lead back, and a pool cannot store such a link",
                        record.label
                    ));
                }
            }
        }
        Ok(())
    }

    /// The Randomizer's depth-first walk, which never leaves a room by the side that it came in by. Returns the rooms
    /// that it comes to from the right.
    fn walk(&self) -> Result<Vec<usize>, String> {
        let (mut is_reached, mut met_from_right) = (vec![false; self.records.len()], Vec::new());
        let mut waiting = vec![(ENTRANCE, Side::Left)];
        while let Some((room, way_in)) = waiting.pop() {
            met_from_right.extend((way_in == Side::Right).then_some(room));
            if !std::mem::replace(&mut is_reached[room], true) {
                let ways_out = Side::ALL.into_iter().filter(|&side| side != way_in);
                waiting.extend(ways_out.filter_map(|side| Some((self.records[room].link(side)?, side.opposite()))));
            }
        }
        match is_reached.iter().position(|reached| !reached) {
            Some(room) => Err(format!("the Randomizer finds no way to {}", self.records[room].label)),
            None => Ok(met_from_right),
        }
    }

    fn check_drops(&self) -> Result<(), String> {
        for above in self.records.iter().filter(|record| record.room.has_drop) {
            let is_way_out = |room: usize| room == ENTRANCE || self.is_boss(room);
            let is_allowed = |below: usize| {
                self.records[below].room.has_drop || self.reached_from(below, |_| false).into_iter().any(is_way_out)
            };
            if !above.link(Side::Down).is_some_and(is_allowed) {
                return Err(format!("after the drop in {}, there is no way to the entrance or the boss", above.label));
            }
        }
        Ok(())
    }

    /// Exactly one room must have Thunderbird's mark, which only selects the room that the Randomizer tests. If the real
    /// room would fail, or there is none, another room takes the mark.
    fn mark_thunderbird(&mut self, met_from_right: &[usize]) -> Result<(), String> {
        let may_have_mark = |&room: &usize| {
            let record = &self.records[room].room;
            matches!(record.role(), RoomRole::Normal | RoomRole::Thunderbird)
                && record.linked_room_name.is_none()
                && !met_from_right.contains(&room)
        };
        let is_unskippable =
            |room| !self.reached_from(ENTRANCE, |own| own == room).into_iter().any(|own| self.is_boss(own));
        let merit = |&room: &usize| (is_unskippable(room), self.records[room].room.is_thunder_bird_room);
        let marked = (0..self.records.len()).filter(may_have_mark).max_by_key(merit);
        let marked = marked.ok_or("it has no room that the Randomizer would accept as Thunderbird's")?;
        self.may_require_thunderbird = is_unskippable(marked);
        for (room, record) in self.records.iter_mut().enumerate() {
            record.room.is_thunder_bird_room = room == marked;
        }
        // Which room a shared label means depends on the order, so the records keep the Randomizer's.
        self.records[THUNDERBIRD_PLACE..=marked].rotate_right(1);
        for to in self.records.iter_mut().flat_map(|record| record.links.iter_mut().flatten()) {
            *to = if *to == marked {
                THUNDERBIRD_PLACE
            } else {
                *to + usize::from((THUNDERBIRD_PLACE..marked).contains(to))
            };
        }
        Ok(())
    }
}

/// Without an item shuffle, the Randomizer wants the glove of palace 2 and all of palace 3 to be within reach of what
/// the western continent gives.
pub(super) fn progress_obstacle(palaces: &[PalaceRecords]) -> Option<String> {
    let [second, third] = [2, 3].map(|number| palaces.iter().find(|palace| palace.number == number));
    let (second, third, west) = (second?, third?, PalaceFacts::of(2).item_reachable_with?.0);
    let is_passable = |record: &Record, abilities| record.room.requirements.table().is_met_by(abilities);
    let reached = second.reached_from(ENTRANCE, |room| !is_passable(&second.records[room], west));
    if !reached.into_iter().map(|room| &second.records[room]).any(|own| own.room.has_item && is_passable(own, west)) {
        return Some("palace 2: the glove cannot be reached with what the western continent gives".into());
    }
    let with_glove = Abilities(west.0 | abilities_of(&[Need::GLOVE]).0);
    let gets_glove = second.records.iter().all(|record| is_passable(record, with_glove));
    let blocked =
        third.records.iter().find(|record| !is_passable(record, if gets_glove { with_glove } else { west }))?;
    Some(format!(
        "palace 3: {} needs {}, which the Randomizer does not count on there",
        blocked.label, blocked.room.requirements
    ))
}
