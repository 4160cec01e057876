//! One of the game's maps with its minimap and their findings: what is drawn side by side.

use std::{collections::HashMap, path::Path};

use roomwright_core::{Error, Finding, Result, words};

use super::Layer;
use crate::{
    checks::check_with,
    document::MinimapDocument,
    file::{FolderEntry, of_dungeon, paths::stem},
    game::{DungeonData, DungeonObjectKind, GameData, GameMap, MapObject, ObjectKind, Position, Terrain},
    model::{Cell, FloorName},
    options::MinimapOptions,
};

/// The most columns and rows that are drawn: twice those of the overworld, the game's largest map.
const MAX_CELLS: i32 = 32;
const MAX_FINDINGS: usize = 100;

pub(crate) struct MapView<'a> {
    pub(super) map: &'a GameMap,
    pub(super) terrain: Terrain,
    pub(super) minimap: Option<Layer>,
    /// The columns and rows of both halves.
    pub(super) size: (i32, i32),
    pub(super) markers: Vec<Marker>,
    /// The findings of both files, the most severe first, each with its cell if it has one.
    pub(super) findings: Vec<(Option<Cell>, Finding)>,
    pub(super) caption: String,
}

/// An object that the map's half shows.
pub(super) struct Marker {
    pub kind: ObjectKind,
    pub position: Position,
    pub holds_key: bool,
    /// What is written beside it.
    pub label: Option<String>,
    pub tooltip: String,
}

pub(crate) fn views<'a>(document: &'a MinimapDocument, options: &MinimapOptions) -> Result<Vec<MapView<'a>>> {
    if options.has.len() + options.visited.len() + options.keys.len() > 0 {
        let others = "the option `has`, the option `visited` or the option `keys`";
        return Err(Error::usage(format!("a map is drawn with its minimap as written; leave out {others}")));
    }
    let (data, mut maps) = (document.require_data()?, document.maps()?);
    let owners = data.all_dungeons().flat_map(|dungeon| dungeon.maps(None).into_iter().map(move |map| (map, dungeon)));
    let owners: HashMap<usize, &DungeonData> = owners.collect();
    if let Some(wanted) = &options.dungeon {
        let unknown = || {
            Error::refused(format!("no map names the dungeon `{wanted}`; {}", words::suggest(wanted, data.dungeons())))
        };
        let name = &data.dungeon(wanted).ok_or_else(unknown)?.name;
        maps.retain(|map| owners.get(map).is_some_and(|owner| owner.name == *name));
    }
    if maps.is_empty() {
        return Err(Error::refused(format!("no map here belongs to {}", document.path.display())));
    }
    // The maps are worth drawing before there is any minimap.
    let (entries, findings) = match document.with_siblings() {
        Err(Error::Unreadable(_)) if document.is_folder => (&[][..], Vec::new()),
        entries => (entries?, check_with(document, Some(data))?),
    };
    let mut by_file = HashMap::<&Path, Vec<&Finding>>::new();
    findings.iter().for_each(|finding| by_file.entry(&finding.file).or_default().push(finding));
    let view = |index: usize| {
        let (map, dungeon) = (&data.maps[index], owners.get(&index).copied());
        let own = entries.iter().find(|entry| !document.is_folder && entry.path == document.path);
        let is_variant =
            own.map_or(dungeon.is_some_and(|one| one.variant_maps.contains(&index)), |own| own.floor.variant);
        let (entry, base) = (entry_of(map, entries, is_variant), entry_of(map, entries, false));
        let files = entry.map(|entry| entry.path.as_path()).into_iter().chain([map.source.path()]);
        let findings = files.filter_map(|file| by_file.get(file)).flatten().copied();
        let caption = caption(
            map,
            entry,
            dungeon.and_then(|dungeon| dungeon.side_rooms.get(&index).map(|doors| (dungeon, doors))),
        );
        MapView::new(map, layer(entry, base), markers(data, index, dungeon), findings, caption)
    };
    Ok(maps.into_iter().map(view).collect())
}

/// The file of a map's floor: its variant if that is wanted and exists, and otherwise its base.
fn entry_of<'a>(map: &GameMap, entries: &'a [FolderEntry], variant: bool) -> Option<&'a FolderEntry> {
    let (dungeon, floor) = map.floor()?;
    let of_floor = of_dungeon(entries, dungeon).iter().filter(|entry| entry.floor.floor == floor);
    of_floor.min_by_key(|entry| entry.floor.variant != variant)
}

fn layer(entry: Option<&FolderEntry>, base: Option<&FolderEntry>) -> Option<Layer> {
    let mut map = entry?.readable()?.map().clone();
    if let Some(base) = base.and_then(FolderEntry::readable) {
        map.overrides.clone_from(&base.map().overrides);
    }
    Some(Layer { name: entry?.floor.to_string(), map })
}

fn caption<'a>(
    map: &GameMap,
    entry: Option<&FolderEntry>,
    doors: Option<(&DungeonData, impl IntoIterator<Item = &'a (u32, Cell)>)>,
) -> String {
    let shown = map.source.path().display();
    match (entry, map.floor(), doors) {
        (Some(entry), ..) => format!("{shown} and {}", entry.path.display()),
        (None, Some((dungeon, floor)), _) => {
            format!("{shown}; there is no {}", FloorName::new(dungeon, floor).file_name())
        }
        (None, None, Some((dungeon, doors))) => {
            let doors = doors.into_iter().take(8).map(|(floor, cell)| format!("{cell} of {}_{floor}", dungeon.name));
            format!("{shown}, a side room behind {}", words::list(doors, "and"))
        }
        (None, None, None) => format!("{shown}, which belongs to no floor"),
    }
}

fn markers(data: &GameData, index: usize, dungeon: Option<&DungeonData>) -> Vec<Marker> {
    let map = &data.maps[index];
    let mut markers: Vec<Marker> = map.objects.iter().filter_map(|object| marker(map, object)).collect();
    // A chest or boss in a side room belongs to the cell of its door, so it is drawn over that door.
    let doors: HashMap<Cell, Position> = map.exits().map(|(door, _)| (door.position.cell(), door.position)).collect();
    let on_floor = dungeon.zip(map.floor()).map_or(&[][..], |(dungeon, (_, floor))| dungeon.on(floor));
    for object in on_floor.iter().filter(|one| one.in_side_room && one.wants_icon() && one.maps.contains(&index)) {
        let Some(&position) = doors.get(&object.cell) else { continue };
        let kind = if object.kind == DungeonObjectKind::Boss { ObjectKind::Boss } else { ObjectKind::Chest };
        let (label, tooltip) =
            (Some(format!("{} (side room)", object.key)), format!("{} in {}", object.title(), object.map));
        markers.push(Marker { kind, position, holds_key: false, label, tooltip });
    }
    // Chests and bosses come last, and so on top. Spawners may offer one chest with different contents.
    markers.sort_by_key(|marker| (std::cmp::Reverse(marker.kind), marker.position.y, marker.position.x));
    markers.dedup_by(|one, other| (one.kind, one.position, &one.label) == (other.kind, other.position, &other.label));
    markers
}

fn marker(map: &GameMap, object: &MapObject) -> Option<Marker> {
    let (kind, target) = (object.kind(), object.target());
    let label = match kind {
        ObjectKind::Boss | ObjectKind::Chest | ObjectKind::Wall => object.key().map(String::from),
        ObjectKind::Stairs | ObjectKind::Exit => Some(stem(target.as_ref()?.as_ref())),
        // Hearts and other items without a key come back, and mean nothing to a minimap.
        ObjectKind::Item => Some(object.key().and(object.content())?.into()),
        _ if kind < ObjectKind::Dungeon => None,
        _ => return None,
    };
    let line = map.source.line_of(object.span.start);
    let facts = [("key", object.key()), ("content", object.content()), ("leads to", target.as_deref())];
    let facts: String = facts.iter().filter_map(|(name, value)| Some(format!("\n{name}: {}", (*value)?))).collect();
    let tooltip =
        format!("{} ({}){facts}\nplaced by: {}, line {line}", kind.name(), object.object_type.name, object.placed_by);
    Some(Marker { kind, position: object.position, holds_key: object.holds_key(), label, tooltip })
}

impl<'a> MapView<'a> {
    fn new<'b>(
        map: &'a GameMap,
        minimap: Option<Layer>,
        mut markers: Vec<Marker>,
        findings: impl Iterator<Item = &'b Finding>,
        mut caption: String,
    ) -> Self {
        let terrain = Terrain::of(map);
        let of_minimap = minimap.iter().flat_map(|layer| layer.map.cells().map(|(cell, _)| cell));
        let of_markers = markers.iter().filter(|one| one.kind <= ObjectKind::Chest).map(|one| one.position.cell());
        // The art of outer walls may reach into cells that are no rooms.
        let rooms = terrain.rooms();
        let of_map: Vec<Cell> = if rooms.is_empty() || map.is_side_room() {
            terrain.cells().collect()
        } else {
            rooms.into_iter().collect()
        };
        let last =
            of_minimap.chain(of_markers).chain(of_map).fold((0, 0), |(x, y), cell| (cell.x.max(x), cell.y.max(y)));
        if last.0.max(last.1) >= MAX_CELLS {
            caption += &format!("; only the first {MAX_CELLS} columns and rows are drawn");
        }
        let size = (last.0.min(MAX_CELLS - 1) + 1, last.1.min(MAX_CELLS - 1) + 1);
        let is_shown = |cell: &Cell| (0..size.0).contains(&cell.x) && (0..size.1).contains(&cell.y);
        markers.retain(|marker| is_shown(&marker.position.cell()));
        let mut findings: Vec<&Finding> = findings.collect();
        findings.sort_by_key(|finding| finding.severity);
        if findings.len() > MAX_FINDINGS {
            caption += &format!("; the first {MAX_FINDINGS} of {} findings", findings.len());
        }
        let with_cell = |finding: &Finding| (finding.subject.parse().ok().filter(is_shown), finding.clone());
        let findings = findings.into_iter().take(MAX_FINDINGS).map(with_cell).collect();
        Self { map, terrain, minimap, size, markers, findings, caption }
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (columns, rows) = self.size;
        (0..rows).flat_map(move |y| (0..columns).map(move |x| Cell::new(x, y)))
    }

    /// The tiles that water, lava or pits cover.
    pub(super) fn hazards(&self) -> impl Iterator<Item = (Position, ObjectKind)> {
        let is_shown = |at: &Position| at.x >= 0 && at.y >= 0 && at.cell().x < self.size.0 && at.cell().y < self.size.1;
        let all = self.map.terrain_objects().map(|(known, at)| (at, ObjectKind::of_role(known.role)));
        all.filter(move |(at, kind)| *kind != ObjectKind::Solid && is_shown(at))
    }
}

/// A finding in one line.
pub(super) fn summary(finding: &Finding) -> String {
    words::one_line(&format!("{} {}: {}", finding.severity, finding.code(), finding.headline())).into()
}
