use std::{num::NonZeroU64, path::PathBuf};

use clap::Args;
use roomwright::{
    Result,
    zelda2::stats::{SetSample, StatsCollector},
};

use super::{
    generate::{GeneratorArguments, seed_range},
    output::{self, Outcome},
    save::Force,
};

/// Generate many sets, and report their shapes, each room's use, and what the pool lacks
#[derive(Args)]
#[command(after_help = "Example:\n  \
    roomwright stats PalaceRooms.json --style tower -o stats.html")]
pub struct Stats {
    /// The first seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many sets to generate
    #[arg(long, value_name = "K", default_value = "10000")]
    count: NonZeroU64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Name every room in the table of use
    #[arg(long, conflicts_with = "json")]
    every_room: bool,
    /// Also write plots: an .html page, an .svg or .png picture, or a folder
    #[arg(short, long, visible_alias = "html")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    generator: GeneratorArguments,
}

impl Stats {
    pub fn run(self) -> Result<Outcome> {
        let (pool, generator) = self.generator.open()?;
        let mut collector = StatsCollector::new(&pool, &generator);
        let seeds = seed_range(self.seed, self.count)?;
        self.generator.generate_each(
            &generator,
            seeds,
            |set| Ok(SetSample::of(&set)),
            |sample| {
                collector.add(&sample);
                Ok(())
            },
        )?;
        let stats = collector.report();
        if let Some(out) = &self.out {
            self.force.save(stats.draw().to_files(out, 1.0)?)?;
        }
        if self.json {
            output::json_lines([&stats])
        } else {
            output::text(&output::with_flags(&stats.to_text(self.every_room)))
        }
        .map(|()| Outcome::Fine)
    }
}
