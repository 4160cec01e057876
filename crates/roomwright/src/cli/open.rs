//! From arguments to a [`Document`] and a [`Filter`]: `--kind`, `--where`, and the flags of each format's options.

use std::{collections::BTreeMap, path::Path, sync::LazyLock};

use clap::{Arg, ArgAction, ArgMatches, Args};
use roomwright::{
    Document, Error, Files, Filter, Result,
    core::{Condition, Format, arguments::Parameter},
    format_named, format_options, formats,
};

/// Tells a format's flags from a verb's own among clap's ids.
const ID_PREFIX: &str = "format-";

static OPTIONS: LazyLock<Vec<(&dyn Format, Vec<Parameter>)>> = LazyLock::new(format_options);

#[derive(Args)]
pub struct Kind {
    /// The path's format, if it is not recognised
    #[arg(long, ignore_case = true, value_parser = formats().map(Format::name).collect::<Vec<_>>())]
    kind: Option<String>,
}

impl Kind {
    pub fn open(&self, path: &Path, flags: &FormatFlags) -> Result<Document> {
        let format = self.kind.as_deref().map(format_named).transpose()?;
        flags.apply(Document::open_in(Files::disk(), path, format)?)
    }
}

#[derive(Args)]
pub struct Where {
    /// Select the records with this value; also != < <= > >= and ~ (contains). Repeat to narrow the selection
    #[arg(long = "where", value_name = "FIELD=VALUE")]
    conditions: Vec<Condition>,
    /// The table of records, such as rooms or icons [default: the first table that has the fields named]
    #[arg(long, visible_alias = "of", value_name = "NAME")]
    table: Option<String>,
}

impl Where {
    pub fn filter(&self) -> Filter {
        Filter { table: self.table.clone(), conditions: self.conditions.clone() }
    }
}

/// The options that a verb takes, each with its format's name.
fn options_of(verb: &str) -> impl Iterator<Item = (&'static str, &'static Parameter)> {
    let all = OPTIONS.iter().flat_map(|(format, options)| options.iter().map(|option| (format.name(), option)));
    all.filter(move |(_, option)| option.verbs().any(|listed| listed.to_string() == verb))
}

/// Gives a verb the flags of every format, since the format is not known until the path is opened.
pub fn add_format_flags(verb: clap::Command) -> clap::Command {
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    options_of(verb.get_name())
        .for_each(|(format, option)| by_name.entry(&option.name).or_default().push((format, option)));
    verb.args(by_name.into_iter().map(|(name, options)| {
        let help: Vec<String> =
            options.iter().map(|(format, option)| format!("[{format}] {}", option.help())).collect();
        let flag = Arg::new([ID_PREFIX, name].concat()).long(name).action(ArgAction::Append);
        let flag = flag.help(help.join("\n")).help_heading("Options of one format");
        match options[0].1.value_name() {
            Some(value) => flag.value_name(value).allow_negative_numbers(true),
            None => flag.num_args(0).default_missing_value(""),
        }
    }))
}

/// The flags that were given for a format, before that format is known.
#[derive(Default)]
pub struct FormatFlags<'a> {
    verb: &'a str,
    given: Vec<(&'a str, &'a str)>,
}

impl<'a> FormatFlags<'a> {
    pub fn of(matches: &'a ArgMatches) -> Self {
        let Some((verb, matches)) = matches.subcommand() else { return Self::default() };
        let values = |id: &'a clap::Id| {
            let name = id.as_str().strip_prefix(ID_PREFIX)?;
            Some(matches.get_many::<String>(id.as_str())?.map(move |value| (name, value.as_str())))
        };
        Self { verb, given: matches.ids().filter_map(values).flatten().collect() }
    }

    fn apply(&self, document: Document) -> Result<Document> {
        if self.given.is_empty() {
            return Ok(document);
        }
        let (verb, format) = (self.verb, document.format());
        let applies = |name| options_of(verb).any(|(owner, option)| owner == format.name() && option.name == name);
        if let Some((name, _)) = self.given.iter().find(|(name, _)| !applies(*name)) {
            return Err(Error::usage(format!("--{name} does not apply to `{verb}` on {}", format.noun())));
        }
        let options = document.parse_options(self.given.iter().copied())?;
        document.with_options(options)
    }
}
