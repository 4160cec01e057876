//! Changes to a game's files that keep every other byte, and that are refused if they would break the game.

use std::collections::{BTreeMap, btree_map::Entry};

use roomwright_core::{
    Changes, Error, Finding, Input, Result, Row,
    json::{self, Ranged, ast, cst},
};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::{DESCRIPTION_KEYS, rows::Subject};
use crate::{
    check::{self, codes},
    load::{Loaded, folder, list_errors},
    model::{Origin, World},
};

const LIST_FIELDS: [&str; 8] = ["aliases", "needs", "after", "sets", "consumes", "phases", "maps", "items"];
/// The fields that go with a `type`, and that type.
const TYPED_FIELDS: [(&str, &[&str]); 7] = [
    ("open", &["door"]),
    ("locked", &["door"]),
    ("code", &["door", "key"]),
    ("damage", &["weapon"]),
    ("health", &["health"]),
    ("food", &["food"]),
    ("water", &["food"]),
];

pub(super) fn is_number_or_flag(field: &str) -> bool {
    let fields = "weight maxWeight health food water damage carryLimit hungerRate thirstRate dir open locked fixed keeps invulnerable auto-open";
    fields.split(' ').any(|known| known.eq_ignore_ascii_case(field))
}

/// A file being edited, and its objects by where they started.
struct Tree {
    root: cst::CstRootNode,
    objects: FxHashMap<usize, cst::CstObject>,
}

fn index_objects(
    value: &ast::Value<'_>,
    node: Option<cst::CstNode>,
    objects: &mut FxHashMap<usize, cst::CstObject>,
) -> Option<()> {
    match value {
        ast::Value::Object(object) => {
            let editable = node?.as_object()?;
            for (property, editable) in object.properties.iter().zip(editable.properties()) {
                index_objects(&property.value, editable.value(), objects);
            }
            objects.insert(object.start(), editable);
        }
        ast::Value::Array(list) => {
            for (element, editable) in list.elements.iter().zip(node?.as_array()?.elements()) {
                index_objects(element, Some(editable), objects);
            }
        }
        _ => {}
    }
    Some(())
}

pub(super) fn property(object: &cst::CstObject, key: &str) -> Option<cst::CstObjectProp> {
    object
        .properties()
        .into_iter()
        .rfind(|property| property.decoded_name().is_some_and(|name| name.eq_ignore_ascii_case(key)))
}

/// A list field, made if it is missing. A lone value becomes its first element.
pub(super) fn list(object: &cst::CstObject, key: &str) -> cst::CstArray {
    let property = property(object, key).unwrap_or_else(|| object.append(key, cst::CstInputValue::Array(Vec::new())));
    if let Some(lone) = property.to_serde_value().filter(|value| !value.is_array() && !value.is_null()) {
        property.set_value(json::input(&Value::Array(vec![lone])));
    }
    property.array_value_or_set()
}

pub(crate) struct Editor<'a> {
    input: Input<'a>,
    loaded: &'a Loaded,
    pub(super) world: &'a World,
    trees: BTreeMap<usize, Tree>,
    /// Whole files that are added or removed.
    pub(super) changes: Changes,
}

impl<'a> Editor<'a> {
    pub fn new(input: Input<'a>, loaded: &'a Loaded) -> Result<Self> {
        folder::game_folder(input)
            .ok_or_else(|| Error::Usage("an export is edited as text; `build` its folder to use this verb".into()))?;
        Ok(Self { input, loaded, world: &loaded.world, trees: BTreeMap::new(), changes: Changes::new() })
    }

    fn tree(&mut self, file: usize) -> Result<&Tree> {
        let source = &self.world.sources[file];
        Ok(match self.trees.entry(file) {
            Entry::Occupied(tree) => tree.into_mut(),
            Entry::Vacant(slot) => {
                let mut tree = Tree { root: json::parse_for_editing(source)?, objects: FxHashMap::default() };
                index_objects(&json::parse(source)?, tree.root.value(), &mut tree.objects);
                slot.insert(tree)
            }
        })
    }

    /// All that a JSON file holds.
    pub(super) fn content(&mut self, file: usize) -> Result<Option<cst::CstNode>> {
        Ok(self.tree(file)?.root.value())
    }

    pub(super) fn object(&mut self, origin: Origin) -> Result<cst::CstObject> {
        let path = self.world.sources[origin.file].path();
        let object = self.tree(origin.file)?.objects.get(&origin.start).cloned();
        object.ok_or_else(|| Error::Refused(format!("cannot edit {}", path.display())))
    }

    /// Adds an object to a list field of another.
    pub(super) fn append(&mut self, owner: Origin, key: &str, fields: Row) -> Result<cst::CstObject> {
        let added = list(&self.object(owner)?, key).append(json::input(&Value::Object(fields)));
        added.as_object().ok_or_else(|| Error::Refused(format!("cannot add to `{key}`")))
    }

    /// A subject's own object. One that a default fills is listed first, and a preset is written out unless
    /// `keeps_preset`, as other fields are ignored beside one.
    pub(super) fn own_object(&mut self, subject: &Subject, keeps_preset: bool) -> Result<cst::CstObject> {
        let world = self.world;
        let object = match (subject.origin, subject.place) {
            (Some(origin), _) => self.object(origin)?,
            (None, Some((map, point, place))) => {
                let place = &world[place];
                let mut fields = Row::new();
                match place.preset {
                    Some(preset) => _ = fields.insert("preset".into(), world.presets[preset].name.as_str().into()),
                    None if place.origin == Origin::default() => {
                        fields.extend([("type".into(), "opening".into()), ("name".into(), "opening".into())])
                    }
                    None => fields = world.written(place.origin),
                }
                fields.insert("coords".into(), point.to_string().into());
                self.append(world[map].origin, "places", fields)?
            }
            (None, None) => return Err(Error::Refused("that is not written anywhere".into())),
        };
        if let Some((reference, template)) = property(&object, "preset").zip(subject.template).filter(|_| !keeps_preset)
        {
            let position = reference.property_index();
            let is_kept = |key: &str| ["coords", "inventory"].contains(&key) && property(&object, key).is_some();
            let fields = world.written(template).into_iter().filter(|(key, _)| !is_kept(key)).collect::<Vec<_>>();
            for (offset, (key, value)) in fields.into_iter().enumerate() {
                property(&object, &key).into_iter().for_each(cst::CstObjectProp::remove);
                object.insert((position + offset).min(object.properties().len()), &key, json::input(&value));
            }
            reference.remove();
        }
        Ok(object)
    }

    /// The changes so far, and the game as they leave it.
    pub(super) fn outcome(&self) -> Result<(Changes, Loaded)> {
        let mut changes = self.changes.clone();
        for (&file, tree) in &self.trees {
            let source = &self.world.sources[file];
            if self.changes.iter().all(|(path, _)| path != source.path()) {
                changes.rewrite(source, &tree.root.to_string());
            }
        }
        let mut files = self.input.files.clone();
        files.apply(&changes);
        Ok((changes, Loaded::read(Input::new(&files, &self.world.folder))?))
    }

    /// The changes, unless the game would have a new fault.
    pub fn finish(self) -> Result<Changes> {
        let (changes, after) = self.outcome()?;
        let known: FxHashSet<String> = faults(self.loaded).into_iter().map(|finding| finding.message).collect();
        match list_errors(faults(&after).iter().filter(|finding| !known.contains(&finding.message))) {
            Some(errors) => Err(Error::Refused(format!("nothing was changed, as that would cause {errors}"))),
            None => Ok(changes),
        }
    }
}

/// Errors in files, fields that mean nothing, and names that refer to nothing.
///
/// A game that merely cannot be won yet has none: a lock may be added before its key.
fn faults(loaded: &Loaded) -> Vec<Finding> {
    let is_fault = |finding: &&Finding| {
        finding.is_error()
            || [&codes::UNKNOWN_FIELD, &codes::FIELD_OF_OTHER_TYPE, &codes::BESIDE_PRESET].contains(&finding.check)
    };
    let (world, mut faults) = (&loaded.world, loaded.findings.iter().filter(is_fault).cloned().collect());
    check::references(world, &mut faults);
    for objective in world.game.objectives() {
        let mut asked = FxHashMap::<&str, usize>::default();
        for name in &objective.items {
            let (count, copies) = (asked.entry(name).or_default(), world.items_named(name).len());
            if copies > 0 && *count == copies {
                let message = format!("more copies of `{name}` are asked for than the game has");
                faults.push(world.finding(&codes::UNWINNABLE, objective.origin, "items", message));
            }
            *count += 1;
        }
    }
    faults
}

/// Sets a field from its text as typed. An empty text removes it.
pub(super) fn assign(object: &cst::CstObject, field: &str, text: &str) -> Result<()> {
    let (outer, inner) = field.split_once('.').unwrap_or(("", field));
    if outer.eq_ignore_ascii_case("descriptions")
        || (outer.is_empty() && DESCRIPTION_KEYS.contains(&inner.to_lowercase().as_str()))
    {
        describe(object, &inner.to_lowercase(), text);
        return Ok(());
    }
    if !outer.is_empty() {
        let holder =
            property(object, outer).unwrap_or_else(|| object.append(outer, cst::CstInputValue::Object(Vec::new())));
        return assign(&holder.object_value_or_set(), inner, text);
    }
    let old = property(object, field);
    if text.is_empty() {
        old.into_iter().for_each(cst::CstObjectProp::remove);
        return Ok(());
    }
    let takes_structure =
        ["goal", "playerStart", "checkpoint", "endpoint", "descriptions", "gives", "reveals", "dialogue"]
            .contains(&field)
            || field.starts_with("default-");
    let value = match serde_json::from_str::<Value>(text) {
        Ok(structure @ (Value::Array(_) | Value::Object(_))) if takes_structure || LIST_FIELDS.contains(&field) => {
            structure
        }
        Err(error) if takes_structure && text.starts_with(['[', '{']) => {
            return Err(Error::Usage(format!("{field} is not valid JSON: {error}")));
        }
        _ if LIST_FIELDS.contains(&field) => text.split(',').map(str::trim).collect(),
        Ok(bare @ (Value::Number(_) | Value::Bool(_))) if is_number_or_flag(field) && !quotes(object, field) => bare,
        _ => text.into(),
    };
    if field.eq_ignore_ascii_case("type") {
        let foreign = TYPED_FIELDS.iter().filter(|(_, types)| !types.contains(&text));
        foreign.filter_map(|(field, _)| property(object, field)).for_each(cst::CstObjectProp::remove);
    }
    json::set(object, field, &value);
    if field.eq_ignore_ascii_case("type") && text == "door" && property(object, "open").is_none() {
        json::set(object, "open", &false.into());
    }
    Ok(())
}

/// Whether the object writes this field in quotes, or failing that its other numbers and booleans.
fn quotes(object: &cst::CstObject, field: &str) -> bool {
    let sibling = || {
        object.properties().into_iter().find(|other| other.decoded_name().is_some_and(|name| is_number_or_flag(&name)))
    };
    property(object, field)
        .or_else(sibling)
        .and_then(|model| model.value())
        .is_some_and(|value| value.as_string_lit().is_some())
}

fn describe(object: &cst::CstObject, key: &str, text: &str) {
    if text.is_empty() && property(object, "descriptions").is_none() {
        return;
    }
    let descriptions = list(object, "descriptions");
    let has_key = |entry: &cst::CstStringLit| {
        entry
            .decoded_value()
            .is_ok_and(|entry| entry.split_once(':').is_some_and(|(own, _)| own.trim().eq_ignore_ascii_case(key)))
    };
    let mut entries: Vec<_> =
        descriptions.elements().iter().filter_map(cst::CstNode::as_string_lit).filter(has_key).collect();
    let new = cst::CstInputValue::String(format!("{key}:{text}"));
    match entries.pop() {
        last if text.is_empty() => entries.into_iter().chain(last).for_each(cst::CstStringLit::remove),
        Some(last) => drop(last.replace_with(new)),
        None => drop(descriptions.append(new)),
    }
}
