//! Reads a table of actors, in our form or as the community's `actor_params.yaml`.

use roomwright_core::{Result, Source, words};

use super::{Actor, Actors};
use crate::{
    bzs::Tag,
    field::{Field, Meaning, Storage, Word},
    flags::{Access, Space},
    rows::PLACE_COLUMNS,
    spelling::without_ending,
    text,
    yaml::{self, Map, Node},
};

#[rustfmt::skip]
const FIELD_KEYS: &[&str] = &[
    "mask", "shift", "word", "bitfield_name", "values", "values_default_idx", "flag", "access", "run", "link",
    "doubtful", "also",
];

/// What the end of a field's name says that it holds, with the spellings that the community's table has.
#[rustfmt::skip]
const SPACE_BY_ENDING: &[(&str, Space)] = &[
    ("scenefid", Space::Scene), ("scenfid", Space::Scene), ("sceneflag", Space::Scene), ("scenef", Space::Scene),
    ("storyfid", Space::Story), ("storfid", Space::Story), ("storyflag", Space::Story), ("storyf", Space::Story),
    ("itemid", Space::Item), ("chestid", Space::Chest),
];

/// What the start of a flag field's name says is done with the flag.
#[rustfmt::skip]
const ACCESS_BY_START: &[(&str, Access)] = &[
    ("set", Access::Sets), ("unset", Access::Clears), ("trig", Access::Reads), ("untrig", Access::Reads),
    ("spawn", Access::Reads), ("check", Access::Reads), ("chestid", Access::Owns),
];

const MAX_FAMILIES: usize = 64;
const MAX_FIELDS: usize = 64;
const MAX_OTHER_NAMES: usize = 16;
/// How much memory the actors of one table may take over from their families.
const MAX_INHERITED_BYTES: usize = 32 << 20;

impl Actors {
    /// Adds a table. Its fields join an actor's, and replace those of the same name or bits.
    pub fn add(&mut self, table: &Source) -> Result<()> {
        let root = yaml::parse(table)?;
        let mut inherited = 0;
        for (name, entry) in last_of_each(&root)? {
            if name.eq_ignore_ascii_case("version") && !entry.is_map() {
                entry.require_version_1()?;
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
                    _ if value.is_null() => actor.fields.retain(|field| !field.is_called(key)),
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

fn memory_of(field: &Field) -> usize {
    let texts = field.aliases.iter().chain(&field.labels).map(|text| size_of::<String>() + text.len());
    size_of::<Field>() + field.name.len() + texts.sum::<usize>()
}

/// The community's table repeats some keys, and its own tools take the last.
fn last_of_each<'n, 'a>(map: &'n Node<'a>) -> Result<Vec<(&'n str, &'n Node<'a>)>> {
    let mut seen = rustc_hash::FxHashSet::default();
    let mut pairs =
        map.pairs()?.iter().rev().map(|[key, value]| Ok((key.text()?, value))).collect::<Result<Vec<_>>>()?;
    pairs.retain(|(key, _)| seen.insert(*key));
    pairs.reverse();
    Ok(pairs)
}

impl Actor {
    fn define(&mut self, name: &str, node: &Node) -> Result<()> {
        let stem = without_ending(name, text::REST).unwrap_or(name);
        if Tag::SOBJ.fields().iter().map(Field::name).chain(PLACE_COLUMNS).any(|own| own.eq_ignore_ascii_case(stem)) {
            return Err(node.error(format!("every object has a field `{stem}` already; choose another name")));
        }
        let keys = if node.is_map() { node.map()?.only(FIELD_KEYS)? } else { Map { node, pairs: Vec::new() } };
        let storage = storage(&keys)?;
        let known = self.fields.iter().position(|field| field.is_called(name));
        let index = known.or_else(|| self.fields.iter().position(|field| field.storage == storage));
        let index = index.unwrap_or_else(|| {
            self.fields.push(Field { name: name.to_owned().into(), ..Field::fixed("", storage, Meaning::Plain) });
            self.fields.len() - 1
        });
        if index == MAX_FIELDS {
            return Err(node.error(format!("an actor has at most {MAX_FIELDS} fields")));
        }
        let field = &mut self.fields[index];
        field.storage = storage;
        field.meaning = meaning(name, &keys, field.meaning)?;
        if name.starts_with("unk") && field.name != name {
            field.aliases.push(name.into());
        } else if field.name != name {
            field.aliases.push(std::mem::replace(&mut field.name, name.to_owned().into()).into_owned());
        }
        for alias in keys.read("also", Node::list)?.unwrap_or_default() {
            field.aliases.push(alias.text()?.into());
        }
        field.aliases.sort_unstable();
        field.aliases.dedup();
        if field.aliases.len() > MAX_OTHER_NAMES {
            return Err(node.error(format!("a field has at most {MAX_OTHER_NAMES} other names")));
        }
        if let Some(labels) = keys.read("values", Node::list)? {
            field.labels = labels.iter().map(|label| label.text().unwrap_or_default().into()).collect();
            field.default_label = keys.read("values_default_idx", Node::integer)?;
        }
        Ok(())
    }
}

/// With `shift`, the mask applies after it; without, the mask stands where its bits are.
fn storage(keys: &Map) -> Result<Storage> {
    let word = keys.get("word").or(keys.get("bitfield_name")).map_or(Ok(Word::Params1), |node| {
        let name = node.text()?;
        let word = Word::PARAMETERS.into_iter().find(|word| word.name().eq_ignore_ascii_case(name));
        let remedy = || words::suggest(name, Word::PARAMETERS.map(Word::name));
        word.ok_or_else(|| node.error(format!("an object has no word `{name}`; {}", remedy())))
    })?;
    let node = if keys.node.is_map() { keys.require("mask")? } else { keys.node };
    let shift = keys.read("shift", Node::integer::<u32>)?;
    let mask = u64::from(node.integer::<u32>()?) << shift.unwrap_or(0).min(32);
    match mask as u32 & word.mask() {
        0 => Err(node.error(format!("this mask has no bit of {}", word.name()))),
        mask => Ok(shift.map_or(Storage::masked(word, mask), |shift| Storage::Bits { word, mask, shift })),
    }
}

/// What the keys say, or else what was known, or else what the name suggests.
fn meaning(name: &str, keys: &Map, known: Meaning) -> Result<Meaning> {
    if let Some(to) = keys.read("link", Node::parsed)? {
        return Ok(Meaning::Link { to, certain: keys.read("doubtful", Node::boolean)? != Some(true) });
    }
    let name = name.to_lowercase();
    let (space, access, run) = match known {
        Meaning::Flag { space, access, run } => (Some(space), access, run),
        _ => (
            SPACE_BY_ENDING.iter().find(|(ending, _)| name.ends_with(ending)).map(|&(_, space)| space),
            ACCESS_BY_START.iter().find(|(start, _)| name.starts_with(start)).map_or(Access::Uses, |&(_, own)| own),
            1,
        ),
    };
    let Some(space) = keys.read("flag", Node::parsed)?.or(space) else {
        return match keys.get("access").or(keys.get("run")) {
            Some(node) => Err(node.error("this needs a flag; add `flag: scene` or `flag: story`")),
            None => Ok(known),
        };
    };
    let access =
        keys.read("access", Node::parsed)?.unwrap_or(if space == Space::Item { Access::Gives } else { access });
    Ok(Meaning::Flag { space, access, run: keys.read("run", Node::integer)?.unwrap_or(run).max(1) })
}
