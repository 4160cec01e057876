//! Link's Awakening minimaps: a dungeon for each area, or for each of its levels if the panel cannot hold them all.

mod split;

use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
};

use roomwright_core::{
    Change, Error, Files, Replaces, Result,
    graph::{
        RoomId, Side,
        labelled_graph::{Area, ContentKind, LabelledGraph},
    },
    words,
};
use roomwright_minimap::{Cell, Dungeon, FloorName, Icon, Minimap, PANEL_CELLS, Sides, Tile, output_folder};
use split::{Floor, MAX_FLOORS, Square};

use super::{Conversion, counted, gated_rooms, has_extension, locked_links, names::UniqueNames};

/// A level, and a column and a row in it.
type LevelCell = (usize, [i64; 2]);

pub(super) fn write(world: &LabelledGraph, files: &Files, out: &Path, conversion: &mut Conversion) -> Result<()> {
    let (mut panels, mut errors) = (Vec::new(), Vec::new());
    let grids: Vec<Grid<'_>> = world.areas.iter().map(Grid::of).collect();
    for grid in &grids {
        grid.panels().into_iter().for_each(|panel| match panel {
            Ok(panel) => panels.push(panel),
            Err(error) => errors.push(error),
        });
    }
    if !errors.is_empty() {
        let others = words::list(panels.iter().map(|panel| &panel.title), "and");
        let how = "select with the option `palace`, or with the option `map` and the option `level`";
        let remedy = (!panels.is_empty()).then(|| format!("you can convert {others}; {how}"));
        return Err(Error::refused(errors.into_iter().chain(remedy).collect::<Vec<_>>().join("\n")));
    }
    let is_file = has_extension(out, "txt");
    if is_file && panels.len() > 1 {
        return Err(Error::usage(format!("there are {} dungeons; the output path must be a folder", panels.len())));
    }
    let folder = &if is_file { out.parent().unwrap_or(out).to_owned() } else { output_folder(files, out) };
    let own_name = is_file.then(|| {
        FloorName::of(out)
            .map_or_else(|| out.file_stem().unwrap_or_default().to_string_lossy().into(), |name| name.dungeon)
    });
    let (mut names, mut losses) = (UniqueNames::default(), Losses::default());
    for panel in &panels {
        let dungeon = panel.dungeon(own_name.clone().unwrap_or_else(|| names.slug(&panel.title)), &mut losses)?;
        match &dungeon.floors[..] {
            [floor] if is_file => conversion.changes.create(out, floor.map.to_text()),
            floors => {
                conversion.changes.extend(dungeon.to_files(folder)?);
                // The game would also draw the higher floors of an earlier dungeon with this name.
                let path = |floor| folder.join(FloorName::new(&dungeon.name, floor).file_name());
                let stale = (floors.len() as u32..).map(path).take_while(|path| files.is_file(path));
                let removal = Change { content: None, replaces: Replaces::Generated };
                conversion.changes.extend(stale.map(|path| (path, removal.clone())));
            }
        }
        if panel.floors.len() > panel.levels {
            let floors = words::count(panel.floors.len(), "floor");
            conversion.added.push(format!("{floors} for {}, which does not fit the panel as one floor", panel.title));
        }
    }
    conversion.lost.extend(losses.describe(world));
    Ok(())
}

/// An area's rooms by where they are.
struct Grid<'a> {
    area: &'a Area,
    rooms: BTreeMap<LevelCell, Vec<RoomId>>,
}

/// What is drawn together as one dungeon.
struct Panel<'a> {
    grid: &'a Grid<'a>,
    title: String,
    levels: usize,
    floors: Vec<Floor>,
}

fn position(area: &Area, room: RoomId) -> Option<LevelCell> {
    let room = &area.rooms()[room];
    room.cell.map(|[x, y]| (room.level, [x.into(), -i64::from(y)]))
}

fn beside((level, [x, y]): LevelCell, side: Side) -> LevelCell {
    (level, [x + i64::from(side.step()[0]), y - i64::from(side.step()[1])])
}

impl<'a> Grid<'a> {
    fn of(area: &'a Area) -> Self {
        let mut rooms = BTreeMap::<_, Vec<_>>::new();
        for room in RoomId::all(area.rooms().len()) {
            position(area, room).into_iter().for_each(|position| rooms.entry(position).or_default().push(room));
        }
        Self { area, rooms }
    }

    fn square(&self, position: LevelCell, rooms: &[RoomId]) -> Square {
        let (area, graph) = (self.area, self.area.graph());
        let joins = |side| {
            let mut links = rooms.iter().flat_map(|&room| graph.links_from(room));
            links.any(|link| self::position(area, link.to) == Some(beside(position, side)))
        };
        let is_entrance = area.has_entrance && rooms.contains(&graph.entrance);
        Square { level: position.0, at: position.1, joins: [Side::Right, Side::Down].map(joins), is_entrance }
    }

    /// Each panel, or why there can be none.
    fn panels(&'a self) -> Vec<Result<Panel<'a>, String>> {
        let area = self.area;
        let squares: Vec<Square> = self.rooms.iter().map(|(&position, rooms)| self.square(position, rooms)).collect();
        let levels: Vec<Floor> =
            squares.chunk_by(|a, b| a.level == b.level).map(|level| Floor::new(level.into())).collect();
        let panel = |title: &str, levels: &[Floor]| {
            let mut floors = split::floors(levels)?;
            floors.sort_by_key(|floor| !floor.squares.iter().any(|square| square.is_entrance));
            Some(Panel { grid: self, title: title.into(), levels: levels.len(), floors })
        };
        let alone = |level: &Floor| {
            let title = area.levels.get(level.squares[0].level).unwrap_or(&area.name);
            panel(title, std::slice::from_ref(level)).ok_or_else(|| {
                let ([width, height], rooms) = (level.size, words::count(level.squares.len(), "room"));
                format!(
                    "{title} would need {width}x{height} cells for its {rooms}, and the panel shows \
                    {PANEL_CELLS}x{PANEL_CELLS}; no cut into {MAX_FLOORS} floors or fewer was found to fit"
                )
            })
        };
        match &levels[..] {
            [] => vec![Err(format!("{} has no grid, and a minimap needs a cell for each room", area.name))],
            [level] => vec![alone(level)],
            // Cutting levels up to crowd them into one panel would read worse than a panel for each.
            _ if split::fit(&levels) => panel(&area.name, &levels).map(Ok).into_iter().collect(),
            _ => levels.iter().map(alone).collect(),
        }
    }
}

/// What the minimaps do not show.
#[derive(Default)]
struct Losses {
    far_links: usize,
    divided_rooms: usize,
    contents: usize,
    arrows: usize,
}

impl Panel<'_> {
    fn dungeon(&self, name: String, losses: &mut Losses) -> Result<Dungeon> {
        let mut keys = UniqueNames::default();
        let prefix = UniqueNames::default().slug(&name);
        let mut key = |content: &str| format!("{prefix}_{}", keys.slug(content));
        let maps = self.floors.iter().map(|floor| self.minimap(floor, &mut key, losses)).collect::<Result<Vec<_>>>()?;
        let mut dungeon = Dungeon::new(name, maps);
        dungeon.arrange().map(|()| dungeon)
    }

    fn minimap(&self, floor: &Floor, key: &mut impl FnMut(&str) -> String, losses: &mut Losses) -> Result<Minimap> {
        let (area, graph) = (self.grid.area, self.grid.area.graph());
        let cell = |square: &Square| {
            Cell::new((square.at[0] - floor.corner[0]) as i32, (square.at[1] - floor.corner[1]) as i32)
        };
        let cells: HashMap<LevelCell, Cell> =
            floor.squares.iter().map(|square| ((square.level, square.at), cell(square))).collect();
        let rows = cells.values().map(|cell| cell.y as usize + 1).max().unwrap_or(0);
        let mut map = Minimap::new(floor.size[0] as usize, rows)?;
        for square in &floor.squares {
            let here = (square.level, square.at);
            let rooms = &self.grid.rooms[&here];
            let mut open = Sides::NONE;
            for link in rooms.iter().flat_map(|&room| graph.links_from(room)) {
                let next_door = link.side.map(|side| beside(here, side)).filter(|there| cells.contains_key(there));
                let is_drawn = next_door.is_some() && next_door == position(area, link.to);
                losses.far_links += usize::from(!is_drawn);
                // A way to another floor shows as an opening onto nothing, but never as one into the wrong room.
                if let Some(side) = link.side.filter(|_| is_drawn || next_door.is_none()) {
                    open = open.with(side.into(), true);
                }
            }
            map.set_tile(cell(square), Tile::room(open))?;
            let contents = || rooms.iter().flat_map(|&room| &area.rooms()[room].contents);
            let first = |kind| contents().find(|content| content.kind == kind);
            // Where the source says what has to be found, icons for optional items would only distract.
            let loot = if area.has_logic {
                &[ContentKind::Treasure][..]
            } else {
                &[ContentKind::Treasure, ContentKind::Key, ContentKind::Item]
            };
            let icon = match first(ContentKind::Boss) {
                Some(boss) => Some(Icon::boss(key(&boss.name))),
                None => loot.iter().copied().find_map(first).map(|content| Icon::chest(key(&content.name))),
            };
            losses.contents += contents().count() - usize::from(icon.is_some());
            losses.divided_rooms += usize::from(rooms.len() > 1);
            map.set_icon(cell(square), icon)?;
        }
        for entrance in floor.squares.iter().filter(|square| square.is_entrance) {
            if cells.contains_key(&beside((entrance.level, entrance.at), Side::Down)) {
                losses.arrows += 1;
            } else {
                map.set_entrance(cell(entrance))?;
            }
        }
        Ok(map)
    }
}

impl Losses {
    fn describe(&self, world: &LabelledGraph) -> impl Iterator<Item = String> {
        let sum = |count: fn(&Area) -> usize| world.areas.iter().map(count).sum::<usize>();
        let unplaced = sum(|area| area.rooms().iter().filter(|room| room.cell.is_none()).count());
        [
            Some("the rooms' names and descriptions".into()),
            counted(sum(gated_rooms), "room", " that cannot be passed without an ability: drawn like any other"),
            counted(sum(locked_links), "lock", ": drawn open"),
            counted(self.far_links, "exit", " to another floor or a room that is not adjacent: not connected"),
            counted(self.divided_rooms, "divided room", ": drawn whole"),
            counted(self.contents, "thing", " without an icon: a room can have only one icon"),
            counted(self.arrows, "entrance arrow", ": the cell under the entrance is a room"),
            counted(unplaced, "room", " without a cell"),
        ]
        .into_iter()
        .flatten()
    }
}
