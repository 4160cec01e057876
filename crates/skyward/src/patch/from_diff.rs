//! Writes a difference as a patch list.

use std::collections::BTreeMap;

use roomwright_core::{Error, Result};

use crate::{
    file::{text, yaml::quoted},
    model::{
        EntryAddress, EntryField, Layer, Matching, NO_SERIAL, Section, SectionEntry, StageFile, Stages, Tag,
        changed_fields, changed_sections,
    },
};

impl Stages {
    /// A patch list that turns these stages into `new`, except for serials and the order of objects.
    pub fn patch_list_to(&self, new: &Self) -> Result<String> {
        let mut by_stage = BTreeMap::<&str, String>::new();
        for pair in self.paired_with(new) {
            match pair {
                (Some(old), Some(new)) if old.bzs == new.bzs => {}
                (Some(old), Some(new)) => *by_stage.entry(old.stage()).or_default() += &Writer::operations(old, new),
                (old, new) => {
                    let file = old.or(new).map(StageFile::to_string).unwrap_or_default();
                    return Err(Error::refused(format!(
                        "only one side has {file}, and a patch list cannot add or remove a file"
                    )));
                }
            }
        }
        let stages = by_stage.into_iter().filter(|(_, operations)| !operations.is_empty());
        let text: String = stages.map(|(stage, operations)| format!("{}:\n{operations}", quoted(stage))).collect();
        Ok(format!("# Apply with `roomwright patch`.\nglobal:\n  version: 1\n{text}"))
    }
}

struct Writer<'a> {
    old: &'a StageFile,
    text: String,
    /// The entries that earlier operations moved or deleted.
    taken: Vec<EntryAddress>,
    /// Whether unmoved objects have new serials. If so, the new file's serials cannot be used in the old file.
    renumbered: bool,
}

impl<'a> Writer<'a> {
    fn operations(old: &'a StageFile, new: &'a StageFile) -> String {
        let Matching { pairs, removed, added } = Matching::new(old, new);
        let pairs: Vec<_> = pairs.into_iter().filter(|(old, _)| old.is_object()).collect();
        let [removed, added] =
            [removed, added].map(|entries| entries.into_iter().filter(SectionEntry::is_object).collect::<Vec<_>>());
        let (stayed, mut moved): (Vec<_>, Vec<_>) =
            pairs.iter().partition(|(old, new)| old.address.layer == new.address.layer);
        let renumbered = stayed.iter().any(|(old, new)| old.serial() != new.serial());
        let serials_are_the_edit = renumbered && removed.is_empty() && added.is_empty() && moved.is_empty();
        let mut writer = Self { old, text: String::new(), taken: Vec::new(), renumbered };

        added.iter().for_each(|object| writer.add(object));
        for (old, new) in &pairs {
            let mut fields = changed_fields(old, new);
            fields.extend(new.field("serial").filter(|_| serials_are_the_edit && old.serial() != new.serial()));
            writer.patch(old, new, &fields, serials_are_the_edit);
        }
        moved.sort_by_key(|(_, new)| new.address);
        for (old, new) in &moved {
            let keys = format!("    destlayer: {}\n{}", new.address.layer.key(), writer.serial(new));
            writer.take("objmove", &format!("Move {}", old.subject()), old, new, &keys);
        }
        removed
            .iter()
            .for_each(|object| writer.take("objdelete", &format!("Delete {}", object.subject()), object, object, ""));
        let listed: Vec<&SectionEntry> = added.iter().chain(moved.iter().map(|(_, new)| new)).collect();
        for (layer, tag) in changed_sections(old, new) {
            writer.section(layer, tag, new, &listed);
        }
        writer.text
    }

    fn start(&mut self, kind: &str, name: &str, layer: Layer, tag: Option<Tag>) {
        self.text += &format!("  - name: {}\n    type: {kind}\n", quoted(name));
        self.text.extend(self.old.room().map(|room| format!("    room: {room}\n")));
        if layer != Layer::Root || (kind == "objadd" && tag.is_some_and(Tag::holds_objects)) {
            self.text += &format!("    layer: {}\n", layer.key());
        }
        self.text.extend(tag.map(|tag| format!("    objtype: {}\n", text::tag(tag))));
    }

    /// Selects by id where that is enough, because a deletion changes indices but not ids.
    fn select(&mut self, old: &SectionEntry, now_named: &SectionEntry, by_index: bool) {
        let EntryAddress { layer, tag, index } = old.address;
        let is_unique = || self.old.section(layer, tag).filter(|other| other.id() == old.id()).count() == 1;
        self.text += &match old.id().filter(|_| !by_index && is_unique()) {
            Some(id) => format!("    id: 0x{id:04X}\n"),
            None => {
                let before =
                    self.taken.iter().filter(|gone| (gone.layer, gone.tag) == (layer, tag) && gone.index < index);
                format!("    index: {}\n", index - before.count())
            }
        };
        if old.is_object() {
            self.text += &format!("    expect: {}\n", text::scalar(&tag.fields()[0], now_named.bytes));
        }
    }

    fn object<'f>(&mut self, entry: &SectionEntry, fields: impl IntoIterator<Item = &'f EntryField>) {
        self.text += "    object:\n";
        for field in fields {
            self.text += &format!("      {}: {}\n", quoted(field.name()), text::scalar(field, entry.bytes));
        }
    }

    /// The `serial` key: the new file's serial, or `unused` if that serial would clash in the old file.
    fn serial(&self, new: &SectionEntry) -> String {
        let is_own = |serial: u16| {
            let same_serial =
                |old: &SectionEntry| old.serial() == Some(serial) && old.address.layer.loads_with(new.address.layer);
            !self.renumbered && self.old.objects().filter(same_serial).all(|old| old.content() == new.content())
        };
        match new.serial() {
            Some(serial) if !is_own(serial) => "    serial: unused\n".into(),
            serial => format!("    serial: {}\n", serial.unwrap_or(NO_SERIAL)),
        }
    }

    fn add(&mut self, new: &SectionEntry) {
        self.start("objadd", &format!("Add {}", new.subject()), new.address.layer, Some(new.address.tag));
        if new.is_object() {
            self.text += &self.serial(new);
        }
        self.object(new, new.address.tag.fields().iter().filter(|field| !field.is_part_of_id()));
    }

    fn patch(&mut self, old: &SectionEntry, new: &SectionEntry, fields: &[&EntryField], by_index: bool) {
        if !fields.is_empty() {
            self.start("objpatch", &format!("Change {}", old.subject()), old.address.layer, Some(old.address.tag));
            self.select(old, old, by_index);
            self.object(new, fields.iter().copied());
        }
    }

    /// Moves and deletions run after patches, so they find an object under its new name and view-clip group.
    fn take(&mut self, kind: &str, name: &str, old: &SectionEntry, new: &SectionEntry, keys: &str) {
        self.start(kind, name, old.address.layer, Some(old.address.tag));
        self.select(old, new, old.view_clip() != new.view_clip());
        self.text += keys;
        self.taken.push(old.address);
    }

    /// Writes the remaining changes to a section. Earlier operations have added the actors of `listed` to `OBJN`.
    fn section(&mut self, layer: Layer, tag: Tag, new: &StageFile, listed: &[&SectionEntry]) {
        let [before, after] = [self.old, new].map(|file| file.section(layer, tag).collect::<Vec<_>>());
        let Some(wanted) = new.bzs.section(layer, tag) else {
            self.start("sectiondelete", &format!("Delete {tag}"), layer, Some(tag));
            return;
        };
        let mut names: Vec<&[u8]> = before.iter().map(|name| name.bytes).collect();
        for object in listed.iter().filter(|object| tag == Tag::OBJN && object.address.layer == layer) {
            if !names.contains(&object.name_bytes()) {
                names.push(object.name_bytes());
            }
        }
        match tag {
            _ if tag.holds_objects() => {}
            Tag::OBJN if names.len() <= after.len() && names.iter().zip(&after).all(|(old, new)| *old == new.bytes) => {
                for name in &after[names.len()..] {
                    self.start("objnadd", &format!("Load {}", name.name()), layer, None);
                    self.text += &format!("    objn: {}\n", text::scalar(&tag.fields()[0], name.bytes));
                }
            }
            Tag::LYSE if layer == Layer::Root && self.old.room().is_none() => {
                self.start("layeroverride", "Choose layers", layer, None);
                self.entries("override", wanted);
            }
            _ if tag.entry_size().is_some() && before.len() <= after.len() && !after.is_empty() => {
                after[before.len()..].iter().for_each(|entry| self.add(entry));
                before.iter().zip(&after).for_each(|(old, new)| self.patch(old, new, &changed_fields(old, new), true));
            }
            _ => {
                self.start("sectionset", &format!("Replace {tag}"), layer, Some(tag));
                self.entries("entries", wanted);
            }
        }
    }

    fn entries(&mut self, key: &str, section: &Section) {
        self.text += &match text::entries(section, &self.old.actors) {
            Some(entries) if entries.is_empty() => format!("    {key}: []\n"),
            Some(entries) => {
                entries.iter().fold(format!("    {key}:\n"), |text, entry| text + "      - " + entry + "\n")
            }
            None => {
                format!("    {key}: {{count: {}, bytes: \"{}\"}}\n", section.len(), hex::encode_upper(section.body()))
            }
        };
    }
}
