use super::{FORMAT, LAYOUT, REST_SUFFIX};
use crate::{
    file::yaml::quoted,
    model::{
        Actors, BodyShape, Bzs, EntryField, FieldStorage, Layer, LayoutQuirks, ObjectWord, Section, SectionTable, Tag,
    },
};

/// Exports a file as text. [`build`](super::build) turns the text into the same bytes.
pub fn export(bzs: &Bzs, actors: &Actors) -> String {
    export_with_source(bzs, actors, None)
}

/// Version 2 differs from version 1 only by the `source` line, so a text without that line stays version 1.
pub fn export_with_source(bzs: &Bzs, actors: &Actors, source_line: Option<&str>) -> String {
    let (version, source_line) = source_line.map_or((1, ""), |line| (2, line));
    let mut text = format!(
        "# A Skyward Sword stage or room; `roomwright build` makes the .bzs again.\n\
         # A key ending in {REST_SUFFIX} holds the bits of a word that have no name, with ones in place of the named.\n\
         # An object written without an id gets an unused one, and its name in OBJN.\n\
         format: {FORMAT}\nversion: {version}\n{source_line}"
    );
    if !bzs.lead.is_empty() {
        text += &format!("lead: {}\n", bytes(&bzs.lead));
    }
    if let Some(trailer) = &bzs.trailer {
        text += &format!("trailer: {{bytes: {}, aligned: {}}}\n", bytes(&trailer.bytes), trailer.aligned);
    }
    let mut writer = Writer { text: text + "sections:\n", bzs, actors };
    writer.table(&bzs.root, 1);
    writer.text
}

struct Writer<'a> {
    text: String,
    bzs: &'a Bzs,
    actors: &'a Actors,
}

impl Writer<'_> {
    fn line(&mut self, depth: usize, parts: &[&str]) {
        self.text.extend(std::iter::repeat_n("  ", depth).chain(parts.iter().copied()).chain(["\n"]));
    }

    fn table(&mut self, table: &SectionTable, depth: usize) {
        self.layout(table.quirks.as_deref(), depth);
        for section in &table.sections {
            let (tag, quirks) = (section.tag, section.quirks.as_deref());
            let key = self::tag(tag);
            if tag == Tag::LAY {
                self.line(depth, &["LAY:"]);
                self.layout(quirks, depth + 1);
                self.layers(depth + 1);
                continue;
            }
            match entries(section, self.actors) {
                Some(names) if tag.shape() == BodyShape::Names && quirks.is_none() => {
                    self.line(depth, &[&key, ": [", &names.join(", "), "]"]);
                }
                Some(entries) => {
                    self.line(depth, &[&key, ":"]);
                    if quirks.is_some() {
                        self.layout(quirks, depth + 1);
                        self.line(depth + 1, &["entries:"]);
                    }
                    entries.iter().for_each(|entry| self.line(depth + 1, &["- ", entry]));
                }
                None => {
                    self.line(depth, &[&key, ":"]);
                    self.layout(quirks, depth + 1);
                    self.line(depth + 1, &["count: ", &section.len().to_string()]);
                    self.line(depth + 1, &["bytes: ", &bytes(section.body())]);
                }
            }
        }
    }

    fn layers(&mut self, depth: usize) {
        for (layer, table) in self.bzs.tables().filter(|(_, table)| **table != SectionTable::default()) {
            if let Layer::Number(number) = layer {
                self.line(depth, &[&number.to_string(), ":"]);
                self.table(table, depth + 1);
            }
        }
    }

    fn layout(&mut self, quirks: Option<&LayoutQuirks>, depth: usize) {
        let Some(LayoutQuirks { marker, stray_offset, padding, rank }) = quirks else { return };
        let keys = [
            marker.map(|marker| format!("marker: {marker}")),
            stray_offset.map(|offset| format!("offset: {offset}")),
            padding.as_ref().map(|padding| format!("padding: {}", bytes(padding))),
            rank.map(|rank| format!("rank: {rank}")),
        ];
        self.line(depth, &[LAYOUT, ": {", &keys.into_iter().flatten().collect::<Vec<_>>().join(", "), "}"]);
    }
}

fn bytes(bytes: &[u8]) -> String {
    format!("\"{}\"", hex::encode_upper(bytes))
}

/// Each entry as one line of YAML, if the section's bytes follow from its entries.
pub fn entries(section: &Section, actors: &Actors) -> Option<Vec<String>> {
    let tag = section.tag;
    match tag.shape() {
        BodyShape::Objects(_) => Some(section.entries().map(|bytes| object(tag, bytes, actors)).collect()),
        BodyShape::Records(_) => {
            Some(section.entries().map(|bytes| braces(tag.fields().iter().map(|field| pair(field, bytes)))).collect())
        }
        BodyShape::Names => {
            let names: Vec<&[u8]> = section.entries().collect();
            let field = &tag.fields()[0];
            let is_usual = names.iter().all(|name| field.text(name) == Some(name))
                && Section::of_names(tag, &names).ok()? == *section;
            is_usual.then(|| names.iter().map(|name| scalar(field, name)).collect())
        }
        BodyShape::RoomLists => {
            let lists = section.room_lists();
            let line = |(room, values): &(u8, Vec<u16>)| format!("{{room: {room}, related: {values:?}}}");
            (Section::of_room_lists(&lists).ok()? == *section).then(|| lists.iter().map(line).collect())
        }
        BodyShape::Layers | BodyShape::Unknown => None,
    }
}

/// Each bit appears once, so that no edit of the text can be overridden by another key.
fn object(tag: Tag, bytes: &[u8], actors: &Actors) -> String {
    let mut named = Vec::<&EntryField>::new();
    for field in actors.get(tag.fields()[0].text(bytes).unwrap_or_default()).fields() {
        let overlaps = |other: &&EntryField| {
            ObjectWord::PARAMETERS.iter().any(|&word| field.mask_in(word) & other.mask_in(word) != 0)
        };
        if !named.iter().any(overlaps) {
            named.push(field);
        }
    }
    let (mut own, mut words) = (Vec::new(), Vec::new());
    for field in tag.fields().iter().filter(|field| !field.is_part_of_id()) {
        match field.storage {
            FieldStorage::Bits { word, .. } if word != ObjectWord::Id => {
                match named.iter().fold(0, |bits, own| bits | own.mask_in(word)) {
                    0 => words.push(pair(field, bytes)),
                    all if all == word.mask() => {}
                    bits => {
                        let digits = word.mask().count_ones() as usize / 4;
                        words.push(format!("{}{REST_SUFFIX}: 0x{:0digits$X}", word.name(), word.get(bytes) | bits));
                    }
                }
            }
            _ => own.push(pair(field, bytes)),
        }
    }
    braces(own.into_iter().chain(named.iter().map(|field| pair(field, bytes))).chain(words))
}

fn braces(pairs: impl Iterator<Item = String>) -> String {
    ["{", &pairs.collect::<Vec<_>>().join(", "), "}"].concat()
}

fn pair(field: &EntryField, entry: &[u8]) -> String {
    [&quoted(field.name()), ": ", &scalar(field, entry)].concat()
}

/// A field's value in YAML.
pub fn scalar(field: &EntryField, entry: &[u8]) -> String {
    let shown = field.show(entry);
    match field.storage {
        FieldStorage::Text { .. } | FieldStorage::Bytes { .. } => quoted(&shown).into_owned(),
        _ if shown.contains(':') => quoted(&shown).into_owned(),
        _ => shown,
    }
}

/// A tag in YAML.
pub fn tag(tag: Tag) -> String {
    let is_word = !tag.as_str().is_empty() && tag.as_str().bytes().all(|byte| byte.is_ascii_uppercase());
    if is_word { quoted(tag.as_str()).into() } else { format!("\"hex:{}\"", hex::encode_upper(tag.0)) }
}
