//! Tries every trip of one room, with each least set of abilities that the model says is enough.

use std::{collections::{BTreeMap, HashMap}, fmt};

use roomwright_core::graph::Abilities;
use roomwright_playtest::{Entry, Game, buttons::NONE, patched_rom};
use roomwright_zelda2::{
    game::Sideview,
    pool::{Endpoint, Need, Pool, Room, Trip, ability_names},
    rom::RoomTrial,
};

use crate::{
    goal::{Goal, ITEM_TIMER},
    guide::{MoveGraph, RoomMap},
    player::{Place, Player},
    search::Search,
};

/// The columns in which a drop's hole may be.
const FALL_COLUMNS: std::ops::Range<i32> = 17..46;
/// The row of the feet in a car that has not moved.
const CAR_ROW: i32 = 10;

/// One trip with one set of abilities, which the search did not make.
pub struct Miss {
    from: Endpoint,
    entry: Entry,
    to: Endpoint,
    abilities: Abilities,
    nearest: Option<Place>,
}

impl fmt::Display for Miss {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { from, entry, to, abilities, nearest } = self;
        write!(formatter, "{from:?} to {to:?} with {:?}, entered as {entry:?}", ability_names(*abilities))?;
        nearest.map_or(Ok(()), |place| write!(formatter, "; nearest {:?} at ({}, {})", place.pose, place.column, place.row))
    }
}

/// The counts are of pairs of a trip and a set of abilities.
#[derive(Default)]
pub struct Outcome {
    pub made: usize,
    pub misses: Vec<Miss>,
    /// The original game has no Dash.
    pub need_dash: usize,
    /// These climb on falling blocks, which are enemies.
    pub need_enemies: usize,
    pub frames: usize,
}

/// A room in the game, and a player in it.
struct Visit<'a> {
    room: &'a Room,
    layout: &'a Sideview,
    player: Player,
    budget: usize,
    /// By the way in, and by the item or key that was fetched before the search starts.
    searches: HashMap<(Entry, Option<Endpoint>), Search>,
    /// By the row at which the car waits.
    graphs: HashMap<Option<i32>, MoveGraph>,
}

/// Fails if no patch can hold the room.
pub fn try_trips(pool: &Pool, index: usize, budget: usize) -> roomwright_core::Result<Outcome> {
    let (room, trial) = (&*pool.rooms()[index], RoomTrial::new(pool, index)?);
    let (layout, trips) = (room.layout().expect("a room with a patch has a layout"), room.trips());
    let (mut outcome, mut cases) = (Outcome::default(), BTreeMap::<Abilities, Vec<_>>::new());
    let without_enemies = Room { enemies: vec![1], ..room.clone() }.trips();
    for &Trip { from, to, needs, .. } in &trips {
        for abilities in needs.minimal_sets() {
            let is_same = |trip: &Trip| (trip.from, trip.to) == (from, to) && trip.needs.is_met_by(abilities);
            match () {
                () if Player(abilities).has(Need::DASH) => outcome.need_dash += 1,
                () if !without_enemies.iter().any(is_same) => outcome.need_enemies += 1,
                () => cases.entry(abilities).or_default().push((from, to)),
            }
        }
    }

    let (hall, mut entered) = (Game::start(&patched_rom(&trial.patch.to_ips())), HashMap::new());
    for (abilities, mut cases) in cases {
        let (searches, graphs) = Default::default();
        let mut visit = Visit { room, layout: &layout, player: Player(abilities), budget, searches, graphs };
        // The item and the keys come first, before other trips take them in passing.
        cases.sort_by_key(|&(from, to)| !is_pickup(from) && !is_pickup(to));
        for (from, to) in cases {
            // A trip on from a pickup starts with the first way in from which the model lets the player fetch it.
            let fetched = Some(from).filter(|&from| is_pickup(from));
            let fetch = trips.iter().find(|trip| Some(trip.to) == fetched && trip.needs.is_met_by(abilities));
            let miss = visit.entries(fetch.map_or(from, |trip| trip.from)).into_iter().find_map(|entry| {
                let start = entered.entry(entry).or_insert_with(|| enter(hall.clone(), trial.map, entry));
                let nearest = visit.travel(start, entry, fetched, to).err()?;
                Some(Miss { from, entry, to, abilities, nearest })
            });
            outcome.made += usize::from(miss.is_none());
            outcome.misses.extend(miss);
        }
        outcome.frames += visit.searches.values().map(|search| search.frames).sum::<usize>();
    }
    Ok(outcome)
}

fn is_pickup(end: Endpoint) -> bool {
    matches!(end, Endpoint::Item | Endpoint::Key(_))
}

fn enter(mut game: Game, map: u8, entry: Entry) -> Game {
    game.build_room(map, entry);
    game.remove_enemies();
    game.wait_for_control();
    // The first frames put the player on the floor or in the car.
    game.hold_until(NONE, 4, |game| game.link().is_in_elevator);
    game
}

impl Visit<'_> {
    /// A fall is tried from the first and the last column, and from each column where it ends on another row.
    fn entries(&self, way_in: Endpoint) -> Vec<Entry> {
        let page = self.layout.elevator().map_or(0, |(column, _)| column as u8 / 16);
        match way_in {
            Endpoint::Left => vec![Entry::Left],
            Endpoint::Right => vec![Entry::Right { page: self.room.pages() as u8 - 1 }],
            Endpoint::Up => vec![Entry::FromAbove { page }],
            Endpoint::Down => vec![Entry::FromBelow { page }],
            _ => {
                let tiles = self.room.tiles().expect("a room with a patch has tiles");
                let floor = |column: i32| (0..13).find(|&row| tiles.is_solid(column as usize, row));
                let is_new = |&x: &i32| x == FALL_COLUMNS.start || x == FALL_COLUMNS.end - 1 || floor(x) != floor(x - 1);
                let columns = FALL_COLUMNS.filter(|&x| x < tiles.width() as i32).filter(is_new);
                columns.map(|column| Entry::Fall { column: column as u8 }).collect()
            }
        }
    }

    /// Goes from the start to an endpoint, by way of the item or a key if one is given.
    fn travel(&mut self, start: &Game, entry: Entry, by: Option<Endpoint>, to: Endpoint) -> Result<Game, Option<Place>> {
        if !self.searches.contains_key(&(entry, by)) {
            let mut game = by.map_or_else(|| Ok(start.clone()), |pickup| self.travel(start, entry, None, pickup))?;
            game.hold_until(NONE, 200, |game| game.peek(ITEM_TIMER) == 0);
            self.player.equip(&mut game);
            self.searches.insert((entry, by), Search::new(game, self.player));
        }
        let has_car_moved = by.is_some() || matches!(entry, Entry::FromAbove { .. } | Entry::FromBelow { .. });
        let waits_at = |lift: u8| (!has_car_moved).then_some(CAR_ROW - i32::from(lift) / 2);
        let car = self.layout.elevator().map(|(column, lift)| (column as i32, waits_at(lift)));
        let door = self.layout.locked_door(self.room.is_great()).filter(|_| self.room.locks().doors > 0);
        let map = RoomMap::read(start, self.player, car, door.map(|(column, top)| (column as i32, top as i32)));
        let graph = self.graphs.entry(car.and_then(|car| car.1)).or_insert_with(|| MoveGraph::of(&map));
        let search = self.searches.get_mut(&(entry, by)).expect("it was just added");
        search.run(graph, &Goal::new(to, self.layout, &map), self.budget)
    }
}
