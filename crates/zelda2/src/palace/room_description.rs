//! A room in words, from what its bytes put in it.

use roomwright_core::{graph::Side, words};

use crate::{
    game::{CommandKind, Object, ObjectKind},
    palace::model::PlacedRoom,
    pool::RoomRole,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sight {
    Lava,
    Object(ObjectKind),
}

/// What is worth a mention, the most striking first: a word for the room's name, and a sentence.
const SIGHTS: [(Sight, &str, &str); 17] = {
    use ObjectKind as Kind;
    use Sight::Object;
    [
        (Object(Kind::ElectricBarrier), "Crackling", "A barrier of blue sparks hums from floor to ceiling."),
        (Sight::Lava, "Fiery", "Lava bubbles below, and lights the walls red."),
        (Object(Kind::CrumblingBridge), "Crumbling", "A span of rotten stone sheds dust at every sound."),
        (Object(Kind::Bridge), "Bridged", "A narrow bridge carries the way across."),
        (Object(Kind::CrystalStatue), "Hallowed", "A stone giant waits with an empty socket in its brow."),
        (Object(Kind::WalkThroughWall), "Whispering", "A draught comes from a wall that looks quite solid."),
        (Object(Kind::Breakable), "Choked", "Cracked blocks are stacked in heaps."),
        (Object(Kind::Curtains), "Curtained", "Heavy curtains hang in the still air."),
        (Object(Kind::KnightStatue), "Watchful", "Armour of carved stone stands to attention."),
        (Object(Kind::FokkaStatue), "Watchful", "A beaked statue stares down at you."),
        (Object(Kind::Pillar), "Pillared", "Pillars climb into the gloom."),
        (Object(Kind::DragonHead), "Carved", "A stone dragon gapes from the wall."),
        (Object(Kind::WolfHead), "Carved", "A carved wolf bares its teeth."),
        (Object(Kind::SteelBricks), "Ironbound", "Blocks of cold steel are set among the bricks."),
        (Object(Kind::Window), "Moonlit", "Thin light falls through barred glass."),
        (Object(Kind::LargeCloud), "Windy", "Clouds drift by."),
        (Object(Kind::Bricks), "Stepped", "Ledges of brick break up the floor."),
    ]
};
const MOST_SIGHTS: usize = 2;
const NUMBERS: [&str; 6] = ["a", "two", "three", "four", "five", "six"];

pub(super) struct Scene {
    /// What kind of place it is: a noun, and a sentence.
    place: (&'static str, &'static str),
    /// Places in [`SIGHTS`].
    sights: Vec<usize>,
    foes: Vec<&'static str>,
    has_drop: bool,
}

/// Whether a record's name is made of words, unlike `gtmP3r12`.
pub(super) fn reads_as_a_name(name: &str) -> bool {
    let is_word = |word: &str| word.chars().skip(1).all(|letter| letter.is_lowercase() || ",'-".contains(letter));
    name.starts_with(char::is_uppercase) && name.split(' ').all(is_word)
}

impl Scene {
    pub fn of(room: &PlacedRoom, mut foes: Vec<&'static str>) -> Self {
        let record = &room.record;
        let sight = |kind| match kind {
            CommandKind::Lava { .. } => Some(Sight::Lava),
            CommandKind::Object { y, id } => Some(Sight::Object(Object::new(id, y, record.is_great()).kind)),
            _ => None,
        };
        let commands = record.layout().map(|layout| layout.commands).unwrap_or_default();
        let seen: Vec<Sight> = commands.iter().filter_map(|command| sight(command.kind)).collect();
        let [left, right, up, down] = Side::ALL.map(|side| room.link(side).is_some());
        let has_elevator = up || down && !record.has_drop;
        let place = match (record.role(), usize::from(left) + usize::from(right), has_elevator) {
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
        foes.sort_unstable();
        let sights = (0..SIGHTS.len()).filter(|&index| seen.contains(&SIGHTS[index].0)).take(MOST_SIGHTS).collect();
        Self { place, sights, foes, has_drop: record.has_drop }
    }

    pub fn name(&self) -> String {
        format!("{} {}", self.sights.first().map_or("Bare", |&index| SIGHTS[index].1), self.place.0)
    }

    pub fn description(&self) -> String {
        let group = |same: &[&str]| match (NUMBERS.get(same.len() - 1), same) {
            (_, [name]) if name.starts_with(|first| "aeiouAEIOU".contains(first)) => format!("an {name}"),
            (_, [name]) => format!("a {name}"),
            (number, _) => format!("{} {}s", number.unwrap_or(&"many"), same[0].trim_end_matches('s')),
        };
        let foes = (!self.foes.is_empty()).then(|| {
            format!("You keep clear of {}.", words::list(self.foes.chunk_by(|a, b| a == b).map(group), "and"))
        });
        let drop = self.has_drop.then_some("A hole in the floor drops into darkness, with no way back up.");
        let sights = self.sights.iter().map(|&index| SIGHTS[index].2);
        [self.place.1].into_iter().chain(sights).chain(drop).chain(foes.as_deref()).collect::<Vec<_>>().join(" ")
    }
}
