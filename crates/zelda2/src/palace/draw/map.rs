//! A palace as a map made of its rooms.

use std::collections::BTreeSet;

use roomwright_core::{
    graph::{Abilities, LinkId, RoomId},
    scene::{Node, Picture, Scene, shorten, theme},
    words,
};

use super::{
    legend::Legend,
    link_style::{LinkStyle, destination_label},
    map_layout::{MapLayout, RoomPicture},
    route_overlay,
};
use crate::{
    palace::{
        model::{Palace, Style},
        proof::{Explorer, Obstacle, Player, ProofInput, RoomTrap},
    },
    pool::{
        Requirements, RoomRole, ability_names,
        draw::{
            palette::Palette,
            room_card::{self, Badge},
        },
    },
};

/// The opacity of what cannot be reached.
const DIMMED: f32 = 0.22;
/// The heading and legend are made for a map this wide, and grow with a wider map so that they stay readable.
const USUAL_WIDTH: f32 = 1500.0;
const MARGIN: f32 = 32.0;

/// One palace of the set with this seed, named `palace-N`. Its rooms have keys such as `palace=3&room=5`.
///
/// With `abilities`, it shows what a player who has only those can reach, and the traps that catch that player.
pub fn palace(palace: &Palace, seed: u64, abilities: Option<Abilities>) -> Picture {
    palace.prove(true, |input| proved_palace(palace, input, seed, abilities))
}

fn proved_palace(palace: &Palace, input: ProofInput<'_>, seed: u64, abilities: Option<Abilities>) -> Picture {
    let (map, explorer) = (MapLayout::of(palace), input.explorer(abilities.unwrap_or(Abilities::ALL)));
    let mut traps = input.traps();
    traps.retain(|trap| abilities.is_none_or(|abilities| trap.trapped_sets.is_met_by(abilities)));
    let drawer =
        MapDrawer { palace, input, map, explorer, traps, abilities, palette: Palette::of(Some(palace.number)) };

    let (mut scene, mut legend) = (Scene::new(0.0, 0.0), Legend::default());
    let body = drawer.body(&mut scene, &mut legend);
    let (title, caption) = (palace.title(), drawer.caption(seed));
    let layout = &drawer.map.layout;
    let zoom = ((layout.width / USUAL_WIDTH * 4.0).round() / 4.0).max(1.0);
    scene.width = (layout.width + 2.0 * MARGIN * (zoom - 1.0)).max(USUAL_WIDTH / 2.0).ceil();
    let inner_width = scene.width / zoom - 2.0 * MARGIN;
    let (legend, legend_height) = legend.node(inner_width);
    let heading = [
        Node::rounded(0.0, 26.0, 6.0, 54.0, 3.0).fill(drawer.palette.brick),
        Node::text(18.0, 52.0, 30.0, &title).bold(),
        Node::text(18.0, 77.0, 15.0, shorten(&caption, 14.0, inner_width)).fill(theme::MUTED),
    ];
    let (top, bottom) = (84.0 * zoom, 84.0 * zoom + layout.height.ceil());
    scene.add(Node::group(heading).scaled(zoom, zoom).at(MARGIN * zoom, 0.0));
    scene.add(body.at(((scene.width - layout.width) / 2.0).round(), top));
    scene.add(legend.scaled(zoom, zoom).at(MARGIN * zoom, bottom));
    scene.height = (bottom + (legend_height + 24.0) * zoom).ceil();
    scene.has_heading = true;
    Picture { name: format!("palace-{}", palace.number), title, caption, scene }
}

struct MapDrawer<'a> {
    palace: &'a Palace,
    map: MapLayout,
    input: ProofInput<'a>,
    explorer: Explorer<'a>,
    traps: Vec<RoomTrap>,
    abilities: Option<Abilities>,
    palette: Palette,
}

impl MapDrawer<'_> {
    fn body(&self, scene: &mut Scene, legend: &mut Legend) -> Node {
        let (map, mut nodes, mut styles) = (&self.map, Vec::new(), BTreeSet::new());
        let mut labels = Vec::new();
        for route in &map.layout.routes {
            let link = map.graph.links()[route.link];
            let style = LinkStyle::of(link.side, link.falls, route, self.palace.style == Style::Tower);
            let mut both_ways = route.back.into_iter().chain([route.link]).map(|link| map.graph.links()[link]);
            let is_taken = self.abilities.is_none()
                || both_ways.any(|link| link.side.is_some_and(|side| self.explorer.leaves(link.from, side)));
            let dim = |node: Node| if is_taken { node } else { node.opacity(DIMMED) };
            let joint = if route.is_one_way() { "to" } else { "and" };
            nodes.push(dim(style.node(route)).tooltip(format!("Rooms {} {joint} {}", link.from, link.to)));
            let side = link.side.filter(|_| style == LinkStyle::OneWay);
            labels.extend(side.map(|side| dim(destination_label(route, side, link.to)).ignores_pointer()));
            styles.insert(style);
        }
        for ((picture, rect), ports) in map.pictures.iter().zip(&map.layout.rooms).zip(map.vertical_ports()) {
            nodes.push(self.picture(scene, picture, ports).at(rect.x, rect.y));
        }
        let routes = self.routes();
        if !routes.is_empty() {
            nodes.push(route_overlay::draw(self.palace, map, &routes).ignores_pointer());
            legend.route();
        }
        for (trap, link) in self.traps.iter().filter_map(|trap| Some((trap, self.link_of(trap)?))) {
            nodes.push(LinkStyle::Trap.node(&map.route(link)).tooltip(self.warning(trap)));
            styles.insert(LinkStyle::Trap);
        }
        nodes.append(&mut labels);
        legend.styles(&styles);
        if RoomId::all(self.palace.rooms.len()).any(|room| self.needs(room).is_some()) {
            legend.requirement();
        }
        if !RoomId::all(self.palace.rooms.len()).all(|room| self.is_reached(room)) {
            legend.dimmed(self.palette, DIMMED);
        }
        legend.contents(scene, self.palette, map.pictures.iter().filter_map(|picture| picture.view.as_ref().ok()));
        Node::group(nodes)
    }

    fn picture(&self, scene: &mut Scene, picture: &RoomPicture, [above, below]: [Vec<f32>; 2]) -> Node {
        let (first, width) = (&self.palace.rooms[picture.rooms[0]], room_card::width(&picture.view));
        let key = |room: RoomId| format!("palace={}&room={room}", self.palace.number);
        let mut nodes = Vec::from(room_card::framed(scene, &picture.view, self.palette, first.record.role()));
        if !picture.rooms.iter().any(|&room| self.is_reached(room)) {
            nodes = vec![Node::group(nodes).opacity(DIMMED)];
        }
        let numbers: Vec<String> = picture.rooms.iter().map(RoomId::to_string).collect();
        nodes.extend(room_card::caption(&numbers.join("+"), &first.label(), width, below));

        let mut badges = Vec::from_iter(Badge::role(first.record.role()));
        let leads_here = |trap: &&RoomTrap| picture.rooms.contains(&self.room_after(trap));
        let warnings: BTreeSet<String> = self.traps.iter().filter(leads_here).map(|trap| self.warning(trap)).collect();
        badges.extend((!warnings.is_empty()).then(|| Badge("Trap".into(), theme::BAD)));
        badges.extend(picture.rooms.iter().filter_map(|&room| self.needs(room)));
        let second_half = picture.rooms.get(1);
        badges.extend(second_half.map(|_| Badge("Two halves".into(), theme::MUTED)));
        let mut tabs = room_card::badges(&badges, width, above);
        // The last badge stands for the second half, which has no picture of its own.
        let second_half = second_half.and_then(|&room| Some(tabs.pop()?.key(key(room)).tooltip(self.describe(room))));
        nodes.extend(tabs.into_iter().chain(second_half));
        let lines: Vec<String> = [self.describe(picture.rooms[0])].into_iter().chain(warnings).collect();
        Node::group(nodes).key(key(picture.rooms[0])).tooltip(lines.join("\n"))
    }

    fn describe(&self, room: RoomId) -> String {
        let placed = &self.palace.rooms[room];
        let mut text = room_card::credit(&placed.record, placed.pool_index);
        let role = Badge::role(placed.record.role()).map_or("Room".into(), |badge| badge.0 + " room");
        text += &format!("\n{role} {room}, map {}, pool index {}", placed.map, placed.pool_index);
        text += if placed.mirrored { ", mirrored" } else { "" };
        let exits = placed.exits().sides().zip(placed.exits().names());
        let links = exits.filter_map(|(side, name)| Some(format!("{name} to {}", placed.link(side)?)));
        text += &format!("\nExits: {}", links.collect::<Vec<_>>().join(", "));
        text.extend(self.needs(room).map(|badge| format!("\nNeeds {}", badge.0)));
        text + if self.is_reached(room) { "" } else { "\nOut of reach" }
    }

    fn needs(&self, room: RoomId) -> Option<Badge> {
        let record = &self.palace.rooms[room].record;
        let in_palace = self.palace.needs(room, false);
        let stricter = (in_palace != record.requirements.table()).then(|| Requirements::from_table(in_palace));
        Badge::needs(stricter.flatten().as_ref().unwrap_or(&record.requirements))
    }

    fn link_of(&self, trap: &RoomTrap) -> Option<LinkId> {
        let side = Some(trap.side?);
        self.map.graph.links().iter().position(|link| link.from == trap.room && link.side == side).map(LinkId)
    }

    fn room_after(&self, trap: &RoomTrap) -> RoomId {
        self.link_of(trap).map_or(trap.room, |link| self.map.graph.links()[link].to)
    }

    fn warning(&self, trap: &RoomTrap) -> String {
        let abilities = describe_abilities(self.abilities.unwrap_or(trap.abilities));
        let step = match self.link_of(trap) {
            Some(_) => format!("going from room {} to room {}", trap.room, self.room_after(trap)),
            None => format!("going to {} in room {}", trap.to, trap.room),
        };
        let is_locked_in = matches!(trap.obstacle, Some((_, Obstacle::LockedDoor)));
        format!("Trap: no way out after {step} with {abilities}{}", if is_locked_in { " and no key" } else { "" })
    }

    fn is_reached(&self, room: RoomId) -> bool {
        self.abilities.is_none() || self.explorer.passes(room)
    }

    /// The palace's route; for a player with few abilities, the way to each item and boss that they can reach.
    fn routes(&self) -> Vec<Vec<RoomId>> {
        if self.abilities.is_none() {
            return Vec::from_iter(self.palace.route());
        }
        let goals = self.palace.rooms_with(RoomRole::Item).chain(self.palace.rooms_with(RoomRole::Boss));
        goals.filter_map(|goal| self.explorer.route_to(goal)).collect()
    }

    fn caption(&self, seed: u64) -> String {
        let rooms = words::count(self.map.pictures.len(), "room");
        let mut facts = vec![self.palace.style.to_string(), format!("seed {seed}"), rooms];
        facts.extend(self.abilities.map(|abilities| format!("with {}", describe_abilities(abilities))));
        let boss = self.palace.rooms_with(RoomRole::Boss).next();
        let is_sure = |boss| {
            let sure_sets = || self.input.graph_for(Player::Careful).sure_to_reach(boss);
            self.abilities.is_none_or(|abilities| sure_sets().is_met_by(abilities))
        };
        facts.push(match boss.and_then(|boss| Some((self.explorer.route_to(boss)?, is_sure(boss)))) {
            Some((route, true)) => format!("{} to the boss", words::count(route.len() - 1, "step")),
            Some((_, false)) => "the keys can run out before the boss".into(),
            None => "no way past the boss".into(),
        });
        facts.push(if self.traps.is_empty() { "no traps".into() } else { words::count(self.traps.len(), "trap") });
        facts.join(" · ")
    }
}

fn describe_abilities(abilities: Abilities) -> String {
    if abilities == Abilities::NONE { "no abilities".into() } else { words::list(ability_names(abilities), "and") }
}
