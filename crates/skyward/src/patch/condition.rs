//! `onlyif`: conditions on the randomizer's options.

use std::collections::BTreeMap;

use crate::model::literals::{parse_boolean, parse_integer};

/// The option that `Dungeon "x" Required` looks at: a list.
const REQUIRED_DUNGEONS: &str = "required-dungeons";
const MAX_DEPTH: usize = 64;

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

#[derive(Clone, Copy, Debug)]
pub enum OptionTest {
    Enabled,
    Is,
    Less,
    Greater,
    Contains,
}

/// The words after an option's name, longest first, with their test and the outcome that they ask for.
const TESTS: &[(&str, OptionTest, bool)] = &[
    ("Enabled", OptionTest::Enabled, true),
    ("Disabled", OptionTest::Enabled, false),
    ("Is Not", OptionTest::Is, false),
    ("Is Less Than", OptionTest::Less, true),
    ("Is Greater Than", OptionTest::Greater, true),
    ("Is", OptionTest::Is, true),
    ("Contains", OptionTest::Contains, true),
    ("Does Not Contain", OptionTest::Contains, false),
];

#[derive(Clone, Debug)]
pub enum OnlyIf {
    Constant(bool),
    Any(Vec<OnlyIf>),
    All(Vec<OnlyIf>),
    Option { name: String, test: OptionTest, operand: String, wanted: bool },
}

impl OnlyIf {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut parser = Parser { rest: text };
        let condition = parser.any(0)?;
        if parser.rest.trim().is_empty() { Ok(condition) } else { Err(parser.expected("`&`, `|` or the end")) }
    }

    /// Each option that the condition reads, with the value that it must be equal to if the test is `Is`.
    pub fn tests(&self) -> Vec<(&str, Option<&str>)> {
        match self {
            Self::Constant(_) => Vec::new(),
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
            Self::Any(parts) | Self::All(parts) => {
                let decisive = matches!(self, Self::Any(_));
                let outcomes = parts.iter().map(|part| part.evaluate(options)).collect::<Result<Vec<_>, _>>()?;
                let is_decided = outcomes.contains(&Some(decisive));
                Ok((is_decided || !outcomes.contains(&None)).then_some(is_decided == decisive))
            }
            Self::Option { name, test, operand, wanted } => {
                let Some(value) = options.value(name) else { return Ok(None) };
                let order = || Ok::<_, String>(parse_integer(value)?.cmp(&parse_integer(operand)?));
                let outcome = match test {
                    OptionTest::Enabled => parse_boolean(value),
                    OptionTest::Is => Ok(value.eq_ignore_ascii_case(operand)),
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

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn expected(&self, what: &str) -> String {
        let shown: String = self.rest.trim().chars().take(30).collect();
        let position = if shown.is_empty() { "at its end".into() } else { format!("before `{shown}`") };
        format!("this condition needs {what} {position}")
    }

    /// Consumes these words, if they come next.
    fn take(&mut self, words: &str) -> bool {
        let after = words.split(' ').try_fold(self.rest, |rest, word| {
            let (start, rest) = rest.trim_start().split_at_checked(word.len())?;
            start.eq_ignore_ascii_case(word).then_some(rest)
        });
        after.map(|rest| self.rest = rest).is_some()
    }

    fn quoted(&mut self) -> Result<String, String> {
        let inside = self.rest.trim_start().strip_prefix('"').and_then(|rest| rest.split_once('"'));
        let (text, rest) = inside.ok_or_else(|| self.expected("a text in double quotes"))?;
        self.rest = rest;
        Ok(text.into())
    }

    fn any(&mut self, depth: usize) -> Result<OnlyIf, String> {
        let mut terms = Vec::new();
        while terms.is_empty() || self.take("|") {
            let mut atoms = Vec::new();
            while atoms.is_empty() || self.take("&") {
                atoms.push(self.atom(depth)?);
            }
            terms.push(OnlyIf::All(atoms));
        }
        Ok(OnlyIf::Any(terms))
    }

    fn atom(&mut self, depth: usize) -> Result<OnlyIf, String> {
        if self.take("(") {
            if depth == MAX_DEPTH {
                return Err(format!("this condition nests deeper than {MAX_DEPTH} brackets"));
            }
            let inner = self.any(depth + 1)?;
            if self.take(")") { Ok(inner) } else { Err(self.expected("`)`")) }
        } else if self.take("true") || self.take("Nothing") {
            Ok(OnlyIf::Constant(true))
        } else if self.take("false") {
            Ok(OnlyIf::Constant(false))
        } else if self.take("Option") {
            let name = self.quoted()?;
            let test = TESTS.iter().find(|(words, ..)| self.take(words));
            let &(_, test, wanted) = test.ok_or_else(|| self.expected("Enabled, Disabled, Is or Contains"))?;
            let operand = if let OptionTest::Enabled = test { String::new() } else { self.quoted()? };
            Ok(OnlyIf::Option { name, test, operand, wanted })
        } else if self.take("Dungeon") {
            let (operand, wanted) = (self.quoted()?, !self.take("Not"));
            let condition =
                OnlyIf::Option { name: REQUIRED_DUNGEONS.into(), test: OptionTest::Contains, operand, wanted };
            if self.take("Required") { Ok(condition) } else { Err(self.expected("Required or Not Required")) }
        } else {
            Err(self.expected("Option, Dungeon, true, false or `(`"))
        }
    }
}
