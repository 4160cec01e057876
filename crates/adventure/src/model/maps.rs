//! Maps, their rooms, and the connections between rooms.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Direction, DoorId, DoorState, InventoryId, Label, LinkId, MapId, Origin, PlaceId, Point, RoomId, Test};

/// The conditions of a room, door or opening.
#[derive(Clone, Debug, Default)]
pub struct PlaceRules {
    /// For a room that can be dark: it is, while these tests pass.
    pub darkness: Option<Vec<Test>>,
    /// For a door or an opening: whether it is hidden at the start.
    pub is_hidden: bool,
    /// For a door or an opening: the player can pass only while these tests do.
    pub tests: Vec<Test>,
    /// What the player reads when a test fails.
    pub otherwise: Option<String>,
}

/// A place's `type`, with that type's fields.
#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum PlaceKind {
    /// `room`, and its inventory.
    Room(Option<InventoryId>),
    /// `wall`
    Wall,
    /// `opening`
    Opening,
    /// `door`: its state at the start, and its code.
    Door(DoorState, Option<String>),
}

impl PlaceKind {
    /// Every `type` of place.
    pub const NAMES: &[&str] = <Self as strum::VariantNames>::VARIANTS;

    /// The `type` as files write it.
    pub fn name(&self) -> &'static str {
        self.into()
    }
}

/// A room or side as it is written, without a position. A preset or a default is used at many positions.
#[derive(Clone, Debug)]
pub struct PlaceDefinition {
    /// The names and descriptions.
    pub label: Label,
    /// The type of place.
    pub kind: PlaceKind,
    /// When the room is dark, or the passage can be used.
    pub rules: PlaceRules,
    pub(crate) origin: Origin,
    /// The preset that defines the place.
    pub(crate) preset: Option<usize>,
}

impl PlaceDefinition {
    pub(crate) fn is_room(&self) -> bool {
        matches!(self.kind, PlaceKind::Room(_))
    }
}

/// The `default-…` fields of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MapDefault {
    Vertical,
    Horizontal,
    Border,
    Ground,
    Top,
    Room,
}

impl MapDefault {
    pub const FIELDS: [&str; 6] = [
        "default-side-vertical",
        "default-side-horizontal",
        "default-border",
        "default-ground",
        "default-top",
        "default-room",
    ];
}

/// One element of a map's `places`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ListedPlace {
    pub point: Point,
    pub place: PlaceId,
    pub origin: Origin,
}

/// A box of cells. Only listed places, and the cells that `default-room` fills, use memory.
#[derive(Clone, Debug)]
pub struct Map {
    /// The map's name.
    pub name: String,
    /// The size in cells along x, y and z.
    pub size: [i32; 3],
    pub(crate) auto_open: bool,
    pub(crate) fills: [Option<PlaceId>; 6],
    /// Where `default-room` is written, if it is.
    pub(crate) default_room: Origin,
    pub(crate) entries: Vec<ListedPlace>,
    /// The position in `entries` of the last entry at each point.
    pub(crate) listed: FxHashMap<Point, usize>,
    pub(crate) rooms: FxHashMap<Point, RoomId>,
    pub(crate) doors: FxHashMap<Point, DoorId>,
    pub(crate) origin: Origin,
}

impl Map {
    /// The room in a cell.
    pub fn room_at(&self, cell: Point) -> Option<RoomId> {
        self.rooms.get(&cell).copied()
    }

    /// The door in a side.
    pub fn door_at(&self, side: Point) -> Option<DoorId> {
        self.doors.get(&side).copied()
    }

    pub(crate) fn entry_at(&self, point: Point) -> Option<&ListedPlace> {
        self.listed.get(&point).map(|&index| &self.entries[index])
    }

    pub(crate) fn fill(&self, fill: MapDefault) -> Option<PlaceId> {
        self.fills[fill as usize]
    }

    /// The rooms on the two faces of a side.
    pub(crate) fn faces(&self, side: Point) -> [Option<RoomId>; 2] {
        let face = |way| self.room_at(side.towards(way));
        side.way_through().map_or([None; 2], |way| [face(way.opposite()), face(way)])
    }

    /// The default that fills a side which is not listed.
    pub(crate) fn default_at(&self, side: Point) -> Option<PlaceId> {
        let is_far = |axis: usize| side.0[axis] == self.size[axis] * 2;
        let (face, rest) = match side.way_through()? {
            Direction::Up if side.0[2] == 0 => (Some(MapDefault::Ground), MapDefault::Horizontal),
            Direction::Up => (is_far(2).then_some(MapDefault::Top), MapDefault::Horizontal),
            _ => (
                (0..2).any(|axis| side.0[axis] == 0 || is_far(axis)).then_some(MapDefault::Border),
                MapDefault::Vertical,
            ),
        };
        face.and_then(|face| self.fill(face)).or(self.fill(rest))
    }
}

/// A cell that the player can be in.
#[derive(Clone, Debug)]
pub struct Room {
    /// The room's map.
    pub map: MapId,
    /// The room's cell.
    pub at: Point,
    /// The room's definition.
    pub place: PlaceId,
    /// The items that lie in the room at the start.
    pub inventory: Option<InventoryId>,
    /// Whether entering the room kills.
    pub is_lethal: bool,
    /// Whether the inventory comes from the room's preset or from `default-room`.
    pub(crate) has_template_inventory: bool,
    /// For an airlock, the doors that kill whoever is in the room while they are open.
    pub(crate) hatches: Vec<DoorId>,
    pub(crate) exits: Range<u32>,
}

/// A door, shared by the rooms on its faces.
#[derive(Clone, Debug)]
pub struct Door {
    /// The door's definition.
    pub place: PlaceId,
    /// The state at the start.
    pub state: DoorState,
    /// The code of the keys that fit the door.
    pub code: Option<String>,
    /// The rooms from which the door can be reached.
    pub rooms: Vec<RoomId>,
    pub(crate) origin: Origin,
}

/// A passage from one room to another, through a side or a link. The way back is a separate exit.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    /// The room that the exit leaves.
    pub from: RoomId,
    /// The room that the exit leads to.
    pub to: RoomId,
    /// The direction; `None` for a link that is taken with `enter`.
    pub direction: Option<Direction>,
    /// The definition of the opening or door.
    pub place: PlaceId,
    /// The door, if there is one.
    pub door: Option<DoorId>,
    /// The link that the exit belongs to.
    pub link: Option<LinkId>,
}

/// A connection between two rooms, which do not have to be neighbours.
#[derive(Clone, Debug)]
pub struct Link {
    /// The first and the second room.
    pub rooms: [RoomId; 2],
    /// 1 for first to second only, -1 for second to first only, 0 for both ways.
    pub dir: i8,
    /// The link's side of the first room. In the second room, the link is on the opposite side.
    pub side: Option<Direction>,
    /// The definition of the opening or door.
    pub place: PlaceId,
    pub(crate) origin: Origin,
}

/// Something next to a room: one of its sides, or a link that leaves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RoomSide {
    /// The direction from the room.
    pub direction: Option<Direction>,
    /// The definition of the wall, opening or door.
    pub place: PlaceId,
    /// The door, if there is one.
    pub door: Option<DoorId>,
    /// The exit through this side; `None` for a wall, or if there is no room behind it.
    pub exit: Option<super::ExitId>,
}
