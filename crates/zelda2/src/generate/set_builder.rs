//! Builds the seven palaces of one set, with as many attempts as the work limit allows.

use std::{collections::BTreeMap, mem::discriminant};

use super::{
    Attempt, AttemptError, GenerateError, Generator, PalaceDraft, PalaceSpec, RomBudget, SeededRng, Validator,
    error::Failure, figure_search::FigureSearch, graph, grid, repair,
};
use crate::{
    game::{MAPS_IN_TABLE, NUMBERS, facts},
    palace::{Palace, PalaceSet, Style},
};

/// The amount of work after which a set fails; about a third of a second.
const WORK_LIMIT: usize = 36_000_000;
/// The work that drawing the choices again counts as.
const REDRAW_WORK: usize = 20_000;
/// After this many attempts at a palace, the choices that were left to chance are drawn again.
const ATTEMPTS_PER_DRAW: usize = 64;
/// How many draws of those choices share a search for figures. Each gets this part of four times the budget.
const DRAWS_PER_SEARCH: usize = 32;

struct SetBuilder<'a> {
    generator: &'a Generator,
    rng: SeededRng,
    validator: Validator,
    budget: RomBudget,
    /// For each palace, its search for the figures that it must have by itself.
    searches: [FigureSearch<'a>; 7],
}

pub(super) fn build(generator: &Generator, seed: u64) -> Result<PalaceSet, GenerateError> {
    let options = &generator.options;
    let search = |index| FigureSearch::new(options.require.iter().filter(move |own| own.applies_to(index as u8 + 1)));
    let (rng, searches) = (SeededRng::new(seed), std::array::from_fn(search));
    let mut builder =
        SetBuilder { generator, rng, validator: Validator::default(), budget: RomBudget::default(), searches };
    let mut totals = FigureSearch::new(options.require.iter().filter(|condition| condition.is_total));
    let mut palaces_built = 0;
    loop {
        let palaces = builder.palaces_by_any_choices()?;
        if totals.accepts(|condition| condition.measure(&palaces)) {
            return Ok(PalaceSet {
                seed,
                options: options.clone(),
                pool_hash: Some(generator.pool_hash.clone()),
                palaces,
            });
        }
        palaces_built += builder.searches.iter_mut().map(|search| std::mem::take(&mut search.tries)).sum::<usize>();
        builder.validator.work = 0;
        if palaces_built / NUMBERS.len() >= options.budget {
            return Err(GenerateError::TotalsNotMet { tries: totals.tries, seen: totals.summary() });
        }
    }
}

impl SetBuilder<'_> {
    /// Draws what is left to chance again until the palaces can be built, so that no seed is unlucky.
    fn palaces_by_any_choices(&mut self) -> Result<Vec<Palace>, GenerateError> {
        let generator = self.generator;
        let mut choices = generator.draw_choices(&mut self.rng);
        loop {
            let Failure { error, palace } = match generator.specs(&mut self.rng, &mut choices) {
                Ok(specs) => match self.palaces(&specs) {
                    Ok(palaces) => return Ok(palaces),
                    Err(failure) => failure,
                },
                Err(failure) => failure,
            };
            self.validator.work += REDRAW_WORK;
            let mut suspects = NUMBERS.filter(|&number| palace.is_none_or(|palace| palace == number));
            let is_search_over =
                matches!(error, GenerateError::FiguresNotMet { tries, .. } if tries / 4 >= generator.options.budget);
            if self.validator.work > WORK_LIMIT
                || is_search_over
                || !suspects.any(|number| generator.leaves_to_chance(number))
            {
                return Err(error);
            }
            choices = match palace {
                Some(palace) => generator.redraw_choices(&mut self.rng, &choices, palace),
                None => generator.draw_choices(&mut self.rng),
            };
        }
    }

    fn palaces(&mut self, specs: &[PalaceSpec]) -> Result<Vec<Palace>, Failure> {
        let (mut palaces, mut next_maps) = (Vec::with_capacity(specs.len()), [0; MAPS_IN_TABLE.len()]);
        for spec in specs {
            self.budget.start_palace(spec, specs, |number| self.generator.original(number).as_ref().ok());
            let next_map = &mut next_maps[spec.facts.map_table];
            palaces.push(self.palace(spec, *next_map).map_err(|error| error.in_palace(spec.number))?);
            *next_map += spec.length;
        }
        Ok(palaces)
    }

    /// A sound palace with the figures that are required of it.
    fn palace(&mut self, spec: &PalaceSpec, first_map: usize) -> Result<Palace, GenerateError> {
        let (budget, index, work_so_far) =
            (self.generator.options.budget, facts::index(spec.number), self.validator.work);
        let is_drawn = || self.generator.leaves_to_chance(spec.number);
        let tries = if is_drawn() { budget.div_ceil(DRAWS_PER_SEARCH / 4) } else { budget };
        for _ in 0..tries {
            // The search has a separate budget, so the palaces that it rejects do not count as work.
            self.validator.work = work_so_far;
            let draft = self.sound_draft(spec)?;
            let palace = draft.to_palace(first_map);
            if self.searches[index].accepts(|condition| palace.figure(condition.figure)) {
                self.budget.spend(&draft);
                return Ok(palace);
            }
        }
        let (tries, seen) = (self.searches[index].tries, self.searches[index].summary());
        Err(GenerateError::FiguresNotMet { palace: spec.number, style: spec.style, tries, seen })
    }

    fn sound_draft<'a>(&mut self, spec: &'a PalaceSpec<'a>) -> Result<PalaceDraft<'a>, GenerateError> {
        let mut errors = BTreeMap::<AttemptError, usize>::new();
        for attempt in 0.. {
            // Reshaping a grid or swapping rooms looks at each room a few times for each room.
            self.validator.work += spec.length * (100 + 4 * spec.length);
            match self.attempt(spec, attempt) {
                Ok(draft) => return Ok(draft),
                Err(error) => *errors.entry(error).or_default() += 1,
            }
            let is_time_to_redraw = attempt == ATTEMPTS_PER_DRAW && self.generator.leaves_to_chance(spec.number);
            if self.validator.work > WORK_LIMIT || is_time_to_redraw {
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
        let Self { generator, rng, validator, budget, .. } = self;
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
