use std::io::{self, Write};

use serde_json::{Serializer, ser::Formatter};

/// Writes a value as one line of JSON, which cannot steer a terminal.
pub fn write_json_line(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    value.serialize(&mut Serializer::with_formatter(&mut *out, AllControlsEscaped))?;
    out.write_all(b"\n")
}

/// JSON leaves the controls from U+0080 to U+009F as they are, and some terminals obey them.
struct AllControlsEscaped;

impl Formatter for AllControlsEscaped {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        if fragment.is_ascii() {
            return out.write_all(fragment.as_bytes());
        }
        fragment.chars().try_for_each(|character| match character.is_control() {
            true => write!(out, "\\u{:04x}", u32::from(character)),
            false => write!(out, "{character}"),
        })
    }
}
