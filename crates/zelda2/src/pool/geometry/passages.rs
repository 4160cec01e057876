use std::fmt;

use roomwright_core::graph::{Abilities, Requirement, Side};

use super::{
    Movement,
    cells::{Cells, TOP, UNDER},
    obstacle::{self, Obstacle},
    reach::Reach,
    terrain::Terrain,
    trips::truth_tables,
};
use crate::{
    game::{BytesError, Enemy, HEIGHT, Sideview, Tiles},
    pool::model::{Need, Room, abilities_of},
};

/// A way into or out of a room, or something in it that the player goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Endpoint {
    /// The left edge.
    Left,
    /// The right edge.
    Right,
    /// The top of the elevator's shaft.
    Up,
    /// The bottom of the elevator's shaft.
    Down,
    /// Out through a hole in the floor.
    Drop,
    /// In through the ceiling.
    Landing,
    /// The major item.
    Item,
    /// The small key on this page.
    Key(u8),
    /// The locked door.
    Door,
}

impl Endpoint {
    /// The door or elevator on a side.
    pub const fn of(side: Side) -> Self {
        [Self::Left, Self::Right, Self::Up, Self::Down][side as usize]
    }
}

/// As a phrase: "the left exit".
impl fmt::Display for Endpoint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Left => "the left exit",
            Self::Right => "the right exit",
            Self::Up => "the elevator up",
            Self::Down => "the elevator down",
            Self::Drop => "the drop",
            Self::Landing => "the fall from above",
            Self::Item => "the item",
            Self::Key(_) => "the key",
            Self::Door => "the locked door",
        })
    }
}

/// A trip through a room that must be possible for a player who meets its requirements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passage {
    /// The way in.
    pub from: Endpoint,
    /// The way out, or the item.
    pub to: Endpoint,
    /// Whether the item is collected on the way.
    pub by_item: bool,
}

impl fmt::Display for Passage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "from {} to {}", if self.by_item { Endpoint::Item } else { self.from }, self.to)
    }
}

/// A room as the player moves through it.
///
/// ```
/// use roomwright_zelda2::pool::{Requirements, Room};
///
/// // A corridor with breakable blocks across it.
/// let sideview_data = hex::decode("06600E0888B2")?;
/// let room = Room { sideview_data, enemies: vec![1], connections: [0, 0xFC, 0xFC, 0], ..Room::default() };
/// let needs = Requirements::from_table(room.geometry()?.requirement());
/// assert_eq!(needs.map(|needs| needs.to_string()).as_deref(), Some("GLOVE"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Geometry<'a> {
    terrain: Terrain,
    movement: &'a Movement,
    ways_in: Vec<Endpoint>,
    ways_out: Vec<Endpoint>,
}

impl Room {
    /// What the player can do in it, by its tiles.
    pub fn geometry(&self) -> Result<Geometry<'static>, BytesError> {
        let layout = self.layout()?;
        Ok(Geometry::of(self, &layout, &Tiles::of(&layout, self.is_great()), &self.enemy_list()?))
    }
}

impl Geometry<'static> {
    /// Ways that the record claims and the tiles lack altogether are left out; other checks report those.
    pub(crate) fn of(room: &Room, layout: &Sideview, tiles: &Tiles, enemies: &[Enemy]) -> Self {
        let terrain = Terrain::new(room, layout, tiles, enemies);
        let mut geometry =
            Self { terrain, movement: Movement::calibrated(), ways_in: Vec::new(), ways_out: Vec::new() };
        let exits = room.exits();
        let is_two_way = |side| exits.has_two_way(side) || side == Side::Left && room.is_entrance;
        let two_way = Side::ALL.into_iter().filter(|&side| is_two_way(side)).map(Endpoint::of);
        let leads_outside = room.is_boss_room && !room.is_great() && !exits.has(Side::Right);
        let ways_in = two_way.clone().chain(room.is_drop_zone.then_some(Endpoint::Landing));
        let one_way =
            [(exits.has_drop(), Endpoint::Drop), (leads_outside, Endpoint::Right), (room.has_item, Endpoint::Item)];
        let ways_out = two_way.chain(one_way.into_iter().filter_map(|(has, way)| has.then_some(way)));
        geometry.ways_in = ways_in.filter(|&way| !geometry.start(way).is_empty()).collect();
        geometry.ways_out = ways_out.filter(|&way| !geometry.goal(way).is_empty()).collect();
        geometry
    }
}

impl Geometry<'_> {
    /// The same room, with other movement rules.
    pub fn with_movement(self, movement: &Movement) -> Geometry<'_> {
        Geometry { terrain: self.terrain, movement, ways_in: self.ways_in, ways_out: self.ways_out }
    }

    /// Every trip that the record promises: from each way in to each other way out and to the item, and on from the
    /// item to each way out.
    pub fn passages(&self) -> impl Iterator<Item = Passage> {
        self.ways_in.iter().flat_map(|&from| self.passages_from(from))
    }

    fn passages_from(&self, from: Endpoint) -> impl Iterator<Item = Passage> {
        let has_item = self.ways_out.contains(&Endpoint::Item);
        let direct = self.ways_out.iter().filter(move |&&to| to != from).map(|&to| (to, false));
        let by_item = self.ways_out.iter().filter(move |&&to| has_item && to != Endpoint::Item).map(|&to| (to, true));
        direct.chain(by_item).map(move |(to, by_item)| Passage { from, to, by_item })
    }

    /// The first passage that these abilities do not allow.
    pub fn first_blocked(&self, abilities: Abilities) -> Option<Passage> {
        self.ways_in.iter().find_map(|&from| {
            let mut passages = self.passages_from(from).peekable();
            let reach = passages.peek().map(|_| self.explore(from, abilities))?;
            passages.find(|&passage| !self.completes(&reach, passage))
        })
    }

    /// Whether these abilities allow a passage.
    pub fn allows(&self, passage: Passage, abilities: Abilities) -> bool {
        self.completes(&self.explore(passage.from, abilities), passage)
    }

    /// What one passage needs. A locked door needs KEY or FAIRY.
    pub fn needs(&self, passage: Passage) -> Requirement {
        self.least(|abilities| self.allows(passage, abilities))
    }

    /// What all the passages need together. A locked door needs KEY or FAIRY.
    pub fn requirement(&self) -> Requirement {
        self.least(|abilities| self.first_blocked(abilities).is_none())
    }

    /// What stops a player with these abilities on a passage that they do not allow.
    pub fn obstacle(&self, passage: Passage, abilities: Abilities) -> Option<Obstacle> {
        let reach = self.explore(passage.from, abilities);
        let reach = if passage.by_item { self.on_from(&reach, Endpoint::Item) } else { reach };
        let find = if matches!(passage.to, Endpoint::Up | Endpoint::Down) {
            obstacle::find_by_elevator
        } else {
            obstacle::find
        };
        find(&self.terrain, &reach, self.goal(passage.to), self.movement.highest_ledge(abilities))
    }

    /// The truth table of a test that more abilities never fail.
    fn least(&self, passes: impl Fn(Abilities) -> bool) -> Requirement {
        truth_tables(1, self.useful_abilities(), |set| passes(set).into())[0]
    }

    /// The abilities that can matter in this room.
    pub(super) fn useful_abilities(&self) -> Abilities {
        let mut useful = abilities_of(&[Need::JUMP, Need::FAIRY, Need::DASH]).0;
        if !self.terrain.breakable.is_empty() {
            useful |= abilities_of(&[Need::GLOVE, Need::UPSTAB, Need::DOWNSTAB]).0;
        }
        if self.has_door() {
            useful |= abilities_of(&[Need::KEY]).0;
        }
        Abilities(useful)
    }

    pub(super) fn has_door(&self) -> bool {
        !self.terrain.doors.is_empty()
    }

    /// The same room with a door that neither a key nor a fairy passes.
    pub(super) fn with_door_as_wall(&self) -> Self {
        let mut walled = self.clone();
        walled.terrain.all = self.terrain.all.without(self.terrain.doors);
        walled
    }

    /// The item, and the keys to count on.
    pub(super) fn pickups(&self) -> impl Iterator<Item = Endpoint> {
        let keys =
            (0..).zip(&self.terrain.keys).filter(|(_, key)| !key.is_empty()).map(|(page, _)| Endpoint::Key(page));
        (!self.terrain.item.is_empty()).then_some(Endpoint::Item).into_iter().chain(keys)
    }

    /// Whether the tiles have no place for it at all.
    pub(super) fn lacks(&self, end: Endpoint) -> bool {
        match end {
            Endpoint::Drop | Endpoint::Item | Endpoint::Key(_) | Endpoint::Door => self.goal(end).is_empty(),
            _ => self.start(end).is_empty(),
        }
    }

    pub(super) fn explore(&self, from: Endpoint, abilities: Abilities) -> Reach<'_> {
        let (reach, start) = (Reach::new(&self.terrain, self.movement, abilities), self.start(from));
        if matches!(from, Endpoint::Up | Endpoint::Down) { reach.boarding_at(start) } else { reach }
            .explored_from(start)
    }

    fn on_from<'a>(&self, reach: &Reach<'a>, pickup: Endpoint) -> Reach<'a> {
        let in_reach = self.goal(pickup);
        reach.again_from(reach.visited & (in_reach | in_reach.below()))
    }

    fn completes(&self, reach: &Reach<'_>, passage: Passage) -> bool {
        let to = [passage.to];
        1 == if passage.by_item { self.arrivals_after(reach, Endpoint::Item, &to) } else { self.arrivals(reach, &to) }
    }

    /// A bit for each of these goals that the player gets to.
    pub(super) fn arrivals(&self, reach: &Reach<'_>, goals: &[Endpoint]) -> u64 {
        let flight = reach.flight();
        let arrives = |way| {
            let on_foot = if matches!(way, Endpoint::Up | Endpoint::Down) { reach.ridden } else { reach.body() };
            (on_foot | flight).meets(self.goal(way))
        };
        goals.iter().rfold(0, |bits, &way| bits << 1 | u64::from(arrives(way)))
    }

    /// A bit for each of these goals that the player gets to after fetching the item or a key.
    pub(super) fn arrivals_after(&self, reach: &Reach<'_>, pickup: Endpoint, goals: &[Endpoint]) -> u64 {
        let flight = reach.flight();
        let flight = if flight.meets(self.goal(pickup)) { flight } else { Cells::NONE };
        let as_fairy = goals.iter().rfold(0, |bits, &way| bits << 1 | u64::from(flight.meets(self.goal(way))));
        as_fairy | self.arrivals(&self.on_from(reach, pickup), goals)
    }

    fn start(&self, way: Endpoint) -> Cells {
        match way {
            Endpoint::Left => self.terrain.doorstep(0),
            Endpoint::Right => self.terrain.doorstep(self.terrain.width - 1),
            Endpoint::Landing => self.terrain.landing(),
            Endpoint::Up | Endpoint::Down => self.goal(way) & self.terrain.air(),
            Endpoint::Drop | Endpoint::Item | Endpoint::Key(_) | Endpoint::Door => Cells::NONE,
        }
    }

    /// The cells in which the player has got there.
    fn goal(&self, way: Endpoint) -> Cells {
        let terrain = &self.terrain;
        let passable = terrain.air() | terrain.breakable | terrain.crumbling;
        match way {
            Endpoint::Left => Cells::area(0..1, 0..HEIGHT) & passable,
            Endpoint::Right => Cells::area(terrain.width - 1..terrain.width, 0..HEIGHT) & passable,
            Endpoint::Up => terrain.shafts(0..1) & passable,
            Endpoint::Down => terrain.shafts(HEIGHT - 1..HEIGHT) & passable,
            Endpoint::Drop => {
                (Cells::area(0..terrain.width, HEIGHT - 1..HEIGHT) & passable).without(terrain.shafts(0..HEIGHT))
            }
            // The sword picks elements up too.
            Endpoint::Item => terrain.item.widened() & passable,
            Endpoint::Key(page) => terrain.keys[usize::from(page)].widened() & passable,
            Endpoint::Door => terrain.doors.widened() & passable,
            Endpoint::Landing => Cells::NONE,
        }
    }

    /// A way in from which these abilities take the player out by a side, whether or not the record has that exit.
    /// In a room with no way in, an open side is taken for the one that was meant.
    pub(crate) fn way_to(&self, side: Side, abilities: Abilities) -> Option<Endpoint> {
        let way = Endpoint::of(side);
        // Brushing a slit in the wall is not leaving by it.
        let goal = self.goal(way) & Terrain::room_to_stand(self.terrain.air() | self.terrain.breakable);
        if goal.is_empty() || self.ways_in.is_empty() {
            return Some(way).filter(|_| goal.meets(self.start(way)));
        }
        self.ways_in.iter().copied().find(|&from| {
            let reach = self.explore(from, abilities);
            if side.is_horizontal() { reach.visited | reach.flight() } else { reach.ridden }.meets(goal)
        })
    }

    /// The column of an elevator whose shaft a player with these abilities can fall down, after riding it up and
    /// stepping off.
    pub(crate) fn open_shaft(&self, abilities: Abilities) -> Option<usize> {
        let terrain = &self.terrain;
        let goes_down = |shaft: Cells| (shaft & terrain.air()).0[UNDER - 1] != 0;
        let car = terrain.cars.iter().find(|car| goes_down(car.shaft))?;
        let beside = Terrain::room_to_stand(terrain.air() | terrain.breakable) & car.shaft.widened().without(car.shaft);
        // The car's floor and the player's two rows must fit above the lowest way into the shaft.
        let lowest = (0..UNDER).rfind(|&line| beside.0[line] != 0)?;
        let stops = (TOP + 1..lowest.saturating_sub(2)).filter(|&line| beside.0[line] != 0);
        stops.clone().next()?;
        let ridden = self.ways_in.iter().fold(Cells::NONE, |all, &from| all | self.explore(from, abilities).ridden);
        let falls_under = |line: usize| {
            let mut in_car = Cells::NONE;
            in_car.0[line] = ridden.0[line];
            let with_car = Terrain { solid: terrain.solid | in_car.below(), ..terrain.clone() };
            let reach = Reach::new(&with_car, self.movement, abilities).boarding_at(Cells::NONE);
            (reach.explored_from(in_car).visited & car.shaft).0[UNDER - 1] != 0
        };
        stops.clone().any(falls_under).then_some(car.x)
    }
}
