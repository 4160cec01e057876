//! A path is a run of one of its room's lists of points.

use std::ops::Range;

use crate::{
    Entry,
    bzs::{Layer, Tag},
};

/// The byte of a path that holds its flags.
pub(crate) const FLAGS_OFFSET: usize = 10;
const CURVED: u8 = 0x02;

impl<'a> Entry<'a> {
    /// The list that a `PATH` or `SPTH` entry takes its points from, and which of them.
    pub(crate) fn run_of_points(&self) -> Option<(Tag, Range<usize>)> {
        let list = match self.address.tag {
            Tag::SPTH => Tag::SPNT,
            Tag::PATH if self.bytes[FLAGS_OFFSET] & CURVED != 0 => Tag::BPNT,
            Tag::PATH => Tag::PNT,
            _ => return None,
        };
        let start = self.integer("pnt_start_idx")? as usize;
        Some((list, start..start + self.integer("pnt_total_count")? as usize))
    }

    /// The points of a path, as far as they exist.
    pub fn points(&self) -> Vec<Entry<'a>> {
        let Some((tag, run)) = self.run_of_points() else { return Vec::new() };
        run.map_while(|index| self.file.entry(crate::Address { layer: Layer::Root, tag, index })).collect()
    }
}
