//! JSON as people save it: read with spans, and edited without disturbing the rest.

mod comments;
pub mod extensions;

pub use comments::Comments;
use jsonc_parser::{
    ParseOptions,
    errors::{ParseError, ParseErrorKind},
};
pub use jsonc_parser::{ast, common::Ranged, cst};

use crate::{Error, Result, Source, Span, UNREADABLE};

/// Comments and trailing commas have one meaning, so they are read. The parser's other leniencies hide slips.
const SYNTAX: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// Parses a file into a tree whose nodes know their spans. Nesting past 512 levels is refused.
pub fn parse(source: &Source) -> Result<ast::Value<'_>> {
    let parsed = jsonc_parser::parse_to_ast(source.text(), &Default::default(), &SYNTAX);
    let empty =
        || UNREADABLE.at(source, 0..0, "the file holds no JSON").remedy("restore it, or start from `roomwright new`");
    parsed.map_err(|error| syntax_error(source, &error))?.value.ok_or_else(|| empty().into())
}

/// Reads a file straight into a type, for files that programs write.
pub fn deserialize<T: serde::de::DeserializeOwned>(source: &Source) -> Result<T> {
    jsonc_parser::parse_to_serde_value(source.text(), &SYNTAX).map_err(|error| match error.kind() {
        ParseErrorKind::Custom(cause) => {
            let span = error.range().start..error.range().end;
            UNREADABLE.at(source, span, cause).remedy("compare it with the format's JSON Schema").into()
        }
        _ => syntax_error(source, &error),
    })
}

/// Parses a file into a tree that can be edited, and that prints with its comments and layout.
pub fn parse_for_editing(source: &Source) -> Result<cst::CstRootNode> {
    cst::CstRootNode::parse(source.text(), &SYNTAX).map_err(|error| syntax_error(source, &error))
}

fn syntax_error(source: &Source, error: &ParseError) -> Error {
    let (message, remedy) = match error.kind() {
        ParseErrorKind::NestingDepthExceeded => {
            ("this nests deeper than the limit of 512 levels".into(), "look for brackets that are never closed")
        }
        other => (
            format!("not valid JSON: {other}"),
            "look for a missing or stray comma, quote or bracket here or just before",
        ),
    };
    UNREADABLE.at(source, error.range().start..error.range().end, message).remedy(remedy).into()
}

/// A node's span.
pub fn span(node: &impl Ranged) -> Span {
    node.start()..node.end()
}

/// An object's property, whatever the letter case of its key. Of repeated keys, the last counts.
pub fn property<'a, 'text>(object: &'a ast::Object<'text>, key: &str) -> Option<&'a ast::ObjectProp<'text>> {
    object.properties.iter().rfind(|property| property.name.as_str().eq_ignore_ascii_case(key))
}

/// What a value is, for messages: "a list".
pub fn describe(value: &ast::Value<'_>) -> &'static str {
    match value {
        ast::Value::StringLit(_) => "text",
        ast::Value::NumberLit(_) => "a number",
        ast::Value::BooleanLit(_) => "true or false",
        ast::Value::Object(_) => "an object",
        ast::Value::Array(_) => "a list",
        ast::Value::NullKeyword(_) => "null",
    }
}

/// Sets a property of an editable object, whatever the letter case of its key, or appends it.
pub fn set(object: &cst::CstObject, key: &str, value: &serde_json::Value) {
    let named =
        |property: &cst::CstObjectProp| property.decoded_name().is_some_and(|name| name.eq_ignore_ascii_case(key));
    match object.properties().into_iter().rfind(named) {
        Some(property) if property.to_serde_value().as_ref() == Some(value) => {}
        Some(property) => property.set_value(input(value)),
        None => drop(object.append(key, input(value))),
    }
}

/// A value in the form that an editable tree takes.
pub fn input(value: &serde_json::Value) -> cst::CstInputValue {
    use {cst::CstInputValue as Input, serde_json::Value};
    match value {
        Value::Null => Input::Null,
        Value::Bool(flag) => Input::Bool(*flag),
        Value::Number(number) => Input::Number(number.to_string()),
        Value::String(text) => Input::String(text.clone()),
        Value::Array(items) => Input::Array(items.iter().map(input).collect()),
        Value::Object(map) => Input::Object(map.iter().map(|(key, item)| (key.clone(), input(item))).collect()),
    }
}
