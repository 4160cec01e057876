//! The default content of a new entry.

use super::{
    actors::Actors,
    field::{FieldMeaning, FieldStorage},
    path_points::PATH_FLAGS_OFFSET,
    tag::Tag,
};

/// Other fields default to zero, except that unknown bytes are all ones, and links and flags are "none".
#[rustfmt::skip]
const DEFAULTS: &[(&str, &str)] = &[
    ("params1", "none"), ("params2", "none"), ("id", "none"), ("sizex", "1"), ("sizey", "1"), ("sizez", "1"),
    ("night", "2"),
];

/// A new entry's bytes: an object has no serial or view-clip group yet, and each of its named fields is "none".
pub(crate) fn blank(tag: Tag, actor: &[u8], actors: &Actors) -> Vec<u8> {
    let mut bytes = vec![0; tag.entry_size().unwrap_or(0)];
    let named = if tag.holds_objects() { actors.get(actor).fields() } else { &[] };
    for field in tag.fields().iter().filter(|field| field.meaning != FieldMeaning::Plain).chain(named) {
        field.set_truncated(&mut bytes, -1);
    }
    for field in tag.fields() {
        if let FieldStorage::Bytes { offset, size } = field.storage {
            bytes[offset..offset + size].fill(0xFF);
        }
    }
    if tag.fields() == Tag::PATH.fields() {
        bytes[..2].fill(0xFF);
        bytes[PATH_FLAGS_OFFSET] = 0;
    }
    for field in tag.fields().iter().filter(|_| tag != Tag::LYSE) {
        if let Some((_, value)) = DEFAULTS.iter().find(|(name, _)| *name == field.name()) {
            field.set(&mut bytes, value).expect("the defaults fit");
        }
    }
    bytes
}
