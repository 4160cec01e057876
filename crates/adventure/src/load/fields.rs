//! Reads the fields of one JSON object, and reports what is wrong with them.

use std::{borrow::Cow, cell::RefCell, fmt::Display, str::FromStr};

use roomwright_core::{
    Check, Finding, Source, Span, Splice,
    json::{self, ast},
    words,
};
use smallvec::SmallVec;

use super::{MAX_NAME, MOST_SUGGESTED};
use crate::{
    check::codes,
    model::{Amount, Label, Meters, Origin, Point},
};

/// The fields that some type of item or place has, and that type.
const TYPED_FIELDS: [(&str, &str); 9] = [
    ("open", "a door"),
    ("locked", "a door"),
    ("code", "a door or a key"),
    ("damage", "a weapon"),
    ("health", "a health item"),
    ("food", "food"),
    ("water", "food"),
    ("inventory", "a room"),
    ("weight", "an item"),
];

/// The fields that the original engine compares letter for letter.
const MATCHED_FIELDS: [&str; 8] = ["type", "name", "preset", "inventory", "code", "map", "map1", "map2"];

/// An object being read. Dropping it reports the fields that nothing asked for.
pub(super) struct Fields<'a> {
    object: &'a ast::Object<'a>,
    source: &'a Source,
    file: usize,
    findings: &'a RefCell<Vec<Finding>>,
    /// What findings call it: its own name, or that of what it is part of.
    subject: Cow<'a, str>,
    /// `None` once it is beyond reading, so that its fields are not all called unknown.
    asked: RefCell<Option<SmallVec<[&'static str; 24]>>>,
}

/// A text, number or boolean as text, since the format quotes them or not as it pleases.
fn scalar<'a>(value: &'a ast::Value<'a>) -> Option<&'a str> {
    match value {
        ast::Value::StringLit(text) => Some(&text.value),
        ast::Value::NumberLit(number) => Some(number.value),
        ast::Value::BooleanLit(flag) => Some(if flag.value { "true" } else { "false" }),
        _ => None,
    }
}

fn is_too_long(name: &str) -> bool {
    name.len() > MAX_NAME && name.chars().nth(MAX_NAME).is_some()
}

impl<'a> Fields<'a> {
    pub fn new(
        object: &'a ast::Object<'a>,
        source: &'a Source,
        file: usize,
        findings: &'a RefCell<Vec<Finding>>,
    ) -> Self {
        let named = |key| json::property(object, key).and_then(|property| scalar(&property.value));
        let subject = named("name").or_else(|| named("preset")).filter(|name| !is_too_long(name));
        let subject = subject.unwrap_or_default().into();
        Self { object, source, file, findings, subject, asked: RefCell::new(Some(SmallVec::new())) }
    }

    pub fn origin(&self) -> Origin {
        let Span { start, end } = json::span(self.object);
        Origin { file: self.file, start, end }
    }

    /// Gives up on the object: a finding has said why.
    pub fn abandon(&self) {
        self.asked.take();
    }

    /// Whether a field is there, without counting it as known.
    pub fn has(&self, key: &str) -> bool {
        json::property(self.object, key).is_some_and(|property| property.value.as_null_keyword().is_none())
    }

    pub fn value(&self, key: &'static str) -> Option<&'a ast::Value<'a>> {
        self.asked.borrow_mut().iter_mut().for_each(|asked| asked.push(key));
        json::property(self.object, key)
            .map(|property| &property.value)
            .filter(|value| value.as_null_keyword().is_none())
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

    fn wrong_kind(&self, key: &str, value: &ast::Value<'_>, wanted: &str) {
        let message = format!("`{key}` has {} where {wanted} belongs", json::describe(value));
        self.push(self.finding(&codes::BAD_VALUE, json::span(value), message).remedy(format!("write {wanted}")));
    }

    /// Reports a field that must be there and is not.
    pub fn require(&self, key: &'static str) -> &Self {
        if !self.has(key) {
            self.report(&codes::MISSING_FIELD, key, format!("`{key}` is missing"), format!("add \"{key}\""));
        }
        self
    }

    /// A name, code or number, unless it is past the limit.
    fn brief(&self, key: &str, text: &'a str, span: Span) -> Option<&'a str> {
        if is_too_long(text) {
            let message = format!("`{key}` is longer than the limit of {MAX_NAME} characters");
            self.push(self.finding(&codes::BAD_VALUE, span, message).remedy("shorten it"));
            return None;
        }
        Some(text)
    }

    /// A field's text, without spaces around it.
    pub fn text(&self, key: &'static str) -> Option<&'a str> {
        let value = self.value(key)?;
        let Some(text) = scalar(value) else {
            self.wrong_kind(key, value, "a text or number");
            return None;
        };
        let text = self.brief(key, text, json::span(value))?;
        if text != text.trim() && MATCHED_FIELDS.contains(&key) {
            self.respell(&codes::SPELLING, json::span(value), text, text.trim());
        }
        Some(text.trim())
    }

    /// Text for the player, which may be written as a list of paragraphs.
    pub fn prose(&self, key: &'static str) -> Option<String> {
        let paragraphs: Vec<&str> = self.texts(key).into_iter().map(|(text, _)| text).collect();
        Some(paragraphs.join("\n\n")).filter(|text| !text.is_empty())
    }

    /// A list's elements. A lone value is a list of one.
    pub fn elements(&self, key: &'static str) -> &'a [ast::Value<'a>] {
        match self.value(key) {
            Some(ast::Value::Array(list)) => &list.elements,
            Some(lone) => std::slice::from_ref(lone),
            None => &[],
        }
    }

    pub fn texts(&self, key: &'static str) -> Vec<(&'a str, Span)> {
        let text = |value: &'a ast::Value<'a>| {
            scalar(value).map(|text| (text.trim(), json::span(value))).or_else(|| {
                self.wrong_kind(key, value, "a text");
                None
            })
        };
        self.elements(key).iter().filter_map(text).collect()
    }

    pub fn names(&self, key: &'static str) -> Vec<String> {
        self.texts(key).into_iter().filter_map(|(name, span)| self.brief(key, name, span)).map(String::from).collect()
    }

    fn parsed_as<T: FromStr<Err: Display>>(&self, key: &'static str, check: &'static Check) -> Option<T> {
        let text = self.text(key)?;
        text.parse()
            .map_err(|why: T::Err| self.report(check, key, format!("`{key}` is `{text}`"), why.to_string()))
            .ok()
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self, key: &'static str) -> Option<T> {
        self.parsed_as(key, &codes::BAD_VALUE)
    }

    pub fn point(&self, key: &'static str) -> Option<Point> {
        self.parsed_as(key, &codes::BAD_COORDINATES)
    }

    /// A weight, a limit or a rate.
    pub fn quantity(&self, key: &'static str) -> Option<Amount> {
        let amount: Amount = self.parsed(key)?;
        if amount < Amount::ZERO {
            self.report(&codes::BAD_VALUE, key, format!("`{key}` is negative"), "write 0 or more");
        }
        Some(amount.max(Amount::ZERO))
    }

    /// A share of a full meter.
    pub fn share(&self, key: &'static str) -> Option<Amount> {
        let amount: Amount = self.parsed(key)?;
        if !(Amount::ZERO..=Amount::ONE).contains(&amount) {
            let finding = self
                .finding(&codes::OUT_OF_RANGE, self.span(key), format!("`{key}` is {amount}, outside 0 to 1"))
                .remedy("write a share of a full meter, such as 0.4 for 40%");
            let may_be_meant = amount < Amount::ZERO && matches!(key, "food" | "water");
            self.push(if may_be_meant { finding.severity(roomwright_core::Severity::Note) } else { finding });
        }
        Some(amount)
    }

    /// Somebody's meters at the start.
    pub fn meters(&self) -> Meters {
        let [health, food, water] = ["health", "food", "water"].map(|key| self.share(key).unwrap_or(Amount::ONE));
        Meters { health, food, water }
    }

    pub fn flag(&self, key: &'static str) -> Option<bool> {
        let text = self.text(key)?;
        let flag = text.to_ascii_lowercase().parse();
        flag.map_err(|_| self.report(&codes::BAD_VALUE, key, format!("`{key}` is `{text}`"), "write true or false"))
            .ok()
    }

    /// The `type`, as the one of `known` that it is.
    pub fn kind(&self, known: &[&'static str]) -> Option<&'static str> {
        let kind = self.require("type").text("type").and_then(|text| {
            let kind = known.iter().copied().find(|kind| kind.eq_ignore_ascii_case(text));
            match kind {
                Some(kind) if kind != text => self.respell(&codes::SPELLING, self.span("type"), text, kind),
                Some(_) => {}
                None => {
                    let remedy = words::suggest(text, known.iter().copied());
                    self.report(&codes::BAD_VALUE, "type", format!("`{text}` is no type that can stand here"), remedy);
                }
            }
            kind
        });
        if kind.is_none() {
            self.abandon();
        }
        kind
    }

    fn respell(&self, check: &'static Check, span: Span, typed: &str, meant: &str) {
        let message = if check == &codes::SPELLING {
            format!("`{typed}` should be spelt `{meant}`")
        } else {
            format!("unknown field `{typed}`")
        };
        let finding = self.finding(check, span.clone(), message).remedy(format!("did you mean `{meant}`?"));
        self.push(finding.fix(
            format!("write `{meant}`"),
            self.source,
            [Splice::new(span, serde_json::json!(meant).to_string())],
        ));
    }

    pub fn name(&self) -> Option<&'a str> {
        let name = self.require("name").text("name")?;
        if name.is_empty() {
            self.report(&codes::BAD_VALUE, "name", "`name` is empty", "give it a name");
        }
        Some(name)
    }

    pub fn label(&self, name: &str) -> Label {
        if let Some(lone @ ast::Value::StringLit(_)) = self.value("descriptions") {
            let span = json::span(lone);
            let brackets = [Splice::new(span.start..span.start, "["), Splice::new(span.end..span.end, "]")];
            let finding = self.finding(&codes::DESCRIPTIONS_NOT_LIST, span, "`descriptions` is a text, not a list");
            self.push(finding.remedy("put it in [ ]").fix("add the brackets", self.source, brackets));
        }
        let split = |(text, span): (&str, Span)| {
            text.split_once(':').map(|(key, text)| (key.into(), text.into())).or_else(|| {
                let finding = self.finding(&codes::NO_KEY_IN_DESCRIPTION, span, format!("`{text}` has no key"));
                self.push(finding.remedy("start it with short:, look:, location:, read: or death:"));
                None
            })
        };
        let slip = |(text, span): &(&str, Span)| {
            let key = text.split_once(':')?.0.trim().to_lowercase();
            let meant = words::closest(&key, crate::author::DESCRIPTION_KEYS).filter(|meant| *meant != key)?;
            let finding = self.finding(&codes::UNKNOWN_FIELD, span.clone(), format!("unknown description key `{key}`"));
            Some(finding.remedy(format!("did you mean `{meant}`?")))
        };
        let texts = self.texts("descriptions");
        let is_usual =
            |text: &str| text.split_once(':').is_some_and(|(key, _)| crate::author::DESCRIPTION_KEYS.contains(&key));
        texts.iter().filter(|(text, _)| !is_usual(text)).filter_map(slip).for_each(|finding| self.push(finding));
        Label {
            name: name.into(),
            aliases: self.names("aliases"),
            descriptions: texts.into_iter().filter_map(split).collect(),
        }
    }

    /// An element or field of this object, which must be an object itself.
    pub fn child(&self, key: &str, value: &'a ast::Value<'a>) -> Option<Self> {
        let Some(object) = value.as_object() else {
            self.wrong_kind(key, value, "an object");
            return None;
        };
        let mut child = Self::new(object, self.source, self.file, self.findings);
        if child.subject.is_empty() {
            child.subject = if self.subject.is_empty() { key.to_owned().into() } else { self.subject.clone() };
        }
        Some(child)
    }

    pub fn object(&self, key: &'static str) -> Option<Self> {
        self.child(key, self.value(key)?)
    }

    pub fn objects(&self, key: &'static str) -> impl Iterator<Item = Self> {
        self.elements(key).iter().filter_map(move |value| self.child(key, value))
    }

    /// Whether there have been so few findings that the next is worth a search for what was meant.
    pub fn may_suggest(&self) -> bool {
        self.findings.borrow().len() < MOST_SUGGESTED
    }

    /// Reports a name that refers to nothing.
    pub fn unresolved<'k>(&self, span: Span, noun: &str, name: &str, known: impl IntoIterator<Item = &'k str>) {
        let finding = self.finding(&codes::UNKNOWN_NAME, span, format!("no {noun} is named `{name}`"));
        self.push(if self.may_suggest() { finding.remedy(words::suggest(name, known)) } else { finding });
    }

    fn report_unasked(&self, unasked: &[(&str, Span)], asked: &[&'static str]) {
        let absent: Vec<&str> = asked.iter().copied().filter(|known| !self.has(known)).collect();
        let (has_type, has_preset) = (self.has("type"), self.has("preset"));
        let mut known = asked.to_vec();
        known.sort_unstable();
        known.dedup();
        for &(key, ref span) in unasked {
            let owner = TYPED_FIELDS.iter().find(|(field, _)| *field == key).filter(|_| has_type && !has_preset);
            let (check, message, remedy) = match (words::closest(key, absent.iter().copied()), owner) {
                (_, Some((_, owner))) => {
                    let message = format!("`{key}` is a field of {owner}, so it is ignored here");
                    (&codes::FIELD_OF_OTHER_TYPE, message, "change the type, or remove the field".into())
                }
                (Some(meant), _) => {
                    self.respell(&codes::UNKNOWN_FIELD, span.clone(), key, meant);
                    continue;
                }
                _ if has_preset && asked.contains(&"preset") => {
                    let remedy = "remove it, or write the whole thing out without `preset`";
                    (&codes::BESIDE_PRESET, format!("`{key}` is ignored beside `preset`"), remedy.into())
                }
                _ => (&codes::UNKNOWN_FIELD, format!("unknown field `{key}`"), words::suggest(key, known.clone())),
            };
            self.push(self.finding(check, span.clone(), message).remedy(remedy));
        }
    }
}

impl Drop for Fields<'_> {
    fn drop(&mut self) {
        let Some(asked) = self.asked.take() else { return };
        let mut is_seen = SmallVec::<[bool; 32]>::from_elem(false, asked.len());
        let mut unasked = Vec::new();
        for property in self.object.properties.iter().rev() {
            let (key, span) = (property.name.as_str(), json::span(&property.name));
            match asked.iter().position(|known| known.eq_ignore_ascii_case(key)) {
                Some(index) if std::mem::replace(&mut is_seen[index], true) => {
                    let finding = self.finding(&codes::REPEATED_FIELD, span, format!("`{key}` is given again below"));
                    self.push(finding.remedy("remove one of them"));
                }
                Some(index) if asked[index] != key => self.respell(&codes::SPELLING, span, key, asked[index]),
                None if key != "$schema" => unasked.push((key, span)),
                _ => {}
            }
        }
        if !unasked.is_empty() {
            self.report_unasked(&unasked, &asked);
        }
    }
}
