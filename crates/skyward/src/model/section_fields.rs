//! The fields of each section's entries and their defaults, from `data/sections.csv`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{EntryField, FieldMeaning, FieldStorage, FlagAccess, FlagSpace, ObjectWord, Tag};

#[derive(Deserialize)]
struct FieldRow<'a> {
    sections: &'a str,
    name: &'a str,
    r#type: &'a str,
    offset: usize,
    size: usize,
    link: Option<Tag>,
    flag: Option<FlagSpace>,
    access: Option<FlagAccess>,
    default: Option<&'a str>,
    patch_default: Option<&'a str>,
}

impl FieldRow<'_> {
    fn field(&self) -> EntryField {
        let Self { offset, size, .. } = *self;
        let bits = |word| {
            FieldStorage::masked(ObjectWord::named(word).expect("it is tested"), u32::MAX >> (32 - size) << offset)
        };
        let storage = match self.r#type {
            "bits" => bits(self.name),
            "id" => bits("id"),
            "float" => FieldStorage::Float { offset },
            "text" => FieldStorage::Text { offset, size },
            "bytes" => FieldStorage::Bytes { offset, size },
            integer => FieldStorage::Integer { offset, size, signed: integer == "signed" },
        };
        let flag = self.flag.zip(self.access).map(|(space, access)| FieldMeaning::Flag { space, access, run: 1 });
        let link = self.link.map(|to| FieldMeaning::Link { to, certain: true });
        EntryField::new(self.name, storage, flag.or(link).unwrap_or(FieldMeaning::Plain))
    }
}

struct EntryLayout {
    fields: Vec<EntryField>,
    default: Vec<u8>,
    patch_default: Vec<u8>,
}

/// In the order of [`Tag::KNOWN`].
static LAYOUTS: LazyLock<Vec<EntryLayout>> = LazyLock::new(|| {
    let zeros = Tag::KNOWN.iter().map(|tag| vec![0; tag.entry_size().unwrap_or(0)]);
    let empty = |zeros: Vec<u8>| EntryLayout { fields: Vec::new(), default: zeros.clone(), patch_default: zeros };
    let mut layouts: Vec<_> = zeros.map(empty).collect();
    let csv = include_bytes!("../../data/sections.csv");
    for record in csv::ReaderBuilder::new().comment(Some(b'#')).from_reader(&csv[..]).records().flatten() {
        let row: FieldRow = record.deserialize(None).expect("it is tested");
        for tag in row.sections.split(' ').map(|tag| tag.parse().ok().and_then(Tag::rank)) {
            let (layout, field) = (&mut layouts[tag.expect("it is tested")], row.field());
            for (bytes, value) in [(&mut layout.default, row.default), (&mut layout.patch_default, row.patch_default)] {
                value.iter().for_each(|value| field.set(bytes, value).expect("it is tested"));
            }
            layout.fields.push(field);
        }
    }
    layouts
});

impl Tag {
    /// The fields of each entry. An object's named fields depend on its actor: see [`Actors`](crate::Actors).
    pub fn fields(self) -> &'static [EntryField] {
        self.rank().map_or(&[], |rank| &LAYOUTS[rank].fields)
    }

    /// A new entry's bytes. An object has no serial and no view-clip group, and its actor's `named` fields are "none".
    pub(crate) fn new_entry(self, named: &[EntryField]) -> Vec<u8> {
        let mut bytes = self.rank().map_or(Vec::new(), |rank| LAYOUTS[rank].default.clone());
        named.iter().for_each(|field| _ = field.set_truncated(&mut bytes, -1));
        bytes
    }

    /// A new entry's bytes as the randomizer makes them.
    pub(crate) fn new_patch_entry(self) -> Vec<u8> {
        self.rank().map_or(Vec::new(), |rank| LAYOUTS[rank].patch_default.clone())
    }
}
