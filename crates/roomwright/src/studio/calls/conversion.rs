//! Conversions that the page offers as a download.

use roomwright_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::query::{Query, SharedWorkspace};
use crate::Target;

#[derive(Serialize, JsonSchema)]
pub struct Converted {
    text: String,
    /// What the user must do with the file, in order.
    steps: Vec<String>,
}

/// Converts to one text file with the name `out`. Nothing is written in the folder.
pub fn to_one_file(shared: &SharedWorkspace, query: &Query, to: Target, out: &str) -> Result<Converted> {
    let conversion = query.open(shared)?.convert(to, out.as_ref())?;
    let file = conversion.changes.get(out).filter(|_| conversion.changes.len() == 1);
    let file = file.ok_or_else(|| Error::usage(format!("the target {to} does not give one file")))?;
    Ok(Converted { text: String::from_utf8_lossy(file).into(), steps: conversion.steps })
}
