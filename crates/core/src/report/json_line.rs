use std::io::{self, Write};

use serde::Serialize;

/// Appends a value as one line of JSON, which cannot steer a terminal.
///
/// # Panics
///
/// If the value has a map whose keys cannot be text.
pub fn push_json_line(out: &mut Vec<u8>, value: &impl Serialize) {
    let start = out.len();
    serde_json::to_writer(&mut *out, value).expect("the value has a form in JSON");
    // JSON leaves the controls from U+0080 to U+009F as they are, and some terminals obey them.
    if memchr::memchr(0xC2, &out[start..]).is_some() {
        for character in String::from_utf8_lossy(&out.split_off(start)).chars() {
            match character.is_control() {
                true => out.extend(format!("\\u{:04x}", u32::from(character)).bytes()),
                false => out.extend(character.encode_utf8(&mut [0; 4]).bytes()),
            }
        }
    }
    out.push(b'\n');
}

/// Writes what [`push_json_line`] appends.
pub fn write_json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let mut line = Vec::with_capacity(1 << 10);
    push_json_line(&mut line, value);
    out.write_all(&line)
}
