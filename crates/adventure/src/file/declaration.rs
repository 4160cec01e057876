//! How the objects of a game's files and their fields are declared. `objects.rs` holds the declarations.

use roomwright_core::json::{self, ast};

/// The keys of `descriptions` that have a meaning.
pub(crate) const DESCRIPTION_KEYS: [&str; 5] = ["short", "look", "location", "read", "death"];

/// What a field holds. Numbers and booleans may be bare or quoted.
#[derive(Clone, Copy)]
pub(crate) enum ValueType {
    /// A name, code, topic or title.
    Text,
    Texts,
    /// A text for the player, or a list of paragraphs.
    Prose,
    /// A list of "key:text".
    Descriptions,
    Boolean,
    Number,
    /// A number that is not negative.
    Quantity,
    /// A fraction of a full meter, from 0 to 1.
    Fraction,
    /// -1, 0 or 1.
    Sign,
    Coordinates,
    Choice(&'static [&'static str]),
    Object(&'static ObjectType),
    /// A list of objects. If several object types are allowed, each object's `type` selects one.
    Objects(&'static [&'static ObjectType]),
}

impl ValueType {
    pub fn is_number_or_boolean(self) -> bool {
        matches!(self, Self::Boolean | Self::Number | Self::Quantity | Self::Fraction | Self::Sign)
    }
}

/// What a name in a field can refer to.
#[derive(Clone, Copy, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum NameOf {
    Item,
    Character,
    /// An item, a character or a door.
    UseTarget,
    Preset,
    Map,
    Inventory,
    Phase,
}

pub(crate) struct FieldDeclaration {
    pub key: &'static str,
    pub help: &'static str,
    pub value_type: ValueType,
    pub is_required: bool,
    /// The value if the field is absent, as it would be typed.
    pub default: Option<&'static str>,
    /// The variants of the object that have this field, or empty for all. A variant is a `type`, or a trigger's cause.
    pub variants: &'static [&'static str],
    /// Whether the field is read in an object that has `preset`.
    pub is_read_beside_preset: bool,
    /// Whether the original engine compares the value exactly, so that spaces around it matter.
    pub is_exact: bool,
    /// What the value names. A rename updates the field.
    pub name_of: Option<NameOf>,
    /// JSON to add to the field's schema.
    pub extra_schema: &'static str,
}

impl FieldDeclaration {
    /// The settings of a field that declares none.
    pub const PLAIN: Self = Self {
        key: "",
        help: "",
        value_type: ValueType::Text,
        is_required: false,
        default: None,
        variants: &[],
        is_read_beside_preset: false,
        is_exact: false,
        name_of: None,
        extra_schema: "{}",
    };

    /// The types of the objects that the field can hold.
    pub fn object_types(&self) -> &[&'static ObjectType] {
        match &self.value_type {
            ValueType::Object(object) => std::slice::from_ref(object),
            ValueType::Objects(objects) => objects,
            _ => &[],
        }
    }

    pub fn applies_to(&self, variant: &str) -> bool {
        self.variants.is_empty() || self.variants.contains(&variant)
    }
}

pub(crate) struct ObjectType {
    pub name: &'static str,
    pub help: &'static str,
    /// In the order in which files are written and formatted.
    pub fields: &'static [FieldDeclaration],
    /// JSON to add to the object's schema.
    pub extra_schema: &'static str,
}

impl ObjectType {
    /// The field with this key, in any letter case.
    pub fn field(&self, key: &str) -> Option<&'static FieldDeclaration> {
        self.fields.iter().find(|field| field.key.eq_ignore_ascii_case(key))
    }

    /// Of several object types, the one that has an object's `type`, or else the first.
    pub fn select(candidates: &[&'static Self], object: &ast::Object<'_>) -> &'static Self {
        let is_its_type = |name: &&str| {
            let written = json::property(object, "type").and_then(|property| property.value.as_string_lit());
            written.is_some_and(|text| text.value.trim().eq_ignore_ascii_case(name))
        };
        let matches = |candidate: &&&Self| match candidate.field("type").map(|field| field.value_type) {
            Some(ValueType::Choice(names)) => names.iter().any(is_its_type),
            _ => false,
        };
        candidates[1..].iter().find(matches).unwrap_or(&candidates[0])
    }
}

/// Declares an object: a struct for blueprints, and an [`ObjectType`] for everything else.
///
/// A field is `name "key if different": RustType = ValueType`, and then any settings of its [`FieldDeclaration`].
/// After the fields come any of `+ door`, `+ label` and `+ { more fields }`.
macro_rules! object {
    (@ $head:tt { $($fields:tt)* } + { $($more:tt)* } $($rest:tt)*) => {
        object! { @ $head { $($fields)* $($more)* } $($rest)* }
    };
    (@ $head:tt $fields:tt + door $($rest:tt)*) => {
        object! {
            @ $head $fields + {
                /// For a door: whether it starts open.
                open: Option<bool> = Boolean, variants: &["door"], default: Some("false");
                /// For a door: whether it starts locked.
                locked: Option<bool> = Boolean, variants: &["door"], default: Some("false");
                /// For a door: the code of the keys that fit it.
                code: Option<String> = Text, variants: &["door"], is_exact: true;
            } $($rest)*
        }
    };
    (@ $head:tt $fields:tt + label $($rest:tt)*) => {
        object! {
            @ $head $fields + {
                /// Other names that the player may use.
                aliases: Vec<String> = Texts;
                /// Texts as "key:text". The keys are short, look, location, read and death.
                descriptions: Vec<String> = Descriptions;
            } $($rest)*
        }
    };
    (@ [$about:literal $name:ident $declaration:ident $($schema:literal)?] {$(
        #[doc = $help:literal]
        $field:ident $($key:literal)?: $rust:ty = $value_type:expr $(, $setting:ident: $value:expr)*;
    )*}) => {
        #[doc = $about]
        #[derive(Clone, Debug, Default, serde::Serialize)]
        #[allow(dead_code, reason = "a blueprint holds the lists of list files directly")]
        pub struct $name {$(
            #[doc = $help]
            $(#[serde(rename = $key)])?
            pub $field: $rust,
        )*}

        pub(crate) static $declaration: ObjectType = ObjectType {
            name: stringify!($name),
            help: $about.trim_ascii(),
            fields: &[$(FieldDeclaration {
                key: [$($key,)? stringify!($field)][0],
                help: $help.trim_ascii(),
                value_type: $value_type,
                $($setting: $value,)*
                ..FieldDeclaration::PLAIN
            }),*],
            extra_schema: [$($schema,)? "{}"][0],
        };
    };
    (#[doc = $about:literal] $(#[schema = $schema:literal])? $name:ident as $declaration:ident $($body:tt)*) => {
        object! { @ [$about $name $declaration $($schema)?] $($body)* }
    };
}

pub(super) use object;
