//! Writes text and numbers into SVG and HTML.

use crate::words;

/// Appends text for an element or a double-quoted attribute. Characters that XML forbids become escape sequences.
pub(super) fn push_escaped(out: &mut String, text: &str) {
    if text.bytes().all(|byte| matches!(byte, b'\n' | b' '..=b'~') && !b"\"&<>".contains(&byte)) {
        return out.push_str(text);
    }
    let forbidden =
        |character: char| character.is_control() && character != '\n' || matches!(character, '\u{fffe}' | '\u{ffff}');
    html_escape::encode_double_quoted_attribute_to_string(words::spell_out(text, forbidden), out);
}

/// Appends a coordinate, to a thousandth of a unit.
pub(super) fn push_number(out: &mut String, number: f32) {
    let thousandths = (f64::from(number) * 1000.0).round() as i64;
    if thousandths < 0 {
        out.push('-');
    }
    let (whole, fraction) = (thousandths.unsigned_abs() / 1000, thousandths.unsigned_abs() % 1000);
    out.push_str(itoa::Buffer::new().format(whole));
    if fraction > 0 {
        out.push('.');
        out.push_str(itoa::Buffer::new().format(1000 + fraction)[1..].trim_end_matches('0'));
    }
}
