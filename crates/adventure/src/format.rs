//! Adventures for the shared verbs.

use std::path::Path;

use roomwright_core::{
    Assignment, Changes, Check, Difference, Error, Filter, Finding, Format, Input, Operation, Probe, Result, Setting,
    Solution, Source, Table, Verb, Verdict, scene::Drawing,
};

use crate::{
    Proof,
    author::{bundle, chart, diff, draw, operations, rows, set, tidy},
    check::{self, codes},
    games,
    load::{Loaded, folder},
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
        folder::recognises(probe)
    }

    fn is_export(&self, probe: &Probe<'_>) -> bool {
        folder::is_export(probe)
    }

    fn checks(&self) -> Vec<&'static Check> {
        codes::ALL.to_vec()
    }

    fn settings(&self) -> &'static [Setting] {
        &[
            Setting {
                name: "budget",
                value: Some("N"),
                verbs: &[Verb::Solve],
                help: "The most steps that the search tries",
            },
            crate::atlas::MAP_SETTING,
            crate::atlas::LEVEL_SETTING,
        ]
    }

    fn operations(&self) -> &'static [Operation] {
        operations::OPERATIONS
    }

    fn check(&self, input: Input<'_>) -> Result<Vec<Finding>> {
        check::check(input)
    }

    fn solve(&self, input: Input<'_>) -> Result<Vec<Solution>> {
        let (budget, loaded) = (input.settings.get("budget")?, Loaded::read(input)?);
        // With pieces missing, a search would prove things of a game that nobody wrote.
        let proof = match loaded.objection() {
            Some(why) => Proof::unwon(Verdict::Unknown, why, 0),
            None => crate::solve(&loaded.world, budget),
        };
        Ok(vec![proof.to_solution(&loaded.world)])
    }

    fn draw(&self, input: Input<'_>) -> Result<Drawing> {
        Ok(draw::draw(&with_rooms(input)?))
    }

    fn draw_text(&self, input: Input<'_>) -> Result<String> {
        chart::draw_all(&with_rooms(input)?.world)
    }

    fn list(&self, input: Input<'_>, filter: &Filter) -> Result<Table> {
        rows::list(&Loaded::read(input)?.world, filter)
    }

    fn set(&self, input: Input<'_>, filter: &Filter, assignments: &[Assignment]) -> Result<Changes> {
        set::set(input, filter, assignments)
    }

    fn edit(&self, input: Input<'_>, operation: &str, filter: &Filter, arguments: &[String]) -> Result<Changes> {
        operations::edit(input, operation, filter, arguments)
    }

    fn fmt(&self, input: Input<'_>) -> Result<Changes> {
        tidy::fmt(input)
    }

    fn diff(&self, old: Input<'_>, new: Input<'_>) -> Result<Vec<Difference>> {
        diff::diff(old, new)
    }

    fn export(&self, input: Input<'_>, out: &Path) -> Result<Changes> {
        bundle::export(input, out)
    }

    fn build(&self, input: Input<'_>, out: &Path) -> Result<Changes> {
        if folder::game_folder(input).is_some() {
            return Err(Error::Usage("this is a game's own form already; `build` takes what `export` wrote".into()));
        }
        let built = bundle::build(&input.text()?, out)?;
        bundle::require_no_leftovers(input.files, &built, out).map(|()| built)
    }

    fn atlas(&self, input: Input<'_>) -> Result<roomwright_core::graph::atlas::Atlas> {
        crate::atlas::of_game(input)
    }

    fn example(&self, folder: &Path) -> Result<Changes> {
        bundle::build(&Source::new("", tidy::export(&games::starter())?), folder)
    }
}

fn with_rooms(input: Input<'_>) -> Result<Loaded> {
    let loaded = Loaded::read(input)?;
    if loaded.world.rooms.is_empty() { Err(Error::Refused("the game has no room to draw".into())) } else { Ok(loaded) }
}
