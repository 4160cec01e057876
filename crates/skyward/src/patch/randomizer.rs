//! The two randomizers, whose patch lists look alike but follow different rules.

use std::{fmt, str::FromStr};

use crate::model::ValueError;

/// The randomizer whose rules a patch list follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Randomizer {
    /// ssrando, with its `patches.yaml`. It runs a file's operations grouped by type.
    Wii,
    /// sshd-rando, with its `stagepatches.yaml`. It runs a room's operations in written order.
    Hd,
}

impl FromStr for Randomizer {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let named = [Self::Wii, Self::Hd].into_iter().find(|own| own.to_string().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| format!("invalid randomizer `{text}`: expected wii or hd").into())
    }
}

impl fmt::Display for Randomizer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if *self == Self::Wii { "Wii" } else { "HD" })
    }
}
