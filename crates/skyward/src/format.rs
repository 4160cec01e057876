//! The shared verbs, on stages.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use roomwright_core::checksum::{Comment, mark_generated};
use roomwright_core::{
    Assignment, Changes, Check, Difference, Error, Filter, Finding, Format, Input, Never, OnConflict, Probe, Result,
    Verb, Verbs,
    graph::labelled_graph::LabelledGraph,
    records::{self, AnyTable},
    scene::Drawing,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    checks,
    draw::StageView,
    edit::StageOperation,
    example,
    file::{
        build::build_tree,
        file_names::{ORIGINAL, has_name},
        origin::RECORD_NAME,
        scripts::Scripts,
        text,
    },
    flags::{FlagQuery, KnownFlags},
    model::{Actors, FileForm, Layer, Stages},
    patch::{PatchList, Randomizer, start_flags},
    records::{EntryTable, Selection},
};

/// Skyward Sword stages: a `.bzs`, an archive, an export, or a folder of them.
#[derive(Clone, Copy, Debug, Default)]
pub struct StageFormat;

/// The depth of an unpacked stage's `.bzs` below the game's folder.
const DEEPEST_STAGE_FILE: usize = 7;
/// A folder with this many other files near its top is probably not a stage folder, and is not searched.
const FEW_FILES: usize = 64;
/// The fields that `move` changes.
const PLACE_FIELDS: [&str; 4] = ["stage", "room", "layer", "section"];

/// The options of the verbs on stages.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct StageOptions {
    /// Another table of actors' fields, such as the community's actor_params.yaml
    #[schemars(title = "FILE", extend("verbs" = [
        Verb::Check, Verb::Draw, Verb::List, Verb::Set, Verb::Edit, Verb::Diff, Verb::Export, Verb::Build,
    ]))]
    pub actors: Vec<PathBuf>,
    /// Select or highlight the entries that use this flag: 22, Skyloft:22, "D100:0x3 40", "story 341"
    #[schemars(title = "[PLACE:]FLAG", extend("verbs" = [Verb::Draw, Verb::List, Verb::Set, Verb::Edit]))]
    pub flag: Option<String>,
    /// Include exits, entrances, areas and all other entries, not only objects
    #[schemars(extend("verbs" = [Verb::List, Verb::Set, Verb::Edit]))]
    pub all_sections: bool,
    /// A patch list, or the HD randomizer's startflags.yaml, whose start flags count as used
    #[schemars(title = "FILE", extend("verbs" = [Verb::Check]))]
    pub patches: Vec<PathBuf>,
    /// Your list of named and reserved flags and items, or the community's allsceneflags.json or allstoryflags.json
    #[schemars(title = "FILE", extend("verbs" = [Verb::Check]))]
    pub known: Vec<PathBuf>,
    /// The event scripts (.msbf), loose or in their archives, if they are not beside the Stage folder
    #[schemars(title = "DIR", extend("verbs" = [Verb::Check]))]
    pub scripts: Vec<PathBuf>,
    /// Only these stages
    #[schemars(title = "NAME", extend("verbs" = [Verb::Draw], "separator" = ","))]
    pub stage: Vec<String>,
    /// Only these rooms
    #[schemars(title = "ROOM", extend("verbs" = [Verb::Draw], "separator" = ","))]
    pub room: Vec<u8>,
    /// Only these layers, with layer 0 and the root
    #[schemars(extend("verbs" = [Verb::Draw], "separator" = ","))]
    pub layer: Vec<Layer>,
    /// A picture for each layer
    #[schemars(extend("verbs" = [Verb::Draw]))]
    pub each_layer: bool,
    /// Only the exits between the stages
    #[schemars(extend("verbs" = [Verb::Draw]))]
    pub exits: bool,
}

impl StageFormat {
    /// The flag uses in the event scripts, and those that the options `patches` and `known` declare.
    pub fn known_flags(input: &Input<Self>) -> Result<KnownFlags> {
        let mut known = listed_flags(input, &patch_lists(input)?)?;
        known.add_scripts(&scripts(input)?, input.model()?).map(|()| known)
    }

    /// The view that the options ask `draw` for.
    pub fn view(input: &Input<Self>) -> Result<StageView> {
        let StageOptions { stage: stages, room: rooms, layer: layers, each_layer, exits, .. } = input.options().clone();
        Ok(StageView { stages, rooms, layers, each_layer, flag: flag(input)?, exits })
    }
}

type StageInput = Input<StageFormat>;

fn patch_lists(input: &StageInput) -> Result<Vec<PatchList>> {
    let (files, paths) = (input.files(), &input.options().patches);
    let mut lists = Vec::new();
    for path in paths {
        let (list, beside) = (PatchList::read(&files.text(path)?)?, path.with_file_name(start_flags::HD_FILE));
        if list.randomizer() == Randomizer::Hd && !paths.contains(&beside) && files.is_file(&beside) {
            lists.push(PatchList::read(&files.text(&beside)?)?);
        }
        lists.push(list);
    }
    Ok(lists)
}

fn scripts(input: &StageInput) -> Result<Scripts> {
    match &input.options().scripts[..] {
        [] => Scripts::beside(input.files(), input.model()?),
        paths => Scripts::open(input.files(), paths),
    }
}

fn listed_flags(input: &StageInput, lists: &[PatchList]) -> Result<KnownFlags> {
    let (mut known, stages) = (KnownFlags::default(), input.model()?);
    lists.iter().try_for_each(|list| known.add_start_flags(list, stages))?;
    input.options().known.iter().try_for_each(|path| known.add_list(&input.files().text(path)?, stages))?;
    Ok(known)
}

fn actors(input: &StageInput) -> Result<Arc<Actors>> {
    let mut actors = Actors::built_in();
    input.options().actors.iter().try_for_each(|path| Arc::make_mut(&mut actors).add(&input.files().text(path)?))?;
    Ok(actors)
}

fn open_both(old: &StageInput, new: &StageInput) -> Result<(Stages, Stages)> {
    let (old, new) = rayon::join(|| old.model().cloned(), || new.model().cloned());
    let (mut old, mut new) = (old?, new?);
    old.align_with(&mut new);
    Ok((old, new))
}

fn flag(input: &StageInput) -> Result<Option<FlagQuery>> {
    input.options().flag.as_ref().map(|text| FlagQuery::parse(text, input.model()?)).transpose()
}

fn table(input: &StageInput) -> Result<EntryTable<'_>> {
    let base = flag(input)?.into_iter().fold(Selection::default(), Selection::using);
    let base = if input.options().all_sections { base.in_every_section() } else { base };
    Ok(EntryTable { stages: input.model()?, files: input.files().clone(), base })
}

/// Whether a file has the name of a stage's file or of a part of its export, wherever it is.
fn has_part_name(path: &Path) -> bool {
    FileForm::by_name(path).is_some() || [ORIGINAL, RECORD_NAME].iter().any(|name| has_name(path, name))
}

impl Format for StageFormat {
    fn name(&self) -> &'static str {
        "stage"
    }

    fn noun(&self) -> &'static str {
        "a Skyward Sword stage"
    }

    fn recognises(&self, probe: &Probe) -> bool {
        let is_stage = |path: &Path| FileForm::by_name(path).is_some();
        let Some(entries) = &probe.entries else {
            let has_content = FileForm::by_content(&probe.bytes).is_some() || probe.text.contains(text::FORMAT);
            return has_content || is_stage(probe.path) || probe.is_file_ending(".lz");
        };
        let has_part = |paths: &[PathBuf]| paths.iter().any(|path| has_part_name(path));
        let search = || probe.files.walk_to_depth(probe.path, DEEPEST_STAGE_FILE).is_ok_and(|paths| has_part(&paths));
        // An unpacked Stage folder has no file near its top, and trying the first stage is faster than a search.
        has_part(entries)
            || probe.files.is_file(&probe.path.join("D000/D000_stg_l0/dat/stage.bzs"))
            || entries.len() < FEW_FILES && search()
    }

    fn is_part(&self, relative: &Path) -> bool {
        // A file that lies deeper than one stage's folder belongs to another Stage folder inside this one.
        let folders = relative.parent().unwrap_or(relative).iter().map(|name| name.to_string_lossy());
        let outside_archives = folders.take_while(|name| !name.contains("_stg_l") && !name.ends_with(".export"));
        outside_archives.filter(|name| name != "NX").count() <= 1 && has_part_name(relative)
    }

    fn checks(&self) -> Vec<&'static Check> {
        checks::all()
    }

    fn example(&self, folder: &Path) -> Result<Changes> {
        example::files(folder)
    }
}

impl Verbs for StageFormat {
    type Model = Stages;
    type Options = StageOptions;
    type Operation = StageOperation;
    type Evidence = Never;

    fn parse(input: &StageInput) -> Result<Stages> {
        Stages::open_with(input.files(), input.path(), actors(input)?)
    }

    fn parses_alike(one: &StageOptions, other: &StageOptions) -> bool {
        one.actors == other.actors
    }

    fn tables(input: &StageInput) -> Result<Vec<Box<dyn AnyTable + '_>>> {
        Ok(vec![Box::new(table(input)?)])
    }

    fn check(input: &StageInput) -> Result<Vec<Finding>> {
        let (stages, lists) = (input.model()?, patch_lists(input)?);
        // Only a comparison needs the scripts, but a wrong option must not pass in silence.
        Scripts::open(input.files(), &input.options().scripts)?;
        let findings = stages.check(&listed_flags(input, &lists)?);
        Ok(findings.into_iter().chain(lists.iter().flat_map(PatchList::check)).collect())
    }

    fn check_against(input: &StageInput, original: &StageInput) -> Result<Vec<Finding>> {
        let ((old, new), mut known) = (open_both(original, input)?, listed_flags(input, &patch_lists(input)?)?);
        let own = scripts(input)?;
        known.add_scripts(&if own.are_named { own } else { own.over(scripts(original)?) }, &new)?;
        Ok(new.check_against(&old, &known))
    }

    fn draw(input: &StageInput) -> Result<Drawing> {
        input.model()?.draw(&Self::view(input)?)
    }

    fn draw_to(
        input: &StageInput,
        out: &Path,
        png_scale: f32,
        save: &mut dyn FnMut(Changes) -> Result<()>,
    ) -> Result<()> {
        let view = Self::view(input)?;
        let (title, pictures) = input.model()?.draw_lazily(&view)?;
        Drawing::write(title, pictures, out, png_scale, save)
    }

    fn set(input: &StageInput, filter: &Filter, assignments: &[Assignment]) -> Result<Changes> {
        let mut place = assignments.iter().map(|own| (own.field.trim().to_lowercase(), &own.value));
        if let Some((field, value)) = place.find(|(field, _)| PLACE_FIELDS.contains(&&**field)) {
            let of_exit = if field == "room" || field == "layer" {
                format!(", or set `to_{field}` of an exit")
            } else {
                String::new()
            };
            let remedy = format!("move an object with `edit PATH move {field}={value}`{of_exit}");
            return Err(Error::usage(format!("`{field}` is read-only, because it says where an entry is; {remedy}")));
        }
        records::choose_for_set(&Self::tables(input)?, filter, assignments)?.set(filter, assignments)
    }

    fn edit(input: &StageInput, operation: &StageOperation, filter: &Filter) -> Result<Changes> {
        records::choose(&Self::tables(input)?, filter)?;
        let (selection, mut stages) = (table(input)?.selection(filter)?, input.model()?.clone());
        match stages.edit(&selection, operation)? {
            0 => Err(selection.nothing_selected(filter)),
            _ => stages.changes(input.files()),
        }
    }

    fn diff(old: &StageInput, new: &StageInput, filter: &Filter) -> Result<Vec<Difference>> {
        let (before, after) = open_both(old, new)?;
        records::choose(&Self::tables(new)?, filter)?;
        Ok(before.diff(&after, &Selection::new(&after, filter)?))
    }

    fn diff_to(old: &StageInput, new: &StageInput, filter: &Filter, out: &Path) -> Result<Changes> {
        if !filter.conditions.is_empty() {
            return Err(Error::usage("a patch list holds all differences; leave out the option `where`"));
        }
        let (old, new) = open_both(old, new)?;
        Ok(Changes::one(out, mark_generated(old.patch_list_to(&new)?, Comment::Hash)))
    }

    fn export(input: &StageInput, out: &Path) -> Result<Changes> {
        input.model()?.export(input.files(), out)
    }

    fn build(input: &StageInput, out: &Path, on_conflict: OnConflict) -> Result<Changes> {
        build_tree(input.files(), input.path(), out, &*actors(input)?, on_conflict)
    }

    fn graph(input: &StageInput) -> Result<LabelledGraph> {
        Ok(input.model()?.graph())
    }
}
