//! A palace's rooms as the records that the Randomizer's Vanilla style loads.

use roomwright_core::graph::{RoomId, Side};

use crate::{
    game::{GREAT_PALACE, MAPS_IN_TABLE, Requirements, rom_tables::MapTable},
    palace::{MapBytes, MapContext, Palace, Player},
    pool::{Group, Room, RoomRole},
};

/// One record, and where its exits lead.
pub(super) struct Record {
    pub room: Room,
    /// The name of the room in the set, for messages.
    pub label: String,
    /// Indexes of records, in the order of [`Side::ALL`].
    pub links: [Option<usize>; 4],
}

impl Record {
    pub fn link(&self, side: Side) -> Option<usize> {
        self.links[side as usize]
    }
}

/// The entrance comes first, and each disabled half right after its partner.
pub(super) struct PalaceRecords {
    pub number: u8,
    pub records: Vec<Record>,
    /// Whether the Randomizer's test that every way to Dark Link passes Thunderbird will pass.
    pub may_require_thunderbird: bool,
}

impl PalaceRecords {
    /// No record has a label or Thunderbird's mark yet.
    pub fn of(palace: &Palace) -> Result<Self, String> {
        check_counts(palace)?;
        // The Randomizer never loads the other half of a room with a role, so those halves become one record.
        let halves_of = |room: RoomId| [Some(room), palace.other_half(room)].into_iter().flatten();
        let role_of = |room| {
            let roles = halves_of(room).map(|half| palace.rooms[half].record.role());
            roles.filter(|role| !matches!(role, RoomRole::Normal | RoomRole::Thunderbird)).min()
        };
        let is_first_half = |&room: &RoomId| palace.rooms[room].record.enabled || palace.other_half(room).is_none();
        let mut first_halves: Vec<RoomId> = RoomId::all(palace.rooms.len()).filter(is_first_half).collect();
        first_halves.sort_by_key(|&room| {
            [RoomRole::Entrance, RoomRole::Item, RoomRole::Boss]
                .iter()
                .position(|&role| role_of(room) == Some(role))
                .unwrap_or(3)
        });
        let groups = first_halves.into_iter().flat_map(|room| match role_of(room) {
            Some(_) => vec![halves_of(room).collect()],
            None => halves_of(room).map(|half| vec![half]).collect::<Vec<Vec<RoomId>>>(),
        });
        let groups: Vec<Vec<RoomId>> = groups.collect();

        let mut records = Vec::with_capacity(groups.len());
        for halves in &groups {
            let label = palace.rooms[halves[0]].label();
            let record = record(palace, halves, &groups).map_err(|cause| format!("{label}: {cause}"))?;
            records.push(Record { room: record.0, label, links: record.1 });
        }
        for index in 1..records.len() {
            if let [first, second] = &mut records[index - 1..=index]
                && !second.room.enabled
            {
                pair_up(&mut first.room, &mut second.room);
            }
        }
        Ok(Self { number: palace.number, records, may_require_thunderbird: true })
    }
}

fn check_counts(palace: &Palace) -> Result<(), String> {
    let maps_with = |role| {
        let mut maps: Vec<u8> = palace.rooms_with(role).map(|room| palace.rooms[room].map).collect();
        maps.dedup();
        maps.len()
    };
    let item_rooms = usize::from(palace.number != GREAT_PALACE);
    for (role, wanted) in [(RoomRole::Entrance, 1), (RoomRole::Boss, 1), (RoomRole::Item, item_rooms)] {
        if maps_with(role) != wanted {
            return Err(format!("the number of its {role} rooms is {}, but it must be {wanted}", maps_with(role)));
        }
    }
    match palace.rooms.iter().find(|placed| usize::from(placed.map) >= MAPS_IN_TABLE[0]) {
        Some(placed) => Err(format!("{} has map number {}, which the ROM does not have", placed.label(), placed.map)),
        None => Ok(()),
    }
}

/// The record for one room or for two joined halves, and its links.
fn record(palace: &Palace, halves: &[RoomId], groups: &[Vec<RoomId>]) -> Result<(Room, [Option<usize>; 4]), String> {
    let flipped = |half: RoomId| {
        palace.rooms[half].flipped_record().map_err(|error| format!("the room cannot be flipped: {error}"))
    };
    let (mut room, mut links) = (flipped(halves[0])?.into_owned(), [None; 4]);
    for &half in halves {
        for side in Side::ALL {
            let Some(to) = palace.rooms[half].link(side) else { continue };
            let to = groups.iter().position(|group| group.contains(&to)).ok_or("a link leads to no room")?;
            if links[side as usize].replace(to).is_some() {
                return Err(format!("both halves have a {side} exit"));
            }
        }
    }
    if let [_, second] = *halves {
        let other = flipped(second)?;
        if other.has_drop {
            (room.has_drop, room.is_up_down_reversed) = (true, other.is_up_down_reversed);
        }
        room.is_drop_zone |= other.is_drop_zone;
        room.has_item |= other.has_item;
        // Whoever reaches either half now seems to reach the item, so the record asks for what the item really takes.
        if let Some(item_half) = halves.iter().find(|&&half| palace.rooms[half].record.has_item) {
            let reaches_item = palace.prove(true, |input| input.graph_for(Player::Careful).sure_to_reach(*item_half));
            room.requirements = Requirements::from_table(reaches_item).ok_or("its item cannot be reached")?;
        }
    }
    let context = MapContext { item_is_taken: false, leads_on: links[Side::Right as usize].is_some() };
    let MapBytes { layout, enemies } = MapBytes::of(&room, palace.number, context)?;
    let is_second_half = !room.enabled && palace.other_half(halves[0]).is_some();
    let index = groups.iter().position(|group| group == halves).unwrap_or_default();
    let room = Room {
        name: format!("P{} #{index} {}", palace.number, room.name).trim_end().into(),
        group: Group::Vanilla,
        enabled: !is_second_half,
        palace_number: Some(palace.number),
        memory_address: MapTable::of(palace.number).connections as u32,
        sideview_data: layout,
        // A second half's list is never written, but it counts towards the limit.
        enemies: if is_second_half { vec![1] } else { enemies },
        // These enemies already are as the palace has them. The flag would only add a test of the side that a boss is
        // met from, which joined halves can fail although no player can cross them.
        has_boss: false,
        linked_room_name: None,
        duplicate_group: String::new(),
        mirror_sideview_data: Vec::new(),
        ..room
    };
    Ok((room, links))
}

/// The halves name each other, and must agree on the page of the drop.
fn pair_up(first: &mut Room, second: &mut Room) {
    (first.linked_room_name, second.linked_room_name) = (Some(second.name.clone()), Some(first.name.clone()));
    let is_reversed = if second.has_drop { second.is_up_down_reversed } else { first.is_up_down_reversed };
    (first.is_up_down_reversed, second.is_up_down_reversed) = (is_reversed, is_reversed);
}
