//! Uses of flags that stage files do not show: scripts, game code and a new game's state.

use std::{collections::BTreeMap, fmt, sync::Arc};

use roomwright_core::words;

use super::scope::FlagQuery;
use crate::{
    file::scripts::ScriptFile,
    model::{Flag, FlagAccess, FlagSpace},
};

/// The game has under 10,000 flags in all.
const MAX_KNOWN_USES: usize = 100_000;
const MAX_NAMED_LABELS: usize = 3;

/// A use of a flag or item outside the stage files.
#[derive(Clone, Debug)]
pub(crate) struct KnownUse {
    pub flag: FlagQuery,
    /// What the flag is for.
    pub name: Option<Arc<str>>,
    pub role: KnownRole,
    pub origin: KnownOrigin,
}

impl KnownUse {
    /// Whether it is known which part of the game the flag belongs to.
    pub fn is_placed(&self) -> bool {
        self.flag.flag.kind.space() != FlagSpace::Scene || self.flag.scope.flag_index.is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KnownRole {
    Named,
    /// No object may use the flag.
    Reserved,
    SetAtStart,
    Script(FlagAccess),
}

impl KnownRole {
    /// The role in a table.
    pub fn text(self) -> &'static str {
        match self {
            Self::Named => "named",
            Self::Reserved => "reserved",
            Self::SetAtStart => "set at start",
            Self::Script(access) => access.verb(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum KnownOrigin {
    /// The file and line of a list.
    List(String),
    /// A script and a node.
    Script(Arc<ScriptFile>, u16),
}

impl KnownOrigin {
    /// The labels that lead to a script's node.
    pub fn labels(&self) -> Vec<&str> {
        let Self::Script(file, node) = self else { return Vec::new() };
        file.labels_by_node[usize::from(*node)]
            .iter()
            .map(|&label| &*file.script.labels[usize::from(label)].0)
            .collect()
    }
}

/// "flags.yaml:12", or "script 100-Town, label 100_01".
impl fmt::Display for KnownOrigin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, node, labels) = match self {
            Self::List(place) => return formatter.write_str(place),
            Self::Script(file, node) => (file, node, self.labels()),
        };
        let rest = (labels.len() > MAX_NAMED_LABELS).then(|| format!("{} more", labels.len() - MAX_NAMED_LABELS));
        let named = words::list(labels.iter().copied().take(MAX_NAMED_LABELS).chain(rest.as_deref()), "and");
        match labels.len() {
            0 => write!(formatter, "script {}, node {node}", file.name),
            1 => write!(formatter, "script {}, label {named}", file.name),
            _ => write!(formatter, "script {}, labels {named}", file.name),
        }
    }
}

/// Flags and items that something outside the stages uses.
#[derive(Clone, Debug, Default)]
pub struct KnownFlags {
    by_flag: BTreeMap<Flag, Vec<KnownUse>>,
    count: usize,
    pub(super) scripts: Vec<Arc<ScriptFile>>,
    pub(super) are_scripts_named: bool,
}

impl KnownFlags {
    /// Whether any event script was added.
    pub fn has_scripts(&self) -> bool {
        !self.scripts.is_empty()
    }

    /// Every use, by flag and then in the order read.
    pub(crate) fn all(&self) -> impl Iterator<Item = &KnownUse> {
        self.by_flag.values().flatten()
    }

    /// The uses of one flag.
    pub(crate) fn of<'a>(&'a self, query: &FlagQuery) -> impl Iterator<Item = &'a KnownUse> {
        self.by_flag.get(&query.flag).into_iter().flatten().filter(|known| known.flag.overlaps(query))
    }

    pub(super) fn add(&mut self, known: KnownUse) -> Result<(), String> {
        if self.count == MAX_KNOWN_USES {
            return Err(format!("the lists and scripts name more than {MAX_KNOWN_USES} flags, the limit"));
        }
        self.count += 1;
        self.by_flag.entry(known.flag.flag).or_default().push(known);
        Ok(())
    }
}
