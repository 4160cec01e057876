//! A ROM file.

use std::path::{Path, PathBuf};

use md5::{Digest, Md5};
use roomwright_core::{Error, Files, Result, UNREADABLE};

use super::Patch;

/// The checksum of the unmodified US ROM, with the usual header.
pub const MD5: &str = "764d36fa8a2450834da5e8194281035a";

const HEADER: [u8; 16] = [0x4E, 0x45, 0x53, 0x1A, 0x08, 0x10, 0x12, 0, 0, 0, 0, 0, 0, 0, 0, 0];
const BODY_BYTES: usize = 0x40000;
const WANTED: &str = "the unmodified US release of Zelda II: The Adventure of Link";

/// A file of the size of the US ROM, with or without its header.
#[derive(Clone, Debug)]
pub struct Rom {
    path: PathBuf,
    bytes: Vec<u8>,
}

fn wanted() -> String {
    format!("{WANTED} ({} bytes with its header, MD5 {MD5})", BODY_BYTES + HEADER.len())
}

impl Rom {
    /// Reads a ROM that may have been edited.
    pub fn open(files: &Files, path: &Path) -> Result<Self> {
        let bytes = files.read(path)?;
        if [BODY_BYTES, BODY_BYTES + HEADER.len()].contains(&bytes.len()) {
            return Ok(Self { path: path.to_owned(), bytes });
        }
        let what = match bytes.len() {
            _ if bytes.starts_with(b"PK") || bytes.starts_with(b"7z") => {
                "this is an archive, and not the ROM inside it".into()
            }
            size if size > BODY_BYTES && bytes.starts_with(&HEADER[..4]) => {
                format!(
                    "this ROM has {size} bytes; the Randomizer's are enlarged like this, and keep their rooms elsewhere"
                )
            }
            size => format!("this file has {size} bytes, and is not the game's ROM"),
        };
        Err(UNREADABLE.in_file(path, what).remedy(format!("start from {}", wanted())).into())
    }

    /// Reads a ROM, and refuses any but the unmodified US release.
    pub(crate) fn open_unmodified(files: &Files, path: &Path) -> Result<Self> {
        let refusal = |found| Error::refused(format!("{} is another ROM ({found}); use {}", path.display(), wanted()));
        match Self::open(files, path) {
            Ok(rom) if rom.md5() == MD5 => Ok(rom),
            Ok(rom) => Err(refusal(format!("MD5 {}", rom.md5()))),
            Err(Error::Unreadable(findings)) => Err(refusal(findings.into_iter().map(|own| own.message).collect())),
            Err(other) => Err(other),
        }
    }

    /// Its path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    fn body(&self) -> &[u8] {
        &self.bytes[self.bytes.len() - BODY_BYTES..]
    }

    /// Its checksum with the usual header, whichever it has.
    pub fn md5(&self) -> String {
        hex::encode(Md5::new().chain_update(HEADER).chain_update(self.body()).finalize())
    }

    /// Its bytes from an offset that counts the header; none past its end.
    pub fn bytes_from(&self, offset: usize) -> &[u8] {
        offset.checked_sub(HEADER.len()).and_then(|offset| self.body().get(offset..)).unwrap_or_default()
    }

    /// A copy of its bytes with a patch made. It keeps its header, or its lack of one.
    pub fn patched(&self, patch: &Patch) -> Vec<u8> {
        let (mut copy, missing) = (self.bytes.clone(), BODY_BYTES + HEADER.len() - self.bytes.len());
        for (offset, bytes) in patch.runs() {
            copy[offset - missing..][..bytes.len()].copy_from_slice(&bytes);
        }
        copy
    }
}
