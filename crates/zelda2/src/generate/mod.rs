//! Builds sets of sound palaces from a pool.
//!
//! A style supplies a draft: a shape filled with rooms (`grid`), or rooms linked at random (`graph`). Room choice
//! (`draft`), proof (`judge`) and repair (`repair`) are shared. Drafts are built so that most rules hold from the
//! start, and what is left is mended in place, so few are thrown away.

mod batch;
mod brief;
mod catalogue;
mod dice;
mod draft;
mod graph;
mod grid;
mod judge;
mod purse;
mod reasons;
mod repair;
mod search;
mod setback;
mod stock;

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use brief::Brief;
use catalogue::Catalogue;
use dice::Dice;
use draft::Draft;
use graph::Original;
use judge::Judge;
use purse::Purse;
use roomwright_core::{Error, Result, words};
use setback::Setback;
use stock::{PieceId, Stock};

use crate::{
    Options,
    game::facts::{self, MAP_TABLE, MAPS_IN_TABLE},
    options::StyleChoice,
    palace::{Palace, PalaceSet, Style},
    pool::{Group, Pool},
    rom::{self, Misfit},
};

/// The work after which a set is given up; about a third of a second.
const WORK_LIMIT: usize = 36_000_000;
/// How much of the ROM's space may be left unused in search of a set that packs.
const MOST_SPARE_BYTES: usize = 256;

/// How many styles are drawn for a set that leaves them to chance before it is given up. They share its work.
const STYLE_DRAWS: usize = 4;

/// Why a set was not built, with the palace that failed.
type Failure<'a> = (Option<&'a Brief<'a>>, Error);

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
    stock: Stock,
    options: Arc<Options>,
    recorded_options: serde_json::Map<String, serde_json::Value>,
    pool_hash: String,
    /// The pieces that `--include` names.
    included: Vec<PieceId>,
    warnings: Vec<String>,
    /// For each choice of groups, the fullest last; made when a seed first needs it.
    catalogues: Vec<(Vec<Group>, OnceLock<[Catalogue; 7]>)>,
    originals: [OnceLock<Result<Original, String>>; 7],
}

impl Generator {
    /// Sorts the pool's rooms for picking.
    pub fn new(pool: &Pool, options: Options) -> Result<Self> {
        let stock = Stock::new(pool)?;
        let mut included =
            options.include.iter().map(|name| find_included(pool, &stock, name)).collect::<Result<Vec<_>>>()?;
        included.sort_unstable();
        included.dedup();
        Ok(Self {
            warnings: warnings(pool, &stock, &options),
            stock,
            catalogues: options.group_choices().map(|groups| (groups, OnceLock::new())).collect(),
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
        let (mut dice, mut failed) = (Dice::new(seed), Vec::new());
        loop {
            let briefs = self.briefs(&mut dice, &failed)?;
            match self.fitting_set(seed, &briefs, &mut dice) {
                Ok(set) => return Ok(set),
                Err((Some(brief), _)) if self.is_style_drawn(brief.number) && failed.len() + 1 < STYLE_DRAWS => {
                    failed.push(brief.style);
                }
                Err((_, error)) => return Err(error),
            }
        }
    }

    fn is_style_drawn(&self, palace_number: u8) -> bool {
        !matches!(self.options.styles[facts::index(palace_number)], StyleChoice::Fixed(_))
    }

    fn fitting_set<'a>(&self, seed: u64, briefs: &'a [Brief<'a>], dice: &mut Dice) -> Result<PalaceSet, Failure<'a>> {
        let mut spare_bytes = 0;
        loop {
            let palaces = self.palaces(briefs, dice, spare_bytes)?;
            let set =
                PalaceSet { seed, options: self.options.clone(), pool_hash: Some(self.pool_hash.clone()), palaces };
            // The ROM's space is in pieces, so palaces that fit its total may still have to be made smaller.
            let misfits = if self.options.fit_rom { rom::misfits(&set) } else { Vec::new() };
            match misfits.first() {
                None => return Ok(set),
                Some(Misfit::Layouts { .. } | Misfit::Enemies { .. }) if spare_bytes < MOST_SPARE_BYTES => {
                    spare_bytes += 16
                }
                Some(misfit) => return Err((None, Error::refused(format!("cannot fit the ROM: {misfit}")))),
            }
        }
    }

    fn palaces<'a>(
        &self,
        briefs: &'a [Brief<'a>],
        dice: &mut Dice,
        spare_bytes: usize,
    ) -> Result<Vec<Palace>, Failure<'a>> {
        let (mut judge, mut purse) = (Judge::default(), Purse::default());
        let mut next_maps = [0; MAPS_IN_TABLE.len()];
        let mut palaces = Vec::with_capacity(briefs.len());
        for (brief, table) in briefs.iter().zip(MAP_TABLE) {
            purse.open_for(brief, briefs, spare_bytes);
            let work_so_far = judge.work;
            let build = || {
                // A search has a budget of its own, so its rejected palaces do not count.
                judge.work = work_so_far;
                self.sound_draft(brief, dice, &mut judge, &purse)
                    .map(|draft| (draft.to_palace(next_maps[table]), draft))
            };
            let (palace, draft) =
                search::first_to_meet(&self.options, brief.number, build).map_err(|error| (Some(brief), error))?;
            purse.pay_for(&draft);
            palaces.push(palace);
            next_maps[table] += brief.length;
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
        brief: &'a Brief<'a>,
        dice: &mut Dice,
        judge: &mut Judge,
        purse: &Purse,
    ) -> Result<Draft<'a>> {
        let mut setbacks = BTreeMap::<Setback, usize>::new();
        for attempt in 0.. {
            // Bending a shape or trading rooms looks at each room a few times for each room.
            judge.work += brief.length * (100 + 4 * brief.length);
            let sound = self
                .draft(brief, dice, judge, attempt)
                .and_then(|mut draft| repair::make_sound(&mut draft, dice, judge, purse).map(|()| draft));
            match sound {
                Ok(draft) => return Ok(draft),
                Err(setback) => *setbacks.entry(setback).or_default() += 1,
            }
            if judge.work > WORK_LIMIT / if self.is_style_drawn(brief.number) { STYLE_DRAWS } else { 1 } {
                break;
            }
        }
        let latest = setbacks.keys().next_back().map(std::mem::discriminant);
        let telling = setbacks
            .iter()
            .filter(|(setback, _)| Some(std::mem::discriminant(*setback)) == latest)
            .max_by_key(|(_, count)| **count);
        Err(Error::refused(telling.map_or(Setback::Shape, |(setback, _)| *setback).explain(brief)))
    }

    /// To add a style, give it a line here.
    fn draft<'a>(
        &self,
        brief: &'a Brief<'a>,
        dice: &mut Dice,
        judge: &mut Judge,
        attempt: usize,
    ) -> Result<Draft<'a>, Setback> {
        let original = || self.original(brief.number).as_ref().map_err(|_| Setback::Shape);
        match brief.style {
            Style::Vanilla => graph::vanilla(brief, original()?, dice),
            Style::Shuffled => graph::shuffled(brief, original()?, dice, judge, attempt),
            Style::Sequential => grid::sequential(brief, dice, attempt),
            Style::RandomWalk => grid::random_walk(brief, dice, attempt),
            Style::VanillaWeighted => grid::vanilla_weighted(brief, dice, attempt),
            Style::Tower => grid::tower(brief, dice, attempt),
            Style::Mirror => grid::mirror(brief, dice, attempt),
            Style::Reconstructed => graph::reconstructed(brief, dice, judge, attempt),
            Style::Loopy => graph::loopy(brief, dice, judge, attempt),
            Style::Chaos => graph::chaos(brief, dice, judge, attempt),
        }
    }

    fn catalogues(&self, choice: usize) -> &[Catalogue; 7] {
        let (groups, catalogues) = &self.catalogues[choice];
        catalogues.get_or_init(|| {
            std::array::from_fn(|index| Catalogue::new(&self.stock, &self.options, groups, index as u8 + 1))
        })
    }

    fn original(&self, palace_number: u8) -> &Result<Original, String> {
        self.originals[facts::index(palace_number)].get_or_init(|| Original::find(&self.stock, palace_number))
    }
}

/// The piece that holds the room with this name or index, as either half.
fn find_included(pool: &Pool, stock: &Stock, name: &str) -> Result<PieceId> {
    let index = pool.find(name)?;
    let refusal = |reason| Error::refused(format!("cannot include `{}`: {reason}", pool.label(index)));
    stock.holding(index).map(|piece| piece.id).map_err(refusal)
}

fn warnings(pool: &Pool, stock: &Stock, options: &Options) -> Vec<String> {
    let beyond_proof = stock.pieces.iter().flat_map(|piece| &piece.halves).filter_map(|half| {
        let need = half.record.requirements.needs().find(|need| !need.is_ability())?;
        Some((half.pool_index, crate::options::Exclusion::NotAnAbility(need).to_string()))
    });
    let left_out = stock.unusable.iter().cloned().chain(beyond_proof);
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
