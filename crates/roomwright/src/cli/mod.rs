//! The command line: arguments in, text out. The work is the library's.

mod check;
mod convert;
mod derive;
mod edit;
mod flags;
mod generate;
mod import;
mod inspect;
mod output;
mod patch;
mod play;
mod rom;
mod shell;
mod stats;
mod studio;
mod target;
mod transform;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use roomwright::{Result, Settings};

/// Checks, draws, edits, generates and plays room-based game worlds, and proves that they can be finished.
#[derive(Parser)]
#[command(name = "roomwright", version, max_term_width = 120)]
#[command(
    after_help = "Examples:\n  roomwright generate\n  roomwright check PalaceRooms.json\n  roomwright studio\n\n\
    Exit status: 0 fine; 1 the input has errors, or the request cannot be met; \
    2 the input cannot be read, or wrong usage."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    // Zelda II
    Generate(generate::Generate),
    Stats(stats::Stats),
    Import(import::Import),
    Rom(rom::Rom),

    // Every format
    Check(check::Check),
    Explain(check::Explain),
    Solve(inspect::Solve),
    Draw(inspect::Draw),
    List(inspect::List),
    Diff(inspect::Diff),
    Set(edit::Set),
    Edit(edit::Edit),
    Fmt(edit::Fmt),
    Export(transform::Export),
    Build(transform::Build),
    Convert(convert::Convert),
    New(transform::New),
    Studio(studio::Studio),
    // Adventures
    Play(play::Play),
    // Minimaps
    Derive(derive::Derive),
    // Skyward Sword
    Patch(patch::Patch),
    Flags(flags::Flags),
    // The command line itself
    Completions(shell::Completions),
    Man(shell::Man),
}

/// How a command that ran to its end went.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Fine = 0,
    /// The input has errors, or what was asked does not hold.
    Failed = 1,
    /// One of several inputs could not be read.
    Unreadable = 2,
}

impl Outcome {
    fn fine_if(fine: bool) -> Self {
        if fine { Self::Fine } else { Self::Failed }
    }
}

impl Command {
    fn run(self, settings: &Settings) -> Result<Outcome> {
        match self {
            // Zelda II
            Self::Generate(command) => command.run(),
            Self::Stats(command) => command.run(),
            Self::Import(command) => command.run(),
            Self::Rom(command) => command.run(),

            // Every format
            Self::Check(command) => command.run(settings),
            Self::Explain(command) => command.run(),
            Self::Solve(command) => command.run(settings),
            Self::Draw(command) => command.run(settings),
            Self::List(command) => command.run(settings),
            Self::Diff(command) => command.run(settings),
            Self::Set(command) => command.run(settings),
            Self::Edit(command) => command.run(settings),
            Self::Fmt(command) => command.run(settings),
            Self::Export(command) => command.run(settings),
            Self::Build(command) => command.run(settings),
            Self::Convert(command) => command.run(settings),
            Self::New(command) => command.run(),
            Self::Studio(command) => command.run(),
            // Adventures
            Self::Play(command) => command.run(),
            // Minimaps
            Self::Derive(command) => command.run(),
            // Skyward Sword
            Self::Patch(command) => command.run(),
            Self::Flags(command) => command.run(),
            // The command line itself
            Self::Completions(command) => command.run(command_line()),
            Self::Man(command) => command.run(command_line()),
        }
    }
}

fn command_line() -> clap::Command {
    target::add_format_flags(Arguments::command())
}

pub fn run() -> ExitCode {
    let matches = command_line().get_matches();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    match arguments.command.run(&target::format_settings(&matches)) {
        Ok(outcome) => ExitCode::from(outcome as u8),
        Err(error) => ExitCode::from(output::report_error(&error)),
    }
}
