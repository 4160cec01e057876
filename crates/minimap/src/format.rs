//! The shared verbs, for minimaps.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use roomwright_core::{
    Changes, Check, Difference, Files, Filter, Finding, Format, Input, Never, OnConflict, Probe, Result, Verbs,
    graph::labelled_graph::LabelledGraph, records::AnyTable, scene::Drawing,
};

use crate::{
    checks,
    document::MinimapDocument,
    draw::{
        diff::before_and_after,
        map_picture, map_text, map_view,
        views::{View, chosen_dungeons, views},
    },
    edit::{self, build, export, operation::MinimapOperation},
    example,
    file::{
        FLOOR_LIST, ModFolder, holds_minimap, is_export, looks_like_minimap,
        paths::{minimap_folder, stem},
    },
    game::{MAP_EXTENSION, looks_like_map},
    graph,
    model::{EXPORT_EXTENSION, FloorName},
    options::MinimapOptions,
    records::{
        self,
        diff::{compare, compare_maps},
    },
    save::{finish, replace_bytes},
};

/// A minimap's file, its export, or a folder of either; a folder may be the game's, its `Data` or its `Mods`.
/// The verbs that only read also take one of the game's `.map` files.
#[derive(Clone, Copy, Debug, Default)]
pub struct MinimapFormat;

impl Format for MinimapFormat {
    fn name(&self) -> &'static str {
        "minimap"
    }

    fn noun(&self) -> &'static str {
        "a Link's Awakening minimap"
    }

    fn recognises(&self, probe: &Probe<'_>) -> bool {
        let Some(entries) = &probe.entries else {
            let is_named = probe.is_file_ending(&format!(".{EXPORT_EXTENSION}")) || FloorName::of(probe.path).is_some();
            let is_map = probe.is_file_ending(&format!(".{MAP_EXTENSION}")) && looks_like_map(&probe.text);
            return is_named || is_map || is_export(&probe.text) || looks_like_minimap(&probe.text);
        };
        if let Some(mods) = ModFolder::find(probe.files, probe.path) {
            return mods.floor_files().iter().any(|path| FloorName::of(path).is_some());
        }
        let folder = minimap_folder(probe.files, probe.path);
        let own = if folder == probe.path { entries.clone() } else { probe.files.list(&folder).unwrap_or_default() };
        let is_floor = |path: &&PathBuf| path.parent() == Some(&folder) && FloorName::of(path).is_some();
        own.iter().filter(is_floor).any(|path| folder != probe.path || holds_minimap(probe.files, path))
    }

    /// The maps and the script are only ever read, so no output needs to replace them.
    fn is_part(&self, relative: &Path) -> bool {
        let folder = relative.parent().unwrap_or(relative).to_string_lossy().to_lowercase().replace('\\', "/");
        ["", "dungeon", "data/dungeon", "mods/dungeon"].contains(&folder.as_str())
            && (FloorName::of(relative).is_some() || relative.ends_with(FLOOR_LIST))
    }

    /// Minimaps in a folder that gets no new ones belong to something else, such as a game further down.
    fn replace_folder(&self, files: &Files, folder: &Path, changes: Changes) -> Result<Changes> {
        let floors =
            changes.iter().filter_map(|(path, _)| path.strip_prefix(folder).ok().filter(|one| self.is_part(one)));
        let written: HashSet<PathBuf> = floors.filter_map(Path::parent).map(Path::to_owned).collect();
        let is_beside = |file: &Path| file.parent().is_some_and(|parent| written.contains(parent));
        files.replace_folder(folder, |file| is_beside(file) && self.is_part(file), changes)
    }

    fn checks(&self) -> Vec<&'static Check> {
        checks::all()
    }

    fn example(&self, folder: &Path) -> Result<Changes> {
        Ok(example::in_folder(folder))
    }

    fn new_document(&self, files: &Files, folder: &Path) -> Result<Changes> {
        let alone = || self.replace_folder(files, folder, example::in_folder(folder));
        example::in_mod(files, folder)?.map_or_else(alone, Ok)
    }
}

impl Verbs for MinimapFormat {
    type Model = MinimapDocument;
    type Options = MinimapOptions;
    type Operation = MinimapOperation;
    type Evidence = Never;

    fn parse(input: &Input<Self>) -> Result<MinimapDocument> {
        Ok(MinimapDocument::new(input.files(), input.path(), input.options().data.clone()))
    }

    fn parses_alike(one: &MinimapOptions, other: &MinimapOptions) -> bool {
        one.data == other.data
    }

    fn tables(input: &Input<Self>) -> Result<Vec<Box<dyn AnyTable + '_>>> {
        input.model().map(records::tables)
    }

    fn check(input: &Input<Self>) -> Result<Vec<Finding>> {
        checks::check(input.model()?)
    }

    fn draw(input: &Input<Self>) -> Result<Drawing> {
        if input.options().maps || input.model()?.is_map {
            let views = map_view::views(input.model()?, input.options())?;
            let pictures = views.iter().map(map_picture::picture).collect();
            return Ok(Drawing { title: format!("Maps of {}", stem(input.path())), pictures });
        }
        let pictures = views(input.model()?, input.options())?.iter().map(View::picture).collect();
        Ok(Drawing { title: format!("Minimaps of {}", stem(input.path())), pictures })
    }

    fn draw_text(input: &Input<Self>) -> Result<String> {
        let (document, options) = (input.model()?, input.options());
        let texts: Vec<String> = match options.maps || document.is_map {
            true => map_view::views(document, options)?.iter().map(map_text::text).collect(),
            false => views(document, options)?.iter().map(View::text).collect(),
        };
        Ok(texts.join("\n"))
    }

    fn edit(input: &Input<Self>, operation: &MinimapOperation, filter: &Filter) -> Result<Changes> {
        edit::run(input.model()?, operation, filter)
    }

    fn fmt(input: &Input<Self>) -> Result<Changes> {
        let (document, mut changes) = (input.model()?, Changes::new());
        // A copy in the mod that differs only in layout would hide later versions of the game's file.
        let is_left = |path| document.is_folder && document.mods.as_ref().is_some_and(|mods| mods.is_base(path));
        for entry in document.entries()?.iter().filter(|entry| !is_left(&entry.path)) {
            replace_bytes(entry, &entry.file()?.formatted(), &mut changes)?;
        }
        if document.mods.is_some() { finish(document, changes) } else { Ok(changes) }
    }

    fn diff(old: &Input<Self>, new: &Input<Self>, filter: &Filter) -> Result<Vec<Difference>> {
        if old.model()?.is_map && new.model()?.is_map {
            return compare_maps([old.model()?, new.model()?], filter);
        }
        Ok(compare([old.model()?, new.model()?], filter)?.into_iter().flat_map(|floor| floor.differences).collect())
    }

    fn diff_to(old: &Input<Self>, new: &Input<Self>, filter: &Filter, out: &Path) -> Result<Changes> {
        before_and_after(&compare([old.model()?, new.model()?], filter)?)?.to_files(out, 1.0)
    }

    fn export(input: &Input<Self>, out: &Path) -> Result<Changes> {
        export::export(input.model()?, out)
    }

    fn build(input: &Input<Self>, out: &Path, on_conflict: OnConflict) -> Result<Changes> {
        build::build(input.model()?, out, on_conflict)
    }

    fn graph(input: &Input<Self>) -> Result<LabelledGraph> {
        Ok(graph::of_dungeons(&chosen_dungeons(input.model()?, input.options())?, &stem(input.path())))
    }
}
