//! A game's folder as one text, for `export` and `build`.
//!
//! Each file follows a line `=== PATH`. Notes after a bar say how its bytes differ from its text here, so the text
//! is always plain and the files come back exactly.

use std::path::Path;

use roomwright_core::{Changes, Error, Input, Result, Source, Span, UNREADABLE};

use crate::load::{folder, relative_name};

/// How an export begins; its version follows.
pub(crate) const MARK: &str = "# roomwright adventure, version ";
const VERSION: u32 = 1;
const HEADER: &str = "=== ";
const BOM: &str = "\u{feff}";
const HEX_BYTES_A_LINE: usize = 48;
const NOTES: [&str; 4] = ["bom", "crlf", "no-final-newline", "hex"];

pub(crate) fn export(input: Input<'_>, out: &Path) -> Result<Changes> {
    let folder = folder::game_folder(input)
        .ok_or_else(|| Error::Usage("this is an export already; `build` unpacks it".into()))?;
    let mut text = format!("{MARK}{VERSION}\n");

    for path in input.files.walk(folder)? {
        let (name, bytes) = (relative_name(folder, &path), input.files.read(&path)?);
        if !is_portable(&name) {
            return Err(Error::Refused(format!("cannot export {}: rename it without | : or \\", path.display())));
        }
        // An export kept inside its own folder must not swallow its last version.
        if path.file_name() != out.file_name() || !bytes.starts_with(MARK.as_bytes()) {
            text += &section(&name, &bytes);
        }
    }
    Ok(Changes::one(out, text))
}

/// A file's header line and text.
fn section(name: &str, bytes: &[u8]) -> String {
    let (notes, body) = as_text(bytes);
    let notes = if notes.is_empty() { String::new() } else { format!(" | {}", notes.join(" ")) };
    format!("{HEADER}{name}{notes}\n{body}")
}

/// An export with other files after its opening lines.
pub(super) fn repack(export: &Source, files: &[(String, Vec<u8>)]) -> String {
    let opening = export.lines().map(|span| &export.text()[span]).take_while(|line| !line.starts_with(HEADER));
    let sections = files.iter().map(|(name, bytes)| section(name, bytes));
    opening.map(|line| format!("{line}\n")).chain(sections).collect::<String>().replace('\n', export.newline())
}

/// Whether a name stays inside its folder on every system, and fits on a header line.
fn is_portable(name: &str) -> bool {
    let is_plain = |part: &str| {
        !["", ".", ".."].contains(&part)
            && !part.contains(|character: char| "|:\\".contains(character) || character.is_control())
    };
    name.split('/').all(is_plain) && name == name.trim()
}

fn as_text(bytes: &[u8]) -> (Vec<&'static str>, String) {
    let plain = str::from_utf8(bytes).ok().and_then(|text| {
        let unmarked = text.strip_prefix(BOM).unwrap_or(text);
        let is_crlf = unmarked.contains("\r\n") && unmarked.matches("\r\n").count() == unmarked.matches('\n').count();
        let mut body = if is_crlf { unmarked.replace("\r\n", "\n") } else { unmarked.into() };
        let is_unended = !body.is_empty() && !body.ends_with('\n');
        body.extend(is_unended.then_some('\n'));
        let is_safe = !body.contains(['\r', '\0']) && !body.lines().any(|line| line.starts_with(HEADER));
        let applies = [unmarked.len() < text.len(), is_crlf, is_unended];
        is_safe.then(|| {
            (NOTES.into_iter().zip(applies).filter(|(_, applies)| *applies).map(|(note, _)| note).collect(), body)
        })
    });
    plain
        .unwrap_or_else(|| (vec!["hex"], bytes.chunks(HEX_BYTES_A_LINE).map(|line| hex::encode(line) + "\n").collect()))
}

/// Each file's name and bytes.
pub(crate) fn unpack(source: &Source) -> Result<Vec<(String, Vec<u8>)>> {
    let fault =
        |span: Span, message: String, remedy: &str| Error::from(UNREADABLE.at(source, span, message).remedy(remedy));
    let mut lines = source
        .lines()
        .map(|span| (&source.text()[span.clone()], span))
        .skip_while(|(line, _)| line.trim().is_empty())
        .peekable();
    let (first, span) = lines.next().unwrap_or_default();
    match first.trim().strip_prefix(MARK).and_then(|version| version.parse::<u32>().ok()) {
        Some(VERSION) => {}
        Some(version) => {
            return Err(fault(
                span,
                format!("this export is of version {version}, and only {VERSION} is known"),
                "update Roomwright",
            ));
        }
        None => {
            return Err(fault(
                span,
                "this is neither a game's folder nor its export".into(),
                "name the folder that holds game.json",
            ));
        }
    }
    let mut files = indexmap::IndexMap::new();
    while let Some((line, span)) = lines.next() {
        let Some(header) = line.strip_prefix(HEADER) else {
            if line.trim().is_empty() || line.starts_with('#') {
                continue;
            }
            return Err(fault(span, "this line belongs to no file".into(), "start each file with `=== PATH`"));
        };
        let (name, notes) = header.split_once('|').unwrap_or((header, ""));
        let (name, notes) = (name.trim(), notes.split_whitespace().collect::<Vec<_>>());
        if !is_portable(name) || files.contains_key(name) {
            return Err(fault(
                span,
                format!("`{name}` is repeated, or leads out of the folder"),
                "write a new path such as maps/cave.json",
            ));
        }
        if let Some(unknown) = notes.iter().find(|note| !NOTES.contains(note)) {
            return Err(fault(
                span,
                format!("unknown note `{unknown}`"),
                &roomwright_core::words::suggest(unknown, NOTES),
            ));
        }
        let body: Vec<&str> =
            std::iter::from_fn(|| lines.next_if(|(line, _)| !line.starts_with(HEADER))).map(|(line, _)| line).collect();
        let [has_bom, is_crlf, is_unended, is_hex] = NOTES.map(|note| notes.contains(&note));
        let newline = if is_crlf { "\r\n" } else { "\n" };
        let ending = if is_unended || body.is_empty() { "" } else { newline };
        let bytes = if is_hex {
            let digits: String = body.iter().map(|line| line.trim()).collect();
            hex::decode(digits)
                .map_err(|error| fault(span, format!("its bytes are not hexadecimal: {error}"), "export it again"))?
        } else {
            [if has_bom { BOM } else { "" }, &body.join(newline), ending].concat().into()
        };
        files.insert(name.to_owned(), bytes);
    }
    Ok(files.into_iter().collect())
}

pub(crate) fn build(source: &Source, out: &Path) -> Result<Changes> {
    let mut changes = Changes::new();
    unpack(source)?.into_iter().for_each(|(name, bytes)| changes.write(out.join(name), bytes));
    Ok(changes)
}
