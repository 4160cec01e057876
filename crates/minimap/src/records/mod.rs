//! Floors, cells, overrides and the game's keys as rows.

pub(crate) mod diff;

use std::str::FromStr;

use roomwright_core::{Comparison, Error, Filter, Input, Result, Row, Table, words};
use serde_json::{Value, json};

use crate::{
    file::folder::{FolderEntry, of_dungeon},
    game::{GameData, dungeon::DungeonObject},
    model::{Cell, CellContent, FloorName, IconField, IconKind, Minimap, Sides, Tile},
};

/// What the rows are.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Rows {
    #[default]
    Cells,
    Rooms,
    Icons,
    Overrides,
    Floors,
    Keys,
}

const TABLES: [(&str, Rows); 6] = [
    ("cells", Rows::Cells),
    ("rooms", Rows::Rooms),
    ("icons", Rows::Icons),
    ("overrides", Rows::Overrides),
    ("floors", Rows::Floors),
    ("keys", Rows::Keys),
];
const FILE_FIELDS: [&str; 5] = ["name", "dungeon", "floor", "variant", "file"];

impl FromStr for Rows {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let table = TABLES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        table.map(|&(_, rows)| rows).ok_or_else(|| words::suggest(text, TABLES.map(|(name, _)| name)))
    }
}

impl Rows {
    pub fn of(input: Input<'_>) -> Result<Self> {
        Ok(input.settings.get("table")?.unwrap_or_default())
    }

    /// The fields that have a column, and the others.
    fn fields(self) -> (&'static [&'static str], &'static [&'static str]) {
        match self {
            Self::Cells | Self::Rooms | Self::Icons => {
                (&["x", "y", "tile", "kind", "open", "icon", "key", "overrides"], &["cell", "unread"])
            }
            Self::Overrides => (&["index", "key", "x", "y", "tile", "open"], &["cell", "kind"]),
            Self::Floors => (&["offset_x", "offset_y", "width", "height", "rooms", "icons", "overrides", "fits"], &[]),
            Self::Keys => {
                (&["x", "y", "kind", "key", "content", "marked", "map", "placed_by"], &["cell", "side", "side_room"])
            }
        }
    }

    /// The filter, once its fields are known, with icons and open sides in the words that rows use.
    pub fn understand(self, filter: &Filter) -> Result<Filter> {
        let (shown, others) = self.fields();
        filter.require_fields([&FILE_FIELDS, shown, others].concat())?;
        let mut filter = filter.clone();
        for condition in filter
            .0
            .iter_mut()
            .filter(|condition| matches!(condition.comparison, Comparison::Equal | Comparison::NotEqual))
        {
            let usual = match condition.field.to_lowercase().as_str() {
                "icon" if IconKind::is_none(&condition.value) => Some(String::new()),
                "icon" => IconKind::read(&condition.value).map(|kind| kind.to_string()),
                "open" if !condition.value.is_empty() => {
                    condition.value.parse::<Sides>().ok().map(|sides| sides.to_string())
                }
                "cell" => condition.value.parse::<Cell>().ok().map(|cell| cell.to_string()),
                _ => None,
            };
            condition.value = usual.unwrap_or_else(|| condition.value.clone());
        }
        Ok(filter)
    }

    /// The cells of a floor that pass the filter.
    pub fn cells<'a>(
        self,
        entry: &'a FolderEntry,
        map: &'a Minimap,
        filter: &'a Filter,
    ) -> impl Iterator<Item = (Cell, Row)> {
        let is_listed = move |content: &CellContent| match self {
            Self::Rooms => content.tile.is_room(),
            Self::Icons => content.icon != IconField::None,
            _ => true,
        };
        let (file, overrides) = (file_fields(entry), map.overrides_by_cell());
        let rows = map.contents().filter(move |(_, content)| is_listed(content)).map(move |(cell, content)| {
            let icon = map.icon(cell);
            let rules = overrides.get(&cell).into_iter().flatten();
            let mut row = file.clone();
            extend(&mut row, place(cell).into_iter().chain(look(content.tile)));
            extend(
                &mut row,
                [
                    ("icon", json!(icon.map(|icon| icon.kind.to_string()))),
                    ("key", json!(icon.map(|icon| &icon.key))),
                    ("overrides", rules.map(|rule| rule.key.as_str()).collect()),
                ],
            );
            if let IconField::Unread(text) = &content.icon {
                extend(&mut row, [("unread", json!(text))]);
            }
            (cell, row)
        });
        rows.filter(|(_, row)| filter.accepts_row(row))
    }
}

fn extend(row: &mut Row, fields: impl IntoIterator<Item = (&'static str, Value)>) {
    row.extend(fields.into_iter().map(|(name, value)| (name.into(), value)));
}

fn file_fields(entry: &FolderEntry) -> Row {
    let name = entry.floor_name();
    let values = [
        json!(name.to_string()),
        json!(name.dungeon),
        json!(name.floor),
        json!(name.variant),
        json!(entry.path.to_string_lossy()),
    ];
    FILE_FIELDS.into_iter().map(Into::into).zip(values).collect()
}

fn place(cell: Cell) -> [(&'static str, Value); 3] {
    [("x", json!(cell.x)), ("y", json!(cell.y)), ("cell", json!(cell.to_string()))]
}

fn look(tile: Tile) -> [(&'static str, Value); 3] {
    [
        ("tile", json!(tile.0)),
        ("kind", json!(tile.kind())),
        ("open", json!(tile.sides().map(|sides| sides.to_string()))),
    ]
}

/// A floor's overrides that pass the filter, by index.
pub(crate) fn overrides<'a>(
    entry: &'a FolderEntry,
    map: &'a Minimap,
    filter: &'a Filter,
) -> impl Iterator<Item = (usize, Row)> {
    let rows = map.overrides().iter().enumerate().map(|(index, rule)| {
        let mut row = file_fields(entry);
        extend(&mut row, [("index", json!(index)), ("key", json!(rule.key))]);
        extend(&mut row, place(rule.cell).into_iter().chain(look(rule.tile)));
        (index, row)
    });
    rows.filter(|(_, row)| filter.accepts_row(row))
}

/// A floor's own row, if it passes the filter.
pub(crate) fn floor(entry: &FolderEntry, map: &Minimap, filter: &Filter) -> Option<Row> {
    let mut row = file_fields(entry);
    let values = [
        json!(map.offset.0),
        json!(map.offset.1),
        json!(map.size().0),
        json!(map.size().1),
        json!(map.rooms().count()),
        json!(map.icons().count()),
        json!(map.overrides().len()),
        json!(map.fits()),
    ];
    extend(&mut row, Rows::Floors.fields().0.iter().copied().zip(values));
    filter.accepts_row(&row).then_some(row)
}

fn key(object: &DungeonObject, entries: &[FolderEntry]) -> Row {
    let is_own = |entry: &&FolderEntry| entry.name.as_ref().is_some_and(|name| name.floor == object.floor);
    let is_marked =
        of_dungeon(entries, &object.dungeon).iter().filter(is_own).filter_map(FolderEntry::readable).any(|file| {
            file.map().icon(object.cell).is_some_and(|icon| icon.key == object.key)
                || file.map().overrides().iter().any(|rule| rule.key == object.key)
        });
    let mut row = Row::new();
    let name = FloorName::new(&object.dungeon, object.floor).to_string();
    extend(&mut row, [("name", json!(name)), ("dungeon", json!(object.dungeon)), ("floor", json!(object.floor))]);
    extend(&mut row, place(object.cell));
    extend(
        &mut row,
        [
            ("kind", json!(object.kind.name())),
            ("key", json!(object.key)),
            ("content", json!(object.content)),
            ("marked", json!(is_marked)),
            ("side", json!(object.side.map(|side| side.to_string()))),
            ("map", json!(object.map)),
            ("placed_by", json!(object.placed_by)),
            ("side_room", json!(object.in_side_room)),
        ],
    );
    row
}

pub(crate) fn list(input: Input<'_>, filter: &Filter) -> Result<Table> {
    let table = Rows::of(input)?;
    let (filter, is_folder) = (&table.understand(filter)?, input.files.is_folder(input.path));
    let mut rows = Vec::new();
    if table == Rows::Keys {
        let data = game_data(input)?;
        // The keys are worth listing before there is any minimap.
        let entries = if is_folder { entries(input).unwrap_or_default() } else { entries(input)? };
        let own = FloorName::of(input.path).filter(|_| !is_folder);
        let things = data
            .things()
            .filter(|object| own.as_ref().is_none_or(|own| own.is_of(&object.dungeon) && own.floor == object.floor));
        rows.extend(things.map(|object| key(object, &entries)).filter(|row| filter.accepts_row(row)));
    } else if input.settings.has("data") {
        return Err(Error::Usage("--data applies to `list` with --table keys".into()));
    } else {
        for entry in entries(input)? {
            let map = entry.map()?;
            match table {
                Rows::Floors => rows.extend(floor(&entry, map, filter)),
                Rows::Overrides => rows.extend(overrides(&entry, map, filter).map(|(_, row)| row)),
                _ => rows.extend(table.cells(&entry, map, filter).map(|(_, row)| row)),
            }
        }
    }
    let name = (is_folder || matches!(table, Rows::Floors | Rows::Keys)).then_some(&"name");
    Ok(Table::new(name.into_iter().chain(table.fields().0).copied(), rows))
}

pub(crate) fn entries(input: Input<'_>) -> Result<Vec<FolderEntry>> {
    FolderEntry::open_all(input.files, input.path)
}

/// The game's data, from `--data` or from around the path.
pub(crate) fn game_data(input: Input<'_>) -> Result<GameData> {
    GameData::require(input.files, &input.settings.get("data")?.unwrap_or_else(|| input.path.to_owned()))
}
