//! The verbs that change a document.

use std::path::PathBuf;

use clap::Args;
use roomwright::{Changes, Document, Result, Settings, core::Assignment, formats};

use super::{
    Outcome, output,
    target::{Kind, Where},
};

#[derive(Args)]
pub struct Destination {
    /// Write a changed copy here, and leave PATH alone
    #[arg(short, long)]
    out: Option<PathBuf>,
    /// Show the change, and write nothing
    #[arg(long)]
    dry_run: bool,
}

impl Destination {
    pub fn deliver(&self, document: &Document, changes: &Changes) -> Result<Outcome> {
        match &self.out {
            _ if self.dry_run => output::text(&document.preview(changes))?,
            Some(out) => output::save(&document.copy_with(changes, out)?)?,
            None => output::save(changes)?,
        }
        Ok(Outcome::Fine)
    }
}

/// Change fields, and keep every other byte
#[derive(Args)]
#[command(after_help = "Example:\n  \
    roomwright set PalaceRooms.json --where pool_index=12 enabled=false --dry-run")]
pub struct Set {
    /// A file or folder
    path: PathBuf,
    /// The new values
    #[arg(required = true, value_name = "FIELD=VALUE")]
    assignments: Vec<Assignment>,
    #[command(flatten)]
    kind: Kind,
    #[command(flatten)]
    only: Where,
    #[command(flatten)]
    destination: Destination,
}

impl Set {
    pub fn run(self, settings: &Settings) -> Result<Outcome> {
        let document = self.kind.open(&self.path, settings)?;
        self.destination.deliver(&document, &document.set(&self.only.filter(), &self.assignments)?)
    }
}

/// Add, remove, move or connect things
#[derive(Args)]
#[command(after_help = operations_help())]
pub struct Edit {
    /// A file or folder
    path: PathBuf,
    /// One of the format's operations, listed below
    operation: String,
    /// The operation's arguments
    #[arg(allow_negative_numbers = true)]
    arguments: Vec<String>,
    #[command(flatten)]
    kind: Kind,
    #[command(flatten)]
    only: Where,
    #[command(flatten)]
    destination: Destination,
}

fn operations_help() -> String {
    let mut help = String::new();
    for format in formats().filter(|format| !format.operations().is_empty()) {
        help += &format!("Operations on {}:\n", format.noun());
        help.extend(
            format.operations().iter().map(|own| format!("  {} {}\n      {}\n", own.name, own.arguments, own.help)),
        );
        help.push('\n');
    }
    help + "Example:\n  roomwright edit Data/Dungeon/one_0.txt add-room 3,4 W --dry-run"
}

impl Edit {
    pub fn run(self, settings: &Settings) -> Result<Outcome> {
        let document = self.kind.open(&self.path, settings)?;
        self.destination.deliver(&document, &document.edit(&self.operation, &self.only.filter(), &self.arguments)?)
    }
}

/// Put a text file in its format's usual order and layout
#[derive(Args)]
#[command(after_help = "Example:\n  \
    roomwright fmt PalaceRooms.json --check")]
pub struct Fmt {
    /// A file or folder
    path: PathBuf,
    #[command(flatten)]
    kind: Kind,
    /// Write nothing, and exit with 1 if anything would change
    #[arg(long, conflicts_with_all = ["out", "dry_run"])]
    check: bool,
    #[command(flatten)]
    destination: Destination,
}

impl Fmt {
    pub fn run(self, settings: &Settings) -> Result<Outcome> {
        let document = self.kind.open(&self.path, settings)?;
        let changes = document.fmt()?;
        if !self.check {
            return self.destination.deliver(&document, &changes);
        }
        changes.iter().for_each(|(path, _)| output::message(&format!("{} is not formatted", path.display())));
        Ok(Outcome::fine_if(changes.is_empty()))
    }
}
