//! The verbs that change a document.

use std::path::PathBuf;

use clap::Args;
use roomwright::{Result, core::Assignment, format_operations};

use super::{
    open::{FormatFlags, Kind, Where},
    output::{self, Outcome},
    save::{Destination, retrying},
};

/// Change fields, and keep every other byte
#[derive(Args)]
#[command(after_help = "Example:\n  \
    roomwright set PalaceRooms.json --where pool_index=12 enabled=false --dry-run")]
pub struct Set {
    /// A file or folder
    path: PathBuf,
    /// The new values; for a list, FIELD+=VALUE adds and FIELD-=VALUE removes
    #[arg(required = true, value_name = "FIELD=VALUE")]
    assignments: Vec<Assignment>,
    #[command(flatten)]
    kind: Kind,
    #[command(flatten)]
    selection: Where,
    #[command(flatten)]
    destination: Destination,
}

impl Set {
    pub fn run(self, flags: &FormatFlags) -> Result<Outcome> {
        retrying(|| {
            let document = self.kind.open(&self.path, flags)?;
            self.destination.deliver(&document, document.set(&self.selection.filter(), &self.assignments)?)
        })?;
        Ok(Outcome::Fine)
    }
}

/// Add, remove, move or connect records
#[derive(Args)]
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
    selection: Where,
    #[command(flatten)]
    destination: Destination,
}

pub fn operations_help() -> String {
    let mut help = String::new();
    for (format, operations) in format_operations().into_iter().filter(|(_, operations)| !operations.is_empty()) {
        help += &format!("Operations on {}:\n", format.noun());
        for operation in operations {
            let aliases: String = operation.aliases.iter().map(|alias| format!(" [alias: {alias}]")).collect();
            help += &format!("  {}\n      {}{aliases}\n", operation.usage(), output::with_flags(&operation.help));
        }
        help.push('\n');
    }
    help + "Example:\n  roomwright edit Data/Dungeon/one_0.txt add-room 3,4 W --dry-run"
}

impl Edit {
    pub fn run(self, flags: &FormatFlags) -> Result<Outcome> {
        let words: Vec<&String> = [&self.operation].into_iter().chain(&self.arguments).collect();
        retrying(|| {
            let document = self.kind.open(&self.path, flags)?;
            let changes = document.edit(document.parse_operation(&words)?, &self.selection.filter())?;
            self.destination.deliver(&document, changes)
        })?;
        Ok(Outcome::Fine)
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
    pub fn run(self, flags: &FormatFlags) -> Result<Outcome> {
        retrying(|| {
            let document = self.kind.open(&self.path, flags)?;
            let changes = document.fmt()?;
            if !self.check {
                return self.destination.deliver(&document, changes).map(|()| Outcome::Fine);
            }
            changes.iter().for_each(|(path, _)| output::message(&format!("{} is not formatted", path.display())));
            Ok(Outcome::fine_if(changes.is_empty()))
        })
    }
}
