//! Finds what tests of abilities need, with few runs of them.

use roomwright_core::graph::{Abilities, Requirement};

use crate::pool::model::{Need, abilities_of};

/// The abilities that most often make a trip possible by themselves.
const LIKELY: [Need; 3] = [Need::FAIRY, Need::KEY, Need::GLOVE];

/// The truth tables of `count` tests, which `passed` runs all at once and answers with a bit each. More abilities must
/// never fail a test, so a run settles the larger sets where it passes, and the smaller sets where it fails.
pub(super) fn truth_tables(
    count: usize,
    useful: Abilities,
    mut passed: impl FnMut(Abilities) -> u64,
) -> Vec<Requirement> {
    let (mut passes, mut fails) = (vec![Requirement::NEVER; count], vec![Requirement::NEVER; count]);
    let (mut unsettled, mut set, mut takes_largest) = (Requirement::ALWAYS, Abilities::NONE, false);
    loop {
        let matters = if super::has(set, Need::GLOVE) { useful } else { useful.without(stabs()) };
        let (present, absent) = (Abilities(set.0 & matters.0), matters.without(set));
        let larger = Requirement::all_of(present);
        let smaller = absent.bits().fold(Requirement::ALWAYS, |sets, bit| sets & !Requirement::ability(bit));
        let (bits, mut settled) = (passed(present), Requirement::ALWAYS);
        for (test, (passes, fails)) in passes.iter_mut().zip(&mut fails).enumerate() {
            if bits >> test & 1 == 1 {
                *passes |= larger
            } else {
                *fails |= smaller
            }
            settled &= *passes | *fails;
        }
        unsettled &= !settled;
        let Some(smallest) = unsettled.first() else { return passes };
        let is_unsettled = |&set: &Abilities| unsettled.is_met_by(set);
        set = LIKELY.map(|need| abilities_of(&[need])).into_iter().find(is_unsettled).unwrap_or_else(|| {
            takes_largest = !takes_largest;
            let largest = || (0..=u8::MAX).rev().map(Abilities).find(is_unsettled);
            takes_largest.then(largest).flatten().unwrap_or(smallest)
        });
    }
}

/// They break nothing without the glove.
fn stabs() -> Abilities {
    abilities_of(&[Need::UPSTAB, Need::DOWNSTAB])
}
