//! Builds sets of sound palaces from a pool.
//!
//! A style supplies a draft: a shape filled with rooms (`grid`), or rooms linked at random (`graph`). Room choice
//! (`draft`), proof (`validator`) and repair (`repair`) are shared. Drafts are built so that most rules hold from the
//! start, and what is left is mended in place, so few are thrown away.

mod batch;
mod spec;
mod candidates;
mod rng;
mod draft;
mod graph;
mod grid;
mod validator;
mod budget;
mod reasons;
mod repair;
mod search;
mod error;
mod prepared;

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use palace_spec::PalaceSpec;
use candidates::Candidates;
use rng::SeededRng;
use draft::PalaceDraft;
use graph::OriginalPalace;
use validate::Validator;
use rom_budget::RomBudget;
use roomwright_core::{Error, Result, words};
use attempt_error::AttemptError;
use prepared_rooms::{PieceId, PreparedRooms};

use crate::{
    Options,
    game::facts::{self, MAP_TABLE, MAPS_IN_TABLE},
    palace::options::StyleChoice,
    palace::{Palace, PalaceSet, Style},
    pool::{Group, Pool},
    rom::{self, FitError},
};

/// The work after which a set is given up; about a third of a second.
const WORK_LIMIT: usize = 36_000_000;
/// How much of the ROM's space may be left unused in search of a set that packs.
const MAX_SPARE_BYTES: usize = 256;

/// How many styles are drawn for a set that leaves them to chance before it is given up. They share its work.
const STYLE_DRAWS: usize = 4;

/// Why a set was not built, with the palace that failed.
type Failure<'a> = (Option<&'a PalaceSpec<'a>>, Error);

/// A pool and options, made ready to give a set for any seed.
///
/// ```
/// use roomwright_zelda2::{Generator, Options, pool::Pool};
///
/// let set = Generator::new(&Pool::built_in(), Options::default())?.generate(1)?;
/// assert_eq!(set.palaces[6].length(), 55);
/// assert!(set.faults().is_empty());
/// # Ok::<(), roomwright_core::Error>(())
/// ```
pub struct Generator {
    prepared: PreparedRooms,
    options: Arc<Options>,
    recorded_options: serde_json::Map<String, serde_json::Value>,
    pool_hash: String,
    /// The pieces that `--include` names.
    included: Vec<PieceId>,
    warnings: Vec<String>,
    /// For each choice of groups, the fullest last; made when a seed first needs it.
    candidate_sets: Vec<(Vec<Group>, OnceLock<[Candidates; 7]>)>,
    originals: [OnceLock<Result<OriginalPalace, String>>; 7],
}

impl Generator {
    /// Sorts the pool's rooms for picking.
    pub fn new(pool: &Pool, options: Options) -> Result<Self> {
        let prepared = PreparedRooms::new(pool)?;
        let mut included =
            options.include.iter().map(|name| find_included(pool, &prepared, name)).collect::<Result<Vec<_>>>()?;
        included.sort_unstable();
        included.dedup();
        Ok(Self {
            warnings: warnings(pool, &prepared, &options),
            prepared,
            candidate_sets: options.group_choices().map(|groups| (groups, OnceLock::new())).collect(),
            recorded_options: options.to_json(),
            options: options.into(),
            pool_hash: pool.hash(),
            included,
            originals: Default::default(),
        })
    }

    /// What the user should know and did not ask for, such as enabled rooms that no palace can hold.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The set for a seed. It depends on nothing but the pool, the options and the seed.
    pub fn generate(&self, seed: u64) -> Result<PalaceSet> {
        let (mut rng, mut failed) = (SeededRng::new(seed), Vec::new());
        loop {
            let specs = self.specs(&mut rng, &failed)?;
            match self.fitting_set(seed, &specs, &mut rng) {
                Ok(set) => return Ok(set),
                Err((Some(spec), _)) if self.is_style_drawn(spec.number) && failed.len() + 1 < STYLE_DRAWS => {
                    failed.push(spec.style);
                }
                Err((_, error)) => return Err(error),
            }
        }
    }

    fn is_style_drawn(&self, palace_number: u8) -> bool {
        !matches!(self.options.styles[facts::index(palace_number)], StyleChoice::Fixed(_))
    }

    fn fitting_set<'a>(&self, seed: u64, specs: &'a [PalaceSpec<'a>], rng: &mut SeededRng) -> Result<PalaceSet, Failure<'a>> {
        let mut spare_bytes = 0;
        loop {
            let palaces = self.palaces(specs, rng, spare_bytes)?;
            let set =
                PalaceSet { seed, options: self.options.clone(), pool_hash: Some(self.pool_hash.clone()), palaces };
            // The ROM's space is in pieces, so palaces that fit its total may still have to be made smaller.
            let fit_errors = if self.options.fit_rom { rom::fit_errors(&set) } else { Vec::new() };
            match fit_errors.first() {
                None => return Ok(set),
                Some(FitError::Layouts { .. } | FitError::Enemies { .. }) if spare_bytes < MAX_SPARE_BYTES => {
                    spare_bytes += 16
                }
                Some(fit_error) => return Err((None, Error::refused(format!("cannot fit the ROM: {fit_error}")))),
            }
        }
    }

    fn palaces<'a>(
        &self,
        specs: &'a [PalaceSpec<'a>],
        rng: &mut SeededRng,
        spare_bytes: usize,
    ) -> Result<Vec<Palace>, Failure<'a>> {
        let (mut validator, mut budget) = (Validator::default(), RomBudget::default());
        let mut next_maps = [0; MAPS_IN_TABLE.len()];
        let mut palaces = Vec::with_capacity(specs.len());
        for (spec, table) in specs.iter().zip(MAP_TABLE) {
            budget.start_palace(spec, specs, spare_bytes);
            let work_so_far = validator.work;
            let build = || {
                // A search has a budget of its own, so its rejected palaces do not count.
                validator.work = work_so_far;
                self.sound_draft(spec, rng, &mut validator, &budget)
                    .map(|draft| (draft.to_palace(next_maps[table]), draft))
            };
            let (palace, draft) =
                search::first_to_meet(&self.options, spec.number, build).map_err(|error| (Some(spec), error))?;
            budget.spend(&draft);
            palaces.push(palace);
            next_maps[table] += spec.length;
        }
        Ok(palaces)
    }

    /// One of this generator's sets as a line of JSON; quicker than [`PalaceSet::write_line`] for many.
    pub fn to_line(&self, set: &PalaceSet) -> Vec<u8> {
        let mut line = Vec::with_capacity(1 << 15);
        set.write_line_with(&self.recorded_options, &mut line);
        line
    }

    fn sound_draft<'a>(
        &self,
        spec: &'a PalaceSpec<'a>,
        rng: &mut SeededRng,
        validator: &mut Validator,
        budget: &RomBudget,
    ) -> Result<PalaceDraft<'a>> {
        let mut errors = BTreeMap::<AttemptError, usize>::new();
        for attempt in 0.. {
            // Bending a shape or trading rooms looks at each room a few times for each room.
            validator.work += spec.length * (100 + 4 * spec.length);
            let sound = self
                .draft(spec, rng, validator, attempt)
                .and_then(|mut draft| repair::make_sound(&mut draft, rng, validator, budget).map(|()| draft));
            match sound {
                Ok(draft) => return Ok(draft),
                Err(error) => *errors.entry(error).or_default() += 1,
            }
            if validator.work > WORK_LIMIT / if self.is_style_drawn(spec.number) { STYLE_DRAWS } else { 1 } {
                break;
            }
        }
        let latest = errors.keys().next_back().map(std::mem::discriminant);
        let telling = errors
            .iter()
            .filter(|(error, _)| Some(std::mem::discriminant(*error)) == latest)
            .max_by_key(|(_, count)| **count);
        Err(Error::refused(telling.map_or(AttemptError::Shape, |(error, _)| *error).explain(spec)))
    }

    /// To add a style, give it a line here.
    fn draft<'a>(
        &self,
        spec: &'a PalaceSpec<'a>,
        rng: &mut SeededRng,
        validator: &mut Validator,
        attempt: usize,
    ) -> Attempt<'a> {
        let original = || self.original(spec.number).as_ref().map_err(|_| AttemptError::Shape);
        match spec.style {
            Style::Vanilla => graph::vanilla(spec, original()?, rng),
            Style::Shuffled => graph::shuffled(spec, original()?, rng, validator, attempt),
            Style::Sequential => grid::sequential(spec, rng, attempt),
            Style::RandomWalk => grid::random_walk(spec, rng, attempt),
            Style::VanillaWeighted => grid::vanilla_weighted(spec, rng, attempt),
            Style::Tower => grid::tower(spec, rng, attempt),
            Style::Mirror => grid::mirror(spec, rng, attempt),
            Style::Reconstructed => graph::reconstructed(spec, rng, validator, attempt),
            Style::Loopy => graph::loopy(spec, rng, validator, attempt),
            Style::Chaos => graph::chaos(spec, rng, validator, attempt),
        }
    }

    fn candidate_sets(&self, choice: usize) -> &[Candidates; 7] {
        let (groups, candidate_sets) = &self.candidate_sets[choice];
        candidate_sets.get_or_init(|| {
            std::array::from_fn(|index| Candidates::new(&self.prepared, &self.options, groups, index as u8 + 1))
        })
    }

    fn original(&self, palace_number: u8) -> &Result<OriginalPalace, String> {
        self.originals[facts::index(palace_number)].get_or_init(|| OriginalPalace::find(&self.prepared, palace_number))
    }
}

/// The piece that holds the room with this name or index, as either half.
fn find_included(pool: &Pool, prepared: &PreparedRooms, name: &str) -> Result<PieceId> {
    let index = pool.find(name)?;
    let refusal = |reason| Error::refused(format!("cannot include `{}`: {reason}", pool.label(index)));
    prepared.holding(index).map(|piece| piece.id).map_err(refusal)
}

fn warnings(pool: &Pool, prepared: &PreparedRooms, options: &Options) -> Vec<String> {
    let beyond_proof = prepared.pieces.iter().flat_map(|piece| &piece.halves).filter_map(|half| {
        let need = half.record.requirements.needs().find(|need| !need.is_ability())?;
        Some((half.pool_index, crate::palace::options::Exclusion::NotAnAbility(need).to_string()))
    });
    let left_out = prepared.unusable.iter().cloned().chain(beyond_proof);
    let left_out = left_out.map(|(index, reason)| format!("`{}` is left out of palaces: {reason}", pool.label(index)));
    let tags = || pool.rooms().iter().flat_map(|room| &room.tags).map(String::as_str);
    let unknown = options
        .with_tags
        .iter()
        .chain(&options.without_tags)
        .filter(|tag| !tags().any(|own| own.eq_ignore_ascii_case(tag)));
    let unknown = unknown.map(|tag| {
        let hint = words::closest(tag, tags()).map_or(String::new(), |known| format!("; did you mean `{known}`?"));
        format!("no room has the tag `{tag}`{hint}")
    });
    left_out.chain(unknown).collect()
}
