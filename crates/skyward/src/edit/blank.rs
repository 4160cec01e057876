//! What a new entry starts as.

use crate::{
    Actors,
    bzs::Tag,
    field::{Meaning, Storage},
};

/// What a new entry has besides zeros, unknown bytes of all ones, and links and flags of "none".
#[rustfmt::skip]
const DEFAULTS: &[(&str, &str)] = &[
    ("params1", "none"), ("params2", "none"), ("id", "none"), ("sizex", "1"), ("sizey", "1"), ("sizez", "1"),
    ("night", "2"),
];

/// A new entry's bytes: an object has no serial or view-clip group yet, and each of its named fields is "none".
pub(crate) fn blank(tag: Tag, actor: &[u8], actors: &Actors) -> Vec<u8> {
    let mut bytes = vec![0; tag.entry_size().unwrap_or(0)];
    let named = if tag.holds_objects() { actors.get(actor).fields() } else { &[] };
    for field in tag.fields().iter().filter(|field| field.meaning != Meaning::Plain).chain(named) {
        field.set_cut(&mut bytes, -1);
    }
    for field in tag.fields() {
        if let Storage::Bytes { offset, size } = field.storage {
            bytes[offset..offset + size].fill(0xFF);
        }
    }
    if tag.fields() == Tag::PATH.fields() {
        bytes[..2].fill(0xFF);
        bytes[crate::paths::FLAGS_OFFSET] = 0;
    }
    for field in tag.fields().iter().filter(|_| tag != Tag::LYSE) {
        if let Some((_, value)) = DEFAULTS.iter().find(|(name, _)| *name == field.name()) {
            field.set(&mut bytes, value).expect("the defaults fit");
        }
    }
    bytes
}
