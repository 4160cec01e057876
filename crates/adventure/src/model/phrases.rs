//! Splits typed text and the names of a game into words in the same way, so that they can be compared.

const MARKS: [char; 5] = [',', '.', ';', '!', '?'];

/// A control character cannot be typed, so in a name it only separates words.
fn is_gap(character: char) -> bool {
    character.is_whitespace() || character.is_control()
}

/// Words and punctuation marks, each with its end offset.
pub(crate) fn pieces(text: &str) -> impl Iterator<Item = (String, usize)> {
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

/// Normalises a name or phrase for comparison.
pub(crate) fn normal(text: &str) -> String {
    pieces(&typable(text)).map(|(piece, _)| piece).collect::<Vec<_>>().join(" ")
}

/// A name as it can be typed, without double quotes. A name that has nothing else is typed as "quote".
pub(crate) fn typable(name: &str) -> String {
    let words: Vec<&str> =
        name.split(|next: char| is_gap(next) || next == '"').filter(|word| !word.is_empty()).collect();
    if words.is_empty() && !name.trim().is_empty() { "quote".into() } else { words.join(" ") }
}

/// Normalises words that are said aloud, in which punctuation makes no difference.
pub(crate) fn spoken(text: &str) -> String {
    let words = pieces(text).map(|(piece, _)| piece.trim_matches('\'').to_owned());
    words.filter(|word| word.contains(char::is_alphanumeric)).collect::<Vec<_>>().join(" ")
}
