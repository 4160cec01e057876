//! How large each kind of file may be, and how much work the game's data may ask for.

use roomwright_core::{Finding, Source, UNREADABLE};

/// A size in MiB, and what it is for.
#[derive(Clone, Copy)]
pub(crate) struct Limit(usize, &'static str);

pub(crate) const MINIMAP: Limit = Limit(4, "a minimap");
/// Enough for the export of any minimap.
pub(crate) const EXPORT: Limit = Limit(32, "an export");
pub(crate) const GAME_FILE: Limit = Limit(8, "a map or a script");
const SPAWNED: Limit = Limit(64, "what spawners, dialogs and side rooms add to the maps");

impl Limit {
    pub fn bytes(self) -> usize {
        self.0 << 20
    }

    /// Refuses a file that is larger.
    pub fn admit(self, source: &Source) -> Result<(), Box<Finding>> {
        self.admit_bytes(source.text().len(), source)
    }

    fn admit_bytes(self, bytes: usize, source: &Source) -> Result<(), Box<Finding>> {
        let Self(mebibytes, what) = self;
        if bytes <= self.bytes() {
            return Ok(());
        }
        let finding =
            UNREADABLE.in_file(source.path(), format!("this is over the limit of {mebibytes} MiB for {what}"));
        Err(finding.remedy("check that this is the file you meant").into())
    }
}

/// Many objects may run one long dialog, and many doors lead to one side room, so small files can stand for huge ones.
#[derive(Default)]
pub(crate) struct Budget(usize);

impl Budget {
    /// Counts bytes that were looked through or made for a map.
    pub fn spend(&mut self, bytes: usize, map: &Source) -> Result<(), Box<Finding>> {
        self.0 += bytes;
        SPAWNED.admit_bytes(self.0, map)
    }
}
