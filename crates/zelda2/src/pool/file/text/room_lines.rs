//! From a block's statements to its room.

use std::collections::HashMap;

use roomwright_core::{Error, Source, Span, json, words};
use serde_json::Value;

use super::{
    MAX_PROBLEMS, ParsedRoom, TextForm,
    lines::{BlockKind, Statement, split_quoted},
};
use crate::{
    game::EnemyTable,
    pool::{
        file::{RoomRecord, key_position},
        model::{ROOM_FIELDS, Room, RoomElement, RoomField, catalogue, flag},
    },
};

/// The most text for one room, inherited lines included.
const MAX_ROOM_BYTES: usize = 64 << 10;
/// How many rooms `like` may lead back through.
const MAX_LIKE_DEPTH: usize = 64;

/// What is wrong, and where.
pub type LineErrors = Vec<(Span, String)>;

/// What a line of a room says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// The field with this index in `ROOM_FIELDS`.
    Field(usize),
    Layout,
    Enemy,
    Unknown,
    Like,
    Mirrored,
    KeepOrder,
    Replaces,
}

const LINE_WORDS: [(&str, LineKind); 6] = [
    ("enemy", LineKind::Enemy),
    ("json", LineKind::Unknown),
    ("like", LineKind::Like),
    ("mirrored", LineKind::Mirrored),
    ("keep-order", LineKind::KeepOrder),
    ("replaces", LineKind::Replaces),
];

impl Statement<'_> {
    pub fn kind(&self) -> Option<LineKind> {
        let word = self.word();
        let special = LINE_WORDS.iter().find(|(own, _)| own.eq_ignore_ascii_case(word)).map(|(_, kind)| *kind);
        special
            .or_else(|| RoomElement::starts_with(word).then_some(LineKind::Layout))
            .or_else(|| RoomField::position(word).filter(|&at| !ROOM_FIELDS[at].word.is_empty()).map(LineKind::Field))
    }

    /// The key and value of `json KEY VALUE`.
    pub fn unknown_key(&self) -> Result<(String, Value), String> {
        let (key, value) = match self.rest() {
            rest if rest.starts_with('"') => split_quoted(rest)?,
            rest => rest.split_once(char::is_whitespace).map_or((rest.into(), ""), |(key, value)| (key.into(), value)),
        };
        if key_position(&key).is_some() {
            return Err(format!("`{key}` is a known key; use its own line instead of `json`"));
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
        let known = ROOM_FIELDS.iter().map(|field| field.word).chain(LINE_WORDS.map(|(word, _)| word));
        match words::closest(self.word(), known.chain(RoomElement::CATEGORY_WORDS).chain(["room", "defaults"])) {
            Some(closest) => format!("unknown line `{}`; did you mean `{closest}`?", self.word()),
            None => RoomElement::parse(&self.text, EnemyTable::First).err().map(String::from).unwrap_or_else(|| {
                let example =
                    catalogue(EnemyTable::First).first().map(|template| template.element.line(EnemyTable::First));
                format!("invalid line; an example of a line is `{}`", example.unwrap_or_default())
            }),
        }
    }
}

/// The lines that apply to a room: its own lines, and those that it inherits by `like` or from the defaults.
#[derive(Clone, Debug, Default)]
pub struct RoomLines<'a> {
    fields: Vec<(usize, Statement<'a>)>,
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
    pub fn given(&self, field: usize) -> Option<&Statement<'a>> {
        self.fields.iter().find(|(own, _)| *own == field).map(|(_, statement)| statement)
    }

    fn add(&mut self, lines: &[Statement<'a>], errors: &mut LineErrors) {
        let mut bytes = self.bytes;
        for line in lines {
            bytes += line.text.len();
            if bytes > MAX_ROOM_BYTES {
                let message = format!("the room has more than {} KiB of lines; shorten it", MAX_ROOM_BYTES >> 10);
                return errors.push((line.span(), message));
            }
        }
        self.bytes = bytes;
        let (mut own_fields, mut own_enemies) = (Vec::new(), Vec::new());
        let raw_enemies = RoomField::position("enemies");
        for line in lines {
            let mut read = || -> Result<(), String> {
                match line.kind().ok_or_else(|| line.not_understood())? {
                    LineKind::Field(field) if own_fields.contains(&field) => {
                        return Err(format!("`{}` is given twice; keep one line", line.word()));
                    }
                    LineKind::Field(field) => {
                        own_fields.push(field);
                        self.fields.retain(|(own, _)| *own != field);
                        self.fields.push((field, line.clone()));
                    }
                    LineKind::Layout => self.layout.push(line.clone()),
                    LineKind::Enemy => own_enemies.push(line.clone()),
                    LineKind::Unknown => self.unknown.extend([line.unknown_key()?]),
                    LineKind::Mirrored => self.mirrored ^= line.switch()?,
                    LineKind::KeepOrder => self.keep_order = line.switch()?,
                    LineKind::Replaces => drop(line.origin().transpose()?),
                    LineKind::Like => {}
                }
                Ok(())
            };
            errors.extend(read().err().map(|message| (line.span(), message)));
            if errors.len() >= MAX_PROBLEMS {
                break;
            }
        }
        let has_raw_enemies = own_fields.iter().any(|&own| Some(own) == raw_enemies);
        if has_raw_enemies || !own_enemies.is_empty() {
            self.enemies = own_enemies;
            self.fields.retain(|(own, _)| has_raw_enemies || Some(*own) != raw_enemies);
        }
    }

    /// Drops invalid lines, so that rooms which inherit them do not report them again.
    fn forget(&mut self, errors: &LineErrors) {
        if !errors.is_empty() {
            self.fields.retain(|(_, line)| errors.iter().all(|(span, _)| *span != line.span()));
            (self.layout, self.enemies) = Default::default();
        }
    }

    /// Sets a field from its line, or derives it.
    pub fn apply(&self, index: usize, room: &mut Room) -> Result<(), (Span, String)> {
        let field = &ROOM_FIELDS[index];
        let Some(line) = self.given(index) else {
            field.derive.into_iter().for_each(|derive| derive(room));
            return Ok(());
        };
        let is_switch = line.rest().is_empty() && field.get(room).is_boolean();
        let set = line.value().and_then(|value| {
            let invalid = |cause| Error::invalid_value(field.word, &value, cause).to_string();
            (field.set)(room, if is_switch { "yes" } else { &value }).map_err(invalid)
        });
        set.map_err(|message| (line.span(), message))
    }

    fn finish(&self, name: String, head: Span, errors: &mut LineErrors) -> RoomRecord {
        let mut room = Room::blank(name);
        for (index, field) in ROOM_FIELDS.iter().enumerate() {
            // The palace, which comes before these two, gives elements their meaning.
            match field.name {
                "sideviewData" => self.place(&self.layout, index, &mut room, &head, errors),
                "enemies" => self.place(&self.enemies, index, &mut room, &head, errors),
                _ => {}
            }
            errors.extend(self.apply(index, &mut room).err());
        }
        if self.mirrored {
            match room.mirrored_as_authored() {
                Ok(mirrored) => room = mirrored,
                Err(error) => errors.push((head, format!("the room cannot be mirrored: {error}"))),
            }
        }
        RoomRecord { room, unknown: self.unknown.clone() }
    }

    fn place(&self, lines: &[Statement<'a>], raw: usize, room: &mut Room, head: &Span, errors: &mut LineErrors) {
        let Some(first) = lines.first() else { return };
        if let Some(raw) = self.given(raw) {
            return errors.push((
                first.span(),
                format!("the room has both a `{}` line and lines that place things; keep one of the two", raw.word()),
            ));
        }
        let mut elements = Vec::with_capacity(lines.len());
        for line in lines {
            match RoomElement::parse(&line.text, room.enemy_table())
                .map_err(String::from)
                .and_then(|element| element.pieces(room.is_great()))
            {
                Ok(pieces) => elements.extend(pieces),
                Err(message) => errors.push((line.span(), message)),
            }
            // No more could be stored, whatever they are.
            if elements.len() > usize::from(u8::MAX) {
                break;
            }
        }
        let stored =
            if first.is("enemy") { room.set_enemies(&elements) } else { room.set_layout(&elements, !self.keep_order) };
        errors.extend(stored.err().map(|cause| (head.clone(), format!("{cause}; use fewer things"))));
    }
}

/// Reads blocks in order, and keeps what later blocks inherit.
pub struct RoomReader<'a> {
    pub defaults: RoomLines<'a>,
    form: &'a TextForm,
    /// The rooms that others are like, by their blocks, each with its name.
    models: HashMap<usize, (String, RoomLines<'a>)>,
}

impl<'a> RoomReader<'a> {
    pub fn new(form: &'a TextForm) -> Self {
        Self { defaults: RoomLines::default(), form, models: HashMap::new() }
    }

    /// The lines that a block inherits through its `like` line.
    fn model(&self, at: usize, like: &Statement<'_>) -> Result<RoomLines<'a>, String> {
        let name = like.value()?;
        match self.form.inheritance[at].model.and_then(|model| self.models.get(&model)).filter(|(own, _)| *own == name)
        {
            None => Err(format!("no room above is called `{name}`; name an earlier room")),
            Some((_, RoomLines { depth: MAX_LIKE_DEPTH, .. })) => Err(format!(
                "`like` is chained through more than {MAX_LIKE_DEPTH} rooms; name a room earlier in the chain"
            )),
            Some((_, model)) => Ok(RoomLines { depth: model.depth + 1, ..model.clone() }),
        }
    }

    fn room_lines(&self, at: usize, lines: &[Statement<'a>], errors: &mut LineErrors) -> RoomLines<'a> {
        let mut likes = lines.iter().filter(|line| line.is("like"));
        let model = likes
            .next()
            .and_then(|like| self.model(at, like).map_err(|message| errors.push((like.span(), message))).ok());
        errors.extend(likes.map(|line| (line.span(), "`like` is given twice; keep one line".into())));
        let mut room_lines = model.unwrap_or_else(|| self.defaults.clone());
        room_lines.add(lines, errors);
        room_lines
    }

    /// The room that these lines give in place of a block; the head comes first.
    pub fn room(&self, at: usize, block: &[Statement<'a>]) -> (RoomLines<'a>, ParsedRoom, LineErrors) {
        let (head, mut errors) = (&block[0], LineErrors::new());
        let (name, template) =
            head.room_head().map_err(|message| errors.push((head.span(), message))).unwrap_or_default();
        let room_lines = self.room_lines(at, &block[1..], &mut errors);
        let record = room_lines.finish(name, head.span(), &mut errors);
        errors.sort_by_key(|(span, _)| span.start);
        (room_lines, ParsedRoom { record, template }, errors)
    }

    /// Reads these lines as a block. The blocks that it inherits from must have been read.
    pub fn take(&mut self, at: usize, block: &[Statement<'a>]) -> Result<Option<ParsedRoom>, LineErrors> {
        let mut errors = LineErrors::new();
        let parsed = match self.form.blocks[at].kind {
            BlockKind::File => None,
            BlockKind::Defaults => {
                self.defaults = RoomLines::default();
                let (fields, others): (Vec<_>, Vec<_>) =
                    block[1..].iter().cloned().partition(|line| match line.kind() {
                        Some(LineKind::Field(index)) => !["sideviewData", "enemies"].contains(&ROOM_FIELDS[index].name),
                        other => other.is_none(),
                    });
                errors.extend(
                    others
                        .iter()
                        .map(|line| (line.span(), "this cannot be a default; put it in a room, and use `like`".into())),
                );
                let mut defaults = self.room_lines(at, &fields, &mut errors);
                defaults.finish(String::new(), block[0].span(), &mut errors);
                defaults.forget(&errors);
                self.defaults = defaults;
                None
            }
            BlockKind::Room => {
                let (mut room_lines, parsed, own_errors) = self.room(at, block);
                errors = own_errors;
                if !self.form.inheritance[at].copies.is_empty() {
                    room_lines.forget(&errors);
                    self.models.insert(at, (parsed.record.room.name.clone(), room_lines));
                }
                Some(parsed)
            }
        };
        if errors.is_empty() { Ok(parsed) } else { Err(errors) }
    }
}
