//! `play`: an adventure in the terminal, or from piped commands.

use std::{
    fs::OpenOptions,
    hash::{BuildHasher, RandomState},
    io::{self, BufRead, BufReader, IsTerminal, Write},
    path::{Path, PathBuf},
};

use clap::Args;
use roomwright::{
    Changes, Error, Files, Result,
    adventure::{self, Session, Storage, World},
    core::{Source, words},
};
use rustyline::{DefaultEditor, error::ReadlineError};

use super::{
    output::{self, Outcome},
    save::Force,
};

/// Prose is hard to read in longer lines, however wide the terminal.
const WIDEST: usize = 100;

/// Play a text adventure
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    roomwright play\n  \
    roomwright play game --expect-win < walkthrough.txt")]
pub struct Play {
    /// An adventure's folder or export; without it, the built-in adventure
    path: Option<PathBuf>,
    /// The seed that decides where characters wander
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Exit with 1 unless the game is won when the commands end
    #[arg(long)]
    expect_win: bool,
    /// Turn on the commands for authors, which `@help` lists
    #[arg(long)]
    test: bool,
    /// Continue from a saved game
    #[arg(long, value_name = "FILE")]
    restore: Option<PathBuf>,
    /// Record the game in a file, which `replay FILE` plays again
    #[arg(long, value_name = "FILE")]
    transcript: Option<String>,
    /// Wrap text at this many columns; by default a terminal's width, and no wrapping in a pipe
    #[arg(long, value_name = "COLUMNS", value_parser = clap::value_parser!(u16).range(20..))]
    width: Option<u16>,
    /// Write the built-in adventure to a file that every verb takes, instead of playing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["path", "seed", "expect_win", "test", "restore", "transcript", "width"])]
    export_built_in: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Play {
    pub fn run(self) -> Result<Outcome> {
        if let Some(out) = &self.export_built_in {
            return self.force.save(Changes::one(out, adventure::BUILT_IN)).map(|()| Outcome::Fine);
        }
        let world = match &self.path {
            Some(path) => World::open(&Files::disk(), path)?,
            None => adventure::built_in(),
        };
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
        let mut session = Session::new(world, seed).with_storage(Disk);
        if self.test {
            session = session.with_testing();
        }
        if let Some(file) = &self.restore {
            let refused = |why| Error::refused(format!("cannot restore {}: {why}", file.display()));
            session.restore(Files::disk().text(file)?.text()).map_err(refused)?;
        }
        if let Some(file) = &self.transcript {
            session.start_transcript(file)?;
        }
        let played = if io::stdin().is_terminal() { self.converse(&mut session) } else { self.follow(&mut session) };
        if self.expect_win && !session.is_won() {
            let room = &session.world().room_label(session.state().room).name;
            output::message(&format!("The game was not won. It ended in {room}, with seed {seed}."));
            // A closed pipe is otherwise no error, and must not pass for a win.
            return Ok(Outcome::Failed);
        }
        played.map(|()| Outcome::Fine)
    }

    fn show(&self, out: &mut impl Write, text: &str) -> io::Result<()> {
        let terminal = || {
            terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0).clamp(21, WIDEST) - 1)
        };
        let text = words::printable(text);
        match self.width.map(usize::from).or_else(|| io::stdout().is_terminal().then(terminal).flatten()) {
            Some(width) => out.write_all(textwrap::fill(&text, width).as_bytes()),
            None => out.write_all(text.as_bytes()),
        }
    }

    fn converse(&self, session: &mut Session) -> Result<()> {
        let failed = |error| Error::io("read", Path::new("the terminal"))(io::Error::other(error));
        let mut editor = DefaultEditor::new().map_err(failed)?;
        let mut reply = session.opening();
        loop {
            output::data(|out| self.show(out, &(reply + "\n")))?;
            if session.has_quit() {
                return Ok(());
            }
            reply = match editor.readline("> ") {
                Ok(line) => {
                    editor.add_history_entry(&line).map_err(failed)?;
                    session.send(&line)
                }
                // Asking first means that one wrong key does not lose the game.
                Err(ReadlineError::Interrupted) => session.send("quit"),
                Err(ReadlineError::Eof) => return Ok(()),
                Err(error) => return Err(failed(error)),
            };
        }
    }

    /// Runs piped commands, and shows each before its reply.
    fn follow(&self, session: &mut Session) -> Result<()> {
        let decoder = encoding_rs_io::DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build(io::stdin().lock());
        let mut input = BufReader::new(decoder);
        output::data(|out| {
            self.show(out, &session.opening())?;
            let mut line = String::new();
            while !session.has_quit() {
                // A program at the other end may wait for the reply before it sends more.
                if !input.buffer().contains(&b'\n') {
                    out.flush()?;
                }
                line.clear();
                if input.read_line(&mut line)? == 0 {
                    break;
                }
                for command in line.split('\r').map(str::trim) {
                    let reply = session.send(command);
                    if !reply.is_empty() {
                        self.show(out, &format!("\n> {command}\n{reply}"))?;
                    }
                }
            }
            Ok(())
        })
    }
}

/// Saved games and transcripts as files, by the names that the player types.
struct Disk;

fn storable(name: &str) -> Result<PathBuf> {
    let path = std::path::absolute(name).map_err(Error::io("write", name.as_ref()))?;
    adventure::require_storable(&Files::disk(), &path).map(|()| path)
}

impl Storage for Disk {
    fn read(&mut self, name: &str) -> Result<Option<String>> {
        let (files, path) = (Files::disk(), Path::new(name));
        let source = files.is_file(path).then(|| files.text(path)).transpose()?;
        Ok(source.as_ref().map(Source::text).map(String::from))
    }

    /// The session has made sure that an existing file is a saved game or a transcript, which the player may replace.
    fn write(&mut self, name: &str, text: &str) -> Result<()> {
        Changes::one(storable(name)?, text).forced().commit()
    }

    fn append(&mut self, name: &str, text: &str) -> Result<()> {
        let file = OpenOptions::new().create(true).append(true).open(storable(name)?);
        file.and_then(|mut file| file.write_all(words::printable(text).as_bytes()))
            .map_err(Error::io("write", name.as_ref()))
    }
}
