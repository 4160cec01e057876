//! Palaces as the shared room graph, for maps and conversions.

use roomwright_core::{
    Result,
    graph::{
        Graph, Requirement, RoomId, Side,
        labelled_graph::{Area, Content, ContentKind, LabelledGraph, LinkLabel, RoomLabel},
    },
};

use super::{
    keys::KeyVerdict,
    model::{Palace, PlacedRoom, added_needs},
    options::Options,
    room_description::{RoomDescription, is_readable_name},
    set::PalaceSet,
};
use crate::{
    game::{ABILITIES, EnemyClass, EnemyTable, PalaceFacts},
    pool::RoomRole,
};

/// What an item room holds if the palace's own item is in another room.
const SPARE_ITEM: &str = "large bag";

/// The palaces with these numbers, or all palaces if there are no numbers.
pub(super) fn of_set(set: &PalaceSet, numbers: &[u8]) -> Result<LabelledGraph> {
    let palaces = set.select(numbers)?;
    let title = match palaces[..] {
        [alone] => format!("{} of seed {}", alone.title(), set.seed),
        _ => format!("The palaces of seed {}", set.seed),
    };
    Ok(LabelledGraph {
        title,
        areas: palaces.into_iter().map(|palace| palace.area(&set.options)).collect(),
        abilities: ABILITIES.iter().map(|ability| ability.name().into()).collect(),
        losses: vec![
            "the rooms' tiles, bags and jars, and their enemies other than bosses".into(),
            "which trip through a room needs what: a room needs all that its trips need".into(),
            "locked doors: where a palace's own keys are not enough, a room with a door needs KEY or FAIRY".into(),
        ],
    })
}

impl Palace {
    /// Its room graph, with the same room ids. A room needs what the careful player needs for all its trips, once its
    /// door is open.
    pub fn graph(&self) -> Graph {
        self.graph_with_doors(false)
    }

    /// What the careful player needs for every trip through a room.
    pub(super) fn needs(&self, room: RoomId, is_locked: bool) -> Requirement {
        let trips = self.rooms[room].trips();
        added_needs(trips.role, self.number) & if is_locked { trips.passes_locked } else { trips.passes_open }
    }

    fn graph_with_doors(&self, are_locked: bool) -> Graph {
        let (adjacency, mut graph) = (self.adjacency(), Graph::default());
        graph.entrance = adjacency.entrance;
        for (id, room) in RoomId::enumerate(&self.rooms) {
            let leads_outside = room.record.role() == RoomRole::Boss && room.link(Side::Right).is_none();
            graph.add_room(self.needs(id, are_locked), leads_outside);
            for (side, to) in adjacency.links(id) {
                graph.add_link(to, Some(side), side == Side::Down && adjacency.has_drop(id));
            }
        }
        graph
    }

    /// Its labelled room graph, with the same room ids. A missing entrance or boss's room is added at the end, with
    /// no link to it.
    fn area(&self, options: &Options) -> Area {
        let is_short = matches!(self.keys(options).verdict, KeyVerdict::Short(shortage) if !shortage.locked.is_empty());
        let (graph, mut area) = (self.graph_with_doors(is_short), Area::new(self.title()));
        (area.is_side_view, area.has_logic, area.has_entrance) = (true, true, true);
        let first_item = self.rooms_with(RoomRole::Item).next();
        for (id, room) in RoomId::enumerate(&self.rooms) {
            let label = self.room_label(room, Some(id) == first_item);
            area.add_gated_room(label, graph.needs(id), graph.leads_outside(id));
            for link in graph.links_from(id) {
                let name = match link.side {
                    _ if link.falls => "drop",
                    Some(side) if !side.is_horizontal() => "elevator",
                    _ => "",
                };
                area.add_link(link.to, link.side, link.falls, LinkLabel { name: name.into(), lock: None });
            }
        }
        let [entrance, goal] =
            [(RoomRole::Entrance, "Missing entrance"), (RoomRole::Boss, "Missing boss room")].map(|(role, name)| {
                let placeholder = || area.add_room(RoomLabel { name: name.into(), ..RoomLabel::default() });
                self.rooms_with(role).next().unwrap_or_else(placeholder)
            });
        area.set_entrance(entrance);
        area.goal = Some(goal);
        area
    }

    fn room_label(&self, room: &PlacedRoom, holds_first_item: bool) -> RoomLabel {
        let (record, table) = (&room.record, EnemyTable::of_palace(self.number));
        let PalaceFacts { item, boss, .. } = PalaceFacts::of(self.number);
        let item = item.as_deref().filter(|_| holds_first_item).unwrap_or(SPARE_ITEM);
        let main_content = match record.role() {
            RoomRole::Item => Some(Content::new(ContentKind::Treasure, item)),
            RoomRole::Boss => Some(Content::new(ContentKind::Boss, boss)),
            RoomRole::Thunderbird => Some(Content::new(ContentKind::Boss, "Thunderbird")),
            RoomRole::Entrance | RoomRole::Normal => None,
        };
        // Both halves of a segmented room have its keys in their bytes.
        let is_first_half =
            self.rooms.iter().find(|other| other.map == room.map).is_some_and(|first| std::ptr::eq(first, room));
        let keys = if is_first_half { record.locks().keys } else { 0 };
        let keys = std::iter::repeat_n(Content::new(ContentKind::Key, "small key"), keys);
        let has_own_boss = matches!(record.role(), RoomRole::Boss | RoomRole::Thunderbird);
        let enemies = record.enemy_list().unwrap_or_default().into_iter().filter_map(|enemy| table.kind(enemy.id));
        let shown =
            enemies.filter(|kind| kind.class == EnemyClass::Ground || kind.class == EnemyClass::Boss && !has_own_boss);
        let description = RoomDescription::of(room, shown.map(|kind| kind.name).collect());
        RoomLabel {
            name: room.label(),
            nickname: (!is_readable_name(&record.name)).then(|| description.name()),
            description: description.text(),
            cell: room.at,
            contents: main_content.into_iter().chain(keys).collect(),
            ..RoomLabel::default()
        }
    }
}
