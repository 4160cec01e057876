//! The `.bzs` container: a root table of sections, one of which holds the tables of 29 layers.
//!
//! A section keeps its body as bytes, so nothing is lost between reading and writing. [`Tag::fields`] says what the
//! bytes mean.

pub(crate) mod section;

use std::fmt;

pub use section::{MAX_ENTRIES, Section};

pub use super::tag::Tag;

use super::{LayoutQuirks, ValueError, literals::parse_integer};

/// The first bytes of a file.
pub const MAGIC: [u8; 4] = *b"V001";
/// How many layers a file has.
pub const LAYERS: usize = 29;
/// The size limit of a file. The game's largest file has 70 kB.
pub const MAX_BYTES: usize = 1 << 20;
/// The most sections in one table. The game has 29 kinds.
pub(crate) const MAX_SECTIONS: usize = 256;

/// Which table of a file: the root, or a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layer {
    /// Outside any layer, and always loaded.
    Root,
    /// Layer 0, which is always loaded, or one of 1 to 28, of which the game loads at most one.
    Number(u8),
}

impl Layer {
    /// The layer with this number, if the number is valid.
    pub fn numbered(number: i64) -> Option<Self> {
        (0..LAYERS as i64).contains(&number).then_some(Self::Number(number as u8))
    }

    /// The layer's number, or `None` for the root.
    pub fn number(self) -> Option<u8> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    /// The number or `root`, as commands and patch lists write a layer.
    pub fn key(self) -> String {
        self.number().map_or("root".into(), |number| number.to_string())
    }

    /// Whether the game loads this layer in every state of the story.
    pub fn is_always_loaded(self) -> bool {
        self <= Self::Number(0)
    }

    /// Whether the game can have both layers loaded at the same time.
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
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        if ["", "root", "none", "null"].iter().any(|word| text.trim().eq_ignore_ascii_case(word)) {
            return Ok(Self::Root);
        }
        let layer = parse_integer(text.trim_start_matches("layer ")).ok().and_then(Self::numbered);
        layer.ok_or_else(|| format!("invalid layer `{text}`: expected 0 to {}, or `root`", LAYERS - 1).into())
    }
}

roomwright_core::text_type!(Layer, "N");

/// Where an entry is in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryAddress {
    /// The table that holds the section.
    pub layer: Layer,
    /// The section.
    pub tag: Tag,
    /// The position in the section, from 0.
    pub index: usize,
}

/// The bytes at the end of a file, when they are not the usual filler.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Trailer {
    pub bytes: Vec<u8>,
    /// Whether the file's length was a multiple of 32, and should stay a multiple of 32.
    pub aligned: bool,
}

/// The sections of the root or of one layer, in file order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SectionTable {
    pub(crate) sections: Vec<Section>,
    pub(crate) quirks: Option<Box<LayoutQuirks>>,
}

/// Where a new section is inserted in its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// In the order of the game's files.
    Usual,
    /// At the end, as the randomizer does.
    Last,
}

impl SectionTable {
    /// The sections.
    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    /// The section with this tag.
    pub fn get(&self, tag: Tag) -> Option<&Section> {
        self.sections.iter().find(|section| section.tag == tag)
    }

    /// The section with this tag, for editing.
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
    pub(crate) root: SectionTable,
    /// Always [`LAYERS`] tables, which are written where the root has its `LAY ` section.
    pub(crate) layers: Vec<SectionTable>,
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
        let root = SectionTable { sections: vec![Section::new(Tag::LAY)], quirks: None };
        Self { root, layers: vec![SectionTable::default(); LAYERS], lead: Vec::new(), trailer: None }
    }

    /// The root table, then each layer's.
    pub fn tables(&self) -> impl Iterator<Item = (Layer, &SectionTable)> {
        std::iter::once((Layer::Root, &self.root)).chain((0..).map(Layer::Number).zip(&self.layers))
    }

    /// Every section but `LAY `, with its layer.
    pub fn sections(&self) -> impl Iterator<Item = (Layer, &Section)> {
        let all = self.tables().flat_map(|(layer, table)| table.sections.iter().map(move |section| (layer, section)));
        all.filter(|(_, section)| section.tag != Tag::LAY)
    }

    /// The table of a layer.
    pub fn table(&self, layer: Layer) -> &SectionTable {
        layer.number().map_or(&self.root, |number| &self.layers[usize::from(number)])
    }

    /// The table of a layer, for editing.
    pub fn table_mut(&mut self, layer: Layer) -> &mut SectionTable {
        layer.number().map_or(&mut self.root, |number| &mut self.layers[usize::from(number)])
    }

    /// One section.
    pub fn section(&self, layer: Layer, tag: Tag) -> Option<&Section> {
        self.table(layer).get(tag)
    }

    /// The number of entries in a section, or 0 if the section is absent.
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
