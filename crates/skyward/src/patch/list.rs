//! Reads a patch list: the randomizer's `patches.yaml`, or one in its form.

use roomwright_core::{Error, Finding, Result, Severity, Source, Span, UNREADABLE, words};

use super::{DOUBTFUL, condition::Condition};
use crate::{
    Actors, NO_SERIAL, archive,
    bzs::{Layer, Section, Tag},
    flags::{Flag, Space},
    spelling, text,
    yaml::{self, Map, Node, Pair},
};

const COMMON_KEYS: [&str; 3] = ["name", "type", "onlyif"];
/// Each type of operation with its own keys, in the order in which the types run.
const TYPES: &[(&str, &[&str])] = &[
    ("layeroverride", &["override"]),
    ("pathadd", &["room", "pnts"]),
    // The randomizer's list has `id` and `index` here too, and its own routine ignores them.
    ("objadd", &["room", "layer", "objtype", "object", "serial", "id", "index"]),
    ("objpatch", &["room", "layer", "objtype", "id", "index", "expect", "object"]),
    ("objmove", &["room", "layer", "objtype", "id", "index", "expect", "destlayer", "serial"]),
    ("objdelete", &["room", "layer", "objtype", "id", "index", "expect"]),
    ("objnadd", &["room", "layer", "objn"]),
    ("sectionset", &["room", "layer", "objtype", "entries"]),
    ("sectiondelete", &["room", "layer", "objtype"]),
    ("oarcdelete", &["oarc", "layer"]),
    ("oarcadd", &["oarc", "destlayer"]),
];
/// A longer rest of a line is no flag's name.
const LONGEST_COMMENT: usize = 256;
/// What a `combo`'s numbers stand for.
const DIRECTIONS: [&str; 4] = ["up", "left", "down", "right"];

/// A list of edits to stages.
#[derive(Debug)]
pub struct PatchList {
    pub(crate) source: Source,
    pub(super) operations: Vec<Operation>,
    pub(crate) start_flags: Vec<StartFlag>,
    /// The keys of `global` that ask for something, which is never in a stage file.
    pub(super) global_keys: Vec<(String, Span)>,
    /// The first word of an operation in another letter case than the randomizer reads, and the right one.
    misspelt: Option<(Span, String)>,
}

/// A flag or item that a new game starts with.
#[derive(Debug)]
pub(crate) struct StartFlag {
    pub place: Option<String>,
    pub flag: Flag,
    pub comment: String,
    pub span: Span,
}

#[derive(Debug)]
pub(super) struct Operation {
    pub stage: String,
    pub name: String,
    pub span: Span,
    /// Its index in [`TYPES`].
    pub rank: usize,
    pub room: Option<u8>,
    pub layer: Layer,
    pub condition: Option<Condition>,
    pub action: Action,
}

impl Operation {
    pub fn type_name(&self) -> &'static str {
        TYPES[self.rank].0
    }
}

#[derive(Debug)]
pub(super) enum Action {
    AddPath(Section),
    Add { tag: Tag, values: Vec<Value>, serial: Serial, index: Option<usize> },
    Patch { target: Target, values: Vec<Value> },
    Move { target: Target, to: Layer, serial: Serial },
    Delete(Target),
    AddName(Vec<u8>),
    SetSection(Section),
    DeleteSection(Tag),
    Resource { name: String, layer: u8, add: bool },
}

#[derive(Clone, Debug)]
pub(super) struct Value {
    pub field: String,
    pub text: String,
}

#[derive(Debug)]
pub(super) struct Target {
    pub tag: Tag,
    pub by: Selector,
    pub expected: Vec<Value>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Selector {
    Id(u16),
    Index(usize),
}

/// How an added or moved object gets its serial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Serial {
    /// From the randomizer's counter.
    Next,
    Unused,
    Given(u16),
}

impl PatchList {
    /// Reads a list. A key or a type that means nothing is an error.
    pub fn read(source: &Source) -> Result<Self> {
        let root = yaml::parse(source)?;
        let mut list = Self {
            source: source.clone(),
            operations: Vec::new(),
            start_flags: Vec::new(),
            global_keys: Vec::new(),
            misspelt: None,
        };
        let stages = root.map()?;
        stages.read("global", |global| list.read_global(&global.map()?))?;
        for stage in stages.pairs.iter().filter(|pair| !pair.is("global")) {
            for node in stage.value.list()? {
                let keys = node.map()?;
                list.misspelt = list.misspelt.or_else(|| misspelt(&keys));
                list.operations.push(operation(stage.name, keys)?);
            }
        }
        Ok(list)
    }

    /// A note on each form that is read here, and that the randomizer itself would not read.
    pub fn check(&self) -> Vec<Finding> {
        let encoding = self.source.is_utf16().then(|| {
            let finding = DOUBTFUL.in_file(self.source.path(), "the randomizer cannot read UTF-16");
            finding.remedy("for it, save the list as UTF-8")
        });
        let letter_case = self.misspelt.iter().map(|(span, usual)| {
            let finding =
                DOUBTFUL.at(&self.source, span.clone(), format!("the randomizer reads this only as `{usual}`"));
            finding.remedy("for it, mend the letter case here and in later operations")
        });
        encoding.into_iter().chain(letter_case).map(|finding| finding.severity(Severity::Note)).collect()
    }

    pub(crate) fn error_at(&self, span: &Span, message: String) -> Error {
        UNREADABLE.at(&self.source, span.clone(), message).into()
    }

    fn read_global(&mut self, global: &Map) -> Result<()> {
        global.require_version_1()?;
        for Pair { name, key, value } in global.pairs.iter().filter(|pair| !pair.is("version")) {
            self.global_keys.push((name.to_string(), key.span.clone()));
            match name.to_lowercase().as_str() {
                "startstoryflags" => self.read_start_flags(value, Space::Story, None)?,
                "startitems" => self.read_start_flags(value, Space::Item, None)?,
                "startsceneflags" => {
                    for place in value.map()?.pairs {
                        self.read_start_flags(place.value, Space::Scene, Some(place.name))?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn read_start_flags(&mut self, flags: &Node, space: Space, place: Option<&str>) -> Result<()> {
        for item in flags.list()? {
            let keys = item.is_map().then(|| item.map()).transpose()?;
            let number = keys
                .map_or(Ok(item), |keys| keys.get("storyflag").or(keys.get("item")).map_or(keys.require("flag"), Ok))?;
            // The list says what a flag is for only in the comment after it.
            let line = self.source.line_span(self.source.line_of(number.span.start));
            let rest = self.source.text().get(number.span.end..line.end).filter(|rest| rest.len() <= LONGEST_COMMENT);
            let comment = rest.and_then(|rest| rest.split_once('#'));
            self.start_flags.push(StartFlag {
                place: place.map(String::from),
                flag: number.blame(Flag::parse_in(space, number.number_text()?))?,
                comment: comment.map_or("", |(_, comment)| comment.trim()).into(),
                span: number.span.clone(),
            });
        }
        Ok(())
    }
}

fn misspelt(operation: &Map) -> Option<(Span, String)> {
    let keys = operation.pairs.iter().map(|pair| (pair.key, pair.name.to_lowercase()));
    let value =
        |key, spell: fn(&str) -> String| operation.get(key).and_then(|node| Some((node, spell(node.text().ok()?))));
    let tag = value("objtype", str::to_uppercase).filter(|(_, tag)| tag.parse::<Tag>().is_ok());
    let mut words = keys.chain(value("type", str::to_lowercase)).chain(tag);
    words
        .find(|(node, usual)| node.text().is_ok_and(|own| own != usual))
        .map(|(node, usual)| (node.span.clone(), usual))
}

fn operation(stage: &str, keys: Map) -> Result<Operation> {
    let kind = keys.require("type")?;
    let rank = TYPES.iter().position(|(name, _)| kind.text().is_ok_and(|own| own.eq_ignore_ascii_case(name)));
    let rank = rank.ok_or_else(|| {
        let name = kind.text().unwrap_or_default();
        kind.error(format!("there is no operation `{name}`; {}", words::suggest(name, TYPES.iter().map(|own| own.0))))
    })?;
    let keys = keys.only(&[&COMMON_KEYS, TYPES[rank].1].concat())?;
    Ok(Operation {
        stage: stage.into(),
        name: keys.read("name", Node::text)?.unwrap_or_default().into(),
        span: keys.pairs[0].key.span.start..keys.pairs[0].value.span.end,
        rank,
        room: keys.read("room", Node::integer)?,
        layer: keys.read("layer", Node::parsed)?.unwrap_or(Layer::Root),
        condition: keys.read("onlyif", |node| node.blame(Condition::parse(node.text()?)))?,
        action: action(TYPES[rank].0, &keys)?,
    })
}

fn action(kind: &str, keys: &Map) -> Result<Action> {
    let none = Actors::default();
    let serial = || {
        let serial = keys.read("serial", |node| match node.text()? {
            word if word.eq_ignore_ascii_case("unused") => Ok(Serial::Unused),
            _ if node.integer::<u16>()? > NO_SERIAL => Err(node.error(format!("a serial is at most {NO_SERIAL}"))),
            _ => node.integer().map(Serial::Given),
        });
        serial.map(|serial| serial.unwrap_or(Serial::Next))
    };
    Ok(match kind {
        "layeroverride" => Action::SetSection(text::section_of(Tag::LYSE, keys.require("override")?, &none)?),
        "pathadd" => Action::AddPath(text::section_of(Tag::PNT, keys.require("pnts")?, &none)?),
        "objadd" => {
            let (tag, object) = (entry_tag(keys)?, keys.require("object")?);
            if tag.holds_objects() {
                keys.require("layer").and(object.map()?.require("name"))?;
            }
            let mut values = values(object)?;
            values.retain(|value| !value.field.eq_ignore_ascii_case("index"));
            Action::Add { tag, values, serial: serial()?, index: object.map()?.read("index", Node::integer)? }
        }
        "objpatch" => Action::Patch { target: target(keys)?, values: values(keys.require("object")?)? },
        "objmove" if !entry_tag(keys)?.holds_objects() => {
            return Err(keys.require("objtype")?.error("only objects can be moved"));
        }
        "objmove" => {
            Action::Move { target: target(keys)?, to: keys.require("destlayer")?.parsed()?, serial: serial()? }
        }
        "objdelete" => Action::Delete(target(keys)?),
        "objnadd" => Action::AddName(keys.node.blame(spelling::encode(keys.require("objn")?.text()?))?.into()),
        "sectionset" | "sectiondelete" => {
            let tag = keys.require("objtype")?;
            match tag.parsed().or_else(|_| text::exact_tag(tag))? {
                Tag::LAY => return Err(tag.error("the layers must stay")),
                own if kind == "sectiondelete" => Action::DeleteSection(own),
                own if own.holds_objects() => return Err(tag.error("objects are added with `objadd`")),
                _ => Action::SetSection(text::section(tag, keys.require("entries")?, &none)?),
            }
        }
        _ => {
            let (add, name) = (kind == "oarcadd", keys.require("oarc")?);
            let layer = keys.require(if add { "destlayer" } else { "layer" })?;
            let number =
                layer.parsed::<Layer>()?.number().ok_or_else(|| layer.error("a layer's number is needed here"))?;
            if name.text()?.contains(['/', '\\', ':', '\0'])
                || name.text()?.len() + ".arc".len() > archive::MAX_NAME_BYTES
            {
                return Err(name.error("this is no name of a resource"));
            }
            Action::Resource { name: name.text()?.into(), layer: number, add }
        }
    })
}

fn entry_tag(keys: &Map) -> Result<Tag> {
    let node = keys.require("objtype")?;
    let tag: Tag = node.parsed()?;
    tag.entry_size()
        .map(|_| tag)
        .ok_or_else(|| node.error(format!("{tag} has no entries with fields; use `sectionset`")))
}

fn target(keys: &Map) -> Result<Target> {
    let by = match (keys.read("id", Node::integer)?, keys.read("index", Node::integer)?) {
        (Some(id), _) => Selector::Id(id),
        (_, Some(index)) => Selector::Index(index),
        _ => return Err(keys.node.error("`id` or `index` is missing here")),
    };
    let expected = keys.read("expect", |node| match node.is_map() {
        true => values(node),
        false => Ok(vec![Value { field: "name".into(), text: node.text()?.into() }]),
    })?;
    Ok(Target { tag: entry_tag(keys)?, by, expected: expected.unwrap_or_default() })
}

fn values(object: &Node) -> Result<Vec<Value>> {
    let mut values = Vec::new();
    for pair @ Pair { name, value, .. } in object.map()?.pairs {
        if pair.is("combo") && value.is_list() {
            for (step, node) in (1..).zip(value.list()?) {
                let direction =
                    DIRECTIONS.get(node.integer::<usize>()?).ok_or_else(|| node.error("a direction is 0 to 3"))?;
                values.push(Value { field: format!("combo{step}"), text: direction.to_string() });
            }
        } else {
            let is_bytes = pair.is("name") || pair.is("dummy") || name.to_lowercase().starts_with("unk");
            values.push(Value {
                field: name.into(),
                text: if is_bytes { value.text()? } else { value.number_text()? }.into(),
            });
        }
    }
    Ok(values)
}
