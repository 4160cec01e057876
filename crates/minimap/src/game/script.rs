//! `scripts.zScript`, as far as it spawns things and sets keys.

use roomwright_core::Source;
use rustc_hash::{FxHashMap, FxHashSet};

/// An object that a dialog creates.
#[derive(Debug)]
pub(crate) struct Spawn {
    pub object: String,
    /// Its parameters, joined by dots.
    pub parameters: String,
}

#[derive(Debug, Default)]
struct Dialog {
    spawns: Vec<Spawn>,
    /// The dialogs that it runs.
    paths: Vec<String>,
}

/// Every rule of a dialog counts, since any of them may come to apply.
#[derive(Debug, Default)]
pub(crate) struct Script {
    dialogs: FxHashMap<String, Dialog>,
    /// Keys with a value that some rule gives them.
    settings: FxHashSet<(String, String)>,
}

impl Script {
    pub fn parse(source: &Source) -> Self {
        let mut script = Self::default();
        let mut packed = String::new();
        // A rule without a bracket only shows text.
        for line in source.lines().map(|span| &source.text()[span]).filter(|line| line.contains('[')) {
            packed.clear();
            packed.extend(line.trim().split(' '));
            if let Some((head, actions)) = packed.split_once("->").filter(|_| !packed.starts_with("//")) {
                script.rule(head.split(':').next().unwrap_or(head), actions);
            }
        }
        script
    }

    fn rule(&mut self, name: &str, actions: &str) {
        for action in actions.split('[').skip(1) {
            let mut parts = action.split(']').next().unwrap_or(action).split(':');
            match (parts.next(), parts.next(), parts.next()) {
                (Some("set"), Some(value), None) => _ = self.settings.insert((name.into(), value.into())),
                (Some("set"), Some(key), Some(value)) => _ = self.settings.insert((key.into(), value.into())),
                (Some("path"), Some(next), _) => self.dialogs.entry(name.into()).or_default().paths.push(next.into()),
                (Some("spawn"), Some(object), parameters) => {
                    let spawn = Spawn { object: object.into(), parameters: parameters.unwrap_or_default().into() };
                    self.dialogs.entry(name.into()).or_default().spawns.push(spawn);
                }
                _ => {}
            }
        }
    }

    /// What a dialog may spawn, itself or through the dialogs that it runs. Those in `seen` are passed over.
    pub fn spawns<'a>(&'a self, dialog: &str, seen: &mut FxHashSet<&'a str>) -> Vec<&'a Spawn> {
        let (mut spawns, mut waiting) = (Vec::new(), vec![dialog]);
        while let Some(name) = waiting.pop() {
            if let Some((_, dialog)) = self.dialogs.get_key_value(name).filter(|(name, _)| seen.insert(name.as_str())) {
                spawns.extend(&dialog.spawns);
                waiting.extend(dialog.paths.iter().map(String::as_str));
            }
        }
        spawns
    }

    pub fn all_spawns(&self) -> impl Iterator<Item = &Spawn> {
        self.dialogs.values().flat_map(|dialog| &dialog.spawns)
    }

    pub fn settings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.settings.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }
}
