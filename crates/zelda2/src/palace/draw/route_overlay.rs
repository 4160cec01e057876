//! The route, drawn through the rooms that it passes.

use std::collections::HashSet;

use roomwright_core::{
    graph::{LinkId, RoomId, Side},
    scene::{Node, Path, theme},
};

use super::{map_layout::MapLayout, room_path};
use crate::{
    palace::model::Palace,
    pool::{
        RoomRole,
        draw::{
            room_card,
            sprites::{BLACK, TILE},
        },
    },
};

type Point = (f32, f32);

/// A line in the style of the route.
pub(super) fn line(path: Path) -> Node {
    let edge = Node::path(path.clone()).stroke(BLACK, 5.0).opacity(0.4);
    Node::group([edge, Node::path(path).stroke(theme::ACCENT, 3.0).dashed(9.0, 4.0)])
}

/// Draws routes, each a list of rooms from the entrance. A part that several routes share is drawn once.
pub(super) fn draw(palace: &Palace, map: &MapLayout, routes: &[Vec<RoomId>]) -> Node {
    let mut drawer = RouteDrawer { map, path: Path::new(), arrows: Vec::new(), drawn: HashSet::new() };
    for route in routes {
        let mut here: Option<Point> = None;
        for (step, &room) in route.iter().enumerate() {
            let (role, next) = (palace.rooms[room].record.role(), route.get(step + 1));
            let (picture, rect) = map.picture(room);
            let view = picture.view.as_ref().ok();
            let goal = view.and_then(|view| view.prize()).filter(|_| matches!(role, RoomRole::Item | RoomRole::Boss));
            // The line stops before the item or boss, so that it does not hide them.
            let beside = |(x, y): (usize, usize), from: Point| {
                let x = rect.x + (x as f32 + 0.5) * TILE;
                (x + (2.0 * TILE).copysign(from.0 - x), rect.y + y as f32 * TILE)
            };
            let outside = || (rect.x, rect.y + room_card::port(&picture.view, Side::Left, false));
            let mut stops = vec![here.take().unwrap_or_else(outside)];
            stops.extend(goal.map(|goal| beside(goal, stops[0])));
            let link = next
                .and_then(|&next| map.graph.links().iter().position(|link| (link.from, link.to) == (room, next)))
                .map(LinkId);
            if let Some(link) = link {
                let [leaves, arrives] = drawer.follow(link);
                stops.push(leaves);
                here = Some(arrives);
            }
            stops.windows(2).for_each(|pair| drawer.cross(room, pair[0], pair[1]));
        }
    }
    Node::group([line(drawer.path), Node::group(drawer.arrows).fill(theme::ACCENT).stroke(BLACK, 1.0)])
}

struct RouteDrawer<'a> {
    map: &'a MapLayout,
    path: Path,
    arrows: Vec<Node>,
    drawn: HashSet<[(i32, i32); 2]>,
}

impl RouteDrawer<'_> {
    fn is_new(&mut self, from: Point, to: Point) -> bool {
        let [from, to] = [from, to].map(|(x, y)| (x as i32, y as i32));
        from != to && self.drawn.insert([from.min(to), from.max(to)])
    }

    /// Draws along a link, and returns its ends.
    fn follow(&mut self, link: LinkId) -> [Point; 2] {
        let route = self.map.route(link);
        let ends = [route.points[0], route.points[route.points.len() - 1]];
        // A drop's own arrow shows the way, and would be hidden under the route's.
        if !self.map.graph.links()[link].falls && self.is_new(ends[0], ends[1]) {
            self.path.append(&Path::rounded(&route.points, 10.0));
            self.arrows.push(route.arrowheads(16.0));
        }
        ends
    }

    fn cross(&mut self, room: RoomId, from: Point, to: Point) {
        let (picture, rect) = self.map.picture(room);
        if let (Ok(view), true) = (&picture.view, self.is_new(from, to)) {
            let inside = |(x, y): Point| (x - rect.x, y - rect.y);
            let mut points = room_path::between(view, inside(from), inside(to));
            points.iter_mut().for_each(|(x, y)| (*x, *y) = (*x + rect.x, *y + rect.y));
            self.path.append(&Path::rounded(&points, 6.0));
        }
    }
}
