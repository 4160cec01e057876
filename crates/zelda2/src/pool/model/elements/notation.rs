//! An element as one line: `bricks 10,8 4x2`.

use std::fmt::Write;

use roomwright_core::Error;

use super::{
    DOORWAY, ElementKind, RoomElement, ids_of,
    names::{LIST_KINDS, enemy_named, item_named, object_named},
};
use crate::{
    game::{EnemyTable, HEIGHT, InvalidRoomValue, MAX_WIDTH, ObjectKind, PAGE_WIDTH},
    pool::model::{by_name::same_name, flag, number},
};

const SKY: u8 = 0x80;
const WALL: u8 = 0x0F;
/// Past the room's end, but a damaged layout can step this far.
const LAST_COLUMN: i64 = 4095;

/// The rows that a floor code leaves open under a roof.
fn open_rows(code: u8) -> Option<(u8, u8)> {
    match code & 0xF {
        rise @ 0..=7 => Some((1, 10 - rise)),
        fall @ 8..=14 => Some((fall - 6, 10)),
        _ => None,
    }
}

/// `open 2-10`, `doorway` or `wall`, and perhaps `sky`.
pub(super) fn floor_shape(code: u8) -> String {
    let shape = match open_rows(code) {
        _ if code & 0xF == DOORWAY => "doorway".into(),
        Some((top, bottom)) => format!("open {top}-{bottom}"),
        None => "wall".into(),
    };
    if code & SKY == 0 { shape } else { shape + " sky" }
}

/// The words of a line, where spaces around `,` `=` and a size's `x` do not count.
struct Words<'a>(std::iter::Peekable<std::vec::IntoIter<&'a str>>);

impl<'a> Words<'a> {
    fn of(text: &'a str) -> Self {
        let words = text.split(|letter: char| letter.is_whitespace() || matches!(letter, ',' | '=' | '(' | ')'));
        Self(words.filter(|word| !word.is_empty() && *word != "x").collect::<Vec<_>>().into_iter().peekable())
    }

    fn next(&mut self, what: impl std::fmt::Display) -> Result<&'a str, String> {
        self.0.next().ok_or_else(|| format!("{what} is missing"))
    }

    fn next_number(&mut self) -> Option<&'a str> {
        self.0.next_if(|word| word.starts_with(|first: char| first.is_ascii_digit()))
    }

    /// A name of one or more words, or an id.
    fn name(&mut self) -> Result<String, String> {
        let mut name = self.next("the name")?.to_owned();
        while let Some(word) = self.0.next_if(|word| word.starts_with(char::is_alphabetic)) {
            name.extend(["-", word]);
        }
        Ok(name)
    }
}

impl RoomElement {
    /// Whether a line that starts with this word places an element.
    pub(crate) fn starts_with(word: &str) -> bool {
        Self::CATEGORY_WORDS.iter().any(|own| own.eq_ignore_ascii_case(word)) || object_named(word).is_some()
    }

    /// The first words of the lines that place something other than an object.
    pub(crate) const CATEGORY_WORDS: [&str; 7] = ["floor", "item", "enemy", "lava", "elevator", "skip", "special"];

    /// Reads a line such as `enemy red-stalfos 32,3`. The error says what is wrong, and what to write.
    pub fn parse(line: &str, table: EnemyTable) -> Result<Self, InvalidRoomValue> {
        Self::parse_words(Words::of(line), table).map_err(InvalidRoomValue)
    }

    fn parse_words(mut words: Words<'_>, table: EnemyTable) -> Result<Self, String> {
        let first = words.next("the kind of thing")?;
        let (kind, example) = match first.to_ascii_lowercase().as_str() {
            "floor" => (ElementKind::Floor { code: super::USUAL_FLOOR }, "floor 2 open 2-10"),
            "item" => (ElementKind::Item(item_named(&words.name()?)?), "item small-key 30,9"),
            "enemy" => {
                (ElementKind::Enemy { id: enemy_named(&words.name()?, table)?, spawned: false }, "enemy bot 30,9")
            }
            "lava" => (ElementKind::Lava, "lava 20 width=8"),
            "elevator" => (ElementKind::Elevator { lift: 0 }, "elevator 39"),
            "skip" => (ElementKind::PageSkip { unused: 0 }, "skip 32"),
            "special" => (ElementKind::Special { byte: 0 }, "special 20 byte=0x30"),
            _ => (Self::object_kind(first)?, "bricks 10,8 4x2"),
        };
        let element = Self::new(kind, 0, 0).with_details(words, table);
        element.map_err(|cause| format!("{cause}; an example is `{example}`"))
    }

    fn object_kind(name: &str) -> Result<ElementKind, String> {
        let names = || {
            crate::pool::model::catalogue(EnemyTable::First)
                .into_iter()
                .chain(crate::pool::model::catalogue(EnemyTable::Great))
        };
        object_named(name).map(|kind| ElementKind::Object { kind, form: None }).ok_or_else(|| {
            let known: Vec<String> = names().map(|template| template.element.kind.title(EnemyTable::First)).collect();
            let named = known.iter().find(|title| title.split_once(' ').is_some_and(|(_, own)| same_name(own, name)));
            let closest = || roomwright_core::words::closest(name, known.iter().map(String::as_str));
            match named.map(String::as_str).or_else(closest) {
                Some(title) => format!("unknown object `{name}`; did you mean `{title}`?"),
                None => format!("unknown object `{name}`; {LIST_KINDS}"),
            }
        })
    }

    fn with_details(mut self, mut words: Words<'_>, table: EnemyTable) -> Result<Self, String> {
        self.set("x", words.next("the column")?, table)?;
        if self.kind.has_row() {
            self.set("y", words.next("the row")?, table)?;
        }
        self.take_smallest_size(table == EnemyTable::Great);
        if let Some(size) = words.next_number() {
            let (width, height) = size.split_once(['x', 'X', '×']).unzip();
            self.set("width", width.unwrap_or(size), table)?;
            height.or_else(|| words.next_number()).map_or(Ok(()), |height| self.set("height", height, table))?;
        }
        while let Some(word) = words.0.next() {
            let word = word.to_ascii_lowercase();
            let is_switch = ["wall", "doorway", "sky", "spawned"].contains(&word.as_str());
            self.set(&word, if is_switch { "yes" } else { words.next(format_args!("the value of `{word}`"))? }, table)?;
        }
        Ok(self)
    }

    pub(crate) fn take_smallest_size(&mut self, great: bool) {
        if let ElementKind::Object { kind, .. } = self.kind
            && let Some((_, least)) = ids_of(kind, self.y, great).next()
        {
            (self.width, self.height) = (least.width, least.height);
        }
    }

    /// Changes one detail by its name in lower case: `kind`, `x`, `y`, `width`, `shape`, `line` and so on.
    pub(crate) fn set(&mut self, detail: &str, value: &str, table: EnemyTable) -> Result<(), String> {
        self.set_detail(detail, value, table).map_err(|cause| Error::invalid_value(detail, value, cause).to_string())
    }

    fn set_detail(&mut self, detail: &str, value: &str, table: EnemyTable) -> Result<(), String> {
        let switch = || flag(value);
        match (detail, &mut self.kind) {
            ("x", ElementKind::PageSkip { .. }) => self.x = number::<usize>(value, 0, 255)? / PAGE_WIDTH * PAGE_WIDTH,
            ("x", _) => self.x = number(value, 0, LAST_COLUMN)?,
            ("y", kind) if kind.has_row() => {
                let (bottom, is_pit) =
                    (self.y + self.height, matches!(kind, ElementKind::Object { kind: ObjectKind::Pit, .. }));
                self.y = number(value, 0, HEIGHT as i64 - 1)?;
                // A pit that reaches the bottom still does after a move.
                if is_pit && bottom == HEIGHT && (self.height > 1 || table == EnemyTable::Great) {
                    self.height = HEIGHT - self.y;
                }
            }
            ("width", ElementKind::Object { .. } | ElementKind::Lava) => {
                self.width = number(value, 1, MAX_WIDTH as i64)?
            }
            ("height", ElementKind::Object { .. }) => self.height = number(value, 1, 16)?,
            ("form", ElementKind::Object { form, .. }) => *form = Some(number(value, 0, 15)?),
            ("lift", ElementKind::Elevator { lift }) => *lift = number(value, 0, 15)?,
            ("spawned", ElementKind::Enemy { spawned, .. }) => *spawned = switch()?,
            ("byte", ElementKind::Special { byte }) => *byte = number(value, 0, 255)?,
            ("unused", ElementKind::PageSkip { unused }) => *unused = number(value, 0, 255)?,
            ("unused", ElementKind::Floor { code }) => *code = *code & 0x8F | number::<u8>(value, 0, 7)? << 4,
            ("sky", ElementKind::Floor { code }) => *code = *code & !SKY | if switch()? { SKY } else { 0 },
            ("wall", ElementKind::Floor { code }) => *code |= WALL,
            ("doorway", ElementKind::Floor { code }) => *code = *code & 0xF0 | DOORWAY,
            ("open", ElementKind::Floor { code }) => {
                let rows = value.split_once('-').and_then(|(top, end)| top.parse().ok().zip(end.parse().ok()));
                let shape = (0..WALL).find(|&shape| rows.is_some() && open_rows(shape) == rows);
                *code = *code & 0xF0
                    | shape.ok_or("a floor can open rows 1-3 to 1-10, or 2-10 to 8-10; use bricks for other shapes")?;
            }
            ("shape", ElementKind::Floor { .. }) => *self = Self::parse(&format!("floor {} {value}", self.x), table)?,
            ("line", _) => *self = Self::parse(value, table)?,
            ("kind", _) => self.rename(value, table)?,
            (_, kind) => return Err(format!("this {} has no such field", kind.category())),
        }
        Ok(())
    }

    /// The element, moved by a number of columns and rows.
    pub(crate) fn shifted(mut self, right: i8, down: i8, table: EnemyTable) -> Result<Self, String> {
        self.set("x", &(self.x as isize + isize::from(right)).to_string(), table)?;
        if self.kind.has_row() {
            self.set("y", &(self.y as isize + isize::from(down)).to_string(), table)?;
        }
        Ok(self)
    }

    /// Makes it another object, item or enemy. An object keeps its size if the new kind can have it.
    fn rename(&mut self, name: &str, table: EnemyTable) -> Result<(), String> {
        match &mut self.kind {
            ElementKind::Item(item) => *item = item_named(name.trim())?,
            ElementKind::Enemy { id, .. } => *id = enemy_named(name.trim(), table)?,
            ElementKind::Object { .. } => {
                self.kind = Self::object_kind(name.trim())?;
                if self.commands(table == EnemyTable::Great).is_err() {
                    self.take_smallest_size(table == EnemyTable::Great);
                }
            }
            other => {
                return Err(format!(
                    "this {} cannot change its kind; remove it, and add the new thing",
                    other.category()
                ));
            }
        }
        Ok(())
    }

    /// For a floor: `open 2-10`, `doorway` or `wall`, and perhaps `sky`.
    pub fn shape(&self) -> Option<String> {
        if let ElementKind::Floor { code } = self.kind { Some(floor_shape(code)) } else { None }
    }

    /// Its line, which [`parse`](Self::parse) reads back.
    pub fn line(&self, table: EnemyTable) -> String {
        let mut line = format!("{} {}", self.kind.title(table), self.x);
        let mut add = |part: std::fmt::Arguments<'_>| line.write_fmt(part).unwrap_or_default();
        if self.kind.has_row() {
            add(format_args!(",{}", self.y));
        }
        match self.kind {
            ElementKind::Object { kind, form } => {
                if ids_of(kind, self.y, table == EnemyTable::Great)
                    .next()
                    .is_none_or(|(id, _)| super::stretches(id, kind))
                {
                    add(format_args!(" {}x{}", self.width, self.height));
                }
                form.into_iter().for_each(|form| add(format_args!(" form={form}")));
            }
            ElementKind::Floor { code } if code & 0x70 == 0 => add(format_args!(" {}", floor_shape(code))),
            ElementKind::Floor { code } => add(format_args!(" {} unused={}", floor_shape(code), code >> 4 & 7)),
            ElementKind::Lava => add(format_args!(" width={}", self.width)),
            ElementKind::Elevator { lift: lift @ 1.. } => add(format_args!(" lift={lift}")),
            ElementKind::PageSkip { unused: unused @ 1.. } => add(format_args!(" unused={unused}")),
            ElementKind::Special { byte } => add(format_args!(" byte=0x{byte:02X}")),
            ElementKind::Enemy { spawned: true, .. } => add(format_args!(" spawned")),
            _ => {}
        }
        line
    }
}

impl ElementKind {
    /// How its line starts: `bricks`, `item small-key`.
    pub(crate) fn title(self, table: EnemyTable) -> String {
        match self {
            Self::Item(_) | Self::Enemy { .. } => format!("{} {}", self.category(), self.name(table)),
            _ => self.name(table),
        }
    }
}
