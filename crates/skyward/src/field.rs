//! A named part of an entry: where its bits are, what they mean, and how they read and are written as text.

use std::{borrow::Cow, ops::Range};

use serde_json::Value;

use crate::{
    bzs::Tag,
    flags::{Access, Flag, Space},
    spelling::{RAW, decode, encode, parse_float, parse_hex, parse_integer},
};

/// What a sized object has more than a plain one, between its position and its angles.
const SIZE_BYTES: usize = 12;
const PLAIN_OBJECT_BYTES: usize = 36;

/// One of the integers of an object that carry its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the field of that name")]
pub enum Word {
    Params1,
    Params2,
    AngleX,
    AngleY,
    AngleZ,
    Id,
}

impl Word {
    /// The words in which an actor may have named fields.
    pub(crate) const PARAMETERS: [Self; 5] = [Self::Params1, Self::Params2, Self::AngleX, Self::AngleY, Self::AngleZ];

    /// Its name as a field.
    pub const fn name(self) -> &'static str {
        ["params1", "params2", "anglex", "angley", "anglez", "id"][self as usize]
    }

    /// All of its bits.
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

    /// Its value in an object.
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

/// Where a field lies in its entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "offsets and sizes are in bytes")]
pub enum Storage {
    /// A big-endian integer.
    Integer { offset: usize, size: usize, signed: bool },
    /// The masked bits of an object's word, shifted down.
    Bits { word: Word, mask: u32, shift: u32 },
    /// A 32-bit float.
    Float { offset: usize },
    /// Shift-JIS, padded with zeros.
    Text { offset: usize, size: usize },
    /// Bytes of unknown meaning.
    Bytes { offset: usize, size: usize },
}

impl Storage {
    /// The bits under a mask, with the lowest of them as bit 0.
    pub(crate) const fn masked(word: Word, mask: u32) -> Self {
        Self::Bits { word, mask, shift: mask.trailing_zeros() }
    }
}

/// What a field's number stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// Nothing that Roomwright follows.
    Plain,
    /// A flag or an item.
    Flag {
        /// Which numbers it is one of.
        space: Space,
        /// What the entry does with it.
        access: Access,
        /// How many flags in a row are used, starting at the stored one.
        run: u8,
    },
    /// An index into a section of the same room.
    Link {
        /// The section.
        to: Tag,
        /// False where the game's own files have indices that lead nowhere.
        certain: bool,
    },
}

/// A named part of an entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub(crate) name: Cow<'static, str>,
    pub(crate) storage: Storage,
    pub(crate) meaning: Meaning,
    pub(crate) aliases: Vec<String>,
    /// The names of its values, from 0.
    pub(crate) labels: Vec<String>,
    /// The label of values past the last.
    pub(crate) default_label: Option<usize>,
}

impl Field {
    pub(crate) const fn fixed(name: &'static str, storage: Storage, meaning: Meaning) -> Self {
        Self {
            name: Cow::Borrowed(name),
            storage,
            meaning,
            aliases: Vec::new(),
            labels: Vec::new(),
            default_label: None,
        }
    }

    /// Its name in patch lists and exports.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its name in `list`, where `room` and `layer` say where the entry itself is.
    pub fn column(&self) -> &str {
        match self.name() {
            "room" => "to_room",
            "layer" => "to_layer",
            name => name,
        }
    }

    /// Where it lies.
    pub fn storage(&self) -> Storage {
        self.storage
    }

    /// Whether it goes by this name, whatever the letter case.
    pub(crate) fn is_called(&self, name: &str) -> bool {
        let is = |own: &str| own.eq_ignore_ascii_case(name);
        is(&self.name) || is(self.column()) || self.aliases.iter().any(|alias| is(alias))
    }

    /// Whether it is only another view of some bits of `id`.
    pub(crate) fn is_part_of_id(&self) -> bool {
        matches!(self.storage, Storage::Bits { word: Word::Id, mask, .. } if mask != Word::Id.mask())
    }

    /// The bits that it has of a word.
    pub(crate) fn mask_in(&self, wanted: Word) -> u32 {
        match self.storage {
            Storage::Bits { word, mask, .. } if word == wanted => mask,
            _ => 0,
        }
    }

    /// Whether setting it sets all of another field.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        match other.storage {
            Storage::Bits { word, mask, .. } => self.mask_in(word) & mask == mask,
            storage => self.storage == storage,
        }
    }

    fn range(&self, entry: &[u8]) -> Range<usize> {
        match self.storage {
            Storage::Bits { word, .. } => word.range(entry),
            Storage::Float { offset } => offset..offset + 4,
            Storage::Integer { offset, size, .. }
            | Storage::Text { offset, size }
            | Storage::Bytes { offset, size } => offset..entry.len().min(offset + size),
        }
    }

    /// The least and the greatest value of an integer field.
    fn limits(&self) -> Option<(i64, i64)> {
        match self.storage {
            Storage::Integer { size, signed: true, .. } => Some((-(1 << (8 * size - 1)), (1 << (8 * size - 1)) - 1)),
            Storage::Integer { size, .. } => Some((0, (1 << (8 * size)) - 1)),
            Storage::Bits { mask, shift, .. } => Some((0, i64::from(mask >> shift))),
            _ => None,
        }
    }

    /// The value with every bit set, which nearly always means "none".
    fn none(&self) -> Option<i64> {
        self.limits().map(|(least, greatest)| if least < 0 { -1 } else { greatest })
    }

    /// Its value, if it is an integer.
    pub fn integer(&self, entry: &[u8]) -> Option<i64> {
        let raw = || big_endian(&entry[self.range(entry)]);
        match self.storage {
            Storage::Integer { size, signed: true, .. } => Some(i64::from(raw()) << (64 - 8 * size) >> (64 - 8 * size)),
            Storage::Integer { .. } => Some(raw().into()),
            Storage::Bits { mask, shift, .. } => Some(((raw() & mask) >> shift).into()),
            _ => None,
        }
    }

    /// Its value, if it is an integer and not "none". Every chest number is a real one.
    pub(crate) fn in_use(&self, entry: &[u8]) -> Option<i64> {
        let is_chest = matches!(self.meaning, Meaning::Flag { space: Space::Chest, .. });
        self.integer(entry).filter(|&number| is_chest || Some(number) != self.none())
    }

    /// Its value, if it is a float.
    pub fn float(&self, entry: &[u8]) -> Option<f32> {
        matches!(self.storage, Storage::Float { .. }).then(|| f32::from_bits(big_endian(&entry[self.range(entry)])))
    }

    /// Its bytes up to the first zero, if it is text.
    pub fn text<'a>(&self, entry: &'a [u8]) -> Option<&'a [u8]> {
        let is_text = matches!(self.storage, Storage::Text { .. });
        is_text.then(|| entry[self.range(entry)].split(|&byte| byte == 0).next()).flatten()
    }

    /// The flag or item that it names in an entry, if any.
    pub fn flag(&self, entry: &[u8]) -> Option<Flag> {
        let Meaning::Flag { space, .. } = self.meaning else { return None };
        Flag::stored(space, self.in_use(entry)?)
    }

    /// The name of its value in an entry, if the actor table has one.
    pub fn label(&self, entry: &[u8]) -> Option<&str> {
        let label = self.labels.get(self.integer(entry)? as usize).or_else(|| self.labels.get(self.default_label?));
        label.map(String::as_str).filter(|label| !["", "-"].contains(label))
    }

    /// Its value for a table. A float is widened exactly.
    pub fn value(&self, entry: &[u8]) -> Value {
        match (self.integer(entry), self.float(entry), self.text(entry)) {
            (Some(number), ..) => number.into(),
            (_, Some(number), _) if number.is_finite() => f64::from(number).into(),
            (.., Some(text)) => decode(text).into(),
            _ => self.show(entry).into(),
        }
    }

    /// Its value as text, from which [`set`](Self::set) makes the very same bits.
    pub fn show(&self, entry: &[u8]) -> String {
        let bytes = &entry[self.range(entry)];
        let raw = || format!("{RAW}{}", hex::encode_upper(bytes));
        match self.storage {
            Storage::Bits { word: word @ (Word::Params1 | Word::Params2 | Word::Id), mask, .. }
                if mask == word.mask() =>
            {
                format!("0x{}", hex::encode_upper(bytes))
            }
            Storage::Bits { .. } | Storage::Integer { .. } => self.integer(entry).unwrap_or_default().to_string(),
            Storage::Float { .. } => self.float(entry).filter(|x| x.is_finite()).map_or_else(raw, |x| x.to_string()),
            Storage::Bytes { .. } => hex::encode_upper(bytes),
            Storage::Text { .. } => {
                let text = decode(self.text(entry).unwrap_or_default());
                let exact = encode(&text).is_ok_and(|back| {
                    bytes.strip_prefix(&*back).is_some_and(|padding| padding.iter().all(|&byte| byte == 0))
                });
                if exact && !text.contains(char::is_control) { text.into_owned() } else { raw() }
            }
        }
    }

    /// Its value for a person: with its label, and a flag also as byte and mask.
    pub fn describe(&self, entry: &[u8]) -> String {
        let shown = self.show(entry);
        match (self.flag(entry), self.label(entry)) {
            (_, Some(label)) => format!("{shown} ({label})"),
            (Some(flag), _) => flag.notation().map_or(flag.number.to_string(), |mask| format!("{shown} ({mask})")),
            _ if self.is_flag() || (self.meaning != Meaning::Plain && self.in_use(entry).is_none()) => "none".into(),
            _ => shown,
        }
    }

    fn is_flag(&self) -> bool {
        matches!(self.meaning, Meaning::Flag { .. })
    }

    /// The integer that a text stands for here: a number, `none`, a value's label, or a flag in any notation.
    pub(crate) fn integer_for(&self, text: &str) -> Result<i64, String> {
        parse_integer(text).or_else(|cause| {
            let is = |word: &str| word.eq_ignore_ascii_case(text.trim());
            let labelled = self.labels.iter().position(|label| is(label)).map(|index| index as i64);
            match (labelled.or(self.none().filter(|_| is("none"))), self.meaning) {
                (Some(number), _) => Ok(number),
                (None, Meaning::Flag { space, .. }) => Flag::parse_in(space, text).map(|flag| flag.number.into()),
                _ => Err(cause),
            }
        })
    }

    /// Stores the bits of a number that fit, and says whether that was all of them. -1 is all ones in any field.
    pub(crate) fn set_cut(&self, entry: &mut [u8], number: i64) -> bool {
        let range = self.range(entry);
        match self.storage {
            Storage::Bits { word, mask, shift } => word.set_bits(entry, mask, (number as u32) << shift),
            _ => put_big_endian(&mut entry[range], number as u32),
        }
        self.limits().is_some_and(|(least, greatest)| {
            let values = greatest - least + 1;
            (-values / 2..values).contains(&number)
        })
    }

    /// Changes its bits, and no others. A value that does not fit is refused.
    pub fn set(&self, entry: &mut [u8], text: &str) -> Result<(), String> {
        let (range, name) = (self.range(entry), self.column());
        if let Some((least, greatest)) = self.limits() {
            let number = self.integer_for(text).map_err(|cause| format!("{name}: {cause}"))?;
            // A mask may have gaps.
            if !(least..=greatest).contains(&number) || (least == 0 && number & !greatest != 0) {
                return Err(format!("{text} does not fit {name}, which holds {least} to {greatest}, or `none`"));
            }
            self.set_cut(entry, number);
            return Ok(());
        }
        let bytes = match self.storage {
            Storage::Text { .. } => encode(text).map(Cow::into_owned),
            Storage::Float { .. } if !text.starts_with(RAW) => parse_float(text).map(|x| x.to_be_bytes().into()),
            _ => parse_hex(text),
        };
        let mut bytes = bytes.map_err(|cause| format!("{name}: {cause}"))?;
        if matches!(self.storage, Storage::Text { .. }) && bytes.len() < range.len() {
            bytes.resize(range.len(), 0);
        }
        if bytes.len() != range.len() {
            return Err(format!("`{text}` does not fit {name}, which holds {} bytes", range.len()));
        }
        entry[range].copy_from_slice(&bytes);
        Ok(())
    }
}
