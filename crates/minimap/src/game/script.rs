//! `scripts.zScript`, as far as it spawns objects and sets keys.

use roomwright_core::{Result, Source, UNREADABLE};
use rustc_hash::{FxHashMap, FxHashSet};

use super::object_types::VARIANT;
use crate::limits;

const MAX_NAME_BYTES: usize = 255;

#[derive(Debug, Default)]
pub(crate) struct Dialog {
    /// The objects that it creates: a name, and parameters joined by dots.
    pub spawns: Vec<(String, String)>,
    /// The keys that it gives a value, with that value.
    pub settings: Vec<(String, String)>,
    /// The dialogs that it runs.
    paths: Vec<String>,
    /// The approximate size of its actions in bytes.
    pub size: usize,
}

/// Every rule of a dialog counts, because any of them may apply at some time.
#[derive(Debug, Default)]
pub(crate) struct Script {
    dialogs: FxHashMap<String, Dialog>,
    /// The keys to which some rule gives `_alt`.
    pub variant_keys: FxHashSet<String>,
    /// The parameters of all that it spawns.
    pub spawned_words: FxHashSet<String>,
}

impl Script {
    /// A dialog in a later file replaces all earlier rules of that name, and the other dialogs stay.
    pub fn parse(sources: &[Source]) -> Result<Self> {
        let mut script = Self::default();
        for source in sources {
            let dialogs = Self::dialogs(source, !script.dialogs.is_empty())?;
            if script.dialogs.is_empty() { script.dialogs = dialogs } else { script.dialogs.extend(dialogs) }
        }
        let selecting = script.settings().filter(|(_, value)| *value == VARIANT);
        script.variant_keys = selecting.map(|(key, _)| key.into()).collect();
        let spawns = script.dialogs.values().flat_map(|dialog| &dialog.spawns);
        script.spawned_words = spawns.flat_map(|(_, parameters)| parameters.split('.')).map(Into::into).collect();
        Ok(script)
    }

    fn dialogs(source: &Source, replaces_others: bool) -> Result<FxHashMap<String, Dialog>> {
        limits::GAME_FILE.check_size(source)?;
        let mut script = Self::default();
        let mut packed = String::new();
        // A rule without a bracket only shows text, so it matters only if it replaces a dialog.
        for span in source.lines().filter(|span| replaces_others || source.text()[span.clone()].contains('[')) {
            packed.clear();
            packed.extend(source.text()[span.clone()].trim().split(' '));
            if let Some((head, actions)) = packed.split_once("->").filter(|_| !packed.starts_with("//")) {
                let name = head.split(':').next().unwrap_or(head);
                if name.len() > MAX_NAME_BYTES {
                    let message = format!("a dialog's name is over the limit of {MAX_NAME_BYTES} bytes");
                    return Err(UNREADABLE.at(source, span, message).remedy("shorten it").into());
                }
                script.rule(name, actions);
            }
        }
        Ok(script.dialogs)
    }

    fn rule(&mut self, name: &str, actions: &str) {
        let dialog = self.dialogs.entry(name.into()).or_default();
        for action in actions.split('[').skip(1) {
            dialog.size += size_of::<String>() + name.len() + action.len();
            let mut parts = action.split(']').next().unwrap_or(action).split(':');
            match (parts.next(), parts.next(), parts.next()) {
                (Some("set"), Some(value), None) => dialog.settings.push((name.into(), value.into())),
                (Some("set"), Some(key), Some(value)) => dialog.settings.push((key.into(), value.into())),
                (Some("path"), Some(next), _) => dialog.paths.push(next.into()),
                (Some("spawn"), Some(object), parameters) => {
                    dialog.spawns.push((object.into(), parameters.unwrap_or_default().into()));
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

    pub fn settings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.dialogs.values().flat_map(|dialog| &dialog.settings).map(|(key, value)| (key.as_str(), value.as_str()))
    }
}
