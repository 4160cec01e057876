//! Changes the fields of rooms, and the elements in them.

use std::collections::HashSet;

use roomwright_core::{Error, Result};

use super::{PoolEdit, change_following};
use crate::{
    game::{EnemyTable, Sideview},
    pool::model::{ElementKind, PlacedElement, Room, RoomElement, RoomField},
};

impl PoolEdit<'_> {
    /// Sets a field of a room from typed text.
    pub fn set_field(&mut self, index: usize, field: &RoomField, text: &str) -> Result<()> {
        let text = if field.name == "linkedRoomName" && text == "null" { "" } else { text };
        let mut room = self.record(index)?.room.clone();
        if (field.parse)(text) == Ok(field.get(&room)) {
            return Ok(());
        }
        match field.name {
            "name" => self.require_free(text)?,
            "linkedRoomName" if !text.trim().is_empty() => self.require_other_room(index, text)?,
            _ => {}
        }
        match field.name {
            "exits" => {
                let record = self.record(index)?;
                change_following(&mut record.room, |room| field.set(room, text))?;
                record.keep_connections(&room);
                return Ok(());
            }
            _ => field.set(&mut room, text)?,
        }
        // The text form can hold bytes that cannot be decoded, since pools do. Nobody means to set such bytes.
        let error = match field.name {
            "sideviewData" => room.layout().err(),
            "enemies" => room.enemy_list().err(),
            "mirrorSideviewData" if !room.mirror_sideview_data.is_empty() => {
                Sideview::decode(&room.mirror_sideview_data).err()
            }
            _ => None,
        };
        error.map_or_else(|| self.replace(index, room), |error| Err(Error::invalid_value(field.name, text, error)))
    }

    fn require_other_room(&self, index: usize, name: &str) -> Result<()> {
        if self.pool.rooms()[index].name == name {
            return Err(Error::usage(format!("`{name}` cannot link to itself; name its other half")));
        } else if self.pool.rooms().iter().any(|room| room.name == name) {
            return Ok(());
        }
        let remedy = self.pool.suggest_room(name, "add it first, or use the operation `split`");
        Err(Error::refused(format!("there is no room `{name}` to link to; {remedy}")))
    }

    /// Changes what a room holds, as [`Room::elements`] lists it.
    pub fn change_elements(
        &mut self,
        index: usize,
        change: impl FnOnce(&mut Vec<RoomElement>, EnemyTable) -> Result<(), String>,
    ) -> Result<()> {
        self.change(index, |room| change_elements(room, change))
    }

    /// Replaces each selected element, or removes it for `None`.
    pub fn change_selected(
        &mut self,
        selected: &[PlacedElement],
        change: impl Fn(RoomElement, EnemyTable) -> Result<Option<RoomElement>, String>,
    ) -> Result<()> {
        let mut done = HashSet::new();
        for in_room in selected.chunk_by(|one, next| one.room == next.room) {
            let index = in_room[0].room;
            // The other half has the change already.
            if self.other_half(index).is_some_and(|other| done.contains(&other)) {
                continue;
            }
            done.insert(index);
            let mut replacements = Vec::new();
            self.change_elements(index, |elements, table| {
                for &PlacedElement { position, element, .. } in in_room.iter().rev() {
                    let new = change(element, table)?;
                    elements.splice(position..=position, new);
                    replacements.extend(new.filter(|new| *new != element && !new.is_enemy()).map(|new| (element, new)));
                }
                Ok(())
            })?;
            // The lines of a text keep their order by themselves.
            if !replacements.is_empty() && self.pool.text_form().is_none() {
                self.keep_layout_order(index, &replacements)?;
            }
        }
        Ok(())
    }

    /// Follows the replacement of old elements by new ones, so that the opposite edit gives the same bytes.
    fn keep_layout_order(&mut self, index: usize, replacements: &[(RoomElement, RoomElement)]) -> Result<()> {
        let (before, mut record) = (&self.pool.rooms()[index], self.record(index)?.clone());
        let (after, mut undone) = (record.room.clone(), record.room.clone());
        let is_undone = change_elements(&mut undone, |elements, _| {
            for (old, new) in replacements {
                *elements.iter_mut().find(|element| *element == new).ok_or("it was cut into pieces")? = *old;
            }
            Ok(())
        });
        undone.enemies.clone_from(&before.enemies);
        let count = |room: &Room| room.elements().map_or(0, |elements| elements.len());
        let is_return_to = |saved: &Room| {
            let has_same_elements =
                saved.shares_elements(&after, |element| !matches!(element.kind, ElementKind::PageSkip { .. }));
            let is_cut_up = || count(saved) < count(&after) && saved.looks_like(&after);
            let is_other_layout =
                saved.sideview_data != after.sideview_data && saved.mirror_sideview_data == after.mirror_sideview_data;
            is_other_layout
                && saved.sideview_data.get(1..4) == after.sideview_data.get(1..4)
                && (has_same_elements || is_cut_up())
        };
        record.keep_content(before, is_return_to, is_undone.ok().map(|()| undone));
        self.record(index)?.unknown = record.unknown;
        self.replace(index, record.room)
    }
}

fn change_elements(
    room: &mut Room,
    change: impl FnOnce(&mut Vec<RoomElement>, EnemyTable) -> Result<(), String>,
) -> Result<(), String> {
    let before = room.elements().map_err(|error| format!("cannot decode the room: {error}; `check` says more"))?;
    let mut elements = before.clone();
    change(&mut elements, room.enemy_table())?;
    let layout = |all: &[RoomElement]| Vec::from_iter(all.iter().filter(|element| !element.is_enemy()).copied());
    change_following(room, |room| {
        if layout(&elements) != layout(&before) {
            room.set_layout(&elements, layout(&before).is_sorted_by_key(|element| element.x))?;
        }
        Ok(room.set_enemies(&elements)?)
    })
}
