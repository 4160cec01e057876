use std::{
    fmt,
    path::{Path, PathBuf},
    str::FromStr,
};

use roomwright_core::{
    Changes, Check, Difference, Error, Files, Filter, Finding, Format, Input, Never, Probe, Result, Solution, Verb,
    Verbs,
    graph::{Abilities, labelled_graph::LabelledGraph},
    records::{self, AnyTable},
    scene::Drawing,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    checks, draw,
    file::{FORMAT, StoredSet, read_sets},
    graph,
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
    /// Dim the rooms that a player with only these abilities cannot pass, such as JUMP,GLOVE or none
    #[schemars(title = "A,B", extend("verbs" = [Verb::Draw], "separator" = ","))]
    pub abilities: Option<Vec<AbilityChoice>>,
    /// Only these palaces of a set: 3, or 1,2,7
    #[schemars(title = "N", extend("verbs" = [Verb::Solve, Verb::Draw, Verb::List, Verb::Convert], "separator" = ","))]
    pub palace: Vec<u8>,
    /// With `enough`, a palace whose small keys can run out is unwinnable
    #[schemars(title = "RULE", extend("verbs" = [Verb::Solve]))]
    pub keys: KeyRule,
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
    type Model = Vec<StoredSet>;
    type Options = PalaceOptions;
    type Operation = Never;
    type Evidence = PalaceEvidence;

    fn parse(input: &Input<Self>) -> Result<Vec<StoredSet>> {
        read_sets(input.files(), input.path(), input.options().pool.as_deref())
    }

    fn parses_alike(one: &PalaceOptions, other: &PalaceOptions) -> bool {
        one.pool == other.pool
    }

    fn tables(input: &Input<Self>) -> Result<Vec<Box<dyn AnyTable + '_>>> {
        let sets = input.model()?.iter().map(|stored| &stored.set).collect();
        Ok(vec![Box::new(PalaceRooms { sets, numbers: &input.options().palace })])
    }

    fn check(input: &Input<Self>) -> Result<Vec<Finding>> {
        Ok(input.model()?.iter().flat_map(checks::findings).collect())
    }

    fn solve(input: &Input<Self>) -> Result<Vec<Solution<PalaceEvidence>>> {
        let (options, mut solutions) = (input.options(), Vec::new());
        for StoredSet { set, .. } in input.model()? {
            for palace in set.select(&options.palace)? {
                let evidence = PalaceEvidence { seed: Some(set.seed), ..palace.solve(&set.options, options.keys) };
                solutions.push(evidence.into_solution(palace));
            }
        }
        Ok(solutions)
    }

    fn draw(input: &Input<Self>) -> Result<Drawing> {
        let union = |choices: &[AbilityChoice]| Abilities(choices.iter().fold(0, |bits, choice| bits | choice.0.0));
        let options = input.options();
        draw::palace_set(StoredSet::only(input.model()?)?, &options.palace, options.abilities.as_deref().map(union))
    }

    fn diff(old: &Input<Self>, new: &Input<Self>, filter: &Filter) -> Result<Vec<Difference>> {
        records::choose(&Self::tables(new)?, filter)?;
        let rooms = |set| PalaceRooms { sets: vec![set], numbers: &[] };
        records::diff(&rooms(StoredSet::only(old.model()?)?), &rooms(StoredSet::only(new.model()?)?), filter)
    }

    fn graph(input: &Input<Self>) -> Result<LabelledGraph> {
        graph::of_set(StoredSet::only(input.model()?)?, &input.options().palace)
    }
}
