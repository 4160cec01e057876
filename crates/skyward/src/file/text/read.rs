use roomwright_core::{Error, Result, Source, UNREADABLE, words};

use super::{FORMAT, LAYOUT, REST_SUFFIX};
use crate::{
    file::{
        file_names::without_ending,
        yaml::{self, YamlNode},
    },
    model::{
        Actors, BodyShape, Bzs, EntryAddress, EntryField, FieldStorage, FlagSpace, Layer, LayoutQuirks, Placement,
        Section, SectionTable, Tag,
        bzs::{LAYERS, MAX_SECTIONS, Trailer},
        literals, set_serial,
    },
};

/// Parses the text that [`export`](super::export) wrote, with any edits that were made to it.
pub fn build(source: &Source, actors: &Actors) -> Result<Bzs> {
    parse(source, actors).map(|(_, bzs)| bzs)
}

/// Like [`build`], but returns the file's bytes.
pub fn build_bytes(source: &Source, actors: &Actors) -> Result<Vec<u8>> {
    parse(source, actors).map(|(bytes, _)| bytes)
}

fn parse(source: &Source, actors: &Actors) -> Result<(Vec<u8>, Bzs)> {
    let root = yaml::parse(source)?;
    let keys = root.map().ok().filter(|keys| {
        keys.get("format").is_some_and(|name| name.text().is_ok_and(|name| name.eq_ignore_ascii_case(FORMAT)))
    });
    let keys = keys.ok_or_else(|| root.error(format!("not an exported stage: the file lacks `format: {FORMAT}`")))?;
    keys.require("version")?.require_version(2)?;
    let keys = keys.only(&["format", "version", "source", "lead", "trailer", "sections"])?;
    let trailer = keys.read("trailer", |node| {
        let keys = node.map()?.only(&["bytes", "aligned"])?;
        Ok(Trailer { bytes: bytes(keys.require("bytes")?)?, aligned: keys.require("aligned")?.boolean()? })
    })?;
    let mut reader = Reader { actors, layers: vec![SectionTable::default(); LAYERS], without_id: Vec::new() };
    let root_table = keys.read("sections", |node| reader.table(node, Layer::Root))?.unwrap_or_default();
    let lead = keys.read("lead", bytes)?.unwrap_or_default();
    let mut bzs = Bzs { root: root_table, layers: reader.layers, lead, trailer };
    let round_trip = |bzs: &Bzs| {
        bzs.round_trip().map_err(|error| {
            let finding = UNREADABLE.in_file(source.path(), format!("the built file would be invalid {error}"));
            Error::from(finding.remedy("remove some entries, or the `layout` keys"))
        })
    };
    // Numbering takes longer than reading, so a file past the limits is refused first.
    let written = round_trip(&bzs)?;
    if reader.without_id.is_empty() {
        return Ok(written);
    }
    for of_layer in reader.without_id.chunk_by(|(one, _), (other, _)| one.layer == other.layer) {
        let numbered = of_layer.iter().filter(|(address, _)| address.tag != Tag::DOOR);
        for ((address, node), serial) in numbered.zip(bzs.unused_serials(of_layer[0].0.layer)) {
            set_serial(bzs.entry_mut(*address).expect("it was just read"), node.locate(serial)?);
        }
        of_layer.iter().try_for_each(|(address, node)| node.locate(bzs.list_actor(*address, Placement::Usual)))?;
    }
    round_trip(&bzs)
}

struct Reader<'n, 'a> {
    actors: &'n Actors,
    layers: Vec<SectionTable>,
    without_id: Vec<(EntryAddress, &'n YamlNode<'a>)>,
}

impl<'n, 'a> Reader<'n, 'a> {
    fn table(&mut self, node: &'n YamlNode<'a>, layer: Layer) -> Result<SectionTable> {
        let mut table = SectionTable::default();
        for [key, value] in node.pairs()? {
            let section = match key.text()? {
                name if name.eq_ignore_ascii_case(LAYOUT) => {
                    table.quirks = Some(layout(value)?);
                    continue;
                }
                name if name.parse() == Ok(Tag::LAY) && layer != Layer::Root => {
                    return Err(key.error("a layer cannot contain LAY"));
                }
                name if name.parse() == Ok(Tag::LAY) => self.layers(value)?,
                _ => section(key, value, self.actors)?,
            };
            if section.tag.shape() != BodyShape::Unknown && table.get(section.tag).is_some() {
                return Err(key.error(format!("{} is given twice; merge the two sections", section.tag)));
            }
            if table.sections.len() == MAX_SECTIONS {
                return Err(key.error(format!("a table has at most {MAX_SECTIONS} sections")));
            }
            let entries = if value.is_map() { value.map()?.get("entries") } else { Some(value) };
            for (index, entry) in
                entries.filter(|_| section.tag.holds_objects()).map_or(Ok(&[][..]), YamlNode::list)?.iter().enumerate()
            {
                let keys = entry.map()?;
                if keys.get("id").or(keys.get("serial")).is_none() {
                    self.without_id.push((EntryAddress { layer, tag: section.tag, index }, entry));
                }
            }
            table.sections.push(section);
        }
        Ok(table)
    }

    fn layers(&mut self, node: &'n YamlNode<'a>) -> Result<Section> {
        let mut slots = Section::new(Tag::LAY);
        for pair in node.map()?.pairs {
            if pair.is(LAYOUT) {
                slots.quirks = Some(layout(pair.value)?);
                continue;
            }
            let layer: Layer = pair.key.parsed()?;
            let number =
                layer.number().map(usize::from).filter(|&number| self.layers[number] == SectionTable::default());
            let number = number.ok_or_else(|| pair.key.error("expected a layer number that is not given yet"))?;
            self.layers[number] = self.table(pair.value, layer)?;
        }
        Ok(slots)
    }
}

fn bytes(node: &YamlNode) -> Result<Vec<u8>> {
    node.locate(literals::parse_hex(node.text()?))
}

fn layout(node: &YamlNode) -> Result<Box<LayoutQuirks>> {
    let keys = node.map()?.only(&["marker", "offset", "padding", "rank"])?;
    Ok(Box::new(LayoutQuirks {
        marker: keys.read("marker", YamlNode::integer)?,
        stray_offset: keys.read("offset", YamlNode::integer)?,
        padding: keys.read("padding", bytes)?,
        rank: keys.read("rank", YamlNode::integer)?,
    }))
}

/// Parses any tag, known or not, and keeps its letter case.
pub fn exact_tag(node: &YamlNode) -> Result<Tag> {
    let mut name = node.locate(literals::encode(node.text()?))?.into_owned();
    name.resize(name.len().max(4), b' ');
    name.try_into().map(Tag).map_err(|_| node.error("a section's tag has at most four characters"))
}

/// A section from its tag and its list of entries, or its `count` and `bytes`.
pub fn section(tag: &YamlNode, value: &YamlNode, actors: &Actors) -> Result<Section> {
    if !value.is_map() {
        return section_of(tag.parsed()?, value, actors);
    }
    let keys = value.map()?.only(&[LAYOUT, "entries", "count", "bytes"])?;
    let section = match keys.read("bytes", bytes)? {
        Some(body) => {
            let tag = exact_tag(tag)?;
            Section::from_body(tag, keys.require("count")?.integer()?, body)
                .ok_or_else(|| value.error(format!("the length of `bytes` does not match `count` for {tag}")))?
        }
        None => {
            let tag = tag.parsed()?;
            keys.read("entries", |list| section_of(tag, list, actors))?.unwrap_or(Section::new(tag))
        }
    };
    Ok(Section { quirks: keys.read(LAYOUT, layout)?, ..section })
}

/// A section from its list of entries.
pub fn section_of(tag: Tag, list: &YamlNode, actors: &Actors) -> Result<Section> {
    let items = list.list()?;
    match tag.shape() {
        BodyShape::Names => {
            let names =
                items.iter().map(|item| item.locate(literals::encode(item.text()?))).collect::<Result<Vec<_>>>()?;
            list.locate(Section::of_names(tag, &names.iter().map(|name| &**name).collect::<Vec<_>>()))
        }
        BodyShape::RoomLists => {
            let room_list = |item: &YamlNode| {
                let keys = item.map()?.only(&["room", "related"])?;
                let related = keys.read("related", YamlNode::list)?.unwrap_or_default().iter().map(YamlNode::integer);
                Ok((keys.require("room")?.integer()?, related.collect::<Result<_>>()?))
            };
            list.locate(Section::of_room_lists(&items.iter().map(room_list).collect::<Result<Vec<_>>>()?))
        }
        BodyShape::Layers | BodyShape::Unknown => Err(list.error(format!("{tag} has no list of entries"))),
        BodyShape::Objects(_) | BodyShape::Records(_) => {
            let mut section = Section::new(tag);
            items.iter().try_for_each(|item| item.locate(section.push(&entry(tag, item, actors)?))).map(|()| section)
        }
    }
}

/// Whole fields are set first, and then the named fields inside them.
fn entry(tag: Tag, node: &YamlNode, actors: &Actors) -> Result<Vec<u8>> {
    let keys = node.map()?;
    let actor = if tag.holds_objects() { keys.require("name")?.text()? } else { "" };
    let actor = node.locate(literals::encode(actor))?;
    let actor = actor.split(|&byte| byte == 0).next().unwrap_or_default();
    let named = actors.get(actor).fields();
    // A stored text must keep building the same bytes, so only a chest gets its usual bits, which it needs.
    let is_chest = named.iter().any(|field| field.flag_space() == Some(FlagSpace::Chest));
    let is_new = || keys.get("id").or(keys.get("serial")).is_none();
    let mut bytes = if is_chest && is_new() { actors.new_object(tag, actor) } else { tag.new_entry(named) };
    let (mut on_top, mut rests) = (Vec::new(), Vec::new());
    for pair in &keys.pairs {
        let name = without_ending(pair.name, REST_SUFFIX).unwrap_or(pair.name);
        let own = tag.fields().iter().find(|field| field.has_name(name));
        let field = own.or_else(|| named.iter().find(|field| field.has_name(pair.name))).ok_or_else(|| {
            let remedy = words::suggest(pair.name, tag.fields().iter().chain(named).map(EntryField::name));
            let hint = if tag.holds_objects() { " (a field of your own table needs the option `actors`)" } else { "" };
            pair.key.error(format!("this entry has no field `{}`{hint}; {remedy}", pair.name))
        })?;
        let is_number = !matches!(field.storage, FieldStorage::Text { .. } | FieldStorage::Bytes { .. });
        let text = if is_number { pair.value.number_text()? } else { pair.value.text()? };
        if own.is_none() || field.is_part_of_id() {
            on_top.push((field, pair.value, text));
            continue;
        }
        pair.value.locate(field.set(&mut bytes, text))?;
        if let FieldStorage::Bits { word, .. } = field.storage {
            rests.extend((name != pair.name).then_some((word, word.get(&bytes), pair.value)));
        }
    }
    for (field, value, text) in on_top {
        if let Some((_, _, rest)) = rests.iter().find(|(word, bits, _)| field.mask_in(*word) & !bits != 0) {
            return Err(
                rest.error(format!("the bits of `{}` must stay ones here; change that key instead", field.name()))
            );
        }
        value.locate(field.set(&mut bytes, text))?;
    }
    Ok(bytes)
}
