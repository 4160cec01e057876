//! Tests of stages, through the verbs and types that users call.

mod actors;
mod archives;
mod check_messages;
mod checks;
mod chests;
mod container;
mod corpus;
mod diffs;
mod drawing;
mod editing;
mod exports;
mod fields;
mod flags;
mod hd_patches;
mod limits;
mod patches;
mod rebuilding;
mod saved_forms;
mod scripts;
mod support;
mod undoing;
mod version_1;
