use std::path::PathBuf;

use clap::Args;
use roomwright::{
    Error, Files, Result,
    core::{Input, words},
    skyward::{
        StageFormat,
        flags::{CrossReference, FlagQuery, Kind, Scope},
    },
};

use super::{inspect::TableStyle, output::{self, Outcome}};

/// Show who sets and who reads Skyward Sword flags, or which nothing known uses
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    roomwright flags Stage Skyloft:22\n  \
    roomwright flags Stage --in Skyloft --unused")]
pub struct Flags {
    /// A Stage folder, or a part of one
    path: PathBuf,
    /// One flag: 22, "0x3 40", "temp 5", "story 341", "chest 65" or "item 50", after `PLACE:` or with --in
    #[arg(value_name = "[PLACE:]FLAG")]
    flag: Vec<String>,
    /// A stage, a region such as Skyloft, or a flag index; stages that share its flags count too
    #[arg(long = "in", visible_alias = "stage", value_name = "PLACE")]
    place: Option<String>,
    /// Only these kinds: scene, temp, zone, story, chest or item
    #[arg(long, value_delimiter = ',', value_name = "KIND,…", conflicts_with = "flag")]
    only: Vec<Kind>,
    /// List the flags that nothing known uses; scene flags unless --only names others
    #[arg(long, conflicts_with = "flag")]
    unused: bool,
    /// A patch list whose start flags are in use
    #[arg(long, value_name = "FILE")]
    patches: Vec<String>,
    /// Your list of named and reserved flags and items
    #[arg(long, value_name = "FILE")]
    known: Vec<String>,
    /// A further table of actors' fields, such as the community's actor_params.yaml
    #[arg(long, value_name = "FILE")]
    actors: Vec<String>,
    #[command(flatten)]
    style: TableStyle,
}

impl Flags {
    pub fn run(self) -> Result<Outcome> {
        let lists = [("patches", &self.patches), ("known", &self.known), ("actors", &self.actors)];
        let given = lists.into_iter().flat_map(|(name, paths)| paths.iter().map(move |path| (name, path)));
        let (files, settings) =
            (Files::disk(), given.fold(Settings::new(), |settings, (name, path)| settings.with(name, path)));
        let input = Input::new(&files, &self.path).with(&settings);
        let stages = StageFormat::open(input)?;
        let known = StageFormat::known_flags(input, &stages)?;
        let flags = CrossReference::new(&stages, &known);

        let place =
            self.place.as_deref().map(|place| Scope::parse(place, &stages)).transpose().map_err(Error::usage)?;
        let place = place.unwrap_or_default();
        let kinds = |usual: &[Kind]| if self.only.is_empty() { usual.to_vec() } else { self.only.clone() };
        let (table, place, kinds) = if !self.flag.is_empty() {
            let query = FlagQuery::parse(&self.flag.join(" "), &stages).map_err(Error::usage)?;
            let query = if query.scope == Scope::default() { FlagQuery::new(&place, query.flag) } else { query };
            (flags.table_of(&query), query.scope, vec![query.flag.kind])
        } else if self.unused {
            (flags.unused_table(&place, &kinds(&[Kind::Scene])), place, kinds(&[Kind::Scene]))
        } else {
            (flags.summary(&place, &kinds(&Kind::ALL)), place, kinds(&Kind::ALL))
        };
        let claims_no_use = self.unused || table.rows.is_empty();
        self.style.print(table)?;
        if let unseen @ [_, ..] = &flags.stages_not_seen(&place, &kinds)[..] {
            output::message(&format!("These stages share the flags and were not opened: {}.", unseen.join(", ")));
        }
        if claims_no_use {
            let (unknown, all) = flags.unknown_objects(&place);
            output::message(&format!(
                "No known use is not the same as no use: scripts and game code use flags too, and no field is known for \
                 {unknown} of the {} here.",
                words::count(all, "object"),
            ));
        }
        Ok(Outcome::Fine)
    }
}
