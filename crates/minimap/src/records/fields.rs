//! The fields of each table.

use std::{fmt::Display, str::FromStr, sync::LazyLock};

use roomwright_core::{
    Error, Result, UsageError,
    records::{Field, FieldType, TableSchema, cell_text, from_value},
};
use serde_json::{Value, json};

use super::record::{Record, RecordValues};
use crate::{
    game::DungeonObjectKind,
    model::{Cell, IconField, IconKind, MAX_SIDE, Side, Sides, Tile},
};

type Getter = fn(&Record<'_>) -> Option<Value>;
type Setter = fn(&mut RecordValues, &Value) -> Result<(), String>;
type MinimapField = Field<Accessor>;

#[derive(Clone, Copy)]
pub(crate) struct Accessor {
    pub(super) get: Getter,
    pub(super) set: Option<Setter>,
}

pub(super) const TEXT: FieldType = FieldType::Text;
const BOOL: FieldType = FieldType::Bool;
pub(super) const NUMBER: FieldType = FieldType::Integer { min: i32::MIN as i64, max: i32::MAX as i64 };
const LENGTH: FieldType = FieldType::Integer { min: 0, max: MAX_SIDE as i64 };
const TILE_NUMBER: FieldType = FieldType::Integer { min: 0, max: 20 };

/// The tables in the order of [`TableKind`](super::TableKind).
pub(super) static SCHEMAS: LazyLock<[TableSchema<Accessor>; 6]> = LazyLock::new(|| {
    let cells = [file_fields(), position_fields(false), tile_fields(), icon_fields()].concat();
    let index = field("index", NUMBER, "Its position in the file, from 0.", |record| Some(record.index?.into()));
    let own = vec![index.key().column().uncompared(), key_field("The key that makes it apply.")];
    let mut overrides = [file_fields(), own, position_fields(true), tile_fields()].concat();
    overrides.iter_mut().for_each(|field| field.is_column &= field.name != "kind");
    [
        TableSchema::new("cells", "cell", cells.clone()).needing_selection(),
        TableSchema::new("rooms", "room", cells.clone()).needing_selection(),
        TableSchema::new("icons", "icon", cells).needing_selection(),
        TableSchema::new("overrides", "override", overrides).needing_selection(),
        TableSchema::new("floors", "floor", [file_fields(), floor_fields()].concat()),
        TableSchema::new("keys", "key", [name_fields(), position_fields(false), object_fields()].concat()),
    ]
});

fn field(name: &'static str, value_type: FieldType, help: &'static str, get: Getter) -> MinimapField {
    Field::new(name, value_type, help, Accessor { get, set: None })
}

fn column(name: &'static str, value_type: FieldType, help: &'static str, get: Getter) -> MinimapField {
    field(name, value_type, help, get).column()
}

trait SetBy {
    /// Makes a field writable.
    fn set_by(self, set: Setter) -> Self;
}

impl SetBy for MinimapField {
    fn set_by(self, set: Setter) -> Self {
        self.map(|accessor| Accessor { set: Some(set), ..accessor }).writable()
    }
}

/// Parses a notation. The error is only the cause, since core names the field and the value.
fn parse<T: FromStr<Err = Error>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error| match error {
        Error::Usage(UsageError::InvalidValue { cause, .. }) => cause,
        other => other.to_string(),
    })
}

/// Text in a notation, as rows show it. Empty text is null.
pub(super) fn normalize<T: FromStr<Err = Error> + Display>(text: &str) -> Result<Value, String> {
    Ok(if text.is_empty() { Value::Null } else { parse::<T>(text)?.to_string().into() })
}

fn name_fields() -> Vec<MinimapField> {
    vec![
        field("name", TEXT, "The floor's name, such as one_0.", |record| Some(record.name.to_string().into())).key(),
        field("dungeon", TEXT, "The dungeon's name.", |record| Some(json!(record.name.dungeon))),
        field("floor", NUMBER, "The floor's number.", |record| Some(record.name.floor.into())),
    ]
}

fn file_fields() -> Vec<MinimapField> {
    let variant =
        field("variant", BOOL, "Whether the file is an _alt variant.", |record| Some(record.name.variant.into()));
    let file = field("file", TEXT, "The file's path.", |record| Some(record.entry?.path.to_string_lossy().into()));
    name_fields().into_iter().chain([variant, file]).map(Field::uncompared).collect()
}

/// An override can be moved. Other records are identified by their cell.
fn position_fields(is_movable: bool) -> Vec<MinimapField> {
    let x = column("x", NUMBER, "The column, from 0.", |record| Some(record.cell.x.into()));
    let y = column("y", NUMBER, "The row, from 0 at the top.", |record| Some(record.cell.y.into()));
    let cell = field("cell", TEXT, "The cell as x,y.", |record| Some(json!(record.cell))).parsed_by(normalize::<Cell>);
    if !is_movable {
        return vec![x.key(), y.key(), cell];
    }
    vec![
        x.set_by(|new, value| from_value(value).map(|x| new.cell.x = x)),
        y.set_by(|new, value| from_value(value).map(|y| new.cell.y = y)),
        cell.set_by(|new, value| parse(&cell_text(value)).map(|cell| new.cell = cell)),
    ]
}

fn tile_fields() -> Vec<MinimapField> {
    let kinds = FieldType::Choice(&["room", "filler", "blank", "arrow", "unvisited", "unknown"]);
    vec![
        column("tile", TILE_NUMBER, "The tile's number.", |record| Some(record.tile()?.0.into()))
            .parsed_by(|text| NUMBER.parse(text).or_else(|_| Ok(parse::<Tile>(text)?.0.into())))
            .set_by(|new, value| from_value(value).map(|number| new.tile = Tile(number))),
        column("kind", kinds, "What the tile shows.", |record| Some(record.tile()?.kind().into())).set_by(set_kind),
        column("open", TEXT, "A room's open sides, such as NE or none.", |record| Some(json!(record.tile()?.sides())))
            .optional()
            .parsed_by(normalize::<Sides>)
            .set_by(set_open),
    ]
}

fn set_kind(new: &mut RecordValues, kind: &Value) -> Result<(), String> {
    if kind != new.tile.kind() {
        new.tile = if kind == "room" { Tile::room(Sides::NONE) } else { parse(&cell_text(kind))? };
    }
    Ok(())
}

fn set_open(new: &mut RecordValues, sides: &Value) -> Result<(), String> {
    if !sides.is_null() || new.tile.is_room() {
        new.tile = Tile::room(parse(&cell_text(sides))?);
    }
    Ok(())
}

fn key_field(help: &'static str) -> MinimapField {
    let key = column("key", TEXT, help, |record| Some(json!(record.key())));
    key.set_by(|new, value| from_value(value).map(|key| new.key = key))
}

fn icon_fields() -> Vec<MinimapField> {
    let mut override_tiles =
        field("override_tiles", FieldType::List(&NUMBER), "The tile of each override.", |record| {
            Some(record.overrides.iter().map(|rule| rule.tile.0).collect())
        });
    // Only `diff` needs it.
    override_tiles.is_listed = false;
    vec![
        column("icon", TEXT, "chest, open-chest or boss.", |record| Some(json!(record.icon().map(|icon| icon.kind))))
            .optional()
            .parsed_by(parse_icon)
            .set_by(set_icon),
        key_field("The key that hides the icon.").optional(),
        column("overrides", FieldType::TEXTS, "The keys of the cell's overrides.", |record| {
            Some(record.overrides.iter().map(|rule| rule.key.as_str()).collect())
        }),
        field("unread", TEXT, "Text in the icon's field that the game ignores.", |record| match record.icon_field() {
            IconField::Unread(text) => Some(json!(text)),
            _ => None,
        }),
        override_tiles,
    ]
}

/// Parses a kind, `none`, or `NUMBER.KEY` as in the file.
fn parse_icon(text: &str) -> Result<Value, String> {
    match IconKind::read(text) {
        _ if IconKind::is_none(text) => Ok(Value::Null),
        Some(kind) => Ok(json!(kind)),
        None if matches!(IconField::read(text), Some(IconField::Icon(_))) => Ok(text.trim().into()),
        None => normalize::<IconKind>(text),
    }
}

fn set_icon(new: &mut RecordValues, value: &Value) -> Result<(), String> {
    match value.as_str().map(|text| (text, IconField::read(text))) {
        None => (new.icon, new.key, new.keeps_unread_text) = (None, None, false),
        Some((_, Some(IconField::Icon(icon)))) => (new.icon, new.key) = (Some(icon.kind), Some(icon.key)),
        Some((kind, _)) => new.icon = IconKind::read(kind),
    }
    Ok(())
}

fn floor_fields() -> Vec<MinimapField> {
    let stored = [
        column("offset_x", NUMBER, "Pixels from the panel's left.", |record| Some(record.map()?.offset.0.into()))
            .set_by(|new, value| from_value(value).map(|x| new.offset.0 = x)),
        column("offset_y", NUMBER, "Pixels from the panel's top.", |record| Some(record.map()?.offset.1.into()))
            .set_by(|new, value| from_value(value).map(|y| new.offset.1 = y)),
        column("width", LENGTH, "The number of columns.", |record| Some(record.map()?.size().0.into()))
            .set_by(|new, value| from_value(value).map(|width| new.size.0 = width)),
        column("height", LENGTH, "The number of rows.", |record| Some(record.map()?.size().1.into()))
            .set_by(|new, value| from_value(value).map(|height| new.size.1 = height)),
    ];
    let computed = [
        column("rooms", NUMBER, "The number of rooms.", |record| Some(record.map()?.rooms().count().into())),
        column("icons", NUMBER, "The number of icons.", |record| Some(record.map()?.icons().count().into())),
        column("overrides", NUMBER, "The number of overrides.", |record| Some(record.map()?.overrides().len().into())),
        column("fits", BOOL, "Whether the floor fits in the panel.", |record| Some(record.map()?.fits().into())),
    ];
    stored.into_iter().chain(computed.map(Field::uncompared)).collect()
}

fn object_fields() -> Vec<MinimapField> {
    let kinds = FieldType::Choice(&DungeonObjectKind::NAMES);
    vec![
        column("kind", kinds, "What sets the key.", |record| Some(record.object?.0.kind.name().into())).key(),
        column("key", TEXT, "The key.", |record| Some(json!(record.key()))).key(),
        column("content", TEXT, "The item, or the object's type.", |record| Some(json!(record.object?.0.content))),
        column("marked", BOOL, "Whether an icon or override has the key.", |record| Some(record.object?.1.into())),
        field("side", TEXT, "A wall's side.", |record| Some(json!(record.object?.0.side.map(|side| side.to_string()))))
            .optional()
            .key()
            .parsed_by(normalize::<Side>),
        column("map", TEXT, "The map's file.", |record| Some(json!(record.object?.0.map))),
        column("placed_by", TEXT, "map, spawner or script DIALOG.", |record| Some(json!(record.object?.0.placed_by))),
        field("side_room", BOOL, "Whether it is in a side room.", |record| Some(record.object?.0.in_side_room.into())),
    ]
}
