//! `--require`: builds sound palaces until one has the figures that were asked for.

use roomwright_core::{Error, Result, words};

use crate::{Options, game::facts, options::FigureCondition, palace::Palace};

/// What the search saw of one wish's figure.
struct Seen<'a> {
    condition: &'a FigureCondition,
    least: usize,
    most: usize,
    met: usize,
}

/// `build` gives a palace, and anything else that goes with it.
pub(super) fn first_to_meet<T>(
    options: &Options,
    palace_number: u8,
    mut build: impl FnMut() -> Result<(Palace, T)>,
) -> Result<(Palace, T)> {
    let conditions = options.require.iter().filter(|condition| condition.applies_to(palace_number));
    let mut seen: Vec<Seen<'_>> = conditions.map(|condition| Seen { condition, least: usize::MAX, most: 0, met: 0 }).collect();
    if seen.is_empty() {
        return build();
    }
    for _ in 0..options.budget {
        let built = build()?;
        let (figures, mut meets_all) = (built.0.figures(), true);
        for Seen { condition, least, most, met } in &mut seen {
            let (figure, is_met) = (figures[condition.figure()], condition.is_met_by(&figures));
            (*least, *most, *met) = (figure.min(*least), figure.max(*most), *met + usize::from(is_met));
            meets_all &= is_met;
        }
        if meets_all {
            return Ok(built);
        }
    }
    let reports = seen
        .iter()
        .map(|Seen { condition, least, most, met }| format!("{met} had `{condition}` (they ranged from {least} to {most})"));
    Err(Error::refused(format!(
        "none of {} tries at {} met --require: {}; ask for less, choose another style or length, or raise --budget",
        options.budget,
        facts::name(palace_number),
        words::list(reports, "and"),
    )))
}
