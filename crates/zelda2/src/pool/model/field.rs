//! What is known about one field of a room.

use roomwright_core::{Error, json::ast, records::FieldType};
use serde_json::Value;

use super::codec::JsonError;

/// One field of a room: a JSON key, or a value that is packed into such keys.
#[derive(Clone)]
pub(crate) struct RoomField<Room> {
    /// Its name in `list` and `set`: the JSON key, if it has one.
    pub name: &'static str,
    /// The first word of its line in the text form; empty if other lines give its value.
    pub word: &'static str,
    pub help: &'static str,
    pub value_type: FieldType,
    /// Parses typed text into the value that `get` would return.
    pub parse: fn(&str) -> Result<Value, String>,
    pub get: fn(&Room) -> Value,
    pub set: fn(&mut Room, &str) -> Result<(), String>,
    /// For a value that has a clearer notation than JSON.
    pub show: fn(&Room) -> Option<String>,
    /// Computes it from the room's content and from the fields before it.
    pub derive: Option<fn(&mut Room)>,
    pub storage: Option<Storage<Room>>,
}

/// How a field is stored under its JSON key.
#[derive(Clone)]
pub(crate) struct Storage<Room> {
    pub presence: Presence,
    pub is_nullable: bool,
    /// Its JSON Schema, if that differs from its type's.
    pub schema: Option<fn() -> Value>,
    pub read: fn(&mut Room, &ast::Value<'_>) -> Result<(), JsonError>,
    /// Gives the first room the value of the second.
    pub copy: fn(&mut Room, &Room),
}

/// Which records have a key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    /// The Randomizer needs the key. This is an example of its value.
    Required(&'static str),
    /// The key is always written, but may be missing.
    Usual,
    /// The key is written only if its value is not empty or false.
    IfSet,
}

impl<Room> RoomField<Room> {
    /// Its value as JSON.
    pub fn get(&self, room: &Room) -> Value {
        (self.get)(room)
    }

    /// Sets it from typed text.
    pub fn set(&self, room: &mut Room, text: &str) -> Result<(), Error> {
        (self.set)(room, text).map_err(|cause| Error::invalid_value(self.name, text, cause))
    }

    /// Its value as text that [`set`](Self::set) parses back.
    pub fn show(&self, room: &Room) -> String {
        (self.show)(room).unwrap_or_else(|| match self.get(room) {
            Value::Null => String::new(),
            Value::Bool(flag) => if flag { "yes" } else { "no" }.into(),
            Value::String(text) => text,
            Value::Array(items) => {
                let plain = items.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(", ");
                let list = Value::from(items);
                if (self.parse)(&plain).as_ref() == Ok(&list) { plain } else { list.to_string() }
            }
            other => other.to_string(),
        })
    }
}
