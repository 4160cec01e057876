//! Adventures for the shared verbs.

use std::path::Path;

use roomwright_core::{
    Assignment, Changes, Check, Difference, Error, Filter, Finding, Format, Input, Operation, Probe, Result, Setting,
    Solution, Source, Table, Verb, Verdict, scene::Drawing,
};

use crate::{
    checks,
    draw::{picture, text},
    edit::{operations, set},
    file::{contents, export, folder, formatter, load::Loaded},
    games, graph, records,
    records::diff,
    solve::{GameProof, solve},
};

pub(crate) struct Adventure;

impl Format for Adventure {
    fn name(&self) -> &'static str {
        "adventure"
    }

    fn noun(&self) -> &'static str {
        "a text adventure"
    }

    fn recognises(&self, probe: &Probe<'_>) -> bool {
        contents::recognises(probe)
    }

    fn is_export(&self, probe: &Probe<'_>) -> bool {
        contents::is_export(probe)
    }

    fn checks(&self) -> Vec<&'static Check> {
        checks::all()
    }

    fn settings(&self) -> &'static [Setting] {
        &[
            Setting {
                name: "budget",
                value: Some("N"),
                verbs: &[Verb::Solve],
                help: "The most steps that the search tries",
            },
            graph::MAP_SETTING,
            graph::LEVEL_SETTING,
        ]
    }

    fn operations(&self) -> &'static [Operation] {
        operations::OPERATIONS
    }

    fn check(&self, input: Input<'_>) -> Result<Vec<Finding>> {
        checks::check(input)
    }

    fn solve(&self, input: Input<'_>) -> Result<Vec<Solution>> {
        let (budget, loaded) = (input.settings.get("budget")?, Loaded::read(input)?);
        // With pieces missing, a search would prove things of a game that nobody wrote.
        let proof = match loaded.why_unplayable() {
            Some(why) => GameProof::without_win(Verdict::Unknown, why, 0),
            None => solve(&loaded.world, budget),
        };
        Ok(vec![proof.to_solution(&loaded.world)])
    }

    fn draw(&self, input: Input<'_>) -> Result<Drawing> {
        Ok(picture::draw(&with_rooms(input)?))
    }

    fn draw_text(&self, input: Input<'_>) -> Result<String> {
        text::draw_all(&with_rooms(input)?.world)
    }

    fn list(&self, input: Input<'_>, filter: &Filter) -> Result<Table> {
        records::list(&Loaded::read(input)?.world, filter)
    }

    fn set(&self, input: Input<'_>, filter: &Filter, assignments: &[Assignment]) -> Result<Changes> {
        set::set(input, filter, assignments)
    }

    fn edit(&self, input: Input<'_>, operation: &str, filter: &Filter, arguments: &[String]) -> Result<Changes> {
        operations::edit(input, operation, filter, arguments)
    }

    fn fmt(&self, input: Input<'_>) -> Result<Changes> {
        formatter::fmt(input)
    }

    fn diff(&self, old: Input<'_>, new: Input<'_>) -> Result<Vec<Difference>> {
        diff::diff(old, new)
    }

    fn export(&self, input: Input<'_>, out: &Path) -> Result<Changes> {
        export::export(input, out)
    }

    fn build(&self, input: Input<'_>, out: &Path) -> Result<Changes> {
        if folder::game_folder(input).is_some() {
            return Err(Error::Usage("this is a game's own form already; `build` takes what `export` wrote".into()));
        }
        let built = export::build(&input.text()?, out)?;
        export::require_no_leftovers(input.files, &built, out).map(|()| built)
    }

    fn atlas(&self, input: Input<'_>) -> Result<roomwright_core::graph::atlas::Atlas> {
        graph::of_game(input)
    }

    fn example(&self, folder: &Path) -> Result<Changes> {
        export::build(&Source::new("", formatter::export(&games::starter())?), folder)
    }
}

fn with_rooms(input: Input<'_>) -> Result<Loaded> {
    let loaded = Loaded::read(input)?;
    if loaded.world.rooms.is_empty() { Err(Error::Refused("the game has no room to draw".into())) } else { Ok(loaded) }
}
