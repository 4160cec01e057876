//! What an export records about the files that it came from, so that `build` can tell who changed what.
//!
//! An exported folder has the record in a file of its own. A single exported file has it under the key `source`.

use std::{
    collections::BTreeMap,
    path::{Component, MAIN_SEPARATOR, Path, PathBuf},
};

use roomwright_core::{
    Changes, Checksum, Files, Result, Source, Span, Splice,
    checksum::{Comment, mark_generated},
};

use super::{
    file_names::absolute,
    yaml::{self, YamlNode, quoted},
};

/// The name of the record in an exported folder.
pub const RECORD_NAME: &str = "export.source";
/// The key of the exported path itself.
const ROOT_KEY: &str = ".";

pub struct ExportOrigin {
    /// The exported file or folder, relative to the folder that holds the record.
    path: String,
    /// Each file and each `.bzs` in an archive, by [`key`], as it was when the export and the file last agreed.
    pub checksums: BTreeMap<String, Checksum>,
}

/// Where a record was read: its file and, in a single exported file, the span of the checksum.
pub struct RecordLocation(Source, Option<Span>);

/// The name of a file or archive member in the record.
pub fn key(root: &Path, path: &Path) -> String {
    let inside = path.strip_prefix(root).ok().filter(|inside| !inside.as_os_str().is_empty());
    inside.map_or(ROOT_KEY.into(), with_slashes)
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

impl ExportOrigin {
    /// A record without checksums for an export of `path`, to be stored in `file`.
    pub fn new(files: &Files, path: &Path, file: &Path) -> Self {
        let [path, folder] = [path, file.parent().unwrap_or(file)].map(|path| absolute(files, path));
        let shared = path.iter().zip(&folder).take_while(|(one, other)| one == other).count();
        let up = folder.components().skip(shared).map(|_| Component::ParentDir);
        let relative: PathBuf = up.chain(path.components().skip(shared)).collect();
        Self { path: key(Path::new(""), &relative), checksums: BTreeMap::new() }
    }

    /// The record of the export at `export`, if it has a record and was exported from `path`.
    pub fn read(files: &Files, export: &Path, path: &Path) -> Result<Option<(Self, RecordLocation)>> {
        let is_folder = files.is_folder(export);
        let file = if is_folder { export.join(RECORD_NAME) } else { export.into() };
        if !files.is_file(&file) {
            return Ok(None);
        }
        let source = files.text(&file)?;
        // The record of a single file is above its sections, which are slow to parse.
        let header = Source::new(&file, source.text().split("\nsections:").next().unwrap_or_default());
        let root = yaml::parse(&header).or_else(|_| yaml::parse(&source))?;
        let keys = root.map()?;
        let Some(record) = keys.read("source", YamlNode::map)? else { return Ok(None) };
        let mut origin = Self::new(files, path, &file);
        if record.require("path")?.text()? != origin.path {
            return Ok(None);
        }
        if !is_folder {
            let checksum = record.require("checksum")?;
            origin.checksums.insert(ROOT_KEY.into(), checksum.parsed()?);
            return Ok(Some((origin, RecordLocation(source.clone(), Some(checksum.span.clone())))));
        }
        keys.require_version_1()?;
        for [key, checksum] in record.require("checksums")?.pairs()? {
            if !Path::new(key.text()?).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
            {
                return Err(key.error("this path leads out of the folder"));
            }
            origin.checksums.insert(key.text()?.into(), checksum.parsed()?);
        }
        Ok(Some((origin, RecordLocation(source.clone(), None))))
    }

    /// The line that a single exported file has.
    pub fn to_line(&self) -> String {
        format!("source: {{path: {}, checksum: \"{}\"}}\n", quoted(&self.path), self.checksums[ROOT_KEY])
    }

    /// The file that an exported folder has.
    pub fn to_file(&self) -> Vec<u8> {
        let lines = self.checksums.iter().map(|(key, checksum)| format!("    {}: \"{checksum}\"\n", quoted(key)));
        let header =
            "# Where this export came from. `roomwright build` uses it to keep later changes there.\nversion: 1";
        let (path, checksums) = (quoted(&self.path), lines.collect::<String>());
        mark_generated(format!("{header}\nsource:\n  path: {path}\n  checksums:\n{checksums}"), Comment::Hash)
    }

    /// Stores the checksums where the record was read. Nothing else in an exported file changes.
    pub fn save(&self, RecordLocation(source, span): RecordLocation, changes: &mut Changes) {
        match span {
            Some(span) => changes.splice(&source, [Splice::new(span, format!("\"{}\"", self.checksums[ROOT_KEY]))]),
            None => changes.edit(source.path(), &source.bytes(), self.to_file()),
        }
    }
}
