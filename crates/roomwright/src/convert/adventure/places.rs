//! An area's rooms and ways as a map and its links.

use std::collections::{HashMap, HashSet, VecDeque};

use roomwright_adventure::{
    Direction, Point,
    blueprint::{Link, Map, Place, PlaceType, Position},
};
use roomwright_core::graph::{Requirement, RoomId, Side, atlas::Area};

use super::{
    gates::Gates,
    ways::{Origin, Way, Ways},
};
use crate::convert::{names::Names, sheet};

/// Each room's cell. Rows become levels if the area is seen from the side.
pub(super) fn points(area: &Area) -> Vec<Point> {
    let cells = sheet::cells(area, walked);
    let bottom = cells.iter().map(|[_, row]| *row).max().unwrap_or(0);
    let mut taken = HashSet::new();
    let point = |([column, row], level): ([i32; 2], usize)| {
        let (y, z) = if area.is_side_on { (level as i32, bottom - row) } else { (row, level as i32) };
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

/// Where the rooms seem to be to somebody who walks out from the entrance. Several may seem to share a cell.
fn walked(area: &Area) -> Vec<sheet::Cell> {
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

/// The map, whose first places are the rooms in order and still empty, and the links that its sides cannot be.
pub(super) fn map(name: &str, area: &Area, ways: &Ways, points: &[Point], gates: &mut Gates<'_>) -> (Map, Vec<Link>) {
    let mut places: Vec<Place> = (0..points.len()).map(|room| self::room(area, room).at(points[room])).collect();
    let (mut links, mut names, mut stairs) = (Vec::new(), HashMap::<RoomId, Names>::new(), Names::default());
    for way in &ways.list {
        let mut place = if way.needs == Requirement::ALWAYS { opening(area, way) } else { gates.gate(way.needs) };
        let side = way.side.map(|side| direction(area, side));
        let (from, to) = (points[way.from], points[way.to]);
        if let Some(side) = side.filter(|&side| way.is_two_way && from.towards(side).towards(side) == to) {
            places.push(place.at(from.towards(side)));
            continue;
        }
        // A way without a side is taken by its name. Triggers know a gate by name too, so it gets an alias instead.
        if side.is_none() {
            let names = if way.is_two_way { &mut stairs } else { names.entry(way.from).or_default() };
            let own = names.fresh(place.name.as_deref().unwrap_or_default());
            if place.code.is_none() {
                place.name = Some(own);
            } else if place.name.as_ref() != Some(&own) {
                place.aliases.push(own);
            }
        }
        let Place { kind, name: own, open, locked, code, aliases, descriptions, .. } = place;
        let (ends, dir) = (Link::between(Position::new(name, from), Position::new(name, to)), (!way.is_two_way).into());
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

fn opening(area: &Area, way: &Way) -> Place {
    let (name, look) = match way.origin {
        Origin::Link(link) => {
            let label = &area.links()[link];
            let name = match (label.name.as_str(), way.side) {
                ("", Some(_)) => "doorway".into(),
                ("", None) => format!("{}-{} path", area.rooms()[way.from].name, area.rooms()[way.to].name),
                (name, _) => name.into(),
            };
            if let Some(lock) = &label.lock {
                return Place::new(PlaceType::Door, name).described("look", &format!("It is marked {lock}."));
            }
            (name, if way.is_two_way { "The way is clear." } else { "There is no coming back this way." })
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
        Side::Up if area.is_side_on => Direction::Up,
        Side::Down if area.is_side_on => Direction::Down,
        Side::Up => Direction::North,
        Side::Down => Direction::South,
    }
}
