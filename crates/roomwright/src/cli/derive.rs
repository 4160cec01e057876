//! `derive`: a first minimap from a dungeon's maps.

use std::path::{Path, PathBuf};

use clap::Args;
use roomwright::{
    Changes, Error, Files, Result,
    core::Table,
    minimap::{Agreement, Derived, GameData, output_folder, read_dungeons},
};

use super::{
    output::{self, Outcome},
    save::Force,
};

/// Make a first Link's Awakening minimap from a dungeon's .map
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    roomwright derive Data/Maps/dungeon1.map -o one_0.txt\n  \
    roomwright derive Game --dungeon one -o Game/Mods\n  \
    roomwright derive Data --compare")]
pub struct Derive {
    /// A .map file for its floor, or the game's folder or its Data for every floor
    path: PathBuf,
    /// The minimap's file, a folder, or the game's Mods; without it, print the minimap
    #[arg(short, long)]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Only this dungeon of a folder
    #[arg(long, value_name = "NAME")]
    dungeon: Option<String>,
    /// Print how much the result has in common with the minimaps in DIR, by default those of the same Data folder
    #[arg(long, value_name = "DIR", num_args = 0..=1)]
    compare: Option<Option<PathBuf>>,
}

impl Derive {
    pub fn run(self) -> Result<Outcome> {
        let files = Files::disk();
        let (data, is_folder) = (GameData::require(&files, &self.path)?, files.is_folder(&self.path));
        let derived = match &self.dungeon {
            Some(_) if !is_folder => return Err(Error::usage("--dungeon picks from a folder; a map has one")),
            None if !is_folder => vec![data.derive_map(&self.path)?],
            Some(dungeon) => vec![data.derive(dungeon)?],
            None => data.derive_all()?,
        };
        for Derived { dungeon, remarks } in &derived {
            remarks.iter().for_each(|remark| output::message(&format!("note: {}: {remark}", dungeon.name)));
        }
        let comparison =
            self.compare.as_ref().map(|real| compare(&files, &derived, real.as_deref().unwrap_or(data.root())));
        let comparison = comparison.transpose()?;
        let floors: Vec<_> = derived.iter().flat_map(|derived| derived.dungeon.maps()).collect();
        let names_file = |out: &Path| {
            let names_folder = files.names_folder(out) || output_folder(&files, out) != out;
            !names_folder && (!is_folder || out.extension().is_some_and(|ending| ending == "txt"))
        };
        match (&self.out, &floors[..]) {
            (Some(out), [(_, map)]) if names_file(out) => {
                self.force.save(Changes::one(out, map.to_text()))?;
            }
            (Some(out), _) => {
                let folder = output_folder(&files, out);
                let dungeons = derived.iter().map(|derived| derived.dungeon.to_files(&folder));
                self.force.save(dungeons.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())?;
            }
            (None, _) if comparison.is_some() => {}
            (None, [(_, map)]) => output::text(&(map.to_text() + "\n"))?,
            (None, _) => return Err(Error::usage(format!("that makes {} floors; add -o FOLDER", floors.len()))),
        }
        comparison.map_or(Ok(()), |table| output::text(&table.to_text())).map(|()| Outcome::Fine)
    }
}

fn compare(files: &Files, derived: &[Derived], real: &Path) -> Result<Table> {
    let real = read_dungeons(files, real)?;
    let real: Vec<_> = real.iter().flat_map(|dungeon| dungeon.maps()).collect();
    let pairs = derived.iter().flat_map(|derived| derived.dungeon.maps()).filter_map(|(name, map)| {
        let (_, real) = real.iter().find(|(other, _)| other.to_string().eq_ignore_ascii_case(&name.to_string()))?;
        Some((name.to_string(), Agreement::between(map, real)))
    });
    let mut pairs: Vec<(String, Agreement)> = pairs.collect();
    if pairs.is_empty() {
        return Err(Error::refused("there is no minimap of these floors to compare with"));
    }
    pairs.push(("all".into(), pairs.iter().map(|(_, agreement)| *agreement).sum()));
    let rows = pairs.iter().map(|(name, agreement)| agreement.row(name)).collect();
    Ok(Table::new(["name"].into_iter().chain(Agreement::MEASURES), rows))
}
