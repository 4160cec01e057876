//! `convert`

use std::path::PathBuf;

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use roomwright::{Result, Target, core::words};

use super::{
    open::{FormatFlags, Kind},
    output::{self, Outcome},
    save::Force,
};

/// Turn palaces, an adventure, minimaps or stages into another format, and say what did not carry over
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    roomwright convert palaces-1 --palace 4 --to adventure -o game\n  \
    roomwright convert game --to html -o game.html\n  \
    roomwright convert game --to tiled -o game.tmx\n  \
    roomwright convert palaces-1 --to randomizer -o PalaceRooms.json")]
pub struct Convert {
    /// A file or folder with rooms that are linked
    path: PathBuf,
    #[command(flatten)]
    kind: Kind,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Target::ALL.map(Target::name)).try_map(|name| name.parse::<Target>()))]
    to: Target,
    /// A folder for an adventure or minimaps; a file for the others. For tiled and dot, FOLDER/ gives a file for
    /// each palace or dungeon
    #[arg(short, long)]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
}

impl Convert {
    pub fn run(self, flags: &FormatFlags) -> Result<Outcome> {
        let conversion = self.kind.open(&self.path, flags)?.convert(self.to, &self.out)?;
        self.force.save(conversion.changes)?;
        for (heading, notes) in [("Not carried over:", &conversion.lost), ("Added:", &conversion.added)] {
            if !notes.is_empty() {
                let lines: String = notes.iter().map(|note| format!("\n  - {}", words::one_line(note))).collect();
                output::message(&format!("{heading}{lines}"));
            }
        }
        if !conversion.steps.is_empty() {
            let lines: String =
                (1..).zip(&conversion.steps).map(|(number, step)| format!("\n  {number}. {step}")).collect();
            output::message(&format!("To play it:{lines}"));
        }
        Ok(Outcome::Fine)
    }
}
