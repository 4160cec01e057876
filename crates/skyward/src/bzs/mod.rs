//! The `.bzs` container: a root table of sections, one of which holds the tables of 29 layers.
//!
//! A section keeps its body as bytes, so nothing is lost between reading and writing. [`Tag::fields`] says what the
//! bytes mean.

mod objects;
mod read;
mod schema;
mod section;
mod tag;
mod write;

use std::fmt;

pub use section::Section;
pub(crate) use tag::Shape;
pub use tag::Tag;
use zerocopy::{
    FromBytes, Immutable, IntoBytes, KnownLayout,
    big_endian::{I16, I32, U16},
};

/// The first bytes of a file.
pub const MAGIC: [u8; 4] = *b"V001";
/// How many layers a file has.
pub const LAYERS: usize = 29;
/// The most entries in one section.
pub const MAX_ENTRIES: usize = i16::MAX as usize;
/// The largest file. The game's own largest has 70 kB.
pub const MAX_BYTES: usize = 1 << 20;
/// The most sections in one table. The game has 27 kinds.
pub(crate) const MAX_SECTIONS: usize = 256;
/// The longest name in `OBJN` or `ARCN`.
pub(crate) const MAX_NAME_BYTES: usize = 255;

const FILLER: u8 = 0xFF;
const MARKER: u16 = 0xFFFF;
const BODY_ALIGNMENT: usize = 4;
const FILE_ALIGNMENT: usize = 32;
const NODE_BYTES: usize = 12;
const SLOT_BYTES: usize = size_of::<Pointer>();

/// A layer's slot, or a node without its tag. The offset counts from the start of the slot or node.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Pointer {
    count: I16,
    marker: U16,
    offset: I32,
}

const _: () = assert!(SLOT_BYTES == 8);

/// Which table of a file: the root, or a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layer {
    /// Outside any layer, and always loaded.
    Root,
    /// Layer 0, which is always loaded, or one of 1 to 28, of which the game loads at most one.
    Number(u8),
}

impl Layer {
    /// The layer of this number, if there is one.
    pub fn numbered(number: i64) -> Option<Self> {
        (0..LAYERS as i64).contains(&number).then_some(Self::Number(number as u8))
    }

    /// Its number; the root has none.
    pub fn number(self) -> Option<u8> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    /// Its number or `root`, as commands and patch lists name it.
    pub fn key(self) -> String {
        self.number().map_or("root".into(), |number| number.to_string())
    }

    /// Whether the game loads it in every state of the story.
    pub fn is_always_loaded(self) -> bool {
        self <= Self::Number(0)
    }

    /// Whether the game ever has both loaded.
    pub fn loads_with(self, other: Self) -> bool {
        self == other || self.is_always_loaded() || other.is_always_loaded()
    }
}

impl fmt::Display for Layer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => formatter.write_str("root"),
            Self::Number(number) => write!(formatter, "layer {number}"),
        }
    }
}

impl std::str::FromStr for Layer {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if ["", "root", "none", "null"].iter().any(|word| text.trim().eq_ignore_ascii_case(word)) {
            return Ok(Self::Root);
        }
        let layer = crate::spelling::parse_integer(text).ok().and_then(Self::numbered);
        layer.ok_or_else(|| format!("`{text}` is no layer; use 0 to {}, or root", LAYERS - 1))
    }
}

/// How a table or a body lay in a file that is not written the way the game's own are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Quirks {
    /// The two bytes after the count, when they are not `FFFF`.
    pub marker: Option<u16>,
    /// The offset of something empty, when it is not the usual one.
    pub stray_offset: Option<i32>,
    /// The bytes up to whatever comes next, when they are not the usual filler.
    pub padding: Option<Vec<u8>>,
    /// Its place among the file's parts, when they are out of order.
    pub rank: Option<u32>,
}

/// The end of a file that is not the usual filler.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Trailer {
    pub bytes: Vec<u8>,
    /// Whether the file's length was a multiple of 32, and should stay one.
    pub aligned: bool,
}

/// The sections of the root or of one layer, in file order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    pub(crate) sections: Vec<Section>,
    pub(crate) quirks: Option<Box<Quirks>>,
}

/// Where a section that has to be created goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// Where the game's own files have it.
    Usual,
    /// At the end of its table, as the randomizer puts it.
    Last,
}

impl Table {
    /// Its sections.
    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    /// The section with this tag.
    pub fn get(&self, tag: Tag) -> Option<&Section> {
        self.sections.iter().find(|section| section.tag == tag)
    }

    /// The section with this tag, to change.
    pub fn get_mut(&mut self, tag: Tag) -> Option<&mut Section> {
        self.sections.iter_mut().find(|section| section.tag == tag)
    }

    /// Removes the section with this tag.
    pub fn remove(&mut self, tag: Tag) {
        self.sections.retain(|section| section.tag != tag);
    }
}

/// One stage file or room file.
///
/// ```
/// use roomwright_skyward::bzs::{Bzs, Layer, Placement, Tag};
///
/// let mut room = Bzs::new();
/// room.section_or_new(Layer::Number(0), Tag::OBJN, Placement::Usual).push(b"TBox").unwrap();
/// let bytes = room.to_bytes();
/// assert_eq!(Bzs::read(&bytes).unwrap().to_bytes(), bytes);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bzs {
    pub(crate) root: Table,
    /// Always [`LAYERS`] tables, which are written where the root has its `LAY ` section.
    pub(crate) layers: Vec<Table>,
    /// The bytes between the header and the root table.
    pub(crate) lead: Vec<u8>,
    pub(crate) trailer: Option<Trailer>,
}

impl Default for Bzs {
    fn default() -> Self {
        Self::new()
    }
}

impl Bzs {
    /// A file with 29 empty layers.
    pub fn new() -> Self {
        let root = Table { sections: vec![Section::new(Tag::LAY)], quirks: None };
        Self { root, layers: vec![Table::default(); LAYERS], lead: Vec::new(), trailer: None }
    }

    /// The root table, then each layer's.
    pub fn tables(&self) -> impl Iterator<Item = (Layer, &Table)> {
        std::iter::once((Layer::Root, &self.root)).chain((0..).map(Layer::Number).zip(&self.layers))
    }

    /// Every section but `LAY `, with the table that it is in.
    pub fn sections(&self) -> impl Iterator<Item = (Layer, &Section)> {
        let all = self.tables().flat_map(|(layer, table)| table.sections.iter().map(move |section| (layer, section)));
        all.filter(|(_, section)| section.tag != Tag::LAY)
    }

    /// One table.
    pub fn table(&self, layer: Layer) -> &Table {
        layer.number().map_or(&self.root, |number| &self.layers[usize::from(number)])
    }

    /// One table, to change.
    pub fn table_mut(&mut self, layer: Layer) -> &mut Table {
        layer.number().map_or(&mut self.root, |number| &mut self.layers[usize::from(number)])
    }

    /// One section.
    pub fn section(&self, layer: Layer, tag: Tag) -> Option<&Section> {
        self.table(layer).get(tag)
    }

    /// How many entries a section has; none if it is absent.
    pub fn count(&self, layer: Layer, tag: Tag) -> usize {
        self.section(layer, tag).map_or(0, Section::len)
    }

    /// One section, created empty if it is absent.
    pub fn section_or_new(&mut self, layer: Layer, tag: Tag, placement: Placement) -> &mut Section {
        if layer != Layer::Root {
            self.section_or_new(Layer::Root, Tag::LAY, placement);
        }
        let sections = &mut self.table_mut(layer).sections;
        let index = sections.iter().position(|section| section.tag == tag).unwrap_or_else(|| {
            let belongs_later = |section: &Section| placement == Placement::Usual && tag.comes_before(section.tag);
            let index = sections.iter().position(belongs_later).unwrap_or(sections.len());
            sections.insert(index, Section::new(tag));
            index
        });
        &mut sections[index]
    }
}
