//! Adds, copies, flips, splits and joins whole rooms.

use std::fmt::Display;

use roomwright_core::{Error, Result};

use super::{PoolEdit, undo::CONTENT_KEYS};
use crate::pool::{
    file::{RoomRecord, UNDO_KEY, key_position},
    model::{
        ElementKind, Exits, Group, Requirements, Room, RoomElement,
        elements::{DOORWAY, USUAL_FLOOR},
    },
};

impl PoolEdit<'_> {
    /// A room, or both of its halves with the enabled half first.
    pub fn halves(&self, index: usize) -> Vec<usize> {
        let mut halves: Vec<usize> = [index].into_iter().chain(self.other_half(index)).collect();
        halves.sort_by_key(|&half| (!self.pool.rooms()[half].enabled, half));
        halves
    }

    fn refusal(&self, index: usize, cause: impl Display) -> Error {
        Error::refused(format!("{} {cause}", self.pool.label(index)))
    }

    /// Adds a bare corridor.
    pub fn add_corridor(&mut self, name: &str, palace_number: Option<u8>) -> Result<()> {
        self.require_free(name)?;
        let mut room = Room { palace_number, connections: [0, Room::NO_EXIT, Room::NO_EXIT, 0], ..Room::blank(name) };
        let floors = [(0, DOORWAY), (2, USUAL_FLOOR), (62, DOORWAY)];
        let floors = floors.map(|(x, code)| RoomElement::new(ElementKind::Floor { code }, x, 0));
        room.set_layout(&floors, true).map_err(Error::usage)?;
        self.add(room.into(), None);
        Ok(())
    }

    /// Adds an element from its line. A column has one floor, so a new floor replaces the old one.
    pub fn add_element(&mut self, index: usize, line: &str) -> Result<()> {
        self.change_elements(index, |elements, table| {
            let new = RoomElement::parse(line, table)?;
            let is_floor = |element: &RoomElement| matches!(element.kind, ElementKind::Floor { .. });
            match elements.iter_mut().rfind(|old| is_floor(old) && is_floor(&new) && old.x == new.x) {
                Some(floor) => *floor = new,
                None => elements.push(new),
            }
            Ok(Vec::new())
        })
    }

    pub fn remove_key(&mut self, rooms: &[usize], key: &str) -> Result<()> {
        let having: Vec<usize> =
            rooms.iter().copied().filter(|&index| self.pool.property(index, key).is_some()).collect();
        if key_position(key).is_some() {
            return Err(Error::usage(format!("`{key}` is a known key; change it with `set`")));
        } else if having.is_empty() {
            return Err(Error::refused(format!("no selected room has the key `{key}`")));
        }
        for index in having {
            self.record(index)?.unknown.retain(|own, _| !own.eq_ignore_ascii_case(key));
        }
        Ok(())
    }

    fn mirrored(&self, index: usize) -> Result<Room> {
        let room = &self.pool.rooms()[index];
        let refusal = |cause: &dyn Display| self.refusal(index, format!("cannot be flipped: {cause}"));
        if let Some(obstacle) = room.mirror_obstacle() {
            return Err(refusal(&obstacle));
        }
        room.mirrored().map_err(|error| refusal(&error))
    }

    /// Flips one room, or one half of a segmented room.
    pub fn mirror(&mut self, index: usize) -> Result<()> {
        let (before, flipped, is_json) =
            (&self.pool.rooms()[index], self.mirrored(index)?, self.pool.text_form().is_none());
        self.rooms.flipped.insert(index);
        let (undone, record) = (flipped.mirrored().ok(), self.record(index)?);
        record.room = flipped;
        // A text gets the line `mirrored`, and so keeps its other lines.
        if is_json {
            record.keep(CONTENT_KEYS, before, |saved| saved.mirrored().is_ok_and(|image| image == **before), undone);
        }
        Ok(())
    }

    /// Adds a copy of a room and of its other half.
    pub fn copy(&mut self, index: usize, name: &str, flipped: bool) -> Result<()> {
        let (halves, names) = (self.halves(index), [name.to_owned(), format!("{name} (second half)")]);
        for (position, &half) in halves.iter().enumerate() {
            self.require_free(&names[position])?;
            let mut record = self.pool.record(half)?;
            record.unknown.shift_remove(UNDO_KEY);
            if flipped {
                // The label is for rooms with the same layout, which the flipped copy does not have.
                record.room = Room { duplicate_group: String::new(), ..self.mirrored(half)? };
            }
            let room = &mut record.room;
            room.name = names[position].clone();
            room.linked_room_name = (halves.len() == 2).then(|| names[1 - position].clone());
            // An original palace finds its rooms by these fields, and must not find the copy.
            if room.group == Group::Vanilla {
                (room.group, room.map, room.memory_address) = (Group::V5_0, 0, 0);
            }
            self.add(record, Some(half));
        }
        Ok(())
    }

    /// Makes a room a segmented room, whose new second half takes some of its exits.
    pub fn split(&mut self, index: usize, name: &str, exits: Exits) -> Result<()> {
        self.require_free(name)?;
        let RoomRecord { room: first, mut unknown } = self.pool.record(index)?;
        unknown.shift_remove(UNDO_KEY);
        let kept = exits.sides().fold(first.exits(), Exits::without);
        if first.linked_room_name.is_some() {
            return Err(self.refusal(index, "is a segmented room already"));
        } else if self.pool.find(&first.name).is_err() || first.name.trim().is_empty() {
            return Err(self.refusal(index, "needs a unique name first"));
        } else if exits == Exits::NONE || kept.union(exits) != first.exits() {
            return Err(self.refusal(index, format!("has only these exits: {}", first.exits())));
        } else if kept == Exits::NONE {
            return Err(self.refusal(index, "would have no exit left"));
        }
        let linked_room_name = Some(first.name.clone());
        let mut second =
            Room { name: name.into(), linked_room_name, enabled: false, has_item: false, is_drop_zone: false, ..first };
        second.set_exits(exits);
        self.add(RoomRecord { room: second, unknown }, Some(index));
        let first = &mut self.record(index)?.room;
        first.set_exits(kept);
        first.linked_room_name = Some(name.into());
        Ok(())
    }

    /// Makes the halves of a segmented room one room.
    pub fn join(&mut self, index: usize) -> Result<()> {
        let other = self.other_half(index).ok_or_else(|| self.refusal(index, "is not a segmented room"))?;
        let second = &self.pool.rooms()[other];
        self.remove(other);
        let room = &mut self.record(index)?.room;
        for side in second.exits().sides() {
            if !room.exits().has(side) {
                room.connections[room.connection_index(side)] = second.connections[second.connection_index(side)];
            }
        }
        room.has_drop |= second.exits().has_drop();
        room.is_drop_zone |= second.is_drop_zone;
        room.linked_room_name = None;
        if room.elevator_screen < 0 {
            room.elevator_screen = second.elevator_screen;
        }
        let both = room.requirements.table() & second.requirements.table();
        if both != room.requirements.table() {
            let impossible = || Error::refused("nothing meets the requirements of both halves");
            room.requirements = Requirements::from_table(both).ok_or_else(impossible)?;
        }
        Ok(())
    }
}
