//! Edits JSON, and keeps the comments, layout and letter case of everything else.
//!
//! Keys are matched in any letter case. Of repeated keys, the last one counts.

use std::fmt;

use jsonc_parser::cst::{CstArray, CstInputValue, CstNewlineKind, CstNode, CstObject, CstObjectProp, CstRootNode};
use serde_json::Value;

use super::parse::{SYNTAX, syntax_error};
use crate::{Result, Source};

/// A JSON text that is being edited. It displays as the edited text.
pub struct Tree {
    root: CstRootNode,
    /// What was put after the text.
    padding: &'static str,
}

impl Tree {
    /// Parses a text for editing.
    pub fn parse(source: &Source) -> Result<Self> {
        // In a text of one line, the parser's tree would search all of itself for a line end at every change.
        let padding = if source.text().contains(['\r', '\n']) { "" } else { "\n" };
        let root = CstRootNode::parse(&[source.text(), padding].concat(), &SYNTAX);
        Ok(Self { root: root.map_err(|error| syntax_error(source, &error))?, padding })
    }

    /// The top value.
    pub fn value(&self) -> Option<CstNode> {
        self.root.value()
    }

    /// The top object. Any other top value is replaced by an empty object.
    pub fn object(&self) -> CstObject {
        self.root.object_value_or_set()
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.root.to_string();
        formatter.write_str(text.strip_suffix(self.padding).unwrap_or(&text))
    }
}

fn has_key(property: &CstObjectProp, key: &str) -> bool {
    property.decoded_name().is_some_and(|name| name.eq_ignore_ascii_case(key))
}

/// An object's property.
pub fn property(object: &CstObject, key: &str) -> Option<CstObjectProp> {
    object.properties().into_iter().rfind(|property| has_key(property, key))
}

/// Sets a property, or appends it. A value that is equal already keeps its spelling.
pub fn set(object: &CstObject, key: &str, value: &Value) {
    match property(object, key) {
        Some(property) if property.to_serde_value().as_ref() == Some(value) => {}
        Some(property) if property.value().is_some_and(|old| update_inside(&old, value)) => {}
        Some(property) => property.set_value(input(value)),
        None => drop(append(object, key, input(value))),
    }
}

/// Changes only the parts that differ in an object, or in a list that has objects. Returns whether it could.
fn update_inside(old: &CstNode, new: &Value) -> bool {
    if let (Some(object), Value::Object(fields)) = (old.as_object(), new) {
        let is_kept = |property: &CstObjectProp| fields.keys().any(|key| has_key(property, key));
        object.properties().into_iter().filter(|property| !is_kept(property)).for_each(CstObjectProp::remove);
        fields.iter().for_each(|(key, value)| set(&object, key, value));
        return true;
    }
    let (Some(list), Value::Array(items)) = (old.as_array(), new) else { return false };
    let elements = list.elements();
    let is_equal = |(element, item): &(&CstNode, &Value)| element.to_serde_value().as_ref() == Some(item);
    let start = elements.iter().zip(items).take_while(is_equal).count();
    let end = elements[start..].iter().rev().zip(items[start..].iter().rev()).take_while(is_equal).count();
    match (&elements[start..elements.len() - end], &items[start..items.len() - end]) {
        _ if !items.iter().any(Value::is_object) => return false,
        ([element], [item]) if update_inside(element, item) => {}
        (removed, added) => {
            removed.iter().cloned().for_each(CstNode::remove);
            (start..).zip(added).for_each(|(index, item)| drop(list.insert(index, input(item))));
        }
    }
    true
}

/// Appends a property. A small object on one line stays on one line, where the parser's tree would spread it.
fn append(object: &CstObject, key: &str, value: CstInputValue) -> CstObjectProp {
    const MOST_PROPERTIES: usize = 40;
    let space_before = |node: &CstNode| node.previous_sibling().and_then(|previous| previous.as_whitespace());
    let members = || object.properties().into_iter().map(CstNode::from).chain(object.children().pop());
    let is_one_line = (1..MOST_PROPERTIES).contains(&object.properties().len())
        && object.children().iter().all(|child| !child.is_comment() && !child.to_string().contains(['\r', '\n']));
    if !is_one_line {
        return object.append(key, value);
    }
    let mut spaces: Vec<String> =
        members().map(|node| space_before(&node).map_or("".into(), |space| space.value())).collect();
    let count = spaces.len() - 1;
    spaces.insert(count, if count > 1 { spaces[count - 1].clone() } else { " ".into() });
    let added = object.append(key, value);
    if !added.to_string().contains('\n') {
        members()
            .zip(spaces)
            .for_each(|(node, space)| space_before(&node).into_iter().for_each(|old| old.set_value(space.clone())));
        object.children().iter().filter_map(CstNode::as_newline).for_each(|newline| newline.remove());
    }
    added
}

/// Removes a property, with its repeats.
pub fn remove(object: &CstObject, key: &str) {
    let properties = object.properties().into_iter().rev();
    properties.filter(|property| has_key(property, key)).for_each(CstObjectProp::remove);
}

/// The list under a key, which is added if it is missing. A single value becomes the list's first element.
pub fn list(object: &CstObject, key: &str) -> CstArray {
    let property = property(object, key).unwrap_or_else(|| append(object, key, CstInputValue::Array(Vec::new())));
    let single = property.value().filter(|value| value.as_array().is_none()).and_then(|value| value.to_serde_value());
    if let Some(single) = single.filter(|value| !value.is_null()) {
        property.set_value(input(&Value::Array(vec![single])));
    }
    property.array_value_or_set()
}

/// Appends a copy of an object that keeps its spelling and comments, with the list's indentation and line ends.
/// The copy cannot be edited until the text is parsed again.
pub fn append_copy(list: &CstArray, object: &CstObject) {
    // The tree takes only values, but it prints a string's raw text as it is. An object comes first, for its layout.
    let placeholder = list.append(input(&object.to_serde_value().unwrap_or_default()));
    let indents = [object.indent_text(), placeholder.indent_text()].map(Option::unwrap_or_default);
    let is_crlf = list.root_node().is_some_and(|root| root.newline_kind() == CstNewlineKind::CarriageReturnLineFeed);
    let text = object.to_string();
    let reindent = |line: &str| line.strip_prefix(&indents[0]).map_or(line.into(), |rest| indents[1].clone() + rest);
    let mut lines = text.lines().map(String::from);
    let lines: Vec<String> = lines.next().into_iter().chain(lines.map(|line| reindent(&line))).collect();
    let raw = placeholder.as_object().and_then(|object| object.replace_with(CstInputValue::String(String::new())));
    if let Some(raw) = raw.and_then(|node| node.as_string_lit()) {
        raw.set_raw_value(lines.join(if is_crlf { "\r\n" } else { "\n" }));
    }
}

/// A value in the form that the tree takes.
pub fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(map) => CstInputValue::Object(map.iter().map(|(key, item)| (key.clone(), input(item))).collect()),
    }
}
