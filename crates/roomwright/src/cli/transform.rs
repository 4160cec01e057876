//! The verbs that make new files.

use std::path::PathBuf;

use clap::Args;
use roomwright::{Result, Settings, core::Format, format_named, formats};

use super::{Outcome, output, target::Kind};

/// Turn a file or folder into text that a person can edit
#[derive(Args)]
#[command(after_help = "Example:\n  \
    roomwright export PalaceRooms.json -o pool.rooms")]
pub struct Export {
    /// A file or folder in the game's own form
    path: PathBuf,
    #[command(flatten)]
    kind: Kind,
    /// Where the text goes
    #[arg(short, long)]
    out: PathBuf,
}

impl Export {
    pub fn run(self, settings: &Settings) -> Result<Outcome> {
        output::save(&self.kind.open(&self.path, settings)?.export(&self.out)?).map(|()| Outcome::Fine)
    }
}

/// Turn exported text back into the game's own form
#[derive(Args)]
#[command(after_help = "Example:\n  \
    roomwright build pool.rooms -o PalaceRooms.json")]
pub struct Build {
    /// What `export` wrote
    path: PathBuf,
    #[command(flatten)]
    kind: Kind,
    /// Where the game's form goes
    #[arg(short, long)]
    out: PathBuf,
}

impl Build {
    pub fn run(self, settings: &Settings) -> Result<Outcome> {
        output::save(&self.kind.open(&self.path, settings)?.build(&self.out)?).map(|()| Outcome::Fine)
    }
}

/// Make a small working example to start from
#[derive(Args)]
#[command(after_help = "Example:\n  \
    roomwright new adventure my-game")]
pub struct New {
    /// The format
    #[arg(ignore_case = true, value_parser = formats().map(Format::name).collect::<Vec<_>>())]
    kind: String,
    /// The folder to put it in; no file there is replaced
    dir: PathBuf,
}

impl New {
    pub fn run(self) -> Result<Outcome> {
        output::save(&format_named(&self.kind)?.example(&self.dir)?.only_creating()).map(|()| Outcome::Fine)
    }
}
