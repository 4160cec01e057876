//! Parses numbers, bytes and booleans, and converts names to and from Shift-JIS.

use std::borrow::Cow;

use encoding_rs::SHIFT_JIS;

/// A value that cannot be parsed, or that cannot be stored where it is to go.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ValueError(String);

impl From<String> for ValueError {
    fn from(message: String) -> Self {
        Self(message)
    }
}

impl From<ValueError> for String {
    fn from(error: ValueError) -> Self {
        error.0
    }
}

impl From<ValueError> for roomwright_core::Error {
    fn from(error: ValueError) -> Self {
        Self::refused(error.0)
    }
}

/// Marks a value given as raw bytes, for names that are not text and floats that are not numbers.
pub const RAW: &str = "hex:";

/// Decodes a name from Shift-JIS.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    SHIFT_JIS.decode_without_bom_handling(bytes).0
}

/// Encodes a name in Shift-JIS, or parses its raw bytes.
pub fn encode(text: &str) -> Result<Cow<'_, [u8]>, String> {
    if text.starts_with(RAW) {
        return parse_hex(text).map(Cow::Owned);
    }
    match SHIFT_JIS.encode(text) {
        (bytes, _, false) if !bytes.contains(&0) => Ok(bytes),
        _ => Err(format!("`{text}` cannot be written in Shift-JIS")),
    }
}

pub fn parse_hex(text: &str) -> Result<Vec<u8>, String> {
    let digits: String = text.trim().trim_start_matches(RAW).trim_start_matches("0x").split_whitespace().collect();
    hex::decode(digits).map_err(|_| format!("`{text}` is not bytes in hexadecimal, such as 00FF"))
}

/// A whole number in decimal, or in hexadecimal, octal or binary with `0x`, `0o` or `0b`.
pub fn parse_integer(text: &str) -> Result<i64, String> {
    let text = text.trim();
    let (sign, digits) = text.strip_prefix('-').map_or((1, text.strip_prefix('+').unwrap_or(text)), |rest| (-1, rest));
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &digits[2..]),
        [b'0', b'o', ..] => (8, &digits[2..]),
        [b'0', b'b', ..] => (2, &digits[2..]),
        _ => (10, digits.strip_suffix(".0").unwrap_or(digits)),
    };
    let digits = if digits.contains('_') { Cow::Owned(digits.replace('_', "")) } else { digits.into() };
    let number = u64::from_str_radix(&digits, radix).ok().and_then(|number| i64::try_from(number).ok());
    number.map(|number| sign * number).ok_or_else(|| format!("`{text}` is not a whole number, such as 22 or 0x16"))
}

pub fn parse_float(text: &str) -> Result<f32, String> {
    let number = text.trim().parse().ok().or_else(|| parse_integer(text).ok().map(|whole| whole as f32));
    number
        .filter(|number| number.is_finite())
        .ok_or_else(|| format!("`{text}` is not a number in the range of a 32-bit float"))
}

pub fn parse_boolean(text: &str) -> Result<bool, String> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "on" | "enabled" | "1" => Ok(true),
        "false" | "no" | "off" | "disabled" | "0" => Ok(false),
        _ => Err(format!("`{text}` is neither true nor false")),
    }
}
