//! The verbs that look and change nothing.

use std::{io::Write, path::PathBuf};

use clap::Args;
use roomwright::{
    Error, Result, Settings,
    core::{Difference, Table, Verdict, words},
};

use super::{
    Outcome, output,
    target::{Kind, Where},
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
    /// Print one JSON object a palace or adventure
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(self, settings: &Settings) -> Result<Outcome> {
        let solutions = self.kind.open(&self.path, settings)?.solve()?;
        if self.json {
            output::json_lines(solutions.iter().map(|solution| &solution.json))?;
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
    /// How many times its own size a PNG is
    #[arg(long, default_value_t = 1.0, value_name = "FACTOR")]
    scale: f32,
}

impl Draw {
    pub fn run(self, settings: &Settings) -> Result<Outcome> {
        let document = self.kind.open(&self.path, settings)?;
        match &self.out {
            Some(out) => output::save(&document.draw()?.to_files(out, self.scale)?)?,
            None => output::text(&document.draw_text()?)?,
        }
        Ok(Outcome::Fine)
    }
}

#[derive(Args)]
pub struct TableStyle {
    /// Print one JSON object a row
    #[arg(long)]
    json: bool,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Show these fields alone
    #[arg(long, value_delimiter = ',', value_name = "FIELD,…")]
    fields: Vec<String>,
}

impl TableStyle {
    pub fn print(&self, mut table: Table) -> Result<()> {
        if !self.fields.is_empty() && table.rows.is_empty() {
            table.columns = self.fields.iter().map(|field| field.trim().into()).collect();
        } else if !self.fields.is_empty() {
            let known = table.fields();
            let spelled = self.fields.iter().map(|field| {
                let name =
                    known.iter().find(|name| name.eq_ignore_ascii_case(field.trim())).map(|name| name.to_string());
                name.ok_or_else(|| {
                    Error::Usage(format!(
                        "no row has a field `{field}`; {}",
                        words::suggest(field, known.iter().copied())
                    ))
                })
            });
            table.columns = spelled.collect::<Result<_>>()?;
            for row in &mut table.rows {
                *row = table.columns.iter().filter_map(|column| row.remove_entry(column)).collect();
            }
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
    only: Where,
    #[command(flatten)]
    style: TableStyle,
}

impl List {
    pub fn run(self, settings: &Settings) -> Result<Outcome> {
        let (document, filter) = (self.kind.open(&self.path, settings)?, self.only.filter());
        if self.style.json && self.style.fields.is_empty() {
            let lines = document.list_json(&filter)?;
            output::data(|out| out.write_all(&lines))?;
        } else {
            self.style.print(document.list(&filter)?)?;
        }
        Ok(Outcome::Fine)
    }
}

/// Show how two files or folders differ, in the format's own terms
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    roomwright diff old.json PalaceRooms.json\n  \
    roomwright diff Stage Edited -o patches.yaml")]
pub struct Diff {
    /// The earlier one
    old: PathBuf,
    /// The later one
    new: PathBuf,
    #[command(flatten)]
    kind: Kind,
    /// Print one JSON object a difference
    #[arg(long)]
    json: bool,
    /// Write pictures of before and after or, for stages, a patch list
    #[arg(short, long)]
    out: Option<PathBuf>,
    /// Exit with 1 if they differ
    #[arg(long)]
    exit_code: bool,
}

impl Diff {
    pub fn run(self, settings: &Settings) -> Result<Outcome> {
        let (old, new) = (self.kind.open(&self.old, settings)?, self.kind.open(&self.new, settings)?);
        let differences = old.diff(&new)?;
        if let Some(out) = &self.out {
            output::save(&old.diff_to(&new, out)?)?;
        }
        if self.json {
            output::json_lines(&differences)?;
        } else {
            output::text(&differences.iter().map(Difference::to_string).collect::<String>())?;
        }
        output::message(&words::count(differences.len(), "difference"));
        Ok(Outcome::fine_if(!self.exit_code || differences.is_empty()))
    }
}
