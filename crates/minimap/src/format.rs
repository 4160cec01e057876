//! The shared verbs, for minimaps.

use std::path::{Path, PathBuf};

use roomwright_core::{
    Changes, Check, Difference, Filter, Finding, Format, Input, Never, OnConflict, Probe, Result, Verbs,
    graph::labelled_graph::LabelledGraph, records::AnyTable, scene::Drawing,
};

use crate::{
    checks,
    document::MinimapDocument,
    draw::{
        diff::before_and_after,
        views::{View, chosen_dungeons, views},
    },
    edit::{self, build, export, operation::MinimapOperation},
    file::{
        FLOOR_LIST, holds_minimap, is_export, looks_like_minimap,
        paths::{minimap_folder, stem},
    },
    graph,
    model::{EXPORT_EXTENSION, FloorName},
    options::MinimapOptions,
    records::{self, diff::compare},
    save::replace_bytes,
};

/// What `new minimap` makes: a `Data` folder with one small dungeon, and the map and script to check it against.
const EXAMPLE: [(&str, &str); 3] = [
    ("Dungeon/grotto_0.txt", include_str!("../data/example/Dungeon/grotto_0.txt")),
    ("Maps/grotto.map", include_str!("../data/example/Maps/grotto.map")),
    ("scripts.zScript", include_str!("../data/example/scripts.zScript")),
];

/// A minimap's file, its export, or a folder of either; a folder may be the game's `Data`.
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
            return is_named || is_export(&probe.text) || looks_like_minimap(&probe.text);
        };
        let folder = minimap_folder(probe.files, probe.path);
        let own = if folder == probe.path { entries.clone() } else { probe.files.list(&folder).unwrap_or_default() };
        let is_floor = |path: &&PathBuf| path.parent() == Some(&folder) && FloorName::of(path).is_some();
        own.iter().filter(is_floor).any(|path| folder != probe.path || holds_minimap(probe.files, path))
    }

    /// The maps and the script are only ever read, so no output needs to replace them.
    fn is_part(&self, relative: &Path) -> bool {
        let folder = relative.parent().unwrap_or(relative).to_string_lossy().to_lowercase().replace('\\', "/");
        ["", "dungeon", "data/dungeon"].contains(&folder.as_str())
            && (FloorName::of(relative).is_some() || relative.ends_with(FLOOR_LIST))
    }

    fn checks(&self) -> Vec<&'static Check> {
        checks::all()
    }

    fn example(&self, folder: &Path) -> Result<Changes> {
        Ok(EXAMPLE.into_iter().flat_map(|(name, text)| Changes::one(folder.join(name), text)).collect())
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
        let pictures = views(input.model()?, input.options())?.iter().map(View::picture).collect();
        Ok(Drawing { title: format!("Minimaps of {}", stem(input.path())), pictures })
    }

    fn draw_text(input: &Input<Self>) -> Result<String> {
        Ok(views(input.model()?, input.options())?.iter().map(View::text).collect::<Vec<_>>().join("\n"))
    }

    fn edit(input: &Input<Self>, operation: &MinimapOperation, filter: &Filter) -> Result<Changes> {
        edit::run(input.model()?, operation, filter)
    }

    fn fmt(input: &Input<Self>) -> Result<Changes> {
        let mut changes = Changes::new();
        for entry in input.model()?.entries()? {
            replace_bytes(entry, &entry.file()?.formatted(), &mut changes)?;
        }
        Ok(changes)
    }

    fn diff(old: &Input<Self>, new: &Input<Self>, filter: &Filter) -> Result<Vec<Difference>> {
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
