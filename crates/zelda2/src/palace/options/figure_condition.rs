use std::{fmt, ops::RangeInclusive};

use roomwright_core::{Comparison, Condition};
use strum::VariantArray;

use super::choices::parse_choice;
use crate::{
    game::NUMBERS,
    palace::model::{Figure, Figures},
};

/// A condition on a figure of some palaces: `loops>=3`, `7:drops=0`, `1-6:boss-distance>8`.
#[derive(Clone, Debug, PartialEq)]
pub struct FigureCondition {
    /// The numbers of the palaces that must meet the condition.
    pub palaces: RangeInclusive<u8>,
    /// The figure to test.
    pub figure: Figure,
    /// How the figure is compared with `value`.
    pub comparison: Comparison,
    /// The number to compare with.
    pub value: usize,
}

impl FigureCondition {
    pub(crate) fn is_met_by(&self, figures: &Figures) -> bool {
        self.comparison.accepts(figures[self.figure].cmp(&self.value))
    }

    /// The error says what was expected.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        const EXPECTED: &str = "expected a condition like `loops>=3`, `7:drops=0` or `1-6:boss-distance>8`";
        let (scope, condition) = text.split_once(':').unwrap_or(("1-7", text));
        let (first, last) = scope.split_once('-').unwrap_or((scope, scope));
        let number = |text: &str| text.trim().parse().ok().filter(|number| NUMBERS.contains(number)).ok_or(EXPECTED);
        let palaces = number(first)?..=number(last)?;
        let Condition { field, comparison, value } = condition.parse().map_err(|_| EXPECTED)?;
        let figure = parse_choice(&field, Figure::VARIANTS)?;
        let value = value.trim().parse().ok().filter(|_| comparison != Comparison::Contains && !palaces.is_empty());
        Ok(Self { palaces, figure, comparison, value: value.ok_or(EXPECTED)? })
    }
}

impl fmt::Display for FigureCondition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.palaces.start(), self.palaces.end()) {
            _ if self.palaces == NUMBERS => {}
            (first, last) if first == last => write!(formatter, "{first}:")?,
            (first, last) => write!(formatter, "{first}-{last}:")?,
        }
        let (field, value) = (self.figure.to_string(), self.value.to_string());
        Condition { field, comparison: self.comparison, value }.fmt(formatter)
    }
}
