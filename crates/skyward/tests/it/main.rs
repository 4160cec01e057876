//! Tests of stages, through the verbs and types that users call.

mod archives;
mod check_messages;
mod checks;
mod container;
mod corpus;
mod diffs;
mod drawing;
mod editing;
mod exports;
mod fields;
mod flags;
mod limits;
mod patches;
mod rebuilding;
mod saved_forms;
mod support;
mod undoing;
mod version_1;
