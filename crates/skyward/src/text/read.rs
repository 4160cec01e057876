use roomwright_core::{Error, Result, Source, UNREADABLE, words};

use super::{FORMAT, LAYOUT, REST};
use crate::{
    Actors, Address,
    bzs::{Bzs, LAYERS, Layer, MAX_SECTIONS, Placement, Quirks, Section, Shape, Table, Tag, Trailer},
    edit,
    field::{Field, Storage},
    spelling::{self, without_ending},
    yaml::{self, Node},
};

/// Reads what [`export`](super::export) wrote, or a person after it.
pub fn build(source: &Source, actors: &Actors) -> Result<Bzs> {
    let root = yaml::parse(source)?;
    let keys = root.map().ok().filter(|keys| {
        keys.get("format").is_some_and(|name| name.text().is_ok_and(|name| name.eq_ignore_ascii_case(FORMAT)))
    });
    let keys = keys.ok_or_else(|| root.error(format!("this is no exported stage: it lacks `format: {FORMAT}`")))?;
    keys.require("version").and(keys.require_version_1())?;
    let keys = keys.only(&["format", "version", "lead", "trailer", "sections"])?;
    let trailer = keys.read("trailer", |node| {
        let keys = node.map()?.only(&["bytes", "aligned"])?;
        Ok(Trailer { bytes: bytes(keys.require("bytes")?)?, aligned: keys.require("aligned")?.boolean()? })
    })?;
    let mut reader = Reader { actors, layers: vec![Table::default(); LAYERS], without_id: Vec::new() };
    let root_table = keys.read("sections", |node| reader.table(node, Layer::Root))?.unwrap_or_default();
    let lead = keys.read("lead", bytes)?.unwrap_or_default();
    let mut bzs = Bzs { root: root_table, layers: reader.layers, lead, trailer };
    let readable = |bzs: &Bzs| {
        bzs.to_readable_bytes().map_err(|fault| {
            let finding = UNREADABLE.in_file(source.path(), format!("this builds a file that cannot be read {fault}"));
            Error::from(finding.remedy("remove some entries, or its `layout` keys"))
        })
    };
    // Numbering takes longer than reading, so a file past the limits is refused first.
    readable(&bzs)?;
    for of_layer in reader.without_id.chunk_by(|(one, _), (other, _)| one.layer == other.layer) {
        let numbered = of_layer.iter().filter(|(address, _)| address.tag != Tag::DOOR);
        for ((address, node), serial) in numbered.zip(bzs.unused_serials(of_layer[0].0.layer)) {
            edit::set_serial(bzs.entry_mut(*address).expect("it was just read"), node.blame(serial)?);
        }
        of_layer.iter().try_for_each(|(address, node)| node.blame(bzs.list_actor(*address, Placement::Usual)))?;
    }
    readable(&bzs)?;
    Ok(bzs)
}

struct Reader<'n, 'a> {
    actors: &'n Actors,
    layers: Vec<Table>,
    without_id: Vec<(Address, &'n Node<'a>)>,
}

impl<'n, 'a> Reader<'n, 'a> {
    fn table(&mut self, node: &'n Node<'a>, layer: Layer) -> Result<Table> {
        let mut table = Table::default();
        for [key, value] in node.pairs()? {
            let section = match key.text()? {
                name if name.eq_ignore_ascii_case(LAYOUT) => {
                    table.quirks = Some(layout(value)?);
                    continue;
                }
                name if name.parse() == Ok(Tag::LAY) && layer != Layer::Root => {
                    return Err(key.error("layers do not nest"));
                }
                name if name.parse() == Ok(Tag::LAY) => self.layers(value)?,
                _ => section(key, value, self.actors)?,
            };
            if section.tag.shape() != Shape::Unknown && table.get(section.tag).is_some() {
                return Err(key.error(format!("{} is given twice; join the two", section.tag)));
            }
            if table.sections.len() == MAX_SECTIONS {
                return Err(key.error(format!("a table has at most {MAX_SECTIONS} sections")));
            }
            let entries = if value.is_map() { value.map()?.get("entries") } else { Some(value) };
            for (index, entry) in
                entries.filter(|_| section.tag.holds_objects()).map_or(Ok(&[][..]), Node::list)?.iter().enumerate()
            {
                let keys = entry.map()?;
                if keys.get("id").or(keys.get("serial")).is_none() {
                    self.without_id.push((Address { layer, tag: section.tag, index }, entry));
                }
            }
            table.sections.push(section);
        }
        Ok(table)
    }

    fn layers(&mut self, node: &'n Node<'a>) -> Result<Section> {
        let mut slots = Section::new(Tag::LAY);
        for pair in node.map()?.pairs {
            if pair.is(LAYOUT) {
                slots.quirks = Some(layout(pair.value)?);
                continue;
            }
            let layer: Layer = pair.key.parsed()?;
            let number = layer.number().map(usize::from).filter(|&number| self.layers[number] == Table::default());
            let number = number.ok_or_else(|| pair.key.error("each layer is given once, by its number"))?;
            self.layers[number] = self.table(pair.value, layer)?;
        }
        Ok(slots)
    }
}

fn bytes(node: &Node) -> Result<Vec<u8>> {
    node.blame(spelling::parse_hex(node.text()?))
}

fn layout(node: &Node) -> Result<Box<Quirks>> {
    let keys = node.map()?.only(&["marker", "offset", "padding", "rank"])?;
    Ok(Box::new(Quirks {
        marker: keys.read("marker", Node::integer)?,
        stray_offset: keys.read("offset", Node::integer)?,
        padding: keys.read("padding", bytes)?,
        rank: keys.read("rank", Node::integer)?,
    }))
}

/// Any tag, known or not, in its own letter case.
pub fn exact_tag(node: &Node) -> Result<Tag> {
    let mut name = node.blame(spelling::encode(node.text()?))?.into_owned();
    name.resize(name.len().max(4), b' ');
    name.try_into().map(Tag).map_err(|_| node.error("a section's tag has at most four characters"))
}

/// A section from its tag and its list of entries, or its `count` and `bytes`.
pub fn section(tag: &Node, value: &Node, actors: &Actors) -> Result<Section> {
    if !value.is_map() {
        return section_of(tag.parsed()?, value, actors);
    }
    let keys = value.map()?.only(&[LAYOUT, "entries", "count", "bytes"])?;
    let section = match keys.read("bytes", bytes)? {
        Some(body) => {
            let tag = exact_tag(tag)?;
            Section::from_body(tag, keys.require("count")?.integer()?, body)
                .ok_or_else(|| value.error(format!("these bytes are not that many entries of {tag}")))?
        }
        None => {
            let tag = tag.parsed()?;
            keys.read("entries", |list| section_of(tag, list, actors))?.unwrap_or(Section::new(tag))
        }
    };
    Ok(Section { quirks: keys.read(LAYOUT, layout)?, ..section })
}

/// A section from its list of entries.
pub fn section_of(tag: Tag, list: &Node, actors: &Actors) -> Result<Section> {
    let items = list.list()?;
    match tag.shape() {
        Shape::Names => {
            let names =
                items.iter().map(|item| item.blame(spelling::encode(item.text()?))).collect::<Result<Vec<_>>>()?;
            list.blame(Section::of_names(tag, &names.iter().map(|name| &**name).collect::<Vec<_>>()))
        }
        Shape::RoomLists => {
            let room_list = |item: &Node| {
                let keys = item.map()?.only(&["room", "related"])?;
                let related = keys.read("related", Node::list)?.unwrap_or_default().iter().map(Node::integer);
                Ok((keys.require("room")?.integer()?, related.collect::<Result<_>>()?))
            };
            list.blame(Section::of_room_lists(&items.iter().map(room_list).collect::<Result<Vec<_>>>()?))
        }
        Shape::Layers | Shape::Unknown => Err(list.error(format!("{tag} has no list of entries"))),
        Shape::Objects(_) | Shape::Records(_) => {
            let mut section = Section::new(tag);
            items.iter().try_for_each(|item| item.blame(section.push(&entry(tag, item, actors)?))).map(|()| section)
        }
    }
}

/// Whole fields are set first, and named ones on top of them.
fn entry(tag: Tag, node: &Node, actors: &Actors) -> Result<Vec<u8>> {
    let keys = node.map()?;
    let actor = if tag.holds_objects() { keys.require("name")?.text()? } else { "" };
    let actor = node.blame(spelling::encode(actor))?;
    let actor = actor.split(|&byte| byte == 0).next().unwrap_or_default();
    let named = actors.get(actor).fields();
    let mut bytes = edit::blank(tag, actor, actors);
    let (mut on_top, mut rests) = (Vec::new(), Vec::new());
    for pair in &keys.pairs {
        let name = without_ending(pair.name, REST).unwrap_or(pair.name);
        let own = tag.fields().iter().find(|field| field.is_called(name));
        let field = own.or_else(|| named.iter().find(|field| field.is_called(pair.name))).ok_or_else(|| {
            let remedy = words::suggest(pair.name, tag.fields().iter().chain(named).map(Field::name));
            let hint = if tag.holds_objects() { " (a field of your own table needs --actors)" } else { "" };
            pair.key.error(format!("this entry has no field `{}`{hint}; {remedy}", pair.name))
        })?;
        let is_number = !matches!(field.storage, Storage::Text { .. } | Storage::Bytes { .. });
        let text = if is_number { pair.value.number_text()? } else { pair.value.text()? };
        if own.is_none() || field.is_part_of_id() {
            on_top.push((field, pair.value, text));
            continue;
        }
        pair.value.blame(field.set(&mut bytes, text))?;
        if let Storage::Bits { word, .. } = field.storage {
            rests.extend((name != pair.name).then_some((word, word.get(&bytes), pair.value)));
        }
    }
    for (field, value, text) in on_top {
        if let Some((_, _, rest)) = rests.iter().find(|(word, bits, _)| field.mask_in(*word) & !bits != 0) {
            return Err(
                rest.error(format!("the bits of `{}` must stay ones here; change that key instead", field.name()))
            );
        }
        value.blame(field.set(&mut bytes, text))?;
    }
    Ok(bytes)
}
