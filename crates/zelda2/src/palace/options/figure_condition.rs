use std::{fmt, ops::RangeInclusive};

use roomwright_core::{Comparison, Condition};
use strum::VariantArray;

use super::choices::parse_choice;
use crate::{
    game::NUMBERS,
    palace::{figures::Figure, model::Palace},
};

const TOTAL: &str = "total";

/// A condition on a figure of some palaces: `loops>=3`, `7:drops=0`, `1-6:boss-distance>8`, `total:doors>9`.
#[derive(Clone, Debug, PartialEq)]
pub struct FigureCondition {
    /// The numbers of the palaces that must meet the condition.
    pub palaces: RangeInclusive<u8>,
    /// Whether the sum over those palaces must meet the condition, and not each of them.
    pub is_total: bool,
    /// The figure to test.
    pub figure: Figure,
    /// How the figure is compared with `value`.
    pub comparison: Comparison,
    /// The number to compare with.
    pub value: usize,
}

impl FigureCondition {
    /// Whether this palace must meet the condition by itself.
    pub(crate) fn applies_to(&self, palace_number: u8) -> bool {
        !self.is_total && self.palaces.contains(&palace_number)
    }

    /// The sum of the figure over those of these palaces that the condition names.
    pub(crate) fn measure(&self, palaces: &[Palace]) -> usize {
        let named = palaces.iter().filter(|palace| self.palaces.contains(&palace.number));
        named.map(|palace| palace.figure(self.figure)).sum()
    }

    pub(crate) fn accepts(&self, figure: usize) -> bool {
        self.comparison.accepts(figure.cmp(&self.value))
    }

    /// The error says what was expected.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        const EXPECTED: &str =
            "expected a condition like `loops>=3`, `7:drops=0`, `1-6:boss-distance>8` or `total:doors>9`";
        let mut parts: Vec<&str> = text.split(':').collect();
        let total = parts.iter().position(|part| part.trim().eq_ignore_ascii_case(TOTAL));
        let is_total = total.map(|index| parts.remove(index)).is_some();
        let (scope, condition) = match parts[..] {
            [condition] => ("1-7", condition),
            [scope, condition] => (scope, condition),
            _ => return Err(EXPECTED.into()),
        };
        let (first, last) = scope.split_once('-').unwrap_or((scope, scope));
        let number = |text: &str| text.trim().parse().ok().filter(|number| NUMBERS.contains(number)).ok_or(EXPECTED);
        let palaces = number(first)?..=number(last)?;
        let Condition { field, comparison, value } = condition.parse().map_err(|_| EXPECTED)?;
        let figure = parse_choice(&field, Figure::VARIANTS)?;
        let value = value.trim().parse().ok().filter(|_| comparison != Comparison::Contains && !palaces.is_empty());
        Ok(Self { palaces, is_total, figure, comparison, value: value.ok_or(EXPECTED)? })
    }
}

impl fmt::Display for FigureCondition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.palaces.start(), self.palaces.end()) {
            _ if self.palaces == NUMBERS => {}
            (first, last) if first == last => write!(formatter, "{first}:")?,
            (first, last) => write!(formatter, "{first}-{last}:")?,
        }
        if self.is_total {
            write!(formatter, "{TOTAL}:")?;
        }
        let (field, value) = (self.figure.to_string(), self.value.to_string());
        Condition { field, comparison: self.comparison, value }.fmt(formatter)
    }
}
