//! `.map` files, as far as minimaps need them.

use roomwright_core::{Error, Result, Source, Span, UNREADABLE};
use rustc_hash::FxHashSet;

use super::{
    object_types::{OVERWORLD, ObjectRole, ObjectType, SIDE_ROOM_MARK, VARIANT},
    script::Script,
};
use crate::{
    limits::{self, SpawnBudget},
    model::{Cell, Side, parse_integer},
};

/// A tile's side in pixels.
pub(crate) const TILE: i32 = 16;
/// A room's size in tiles.
pub(crate) const ROOM: (i32, i32) = (10, 8);

/// Pixels from the corner of cell 0,0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub x: i32,
    pub y: i32,
}

impl Position {
    /// The game rounds towards zero, so what lies just above or left of the grid is in its first row or column.
    pub fn cell(self) -> Cell {
        Cell::new(self.x / (ROOM.0 * TILE), self.y / (ROOM.1 * TILE))
    }

    /// The wall of its room that the position is in.
    pub fn side(self) -> Option<Side> {
        let (x, y) = (self.x % (ROOM.0 * TILE), self.y % (ROOM.1 * TILE));
        let walls = [y < TILE, x >= (ROOM.0 - 1) * TILE, y >= (ROOM.1 - 1) * TILE, x < TILE];
        Side::ALL.into_iter().find(|&side| walls[side as usize])
    }
}

/// An object of a known type: one that the map places, or one that such an object spawns.
#[derive(Clone, Debug)]
pub(crate) struct MapObject {
    pub object_type: &'static ObjectType,
    pub position: Position,
    pub parameters: Vec<String>,
    /// Where the map's text has it, or the object that spawns it: from its position to the end of the line.
    pub span: Span,
    /// `map`, `spawner` or `script DIALOG`.
    pub placed_by: String,
    /// The keys to which its dialog gives `_alt`.
    pub selects: Vec<String>,
}

impl MapObject {
    pub fn role(&self) -> ObjectRole {
        self.object_type.role
    }

    /// A parameter; empty where it has its default.
    pub fn parameter(&self, index: usize) -> &str {
        self.parameters.get(index).map_or("", String::as_str)
    }

    /// An object that this one creates, from parameters joined by dots.
    pub fn spawn(&self, name: &str, parameters: &str, placed_by: String) -> Option<Self> {
        let (object_type, parameters) = (ObjectType::of(name)?, nested(parameters).collect());
        Some(Self {
            object_type,
            position: self.position,
            parameters,
            span: self.span.clone(),
            placed_by,
            selects: Vec::new(),
        })
    }

    /// Its approximate size in bytes.
    pub fn size(&self) -> usize {
        let texts = self.parameters.iter().chain([&self.placed_by]);
        size_of::<Self>() + texts.map(|text| size_of::<String>() + text.len()).sum::<usize>()
    }

    /// The file that it leads to, in lower case.
    pub fn target(&self) -> Option<String> {
        Some(self.parameter(self.object_type.target?).trim().to_lowercase()).filter(|name| !name.is_empty())
    }

    /// Whether it is a door that is left southward through a room's wall, as entrances are.
    pub fn is_south_door(&self) -> bool {
        self.object_type.name == "door" && self.parameter(5) == "1" && self.position.side() == Some(Side::South)
    }
}

pub(crate) fn nested(parameters: &str) -> impl Iterator<Item = String> {
    parameters.split('.').map(|parameter| parameter.replace('$', "."))
}

#[derive(Debug)]
pub(crate) struct GameMap {
    pub source: Source,
    /// Its file's name in lower case, as doors are matched.
    pub name: String,
    pub dungeon: Option<DungeonLabel>,
    /// Whether it is a side room although its `dungeon` object tracks the player's position.
    is_tracking_side_room: bool,
    pub objects: Vec<MapObject>,
    /// In tiles.
    offset: (i32, i32),
    /// The rows of the lowest layer of tiles.
    ground: Span,
    names: Vec<Span>,
    placed: Vec<ObjectLine>,
}

/// What a map's `dungeon` object says.
#[derive(Debug)]
pub(crate) struct DungeonLabel {
    pub name: String,
    /// The floor on which the player's marker is drawn; `None` for a negative number, which hides the marker.
    pub floor: Option<u32>,
    pub tracks_position: bool,
    pub span: Span,
}

/// Whether a text starts as a map does: with its version, and soon after that the picture of its tiles.
pub(crate) fn looks_like_map(text: &str) -> bool {
    let mut lines = text.split(['\r', '\n']).filter(|line| !line.is_empty());
    lines.next().and_then(parse_integer).is_some() && lines.take(3).any(|line| parse_integer(line).is_none())
}

/// Any object: the index of its name, and where the rest of its line is. The game has tens of thousands.
#[derive(Debug)]
struct ObjectLine {
    name: u32,
    start: u32,
    end: u32,
}

/// Reads a map's lines without building an index of them.
struct Lines<'a> {
    source: &'a Source,
    at: usize,
}

impl Lines<'_> {
    fn next(&mut self, what: &str) -> Result<Span> {
        let rest = &self.source.text().as_bytes()[self.at..];
        if rest.is_empty() {
            return Err(self.error(self.at..self.at, format!("the map ends before {what}")));
        }
        let length = memchr::memchr2(b'\r', b'\n', rest).unwrap_or(rest.len());
        let line = self.at..self.at + length;
        self.at += rest.len().min(length + 1 + usize::from(rest[length..].starts_with(b"\r\n")));
        Ok(line)
    }

    fn number(&mut self, what: &str) -> Result<i32> {
        let line = self.next(what)?;
        parse_integer(&self.source.text()[line.clone()])
            .ok_or_else(|| self.error(line, format!("{what} is not a whole number")))
    }

    /// Skips some lines, and gives their span.
    fn skip(&mut self, count: i32, what: &str) -> Result<Span> {
        let start = self.at;
        (0..count).try_for_each(|_| self.next(what).map(drop)).map(|()| start..self.at)
    }

    /// The names in use, and the objects. A map lists every name that the game has, and uses a few of them.
    fn objects(&mut self) -> Result<(Vec<Span>, Vec<ObjectLine>)> {
        let count = self.number("the count of names")?;
        let listed = (0..count).map(|_| Ok((self.next("its last name")?, None)));
        let mut listed: Vec<(Span, Option<u32>)> = listed.collect::<Result<_>>()?;
        let count = self.number("the count of objects")?;
        let (mut names, mut placed) = (Vec::new(), Vec::with_capacity(count.clamp(0, 1 << 16) as usize));
        for _ in 0..count {
            let line = self.next("its last object")?;
            let text = &self.source.text()[line.clone()];
            let length = text.bytes().position(|byte| byte == b';');
            let entry =
                length.and_then(|length| listed.get_mut(usize::try_from(parse_integer(&text[..length])?).ok()?));
            let Some(((name, index), length)) = entry.zip(length) else {
                return Err(self.error(line, "invalid object: expected NAME_INDEX;X;Y;…".into()));
            };
            let name = *index.get_or_insert_with(|| {
                names.push(name.clone());
                names.len() as u32 - 1
            });
            placed.push(ObjectLine { name, start: (line.start + length + 1) as u32, end: line.end as u32 });
        }
        Ok((names, placed))
    }

    fn error(&self, span: Span, message: String) -> Error {
        UNREADABLE.at(self.source, span, message).remedy("save the map again from the game's editor").into()
    }
}

impl GameMap {
    pub fn parse(source: Source) -> Result<Self> {
        limits::GAME_FILE.check_size(&source)?;
        let mut lines = Lines { source: &source, at: 0 };
        let has_offset = lines.number("the version")? > 2;
        let offset = if has_offset { (lines.number("the x offset")?, lines.number("the y offset")?) } else { (0, 0) };
        lines.next("the tile set")?;
        let (_, height, depth) = (lines.number("the width")?, lines.number("the height")?, lines.number("the depth")?);
        let ground = lines.skip(if depth > 0 { height } else { 0 }, "its last row of tiles")?;
        lines.skip(height.max(0).saturating_mul(depth.saturating_sub(1)), "its last row of tiles")?;
        let (names, placed) = lines.objects()?;
        let name = source.path().file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut map = Self {
            source: source.clone(),
            name,
            dungeon: None,
            is_tracking_side_room: false,
            objects: Vec::new(),
            offset,
            ground,
            names,
            placed,
        };
        let objects = map.select(ObjectType::of).map(|(object_type, rest)| {
            let mut fields = map.text(&rest).split(';');
            let no_position = || lines.error(rest.clone(), format!("the {} has no position", object_type.name));
            let position = map.position(&mut fields).ok_or_else(no_position)?;
            let parameters = fields.map(Into::into).collect();
            Ok(MapObject {
                object_type,
                position,
                parameters,
                span: rest,
                placed_by: "map".into(),
                selects: Vec::new(),
            })
        });
        map.objects = objects.collect::<Result<_>>()?;
        let named = map.with_role(ObjectRole::Dungeon).find(|object| !object.parameter(0).is_empty());
        map.dungeon = named.map(|object| DungeonLabel {
            name: object.parameter(0).into(),
            floor: u32::try_from(parse_integer(object.parameter(2)).unwrap_or(0)).ok(),
            tracks_position: !object.parameter(1).trim().eq_ignore_ascii_case("false"),
            span: object.span.clone(),
        });
        Ok(map)
    }

    /// A side view that names the floor of an ordinary map is a side room, and its coordinates are not cells.
    pub fn mark_tracking_side_rooms(maps: &mut [Self]) {
        let floor = |map: &Self| map.floor().map(|(dungeon, floor)| (dungeon.to_lowercase(), floor));
        let ordinary: FxHashSet<_> = maps.iter().filter(|map| !map.is_side_view()).filter_map(floor).collect();
        for map in maps.iter_mut().filter(|map| map.is_side_view()) {
            map.is_tracking_side_room = floor(map).is_some_and(|own| ordinary.contains(&own));
        }
    }

    /// The name of its file, as it is written.
    pub fn file_name(&self) -> String {
        self.source.path().file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub fn text(&self, span: &Span) -> &str {
        &self.source.text()[span.clone()]
    }

    fn position<'a>(&self, fields: &mut impl Iterator<Item = &'a str>) -> Option<Position> {
        let mut next = |offset: i32| Some(parse_integer(fields.next()?)?.saturating_sub(offset.saturating_mul(TILE)));
        Some(Position { x: next(self.offset.0)?, y: next(self.offset.1)? })
    }

    /// The objects that `classify` accepts, each with its class and the rest of its line. Each name is classified once.
    fn select<T: Copy>(&self, classify: impl Fn(&str) -> Option<T>) -> impl Iterator<Item = (T, Span)> {
        let mut known = vec![None; self.names.len()];
        self.placed.iter().filter_map(move |placed| {
            let (index, rest) = (placed.name as usize, placed.start as usize..placed.end as usize);
            let name = || self.text(&self.names[index]);
            Some(((*known[index].get_or_insert_with(|| classify(name().trim())))?, rest))
        })
    }

    /// The objects that shape the terrain.
    pub fn terrain_objects(&self) -> impl Iterator<Item = (&'static ObjectType, Position)> {
        self.select(ObjectType::of_terrain)
            .filter_map(|(object_type, rest)| Some((object_type, self.position(&mut self.text(&rest).split(';'))?)))
    }

    /// The objects that are not among [`objects`](Self::objects): the name of each, its position, and its span.
    pub fn other_objects(&self) -> impl Iterator<Item = (&str, Position, Span)> {
        self.placed.iter().filter_map(|placed| {
            let (name, rest) =
                (self.text(&self.names[placed.name as usize]).trim(), placed.start as usize..placed.end as usize);
            let position =
                self.position(&mut self.text(&rest).split(';')).filter(|_| ObjectType::of(name).is_none())?;
            Some((name, position, rest))
        })
    }

    /// The parameters of the objects of other types. Any of them may be a key that its object sets.
    pub fn other_parameters(&self) -> impl Iterator<Item = &str> {
        let others = self.select(|name| ObjectType::of(name).is_none().then_some(()));
        others.flat_map(|(_, rest)| self.text(&rest).split(';').skip(2))
    }

    /// The tiles of the lowest layer, counted from the corner of cell 0,0.
    pub fn ground(&self) -> impl Iterator<Item = (i32, i32)> {
        let mut lines = Lines { source: &self.source, at: self.ground.start };
        let rows = std::iter::from_fn(move || (lines.at < self.ground.end).then(|| lines.next("").ok())?);
        (0..).zip(rows).flat_map(move |(y, row): (i32, _)| {
            let tiles = (0..).zip(self.text(&row).as_bytes().split(|&byte| byte == b','));
            let tiles = tiles.filter(|(_, tile): &(i32, _)| !tile.trim_ascii().is_empty());
            tiles.map(move |(x, _)| (x.saturating_sub(self.offset.0), y.saturating_sub(self.offset.1)))
        })
    }

    /// Adds what its spawners and dialogs create.
    pub fn follow_spawns(&mut self, script: Option<&Script>, budget: &mut SpawnBudget) -> Result<()> {
        let mut all = Vec::with_capacity(self.objects.len());
        for placed in self.objects.drain(..) {
            // A dialog runs once for each placed object, and a spawner's parameters shrink, so this ends.
            let (mut seen, mut next) = (FxHashSet::default(), all.len());
            all.push(placed);
            while let Some(object) = all.get_mut(next) {
                let mut spawned = Vec::new();
                if object.role() == ObjectRole::Spawner {
                    spawned.extend(object.spawn(object.parameter(2), object.parameter(3), "spawner".into()));
                    budget.spend(spawned.iter().map(MapObject::size).sum(), &self.source)?;
                }
                let script = script.filter(|_| object.role() == ObjectRole::Dialog);
                for dialog in script.map(|script| script.run(object.parameter(2), &mut seen)).unwrap_or_default() {
                    let selected = dialog.settings.iter().filter(|(_, value)| value == VARIANT);
                    object.selects.extend(selected.map(|(key, _)| key.clone()));
                    budget.spend(dialog.size, &self.source)?;
                    for (name, parameters) in &dialog.spawns {
                        let new = object.spawn(name, parameters, format!("script {}", object.parameter(2)));
                        budget.spend(new.as_ref().map_or(0, MapObject::size), &self.source)?;
                        spawned.extend(new);
                    }
                }
                all.extend(spawned);
                next += 1;
            }
        }
        self.objects = all;
        Ok(())
    }

    fn with_role(&self, role: ObjectRole) -> impl Iterator<Item = &MapObject> {
        self.objects.iter().filter(move |object| object.role() == role)
    }

    /// Its exits, each with the file that it leads to.
    pub fn exits(&self) -> impl Iterator<Item = (&MapObject, String)> {
        self.objects.iter().filter_map(|object| Some((object, object.target()?)))
    }

    /// The dungeon and floor that its cells belong to.
    pub fn floor(&self) -> Option<(&str, u32)> {
        let label = self.dungeon.as_ref().filter(|label| label.tracks_position && !self.is_tracking_side_room)?;
        Some((&label.name, label.floor?))
    }

    fn is_side_view(&self) -> bool {
        self.name.contains(SIDE_ROOM_MARK) || self.with_role(ObjectRole::SideView).next().is_some()
    }

    /// Whether it is part of a dungeon, but has no cells of its own.
    pub fn is_side_room(&self) -> bool {
        if self.dungeon.is_some() { self.floor().is_none() } else { self.name != OVERWORLD && self.is_side_view() }
    }
}
