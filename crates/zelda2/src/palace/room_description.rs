//! Describes a room in words, from its layout and its enemies.

use roomwright_core::{graph::Side, words};

use crate::{
    game::{CommandKind, Object, ObjectKind},
    palace::model::PlacedRoom,
    pool::RoomRole,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Feature {
    Lava,
    Object(ObjectKind),
}

/// The features that are described, the most noticeable first. Each has a word for the room's name, and a sentence.
const FEATURES: [(Feature, &str, &str); 17] = {
    use Feature::Object;
    [
        (Object(ObjectKind::ElectricBarrier), "Crackling", "A barrier of blue sparks hums from floor to ceiling."),
        (Feature::Lava, "Fiery", "Lava bubbles below, and lights the walls red."),
        (Object(ObjectKind::CrumblingBridge), "Crumbling", "A span of rotten stone sheds dust at every sound."),
        (Object(ObjectKind::Bridge), "Bridged", "A narrow bridge carries the way across."),
        (Object(ObjectKind::CrystalStatue), "Hallowed", "A stone giant waits with an empty socket in its brow."),
        (Object(ObjectKind::WalkThroughWall), "Whispering", "A draught comes from a wall that looks quite solid."),
        (Object(ObjectKind::Breakable), "Choked", "Cracked blocks are stacked in heaps."),
        (Object(ObjectKind::Curtains), "Curtained", "Heavy curtains hang in the still air."),
        (Object(ObjectKind::KnightStatue), "Watchful", "Armour of carved stone stands to attention."),
        (Object(ObjectKind::FokkaStatue), "Watchful", "A beaked statue stares down at you."),
        (Object(ObjectKind::Pillar), "Pillared", "Pillars climb into the gloom."),
        (Object(ObjectKind::DragonHead), "Carved", "A stone dragon gapes from the wall."),
        (Object(ObjectKind::WolfHead), "Carved", "A carved wolf bares its teeth."),
        (Object(ObjectKind::SteelBricks), "Ironbound", "Blocks of cold steel are set among the bricks."),
        (Object(ObjectKind::Window), "Moonlit", "Thin light falls through barred glass."),
        (Object(ObjectKind::LargeCloud), "Windy", "Clouds drift by."),
        (Object(ObjectKind::Bricks), "Stepped", "Ledges of brick break up the floor."),
    ]
};
const MAX_FEATURES: usize = 2;
const NUMBERS: [&str; 6] = ["a", "two", "three", "four", "five", "six"];

pub(super) struct RoomDescription {
    /// A noun and a sentence for the type of room.
    room_type: (&'static str, &'static str),
    /// Indexes into [`FEATURES`].
    features: Vec<usize>,
    enemies: Vec<&'static str>,
    has_drop: bool,
}

/// Whether a record's name is made of words, unlike `gtmP3r12`.
pub(super) fn is_readable_name(name: &str) -> bool {
    let is_word = |word: &str| word.chars().skip(1).all(|letter| letter.is_lowercase() || ",'-".contains(letter));
    name.starts_with(char::is_uppercase) && name.split(' ').all(is_word)
}

impl RoomDescription {
    pub fn of(room: &PlacedRoom, mut enemies: Vec<&'static str>) -> Self {
        let record = &room.record;
        let feature = |kind| match kind {
            CommandKind::Lava { .. } => Some(Feature::Lava),
            CommandKind::Object { y, id } => Some(Feature::Object(Object::new(id, y, record.is_great()).kind)),
            _ => None,
        };
        let commands = record.layout().map(|layout| layout.commands).unwrap_or_default();
        let seen: Vec<Feature> = commands.iter().filter_map(|command| feature(command.kind)).collect();
        let [left, right, up, down] = Side::ALL.map(|side| room.link(side).is_some());
        let has_elevator = up || down && !record.has_drop;
        let room_type = match (record.role(), usize::from(left) + usize::from(right), has_elevator) {
            (RoomRole::Entrance, ..) => ("gateway", "You stand at the palace gate, with the open sky behind you."),
            (RoomRole::Boss | RoomRole::Thunderbird, ..) => ("lair", "This great chamber was built for a fight."),
            (RoomRole::Item, ..) => ("treasury", "This room was made to keep one thing safe."),
            (_, 2, true) => ("crossing", "An elevator shaft cuts through a long hall."),
            (_, 2, false) => ("hall", "A hall runs from west to east."),
            (_, 1, true) => ("landing", "A passage ends at an elevator."),
            (_, 0, true) => ("shaft", "An elevator creaks in a narrow shaft."),
            _ if record.has_drop => ("brink", "The way ends here."),
            _ => ("alcove", "The passage goes no further."),
        };
        enemies.sort_unstable();
        let features =
            (0..FEATURES.len()).filter(|&index| seen.contains(&FEATURES[index].0)).take(MAX_FEATURES).collect();
        Self { room_type, features, enemies, has_drop: record.has_drop }
    }

    pub fn name(&self) -> String {
        format!("{} {}", self.features.first().map_or("Bare", |&index| FEATURES[index].1), self.room_type.0)
    }

    pub fn text(&self) -> String {
        let group = |same: &[&str]| match (NUMBERS.get(same.len() - 1), same) {
            (_, [name]) if name.starts_with(|first| "aeiouAEIOU".contains(first)) => format!("an {name}"),
            (_, [name]) => format!("a {name}"),
            (number, _) => format!("{} {}s", number.unwrap_or(&"many"), same[0].trim_end_matches('s')),
        };
        let enemies = (!self.enemies.is_empty()).then(|| {
            format!("You keep clear of {}.", words::list(self.enemies.chunk_by(|a, b| a == b).map(group), "and"))
        });
        let drop = self.has_drop.then_some("A hole in the floor drops into darkness, with no way back up.");
        let features = self.features.iter().map(|&index| FEATURES[index].2);
        [self.room_type.1]
            .into_iter()
            .chain(features)
            .chain(drop)
            .chain(enemies.as_deref())
            .collect::<Vec<_>>()
            .join(" ")
    }
}
