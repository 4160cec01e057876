//! U8, the game's archive format: a table of folders and files in depth-first order, their names, then their data.

use std::borrow::Cow;

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, big_endian::U32};

use super::error::{ParseError, reject_if};

/// The first bytes of an archive.
pub const MAGIC: [u8; 4] = [0x55, 0xAA, 0x38, 0x2D];
/// How deep folders may nest.
pub const MAX_DEPTH: usize = 32;
/// The most files and folders in one archive.
pub const MAX_MEMBERS: usize = 16_384;
pub(crate) const MAX_NAME_BYTES: usize = 255;
/// Members may share their data, but only up to this factor, so that a small archive cannot expand to a huge size.
const MAX_SHARING: usize = 8;
const ALIGNMENT: usize = 32;

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Header {
    magic: [u8; 4],
    nodes_offset: U32,
    nodes_and_names_size: U32,
    data_offset: U32,
    reserved: [u8; 16],
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct MemberNode {
    /// 1 for a folder in the high byte, and the name's offset in the rest.
    kind_and_name: U32,
    offset_or_parent: U32,
    size_or_end: U32,
}

const _: () = assert!(size_of::<Header>() == 32 && size_of::<MemberNode>() == 12);

#[derive(Clone, Debug)]
struct Member<'a> {
    name: Cow<'a, [u8]>,
    /// With `/` between its parts, and without the folders named `.` that some tools add.
    path: String,
    depth: usize,
    /// `None` for a folder.
    data: Option<Cow<'a, [u8]>>,
}

/// An archive, borrowing the bytes that it was read from.
///
/// ```
/// use roomwright_skyward::Archive;
///
/// let mut archive = Archive::new();
/// archive.put("dat/note.txt", b"hello".to_vec());
/// let bytes = archive.to_bytes();
/// assert_eq!(Archive::read(&bytes).unwrap().get("dat/note.txt"), Some(&b"hello"[..]));
/// ```
#[derive(Clone, Debug)]
pub struct Archive<'a> {
    /// The root comes first.
    members: Vec<Member<'a>>,
    reserved: [u8; 16],
    /// The bytes read and each member's offset in them, for as long as everything still fits that layout.
    layout: Option<(&'a [u8], Vec<usize>)>,
}

impl Default for Archive<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Archive<'a> {
    /// An empty archive.
    pub fn new() -> Self {
        let root = Member { name: Cow::Borrowed(b""), path: String::new(), depth: 0, data: None };
        Self { members: vec![root], reserved: [0; 16], layout: None }
    }

    /// Parses an archive. A member name that could escape its folder, such as `..`, is an error.
    pub fn read(bytes: &'a [u8]) -> Result<Self, ParseError> {
        reject_if!(!MAGIC.starts_with(&bytes[..bytes.len().min(4)]), 0, "a U8 archive starts with 55 AA 38 2D");
        let (header, _) = Header::ref_from_prefix(bytes)
            .map_err(|_| ParseError::new(bytes.len(), "the archive ends inside its header"))?;
        let start = header.nodes_offset.get() as usize;
        let table = bytes.get(start..).filter(|_| start >= size_of::<Header>()).unwrap_or_default();
        let (root, _) = MemberNode::ref_from_prefix(table)
            .map_err(|_| ParseError::new(4, "the table of members lies outside the archive"))?;
        let count = root.size_or_end.get() as usize;
        let nodes = <[MemberNode]>::ref_from_prefix_with_elems(table, count).ok().filter(|_| count > 0);
        let (nodes, names) = nodes.ok_or_else(|| {
            ParseError::new(start + 8, format!("a table of {count} members does not fit the archive"))
        })?;
        reject_if!(count > MAX_MEMBERS, start + 8, "{count} members are over the limit of {MAX_MEMBERS}");

        let mut archive = Self { reserved: header.reserved, ..Self::new() };
        let (mut offsets, mut total) = (vec![0], 0);
        // Each open folder's index and end.
        let mut open = vec![(0, count)];
        let mut paths = rustc_hash::FxHashSet::default();
        for (index, node) in nodes.iter().enumerate().skip(1) {
            let at = start + index * size_of::<MemberNode>();
            open.retain(|&(_, end)| end > index);
            let (depth, (parent, parent_end)) = (open.len(), open[open.len() - 1]);
            let name = read_name(names, node).map_err(|message| ParseError::new(at + 1, message))?;
            let path = join(&archive.members[parent].path, name);
            let (first, second) = (node.offset_or_parent.get() as usize, node.size_or_end.get() as usize);
            let kind = node.kind_and_name.get() >> 24;
            reject_if!(kind > 1, at, "`{path}` has type {kind}, which is neither file nor folder");
            let data = if kind == 0 {
                reject_if!(!paths.insert(path.clone()), at, "`{path}` is in the archive twice");
                let data = bytes.get(first..).and_then(|rest| rest.get(..second));
                reject_if!(data.is_none(), at + 4, "`{path}` has {second} bytes at {first:#x}, past the archive's end");
                data.map(Cow::Borrowed)
            } else {
                let is_outside = first >= index || second <= index || second > parent_end;
                reject_if!(is_outside, at + 4, "folder `{path}` is not inside its parent, which makes a cycle");
                reject_if!(depth == MAX_DEPTH, at, "folders nest deeper than the limit of {MAX_DEPTH}");
                open.push((index, second));
                None
            };
            total += path.len() + data.as_ref().map_or(0, |data| data.len());
            reject_if!(total / MAX_SHARING > bytes.len(), at, "the members add up to many times the archive's size");
            offsets.push(first);
            archive.members.push(Member { name: name.into(), path, depth, data });
        }
        archive.layout = Some((bytes, offsets));
        Ok(archive)
    }

    /// Each file's path and data, in the archive's order.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.members.iter().filter_map(|member| Some((member.path.as_str(), member.data.as_deref()?)))
    }

    /// One file's data.
    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.files().find(|(own, _)| *own == path).map(|(_, data)| data)
    }

    /// Replaces a file, or inserts it in name order. Missing folders are created.
    pub fn put(&mut self, path: &str, data: Vec<u8>) {
        let index = self.find_or_add(path, false);
        if self.members[index].data.as_ref().is_none_or(|old| old.len() != data.len()) {
            self.layout = None;
        }
        self.members[index].data = Some(data.into());
    }

    /// Removes a file, and returns whether it existed.
    pub fn remove(&mut self, path: &str) -> bool {
        let Some(index) = self.position(path, false) else { return false };
        self.members.remove(index);
        self.layout = None;
        true
    }

    fn position(&self, path: &str, is_folder: bool) -> Option<usize> {
        // Searching from the end finds a folder named `.` instead of its parent, which has the same path.
        self.members.iter().rposition(|member| member.path == path && member.data.is_none() == is_folder)
    }

    fn find_or_add(&mut self, path: &str, is_folder: bool) -> usize {
        self.position(path, is_folder).unwrap_or_else(|| {
            let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
            let parent = self.find_or_add(folder, true);
            let depth = self.members[parent].depth + 1;
            let sorted = name.as_bytes().to_ascii_lowercase();
            let comes_later = |other: &Member| other.depth == depth && other.name.to_ascii_lowercase() > sorted;
            let end = self.end_of(parent);
            let index = (parent + 1..end).find(|&index| comes_later(&self.members[index])).unwrap_or(end);
            let name = name.as_bytes().to_vec().into();
            self.members.insert(index, Member { name, path: path.into(), depth, data: None });
            self.layout = None;
            index
        })
    }

    /// The index after a folder's last descendant.
    fn end_of(&self, folder: usize) -> usize {
        let inside = |member: &&Member| member.depth > self.members[folder].depth;
        folder + 1 + self.members[folder + 1..].iter().take_while(inside).count()
    }

    /// The archive's bytes. Its layout and padding stay as they were read unless a size changed.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.in_old_layout().unwrap_or_else(|| self.in_new_layout())
    }

    fn in_old_layout(&self) -> Option<Vec<u8>> {
        let (original, offsets) = self.layout.as_ref()?;
        let files =
            || self.members.iter().zip(offsets).filter_map(|(member, &offset)| Some((member.data.as_ref()?, offset)));
        let mut bytes = original.to_vec();
        for (data, offset) in files().filter(|(data, _)| matches!(data, Cow::Owned(_))) {
            bytes[offset..offset + data.len()].copy_from_slice(data);
        }
        // A change to shared data would also change the other member, so that needs a new layout.
        files().all(|(data, offset)| bytes[offset..].starts_with(data)).then_some(bytes)
    }

    fn in_new_layout(&self) -> Vec<u8> {
        let word = |number: usize| U32::new(number as u32);
        let table_size =
            self.members.iter().map(|member| size_of::<MemberNode>() + member.name.len() + 1).sum::<usize>();
        let data_offset = (size_of::<Header>() + table_size).next_multiple_of(ALIGNMENT);
        let header = Header {
            magic: MAGIC,
            nodes_offset: word(size_of::<Header>()),
            nodes_and_names_size: word(table_size),
            data_offset: word(data_offset),
            reserved: self.reserved,
        };
        let mut bytes = header.as_bytes().to_vec();
        let (mut name_offset, mut next_data, mut folders) = (0, data_offset, Vec::new());
        for (index, member) in self.members.iter().enumerate() {
            folders.truncate(member.depth);
            let (kind, first, second) = match &member.data {
                Some(data) => (0, next_data, data.len()),
                None => (1 << 24, folders.last().copied().unwrap_or(0), self.end_of(index)),
            };
            let node = MemberNode {
                kind_and_name: word(kind | name_offset),
                offset_or_parent: word(first),
                size_or_end: word(second),
            };
            bytes.extend(node.as_bytes());
            folders.push(index);
            name_offset += member.name.len() + 1;
            next_data += member.data.as_ref().map_or(0, |data| data.len().next_multiple_of(ALIGNMENT));
        }
        bytes.reserve(next_data);
        bytes.extend(self.members.iter().flat_map(|member| member.name.iter().chain(&[0])));
        for (_, data) in self.files() {
            bytes.resize(bytes.len().next_multiple_of(ALIGNMENT), 0);
            bytes.extend(data);
        }
        bytes.resize(next_data, 0);
        bytes
    }
}

fn read_name<'a>(names: &'a [u8], node: &MemberNode) -> Result<&'a [u8], String> {
    let rest = names.get(node.kind_and_name.get() as usize & 0xFF_FFFF..).unwrap_or_default();
    let length = rest.iter().take(MAX_NAME_BYTES + 1).position(|&byte| byte == 0);
    let name = &rest[..length.ok_or("a member's name lies outside the archive, or has no end")?];
    // Windows drops the dots and spaces at the end of a name.
    let is_dots = name != b"." && name.iter().all(|byte| b". ".contains(byte));
    if is_dots || name.iter().any(|byte| b"/\\:".contains(byte)) {
        return Err(format!("a member is named `{}`, which could lead out of its folder", name.escape_ascii()));
    }
    Ok(name)
}

fn join(folder: &str, name: &[u8]) -> String {
    match (folder, String::from_utf8_lossy(name)) {
        (_, name) if name == "." => folder.into(),
        ("", name) => name.into(),
        (_, name) => format!("{folder}/{name}"),
    }
}
