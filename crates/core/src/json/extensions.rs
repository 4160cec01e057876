//! Finds what [`json::parse`](crate::json::parse) reads and strict JSON readers refuse.

use jsonc_parser::{Scanner, tokens::Token};

use crate::{Source, Span};

/// Something that is not JSON, but has only one possible meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extension {
    /// `// …` or `/* … */`.
    Comment,
    /// A comma before `]` or `}`.
    TrailingComma,
    /// A white space character that JSON does not have, such as a no-break space copied from a web page.
    UnusualSpace,
}

/// Every extension in a text that parses.
pub fn find(source: &Source) -> Vec<(Span, Extension)> {
    let text = source.text();
    let mut scanner = Scanner::new(text, &Default::default());
    let (mut found, mut comma, mut gap_start) = (Vec::new(), None, 0);
    loop {
        let token = scanner.scan().ok().flatten();
        let span = token.as_ref().map_or(text.len()..text.len(), |_| scanner.token_start()..scanner.token_end());
        let spaces = text[gap_start..span.start].match_indices(|space| !matches!(space, ' ' | '\t' | '\r' | '\n'));
        found.extend(spaces.map(|(at, space)| (gap_start + at..gap_start + at + space.len(), Extension::UnusualSpace)));
        gap_start = span.end;
        let Some(token) = token else { return found };
        match token {
            Token::CommentLine(_) | Token::CommentBlock(_) => found.push((span, Extension::Comment)),
            Token::Comma => comma = Some(span),
            Token::CloseBrace | Token::CloseBracket => {
                found.extend(comma.take().map(|comma| (comma, Extension::TrailingComma)));
            }
            _ => comma = None,
        }
    }
}
