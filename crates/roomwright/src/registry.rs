//! The formats, and the types that hold a value of any one of them.

use std::{any::Any, path::PathBuf};

use roomwright_adventure::{AdventureEvidence, AdventureFormat, AdventureOperation, AdventureOptions};
use roomwright_core::{
    Check, Error, Files, Format, Input, Never, Probe, Result, UNREADABLE,
    arguments::{self, Parameter, Signature},
    words,
};
use roomwright_minimap::{MinimapFormat, MinimapOperation, MinimapOptions};
use roomwright_skyward::{StageFormat, StageOperation, StageOptions};
use roomwright_zelda2::{PalaceEvidence, PalaceFormat, PalaceOptions, PoolFormat, PoolOperation, PoolOptions};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Declares an enum with one variant for each of some formats, and the conversions into it.
macro_rules! any_format {
    ($(#[$attribute:meta])* $name:ident { $($variant:ident($type:ty),)* }) => {
        #[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
        $(#[$attribute])*
        #[allow(missing_docs, reason = "each variant is the format of that name")]
        #[allow(clippy::large_enum_variant, reason = "a call has only one or two")]
        #[non_exhaustive]
        pub enum $name {
            $($variant($type),)*
        }

        $(impl From<$type> for $name {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        })*

        impl From<Never> for $name {
            fn from(never: Never) -> Self {
                match never {}
            }
        }

        impl $name {
            /// The value inside, if it has this type.
            pub fn get<T: 'static>(&self) -> Option<&T> {
                match self {
                    $(Self::$variant(value) => (value as &dyn Any).downcast_ref(),)*
                }
            }
        }
    };
}

macro_rules! formats {
    ($($variant:ident($format:ident, $options:ty, $operation:ty),)*) => {
        /// Every format, in the order in which they try to recognise a path.
        pub fn formats() -> impl Iterator<Item = &'static dyn Format> + Clone {
            [$(&$format as &dyn Format),*].into_iter()
        }

        /// Every format with its options, from which the command line makes flags.
        pub fn format_options() -> Vec<(&'static dyn Format, Vec<Parameter>)> {
            vec![$((&$format, arguments::options::<$options>())),*]
        }

        /// Every format with its operations, for help.
        pub fn format_operations() -> Vec<(&'static dyn Format, Vec<Signature>)> {
            vec![$((&$format, arguments::operations::<$operation>())),*]
        }

        any_format! {
            /// The options of any format.
            #[serde(rename_all = "lowercase")]
            FormatOptions { $($variant($options),)* }
        }

        #[derive(Clone)]
        pub(crate) enum AnyInput {
            $($variant(Input<$format>),)*
        }

        $(impl From<Input<$format>> for AnyInput {
            fn from(input: Input<$format>) -> Self {
                Self::$variant(input)
            }
        })*

        impl AnyInput {
            pub fn new(format: &dyn Format, files: &Files, path: PathBuf) -> Result<Self> {
                match format.name() {
                    $(name if name == $format.name() => Ok(Self::$variant(Input::new(files, path))),)*
                    name => Err(unknown_format(name)),
                }
            }
        }
    };
}

formats! {
    Palaces(PalaceFormat, PalaceOptions, Never),
    Pool(PoolFormat, PoolOptions, PoolOperation),
    Adventure(AdventureFormat, AdventureOptions, AdventureOperation),
    Stage(StageFormat, StageOptions, StageOperation),
    Minimap(MinimapFormat, MinimapOptions, MinimapOperation),
}

/// Runs generic code on the typed input inside an [`AnyInput`].
macro_rules! with_input {
    ($any:expr, |$input:ident| $body:expr) => {
        match $any {
            AnyInput::Palaces($input) => $body,
            AnyInput::Pool($input) => $body,
            AnyInput::Adventure($input) => $body,
            AnyInput::Stage($input) => $body,
            AnyInput::Minimap($input) => $body,
        }
    };
}
pub(crate) use with_input;

any_format! {
    /// An operation of any format.
    #[serde(rename_all = "lowercase")]
    Operation {
        Pool(PoolOperation),
        Adventure(AdventureOperation),
        Stage(StageOperation),
        Minimap(MinimapOperation),
    }
}

any_format! {
    /// What `solve` proves about a world of any format. It serialises as a line of the command's JSON output.
    #[serde(untagged)]
    Evidence {
        Palace(PalaceEvidence),
        Adventure(AdventureEvidence),
    }
}

fn unknown_format(name: &str) -> Error {
    Error::unknown_name("kind", name, formats().map(Format::name))
}

/// The format with this name, such as "pool".
pub fn format_named(name: &str) -> Result<&'static dyn Format> {
    formats().find(|format| format.name().eq_ignore_ascii_case(name)).ok_or_else(|| unknown_format(name))
}

pub(crate) fn recognise(probe: &Probe<'_>) -> Result<&'static dyn Format> {
    formats().find(|format| format.recognises(probe)).ok_or_else(|| {
        if probe.entries.is_none() && probe.bytes.is_empty() {
            let remedy = "restore it, or start from an example, which `new` makes";
            return UNREADABLE.in_file(probe.path, "the file is empty").remedy(remedy).into();
        }
        let kinds = words::list(formats().map(Format::name), "or");
        let remedy = format!("if it is part of a game's data, name that folder; or set the option `kind` to {kinds}");
        UNREADABLE.in_file(probe.path, "Roomwright does not recognise this format").remedy(remedy).into()
    })
}

/// Every check of every format.
pub fn checks() -> Vec<&'static Check> {
    std::iter::once(&UNREADABLE).chain(formats().flat_map(Format::checks)).collect()
}

/// The check with this code, in any letter case.
pub fn explain(code: &str) -> Result<&'static Check> {
    let checks = checks();
    let found = checks.iter().copied().find(|check| check.code.eq_ignore_ascii_case(code));
    found.ok_or_else(|| Error::unknown_name("check", code, checks.iter().map(|check| check.code)))
}
