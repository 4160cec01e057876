//! Maps, their rooms, and the ways between them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Direction, DoorId, InventoryId, Label, LinkId, MapId, Origin, PlaceId, Point, RoomId};

/// How a door stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it")]
pub enum DoorState {
    Open,
    Closed,
    Locked,
}

/// A place's `type`, with that type's fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlaceKind {
    /// `room`, and its inventory.
    Room(Option<InventoryId>),
    /// `wall`
    Wall,
    /// `opening`
    Opening,
    /// `door`: how it stands at the start, and its code.
    Door(DoorState, Option<String>),
}

impl PlaceKind {
    /// Every `type` of place.
    pub const NAMES: [&str; 4] = ["room", "wall", "opening", "door"];

    /// Its `type`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Room(_) => "room",
            Self::Wall => "wall",
            Self::Opening => "opening",
            Self::Door(..) => "door",
        }
    }
}

/// A room or side as it is written, without a position. A preset or a default is one place that stands in many.
#[derive(Clone, Debug)]
pub struct Place {
    /// Its names and texts.
    pub label: Label,
    /// Its type.
    pub kind: PlaceKind,
    pub(crate) origin: Origin,
    /// The preset that it is.
    pub(crate) preset: Option<usize>,
}

impl Place {
    pub(crate) fn is_room(&self) -> bool {
        matches!(self.kind, PlaceKind::Room(_))
    }
}

/// The `default-…` fields of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fill {
    Vertical,
    Horizontal,
    Border,
    Ground,
    Top,
    Room,
}

impl Fill {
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
pub(crate) struct Entry {
    pub point: Point,
    pub place: PlaceId,
    pub origin: Origin,
}

/// A box of cells. It costs memory by what is listed, and by what `default-room` fills.
#[derive(Clone, Debug)]
pub struct Map {
    /// Its name.
    pub name: String,
    /// Its size in cells along x, y and z.
    pub size: [i32; 3],
    pub(crate) auto_open: bool,
    pub(crate) fills: [Option<PlaceId>; 6],
    /// Where `default-room` is written, if it is.
    pub(crate) default_room: Origin,
    pub(crate) entries: Vec<Entry>,
    /// The entry that counts at each listed point.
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

    pub(crate) fn entry_at(&self, point: Point) -> Option<&Entry> {
        self.listed.get(&point).map(|&index| &self.entries[index])
    }

    pub(crate) fn fill(&self, fill: Fill) -> Option<PlaceId> {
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
            Direction::Up if side.0[2] == 0 => (Some(Fill::Ground), Fill::Horizontal),
            Direction::Up => (is_far(2).then_some(Fill::Top), Fill::Horizontal),
            _ => ((0..2).any(|axis| side.0[axis] == 0 || is_far(axis)).then_some(Fill::Border), Fill::Vertical),
        };
        face.and_then(|face| self.fill(face)).or(self.fill(rest))
    }
}

/// A cell that the player can be in.
#[derive(Clone, Debug)]
pub struct Room {
    /// Its map.
    pub map: MapId,
    /// Its cell.
    pub at: Point,
    /// What it is.
    pub place: PlaceId,
    /// What lies in it at the start.
    pub inventory: Option<InventoryId>,
    /// Whether entering it kills.
    pub is_lethal: bool,
    /// Whether its inventory comes with its preset or with `default-room`.
    pub(crate) is_stocked_by_template: bool,
    /// For an airlock, the doors that kill whoever is in it while they are open.
    pub(crate) hatches: Vec<DoorId>,
    pub(crate) exits: Range<u32>,
}

/// A door, shared by the rooms on its faces.
#[derive(Clone, Debug)]
pub struct Door {
    /// What it is.
    pub place: PlaceId,
    /// How it stands at the start.
    pub state: DoorState,
    /// The code of the keys that fit it.
    pub code: Option<String>,
    /// The rooms from which it can be reached.
    pub rooms: Vec<RoomId>,
    pub(crate) origin: Origin,
}

/// A way from one room to another, through a side or by a link. The way back is another exit.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    /// Where it starts.
    pub from: RoomId,
    /// Where it leads.
    pub to: RoomId,
    /// Which way it goes; `None` for a link that is taken with `enter`.
    pub direction: Option<Direction>,
    /// The opening or door that it passes.
    pub place: PlaceId,
    /// Its door.
    pub door: Option<DoorId>,
    /// The link that it belongs to.
    pub link: Option<LinkId>,
}

/// A way between two rooms that need not be neighbours.
#[derive(Clone, Debug)]
pub struct Link {
    /// Its first and second room.
    pub rooms: [RoomId; 2],
    /// 1 for first to second only, -1 for second to first only, 0 for both ways.
    pub dir: i8,
    /// Its side of the first room; it is on the opposite side of the second.
    pub side: Option<Direction>,
    /// The opening or door that it is.
    pub place: PlaceId,
    pub(crate) origin: Origin,
}

/// Something next to a room: one of its sides, or a link that leaves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Side {
    /// Which way it lies.
    pub direction: Option<Direction>,
    /// What it is.
    pub place: PlaceId,
    /// Its door.
    pub door: Option<DoorId>,
    /// The way through it, unless it is a wall or no room lies behind it.
    pub exit: Option<super::ExitId>,
}
