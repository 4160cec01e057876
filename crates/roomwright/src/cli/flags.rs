use std::path::PathBuf;

use clap::Args;
use roomwright::{
    Files, Result,
    core::{Input, words},
    skyward::{
        StageFormat, StageOptions,
        flags::{CrossReference, FlagKind, FlagQuery, FlagScope},
    },
};

use super::{
    inspect::TableStyle,
    output::{self, Outcome},
};

/// Show who sets and who reads Skyward Sword flags, or which nothing known uses
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    roomwright flags Stage Skyloft:22\n  \
    roomwright flags Stage --in Skyloft --unused")]
pub struct Flags {
    /// A Stage folder, or a part of one
    path: PathBuf,
    /// One flag: 22, "0x3 40", "temp 5", "story 341", "chest 65", "item 50" or "item Bow", after `PLACE:` or with --in
    #[arg(value_name = "[PLACE:]FLAG")]
    flag: Vec<String>,
    /// A stage, a region such as Skyloft, or a flag index; stages that share its flags count too
    #[arg(long = "in", visible_alias = "stage", value_name = "PLACE")]
    place: Option<String>,
    /// Only these kinds: scene, temp, zone, story, chest or item
    #[arg(long, value_delimiter = ',', value_name = "KIND,…", conflicts_with = "flag")]
    only: Vec<FlagKind>,
    /// List the flags that nothing known uses; scene flags unless --only names others
    #[arg(long, conflicts_with = "flag")]
    unused: bool,
    /// The event scripts (.msbf), loose or in their archives, if they are not beside the Stage folder
    #[arg(long, value_name = "DIR")]
    scripts: Vec<PathBuf>,
    /// A patch list, or the HD randomizer's startflags.yaml, whose start flags are in use
    #[arg(long, value_name = "FILE")]
    patches: Vec<PathBuf>,
    /// Your list of named and reserved flags and items, or the community's allsceneflags.json or allstoryflags.json
    #[arg(long, value_name = "FILE")]
    known: Vec<PathBuf>,
    /// Another table of actors' fields, such as the community's actor_params.yaml
    #[arg(long, value_name = "FILE")]
    actors: Vec<PathBuf>,
    #[command(flatten)]
    style: TableStyle,
}

impl Flags {
    pub fn run(self) -> Result<Outcome> {
        let Self { patches, known, actors, scripts, .. } = self;
        let options = StageOptions { patches, known, actors, scripts, ..Default::default() };
        let input = Input::<StageFormat>::new(&Files::disk(), self.path).with_options(options);
        let (stages, known) = (input.model()?, StageFormat::known_flags(&input)?);
        let flags = CrossReference::new(stages, &known);

        let place = self.place.as_deref().map(|place| FlagScope::parse(place, stages)).transpose()?;
        let place = place.unwrap_or_default();
        let kinds = |usual: &[FlagKind]| if self.only.is_empty() { usual.to_vec() } else { self.only.clone() };
        let (table, place, kinds) = if !self.flag.is_empty() {
            let query = FlagQuery::parse(&self.flag.join(" "), stages)?;
            let query = if query.scope == FlagScope::default() { FlagQuery::new(&place, query.flag) } else { query };
            (flags.table_of(&query), query.scope, vec![query.flag.kind])
        } else if self.unused {
            (flags.unused_table(&place, &kinds(&[FlagKind::Scene]))?, place, kinds(&[FlagKind::Scene]))
        } else {
            (flags.summary(&place, &kinds(&FlagKind::ALL)), place, kinds(&FlagKind::ALL))
        };
        let claims_no_use = self.unused || table.rows.is_empty();
        self.style.print(table)?;
        if let unseen @ [_, ..] = &flags.stages_not_seen(&place, &kinds)[..] {
            output::message(&format!("These stages share the flags and were not opened: {}.", unseen.join(", ")));
        }
        if kinds != [FlagKind::Chest] {
            let unseen = known.script_archives_not_seen();
            if !known.has_scripts() {
                output::message("No event scripts were found, so their uses are not shown. Name them with --scripts.");
            } else if !unseen.is_empty() && stages.has_stage_of_game() {
                output::message(&format!("These archives of event scripts were not read: {}.", unseen.join(", ")));
            }
        }
        if claims_no_use {
            let (unknown, all) = flags.unknown_objects(&place);
            output::message(&format!(
                "A flag without a known use may still be in use: game code uses flags too, and no field is known for \
                 {unknown} of the {} here.",
                words::count(all, "object"),
            ));
        }
        Ok(Outcome::Fine)
    }
}
