//! What a shell or a package needs to know of the command line.

use std::{io::Write, path::PathBuf};

use clap::Args;
use roomwright::{
    Changes, Error, Result,
    core::checksum::{Comment, mark_generated},
};

use super::{
    output::{self, Outcome},
    save::Force,
};

/// Print a script that completes commands and flags in a shell
#[derive(Args)]
#[command(after_help = "Examples:\n  source <(roomwright completions bash)\n  \
    roomwright completions powershell | Out-String | Invoke-Expression")]
pub struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, mut command: clap::Command) -> Result<Outcome> {
        // The library panics if its writer fails, as on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "roomwright", &mut script);
        output::data(|out| out.write_all(&script)).map(|()| Outcome::Fine)
    }
}

/// Write man pages, one for each command
#[derive(Args)]
#[command(after_help = "Example:\n  roomwright man ~/.local/share/man/man1")]
pub struct Man {
    /// The folder to put them in
    dir: PathBuf,
    #[command(flatten)]
    force: Force,
}

impl Man {
    pub fn run(self, command: clap::Command) -> Result<Outcome> {
        let mut command = command.disable_help_subcommand(true);
        command.build();
        let mut pages = Changes::new();
        for page in command.get_subcommands().chain([&command]).cloned().map(clap_mangen::Man::new) {
            let (path, mut text) = (self.dir.join(page.get_filename()), Vec::new());
            page.render(&mut text).map_err(Error::io("write", &path))?;
            pages.create(path, mark_generated(text, Comment::Roff));
        }
        self.force.save(pages).map(|()| Outcome::Fine)
    }
}
