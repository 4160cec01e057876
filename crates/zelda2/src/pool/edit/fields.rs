//! Changes the fields of rooms, and the elements in them.

use std::collections::HashSet;

use roomwright_core::{Error, Result};

use super::{
    PoolEdit,
    undo::{CONTENT_KEYS, EXIT_FLAGS},
    with_following,
};
use crate::{
    game::{EnemyTable, Sideview},
    pool::{
        file::RoomRecord,
        model::{ElementKind, Exits, PlacedElement, Room, RoomElement, RoomField},
    },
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
            "exits" => {
                return self
                    .set_exits(index, text.parse().map_err(|cause| Error::invalid_value("exits", text, cause))?);
            }
            "name" => self.require_free(text)?,
            "linkedRoomName" if !text.trim().is_empty() => self.require_other_room(index, text)?,
            _ => {}
        }
        field.set(&mut room, text)?;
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

    fn set_exits(&mut self, index: usize, exits: Exits) -> Result<()> {
        let with_exits = |room: &Room, exits| with_following(room, |room| room.set_exits(exits));
        let record = self.record(index)?;
        let after = with_exits(&record.room, exits);
        let before = std::mem::replace(&mut record.room, after.clone());
        let undone = with_exits(&after, before.exits());
        record.keep(EXIT_FLAGS, &before, |saved| *saved != after && saved.exits() == exits, Some(undone));
        record.keep_connections(&before);
        Ok(())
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

    /// Changes what a room holds, as [`Room::elements`] lists it. `change` returns each old element that it replaced,
    /// with the new one.
    pub fn change_elements(
        &mut self,
        index: usize,
        change: impl FnOnce(&mut Vec<RoomElement>, EnemyTable) -> Result<Replacements, String>,
    ) -> Result<()> {
        let (label, is_json) = (self.pool.label(index), self.pool.text_form().is_none());
        let record = self.record(index)?;
        let before = record.room.clone();
        let replaced =
            change_elements(&mut record.room, change).map_err(|cause| Error::usage(format!("{label}: {cause}")))?;
        // The lines of a text keep their order by themselves.
        if is_json && !replaced.is_empty() {
            keep_layout_order(record, &before, &replaced);
        }
        let Room { sideview_data, enemies, .. } = std::mem::replace(&mut record.room, before.clone());
        self.replace(
            index,
            with_following(&before, |room| (room.sideview_data, room.enemies) = (sideview_data, enemies)),
        )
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
                let mut replaced = Vec::new();
                for &PlacedElement { position, element, .. } in in_room.iter().rev() {
                    let new = change(element, table)?;
                    elements.splice(position..=position, new);
                    replaced.extend(new.filter(|new| *new != element && !new.is_enemy()).map(|new| (element, new)));
                }
                Ok(replaced)
            })?;
        }
        Ok(())
    }
}

/// Old elements of a layout, each with the element that replaced it.
type Replacements = Vec<(RoomElement, RoomElement)>;

fn change_elements<T>(
    room: &mut Room,
    change: impl FnOnce(&mut Vec<RoomElement>, EnemyTable) -> Result<T, String>,
) -> Result<T, String> {
    let before = room.elements().map_err(|error| format!("cannot decode the room: {error}; `check` says more"))?;
    let mut elements = before.clone();
    let result = change(&mut elements, room.enemy_table())?;
    let layout = |all: &[RoomElement]| Vec::from_iter(all.iter().filter(|element| !element.is_enemy()).copied());
    if layout(&elements) != layout(&before) {
        room.set_layout(&elements, layout(&before).is_sorted_by_key(|element| element.x))?;
    }
    room.set_enemies(&elements)?;
    Ok(result)
}

/// Follows the replacement of elements, so that the opposite edit gives the same bytes.
fn keep_layout_order(record: &mut RoomRecord, before: &Room, replaced: &Replacements) {
    let undo = |room: &Room| {
        let mut undone = Room { enemies: before.enemies.clone(), ..room.clone() };
        let put_back = |elements: &mut Vec<RoomElement>, _| {
            for (old, new) in replaced {
                *elements.iter_mut().find(|element| *element == new).ok_or("it was cut into pieces")? = *old;
            }
            Ok(())
        };
        change_elements(&mut undone, put_back).ok().map(|()| undone)
    };
    let (after, count) = (record.room.clone(), |room: &Room| room.elements().map_or(0, |elements| elements.len()));
    let is_return_to = |saved: &Room| {
        // The edit's result is the saved layout in another order, or with objects cut into pieces.
        let is_equivalent = saved
            .shares_elements(&after, |element| !matches!(element.kind, ElementKind::PageSkip { .. }))
            || count(saved) < count(&after) && saved.looks_like(&after);
        let has_same_header = saved.sideview_data.get(1..4) == after.sideview_data.get(1..4);
        saved.sideview_data != after.sideview_data
            && (&saved.mirror_sideview_data, &saved.enemies) == (&after.mirror_sideview_data, &after.enemies)
            && (has_same_header && is_equivalent || undo(saved).as_ref() == Some(before))
    };
    record.keep(CONTENT_KEYS, before, is_return_to, undo(&after));
}
