//! `fmt` for JSON: the usual key order and spacing, with every value and comment kept.

use roomwright_core::{
    Result,
    json::{self, Layout, ast, splice::one_line},
};

use super::{HEX_KEYS, JSON_KEYS, Pool, Spacing, key_position, keys::usual_rank};
use crate::pool::model::codec::decode_hex;

/// Where in a pool a value is.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    Rooms,
    KnownKey(&'static str),
    UnknownKey,
}

#[derive(Clone, Copy)]
struct PoolLayout<'a> {
    text: &'a str,
    level: Level,
}

impl Layout for PoolLayout<'_> {
    fn key_order(self, object: &ast::Object<'_>) -> impl Fn(&str) -> usize {
        let link = json::property(object, "linkedRoomName").and_then(|property| property.value.as_string_lit());
        let is_linked = link.is_some_and(|name| !name.value.trim().is_empty());
        move |key| if self.level == Level::Rooms { usual_rank(key, is_linked) } else { 0 }
    }

    fn under_key(self, key: &str) -> Self {
        Self { level: self.key_spelling(key).map_or(Level::UnknownKey, Level::KnownKey), ..self }
    }

    fn key_spelling(self, key: &str) -> Option<&'static str> {
        key_position(key).filter(|_| self.level == Level::Rooms).map(|index| JSON_KEYS[index].key)
    }

    fn value_text(self, value: &ast::Value<'_>) -> Option<String> {
        let is_text = |item: &ast::Value<'_>| item.as_string_lit().is_some();
        match (self.level, value) {
            (Level::Rooms, _) => None,
            (Level::KnownKey(key), ast::Value::StringLit(digits)) if HEX_KEYS.contains(&key) => {
                decode_hex(&digits.value).ok().map(|bytes| format!("\"{}\"", hex::encode_upper(bytes)))
            }
            (level, ast::Value::Array(list)) if level != Level::UnknownKey || list.elements.iter().all(is_text) => {
                Some(one_line(&value.clone().into()))
            }
            // The numbers and objects of unknown keys stay as they were typed.
            _ => Some(self.text[json::span(value)].into()),
        }
    }
}

impl Pool {
    /// Its JSON in the usual order and layout.
    pub(crate) fn pretty_json(&self) -> Result<String> {
        json::format(
            self.source(),
            PoolLayout { text: self.source().text(), level: Level::Rooms },
            Spacing::USUAL.indent,
        )
    }
}
