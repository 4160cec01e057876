//! `set` on cells, overrides and floors.

use roomwright_core::{Assignment, Changes, Error, Filter, Input, Result, words};

use super::save::save;
use crate::{
    model::{Cell, Icon, IconField, IconKind, Minimap, Override, Tile, parse_integer},
    records::{self, Rows, entries},
};

const CELL_FIELDS: [&str; 5] = ["tile", "kind", "open", "icon", "key"];
const OVERRIDE_FIELDS: [&str; 6] = ["key", "x", "y", "cell", "tile", "open"];
const FLOOR_FIELDS: [&str; 4] = ["offset_x", "offset_y", "width", "height"];

/// The assignments, by field in lower case.
struct Values<'a>(Vec<(String, &'a str)>);

impl Values<'_> {
    fn get(&self, field: &str) -> Option<&str> {
        self.0.iter().rfind(|(name, _)| name == field).map(|(_, value)| *value)
    }

    fn number<T: TryFrom<i32>>(&self, field: &str) -> Result<Option<T>> {
        self.get(field).map(|text| number(text, field)).transpose()
    }

    /// The tile that `tile`, `kind` and `open` make of `old`.
    fn tile(&self, old: Tile) -> Result<Tile> {
        let named = match self.get("tile").or(self.get("kind")) {
            Some(kind) if kind.eq_ignore_ascii_case("room") => Tile::room(old.sides().unwrap_or_default()),
            Some(tile) => tile.parse()?,
            None => old,
        };
        self.get("open").map_or(Ok(named), |sides| Ok(Tile::room(sides.parse()?)))
    }
}

pub(crate) fn number<T: TryFrom<i32>>(text: &str, what: &str) -> Result<T> {
    let number = parse_integer(text)
        .ok_or_else(|| Error::Usage(format!("`{text}` is not a whole number, as {what} has to be")))?;
    T::try_from(number).map_err(|_| Error::Usage(format!("{what} cannot be negative")))
}

pub(crate) fn set(input: Input<'_>, filter: &Filter, assignments: &[Assignment]) -> Result<Changes> {
    let values = Values(assignments.iter().map(|one| (one.field.to_lowercase(), one.value.as_str())).collect());
    let is_of_floors =
        !input.settings.has("table") && values.0.iter().all(|(field, _)| FLOOR_FIELDS.contains(&field.as_str()));
    let table = if is_of_floors { Rows::Floors } else { Rows::of(input)? };
    let (noun, fields): (_, &[&str]) = match table {
        Rows::Keys => {
            return Err(Error::Usage("the game's keys are set in its maps, which Roomwright only reads".into()));
        }
        Rows::Floors => ("floor", &FLOOR_FIELDS),
        Rows::Overrides => ("override", &OVERRIDE_FIELDS),
        _ => ("cell", &CELL_FIELDS),
    };
    if let Some((field, _)) = values.0.iter().find(|(field, _)| !fields.contains(&field.as_str())) {
        let of_floor =
            FLOOR_FIELDS.contains(&field.as_str()).then(|| "set a floor's fields in a command of their own".into());
        let known = fields.iter().chain(FLOOR_FIELDS.iter().filter(|_| table == Rows::Cells)).copied();
        let remedy = of_floor.unwrap_or_else(|| words::suggest(field, known));
        return Err(Error::Usage(format!("no {noun} has a field `{field}` to set; {remedy}")));
    }
    let (understood, entries) = (table.understand(filter)?, entries(input)?);
    let mut edited = Vec::new();
    for entry in &entries {
        let (old, mut map) = (entry.map()?, entry.map()?.clone());
        let results: Result<Vec<()>> = match table {
            Rows::Floors => {
                records::floor(entry, old, &understood).into_iter().map(|_| floor(&mut map, &values)).collect()
            }
            Rows::Overrides => {
                records::overrides(entry, old, &understood).map(|(index, _)| rule(&mut map, index, &values)).collect()
            }
            _ => table.cells(entry, old, &understood).map(|(at, _)| cell(&mut map, at, &values)).collect(),
        };
        if !results?.is_empty() {
            edited.push((entry, map));
        }
    }
    if edited.is_empty() { Err(filter.nothing_selected(noun)) } else { save(input.files, edited) }
}

fn floor(map: &mut Minimap, values: &Values<'_>) -> Result<()> {
    map.offset =
        (values.number("offset_x")?.unwrap_or(map.offset.0), values.number("offset_y")?.unwrap_or(map.offset.1));
    map.resize(values.number("width")?.unwrap_or(map.size().0), values.number("height")?.unwrap_or(map.size().1))
}

fn rule(map: &mut Minimap, index: usize, values: &Values<'_>) -> Result<()> {
    let old = &map.overrides()[index];
    let at = values.get("cell").map_or(Ok(old.cell), str::parse)?;
    let cell = Cell::new(values.number("x")?.unwrap_or(at.x), values.number("y")?.unwrap_or(at.y));
    map.put_override(
        index,
        Override { key: values.get("key").unwrap_or(&old.key).into(), cell, tile: values.tile(old.tile)? },
    )
}

fn cell(map: &mut Minimap, at: Cell, values: &Values<'_>) -> Result<()> {
    let old = map.tile(at).unwrap_or(Tile::BLANK);
    let tile = values.tile(old)?;
    if tile != old {
        map.set_tile(at, tile)?;
    }
    let old = map.icon(at);
    let icon = match (values.get("icon").map(str::trim), values.get("key")) {
        (None, None) => return Ok(()),
        (Some(kind), None) if IconKind::is_none(kind) => None,
        (Some(field), None) if field.contains('.') => match IconField::read(field) {
            Some(IconField::Icon(icon)) => Some(icon),
            _ => {
                return Err(Error::Usage(format!(
                    "`{field}` is no icon; write icon=chest key=KEY, with no dot in the key"
                )));
            }
        },
        (kind, key) => {
            let lacking = |field: &str| Error::Usage(format!("{at} has no icon yet, so give {field} as well"));
            let kind = kind
                .map(str::parse)
                .transpose()?
                .or(old.map(|icon| icon.kind))
                .ok_or_else(|| lacking("icon=chest or icon=boss"))?;
            Some(Icon {
                kind,
                key: key.or(old.map(|icon| icon.key.as_str())).ok_or_else(|| lacking("key=KEY"))?.into(),
            })
        }
    };
    map.set_icon(at, icon)
}
