//! The types that describe stages, and facts about the game.

mod actors;
pub mod bzs;
pub(crate) mod catalogue;
mod data_rows;
mod entry;
mod exits;
mod field;
mod flag;
pub(crate) mod game;
pub(crate) mod literals;
mod matching;
pub mod names;
mod path_points;
pub mod script;
mod section_fields;
mod serials;
mod stage_file;
mod stages;
mod tag;

pub use self::{
    actors::{Actor, Actors},
    bzs::{Bzs, EntryAddress, Layer, Placement, Section, SectionTable},
    entry::SectionEntry,
    field::{EntryField, FieldStorage, ObjectWord},
    flag::{Flag, FlagAccess, FlagKind, FlagSpace},
    literals::ValueError,
    serials::NO_SERIAL,
    stage_file::StageFile,
    stages::Stages,
    tag::Tag,
};
pub(crate) use self::{
    bzs::section::{LayoutQuirks, MAX_NAME_BYTES, SLOT_BYTES, body_length, has_long_name},
    entry::DERIVED_COLUMNS,
    exits::{LinkedStage, linked_stages},
    field::FieldMeaning,
    matching::{Matching, changed_fields, changed_sections},
    serials::set_serial,
    stage_file::{FileForm, StoredBzs, inner_path},
    tag::BodyShape,
};
