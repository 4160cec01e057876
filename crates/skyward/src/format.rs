//! The shared verbs, on stages.

use std::{path::Path, sync::Arc};

use roomwright_core::{
    Assignment, Changes, Check, Difference, Error, Filter, Finding, Format, Input, Operation, Probe, Result, Setting,
    Table, Verb, scene::Drawing,
};

use crate::{
    checks,
    draw::StageView,
    edit::destination::Destination,
    example,
    file::{export_folder::build_tree, text},
    flags::{known::KnownFlags, scope::FlagQuery},
    model::{actors::Actors, literals::parse_float, stage_file::FileForm, stages::Stages},
    patch::list::PatchList,
    records::selection::Selection,
};

/// Skyward Sword stages: a `.bzs`, an archive, an export, or a folder of them.
#[derive(Debug)]
pub struct StageFormat;

/// From a game's folder down to the `.bzs` of an unpacked stage.
const DEEPEST_STAGE_FILE: usize = 7;
/// A folder with this many other files near its top is taken for something else, and not searched.
const FEW_FILES: usize = 64;

#[rustfmt::skip]
static SETTINGS: &[Setting] = {
    use Verb::*;
    &[
        Setting { name: "actors", value: Some("FILE"), verbs: &[Check, Draw, List, Set, Edit, Diff, Export, Build],
            help: "A further table of actors' fields, such as the community's actor_params.yaml" },
        Setting { name: "flag", value: Some("[PLACE:]FLAG"), verbs: &[Draw, List, Set, Edit],
            help: "Only, or highlighted, what uses this flag: 22, Skyloft:22, \"D100:0x3 40\", \"story 341\"" },
        Setting { name: "all-sections", value: None, verbs: &[List, Set, Edit],
            help: "Exits, entrances, areas and all other entries too, not objects alone" },
        Setting { name: "patches", value: Some("FILE"), verbs: &[Check], help: "A patch list whose start flags are in use" },
        Setting { name: "known", value: Some("FILE"), verbs: &[Check], help: "Your list of named and reserved flags and items" },
        Setting { name: "stage", value: Some("NAME"), verbs: &[Draw], help: "Only these stages" },
        Setting { name: "room", value: Some("ROOM"), verbs: &[Draw], help: "Only these rooms" },
        Setting { name: "layer", value: Some("N"), verbs: &[Draw], help: "Only these layers, with layer 0 and the root" },
        Setting { name: "each-layer", value: None, verbs: &[Draw], help: "A picture for each layer" },
        Setting { name: "exits", value: None, verbs: &[Draw], help: "Only the exits between the stages" },
    ]
};

#[rustfmt::skip]
static OPERATIONS: &[Operation] = &[
    Operation { name: "add", arguments: "ACTOR|SECTION [stage=S] [room=N] [layer=N] [FIELD=VALUE…]",
        help: "Add an object, with an unused serial and no view-clip group, or an entry such as SCEN" },
    Operation { name: "copy", arguments: "[stage=S] [room=N] [layer=N] [FIELD=VALUE…]",
        help: "Add a changed copy of the selected entries" },
    Operation { name: "move", arguments: "LAYER | [stage=S] [room=N] [layer=N]",
        help: "Move the selected objects to another layer or room" },
    Operation { name: "shift", arguments: "DX DY DZ", help: "Move the selected entries through space" },
    Operation { name: "delete", arguments: "", help: "Delete the selected entries" },
];

impl StageFormat {
    /// The stages at an input's path, with the tables of its `actors` setting.
    pub fn open(input: Input) -> Result<Stages> {
        Stages::open_with(input.files, input.path, actors(input)?)
    }

    /// The flags that an input's `patches` and `known` settings tell of.
    pub fn known_flags(input: Input, stages: &Stages) -> Result<KnownFlags> {
        known_flags(input, &patch_lists(input)?, stages)
    }
}

fn patch_lists(input: Input) -> Result<Vec<PatchList>> {
    input.settings.values("patches").map(|path| PatchList::read(&input.files.text(path.as_ref())?)).collect()
}

fn known_flags(input: Input, lists: &[PatchList], stages: &Stages) -> Result<KnownFlags> {
    let mut known = KnownFlags::default();
    lists.iter().try_for_each(|list| known.add_start_flags(list, stages))?;
    for path in input.settings.values("known") {
        known.add_list(&input.files.text(path.as_ref())?, stages)?;
    }
    Ok(known)
}

fn actors(input: Input) -> Result<Arc<Actors>> {
    let mut actors = Actors::built_in();
    for path in input.settings.values("actors") {
        Arc::make_mut(&mut actors).add(&input.files.text(path.as_ref())?)?;
    }
    Ok(actors)
}

fn open_both(old: Input, new: Input) -> Result<(Stages, Stages)> {
    let (old, new) = rayon::join(|| StageFormat::open(old), || StageFormat::open(new));
    let (mut old, mut new) = (old?, new?);
    old.align_with(&mut new);
    Ok((old, new))
}

fn flag(input: Input, stages: &Stages) -> Result<Option<FlagQuery>> {
    let parse =
        |text| FlagQuery::parse(text, stages).map_err(|cause| Error::usage(format!("the option `flag`: {cause}")));
    input.settings.values("flag").last().map(parse).transpose()
}

fn selection(input: Input, stages: &Stages, filter: &Filter) -> Result<Selection> {
    let selection = flag(input, stages)?.into_iter().fold(Selection::new(stages, filter)?, Selection::using);
    Ok(if input.settings.has("all-sections") { selection.in_every_section() } else { selection })
}

/// Makes an edit that says how many entries it was about.
fn edited(
    input: Input,
    filter: &Filter,
    edit: impl FnOnce(&mut Stages, &Selection) -> Result<usize>,
) -> Result<Changes> {
    let mut stages = StageFormat::open(input)?;
    let selection = selection(input, &stages, filter)?;
    match edit(&mut stages, &selection)? {
        0 if input.settings.has("flag") => {
            Err(Error::refused("nothing selected uses this flag; `flags` shows what does".into()))
        }
        0 => Err(filter.nothing_selected("object")),
        _ => stages.changes(input.files),
    }
}

fn destination(arguments: &[String]) -> Result<(Destination, Vec<Assignment>)> {
    Destination::split_from(arguments.iter().map(|argument| argument.parse()).collect::<Result<_>>()?)
}

impl Format for StageFormat {
    fn name(&self) -> &'static str {
        "stage"
    }

    fn noun(&self) -> &'static str {
        "a Skyward Sword stage"
    }

    fn recognises(&self, probe: &Probe) -> bool {
        let is_ours = |path: &Path| FileForm::by_name(path).is_some();
        let Some(entries) = &probe.entries else {
            return is_ours(probe.path)
                || FileForm::by_content(&probe.bytes).is_some()
                || probe.is_file_ending(".lz")
                || self.is_export(probe);
        };
        // An unpacked Stage folder has no file near its top, and a guess is quicker than a search.

        let guess = probe.path.join("D000/D000_stg_l0/dat/stage.bzs");
        entries.iter().any(|path| is_ours(path))
            || probe.files.is_file(&guess)
            || entries.len() < FEW_FILES
                && probe
                    .files
                    .walk_to_depth(probe.path, DEEPEST_STAGE_FILE)
                    .is_ok_and(|paths| paths.iter().any(|path| is_ours(path)))
    }

    fn is_export(&self, probe: &Probe<'_>) -> bool {
        FileForm::by_content(&probe.bytes).is_none()
            && (probe.text.contains(text::FORMAT) || FileForm::by_name(probe.path) == Some(FileForm::Export))
    }

    fn checks(&self) -> Vec<&'static Check> {
        checks::all()
    }

    fn settings(&self) -> &'static [Setting] {
        SETTINGS
    }

    fn operations(&self) -> &'static [Operation] {
        OPERATIONS
    }

    fn check(&self, input: Input) -> Result<Vec<Finding>> {
        let (stages, lists) = (Self::open(input)?, patch_lists(input)?);
        let findings = stages.check(&known_flags(input, &lists, &stages)?);
        Ok(findings.into_iter().chain(lists.iter().flat_map(PatchList::check)).collect())
    }

    fn check_against(&self, input: Input, original: Input) -> Result<Vec<Finding>> {
        let (original, stages) = open_both(original, input)?;
        Ok(stages.check_against(&original, &Self::known_flags(input, &stages)?))
    }

    fn draw(&self, input: Input) -> Result<Drawing> {
        let (stages, settings) = (Self::open(input)?, input.settings);
        stages.draw(&StageView {
            stages: settings.list("stage")?,
            rooms: settings.list("room")?,
            layers: settings.list("layer")?,
            each_layer: settings.has("each-layer"),
            flag: flag(input, &stages)?,
            exits: settings.has("exits"),
        })
    }

    fn list(&self, input: Input, filter: &Filter) -> Result<Table> {
        let stages = Self::open(input)?;
        Ok(stages.list(&selection(input, &stages, filter)?))
    }

    fn list_json(&self, input: Input, filter: &Filter) -> Result<Vec<u8>> {
        let stages = Self::open(input)?;
        Ok(stages.list_json(&selection(input, &stages, filter)?))
    }

    fn set(&self, input: Input, filter: &Filter, assignments: &[Assignment]) -> Result<Changes> {
        edited(input, filter, |stages, selection| stages.set(selection, assignments))
    }

    fn edit(&self, input: Input, operation: &str, filter: &Filter, arguments: &[String]) -> Result<Changes> {
        let usage = || Operation::misused(OPERATIONS, operation);
        edited(input, filter, |stages, selection| match (operation, arguments) {
            ("add", [what, rest @ ..]) if !what.contains('=') => {
                let (to, assignments) = destination(rest)?;
                stages.add(selection, &to.or_as_in(filter)?, what, &assignments).map(|()| 1)
            }
            ("add", _) => Err(usage()),
            _ if !selection.is_narrowed() => {
                Err(Error::usage(format!("say what to {operation} with a condition or the option `flag`")))
            }
            ("copy", _) => {
                destination(arguments).and_then(|(to, assignments)| stages.copy(selection, &to, &assignments))
            }
            ("move", [layer]) if !layer.contains('=') => {
                stages.move_to(selection, &destination(&[format!("layer={layer}")])?.0)
            }
            ("move", [_, ..]) => match destination(arguments)? {
                (to, rest) if rest.is_empty() => stages.move_to(selection, &to),
                _ => {
                    Err(Error::usage("`move` changes the layer or room; `set` or `shift` changes the position".into()))
                }
            },
            ("shift", [x, y, z]) => {
                let [x, y, z] = [x, y, z].map(|axis| parse_float(axis).map_err(Error::usage));
                stages.shift(selection, [x?, y?, z?])
            }
            ("delete", []) => stages.delete(selection),
            _ => Err(usage()),
        })
    }

    fn diff(&self, old: Input, new: Input) -> Result<Vec<Difference>> {
        open_both(old, new).map(|(old, new)| old.diff(&new))
    }

    fn diff_to(&self, old: Input, new: Input, out: &Path) -> Result<Changes> {
        let (old, new) = open_both(old, new)?;
        Ok(Changes::one(out, old.patch_list_to(&new)?))
    }

    fn export(&self, input: Input, out: &Path) -> Result<Changes> {
        let changes = Self::open(input)?.export(input.files, out)?;
        // In a folder the names are ours, and the files of an earlier export may have been edited.
        Ok(if changes.get(out).is_some() { changes } else { changes.only_creating() })
    }

    fn build(&self, input: Input, out: &Path) -> Result<Changes> {
        build_tree(input.files, input.path, out, &*actors(input)?)
    }

    fn atlas(&self, input: Input) -> Result<roomwright_core::graph::atlas::Atlas> {
        Ok(Self::open(input)?.atlas())
    }

    fn example(&self, folder: &Path) -> Result<Changes> {
        example::files(folder)
    }
}
