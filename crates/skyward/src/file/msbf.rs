//! The binary layout of an event script: a header, the section `FLW3` with the nodes, and `FEN1` with the labels.

use zerocopy::{
    FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout,
    big_endian::{U16, U32},
};

use super::error::{ParseError, reject_if};
use crate::model::script::{NO_NODE, Script, ScriptNode};

/// The signature, and the mark of big-endian numbers.
pub const MAGIC: [u8; 10] = *b"MsgFlwBn\xFE\xFF";
/// The game's largest script has 18 kB.
pub const MAX_BYTES: usize = 2 << 20;
const MAX_LABELS: usize = 8192;
/// The number of buckets in the game's tables of labels, and the multiplier of their hash.
const BUCKETS: u32 = 19;
const HASH_FACTOR: u32 = 0x492;
const ALIGNMENT: usize = 16;

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Header {
    magic: [u8; 10],
    version: U32,
    sections: U16,
    unused: U16,
    file_size: U32,
    padding: [u8; 10],
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct SectionHeader {
    tag: [u8; 4],
    size: U32,
    padding: [u8; 8],
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct FlowHeader {
    nodes: U16,
    targets: U16,
    padding: [u8; 12],
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct StoredNode {
    kind: u8,
    unused: [u8; 3],
    argument: [U16; 2],
    next: U16,
    command: U16,
    target_count: U16,
    first_target: U16,
}

const _: () = assert!(size_of::<Header>() == 32 && size_of::<StoredNode>() == 16);

/// The offset of a node in a file that starts with its nodes, as all of the game's scripts do.
pub fn node_offset(node: usize) -> usize {
    size_of::<Header>() + size_of::<SectionHeader>() + size_of::<FlowHeader>() + node * size_of::<StoredNode>()
}

/// Reads values one after the other. `bytes` starts where the file starts, so that errors have the file's offsets.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Cursor<'a> {
    fn many<T: FromBytes + Immutable>(&mut self, count: usize, what: &str) -> Result<&'a [T], ParseError> {
        let rest = self.bytes.get(self.at..).unwrap_or_default();
        let (values, _) = <[T]>::ref_from_prefix_with_elems(rest, count)
            .map_err(|_| ParseError::new(self.at.min(self.bytes.len()), format!("the data ends inside {what}")))?;
        self.at += size_of_val(values);
        Ok(values)
    }

    fn one<T: FromBytes + Immutable>(&mut self, what: &str) -> Result<&'a T, ParseError> {
        self.many(1, what).map(|values| &values[0])
    }
}

impl Script {
    /// Parses an `.msbf` file. A reference to a node that does not exist is an error.
    pub fn read(bytes: &[u8]) -> Result<Self, ParseError> {
        reject_if!(bytes.len() > MAX_BYTES, MAX_BYTES, "an event script has at most {} MiB", MAX_BYTES >> 20);
        reject_if!(!bytes.starts_with(&MAGIC), 0, "an event script starts with `MsgFlwBn` and the bytes FE FF");
        let (mut file, mut flow, mut labels) = (Cursor { bytes, at: 0 }, None, None);
        for _ in 0..file.one::<Header>("the header")?.sections.get() {
            let section: &SectionHeader = file.one("a section's header")?;
            let start = file.at;
            file.many::<u8>(section.size.get() as usize, "a section")?;
            let body = Some(Cursor { bytes: &bytes[..file.at], at: start });
            match &section.tag {
                b"FLW3" => flow = body,
                b"FEN1" => labels = body,
                _ => {}
            }
            file.at = file.at.next_multiple_of(ALIGNMENT);
        }
        let missing = || ParseError::new(size_of::<Header>(), "the script lacks its section FLW3 or FEN1");
        let (flow, labels) = flow.zip(labels).ok_or_else(missing)?;
        let script = read_nodes(flow)?;
        Ok(Self { labels: read_labels(labels, script.nodes.len())?, ..script })
    }

    /// The bytes of an `.msbf` file with this content.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (nodes, targets) = ((self.nodes.len() as u16).into(), (self.targets.len() as u16).into());
        let mut flow = FlowHeader { nodes, targets, padding: [0; 12] }.as_bytes().to_vec();
        for node in &self.nodes {
            let [next, command, target_count, first_target] =
                [node.next, node.command, node.target_count, node.first_target].map(U16::new);
            let (kind, argument) = (node.kind, node.argument.map(U16::new));
            flow.extend(
                StoredNode { kind, unused: [0; 3], argument, next, command, target_count, first_target }.as_bytes(),
            );
        }
        flow.extend(self.targets.iter().flat_map(|target| target.to_be_bytes()));

        let mut sections = Vec::new();
        for (tag, body) in [(*b"FLW3", flow), (*b"FEN1", self.table_of_labels())] {
            sections.extend(SectionHeader { tag, size: (body.len() as u32).into(), padding: [0; 8] }.as_bytes());
            sections.extend(body);
            sections.resize(sections.len().next_multiple_of(ALIGNMENT), 0xAB);
        }
        let file_size = ((size_of::<Header>() + sections.len()) as u32).into();
        let header = Header { magic: MAGIC, version: 3.into(), sections: 2.into(), file_size, ..Header::new_zeroed() };
        [header.as_bytes(), &sections].concat()
    }

    fn table_of_labels(&self) -> Vec<u8> {
        let hash = |name: &str| {
            name.bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(HASH_FACTOR).wrapping_add(byte.into()))
        };
        let (mut table, mut entries) = (BUCKETS.to_be_bytes().to_vec(), Vec::new());
        for bucket in 0..BUCKETS {
            let labels: Vec<_> = self.labels.iter().filter(|(name, _)| hash(name) % BUCKETS == bucket).collect();
            table.extend([labels.len() as u32, 4 + 8 * BUCKETS + entries.len() as u32].map(U32::new).as_bytes());
            for (name, node) in labels {
                entries.extend([&[name.len() as u8], name.as_bytes(), &u32::from(*node).to_be_bytes()].concat());
            }
        }
        [table, entries].concat()
    }
}

fn read_nodes(mut body: Cursor) -> Result<Script, ParseError> {
    let header: &FlowHeader = body.one("the section FLW3")?;
    let start = body.at;
    let nodes = body.many::<StoredNode>(header.nodes.get().into(), "the nodes")?.iter().map(|node| ScriptNode {
        kind: node.kind,
        argument: node.argument.map(U16::get),
        next: node.next.get(),
        command: node.command.get(),
        target_count: node.target_count.get(),
        first_target: node.first_target.get(),
    });
    let targets_start = body.at;
    let targets = body.many::<U16>(header.targets.get().into(), "the targets")?.iter().map(|target| target.get());
    let script = Script { nodes: nodes.collect(), targets: targets.collect(), labels: Vec::new() };

    let is_missing = |node: u16| node != NO_NODE && usize::from(node) >= script.nodes.len();
    for (index, &target) in script.targets.iter().enumerate() {
        reject_if!(is_missing(target), targets_start + 2 * index, "a branch leads to node {target}, which is missing");
    }
    for (index, node) in script.nodes.iter().enumerate() {
        let is_broken = match node.kind {
            ScriptNode::BRANCH => script.successors(node).len() != usize::from(node.target_count),
            _ => is_missing(node.next),
        };
        reject_if!(is_broken, start + index * size_of::<StoredNode>(), "node {index} leads out of the script");
    }
    Ok(script)
}

fn read_labels(mut body: Cursor, node_count: usize) -> Result<Vec<(String, u16)>, ParseError> {
    let (start, mut labels) = (body.at, Vec::new());
    let buckets = body.one::<U32>("the section FEN1")?.get() as usize;
    for [count, offset] in body.many::<[U32; 2]>(buckets, "the table of labels")? {
        let mut bucket = Cursor { at: start.saturating_add(offset.get() as usize), ..body };
        for _ in 0..count.get() {
            let length = *bucket.one::<u8>("a label")?;
            let (at, name) = (bucket.at, bucket.many::<u8>(length.into(), "a label")?);
            let node = bucket.one::<U32>("a label")?.get();
            reject_if!(labels.len() == MAX_LABELS, at, "the script has more than {MAX_LABELS} labels, the limit");
            let name = str::from_utf8(name).map_err(|_| ParseError::new(at, "a label is not text"))?;
            reject_if!(node as usize >= node_count, at, "a label starts at node {node}, which is missing");
            labels.push((name.to_owned(), node as u16));
        }
    }
    labels.sort_unstable();
    Ok(labels)
}
