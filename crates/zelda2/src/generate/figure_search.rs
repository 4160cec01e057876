//! The option `require`: builds sound palaces until one has the required figures.

use roomwright_core::words;

use super::{GenerateError, PalaceSpec};
use crate::palace::{FigureCondition, Options, Palace};

/// The range of one condition's figure so far, and how many palaces met the condition.
struct Observed<'a> {
    condition: &'a FigureCondition,
    least: usize,
    most: usize,
    met: usize,
}

/// `build` gives a palace, and anything else that goes with it.
pub(super) fn first_to_meet<T>(
    options: &Options,
    spec: &PalaceSpec<'_>,
    mut build: impl FnMut() -> Result<(Palace, T), GenerateError>,
) -> Result<(Palace, T), GenerateError> {
    let conditions = options.require.iter().filter(|condition| condition.palaces.contains(&spec.number));
    let mut seen: Vec<Observed<'_>> =
        conditions.map(|condition| Observed { condition, least: usize::MAX, most: 0, met: 0 }).collect();
    if seen.is_empty() {
        return build();
    }
    for _ in 0..options.budget {
        let built = build()?;
        let (figures, mut meets_all) = (built.0.figures(), true);
        for Observed { condition, least, most, met } in &mut seen {
            let (figure, is_met) = (figures[condition.figure], condition.is_met_by(&figures));
            (*least, *most, *met) = (figure.min(*least), figure.max(*most), *met + usize::from(is_met));
            meets_all &= is_met;
        }
        if meets_all {
            return Ok(built);
        }
    }
    let reports = seen.iter().map(|Observed { condition, least, most, met }| {
        format!("{met} had `{condition}` (the figure ranged from {least} to {most})")
    });
    let (tries, seen) = (options.budget, words::list(reports, "and"));
    Err(GenerateError::FiguresNotMet { palace: spec.number, style: spec.style, tries, seen })
}
