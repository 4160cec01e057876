//! From arguments to a [`Document`]: `--kind`, `--where`, and the flags that formats add to the shared verbs.

use std::{collections::BTreeMap, path::Path};

use clap::{Arg, ArgAction, ArgMatches, Args};
use roomwright::{
    Document, Files, Filter, Result, Settings,
    core::{Condition, Format, Setting},
    format_named, formats,
};

#[derive(Args)]
pub struct Kind {
    /// The path's format, if it is not recognised
    #[arg(long, ignore_case = true, value_parser = formats().map(Format::name).collect::<Vec<_>>())]
    kind: Option<String>,
}

impl Kind {
    pub fn open(&self, path: &Path, settings: &Settings) -> Result<Document> {
        let format = self.kind.as_deref().map(format_named).transpose()?;
        Ok(Document::open_in(Files::disk(), path, format)?.with_settings(settings.clone()))
    }
}

#[derive(Args)]
pub struct Where {
    /// Only what has this value; also != < <= > >= and ~ (contains). Repeat to narrow
    #[arg(long = "where", value_name = "FIELD=VALUE")]
    conditions: Vec<Condition>,
}

impl Where {
    pub fn filter(&self) -> Filter {
        Filter(self.conditions.clone())
    }
}

/// A verb's settings by name, each with the formats that take it.
fn settings_of(verb: &str) -> BTreeMap<&'static str, Vec<(&'static str, &'static Setting)>> {
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for format in formats() {
        for setting in
            format.settings().iter().filter(|setting| setting.verbs.iter().any(|own| own.to_string() == verb))
        {
            by_name.entry(setting.name).or_default().push((format.name(), setting));
        }
    }
    by_name
}

pub fn add_format_flags(command: clap::Command) -> clap::Command {
    command.mut_subcommands(|verb| {
        let flags = settings_of(verb.get_name()).into_iter().map(|(name, takers)| {
            let help: Vec<String> =
                takers.iter().map(|(format, setting)| format!("[{format}] {}", setting.help)).collect();
            let flag = Arg::new(name).long(name).help(help.join("\n")).help_heading("Options of one format");
            match takers[0].1.value {
                Some(value) => flag.value_name(value).action(ArgAction::Append).allow_negative_numbers(true),
                None => flag.action(ArgAction::Append).num_args(0).default_missing_value(""),
            }
        });
        verb.args(flags)
    })
}

pub fn format_settings(matches: &ArgMatches) -> Settings {
    let Some((verb, matches)) = matches.subcommand() else { return Settings::new() };
    let given = |name| matches.get_many::<String>(name).into_iter().flatten().map(move |value| (name, value));
    settings_of(verb)
        .into_keys()
        .flat_map(given)
        .fold(Settings::new(), |settings, (name, value)| settings.with(name, value))
}
