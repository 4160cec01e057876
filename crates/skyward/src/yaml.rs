//! YAML as a tree whose nodes know their place, so that each mistake in a file can be pointed at.

use std::borrow::Cow;

use granit_parser::{Event, Parser, ScalarStyle};
use roomwright_core::{Error, Result, Source, Span, UNREADABLE, words};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::spelling::{parse_boolean, parse_integer};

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
    List(Vec<Node<'a>>),
    /// Keys and values by turns.
    Map(Vec<Node<'a>>),
}

#[derive(Clone, Debug)]
pub struct Node<'a> {
    source: &'a Source,
    pub span: Span,
    content: Content<'a>,
}

/// The file's one document.
pub fn parse<'a>(source: &'a Source) -> Result<Node<'a>> {
    let node = |span, content| Node { source, span, content };
    let too_large = |excess: String| {
        Error::from(
            UNREADABLE.in_file(source.path(), excess).remedy("check that this is the file you meant, or split it"),
        )
    };
    if source.text().len() > MAX_BYTES {
        return Err(too_large(format!("the file is larger than {} MiB, the limit for YAML", MAX_BYTES >> 20)));
    }
    // Each open collection with its anchor. The first holds the documents.
    let mut open = vec![(node(0..0, Content::List(Vec::new())), 0)];
    let (mut anchored, mut aliased, mut values) = (FxHashMap::<usize, Node>::default(), 0, 0);
    let mut copy = |original: &Node<'a>, span: Span, level: usize| {
        let (size, depth) = original.extent();
        aliased += size;
        if aliased > MAX_ALIASED || level + depth > MAX_DEPTH {
            return Err(node(span, Content::Null).error("aliases make this file too large or too deep; write it out"));
        }
        Ok(node(span, original.content.clone()))
    };
    for event in Parser::new_from_str(source.text()) {
        let (event, span) = event.map_err(|error| {
            let at = error.marker().byte_offset().unwrap_or(0).min(source.text().len());
            let message = format!("not valid YAML: {}", error.info());
            let remedy = match source.text().find('\u{a0}').map(|space| source.line_of(space)) {
                Some(line) => format!("line {line} has a no-break space, as text from a web page does; use plain ones"),
                None => "look at the indentation, quotes and brackets here".into(),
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
        if let Some((Node { content: Content::List(items) | Content::Map(items), .. }, _)) = open.last_mut() {
            items.push(finished);
        }
    }
    let Content::List(documents) = open.swap_remove(0).0.content else { unreachable!("it was made a list") };
    let mut documents = documents.into_iter().filter(|document| !document.is_null());
    match (documents.next(), documents.next()) {
        (_, Some(second)) => Err(second.error("the file holds a second document; remove the `---` before it")),
        (first, None) => {
            first.ok_or_else(|| node(0..0, Content::Null).error("the file is empty, or holds only comments"))
        }
    }
}

/// Whether a text that was written here can be read again. A value takes two bytes or more.
pub fn is_within_limits(text: &str) -> bool {
    text.len() <= 2 * MAX_VALUES || parse(&Source::new("", text)).is_ok()
}

impl<'a> Node<'a> {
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

    /// An error that points here.
    pub fn error(&self, message: impl Into<String>) -> Error {
        UNREADABLE.at(self.source, self.span.clone(), message).into()
    }

    /// Points a message here, if there is one.
    pub fn blame<T>(&self, result: Result<T, String>) -> Result<T> {
        result.map_err(|message| self.error(message))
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
            Content::Null => Err(self.error("a value is missing here; one that starts with # needs quotes")),
            _ => Err(self.error("a single value is expected here")),
        }
    }

    /// Its text, unless that is a number whose base is in doubt.
    pub fn number_text(&self) -> Result<&str> {
        let text = self.text()?;
        let digits = text.trim_start_matches('-');
        if digits.starts_with('0') && digits.trim_start_matches('0').len() > 1 && digits.parse::<u64>().is_ok() {
            return Err(self.error(format!("other tools read `{text}` as octal; start it with 0x, or drop the zeros")));
        }
        Ok(text)
    }

    pub fn integer<T: TryFrom<i64>>(&self) -> Result<T> {
        let number = self.blame(parse_integer(self.number_text()?))?;
        T::try_from(number).map_err(|_| self.error(format!("{number} is out of range here")))
    }

    /// Refuses the version of a later release.
    pub fn require_version_1(&self) -> Result<()> {
        match self.integer::<u32>()? {
            1 => Ok(()),
            _ => Err(self.error("this release reads version 1 only; install a later Roomwright")),
        }
    }

    pub fn boolean(&self) -> Result<bool> {
        self.blame(parse_boolean(self.text()?))
    }

    pub fn parsed<T: std::str::FromStr<Err = String>>(&self) -> Result<T> {
        self.blame(self.text()?.parse())
    }

    /// Its items; null has none.
    pub fn list(&self) -> Result<&[Self]> {
        match &self.content {
            Content::List(items) => Ok(items),
            Content::Null => Ok(&[]),
            _ => Err(self.error("a list is expected here, with a `-` before each item")),
        }
    }

    /// Its keys and values as written, repeats included; null has none.
    pub fn pairs(&self) -> Result<&[[Self; 2]]> {
        match &self.content {
            Content::Map(items) => Ok(items.as_chunks().0),
            Content::Null => Ok(&[]),
            _ => Err(self.error("`key: value` pairs are expected here")),
        }
    }

    /// Its keys and values, with those that `<<` merges in. A key repeated in any letter case is refused.
    pub fn map(&self) -> Result<Map<'_, 'a>> {
        let (mut pairs, mut merged, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        for [key, value] in self.pairs()? {
            match key.text()? {
                "<<" => {
                    for other in value.list().unwrap_or(std::slice::from_ref(value)) {
                        merged.extend(other.map()?.pairs);
                    }
                }
                name if seen.insert(folded(name)) => pairs.push(Pair { name, key, value }),
                name => return Err(key.error(format!("`{name}` is given twice; join the two, or remove one"))),
            }
        }
        merged.retain(|pair| seen.insert(folded(pair.name)));
        pairs.splice(0..0, merged);
        Ok(Map { node: self, pairs })
    }
}

fn folded(key: &str) -> Cow<'_, str> {
    if key.bytes().any(|byte| byte.is_ascii_uppercase()) { key.to_ascii_lowercase().into() } else { key.into() }
}

#[derive(Clone, Copy)]
pub struct Pair<'n, 'a> {
    pub name: &'n str,
    pub key: &'n Node<'a>,
    pub value: &'n Node<'a>,
}

impl Pair<'_, '_> {
    /// Whether its key is this one, whatever the letter case.
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

pub struct Map<'n, 'a> {
    pub node: &'n Node<'a>,
    pub pairs: Vec<Pair<'n, 'a>>,
}

impl<'n, 'a> Map<'n, 'a> {
    /// A key's value, whatever the key's letter case, unless it is null.
    pub fn get(&self, name: &str) -> Option<&'n Node<'a>> {
        let pair = self.pairs.iter().find(|pair| pair.is(name));
        pair.map(|pair| pair.value).filter(|value| !value.is_null())
    }

    pub fn require(&self, name: &str) -> Result<&'n Node<'a>> {
        self.get(name).ok_or_else(|| self.node.error(format!("`{name}` is missing here")))
    }

    /// Reads a key's value, if it has one.
    pub fn read<T>(&self, name: &str, read: impl FnOnce(&'n Node<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(name).map(read).transpose()
    }

    /// Refuses any other key, since a misspelt one would be passed over in silence.
    pub fn only(self, known: &[&str]) -> Result<Self> {
        match self.pairs.iter().find(|pair| !known.iter().any(|name| pair.is(name))) {
            Some(Pair { name, key, .. }) => {
                Err(key.error(format!("`{name}` means nothing here; {}", words::suggest(name, known.iter().copied()))))
            }
            None => Ok(self),
        }
    }

    /// Refuses a file of a later release, whose `version` is past 1.
    pub fn require_version_1(&self) -> Result<()> {
        self.read("version", Node::require_version_1).map(drop)
    }
}

/// A text as a YAML scalar that any reader takes for that text.
pub fn quoted(text: &str) -> Cow<'_, str> {
    let is_word = text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.chars().all(|character| character.is_ascii_alphanumeric() || character == '_');
    if is_word && parse_boolean(text).is_err() && !text.eq_ignore_ascii_case("null") {
        text.into()
    } else {
        serde_json::Value::from(text).to_string().into()
    }
}
