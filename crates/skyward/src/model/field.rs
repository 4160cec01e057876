//! A named part of an entry: where its bits are, what they mean, and how the value is shown and parsed.

use std::{borrow::Cow, ops::Range};

use serde_json::Value;

use super::{
    Flag, FlagAccess, FlagSpace, Tag, ValueError,
    literals::{RAW, decode, encode, parse_float, parse_hex, parse_integer},
};

/// The extra bytes of a sized object, between its position and its angles.
const SIZE_BYTES: usize = 12;
const PLAIN_OBJECT_BYTES: usize = 36;

/// One of the integers of an object that carry its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the field of that name")]
pub enum ObjectWord {
    Params1,
    Params2,
    AngleX,
    AngleY,
    AngleZ,
    Id,
}

impl ObjectWord {
    /// The words in which an actor may have named fields.
    pub(crate) const PARAMETERS: [Self; 5] = [Self::Params1, Self::Params2, Self::AngleX, Self::AngleY, Self::AngleZ];

    /// The word's field name.
    pub const fn name(self) -> &'static str {
        ["params1", "params2", "anglex", "angley", "anglez", "id"][self as usize]
    }

    /// The word with this name, ignoring letter case.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::PARAMETERS.into_iter().chain([Self::Id]).find(|word| word.name().eq_ignore_ascii_case(name))
    }

    /// A mask of all the word's bits.
    pub const fn mask(self) -> u32 {
        if let Self::Params1 | Self::Params2 = self { u32::MAX } else { u16::MAX as u32 }
    }

    fn range(self, object: &[u8]) -> Range<usize> {
        let angles = if object.len() == PLAIN_OBJECT_BYTES { 20 } else { 20 + SIZE_BYTES };
        match self as usize {
            params @ ..2 => 4 * params..4 * params + 4,
            later => angles + 2 * (later - 2)..angles + 2 * (later - 1),
        }
    }

    /// The word's value in an object.
    pub fn get(self, object: &[u8]) -> u32 {
        big_endian(&object[self.range(object)])
    }

    pub(crate) fn set_bits(self, object: &mut [u8], mask: u32, bits: u32) {
        let (range, word) = (self.range(object), self.get(object) & !mask | bits & mask);
        put_big_endian(&mut object[range], word);
    }
}

fn big_endian(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u32::from(byte))
}

fn put_big_endian(bytes: &mut [u8], number: u32) {
    bytes.copy_from_slice(&number.to_be_bytes()[4 - bytes.len()..]);
}

/// Where and how a field is stored in its entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "offsets and sizes are in bytes")]
pub enum FieldStorage {
    /// A big-endian integer.
    Integer { offset: usize, size: usize, signed: bool },
    /// The masked bits of an object's word, shifted down.
    Bits { word: ObjectWord, mask: u32, shift: u32 },
    /// A 32-bit float.
    Float { offset: usize },
    /// Shift-JIS, padded with zeros.
    Text { offset: usize, size: usize },
    /// Bytes of unknown meaning.
    Bytes { offset: usize, size: usize },
}

impl FieldStorage {
    /// The bits under a mask, with the lowest of them as bit 0.
    pub(crate) const fn masked(word: ObjectWord, mask: u32) -> Self {
        Self::Bits { word, mask, shift: mask.trailing_zeros() }
    }
}

/// What a field's number stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FieldMeaning {
    /// A number that refers to nothing else.
    Plain,
    /// A flag or an item. `run` is the number of consecutive flags that are used, starting at the stored number.
    Flag { space: FlagSpace, access: FlagAccess, run: u8 },
    /// An index into a section of the same room. It is not `certain` if the game's files have invalid indices.
    Link { to: Tag, certain: bool },
}

/// A named part of an entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryField {
    pub(crate) name: String,
    pub(crate) storage: FieldStorage,
    pub(crate) meaning: FieldMeaning,
    /// The bits of the object that hold the number of consecutive flags, in place of a fixed `run`.
    pub(crate) run_length: Option<FieldStorage>,
    pub(crate) aliases: Vec<String>,
    /// The names of the values, from 0.
    pub(crate) labels: Vec<String>,
    /// The index of the label for values that have no label.
    pub(crate) default_label: Option<usize>,
}

impl EntryField {
    pub(crate) fn new(name: &str, storage: FieldStorage, meaning: FieldMeaning) -> Self {
        let (aliases, labels) = Default::default();
        Self { name: name.into(), storage, meaning, run_length: None, aliases, labels, default_label: None }
    }

    /// The field's name in patch lists and exports.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The field's name in `list`, where `room` and `layer` say where the entry itself is.
    pub fn column(&self) -> &str {
        match self.name() {
            "room" => "to_room",
            "layer" => "to_layer",
            name => name,
        }
    }

    /// Where and how the field is stored.
    pub fn storage(&self) -> FieldStorage {
        self.storage
    }

    /// Whether the field has this name or alias, ignoring letter case.
    pub(crate) fn has_name(&self, name: &str) -> bool {
        let is = |own: &str| own.eq_ignore_ascii_case(name);
        is(&self.name) || is(self.column()) || self.aliases.iter().any(|alias| is(alias))
    }

    /// Whether the field is a part of `id`: `serial` or `viewclip`.
    pub(crate) fn is_part_of_id(&self) -> bool {
        matches!(self.storage, FieldStorage::Bits { word: ObjectWord::Id, mask, .. } if mask != ObjectWord::Id.mask())
    }

    /// The field's bits in a word.
    pub(crate) fn mask_in(&self, wanted: ObjectWord) -> u32 {
        match self.storage {
            FieldStorage::Bits { word, mask, .. } if word == wanted => mask,
            _ => 0,
        }
    }

    /// Whether this field includes all bits of another field.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        match other.storage {
            FieldStorage::Bits { word, mask, .. } => self.mask_in(word) & mask == mask,
            storage => self.storage == storage,
        }
    }

    fn range(&self, entry: &[u8]) -> Range<usize> {
        match self.storage {
            FieldStorage::Bits { word, .. } => word.range(entry),
            FieldStorage::Float { offset } => offset..offset + 4,
            FieldStorage::Integer { offset, size, .. }
            | FieldStorage::Text { offset, size }
            | FieldStorage::Bytes { offset, size } => offset..entry.len().min(offset + size),
        }
    }

    /// The least and the greatest value of an integer field.
    fn limits(&self) -> Option<(i64, i64)> {
        match self.storage {
            FieldStorage::Integer { size, signed: true, .. } => {
                Some((-(1 << (8 * size - 1)), (1 << (8 * size - 1)) - 1))
            }
            FieldStorage::Integer { size, .. } => Some((0, (1 << (8 * size)) - 1)),
            FieldStorage::Bits { mask, shift, .. } => Some((0, i64::from(mask >> shift))),
            _ => None,
        }
    }

    /// The value with every bit set, which nearly always means "none".
    fn none(&self) -> Option<i64> {
        self.limits().map(|(least, greatest)| if least < 0 { -1 } else { greatest })
    }

    /// The value, if the field is an integer.
    pub fn integer(&self, entry: &[u8]) -> Option<i64> {
        let raw = || big_endian(&entry[self.range(entry)]);
        match self.storage {
            FieldStorage::Integer { size, signed: true, .. } => {
                Some(i64::from(raw()) << (64 - 8 * size) >> (64 - 8 * size))
            }
            FieldStorage::Integer { .. } => Some(raw().into()),
            FieldStorage::Bits { mask, shift, .. } => Some(((raw() & mask) >> shift).into()),
            _ => None,
        }
    }

    /// The value, if it is an integer other than "none".
    pub(crate) fn in_use(&self, entry: &[u8]) -> Option<i64> {
        self.integer(entry).filter(|&number| Some(number) != self.none())
    }

    /// The kind of number that the field holds, if it names a flag, a chest or an item.
    pub fn flag_space(&self) -> Option<FlagSpace> {
        if let FieldMeaning::Flag { space, .. } = self.meaning { Some(space) } else { None }
    }

    /// How many consecutive flags the field uses in an entry.
    pub(crate) fn run(&self, entry: &[u8]) -> u8 {
        match (self.run_length, self.meaning) {
            (Some(storage), _) => {
                let length = Self::new("", storage, FieldMeaning::Plain).in_use(entry);
                length.map_or(1, |length| length.clamp(1, u8::MAX.into()) as u8)
            }
            (None, FieldMeaning::Flag { run, .. }) => run,
            _ => 0,
        }
    }

    /// The integer as tables show it: for an entrance's story flag, without the five bits that are set above it.
    pub(crate) fn listed_integer(&self, entry: &[u8]) -> Option<i64> {
        let number = self.integer(entry)?;
        Some(if number < 0 { self.flag(entry).map_or(number, |flag| flag.number.into()) } else { number })
    }

    /// The value, if the field is a float.
    pub fn float(&self, entry: &[u8]) -> Option<f32> {
        matches!(self.storage, FieldStorage::Float { .. })
            .then(|| f32::from_bits(big_endian(&entry[self.range(entry)])))
    }

    /// The bytes up to the first zero, if the field is text.
    pub fn text<'a>(&self, entry: &'a [u8]) -> Option<&'a [u8]> {
        let is_text = matches!(self.storage, FieldStorage::Text { .. });
        is_text.then(|| entry[self.range(entry)].split(|&byte| byte == 0).next()).flatten()
    }

    /// The flag or item that the field names in an entry, if any.
    pub fn flag(&self, entry: &[u8]) -> Option<Flag> {
        Flag::stored(self.flag_space()?, self.in_use(entry)?)
    }

    /// The name of the field's value in an entry, if the table of actors gives it a name.
    pub fn label(&self, entry: &[u8]) -> Option<&str> {
        let label = self.labels.get(self.integer(entry)? as usize).or_else(|| self.labels.get(self.default_label?));
        label.map(String::as_str).filter(|label| !["", "-"].contains(label))
    }

    /// The value for a table row. A float is converted to `f64` exactly.
    pub fn value(&self, entry: &[u8]) -> Value {
        match (self.listed_integer(entry), self.float(entry), self.text(entry)) {
            (Some(number), ..) => number.into(),
            (_, Some(number), _) if number.is_finite() => f64::from(number).into(),
            (.., Some(text)) => decode(text).into(),
            _ => self.show(entry).into(),
        }
    }

    /// The value as text. [`set`](Self::set) parses this text to exactly the same bits.
    pub fn show(&self, entry: &[u8]) -> String {
        let bytes = &entry[self.range(entry)];
        let raw = || format!("{RAW}{}", hex::encode_upper(bytes));
        match self.storage {
            FieldStorage::Bits { word, mask, .. } if mask == word.mask() && !word.name().starts_with("angle") => {
                format!("0x{}", hex::encode_upper(bytes))
            }
            FieldStorage::Bits { .. } | FieldStorage::Integer { .. } => {
                self.integer(entry).unwrap_or_default().to_string()
            }
            FieldStorage::Float { .. } => {
                self.float(entry).filter(|x| x.is_finite()).map_or_else(raw, |x| x.to_string())
            }
            FieldStorage::Bytes { .. } => hex::encode_upper(bytes),
            FieldStorage::Text { .. } => {
                let text = decode(self.text(entry).unwrap_or_default());
                let exact = encode(&text).is_ok_and(|back| {
                    bytes.strip_prefix(&*back).is_some_and(|padding| padding.iter().all(|&byte| byte == 0))
                });
                if exact && !text.contains(char::is_control) { text.into_owned() } else { raw() }
            }
        }
    }

    /// The value for display: with its label or its item's name, and a flag also as byte and mask.
    pub fn describe(&self, entry: &[u8]) -> String {
        let (shown, is_flag) = (self.show(entry), matches!(self.meaning, FieldMeaning::Flag { .. }));
        let flag = self.flag(entry);
        match (flag, self.label(entry).or_else(|| flag?.item_name())) {
            (_, Some(label)) => format!("{shown} ({label})"),
            (Some(_), _) if self.flag_space() == Some(FlagSpace::Chest) => shown,
            _ if self.flag_space() == Some(FlagSpace::Chest) && self.in_use(entry).is_some() => {
                format!("{shown} (not saved)")
            }
            (Some(flag), _) => flag.notation().map_or(flag.number.to_string(), |mask| format!("{shown} ({mask})")),
            _ if is_flag || (self.meaning != FieldMeaning::Plain && self.in_use(entry).is_none()) => "none".into(),
            _ => shown,
        }
    }

    /// Parses an integer value of this field: a number, `none`, a value's label, an item's name, or a flag.
    pub(crate) fn integer_for(&self, text: &str) -> Result<i64, String> {
        parse_integer(text).or_else(|cause| {
            let is = |word: &str| word.eq_ignore_ascii_case(text.trim());
            let labelled = self.labels.iter().position(|label| is(label)).map(|index| index as i64);
            match (labelled.or(self.none().filter(|_| is("none"))), self.meaning) {
                (Some(number), _) => Ok(number),
                (None, FieldMeaning::Flag { space, .. }) => Flag::parse_in(space, text).map(|flag| flag.number.into()),
                _ => Err(cause),
            }
        })
    }

    /// Stores the bits of a number that fit, and returns whether the whole number fitted. -1 sets all bits.
    pub(crate) fn set_truncated(&self, entry: &mut [u8], number: i64) -> bool {
        let range = self.range(entry);
        match self.storage {
            FieldStorage::Bits { word, mask, shift } => word.set_bits(entry, mask, (number as u32) << shift),
            _ => put_big_endian(&mut entry[range], number as u32),
        }
        self.limits().is_some_and(|(least, greatest)| {
            let values = greatest - least + 1;
            (-values / 2..values).contains(&number)
        })
    }

    /// Changes the field's bits, and no other bits. A value that does not fit is refused.
    pub fn set(&self, entry: &mut [u8], text: &str) -> Result<(), ValueError> {
        let (range, name) = (self.range(entry), self.column());
        if let Some((least, greatest)) = self.limits() {
            let number = self.integer_for(text).map_err(|cause| format!("invalid value for `{name}`: {cause}"))?;
            // A mask may have gaps.
            if !(least..=greatest).contains(&number) || (least == 0 && number & !greatest != 0) {
                return Err(format!("{text} does not fit {name}, which holds {least} to {greatest}, or `none`").into());
            }
            self.set_truncated(entry, number);
            return Ok(());
        }
        let bytes = match self.storage {
            FieldStorage::Text { .. } => encode(text).map(Cow::into_owned),
            FieldStorage::Float { .. } if !text.starts_with(RAW) => parse_float(text).map(|x| x.to_be_bytes().into()),
            _ => parse_hex(text),
        };
        let mut bytes = bytes.map_err(|cause| format!("invalid value for `{name}`: {cause}"))?;
        if matches!(self.storage, FieldStorage::Text { .. }) && bytes.len() < range.len() {
            bytes.resize(range.len(), 0);
        }
        if bytes.len() != range.len() {
            return Err(format!("`{text}` does not fit {name}, which holds {} bytes", range.len()).into());
        }
        entry[range].copy_from_slice(&bytes);
        Ok(())
    }
}
