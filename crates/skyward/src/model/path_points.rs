//! A path is a range in one of its room's lists of points.

use std::ops::Range;

use super::{EntryAddress, Layer, SectionEntry, Tag};

/// The byte of a path that holds its flags.
const PATH_FLAGS_OFFSET: usize = 10;
const CURVED: u8 = 0x02;

impl<'a> SectionEntry<'a> {
    /// The list that a `PATH` or `SPTH` entry takes its points from, and the range of those points.
    pub(crate) fn run_of_points(&self) -> Option<(Tag, Range<usize>)> {
        let list = match self.address.tag {
            Tag::SPTH if self.bytes[PATH_FLAGS_OFFSET] & CURVED != 0 => Tag::SBPT,
            Tag::SPTH => Tag::SPNT,
            Tag::PATH if self.bytes[PATH_FLAGS_OFFSET] & CURVED != 0 => Tag::BPNT,
            Tag::PATH => Tag::PNT,
            _ => return None,
        };
        let start = self.integer("pnt_start_idx")? as usize;
        Some((list, start..start + self.integer("pnt_total_count")? as usize))
    }

    /// The points of a path, without any that are past the end of the list.
    pub fn points(&self) -> Vec<SectionEntry<'a>> {
        let Some((tag, run)) = self.run_of_points() else { return Vec::new() };
        run.map_while(|index| self.file.entry(EntryAddress { layer: Layer::Root, tag, index })).collect()
    }
}
