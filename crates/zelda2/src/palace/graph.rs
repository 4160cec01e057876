//! Palaces as the shared room graph, for conversion.

mod prose;

use roomwright_core::{
    Input, Result,
    graph::atlas::{self, Area, Atlas, LinkLabel, RoomLabel, Thing},
};

use crate::{
    game::{EnemyClass, EnemyTable, facts},
    palace::model::{Palace, PalaceSet, PlacedRoom},
    pool::{ABILITIES, RoomRole},
};

/// The original game's item and last boss in each palace. The Great Palace has no item of its own.
const PRIZES: [(&str, &str); 7] = [
    ("candle", "Horsehead"),
    ("glove", "Helmethead"),
    ("raft", "Rebonack"),
    ("boots", "Carock"),
    ("flute", "Gooma"),
    ("cross", "Barba"),
    (SPARE_ITEM, "Dark Link"),
];
/// What a palace's further item rooms hold.
const SPARE_ITEM: &str = "large bag";

pub(crate) fn of_set(input: Input<'_>) -> Result<Atlas> {
    let set = PalaceSet::open(input)?;
    let palaces = set.chosen(input.settings)?;
    let title = match palaces[..] {
        [alone] => format!("{} of seed {}", alone.title(), set.seed),
        _ => format!("The palaces of seed {}", set.seed),
    };
    Ok(Atlas {
        title,
        areas: palaces.into_iter().map(Palace::area).collect(),
        abilities: ABILITIES.iter().map(|ability| ability.name().into()).collect(),
        losses: vec!["the rooms' tiles, bags and jars, and their enemies other than bosses".into()],
    })
}

impl Palace {
    /// Its labelled room graph, with the same room ids. A missing entrance or boss's room is added at the end, with
    /// no link to it.
    pub(crate) fn area(&self) -> Area {
        let (graph, mut area) = (self.graph(), Area::new(self.title()));
        (area.is_side_on, area.has_logic, area.has_entrance) = (true, true, true);
        let first_item = self.rooms_with(RoomRole::Item).next();
        for (id, room) in self.rooms.iter().enumerate() {
            area.add_gated_room(
                self.room_label(room, Some(id) == first_item),
                graph.needs(id),
                graph.leads_outside(id),
            );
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
                let stand_in = || area.add_room(RoomLabel { name: name.into(), ..RoomLabel::default() });
                self.rooms_with(role).next().unwrap_or_else(stand_in)
            });
        area.set_entrance(entrance);
        area.goal = Some(goal);
        area
    }

    fn room_label(&self, room: &PlacedRoom, holds_first_item: bool) -> RoomLabel {
        let (record, table) = (&room.record, EnemyTable::of_palace(self.number));
        let (item, boss) = PRIZES[facts::index(self.number)];
        let prize = match record.role() {
            RoomRole::Item => Some(Thing::new(atlas::Role::Treasure, if holds_first_item { item } else { SPARE_ITEM })),
            RoomRole::Boss => Some(Thing::new(atlas::Role::Boss, boss)),
            RoomRole::Thunderbird => Some(Thing::new(atlas::Role::Boss, "Thunderbird")),
            RoomRole::Entrance | RoomRole::Normal => None,
        };
        // Both halves of a segmented room have its keys in their bytes.
        let is_first_half =
            self.rooms.iter().find(|other| other.map == room.map).is_some_and(|first| std::ptr::eq(first, room));
        let keys = if is_first_half { record.locks().keys } else { 0 };
        let keys = std::iter::repeat_n(Thing::new(atlas::Role::Key, "small key"), keys);
        let has_own_boss = matches!(record.role(), RoomRole::Boss | RoomRole::Thunderbird);
        let enemies = record.enemy_list().unwrap_or_default().into_iter().filter_map(|enemy| table.kind(enemy.id));
        let foes =
            enemies.filter(|kind| kind.class == EnemyClass::Ground || kind.class == EnemyClass::Boss && !has_own_boss);
        let scene = prose::Scene::of(room, foes.map(|kind| kind.name).collect());
        RoomLabel {
            name: room.label(),
            nickname: (!prose::reads_as_a_name(&record.name)).then(|| scene.name()),
            description: scene.description(),
            cell: room.at,
            things: prize.into_iter().chain(keys).collect(),
            ..RoomLabel::default()
        }
    }
}
