//! The command line: arguments in, text out. The work is the library's.

mod check;
mod compare;
mod convert;
mod derive;
mod edit;
mod export;
mod flags;
mod generate;
mod import;
mod inspect;
mod open;
mod output;
mod patch;
mod play;
mod rom;
mod save;
mod shell;
mod stats;
mod studio;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use roomwright::Result;

use self::{open::FormatFlags, output::Outcome};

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
    Diff(compare::Diff),
    Merge(compare::Merge),
    Set(edit::Set),
    Edit(edit::Edit),
    Fmt(edit::Fmt),
    Export(export::Export),
    Build(export::Build),
    Convert(convert::Convert),
    New(export::New),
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

impl Command {
    fn run(self, flags: &FormatFlags) -> Result<Outcome> {
        match self {
            // Zelda II
            Self::Generate(command) => command.run(),
            Self::Stats(command) => command.run(),
            Self::Import(command) => command.run(),
            Self::Rom(command) => command.run(),

            // Every format
            Self::Check(command) => command.run(flags),
            Self::Explain(command) => command.run(),
            Self::Solve(command) => command.run(flags),
            Self::Draw(command) => command.run(flags),
            Self::List(command) => command.run(flags),
            Self::Diff(command) => command.run(flags),
            Self::Merge(command) => command.run(flags),
            Self::Set(command) => command.run(flags),
            Self::Edit(command) => command.run(flags),
            Self::Fmt(command) => command.run(flags),
            Self::Export(command) => command.run(flags),
            Self::Build(command) => command.run(flags),
            Self::Convert(command) => command.run(flags),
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
    // These are derived from schemas, which is too slow to do for every verb at every start.
    let add_derived_parts = |verb: clap::Command| match open::add_format_flags(verb) {
        verb if verb.get_name() == "edit" => verb.after_help(edit::operations_help()),
        verb => verb,
    };
    Arguments::command().mut_subcommands(|verb| verb.defer(add_derived_parts))
}

pub fn run() -> ExitCode {
    let matches = command_line().get_matches();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    match arguments.command.run(&FormatFlags::of(&matches)) {
        Ok(outcome) => ExitCode::from(outcome as u8),
        Err(error) => ExitCode::from(output::report_error(&error)),
    }
}
