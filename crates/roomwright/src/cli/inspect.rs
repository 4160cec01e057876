//! The verbs that only read a document.

use std::{io::Write, path::PathBuf};

use clap::Args;
use roomwright::{
    Result,
    core::{Table, Verdict},
};

use super::{
    open::{FormatFlags, Kind, Where},
    output::{self, Outcome},
    save::Force,
};

/// Prove that a palace set or an adventure can be finished, or show why not
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    roomwright solve palaces-1/palaces.json --palace 3\n  \
    roomwright solve game --json")]
pub struct Solve {
    /// A palace set or an adventure
    path: PathBuf,
    #[command(flatten)]
    kind: Kind,
    /// Print a JSON object for each palace or adventure
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(self, flags: &FormatFlags) -> Result<Outcome> {
        let solutions = self.kind.open(&self.path, flags)?.solve()?;
        if self.json {
            output::json_lines(solutions.iter().map(|solution| &solution.evidence))?;
        } else {
            let texts: Vec<&str> = solutions.iter().map(|solution| solution.text.trim_end()).collect();
            output::text(&(texts.join("\n\n") + "\n"))?;
        }
        Ok(Outcome::fine_if(solutions.iter().all(|solution| solution.verdict == Verdict::Winnable)))
    }
}

/// Draw rooms, palaces, maps or stages
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    roomwright draw PalaceRooms.json -o sheets\n  \
    roomwright draw palaces-1/palaces.json --palace 7 -o great.png")]
pub struct Draw {
    /// A file or folder
    path: PathBuf,
    #[command(flatten)]
    kind: Kind,
    /// An .svg, .png or .html file, or a folder for pictures and an index page; without it, draw in the terminal
    #[arg(short, long)]
    out: Option<PathBuf>,
    /// The factor by which a PNG is enlarged
    #[arg(long, default_value_t = 1.0, value_name = "FACTOR")]
    scale: f32,
    #[command(flatten)]
    force: Force,
}

impl Draw {
    pub fn run(self, flags: &FormatFlags) -> Result<Outcome> {
        let document = self.kind.open(&self.path, flags)?;
        match &self.out {
            Some(out) => document.draw_to(out, self.scale, &mut |part| self.force.save(part))?,
            None => output::text(&document.draw_text()?)?,
        }
        Ok(Outcome::Fine)
    }
}

#[derive(Args)]
pub struct TableStyle {
    /// Print each row as a JSON object
    #[arg(long)]
    json: bool,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Show only these fields
    #[arg(long, value_delimiter = ',', value_name = "FIELD,…")]
    fields: Vec<String>,
}

impl TableStyle {
    pub fn print(&self, mut table: Table) -> Result<()> {
        if !self.fields.is_empty() {
            table.keep_fields(&self.fields)?;
        }
        match self {
            Self { json: true, .. } => output::data(|out| table.write_json(out)),
            Self { csv: true, .. } => output::data(|out| table.write_csv(out)),
            _ => output::text(&table.to_text()),
        }
    }
}

/// List rooms, places, cells or objects
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    roomwright list PalaceRooms.json --where group=V5_0 --where hasDrop=true\n  \
    roomwright list Stage --where name=TBox --csv")]
pub struct List {
    /// A file or folder
    path: PathBuf,
    #[command(flatten)]
    kind: Kind,
    #[command(flatten)]
    selection: Where,
    #[command(flatten)]
    style: TableStyle,
}

impl List {
    pub fn run(self, flags: &FormatFlags) -> Result<Outcome> {
        let (document, filter) = (self.kind.open(&self.path, flags)?, self.selection.filter());
        if self.style.json && self.style.fields.is_empty() {
            let lines = document.list_json(&filter)?;
            output::data(|out| out.write_all(&lines))?;
        } else {
            self.style.print(document.list(&filter)?)?;
        }
        Ok(Outcome::Fine)
    }
}
