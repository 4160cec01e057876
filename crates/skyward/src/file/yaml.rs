//! A YAML tree whose nodes keep their source spans, so that each error can point to its line.

use std::{borrow::Cow, fmt::Display, str::FromStr};

use granit_parser::{Event, Parser, ScalarStyle};
use roomwright_core::{Error, Result, Source, Span, UNREADABLE, words};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::de::DeserializeOwned;

use crate::model::literals::{parse_boolean, parse_integer};

/// The export of the game's largest `.bzs` is under 1 MiB.
const MAX_BYTES: usize = 16 << 20;
const MAX_VALUES: usize = 2_000_000;
const MAX_DEPTH: usize = 32;
/// How much anchors and aliases may copy, in values and bytes of text.
const MAX_ALIASED: usize = 1 << 20;

#[derive(Clone, Debug)]
enum Content<'a> {
    Null,
    Scalar(Cow<'a, str>),
    List(Vec<YamlNode<'a>>),
    /// Alternating keys and values.
    Map(Vec<YamlNode<'a>>),
}

#[derive(Clone, Debug)]
pub struct YamlNode<'a> {
    pub source: &'a Source,
    pub span: Span,
    content: Content<'a>,
}

/// Parses a file that holds one document.
pub fn parse<'a>(source: &'a Source) -> Result<YamlNode<'a>> {
    let node = |span, content| YamlNode { source, span, content };
    let remedy = "check that this is the file you meant, or split it";
    let too_large = |excess: String| Error::from(UNREADABLE.in_file(source.path(), excess).remedy(remedy));
    if source.text().len() > MAX_BYTES {
        return Err(too_large(format!("the file is larger than {} MiB, the limit for YAML", MAX_BYTES >> 20)));
    }
    // Each open collection with its anchor. The first holds the documents.
    let mut open = vec![(node(0..0, Content::List(Vec::new())), 0)];
    let (mut anchored, mut aliased, mut values) = (FxHashMap::<usize, YamlNode>::default(), 0, 0);
    let mut copy = |original: &YamlNode<'a>, span: Span, level: usize| {
        let (size, depth) = original.extent();
        aliased += size;
        if aliased > MAX_ALIASED || level + depth > MAX_DEPTH {
            return Err(
                node(span, Content::Null).error("aliases make this file too large or too deep; use fewer aliases")
            );
        }
        Ok(node(span, original.content.clone()))
    };
    for event in Parser::new_from_str(source.text()) {
        let (event, span) = event.map_err(|error| {
            let at = error.marker().byte_offset().unwrap_or(0).min(source.text().len());
            let message = format!("not valid YAML: {}", error.info());
            let remedy = match source.text().find('\u{a0}').map(|space| source.line_of(space)) {
                Some(line) => format!("line {line} has a no-break space, probably from a web page; use plain spaces"),
                None => "check the indentation, quotes and brackets here".into(),
            };
            UNREADABLE.at(source, at..at, message).remedy(remedy)
        })?;
        let span = span.byte_range().unwrap_or_default();
        let (finished, anchor) = match event {
            Event::Scalar { value, style, anchor_id, .. } => {
                let is_null =
                    matches!(style, ScalarStyle::Plain { .. }) && ["", "~", "null", "Null", "NULL"].contains(&&*value);
                (node(span, if is_null { Content::Null } else { Content::Scalar(value) }), anchor_id)
            }
            Event::SequenceStart { .. } | Event::MappingStart { .. } if open.len() > MAX_DEPTH => {
                return Err(node(span, Content::Null).error(format!("this nests deeper than {MAX_DEPTH} levels")));
            }
            Event::SequenceStart { anchor_id, .. } => {
                open.push((node(span, Content::List(Vec::new())), anchor_id));
                continue;
            }
            Event::MappingStart { anchor_id, .. } => {
                open.push((node(span, Content::Map(Vec::new())), anchor_id));
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => open.pop().expect("the parser pairs them"),
            Event::Alias { anchor_id, .. } => {
                let here = node(span, Content::Null);
                let original = anchored.get(&anchor_id).ok_or_else(|| here.error("this alias is inside its anchor"))?;
                (copy(original, here.span, open.len())?, 0)
            }
            _ => continue,
        };
        if anchor != 0 {
            anchored.insert(anchor, copy(&finished, finished.span.clone(), 0)?);
        }
        values += 1;
        if values > MAX_VALUES {
            return Err(too_large(format!("the file has more than {MAX_VALUES} values, the limit for YAML")));
        }
        if let Some((YamlNode { content: Content::List(items) | Content::Map(items), .. }, _)) = open.last_mut() {
            items.push(finished);
        }
    }
    let Content::List(documents) = open.swap_remove(0).0.content else { unreachable!("the first node is a list") };
    let mut documents = documents.into_iter().filter(|document| !document.is_null());
    match (documents.next(), documents.next()) {
        (_, Some(second)) => Err(second.error("the file holds a second document; remove the `---` before it")),
        (first, None) => {
            first.ok_or_else(|| node(0..0, Content::Null).error("the file is empty, or holds only comments"))
        }
    }
}

/// Whether generated text is within the limits of [`parse`]. Each value takes at least two bytes.
pub fn is_within_limits(text: &str) -> bool {
    text.len() <= 2 * MAX_VALUES || parse(&Source::new("", text)).is_ok()
}

impl<'a> YamlNode<'a> {
    fn extent(&self) -> (usize, usize) {
        match &self.content {
            Content::List(items) | Content::Map(items) => items
                .iter()
                .map(Self::extent)
                .fold((1, 1), |(size, depth), (more, inner)| (size + more, depth.max(inner + 1))),
            Content::Scalar(text) => (1 + text.len(), 0),
            Content::Null => (1, 0),
        }
    }

    /// An error at this node.
    pub fn error(&self, message: impl Into<String>) -> Error {
        UNREADABLE.at(self.source, self.span.clone(), message).into()
    }

    /// Turns an error message into an error at this node.
    pub fn locate<T>(&self, result: Result<T, impl Display>) -> Result<T> {
        result.map_err(|cause| self.error(cause.to_string()))
    }

    pub fn is_null(&self) -> bool {
        matches!(self.content, Content::Null)
    }

    pub fn is_map(&self) -> bool {
        matches!(self.content, Content::Map(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.content, Content::List(_))
    }

    pub fn text(&self) -> Result<&str> {
        match &self.content {
            Content::Scalar(text) => Ok(text),
            Content::Null => Err(self.error("a value is missing here; a value that starts with # needs quotes")),
            _ => Err(self.error("a single value is expected here")),
        }
    }

    /// The text, but a number with leading zeros is an error, because other tools read it as octal.
    pub fn number_text(&self) -> Result<&str> {
        let text = self.text()?;
        let digits = text.trim_start_matches('-');
        if digits.starts_with('0') && digits.trim_start_matches('0').len() > 1 && digits.parse::<u64>().is_ok() {
            return Err(self
                .error(format!("other tools read `{text}` as octal; start it with 0x, or remove the leading zeros")));
        }
        Ok(text)
    }

    pub fn integer<T: TryFrom<i64>>(&self) -> Result<T> {
        let number = self.locate(parse_integer(self.number_text()?))?;
        T::try_from(number).map_err(|_| self.error(format!("{number} is out of range here")))
    }

    /// Refuses the version of a later release.
    pub fn require_version(&self, latest: u32) -> Result<()> {
        match self.integer::<u32>()? {
            version if (1..=latest).contains(&version) => Ok(()),
            version => {
                Err(self.error(format!("this release cannot read version {version}; install a later Roomwright")))
            }
        }
    }

    pub fn boolean(&self) -> Result<bool> {
        self.locate(parse_boolean(self.text()?))
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self) -> Result<T> {
        self.locate(self.text()?.parse())
    }

    /// The variant of an enum that has this name, ignoring letter case.
    pub fn variant<T: DeserializeOwned>(&self) -> Result<T> {
        self.locate(serde_json::from_value(self.text()?.to_lowercase().into()))
    }

    /// The items of a list. Null counts as an empty list.
    pub fn list(&self) -> Result<&[Self]> {
        match &self.content {
            Content::List(items) => Ok(items),
            Content::Null => Ok(&[]),
            _ => Err(self.error("a list is expected here, with a `-` before each item")),
        }
    }

    /// The keys and values as written, including repeated keys. Null counts as an empty map.
    pub fn pairs(&self) -> Result<&[[Self; 2]]> {
        match &self.content {
            Content::Map(items) => Ok(items.as_chunks().0),
            Content::Null => Ok(&[]),
            _ => Err(self.error("`key: value` pairs are expected here")),
        }
    }

    /// The keys and values, with those that `<<` merges in. A key repeated in any letter case is refused.
    pub fn map(&self) -> Result<YamlMap<'_, 'a>> {
        let (mut pairs, mut merged, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        for [key, value] in self.pairs()? {
            match key.text()? {
                "<<" => {
                    for other in value.list().unwrap_or(std::slice::from_ref(value)) {
                        merged.extend(other.map()?.pairs);
                    }
                }
                name if seen.insert(folded(name)) => pairs.push(YamlPair { name, key, value }),
                name => return Err(key.error(format!("`{name}` is given twice; merge the two, or remove one"))),
            }
        }
        merged.retain(|pair| seen.insert(folded(pair.name)));
        pairs.splice(0..0, merged);
        Ok(YamlMap { node: self, pairs })
    }
}

fn folded(key: &str) -> Cow<'_, str> {
    if key.bytes().any(|byte| byte.is_ascii_uppercase()) { key.to_ascii_lowercase().into() } else { key.into() }
}

#[derive(Clone, Copy)]
pub struct YamlPair<'n, 'a> {
    pub name: &'n str,
    pub key: &'n YamlNode<'a>,
    pub value: &'n YamlNode<'a>,
}

impl YamlPair<'_, '_> {
    /// Whether the key is `name`, ignoring letter case.
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

pub struct YamlMap<'n, 'a> {
    pub node: &'n YamlNode<'a>,
    pub pairs: Vec<YamlPair<'n, 'a>>,
}

impl<'n, 'a> YamlMap<'n, 'a> {
    /// A key's value, unless the value is null. The key's letter case is ignored.
    pub fn get(&self, name: &str) -> Option<&'n YamlNode<'a>> {
        let pair = self.pairs.iter().find(|pair| pair.is(name));
        pair.map(|pair| pair.value).filter(|value| !value.is_null())
    }

    pub fn require(&self, name: &str) -> Result<&'n YamlNode<'a>> {
        self.get(name).ok_or_else(|| self.node.error(format!("`{name}` is missing here")))
    }

    /// Reads a key's value, if it has one.
    pub fn read<T>(&self, name: &str, read: impl FnOnce(&'n YamlNode<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(name).map(read).transpose()
    }

    /// Refuses any other key, because a typo would otherwise be silently ignored.
    pub fn only(self, known: &[&str]) -> Result<Self> {
        match self.pairs.iter().find(|pair| !known.iter().any(|name| pair.is(name))) {
            Some(YamlPair { name, key, .. }) => {
                Err(key.error(format!("unknown key `{name}`; {}", words::suggest(name, known.iter().copied()))))
            }
            None => Ok(self),
        }
    }

    /// Refuses a file of a later release, whose `version` is above 1.
    pub fn require_version_1(&self) -> Result<()> {
        self.read("version", |version| version.require_version(1)).map(drop)
    }
}

/// Writes text as a YAML scalar, with quotes if any parser could take it for another type.
pub fn quoted(text: &str) -> Cow<'_, str> {
    let is_word = text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.chars().all(|character| character.is_ascii_alphanumeric() || character == '_');
    if is_word && parse_boolean(text).is_err() && !text.eq_ignore_ascii_case("null") {
        text.into()
    } else {
        serde_json::Value::from(text).to_string().into()
    }
}
