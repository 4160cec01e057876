//! Changes to a game's files that keep every other byte, and that are refused if they would break the game.

use std::collections::{BTreeMap, BTreeSet, btree_map::Entry};

use roomwright_core::{
    Changes, Error, Finding, Result, Source,
    json::{
        self, Ranged, ast, cst,
        edit::{self, Tree},
    },
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    checks::{self, UNWINNABLE, reporter::Reporter},
    file::load::{BESIDE_PRESET, FIELD_OF_OTHER_TYPE, LoadedGame, UNKNOWN_FIELD, list_errors},
    model::{MapId, Origin, Point, RoomId, World},
};

/// A file's objects, by the offset at which they started.
type Objects = FxHashMap<usize, cst::CstObject>;

fn index_objects(value: &ast::Value<'_>, node: Option<cst::CstNode>, objects: &mut Objects) -> Option<()> {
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

pub(super) struct Editor<'a> {
    loaded: &'a LoadedGame,
    pub world: &'a World,
    trees: BTreeMap<usize, (Tree, Objects)>,
    pub added_files: Vec<Source>,
    pub removed_files: BTreeSet<usize>,
    /// The places that were given an object of their own, instead of a preset's or a default's.
    pub expanded_places: FxHashMap<(MapId, Point), cst::CstObject>,
    /// The same for the items of rooms, in the order of their inventories.
    pub expanded_items: FxHashMap<RoomId, Vec<cst::CstObject>>,
}

impl<'a> Editor<'a> {
    pub fn new(loaded: &'a LoadedGame) -> Result<Self> {
        if loaded.export.is_some() {
            return Err(Error::usage("this is an export; edit it as text, or `build` it and edit the folder"));
        }
        let (trees, added_files, removed_files, expanded_places, expanded_items) = Default::default();
        Ok(Self { loaded, world: &loaded.world, trees, added_files, removed_files, expanded_places, expanded_items })
    }

    fn tree(&mut self, file: usize) -> Result<&(Tree, Objects)> {
        Ok(match self.trees.entry(file) {
            Entry::Occupied(tree) => tree.into_mut(),
            Entry::Vacant(slot) => {
                let source = &self.world.sources[file];
                let (tree, mut objects) = (Tree::parse(source)?, Objects::default());
                index_objects(&json::parse(source)?, tree.value(), &mut objects);
                slot.insert((tree, objects))
            }
        })
    }

    /// The top object of a JSON file.
    pub fn top_object(&mut self, file: usize) -> Result<cst::CstObject> {
        Ok(self.tree(file)?.0.object())
    }

    pub fn object(&mut self, origin: Origin) -> Result<cst::CstObject> {
        let path = self.world.sources[origin.file].path();
        let object = self.tree(origin.file)?.1.get(&origin.start).cloned();
        object.ok_or_else(|| Error::refused(format!("cannot edit {}", path.display())))
    }

    /// The changes so far, and the game after them.
    pub fn outcome(&self) -> Result<(Changes, LoadedGame)> {
        let (mut changes, mut sources) = (Changes::new(), self.added_files.clone());
        sources.iter().for_each(|source| changes.create(source.path(), source.text()));
        for (file, source) in self.world.sources.iter().enumerate() {
            if self.removed_files.contains(&file) {
                changes.remove(source.path(), &source.bytes());
            } else if let Some((tree, _)) = self.trees.get(&file) {
                let edited = Source::new(source.path(), tree.to_string());
                changes.rewrite(source, edited.text());
                sources.push(edited);
            } else {
                sources.push(source.clone());
            }
        }
        sources.sort_by(|one, other| one.path().cmp(other.path()));
        Ok((changes, LoadedGame::from_sources(&self.world.folder, sources)?))
    }

    /// The changes, unless the game would have a new error.
    pub fn finish(self) -> Result<Changes> {
        let (changes, after) = self.outcome()?;
        let known: FxHashSet<String> = errors(self.loaded).into_iter().map(|finding| finding.message).collect();
        match list_errors(errors(&after).iter().filter(|finding| !known.contains(&finding.message))) {
            Some(errors) => Err(Error::refused(format!("nothing was changed, because the edit would cause {errors}"))),
            None => Ok(changes),
        }
    }
}

/// Errors in files, ignored fields, and names that refer to nothing.
///
/// A game that cannot be won yet is allowed, so that a lock can be added before its key.
fn errors(loaded: &LoadedGame) -> Vec<Finding> {
    let is_error = |finding: &&Finding| {
        finding.is_error()
            || [&UNKNOWN_FIELD, &FIELD_OF_OTHER_TYPE, &BESIDE_PRESET].iter().any(|check| finding.is(check))
    };
    let (world, findings) = (&loaded.world, loaded.findings.iter().filter(is_error).cloned().collect());
    let mut report = Reporter { world, findings };
    checks::references(world, &mut report);
    for objective in world.game.objectives() {
        for (name, _) in objective.wants().filter(|(name, count)| (1..*count).contains(&world.items_named(name).len()))
        {
            let message = format!("the goal or endpoint needs more copies of `{name}` than the game has");
            report.add(&UNWINNABLE, (objective.origin, "", ""), &message, "");
        }
    }
    report.findings
}

/// Adds an object to a list field of another object.
pub(super) fn append(owner: &cst::CstObject, key: &str, fields: impl Into<serde_json::Value>) -> cst::CstObject {
    edit::list(owner, key).append(edit::input(&fields.into())).as_object().expect("callers append objects")
}
