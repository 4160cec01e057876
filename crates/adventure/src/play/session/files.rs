//! The commands that use files: saved games, transcripts and replays.

use roomwright_core::{Error, Result, words};

use super::{Flow, Session, is_comment};
use crate::{
    file::folder::slug,
    model::vocabulary::Control,
    parser::tokens::Token,
    play::{save, save::Save},
};

const TRANSCRIPT_MARK: &str = "Transcript of ";
/// What starts a command's line in a transcript.
const PROMPT: &str = "> ";
/// How much of the title goes into a file's name.
const TITLE_WORDS: usize = 8;

impl Control {
    pub fn takes_file(self) -> bool {
        matches!(self, Self::Save | Self::Restore | Self::Transcript | Self::Replay)
    }
}

/// The file's name that follows a verb, given as text and as tokens. It takes the rest of the line, full stops and
/// all; `None` if that is another command, as in "save. quit" and "save and quit".
pub(super) fn file_named<'a>(text: &'a str, tokens: &[Token]) -> Option<&'a str> {
    let text = text.trim();
    let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    match tokens {
        [mark, ..] if mark.is(&[".", ",", ";", "!", "?", "and", "then"]) && first.len() == mark.word.len() => None,
        [word, _, ..] if word.is(&["as", "to", "from"]) && first.len() == word.word.len() => {
            Some(rest.trim_start().trim_matches('"'))
        }
        _ => Some(text.trim_matches('"')),
    }
}

impl Session {
    /// The game as a saved game's text.
    pub fn save(&self) -> String {
        Save::write(&self.world, self.seed, &self.turns)
    }

    /// Continues from a saved game's text, or says why it cannot.
    pub fn restore(&mut self, text: &str) -> Result<()> {
        let save = Save::read(&self.world, text)?;
        let (world, progress) = save.replay(&self.world)?;
        self.switch_to(world, save.seed, save.turns, progress);
        Ok(())
    }

    /// Records all further play under this name in the storage. An existing transcript is appended to.
    pub fn start_transcript(&mut self, name: &str) -> Result<()> {
        if self.storage.read(name)?.is_some_and(|old| !old.is_empty() && !old.starts_with(TRANSCRIPT_MARK)) {
            return Err(Error::refused(format!("{name} exists and is not a transcript, so choose another name")));
        }
        self.storage.append(
            name,
            &format!("{TRANSCRIPT_MARK}{}, with seed {}\n\n", words::one_line(self.world.title()), self.seed),
        )?;
        self.transcript = Some(name.into());
        Ok(())
    }

    /// Records a line and its reply. A reply line that looks like a command is indented, so that it is not replayed.
    pub(super) fn record(&mut self, line: Option<&str>) {
        if self.transcript.is_some() {
            let command = line.map(|line| format!("\n{PROMPT}{}", line.trim().replace(char::is_control, " ")));
            let reply = format!("\n{}", self.reply).replace(&format!("\n{PROMPT}"), &format!("\n {PROMPT}"));
            self.add_to_transcript(&command.map_or_else(|| reply[1..].into(), |command| command + &reply));
        }
    }

    fn add_to_transcript(&mut self, text: &str) {
        if let Some(Err(why)) = self.transcript.as_ref().map(|name| self.storage.append(name, text)) {
            self.transcript = None;
            self.tell(format!("The transcript has stopped: {why}."));
        }
    }

    pub(super) fn use_file(&mut self, control: Control, typed: &str) -> Flow {
        let stem = slug(self.world.title(), TITLE_WORDS);
        let name = match (typed.to_lowercase().as_str(), control) {
            ("" | "game", Control::Save | Control::Restore) => format!("{stem}.save"),
            ("" | "on", _) => format!("{stem}-transcript.txt"),
            _ => typed.into(),
        };
        let (verb, result) = match control {
            Control::Save => ("save", self.save_as(&name)),
            Control::Restore => ("restore", self.restore_from(&name)),
            Control::Replay => ("replay", self.replay(&name)),
            _ if typed.eq_ignore_ascii_case("off") => {
                let text = if self.transcript.take().is_some() {
                    "The transcript has ended."
                } else {
                    "No transcript is being kept."
                };
                self.tell(text);
                return Flow::Continue;
            }
            _ => {
                ("write", self.start_transcript(&name).map(|()| self.tell(format!("Keeping a transcript in {name}."))))
            }
        };
        let Err(why) = result else { return Flow::Continue };
        self.tell(format!("Cannot {verb} {name}: {why}."));
        Flow::Stop
    }

    fn save_as(&mut self, name: &str) -> Result<()> {
        if self.storage.read(name)?.is_some_and(|old| !old.is_empty() && !save::is_save(&old)) {
            return Err(Error::refused("it exists and is not a saved game, so choose another name"));
        }
        let text = self.save();
        self.storage.write(name, &text)?;
        self.tell(format!("Saved to {name}."));
        Ok(())
    }

    fn stored(&mut self, name: &str) -> Result<String> {
        self.storage.read(name)?.ok_or_else(|| Error::refused("there is no such file"))
    }

    fn restore_from(&mut self, name: &str) -> Result<()> {
        let text = self.stored(name)?;
        self.restore(&text)?;
        self.tell(format!("Restored {name}."));
        self.describe_room(true);
        self.announce_end();
        Ok(())
    }

    fn replay(&mut self, name: &str) -> Result<()> {
        if self.is_replaying {
            return Err(Error::refused("a replay cannot start another"));
        }
        let text = self.stored(name)?;
        let header = text.lines().next().filter(|line| line.starts_with(TRANSCRIPT_MARK));
        // Characters must wander as they did.
        if let Some(seed) =
            header.and_then(|line| line.rsplit(' ').next()?.parse().ok()).filter(|_| self.turns.is_empty())
        {
            self.seed = seed;
        }
        self.is_replaying = true;
        let commands = text
            .split(['\r', '\n'])
            .filter_map(|line| if header.is_some() { line.strip_prefix(PROMPT) } else { Some(line.trim()) });
        for command in commands.filter(|command| !is_comment(command)) {
            self.tell(format!("\n>> {command}"));
            self.run_line(command);
        }
        // A `quit` in the replay does not end this session.
        (self.is_replaying, self.has_quit) = (false, false);
        Ok(())
    }
}
