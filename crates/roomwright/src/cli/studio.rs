use std::path::PathBuf;

use clap::Args;
use roomwright::{Result, studio};

use super::output::{self, Outcome};

/// Look at and edit rooms, palaces, minimaps, adventures and stages in the browser
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    roomwright studio\n  \
    roomwright studio PalaceRooms.json")]
pub struct Studio {
    /// A folder, or a file in one; nothing outside that folder is read or written. Without it, the examples
    path: Option<PathBuf>,
    /// The port on loopback; 0 is any free one [default: 7447 if that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
}

impl Studio {
    pub fn run(self) -> Result<Outcome> {
        let studio = studio::Studio::open(self.path.as_deref(), &studio::Studio::usual_home()?, self.port)?;
        output::text(&(studio.address() + "\n"))?;
        output::message(&format!("Serving {}. Ctrl+C stops it; unsaved work is kept.", studio.folder().display()));
        if !self.no_open && open::that_detached(studio.address()).is_err() {
            output::message("No browser could be started; open the address in one.");
        }
        studio.serve();
        Ok(Outcome::Fine)
    }
}
