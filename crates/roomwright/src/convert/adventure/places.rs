//! An area's rooms and connections as a map and its links.

use std::collections::{HashMap, HashSet, VecDeque};

use roomwright_adventure::{
    Direction, Point,
    blueprint::{Link, Map, Place, PlaceType, Position},
};
use roomwright_core::graph::{Requirement, RoomId, Side, labelled_graph::Area};

use super::{
    connections::{Connection, Connections, Origin},
    gates::Gates,
};
use crate::convert::{names::UniqueNames, positions};

/// Each room's cell. Rows become levels if the area is seen from the side.
pub(super) fn points(area: &Area) -> Vec<Point> {
    let cells = positions::cells(area, cells_by_sides);
    let bottom = cells.iter().map(|[_, row]| *row).max().unwrap_or(0);
    let mut taken = HashSet::new();
    let point = |([column, row], level): ([i32; 2], usize)| {
        let (y, z) = if area.is_side_view { (level as i32, bottom - row) } else { (row, level as i32) };
        free_point(Point::cell(column, y, z), |point| !taken.insert(point))
    };
    cells.into_iter().zip(area.rooms().iter().map(|room| room.level)).map(point).collect()
}

/// The cell itself or, if that is taken, the nearest one behind it.
pub(super) fn free_point(mut point: Point, mut is_taken: impl FnMut(Point) -> bool) -> Point {
    while is_taken(point) {
        point = point.towards(Direction::South).towards(Direction::South);
    }
    point
}

/// Cells found by following the sides of links from the entrance. Several rooms may get the same cell.
fn cells_by_sides(area: &Area) -> Vec<positions::Cell> {
    let graph = area.graph();
    let (mut cells, mut waiting) = (vec![None; graph.room_count()], VecDeque::from([(graph.entrance, [0, 0])]));
    while let Some((room, [x, y])) = waiting.pop_front() {
        if cells[room].is_none() {
            cells[room] = Some([x, y]);
            for link in graph.links_from(room) {
                let [dx, dy] = link.side.unwrap_or(Side::Right).step();
                waiting.push_back((link.to, [x + dx, y + dy]));
            }
        }
    }
    cells.into_iter().map(Option::unwrap_or_default).collect()
}

/// The map, and the links for connections that do not join adjacent rooms. The map's first places are the empty rooms.
pub(super) fn map(
    name: &str,
    area: &Area,
    connections: &Connections,
    points: &[Point],
    gates: &mut Gates<'_>,
) -> (Map, Vec<Link>) {
    let mut places: Vec<Place> =
        RoomId::all(points.len()).map(|room| self::room(area, room).at(points[room])).collect();
    let (mut links, mut names, mut stairs) =
        (Vec::new(), HashMap::<RoomId, UniqueNames>::new(), UniqueNames::default());
    for connection in &connections.list {
        let mut place = if connection.needs == Requirement::ALWAYS {
            opening(area, connection)
        } else {
            gates.gate(connection.needs)
        };
        let side = connection.side.map(|side| direction(area, side));
        let (from, to) = (points[connection.from], points[connection.to]);
        if let Some(side) = side.filter(|&side| connection.is_two_way && from.towards(side).towards(side) == to) {
            places.push(place.at(from.towards(side)));
            continue;
        }
        // The player takes a connection without a side by its name, which must be unique. A gate gets a unique alias
        // instead, because triggers refer to its name.
        if side.is_none() {
            let names = if connection.is_two_way { &mut stairs } else { names.entry(connection.from).or_default() };
            let own = names.unique(place.name.as_deref().unwrap_or_default());
            if place.code.is_none() {
                place.name = Some(own);
            } else if place.name.as_ref() != Some(&own) {
                place.aliases.push(own);
            }
        }
        let Place { kind, name: own, open, locked, code, aliases, descriptions, .. } = place;
        let (ends, dir) =
            (Link::between(Position::new(name, from), Position::new(name, to)), (!connection.is_two_way).into());
        links.push(Link { dir, side, kind, name: own, open, locked, code, aliases, descriptions, ..ends });
    }
    let solid = |name: &str, look: &str| Some(Place::new(PlaceType::Wall, name).described("look", look));
    let map = Map {
        name: name.into(),
        default_side_vertical: solid("wall", "Close-set blocks, with no way through."),
        default_side_horizontal: solid("stonework", "Worn slabs, with no way through."),
        auto_open: Some(false),
        places,
        ..Map::default()
    };
    (map, links)
}

fn room(area: &Area, id: RoomId) -> Place {
    let room = &area.rooms()[id];
    let short = if room.description.is_empty() { "A bare room." } else { &room.description };
    match &room.nickname {
        Some(nickname) => Place { aliases: vec![room.name.clone()], ..Place::room(nickname) },
        None => Place::room(&room.name),
    }
    .described("short", short)
}

fn opening(area: &Area, connection: &Connection) -> Place {
    let (name, look) = match connection.origin {
        Origin::Link(link) => {
            let label = &area.links()[link];
            let name = match (label.name.as_str(), connection.side) {
                ("", Some(_)) => "doorway".into(),
                ("", None) => {
                    format!("{}-{} path", area.rooms()[connection.from].name, area.rooms()[connection.to].name)
                }
                (name, _) => name.into(),
            };
            if let Some(lock) = &label.lock {
                return Place::new(PlaceType::Door, name).described("look", &format!("It is marked {lock}."));
            }
            (name, if connection.is_two_way { "The way is clear." } else { "There is no coming back this way." })
        }
        Origin::Detour => ("crawlway".into(), "It slips past a gate, and comes out somewhere else."),
        Origin::Outside => ("postern".into(), "It opens on a path that winds round to the entrance."),
        Origin::Escape => ("escape tunnel".into(), "It comes out at the entrance."),
        Origin::Stairs => ("stairs".into(), "They lead to another part of the building."),
    };
    Place::new(PlaceType::Opening, name).described("look", look)
}

fn direction(area: &Area, side: Side) -> Direction {
    match side {
        Side::Left => Direction::West,
        Side::Right => Direction::East,
        Side::Up if area.is_side_view => Direction::Up,
        Side::Down if area.is_side_view => Direction::Down,
        Side::Up => Direction::North,
        Side::Down => Direction::South,
    }
}
