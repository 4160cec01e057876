//! Splits what the player typed, and the game's names, into words in the same way.

use super::nouns::Thing;

const MARKS: [char; 5] = [',', '.', ';', '!', '?'];

#[derive(Clone, Debug)]
pub(super) struct Token {
    /// In lower case. A whole name has its words joined by spaces.
    pub word: String,
    /// Whether it is a whole name, so that nothing in it is grammar.
    pub is_name: bool,
    /// What the player has said that it means.
    pub meaning: Option<Thing>,
    /// Where it ends in the line; 0 if the player did not type it.
    pub end: usize,
}

impl Token {
    pub fn word(word: &str) -> Self {
        Self { word: word.into(), is_name: false, meaning: None, end: 0 }
    }

    pub fn is(&self, words: &[&str]) -> bool {
        !self.is_name && words.contains(&self.word.as_str())
    }
}

/// A control character cannot be typed, so in a name it only parts words.
fn is_gap(character: char) -> bool {
    character.is_whitespace() || character.is_control()
}

/// Words and punctuation marks, each with where it ends.
fn pieces(text: &str) -> impl Iterator<Item = (String, usize)> {
    let is_mark = |character: char| MARKS.contains(&character) || character == '"';
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_gap);
        let first = rest.chars().next()?;
        let word_length = || rest.find(|next: char| is_gap(next) || is_mark(next)).unwrap_or(rest.len());
        let (piece, after) = rest.split_at(if is_mark(first) { 1 } else { word_length() });
        rest = after;
        Some((piece.to_lowercase(), text.len() - rest.len()))
    })
}

/// A name or phrase in the form in which it is compared.
pub(super) fn normal(text: &str) -> String {
    pieces(&typable(text)).map(|(piece, _)| piece).collect::<Vec<_>>().join(" ")
}

/// A name as it can be typed. Double quotes mark a whole name, so one with no word in it is called "quote".
pub(super) fn typable(name: &str) -> String {
    let words: Vec<&str> =
        name.split(|next: char| is_gap(next) || next == '"').filter(|word| !word.is_empty()).collect();
    if words.is_empty() && !name.trim().is_empty() { "quote".into() } else { words.join(" ") }
}

pub(super) fn joined<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> String {
    tokens.into_iter().map(|token| token.word.as_str()).collect::<Vec<_>>().join(" ")
}

/// The tokens of a line. What stands in double quotes is one name.
pub(super) fn tokenise(line: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut pieces = pieces(line);
    while let Some((word, end)) = pieces.next() {
        if word == "\"" {
            let quoted: Vec<_> =
                pieces.by_ref().take_while(|(piece, _)| piece != "\"").map(|(piece, _)| piece).collect();
            tokens.push(Token { word: quoted.join(" "), is_name: true, meaning: None, end });
        } else {
            tokens.push(Token { word, is_name: false, meaning: None, end });
        }
    }
    tokens
}
