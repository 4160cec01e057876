//! The option `require`: builds sound palaces, or whole sets, until one has the required figures.

use roomwright_core::words;

use crate::palace::FigureCondition;

/// The range of one condition's figure so far, and how many tries met the condition.
struct Observed<'a> {
    condition: &'a FigureCondition,
    least: usize,
    most: usize,
    met: usize,
}

/// What a search has seen.
pub(super) struct FigureSearch<'a> {
    observed: Vec<Observed<'a>>,
    pub tries: usize,
}

impl<'a> FigureSearch<'a> {
    pub fn new(conditions: impl Iterator<Item = &'a FigureCondition>) -> Self {
        let observed = conditions.map(|condition| Observed { condition, least: usize::MAX, most: 0, met: 0 });
        Self { observed: observed.collect(), tries: 0 }
    }

    /// Counts one more try, and returns whether it meets every condition. `measure` gives a condition's figure.
    pub fn accepts(&mut self, measure: impl Fn(&FigureCondition) -> usize) -> bool {
        self.tries += 1;
        let mut meets_all = true;
        for Observed { condition, least, most, met } in &mut self.observed {
            let figure = measure(condition);
            let is_met = condition.accepts(figure);
            (*least, *most, *met) = (figure.min(*least), figure.max(*most), *met + usize::from(is_met));
            meets_all &= is_met;
        }
        meets_all
    }

    /// For each condition, how often it was met and what range its figure had.
    pub fn summary(&self) -> String {
        let reports = self.observed.iter().map(|Observed { condition, least, most, met }| {
            format!("{met} had `{condition}` (the figure ranged from {least} to {most})")
        });
        words::list(reports, "and")
    }
}
