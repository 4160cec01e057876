use std::{borrow::Cow, fmt};

use roomwright_core::{Check, Finding, words};

use super::{StageFile, storage::Form};
use crate::{
    Actor,
    bzs::{Layer, Tag},
    field::{Field, Meaning, Word},
    spelling::decode,
};

/// The serial of an object that has none, which is also the mask of the serial in an id.
pub const NO_SERIAL: u16 = 0x3FF;
/// The view-clip group of an object that is never culled.
const NO_VIEW_CLIP: u16 = 63;

/// Where an entry is in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    /// Its table.
    pub layer: Layer,
    /// Its section.
    pub tag: Tag,
    /// Its place in the section, from 0.
    pub index: usize,
}

/// An object, or an exit, entrance, area or other entry of a section.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    /// The file that it is in.
    pub file: &'a StageFile,
    /// Where in the file.
    pub address: Address,
    /// Its bytes.
    pub bytes: &'a [u8],
}

impl<'a> Entry<'a> {
    /// Whether it is a placed actor.
    pub fn is_object(&self) -> bool {
        self.address.tag.holds_objects()
    }

    /// Whether both are the one entry.
    pub(crate) fn is(&self, other: &Entry) -> bool {
        std::ptr::eq(self.bytes, other.bytes)
    }

    /// The bytes of its actor's name, or of whatever else it names; empty if it has no name.
    pub fn name_bytes(&self) -> &'a [u8] {
        self.address.tag.fields().first().and_then(|field| field.text(self.bytes)).unwrap_or_default()
    }

    /// That name as text.
    pub fn name(&self) -> Cow<'a, str> {
        decode(self.name_bytes())
    }

    /// An object's id: its view-clip group, then its serial.
    pub fn id(&self) -> Option<u16> {
        self.is_object().then(|| Word::Id.get(self.bytes) as u16)
    }

    /// An object's serial, if it has one.
    pub fn serial(&self) -> Option<u16> {
        self.id().map(|id| id & NO_SERIAL).filter(|&serial| serial != NO_SERIAL)
    }

    /// An object's view-clip group, if it is in one.
    pub fn view_clip(&self) -> Option<u16> {
        self.id().map(|id| id >> NO_SERIAL.count_ones()).filter(|&group| group != NO_VIEW_CLIP)
    }

    /// What the table of actors says of it.
    pub fn actor(&self) -> &'a Actor {
        self.file.actors.get(if self.is_object() { self.name_bytes() } else { b"" })
    }

    /// Its section's fields, then its actor's.
    pub fn fields(&self) -> impl Iterator<Item = &'a Field> + use<'a> {
        self.address.tag.fields().iter().chain(self.actor().fields())
    }

    /// The field of this name, whatever its letter case.
    pub fn field(&self, name: &str) -> Option<&'a Field> {
        let find = |fields: &'a [Field]| fields.iter().find(|field| field.is_called(name));
        find(self.address.tag.fields()).or_else(|| find(self.actor().fields()))
    }

    /// Like [`field`](Self::field), with a message that offers the names it has.
    pub(crate) fn require_field(&self, name: &str) -> Result<&'a Field, String> {
        self.field(name).ok_or_else(|| {
            format!(
                "{} has no field `{name}`; {}",
                self.subject(),
                words::suggest(name, self.fields().map(Field::column))
            )
        })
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

    /// Where it stands; y is up.
    pub fn position(&self) -> Option<[f32; 3]> {
        self.vector("pos")
    }

    /// Each field that holds an index into a section of its room, with that section and the index.
    pub fn links(&self) -> impl Iterator<Item = (&'a Field, Tag, i64)> + use<'a> {
        let bytes = self.bytes;
        self.fields().filter_map(move |field| match field.meaning {
            Meaning::Link { to, .. } => Some((field, to, field.in_use(bytes)?)),
            _ => None,
        })
    }

    /// The entry that one of its [`links`](Self::links) leads to.
    pub fn linked(&self, to: Tag, index: i64) -> Option<Self> {
        self.file.entry(Address { layer: Layer::Root, tag: to, index: index.try_into().ok()? })
    }

    /// Its actor, or else its section.
    pub fn subject(&self) -> String {
        if self.is_object() { self.name().into_owned() } else { self.address.tag.to_string() }
    }

    /// "F000 room 0, layer 1", which stays the same when entries are renumbered.
    pub fn place(&self) -> String {
        match self.address.layer {
            Layer::Root => self.file.to_string(),
            layer => format!("{}, {layer}", self.file),
        }
    }

    /// Its named fields that are in use, as `itemid=50`.
    pub fn details(&self) -> impl Iterator<Item = String> + use<'a> {
        let bytes = self.bytes;
        let in_use = self.actor().fields().iter().filter(move |field| field.in_use(bytes).is_some());
        in_use.map(move |field| [field.name(), "=", &field.describe(bytes)].concat())
    }

    /// The `--where` conditions that select it, joined by `&`.
    pub fn key(&self) -> String {
        let Address { layer, tag, index } = self.address;
        format!("file={}&layer={}&section={tag}&index={index}", self.file.name, layer.key())
    }

    /// A finding about it.
    pub(crate) fn finding(&self, check: &'static Check, message: impl Into<String>) -> Finding {
        let Address { layer, tag, index } = self.address;
        let offset = self.file.bzs.section(layer, tag).and_then(|own| Some(own.offset + own.range(index)?.start));
        let finding = match offset.filter(|_| self.file.stored.form != Form::Export) {
            Some(offset) => check.at_offset(&self.file.path(), offset, message),
            None => check.in_file(&self.file.path(), message),
        };
        (finding.subject(self.subject()).detail("stage", self.file.stage()).detail("room", self.file.room))
            .detail("layer", layer.number())
            .detail("section", tag.to_string())
            .detail("index", index)
            .detail("id", self.id())
            .detail("key", self.key())
    }
}

/// "TBox 0xFC00 in F000 room 0, layer 1", or "SCEN 3 in F000 room 0".
impl fmt::Display for Entry<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.id(), self.serial()) {
            (Some(id), Some(_)) => write!(formatter, "{} 0x{id:04X} in {}", self.subject(), self.place()),
            _ => write!(formatter, "{} {} in {}", self.subject(), self.address.index, self.place()),
        }
    }
}
