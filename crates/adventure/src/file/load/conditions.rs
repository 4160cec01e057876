//! Reads conditions and effects. Their names are resolved later, when the whole game has been read.

use super::{Loader, ObjectReader, reader::BAD_VALUE};
use crate::{
    file::objects::{CHANGES, SUBJECTS},
    model::{ConditionId, ConditionalText, EffectId, Label, Origin, PlaceKind, PlaceRules, Test},
};

/// A condition or an effect as it is written.
pub(super) struct WrittenPart {
    /// The field that says what it is about, or what it does.
    pub key: &'static str,
    /// That field's value.
    pub name: String,
    /// `in` or `to`
    pub place: Option<String>,
    pub is: Option<&'static str>,
    /// `atLeast` and `atMost`, or `by` and `value`.
    pub numbers: [Option<i32>; 2],
    pub origin: Origin,
}

impl WrittenPart {
    fn new(fields: &ObjectReader<'_>, key: &'static str, name: &str) -> Self {
        Self { key, name: name.into(), place: None, is: None, numbers: [None; 2], origin: fields.origin() }
    }

    fn condition(fields: &ObjectReader<'_>) -> Option<Self> {
        let key = fields.one_of(SUBJECTS, "the condition does not say what it is about")?;
        let name = if key == "dark" {
            fields.boolean(key).map(|is| if is { "true" } else { "false" })
        } else {
            fields.text(key)
        };
        let mut part = Self::new(fields, key, name?);
        part.place = fields.applies("in").then(|| fields.text("in")).flatten().map(String::from);
        part.is = fields.applies("is").then(|| fields.choice("is")).flatten();
        if part.place.is_some() && part.is.is_some() {
            fields.report(&BAD_VALUE, "is", "both `in` and `is` are given", "write two conditions");
        }
        if key == "counter" {
            part.numbers = ["atLeast", "atMost"].map(|key| fields.integer(key));
            if !fields.has("atMost") {
                fields.require("atLeast");
            }
        }
        Some(part)
    }

    fn effect(fields: &ObjectReader<'_>) -> Option<Self> {
        let key = fields.one_of(CHANGES, "the effect does not say what it does")?;
        let mut part = Self::new(fields, key, fields.text(key)?);
        if key == "move" {
            part.place = Some(fields.text("to")?.into());
        } else if key == "count" {
            part.numbers = ["by", "value"].map(|key| fields.integer(key));
            if part.numbers.iter().all(Option::is_some) {
                fields.report(&BAD_VALUE, "value", "both `by` and `value` are given", "remove one of them");
            }
        }
        Some(part)
    }
}

impl Loader<'_> {
    fn conditions(&mut self, fields: &ObjectReader<'_>, key: &'static str, expected: bool) -> Vec<Test> {
        let read = |condition: ObjectReader<'_>| {
            let part = WrittenPart::condition(&condition)?;
            if key == "darkIf" && part.key == "dark" {
                condition.report(&BAD_VALUE, "dark", "darkness cannot depend on darkness", "remove this condition");
                return None;
            }
            self.names.conditions.push(part);
            Some(Test { condition: ConditionId::new(self.names.conditions.len() - 1), expected })
        };
        fields.objects(key).filter_map(read).collect()
    }

    /// The fields `if` and `unless`.
    pub fn tests(&mut self, fields: &ObjectReader<'_>) -> Vec<Test> {
        [self.conditions(fields, "if", true), self.conditions(fields, "unless", false)].concat()
    }

    /// The field `then`.
    pub fn effects(&mut self, fields: &ObjectReader<'_>) -> Vec<EffectId> {
        let first = self.names.effects.len();
        self.names.effects.extend(fields.objects("then").filter_map(|effect| WrittenPart::effect(&effect)));
        (first..self.names.effects.len()).map(EffectId::new).collect()
    }

    pub fn label(&mut self, fields: &ObjectReader<'_>, name: &str) -> Label {
        let read = |text: ObjectReader<'_>| ConditionalText {
            key: text.choice("key"),
            tests: self.tests(&text),
            text: text.prose("text").unwrap_or_default(),
        };
        Label { texts: fields.objects("texts").map(read).collect(), ..fields.label(name) }
    }

    pub fn place_rules(&mut self, fields: &ObjectReader<'_>, kind: &PlaceKind) -> PlaceRules {
        match kind {
            PlaceKind::Wall => PlaceRules::default(),
            PlaceKind::Room(_) => {
                let tests = self.conditions(fields, "darkIf", true);
                let darkness = (fields.boolean("dark") == Some(true) || !tests.is_empty()).then_some(tests);
                PlaceRules { darkness, ..PlaceRules::default() }
            }
            PlaceKind::Opening | PlaceKind::Door(..) => PlaceRules {
                darkness: None,
                is_hidden: fields.boolean("hidden").unwrap_or(false),
                tests: self.tests(fields),
                otherwise: fields.prose("otherwise"),
            },
        }
    }
}
