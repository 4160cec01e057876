use std::{fmt, iter::Sum, ops, str::FromStr};

/// A weight in kilograms, or a fraction of a full meter, exact to six decimals so that sums do not drift.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Amount(i64);

impl Amount {
    /// Zero.
    pub const ZERO: Self = Self(0);
    /// One kilogram, or a full meter.
    pub const ONE: Self = Self(1_000_000);
    const LARGEST: f64 = 1e12;

    /// The amount `percent` / 100.
    pub(crate) const fn percent(percent: i64) -> Self {
        Self(percent * 10_000)
    }

    /// As a percentage of a full meter, rounded up so that a living player never reads 0%.
    pub(crate) fn as_percent(self) -> u64 {
        self.steps_of(Self::percent(1)).unwrap_or(0)
    }

    /// As a floating-point number.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::ONE.0 as f64
    }

    /// Whether the amount is above zero.
    pub fn is_positive(self) -> bool {
        self.0 > 0
    }

    /// How many times `step` must be subtracted to reach zero; `None` if `step` is not positive.
    pub(crate) fn steps_of(self, step: Self) -> Option<u64> {
        step.is_positive().then(|| self.0.max(0).unsigned_abs().div_ceil(step.0.unsigned_abs()))
    }

    pub(crate) fn times(self, count: u64) -> Self {
        Self(self.0.saturating_mul(count.try_into().unwrap_or(i64::MAX)))
    }

    pub(crate) fn halved(self) -> Self {
        Self(self.0 / 2)
    }
}

impl FromStr for Amount {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().parse::<f64>() {
            Ok(number) if number.abs() <= Self::LARGEST => Ok(Self((number * Self::ONE.0 as f64).round() as i64)),
            Ok(number) if number.is_finite() => Err("write a number below 1e12"),
            _ => Err("write a number such as 5 or 0.25, with a decimal point and no unit"),
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(formatter)
    }
}

impl From<Amount> for serde_json::Value {
    fn from(amount: Amount) -> Self {
        if amount.0 % Amount::ONE.0 == 0 { (amount.0 / Amount::ONE.0).into() } else { amount.to_f64().into() }
    }
}

impl ops::Add for Amount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl ops::Neg for Amount {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl ops::Sub for Amount {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Sum for Amount {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, ops::Add::add)
    }
}

/// The three meters, or a change to them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Meters {
    pub health: Amount,
    pub food: Amount,
    pub water: Amount,
}

impl ops::Add for Meters {
    type Output = Self;

    fn add(self, change: Self) -> Self {
        self.combine(change, ops::Add::add)
    }
}

impl Meters {
    pub(crate) const FULL: Self = Self { health: Amount::ONE, food: Amount::ONE, water: Amount::ONE };

    /// Each meter with its field's name.
    pub(crate) fn named(self) -> [(&'static str, Amount); 3] {
        [("health", self.health), ("food", self.food), ("water", self.water)]
    }

    /// The verb for using up an item that gives these gains.
    pub(crate) fn consuming_verb(self) -> &'static str {
        match self {
            _ if self.health.is_positive() => "heal with",
            _ if self.water > self.food => "drink",
            _ => "eat",
        }
    }

    /// Whether all three are zero.
    pub(crate) fn is_nothing(self) -> bool {
        self == Self::default()
    }

    /// Whether any meter is empty, which means death.
    pub(crate) fn is_any_empty(self) -> bool {
        self.named().iter().any(|(_, level)| !level.is_positive())
    }

    /// The meters after a change, between empty and full.
    pub(crate) fn changed_by(self, change: Self) -> Self {
        self.combine(change, |level, change| (level + change).clamp(Amount::ZERO, Amount::ONE))
    }

    /// Adds only the gains of a change, without a maximum. The result is an upper bound for real play.
    pub(crate) fn with_gains_of(self, change: Self) -> Self {
        self.combine(change, |level, change| level + change.max(Amount::ZERO))
    }

    /// The meters after a change, up to `most`.
    pub(crate) fn with_change(self, change: Self, most: Self) -> Self {
        (self + change).lowest(most)
    }

    /// What a change adds up to if it is repeated without end.
    pub(crate) fn endless(self) -> Self {
        self.combine(self, |change, _| change.times(u32::MAX.into()))
    }

    /// Whether no meter is lower than the other's.
    pub(crate) fn covers(self, other: Self) -> bool {
        self.combine(other, Amount::max) == self
    }

    /// Whether every meter is higher than the other's.
    pub(crate) fn exceeds(self, other: Self) -> bool {
        !self.combine(other, ops::Sub::sub).is_any_empty()
    }

    /// The lower level of each meter.
    pub(crate) fn lowest(self, other: Self) -> Self {
        self.combine(other, Amount::min)
    }

    /// The meters from which a change leads to these, but not below zero.
    pub(crate) fn before(self, change: Self) -> Self {
        self.combine(change, |level, change| (level - change).max(Amount::ZERO))
    }

    fn combine(self, other: Self, add: impl Fn(Amount, Amount) -> Amount) -> Self {
        Self {
            health: add(self.health, other.health),
            food: add(self.food, other.food),
            water: add(self.water, other.water),
        }
    }
}
