//! A game's folder as one text, for `export` and `build`.
//!
//! Each file follows a line `=== PATH`. Notes after a `|` say how the file's bytes differ from its text here, so the
//! text is always plain and the files are rebuilt exactly.

use std::path::{Path, PathBuf};

use roomwright_core::{
    Changes, Error, Files, Finding, Fix, MAX_FILE_BYTES, Result, Source, Span, Splice, UNREADABLE, words,
};
use rustc_hash::FxHashMap;

use super::folder;
use crate::model::relative_name;

/// How an export begins; its version follows.
pub(crate) const MARK: &str = "# roomwright adventure, version ";
const VERSION: u32 = 1;
const HEADER: &str = "=== ";
const BOM: &str = "\u{feff}";
const HEX_BYTES_A_LINE: usize = 48;
const MAX_PATH_BYTES: usize = 1024;
const NOTES: [&str; 4] = ["bom", "crlf", "no-final-newline", "hex"];

pub(crate) fn export(files: &Files, path: &Path, out: &Path) -> Result<Changes> {
    let folder = folder::game_folder(files, path)
        .ok_or_else(|| Error::usage("this file is already an export; use `build` to unpack it"))?;
    let (mut text, mut names) = (format!("{MARK}{VERSION}\n"), Names::default());
    for path in files.walk(&folder)? {
        let (name, bytes) = (relative_name(&folder, &path), files.read(&path)?);
        // An export that is stored inside the game's folder must not include its previous version.
        if path.file_name() == out.file_name()
            && Source::decode(&path, &bytes).is_ok_and(|old| old.text().starts_with(MARK))
        {
            continue;
        }
        let refusal = |why: &str| Error::refused(format!("cannot export {}: {why}", path.display()));
        names.add(&name).map_err(|why| refusal(&format!("its path {why}; rename the file")))?;
        text += &section(&name, &bytes);
        if text.len() as u64 > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(refusal(&format!(
                "the export would pass the limit of {limit} MiB; move the file out of the folder"
            )));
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

/// Replaces the files of an export, and keeps its opening lines.
pub(crate) fn repack(export: &Source, files: &[(String, Vec<u8>)]) -> String {
    let opening = export.lines().map(|span| &export.text()[span]).take_while(|line| !line.starts_with(HEADER));
    let sections = files.iter().map(|(name, bytes)| section(name, bytes));
    opening.map(|line| format!("{line}\n")).chain(sections).collect::<String>().replace('\n', export.newline())
}

/// The paths of an export so far, in lower case, and whether each is a folder.
#[derive(Default)]
struct Names(FxHashMap<String, bool>);

impl Names {
    /// Adds a file's path, or says why some operating system could not create it.
    fn add(&mut self, name: &str) -> Result<(), &'static str> {
        if name.len() > MAX_PATH_BYTES {
            return Err("is longer than the limit of 1024 bytes");
        } else if name.split('/').any(|part| part.is_empty() || part.starts_with('.')) {
            return Err("leads out of the folder, or is hidden");
        } else if name.contains(|next: char| "|:\\".contains(next) || next.is_control()) || name != name.trim() {
            return Err("contains | : \\ or a control character, or starts or ends with a space");
        }
        let name = name.to_lowercase();
        let folders = name.match_indices('/').map(|(end, _)| (&name[..end], true));
        for (path, is_folder) in folders.chain([(name.as_str(), false)]) {
            if self.0.insert(path.into(), is_folder).is_some_and(|was_folder| !(was_folder && is_folder)) {
                return Err("is taken by another file or folder (Windows and macOS ignore letter case)");
            }
        }
        Ok(())
    }
}

/// The path and the notes of a header line.
fn header(line: &str) -> Option<(&str, &str)> {
    let rest = line.strip_prefix(HEADER)?;
    let (name, notes) = rest.split_once('|').unwrap_or((rest, ""));
    Some((name.trim(), notes))
}

fn as_text(bytes: &[u8]) -> (Vec<&'static str>, String) {
    let plain = str::from_utf8(bytes).ok().and_then(|text| {
        let unmarked = text.strip_prefix(BOM).unwrap_or(text);
        let is_crlf = unmarked.contains("\r\n") && unmarked.matches("\r\n").count() == unmarked.matches('\n').count();
        let mut body = if is_crlf { unmarked.replace("\r\n", "\n") } else { unmarked.into() };
        let lacks_final_newline = !body.is_empty() && !body.ends_with('\n');
        body.extend(lacks_final_newline.then_some('\n'));
        let is_safe = !body.contains(['\r', '\0']) && !body.lines().any(|line| line.starts_with(HEADER));
        let applies = [unmarked.len() < text.len(), is_crlf, lacks_final_newline];
        is_safe.then(|| {
            (NOTES.into_iter().zip(applies).filter(|(_, applies)| *applies).map(|(note, _)| note).collect(), body)
        })
    });
    plain
        .unwrap_or_else(|| (vec!["hex"], bytes.chunks(HEX_BYTES_A_LINE).map(|line| hex::encode(line) + "\n").collect()))
}

/// Each file's name and bytes.
pub(crate) fn unpack(source: &Source) -> Result<Vec<(String, Vec<u8>)>> {
    let unreadable =
        |span: Span, message: String, remedy: &str| Error::from(UNREADABLE.at(source, span, message).remedy(remedy));
    let mut lines = source
        .lines()
        .map(|span| (&source.text()[span.clone()], span))
        .skip_while(|(line, _)| line.trim().is_empty())
        .peekable();
    let (first, span) = lines.next().unwrap_or_default();
    match first.trim().to_lowercase().strip_prefix(MARK).and_then(|version| version.parse::<u32>().ok()) {
        Some(VERSION) => {}
        Some(version) => {
            return Err(unreadable(
                span,
                format!("this export has version {version}, but only version {VERSION} is supported"),
                "update Roomwright",
            ));
        }
        None => {
            return Err(unreadable(
                span,
                "this is neither a game's folder nor its export".into(),
                "give the folder that has game.json",
            ));
        }
    }
    let (mut files, mut names) = (Vec::new(), Names::default());
    while let Some((line, span)) = lines.next() {
        let Some((name, notes)) = header(line) else {
            if line.trim().is_empty() || line.starts_with('#') {
                continue;
            }
            return Err(unreadable(span, "this line belongs to no file".into(), "start each file with `=== PATH`"));
        };
        let notes: Vec<&str> = notes.split_whitespace().collect();
        if let Err(why) = names.add(name) {
            return Err(unreadable(span, format!("the path `{name}` {why}"), "write a path such as maps/cave.json"));
        }
        if let Some(unknown) = notes.iter().find(|note| !NOTES.contains(note)) {
            return Err(unreadable(span, format!("unknown note `{unknown}`"), &words::suggest(unknown, NOTES)));
        }
        let body: Vec<&str> =
            std::iter::from_fn(|| lines.next_if(|(line, _)| !line.starts_with(HEADER))).map(|(line, _)| line).collect();
        let [has_bom, is_crlf, lacks_final_newline, is_hex] = NOTES.map(|note| notes.contains(&note));
        let newline = if is_crlf { "\r\n" } else { "\n" };
        let ending = if lacks_final_newline || body.is_empty() { "" } else { newline };
        let bytes = if is_hex {
            let digits: String = body.iter().map(|line| line.trim()).collect();
            hex::decode(digits).map_err(|error| {
                unreadable(span, format!("invalid hexadecimal bytes: {error}"), "export the game again")
            })?
        } else {
            [if has_bom { BOM } else { "" }, &body.join(newline), ending].concat().into()
        };
        files.push((name.to_owned(), bytes));
    }
    Ok(files)
}

pub(crate) fn build(source: &Source, out: &Path) -> Result<Changes> {
    let mut changes = Changes::new();
    unpack(source)?.into_iter().for_each(|(name, bytes)| changes.create(out.join(name), bytes));
    Ok(changes)
}

/// Converts fixes of an export's inner files into fixes of the export. A file in hexadecimal gets no fixes.
pub(crate) fn move_fixes_into(export: &Source, findings: &mut [Finding]) {
    let headers = (1..)
        .zip(export.lines())
        .filter_map(|(line, span)| Some((export.path().join(header(&export.text()[span])?.0), line)));
    let header_lines: FxHashMap<PathBuf, usize> = headers.collect();
    let moved = |fix: Fix| {
        let (file, header_line) = (&fix.source, header_lines.get(fix.source.path())?);
        let offset = |at: usize| {
            let line = file.line_of(at);
            let (inner, outer) = (file.line_span(line), export.line_span(header_line + line));
            (inner.len() == outer.len()).then(|| outer.start + at - inner.start)
        };
        let splice = |splice: &Splice| {
            let span = offset(splice.span.start)?..offset(splice.span.end)?;
            (export.text().get(span.clone())? == &file.text()[splice.span.clone()])
                .then(|| Splice::new(span, &splice.text))
        };
        let splices = fix.splices.iter().map(splice).collect::<Option<_>>()?;
        Some(Fix { title: fix.title, source: export.clone(), splices })
    };
    findings.iter_mut().for_each(|finding| finding.fix = finding.fix.take().and_then(moved));
}
