//! Reads the fields of one JSON object, and reports what is wrong with them.

use std::{
    borrow::Cow,
    cell::{Cell, RefCell},
    fmt::Display,
    str::FromStr,
};

use roomwright_core::{
    Check, Finding, Severity, Source, Span, Splice,
    json::{
        ast, {self},
    },
    words,
};
use smallvec::SmallVec;

use crate::{
    file::{
        declaration::{DESCRIPTION_KEYS, FieldDeclaration, ObjectType, ValueType},
        objects::{ITEM, PLACE},
    },
    model::{Amount, Label, Meters, Origin, Point},
};

roomwright_core::checks! {
    MISSING_FIELD = Error FieldRequired "An object lacks a required field."
        "Items need type, name and weight. Places need coords, and either preset, or type and name. Add the field \
        that the finding names.";
    BAD_VALUE = Error InvalidFieldValue "A field has an invalid value."
        "Numbers, true and false may be written with or without quotes. The finding says what the field expects.";
    BAD_COORDINATES = Error BadCoordinates "Coordinates are not three multiples of 0.5."
        "Write \"x,y,z\" with no negative part. Four parts usually mean that a decimal point was typed as a comma.";
    UNKNOWN_NAME = Error UnresolvedName "A name refers to nothing."
        "Refer to maps, inventories, phases, presets, characters and items by their `name` field, in the same letter \
        case, and not by file name. A door must have each code, and game.json must list each counter and ending.";
    NO_KEY_IN_DESCRIPTION = Error DescriptionWithoutKey "A description has no colon."
        "Write each description as \"key:text\", such as \"short:A damp cellar.\" or \"look:It is rusty.\".";
    UNKNOWN_FIELD = Warning UnknownAdventureField "An object has an unknown field."
        "The field is ignored. If its name is close to a known field, the automatic fix renames it.";
    SPELLING = Warning LooseSpelling "A field or type is in the wrong letter case, or a name has spaces around it."
        "Roomwright accepts it, but the original engine needs an exact match. The automatic fix corrects it.";
    REPEATED_FIELD = Warning FieldGivenTwice "An object has the same field twice."
        "Roomwright uses the last one, but the original engine refuses the file. Remove one of them.";
    FIELD_OF_OTHER_TYPE = Warning FieldOfOtherType "A field belongs to another type, such as `locked` on a room."
        "The field is ignored. Usually the object's `type` is wrong.";
    BESIDE_PRESET = Warning IgnoredBesidePreset "A field is ignored, because its object has `preset`."
        "With `preset`, only `coords` and a room's `inventory` are read. To change other fields, replace `preset` \
        with the preset's fields. `set` does that for you.";
    DESCRIPTIONS_NOT_LIST = Warning DescriptionsNotAList "`descriptions` is a single text instead of a list."
        "Roomwright reads the text, but the original engine ignores it. The automatic fix adds the brackets.";
    OUT_OF_RANGE = Warning MeterValueOutOfRange "A health, food, water or damage value is outside 0 to 1."
        "These values are fractions of a full meter, so 0.4 is 40%. A negative food or water value lowers the meter. \
        That may be intended, so it is only a note.";
}

/// The most characters in a name, a code, a topic or the title.
const MAX_NAME: usize = 500;
/// Only this many findings get a suggestion, so that a typo repeated through a huge game stays cheap.
pub(crate) const MAX_SUGGESTIONS: usize = 200;

/// Reads one object. Dropping the reader reports the fields that the object should not have.
pub(super) struct ObjectReader<'a> {
    object: &'a ast::Object<'a>,
    object_type: &'static ObjectType,
    source: &'a Source,
    file: usize,
    findings: &'a RefCell<Vec<Finding>>,
    /// The subject of its findings: the object's name, or else its parent's.
    subject: Cow<'a, str>,
    /// The object's `type` or a trigger's cause, which decides which fields apply.
    pub variant: Cell<&'static str>,
    /// Declared fields that are not allowed where this object is.
    pub disallowed: Cell<&'static [&'static str]>,
    is_abandoned: Cell<bool>,
}

/// A text, number or boolean as text, because the format allows quotes around all three.
pub(crate) fn scalar<'a>(value: &'a ast::Value<'a>) -> Option<&'a str> {
    match value {
        ast::Value::StringLit(text) => Some(&text.value),
        ast::Value::NumberLit(number) => Some(number.value),
        ast::Value::BooleanLit(flag) => Some(if flag.value { "true" } else { "false" }),
        _ => None,
    }
}

fn invalid(key: &str, text: &str) -> String {
    format!("invalid value `{text}` for `{key}`")
}

fn is_too_long(name: &str) -> bool {
    name.len() > MAX_NAME && name.chars().nth(MAX_NAME).is_some()
}

impl<'a> ObjectReader<'a> {
    /// `candidates` are the object types that are allowed here.
    pub fn new(
        object: &'a ast::Object<'a>,
        candidates: &[&'static ObjectType],
        source: &'a Source,
        file: usize,
        findings: &'a RefCell<Vec<Finding>>,
    ) -> Self {
        let text = |key| json::property(object, key).and_then(|property| scalar(&property.value));
        let subject = text("name").or_else(|| text("preset")).filter(|name| !is_too_long(name));
        let (subject, object_type) = (subject.unwrap_or_default().into(), ObjectType::select(candidates, object));
        let (variant, disallowed, is_abandoned) = Default::default();
        Self { object, object_type, source, file, findings, subject, variant, disallowed, is_abandoned }
    }

    fn declaration(&self, key: &str) -> &'static FieldDeclaration {
        self.object_type.field(key).expect("the loader reads only declared fields")
    }

    pub fn origin(&self) -> Origin {
        let Span { start, end } = json::span(self.object);
        Origin { file: self.file, start, end }
    }

    /// Stops checking the object, after a finding that says why it cannot be read.
    pub fn abandon(&self) {
        self.is_abandoned.set(true);
    }

    pub fn has(&self, key: &str) -> bool {
        json::property(self.object, key).is_some_and(|property| property.value.as_null_keyword().is_none())
    }

    /// Whether the object's variant has a field.
    pub fn applies(&self, key: &str) -> bool {
        self.declaration(key).applies_to(self.variant.get())
    }

    /// A field's value. It is an error if a required field has none.
    fn value(&self, key: &str) -> Option<&'a ast::Value<'a>> {
        let value = json::property(self.object, key).map(|property| &property.value);
        let value = value.filter(|value| value.as_null_keyword().is_none());
        if value.is_none() && self.declaration(key).is_required {
            self.report_missing(key);
        }
        value
    }

    /// The span of a field's value, or else of the object.
    pub fn span(&self, key: &str) -> Span {
        json::property(self.object, key).map_or(json::span(self.object), |property| json::span(&property.value))
    }

    pub fn finding(&self, check: &'static Check, span: Span, message: impl Into<String>) -> Finding {
        check.at(self.source, span, message).subject(&*self.subject)
    }

    pub fn push(&self, finding: Finding) {
        self.findings.borrow_mut().push(finding);
    }

    /// Reports on a field's value.
    pub fn report(&self, check: &'static Check, key: &str, message: impl Into<String>, remedy: impl Into<String>) {
        self.push(self.finding(check, self.span(key), message).remedy(remedy));
    }

    fn report_wrong_type(&self, key: &str, value: &ast::Value<'_>, wanted: &str) {
        let message = format!("invalid value for `{key}`: expected {wanted}, found {}", json::describe(value));
        self.push(self.finding(&BAD_VALUE, json::span(value), message).remedy(format!("write {wanted}")));
    }

    fn report_missing(&self, key: &str) {
        self.report(&MISSING_FIELD, key, format!("`{key}` is missing"), format!("add \"{key}\""));
    }

    /// Requires a field here that is optional elsewhere.
    pub fn require(&self, key: &str) -> &Self {
        if !self.has(key) && !self.declaration(key).is_required {
            self.report_missing(key);
        }
        self
    }

    /// A name, code or number, unless it is past the limit.
    fn within_limit(&self, key: &str, text: &'a str, span: Span) -> Option<&'a str> {
        if is_too_long(text) {
            let message = format!("`{key}` is longer than the limit of {MAX_NAME} characters");
            self.push(self.finding(&BAD_VALUE, span, message).remedy("shorten the value"));
            return None;
        }
        Some(text)
    }

    /// A field's text without spaces around it, or else its default.
    pub fn text(&self, key: &str) -> Option<&'a str> {
        let Some(value) = self.value(key) else { return self.declaration(key).default };
        let Some(text) = scalar(value) else {
            self.report_wrong_type(key, value, "a text or number");
            return None;
        };
        let text = self.within_limit(key, text, json::span(value))?;
        if text != text.trim() && self.declaration(key).is_exact {
            self.report_typo(&SPELLING, json::span(value), text, text.trim());
        }
        Some(text.trim())
    }

    /// Text for the player, which may be written as a list of paragraphs.
    pub fn prose(&self, key: &str) -> Option<String> {
        let paragraphs: Vec<&str> = self.texts(key).into_iter().map(|(text, _)| text).collect();
        Some(paragraphs.join("\n\n")).filter(|text| !text.is_empty())
    }

    /// A list's elements. A single value counts as a list of one.
    pub fn elements(&self, key: &str) -> &'a [ast::Value<'a>] {
        match self.value(key) {
            Some(ast::Value::Array(list)) => &list.elements,
            Some(lone) => std::slice::from_ref(lone),
            None => &[],
        }
    }

    pub fn texts(&self, key: &str) -> Vec<(&'a str, Span)> {
        let text = |value: &'a ast::Value<'a>| {
            scalar(value).map(|text| (text.trim(), json::span(value))).or_else(|| {
                self.report_wrong_type(key, value, "a text");
                None
            })
        };
        self.elements(key).iter().filter_map(text).collect()
    }

    pub fn names(&self, key: &str) -> Vec<String> {
        self.texts(key)
            .into_iter()
            .filter_map(|(name, span)| self.within_limit(key, name, span))
            .map(String::from)
            .collect()
    }

    fn parsed_as<T: FromStr<Err: Display>>(&self, key: &str, check: &'static Check) -> Option<T> {
        let text = self.text(key)?;
        let report = |remedy: T::Err| self.report(check, key, invalid(key, text), remedy.to_string());
        text.parse().map_err(report).ok().or_else(|| self.declaration(key).default?.parse().ok())
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self, key: &str) -> Option<T> {
        self.parsed_as(key, &BAD_VALUE)
    }

    pub fn point(&self, key: &str) -> Option<Point> {
        self.parsed_as(key, &BAD_COORDINATES)
    }

    /// A number, checked against the range of its declared type.
    pub fn amount(&self, key: &str) -> Option<Amount> {
        let amount: Amount = self.parsed(key)?;
        match self.declaration(key).value_type {
            ValueType::Quantity if amount < Amount::ZERO => {
                self.report(&BAD_VALUE, key, format!("`{key}` is negative"), "write 0 or more");
                return Some(Amount::ZERO);
            }
            ValueType::Fraction if !(Amount::ZERO..=Amount::ONE).contains(&amount) => {
                let finding = self
                    .finding(&OUT_OF_RANGE, self.span(key), format!("`{key}` is {amount}, outside 0 to 1"))
                    .remedy("write a fraction of a full meter, such as 0.4 for 40%");
                let may_be_intended = amount < Amount::ZERO && matches!(key, "food" | "water");
                self.push(if may_be_intended { finding.severity(Severity::Note) } else { finding });
            }
            _ => {}
        }
        Some(amount)
    }

    /// A whole number, within the range of its declared type.
    pub fn integer(&self, key: &str) -> Option<i32> {
        let (text, ValueType::Integer(min, max)) = (self.text(key)?, self.declaration(key).value_type) else {
            return None;
        };
        text.parse().ok().filter(|number| (min..=max).contains(number)).or_else(|| {
            self.report(&BAD_VALUE, key, invalid(key, text), format!("write a whole number from {min} to {max}"));
            None
        })
    }

    /// One of the words that the field's type allows, in any letter case.
    pub fn choice(&self, key: &str) -> Option<&'static str> {
        let (text, ValueType::Choice(known)) = (self.text(key)?, self.declaration(key).value_type) else { return None };
        known.iter().copied().find(|word| word.eq_ignore_ascii_case(text)).or_else(|| {
            self.report(&BAD_VALUE, key, invalid(key, text), format!("write {}", words::list(known, "or")));
            None
        })
    }

    /// Which one of some fields the object has. That field becomes the variant.
    pub fn one_of(&self, keys: &[&'static str], problem: &str) -> Option<&'static str> {
        let present: SmallVec<[&'static str; 2]> = keys.iter().copied().filter(|key| self.has(key)).collect();
        if let [only] = present[..] {
            self.variant.set(only);
            return Some(only);
        }
        let quoted = |keys: &[&str]| words::list(keys.iter().map(|key| format!("`{key}`")), "and");
        let written = self.object.properties.iter().map(|property| property.name.as_str());
        let mut unknown = written.filter(|key| self.object_type.field(key).is_none());
        let near = unknown.find_map(|key| words::closest(key, keys.iter().copied()));
        let remedy = match near {
            _ if !present.is_empty() => format!("keep only one of {}", quoted(&present)),
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("give it exactly one of {}", quoted(keys)),
        };
        self.report(&MISSING_FIELD, "", problem, remedy);
        self.abandon();
        None
    }

    /// The fields `health`, `food` and `water`.
    pub fn meters(&self) -> Meters {
        let [health, food, water] = ["health", "food", "water"].map(|key| self.amount(key).unwrap_or_default());
        Meters { health, food, water }
    }

    pub fn boolean(&self, key: &str) -> Option<bool> {
        let text = self.text(key)?;
        let value = text.to_ascii_lowercase().parse();
        value.map_err(|_| self.report(&BAD_VALUE, key, invalid(key, text), "write true or false")).ok()
    }

    /// Reads `type`, which must be one of `known`, and makes it the variant.
    pub fn kind(&self, known: &[&'static str]) -> Option<&'static str> {
        let kind = self.require("type").text("type").and_then(|text| {
            let kind = known.iter().copied().find(|kind| kind.eq_ignore_ascii_case(text));
            match kind {
                Some(kind) if kind != text => self.report_typo(&SPELLING, self.span("type"), text, kind),
                Some(_) => {}
                None => {
                    self.report(&BAD_VALUE, "type", invalid("type", text), words::suggest(text, known.iter().copied()))
                }
            }
            kind
        });
        kind.map_or_else(|| self.abandon(), |kind| self.variant.set(kind));
        kind
    }

    fn report_typo(&self, check: &'static Check, span: Span, typed: &str, meant: &str) {
        let message = if check == &SPELLING {
            format!("`{typed}` should be written `{meant}`")
        } else {
            format!("unknown field `{typed}`")
        };
        let finding = self.finding(check, span.clone(), message).remedy(format!("did you mean `{meant}`?"));
        let splice = Splice::new(span, serde_json::json!(meant).to_string());
        self.push(finding.fix(format!("write `{meant}`"), self.source, [splice]));
    }

    pub fn name(&self) -> Option<&'a str> {
        let name = self.require("name").text("name")?;
        if name.is_empty() {
            self.report(&BAD_VALUE, "name", "`name` is empty", "write a name");
        }
        Some(name)
    }

    pub fn label(&self, name: &str) -> Label {
        if let Some(lone @ ast::Value::StringLit(_)) = self.value("descriptions") {
            let span = json::span(lone);
            let brackets = [Splice::new(span.start..span.start, "["), Splice::new(span.end..span.end, "]")];
            let finding = self.finding(&DESCRIPTIONS_NOT_LIST, span, "`descriptions` is a text, not a list");
            self.push(finding.remedy("put the text in [ ]").fix("add the brackets", self.source, brackets));
        }
        let split = |(description, span): (&str, Span)| {
            let Some((key, text)) = description.split_once(':') else {
                let finding =
                    self.finding(&NO_KEY_IN_DESCRIPTION, span, format!("the description `{description}` has no key"));
                self.push(finding.remedy("start it with short:, look:, location:, read: or death:"));
                return None;
            };
            self.check_description_key(key, span);
            Some((key.into(), text.into()))
        };
        let descriptions = self.texts("descriptions").into_iter().filter_map(split).collect();
        Label { name: name.into(), aliases: self.names("aliases"), descriptions, texts: Vec::new() }
    }

    /// Authors may invent keys, so only a key that is close to a known one is reported.
    fn check_description_key(&self, key: &str, span: Span) {
        if DESCRIPTION_KEYS.contains(&key) {
            return;
        }
        let key = key.trim().to_lowercase();
        if let Some(meant) = words::closest(&key, DESCRIPTION_KEYS).filter(|meant| *meant != key) {
            let finding = self.finding(&UNKNOWN_FIELD, span, format!("unknown description key `{key}`"));
            self.push(finding.remedy(format!("did you mean `{meant}`?")));
        }
    }

    /// A reader for a value of the field `key`, which must be an object.
    pub fn child(&self, key: &str, value: &'a ast::Value<'a>) -> Option<Self> {
        let Some(object) = value.as_object() else {
            self.report_wrong_type(key, value, "an object");
            return None;
        };
        let mut child = Self::new(object, self.declaration(key).object_types(), self.source, self.file, self.findings);
        if child.subject.is_empty() {
            child.subject = if self.subject.is_empty() { key.to_owned().into() } else { self.subject.clone() };
        }
        Some(child)
    }

    pub fn object(&self, key: &str) -> Option<Self> {
        self.child(key, self.value(key)?)
    }

    pub fn objects(&self, key: &'static str) -> impl Iterator<Item = Self> {
        self.elements(key).iter().filter_map(move |value| self.child(key, value))
    }

    /// Whether there are still few enough findings to search for a suggestion.
    pub fn may_suggest(&self) -> bool {
        self.findings.borrow().len() < MAX_SUGGESTIONS
    }

    /// Reports a name that refers to nothing.
    pub fn unresolved<'k>(&self, span: Span, noun: &str, name: &str, known: impl IntoIterator<Item = &'k str>) {
        let finding = self.finding(&UNKNOWN_NAME, span, format!("no {noun} is named `{name}`"));
        self.push(if self.may_suggest() { finding.remedy(words::suggest(name, known)) } else { finding });
    }

    fn is_preset_reference(&self) -> bool {
        self.has("preset") && self.object_type.field("preset").is_some() && !self.disallowed.get().contains(&"preset")
    }

    fn allows(&self, field: &FieldDeclaration, is_reference: bool) -> bool {
        field.applies_to(self.variant.get())
            && (field.is_read_beside_preset || !is_reference)
            && !self.disallowed.get().contains(&field.key)
    }

    /// The types of places and items that have a field which this object's type lacks.
    fn other_types_with(&self, key: &str) -> Vec<String> {
        if !self.has("type") || self.has("preset") || self.disallowed.get().contains(&key) {
            return Vec::new();
        }
        let types = |object: &ObjectType| match object.field(key).map(|field| field.variants) {
            Some([]) => vec![format!("`{}`", object.name.to_lowercase())],
            variants => variants.into_iter().flatten().map(|variant| format!("`{variant}`")).collect(),
        };
        [&PLACE, &ITEM].map(types).concat()
    }

    fn report_unexpected(&self, key: &str, span: Span) {
        let is_reference = self.is_preset_reference();
        let allowed =
            self.object_type.fields.iter().filter(|field| self.allows(field, is_reference)).map(|field| field.key);
        let other_types = self.other_types_with(key);
        let (check, message, remedy) = if !other_types.is_empty() {
            let message =
                format!("`{key}` is ignored here, because it belongs to the type {}", words::list(other_types, "or"));
            (&FIELD_OF_OTHER_TYPE, message, "change the type, or remove the field".into())
        } else if let Some(meant) = words::closest(key, allowed.clone().filter(|known| !self.has(known))) {
            return self.report_typo(&UNKNOWN_FIELD, span, key, meant);
        } else if is_reference {
            let remedy = "remove the field, or replace `preset` with the preset's fields";
            (&BESIDE_PRESET, format!("`{key}` is ignored beside `preset`"), remedy.into())
        } else {
            (&UNKNOWN_FIELD, format!("unknown field `{key}`"), words::suggest(key, allowed))
        };
        self.push(self.finding(check, span, message).remedy(remedy));
    }
}

impl Drop for ObjectReader<'_> {
    fn drop(&mut self) {
        if self.is_abandoned.get() {
            return;
        }
        let (mut seen, is_reference) = (SmallVec::<[&str; 24]>::new(), self.is_preset_reference());
        for property in self.object.properties.iter().rev() {
            let (key, span) = (property.name.as_str(), json::span(&property.name));
            let Some(field) = self.object_type.field(key).filter(|field| self.allows(field, is_reference)) else {
                if key != "$schema" {
                    self.report_unexpected(key, span);
                }
                continue;
            };
            if seen.contains(&field.key) {
                let finding = self.finding(&REPEATED_FIELD, span, format!("`{key}` is given again below"));
                self.push(finding.remedy("remove one of the two fields"));
                continue;
            }
            seen.push(field.key);
            if field.key != key {
                self.report_typo(&SPELLING, span, key, field.key);
            }
        }
    }
}
