//! A ROM file.

use std::path::{Path, PathBuf};

use md5::{Digest, Md5};
use roomwright_core::{Changes, Error, Files, Result, UNREADABLE};

use super::patch::Patch;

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
        Self::of_any_checksum(path, files.read(path)?)
    }

    fn of_any_checksum(path: &Path, bytes: Vec<u8>) -> Result<Self> {
        if [BODY_BYTES, BODY_BYTES + HEADER.len()].contains(&bytes.len()) {
            return Ok(Self { path: path.to_owned(), bytes });
        }
        let what = match bytes.len() {
            _ if bytes.starts_with(b"PK") || bytes.starts_with(b"7z") => {
                "this is an archive; the ROM must be unpacked".into()
            }
            size if size > BODY_BYTES && bytes.starts_with(&HEADER[..4]) => {
                format!("this ROM has {size} bytes; it is probably a randomized ROM, which stores its rooms elsewhere")
            }
            size => format!("this file has {size} bytes, and is not the game's ROM"),
        };
        Err(UNREADABLE.in_file(path, what).remedy(format!("start from {}", wanted())).into())
    }

    /// Takes the bytes of the unmodified US release, and refuses any other file. `path` names it in messages.
    ///
    /// ```no_run
    /// # use roomwright_zelda2::{Generator, Options, pool::Pool, rom::{Rom, patch_for}};
    /// # let bytes = Vec::new();
    /// let set = Generator::new(&Pool::built_in(), Options::default())?.generate(1)?;
    /// let playable: Vec<u8> = Rom::unmodified("zelda2.nes".as_ref(), bytes)?.patched(&patch_for(&set)?);
    /// # Ok::<(), roomwright_core::Error>(())
    /// ```
    pub fn unmodified(path: &Path, bytes: Vec<u8>) -> Result<Self> {
        let refusal =
            |found| Error::refused(format!("{} is not the expected ROM ({found}); use {}", path.display(), wanted()));
        match Self::of_any_checksum(path, bytes) {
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

    /// Its checksum, computed with the usual header in place of its own.
    pub fn md5(&self) -> String {
        hex::encode(Md5::new().chain_update(HEADER).chain_update(self.body()).finalize())
    }

    /// Its bytes from an offset on. The offset includes the header. Past the end, the result is empty.
    pub fn bytes_from(&self, offset: usize) -> &[u8] {
        offset.checked_sub(HEADER.len()).and_then(|offset| self.body().get(offset..)).unwrap_or_default()
    }

    /// A copy of its bytes with a patch applied. The copy has a header only if this ROM has one.
    pub fn patched(&self, patch: &Patch) -> Vec<u8> {
        let (mut copy, missing) = (self.bytes.clone(), BODY_BYTES + HEADER.len() - self.bytes.len());
        for (offset, bytes) in patch.runs() {
            copy[offset - missing..][..bytes.len()].copy_from_slice(&bytes);
        }
        copy
    }
}

/// The output file for a patch: an IPS file if `out` ends in `.ips`, or else a patched copy of the unmodified ROM
/// `base`.
pub fn patch_file(patch: &Patch, files: &Files, out: &Path, base: Option<&Path>) -> Result<Changes> {
    let is_ips = out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ips"));
    match base.map(|base| Rom::unmodified(base, files.read(base)?)).transpose()? {
        _ if is_ips => Ok(Changes::one(out, patch.to_ips())),
        Some(rom) => Ok(Changes::one(out, rom.patched(patch))),
        None => Err(Error::usage(format!(
            "{} does not end in .ips; to write a patched ROM, name your unmodified ROM with the option `base`",
            out.display()
        ))),
    }
}
