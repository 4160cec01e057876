//! From rooms to lines.

use roomwright_core::{Error, Result, Source};
use serde_json::Value;

use super::{
    MAGIC, TextForm, VERSION,
    json_layout::JsonLayout,
    lines::{bare_or_quoted, quoted},
    origin::{Excerpt, Origin, exported_lines},
    room_lines::RoomLines,
};
use crate::pool::{
    file::{Pool, RoomRecord, Spacing, one_line},
    model::{ATTRIBUTES, Room, RoomElement, RoomField},
};

pub(super) const INDENT: &str = "  ";

pub(super) fn head_line(name: &str, pattern: Option<&str>) -> String {
    format!("room {}{}", quoted(name), pattern.map(|pattern| format!(" @{pattern}")).unwrap_or_default())
}

pub(super) fn attribute_line(attribute: &RoomField, room: &Room) -> String {
    match attribute.get(room) {
        Value::Bool(true) => attribute.word.into(),
        _ => format!("{} {}", attribute.word, bare_or_quoted(&attribute.show(room))),
    }
}

pub(super) fn unknown_line(key: &str, value: &Value) -> String {
    let is_word = !key.is_empty() && key.chars().all(char::is_alphanumeric);
    format!("json {} {}", if is_word { key.into() } else { quoted(key) }, one_line(value))
}

/// The lines of a room that follow its head, where no defaults hold.
fn room_lines(entry: &RoomRecord) -> Vec<String> {
    lines_over(entry, &RoomLines::default())
}

/// Builds the room as a reader would, and writes a line wherever that would go astray without one.
pub(super) fn lines_over(RoomRecord { room, unknown }: &RoomRecord, defaults: &RoomLines<'_>) -> Vec<String> {
    let (mut lines, mut things, mut so_far) = (Vec::new(), Vec::new(), Room::blank(&room.name));
    for (index, attribute) in ATTRIBUTES.iter().enumerate().filter(|(_, attribute)| !attribute.word.is_empty()) {
        // RoomFindings in the defaults have ended the reading long before.
        defaults.apply(index, &mut so_far).unwrap_or_default();
        match (attribute.name, room) {
            ("sideviewData", room) if let Ok(layout) = room.layout_things() => {
                if !layout.is_sorted_by_key(|thing| thing.x) {
                    lines.push("keep-order".into());
                }
                so_far.set_layout(&layout, false).unwrap_or_default();
                things.extend(layout);
            }
            ("enemies", room) if let Ok(enemies) = room.enemy_list() => {
                so_far.enemies.clone_from(&room.enemies);
                things.extend(enemies.into_iter().map(RoomElement::of_enemy));
            }
            _ => {
                let value = attribute.get(room);
                // A role is worth seeing even where the content gives it away.
                let is_role = attribute.work_out.is_some() && value == true;
                if is_role || value != attribute.get(&so_far) {
                    attribute.set(&mut so_far, &attribute.show(room)).unwrap_or_default();
                    lines.push(attribute_line(attribute, room));
                }
            }
        }
    }
    lines.extend(unknown.iter().map(|(key, value)| unknown_line(key, value)));
    lines.extend(things.iter().map(|thing| thing.line(room.enemy_table())));
    lines
}

impl Pool {
    /// Its text form, or that of the chosen rooms alone. A whole pool's builds to the very bytes that it has.
    pub fn export(&self, chosen: Option<&[usize]>) -> Result<String> {
        let all: Vec<usize> = (0..self.rooms().len()).collect();
        let mut spelling = if chosen.is_some() { JsonLayout::default() } else { JsonLayout::of(self)? };
        let spacing = Spacing::after(&self.source().text()[..self.inside()?.start]);
        let excerpt = chosen.map(|chosen| Excerpt::new(chosen.iter().copied()));
        let mut text = format!("{MAGIC} {VERSION}\n");
        for &index in chosen.unwrap_or(&all) {
            let entry = self.entry(index)?;
            let pattern = if chosen.is_some() { None } else { spelling.note(self, index, &entry, spacing) };
            text.extend(["\n", &head_line(&entry.room.name, pattern.as_deref()), "\n"]);
            let origin = excerpt.as_ref().map(|places| Origin::of(self, index, places).to_string());
            origin.into_iter().chain(room_lines(&entry)).for_each(|line| text.extend([INDENT, &line, "\n"]));
        }
        text += &spelling.lines();
        text.extend(chosen.is_none().then(|| exported_lines(self)));
        let back = TextForm::read(Source::new(self.source().path(), text.as_str()))?;
        let is_exact = match chosen {
            Some(chosen) => chosen.iter().map(|&index| &self.rooms()[index]).eq(back.rooms()),
            None => back.json_bytes() == self.json_bytes(),
        };
        let path = self.source().path().display();
        let inexact = || Error::refused(format!("the text would not give {path} back exactly; run `fmt` on it first"));
        is_exact.then_some(text).ok_or_else(inexact)
    }
}
