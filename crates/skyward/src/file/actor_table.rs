//! Parses a table of actors, in Roomwright's format or as the community's `actor_params.yaml`.

use std::sync::{Arc, LazyLock};

use roomwright_core::{Result, Source, words};

use super::{
    file_names::without_ending,
    text::REST_SUFFIX,
    yaml::{self, YamlMap, YamlNode},
};
use crate::model::{
    Actor, Actors, DERIVED_COLUMNS, EntryField, FieldMeaning, FieldStorage, FlagAccess, FlagKind, FlagSpace,
    ObjectWord, Tag, literals::parse_integer,
};

#[rustfmt::skip]
const FIELD_KEYS: &[&str] = &[
    "mask", "shift", "word", "bitfield_name", "values", "values_default_idx", "flag", "access", "run", "link",
    "doubtful", "also",
];

/// The flag space that the end of a field's name implies. The typos are those of the community's table.
#[rustfmt::skip]
const SPACE_BY_ENDING: &[(&str, FlagSpace)] = &[
    ("scenefid", FlagSpace::Scene), ("scenfid", FlagSpace::Scene), ("sceneflag", FlagSpace::Scene),
    ("scenef", FlagSpace::Scene), ("storyfid", FlagSpace::Story), ("storfid", FlagSpace::Story),
    ("storyflag", FlagSpace::Story), ("storyf", FlagSpace::Story), ("itemid", FlagSpace::Item),
    ("chestid", FlagSpace::Chest),
];

/// The access that the start of a flag field's name implies.
#[rustfmt::skip]
const ACCESS_BY_START: &[(&str, FlagAccess)] = &[
    ("set", FlagAccess::Sets), ("unset", FlagAccess::Clears), ("trig", FlagAccess::Reads),
    ("untrig", FlagAccess::Reads), ("spawn", FlagAccess::Reads), ("check", FlagAccess::Reads),
    ("chestid", FlagAccess::Owns),
];

const MAX_FAMILIES: usize = 64;
const MAX_FIELDS: usize = 64;
const MAX_OTHER_NAMES: usize = 16;
/// How much memory the actors of one table may inherit from their families.
const MAX_INHERITED_BYTES: usize = 32 << 20;

impl Actors {
    /// The table that comes with Roomwright.
    pub fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Actors>> = LazyLock::new(|| {
            let mut actors = Actors::default();
            actors.add(&Source::new("actors.yaml", include_str!("../../data/actors.yaml"))).expect("it is tested");
            actors.into()
        });
        BUILT_IN.clone()
    }

    /// Adds the fields of another table. A new field replaces an existing field with the same name or bits.
    pub fn add(&mut self, table: &Source) -> Result<()> {
        let root = yaml::parse(table)?;
        let mut inherited = 0;
        for (name, entry) in last_of_each(&root)? {
            if name.eq_ignore_ascii_case("version") && !entry.is_map() {
                entry.require_version(1)?;
                continue;
            }
            let mut actor = self.get(name.as_bytes()).clone();
            inherited += size_of::<Actor>() + actor.fields.iter().map(memory_of).sum::<usize>();
            for (key, value) in last_of_each(entry)? {
                match key.to_lowercase().as_str() {
                    "section" if !value.is_map() => {
                        let tag = Some(value.parsed::<Tag>()?).filter(|tag| tag.holds_objects());
                        actor.section = Some(tag.ok_or_else(|| value.error("this section holds no objects"))?);
                    }
                    "doubtful" if !value.is_map() => actor.doubtful = value.boolean()?,
                    "family" if !value.is_map() => self.families.extend(value.boolean()?.then(|| name.into())),
                    _ if value.is_null() => actor.fields.retain(|field| !field.has_name(key)),
                    _ => actor.define(key, value)?,
                }
            }
            if self.families.len() > MAX_FAMILIES || inherited > MAX_INHERITED_BYTES {
                return Err(entry.error(format!("the table has over {MAX_FAMILIES} families, or they are too large")));
            }
            self.by_name.insert(name.into(), actor);
        }
        Ok(())
    }
}

fn memory_of(field: &EntryField) -> usize {
    let texts = field.aliases.iter().chain(&field.labels).map(|text| size_of::<String>() + text.len());
    size_of::<EntryField>() + field.name.len() + texts.sum::<usize>()
}

/// The community's table repeats some keys, and the community's tools use the last value.
fn last_of_each<'n, 'a>(map: &'n YamlNode<'a>) -> Result<Vec<(&'n str, &'n YamlNode<'a>)>> {
    let mut seen = rustc_hash::FxHashSet::default();
    let mut pairs =
        map.pairs()?.iter().rev().map(|[key, value]| Ok((key.text()?, value))).collect::<Result<Vec<_>>>()?;
    pairs.retain(|(key, _)| seen.insert(*key));
    pairs.reverse();
    Ok(pairs)
}

impl Actor {
    fn define(&mut self, name: &str, node: &YamlNode) -> Result<()> {
        let stem = without_ending(name, REST_SUFFIX).unwrap_or(name);
        let mut reserved = Tag::SOBJ.fields().iter().map(EntryField::name).chain(DERIVED_COLUMNS);
        if reserved.any(|own| own.eq_ignore_ascii_case(stem)) {
            return Err(node.error(format!("every object already has a field `{stem}`; choose another name")));
        }
        let keys = if node.is_map() { node.map()?.only(FIELD_KEYS)? } else { YamlMap { node, pairs: Vec::new() } };
        let storage = storage(&keys)?;
        let known = self.fields.iter().position(|field| field.has_name(name));
        let index = known.or_else(|| self.fields.iter().position(|field| field.storage == storage));
        let index = index.unwrap_or_else(|| {
            self.fields.push(EntryField::new(name, storage, FieldMeaning::Plain));
            self.fields.len() - 1
        });
        if index == MAX_FIELDS {
            return Err(node.error(format!("an actor has at most {MAX_FIELDS} fields")));
        }
        let run = keys.get("run").filter(|run| run.text().is_ok_and(|text| parse_integer(text).is_err()));
        let run_length = run.map(|run| {
            let length = self.fields.iter().find(|field| run.text().is_ok_and(|name| field.has_name(name)));
            length.map(|field| field.storage).ok_or_else(|| run.error("expected a number, or a field above this one"))
        });
        let run_length = run_length.transpose()?;
        let field = &mut self.fields[index];
        if keys.get("run").is_some() {
            field.run_length = run_length;
        }
        field.storage = storage;
        field.meaning = meaning(name, &keys, field.meaning)?;
        if field.name != name {
            // A name such as `unk1` says less than the name that the field had.
            let alias =
                if name.starts_with("unk") { name.into() } else { std::mem::replace(&mut field.name, name.into()) };
            field.aliases.push(alias);
        }
        for alias in keys.read("also", YamlNode::list)?.unwrap_or_default() {
            field.aliases.push(alias.text()?.into());
        }
        field.aliases.sort_unstable();
        field.aliases.dedup();
        if field.aliases.len() > MAX_OTHER_NAMES {
            return Err(node.error(format!("a field has at most {MAX_OTHER_NAMES} other names")));
        }
        if let Some(labels) = keys.read("values", YamlNode::list)? {
            field.labels = labels.iter().map(|label| label.text().unwrap_or_default().into()).collect();
            field.default_label = keys.read("values_default_idx", YamlNode::integer)?;
        }
        Ok(())
    }
}

/// With `shift`, the mask applies after the shift. Without `shift`, the mask applies to the unshifted word.
fn storage(keys: &YamlMap) -> Result<FieldStorage> {
    let word = keys.get("word").or(keys.get("bitfield_name")).map_or(Ok(ObjectWord::Params1), |node| {
        let name = node.text()?;
        let word = ObjectWord::named(name).filter(|&word| word != ObjectWord::Id);
        let remedy = || words::suggest(name, ObjectWord::PARAMETERS.map(ObjectWord::name));
        word.ok_or_else(|| node.error(format!("an object has no word `{name}`; {}", remedy())))
    })?;
    let node = if keys.node.is_map() { keys.require("mask")? } else { keys.node };
    let shift = keys.read("shift", YamlNode::integer::<u32>)?;
    let mask = u64::from(node.integer::<u32>()?) << shift.unwrap_or(0).min(32);
    match mask as u32 & word.mask() {
        0 => Err(node.error(format!("this mask covers no bit of {}", word.name()))),
        mask => Ok(shift.map_or(FieldStorage::masked(word, mask), |shift| FieldStorage::Bits { word, mask, shift })),
    }
}

/// The meaning that the keys state, or else the field's earlier meaning, or else what its name implies.
fn meaning(name: &str, keys: &YamlMap, known: FieldMeaning) -> Result<FieldMeaning> {
    if let Some(to) = keys.read("link", YamlNode::parsed)? {
        return Ok(FieldMeaning::Link { to, certain: keys.read("doubtful", YamlNode::boolean)? != Some(true) });
    }
    let name = name.to_lowercase();
    let (space, access, run) = match known {
        FieldMeaning::Flag { space, access, run } => (Some(space), access, run),
        _ => (
            SPACE_BY_ENDING.iter().find(|(ending, _)| name.ends_with(ending)).map(|&(_, space)| space),
            ACCESS_BY_START.iter().find(|(start, _)| name.starts_with(start)).map_or(FlagAccess::Uses, |&(_, own)| own),
            1,
        ),
    };
    let Some(space) = keys.read("flag", YamlNode::parsed)?.map(FlagKind::space).or(space) else {
        return match keys.get("access").or(keys.get("run")) {
            Some(node) => Err(node.error("this key is only for a flag field; add `flag: scene` or `flag: story`")),
            None => Ok(known),
        };
    };
    let access = keys.read("access", YamlNode::variant)?.unwrap_or(if space == FlagSpace::Item {
        FlagAccess::Gives
    } else {
        access
    });
    let fixed = keys.get("run").filter(|run| !run.text().is_ok_and(|text| parse_integer(text).is_err()));
    Ok(FieldMeaning::Flag { space, access, run: fixed.map_or(Ok(run), YamlNode::integer)?.max(1) })
}
