use super::CodeChange;

/// Bytes to be written at offsets of the ROM, header included.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Patch {
    /// Each write's offset and length.
    writes: Vec<(usize, usize)>,
    bytes: Vec<u8>,
    code_changes: Vec<CodeChange>,
}

impl Patch {
    pub(super) fn write(&mut self, offset: usize, bytes: &[u8]) {
        self.writes.push((offset, bytes.len()));
        self.bytes.extend(bytes);
    }

    /// Adds a change to the game's code, unless the patch has it already.
    pub(super) fn change_code(&mut self, change: CodeChange) {
        if let Err(place) = self.code_changes.binary_search(&change) {
            self.code_changes.insert(place, change);
            change.pieces().for_each(|(offset, bytes)| self.write(offset, &bytes));
        }
    }

    /// The changes that it makes to the game's code.
    pub fn code_changes(&self) -> &[CodeChange] {
        &self.code_changes
    }

    /// Each run of neighbouring bytes with its offset, in order.
    pub fn runs(&self) -> Vec<(usize, Vec<u8>)> {
        let mut rest = self.bytes.as_slice();
        let mut writes: Vec<(usize, &[u8])> =
            self.writes.iter().filter_map(|&(offset, length)| Some((offset, rest.split_off(..length)?))).collect();
        writes.sort_by_key(|(offset, _)| *offset);
        let mut runs: Vec<(usize, Vec<u8>)> = Vec::new();
        for (offset, bytes) in writes {
            match runs.last_mut() {
                Some((start, run)) if *start + run.len() == offset => run.extend(bytes),
                _ => runs.push((offset, bytes.to_vec())),
            }
        }
        runs
    }

    /// How many bytes it writes.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// The patch as an IPS file, for a ROM with its header.
    pub fn to_ips(&self) -> Vec<u8> {
        let mut ips = b"PATCH".to_vec();
        // No run comes near the format's limits: offsets below 16 MiB, and lengths below 64 KiB.
        for (offset, bytes) in self.runs() {
            ips.extend(&(offset as u32).to_be_bytes()[1..]);
            ips.extend((bytes.len() as u16).to_be_bytes());
            ips.extend(bytes);
        }
        ips.extend(b"EOF");
        ips
    }
}
