use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::rows::cell_text;
use crate::words;

/// What happened to the subject of a [`Difference`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum DifferenceKind {
    /// Present only in the new document.
    Added,
    /// Present only in the old document.
    Removed,
    /// Present in both, with different values.
    Changed,
}

/// One record that differs between two documents.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Difference {
    /// What happened.
    pub kind: DifferenceKind,
    /// The room, cell or object.
    pub subject: String,
    /// The changes for a person to read, one on each line: "exits: left → left,up".
    pub details: Vec<String>,
    /// The fields that differ.
    pub changes: Vec<FieldChange>,
}

/// One field that differs. A value is null where the record or the field is absent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct FieldChange {
    /// The field's name.
    pub field: String,
    /// Its value in the old document.
    pub old: Value,
    /// Its value in the new document.
    pub new: Value,
}

impl fmt::Display for FieldChange {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [old, new] =
            [&self.old, &self.new].map(cell_text).map(|text| if text.is_empty() { "none".into() } else { text });
        write!(formatter, "{}: {old} → {new}", self.field)
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = match self.kind {
            DifferenceKind::Added => '+',
            DifferenceKind::Removed => '-',
            DifferenceKind::Changed => '~',
        };
        writeln!(formatter, "{sign} {}", words::one_line(&self.subject))?;
        self.details.iter().try_for_each(|detail| writeln!(formatter, "    {}", words::one_line(detail)))
    }
}
