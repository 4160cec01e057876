use zerocopy::IntoBytes;

use super::{BODY_ALIGNMENT, FILE_ALIGNMENT, FILLER, MARKER, NODE_BYTES, Pointer};
use crate::{
    file::error::ParseError,
    model::{
        Bzs, LayoutQuirks, SLOT_BYTES, SectionTable, Tag,
        bzs::{LAYERS, MAGIC},
    },
};

impl Bzs {
    /// The file's bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut parts = Vec::with_capacity(64);
        self.collect(&self.root, (None, 0), &mut parts);

        let mut order: Vec<usize> = (0..parts.len()).collect();
        order.sort_by_key(|&index| parts[index].rank);
        let size: usize = parts.iter().map(|part| part.length() + BODY_ALIGNMENT).sum();
        let mut bytes = Vec::with_capacity(NODE_BYTES + size + FILE_ALIGNMENT);
        bytes.extend(MAGIC.iter().chain(&[0; SLOT_BYTES]).chain(&self.lead));
        let mut padding: &[u8] = &[];
        for index in order {
            let part = &mut parts[index];
            bytes.extend_from_slice(padding);
            pad(&mut bytes, BODY_ALIGNMENT);
            part.start = bytes.len();
            match part.content {
                Content::Nodes(table) => table.sections.iter().for_each(|section| {
                    let count = if section.tag == Tag::LAY { LAYERS } else { section.count };
                    bytes.extend_from_slice(&section.tag.0);
                    bytes.extend_from_slice(pointer(count, section.quirks.as_deref()).as_bytes());
                }),
                Content::Slots => self.layers.iter().for_each(|layer| {
                    bytes.extend_from_slice(pointer(layer.sections.len(), layer.quirks.as_deref()).as_bytes());
                }),
                Content::Body(body) => bytes.extend_from_slice(body),
            }
            padding = part.quirks.and_then(|quirks| quirks.padding.as_deref()).unwrap_or_default();
        }
        // The padding between two parts is kept even if the second part was removed.
        bytes.extend_from_slice(padding);
        bytes.extend(self.trailer.iter().flat_map(|trailer| &trailer.bytes));
        if self.trailer.as_ref().is_none_or(|trailer| trailer.aligned) {
            pad(&mut bytes, FILE_ALIGNMENT);
        }

        let header = pointer(self.root.sections.len(), self.root.quirks.as_deref());
        bytes[MAGIC.len()..NODE_BYTES].copy_from_slice(header.as_bytes());
        for part in &parts {
            let (parent, position) = (part.referrer.0.map(|parent| &parts[parent]), part.referrer.1);
            let size = if let Some(Part { content: Content::Slots, .. }) = parent { SLOT_BYTES } else { NODE_BYTES };
            let base = parent.map_or(0, |parent| parent.start) + position * size;
            bytes[base + size - 4..base + size].copy_from_slice(&(part.start as i32 - base as i32).to_be_bytes());
        }
        bytes
    }

    /// Writes the file and parses it again. Fails if edits made it exceed a limit or gave it an unreadable layout.
    pub(crate) fn round_trip(&self) -> Result<(Vec<u8>, Self), ParseError> {
        let bytes = self.to_bytes();
        Self::read(&bytes).map(|parsed| (bytes, parsed))
    }

    /// Lists a table and all that it points to, in the order of the game's files.
    fn collect<'a>(&'a self, table: &'a SectionTable, referrer: Referrer, parts: &mut Vec<Part<'a>>) {
        let Some(own) = add(parts, Content::Nodes(table), table.quirks.as_deref(), referrer) else { return };
        for (position, section) in table.sections.iter().enumerate() {
            let quirks = section.quirks.as_deref();
            if section.tag == Tag::LAY {
                let slots = add(parts, Content::Slots, quirks, (Some(own), position));
                let filled = self.layers.iter().enumerate().filter(|(_, layer)| !layer.sections.is_empty());
                filled.for_each(|(number, layer)| self.collect(layer, (slots, number), parts));
            } else {
                add(parts, Content::Body(&section.body), quirks, (Some(own), position));
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Content<'a> {
    Nodes(&'a SectionTable),
    Slots,
    Body(&'a [u8]),
}

/// What points to a part: the index of another part (`None` for the header), and of a node or slot in that part.
type Referrer = (Option<usize>, usize);

struct Part<'a> {
    content: Content<'a>,
    quirks: Option<&'a LayoutQuirks>,
    referrer: Referrer,
    rank: u32,
    start: usize,
}

impl Part<'_> {
    fn length(&self) -> usize {
        match self.content {
            Content::Nodes(table) => table.sections.len() * NODE_BYTES,
            Content::Slots => LAYERS * SLOT_BYTES,
            Content::Body(body) => body.len(),
        }
    }
}

/// Adds a part and returns its index, unless it is empty and keeps a stray offset.
fn add<'a>(
    parts: &mut Vec<Part<'a>>,
    content: Content<'a>,
    quirks: Option<&'a LayoutQuirks>,
    referrer: Referrer,
) -> Option<usize> {
    // A new part is written directly after the previous part.
    let rank = quirks.and_then(|quirks| quirks.rank).unwrap_or(parts.last().map_or(0, |last| last.rank));
    let part = Part { content, quirks, referrer, rank, start: 0 };
    if quirks.is_some_and(|quirks| quirks.stray_offset.is_some()) && part.length() == 0 {
        return None;
    }
    parts.push(part);
    Some(parts.len() - 1)
}

fn pointer(count: usize, quirks: Option<&LayoutQuirks>) -> Pointer {
    Pointer {
        count: (count as i16).into(),
        marker: quirks.and_then(|quirks| quirks.marker).unwrap_or(MARKER).into(),
        offset: quirks.and_then(|quirks| quirks.stray_offset).unwrap_or(0).into(),
    }
}

fn pad(bytes: &mut Vec<u8>, alignment: usize) {
    bytes.resize(bytes.len().next_multiple_of(alignment), FILLER);
}
