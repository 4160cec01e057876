use std::fmt;

use roomwright_core::graph::{Abilities, Requirement, Side};

use super::{
    LANDING_COLUMNS, Movement,
    cells::Cells,
    obstacle::{self, Obstacle},
    reach::Reach,
    terrain::Terrain,
    truth_tables::truth_tables,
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
    pub(super) terrain: Terrain,
    pub(super) movement: &'a Movement,
    pub(super) ways_in: Vec<Endpoint>,
    pub(super) ways_out: Vec<Endpoint>,
}

/// An endpoint, and the cells in which the player has got there.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub end: Endpoint,
    pub cells: Cells,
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
        geometry.ways_out = ways_out.filter(|&way| geometry.has_place_for(way)).collect();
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
        let goals: Vec<_> = self.ways_out.iter().map(|&way| self.goal(way)).collect();
        let (enough, airspace) = (Self::enough_for(&goals), self.airspace(abilities, &goals));
        self.ways_in.iter().find_map(|&from| {
            self.passages_from(from).next()?;
            if airspace.is_some_and(|cells| self.enters(from, abilities, cells)) {
                return None;
            }
            let mut reaches = self.explore(from, abilities, &enough);
            reaches.find_map(|reach| self.passages_from(from).find(|&passage| !self.completes(&reach, passage)))
        })
    }

    /// Cells from any of which a fairy gets to every goal, if they can be had without a search on foot.
    fn airspace(&self, abilities: Abilities, goals: &[Goal]) -> Option<Cells> {
        let mut reach = Reach::new(&self.terrain, self.movement, abilities);
        let (x, line) = self.start(*self.ways_in.first()?).iter().next()?;
        reach.visited = Cells::one(x, line) & Terrain::room_to_stand(reach.open);
        let flight = reach.flight();
        (Self::fairy_arrivals(&reach, flight, goals).count_ones() as usize == goals.len()).then_some(flight)
    }

    /// Whether the player gets from a way in to any of these cells.
    fn enters(&self, from: Endpoint, abilities: Abilities, cells: Cells) -> bool {
        let is_at_once =
            self.start(from).meets(cells & Terrain::room_to_stand(self.terrain.air.without(self.terrain.door)));
        is_at_once || self.explore(from, abilities, &[cells]).all(|reach| reach.body().meets(cells))
    }

    /// Whether these abilities allow a passage. After a fall, they must allow it from every column.
    pub fn allows(&self, passage: Passage, abilities: Abilities) -> bool {
        self.explore(passage.from, abilities, &[]).all(|reach| self.completes(&reach, passage))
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
        let reach = self.explore(passage.from, abilities, &[]).find(|reach| !self.completes(reach, passage))?;
        let reach = if passage.by_item { Self::on_from(&reach, &self.goal(Endpoint::Item), &[]) } else { reach };
        let find = if matches!(passage.to, Endpoint::Up | Endpoint::Down) {
            obstacle::find_by_elevator
        } else {
            obstacle::find
        };
        find(&self.terrain, &reach, self.goal(passage.to).cells, self.movement.highest_ledge(abilities))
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
        !self.terrain.door.is_empty()
    }

    /// The item, and the keys to count on.
    pub(super) fn pickups(&self) -> impl Iterator<Item = Endpoint> {
        let pages = if self.terrain.keys.is_empty() { 0..0 } else { 0..4 };
        let keys = pages.filter(|&page| !self.terrain.keys_on(page).is_empty()).map(Endpoint::Key);
        (!self.terrain.item.is_empty()).then_some(Endpoint::Item).into_iter().chain(keys)
    }

    /// Whether the tiles have any place for it. Where they lack one, a check of the bytes says so.
    pub(super) fn has_place_for(&self, end: Endpoint) -> bool {
        match end {
            Endpoint::Landing => !self.start(end).is_empty(),
            Endpoint::Item => !self.terrain.item.is_empty(),
            _ => !self.goal(end).cells.is_empty(),
        }
    }

    /// What the player reaches from a way in: one result, or for a fall one for each column that it may come down in.
    /// See [`Reach::explored_from`] for `enough`.
    pub(super) fn explore<'a>(
        &'a self,
        from: Endpoint,
        abilities: Abilities,
        enough: &[Cells],
    ) -> impl Iterator<Item = Reach<'a>> {
        let start = self.start(from);
        let falls = if from == Endpoint::Landing { start } else { Cells::NONE };
        let starts = falls.iter().map(|(x, line)| Cells::one(x, line)).chain(falls.is_empty().then_some(start));
        starts.map(move |start| {
            let reach = Reach::new(&self.terrain, self.movement, abilities);
            if matches!(from, Endpoint::Up | Endpoint::Down) { reach.boarding_at(start) } else { reach }
                .explored_from(start, enough)
        })
    }

    /// The cells after which a search for these goals may stop. With something to fetch it must go on, since what it
    /// breaks may help on the way back.
    pub(super) fn enough_for(goals: &[Goal]) -> Vec<Cells> {
        let has_pickup = goals.iter().any(|goal| matches!(goal.end, Endpoint::Item | Endpoint::Key(_)));
        goals.iter().filter(|_| !has_pickup).map(|goal| goal.cells).collect()
    }

    fn on_from<'a>(reach: &Reach<'a>, pickup: &Goal, enough: &[Cells]) -> Reach<'a> {
        reach.again_from(reach.visited & (pickup.cells | pickup.cells.below()), enough)
    }

    fn completes(&self, reach: &Reach<'_>, passage: Passage) -> bool {
        let to = [self.goal(passage.to)];
        if passage.by_item {
            Self::arrivals_after(reach, &self.goal(Endpoint::Item), &to) == 1
        } else {
            Self::arrivals(reach, &to) == 1
        }
    }

    /// A bit for each of these goals that the player gets to.
    pub(super) fn arrivals(reach: &Reach<'_>, goals: &[Goal]) -> u64 {
        let body = reach.body();
        let on_foot = bits(goals, |goal| match goal.end {
            Endpoint::Up | Endpoint::Down => reach.ridden.meets(goal.cells),
            _ => body.meets(goal.cells),
        });
        if on_foot.count_ones() as usize == goals.len() {
            return on_foot;
        }
        on_foot | Self::fairy_arrivals(reach, reach.flight(), goals)
    }

    fn fairy_arrivals(reach: &Reach<'_>, flight: Cells, goals: &[Goal]) -> u64 {
        bits(goals, |goal| match goal.end {
            _ if flight.is_empty() => false,
            Endpoint::Up | Endpoint::Down => reach.ridden_by_fairy(flight).meets(goal.cells),
            // A key is taken with the sword, and a fairy has none.
            Endpoint::Key(_) => false,
            _ => flight.meets(goal.cells),
        })
    }

    /// A bit for each of these goals that the player gets to after fetching the item or a key.
    pub(super) fn arrivals_after(reach: &Reach<'_>, pickup: &Goal, goals: &[Goal]) -> u64 {
        let flight = reach.flight();
        let is_fetched_in_flight = Self::fairy_arrivals(reach, flight, &[*pickup]) == 1;
        let as_fairy = if is_fetched_in_flight { Self::fairy_arrivals(reach, flight, goals) } else { 0 };
        if as_fairy.count_ones() as usize == goals.len() {
            return as_fairy;
        }
        as_fairy | Self::arrivals(&Self::on_from(reach, pickup, &Self::enough_for(goals)), goals)
    }

    pub(super) fn start(&self, way: Endpoint) -> Cells {
        let terrain = &self.terrain;
        match way {
            Endpoint::Left => terrain.doorstep(0),
            Endpoint::Right => terrain.doorstep(terrain.width - 1),
            Endpoint::Landing if terrain.air.meets(Cells::area(LANDING_COLUMNS, 0..1)) => terrain.fall_starts(),
            Endpoint::Up | Endpoint::Down => self.goal(way).cells & terrain.air,
            _ => Cells::NONE,
        }
    }

    pub(super) fn goal(&self, end: Endpoint) -> Goal {
        let terrain = &self.terrain;
        let cells = match end {
            Endpoint::Left => Cells::area(0..1, 0..HEIGHT),
            Endpoint::Right => Cells::area(terrain.width - 1..terrain.width, 0..HEIGHT),
            Endpoint::Up => terrain.shaft(0..1),
            Endpoint::Down => terrain.shaft(HEIGHT - 1..HEIGHT),
            Endpoint::Drop => Cells::area(0..terrain.width, HEIGHT - 1..HEIGHT).without(terrain.shaft(0..HEIGHT)),
            // A major item is taken by touch, and a key with the sword.
            Endpoint::Item => terrain.item,
            Endpoint::Key(page) => terrain.keys_on(page).widened(),
            Endpoint::Door => terrain.door.widened(),
            Endpoint::Landing => Cells::NONE,
        };
        Goal { end, cells: cells & terrain.passable }
    }

    /// A way in from which these abilities take the player out by a side, whether or not the record has that exit.
    /// In a room with no way in, an open side is taken for the one that was meant.
    pub(crate) fn way_to(&self, side: Side, abilities: Abilities) -> Option<Endpoint> {
        let way = Endpoint::of(side);
        // Brushing a slit in the wall is not leaving by it.
        let goal = self.goal(way).cells & Terrain::room_to_stand(self.terrain.air | self.terrain.breakable);
        if goal.is_empty() || self.ways_in.is_empty() {
            return Some(way).filter(|_| goal.meets(self.start(way)));
        }
        self.ways_in.iter().copied().find(|&from| {
            self.explore(from, abilities, &[]).any(|reach| {
                if side.is_horizontal() { reach.visited | reach.flight() } else { reach.ridden }.meets(goal)
            })
        })
    }
}

/// A bit for each goal that passes a test, the first goal's lowest.
fn bits(goals: &[Goal], passes: impl Fn(&Goal) -> bool) -> u64 {
    goals.iter().rfold(0, |bits, goal| bits << 1 | u64::from(passes(goal)))
}
