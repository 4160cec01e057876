use std::{
    fmt,
    path::{Path, PathBuf},
    str::FromStr,
};

use roomwright_core::{
    Changes, Check, Difference, Error, Files, Filter, Finding, Format, Input, Never, Probe, Result, Solution, Table,
    Verb, Verbs,
    graph::{Abilities, labelled_graph::LabelledGraph},
    records::{self, AnyTable},
    scene::Drawing,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    checks, draw,
    file::{FORMAT, StoredSets},
    graph,
    model::Palace,
    options::KeyRule,
    records::PalaceRooms,
    set::PalaceSet,
    solve::PalaceEvidence,
};
use crate::game::{ABILITIES, abilities_of, ability_names};

/// Palace sets, for the shared verbs.
#[derive(Clone, Copy, Debug, Default)]
pub struct PalaceFormat;

/// The options of the verbs on palace sets.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct PalaceOptions {
    /// The pool that a set on a JSON line was generated from
    #[schemars(title = "POOL")]
    #[schemars(extend("verbs" = [Verb::Check, Verb::Solve, Verb::Draw, Verb::List, Verb::Diff, Verb::Convert]))]
    pub pool: Option<PathBuf>,
    /// Solve or draw for a player with only these abilities, such as JUMP,GLOVE or none
    #[schemars(title = "A,B", extend("verbs" = [Verb::Solve, Verb::Draw], "separator" = ","))]
    pub abilities: Option<Vec<AbilityChoice>>,
    /// Only these palaces of a set: 3, or 1,2,7
    #[schemars(title = "N", extend("verbs" = [Verb::Solve, Verb::Draw, Verb::List, Verb::Convert], "separator" = ","))]
    pub palace: Vec<u8>,
    /// With `enough`, a palace whose small keys can run out is unwinnable
    #[schemars(title = "RULE", extend("verbs" = [Verb::Solve]))]
    pub keys: KeyRule,
}

impl PalaceOptions {
    fn ability_set(&self) -> Option<Abilities> {
        Some(Abilities(self.abilities.as_ref()?.iter().fold(0, |bits, choice| bits | choice.0.0)))
    }
}

/// One ability by its name, or `all` or `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AbilityChoice(Abilities);

impl FromStr for AbilityChoice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let single = ABILITIES.map(|ability| abilities_of(&[ability]));
        let known = || single.into_iter().chain([Abilities::ALL, Abilities::NONE]).map(Self);
        let found = known().find(|choice| choice.to_string().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| Error::unknown_name("ability", text, known().map(|choice| choice.to_string())))
    }
}

impl fmt::Display for AbilityChoice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match ability_names(self.0)[..] {
            [] => "none",
            [name] => name,
            _ => "all",
        })
    }
}

roomwright_core::text_type!(AbilityChoice, "ABILITY");

impl Format for PalaceFormat {
    fn name(&self) -> &'static str {
        "palaces"
    }

    fn noun(&self) -> &'static str {
        "a Zelda II palace set"
    }

    fn recognises(&self, probe: &Probe<'_>) -> bool {
        // A tool that sorts keys may have moved `format` far from the start.
        let has = |key: &str| probe.text.contains(key);
        let has_keys = has("\"pool_index\"") && (has("\"palaces\"") || has("\"records\""));
        has(&format!("\"{FORMAT}\"")) || has_keys || probe.files.is_file(&probe.path.join("palaces.json"))
    }

    fn is_part(&self, relative: &Path) -> bool {
        relative == Path::new("palaces.json")
    }

    fn checks(&self) -> Vec<&'static Check> {
        checks::all()
    }

    /// The set of seed 1 from the built-in pool. It is stored, because the generator depends on this module's parent.
    fn example(&self, folder: &Path) -> Result<Changes> {
        let files = Files::memory().with("example", include_str!("../../data/example-palaces.jsonl"));
        Ok(Changes::one(folder.join("palaces.json"), PalaceSet::open(&files, Path::new("example"), None)?.to_json()))
    }
}

impl Verbs for PalaceFormat {
    type Model = StoredSets;
    type Options = PalaceOptions;
    type Operation = Never;
    type Evidence = PalaceEvidence;

    fn parse(input: &Input<Self>) -> Result<StoredSets> {
        StoredSets::open(input.files(), input.path(), input.options().pool.as_deref())
    }

    fn parses_alike(one: &PalaceOptions, other: &PalaceOptions) -> bool {
        one.pool == other.pool
    }

    /// The table of the first set. `list` goes through all sets, one at a time.
    fn tables(input: &Input<Self>) -> Result<Vec<Box<dyn AnyTable + '_>>> {
        Ok(vec![Box::new(PalaceRooms { set: input.model()?.first(), numbers: &input.options().palace })])
    }

    fn list(input: &Input<Self>, filter: &Filter) -> Result<Table> {
        let mut columns = Vec::new();
        let rows = list_each(input, filter, |rooms| {
            let table = rooms.list(filter)?;
            columns = table.columns;
            Ok(table.rows)
        })?;
        Ok(Table { columns, rows })
    }

    fn list_json(input: &Input<Self>, filter: &Filter) -> Result<Vec<u8>> {
        list_each(input, filter, |rooms| rooms.list_json(filter))
    }

    fn check(input: &Input<Self>) -> Result<Vec<Finding>> {
        input.model()?.flat_map(|set, text| Ok(checks::findings(set, text).collect()))
    }

    fn solve(input: &Input<Self>) -> Result<Vec<Solution<PalaceEvidence>>> {
        let options = input.options();
        let abilities = options.ability_set().unwrap_or(Abilities::ALL);
        input.model()?.flat_map(|set, _| {
            let solve = |palace: &Palace| {
                PalaceEvidence { seed: Some(set.seed), ..palace.solve_with(&set.options, options.keys, abilities) }
                    .into_solution(palace)
            };
            Ok(set.select(&options.palace)?.into_iter().map(solve).collect())
        })
    }

    fn draw(input: &Input<Self>) -> Result<Drawing> {
        let options = input.options();
        draw::palace_set(input.model()?.only()?, &options.palace, options.ability_set())
    }

    fn diff(old: &Input<Self>, new: &Input<Self>, filter: &Filter) -> Result<Vec<Difference>> {
        records::choose(&Self::tables(new)?, filter)?;
        let rooms = |set| PalaceRooms { set, numbers: &[] };
        records::diff(&rooms(old.model()?.only()?), &rooms(new.model()?.only()?), filter)
    }

    fn graph(input: &Input<Self>) -> Result<LabelledGraph> {
        graph::of_set(input.model()?.only()?, &input.options().palace)
    }
}

/// Joins what `list` makes of the table of each set.
fn list_each<T>(
    input: &Input<PalaceFormat>,
    filter: &Filter,
    mut list: impl FnMut(&dyn AnyTable) -> Result<Vec<T>>,
) -> Result<Vec<T>> {
    records::choose(&PalaceFormat::tables(input)?, filter)?;
    input.model()?.flat_map(|set, _| list(&PalaceRooms { set, numbers: &input.options().palace }))
}
