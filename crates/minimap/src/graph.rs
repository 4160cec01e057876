//! Minimaps as the shared room graph, for conversion.

use std::collections::HashMap;

use roomwright_core::{
    graph::{
        RoomId,
        labelled_graph::{Area, Content, ContentKind, LabelledGraph, LinkLabel, RoomLabel},
    },
    words,
};

use crate::model::{Cell, Dungeon, Icon, IconKind, Minimap, Side, Sides};

/// A room, by its floor's place in the dungeon and its cell.
type FloorCell = (usize, Cell);

pub(crate) fn of_dungeons(dungeons: &[Dungeon], folder: &str) -> LabelledGraph {
    let mut unattached = Unattached::default();
    let areas: Vec<Area> = dungeons.iter().map(|dungeon| area(dungeon, &mut unattached)).collect();
    let variants = dungeons.iter().flat_map(|dungeon| &dungeon.floors).filter(|floor| floor.variant.is_some()).count();
    let counted = [
        (variants, "_alt variant", ""),
        (unattached.openings, "opening", " with no room beyond"),
        (unattached.icons, "icon", " outside any room"),
    ];
    let counted = counted.into_iter().filter(|(count, ..)| *count > 0);
    let losses = counted.map(|(count, noun, rest)| words::count(count, noun) + rest);
    LabelledGraph {
        title: if let [alone] = &areas[..] { alone.name.clone() } else { format!("Dungeons of {folder}") },
        areas,
        abilities: Vec::new(),
        losses: std::iter::once("the floors' places in the panel".into()).chain(losses).collect(),
    }
}

/// Counts the openings that lead to no room, and the icons that are in no room.
#[derive(Default)]
struct Unattached {
    openings: usize,
    icons: usize,
}

fn area(dungeon: &Dungeon, unattached: &mut Unattached) -> Area {
    let maps: Vec<&Minimap> = dungeon.floors.iter().map(|floor| &floor.map).collect();
    let rooms: Vec<(FloorCell, [Option<Option<&str>>; 4])> = (maps.iter().enumerate())
        .flat_map(|(floor, map)| openings(map).into_iter().map(move |(cell, sides)| ((floor, cell), sides)))
        .collect();
    let ids: HashMap<FloorCell, RoomId> = RoomId::enumerate(&rooms).map(|(id, &(spot, _))| (spot, id)).collect();
    let arrows = maps.iter().enumerate().flat_map(|(floor, map)| map.entrances().map(move |cell| (floor, cell)));
    let arrows: Vec<FloorCell> = arrows.collect();

    let mut area = Area::new(&dungeon.name);
    if maps.len() > 1 {
        area.levels = dungeon.floors.iter().map(|floor| format!("floor {}", floor.number)).collect();
    }
    for &((floor, cell), sides) in &rooms {
        let icon = maps[floor].icon(cell);
        let name = area.levels.get(floor).map_or(format!("room {cell}"), |level| format!("room {cell} of {level}"));
        let kind = |icon: &Icon| if icon.kind == IconKind::BOSS { ContentKind::Boss } else { ContentKind::Treasure };
        let contents = icon.iter().map(|icon| Content::new(kind(icon), &icon.key)).collect();
        let cell_upward = Some([cell.x, -cell.y]);
        let id = area.add_room(RoomLabel { name, level: floor, cell: cell_upward, contents, ..RoomLabel::default() });
        if icon.is_some_and(|icon| icon.kind == IconKind::BOSS) {
            area.goal.get_or_insert(id);
        }
        for (side, key) in Side::ALL.into_iter().zip(sides).filter_map(|(side, key)| Some((side, key?))) {
            let Some(&to) = ids.get(&(floor, cell.beside(side))) else {
                unattached.openings += usize::from(side != Side::South || !arrows.contains(&(floor, cell)));
                continue;
            };
            // The game draws a bombable wall open from its far room, so the key of either side shuts both.
            let lock = key.or(rooms[to].1[side.opposite() as usize].flatten()).map(String::from);
            let name = if lock.is_some() { "cracked wall".into() } else { String::new() };
            area.add_link(to, Some(side.into()), false, LinkLabel { name, lock });
        }
    }
    for (floor, map) in maps.iter().enumerate() {
        unattached.icons += map.icons().filter(|&(cell, _)| !ids.contains_key(&(floor, cell))).count();
    }
    let lowest = || rooms.iter().rposition(|&((floor, _), _)| floor == 0).map(RoomId);
    area.set_entrance(arrows.first().map(|spot| ids[spot]).or_else(lowest).unwrap_or_default());
    area.has_entrance = !arrows.is_empty();
    area
}

/// Each room with its sides: `None` for a wall, and for an opening the key that opens it, if it needs one.
fn openings(map: &Minimap) -> Vec<(Cell, [Option<Option<&str>>; 4])> {
    let open = |sides: Sides| Side::ALL.map(|side| sides.has(side).then_some(None));
    let mut rooms: std::collections::BTreeMap<_, _> = map.rooms().map(|(cell, sides)| (cell, open(sides))).collect();
    for rule in map.overrides().iter().filter(|rule| map.contains(rule.cell)) {
        let Some(sides) = rule.tile.sides() else { continue };
        let room = rooms.entry(rule.cell).or_default();
        sides.iter().for_each(|side| _ = room[side as usize].get_or_insert(Some(rule.key.as_str())));
    }
    rooms.into_iter().collect()
}
