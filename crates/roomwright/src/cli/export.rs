//! `export`, `build` and `new`.

use std::path::PathBuf;

use clap::Args;
use roomwright::{
    Files, Result,
    core::{Format, OnConflict},
    format_named, formats,
};

use super::{
    open::{FormatFlags, Kind},
    output::Outcome,
    save::{Force, retrying},
};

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
    #[command(flatten)]
    force: Force,
}

impl Export {
    pub fn run(self, flags: &FormatFlags) -> Result<Outcome> {
        self.force.save(self.kind.open(&self.path, flags)?.export(&self.out)?).map(|()| Outcome::Fine)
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
    /// Where the game's form goes; changes made there since the export are kept
    #[arg(short, long)]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
}

impl Build {
    pub fn run(self, flags: &FormatFlags) -> Result<Outcome> {
        let on_conflict = if self.force.force { OnConflict::TakeExport } else { OnConflict::Refuse };
        retrying(|| self.force.save(self.kind.open(&self.path, flags)?.build_with(&self.out, on_conflict)?))?;
        Ok(Outcome::Fine)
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
    /// The folder to put it in
    dir: PathBuf,
    #[command(flatten)]
    force: Force,
}

impl New {
    pub fn run(self) -> Result<Outcome> {
        let example = format_named(&self.kind)?.new_document(&Files::disk(), &self.dir)?;
        self.force.save(example).map(|()| Outcome::Fine)
    }
}
