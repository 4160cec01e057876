//! `import`: rooms from an edited ROM.

use std::path::PathBuf;

use clap::Args;
use roomwright::{
    Files, Result,
    core::words,
    zelda2::rom::{self, Rom},
};

use super::{
    output::{self, Outcome},
    save::{retrying, save},
};

/// Add rooms from a Zelda II ROM that you edited to a pool
#[derive(Args)]
#[command(after_help = "Example:\n  \
    roomwright import edited.nes --base zelda2.nes -o my-rooms.rooms")]
pub struct Import {
    /// The US ROM, as a ROM editor saved it
    rom: PathBuf,
    /// The pool to add to, or to make: JSON, or text if it ends in .rooms
    #[arg(short, long, value_name = "POOL")]
    out: PathBuf,
    /// Only these palaces, 1 to 7 [default: all, or 1 with --maps]
    #[arg(long, alias = "palaces", value_delimiter = ',', value_name = "N,…")]
    palace: Vec<u8>,
    /// Only these maps of the palace's table, such as 3,5-7 [default: all that the entrance leads to]
    #[arg(long, alias = "map", value_delimiter = ',', value_name = "N,…", value_parser = map_range)]
    maps: Vec<std::ops::RangeInclusive<u8>>,
    /// The ROM before your edits; only the maps that differ from it are taken
    #[arg(long, value_name = "ROM")]
    base: Option<PathBuf>,
    /// The start of each room's name [default: the ROM's file name]
    #[arg(long, value_name = "PREFIX")]
    name: Option<String>,
    /// The rooms' author
    #[arg(long)]
    author: Option<String>,
    /// Update the rooms that an earlier import gave these names, and do not add others beside them
    #[arg(long)]
    replace: bool,
    /// Say what would be added, and write nothing
    #[arg(long)]
    dry_run: bool,
}

fn map_range(text: &str) -> Result<std::ops::RangeInclusive<u8>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range = first.trim().parse().ok().zip(last.trim().parse().ok()).map(|(first, last)| first..=last);
    range.filter(|range| !range.is_empty()).ok_or("write a map's number in decimal, or a range such as 5-7")
}

impl Import {
    pub fn run(self) -> Result<Outcome> {
        let files = Files::disk();
        let import = rom::RomImport {
            palaces: self.palace,
            maps: self.maps.into_iter().flatten().collect(),
            base: self.base.map(|base| Rom::open(&files, &base)).transpose()?,
            prefix: self.name.unwrap_or_default(),
            author: self.author.unwrap_or_default(),
            replace: self.replace,
        };
        let rom = Rom::open(&files, &self.rom)?;
        let imported = retrying(|| {
            let imported = import.run(&rom, &files, &self.out)?;
            if self.dry_run { Ok(imported) } else { save(&imported.changes).map(|()| imported) }
        })?;
        let lines = imported.rooms.iter().map(|room| format!("{}: {}\n", room.name, room.outline()));
        output::text(&lines.collect::<String>())?;
        imported.damaged.iter().for_each(|map| output::message(&format!("warning: left out {map}")));
        let (rooms, known) = (words::count(imported.rooms.len(), "room"), words::count(imported.known, "map"));
        output::message(&format!("Took {rooms}, and left out {known} that had nothing new."));
        if !imported.rooms.is_empty() {
            output::message("Exits and requirements come from the tiles; review them with `check` and `draw`.");
        }
        Ok(Outcome::Fine)
    }
}
