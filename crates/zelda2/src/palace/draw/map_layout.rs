//! Where a palace's rooms and links go on its map.

use roomwright_core::{
    graph::{Graph, Link, LinkId, RoomId, Side},
    layout::{Diagram, Layout, LinkRoute, Rect},
};

use crate::{
    game::BytesError,
    palace::model::Palace,
    pool::draw::{
        room_card::{self, ROOM_HEIGHT},
        sprites::TILE,
        view::RoomView,
    },
};

/// One picture on the map: a room, or both halves of a segmented one.
pub(super) struct RoomPicture {
    /// The game uses the bytes of the first room in this list.
    pub rooms: Vec<RoomId>,
    pub view: Result<RoomView, BytesError>,
}

pub(super) struct MapLayout {
    pub graph: Graph,
    /// In the order of the layout's rooms.
    pub pictures: Vec<RoomPicture>,
    /// Its links have the ids of the graph's.
    pub layout: Layout,
    /// The layout calls a picture a room, so a picture has a [`RoomId`] too.
    picture_of_room: Vec<RoomId>,
    route_of_link: Vec<usize>,
}

impl MapLayout {
    pub fn of(palace: &Palace) -> Self {
        let (graph, (pictures, picture_of_room)) = (palace.graph(), pictures(palace));
        let mut diagram = Diagram { gap: [44.0, 68.0], spacing: 13.0, ..Diagram::default() };
        diagram.rooms.extend(pictures.iter().map(|picture| [room_card::width(&picture.view), ROOM_HEIGHT]));
        for link in graph.links() {
            let (from, to) = (picture_of_room[link.from], picture_of_room[link.to]);
            let ports = link.side.map(|side| {
                let leaves = room_card::port(&pictures[from].view, side, link.falls);
                let leads_back = palace.rooms[link.to].link(side.opposite()) == Some(link.from);
                match &pictures[to].view {
                    Ok(below) if link.falls => [leaves, below.landing(leaves / TILE) * TILE],
                    view if leads_back => [leaves, room_card::port(view, side.opposite(), false)],
                    // Where the way in and the way out lead to different rooms, each needs a line of its own.
                    view => [leaves + 4.0, room_card::port(view, side.opposite(), false) - 8.0],
                }
            });
            diagram.links.push(Link { from, to, ..*link });
            diagram.ports.push(ports);
        }
        let cells: Option<Vec<[i32; 2]>> = pictures.iter().map(|picture| palace.rooms[picture.rooms[0]].at).collect();
        let layout = cells.and_then(|cells| diagram.lay_out_at(&cells)).unwrap_or_else(|| diagram.lay_out());
        let mut route_of_link = vec![0; graph.links().len()];
        for (index, route) in layout.routes.iter().enumerate() {
            route.back.into_iter().chain([route.link]).for_each(|link| route_of_link[link] = index);
        }
        Self { graph, pictures, layout, picture_of_room, route_of_link }
    }

    /// The picture that shows a room, and the picture's position.
    pub fn picture(&self, room: RoomId) -> (&RoomPicture, Rect) {
        (&self.pictures[self.picture_of_room[room]], self.layout.rooms[self.picture_of_room[room]])
    }

    /// A link's line, in the direction in which it is taken.
    pub fn route(&self, link: LinkId) -> LinkRoute {
        let mut route = self.layout.routes[self.route_of_link[link]].clone();
        if route.link != link {
            route.points.reverse();
        }
        route
    }

    /// For each picture, how far from its left the links meet its top edge, and its bottom edge.
    pub fn vertical_ports(&self) -> Vec<[Vec<f32>; 2]> {
        let mut ports = vec![[Vec::new(), Vec::new()]; self.pictures.len()];
        for route in &self.layout.routes {
            let link = self.graph.links()[route.link];
            let Some(side) = link.side.filter(|side| !side.is_horizontal()) else { continue };
            let ends = [(link.from, side, 0), (link.to, side.opposite(), route.points.len() - 1)];
            for (room, side, end) in ends {
                let x = route.points[end].0 - self.picture(room).1.x;
                ports[self.picture_of_room[room]][usize::from(side == Side::Down)].push(x);
            }
        }
        ports
    }
}

/// The pictures, and for each room the one that shows it.
fn pictures(palace: &Palace) -> (Vec<RoomPicture>, Vec<RoomId>) {
    let (mut groups, mut picture_of_room): (Vec<Vec<RoomId>>, _) = (Vec::new(), Vec::new());
    for (id, room) in RoomId::enumerate(&palace.rooms) {
        let is_other_half = |group: &Vec<RoomId>| {
            let other = &palace.rooms[group[0]];
            group.len() == 1 && other.map == room.map && other.record.linked_room_name.is_some()
        };
        let shared = room.record.linked_room_name.as_ref().and_then(|_| groups.iter().position(is_other_half));
        picture_of_room.push(RoomId(shared.unwrap_or(groups.len())));
        match shared {
            Some(picture) => groups[picture].insert(usize::from(!room.record.enabled), id),
            None => groups.push(vec![id]),
        }
    }
    let view = |room: RoomId| RoomView::of(&*palace.rooms[room].flipped_record()?, Some(palace.number));
    let picture = |rooms: Vec<RoomId>| RoomPicture { view: view(rooms[0]), rooms };
    (groups.into_iter().map(picture).collect(), picture_of_room)
}
