//! Generates many seeds on many cores, in seed order and in constant memory.

use std::{
    num::NonZeroUsize,
    ops::RangeInclusive,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use rayon::prelude::*;
use roomwright_core::{Error, Result};

use super::Generator;
use crate::palace::PalaceSet;

/// How many seeds are worked on while the ones before them are delivered.
const SEEDS_PER_THREAD: usize = 32;
const MAX_SEEDS_AT_ONCE: usize = 384;

impl Generator {
    /// Generates a set for each seed. `prepare` runs on the worker threads, and `deliver` on the caller's, in seed
    /// order.
    ///
    /// Without a number of threads, every core is used. The first error stops the batch, after all earlier
    /// seeds are delivered.
    pub fn generate_each<T: Send>(
        &self,
        seeds: RangeInclusive<u64>,
        threads: Option<NonZeroUsize>,
        prepare: impl Fn(PalaceSet) -> Result<T> + Sync,
        mut deliver: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let first = *seeds.start();
        let make = |seed| match self.generate(seed) {
            Ok(set) => prepare(set),
            Err(error) if seed > first => Err(Error::refused(format!("seed {seed}: {error}"))),
            Err(error) => Err(error.into()),
        };
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = if seeds.start() == seeds.end() {
            1
        } else {
            threads.map_or_else(cores, NonZeroUsize::get).min(MAX_SEEDS_AT_ONCE)
        };
        if threads == 1 {
            return seeds.map(make).try_for_each(|made| deliver(made?));
        }
        let workers = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let workers = workers.map_err(|error| Error::refused(format!("cannot start {threads} threads: {error}")))?;
        let (mut seeds, mut ready) = (seeds, Vec::new());
        loop {
            let next: Vec<u64> = seeds.by_ref().take((SEEDS_PER_THREAD * threads).min(MAX_SEEDS_AT_ONCE)).collect();
            // After a failure, work on further seeds would only delay its message.
            if next.is_empty() || ready.iter().any(Result::is_err) {
                return ready.into_iter().try_for_each(|made| deliver(made?));
            }
            let mut made = Vec::new();
            let first_failure = AtomicU64::new(u64::MAX);
            let make_unless_failed = |&seed: &u64| {
                (seed <= first_failure.load(Relaxed))
                    .then(|| make(seed).inspect_err(|_| _ = first_failure.fetch_min(seed, Relaxed)))
            };
            workers.in_place_scope(|scope| {
                scope.spawn(|_| made = next.par_iter().filter_map(make_unless_failed).collect());
                ready.drain(..).try_for_each(|made| deliver(made?))
            })?;
            ready = made;
        }
    }
}
