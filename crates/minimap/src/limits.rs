//! Limits on the size of each kind of file, and on the work that the game's data can cause.

use roomwright_core::{Result, Source, UNREADABLE};

/// A size in MiB, and what it applies to.
#[derive(Clone, Copy)]
pub(crate) struct SizeLimit(usize, &'static str);

pub(crate) const MINIMAP: SizeLimit = SizeLimit(4, "a minimap");
/// Enough for the export of any minimap.
pub(crate) const EXPORT: SizeLimit = SizeLimit(32, "an export");
pub(crate) const GAME_FILE: SizeLimit = SizeLimit(8, "a map or a script");
const SPAWNED: SizeLimit = SizeLimit(64, "what spawners, dialogs and side rooms add to the maps");

impl SizeLimit {
    pub fn bytes(self) -> usize {
        self.0 << 20
    }

    /// Refuses a file that is over the limit.
    pub fn check_size(self, source: &Source) -> Result<()> {
        self.check_bytes(source.text().len(), source)
    }

    fn check_bytes(self, bytes: usize, source: &Source) -> Result<()> {
        if bytes <= self.bytes() {
            return Ok(());
        }
        let message = format!("the size is over the limit of {} MiB for {}", self.0, self.1);
        Err(UNREADABLE.in_file(source.path(), message).remedy("check that this is the file you meant").into())
    }
}

/// Many objects can run one long dialog, and many doors can lead to one side room, so small files can expand hugely.
#[derive(Default)]
pub(crate) struct SpawnBudget(usize);

impl SpawnBudget {
    /// Counts bytes that were scanned or created for a map.
    pub fn spend(&mut self, bytes: usize, map: &Source) -> Result<()> {
        self.0 += bytes;
        SPAWNED.check_bytes(self.0, map)
    }
}
