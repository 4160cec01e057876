//! An adventure as the shared room graph, for conversion.

use roomwright_core::{
    Error, Result,
    graph::{
        self, Side,
        labelled_graph::{Area, Content, ContentKind, LabelledGraph, LinkLabel, RoomLabel},
    },
    words,
};
use rustc_hash::FxHashSet;

use crate::model::{Direction, DoorState, Exit, MapId, RoomId, World};

type Level = (MapId, i32, Vec<RoomId>);

/// The rooms of one map or of all maps, on the wanted levels. If none is wanted, all levels are used.
pub(crate) fn of_game(world: &World, map: Option<&str>, wanted: &[i32]) -> Result<LabelledGraph> {
    let levels = chosen_levels(world, map, wanted)?;
    let mut ids = vec![None; world.rooms.len()];
    let rooms =
        || levels.iter().enumerate().flat_map(|(level, (.., rooms))| rooms.iter().map(move |&room| (level, room)));
    rooms().enumerate().for_each(|(id, (_, room))| ids[room.index()] = Some(graph::RoomId(id)));

    let mut contents = contents(world);
    let (mut area, mut cut) = (Area::new(world.title()), 0);
    area.levels = levels.iter().map(|&(map, level, _)| format!("{} level {level}", world[map].name)).collect();
    for (level, room) in rooms() {
        let (label, [x, y, _]) = (world.room_label(room), world[room].at.whole());
        area.add_room(RoomLabel {
            name: label.name.clone(),
            nickname: None,
            description: label.short().unwrap_or_default().into(),
            level,
            cell: Some([x, -y]),
            is_deadly: world[room].is_lethal,
            contents: std::mem::take(&mut contents[room.index()]),
        });
        for exit in world.exits_of(room).map(|exit| &world[exit]) {
            match ids[exit.to.index()] {
                Some(to) => area.add_link(to, exit.direction.and_then(side), false, link_label(world, exit)),
                None => cut += 1,
            }
        }
    }
    let start = ids[world.game.start.index()];
    area.set_entrance(start.unwrap_or_default());
    area.has_entrance = start.is_some();
    area.goal = world.game.objectives().last().and_then(|goal| ids[goal.room.index()]);

    let counted = [(world.triggers.len(), "trigger"), (world.game.phases.len(), "phase")];
    let rules = counted.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| words::count(count, noun));
    let rest = ["the scenery".into(), "the texts, weights and meters of items and characters".into()];
    let mut losses: Vec<String> = rules.chain(rest).collect();
    losses.extend((cut > 0).then(|| format!("{} to the levels that were left out", words::count(cut, "exit"))));
    Ok(LabelledGraph { title: world.title().into(), areas: vec![area], abilities: Vec::new(), losses })
}

fn chosen_levels(world: &World, map: Option<&str>, wanted: &[i32]) -> Result<Vec<Level>> {
    let mut levels = world.levels();
    if let Some(name) = map {
        levels.retain(|&(map, ..)| world[map].name.eq_ignore_ascii_case(name));
        if levels.is_empty() {
            let remedy = words::suggest(name, world.maps.iter().map(|map| map.name.as_str()));
            return Err(Error::usage(format!("the game has no rooms in a map `{name}`; {remedy}")));
        }
    }
    let present: std::collections::BTreeSet<i32> = levels.iter().map(|&(_, level, _)| level).collect();
    if let Some(missing) = wanted.iter().find(|level| !present.contains(level)) {
        return Err(Error::usage(format!("no room is on level {missing}; use {}", words::list(present, "or"))));
    }
    levels.retain(|(_, level, _)| wanted.is_empty() || wanted.contains(level));
    Ok(levels)
}

/// The items and characters that start in each room. A character's items count as being in its room.
fn contents(world: &World) -> Vec<Vec<Content>> {
    let asked_for: FxHashSet<&String> = world.game.objectives().flat_map(|objective| &objective.items).collect();
    let items_of = |inventory| {
        world.starting_items(inventory).iter().map(|&item| &world[item]).filter(|item| !item.fixed).map(|item| {
            let kind = match item.code() {
                _ if asked_for.contains(&item.label.name) => ContentKind::Treasure,
                Some(_) => ContentKind::Key,
                None => ContentKind::Item,
            };
            Content::new(kind, &item.label.name)
        })
    };
    let mut contents: Vec<Vec<Content>> = world.rooms.iter().map(|room| items_of(room.inventory).collect()).collect();
    for character in &world.characters {
        let Some(room) = character.room else { continue };
        let kind = if character.damage.is_positive() || character.keeps && !character.invulnerable {
            ContentKind::Boss
        } else {
            ContentKind::Person
        };
        contents[room.index()].push(Content::new(kind, &character.label.name));
        contents[room.index()].extend(items_of(character.inventory));
    }
    contents
}

fn side(direction: Direction) -> Option<Side> {
    match direction {
        Direction::North => Some(Side::Up),
        Direction::East => Some(Side::Right),
        Direction::South => Some(Side::Down),
        Direction::West => Some(Side::Left),
        _ => None,
    }
}

fn link_label(world: &World, exit: &Exit) -> LinkLabel {
    let door = exit.door.map(|door| &world[door]);
    let name = &world[exit.place].label.name;
    LinkLabel {
        name: match exit.direction {
            Some(way) if side(way).is_none() => format!("{name} ({way})"),
            _ if door.is_none() && exit.link.is_none() => String::new(),
            _ => name.clone(),
        },
        lock: door.filter(|door| door.state == DoorState::Locked).and_then(|door| door.code.clone()),
    }
}
