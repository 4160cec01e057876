//! The things that the player can name, and what a sentence calls them.

use crate::model::{CharacterId, Direction, ItemId, Label, RoomId, RoomSide, UseTarget, World, phrases::normal};

/// Something that the player can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Referent {
    Item(ItemId),
    Character(CharacterId),
    Side(RoomSide),
    Room(RoomId),
}

impl Referent {
    pub fn of(world: &World, target: UseTarget) -> Self {
        match target {
            UseTarget::Item(item) => Self::Item(item),
            UseTarget::Character(who) => Self::Character(who),
            UseTarget::Door(door) => {
                Self::Side(RoomSide { direction: None, place: world[door].place, door: Some(door), exit: None })
            }
        }
    }

    pub fn label(self, world: &World) -> &Label {
        match self {
            Self::Item(item) => &world[item].label,
            Self::Character(who) => &world[who].label,
            Self::Side(side) => &world[side.place].label,
            Self::Room(room) => world.room_label(room),
        }
    }

    pub fn item(self) -> Option<ItemId> {
        if let Self::Item(item) = self { Some(item) } else { None }
    }

    pub fn target(self) -> Option<UseTarget> {
        match self {
            Self::Item(item) => Some(UseTarget::Item(item)),
            Self::Character(who) => Some(UseTarget::Character(who)),
            Self::Side(side) => side.door.map(UseTarget::Door),
            Self::Room(_) => None,
        }
    }

    /// Its name and other names, and for a side its type and direction.
    pub fn names(self, world: &World) -> Vec<String> {
        let mut names: Vec<String> = self.label(world).names().map(|name| normal(name)).collect();
        if let Self::Side(side) = self {
            names.extend(side.direction.into_iter().flat_map(|way| [way.name(), way.abbreviation()]).map(String::from));
            let is_wall = side.exit.is_none() && side.door.is_none();
            names.push(match side.direction {
                Some(Direction::Up) if is_wall => "ceiling".into(),
                Some(Direction::Down) if is_wall => "floor".into(),
                _ => world[side.place].kind.name().into(),
            });
        }
        names
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// A thing in a sentence: "the lamp", but "Ann".
pub(crate) fn the(world: &World, thing: Referent) -> String {
    let name = &thing.label(world).name;
    let is_proper = matches!(thing, Referent::Character(_)) && name.starts_with(char::is_uppercase);
    let has_article = ["the ", "a ", "an "].iter().any(|article| name.to_lowercase().starts_with(article));
    if is_proper || has_article { name.clone() } else { format!("the {name}") }
}

/// Whether a thing's name looks like a plural: "stairs", but not "glass" or "pair of oars".
pub(crate) fn is_plural(world: &World, thing: Referent) -> bool {
    let name = &thing.label(world).name;
    let head = name.split(" of ").next().unwrap_or(name).to_lowercase();
    let is_singular = ["ss", "us", "is", "'s", "gas", "lens", "canvas", "atlas"].iter().any(|end| head.ends_with(end));
    !matches!(thing, Referent::Character(_)) && head.ends_with('s') && !is_singular
}

/// A thing as a subject: "the gate is", but "the stairs are".
pub(crate) fn the_is(world: &World, thing: Referent) -> String {
    format!("{} {}", the(world, thing), if is_plural(world, thing) { "are" } else { "is" })
}
