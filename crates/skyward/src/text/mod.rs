//! Stage files as YAML with named fields, and back, byte for byte.
//!
//! ```
//! use roomwright_core::Source;
//! use roomwright_skyward::{Actors, text};
//!
//! let yaml = "{format: roomwright-stage, version: 1, sections: {LAY: {0: {OBJ: [{name: Item, itemid: 4}]}}}}";
//! let actors = Actors::built_in();
//! let room = text::build(&Source::new("room.yaml", yaml), &actors).unwrap();
//! assert!(text::export(&room, &actors).contains("OBJN: [Item]"));
//! ```

mod read;
mod tree;
mod write;

pub use read::build;
pub(crate) use read::{exact_tag, section, section_of};
pub(crate) use tree::build_tree;
pub use write::export;
pub(crate) use write::{entries, scalar, tag};

/// The value of `format`, by which an export is recognised.
pub(crate) const FORMAT: &str = "roomwright-stage";
/// How an exported file's name ends in a folder.
pub(crate) const ENDING: &str = ".bzs.yaml";
/// After a word's name: its bits that have no name, with ones in place of the named.
pub(crate) const REST: &str = "_rest";
/// The key of what is unusual about how a table or section lay in its file.
const LAYOUT: &str = "layout";
