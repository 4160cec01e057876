use std::path::Path;

use roomwright_core::{Changes, Error, Files, Result};

use super::{MD5, Patch, Rom};

/// Where a patch goes: an IPS file, or a patched copy of the user's ROM.
#[derive(Debug)]
pub struct Target<'a> {
    out: &'a Path,
    /// `None` for an IPS file.
    base: Option<Rom>,
}

impl<'a> Target<'a> {
    /// Checks the ROM, if there is one, and that writing `out` would destroy nothing but an earlier result.
    pub fn new(files: &Files, out: &'a Path, base: Option<&Path>) -> Result<Self> {
        let name = out.display();
        let is_ips = out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ips"));
        let unmodified = base.map(|base| Rom::open_unmodified(files, base)).transpose()?;
        // By content, so that no link or other spelling of the path gets past.
        match files.is_file(out).then(|| Rom::open(files, out)) {
            Some(Ok(rom)) if rom.md5() == MD5 => Err(Error::refused(format!(
                "{name} is your unmodified ROM, which is never changed; give -o another path"
            ))),
            Some(Err(_)) if !is_ips => {
                Err(Error::refused(format!("{name} exists, and is no ROM; give -o another path")))
            }
            _ if !is_ips && unmodified.is_none() => {
                Err(Error::usage(format!("{name} does not end in .ips; for a patched ROM, name your own with --base")))
            }
            _ => Ok(Self { out, base: unmodified.filter(|_| !is_ips) }),
        }
    }

    /// The file to write.
    pub fn changes(&self, patch: &Patch) -> Changes {
        Changes::one(self.out, self.base.as_ref().map_or_else(|| patch.to_ips(), |rom| rom.patched(patch)))
    }
}
