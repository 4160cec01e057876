//! Parses `onlyif`. The Wii randomizer writes `Option "x" Is "v"`, and the HD randomizer writes `x == v`.

use super::{
    condition::{OnlyIf, OptionTest},
    randomizer::Randomizer,
};

/// The option that `Dungeon "x" Required` looks at: a list.
const REQUIRED_DUNGEONS: &str = "required-dungeons";
const MAX_DEPTH: usize = 64;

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

const HD_TESTS: &[(&str, OptionTest, bool)] = &[
    ("==", OptionTest::Is, true),
    ("!=", OptionTest::Is, false),
    (">=", OptionTest::Less, false),
    ("<=", OptionTest::Greater, false),
];

/// The randomizer whose syntax a condition has, or `None` if both randomizers accept the condition.
pub fn syntax_of(text: &str) -> Option<Randomizer> {
    let first = Parser { rest: text.trim_start_matches(['(', ' ']) }.name().unwrap_or_default().to_lowercase();
    match &*first {
        _ if text.contains(['"', '&', '|']) => Some(Randomizer::Wii),
        "" | "option" | "dungeon" | "true" | "false" => Some(Randomizer::Wii),
        _ => (!text.trim().eq_ignore_ascii_case("Nothing")).then_some(Randomizer::Hd),
    }
}

pub fn parse(text: &str) -> Result<OnlyIf, String> {
    let mut parser = Parser { rest: text };
    let (condition, may_follow) = match syntax_of(text) {
        Some(Randomizer::Hd) => (parser.hd_chain(0)?, "`and`, `or` or the end"),
        _ => (parser.any(0)?, "`&`, `|` or the end"),
    };
    if parser.rest.trim().is_empty() { Ok(condition) } else { Err(parser.expected(may_follow)) }
}

fn deeper(depth: usize) -> Result<usize, String> {
    if depth < MAX_DEPTH {
        Ok(depth + 1)
    } else {
        Err(format!("this condition nests deeper than {MAX_DEPTH} brackets"))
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

    fn require(&mut self, mark: &str) -> Result<(), String> {
        if self.take(mark) { Ok(()) } else { Err(self.expected(&format!("`{mark}`"))) }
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
            let inner = self.any(deeper(depth)?)?;
            self.require(")").map(|()| inner)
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

/// The HD randomizer's syntax.
impl<'a> Parser<'a> {
    fn name(&mut self) -> Result<&'a str, String> {
        let text = self.rest.trim_start();
        let end = text.find(|own: char| !own.is_alphanumeric() && !"_'-".contains(own)).unwrap_or(text.len());
        if end == 0 {
            return Err(self.expected("a name"));
        }
        self.rest = &text[end..];
        Ok(&text[..end])
    }

    /// Consumes a word, unless it is only the start of a longer name.
    fn take_word(&mut self, word: &str) -> bool {
        let mut ahead = Self { rest: self.rest };
        let is_next = self.rest.trim_start().starts_with(char::is_alphabetic)
            && ahead.name().is_ok_and(|name| name.eq_ignore_ascii_case(word));
        if is_next {
            *self = ahead;
        }
        is_next
    }

    fn hd_chain(&mut self, depth: usize) -> Result<OnlyIf, String> {
        let (mut atoms, mut joined_by) = (vec![self.hd_atom(depth)?], None);
        while let Some(word) = ["and", "or"].into_iter().find(|word| self.take_word(word)) {
            if *joined_by.get_or_insert(word) != word {
                return Err("this condition mixes `and` with `or`; add brackets".into());
            }
            atoms.push(self.hd_atom(depth)?);
        }
        Ok(if joined_by == Some("or") { OnlyIf::Any(atoms) } else { OnlyIf::All(atoms) })
    }

    fn hd_atom(&mut self, depth: usize) -> Result<OnlyIf, String> {
        if self.take("(") {
            let inner = self.hd_chain(deeper(depth)?)?;
            return self.require(")").map(|()| inner);
        }
        let name = self.name()?;
        let option = |name: &str, test, operand: &str, wanted| OnlyIf::Option {
            name: name.into(),
            test,
            operand: operand.into(),
            wanted,
        };
        Ok(match &*name.to_lowercase() {
            "not" => OnlyIf::Not(self.hd_atom(deeper(depth)?)?.into()),
            "nothing" => OnlyIf::Constant(true),
            "impossible" => OnlyIf::Constant(false),
            "count" if self.take("(") => {
                let (count, (), item, ()) = (self.name()?, self.require(",")?, self.name()?, self.require(")")?);
                option(item, OptionTest::Less, count, false)
            }
            _ => match HD_TESTS.iter().find(|(mark, ..)| self.take(mark)) {
                Some(&(_, test, wanted)) => option(name, test, self.name()?, wanted),
                None => option(name, OptionTest::Enabled, "", true),
            },
        })
    }
}
