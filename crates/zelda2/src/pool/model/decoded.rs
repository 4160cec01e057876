use std::ops::Range;

use super::Room;
use crate::game::{
    Collectable, Columns, CommandKind, Enemy, HEIGHT, Object, ObjectKind, PAGE_WIDTH, Sideview, Tile, Tiles,
};

/// A room that is decoded once, with the terms that the Randomizer's validator uses.
#[derive(Clone)]
pub(crate) struct DecodedRoom<'a> {
    pub room: &'a Room,
    pub other_half: Option<&'a Room>,
    /// With its background map written out.
    pub layout: Sideview,
    pub tiles: Tiles,
    pub enemies: Vec<Enemy>,
    pub elevators: Vec<Elevator>,
}

/// An elevator's place, and the ways that its shaft is open.
#[derive(Clone, Copy)]
pub(crate) struct Elevator {
    pub x: usize,
    pub lift: usize,
    pub goes_up: bool,
    pub goes_down: bool,
}

impl Elevator {
    pub fn page(self) -> usize {
        self.x / PAGE_WIDTH
    }
}

impl<'a> DecodedRoom<'a> {
    pub fn new(room: &'a Room, other_half: Option<&'a Room>, layout: Sideview, enemies: Vec<Enemy>) -> Self {
        let tiles = Tiles::of(&layout, room.is_great());
        let elevators = layout.commands.iter().filter_map(|command| {
            let CommandKind::Elevator { lift } = command.kind else { return None };
            let (x, lift) = (command.x, usize::from(lift));
            let open = |rows: Range<usize>| (x..x + 2).any(|x| rows.clone().all(|y| !tiles.is_solid(x, y)));
            Some(Elevator { x, lift, goes_up: open(0..10_usize.saturating_sub(2 * lift)), goes_down: open(8..HEIGHT) })
        });
        Self { room, other_half, elevators: elevators.collect(), layout, tiles, enemies }
    }

    pub fn width(&self) -> usize {
        self.tiles.width()
    }

    /// Whether it is the disabled half of a segmented room, whose content is checked in the first half.
    pub fn is_second_half(&self) -> bool {
        !self.room.enabled
    }

    /// Each object, with its column and top row.
    pub fn objects(&self) -> impl Iterator<Item = (usize, usize, Object)> {
        self.layout.commands.iter().filter_map(|command| match command.kind {
            CommandKind::Object { y, id } => Some((command.x, y, Object::new(id, y, self.room.is_great()))),
            _ => None,
        })
    }

    /// The column and top row of each object of a kind.
    pub fn places_of(&self, kind: ObjectKind) -> impl Iterator<Item = (usize, usize)> {
        self.objects().filter(move |(_, _, object)| object.kind == kind).map(|(x, y, _)| (x, y))
    }

    /// Each item, with its column and row.
    pub fn collectables(&self) -> impl Iterator<Item = (usize, usize, Collectable)> {
        self.layout.commands.iter().filter_map(|command| match command.kind {
            CommandKind::Collectable { y, id } => Some((command.x, y, Collectable(id))),
            _ => None,
        })
    }

    pub fn enemies_with(&self, id: u8) -> impl Iterator<Item = &Enemy> {
        self.enemies.iter().filter(move |enemy| enemy.id == id)
    }

    /// What messages call an enemy: "the Bot at (4, 9)".
    pub fn describe(&self, enemy: &Enemy) -> String {
        let kind = self.room.enemy_table().kind(enemy.id);
        let name = kind.map_or_else(|| format!("enemy {:02X}", enemy.id), |kind| kind.name.into());
        format!("the {name} at ({}, {})", enemy.x, enemy.y)
    }

    /// The columns of each pool of lava.
    pub fn lava(&self) -> impl Iterator<Item = Range<usize>> {
        self.layout.commands.iter().filter_map(|command| match command.kind {
            CommandKind::Lava { width } => Some(command.x..command.x + width),
            _ => None,
        })
    }

    /// Whether a column has three open rows in a row.
    pub fn has_opening(&self, x: usize) -> bool {
        (0..HEIGHT - 2).any(|top| self.open_in(top..top + 3).has(x))
    }

    /// The columns that are neither solid nor lava in any of these rows.
    pub fn open_in(&self, rows: Range<usize>) -> Columns {
        let closed = |y| Columns(self.tiles.solid_in(y).0 | self.tiles.columns_of(Tile::Lava, y).0);
        rows.map(closed).fold((0..self.width()).into(), Columns::without)
    }

    /// The columns without a floor.
    pub fn holes(&self) -> Columns {
        self.open_in(HEIGHT - 2..HEIGHT)
    }

    /// The holes that are under neither lava nor an exit elevator.
    pub fn drop_columns(&self) -> Columns {
        let shafts = self.exit_elevators().flat_map(|elevator| elevator.x..elevator.x + 2);
        self.holes().without(self.lava().flatten().chain(shafts).collect())
    }

    /// The elevators in stream order, up to the first that leads neither up nor down.
    pub fn exit_elevators(&self) -> impl Iterator<Item = Elevator> {
        self.elevators.iter().copied().take_while(|elevator| elevator.goes_up || elevator.goes_down)
    }
}

impl Room {
    pub(crate) fn decoded(&self) -> Option<DecodedRoom<'_>> {
        Some(DecodedRoom::new(self, None, self.layout().ok()?, self.enemy_list().ok()?))
    }
}
