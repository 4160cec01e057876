//! The words of a line that the player typed.

use super::referent::Referent;
use crate::model::{
    World,
    phrases::pieces,
    vocabulary::{LONGEST_PHRASE, Verb},
};

#[derive(Clone, Debug)]
pub(crate) struct Token {
    /// In lower case. A whole name has its words joined by spaces.
    pub word: String,
    /// Whether the token is a whole name, so that none of its words is grammar.
    pub is_name: bool,
    /// The thing that the player chose for this token.
    pub meaning: Option<Referent>,
    /// The end offset in the line; 0 if the player did not type the token.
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

pub(crate) fn joined<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> String {
    tokens.into_iter().map(|token| token.word.as_str()).collect::<Vec<_>>().join(" ")
}

/// The tokens of a line. Text in double quotes is one name.
pub(crate) fn tokenise(line: &str) -> Vec<Token> {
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

/// The verb of the longest phrase at the start, and how many tokens it takes.
pub(crate) fn verb_at(world: &World, tokens: &[Token]) -> Option<(Verb, usize)> {
    let longest = tokens.iter().take(LONGEST_PHRASE).take_while(|token| !token.is_name).count();
    (1..=longest).rev().find_map(|length| Some((world.vocabulary.verb(&joined(&tokens[..length]))?, length)))
}
