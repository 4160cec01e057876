use std::cmp::Ordering;

use serde_json::Value;

use super::{field::Field, filter::Comparison, rows::cell_text};

/// A [`Condition`](super::Condition) whose field was found in a table, and whose value has that field's type.
#[derive(Clone, Debug)]
pub struct TypedCondition<Accessor> {
    /// The field.
    pub field: Field<Accessor>,
    /// The sign.
    pub comparison: Comparison,
    /// The value as it was typed, without spaces around it.
    pub text: String,
    /// The parsed value. For `~` it is the text in lower case.
    pub value: Value,
}

impl<Accessor> TypedCondition<Accessor> {
    /// Whether a field's value meets it. Text is compared in any letter case. A list meets it if any item does, or if
    /// the whole list is equal.
    pub fn holds(&self, value: &Value) -> bool {
        match self.comparison {
            Comparison::Contains => cell_text(value).to_lowercase().contains(self.value.as_str().unwrap_or_default()),
            Comparison::Equal => self.equals(value),
            Comparison::NotEqual => !self.equals(value),
            _ => match value {
                Value::Array(items) => items.iter().any(|item| self.holds(item)),
                _ => compare(value, self.single_value()).is_some_and(|order| self.accepts(order)),
            },
        }
    }

    /// Whether it holds for a value that stands in this order to its own. This is for a table that compares by itself.
    pub fn accepts(&self, order: Ordering) -> bool {
        self.comparison.accepts(order)
    }

    /// Its value or, if that is a list of one item, the item.
    fn single_value(&self) -> &Value {
        match self.value.as_array().map(Vec::as_slice) {
            Some([item]) => item,
            _ => &self.value,
        }
    }

    fn equals(&self, value: &Value) -> bool {
        let is_typed_text = |item: &Value| item.as_str().is_some_and(|text| compare_texts(text, &self.text).is_eq());
        match value {
            _ if is_empty(value) => is_empty(&self.value) || self.text.eq_ignore_ascii_case("null"),
            Value::Array(items) if !are_equal(value, &self.value) => {
                // An item may have a comma in it, so the typed text also counts as one item.
                items.iter().any(|item| are_equal(item, self.single_value()) || is_typed_text(item))
            }
            _ => are_equal(value, &self.value) || are_equal(value, self.single_value()),
        }
    }
}

fn is_empty(value: &Value) -> bool {
    value.is_null()
        || value.as_str().is_some_and(|text| text.trim().is_empty())
        || value.as_array().is_some_and(Vec::is_empty)
}

fn are_equal(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| are_equal(one, other))
        }
        _ => compare(one, other).map_or_else(|| one == other, Ordering::is_eq),
    }
}

fn compare(one: &Value, other: &Value) -> Option<Ordering> {
    match (one, other) {
        (Value::Number(one), Value::Number(other)) => one.as_f64()?.partial_cmp(&other.as_f64()?),
        (Value::String(one), Value::String(other)) => Some(compare_texts(one, other)),
        (Value::Bool(one), Value::Bool(other)) => Some(one.cmp(other)),
        _ => None,
    }
}

fn compare_texts(one: &str, other: &str) -> Ordering {
    let [one, other] = [one, other].map(|text| text.trim().chars().flat_map(char::to_lowercase));
    one.cmp(other)
}
