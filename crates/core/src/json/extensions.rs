//! Finds what [`json::parse`](crate::json::parse) reads and strict JSON readers refuse.

use jsonc_parser::{Scanner, tokens::Token};

use crate::{Source, Span};

/// Something that is not JSON, and has one meaning all the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extension {
    /// `// …` or `/* … */`.
    Comment,
    /// A comma before `]` or `}`.
    TrailingComma,
}

/// Every comment and trailing comma of a text that parses.
pub fn find(source: &Source) -> Vec<(Span, Extension)> {
    let mut scanner = Scanner::new(source.text(), &Default::default());
    let (mut found, mut comma) = (Vec::new(), None);
    while let Ok(Some(token)) = scanner.scan() {
        let span = scanner.token_start()..scanner.token_end();
        match token {
            Token::CommentLine(_) | Token::CommentBlock(_) => found.push((span, Extension::Comment)),
            Token::Comma => comma = Some(span),
            Token::CloseBrace | Token::CloseBracket => {
                found.extend(comma.take().map(|comma| (comma, Extension::TrailingComma)));
            }
            _ => comma = None,
        }
    }
    found
}
