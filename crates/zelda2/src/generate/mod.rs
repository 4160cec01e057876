//! Builds sets of sound palaces from a pool.
//!
//! A style makes a draft: a shape filled with rooms (`grid`), or rooms linked at random (`graph`). All styles share the
//! choice of rooms (`draft`), the proof (`validate`) and the repair (`repair`). Most rules hold by construction, and
//! the rest are repaired in place, so few drafts are thrown away.

mod attempt_error;
mod batch;
mod candidates;
mod choices;
mod draft;
mod error;
mod figure_search;
mod graph;
mod grid;
mod key_supply;
mod palace_spec;
mod planning;
mod prepared_rooms;
mod repair;
mod rng;
mod rom_budget;
mod set_builder;
mod unused_rooms;
mod validate;

use std::sync::{Arc, OnceLock};

use attempt_error::{AttemptError, describe_exits};
use candidates::Candidates;
use draft::{Attempt, PalaceDraft};
pub use error::GenerateError;
use graph::OriginalPalace;
use palace_spec::PalaceSpec;
use prepared_rooms::{Piece, PieceId, PreparedRooms, RoomHalf};
use rng::SeededRng;
use rom_budget::RomBudget;
use roomwright_core::{Result, words};
use validate::{SpecialRooms, Validator};

use crate::{
    game::facts,
    palace::{Exclusion, LineWriter, Options, PalaceSet},
    pool::{Group, Pool},
};

/// A pool and options, prepared so that a set can be generated for any seed.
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
    line_writer: LineWriter,
    pool_hash: String,
    /// The pieces that the option `include` names.
    included: Vec<PieceId>,
    warnings: Vec<String>,
    /// For each choice of groups, the longest last. Each is made when a seed first needs it.
    candidate_sets: Vec<(Vec<Group>, OnceLock<[Candidates; 7]>)>,
    originals: [OnceLock<Result<OriginalPalace, String>>; 7],
}

impl Generator {
    /// Prepares the pool's rooms. It fails if a room is damaged, or an included or excluded room is unknown.
    pub fn new(pool: &Pool, options: Options) -> Result<Self> {
        options.exclude.iter().try_for_each(|name| pool.find(name).map(drop))?;
        let options = options.with_explicit_keys();
        let prepared = PreparedRooms::new(pool, &options.exclude)?;
        let mut included =
            options.include.iter().map(|name| find_included(pool, &prepared, name)).collect::<Result<Vec<_>>>()?;
        included.sort_unstable();
        included.dedup();
        Ok(Self {
            warnings: warnings(pool, &prepared, &options),
            prepared,
            candidate_sets: options.group_choices().map(|groups| (groups, OnceLock::new())).collect(),
            line_writer: LineWriter::new(&options, pool.rooms().len()),
            options: options.into(),
            pool_hash: pool.hash(),
            included,
            originals: Default::default(),
        })
    }

    /// Warnings about the pool and the options, such as enabled rooms that no palace can hold.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The set for a seed. It depends on nothing but the pool, the options and the seed.
    pub fn generate(&self, seed: u64) -> Result<PalaceSet, GenerateError> {
        set_builder::build(self, seed)
    }

    /// One of this generator's sets as a line of JSON; quicker than [`PalaceSet::write_line`] for many.
    pub fn to_line(&self, set: &PalaceSet) -> Vec<u8> {
        let mut line = Vec::with_capacity(1 << 15);
        self.line_writer.write(set, &mut line);
        line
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
    let error = |cause: &str| GenerateError::CannotInclude { room: pool.label(index), cause: cause.into() };
    Ok(prepared.holding(index).map_err(error)?.id)
}

fn warnings(pool: &Pool, prepared: &PreparedRooms, options: &Options) -> Vec<String> {
    let unprovable = prepared.pieces.iter().flat_map(|piece| &piece.halves).filter_map(|half| {
        let need = half.record.requirements.needs().find(|need| !need.is_ability())?;
        Some((half.pool_index, Exclusion::NotAnAbility(need).to_string()))
    });
    let with_error = prepared.pieces.iter().filter_map(|piece| match &piece.exclusion {
        Some(error @ Exclusion::Error(..)) => Some((piece.first().pool_index, error.to_string())),
        _ => None,
    });
    let left_out = prepared.unusable.iter().cloned().chain(unprovable).chain(with_error);
    let left_out = left_out.map(|(index, reason)| format!("`{}` is left out of palaces: {reason}", pool.label(index)));
    let tags = || pool.rooms().iter().flat_map(|room| &room.tags).map(String::as_str);
    let named_tags = options.with_tags.iter().chain(&options.without_tags);
    let unknown = named_tags.filter(|tag| !tags().any(|own| own.eq_ignore_ascii_case(tag)));
    let unknown = unknown.map(|tag| {
        let hint = words::closest(tag, tags()).map_or(String::new(), |known| format!("; did you mean `{known}`?"));
        format!("no room has the tag `{tag}`{hint}")
    });
    left_out.chain(unknown).collect()
}
