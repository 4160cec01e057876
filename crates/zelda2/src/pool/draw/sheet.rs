//! Rooms as their pool has them: one alone, or many on a contact sheet.

use roomwright_core::{
    graph::Side,
    scene::{Anchor, Drawing, Node, Picture, Scene, shorten, theme},
    words,
};

use super::{
    hit_areas,
    palette::Palette,
    room_card::{self, Badge, ROOM_HEIGHT, ROOM_WIDTH},
    sprites::TILE,
    view::RoomView,
};
use crate::{
    game::{BytesError, HEIGHT},
    pool::{file::Pool, model::Room},
};

const MARGIN: f32 = 32.0;
const ROOMS_A_SHEET: usize = 32;
const CARD: (f32, f32) = (ROOM_WIDTH + 52.0, ROOM_HEIGHT + 68.0);

/// How large a single room is drawn, and where its top left is.
const ZOOM: f32 = 2.0;
const CORNER: (f32, f32) = (72.0, 140.0);

/// The left, top, width and height of some tiles in the picture that [`room`] makes.
pub(crate) fn cells_in_room(x: usize, y: usize, width: usize, height: usize) -> [f32; 4] {
    let [x, y, width, height] = [x, y, width, height].map(|tiles| tiles as f32 * TILE * ZOOM);
    [CORNER.0 + x, CORNER.1 + y, width, height]
}

/// One room at twice the size of a map, with rulers and its facts.
///
/// The room has the key `pool_index=N`. Each command and enemy adds `&command=N` or `&enemy=N`, its place in the
/// room's own bytes. A room whose bytes cannot be decoded is drawn as an empty frame that gives the reason.
pub fn room(room: &Room, pool_index: usize) -> Scene {
    let view = RoomView::of(room, None);
    let mut scene = Scene::new(ROOM_WIDTH * ZOOM + 2.0 * CORNER.0, ROOM_HEIGHT * ZOOM + CORNER.1 + 76.0);
    scene.has_heading = true;
    let line = |y: f32, size: f32, text: &str| {
        Node::text(CORNER.0 - 6.0, y, size, shorten(text, size * 1.1, ROOM_WIDTH * ZOOM))
    };
    scene.add(line(46.0, 24.0, &room.label(pool_index)).bold());
    scene.add(line(72.0, 14.0, &facts(room, pool_index).join("  ·  ")).fill(theme::MUTED));

    let mut nodes = card(&mut scene, room, &view, 0.625);
    if let Ok(view) = &view {
        nodes.extend(hit_areas::of(room, pool_index, view));
    }
    scene.add(keyed(nodes, room, pool_index).scaled(ZOOM, ZOOM).at(CORNER.0, CORNER.1));

    let (tile, width) = (TILE * ZOOM, room_card::width(&view) * ZOOM);
    let mark = |x: f32, y: f32, number: usize| Node::text(x, y, 11.0, number.to_string()).fill(theme::MUTED);
    let columns =
        (0..(width / tile) as usize).step_by(4).map(|x| mark((x as f32 + 0.5) * tile, ROOM_HEIGHT * ZOOM + 50.0, x));
    let rows = (0..HEIGHT).step_by(2).map(|y| mark(-48.0, (y as f32 + 0.75) * tile, y));
    scene.add(Node::group(columns.chain(rows)).anchor(Anchor::Middle).at(CORNER.0, CORNER.1));
    scene
}

/// These rooms of a pool: one in full, or several on as many sheets as they need.
pub fn rooms(pool: &Pool, chosen: &[usize], title: &str) -> Drawing {
    if let &[index] = chosen {
        return Drawing::single(pool.label(index), room(&pool.rooms()[index], index));
    }
    let columns = (chosen.len().div_ceil(2).isqrt() + 1).min(4);
    let picture = |(number, indexes): (usize, &[usize])| Picture {
        name: format!("rooms-{number}"),
        title: match indexes {
            [first, .., last] => format!("Rooms {first} to {last}"),
            _ => format!("Room {}", words::list(indexes, "and")),
        },
        caption: format!("{} of {}", indexes.len(), words::count(pool.rooms().len(), "room")),
        scene: sheet(pool, indexes, columns),
    };
    Drawing { title: title.into(), pictures: (1..).zip(chosen.chunks(ROOMS_A_SHEET)).map(picture).collect() }
}

fn sheet(pool: &Pool, indexes: &[usize], columns: usize) -> Scene {
    let rows = indexes.len().div_ceil(columns) as f32;
    let mut scene = Scene::new(columns as f32 * CARD.0 - CARD.0 + ROOM_WIDTH + 2.0 * MARGIN, rows * CARD.1 + 12.0);
    for (place, &index) in indexes.iter().enumerate() {
        let room = &pool.rooms()[index];
        let view = RoomView::of(room, None);
        let mut nodes = card(&mut scene, room, &view, 1.0);
        nodes.extend(room_card::caption(&index.to_string(), &room.name, ROOM_WIDTH, ports(room, &view, Side::Down)));
        let (column, row) = ((place % columns) as f32, (place / columns) as f32);
        scene.add(keyed(nodes, room, index).at(MARGIN + column * CARD.0, 44.0 + row * CARD.1));
    }
    scene
}

fn card(scene: &mut Scene, room: &Room, view: &Result<RoomView, BytesError>, badge_scale: f32) -> Vec<Node> {
    let mut nodes = Vec::from(room_card::framed(scene, view, Palette::of(room.palace_number), room.role()));
    nodes.extend(room_card::exit_arrows(view, room.exits()));
    let plain = |applies: bool, text: &str| applies.then(|| Badge(text.into(), theme::MUTED));
    let is_segmented = room.linked_room_name.is_some();
    let badges = [
        Badge::role(room.role()),
        room.is_drop_zone.then(|| Badge("Drop zone".into(), room_card::DROP_COLOUR)),
        plain(is_segmented, if room.enabled { "First half" } else { "Second half" }),
        plain(!is_segmented && !room.enabled, "Disabled"),
        Badge::needs(&room.requirements),
    ];
    let badges: Vec<Badge> = badges.into_iter().flatten().collect();
    let tabs =
        room_card::badges(&badges, ROOM_WIDTH / badge_scale, ports(room, view, Side::Up).map(|x| x / badge_scale));
    nodes.extend((!tabs.is_empty()).then(|| Node::group(tabs).scaled(badge_scale, badge_scale)));
    nodes
}

fn ports(room: &Room, view: &Result<RoomView, BytesError>, side: Side) -> Option<f32> {
    room.exits().has(side).then(|| room_card::port(view, side, room.has_drop))
}

fn keyed(nodes: Vec<Node>, room: &Room, pool_index: usize) -> Node {
    let tooltip = format!("{}\nExits: {}", room_card::credit(room, pool_index), room.exits());
    Node::group(nodes).key(format!("pool_index={pool_index}")).tooltip(tooltip)
}

fn facts(room: &Room, pool_index: usize) -> Vec<String> {
    let facts = [
        Some(format!("Room {pool_index}")),
        (!room.author.trim().is_empty()).then(|| format!("by {}", room.author)),
        Some(room.group.to_string()),
        room.palace_number
            .map(|number| if room.is_great() { "Great Palace".into() } else { format!("palace {number}") }),
        Some(format!("exits: {}", room.exits())),
        (!room.tags.is_empty()).then(|| room.tags.join(", ")),
    ];
    facts.into_iter().flatten().collect()
}
