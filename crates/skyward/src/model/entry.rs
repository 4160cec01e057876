use std::{borrow::Cow, fmt};

use roomwright_core::words;

use super::{
    Actor, EntryAddress, EntryField, FieldMeaning, Flag, FlagSpace, Layer, NO_SERIAL, ObjectWord, StageFile, Tag,
    literals::decode,
};

/// The view-clip group of an object that is never culled.
const NO_VIEW_CLIP: u16 = 63;
/// The columns of `list` that are not stored fields: where an entry is, and summaries of its fields.
pub(crate) const DERIVED_COLUMNS: [&str; 11] =
    ["file", "stage", "room", "layer", "section", "index", "flag_index", "stage_name", "item_name", "flags", "details"];

/// An object, or an exit, entrance, area or other entry of a section.
#[derive(Clone, Copy, Debug)]
pub struct SectionEntry<'a> {
    /// The file that holds the entry.
    pub file: &'a StageFile,
    /// Where the entry is in the file.
    pub address: EntryAddress,
    /// The entry's bytes.
    pub bytes: &'a [u8],
}

impl StageFile {
    /// The entries of every section for which `wanted` holds, in file order.
    pub fn entries_where(&self, wanted: impl Fn(Layer, Tag) -> bool) -> impl Iterator<Item = SectionEntry<'_>> {
        let sections = self.bzs.sections().filter(move |(layer, section)| wanted(*layer, section.tag));
        sections.flat_map(move |(layer, section)| self.section(layer, section.tag))
    }

    /// The entries of one section.
    pub fn section(&self, layer: Layer, tag: Tag) -> impl Iterator<Item = SectionEntry<'_>> {
        let entries = self.bzs.section(layer, tag).into_iter().flat_map(|section| section.entries().enumerate());
        let address = move |index| EntryAddress { layer, tag, index };
        entries.map(move |(index, bytes)| SectionEntry { file: self, address: address(index), bytes })
    }

    /// The objects and all other entries of fixed size.
    pub fn entries(&self) -> impl Iterator<Item = SectionEntry<'_>> {
        self.entries_where(|_, tag| tag.entry_size().is_some())
    }

    /// The objects.
    pub fn objects(&self) -> impl Iterator<Item = SectionEntry<'_>> {
        self.entries_where(|_, tag| tag.holds_objects())
    }

    /// The entry at an address.
    pub fn entry(&self, address: EntryAddress) -> Option<SectionEntry<'_>> {
        let bytes = self.bzs.section(address.layer, address.tag)?.entry(address.index)?;
        Some(SectionEntry { file: self, address, bytes })
    }

    /// The entry at an address that is known to be valid.
    pub(crate) fn selected(&self, address: EntryAddress) -> SectionEntry<'_> {
        self.entry(address).expect("the entry exists")
    }

    pub(crate) fn entrance_ids(&self) -> impl Iterator<Item = i64> {
        self.section(Layer::Root, Tag::PLY).filter_map(|entrance| entrance.integer("entrance_id"))
    }
}

impl<'a> SectionEntry<'a> {
    /// Whether the entry is a placed actor.
    pub fn is_object(&self) -> bool {
        self.address.tag.holds_objects()
    }

    /// Whether both refer to the same entry.
    pub(crate) fn is(&self, other: &SectionEntry) -> bool {
        std::ptr::eq(self.bytes, other.bytes)
    }

    /// The bytes of the `name` field, which for an object is the actor. Empty if there is no such field.
    pub fn name_bytes(&self) -> &'a [u8] {
        self.address.tag.fields().first().and_then(|field| field.text(self.bytes)).unwrap_or_default()
    }

    /// The `name` field as text.
    pub fn name(&self) -> Cow<'a, str> {
        decode(self.name_bytes())
    }

    /// An object's id: its view-clip group, then its serial.
    pub fn id(&self) -> Option<u16> {
        self.is_object().then(|| ObjectWord::Id.get(self.bytes) as u16)
    }

    /// An object's serial, unless it has no serial.
    pub fn serial(&self) -> Option<u16> {
        self.id().map(|id| id & NO_SERIAL).filter(|&serial| serial != NO_SERIAL)
    }

    /// An object's view-clip group, unless it is in no group.
    pub fn view_clip(&self) -> Option<u16> {
        self.id().map(|id| id >> NO_SERIAL.count_ones()).filter(|&group| group != NO_VIEW_CLIP)
    }

    /// The object's actor in the table of actors.
    pub fn actor(&self) -> &'a Actor {
        self.file.actors.get(if self.is_object() { self.name_bytes() } else { b"" })
    }

    /// The section's fields, then the actor's named fields.
    pub fn fields(&self) -> impl Iterator<Item = &'a EntryField> + use<'a> {
        self.address.tag.fields().iter().chain(self.actor().fields())
    }

    /// The field with this name, ignoring letter case.
    pub fn field(&self, name: &str) -> Option<&'a EntryField> {
        let find = |fields: &'a [EntryField]| fields.iter().find(|field| field.has_name(name));
        find(self.address.tag.fields()).or_else(|| find(self.actor().fields()))
    }

    /// Like [`field`](Self::field), but with an error message that suggests valid names.
    pub(crate) fn require_field(&self, name: &str) -> Result<&'a EntryField, String> {
        let remedy = || words::suggest(name, self.fields().map(EntryField::column));
        self.field(name).ok_or_else(|| format!("{} has no field `{name}`; {}", self.subject(), remedy()))
    }

    /// The value of an integer field.
    pub fn integer(&self, name: &str) -> Option<i64> {
        self.field(name)?.integer(self.bytes)
    }

    /// The three floats whose names are `stem` and then x, y and z: `pos`, `size` or `pos1`.
    pub(crate) fn vector(&self, stem: &str) -> Option<[f32; 3]> {
        let fields = self.address.tag.fields();
        let first = fields.iter().position(|field| field.name().strip_suffix('x') == Some(stem))?;
        let axis = |axis: usize| fields[first + axis].float(self.bytes);
        Some([axis(0)?, axis(1)?, axis(2)?])
    }

    /// The position. The y axis points up.
    pub fn position(&self) -> Option<[f32; 3]> {
        self.vector("pos")
    }

    /// Each field that holds an index into a section of its room, with that section and the index.
    pub fn links(&self) -> impl Iterator<Item = (&'a EntryField, Tag, i64)> + use<'a> {
        let bytes = self.bytes;
        self.fields().filter_map(move |field| match field.meaning {
            FieldMeaning::Link { to, .. } => Some((field, to, field.in_use(bytes)?)),
            _ => None,
        })
    }

    /// The entry that one of its [`links`](Self::links) leads to.
    pub fn linked(&self, to: Tag, index: i64) -> Option<Self> {
        self.file.entry(EntryAddress { layer: Layer::Root, tag: to, index: index.try_into().ok()? })
    }

    /// The item that the entry gives.
    pub fn item(&self) -> Option<Flag> {
        self.fields()
            .filter(|field| field.flag_space() == Some(FlagSpace::Item))
            .find_map(|field| field.flag(self.bytes))
    }

    /// An object's actor, or the section of any other entry.
    pub fn subject(&self) -> String {
        if self.is_object() { self.name().into_owned() } else { self.address.tag.to_string() }
    }

    /// The file and layer, such as "F000 room 0, layer 1". This stays the same when entries are renumbered.
    pub fn location(&self) -> String {
        match self.address.layer {
            Layer::Root => self.file.to_string(),
            layer => format!("{}, {layer}", self.file),
        }
    }

    /// The named fields that are not "none", such as `itemid=50`.
    pub fn details(&self) -> impl Iterator<Item = String> + use<'a> {
        let bytes = self.bytes;
        let in_use = self.actor().fields().iter().filter(move |field| field.in_use(bytes).is_some());
        in_use.map(move |field| [field.name(), "=", &field.describe(bytes)].concat())
    }

    /// The conditions that select exactly this entry, joined by `&`.
    pub fn key(&self) -> String {
        let EntryAddress { layer, tag, index } = self.address;
        format!("file={}&layer={}&section={tag}&index={index}", self.file.name, layer.key())
    }
}

/// "TBox 0xFC00 in F000 room 0, layer 1", or "SCEN 3 in F000 room 0".
impl fmt::Display for SectionEntry<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.id(), self.serial()) {
            (Some(id), Some(_)) => write!(formatter, "{} 0x{id:04X} in {}", self.subject(), self.location()),
            _ => write!(formatter, "{} {} in {}", self.subject(), self.address.index, self.location()),
        }
    }
}
