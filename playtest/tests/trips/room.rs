//! Tries every trip of one room, with each least set of abilities that the model says is enough.

use std::{collections::BTreeSet, fmt};

use roomwright_core::graph::Abilities;
use roomwright_playtest::{Entry, Game, buttons::NONE, patched_rom, ram};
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
        nearest.map_or(Ok(()), |place| {
            write!(formatter, "; nearest {:?} at ({}, {})", place.pose, place.column, place.row)
        })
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

struct TrialRoom<'a> {
    room: &'a Room,
    layout: Sideview,
    /// The game in the room's palace.
    game: Game,
    map: u8,
    budget: usize,
    outcome: Outcome,
}

/// Fails if no patch can hold the room.
pub fn try_trips(pool: &Pool, index: usize, budget: usize) -> roomwright_core::Result<Outcome> {
    let (room, trial) = (&*pool.rooms()[index], RoomTrial::new(pool, index)?);
    let mut game = Game::start(&patched_rom(&trial.patch.to_ips()));
    game.enter_palace(trial.palace);
    let layout = room.layout().expect("a room with a patch has a layout");
    let mut trial = TrialRoom { room, layout, game, map: trial.map, budget, outcome: Outcome::default() };

    let without_enemies = Room { enemies: vec![1], ..room.clone() }.trips();
    let mut cases = Vec::new();
    for Trip { from, to, needs, .. } in room.trips() {
        for abilities in needs.minimal_sets() {
            let is_same = |trip: &Trip| (trip.from, trip.to) == (from, to) && trip.needs.is_met_by(abilities);
            match () {
                () if Player(abilities).has(Need::DASH) => trial.outcome.need_dash += 1,
                () if !without_enemies.iter().any(is_same) => trial.outcome.need_enemies += 1,
                () => cases.push((abilities, from, to)),
            }
        }
    }
    for abilities in cases.iter().map(|case| case.0).collect::<BTreeSet<_>>() {
        let trips: Vec<_> = cases.iter().filter(|case| case.0 == abilities).map(|&(_, from, to)| (from, to)).collect();
        trial.try_with(Player(abilities), &trips);
    }
    Ok(trial.outcome)
}

fn is_pickup(end: Endpoint) -> bool {
    matches!(end, Endpoint::Item | Endpoint::Key(_))
}

impl TrialRoom<'_> {
    fn try_with(&mut self, player: Player, trips: &[(Endpoint, Endpoint)]) {
        let all_trips = self.room.trips();
        let mut graphs = Vec::new();
        for &(from, to) in trips {
            // A trip on from a pickup starts with the first way in from which the model lets the player fetch it.
            let fetches = |trip: &&Trip| trip.to == from && trip.needs.is_met_by(player.0);
            let way_in =
                if is_pickup(from) { all_trips.iter().find(fetches).map_or(from, |trip| trip.from) } else { from };
            let ends: Vec<_> = is_pickup(from).then_some(from).into_iter().chain([to]).collect();
            let miss = self.entries(way_in).into_iter().find_map(|entry| {
                let nearest = self.travel(entry, &ends, player, &mut graphs).err()?;
                Some(Miss { from, entry, to, abilities: player.0, nearest })
            });
            self.outcome.made += usize::from(miss.is_none());
            self.outcome.misses.extend(miss);
        }
    }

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
                let is_new =
                    |&x: &i32| x == FALL_COLUMNS.start || x == FALL_COLUMNS.end - 1 || floor(x) != floor(x - 1);
                let columns = FALL_COLUMNS.filter(|&x| x < tiles.width() as i32).filter(is_new);
                columns.map(|column| Entry::Fall { column: column as u8 }).collect()
            }
        }
    }

    /// Enters the room, and goes to each of `ends` in turn. `graphs` keeps the guide's moves for the next trip.
    fn travel(
        &mut self,
        entry: Entry,
        ends: &[Endpoint],
        player: Player,
        graphs: &mut Vec<(Option<i32>, MoveGraph)>,
    ) -> Result<(), Option<Place>> {
        let mut game = self.enter(entry, player);
        let rides_in = matches!(entry, Entry::FromAbove { .. } | Entry::FromBelow { .. });
        let door = self.layout.locked_door(self.room.is_great()).filter(|_| self.room.locks().doors > 0);
        let door = door.map(|(column, top)| (column as i32, top as i32));
        for (leg, &end) in ends.iter().enumerate() {
            let waits_at = |lift: u8| (!rides_in && leg == 0).then_some(CAR_ROW - i32::from(lift) / 2);
            let car = self.layout.elevator().map(|(column, lift)| (column as i32, waits_at(lift)));
            let map = RoomMap::read(&game, player, car, door);
            let car_row = car.and_then(|car| car.1);
            if graphs.iter().all(|own| own.0 != car_row) {
                graphs.push((car_row, MoveGraph::of(&map)));
            }
            let graph = &graphs.iter().find(|own| own.0 == car_row).expect("it was just added").1;
            let search = Search { graph, goal: &Goal::new(end, &self.layout, &map), player, budget: self.budget };
            game = search.run(&game, &mut self.outcome.frames)?;
            if is_pickup(end) {
                // What was fetched must not help on the way on.
                game.hold_until(NONE, 200, |game| game.peek(ITEM_TIMER) == 0);
                player.equip(&mut game);
            }
        }
        Ok(())
    }

    fn enter(&self, entry: Entry, player: Player) -> Game {
        let mut game = self.game.clone();
        game.build_room(self.map, entry);
        game.remove_enemies();
        game.wait_for_control();
        player.equip(&mut game);
        // The first frames put the player on the floor or in the car.
        game.hold_until(NONE, 4, |game| game.peek(ram::IS_IN_ELEVATOR) != 0);
        game
    }
}
