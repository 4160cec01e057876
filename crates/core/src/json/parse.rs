use jsonc_parser::{
    ParseOptions, ast,
    common::Ranged,
    errors::{ParseError, ParseErrorKind},
};

use crate::{Error, Result, Source, Span, UNREADABLE};

/// Comments and trailing commas have one meaning, so they are accepted. The parser's other extensions hide typos.
pub(super) const SYNTAX: ParseOptions = ParseOptions {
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
    let empty = || {
        UNREADABLE
            .at(source, 0..0, "the file holds no JSON")
            .remedy("restore it, or start from an example, which `new` makes")
    };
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

pub(super) fn syntax_error(source: &Source, error: &ParseError) -> Error {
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

/// An object's property, with its key in any letter case. Of repeated keys, the last counts.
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
