//! The route, drawn through the rooms that it passes.

use std::collections::HashSet;

use roomwright_core::{
    graph::{LinkId, RoomId, Side},
    scene::{Node, Path, theme},
};

use super::{plan::Plan, trail};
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

/// A line in the route's look.
pub(super) fn line(path: Path) -> Node {
    let edge = Node::path(path.clone()).stroke(BLACK, 5.0).opacity(0.4);
    Node::group([edge, Node::path(path).stroke(theme::ACCENT, 3.0).dashed(9.0, 4.0)])
}

/// The walks, each a list of rooms from the entrance. What is walked twice is drawn once.
pub(super) fn draw(palace: &Palace, plan: &Plan, walks: &[Vec<RoomId>]) -> Node {
    let mut pen = Pen { plan, path: Path::new(), arrows: Vec::new(), drawn: HashSet::new() };
    for walk in walks {
        let mut here: Option<Point> = None;
        for (step, &room) in walk.iter().enumerate() {
            let (role, next) = (palace.rooms[room].record.role(), walk.get(step + 1));
            let (plot, frame) = plan.plot(room);
            let view = plot.view.as_ref().ok();
            let prize = view.and_then(|view| view.prize()).filter(|_| matches!(role, RoomRole::Item | RoomRole::Boss));
            // The line stops short of the item or boss, so as not to hide it.
            let beside = |(x, y): (usize, usize), from: Point| {
                let x = frame.x + (x as f32 + 0.5) * TILE;
                (x + (2.0 * TILE).copysign(from.0 - x), frame.y + y as f32 * TILE)
            };
            let outside = || (frame.x, frame.y + room_card::port(&plot.view, Side::Left, false));
            let mut stops = vec![here.take().unwrap_or_else(outside)];
            stops.extend(prize.map(|prize| beside(prize, stops[0])));
            let link =
                next.and_then(|&next| plan.graph.links().iter().position(|link| (link.from, link.to) == (room, next)));
            if let Some(link) = link {
                let [leaves, arrives] = pen.follow(link);
                stops.push(leaves);
                here = Some(arrives);
            }
            stops.windows(2).for_each(|pair| pen.cross(room, pair[0], pair[1]));
        }
    }
    Node::group([line(pen.path), Node::group(pen.arrows).fill(theme::ACCENT).stroke(BLACK, 1.0)])
}

struct Pen<'a> {
    plan: &'a Plan,
    path: Path,
    arrows: Vec<Node>,
    drawn: HashSet<[(i32, i32); 2]>,
}

impl Pen<'_> {
    fn is_new(&mut self, from: Point, to: Point) -> bool {
        let [from, to] = [from, to].map(|(x, y)| (x as i32, y as i32));
        from != to && self.drawn.insert([from.min(to), from.max(to)])
    }

    /// Draws along a link, and returns its ends.
    fn follow(&mut self, link: LinkId) -> [Point; 2] {
        let route = self.plan.route(link);
        let ends = [route.points[0], route.points[route.points.len() - 1]];
        // A drop's own arrow shows the way, and would be hidden under the route's.
        if !self.plan.graph.links()[link].falls && self.is_new(ends[0], ends[1]) {
            self.path.append(&Path::rounded(&route.points, 10.0));
            self.arrows.push(route.arrowheads(16.0));
        }
        ends
    }

    fn cross(&mut self, room: RoomId, from: Point, to: Point) {
        let (plot, frame) = self.plan.plot(room);
        if let (Ok(view), true) = (&plot.view, self.is_new(from, to)) {
            let inside = |(x, y): Point| (x - frame.x, y - frame.y);
            let mut points = trail::between(view, inside(from), inside(to));
            points.iter_mut().for_each(|(x, y)| (*x, *y) = (*x + frame.x, *y + frame.y));
            self.path.append(&Path::rounded(&points, 6.0));
        }
    }
}
