//! How a pool's JSON was laid out: what an export needs, besides the rooms, to build back to the same bytes.

use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
};

use roomwright_core::{Result, Source, Span, json};
use serde::{Deserialize, Serialize};

use super::{MAGIC, ParsedRoom};
use crate::pool::file::{Pool, RoomRecord, Spacing, limits::MAX_RECORD_BYTES};

const FILE: &str = "json-file";
const RECORD: &str = "json-record";
/// The first words of its lines.
pub const WORDS: [&str; 2] = [FILE, RECORD];

/// What surrounds the records.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Frame {
    /// The byte order mark, in hexadecimal.
    mark: String,
    start: String,
    between: String,
    end: String,
}

impl Default for Frame {
    fn default() -> Self {
        Self { mark: String::new(), start: "[\n  ".into(), between: ",\n  ".into(), end: "\n]\n".into() }
    }
}

/// How one or more records are laid out.
#[derive(Debug, Serialize, Deserialize)]
struct RecordTemplate {
    /// What stands between the record before and this one, if that is unusual.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    before: Option<String>,
    record: String,
}

#[derive(Debug, Default)]
pub struct JsonLayout {
    frame: Frame,
    /// Named by their content, so that a room pasted from another text cannot take the wrong one.
    templates: BTreeMap<String, RecordTemplate>,
}

fn gap_before(pool: &Pool, index: usize) -> &str {
    &pool.source().text()[pool.record_span(index - 1).span.end..pool.record_span(index).span.start]
}

/// Whether a text is a JSON list of this many values.
fn is_list_of(count: usize, text: String) -> bool {
    let source = Source::new("", text);
    json::parse(&source).is_ok_and(|root| root.as_array().is_some_and(|list| list.elements.len() == count))
}

/// Whether a text is an object with a key, and nothing more.
fn is_record(text: &str) -> bool {
    let is_whole =
        |object: &json::ast::Object<'_>| json::span(object) == (0..text.len()) && !object.properties.is_empty();
    text.len() <= MAX_RECORD_BYTES
        && json::parse(&Source::new("", text)).is_ok_and(|root| root.as_object().is_some_and(is_whole))
}

impl JsonLayout {
    /// The frame of a pool; [`add_template`](Self::add_template) adds its templates.
    pub fn of(pool: &Pool) -> Result<Self> {
        let (source, count) = (pool.source(), pool.rooms().len());
        let Span { start, end } = pool.inside()?;
        let mut gaps = HashMap::<&str, usize>::new();
        (1..count).for_each(|index| *gaps.entry(gap_before(pool, index)).or_default() += 1);
        let plain = gaps.into_iter().filter(|(gap, _)| gap.trim() == ",").max_by_key(|&(gap, count)| (count, gap));
        let (start, end) = (&source.text()[..start], &source.text()[end..]);
        let Spacing { newline, indent } = Spacing::after(start);
        let between = plain.map_or_else(|| format!(",{newline}{indent}"), |(gap, _)| gap.into());
        let frame = Frame { mark: hex::encode_upper(source.encode("")), start: start.into(), between, end: end.into() };
        Ok(Self { frame, templates: BTreeMap::new() })
    }

    /// The name of a room's template; `None` for a record in the usual layout.
    pub fn add_template(
        &mut self,
        pool: &Pool,
        index: usize,
        record: &RoomRecord,
        spacing: Spacing<'_>,
    ) -> Option<String> {
        let before = (index > 0).then(|| gap_before(pool, index)).filter(|gap| *gap != self.frame.between);
        if before.is_none() && pool.record_text(index) == record.to_json(spacing) {
            return None;
        }
        let template = RecordTemplate { before: before.map(str::to_owned), record: pool.template(index, record) };
        let hash = format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&serde_json::to_vec(&template).unwrap_or_default()));
        let is_free = |name: &&str| {
            self.templates
                .get(*name)
                .is_none_or(|own| (&own.before, &own.record) == (&template.before, &template.record))
        };
        let name = (6..hash.len()).map(|digits| &hash[..digits]).find(is_free).unwrap_or(&hash).to_owned();
        self.templates.insert(name.clone(), template);
        Some(name)
    }

    /// The lines at the end of a text; none for a pool in the usual layout.
    pub fn lines(&self) -> String {
        let frame = (self.frame != Frame::default()).then(|| format!("{FILE} {}\n", serde_json::json!(self.frame)));
        let templates =
            self.templates.iter().map(|(name, own)| format!("{RECORD} @{name} {}\n", serde_json::json!(own)));
        match frame.into_iter().chain(templates).collect::<String>() {
            lines if lines.is_empty() => lines,
            lines => {
                format!("\n# How the JSON was laid out. Without these lines, `build` writes the usual layout.\n{lines}")
            }
        }
    }

    pub fn read_line(&mut self, word: &str, rest: &str) -> Result<(), String> {
        let damaged = || format!("this `{word}` line is damaged; delete it, which changes only the JSON's layout");
        let separates = |gap: &str| is_list_of(2, format!("[{{}}{gap}{{}}]"));
        match word {
            FILE => {
                let is_valid = |Frame { mark, start, between, end }: &Frame| {
                    ["", "EFBBBF", "FFFE", "FEFF"].contains(&mark.as_str())
                        && separates(between)
                        && is_list_of(1, format!("{start}{{}}{end}"))
                };
                self.frame = serde_json::from_str(rest).ok().filter(is_valid).ok_or_else(damaged)?;
            }
            RECORD => {
                let (name, template) = rest.trim_start_matches('@').split_once(' ').ok_or_else(damaged)?;
                let is_valid =
                    |own: &RecordTemplate| own.before.as_deref().is_none_or(separates) && is_record(&own.record);
                self.templates
                    .insert(name.into(), serde_json::from_str(template).ok().filter(is_valid).ok_or_else(damaged)?);
            }
            _ => {
                return Err(format!(
                    "this line belongs to no room; start with `{MAGIC} 1`, and each room with room \"Its name\""
                ));
            }
        }
        Ok(())
    }

    /// Starts the JSON of a text's rooms.
    pub fn json_builder(&self) -> JsonBuilder<'_> {
        JsonBuilder {
            json_layout: self,
            spacing: Spacing::after(&self.frame.start),
            json: self.frame.start.clone(),
            rooms: 0,
        }
    }
}

/// A pool's JSON, as far as its text has been read.
pub struct JsonBuilder<'a> {
    json_layout: &'a JsonLayout,
    spacing: Spacing<'a>,
    json: String,
    rooms: usize,
}

impl JsonBuilder<'_> {
    pub fn len(&self) -> usize {
        self.json.len()
    }

    /// Appends a room, and gives the length of its record.
    pub fn add(&mut self, ParsedRoom { record, template }: &ParsedRoom) -> Result<usize> {
        let template = template.as_ref().and_then(|name| self.json_layout.templates.get(name));
        if self.rooms > 0 {
            self.json +=
                template.and_then(|template| template.before.as_ref()).unwrap_or(&self.json_layout.frame.between);
        }
        let json = match template {
            Some(template) => record.to_json_like(&Source::new("", &template.record))?,
            None => record.to_json(self.spacing),
        };
        self.json += &json;
        self.rooms += 1;
        Ok(json.len())
    }

    /// The JSON, under the path of its text.
    pub fn finish(mut self, path: &Path) -> Result<Source> {
        let Frame { mark, start, end, .. } = &self.json_layout.frame;
        // A trailing comma needs a record before it.
        self.json += if self.rooms == 0 && !is_list_of(0, format!("{start}{end}")) { "]\n" } else { end };
        let saved_as = Source::decode(path, &hex::decode(mark).unwrap_or_default())?;
        Ok(Source::decode(path, &saved_as.encode(&self.json))?)
    }
}
