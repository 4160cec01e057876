//! Link's Awakening minimaps: a dungeon for each area, or for each of its levels if the panel cannot hold them all.

mod split;

use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
};

use roomwright_core::{
    Changes, Error, Files, Result,
    graph::{
        Requirement, RoomId, Side,
        atlas::{Area, Atlas, Role},
    },
    words,
};
use roomwright_minimap::{Cell, Dungeon, FloorName, Icon, Minimap, PANEL_CELLS, Sides, Tile};
use split::{Floor, MOST_FLOORS, Square};

use super::{Conversion, counted, has_ending, names::Names};

/// A level, and a column and a row in it.
type Position = (usize, [i64; 2]);

pub(super) fn write(atlas: &Atlas, files: &Files, out: &Path, conversion: &mut Conversion) -> Result<()> {
    let (mut panels, mut refusals) = (Vec::new(), Vec::new());
    let grids: Vec<Grid<'_>> = atlas.areas.iter().map(Grid::of).collect();
    for grid in &grids {
        grid.panels().into_iter().for_each(|panel| match panel {
            Ok(panel) => panels.push(panel),
            Err(refusal) => refusals.push(refusal),
        });
    }
    if !refusals.is_empty() {
        let others = words::list(panels.iter().map(|panel| &panel.title), "and");
        let remedy =
            (!panels.is_empty()).then(|| format!("convert what fits with --palace, or --map and --level: {others}"));
        return Err(Error::Refused(refusals.into_iter().chain(remedy).collect::<Vec<_>>().join("\n")));
    }
    let is_file = has_ending(out, "txt");
    if is_file && panels.len() > 1 {
        return Err(Error::Usage(format!("this makes {} dungeons; give -o a folder", panels.len())));
    }
    let folder = if is_file { out.parent().unwrap_or(out) } else { out };
    let own_name = is_file.then(|| {
        FloorName::of(out)
            .map_or_else(|| out.file_stem().unwrap_or_default().to_string_lossy().into(), |name| name.dungeon)
    });
    let (mut names, mut tally) = (Names::default(), Tally::default());
    for panel in &panels {
        let dungeon = panel.dungeon(own_name.clone().unwrap_or_else(|| names.slug(&panel.title)), &mut tally)?;
        let stale = folder.join(FloorName::new(&dungeon.name, dungeon.floors.len() as u32).file_name());
        conversion.changes.extend(match &dungeon.floors[..] {
            [floor] if is_file => Changes::one(out, floor.map.to_text()),
            _ if files.is_file(&stale) => {
                let stale = stale.display();
                return Err(Error::Refused(format!(
                    "the game would draw {stale} too; remove it, or choose another place"
                )));
            }
            _ => dungeon.to_files(folder)?,
        });
        if panel.floors.len() > panel.levels {
            let floors = words::count(panel.floors.len(), "floor");
            conversion.added.push(format!("{floors} for {}, which does not fit the panel uncut", panel.title));
        }
    }
    conversion.lost.extend(tally.losses(atlas));
    Ok(())
}

/// An area's rooms by where they are.
struct Grid<'a> {
    area: &'a Area,
    rooms: BTreeMap<Position, Vec<RoomId>>,
}

/// What is drawn together as one dungeon.
struct Panel<'a> {
    grid: &'a Grid<'a>,
    title: String,
    levels: usize,
    floors: Vec<Floor>,
}

fn position(area: &Area, room: RoomId) -> Option<Position> {
    let room = &area.rooms()[room];
    room.cell.map(|[x, y]| (room.level, [x.into(), -i64::from(y)]))
}

fn beside((level, [x, y]): Position, side: Side) -> Position {
    (level, [x + i64::from(side.step()[0]), y - i64::from(side.step()[1])])
}

impl<'a> Grid<'a> {
    fn of(area: &'a Area) -> Self {
        let mut rooms = BTreeMap::<_, Vec<_>>::new();
        for room in 0..area.rooms().len() {
            position(area, room).into_iter().for_each(|position| rooms.entry(position).or_default().push(room));
        }
        Self { area, rooms }
    }

    fn square(&self, position: Position, rooms: &[RoomId]) -> Square {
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
                    {PANEL_CELLS}x{PANEL_CELLS}; no cut into {MOST_FLOORS} floors or fewer was found to fit"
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
struct Tally {
    far_links: usize,
    divided_rooms: usize,
    things: usize,
    arrows: usize,
}

impl Panel<'_> {
    fn dungeon(&self, name: String, tally: &mut Tally) -> Result<Dungeon> {
        let mut keys = Names::default();
        let prefix = Names::default().slug(&name);
        let mut key = |thing: &str| format!("{prefix}_{}", keys.slug(thing));
        let maps = self.floors.iter().map(|floor| self.minimap(floor, &mut key, tally)).collect::<Result<Vec<_>>>()?;
        let mut dungeon = Dungeon::new(name, maps);
        dungeon.arrange().map(|()| dungeon)
    }

    fn minimap(&self, floor: &Floor, key: &mut impl FnMut(&str) -> String, tally: &mut Tally) -> Result<Minimap> {
        let (area, graph) = (self.grid.area, self.grid.area.graph());
        let cell = |square: &Square| {
            Cell::new((square.at[0] - floor.corner[0]) as i32, (square.at[1] - floor.corner[1]) as i32)
        };
        let cells: HashMap<Position, Cell> =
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
                tally.far_links += usize::from(!is_drawn);
                // A way to another floor shows as an opening onto nothing, but never as one into the wrong room.
                if let Some(side) = link.side.filter(|_| is_drawn || next_door.is_none()) {
                    open = open.with(side.into(), true);
                }
            }
            map.set_tile(cell(square), Tile::room(open))?;
            let things = || rooms.iter().flat_map(|&room| &area.rooms()[room].things);
            let first = |role| things().find(|thing| thing.role == role);
            // Where the source says what has to be found, lesser things would only hide it.
            let loot = if area.has_logic { &[Role::Treasure][..] } else { &[Role::Treasure, Role::Key, Role::Item] };
            let icon = match first(Role::Boss) {
                Some(boss) => Some(Icon::boss(key(&boss.name))),
                None => loot.iter().copied().find_map(first).map(|thing| Icon::chest(key(&thing.name))),
            };
            tally.things += things().count() - usize::from(icon.is_some());
            tally.divided_rooms += usize::from(rooms.len() > 1);
            map.set_icon(cell(square), icon)?;
        }
        for entrance in floor.squares.iter().filter(|square| square.is_entrance) {
            if cells.contains_key(&beside((entrance.level, entrance.at), Side::Down)) {
                tally.arrows += 1;
            } else {
                map.set_entrance(cell(entrance))?;
            }
        }
        Ok(map)
    }
}

impl Tally {
    fn losses(&self, atlas: &Atlas) -> impl Iterator<Item = String> {
        let sum = |count: fn(&Area) -> usize| atlas.areas.iter().map(count).sum::<usize>();
        let gated =
            sum(|area| (0..area.rooms().len()).filter(|&room| area.graph().needs(room) != Requirement::ALWAYS).count());
        let locked = sum(|area| area.passages().iter().filter(|way| area.links()[way.link].lock.is_some()).count());
        let unplaced = sum(|area| area.rooms().iter().filter(|room| room.cell.is_none()).count());
        [
            Some("the rooms' names and descriptions".into()),
            counted(gated, "room", " that cannot be passed without an ability: drawn like any other"),
            counted(locked, "lock", ": drawn open"),
            counted(self.far_links, "exit", " to another floor or a room that is not next door: not joined up"),
            counted(self.divided_rooms, "divided room", ": drawn whole"),
            counted(self.things, "thing", " without an icon: only the chief thing of a room can have one"),
            counted(self.arrows, "entrance arrow", ": the cell under the entrance is a room"),
            counted(unplaced, "room", " without a cell"),
        ]
        .into_iter()
        .flatten()
    }
}
