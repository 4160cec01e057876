//! From a text to statements and blocks.

use std::borrow::Cow;

use roomwright_core::{Source, Span};

use super::{EXPORT_WORDS, MAGIC, json_layout};

/// The first byte of the space that text copied from a web page has.
const NO_BREAK_SPACE_LEAD: u8 = 0xC2;

/// One line, without its indentation and comment.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement<'a> {
    pub text: Cow<'a, str>,
    /// Where it starts in the file.
    pub start: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    Room,
    Defaults,
    /// One line about the whole file.
    File,
}

/// A line that starts something, and the lines that belong to it.
#[derive(Clone, Debug)]
pub struct Block {
    pub kind: BlockKind,
    pub head: Span,
    pub lines: Vec<Span>,
}

/// Where a line's comment starts: at a `#` that opens the line, or that stands alone outside quotes. So `Hall #2` is a
/// name.
fn comment_start(line: &str) -> Option<usize> {
    if line.starts_with('#') || !line.contains('#') {
        return line.starts_with('#').then_some(0);
    }
    let (mut quoted, mut escaped) = (false, false);
    line.char_indices().find_map(|(at, letter)| {
        quoted ^= letter == '"' && !escaped;
        escaped = quoted && letter == '\\' && !escaped;
        let alone = || {
            line[..at].ends_with(char::is_whitespace) && line[at + 1..].chars().next().is_none_or(char::is_whitespace)
        };
        (letter == '#' && !quoted && alone()).then_some(at)
    })
}

/// The comments of a text.
pub(crate) fn comments(source: &Source) -> Vec<&str> {
    let lines = source.lines().map(|line| source.text()[line].trim());
    lines.filter_map(|line| Some(&line[comment_start(line)?..])).collect()
}

pub fn blocks(source: &Source) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    for line in source.lines() {
        let text = source.text()[line.clone()].trim_start();
        let start = line.end - text.len();
        let text = text[..comment_start(text).unwrap_or(text.len())].trim_end();
        let (span, statement) = (start..start + text.len(), Statement { text: text.into(), start });
        let kind = match blocks.last_mut() {
            _ if text.is_empty() => continue,
            _ if statement.is("room") => BlockKind::Room,
            _ if statement.is("defaults") => BlockKind::Defaults,
            Some(open)
                if open.kind != BlockKind::File
                    && !json_layout::WORDS
                        .iter()
                        .chain([&MAGIC])
                        .chain(&EXPORT_WORDS)
                        .any(|word| statement.is(word)) =>
            {
                open.lines.push(span);
                continue;
            }
            _ => BlockKind::File,
        };
        blocks.push(Block { kind, head: span, lines: Vec::new() });
    }
    blocks
}

/// A text in quotes, with JSON's escapes.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// A value as it is where that reads back, and otherwise in quotes.
pub fn bare_or_quoted(text: &str) -> String {
    let odd = |letter: char| letter.is_control() || letter == '#' || letter == '"' && !text.starts_with('[');
    let is_plain = !text.is_empty() && text.trim() == text && !text.starts_with([':', '=']) && !text.contains(odd);
    if is_plain { text.into() } else { quoted(text) }
}

/// A text in quotes, and what follows it.
pub fn split_quoted(text: &str) -> Result<(String, &str), String> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<String>();
    match values.next() {
        Some(Ok(value)) => Ok((value, text[values.byte_offset()..].trim_start())),
        _ => Err("this text is not properly quoted; close it with \", and write \\\" or \\\\ inside it".into()),
    }
}

impl Statement<'_> {
    pub fn new(text: String) -> Self {
        Self { text: text.into(), start: 0 }
    }

    pub fn span(&self) -> Span {
        self.start..self.start + self.text.len()
    }

    pub fn word(&self) -> &str {
        let end =
            self.text.bytes().position(|byte| matches!(byte, b' ' | b'\t' | b':' | b'=' | b'"' | NO_BREAK_SPACE_LEAD));
        &self.text[..end.unwrap_or(self.text.len())]
    }

    pub fn is(&self, word: &str) -> bool {
        self.word().eq_ignore_ascii_case(word)
    }

    /// What follows the first word, and any `:` or `=` after it.
    pub fn rest(&self) -> &str {
        let rest = self.text[self.word().len()..].trim_start();
        rest.strip_prefix([':', '=']).unwrap_or(rest).trim_start()
    }

    /// The rest, out of its quotes if it has them.
    pub fn value(&self) -> Result<Cow<'_, str>, String> {
        if !self.rest().starts_with('"') {
            return Ok(self.rest().into());
        }
        match split_quoted(self.rest())? {
            (value, "") => Ok(value.into()),
            (_, stray) => {
                Err(format!("`{stray}` follows the closing quote; put the whole value in one pair of quotes"))
            }
        }
    }

    /// The name and template of `room "Name" @template`.
    pub fn room_head(&self) -> Result<(String, Option<String>), String> {
        match self.rest() {
            "" => Err("the room has no name; write room \"Its name\"".into()),
            rest if !rest.starts_with('"') => Ok((rest.into(), None)),
            rest => match split_quoted(rest)? {
                (name, "") => Ok((name, None)),
                (name, template) if template.starts_with('@') => Ok((name, Some(template[1..].into()))),
                (_, stray) => Err(format!("`{stray}` follows the room's name; put it on a line of its own")),
            },
        }
    }
}
