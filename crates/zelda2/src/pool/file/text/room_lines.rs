//! From a block's statements to its room.

use std::collections::HashMap;

use roomwright_core::{Source, Span, json, words};
use serde_json::Value;

use super::{
    MAX_PROBLEMS, Parsed, TextForm,
    lines::{BlockKind, Statement, split_quoted},
};
use crate::{
    game::EnemyTable,
    pool::{
        file::{RoomRecord, field_named},
        model::{ATTRIBUTES, Room, RoomElement, RoomField, catalogue, flag},
    },
};

/// The most text that holds for one room: its own lines, and those that it takes from others.
const MAX_ROOM_BYTES: usize = 64 << 10;
/// How many rooms `like` may lead back through.
const MAX_LIKE_DEPTH: usize = 64;

/// What is wrong, and where.
pub type LineErrors = Vec<(Span, String)>;

/// What a line of a room says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// The attribute at this place in the table.
    Attribute(usize),
    Layout,
    Enemy,
    Unknown,
    Like,
    Mirrored,
    KeepOrder,
    Replaces,
}

const TOPICS: [(&str, Topic); 6] = [
    ("enemy", Topic::Enemy),
    ("json", Topic::Unknown),
    ("like", Topic::Like),
    ("mirrored", Topic::Mirrored),
    ("keep-order", Topic::KeepOrder),
    ("replaces", Topic::Replaces),
];

impl Statement<'_> {
    pub fn topic(&self) -> Option<Topic> {
        let word = self.word();
        let special = TOPICS.iter().find(|(own, _)| own.eq_ignore_ascii_case(word)).map(|(_, topic)| *topic);
        special
            .or_else(|| RoomElement::starts_with(word).then_some(Topic::Layout))
            .or_else(|| RoomField::position(word).filter(|&at| !ATTRIBUTES[at].word.is_empty()).map(Topic::Attribute))
    }

    /// The key and value of `json KEY VALUE`.
    pub fn unknown_key(&self) -> Result<(String, Value), String> {
        let (key, value) = match self.rest() {
            rest if rest.starts_with('"') => split_quoted(rest)?,
            rest => rest.split_once(char::is_whitespace).map_or((rest.into(), ""), |(key, value)| (key.into(), value)),
        };
        if field_named(&key).is_some() {
            return Err(format!("`{key}` is a known key; give it by its own line"));
        }
        let value = Source::new("", value);
        let value = json::parse(&value).map_err(|_| "the value is not JSON; write it like json palaceGroup 1")?;
        Ok((key, value.into()))
    }

    fn switch(&self) -> Result<bool, String> {
        if self.rest().is_empty() { Ok(true) } else { flag(self.rest()) }
    }

    fn not_understood(&self) -> String {
        if let Some(other) = RoomField::named(self.word()) {
            return format!("`{}` is not written in the text; use `room`, `exits` or `drop-page`", other.name);
        }
        let known = ATTRIBUTES.iter().map(|attribute| attribute.word).chain(TOPICS.map(|(word, _)| word));
        match words::closest(self.word(), known.chain(RoomElement::CATEGORY_WORDS).chain(["room", "defaults"])) {
            Some(closest) => format!("no line starts with `{}`; did you mean `{closest}`?", self.word()),
            None => RoomElement::parse(&self.text, EnemyTable::First).err().unwrap_or_else(|| {
                let example = catalogue(EnemyTable::First).first().map(|entry| entry.thing.line(EnemyTable::First));
                format!("this line is not understood; lines read like `{}`", example.unwrap_or_default())
            }),
        }
    }
}

/// The lines that hold for a room: its own, over those of the room that it is like, or over the defaults.
#[derive(Clone, Debug, Default)]
pub struct RoomLines<'a> {
    attributes: Vec<(usize, Statement<'a>)>,
    layout: Vec<Statement<'a>>,
    enemies: Vec<Statement<'a>>,
    unknown: serde_json::Map<String, Value>,
    mirrored: bool,
    keep_order: bool,
    /// The length of all the lines that it was made from.
    bytes: usize,
    /// How many rooms it is like.
    depth: usize,
}

impl<'a> RoomLines<'a> {
    pub fn given(&self, attribute: usize) -> Option<&Statement<'a>> {
        self.attributes.iter().find(|(own, _)| *own == attribute).map(|(_, statement)| statement)
    }

    fn add(&mut self, lines: &[Statement<'a>], slips: &mut LineErrors) {
        let mut bytes = self.bytes;
        for line in lines {
            bytes += line.text.len();
            if bytes > MAX_ROOM_BYTES {
                let message = format!("the room has more than {} KiB of lines; shorten it", MAX_ROOM_BYTES >> 10);
                return slips.push((line.span(), message));
            }
        }
        self.bytes = bytes;
        let (mut own_attributes, mut own_enemies) = (Vec::new(), Vec::new());
        let raw_enemies = RoomField::position("enemies");
        for line in lines {
            let mut read = || -> Result<(), String> {
                match line.topic().ok_or_else(|| line.not_understood())? {
                    Topic::Attribute(attribute) if own_attributes.contains(&attribute) => {
                        return Err(format!("`{}` is given twice; keep one line", line.word()));
                    }
                    Topic::Attribute(attribute) => {
                        own_attributes.push(attribute);
                        self.attributes.retain(|(own, _)| *own != attribute);
                        self.attributes.push((attribute, line.clone()));
                    }
                    Topic::Layout => self.layout.push(line.clone()),
                    Topic::Enemy => own_enemies.push(line.clone()),
                    Topic::Unknown => self.unknown.extend([line.unknown_key()?]),
                    Topic::Mirrored => self.mirrored ^= line.switch()?,
                    Topic::KeepOrder => self.keep_order = line.switch()?,
                    Topic::Replaces => drop(line.origin().transpose()?),
                    Topic::Like => {}
                }
                Ok(())
            };
            slips.extend(read().err().map(|message| (line.span(), message)));
            if slips.len() >= MAX_PROBLEMS {
                break;
            }
        }
        let has_raw_enemies = own_attributes.iter().any(|&own| Some(own) == raw_enemies);
        if has_raw_enemies || !own_enemies.is_empty() {
            self.enemies = own_enemies;
            self.attributes.retain(|(own, _)| has_raw_enemies || Some(*own) != raw_enemies);
        }
    }

    /// Drops what is faulty, so that the rooms which start from this draft do not report it again.
    fn forget(&mut self, slips: &LineErrors) {
        if !slips.is_empty() {
            self.attributes.retain(|(_, line)| slips.iter().all(|(span, _)| *span != line.span()));
            (self.layout, self.enemies) = Default::default();
        }
    }

    /// Sets an attribute from its line, or works it out.
    pub fn apply(&self, index: usize, room: &mut Room) -> Result<(), (Span, String)> {
        let attribute = &ATTRIBUTES[index];
        let Some(line) = self.given(index) else {
            attribute.work_out.into_iter().for_each(|work_out| work_out(room));
            return Ok(());
        };
        let is_switch = line.rest().is_empty() && attribute.get(room).is_boolean();
        let set = line.value().and_then(|value| attribute.set(room, if is_switch { "yes" } else { &value }));
        set.map_err(|message| (line.span(), message))
    }

    fn finish(&self, name: String, head: Span, slips: &mut LineErrors) -> RoomRecord {
        let mut room = Room::blank(name);
        for (index, attribute) in ATTRIBUTES.iter().enumerate() {
            // The palace, which comes before these two, gives things their meaning.
            match attribute.name {
                "sideviewData" => self.place(&self.layout, index, &mut room, &head, slips),
                "enemies" => self.place(&self.enemies, index, &mut room, &head, slips),
                _ => {}
            }
            slips.extend(self.apply(index, &mut room).err());
        }
        if self.mirrored {
            match room.mirrored_as_authored() {
                Ok(mirrored) => room = mirrored,
                Err(error) => slips.push((head, format!("the room cannot be mirrored: {error}"))),
            }
        }
        RoomRecord { room, unknown: self.unknown.clone() }
    }

    fn place(&self, lines: &[Statement<'a>], raw: usize, room: &mut Room, head: &Span, slips: &mut LineErrors) {
        let Some(first) = lines.first() else { return };
        if let Some(raw) = self.given(raw) {
            return slips
                .push((first.span(), format!("the room also has a `{}` line; keep that or these", raw.word())));
        }
        let mut things = Vec::with_capacity(lines.len());
        for line in lines {
            match RoomElement::parse(&line.text, room.enemy_table()).and_then(|thing| thing.pieces(room.is_great())) {
                Ok(pieces) => things.extend(pieces),
                Err(message) => slips.push((line.span(), message)),
            }
            // No more could be stored, whatever they are.
            if things.len() > usize::from(u8::MAX) {
                break;
            }
        }
        let stored =
            if first.is("enemy") { room.set_enemies(&things) } else { room.set_layout(&things, !self.keep_order) };
        slips.extend(stored.err().map(|cause| (head.clone(), cause + "; use fewer things")));
    }
}

/// What the blocks so far leave for those that follow.
pub struct Context<'a> {
    pub defaults: RoomLines<'a>,
    form: &'a TextForm,
    /// The rooms that others are like, by their blocks, each with its name.
    models: HashMap<usize, (String, RoomLines<'a>)>,
}

impl<'a> Context<'a> {
    pub fn new(form: &'a TextForm) -> Self {
        Self { defaults: RoomLines::default(), form, models: HashMap::new() }
    }

    /// The draft that a block's `like` line starts it from.
    fn model(&self, at: usize, like: &Statement<'_>) -> Result<RoomLines<'a>, String> {
        let name = like.value()?;
        match self.form.kin[at].model.and_then(|model| self.models.get(&model)).filter(|(own, _)| *own == name) {
            None => Err(format!("no room above is called `{name}`; name an earlier room")),
            Some((_, RoomLines { depth: MAX_LIKE_DEPTH, .. })) => {
                Err(format!("`like` leads back through more than {MAX_LIKE_DEPTH} rooms; name one nearer the first"))
            }
            Some((_, model)) => Ok(RoomLines { depth: model.depth + 1, ..model.clone() }),
        }
    }

    fn draft(&self, at: usize, lines: &[Statement<'a>], slips: &mut LineErrors) -> RoomLines<'a> {
        let mut likes = lines.iter().filter(|line| line.is("like"));
        let model = likes
            .next()
            .and_then(|like| self.model(at, like).map_err(|message| slips.push((like.span(), message))).ok());
        slips.extend(likes.map(|line| (line.span(), "`like` is given twice; keep one line".into())));
        let mut draft = model.unwrap_or_else(|| self.defaults.clone());
        draft.add(lines, slips);
        draft
    }

    /// The room that these lines give in place of a block; the head comes first.
    pub fn room(&self, at: usize, block: &[Statement<'a>]) -> (RoomLines<'a>, Parsed, LineErrors) {
        let (head, mut slips) = (&block[0], LineErrors::new());
        let (name, pattern) =
            head.room_head().map_err(|message| slips.push((head.span(), message))).unwrap_or_default();
        let draft = self.draft(at, &block[1..], &mut slips);
        let entry = draft.finish(name, head.span(), &mut slips);
        slips.sort_by_key(|(span, _)| span.start);
        (draft, Parsed { entry, pattern }, slips)
    }

    /// Reads these lines as a block. The blocks that it draws on must have been read.
    pub fn take(&mut self, at: usize, block: &[Statement<'a>]) -> Result<Option<Parsed>, LineErrors> {
        let mut slips = LineErrors::new();
        let parsed = match self.form.blocks[at].kind {
            BlockKind::File => None,
            BlockKind::Defaults => {
                self.defaults = RoomLines::default();
                let (fields, others): (Vec<_>, Vec<_>) =
                    block[1..].iter().cloned().partition(|line| match line.topic() {
                        Some(Topic::Attribute(index)) => !["sideviewData", "enemies"].contains(&ATTRIBUTES[index].name),
                        other => other.is_none(),
                    });
                slips.extend(
                    others
                        .iter()
                        .map(|line| (line.span(), "this cannot be a default; put it in a room, and use `like`".into())),
                );
                let mut defaults = self.draft(at, &fields, &mut slips);
                defaults.finish(String::new(), block[0].span(), &mut slips);
                defaults.forget(&slips);
                self.defaults = defaults;
                None
            }
            BlockKind::Room => {
                let (mut draft, parsed, own_slips) = self.room(at, block);
                slips = own_slips;
                if !self.form.kin[at].copies.is_empty() {
                    draft.forget(&slips);
                    self.models.insert(at, (parsed.entry.room.name.clone(), draft));
                }
                Some(parsed)
            }
        };
        if slips.is_empty() { Ok(parsed) } else { Err(slips) }
    }
}
