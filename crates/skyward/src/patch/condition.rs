//! `onlyif`: conditions on the randomizer's options.

use std::{cmp::Ordering, collections::BTreeMap};

use crate::model::literals::{parse_boolean, parse_integer};

/// The randomizer's options, which decide the conditions of a patch list.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The value of each option; a list has commas between its items.
    pub values: BTreeMap<String, String>,
    /// The result of a condition that `values` does not decide. With `None`, such a condition is an error.
    pub otherwise: Option<bool>,
}

impl Options {
    /// Makes every condition true, or every condition false.
    pub fn all(hold: bool) -> Self {
        Self { values: BTreeMap::new(), otherwise: Some(hold) }
    }

    pub(super) fn value(&self, name: &str) -> Option<&str> {
        self.values.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
    }
}

/// Whether an option's value is the value that a condition names. `true` and `yes` also stand for `on`.
pub fn is_same_value(value: &str, operand: &str) -> bool {
    let is_switch = ["on", "off"].iter().any(|word| word.eq_ignore_ascii_case(operand));
    value.trim().eq_ignore_ascii_case(operand) || (is_switch && parse_boolean(value) == parse_boolean(operand))
}

#[derive(Clone, Copy, Debug)]
pub enum OptionTest {
    Enabled,
    Is,
    Less,
    Greater,
    Contains,
}

#[derive(Clone, Debug)]
pub enum OnlyIf {
    Constant(bool),
    Any(Vec<OnlyIf>),
    All(Vec<OnlyIf>),
    Not(Box<OnlyIf>),
    Option { name: String, test: OptionTest, operand: String, wanted: bool },
}

impl OnlyIf {
    /// Whether the condition uses `not`.
    pub fn has_negation(&self) -> bool {
        match self {
            Self::Any(parts) | Self::All(parts) => parts.iter().any(Self::has_negation),
            other => matches!(other, Self::Not(_)),
        }
    }

    /// Each option that the condition reads, with the value that it must be equal to if the test is `Is`.
    pub fn tests(&self) -> Vec<(&str, Option<&str>)> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Not(inner) => inner.tests(),
            Self::Any(parts) | Self::All(parts) => parts.iter().flat_map(Self::tests).collect(),
            Self::Option { name, test, operand, .. } => vec![(name, matches!(test, OptionTest::Is).then_some(operand))],
        }
    }

    /// Whether the condition holds, or `None` if the options' values do not decide it.
    pub fn evaluate(&self, options: &Options) -> Result<Option<bool>, String> {
        match self {
            Self::Constant(holds) => {
                Ok(Some(*holds).filter(|_| !options.values.is_empty() || options.otherwise.is_none()))
            }
            Self::Not(inner) => Ok(inner.evaluate(options)?.map(|holds| !holds)),
            Self::Any(parts) | Self::All(parts) => {
                let decisive = matches!(self, Self::Any(_));
                let outcomes = parts.iter().map(|part| part.evaluate(options)).collect::<Result<Vec<_>, _>>()?;
                let is_decided = outcomes.contains(&Some(decisive));
                Ok((is_decided || !outcomes.contains(&None)).then_some(is_decided == decisive))
            }
            Self::Option { name, test, operand, wanted } => {
                let Some(value) = options.value(name) else { return Ok(None) };
                // A starting item is given as a count, or as true.
                let count = || parse_integer(value).or_else(|cause| parse_boolean(value).map(i64::from).or(Err(cause)));
                let order = || match is_same_value(value, operand) {
                    true => Ok(Ordering::Equal),
                    false => Ok::<_, String>(count()?.cmp(&parse_integer(operand)?)),
                };
                let outcome = match test {
                    OptionTest::Enabled => {
                        parse_boolean(value).or_else(|cause| count().map(|count| count > 0).or(Err(cause)))
                    }
                    OptionTest::Is => Ok(is_same_value(value, operand)),
                    OptionTest::Less => order().map(|order| order.is_lt()),
                    OptionTest::Greater => order().map(|order| order.is_gt()),
                    OptionTest::Contains => Ok(value.split(',').any(|item| item.trim().eq_ignore_ascii_case(operand))),
                };
                outcome
                    .map(|outcome| Some(outcome == *wanted))
                    .map_err(|cause| format!("invalid value for `{name}`: {cause}"))
            }
        }
    }
}
