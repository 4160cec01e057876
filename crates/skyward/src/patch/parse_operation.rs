//! Parses one operation of a patch list.

use std::sync::Arc;

use roomwright_core::{Result, words};

use super::{
    condition::OnlyIf,
    condition_syntax,
    operation::{
        EntrySelector, FieldText, NewEntry, PatchAction, PatchOperation, SelectBy, SerialChoice, WrittenOperation,
    },
    randomizer::Randomizer,
};
use crate::{
    file::{
        archive, text,
        yaml::{YamlMap, YamlNode, YamlPair},
    },
    model::{Actors, Layer, NO_SERIAL, Tag, literals},
};

const COMMON_KEYS: [&str; 3] = ["name", "type", "onlyif"];
/// Each type of operation with its specific keys, in the order in which the Wii randomizer runs the types.
const TYPES: &[(&str, &[&str])] = &[
    ("layeroverride", &["override"]),
    ("pathadd", &["room", "pnts"]),
    // The randomizer's list has `id` and `index` here too, and the randomizer ignores them.
    ("objadd", &["room", "layer", "objtype", "object", "serial", "id", "index"]),
    ("objpatch", &["room", "layer", "objtype", "id", "index", "expect", "object"]),
    ("objmove", &["room", "layer", "objtype", "id", "index", "expect", "destlayer", "serial", "hardcoded_id"]),
    ("objdelete", &["room", "layer", "objtype", "id", "index", "expect"]),
    ("objnadd", &["room", "layer", "objn"]),
    ("arcnadd", &["room", "layer", "arcn"]),
    ("sectionset", &["room", "layer", "objtype", "entries"]),
    ("sectiondelete", &["room", "layer", "objtype"]),
    ("oarcdelete", &["oarc", "layer"]),
    ("oarcadd", &["oarc", "destlayer"]),
];
/// The keys with which `objmove` and `objdelete` select several objects.
const SEVERAL_IDS: [&str; 6] = ["ids", "startid", "endid", "layers", "objtypes", "rooms"];
/// A layer has at most this many serials.
const MAX_IDS: usize = 1024;
/// What a `combo`'s numbers stand for.
const DIRECTIONS: [&str; 4] = ["up", "left", "down", "right"];

/// The randomizers that an operation shows itself to be for, by a type, key or condition that only one of them has.
pub(super) fn signs(keys: &YamlMap) -> impl Iterator<Item = Randomizer> + use<> {
    let text = |key| keys.get(key).and_then(|node| node.text().ok());
    let by_type = match &*text("type").unwrap_or_default().to_lowercase() {
        "arcnadd" => Some(Randomizer::Hd),
        "objnadd" | "oarcadd" | "oarcdelete" => Some(Randomizer::Wii),
        _ => None,
    };
    let has_fixed_id = |keys: &YamlMap| keys.get("hardcoded_id").is_some();
    let has_hd_key = SEVERAL_IDS.iter().any(|key| keys.get(key).is_some())
        || has_fixed_id(keys)
        || keys.get("object").is_some_and(|object| object.map().is_ok_and(|object| has_fixed_id(&object)));
    [by_type, has_hd_key.then_some(Randomizer::Hd), text("onlyif").and_then(condition_syntax::syntax_of)]
        .into_iter()
        .flatten()
}

/// The steps of an operation. There is at least one.
pub(super) fn parse(stage: &str, keys: YamlMap, rules: Randomizer) -> Result<Vec<PatchOperation>> {
    let kind = keys.require("type")?;
    let rank = TYPES.iter().position(|(name, _)| kind.text().is_ok_and(|own| own.eq_ignore_ascii_case(name)));
    let rank = rank.ok_or_else(|| {
        let name = kind.text().unwrap_or_default();
        kind.error(format!("there is no operation `{name}`; {}", words::suggest(name, TYPES.iter().map(|own| own.0))))
    })?;
    let (type_name, own_keys) = TYPES[rank];
    let takes_ids = matches!(type_name, "objmove" | "objdelete");
    let keys = keys.only(&[&COMMON_KEYS[..], own_keys, if takes_ids { &SEVERAL_IDS[..] } else { &[] }].concat())?;
    let layer = keys.read("layer", YamlNode::parsed)?.unwrap_or(Layer::Root);
    let mut written = WrittenOperation {
        stage: stage.into(),
        name: keys.read("name", YamlNode::text)?.unwrap_or_default().into(),
        span: keys.pairs[0].key.span.start..keys.pairs[0].value.span.end,
        type_name,
        rank,
        room: keys.read("room", YamlNode::integer)?,
        condition: keys.read("onlyif", |node| node.locate(condition_syntax::parse(node.text()?)))?,
        doubts: Vec::new(),
    };
    let mut steps = match takes_ids {
        true => steps_by_id(&keys, layer, rules, &mut written)?,
        false => vec![(layer, action(type_name, &keys, rules)?)],
    };
    if written.condition.as_ref().is_some_and(OnlyIf::has_negation) {
        written.doubts.push("`not` is applied as written, but in the HD randomizer it always gives false; use `!=`");
    }
    if rules == Randomizer::Hd && written.room.is_none() && own_keys.contains(&"room") {
        steps = vec![(layer, PatchAction::Dropped("it has no `room`"))];
    } else if steps.is_empty() {
        steps = vec![(layer, PatchAction::Dropped("it names no id; `index` and an `id` of 0 select nothing here"))];
    }
    let written = Arc::new(written);
    Ok(steps.into_iter().map(|(layer, action)| PatchOperation { written: written.clone(), layer, action }).collect())
}

/// The steps of `objmove` or `objdelete`, each with the layer of its object.
fn steps_by_id(
    keys: &YamlMap,
    layer: Layer,
    rules: Randomizer,
    written: &mut WrittenOperation,
) -> Result<Vec<(Layer, PatchAction)>> {
    let has_several = SEVERAL_IDS.iter().any(|key| keys.get(key).is_some());
    let selected = match has_several || rules == Randomizer::Hd {
        true => ids(keys, rules, &mut written.doubts)?.into_iter().map(SelectBy::Id).collect(),
        false => vec![id_or_index(keys)?],
    };
    let for_each_id = |key: &str| {
        keys.read(key, |node| match node.list()? {
            items if items.len() == selected.len() => Ok(items),
            items => Err(node.error(format!(
                "`{key}` needs a value for each of {} ids, but has {}",
                selected.len(),
                items.len()
            ))),
        })
    };
    let (layers, tags, expected) = (for_each_id("layers")?, for_each_id("objtypes")?, expected(keys)?);
    let step = |(index, &by): (usize, &SelectBy)| {
        let layer = layers.map_or(Ok(layer), |layers| layers[index].parsed())?;
        let tag = tags.map_or_else(|| keys.require("objtype"), |tags| Ok(&tags[index]))?;
        let target = EntrySelector { tag: entry_tag(tag)?, by, expected: expected.clone() };
        if written.type_name == "objdelete" {
            return Ok((layer, PatchAction::Delete(target)));
        } else if !target.tag.holds_objects() {
            return Err(tag.error("only objects can be moved"));
        }
        let serial = serial(keys, keys.get("hardcoded_id"), index)?;
        Ok((layer, PatchAction::Move { target, to: keys.require("destlayer")?.parsed()?, serial }))
    };
    selected.iter().enumerate().map(step).collect()
}

/// The ids in the HD randomizer's order: `ids`, then `id`, then the range.
fn ids(keys: &YamlMap, rules: Randomizer, doubts: &mut Vec<&'static str>) -> Result<Vec<u16>> {
    let listed = keys.read("ids", YamlNode::list)?.unwrap_or_default();
    let mut ids = listed.iter().map(YamlNode::integer).collect::<Result<Vec<u16>>>()?;
    let [single, first, last] = ["id", "startid", "endid"].map(|key| keys.read(key, YamlNode::integer::<u16>));
    let given = [single?, first?, last?];
    let [single, first, last] = given.map(|id| id.filter(|&id| id != 0 || rules == Randomizer::Wii));
    ids.extend(single);
    match (first, last) {
        (Some(first), Some(last)) if first > last => {
            return Err(keys.require("endid")?.error("`endid` is below `startid`"));
        }
        (Some(first), Some(last)) => ids.extend(first..=last),
        (None, None) => {}
        _ => doubts.push("the range is ignored, as in the HD randomizer: it needs both `startid` and `endid`, above 0"),
    }
    doubts.extend((given[0] != single).then_some("an `id` of 0 is ignored, as in the HD randomizer; list it in `ids`"));
    doubts.extend(
        keys.get("rooms").map(|_| "`rooms` has no effect, as in the HD randomizer; write an operation for each room"),
    );
    if ids.len() > MAX_IDS {
        return Err(keys.node.error(format!("an operation selects at most {MAX_IDS} ids")));
    }
    Ok(ids)
}

/// How the object at this position in an operation gets its serial.
fn serial(keys: &YamlMap, hardcoded_id: Option<&YamlNode>, position: usize) -> Result<SerialChoice> {
    if let Some(node) = hardcoded_id {
        let id = u16::try_from(usize::from(node.integer::<u16>()?) + position);
        return id.map(SerialChoice::Hardcoded).map_err(|_| node.error("counting up from this id passes 0xFFFF"));
    }
    let serial = keys.read("serial", |node| match node.text()? {
        word if word.eq_ignore_ascii_case("unused") => Ok(SerialChoice::Unused),
        _ if node.integer::<u16>()? > NO_SERIAL => Err(node.error(format!("a serial is at most {NO_SERIAL}"))),
        _ => node.integer().map(SerialChoice::Given),
    });
    Ok(serial?.unwrap_or(SerialChoice::Next))
}

fn new_entry(keys: &YamlMap, rules: Randomizer) -> Result<NewEntry> {
    let (tag, object) = (entry_tag(keys.require("objtype")?)?, keys.require("object")?);
    let fields = object.map()?;
    if tag.holds_objects() {
        keys.require("layer").and(fields.require("name"))?;
    }
    let hardcoded_id = fields.get("hardcoded_id").filter(|_| tag.holds_objects());
    if let Some((_, id)) = hardcoded_id.zip(fields.get("id")) {
        return Err(id.error("`hardcoded_id` gives the whole id; remove `id`"));
    }
    let is = |value: &FieldText, name: &str| value.field.eq_ignore_ascii_case(name);
    let mut values = values(object)?;
    values.retain(|value| !(is(value, "index") || (is(value, "hardcoded_id") && tag.holds_objects())));
    if rules == Randomizer::Hd {
        values.sort_by_key(|value| !is(value, "name"));
    }
    Ok(NewEntry {
        tag,
        values,
        serial: serial(keys, hardcoded_id, 0)?,
        index: fields.read("index", YamlNode::integer)?,
    })
}

fn action(kind: &str, keys: &YamlMap, rules: Randomizer) -> Result<PatchAction> {
    let none = Actors::default();
    let name = |node: &YamlNode| Ok(node.locate(literals::encode(node.text()?))?.into_owned());
    Ok(match kind {
        "layeroverride" => PatchAction::SetSection(text::section_of(Tag::LYSE, keys.require("override")?, &none)?),
        "pathadd" => PatchAction::AddPath(text::section_of(Tag::PNT, keys.require("pnts")?, &none)?),
        "objadd" => PatchAction::Add(new_entry(keys, rules)?),
        "objpatch" => {
            let (by, expected) = (id_or_index(keys)?, expected(keys)?);
            let target = EntrySelector { tag: entry_tag(keys.require("objtype")?)?, by, expected };
            PatchAction::Patch { target, values: values(keys.require("object")?)? }
        }
        "objnadd" => PatchAction::AddName(name(keys.require("objn")?)?),
        "arcnadd" => PatchAction::AddModels(keys.require("arcn")?.list()?.iter().map(name).collect::<Result<_>>()?),
        "sectionset" | "sectiondelete" => {
            let tag = keys.require("objtype")?;
            match tag.parsed().or_else(|_| text::exact_tag(tag))? {
                Tag::LAY => return Err(tag.error("the LAY section cannot be replaced or deleted")),
                own if kind == "sectiondelete" => PatchAction::DeleteSection(own),
                own if own.holds_objects() => return Err(tag.error("objects are added with `objadd`")),
                _ => PatchAction::SetSection(text::section(tag, keys.require("entries")?, &none)?),
            }
        }
        _ => {
            let (add, name) = (kind == "oarcadd", keys.require("oarc")?);
            let layer = keys.require(if add { "destlayer" } else { "layer" })?;
            let number = layer.parsed::<Layer>()?.number().ok_or_else(|| layer.error("expected a layer number"))?;
            if name.text()?.contains(['/', '\\', ':', '\0'])
                || name.text()?.len() + ".arc".len() > archive::MAX_NAME_BYTES
            {
                return Err(name.error("invalid resource name"));
            }
            PatchAction::Resource { name: name.text()?.into(), layer: number, add }
        }
    })
}

fn entry_tag(node: &YamlNode) -> Result<Tag> {
    let tag: Tag = node.parsed()?;
    tag.entry_size()
        .map(|_| tag)
        .ok_or_else(|| node.error(format!("{tag} has no entries with fields; use `sectionset`")))
}

fn id_or_index(keys: &YamlMap) -> Result<SelectBy> {
    match (keys.read("id", YamlNode::integer)?, keys.read("index", YamlNode::integer)?) {
        (Some(id), _) => Ok(SelectBy::Id(id)),
        (_, Some(index)) => Ok(SelectBy::Index(index)),
        _ => Err(keys.node.error("`id` or `index` is missing here")),
    }
}

fn expected(keys: &YamlMap) -> Result<Arc<[FieldText]>> {
    let expected = keys.read("expect", |node| match node.is_map() {
        true => values(node),
        false => Ok(vec![FieldText { field: "name".into(), text: node.text()?.into() }]),
    })?;
    Ok(expected.unwrap_or_default().into())
}

fn values(object: &YamlNode) -> Result<Vec<FieldText>> {
    let mut values = Vec::new();
    for pair @ YamlPair { name, value, .. } in object.map()?.pairs {
        if pair.is("combo") && value.is_list() {
            for (step, node) in (1..).zip(value.list()?) {
                let direction =
                    DIRECTIONS.get(node.integer::<usize>()?).ok_or_else(|| node.error("a direction is 0 to 3"))?;
                values.push(FieldText { field: format!("combo{step}"), text: direction.to_string() });
            }
        } else {
            let is_bytes = pair.is("name") || pair.is("dummy") || name.to_lowercase().starts_with("unk");
            let text = if is_bytes { value.text()? } else { value.number_text()? };
            values.push(FieldText { field: name.into(), text: text.into() });
        }
    }
    Ok(values)
}
