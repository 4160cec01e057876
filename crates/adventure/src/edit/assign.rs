//! Writes new values into an object of a file, in the style that the object already has.

use roomwright_core::{
    json::{
        cst,
        edit::{self, list, property},
    },
    records::{FieldType, NewValue},
};
use serde_json::Value;

use crate::{
    file::declaration::{DESCRIPTION_KEYS, ObjectType, ValueType},
    records::fields::Accessor,
};

/// `object_types` are the types that the object can have.
pub(super) fn assign_all(object: &cst::CstObject, object_types: &[&ObjectType], values: &[NewValue<'_, Accessor>]) {
    // A new type decides which of the other fields are allowed.
    let (types, others): (Vec<_>, Vec<_>) = values.iter().partition(|new| new.field.name == "type");
    types.into_iter().chain(others).for_each(|new| assign(object, object_types, &new.field.name, new));
}

/// `path` is the part of the field's name that is inside `object`. Null, or an empty list of names or parts, removes it.
fn assign(object: &cst::CstObject, object_types: &[&ObjectType], path: &str, new: &NewValue<'_, Accessor>) {
    let text = new.value.as_str().unwrap_or_default();
    let holds_parts = object_types.iter().any(|known| known.field(path).is_some_and(|field| field.holds_parts));
    let is_empty_list =
        (new.field.value_type == FieldType::TEXTS || holds_parts) && new.value.as_array().is_some_and(Vec::is_empty);
    match path.split_once('.') {
        Some(("descriptions", key)) => set_description(object, key, text),
        Some((outer, inner)) => {
            let inner_types = object_types.iter().find_map(|object_type| object_type.field(outer));
            assign(&inner_object(object, outer), inner_types.map_or(&[], |field| field.object_types()), inner, new);
        }
        None if DESCRIPTION_KEYS.contains(&path) => set_description(object, path, text),
        None if new.value.is_null() || is_empty_list => edit::remove(object, path),
        None if holds_parts
            && property(object, path).and_then(|old| old.to_serde_value()).as_ref() == Some(&new.value) => {}
        None if path == "type" => set_type(object, object_types, text),
        None => edit::set(object, path, &spelled(object, object_types, path, new)),
    }
}

/// The object under a key, which is added if it is missing.
pub(super) fn inner_object(object: &cst::CstObject, key: &str) -> cst::CstObject {
    let added = || object.append(key, cst::CstInputValue::Object(Vec::new()));
    property(object, key).unwrap_or_else(added).object_value_or_set()
}

/// Sets `type`, and removes the settings of other types. Items stay, so that they are not lost in silence.
pub(super) fn set_type(object: &cst::CstObject, object_types: &[&ObjectType], name: &str) {
    let fields = || object_types.iter().flat_map(|object_type| object_type.fields);
    let is_kept =
        |key: &str| fields().any(|field| field.key == key && (field.applies_to(name) || field.variants == ["room"]));
    fields().filter(|field| !is_kept(field.key)).for_each(|field| edit::remove(object, field.key));
    edit::set(object, "type", &name.into());
    if name == "door" && property(object, "open").is_none() {
        edit::set(object, "open", &false.into());
    }
}

/// A value as the file should write it. Numbers and coordinates stay as typed, and quotes follow the object's style.
fn spelled(object: &cst::CstObject, object_types: &[&ObjectType], key: &str, new: &NewValue<'_, Accessor>) -> Value {
    let (typed, value) = (new.text.trim(), new.value.clone().into_owned());
    let is_quotable = |property: &cst::CstObjectProp| {
        let key = property.decoded_name().unwrap_or_default();
        object_types
            .iter()
            .filter_map(|object_type| object_type.field(&key))
            .any(|field| field.value_type.is_number_or_boolean())
    };
    let example = property(object, key).or_else(|| object.properties().into_iter().find(is_quotable));
    let is_quoted = example.and_then(|example| example.value()).is_some_and(|value| value.as_string_lit().is_some());
    match value {
        Value::Bool(boolean) if is_quoted => boolean.to_string().into(),
        Value::Number(_) if is_quoted => typed.into(),
        Value::Number(_) => serde_json::from_str(typed).unwrap_or(value),
        _ if matches!(new.field.accessor.declared, Some(ValueType::Coordinates)) => typed.into(),
        _ => value,
    }
}

/// Sets one description, and keeps the spelling of its key and the spaces around its text. An empty text removes it.
fn set_description(object: &cst::CstObject, key: &str, text: &str) {
    let value = property(object, "descriptions").and_then(|property| property.value());
    let elements = value.map(|value| value.as_array().map_or_else(|| vec![value], |list| list.elements()));
    let with_key = |element: &cst::CstNode| {
        let (literal, description) =
            element.as_string_lit().and_then(|literal| Some((literal.clone(), literal.decoded_value().ok()?)))?;
        let (own_key, old) =
            description.split_once(':').filter(|(own_key, _)| own_key.trim().eq_ignore_ascii_case(key))?;
        let (before, after) = old.split_once(old.trim()).unwrap_or_default();
        Some((literal, format!("{own_key}:{before}{text}{after}")))
    };
    let mut matching: Vec<_> = elements.iter().flatten().filter_map(with_key).collect();
    if !text.is_empty() {
        match matching.pop() {
            Some((last, new)) => drop(last.replace_with(cst::CstInputValue::String(new))),
            None => drop(list(object, "descriptions").append(cst::CstInputValue::String(format!("{key}:{text}")))),
        }
    } else if elements.is_some_and(|elements| elements.len() == matching.len()) {
        edit::remove(object, "descriptions");
    } else {
        matching.into_iter().for_each(|(literal, _)| literal.remove());
    }
}
