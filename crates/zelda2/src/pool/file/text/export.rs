//! From rooms to lines.

use rayon::prelude::*;
use roomwright_core::{Checksum, Error, Result, Source, json::splice::one_line};
use serde_json::Value;

use super::{
    INDENT, MAGIC, TextForm, VERSION,
    exported::exported_lines,
    json_layout::JsonLayout,
    lines::{bare_or_quoted, quoted},
    origin::{Excerpt, Origin},
    room_lines::RoomLines,
};
use crate::pool::{
    file::{Pool, RoomRecord},
    model::{ROOM_FIELDS, Room, RoomElement, RoomField},
};

pub(super) fn head_line(name: &str, template: Option<&str>) -> String {
    format!("room {}{}", quoted(name), template.map(|template| format!(" @{template}")).unwrap_or_default())
}

pub(super) fn field_line(field: &RoomField, room: &Room) -> String {
    match field.get(room) {
        Value::Bool(true) => field.word.into(),
        _ => format!("{} {}", field.word, bare_or_quoted(&field.show(room))),
    }
}

pub(super) fn unknown_line(key: &str, value: &Value) -> String {
    let is_word = !key.is_empty() && key.chars().all(char::is_alphanumeric);
    format!("json {} {}", if is_word { key.into() } else { quoted(key) }, one_line(value))
}

/// Builds the room as a reader would, and writes a line wherever the result would be wrong without it.
pub(super) fn lines_over(RoomRecord { room, unknown }: &RoomRecord, defaults: &RoomLines<'_>) -> Vec<String> {
    let (mut lines, mut elements, mut so_far) = (Vec::new(), Vec::new(), Room::blank(&room.name));
    for (index, field) in ROOM_FIELDS.iter().enumerate().filter(|(_, field)| !field.word.is_empty()) {
        // Errors in the defaults have ended the reading long before.
        defaults.apply(index, &mut so_far).unwrap_or_default();
        match (field.name, room) {
            ("sideviewData", room) if let Ok(layout) = room.layout_elements() => {
                if !layout.is_sorted_by_key(|element| element.x) {
                    lines.push("keep-order".into());
                }
                so_far.set_layout(&layout, false).unwrap_or_default();
                elements.extend(layout);
            }
            ("enemies", room) if let Ok(enemies) = room.enemy_list() => {
                so_far.enemies.clone_from(&room.enemies);
                elements.extend(enemies.into_iter().map(RoomElement::of_enemy));
            }
            _ => {
                let value = field.get(room);
                // A role is written even if it follows from the content, since it is worth seeing.
                let is_role = field.derive.is_some() && value == true;
                if is_role || value != field.get(&so_far) {
                    field.set(&mut so_far, &field.show(room)).unwrap_or_default();
                    lines.push(field_line(field, room));
                }
            }
        }
    }
    lines.extend(unknown.iter().map(|(key, value)| unknown_line(key, value)));
    lines.extend(elements.iter().map(|element| element.line(room.enemy_table())));
    lines
}

impl Pool {
    /// Its text form, or that of the chosen rooms alone. The text of a whole pool builds back to exactly the same
    /// bytes.
    pub fn export(&self, chosen: Option<&[usize]>) -> Result<String> {
        let indices: Vec<usize> = chosen.map_or_else(|| (0..self.rooms().len()).collect(), <[usize]>::to_vec);
        let mut json_layout = if chosen.is_some() { JsonLayout::default() } else { JsonLayout::of(self)? };
        let (spacing, excerpt) = (self.spacing()?, chosen.map(|chosen| Excerpt::new(chosen.iter().copied())));
        let with_lines = |&index: &usize| {
            self.record(index).map(|record| (index, lines_over(&record, &RoomLines::default()), record))
        };
        let mut text = format!("{MAGIC} {VERSION}\n");
        for (index, lines, record) in indices.par_iter().map(with_lines).collect::<Result<Vec<_>>>()? {
            let template =
                if chosen.is_some() { None } else { json_layout.add_template(self, index, &record, spacing) };
            text.extend(["\n", &head_line(&record.room.name, template.as_deref()), "\n"]);
            let origin = excerpt.as_ref().map(|excerpt| Origin::of(self, index, excerpt, &record).to_string());
            origin.into_iter().chain(lines).for_each(|line| text.extend([INDENT, &line, "\n"]));
        }
        text += &json_layout.lines();
        if chosen.is_none() {
            let checksum = Checksum::of(self.source().bytes());
            text += "\n# The pool as it was exported. `build` needs these lines to keep later changes.\n";
            text.extend([exported_lines(checksum, checksum, &self.fingerprints()?, "\n").as_str(), "\n"]);
        }
        let back = TextForm::read(Source::new(self.source().path(), text.as_str()))?;
        let is_exact = match chosen {
            Some(chosen) => chosen.iter().map(|&index| &self.rooms()[index]).eq(back.rooms()),
            None => back.source().bytes() == self.source().bytes(),
        };
        let path = self.source().path().display();
        let inexact = || {
            Error::refused(format!(
                "the export would not build back to exactly the bytes of {path}; run `fmt` on that file first"
            ))
        };
        is_exact.then_some(text).ok_or_else(inexact)
    }
}
