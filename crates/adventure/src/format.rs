//! Adventures for the shared verbs.

use std::path::Path;

use roomwright_core::{
    Changes, Check, Difference, Error, Files, Filter, Finding, Format, Input, OnConflict, Probe, Result, Solution,
    Source, Verb, Verbs, Verdict,
    graph::labelled_graph::LabelledGraph,
    records::{self, AnyTable},
    scene::Drawing,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    checks, draw,
    edit::{
        self,
        operations::{self, AdventureOperation},
    },
    file::{
        build::build,
        contents, export,
        folder::{self, FileRole},
        formatter,
        load::LoadedGame,
    },
    games, graph,
    model::{World, relative_name},
    records::Extent,
    solve::{
        proof::{GameProof, solve},
        report::AdventureEvidence,
    },
};

/// The format of text adventures.
#[derive(Clone, Copy, Debug, Default)]
pub struct AdventureFormat;

/// The options of the verbs on an adventure.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct AdventureOptions {
    /// The most steps that the search tries
    #[schemars(title = "N", extend("verbs" = [Verb::Solve]))]
    pub budget: Option<usize>,
    /// Convert only this map of the game
    #[schemars(title = "NAME", extend("verbs" = [Verb::Convert]))]
    pub map: Option<String>,
    /// Convert only these levels; level 0 has the rooms whose z is 0.5
    #[schemars(title = "N", extend("verbs" = [Verb::Convert], "separator" = ","))]
    pub level: Vec<i32>,
}

impl World {
    /// Loads the game at an input's path, as [`open`](Self::open) does.
    pub fn load(input: Input<AdventureFormat>) -> Result<Self> {
        Self::open(input.files(), input.path())
    }
}

impl Format for AdventureFormat {
    fn name(&self) -> &'static str {
        "adventure"
    }

    fn noun(&self) -> &'static str {
        "a text adventure"
    }

    fn recognises(&self, probe: &Probe<'_>) -> bool {
        contents::recognises(probe)
    }

    fn is_part(&self, relative: &Path) -> bool {
        FileRole::of(&relative_name(Path::new(""), relative)).is_some()
    }

    fn checks(&self) -> Vec<&'static Check> {
        checks::all()
    }

    fn example(&self, folder: &Path) -> Result<Changes> {
        let formatted = Source::new("", formatter::format_export(&games::starter())?);
        build(&Files::memory(), &formatted, folder, OnConflict::Refuse)
    }
}

impl Verbs for AdventureFormat {
    type Model = LoadedGame;
    type Options = AdventureOptions;
    type Operation = AdventureOperation;
    type Evidence = AdventureEvidence;

    fn parse(input: &Input<Self>) -> Result<LoadedGame> {
        LoadedGame::read(input.files(), input.path())
    }

    fn tables(input: &Input<Self>) -> Result<Vec<Box<dyn AnyTable + '_>>> {
        let game = input.model()?;
        Ok(vec![Box::new(edit::table(game, Extent::Objects)), Box::new(edit::table(game, Extent::Settings))])
    }

    fn check(input: &Input<Self>) -> Result<Vec<Finding>> {
        input.model().map(checks::check)
    }

    fn solve(input: &Input<Self>) -> Result<Vec<Solution<AdventureEvidence>>> {
        let game = input.model()?;
        // A game that did not load completely is not the game that its author wrote.
        let proof = match game.why_unplayable() {
            Some(why) => GameProof::without_win(Verdict::Unknown, why, 0),
            None => solve(&game.world, input.options().budget),
        };
        Ok(vec![proof.to_solution(&game.world)])
    }

    fn draw(input: &Input<Self>) -> Result<Drawing> {
        with_rooms(input).map(draw::picture::draw)
    }

    fn draw_text(input: &Input<Self>) -> Result<String> {
        draw::text::draw_all(&with_rooms(input)?.world)
    }

    fn edit(input: &Input<Self>, operation: &AdventureOperation, filter: &Filter) -> Result<Changes> {
        operations::edit(&edit::table(input.model()?, extent(input, filter, Extent::Objects)?), operation, filter)
    }

    fn fmt(input: &Input<Self>) -> Result<Changes> {
        formatter::format_path(input.files(), input.path())
    }

    fn diff(old: &Input<Self>, new: &Input<Self>, filter: &Filter) -> Result<Vec<Difference>> {
        let (old_game, new_game) = rayon::join(|| old.model(), || new.model());
        let (old_game, new_game, extent) = (old_game?, new_game?, extent(new, filter, Extent::AllKinds)?);
        records::diff(&edit::table(old_game, extent), &edit::table(new_game, extent), filter)
    }

    fn export(input: &Input<Self>, out: &Path) -> Result<Changes> {
        export::export(input.files(), input.path(), out)
    }

    fn build(input: &Input<Self>, out: &Path, on_conflict: OnConflict) -> Result<Changes> {
        if folder::game_folder(input.files(), input.path()).is_some() {
            return Err(Error::usage("this is already a game's folder; `build` takes a file that `export` wrote"));
        }
        build(input.files(), &input.files().text(input.path())?, out, on_conflict)
    }

    fn graph(input: &Input<Self>) -> Result<LabelledGraph> {
        graph::of_game(input.model()?.playable()?, input.options().map.as_deref(), &input.options().level)
    }
}

/// The records of the table that a filter chooses. `objects` is the extent to use for the table of that name.
fn extent(input: &Input<AdventureFormat>, filter: &Filter, objects: Extent) -> Result<Extent> {
    let is_game = records::choose(&AdventureFormat::tables(input)?, filter)?.name() == "game";
    Ok(if is_game { Extent::Settings } else { objects })
}

fn with_rooms(input: &Input<AdventureFormat>) -> Result<&LoadedGame> {
    let game = input.model()?;
    if game.world.rooms.is_empty() { Err(Error::refused("the game has no room to draw")) } else { Ok(game) }
}
