//! The values that a record's object has in its file.

use std::borrow::Cow;

use roomwright_core::json::{self, ast};
use serde_json::Value;

use super::{fields, record::Record};
use crate::{
    file::{
        declaration::{DESCRIPTION_KEYS, ObjectType, ValueType},
        load::scalar,
    },
    model::World,
};

pub(super) type Cells = Vec<(Cow<'static, str>, Value)>;

/// The declared fields of a record. For a record that comes from a preset or a default, they are read there.
pub(super) fn written(world: &World, record: Record) -> Cells {
    let read = |object: &ast::Object<'_>| {
        of_object(object, ObjectType::select(record.object_types(), object), record.type_name(world))
    };
    defining_origin(world, record).and_then(|origin| world.read_object(origin, read)).unwrap_or_default()
}

/// Where a record's fields are written: in its preset, its default, or its own object.
pub(super) fn defining_origin(world: &World, record: Record) -> Option<crate::model::Origin> {
    let preset = record.preset(world).map(|preset| world.presets[preset].origin);
    preset.or_else(|| Some(world[record.place(world)?].origin)).or_else(|| record.origin(world))
}

/// With a variant, only its fields are read, and absent fields have their defaults.
fn of_object(object: &ast::Object<'_>, object_type: &ObjectType, variant: Option<&str>) -> Cells {
    let mut cells = Cells::new();
    for field in object_type.fields.iter().filter(|field| variant.is_none_or(|variant| field.applies_to(variant))) {
        let parse = |text: &str| fields::parse(field.value_type, text.trim()).unwrap_or_else(|_| text.into());
        let value = json::property(object, field.key).map(|property| &property.value);
        let Some(value) = value.filter(|value| value.as_null_keyword().is_none()) else {
            cells.extend(variant.and(field.default).map(|default| (field.key.into(), parse(default))));
            continue;
        };
        let elements = value.as_array().map_or(std::slice::from_ref(value), |list| &list.elements);
        let texts = elements.iter().filter_map(scalar).map(str::trim);
        let listed = match (field.value_type, value) {
            (ValueType::Descriptions, _) => {
                texts
                    .filter_map(|text| text.split_once(':'))
                    .for_each(|(key, text)| add_description(&mut cells, key, text));
                continue;
            }
            (ValueType::Object(inner_type), ast::Value::Object(inner)) => {
                let inner_cells = of_object(inner, inner_type, None).into_iter();
                cells.extend(inner_cells.map(|(name, value)| (format!("{}.{name}", field.key).into(), value)));
                continue;
            }
            // Such objects are records themselves.
            (ValueType::Objects(_), _) if field.name_of.is_none() => continue,
            _ if elements.is_empty() => continue,
            (ValueType::Texts, _) => texts.collect(),
            (ValueType::Prose | ValueType::Objects(_), _) => value.clone().into(),
            _ => scalar(value).map_or_else(|| value.clone().into(), parse),
        };
        cells.push((field.key.into(), listed));
    }
    cells
}

/// If a key is repeated, the last description is used.
fn add_description(cells: &mut Cells, key: &str, text: &str) {
    let known = DESCRIPTION_KEYS.into_iter().find(|known| known.eq_ignore_ascii_case(key.trim()));
    let name = known.map_or_else(|| format!("descriptions.{}", key.trim().to_lowercase()).into(), Cow::from);
    cells.retain(|(earlier, _)| *earlier != name);
    cells.push((name, text.trim().into()));
}
