//! Options and operations as people type them. The names, help and value types all come from the Rust type, through
//! its JSON Schema.
//!
//! ```
//! use roomwright_core::{Verb, arguments};
//!
//! #[derive(Debug, PartialEq, serde::Deserialize, schemars::JsonSchema)]
//! #[serde(tag = "operation", rename_all = "kebab-case")]
//! enum Operation {
//!     /// Open a side of a room
//!     OpenSide {
//!         room: u8,
//!         side: Option<String>,
//!         #[serde(default, rename = "one-way")]
//!         one_way: bool,
//!     },
//! }
//! assert_eq!(arguments::operations::<Operation>()[0].usage(), "open-side ROOM [SIDE] [one-way]");
//! let parsed = arguments::parse_operation::<Operation>(&["open-side", "3", "one-way"])?;
//! assert_eq!(parsed, Operation::OpenSide { room: 3, side: None, one_way: true });
//!
//! #[derive(Default, serde::Deserialize, schemars::JsonSchema)]
//! #[serde(default, rename_all = "kebab-case")]
//! struct Options {
//!     /// Only these layers
//!     #[schemars(title = "N", extend("verbs" = [Verb::Draw], "separator" = ","))]
//!     layer: Vec<u8>,
//! }
//! assert_eq!(arguments::parse_options::<Options>([("layer", "1,2"), ("layer", "5")])?.layer, [1, 2, 5]);
//! # Ok::<(), roomwright_core::Error>(())
//! ```
//!
//! A field's schema may have these keys:
//!
//! | Key | Meaning |
//! |---|---|
//! | `title` | The value's name in help, such as `X,Y` |
//! | `verbs` | For an option: the [`Verb`]s that take it |
//! | `separator` | For a list: one typed value may hold several items, with this between them |
//! | `rest` | For an operation's text: it takes all remaining words, joined with spaces |
//! | `keyword` | For an operation's optional field: it may be given anywhere as `name=value` |
//!
//! An operation's schema may have `aliases`. A list takes all remaining words, and a `bool` is its own name as a word.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::{
    error::{Error, Result, UsageError},
    records::{FieldType, parse_choice},
    verbs::Verb,
};

/// The key that holds an operation's name.
const TAG: &str = "operation";

/// Gives a type with `FromStr` and `Display` its serde and schema forms, as text with this name in help.
#[macro_export]
macro_rules! text_type {
    ($type:ty, $title:literal) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl schemars::JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "title": $title })
            }
        }
    };
}

/// One option of a format, or one argument of an operation.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// Its name.
    pub name: String,
    is_required: bool,
    schema: Value,
}

/// One operation of a format.
#[derive(Clone, Debug)]
pub struct Signature {
    /// Its name.
    pub name: String,
    /// Other names that it accepts.
    pub aliases: Vec<String>,
    /// What it does.
    pub help: String,
    parameters: Vec<Parameter>,
}

/// The JSON Schema of options or operations, with every definition in its place.
pub fn schema_of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn help(schema: &Value) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ")
}

fn parameters(object: &Value) -> Vec<Parameter> {
    let properties = object["properties"].as_object().into_iter().flatten().filter(|(name, _)| *name != TAG);
    let is_required = |name: &str| items(&object["required"]).any(|required| required == name);
    let parameter = |(name, schema): (&String, &Value)| Parameter {
        name: name.clone(),
        is_required: is_required(name),
        schema: schema.clone(),
    };
    properties.map(parameter).collect()
}

fn has_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name || items(&schema["type"]).any(|listed| listed == name)
}

/// The names of an enum's variants, however the schema nests them.
fn choices(schema: &Value) -> Vec<&str> {
    let nested = items(&schema["oneOf"]).chain(items(&schema["anyOf"])).flat_map(choices);
    items(&schema["enum"]).chain([&schema["const"]]).filter_map(Value::as_str).chain(nested).collect()
}

impl Parameter {
    /// What it does.
    pub fn help(&self) -> String {
        help(&self.schema)
    }

    /// The verbs that take this option.
    pub fn verbs(&self) -> impl Iterator<Item = Verb> {
        items(&self.schema["verbs"]).filter_map(|verb| Verb::deserialize(verb).ok())
    }

    /// Its value's name in help; `None` for a switch.
    pub fn value_name(&self) -> Option<String> {
        let title = self.schema["title"].as_str().or(self.item_schema()["title"].as_str());
        (!has_type(&self.schema, "boolean")).then(|| match (title, choices(self.item_schema())) {
            (Some(title), _) => title.into(),
            (None, choices) if choices.is_empty() => self.name.to_uppercase(),
            (None, choices) => choices.join("|"),
        })
    }

    fn is_list(&self) -> bool {
        has_type(&self.schema, "array")
    }

    fn is_keyword(&self) -> bool {
        self.schema["keyword"] == true
    }

    fn item_schema(&self) -> &Value {
        if self.is_list() { &self.schema["items"] } else { &self.schema }
    }

    fn parse_item(&self, text: &str) -> Result<Value> {
        let schema = self.item_schema();
        let limit = |key: &str, default| schema[key].as_i64().unwrap_or(default);
        let integer = FieldType::Integer { min: limit("minimum", i64::MIN), max: limit("maximum", i64::MAX) };
        let parsed = match choices(schema) {
            choices if !choices.is_empty() => parse_choice(&choices, text),
            _ if has_type(schema, "boolean") => Ok(true.into()),
            _ if has_type(schema, "integer") => integer.parse(text).and_then(|value| integer.check_range(value)),
            _ if has_type(schema, "number") => FieldType::Number.parse(text),
            _ => Ok(text.into()),
        };
        parsed.map_err(|cause| Error::invalid_value(&self.name, text, cause))
    }

    /// Adds a typed value to the fields: to the end of a list, or in place of an earlier value.
    fn add_to(&self, fields: &mut Map<String, Value>, text: &str) -> Result<()> {
        if !self.is_list() {
            fields.insert(self.name.clone(), self.parse_item(text)?);
            return Ok(());
        }
        let texts: Vec<&str> = match self.schema["separator"].as_str() {
            Some(separator) => text.split(separator).map(str::trim).filter(|item| !item.is_empty()).collect(),
            None => vec![text],
        };
        let earlier = items(fields.get(&self.name).unwrap_or(&Value::Null)).cloned().map(Ok);
        let list = earlier.chain(texts.into_iter().map(|text| self.parse_item(text))).collect::<Result<_>>()?;
        fields.insert(self.name.clone(), list);
        Ok(())
    }

    fn usage(&self) -> String {
        let usage = match self.value_name() {
            None => self.name.clone(),
            Some(value) if self.is_keyword() => format!("{}={value}", self.name),
            Some(value) if self.is_list() => value + "…",
            Some(value) => value,
        };
        if self.is_required { usage } else { format!("[{usage}]") }
    }
}

impl Signature {
    /// Its name and arguments, as help shows them: `open X,Y SIDES [one-way]`.
    pub fn usage(&self) -> String {
        self.parameters.iter().fold(self.name.clone(), |usage, parameter| usage + " " + &parameter.usage())
    }

    /// Takes a word that names its own parameter: a switch, or `keyword=value`.
    fn take_named(&self, fields: &mut Map<String, Value>, word: &str) -> Result<bool> {
        let (name, value) = word.split_once('=').map_or((word, None), |(name, value)| (name.trim(), Some(value)));
        let is_named = |parameter: &&Parameter| {
            let takes_form = if value.is_some() { parameter.is_keyword() } else { parameter.value_name().is_none() };
            takes_form && parameter.name.eq_ignore_ascii_case(name)
        };
        let Some(parameter) = self.parameters.iter().find(is_named) else { return Ok(false) };
        parameter.add_to(fields, value.unwrap_or_default()).map(|()| true)
    }

    fn fields(&self, words: &[impl AsRef<str>]) -> Result<Map<String, Value>> {
        let mut fields = Map::from_iter([(TAG.into(), self.name.as_str().into())]);
        let mut positional = Vec::new();
        for word in words.iter().map(AsRef::as_ref) {
            if !self.take_named(&mut fields, word)? {
                positional.push(word);
            }
        }
        let mut rest = positional.as_slice();
        let open: Vec<_> = self
            .parameters
            .iter()
            .filter(|own| own.value_name().is_some() && !fields.contains_key(&own.name))
            .collect();
        for (position, parameter) in (1..).zip(&open) {
            let Some(word) = rest.first() else { break };
            let is_for_later = !parameter.is_required && position < open.len() && parameter.parse_item(word).is_err();
            if is_for_later || parameter.is_keyword() && word.contains('=') {
                continue;
            } else if parameter.is_list() {
                std::mem::take(&mut rest).iter().try_for_each(|word| parameter.add_to(&mut fields, word))?;
            } else if parameter.schema["rest"] == true {
                parameter.add_to(&mut fields, &std::mem::take(&mut rest).join(" "))?;
            } else {
                parameter.add_to(&mut fields, word)?;
                rest = &rest[1..];
            }
        }
        let is_missing = |parameter: &Parameter| parameter.is_required && !fields.contains_key(&parameter.name);
        if !rest.is_empty() || self.parameters.iter().any(is_missing) {
            return Err(UsageError::WrongArguments { usage: self.usage() }.into());
        }
        Ok(fields)
    }
}

/// The options of a struct.
pub fn options<Options: JsonSchema>() -> Vec<Parameter> {
    parameters(&schema_of::<Options>())
}

/// The operations of an enum that is tagged with `operation`.
pub fn operations<Operation: JsonSchema>() -> Vec<Signature> {
    let signature = |variant: &Value| Signature {
        name: choices(&variant["properties"][TAG]).concat(),
        aliases: items(&variant["aliases"]).filter_map(Value::as_str).map(String::from).collect(),
        help: help(variant),
        parameters: parameters(variant),
    };
    items(&schema_of::<Operation>()["oneOf"]).map(signature).collect()
}

/// Parses pairs of an option's name and its typed value. A switch's value is ignored.
pub fn parse_options<'a, Options: JsonSchema + DeserializeOwned>(
    given: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Result<Options> {
    let (known, mut fields) = (options::<Options>(), Map::new());
    for (name, text) in given {
        let unknown = || Error::unknown_name("option", name, known.iter().map(|option| &option.name));
        let option = known.iter().find(|option| option.name == name).ok_or_else(unknown)?;
        option.add_to(&mut fields, text)?;
        // Each value is tested as it comes, so that an error can name its option.
        serde_json::from_value::<Options>(fields.clone().into())
            .map_err(|cause| Error::invalid_value(name, text, cause))?;
    }
    from_fields(fields)
}

/// Parses an operation's name, followed by its arguments.
pub fn parse_operation<Operation: JsonSchema + DeserializeOwned>(words: &[impl AsRef<str>]) -> Result<Operation> {
    let known = operations::<Operation>();
    let name = words.first().map_or("", AsRef::as_ref);
    let is_named =
        |own: &&Signature| own.aliases.iter().chain([&own.name]).any(|accepted| accepted.eq_ignore_ascii_case(name));
    let unknown = || Error::unknown_name("operation", name, known.iter().map(|own| &own.name));
    from_fields(known.iter().find(is_named).ok_or_else(unknown)?.fields(&words[1..])?)
}

fn from_fields<T: DeserializeOwned>(fields: Map<String, Value>) -> Result<T> {
    serde_json::from_value(fields.into()).map_err(|cause| Error::usage(cause.to_string()))
}
