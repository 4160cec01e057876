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
pub(crate) struct Dialog {
    pub spawns: Vec<Spawn>,
    /// The keys that it gives a value, with that value.
    pub settings: Vec<(String, String)>,
    /// The dialogs that it runs.
    paths: Vec<String>,
}

/// Every rule of a dialog counts, since any of them may come to apply.
#[derive(Debug, Default)]
pub(crate) struct Script {
    dialogs: FxHashMap<String, Dialog>,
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
        let dialog = self.dialogs.entry(name.into()).or_default();
        for action in actions.split('[').skip(1) {
            let mut parts = action.split(']').next().unwrap_or(action).split(':');
            match (parts.next(), parts.next(), parts.next()) {
                (Some("set"), Some(value), None) => dialog.settings.push((name.into(), value.into())),
                (Some("set"), Some(key), Some(value)) => dialog.settings.push((key.into(), value.into())),
                (Some("path"), Some(next), _) => dialog.paths.push(next.into()),
                (Some("spawn"), Some(object), parameters) => {
                    let spawn = Spawn { object: object.into(), parameters: parameters.unwrap_or_default().into() };
                    dialog.spawns.push(spawn);
                }
                _ => {}
            }
        }
    }

    /// A dialog and those that it runs, except for those in `seen`.
    pub fn run<'a>(&'a self, dialog: &str, seen: &mut FxHashSet<&'a str>) -> Vec<&'a Dialog> {
        let (mut reached, mut waiting) = (Vec::new(), vec![dialog]);
        while let Some(name) = waiting.pop() {
            if let Some((_, dialog)) = self.dialogs.get_key_value(name).filter(|(name, _)| seen.insert(name.as_str())) {
                reached.push(dialog);
                waiting.extend(dialog.paths.iter().map(String::as_str));
            }
        }
        reached
    }

    pub fn all_spawns(&self) -> impl Iterator<Item = &Spawn> {
        self.dialogs.values().flat_map(|dialog| &dialog.spawns)
    }

    pub fn settings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.dialogs.values().flat_map(|dialog| &dialog.settings).map(|(key, value)| (key.as_str(), value.as_str()))
    }
}
