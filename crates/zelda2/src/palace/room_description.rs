//! Describes a room in words, from its layout and its enemies.

use std::sync::LazyLock;

use roomwright_core::{graph::Side, words};
use serde::Deserialize;

use crate::{
    game::{CommandKind, Object, ObjectKind, read_table},
    palace::model::PlacedRoom,
    pool::RoomRole,
};

#[derive(Deserialize)]
struct Feature {
    /// `None` for lava.
    object: Option<ObjectKind>,
    adjective: String,
    sentence: String,
}

static FEATURES: LazyLock<Vec<Feature>> = LazyLock::new(|| read_table(include_str!("../../data/room-features.csv")));
const MAX_FEATURES: usize = 2;
const NUMBERS: [&str; 6] = ["a", "two", "three", "four", "five", "six"];

pub(super) struct RoomDescription {
    /// A noun and a sentence for the type of room.
    room_type: (&'static str, &'static str),
    features: Vec<&'static Feature>,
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
            CommandKind::Lava { .. } => Some(None),
            CommandKind::Object { y, id } => Some(Some(Object::new(id, y, record.is_great()).kind)),
            _ => None,
        };
        let commands = record.layout().map(|layout| layout.commands).unwrap_or_default();
        let seen: Vec<_> = commands.iter().filter_map(|command| feature(command.kind)).collect();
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
        let features = FEATURES.iter().filter(|feature| seen.contains(&feature.object)).take(MAX_FEATURES).collect();
        Self { room_type, features, enemies, has_drop: record.has_drop }
    }

    pub fn name(&self) -> String {
        format!("{} {}", self.features.first().map_or("Bare", |feature| &feature.adjective), self.room_type.0)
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
        let features = self.features.iter().map(|feature| feature.sentence.as_str());
        let sentences = [self.room_type.1].into_iter().chain(features).chain(drop).chain(enemies.as_deref());
        sentences.collect::<Vec<_>>().join(" ")
    }
}
