use zerocopy::FromBytes;

use super::{BODY_ALIGNMENT, FILE_ALIGNMENT, FILLER, MARKER, NODE_BYTES, Pointer};
use crate::{
    file::error::{ParseError, reject_if},
    model::{
        BodyShape, Bzs, Layer, LayoutQuirks, MAX_NAME_BYTES, SLOT_BYTES, Section, SectionTable, Tag, body_length,
        bzs::{LAYERS, MAGIC, MAX_BYTES, MAX_SECTIONS, Trailer},
        has_long_name,
    },
};

impl Bzs {
    /// Parses a file. [`to_bytes`](Self::to_bytes) gives the same bytes back.
    pub fn read(bytes: &[u8]) -> Result<Self, ParseError> {
        reject_if!(!MAGIC.starts_with(&bytes[..bytes.len().min(4)]), 0, "a .bzs file starts with `V001`");
        reject_if!(bytes.len() < NODE_BYTES, bytes.len(), "the file ends inside its header");
        reject_if!(bytes.len() > MAX_BYTES, MAX_BYTES, "the file is over the limit of {} MiB", MAX_BYTES >> 20);
        let mut reader = Reader { bytes, parts: Vec::with_capacity(64), claimed: NODE_BYTES, layers: Vec::new() };
        let root = reader.table(0, Layer::Root)?;
        reader.layers.resize_with(LAYERS, SectionTable::default);
        let mut bzs = Self { root, layers: reader.layers, lead: Vec::new(), trailer: None };
        bzs.keep_gaps(bytes, reader.parts)?;
        Ok(bzs)
    }

    /// Stores the bytes between two parts with the first part, so that writing restores them.
    fn keep_gaps(&mut self, bytes: &[u8], mut parts: Vec<Part>) -> Result<(), ParseError> {
        let in_order = parts.is_sorted_by_key(|part| part.start);
        if !in_order {
            parts.sort_by_key(|part| (part.start, part.end));
        }
        self.lead = bytes[NODE_BYTES..parts.first().map_or(NODE_BYTES, |first| first.start)].to_vec();
        let mut end = NODE_BYTES;
        for (rank, part) in parts.iter().enumerate() {
            let next = parts.get(rank + 1);
            let limit = next.map_or(bytes.len(), |next| next.start);
            if let Some(next) = next.filter(|next| next.start < part.end) {
                return Err(overlap(next.pointer.max(part.pointer)));
            }
            end = part.end;
            if let Some(index) = part.section.filter(|_| part.unknown) {
                self.table_mut(part.layer).sections[index].body = bytes[part.start..limit].to_vec();
                end = limit;
            }
            if next.is_some() && !is_usual_padding(bytes, end, limit, BODY_ALIGNMENT) {
                self.quirks_of(part).padding = Some(bytes[end..limit].to_vec());
            }
            if !in_order {
                self.quirks_of(part).rank = Some(rank as u32);
            }
        }
        if !is_usual_padding(bytes, end, bytes.len(), FILE_ALIGNMENT) {
            let aligned = bytes.len().is_multiple_of(FILE_ALIGNMENT);
            self.trailer = Some(Trailer { bytes: bytes[end..].to_vec(), aligned });
        }
        Ok(())
    }

    fn quirks_of(&mut self, part: &Part) -> &mut LayoutQuirks {
        let table = self.table_mut(part.layer);
        part.section.map_or(&mut table.quirks, |index| &mut table.sections[index].quirks).get_or_insert_default()
    }
}

fn is_usual_padding(bytes: &[u8], start: usize, end: usize, alignment: usize) -> bool {
    end == start.next_multiple_of(alignment) && bytes[start..end].iter().all(|&byte| byte == FILLER)
}

fn overlap(pointer: usize) -> ParseError {
    ParseError::new(pointer, "this offset points into another part of the file: a cycle, or a wrong count or offset")
}

/// The bytes of one table or body.
struct Part {
    start: usize,
    end: usize,
    /// The position of the offset that points to this part.
    pointer: usize,
    layer: Layer,
    /// `None` for the table itself.
    section: Option<usize>,
    unknown: bool,
}

struct Reader<'a> {
    bytes: &'a [u8],
    parts: Vec<Part>,
    claimed: usize,
    layers: Vec<SectionTable>,
}

/// The table or body that a node or slot points to.
struct Pointee {
    count: usize,
    /// `None` for an empty table or body without a valid offset.
    start: Option<usize>,
    pointer: usize,
    quirks: Option<Box<LayoutQuirks>>,
}

impl Reader<'_> {
    /// Follows the node or slot of `size` bytes at `at`, which is known to be inside the file.
    #[inline(always)]
    fn follow(&self, at: usize, size: usize) -> Result<Pointee, ParseError> {
        let fields = at + size - SLOT_BYTES;
        let (pointer, _) = Pointer::read_from_prefix(&self.bytes[fields..]).expect("the caller checked the range");
        let (count, marker, offset) = (pointer.count.get(), pointer.marker.get(), pointer.offset.get());
        let count =
            usize::try_from(count).map_err(|_| ParseError::new(fields, format!("the count {count} is negative")))?;
        let start = at
            .checked_add_signed(offset as isize)
            .filter(|&start| (NODE_BYTES..=self.bytes.len()).contains(&start) && start.is_multiple_of(BODY_ALIGNMENT));
        let is_slot = size == SLOT_BYTES;
        let start = start.filter(|_| count > 0 || (!is_slot && offset != 0));
        if count > 0 && start.is_none() {
            return Err(self.bad_offset(at, fields + 4, offset));
        }
        let stray_offset = Some(offset).filter(|_| start.is_none() && (!is_slot || offset != 0));
        let marker = Some(marker).filter(|&marker| marker != MARKER);
        let quirks = (marker.is_some() || stray_offset.is_some())
            .then(|| Box::new(LayoutQuirks { marker, stray_offset, ..LayoutQuirks::default() }));
        Ok(Pointee { count, start, pointer: fields + 4, quirks })
    }

    #[cold]
    fn bad_offset(&self, base: usize, pointer: usize, offset: i32) -> ParseError {
        let (target, length) = (base as i64 + i64::from(offset), self.bytes.len());
        match usize::try_from(target) {
            Ok(..NODE_BYTES) => overlap(pointer),
            Ok(target) if target <= length => ParseError::new(pointer, format!("{target:#x} is not a multiple of 4")),
            _ => ParseError::new(pointer, format!("byte {target} is outside the file's {length} bytes")),
        }
    }

    /// Parts may not overlap, so they cannot add up to more than the file. That limits the work on a crafted file.
    #[inline(always)]
    fn claim(&mut self, part: Part) -> Result<(), ParseError> {
        self.claimed += part.end - part.start;
        if self.claimed > self.bytes.len() {
            return Err(overlap(part.pointer));
        }
        self.parts.push(part);
        Ok(())
    }

    #[cold]
    fn truncated(&self, what: &str, count: usize, start: usize) -> ParseError {
        let length = self.bytes.len();
        ParseError::new(start, format!("{what} of {count} entries does not fit the file, which ends at {length:#x}"))
    }

    /// Reads the table that the header or a layer's slot points to.
    #[inline(always)]
    fn table(&mut self, at: usize, layer: Layer) -> Result<SectionTable, ParseError> {
        let target = self.follow(at, if layer == Layer::Root { NODE_BYTES } else { SLOT_BYTES })?;
        let sections = target.start.map_or(Ok(Vec::new()), |start| self.sections(start, &target, layer))?;
        Ok(SectionTable { sections, quirks: target.quirks })
    }

    fn sections(&mut self, start: usize, target: &Pointee, layer: Layer) -> Result<Vec<Section>, ParseError> {
        let Pointee { count, pointer, .. } = *target;
        let end = start + count * NODE_BYTES;
        if end > self.bytes.len() {
            return Err(self.truncated("a table", count, start));
        }
        reject_if!(count > MAX_SECTIONS, start, "a table of {count} sections is over the limit of {MAX_SECTIONS}");
        self.claim(Part { start, end, pointer, layer, section: None, unknown: false })?;
        let mut sections = Vec::<Section>::with_capacity(count);
        for (index, node) in (start..end).step_by(NODE_BYTES).enumerate() {
            let tag = Tag(*self.bytes[node..].first_chunk().expect("the table is inside the file"));
            let (shape, Pointee { count, start, pointer, quirks }) = (tag.shape(), self.follow(node, NODE_BYTES)?);
            let (unknown, is_layers) = (shape == BodyShape::Unknown, shape == BodyShape::Layers);
            let is_repeat = !unknown && sections.iter().any(|earlier| earlier.tag == tag);
            reject_if!(is_repeat, node, "one table has two {tag} sections");
            reject_if!(is_layers && layer != Layer::Root, node, "a layer contains LAY: a cycle, or a wrong offset");
            reject_if!(is_layers && count != LAYERS, node + 4, "the file has {count} layers instead of {LAYERS}");
            let mut body = Vec::new();
            if let Some(start) = start {
                let length = body_length(tag, count, &self.bytes[start..]);
                let end = start + length.ok_or_else(|| self.truncated(&format!("the {tag} section"), count, start))?;
                self.claim(Part { start, end, pointer, layer, section: Some(index), unknown })?;
                let has_long_name = shape == BodyShape::Names && has_long_name(&self.bytes[start + 2 * count..end]);
                reject_if!(has_long_name, start, "a name in {tag} is longer than {MAX_NAME_BYTES} bytes");
                if is_layers {
                    self.layers.reserve_exact(LAYERS);
                    for (number, slot) in (0..).zip((start..end).step_by(SLOT_BYTES)) {
                        let table = self.table(slot, Layer::Number(number))?;
                        self.layers.push(table);
                    }
                } else {
                    body = self.bytes[start..end].to_vec();
                }
            }
            let count = if is_layers { 0 } else { count };
            sections.push(Section { tag, count, body, offset: start.unwrap_or(node), quirks });
        }
        Ok(sections)
    }
}
