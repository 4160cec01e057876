//! Builds the seven palaces of one set, with as many attempts as the work limit allows.

use std::{collections::BTreeMap, mem::discriminant};

use super::{
    Attempt, AttemptError, GenerateError, Generator, PalaceDraft, PalaceSpec, RomBudget, SeededRng, Validator,
    figure_search, graph, grid, repair,
};
use crate::{
    game::MAPS_IN_TABLE,
    palace::{Palace, PalaceSet, Style},
};

/// The amount of work after which a set fails; about a third of a second.
const WORK_LIMIT: usize = 36_000_000;
/// How many random styles are tried before a set fails. They share the work limit.
pub(super) const STYLE_TRIES: usize = 4;

struct SetBuilder<'a> {
    generator: &'a Generator,
    rng: &'a mut SeededRng,
    validator: Validator,
    budget: RomBudget,
}

pub(super) fn build(
    generator: &Generator,
    seed: u64,
    specs: &[PalaceSpec],
    rng: &mut SeededRng,
) -> Result<PalaceSet, GenerateError> {
    let builder = SetBuilder { generator, rng, validator: Validator::default(), budget: RomBudget::default() };
    let (options, pool_hash) = (generator.options.clone(), Some(generator.pool_hash.clone()));
    Ok(PalaceSet { seed, options, pool_hash, palaces: builder.palaces(specs)? })
}

impl SetBuilder<'_> {
    fn palaces(mut self, specs: &[PalaceSpec]) -> Result<Vec<Palace>, GenerateError> {
        let (options, mut next_maps) = (&self.generator.options, [0; MAPS_IN_TABLE.len()]);
        let mut palaces = Vec::with_capacity(specs.len());
        for spec in specs {
            self.budget.start_palace(spec, specs, |number| self.generator.original(number).as_ref().ok());
            let (work_so_far, next_map) = (self.validator.work, &mut next_maps[spec.facts.map_table]);
            let build = || {
                // The search has a separate budget, so the palaces that it rejects do not count as work.
                self.validator.work = work_so_far;
                self.sound_draft(spec).map(|draft| (draft.to_palace(*next_map), draft))
            };
            let (palace, draft) = figure_search::first_to_meet(options, spec, build)?;
            self.budget.spend(&draft);
            palaces.push(palace);
            *next_map += spec.length;
        }
        Ok(palaces)
    }

    fn sound_draft<'a>(&mut self, spec: &'a PalaceSpec<'a>) -> Result<PalaceDraft<'a>, GenerateError> {
        let work_limit = WORK_LIMIT / if self.generator.has_random_style(spec.number) { STYLE_TRIES } else { 1 };
        let mut errors = BTreeMap::<AttemptError, usize>::new();
        for attempt in 0.. {
            // Reshaping a grid or swapping rooms looks at each room a few times for each room.
            self.validator.work += spec.length * (100 + 4 * spec.length);
            match self.attempt(spec, attempt) {
                Ok(draft) => return Ok(draft),
                Err(error) => *errors.entry(error).or_default() += 1,
            }
            if self.validator.work > work_limit {
                break;
            }
        }
        let latest_step = errors.keys().next_back().map(discriminant);
        let latest = errors.into_iter().filter(|(error, _)| Some(discriminant(error)) == latest_step);
        let cause =
            latest.max_by_key(|&(_, count)| count).map_or(AttemptError::Shape, |(error, _)| error).explain(spec);
        Err(GenerateError::NoSoundPalace { palace: spec.number, style: spec.style, length: spec.length, cause })
    }

    /// To add a style, give it a line here.
    fn attempt<'a>(&mut self, spec: &'a PalaceSpec<'a>, attempt: usize) -> Attempt<'a> {
        let Self { generator, rng, validator, budget } = self;
        let original = || generator.original(spec.number).as_ref().map_err(|_| AttemptError::Shape);
        let mut draft = match spec.style {
            Style::Vanilla => original()?.adapt(spec, rng),
            Style::Shuffled => graph::link(original()?.adapt(spec, rng)?, rng, validator, attempt),
            Style::Reconstructed | Style::Loopy | Style::Chaos => {
                graph::link(graph::select_rooms(spec, rng)?, rng, validator, attempt)
            }
            Style::Sequential => grid::sequential(spec, rng, attempt),
            Style::RandomWalk => grid::random_walk(spec, rng, attempt),
            Style::VanillaWeighted => grid::vanilla_weighted(spec, rng, attempt),
            Style::Tower => grid::tower(spec, rng, attempt),
            Style::Mirror => grid::mirror(spec, rng, attempt),
        }?;
        repair::make_sound(&mut draft, rng, validator, budget).map(|()| draft)
    }
}
