//! Changes to a game's files that keep every other byte, and that are refused if they would break the game.

use std::collections::{BTreeMap, btree_map::Entry};

use roomwright_core::{
    Changes, Error, Finding, Input, Result, Row, Source,
    json::{
        Ranged, ast, cst, {self},
    },
};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::{assign::list, expand::Expanded};
use crate::{
    checks,
    checks::UNWINNABLE,
    file::{
        folder,
        load::{BESIDE_PRESET, FIELD_OF_OTHER_TYPE, Loaded, UNKNOWN_FIELD, list_errors},
    },
    model::{Origin, World},
};

/// A file being edited, and its objects by where they started.
struct Tree {
    root: cst::CstRootNode,
    objects: FxHashMap<usize, cst::CstObject>,
    /// What was put after the file's text.
    padding: &'static str,
}

impl Tree {
    fn of(source: &Source) -> Result<Self> {
        // In a file of one line, the tree would search all of itself for a line end at every change.
        let padding = if source.text().contains(['\r', '\n']) { "" } else { "\n" };
        let root = json::parse_for_editing(&Source::new(source.path(), [source.text(), padding].concat()))?;
        let mut objects = FxHashMap::default();
        index_objects(&json::parse(source)?, root.value(), &mut objects);
        Ok(Self { root, objects, padding })
    }

    fn text(&self) -> String {
        let text = self.root.to_string();
        text.strip_suffix(self.padding).unwrap_or(&text).into()
    }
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

pub(crate) struct Editor<'a> {
    input: Input<'a>,
    loaded: &'a Loaded,
    pub(super) world: &'a World,
    trees: BTreeMap<usize, Tree>,
    /// Whole files that are added or removed.
    pub(super) changes: Changes,
    pub(super) expanded: Expanded,
}

impl<'a> Editor<'a> {
    pub fn new(input: Input<'a>, loaded: &'a Loaded) -> Result<Self> {
        folder::game_folder(input)
            .ok_or_else(|| Error::Usage("an export is edited as text; `build` its folder to use this verb".into()))?;
        Ok(Self {
            input,
            loaded,
            world: &loaded.world,
            trees: BTreeMap::new(),
            changes: Changes::new(),
            expanded: Expanded::default(),
        })
    }

    fn tree(&mut self, file: usize) -> Result<&Tree> {
        Ok(match self.trees.entry(file) {
            Entry::Occupied(tree) => tree.into_mut(),
            Entry::Vacant(slot) => slot.insert(Tree::of(&self.world.sources[file])?),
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

    /// The changes so far, and the game as they leave it.
    pub(super) fn outcome(&self) -> Result<(Changes, Loaded)> {
        let mut changes = Changes::new();
        self.trees.iter().for_each(|(&file, tree)| changes.rewrite(&self.world.sources[file], &tree.text()));
        changes.extend(self.changes.clone());
        let mut files = self.input.files.clone();
        files.apply(&changes);
        Ok((changes, Loaded::read(Input::new(&files, &self.world.folder))?))
    }

    /// The changes, unless the game would have a new fault.
    pub fn finish(self) -> Result<Changes> {
        let (changes, after) = self.outcome()?;
        let known: FxHashSet<String> = errors(self.loaded).into_iter().map(|finding| finding.message).collect();
        match list_errors(errors(&after).iter().filter(|finding| !known.contains(&finding.message))) {
            Some(errors) => Err(Error::Refused(format!("nothing was changed, as that would cause {errors}"))),
            None => Ok(changes),
        }
    }
}

/// Errors in files, fields that mean nothing, and names that refer to nothing.
///
/// A game that merely cannot be won yet has none: a lock may be added before its key.
fn errors(loaded: &Loaded) -> Vec<Finding> {
    let is_error = |finding: &&Finding| {
        finding.is_error() || [&UNKNOWN_FIELD, &FIELD_OF_OTHER_TYPE, &BESIDE_PRESET].contains(&finding.check)
    };
    let (world, mut errors) = (&loaded.world, loaded.findings.iter().filter(is_error).cloned().collect());
    checks::references(world, &mut errors);
    for objective in world.game.objectives() {
        for (name, count) in objective.wants() {
            if (1..count).contains(&world.items_named(name).len()) {
                let message = format!("more copies of `{name}` are asked for than the game has");
                errors.push(world.finding(&UNWINNABLE, objective.origin, "", message));
            }
        }
    }
    errors
}
