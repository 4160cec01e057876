//! `rom`: palaces or one room, into the game.

use std::path::PathBuf;

use clap::Args;
use roomwright::{
    Error, Files, Result,
    core::{Format, Probe},
    zelda2::{
        palace::PalaceSet,
        pool::{Pool, PoolFormat},
        rom::{self, RoomTrial},
    },
};

use super::{
    output::{self, Outcome},
    save::Force,
};

/// Write Zelda II palaces, or one room to try, as a patch or a patched copy of the US ROM
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    roomwright rom palaces-1 --base zelda2.nes -o seed-1.nes\n  \
    roomwright rom PalaceRooms.json --try 12 --base zelda2.nes -o trial.nes")]
pub struct Rom {
    /// A palace set or, with --try, a pool
    #[arg(value_name = "PALACES|POOL")]
    path: PathBuf,
    /// An .ips patch or, with --base, the patched copy
    #[arg(short, long)]
    out: PathBuf,
    /// Your unmodified US ROM, which is never changed
    #[arg(long, value_name = "ROM")]
    base: Option<PathBuf>,
    /// Start the game right beside this room of the pool, by name or index
    #[arg(long = "try", value_name = "ROOM")]
    room: Option<String>,
    /// The pool that a --jsonl line was generated from
    #[arg(long, conflicts_with = "room")]
    pool: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Rom {
    pub fn run(self) -> Result<Outcome> {
        let files = Files::disk();
        let (patch, notes) = match &self.room {
            Some(room) => {
                let pool = Pool::open(&files, &self.path)?;
                let RoomTrial { patch, notes, .. } = RoomTrial::new(&pool, pool.find(room)?)?;
                (patch, notes)
            }
            None if PoolFormat.recognises(&Probe::new(&files, &self.path)?) => {
                let path = self.path.display();
                return Err(Error::usage(format!("{path} is a pool; add --try ROOM, or `generate` a set from it")));
            }
            None => {
                let set = PalaceSet::open(&files, &self.path, self.pool.as_deref())?;
                (rom::patch_for(&set)?, rom::player_notes(&set))
            }
        };
        let changes = rom::patch_file(&patch, &files, &self.out, self.base.as_deref())?;
        if self.base.as_ref().is_some_and(|base| files.real_path(base) == files.real_path(&self.out)) {
            return Err(Error::refused("the unmodified ROM is never changed; choose another output path"));
        }
        self.force.save(changes)?;
        let code: String = patch.code_changes().iter().map(|change| format!("\n  - {}", change.summary())).collect();
        let heading = if code.is_empty() { "" } else { " It changes the game's code:" };
        output::message(&format!("Wrote {}.{heading}{code}", self.out.display()));
        notes.iter().for_each(|note| output::message(note));
        Ok(Outcome::Fine)
    }
}
