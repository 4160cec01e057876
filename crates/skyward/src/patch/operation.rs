//! The operations of a patch list, as types.

use std::sync::Arc;

use roomwright_core::Span;

use super::condition::OnlyIf;
use crate::model::{Layer, Section, Tag};

/// An operation as the list has it, apart from what it does.
#[derive(Debug)]
pub(super) struct WrittenOperation {
    pub stage: String,
    pub name: String,
    pub span: Span,
    pub type_name: &'static str,
    /// The position of its type in the Wii randomizer's running order.
    pub rank: usize,
    pub room: Option<u8>,
    pub condition: Option<OnlyIf>,
    /// Why the randomizer would not do all that the operation seems to say.
    pub doubts: Vec<&'static str>,
}

/// One step of an operation. An operation on several ids has a step for each id.
#[derive(Debug)]
pub(super) struct PatchOperation {
    pub written: Arc<WrittenOperation>,
    pub layer: Layer,
    pub action: PatchAction,
}

impl PatchOperation {
    /// Whether both are steps of the same written operation.
    pub fn is_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.written, &other.written)
    }
}

#[derive(Debug)]
pub(super) enum PatchAction {
    AddPath(Section),
    Add(NewEntry),
    Patch {
        target: EntrySelector,
        values: Vec<FieldText>,
    },
    Move {
        target: EntrySelector,
        to: Layer,
        serial: SerialChoice,
    },
    Delete(EntrySelector),
    AddName(Vec<u8>),
    AddModels(Vec<Vec<u8>>),
    SetSection(Section),
    DeleteSection(Tag),
    Resource {
        name: String,
        layer: u8,
        add: bool,
    },
    /// The HD randomizer skips the operation without a message, for this reason.
    Dropped(&'static str),
}

#[derive(Debug)]
pub(super) struct NewEntry {
    pub tag: Tag,
    pub values: Vec<FieldText>,
    pub serial: SerialChoice,
    pub index: Option<usize>,
}

#[derive(Debug)]
pub(super) struct FieldText {
    pub field: String,
    pub text: String,
}

#[derive(Debug)]
pub(super) struct EntrySelector {
    pub tag: Tag,
    pub by: SelectBy,
    pub expected: Arc<[FieldText]>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum SelectBy {
    Id(u16),
    Index(usize),
}

/// How an added or moved object gets its serial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SerialChoice {
    /// From the randomizer's counter.
    Next,
    Unused,
    Given(u16),
    /// The whole id, with its view-clip group.
    Hardcoded(u16),
}
