//! How the format's objects are declared, and the fields that several of them share.

/// Declares an object of the format: every field may be left out, but for those that the schema requires.
///
/// After its fields come any of `+ door`, `+ texts "its description keys"` and `+ { more fields }`. Their order is
/// the one in which files are written and formatted.
macro_rules! object {
    (@ $head:tt { $($fields:tt)* } + { $($more:tt)* } $($rest:tt)*) => {
        object! { @ $head { $($fields)* $($more)* } $($rest)* }
    };
    (@ $head:tt $fields:tt + door $($rest:tt)*) => {
        object! {
            @ $head $fields + {
                /// For a door: whether it starts open.
                pub open: Option<bool>,
                /// For a door: whether it starts locked.
                pub locked: Option<bool>,
                /// For a door: the code of the keys that fit it.
                pub code: Option<String>,
            } $($rest)*
        }
    };
    (@ $head:tt $fields:tt + texts $keys:literal $($rest:tt)*) => {
        object! {
            @ $head $fields + {
                /// Other names that the player may use.
                pub aliases: Vec<String>,
                #[doc = concat!("Texts as \"key:text\", with ", $keys, ".")]
                #[schemars(inner(pattern(":")))]
                pub descriptions: Vec<String>,
            } $($rest)*
        }
    };
    (@ [$(#[$about:meta])* $name:ident $required:tt] { $($fields:tt)* }) => {
        #[derive(Clone, Debug, Default, Serialize, JsonSchema)]
        $(#[$about])*
        #[serde(default, deny_unknown_fields, rename_all = "camelCase")]
        #[schemars(extend("required" = $required))]
        pub struct $name { $($fields)* }
    };
    ($(#[$about:meta])* $name:ident, requires $required:tt $($body:tt)*) => {
        object! { @ [$(#[$about])* $name $required] $($body)* }
    };
}

pub(super) use object;
