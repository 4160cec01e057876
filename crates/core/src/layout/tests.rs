use proptest::prelude::*;

use super::*;
use crate::graph::{LinkId, RoomId, Side};

fn link(from: usize, to: usize) -> Link {
    Link::new(RoomId(from), RoomId(to))
}

fn diagram(rooms: usize, links: impl IntoIterator<Item = Link>) -> Diagram {
    Diagram { rooms: vec![[120.0, 40.0]; rooms], links: links.into_iter().collect(), ..Diagram::default() }
}

fn both_ways(link: Link) -> [Link; 2] {
    [link, Link { from: link.to, to: link.from, side: link.side.map(Side::opposite), ..link }]
}

/// Each straight piece of a route, as its least and greatest corner.
fn segments(route: &LinkRoute) -> impl Iterator<Item = [f32; 4]> {
    route.points.windows(2).map(|ends| {
        let [(x1, y1), (x2, y2)] = [ends[0], ends[1]];
        [x1.min(x2), y1.min(y2), x1.max(x2), y1.max(y2)]
    })
}

fn corners(rect: &Rect) -> [f32; 4] {
    [rect.x, rect.y, rect.x + rect.width, rect.y + rect.height]
}

fn overlap(a: [f32; 4], b: [f32; 4]) -> bool {
    const SLACK: f32 = 0.01;
    a[0] + SLACK < b[2] && b[0] + SLACK < a[2] && a[1] + SLACK < b[3] && b[1] + SLACK < a[3]
}

fn crossings(layout: &Layout) -> usize {
    let pairs =
        layout.routes.iter().enumerate().flat_map(|(index, a)| layout.routes[..index].iter().map(move |b| (a, b)));
    pairs.map(|(a, b)| segments(a).flat_map(|a| segments(b).filter(move |&b| overlap(a, b))).count()).sum()
}

fn side_at(rect: &Rect, (x, y): (f32, f32)) -> Option<Side> {
    let [left, top, right, bottom] = corners(rect);
    let touches = overlap([left - 1.0, top - 1.0, right + 1.0, bottom + 1.0], [x, y, x, y]);
    let distances = [x - left, x - right, y - top, y - bottom];
    Side::ALL.into_iter().find(|&side| touches && distances[side as usize].abs() < 0.01)
}

fn any_diagram() -> impl Strategy<Value = Diagram> {
    prop::collection::vec([30.0_f32..200.0, 20.0_f32..80.0], 1..14).prop_flat_map(|rooms| {
        let side = prop::option::of(prop::sample::select(&Side::ALL));
        let ports = prop::option::of([2.0_f32..18.0, 2.0_f32..18.0]);
        let link = (0..rooms.len(), 0..rooms.len(), side, ports, any::<bool>())
            .prop_map(|(from, to, side, ports, falls)| (Link { side, falls, ..link(from, to) }, ports));
        prop::collection::vec(link, 0..24).prop_map(move |links| {
            let (links, ports) = links.into_iter().unzip();
            Diagram { rooms: rooms.clone(), links, ports, ..Diagram::default() }
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_link_runs_square_from_its_side_to_the_other_room_and_over_none(diagram in any_diagram()) {
        let layout = diagram.lay_out();
        prop_assert_eq!(&layout, &diagram.lay_out());
        for (index, room) in layout.rooms.iter().enumerate() {
            prop_assert!(!layout.rooms[..index].iter().any(|other| overlap(corners(room), corners(other))));
        }
        let mut drawn: Vec<LinkId> = layout.routes.iter().flat_map(|route| route.back.into_iter().chain([route.link])).collect();
        drawn.sort_unstable();
        prop_assert_eq!(drawn, Vec::from_iter(LinkId::all(diagram.links.len())));
        for route in &layout.routes {
            let link = diagram.links[route.link];
            let leaves = side_at(&layout.rooms[link.from], route.points[0]);
            let arrives = side_at(&layout.rooms[link.to], route.points[route.points.len() - 1]);
            prop_assert!(leaves.is_some() && arrives.is_some());
            prop_assert!(link.side.is_none() || (leaves, arrives) == (link.side, link.side.map(Side::opposite)));
            for segment @ [left, top, right, bottom] in segments(route) {
                prop_assert!(left == right || top == bottom);
                prop_assert!(left >= 0.0 && top >= 0.0 && right <= layout.width && bottom <= layout.height);
                prop_assert!(!layout.rooms.iter().any(|room| overlap(corners(room), segment)));
            }
        }
    }
}

#[test]
fn a_flat_map_comes_out_as_it_is() {
    let right = (0..12).filter(|room| room % 4 != 3).map(|room| link(room, room + 1).leaving(Side::Right));
    let down = (0..8).step_by(3).map(|room| link(room, room + 4).leaving(Side::Down));
    let diagram = diagram(12, right.chain(down).flat_map(both_ways));
    let cells: Vec<[i32; 2]> = (0..12).map(|room| [room % 4, -(room / 4)]).collect();
    assert_eq!(Some(diagram.lay_out()), diagram.lay_out_at(&cells));
    assert!(diagram.lay_out().routes.iter().all(|route| route.points.len() == 2 && !route.is_one_way()));
}

#[test]
fn trees_rings_and_meshes_without_sides_hardly_cross() {
    let tree = diagram(60, (1..60).map(|room| link((room - 1) / 3, room)));
    let ring = diagram(20, (0..20).map(|room| link(room * 7 % 20, (room + 1) * 7 % 20)));
    let across = (0..36).filter(|room| room % 6 != 5).map(|room| link(room, room + 1));
    let mesh = diagram(36, across.chain((0..30).map(|room| link(room, room + 6))));
    let counts = [tree, ring, mesh].map(|diagram| crossings(&diagram.lay_out()));
    assert!(counts.iter().all(|&count| count <= 1), "{counts:?}");
}

#[test]
fn a_fall_keeps_its_own_line_beside_a_way_back() {
    let [down, up] = both_ways(link(0, 1).leaving(Side::Down));
    let layout = diagram(2, [Link { falls: true, ..down }, up]).lay_out();
    assert_eq!(layout.routes.iter().filter(|route| route.is_one_way()).count(), 2);
    assert_ne!(layout.routes[0].points[0].0, layout.routes[1].points[0].0);
}

#[test]
fn given_cells_may_be_far_apart_and_may_not_be_shared() {
    let diagram = diagram(2, [link(0, 1)]);
    assert!(diagram.lay_out_at(&[[i32::MIN, i32::MIN], [i32::MAX, i32::MAX]]).unwrap().width < 400.0);
    assert_eq!(diagram.lay_out_at(&[[1, 1], [1, 1]]), None);
    assert!(Diagram::default().lay_out().rooms.is_empty());
}
