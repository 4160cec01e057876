//! What many sets from one pool look like: their shapes, the rooms that they use, and what the pool is short of.

mod plots;
mod tables;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::{
    game::{GREAT_PALACE, facts},
    generate::Generator,
    palace::{Figure, Figures, PalaceSet, PlacedRoom},
    pool::{Exits, Group, Pool, RoomRole},
};

/// Variety is compared with the Randomizer's over this many sets.
const SAMPLE_SETS: usize = 100;
/// The share of palaces that must run out of a shape for the pool to count as short of it.
const SHORT_SHARE: f64 = 0.1;

/// The measurements of one set. Measuring is the slow part, so it can be done on any thread.
pub struct SetSample {
    palaces: Vec<PalaceSample>,
    has_trap: bool,
}

struct PalaceSample {
    figures: Figures,
    pool_indices: Vec<usize>,
    /// For each set of exits, how many ordinary rooms have it, and how many of those are stubs.
    shapes: [[u8; 2]; Exits::COUNT],
}

impl SetSample {
    /// Measures a set.
    pub fn of(set: &PalaceSet) -> Self {
        let palaces = set.palaces.iter().map(|palace| {
            let mut shapes = [[0; 2]; Exits::COUNT];
            let is_ordinary =
                |room: &&PlacedRoom| room.record.role() == RoomRole::Normal && room.record.linked_room_name.is_none();
            for room in palace.rooms.iter().filter(is_ordinary).filter(|room| !room.mirrored) {
                let [all, stubs] = &mut shapes[room.exits().index()];
                (*all, *stubs) = (*all + 1, *stubs + u8::from(room.record.group == Group::Stubs));
            }
            PalaceSample {
                figures: palace.figures(),
                pool_indices: palace.rooms.iter().map(|room| room.pool_index).collect(),
                shapes,
            }
        });
        Self {
            palaces: palaces.collect(),
            has_trap: set.palaces.iter().any(|palace| !set.known_traps(palace).is_empty()),
        }
    }
}

/// Adds samples up, in memory that does not grow with their number.
pub struct StatsCollector<'a> {
    pool: &'a Pool,
    generator: &'a Generator,
    sets: usize,
    sets_with_a_trap: usize,
    /// For each figure: how often each value came up, in each palace and then in their sum.
    histograms: Vec<[Vec<usize>; 8]>,
    uses: Vec<usize>,
    distinct_in_sample: usize,
    /// For each palace and set of exits.
    supply: [[usize; Exits::COUNT]; 7],
    /// For regular palaces and the Great Palace, and each set of exits: rooms used, stubs used, and palaces that ran
    /// out.
    demand: [[[usize; 3]; Exits::COUNT]; 2],
}

impl<'a> StatsCollector<'a> {
    /// A collector for a generator's sets, with no sets counted yet.
    pub fn new(pool: &'a Pool, generator: &'a Generator) -> Self {
        let mut supply = [[0; Exits::COUNT]; 7];
        for (number, supply) in facts::NUMBERS.zip(&mut supply) {
            Exits::every_set().for_each(|exits| supply[exits.index()] = generator.supply(number, exits));
        }
        let (histograms, uses) = (vec![Default::default(); Figure::VARIANTS.len()], vec![0; pool.rooms().len()]);
        let demand = Default::default();
        Self { pool, generator, sets: 0, sets_with_a_trap: 0, histograms, uses, distinct_in_sample: 0, supply, demand }
    }

    /// Counts one set.
    pub fn add(&mut self, sample: &SetSample) {
        self.sets += 1;
        self.sets_with_a_trap += usize::from(sample.has_trap);
        for (&figure, histograms) in Figure::VARIANTS.iter().zip(&mut self.histograms) {
            let values = sample.palaces.iter().map(|palace| palace.figures[figure]);
            for (value, histogram) in values.clone().chain([values.sum()]).zip(histograms) {
                histogram.resize(histogram.len().max(value + 1), 0);
                histogram[value] += 1;
            }
        }
        for ((number, palace), supply) in facts::NUMBERS.zip(&sample.palaces).zip(&self.supply) {
            palace.pool_indices.iter().for_each(|&index| self.uses[index] += 1);
            let demands = &mut self.demand[usize::from(number == GREAT_PALACE)];
            for (([used, stubs, ran_out], [now, stubs_now]), supply) in
                demands.iter_mut().zip(palace.shapes).zip(supply)
            {
                *used += usize::from(now);
                *stubs += usize::from(stubs_now);
                *ran_out += usize::from(usize::from(now) >= *supply);
            }
        }
        if self.sets <= SAMPLE_SETS {
            self.distinct_in_sample = self.uses.iter().filter(|&&uses| uses > 0).count();
        }
    }

    /// The report on the sets counted so far.
    pub fn report(&self) -> Stats {
        let figures = Figure::VARIANTS.iter().zip(&self.histograms).map(|(figure, histograms)| FigureDistribution {
            figure: figure.to_string(),
            set: Distribution::of(&histograms[facts::NUMBERS.len()]),
            palaces: histograms[..facts::NUMBERS.len()].iter().map(|histogram| Distribution::of(histogram)).collect(),
        });
        let rooms = self.pool.rooms().iter().zip(&self.uses).enumerate().map(|(pool_index, (room, &uses))| RoomUse {
            pool_index,
            name: room.name.clone(),
            enabled: room.enabled,
            uses,
            why_never: (uses == 0).then(|| self.generator.why_unused(pool_index)),
        });
        let shapes = [false, true]
            .into_iter()
            .flat_map(|great| Exits::every_set().skip(1).map(move |exits| self.shape(great, exits)));
        Stats {
            sets: self.sets,
            sets_with_a_trap: self.sets_with_a_trap,
            distinct_rooms: self.uses.iter().filter(|&&uses| uses > 0).count(),
            distinct_rooms_in_first_100: self.distinct_in_sample,
            figures: figures.collect(),
            shapes: shapes.collect(),
            rooms: rooms.collect(),
        }
    }

    fn shape(&self, great: bool, exits: Exits) -> ShapeSupply {
        let supplies = if great { &self.supply[6..] } else { &self.supply[..6] };
        let palaces = (supplies.len() * self.sets).max(1) as f64;
        let [used, stubs, ran_out] = self.demand[usize::from(great)][exits.index()].map(|total| total as f64 / palaces);
        // A palace can always do without a drop, so a shape with one is short only where palaces used all there were.
        let is_short = ran_out >= SHORT_SHARE && (!exits.has_drop() || used >= SHORT_SHARE);
        let layouts = supplies.iter().map(|supply| supply[exits.index()]).min().unwrap_or(0);
        let palaces = if great { "great" } else { "regular" }.into();
        let exits = exits.names().map(String::from).collect();
        ShapeSupply { palaces, exits, layouts, used, stubs, ran_out, is_short }
    }
}

/// The result of `stats`. It serialises as the command's JSON output.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stats {
    /// How many sets were generated.
    pub sets: usize,
    /// How many of them have a trap, which only the `vanilla` style and the loosest drop rule allow.
    pub sets_with_a_trap: usize,
    /// How many of the pool's records were used at all.
    pub distinct_rooms: usize,
    /// The same over the first 100 sets.
    pub distinct_rooms_in_first_100: usize,
    /// The distribution of each figure.
    pub figures: Vec<FigureDistribution>,
    /// Supply and demand of ordinary rooms, by their exits.
    pub shapes: Vec<ShapeSupply>,
    /// Each record of the pool.
    pub rooms: Vec<RoomUse>,
}

/// How one [`Figure`] varied.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FigureDistribution {
    /// Its name.
    pub figure: String,
    /// Its sum over a set's palaces.
    pub set: Distribution,
    /// Its value in each palace.
    pub palaces: Vec<Distribution>,
}

/// How a number varied.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Distribution {
    pub mean: f64,
    pub least: usize,
    pub median: usize,
    pub most: usize,
    /// How often each value from `least` to `most` came up.
    pub histogram: Vec<usize>,
}

impl Distribution {
    fn of(histogram: &[usize]) -> Self {
        let (total, least) =
            (histogram.iter().sum::<usize>(), histogram.iter().position(|&count| count > 0).unwrap_or(0));
        let sum: usize = histogram.iter().enumerate().map(|(value, count)| value * count).sum();
        let running = histogram.iter().scan(0, |so_far, count| Some(*so_far + count).inspect(|now| *so_far = *now));
        let median = running.take_while(|so_far| 2 * so_far < total).count();
        Self {
            mean: sum as f64 / total.max(1) as f64,
            least,
            median,
            most: histogram.len().saturating_sub(1),
            histogram: histogram[least..].into(),
        }
    }
}

/// The ordinary rooms with one set of exits.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShapeSupply {
    /// `regular` or `great`.
    pub palaces: String,
    /// The exits.
    pub exits: Vec<String>,
    /// How many layouts a palace may use; the lowest number among those palaces.
    pub layouts: usize,
    /// How many a palace used, on average.
    pub used: f64,
    /// How many of those were stubs.
    pub stubs: f64,
    /// The share of palaces that used every layout there was for them, or had none.
    pub ran_out: f64,
    /// Whether more such rooms would give palaces more freedom.
    pub is_short: bool,
}

/// How often one record was used.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoomUse {
    /// Its index in the pool.
    pub pool_index: usize,
    /// Its name.
    pub name: String,
    /// Whether the pool enables it.
    pub enabled: bool,
    /// How many times it appeared in a palace.
    pub uses: usize,
    /// The reason, if it never appeared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why_never: Option<String>,
}
