use std::ops::Range;

use crate::model::{
    literals::ValueError,
    tag::{BodyShape, Tag},
};

/// The most entries in one section.
pub const MAX_ENTRIES: usize = i16::MAX as usize;
/// The longest name in `OBJN` or `ARCN`.
pub(crate) const MAX_NAME_BYTES: usize = 255;
/// The size of a layer's slot in the `LAY ` section.
pub(crate) const SLOT_BYTES: usize = 8;

/// How the layout of a table or a section's body differs from the layout of the game's files.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LayoutQuirks {
    /// The two bytes after the count, when they are not `FFFF`.
    pub marker: Option<u16>,
    /// The offset of an empty table or body, when it is not the usual offset.
    pub stray_offset: Option<i32>,
    /// The bytes up to the next part, when they are not the usual filler.
    pub padding: Option<Vec<u8>>,
    /// The position among the file's parts, when the parts are out of order.
    pub rank: Option<u32>,
}

/// A list of entries of one kind. In `OBJN` and `ARCN` an entry is a name.
#[derive(Clone, Debug)]
pub struct Section {
    pub(crate) tag: Tag,
    pub(crate) count: usize,
    pub(crate) body: Vec<u8>,
    /// Where the body was in the file read; 0 for a new section.
    pub(crate) offset: usize,
    pub(crate) quirks: Option<Box<LayoutQuirks>>,
}

/// Compares the content, and ignores the position and layout in the file.
impl PartialEq for Section {
    fn eq(&self, other: &Self) -> bool {
        (self.tag, self.count, &self.body) == (other.tag, other.count, &other.body)
    }
}

impl Eq for Section {}

impl Section {
    /// An empty section.
    pub fn new(tag: Tag) -> Self {
        Self { tag, count: 0, body: Vec::new(), offset: 0, quirks: None }
    }

    /// A section with this body, if the body holds exactly `count` entries.
    pub(crate) fn from_body(tag: Tag, count: usize, body: Vec<u8>) -> Option<Self> {
        let fits = count <= MAX_ENTRIES
            && (tag.shape() == BodyShape::Unknown || body_length(tag, count, &body) == Some(body.len()));
        let fits = fits && !(tag.shape() == BodyShape::Names && has_long_name(&body[2 * count..]));
        (fits && tag != Tag::LAY).then(|| Self { count, body, ..Self::new(tag) })
    }

    /// An `OBJN` or `ARCN` of these names.
    pub(crate) fn of_names(tag: Tag, names: &[&[u8]]) -> Result<Self, String> {
        let mut offset = 2 * names.len();
        let mut body = Vec::new();
        for name in names {
            if name.len() > MAX_NAME_BYTES {
                return Err(format!("a name in {tag} has at most {MAX_NAME_BYTES} bytes"));
            }
            body.extend(u16::try_from(offset).map_err(|_| format!("{tag} cannot hold so many names"))?.to_be_bytes());
            offset += name.len() + 1;
        }
        body.extend(names.iter().flat_map(|name| name.iter().chain(&[0])));
        Ok(Self { count: names.len(), body, ..Self::new(tag) })
    }

    /// An `RMPL` of these rooms, each with its list.
    pub(crate) fn of_room_lists(lists: &[(u8, Vec<u16>)]) -> Result<Self, String> {
        let too_long = |_| "RMPL cannot hold so many rooms".to_owned();
        let mut offset = 4 * lists.len();
        let mut body = Vec::new();
        for (room, values) in lists {
            let from_entry = u16::try_from(offset - body.len()).map_err(too_long)?;
            body.extend([*room, u8::try_from(values.len()).map_err(too_long)?]);
            body.extend(from_entry.to_be_bytes());
            offset += 2 * values.len();
        }
        body.extend(lists.iter().flat_map(|(_, values)| values).flat_map(|value| value.to_be_bytes()));
        Ok(Self { count: lists.len(), body, ..Self::new(Tag::RMPL) })
    }

    /// The section's tag.
    pub fn tag(&self) -> Tag {
        self.tag
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.count
    }

    /// Whether the section has no entries.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The section's bytes, without padding.
    pub fn body(&self) -> &[u8] {
        &self.body
    }

    /// Where an entry lies in the body.
    pub(crate) fn range(&self, index: usize) -> Option<Range<usize>> {
        match self.tag.shape() {
            _ if index >= self.count => None,
            BodyShape::Objects(size) | BodyShape::Records(size) => Some(index * size..(index + 1) * size),
            BodyShape::Names => {
                let start = usize::from(u16::from_be_bytes(self.body.as_chunks().0[index]));
                Some(start..start + memchr::memchr(0, &self.body[start..])?)
            }
            _ => None,
        }
    }

    /// One entry's bytes.
    pub fn entry(&self, index: usize) -> Option<&[u8]> {
        self.range(index).map(|range| &self.body[range])
    }

    /// One entry's bytes, for editing. A name cannot be changed in place.
    pub fn entry_mut(&mut self, index: usize) -> Option<&mut [u8]> {
        self.tag.entry_size().and(self.range(index)).map(|range| &mut self.body[range])
    }

    /// Each entry's bytes; nothing for `RMPL` and unknown sections.
    pub fn entries(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.count).map_while(|index| self.entry(index))
    }

    /// Each room of an `RMPL` with its list.
    pub fn room_lists(&self) -> Vec<(u8, Vec<u16>)> {
        let heads = self.body.as_chunks().0.iter().take(if self.tag == Tag::RMPL { self.count } else { 0 });
        let values = |range| self.body[range as Range<usize>].as_chunks().0.iter().copied().map(u16::from_be_bytes);
        heads.enumerate().map(|(index, head)| (head[0], values(room_list(index, head)).collect())).collect()
    }

    /// Appends an entry, which must have the section's size.
    pub fn push(&mut self, entry: &[u8]) -> Result<(), ValueError> {
        match self.tag.shape() {
            _ if self.count == MAX_ENTRIES => Err(format!("{} is full at {MAX_ENTRIES} entries", self.tag))?,
            BodyShape::Objects(size) | BodyShape::Records(size) if size == entry.len() => self.body.extend(entry),
            BodyShape::Names if !entry.contains(&0) => {
                self.body = Self::of_names(self.tag, &self.entries().chain([entry]).collect::<Vec<_>>())?.body;
            }
            _ => Err(format!("{} cannot hold this entry", self.tag))?,
        }
        self.count += 1;
        Ok(())
    }

    /// Moves the last entry, which must have a fixed size, to an earlier index.
    pub(crate) fn move_last_to(&mut self, index: usize) {
        let Some(range) = self.range(index) else { return };
        self.body[range.start..].rotate_right(range.len());
    }

    /// Removes an entry. Later entries move up.
    pub fn remove(&mut self, index: usize) -> Option<Vec<u8>> {
        let range = self.range(index)?;
        let entry = self.body[range.clone()].to_vec();
        if self.tag.shape() == BodyShape::Names {
            let mut names: Vec<&[u8]> = self.entries().collect();
            names.remove(index);
            self.body = Self::of_names(self.tag, &names).ok()?.body;
        } else {
            self.body.drain(range);
        }
        self.count -= 1;
        Some(entry)
    }

    /// Replaces the entries with those of another section.
    pub(crate) fn replace_entries(&mut self, other: &Self) {
        (self.count, self.body) = (other.count, other.body.clone());
    }
}

/// Whether one of the names after a list's offsets is over the limit.
pub(crate) fn has_long_name(names: &[u8]) -> bool {
    names.len() > MAX_NAME_BYTES && names.split(|&byte| byte == 0).any(|name| name.len() > MAX_NAME_BYTES)
}

fn room_list(index: usize, &[_, length, high, low]: &[u8; 4]) -> Range<usize> {
    let start = 4 * index + usize::from(u16::from_be_bytes([high, low]));
    if length == 0 { 0..0 } else { start..start + 2 * usize::from(length) }
}

/// The length of the body that `rest` starts with, or `None` if `rest` is too short. The file stores no length.
#[inline]
pub(crate) fn body_length(tag: Tag, count: usize, rest: &[u8]) -> Option<usize> {
    let length = match tag.shape() {
        BodyShape::Objects(size) | BodyShape::Records(size) => count * size,
        BodyShape::Layers => count * SLOT_BYTES,
        BodyShape::Names if count > 0 => {
            let offsets = rest.as_chunks().0.get(..count)?.iter().map(|&pair| usize::from(u16::from_be_bytes(pair)));
            let (first, last) = offsets.fold((usize::MAX, 0), |(first, last), at| (first.min(at), last.max(at)));
            last + rest.get(last..).filter(|_| first >= 2 * count)?.iter().position(|&byte| byte == 0)? + 1
        }
        BodyShape::RoomLists => {
            let ends = rest.as_chunks().0.get(..count)?.iter().enumerate().map(|(at, head)| room_list(at, head).end);
            ends.fold(4 * count, usize::max)
        }
        BodyShape::Names | BodyShape::Unknown => 0,
    };
    (length <= rest.len()).then_some(length)
}
