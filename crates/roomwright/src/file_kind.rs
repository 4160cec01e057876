use std::path::Path;

use roomwright_core::{Error, Files, Probe, Result};

use crate::registry::recognise;

/// What a file holds, as far as it matters when another is about to take its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// The game's own form of the format with this name.
    Own(&'static str),
    /// The exported text of the format with this name.
    Export(&'static str),
    /// A picture, a patch list or anything else.
    Other,
}

impl FileKind {
    /// The kind of the file at a path, with what to call it; `Other` if it is missing or empty.
    pub(crate) fn at(files: &Files, path: &Path) -> (Self, String) {
        let probe = Probe::new(files, path).ok().filter(|probe| files.is_file(path) && !probe.bytes.is_empty());
        match probe.and_then(|probe| recognise(&probe).ok().map(|format| (format, format.is_export(&probe)))) {
            Some((format, true)) => (Self::Export(format.name()), format!("the text of {}", format.noun())),
            Some((format, false)) => (Self::Own(format.name()), format.noun().into()),
            None => (Self::Other, String::new()),
        }
    }

    /// Refuses to put a file of this kind in the place of a game's file or an export of another. That is a slip, such
    /// as naming the input twice, and would lose the file.
    pub fn require_place_at(self, files: &Files, out: &Path) -> Result<()> {
        match Self::at(files, out) {
            (old, _) if old == self || old == Self::Other => Ok(()),
            (_, noun) => Err(Error::Refused(format!(
                "{} is {noun}, and this would replace it with another kind of file; choose another name",
                out.display()
            ))),
        }
    }
}
