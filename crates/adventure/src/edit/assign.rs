//! One `FIELD=VALUE`, as typed, written into an object of a file.

use roomwright_core::{
    Error, Result,
    json::{
        cst, {self},
    },
};
use serde_json::Value;

use crate::file::declaration::DESCRIPTION_KEYS;

const LIST_FIELDS: [&str; 10] =
    ["aliases", "needs", "after", "sets", "consumes", "gives", "reveals", "phases", "maps", "items"];
const PROSE_FIELDS: [&str; 4] = ["intro", "ending", "text", "otherwise"];
/// The fields that take JSON, besides the defaults of a map.
const STRUCTURE_FIELDS: [&str; 8] =
    ["goal", "playerStart", "checkpoint", "endpoint", "descriptions", "gives", "reveals", "dialogue"];
/// Every other field is in lower case.
const CAMEL_CASE_FIELDS: [&str; 5] = ["playerStart", "maxWeight", "carryLimit", "hungerRate", "thirstRate"];
/// The most parts of a field such as `goal.items`.
const MAX_PARTS: usize = 8;
/// The fields that go with a `type`, and that type.
const TYPED_FIELDS: [(&str, &[&str]); 7] = [
    ("open", &["door"]),
    ("locked", &["door"]),
    ("code", &["door", "key"]),
    ("damage", &["weapon"]),
    ("health", &["health"]),
    ("food", &["food"]),
    ("water", &["food"]),
];

pub(crate) fn is_number_or_flag(field: &str) -> bool {
    let fields = "weight maxWeight health food water damage carryLimit hungerRate thirstRate dir open locked fixed keeps invulnerable auto-open";
    fields.split(' ').any(|known| known.eq_ignore_ascii_case(field))
}

fn is_named(property: &cst::CstObjectProp, key: &str) -> bool {
    property.decoded_name().is_some_and(|name| name.eq_ignore_ascii_case(key))
}

pub(super) fn property(object: &cst::CstObject, key: &str) -> Option<cst::CstObjectProp> {
    object.properties().into_iter().rfind(|property| is_named(property, key))
}

/// A list field, made if it is missing. A lone value becomes its first element.
pub(super) fn list(object: &cst::CstObject, key: &str) -> cst::CstArray {
    let property = property(object, key).unwrap_or_else(|| object.append(key, cst::CstInputValue::Array(Vec::new())));
    let lone = property.value().filter(|value| value.as_array().is_none()).and_then(|value| value.to_serde_value());
    if let Some(lone) = lone.filter(|value| !value.is_null()) {
        property.set_value(json::input(&Value::Array(vec![lone])));
    }
    property.array_value_or_set()
}

/// Sets a field from its text as typed. An empty text removes it.
pub(super) fn assign(object: &cst::CstObject, field: &str, text: &str) -> Result<()> {
    if field.split('.').count() > MAX_PARTS {
        return Err(Error::Usage(format!("a field has at most {MAX_PARTS} parts, such as the two of `goal.items`")));
    }
    let (field, inner) = field.split_once('.').map_or((field, None), |(outer, inner)| (outer, Some(inner)));
    // The original engine reads a field only in its own letter case.
    let lower = field.to_lowercase();
    let field = CAMEL_CASE_FIELDS.into_iter().find(|known| known.eq_ignore_ascii_case(field)).unwrap_or(&lower);
    match inner {
        Some(key) if field == "descriptions" => describe(object, &key.to_lowercase(), text),
        Some(inner) => {
            let blank = || object.append(field, cst::CstInputValue::Object(Vec::new()));
            assign(&property(object, field).unwrap_or_else(blank).object_value_or_set(), inner, text)?;
        }
        None if DESCRIPTION_KEYS.contains(&field) => describe(object, field, text),
        None if text.is_empty() => remove(object, field),
        None if field == "type" => retype(object, &text.trim().to_lowercase()),
        None => json::set(object, field, &value_of(object, field, text)?),
    }
    Ok(())
}

/// Removes a field. If it is given twice, the other would take its place.
pub(super) fn remove(object: &cst::CstObject, field: &str) {
    object.properties().into_iter().rev().filter(|own| is_named(own, field)).for_each(cst::CstObjectProp::remove);
}

fn retype(object: &cst::CstObject, kind: &str) {
    TYPED_FIELDS.iter().filter(|(_, kinds)| !kinds.contains(&kind)).for_each(|(field, _)| remove(object, field));
    json::set(object, "type", &kind.into());
    if kind == "door" && property(object, "open").is_none() {
        json::set(object, "open", &false.into());
    }
}

fn value_of(object: &cst::CstObject, field: &str, text: &str) -> Result<Value> {
    let takes_structure = STRUCTURE_FIELDS.contains(&field) || field.starts_with("default-");
    let is_list = LIST_FIELDS.contains(&field);
    Ok(match serde_json::from_str::<Value>(text) {
        Ok(structure @ (Value::Array(_) | Value::Object(_))) if takes_structure || is_list => structure,
        Ok(Value::Array(paragraphs)) if PROSE_FIELDS.contains(&field) && paragraphs.iter().all(Value::is_string) => {
            paragraphs.into()
        }
        Err(error) if takes_structure && text.starts_with(['[', '{']) => {
            return Err(Error::Usage(format!("{field} is not valid JSON: {error}")));
        }
        _ if is_list => text.split(',').map(str::trim).filter(|name| !name.is_empty()).collect(),
        Ok(bare @ (Value::Number(_) | Value::Bool(_))) if is_number_or_flag(field) && !quotes(object, field) => bare,
        _ => text.into(),
    })
}

/// Whether the object writes this field in quotes, or failing that its other numbers and booleans.
fn quotes(object: &cst::CstObject, field: &str) -> bool {
    let sibling = || {
        object.properties().into_iter().find(|other| other.decoded_name().is_some_and(|name| is_number_or_flag(&name)))
    };
    property(object, field)
        .or_else(sibling)
        .and_then(|model| model.value())
        .is_some_and(|value| value.as_string_lit().is_some())
}

fn describe(object: &cst::CstObject, key: &str, text: &str) {
    if text.is_empty() && property(object, "descriptions").is_none() {
        return;
    }
    let descriptions = list(object, "descriptions");
    let has_key = |entry: &cst::CstStringLit| {
        entry
            .decoded_value()
            .is_ok_and(|entry| entry.split_once(':').is_some_and(|(own, _)| own.trim().eq_ignore_ascii_case(key)))
    };
    let mut entries: Vec<_> =
        descriptions.elements().iter().filter_map(cst::CstNode::as_string_lit).filter(has_key).collect();
    let new = cst::CstInputValue::String(format!("{key}:{text}"));
    match entries.pop() {
        last if text.is_empty() => entries.into_iter().chain(last).for_each(cst::CstStringLit::remove),
        Some(last) => drop(last.replace_with(new)),
        None => drop(descriptions.append(new)),
    }
}
