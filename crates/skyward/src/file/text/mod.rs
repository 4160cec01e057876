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

pub(crate) mod read;

pub(crate) mod write;

pub use read::build;
pub(crate) use read::{build_bytes, exact_tag, section, section_of};

pub use write::export;
pub(crate) use write::{entries, export_with_source, scalar, tag};

/// The value of `format`, by which an export is recognised.
pub(crate) const FORMAT: &str = "roomwright-stage";
/// The suffix of the key that holds a word's unnamed bits. The named bits are ones there.
pub(crate) const REST_SUFFIX: &str = "_rest";
/// The key that holds the layout quirks of a table or section.
const LAYOUT: &str = "layout";
