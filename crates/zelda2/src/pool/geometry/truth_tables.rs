//! Finds what tests of abilities need, with few runs of them.

use roomwright_core::graph::{Abilities, Requirement};

use crate::pool::model::{Need, abilities_of};

/// The truth tables of `count` tests, which `passed` runs all at once and answers with a bit each. More abilities must
/// never fail a test, so the answers for smaller and larger sets settle most sets without a run.
pub(super) fn truth_tables(count: usize, useful: Abilities, passed: impl Fn(Abilities) -> u64) -> Vec<Requirement> {
    let least = passed(Abilities::NONE);
    let mut runs = vec![(Abilities::NONE, least)];
    if least.count_ones() as usize != count {
        let most = passed(useful);
        runs.push((useful, most));
        if most != least {
            // Large sets come first, since they show which abilities are needed.
            let without_one = useful.bits().map(|bit| useful.without(Abilities(1 << bit)));
            let subsets = Abilities::every_set().filter(|set| set.without(useful) == Abilities::NONE);
            for set in without_one.chain(subsets).map(without_idle_stabs) {
                let is_within = |inner: Abilities, outer| inner.without(outer) == Abilities::NONE;
                let lower = runs.iter().filter(|run| is_within(run.0, set)).fold(0, |bits, run| bits | run.1);
                let upper = runs.iter().filter(|run| is_within(set, run.0)).fold(most, |bits, run| bits & run.1);
                if upper & !lower != 0 {
                    runs.push((set, passed(set) | lower));
                }
            }
        }
    }
    let mut tables = vec![Requirement::NEVER; count];
    for (set, bits) in runs {
        let supersets = Requirement::all_of(set);
        tables
            .iter_mut()
            .enumerate()
            .filter(|(test, _)| bits >> test & 1 == 1)
            .for_each(|(_, table)| *table |= supersets);
    }
    tables
}

/// A stab breaks nothing without the glove.
fn without_idle_stabs(set: Abilities) -> Abilities {
    if super::has(set, Need::GLOVE) { set } else { set.without(abilities_of(&[Need::UPSTAB, Need::DOWNSTAB])) }
}
