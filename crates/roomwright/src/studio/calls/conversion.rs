//! Conversions that the page offers as a download.

use roomwright_core::{Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::query::{Query, SharedWorkspace};
use crate::convert::{html, randomizer};

/// The other targets are left out, and with them the fonts and the PNG renderer, which a browser would have to load.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FileTarget {
    Html,
    Randomizer,
}

#[derive(Serialize, JsonSchema)]
pub struct Converted {
    text: String,
    /// What the user must do with the file, in order.
    steps: Vec<String>,
}

/// Converts to one text file with the name `out`. Nothing is written in the folder.
pub fn to_one_file(shared: &SharedWorkspace, query: &Query, to: FileTarget, out: &str) -> Result<Converted> {
    let document = query.open(shared)?;
    let conversion = match to {
        FileTarget::Html => html::convert(document.input()?, out.as_ref())?,
        FileTarget::Randomizer => randomizer::convert(document.input()?, out.as_ref())?,
    };
    let file = conversion.changes.get(out).ok_or_else(|| Error::usage(format!("{out} is not the name of a file")))?;
    Ok(Converted { text: String::from_utf8_lossy(file).into(), steps: conversion.steps })
}
