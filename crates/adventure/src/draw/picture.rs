//! A picture of each level: rooms, doors, keys, items and the winning route.

use roomwright_core::{
    scene::{Anchor, Colour, Drawing, Node, Path, Picture, Scene, shorten, text_width, theme},
    words,
};
use rustc_hash::FxHashMap;

use super::{grid::Grid, route::Route};
use crate::{
    file::load::LoadedGame,
    model::{
        Amount, CharacterId, Direction, Door, DoorId, DoorState, ItemId, ItemKind, MapId, Meters, PlaceKind, Room,
        RoomId, RoomSide, World,
    },
    records::record::Record,
};

const MARGIN: f32 = 36.0;
const TOP: f32 = 84.0;
const LEGEND_HEIGHT: f32 = 44.0;
const LINE_HEIGHT: f32 = 14.0;
/// A level with more rooms is drawn as small squares, with its names in tooltips.
const MAX_LABELLED: usize = 1500;
const CORRIDOR: Colour = Colour(0x2f3650);

/// The size of a room, and of the gap between two.
#[derive(Clone, Copy)]
struct Scale {
    width: f32,
    height: f32,
    gap: f32,
}

const LABELLED: Scale = Scale { width: 156.0, height: 112.0, gap: 40.0 };
const SMALL: Scale = Scale { width: 14.0, height: 14.0, gap: 8.0 };

pub(crate) fn draw(loaded: &LoadedGame) -> Drawing {
    let (world, route) = (&loaded.world, Route::find(loaded));
    let mut colours = FxHashMap::default();
    for code in world.doors.iter().filter_map(|door| door.code.as_deref()) {
        let next = theme::SERIES[colours.len() % theme::SERIES.len()];
        colours.entry(code).or_insert(next);
    }
    let mut people = FxHashMap::<_, Vec<_>>::default();
    world.character_ids().for_each(|who| people.entry(world[who].room).or_default().push(who));
    let picture = |(map, level, rooms): (MapId, i32, Vec<RoomId>)| {
        let title = format!("{}, level {level}", world[map].name);
        let caption = format!("{}. {}.", words::count(rooms.len(), "room"), route.caption);
        let scale = if rooms.len() > MAX_LABELLED { SMALL } else { LABELLED };
        let scene =
            Level { world, route: &route, colours: &colours, people: &people, grid: Grid::of(world, &rooms), scale }
                .scene(&rooms, &title, &caption);
        Picture { name: format!("{}-{level}", world[map].name), title, caption, scene }
    };
    Drawing { title: world.title().into(), pictures: world.levels().into_iter().map(picture).collect() }
}

struct Level<'a> {
    world: &'a World,
    route: &'a Route,
    /// The colour of each code, which its doors and keys share.
    colours: &'a FxHashMap<&'a str, Colour>,
    /// The characters that start in each room.
    people: &'a FxHashMap<Option<RoomId>, Vec<CharacterId>>,
    grid: Grid,
    scale: Scale,
}

/// A line of text inside a room.
struct Line {
    mark: Node,
    text: String,
    colour: Colour,
    record: Record,
}

/// The condition that selects the record which a shape shows.
fn record_key(record: Record) -> String {
    format!("id={}", record.id())
}

fn key_shape(colour: Colour) -> Node {
    let mut shaft = Path::new();
    shaft.move_to(-1.0, 0.0).line_to(6.0, 0.0).line_to(6.0, 3.0).move_to(3.0, 0.0).line_to(3.0, 2.5);
    Node::group([Node::circle(-3.0, 0.0, 2.4), Node::path(shaft)]).stroke(colour, 1.5)
}

fn item_shape(kind: &ItemKind, colour: Colour) -> Node {
    match kind {
        ItemKind::Key(_) => key_shape(colour),
        ItemKind::Food(_) => Node::circle(0.0, 0.0, 3.2).fill(theme::GOOD),
        ItemKind::Health(_) => {
            Node::group([Node::rect(-4.0, -1.2, 8.0, 2.4), Node::rect(-1.2, -4.0, 2.4, 8.0)]).fill(theme::SERIES[3])
        }
        ItemKind::Weapon(_) => Node::path(Path::polygon([(-4.0, 4.0), (0.0, -4.5), (4.0, 4.0)])).fill(theme::SERIES[1]),
        ItemKind::Plain => Node::rect(-2.5, -2.5, 5.0, 5.0).fill(colour),
    }
}

fn character_shape() -> Node {
    Node::group([Node::circle(0.0, -2.5, 2.2), Node::rounded(-3.5, 0.5, 7.0, 4.0, 2.0)]).fill(theme::SERIES[4])
}

impl Level<'_> {
    fn scene(&self, rooms: &[RoomId], title: &str, caption: &str) -> Scene {
        let (Scale { width, height, gap }, [columns, rows]) = (self.scale, self.grid.size());
        let bottom = TOP + rows as f32 * (height + gap);
        let (legend, legend_width) = legend();
        let inner_width = (columns as f32 * (width + gap) - gap).max(legend_width).max(text_width(title, 20.0));
        let mut scene = Scene::new(inner_width + 2.0 * MARGIN, bottom + LEGEND_HEIGHT);
        scene.add(Node::text(MARGIN, 32.0, 20.0, title).bold());
        scene.add(Node::text(MARGIN, 52.0, 12.0, caption).fill(theme::MUTED));
        let mut labels = Vec::new();
        for &room in rooms {
            for side in self.world.sides_of(room) {
                self.side(room, side, &mut scene, &mut labels);
            }
        }
        rooms.iter().for_each(|&room| scene.add(self.room(room)));
        scene.nodes.extend(labels);
        scene.add(legend.at(MARGIN, bottom + 14.0));
        scene
    }

    fn is_labelled(&self) -> bool {
        self.scale.width > SMALL.width
    }

    fn centre(&self, room: RoomId) -> (f32, f32) {
        let (Scale { width, height, gap }, [column, row]) = (self.scale, self.grid.cell(self.world, room));
        (MARGIN + column as f32 * (width + gap) + width / 2.0, TOP + row as f32 * (height + gap) + height / 2.0)
    }

    fn code_colour(&self, code: Option<&str>) -> Colour {
        code.and_then(|code| self.colours.get(code).copied()).unwrap_or(theme::MUTED)
    }

    fn door_colour(&self, door: DoorId) -> Colour {
        self.code_colour(self.world[door].code.as_deref().filter(|_| self.world[door].state == DoorState::Locked))
    }

    fn side_record(&self, room: RoomId, side: RoomSide) -> Record {
        let Room { map, at, .. } = self.world[room];
        let link = side.exit.and_then(|exit| self.world[exit].link);
        link.map_or(Record::Place(map, side.direction.map_or(at, |way| at.towards(way))), Record::Link)
    }

    fn side_text(&self, side: RoomSide) -> String {
        let name = &self.world[side.place].label.name;
        match side.door.map(|door| &self.world[door]) {
            Some(Door { state: DoorState::Locked, code: Some(code), .. }) => format!("{name}, locked: {code}"),
            _ => name.clone(),
        }
    }

    /// The direction of a side that is drawn between two cells. Other exits are listed inside their room.
    fn drawn_direction(&self, side: RoomSide) -> Option<Direction> {
        let is_link = side.exit.is_some_and(|exit| self.world[exit].link.is_some());
        side.direction.filter(|way| way.offset()[2] == 0 && !is_link)
    }

    /// Draws a wall, opening or door between two cells of the level.
    fn side(&self, room: RoomId, side: RoomSide, scene: &mut Scene, labels: &mut Vec<Node>) {
        let (world, Scale { width, height, gap }) = (self.world, self.scale);
        let Some(way) = self.drawn_direction(side) else { return };
        let ([dx, dy, _], (x, y)) = (way.offset().map(|step| step as f32), self.centre(room));
        let (x, y) = (x + dx * (width + gap) / 2.0, y + dy * (height + gap) / 2.0);
        if side.exit.is_some_and(|exit| self.route.exits.contains(&exit)) {
            // Each arrow is shifted to its right, so that a walk there and back shows two arrows.
            let (aside, reach) = (gap * 0.13, gap * 0.5);
            let [from, to] = [-reach, reach].map(|along| (x + dx * along - dy * aside, y + dy * along + dx * aside));
            let shaft = Node::path(Path::through([from, to])).stroke(theme::ACCENT, gap / 22.0 + 0.4);
            let head = self.is_labelled().then(|| Node::path(Path::arrowhead(from, to, 8.0)).fill(theme::ACCENT));
            labels.extend([shaft].into_iter().chain(head).map(Node::ignores_pointer));
        }
        let has_neighbour = world[world[room].map].room_at(world[room].at.towards(way).towards(way)).is_some();
        let is_wall = world[side.place].kind == PlaceKind::Wall;
        if (has_neighbour && matches!(way, Direction::North | Direction::West)) || (is_wall && !self.is_labelled()) {
            return;
        }
        let (breadth, length) = (gap * 0.7, if has_neighbour { gap } else { gap / 2.0 });
        let floor = if is_wall {
            Node::rect(-2.0, -breadth, 4.0, breadth * 2.0).fill(theme::PANEL)
        } else {
            Node::rect(-gap / 2.0, -breadth / 2.0, length, breadth).fill(CORRIDOR).scaled(dx + dy, 1.0)
        };
        let leaf = side.door.map(|door| {
            let leaf = Node::rounded(-gap * 0.1, -breadth * 0.75, gap * 0.2, breadth * 1.5, 2.0);
            let is_open = world[door].state == DoorState::Open;
            if is_open { leaf.stroke(theme::MUTED, 1.0) } else { leaf.fill(self.door_colour(door)) }
        });
        let shape = Node::group([floor].into_iter().chain(leaf)).rotated(if dx == 0.0 { 90.0 } else { 0.0 }).at(x, y);
        scene.add(shape.tooltip(self.side_text(side)).key(record_key(self.side_record(room, side))));
        if let Some(door) = side.door.filter(|_| self.is_labelled())
            && let Some(code) = &world[door].code
        {
            let text = Node::text(0.0, 0.0, 10.0, shorten(code, 10.0, 96.0)).fill(self.door_colour(door));
            let (text, offset) = (text.stroke(theme::BACKGROUND, 3.0).ignores_pointer(), breadth * 0.75 + 5.0);
            labels.push(if dx == 0.0 {
                text.at(x + offset, y + 3.5)
            } else {
                text.rotated(90.0).at(x - 3.5, y + offset)
            });
        }
    }

    fn exit_line(&self, room: RoomId, side: RoomSide) -> Option<Line> {
        let (world, exit) = (self.world, side.exit.filter(|_| self.drawn_direction(side).is_none())?);
        let [dx, dy, dz] = side.direction.map_or([1, 0, 0], Direction::offset);
        let colour = if self.route.exits.contains(&exit) { theme::ACCENT } else { theme::TEXT };
        let arrow = Node::path(Path::arrowhead((0.0, 0.0), (dx as f32 * 4.0, (dy - dz) as f32 * 4.0), 8.0));
        let mark = arrow.fill(side.door.map_or(colour, |door| self.door_colour(door)));
        let lock = side.door.and_then(|door| world[door].code.as_ref()).map_or("".into(), |code| format!(" [{code}]"));
        let (way, to) = (side.direction.map_or("enter", Direction::name), &world.room_label(world[exit].to).name);
        Some(Line { mark, text: format!("{way}{lock}: {to}"), colour, record: self.side_record(room, side) })
    }

    /// The lines inside a room: vertical exits and links, characters, and groups of identical items.
    fn contents(&self, room: RoomId) -> Vec<Line> {
        let world = self.world;
        let mut lines: Vec<_> =
            world.sides_of(room).into_iter().filter_map(|side| self.exit_line(room, side)).collect();
        let mut items = world.starting_items(world[room].inventory).to_vec();
        for &who in self.people.get(&Some(room)).into_iter().flatten() {
            let (mark, text) = (character_shape(), world[who].label.name.clone());
            lines.push(Line { mark, text, colour: theme::SERIES[4], record: Record::Character(who) });
            items.extend(world.starting_items(world[who].inventory));
        }
        let is_deadly = |item: ItemId| world[item].label.death().is_some();
        items.sort_by_key(|&item| {
            (world[item].code().is_none(), !self.route.taken.contains(&item), !is_deadly(item), world[item].fixed)
        });
        let mut groups = indexmap::IndexMap::<ItemId, (ItemId, usize)>::new();
        items.into_iter().for_each(|item| groups.entry(world[item].first_copy).or_insert((item, 0)).1 += 1);
        for (item, count) in groups.into_values() {
            let colour = match world[item].code() {
                _ if is_deadly(item) => theme::BAD,
                None if self.route.taken.contains(&item) => theme::ACCENT,
                code => self.code_colour(code),
            };
            let name = &world[item].label.name;
            let text = if count > 1 { format!("{name} ×{count}") } else { name.clone() };
            lines.push(Line { mark: item_shape(&world[item].kind, colour), text, colour, record: Record::Item(item) });
        }
        lines
    }

    fn role(&self, room: RoomId) -> Option<(&'static str, Colour)> {
        let game = &self.world.game;
        let roles = [
            (self.world[room].is_lethal, "DEATH", theme::BAD),
            (game.goal.as_ref().is_some_and(|goal| goal.room == room), "GOAL", theme::ACCENT),
            (game.objectives().any(|end| end.room == room), "PHASE END", theme::ACCENT),
            (game.start == room, "START", theme::GOOD),
            (game.phases.iter().any(|phase| phase.checkpoint == room), "CHECKPOINT", theme::GOOD),
        ];
        roles.into_iter().find(|role| role.0).map(|(_, name, colour)| (name, colour))
    }

    fn room(&self, room: RoomId) -> Node {
        let (world, Scale { width, height, .. }, (x, y)) = (self.world, self.scale, self.centre(room));
        let (lines, role) = (self.contents(room), self.role(room));
        let tooltip = lines.iter().fold(world.room_title(room), |tooltip, line| tooltip + "\n" + &line.text);
        let outline = role.map_or(theme::LINE, |(_, colour)| colour);
        let frame = Node::rounded(0.0, 0.0, width, height, width / 20.0).fill(theme::PANEL.mix(outline, 0.12));
        let mut nodes = vec![frame.stroke(outline, 1.5)];
        if self.is_labelled() {
            nodes.push(Node::text(9.0, 19.0, 11.5, shorten(&world.room_label(room).name, 12.0, width - 14.0)).bold());
            let coords = Node::text(width - 7.0, height - 6.0, 8.5, world[room].at.to_string());
            nodes.push(coords.fill(theme::MUTED).anchor(Anchor::End).opacity(0.7));
            nodes.extend(role.map(|(name, colour)| Node::text(9.0, height - 6.0, 8.5, name).fill(colour).bold()));
            let capacity = ((height - 42.0) / LINE_HEIGHT) as usize;
            let shown = if lines.len() > capacity { capacity - 1 } else { lines.len() };
            let (baseline, hidden) = (|index: usize| 36.0 + index as f32 * LINE_HEIGHT, lines.len() - shown);
            if hidden > 0 {
                nodes.push(Node::text(23.0, baseline(shown), 10.0, format!("and {hidden} more")).fill(theme::MUTED));
            }
            for (index, Line { mark, text, colour, record }) in lines.into_iter().take(shown).enumerate() {
                let label = Node::text(23.0, 0.0, 10.0, shorten(&text, 9.5, width - 27.0)).fill(colour);
                let line = Node::group([mark.at(13.0, -3.5), label]).at(0.0, baseline(index));
                nodes.push(line.tooltip(text).key(record_key(record)));
            }
            let stops = self.route.stops.get(&room).map_or(&[][..], Vec::as_slice);
            for (index, stop) in stops.iter().take(4).rev().enumerate() {
                let number =
                    Node::text(0.0, 3.5, 10.0, stop.to_string()).fill(theme::BACKGROUND).anchor(Anchor::Middle);
                let badge = Node::group([Node::circle(0.0, 0.0, 9.0).fill(theme::ACCENT), number.bold()]);
                nodes.push(badge.at(width - 2.0 - index as f32 * 19.0, -1.0));
            }
        } else if let Some(line) = lines.into_iter().next() {
            nodes.push(line.mark.scaled(0.8, 0.8).at(width / 2.0, height / 2.0));
        }
        let key = record_key(Record::Place(world[room].map, world[room].at));
        Node::group(nodes).at(x - width / 2.0, y - height / 2.0).tooltip(tooltip).key(key)
    }
}

/// The legend, and its width.
fn legend() -> (Node, f32) {
    let zero = Amount::ZERO;
    let entries = [
        (Node::path(Path::arrowhead((0.0, 0.0), (5.0, 0.0), 9.0)).fill(theme::ACCENT), "route"),
        (Node::circle(0.0, 0.0, 6.0).fill(theme::ACCENT), "its stops"),
        (Node::rect(-2.5, -7.0, 5.0, 14.0).fill(theme::SERIES[0]), "locked door"),
        (key_shape(theme::SERIES[0]), "its key"),
        (item_shape(&ItemKind::Food(Meters::default()), theme::MUTED), "food"),
        (item_shape(&ItemKind::Health(zero), theme::MUTED), "health"),
        (item_shape(&ItemKind::Weapon(zero), theme::MUTED), "weapon"),
        (character_shape(), "character"),
    ];
    let (mut nodes, mut x) = (Vec::new(), 0.0);
    for (mark, text) in entries {
        nodes.extend([mark.at(x + 6.0, -4.0), Node::text(x + 18.0, 0.0, 11.0, text).fill(theme::MUTED)]);
        x += text_width(text, 11.0) + 32.0;
    }
    (Node::group(nodes), x)
}
