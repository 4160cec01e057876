use std::collections::BTreeMap;

use roomwright_core::{Error, Result, Source, UNREADABLE};

use super::Options;

impl Options {
    /// Sets the options that a TOML file names. Its keys are the options' names.
    pub fn apply_settings_file(&mut self, source: &Source) -> Result<()> {
        let entries: BTreeMap<toml::Spanned<String>, serde_json::Value> =
            toml::from_str(source.text()).map_err(|error| {
                UNREADABLE
                    .at(source, error.span().unwrap_or_default(), format!("not valid TOML: {}", error.message()))
                    .remedy("write one option on each line, with text in quotes: style = \"tower\"")
            })?;
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let problems = entries.iter().filter_map(|(key, value)| {
            let problem = self.set_value(key.as_ref(), value).err()?;
            Some(UNREADABLE.at(source, key.span(), problem.to_string()))
        });
        let problems: Vec<_> = problems.collect();
        if problems.is_empty() { Ok(()) } else { Err(Error::Unreadable(problems)) }
    }
}
