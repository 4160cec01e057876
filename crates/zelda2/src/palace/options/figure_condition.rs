use std::{fmt, ops::RangeInclusive, str::FromStr};

use roomwright_core::{Comparison, Condition};
use strum::VariantArray;

use crate::{
    game::facts::NUMBERS,
    palace::{Figure, Figures},
};

/// A condition on a figure of some palaces: `loops>=3`, `7:drops=0`, `1-6:boss-distance>8`.
#[derive(Clone, Debug, PartialEq)]
pub struct FigureCondition {
    palaces: RangeInclusive<u8>,
    figure: Figure,
    condition: Condition,
}

impl FigureCondition {
    /// Whether it speaks of this palace.
    pub(crate) fn applies_to(&self, palace_number: u8) -> bool {
        self.palaces.contains(&palace_number)
    }

    /// The figure that it tests.
    pub(crate) fn figure(&self) -> Figure {
        self.figure
    }

    /// Whether these figures meet it.
    pub(crate) fn is_met_by(&self, figures: &Figures) -> bool {
        self.condition.holds(&figures[self.figure].into())
    }
}

impl FromStr for FigureCondition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let shape =
            || format!("`{text}` is no condition; write it like `loops>=3`, `7:drops=0` or `1-6:boss-distance>8`");
        let (scope, condition) = text.split_once(':').unwrap_or(("1-7", text));
        let (first, last) = scope.split_once('-').unwrap_or((scope, scope));
        let number = |text: &str| text.trim().parse().ok().filter(|number| NUMBERS.contains(number)).ok_or_else(shape);
        let palaces = number(first)?..=number(last)?;
        let condition: Condition = condition.parse().map_err(|_| shape())?;
        let figure = super::choose(&condition.field, Figure::VARIANTS)?;
        let bound = condition.value.trim().parse::<u32>().ok();
        let bound =
            bound.filter(|_| condition.comparison != Comparison::Contains && !palaces.is_empty()).ok_or_else(shape)?;
        Ok(Self {
            palaces,
            figure,
            condition: Condition { field: figure.to_string(), value: bound.to_string(), ..condition },
        })
    }
}

impl fmt::Display for FigureCondition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.palaces.start(), self.palaces.end()) {
            _ if self.palaces == NUMBERS => {}
            (first, last) if first == last => write!(formatter, "{first}:")?,
            (first, last) => write!(formatter, "{first}-{last}:")?,
        }
        self.condition.fmt(formatter)
    }
}
