//! Changes the fields of rooms, and the elements in them.

use std::collections::HashSet;

use roomwright_core::{Error, Result};

use super::{PoolEdit, change_following};
use crate::{
    game::{EnemyTable, Sideview},
    pool::model::{PlacedElement, Room, RoomElement, RoomField},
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
            "exits" => change_following(&mut room, |room| field.set(room, text))?,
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
        let change = |room: &mut Room| {
            let before =
                room.elements().map_err(|error| format!("cannot decode the room: {error}; `check` says more"))?;
            let mut elements = before.clone();
            change(&mut elements, room.enemy_table())?;
            let layout =
                |all: &[RoomElement]| Vec::from_iter(all.iter().filter(|element| !element.is_enemy()).copied());
            if layout(&elements) != layout(&before) {
                room.set_layout(&elements, layout(&before).is_sorted_by_key(|element| element.x))?;
            }
            Ok(room.set_enemies(&elements)?)
        };
        self.change(index, |room| change_following(room, change))
    }

    /// Replaces each selected element, or removes it for `None`.
    pub fn change_selected(
        &mut self,
        selected: &[PlacedElement],
        change: impl Fn(RoomElement, EnemyTable) -> Result<Option<RoomElement>, String>,
    ) -> Result<()> {
        let mut done = HashSet::new();
        for in_room in selected.chunk_by(|one, next| one.room == next.room) {
            // The other half has the change already.
            if self.other_half(in_room[0].room).is_some_and(|other| done.contains(&other)) {
                continue;
            }
            done.insert(in_room[0].room);
            self.change_elements(in_room[0].room, |elements, table| {
                for &PlacedElement { position, element, .. } in in_room.iter().rev() {
                    elements.splice(position..=position, change(element, table)?);
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}
