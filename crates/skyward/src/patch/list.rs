//! Parses a patch list: the randomizer's `patches.yaml`, or a list in the same format.

use roomwright_core::{Finding, Result, Severity, Source, Span, words};

use super::{condition::OnlyIf, problem::DOUBTFUL};
use crate::{
    file::{
        archive, text,
        yaml::{self, YamlMap, YamlNode, YamlPair},
    },
    model::{Actors, Flag, FlagSpace, Layer, NO_SERIAL, Section, Tag, literals},
};

const COMMON_KEYS: [&str; 3] = ["name", "type", "onlyif"];
/// Each type of operation with its specific keys, in the order in which the types run.
const TYPES: &[(&str, &[&str])] = &[
    ("layeroverride", &["override"]),
    ("pathadd", &["room", "pnts"]),
    // The randomizer's list has `id` and `index` here too, and the randomizer ignores them.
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
/// A longer comment is not used as a flag's name.
const LONGEST_COMMENT: usize = 256;
/// What a `combo`'s numbers stand for.
const DIRECTIONS: [&str; 4] = ["up", "left", "down", "right"];

/// A list of edits to stages.
#[derive(Debug)]
pub struct PatchList {
    pub(crate) source: Source,
    pub(super) operations: Vec<PatchOperation>,
    pub(crate) start_flags: Vec<StartFlag>,
    /// The keys of `global`. They are about data outside the stage files.
    pub(super) global_keys: Vec<(String, Span)>,
    /// The first key or value in a letter case that the randomizer does not accept, and its correct spelling.
    wrong_case: Option<(Span, String)>,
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
pub(super) struct PatchOperation {
    pub stage: String,
    pub name: String,
    pub span: Span,
    /// The index of the operation's type in [`TYPES`].
    pub rank: usize,
    pub room: Option<u8>,
    pub layer: Layer,
    pub condition: Option<OnlyIf>,
    pub action: PatchAction,
}

impl PatchOperation {
    pub fn type_name(&self) -> &'static str {
        TYPES[self.rank].0
    }
}

#[derive(Debug)]
pub(super) enum PatchAction {
    AddPath(Section),
    Add(NewEntry),
    Patch { target: EntrySelector, values: Vec<FieldText> },
    Move { target: EntrySelector, to: Layer, serial: SerialChoice },
    Delete(EntrySelector),
    AddName(Vec<u8>),
    SetSection(Section),
    DeleteSection(Tag),
    Resource { name: String, layer: u8, add: bool },
}

#[derive(Debug)]
pub(super) struct NewEntry {
    pub tag: Tag,
    pub values: Vec<FieldText>,
    pub serial: SerialChoice,
    pub index: Option<usize>,
}

#[derive(Debug)]
pub(super) struct FieldText {
    pub field: String,
    pub text: String,
}

#[derive(Debug)]
pub(super) struct EntrySelector {
    pub tag: Tag,
    pub by: SelectBy,
    pub expected: Vec<FieldText>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum SelectBy {
    Id(u16),
    Index(usize),
}

/// How an added or moved object gets its serial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SerialChoice {
    /// From the randomizer's counter.
    Next,
    Unused,
    Given(u16),
}

impl PatchList {
    /// Parses a list. An unknown key or operation type is an error.
    pub fn read(source: &Source) -> Result<Self> {
        let root = yaml::parse(source)?;
        let mut list = Self {
            source: source.clone(),
            operations: Vec::new(),
            start_flags: Vec::new(),
            global_keys: Vec::new(),
            wrong_case: None,
        };
        let stages = root.map()?;
        stages.read("global", |global| list.read_global(&global.map()?))?;
        for stage in stages.pairs.iter().filter(|pair| !pair.is("global")) {
            for node in stage.value.list()? {
                let keys = node.map()?;
                list.wrong_case = list.wrong_case.or_else(|| wrong_case(&keys));
                list.operations.push(operation(stage.name, keys)?);
            }
        }
        Ok(list)
    }

    /// Notes on what Roomwright accepts in this list but the randomizer would not.
    pub fn check(&self) -> Vec<Finding> {
        let encoding = self.source.is_utf16().then(|| {
            let finding = DOUBTFUL.in_file(self.source.path(), "the randomizer cannot read UTF-16");
            finding.remedy("to use the list with the randomizer, save it as UTF-8")
        });
        let letter_case = self.wrong_case.iter().map(|(span, usual)| {
            let finding =
                DOUBTFUL.at(&self.source, span.clone(), format!("the randomizer reads this only as `{usual}`"));
            finding.remedy("to use the list with the randomizer, fix the letter case here and in later operations")
        });
        encoding.into_iter().chain(letter_case).map(|finding| finding.severity(Severity::Note)).collect()
    }

    fn read_global(&mut self, global: &YamlMap) -> Result<()> {
        global.require_version_1()?;
        for YamlPair { name, key, value } in global.pairs.iter().filter(|pair| !pair.is("version")) {
            self.global_keys.push((name.to_string(), key.span.clone()));
            match name.to_lowercase().as_str() {
                "startstoryflags" => self.read_start_flags(value, FlagSpace::Story, None)?,
                "startitems" => self.read_start_flags(value, FlagSpace::Item, None)?,
                "startsceneflags" => {
                    for place in value.map()?.pairs {
                        self.read_start_flags(place.value, FlagSpace::Scene, Some(place.name))?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn read_start_flags(&mut self, flags: &YamlNode, space: FlagSpace, place: Option<&str>) -> Result<()> {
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
                flag: number.locate(Flag::parse_in(space, number.number_text()?))?,
                comment: comment.map_or("", |(_, comment)| comment.trim()).into(),
                span: number.span.clone(),
            });
        }
        Ok(())
    }
}

fn wrong_case(operation: &YamlMap) -> Option<(Span, String)> {
    let keys = operation.pairs.iter().map(|pair| (pair.key, pair.name.to_lowercase()));
    let value =
        |key, spell: fn(&str) -> String| operation.get(key).and_then(|node| Some((node, spell(node.text().ok()?))));
    let tag = value("objtype", str::to_uppercase).filter(|(_, tag)| tag.parse::<Tag>().is_ok());
    let mut words = keys.chain(value("type", str::to_lowercase)).chain(tag);
    words
        .find(|(node, usual)| node.text().is_ok_and(|own| own != usual))
        .map(|(node, usual)| (node.span.clone(), usual))
}

fn operation(stage: &str, keys: YamlMap) -> Result<PatchOperation> {
    let kind = keys.require("type")?;
    let rank = TYPES.iter().position(|(name, _)| kind.text().is_ok_and(|own| own.eq_ignore_ascii_case(name)));
    let rank = rank.ok_or_else(|| {
        let name = kind.text().unwrap_or_default();
        kind.error(format!("there is no operation `{name}`; {}", words::suggest(name, TYPES.iter().map(|own| own.0))))
    })?;
    let keys = keys.only(&[&COMMON_KEYS, TYPES[rank].1].concat())?;
    Ok(PatchOperation {
        stage: stage.into(),
        name: keys.read("name", YamlNode::text)?.unwrap_or_default().into(),
        span: keys.pairs[0].key.span.start..keys.pairs[0].value.span.end,
        rank,
        room: keys.read("room", YamlNode::integer)?,
        layer: keys.read("layer", YamlNode::parsed)?.unwrap_or(Layer::Root),
        condition: keys.read("onlyif", |node| node.locate(OnlyIf::parse(node.text()?)))?,
        action: action(TYPES[rank].0, &keys)?,
    })
}

fn action(kind: &str, keys: &YamlMap) -> Result<PatchAction> {
    let none = Actors::default();
    let serial = || {
        let serial = keys.read("serial", |node| match node.text()? {
            word if word.eq_ignore_ascii_case("unused") => Ok(SerialChoice::Unused),
            _ if node.integer::<u16>()? > NO_SERIAL => Err(node.error(format!("a serial is at most {NO_SERIAL}"))),
            _ => node.integer().map(SerialChoice::Given),
        });
        serial.map(|serial| serial.unwrap_or(SerialChoice::Next))
    };
    Ok(match kind {
        "layeroverride" => PatchAction::SetSection(text::section_of(Tag::LYSE, keys.require("override")?, &none)?),
        "pathadd" => PatchAction::AddPath(text::section_of(Tag::PNT, keys.require("pnts")?, &none)?),
        "objadd" => {
            let (tag, object) = (entry_tag(keys)?, keys.require("object")?);
            if tag.holds_objects() {
                keys.require("layer").and(object.map()?.require("name"))?;
            }
            let mut values = values(object)?;
            values.retain(|value| !value.field.eq_ignore_ascii_case("index"));
            let index = object.map()?.read("index", YamlNode::integer)?;
            PatchAction::Add(NewEntry { tag, values, serial: serial()?, index })
        }
        "objpatch" => PatchAction::Patch { target: target(keys)?, values: values(keys.require("object")?)? },
        "objmove" if !entry_tag(keys)?.holds_objects() => {
            return Err(keys.require("objtype")?.error("only objects can be moved"));
        }
        "objmove" => {
            PatchAction::Move { target: target(keys)?, to: keys.require("destlayer")?.parsed()?, serial: serial()? }
        }
        "objdelete" => PatchAction::Delete(target(keys)?),
        "objnadd" => PatchAction::AddName(keys.node.locate(literals::encode(keys.require("objn")?.text()?))?.into()),
        "sectionset" | "sectiondelete" => {
            let tag = keys.require("objtype")?;
            match tag.parsed().or_else(|_| text::exact_tag(tag))? {
                Tag::LAY => return Err(tag.error("the LAY section cannot be replaced or deleted")),
                own if kind == "sectiondelete" => PatchAction::DeleteSection(own),
                own if own.holds_objects() => return Err(tag.error("objects are added with `objadd`")),
                _ => PatchAction::SetSection(text::section(tag, keys.require("entries")?, &none)?),
            }
        }
        _ => {
            let (add, name) = (kind == "oarcadd", keys.require("oarc")?);
            let layer = keys.require(if add { "destlayer" } else { "layer" })?;
            let number = layer.parsed::<Layer>()?.number().ok_or_else(|| layer.error("expected a layer number"))?;
            if name.text()?.contains(['/', '\\', ':', '\0'])
                || name.text()?.len() + ".arc".len() > archive::MAX_NAME_BYTES
            {
                return Err(name.error("invalid resource name"));
            }
            PatchAction::Resource { name: name.text()?.into(), layer: number, add }
        }
    })
}

fn entry_tag(keys: &YamlMap) -> Result<Tag> {
    let node = keys.require("objtype")?;
    let tag: Tag = node.parsed()?;
    tag.entry_size()
        .map(|_| tag)
        .ok_or_else(|| node.error(format!("{tag} has no entries with fields; use `sectionset`")))
}

fn target(keys: &YamlMap) -> Result<EntrySelector> {
    let by = match (keys.read("id", YamlNode::integer)?, keys.read("index", YamlNode::integer)?) {
        (Some(id), _) => SelectBy::Id(id),
        (_, Some(index)) => SelectBy::Index(index),
        _ => return Err(keys.node.error("`id` or `index` is missing here")),
    };
    let expected = keys.read("expect", |node| match node.is_map() {
        true => values(node),
        false => Ok(vec![FieldText { field: "name".into(), text: node.text()?.into() }]),
    })?;
    Ok(EntrySelector { tag: entry_tag(keys)?, by, expected: expected.unwrap_or_default() })
}

fn values(object: &YamlNode) -> Result<Vec<FieldText>> {
    let mut values = Vec::new();
    for pair @ YamlPair { name, value, .. } in object.map()?.pairs {
        if pair.is("combo") && value.is_list() {
            for (step, node) in (1..).zip(value.list()?) {
                let direction =
                    DIRECTIONS.get(node.integer::<usize>()?).ok_or_else(|| node.error("a direction is 0 to 3"))?;
                values.push(FieldText { field: format!("combo{step}"), text: direction.to_string() });
            }
        } else {
            let is_bytes = pair.is("name") || pair.is("dummy") || name.to_lowercase().starts_with("unk");
            let text = if is_bytes { value.text()? } else { value.number_text()? };
            values.push(FieldText { field: name.into(), text: text.into() });
        }
    }
    Ok(values)
}
